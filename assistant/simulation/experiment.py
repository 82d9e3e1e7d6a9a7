"""An experiment on simulated shoppers. It runs in a demo shop of its own, so that no real log holds an invented row."""

import asyncio
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import closing, nullcontext
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

from rich.progress import track

from tact.assistant import clock, registry
from tact.assistant.demo import is_demo
from tact.assistant.errors import TactError
from tact.assistant.experiments import lifecycle
from tact.assistant.experiments.report import report
from tact.assistant.experiments.results import Report
from tact.assistant.offers.policies import parse_policy
from tact.assistant.runtime.demo_loading import import_demo
from tact.assistant.runtime.stack import run_until_signal, running_worker
from tact.assistant.shop import Shop
from tact.assistant.simulation.visits import Crowd
from tact.assistant.store.database import upsert
from tact.assistant.store.offer_tables import experiments
from tact.assistant.terminal import messages

NAME = "simulation"
VISITS = 2000
LASTS = timedelta(days=28)
PATIENCE_S = 60  # for the worker, so that a busy machine does not change the result


def simulate(shop: Shop, arms: Sequence[str], keep: Path | None = None, visits: int = VISITS) -> Report:
    """Uses `shop`'s caps and pauses, and leaves the report with it, for the console."""
    lifecycle.name_arms(arms)
    if keep and keep.exists():
        raise TactError(f"{keep} exists already. Name a new folder.")
    with nullcontext(keep.absolute()) if keep else tempfile.TemporaryDirectory(prefix="tact-") as folder:
        apart = {"home": Path(folder), "database_url": None, "worker_url": None, "currency": None}
        sandbox = Shop(shop.settings.model_copy(update=apart | {"worker_deadline": PATIENCE_S}))
        with closing(sandbox.db):
            import_demo(sandbox)
            needs_models = any(policy.asks_models and not policy.rules_only for policy in map(parse_policy, arms))
            if needs_models:
                _provide_models(shop, sandbox)
            play = _play_with_worker if needs_models else _play
            if not run_until_signal(play(sandbox, arms, visits)):
                raise TactError("The simulation was interrupted.")
            result = report(sandbox, NAME, clock.now())
            _hand_over(sandbox, shop, result)
    return result


async def _play_with_worker(sandbox: Shop, arms: Sequence[str], visits: int) -> bool:
    async with running_worker(sandbox.settings) as worker:
        await worker.started()
        return await _play(worker.shop, arms, visits)


async def _play(sandbox: Shop, arms: Sequence[str], visits: int) -> bool:
    """Runs the experiment over the weeks that have just passed. A signal ends it before it returns True."""
    end = clock.now()
    lifecycle.start(sandbox, NAME, arms, end - LASTS, simulated=True)
    crowd = Crowd(sandbox, end)
    for visit in track(crowd.visits(visits, end - LASTS), "Simulating shoppers", console=messages, transient=True):
        visit.play()
        await asyncio.sleep(0)
    lifecycle.stop(sandbox, NAME, end)
    return True


def _provide_models(shop: Shop, sandbox: Shop) -> None:
    """A demo home lends its own. Otherwise only SPQI is worth the wait, and simple rules stand in for the rest."""
    if is_demo(shop) and registry.read(shop.home)["spqi"].serving:
        shutil.copytree(registry.models_folder(shop.home), registry.models_folder(sandbox.home), dirs_exist_ok=True)
    else:
        from tact.assistant.training.pipeline import train

        train(sandbox, ["spqi"])


def _hand_over(sandbox: Shop, shop: Shop, result: Report) -> None:
    with sandbox.db.read() as connection:
        row = asdict(lifecycle.find(connection, NAME)) | {"final_report": result}
    with shop.db.write() as connection:
        statement = upsert(connection, experiments).values(row)
        connection.execute(
            statement.on_conflict_do_update(index_elements=["name"], set_=row, where=experiments.c.simulated)
        )
