"""Playing a shop's written conversations."""

from pathlib import Path
from typing import Annotated

import typer

from tact.assistant.cli.opening import existing_shop

app = typer.Typer()


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(help="Conversations, in YAML.")],
    customer: Annotated[
        str | None, typer.Option(help="Who speaks where a conversation names nobody. Unset, a guest.")
    ] = None,
) -> None:
    """Play written conversations against a copy of the shop. Exits with 1 unless all of them pass."""
    from tact.assistant.checking.playing import play
    from tact.assistant.checking.scripts import read_scripts
    from tact.assistant.runtime.stack import run_until_signal

    scripts = [script for file in files for script in read_scripts(file)]
    passed = 0

    async def count_passes() -> None:
        nonlocal passed
        async for fault in play(existing_shop(), scripts, customer):
            if fault:
                print(fault, flush=True)
            else:
                passed += 1

    run_until_signal(count_passes())
    print(f"{passed} of {len(scripts)} conversations pass")
    raise typer.Exit(passed < len(scripts))
