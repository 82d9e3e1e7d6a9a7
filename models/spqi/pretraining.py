"""Learning the assortment from the purchases that precede every training event."""

from datetime import datetime, timedelta

import msgspec
import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray
from polars import col
from torch import Tensor, nn
from torch.nn import functional as F

from tact.models.contract import Progress
from tact.models.fitting import fit_network
from tact.models.ids import UNKNOWN, IdMap, Rows
from tact.models.schedule import Schedule
from tact.models.splits import sample_customers
from tact.models.spqi.assortment import Assortment
from tact.models.spqi.data import Shopping
from tact.models.spqi.features import leanings
from tact.models.spqi.messages import HISTORY_DAYS

MAX_LINES = 400_000
MAX_OWN_TOKENS, MIN_BUYERS = 5000, 10
MAX_TASTES, MAX_TASTERS, TASTE_RIDGE = 400, 20_000, 0.5
VECTOR_WIDTH, NEGATIVES = 50, 5
CUSTOMERS_A_BATCH_LINE = 10
SKIP_GRAM = Schedule(epochs=4, batch_size=2048, learning_rate=0.03, weight_decay=0.1, anneal=True)


class SkipGram(nn.Module):
    """Tells the products that a customer bought from random ones (Mikolov et al., 2013)."""

    def __init__(self, customers: int, tokens: int) -> None:
        super().__init__()
        self.customers = nn.Parameter(torch.randn(customers, VECTOR_WIDTH) * 0.1)
        self.tokens = nn.Parameter(torch.zeros(tokens, VECTOR_WIDTH))

    def forward(self, customers: Tensor, bought: Tensor, not_bought: Tensor) -> Tensor:
        """The mean of `-log s(u . p) - sum_n log s(-u . p_n)`."""
        products = F.embedding(torch.cat([bought.unsqueeze(1), not_bought], dim=1), self.tokens)
        dots = (products * F.embedding(customers, self.customers).unsqueeze(1)).sum(2)
        return -(F.logsigmoid(dots[:, 0]) + F.logsigmoid(-dots[:, 1:]).sum(1)).mean()


def learn_assortment(shopping: Shopping, before: datetime, device: torch.device, progress: Progress) -> Assortment:
    """Products and categories come from the whole catalogue, and all else from the year up to `before`."""
    catalogue = _catalogue(shopping)
    products, categories = IdMap(catalogue["product_id"]), IdMap(catalogue["category"])
    category_of = np.zeros(products.size, dtype=np.int64)
    category_of[products.column(catalogue["product_id"])] = categories.column(catalogue["category"])
    parents = catalogue.group_by("category").agg(col("parent_category").min())
    parent_of = np.zeros(categories.size, dtype=np.int64)
    parent_rows = IdMap(parents["parent_category"]).column(parents["parent_category"])
    parent_of[categories.column(parents["category"])] = parent_rows

    early = shopping.purchases.filter(col("time").is_between(before - timedelta(HISTORY_DAYS), before, "left"))
    early = sample_customers(early, MAX_LINES)
    bought = products.column(early["product_id"])
    lines = pl.DataFrame(
        {
            "customer": IdMap(early["customer_id"].unique()).column(early["customer_id"]),
            "product": bought,
            "category": category_of[bought],
            "day": early["time"].dt.epoch("d"),
        }
    )
    pairs = lines.select("customer", "product").unique().sort(pl.all()).to_numpy()
    buyers = np.bincount(pairs[:, 1], minlength=products.size)
    own = _commonest(buyers, MAX_OWN_TOKENS, MIN_BUYERS)
    token_of = category_of.copy()
    token_of[own] = categories.size + np.arange(own.size)
    vectors = _purchase_vectors(pairs[:, 0], token_of[pairs[:, 1]], categories.size + own.size, device, progress)

    visits = lines.unique(["customer", "category", "day"]).select("customer", "category").to_numpy()
    sales = np.bincount(visits[:, 1], minlength=categories.size)
    shares = ((sales + 1) / (sales + 1).sum()).astype(np.float32)
    common = _commonest(sales, MAX_TASTES, MIN_BUYERS)
    taste_row = np.zeros(categories.size, dtype=np.int64)
    taste_row[common] = np.arange(1, common.size + 1)
    taste_shares = np.bincount(taste_row, shares).astype(np.float32)
    tastes = _tastes(visits[:, 0], taste_row[visits[:, 1]], taste_shares)
    return Assortment(
        products, categories, category_of, token_of, parent_of, shares, vectors, taste_row, tastes, taste_shares
    )


def _catalogue(shopping: Shopping) -> pl.DataFrame:
    """The listed products, and any that were sold without being listed."""
    listed = shopping.products.select(product_id=col("id").cast(str), parent_category=col("parent_category").cast(str))
    sold = shopping.purchases.select("product_id").unique()
    return shopping.categorised(listed.join(sold, "product_id", "full", coalesce=True))


def _commonest(counts: Rows, most: int, least: int) -> Rows:
    ranked = np.argsort(-counts, kind="stable")[:most]
    return ranked[counts[ranked] >= least]


def _purchase_vectors(
    customers: Rows, tokens: Rows, size: int, device: torch.device, progress: Progress
) -> NDArray[np.float32]:
    """Only the products' vectors are kept."""
    network = SkipGram(int(customers.max(initial=0)) + 1, size).to(device)
    buyers, bought = torch.tensor(customers, device=device), torch.tensor(tokens, device=device)

    def loss(rows: Tensor) -> Tensor:
        return network(buyers[rows], bought[rows], bought[torch.randint(len(bought), (len(rows), NEGATIVES))])

    # Every step updates every customer's vector, so many customers take bigger batches.
    batch_size = max(SKIP_GRAM.batch_size, len(network.customers) // CUSTOMERS_A_BATCH_LINE)
    schedule = msgspec.structs.replace(SKIP_GRAM, batch_size=batch_size)
    fit_network(network, len(bought), loss, None, schedule, stage="Purchase vectors", progress=progress)
    return network.tokens.detach().cpu().numpy()


def _tastes(customers: Rows, rows: Rows, shares: NDArray[np.float32]) -> NDArray[np.float32]:
    """A ridge regression of each category's leaning on all the others', in closed form (Steck, 2019)."""
    counts = np.zeros((min(int(customers.max(initial=1)), MAX_TASTERS), shares.size))
    counted = customers <= MAX_TASTERS
    np.add.at(counts, (customers[counted] - 1, rows[counted]), 1)
    leaning = leanings(counts, shares)
    precision = np.linalg.inv(leaning.T @ leaning / len(leaning) + TASTE_RIDGE * np.eye(shares.size))
    weights = np.eye(shares.size) - precision / precision.diagonal()[:, None]
    weights[UNKNOWN] = 0
    return weights.astype(np.float32)
