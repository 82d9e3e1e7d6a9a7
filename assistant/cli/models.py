"""Training and using the models."""

import gc
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from tact.assistant.cli.data import DateOrder, Encoding, Mapping, SkipBadRows
from tact.assistant.cli.opening import existing_shop
from tact.assistant.errors import TactError

app = typer.Typer()
versions = typer.Typer()
app.add_typer(versions, name="models")

MODEL_HELP = "spqi, hconvonet, hcdir or item_item"


@app.command()
def train(
    models: Annotated[list[str] | None, typer.Argument(help=f"{MODEL_HELP}; all, if none is named")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed and data give the same models")] = 0,
) -> None:
    """Train the models for which there is enough data, and serve those that pass on held-out data."""
    from tact.assistant import registry
    from tact.assistant.training import pipeline, verdicts

    _collect_seldom()
    shop = existing_shop()
    standings = pipeline.train(shop, models or registry.MODELS, seed)
    print("\n\n".join(map(verdicts.as_text, verdicts.accounts(shop, standings))))


@app.command()
def evaluate(
    page: Annotated[Path | None, typer.Option(help="Where the page goes; by default, into the home")] = None,
) -> None:
    """Say whether each model beats its simple rule, here and on a page with plots."""
    from tact.assistant.console.rendering import render_evaluation
    from tact.assistant.terminal import messages
    from tact.assistant.training import verdicts

    shop = existing_shop()
    print("\n\n".join(map(verdicts.as_text, verdicts.accounts(shop))))
    page = page or shop.home / "evaluation.html"
    try:
        page.write_text(render_evaluation(shop), encoding="utf-8")
    except OSError as error:
        raise TactError(f"Cannot write {page}: {error.strerror}") from error
    messages.print(f"The page with plots is {page}")


@versions.callback(invoke_without_command=True)
def list_versions(context: typer.Context) -> None:
    """List the stored versions of the models, or roll one back."""
    if context.invoked_subcommand:
        return
    from tact.assistant.training.verdicts import version_lines

    print("\n".join(version_lines(existing_shop())))


@versions.command()
def rollback(
    model: Annotated[str, typer.Argument(help=MODEL_HELP)],
    to: Annotated[str | None, typer.Option(help="A stored version, or `rule`; by default, the one before")] = None,
) -> None:
    """Serve another stored version. A running Tact follows within a second."""
    from tact.assistant.registry import roll_back

    print(f"{roll_back(existing_shop().home, model, to) or f'The simple rule for {model}'} is now serving.")


@app.command()
def score(
    table: Literal["questions", "transcripts"],
    file: Path,
    mapping: Mapping = None,
    encoding: Encoding = "utf-8",
    date_order: DateOrder = None,
    skip_bad_rows: SkipBadRows = False,
) -> None:
    """Print the chance that each question ends in a purchase, or each conversation in a policy."""
    from tact.assistant.importing.options import Options, parse_mapping
    from tact.assistant.training import batch

    _collect_seldom()
    options = Options(table, parse_mapping(mapping or []), encoding, date_order, skip_bad_rows=skip_bad_rows)
    _print_csv([batch.score_file(existing_shop(), file, options)])


@app.command()
def recommend(
    goods: Literal["products", "insurance"],
    top: Annotated[int, typer.Option(min=1, help="How many for each customer")] = 10,
) -> None:
    """Print, for every customer, the best products or insurance that they have not had and may have."""
    from tact.assistant.training import batch

    _collect_seldom()
    recommender = batch.recommend_products if goods == "products" else batch.recommend_insurance
    _print_csv(recommender(existing_shop(), top))


def _collect_seldom() -> None:
    """Millions of rows would set off the garbage collector again and again, to walk all of torch each time."""
    gc.set_threshold(100_000)


def _print_csv(frames: Iterable[Any]) -> None:
    from tact.assistant.exporting import write_frames

    write_frames(frames, sys.stdout.buffer)
