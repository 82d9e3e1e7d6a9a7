"""HConvoNet on PersuasionForGood, where a donation stands in for a policy.

python -m benchmarks.hconvonet DATA/persuasion [--only METHOD]... [--folds N] [--validation]
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
import polars as pl
import typer
from polars import col
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.spread import spread
from tact.assistant.encoder import token_vectors
from tact.assistant.settings import load_settings
from tact.assistant.training.tasks.conversations import ordinary_talk
from tact.models.hconvonet.config import HConvoNetConfig
from tact.models.hconvonet.data import Conversations
from tact.models.hconvonet.messages import CUSTOMER, IntentRequest
from tact.models.hconvonet.model import HConvoNet
from tact.models.metrics import auc
from tact.models.schedule import Schedule
from tact.models.splits import split_by_time
from tact.models.words import encoder_vectors

CATEGORIES = ["sex.x", "edu.x", "marital.x", "employment.x"]
NEVER_FEATURES = ["race.x", "religion.x", "ideology.x"]
FOLDS, OPENING = 5, 10

Scorer = Callable[[Sequence[IntentRequest]], Sequence[float]]
Method = Callable[[Conversations], Scorer]


def read(folder: Path) -> Conversations:
    info = pl.read_csv(folder / "full_info.csv", infer_schema=False, null_values="NA").filter(col("B4") == "1")
    info = info.join(pl.read_csv(folder / "folds.csv"), on="B2", maintain_order="left").rename(
        {"B2": "conversation_id"}
    )
    speaker = pl.when(col("B4") == 1).then(pl.lit(CUSTOMER)).otherwise(pl.lit("agent"))
    return Conversations(
        outcomes=info.select(
            "conversation_id",
            "fold",
            customer_id="B3",
            time=datetime(2018, 9, 1, tzinfo=UTC),
            label=col("B6").cast(float) > 0,
        ),
        lines=pl.read_csv(folder / "full_dialog.csv").select(conversation_id="B2", speaker=speaker, text="Unit"),
        profiles=info.select("conversation_id", r"^.*\.x$").drop(NEVER_FEATURES),
        word_vectors=encoder_vectors(*token_vectors(load_settings())),
        ordinary_talk=ordinary_talk(),
    )


def opening(requests: Sequence[IntentRequest]) -> list[IntentRequest]:
    return [IntentRequest(request.dialogue[:OPENING], request.profile) for request in requests]


def logistic(train: Conversations, *, profile: bool, text: bool) -> Scorer:
    """Fitted afresh on dialogues cut to the length of those that it is asked about."""
    fields = train.profiles.columns[1:]
    numbers = [field for field in fields if field not in CATEGORIES]

    def frame(requests: Sequence[IntentRequest]) -> pl.DataFrame:
        rows = [request.profile | {"text": " ".join(line for _, line in request.dialogue)} for request in requests]
        table = pl.from_dicts(rows, dict.fromkeys([*fields, "text"], pl.String))
        return table.with_columns(col(numbers).cast(float), col(CATEGORIES).fill_null(""))

    def score(requests: Sequence[IntentRequest]) -> Sequence[float]:
        parts = [
            ("numbers", make_pipeline(SimpleImputer(), StandardScaler()), numbers),
            ("categories", OneHotEncoder(handle_unknown="ignore"), CATEGORIES),
        ] * profile + [("text", TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True), "text")] * text
        features = ColumnTransformer(
            parts, transformer_weights={"numbers": 0.1, "categories": 0.1} if profile else None
        )
        cut = max(len(request.dialogue) for request in requests) <= OPENING
        seen = opening(train.requests()) if cut else train.requests()
        model = make_pipeline(features, LogisticRegression(max_iter=500)).fit(frame(seen), train.outcomes["label"])
        return model.predict_proba(frame(requests))[:, 1]

    return score


def hconvonet(config: HConvoNetConfig, train: Conversations) -> Scorer:
    model = HConvoNet.fit(train, config)
    return lambda requests: [result.probability for result in model.score(requests)]


def default_but(**changes: object) -> Method:
    return partial(hconvonet, msgspec.structs.replace(HConvoNetConfig(), **changes))


METHODS: dict[str, Method] = {
    "logistic, profile": partial(logistic, profile=True, text=False),
    "logistic, text": partial(logistic, profile=False, text=True),
    "logistic, both": partial(logistic, profile=True, text=True),
    "default": default_but(),
    "regression alone": default_but(network_share=0.0, schedule=Schedule(epochs=0)),
    "network alone": default_but(network_share=1.0),
    "network, profile alone": default_but(network_share=1.0, conversation=False),
    "network, conversation alone": default_but(network_share=1.0, profile=False),
    "network, no self-attention": default_but(network_share=1.0, self_attention=False),
    "network, mean pooling": default_but(network_share=1.0, pooling="mean"),
    "paper": partial(hconvonet, HConvoNetConfig.paper()),
}


def measure(method: Method, data: Conversations, fold: int, validation: bool) -> list[float]:
    """AUC on whole dialogues and on their openings, and the mean probability less the true rate."""
    train, test = data.outcomes.filter(col("fold") != fold), data.outcomes.filter(col("fold") == fold)
    if validation:
        train, test = split_by_time(train.with_columns(person=col("customer_id") + f"/{fold}"), 0.25, customer="person")
    score, requests = method(replace(data, outcomes=train)), replace(data, outcomes=test).requests()
    whole = score(requests)
    return [
        auc(test["label"], whole),
        auc(test["label"], score(opening(requests))),
        np.mean(whole) - test["label"].mean(),
    ]


def main(folder: Path, only: list[str] | None = None, folds: int = FOLDS, validation: bool = False) -> None:
    """With --validation, each fold's test part is left unseen, and a quarter of its training part is scored instead."""
    data = read(folder)
    print("| Method | AUC, whole | AUC, first 10 | Mean probability - rate | CPU s a fold |\n|---|---|---|---|---|")
    for name in only or METHODS:
        start = time.process_time()
        table = np.array([measure(METHODS[name], data, fold, validation) for fold in range(folds)])
        figures = " | ".join(map(spread, table.T))
        print(f"| {name} | {figures} | {(time.process_time() - start) / folds:.1f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
