"""The `tact` command. Commands import what they need when they run, so that `tact --help` is quick."""

import os
import signal
import sys
from typing import Annotated

import typer

from tact.assistant.cli import channels, check, data, demo, experiments, keys, models, serving
from tact.assistant.errors import TactError

app = typer.Typer(
    help="Tact: a shop assistant that knows when to speak up.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (serving, demo, data, models, experiments, check, keys, channels):
    app.add_typer(group.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tact {version('tact-assistant')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print Tact's version.")] = False,
) -> None:
    pass


def main() -> None:
    os.umask(0o077)  # what Tact writes is about people
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind as on Ctrl-C, ending any child
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        sys.exit(app(standalone_mode=False))
    except typer.Abort:
        sys.exit(1)
    except typer.TyperException as error:
        if fault := " ".join(error.format_message().split()):  # none, if the help was printed in its place
            command = context.command_path if (context := getattr(error, "ctx", None)) else "tact"
            print(
                f"tact: {fault.rstrip('.')}{'' if fault.endswith('?') else '.'} See `{command} --help`.",
                file=sys.stderr,
            )
        sys.exit(2)
    except Exception as error:
        if (cause := _plain_cause(error)) is None:
            raise
        sys.exit(f"tact: {cause}")


def _plain_cause(error: Exception) -> str | None:
    """One line for a fault in the input or the machine. None for a fault in Tact, which deserves its traceback."""
    from sqlalchemy.exc import DatabaseError, OperationalError

    if isinstance(error, DatabaseError) and type(error) in (DatabaseError, OperationalError):
        return f"The database failed: {str(error.orig).splitlines()[0]}"
    return str(error) if isinstance(error, TactError | OSError) else None
