"""Loading the demo shop."""

import typer

app = typer.Typer()
