"""SPQI and item-item on The Complete Journey, through `tact import`, `train`, `recommend` and `score` alone.

python -m benchmarks.shopping_commands [--first-day 273]
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import typer
from polars import col

from benchmarks import related
from benchmarks.journey import day, read_journey
from tact.models.metrics import auc
from tact.models.spqi import rule
from tact.models.spqi.data import Shopping
from tact.models.spqi.events import sample_questions
from tact.models.spqi.messages import LABEL_DAYS

QUESTIONS = 10_000
TACT = Path(sys.executable).with_name("tact")


def tact(folder: Path, *words: str | Path) -> bytes:
    environment = os.environ | {"TACT_HOME": str(folder / "home")}
    return subprocess.run([TACT, *words], env=environment, stdout=subprocess.PIPE, check=True).stdout


def written(frame: pl.DataFrame, file: Path) -> Path:
    frame.write_csv(file, datetime_format="%Y-%m-%d %H:%M:%S")
    return file


def recommend(folder: Path, first_day: int) -> None:
    """Products with too few buyers are dropped from the lists, as in `benchmarks.related`."""
    bench = related.Bench(first_day)
    rows = pl.read_csv(tact(folder, "recommend", "products", "--top", str(2 * related.TOP)), infer_schema=False)
    lists = dict(rows.filter(col("item_id").is_in(bench.products.ids)).group_by("customer_id").agg("item_id").rows())
    recall = bench.recalls([lists[customer] for customer in bench.truth]).mean()
    print(f"Recall@20 {recall:.4f}; popularity {bench.recalls(related.popularity(bench, 0)).mean():.4f}", flush=True)


def score(folder: Path, shop: Shopping, first_day: int) -> None:
    asked = shop.labelled(sample_questions(shop, QUESTIONS, day(first_day), day(first_day + LABEL_DAYS)))
    file = written(asked.drop("label").with_columns(question=pl.lit("how much is it")), folder / "asked.csv")
    scores = pl.read_csv(tact(folder, "score", "questions", file), infer_schema=False)["probability"].cast(float)
    category_of = dict(shop.products.select("id", "category").rows()).get
    by_rule = [rule.score([request], category_of)[0].probability for request in shop.requests(asked)]
    labels = asked["label"].to_numpy()
    print(f"AUC {auc(labels, scores):.4f}; the rule {auc(labels, by_rule):.4f}")
    print(f"Mean probability {scores.to_numpy().mean():.3f}; true rate {labels.mean():.3f}")


def main(first_day: int = 273) -> None:
    """Trains on the days before `first_day`, and judges on the 28 from it."""
    shop, past = Shopping(*read_journey()), col("time") < day(first_day)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        products = written(shop.products, folder / "products.csv")
        tact(folder, "import", products, written(shop.purchases.filter(past), folder / "purchases.csv"))
        tact(folder, "train")
        recommend(folder, first_day)
        tact(folder, "import", written(shop.purchases.filter(~past), folder / "purchases.csv"))
        score(folder, shop, first_day)


if __name__ == "__main__":
    typer.run(main)
