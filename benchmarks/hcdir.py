"""HCDIR on Online Retail, where 42 bags stand in for insurance and the rest of the catalogue for the shop.

python -m benchmarks.hcdir DATA/online_retail [--only METHOD]... [--splits N] [--share 0.1]... [--validation]
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import product
from pathlib import Path

import msgspec
import numpy as np
import polars as pl
import typer
from polars import col

from benchmarks import hcdir_baselines as baselines
from benchmarks.hcdir_baselines import Ranker
from benchmarks.spread import spread
from tact.assistant.encoder import token_vectors
from tact.assistant.settings import load_settings
from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.data import Domains
from tact.models.hcdir.messages import InsuranceRequest
from tact.models.hcdir.model import HCDIR
from tact.models.metrics import ndcg, recall_at
from tact.models.words import encoder_vectors

CUT_OFF = datetime(2011, 7, 1)  # noqa: DTZ001 - the file's times have no zone
HEADER = "| Method | NDCG | Recall@1 | Recall@3 | Recall@5 | CPU s a split |\n|---|---|---|---|---|---|"

Method = Callable[[Domains], Ranker]
Split = tuple[Sequence[str], Sequence[str]]  # the customers to learn from, and the newcomers


def read(folder: Path) -> Domains:
    lines = pl.read_parquet(folder / "online_retail.parquet").filter(
        col("CustomerID").is_not_null(),
        col("Quantity") > 0,
        col("UnitPrice") > 0,
        ~col("InvoiceNo").str.starts_with("C"),
    )
    lines = lines.select(
        customer_id=col("CustomerID").cast(int).cast(str),
        product_id="StockCode",
        time="InvoiceDate",
        text="Description",
    )
    bags = pl.read_csv(folder / "targets.csv", infer_schema=False).select(insurance_id="StockCode", text="Description")
    source = lines.filter(~col("text").str.contains("BAG").any().over("product_id"), col("time") < CUT_OFF)
    target = lines.filter(col("time") >= CUT_OFF).select("customer_id", insurance_id="product_id", starts="time")
    return Domains(
        purchases=source.drop("text").unique(),
        products=source.select("product_id", "text").unique("product_id", keep="first"),
        policies=target.join(bags, on="insurance_id", how="semi"),
        insurance=bags,
        word_vectors=encoder_vectors(*token_vectors(load_settings())),
    )


def hcdir(config: HCDIRConfig, data: Domains) -> Ranker:
    model = HCDIR.fit(data, config)
    return lambda requests: [[id_ for id_, _ in result.ranking] for result in model.score(requests)]


def default_but(**changes: object) -> Method:
    return partial(hcdir, msgspec.structs.replace(HCDIRConfig(), **changes))


def paper_but(**changes: object) -> Method:
    return partial(hcdir, msgspec.structs.replace(HCDIRConfig.paper(), **changes))


METHODS: dict[str, Method] = {
    "popularity": baselines.popularity,
    "logistic": baselines.logistic,
    "BPR": baselines.bpr,
    "GRU4Rec": baselines.gru4rec,
    "EMCDR-BPR": baselines.emcdr,
    "EMCDR-GRU": paper_but(relational_attention=False, meta_path_attention=False),
    "HCDIR-RGCN": paper_but(meta_path_attention=False),
    "HCDIR-HAN": paper_but(relational_attention=False),
    "paper": paper_but(),
    "network alone": default_but(network_share=1.0),
    "regression alone": default_but(network_share=0.0),
    "default": default_but(),
}


def measure(method: Method, data: Domains, split: Split) -> list[float]:
    """NDCG and recall at 1, 3 and 5, with the newcomers' policies hidden."""
    known, newcomers = split
    rank = method(replace(data, policies=data.policies.filter(col("customer_id").is_in(known))))
    new, candidates = col("customer_id").is_in(newcomers), data.insurance["insurance_id"].to_list()
    bought = dict(
        data.purchases.filter(new).sort("time", "product_id").group_by("customer_id").agg("product_id").rows()
    )
    taken = dict(data.policies.filter(new).group_by("customer_id").agg(col("insurance_id").unique()).rows())
    agents = {} if data.customers is None else dict(data.customers.filter(new).select("customer_id", "agent_id").rows())
    rankings = rank([InsuranceRequest(bought[id_], candidates, agents.get(id_)) for id_ in newcomers])
    pairs = zip(rankings, map(taken.get, newcomers), strict=True)
    return np.mean([[ndcg(*pair), *(recall_at(*pair, k) for k in (1, 3, 5))] for pair in pairs], axis=0).tolist()


def report(name: str, method: Method, data: Domains, splits: Sequence[Split]) -> None:
    start = time.process_time()
    table = np.array([measure(method, data, split) for split in splits])
    figures = " | ".join(map(spread, table.T))
    print(f"| {name} | {figures} | {(time.process_time() - start) / len(splits):.1f} |", flush=True)


def splits_of(table: pl.DataFrame, share: float, validation: bool) -> Iterator[Split]:
    for (seed,), rows in table.group_by("seed", maintain_order=True):
        parts = dict(rows.group_by("split").agg(col("customer").cast(str)).rows())
        known = np.random.default_rng(seed).permutation(parts["train"])[: round(share * len(parts["train"]))]
        yield known.tolist(), parts["val" if validation else "test"]


def main(
    folder: Path,
    only: list[str] | None = None,
    splits: int = 5,
    share: list[float] | None = None,
    validation: bool = False,
) -> None:
    """Learns from --share of each split's training customers. With --validation, its test customers stay unseen."""
    data, table = read(folder), pl.read_csv(folder / "splits.csv").filter(col("seed") < splits)
    print(HEADER)
    for part, name in product(share or [1.0], only or METHODS):
        label = name if part == 1 else f"{name}, {part:.0%} of customers"
        report(label, METHODS[name], data, list(splits_of(table, part, validation)))


if __name__ == "__main__":
    typer.run(main)
