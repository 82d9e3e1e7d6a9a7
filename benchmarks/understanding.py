"""Tact's intents against Rasa's suggested DIET pipeline, both trained on data/nlu/, on sentences that people wrote.

python -m benchmarks.understanding DATA/utterances/dev.jsonl [--no-diet] [--epochs N]
"""

import hashlib
import json
import subprocess
from pathlib import Path

import polars as pl
import typer
import yaml
from polars import col

from tact.assistant.cache import cached, digest, run_step
from tact.assistant.paths import DATA
from tact.assistant.runtime.rasa_environment import rasa_python
from tact.assistant.runtime.rasa_project import MODEL, rasa_command, rasa_variables, trained_project
from tact.assistant.settings import Settings, load_settings

EXAMPLES = sorted((DATA / "nlu").rglob("*.yml"))
PARSER = Path(__file__).with_name("understanding_parser.py")
SUGGESTED = "lib/*/site-packages/rasa/engine/recipes/config_files/default_config.yml"


def trained_diet(settings: Settings, epochs: int) -> Path:
    """Rasa's own default pipeline, but for its tokenizer, which cannot cut Chinese."""
    config = yaml.safe_load(next(rasa_python(settings).parents[1].glob(SUGGESTED)).read_text())
    components = {component["name"]: component for component in config["pipeline"]}
    components["WhitespaceTokenizer"]["name"] = "tact_rasa.components.TextTokenizer"
    components["DIETClassifier"] |= {"epochs": epochs, "random_seed": 0}
    config_text = yaml.safe_dump(config | {"assistant_id": "diet"})

    def build(folder: Path) -> None:
        (folder / "config.yml").write_text(config_text)
        train = [*rasa_command(settings), "train", "nlu", "--nlu", DATA / "nlu", "--fixed-model-name", "tact"]
        run_step(train, folder, "Rasa could not train DIET.", rasa_variables(settings))

    name = f"diet-{digest(config_text, *(file.read_bytes() for file in EXAMPLES))}"
    return cached(settings.cache / name, "Training DIET", build)


def read(file: Path) -> pl.DataFrame:
    """Half of the sentences, by their hash, may be read when improving the examples. The other half is only counted."""
    rows = pl.read_ndjson(file)
    examples = [
        line.removeprefix("- ").lower()
        for source in EXAMPLES
        for entry in yaml.safe_load(source.read_bytes())["nlu"]
        for line in entry["examples"].splitlines()
    ]
    scope = (
        pl.when(col("accept").list.contains("out_of_scope")).then(pl.lit("out of scope")).otherwise(pl.lit("in scope"))
    )
    return rows.with_columns(
        unseen=pl.Series([hashlib.sha256(text.encode()).digest()[0] % 2 == 1 for text in rows["text"]]),
        is_example=col("text").str.to_lowercase().is_in(examples),
        group=pl.format("{} {}", "language", scope),
    )


def parse(settings: Settings, project: Path, rows: pl.DataFrame) -> pl.DataFrame:
    command = [rasa_python(settings), "-P", PARSER, project / MODEL]
    texts = json.dumps(rows["text"].to_list())
    done = subprocess.run(
        command, input=texts, env=rasa_variables(settings), stdout=subprocess.PIPE, text=True, check=True
    )
    parsed = pl.DataFrame(json.loads(done.stdout.splitlines()[-1]))
    intent = col("intent").replace("nlu_fallback", "out_of_scope")
    return rows.hstack(parsed).with_columns(right=col("accept").list.contains(intent))


def report(name: str, results: pl.DataFrame) -> None:
    rest = ((results["seconds"] - results["encoding"]) * 1000).median()
    print(f"\n{name}: median CPU {rest:.2f} ms a sentence, and {results['encoding'].median() * 1000:.2f} ms to encode")
    parts = {
        "unseen half": col("unseen"),
        "unseen half, less stock phrases that are examples": col("unseen") & ~col("is_example"),
        "inspected half": ~col("unseen"),
        "all": pl.lit(True),
    }
    for part, chosen in parts.items():
        rows = results.filter(chosen)
        groups = rows.group_by("group").agg(col("right").mean(), pl.len()).sort("group").rows()
        scores = "; ".join(f"{group} {share:.3f} of {count}" for group, share, count in groups)
        print(f"  {part}: {(~rows['right']).sum()} errors in {rows.height}; {scores}")


def main(file: Path, diet: bool = True, epochs: int = 100) -> None:
    settings, rows = load_settings(), read(file)
    report("Tact", parse(settings, trained_project(settings), rows))
    if diet:
        report(f"DIET, {epochs} epochs", parse(settings, trained_diet(settings, epochs), rows))


if __name__ == "__main__":
    typer.run(main)
