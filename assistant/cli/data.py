"""Moving a shop's data in and out."""

import typer

app = typer.Typer()
