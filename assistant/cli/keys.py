"""Managing API keys."""

import typer

app = typer.Typer()
