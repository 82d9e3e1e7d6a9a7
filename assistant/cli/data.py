"""Moving a shop's data in and out."""

from pathlib import Path

import typer

app = typer.Typer()


@app.command("import")
def import_(paths: list[Path]) -> None:
    """Load files, or a shop folder."""
    from tact.assistant.importing import import_paths
    from tact.assistant.shop import open_shop

    import_paths(open_shop(), paths)
