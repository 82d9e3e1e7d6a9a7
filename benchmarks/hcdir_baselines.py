"""What HCDIR is compared with. Each learns from `Domains` and returns a function from requests to rankings."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn import functional as F

from tact.models.fitting import fit_network, seeded
from tact.models.hcdir.data import Domains
from tact.models.hcdir.messages import InsuranceRequest
from tact.models.hcdir.network import latest
from tact.models.hcdir.overlap import Overlap
from tact.models.hcdir.rule import Popularity
from tact.models.schedule import Schedule

WIDTH, SEQUENCE = 32, 30
SCHEDULE = Schedule(epochs=10, batch_size=2048, learning_rate=0.02, weight_decay=0.1)

Ranker = Callable[[Sequence[InsuranceRequest]], list[list[str]]]


def popularity(data: Domains) -> Ranker:
    rule = Popularity.fit(data.policies.select("customer_id", "insurance_id").iter_rows())
    return lambda requests: [[id_ for id_, _ in result.ranking] for result in rule.score(requests)]


def _baseline(scores: Callable[[Overlap, list[np.ndarray]], np.ndarray]) -> Callable[[Domains], Ranker]:
    """From a function that scores newcomers' purchases. It sees those as it learns, as a factorization must."""

    def fit(data: Domains) -> Ranker:
        overlap = Overlap.of(data)

        def rank(requests: Sequence[InsuranceRequest]) -> list[list[str]]:
            with seeded(0):
                table = scores(overlap, [overlap.products.rows(request.purchases) for request in requests])
            return [[overlap.insurance.ids[i] for i in np.argsort(-row)] for row in table]

        return rank

    return fit


def _bought(purchases: Sequence[np.ndarray], products: int) -> csr_array:
    table = np.zeros((len(purchases), products), np.float32)
    for row, own in zip(table, purchases, strict=True):
        row[own] = 1
    return csr_array(table)


@_baseline
def logistic(overlap: Overlap, newcomers: list[np.ndarray]) -> np.ndarray:
    known, new = (normalize(_bought(group, overlap.products.size)) for group in (overlap.purchases, newcomers))
    scores = np.full((len(newcomers), overlap.taken.shape[1]), -np.inf)
    for i in np.flatnonzero(overlap.taken.any(0)):
        scores[:, i] = LogisticRegression().fit(known, overlap.taken[:, i]).decision_function(new)
    return scores


def _factorize(bought: np.ndarray) -> tuple[Tensor, Tensor]:
    """Bayesian personalized ranking (Rendle et al., 2009): vectors for the rows and for the columns."""
    users, items = torch.tensor(bought).nonzero().T
    factors = nn.ParameterList(torch.randn(size, WIDTH) * 0.1 for size in bought.shape)

    def loss(rows: Tensor) -> Tensor:
        gap = factors[1][items[rows]] - factors[1][torch.randint(bought.shape[1], rows.shape)]
        return -F.logsigmoid((factors[0][users[rows]] * gap).sum(1)).mean()

    fit_network(factors, len(users), loss, None, SCHEDULE, stage="BPR")
    return factors[0].detach(), factors[1].detach()


@_baseline
def bpr(overlap: Overlap, newcomers: list[np.ndarray]) -> np.ndarray:
    """One factorization of both domains."""
    taken = np.pad(overlap.taken, ((0, len(newcomers)), (0, 0)))
    users, items = _factorize(
        np.hstack([taken, _bought(overlap.purchases + newcomers, overlap.products.size).toarray()])
    )
    return (users[len(overlap.taken) :] @ items[: taken.shape[1]].T).numpy()


@_baseline
def emcdr(overlap: Overlap, newcomers: list[np.ndarray]) -> np.ndarray:
    """Man et al., 2017: a factorization of each domain, and an MLP from one to the other."""
    source, _ = _factorize(_bought(overlap.purchases + newcomers, overlap.products.size).toarray())
    target, items = _factorize(overlap.taken)
    mapping = nn.Sequential(nn.Linear(WIDTH, 2 * WIDTH), nn.Tanh(), nn.Linear(2 * WIDTH, WIDTH))
    schedule = Schedule(epochs=20, batch_size=64, learning_rate=3e-3)
    fit_network(
        mapping, len(target), lambda rows: F.mse_loss(mapping(source[rows]), target[rows]), None, schedule, stage="MLP"
    )
    return (mapping(source[len(target) :]) @ items.T).detach().numpy()


@_baseline
def gru4rec(overlap: Overlap, newcomers: list[np.ndarray]) -> np.ndarray:
    """Hidasi et al., 2016: the next item, over each customer's purchases followed by their insurance."""
    first, items = overlap.products.size, overlap.products.size + overlap.taken.shape[1]
    random = np.random.default_rng(0)
    policies = [first + random.permutation(np.flatnonzero(row)) for row in overlap.taken]
    sequences = latest([np.concatenate(pair) for pair in zip(overlap.purchases, policies, strict=True)], SEQUENCE)
    embedding, gru, output = nn.Embedding(items, WIDTH), nn.GRU(WIDTH, WIDTH, batch_first=True), nn.Linear(WIDTH, items)

    def loss(rows: Tensor) -> Tensor:
        following = sequences[rows, 1:]
        states = gru(embedding(sequences[rows, :-1]))[0]
        return F.cross_entropy(output(states[following > 0]), following[following > 0])

    schedule = Schedule(epochs=8, batch_size=64, learning_rate=0.01)
    fit_network(nn.ModuleList([embedding, gru, output]), len(sequences), loss, None, schedule, stage="GRU4Rec")
    recent = latest(newcomers, SEQUENCE)
    states = gru(embedding(recent))[0][torch.arange(len(recent)), recent.count_nonzero(1) - 1]
    return output(states)[:, first:].detach().numpy()
