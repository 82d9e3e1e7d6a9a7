"""Starting, reweighting and stopping experiments. One runs at a time, and a name is used once."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, insert, select, true, update

from tact.assistant import registry
from tact.assistant.errors import NotFoundError, TactError
from tact.assistant.experiments.measures import GOALS
from tact.assistant.offers.policies import parse_policy
from tact.assistant.shop import Shop
from tact.assistant.store.offer_tables import experiments

NAME = re.compile(r"\w[\w .-]{0,63}")
MOST_ARMS = 8


@dataclass(frozen=True)
class Experiment:
    name: str
    arms: list[str]
    phases: list[list[float]]  # each set of shares that the arms have had; the last is in force
    goal: str
    started: datetime
    stopped: datetime | None
    running: bool | None
    simulated: bool
    final_report: dict[str, Any] | None

    @property
    def closed_arms(self) -> list[str]:
        """Those that get no new customers, since their weight is zero."""
        return [arm for arm, share in zip(self.arms, self.phases[-1], strict=True) if not share]


def start(
    shop: Shop,
    name: str,
    policies: Sequence[str],
    time: datetime,
    *,
    weights: Sequence[float] | None = None,
    goal: str = GOALS[0],
    simulated: bool = False,
) -> Experiment:
    if not NAME.fullmatch(name):
        raise TactError("An experiment's name has up to 64 letters, digits, spaces, dots and hyphens.")
    if goal not in GOALS:
        raise TactError(f"The goal must be one of {', '.join(GOALS)}.")
    arms = name_arms(policies)
    _require_versions(shop, arms)
    shares = _shares([1] * len(arms) if weights is None else weights, arms)
    row = {"name": name, "arms": arms, "phases": [shares], "goal": goal}
    with shop.db.write() as connection:
        if running := connection.scalar(select(experiments.c.name).where(experiments.c.running == true())):
            raise TactError(f"The experiment {running} is running. Stop it first: one runs at a time.")
        if connection.scalar(select(experiments.c.name).where(experiments.c.name == name)):
            raise TactError(f"There has been an experiment called {name}. Choose another name.")
        connection.execute(insert(experiments), row | {"started": time, "running": True, "simulated": simulated})
        return find(connection, name)


def reweight(shop: Shop, name: str, weights: Sequence[float]) -> None:
    """Changes how new customers are split. Those already enrolled keep their arm."""
    with shop.db.write() as connection:
        experiment = _running(connection, name)
        phases = [*experiment.phases, _shares(weights, experiment.arms)]
        connection.execute(update(experiments).where(experiments.c.name == name).values(phases=phases))


def stop(shop: Shop, name: str, time: datetime) -> None:
    with shop.db.write() as connection:
        _running(connection, name)
        connection.execute(update(experiments).where(experiments.c.name == name).values(stopped=time, running=None))


def find(connection: Connection, name: str) -> Experiment:
    row = connection.execute(select(experiments).where(experiments.c.name == name)).first()
    if row is None:
        raise NotFoundError(f"There is no experiment called {name!r}.")
    return Experiment(**row._asdict())


def newest_first(connection: Connection) -> list[Experiment]:
    rows = connection.execute(select(experiments).order_by(experiments.c.started.desc()))
    return [Experiment(**row._asdict()) for row in rows]


def _running(connection: Connection, name: str) -> Experiment:
    experiment = find(connection, name)
    if not experiment.running:
        raise TactError(f"The experiment {name} has stopped already.")
    return experiment


def name_arms(policies: Sequence[str]) -> list[str]:
    if not 2 <= len(policies) <= MOST_ARMS:
        raise TactError(f"An experiment needs from 2 to {MOST_ARMS} arms, such as never,model.")
    seen: Counter[str] = Counter()
    arms = []
    for policy in (policy.partition("#")[0].lower() for policy in policies):
        parse_policy(policy)
        seen[policy] += 1
        arms.append(policy if seen[policy] == 1 else f"{policy}#{seen[policy]}")
    return arms


def _require_versions(shop: Shop, arms: Sequence[str]) -> None:
    for arm in arms:
        for model, version in parse_policy(arm).versions.items():
            if registry.read(shop.home)[model].card(version) is None:
                raise NotFoundError(f"There is no model version {version}. `tact models` lists them.")


def _shares(weights: Sequence[float], arms: Sequence[str]) -> list[float]:
    total = sum(weights)
    if len(weights) != len(arms) or min(weights) < 0 or not 0 < total < math.inf:
        raise TactError(f"Give one weight for each of the {len(arms)} arms: none negative, and not all zero.")
    return [weight / total for weight in weights]
