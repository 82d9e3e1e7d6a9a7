"""Playing a shop's written conversations."""

import typer

app = typer.Typer()
