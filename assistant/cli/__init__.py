"""The `tact` command. Commands import what they need when they run, so that `tact --help` is quick."""

import os
import signal
import sys

import typer

from tact.assistant.cli import check, data, demo, experiments, keys, models, serving
from tact.assistant.errors import TactError

app = typer.Typer(
    help="Tact: a shop assistant that knows when to speak up.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (serving, demo, data, models, experiments, check, keys):
    app.add_typer(group.app)


def main() -> None:
    os.umask(0o077)  # what Tact writes is about people
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind as on Ctrl-C, ending any child
    try:
        app()
    except TactError as error:
        print(f"tact: {error}", file=sys.stderr)
        sys.exit(1)
