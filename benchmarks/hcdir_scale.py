"""HCDIR on simulated customers: its cost at the paper's sizes, and what agents and properties add.

python -m benchmarks.hcdir_scale cost [--share 0.1]... [--paper]
python -m benchmarks.hcdir_scale ablations
"""

import resource
import time
from datetime import UTC, datetime

import numpy as np
import polars as pl
import typer

from benchmarks.hcdir import HEADER, METHODS, Split, default_but, paper_but, report
from tact.models.hcdir.data import Domains

# Table 1 of the paper.
CUSTOMERS, AGENTS, PRODUCTS, INSURANCE = 117_613, 90_377, 19_266, 42
PURCHASES, POLICIES, SERVED = 1_995_168, 344_206, 97_343
PROPERTY_COLUMNS, PROPERTY_VALUES = 7, 5
INTERESTS, NEWCOMERS = 12, 2000

app = typer.Typer()


def simulate(customers: int, agents: int, products: int) -> Domains:
    """Each customer has an interest, which sways their shopping and the properties that they like in an insurance.

    Their agent has a favourite insurance, which sways them about as much.
    """
    random = np.random.default_rng(0)
    interest = random.integers(INTERESTS, size=customers)
    agent = random.permutation(customers) % agents
    served = random.random(customers) < SERVED / CUSTOMERS

    buyer = np.repeat(np.arange(customers), 1 + random.poisson(PURCHASES / CUSTOMERS - 1, customers))
    aisle = np.where(random.random(len(buyer)) < 0.4, interest[buyer], random.integers(INTERESTS, size=len(buyer)))
    product = aisle + INTERESTS * (random.random(len(buyer)) ** 2 * (products // INTERESTS)).astype(int)

    properties = random.integers(PROPERTY_VALUES, size=(PROPERTY_COLUMNS, INSURANCE))
    liking = random.normal(0, 0.5, (INTERESTS, PROPERTY_COLUMNS, PROPERTY_VALUES))
    appeal = np.take_along_axis(liking, properties[None], 2).sum(1)[interest]
    appeal[np.arange(customers), random.integers(INSURANCE, size=agents)[agent]] += 3.0 * served
    held = 1 + random.poisson(POLICIES / CUSTOMERS - 1, customers)
    order = np.argsort(-(appeal + random.gumbel(size=appeal.shape)), axis=1)
    holder, rank = np.nonzero(np.arange(INSURANCE) < held[:, None])

    def times(year: int, count: int) -> pl.Series:
        return datetime(year, 1, 1, tzinfo=UTC) + pl.Series(random.integers(365 * 86_400_000, size=count)).cast(
            pl.Duration("ms")
        )

    def ids(numbers: np.ndarray) -> pl.Series:
        return pl.Series(numbers).cast(str)

    return Domains(
        purchases=pl.DataFrame(
            {"customer_id": ids(buyer), "product_id": ids(product), "time": times(2018, len(buyer))}
        ),
        products=pl.DataFrame(
            {
                "product_id": ids(np.arange(products)),
                "text": [f"{n % INTERESTS}aisle {n % 499}make" for n in range(products)],
            }
        ),
        policies=pl.DataFrame(
            {"customer_id": ids(holder), "insurance_id": ids(order[holder, rank]), "starts": times(2019, len(holder))}
        ),
        insurance=pl.DataFrame(
            {"insurance_id": ids(np.arange(INSURANCE)), "text": "insurance"}
            | {f"property {i}": [f"kind {value}" for value in column] for i, column in enumerate(properties)}
        ),
        customers=pl.DataFrame({"customer_id": ids(np.flatnonzero(served)), "agent_id": ids(agent[served])}),
    )


def split(known: int) -> Split:
    return [str(NEWCOMERS + n) for n in range(known)], [str(n) for n in range(NEWCOMERS)]


@app.command()
def cost(share: list[float] | None = None, paper: bool = False) -> None:
    """Trains on --share of the paper's customers, and ranks for 2,000 others."""
    data, name = simulate(CUSTOMERS + NEWCOMERS, AGENTS, PRODUCTS), "paper" if paper else "default"
    for part in sorted(share or [0.1, 1.0]):
        splits = [split(round(part * CUSTOMERS))]
        print(f"{part:.0%} of the simulated customers\n\n{HEADER}")
        report("popularity", METHODS["popularity"], data, splits)
        start = time.perf_counter()
        report(name, METHODS[name], data, splits)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(f"\n{time.perf_counter() - start:.0f} s on the clock; peak memory {peak:.1f} GB\n")


@app.command()
def ablations() -> None:
    """A shop of 1,500 policyholders and 60 agents: enough customers an agent to learn their favourite."""
    data = simulate(1500 + NEWCOMERS, 60, 1200)
    methods = {
        "popularity": METHODS["popularity"],
        "paper, interactions only": paper_but(agents=False, properties=False),
        "paper, no agents": paper_but(agents=False),
        "paper, no properties": paper_but(properties=False),
        "paper": paper_but(),
        "network alone": METHODS["network alone"],
        "default, no agents": default_but(agents=False),
        "default": default_but(),
    }
    print(HEADER)
    for name, method in methods.items():
        report(name, method, data, [split(1500)])


if __name__ == "__main__":
    app()
