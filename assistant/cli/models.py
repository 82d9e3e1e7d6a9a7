"""Training and using the models."""

import typer

app = typer.Typer()
