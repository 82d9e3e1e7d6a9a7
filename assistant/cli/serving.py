"""Starting Tact."""

import typer

app = typer.Typer()
