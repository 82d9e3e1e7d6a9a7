"""Running experiments on offers."""

import typer

app = typer.Typer()
