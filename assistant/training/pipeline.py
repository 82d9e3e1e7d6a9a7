"""Trains each model twice: a trial, judged on held-out records, and if that passes, one on everything, to serve."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import scipy.linalg  # noqa: F401 (loaded now, for `sparing_a_core`)
import torch  # noqa: F401 (the same)
from filelock import FileLock, Timeout
from sqlalchemy import select, true

from tact.assistant import clock, registry
from tact.assistant.errors import TactError
from tact.assistant.offers.policies import parse_policy
from tact.assistant.predictions.rules import RULES
from tact.assistant.predictions.serving import usable
from tact.assistant.registry.cards import Card
from tact.assistant.shop import Shop
from tact.assistant.store.offer_tables import experiments
from tact.assistant.training.exams import Exam, Rival
from tact.assistant.training.holdout import held_out
from tact.assistant.training.progress import progress_bars
from tact.assistant.training.records import Records
from tact.assistant.training.tasks.conversations import ConversationTask
from tact.assistant.training.tasks.insurance import InsuranceTask
from tact.assistant.training.tasks.products import ProductTask
from tact.assistant.training.tasks.questions import QuestionTask
from tact.assistant.training.tasks.task import Task
from tact.assistant.training.threads import sparing_a_core
from tact.assistant.worker.kinds import KINDS
from tact.models.contract import Progress
from tact.models.errors import ModelError, ModelFileError, NotEnoughDataError

TASKS: dict[str, Callable[[Records, int, Progress], Task]] = {
    "spqi": QuestionTask,
    "hconvonet": ConversationTask,
    "hcdir": InsuranceTask,
    "item_item": ProductTask,
}


def train(shop: Shop, models: Sequence[str] = registry.MODELS, seed: int = 0) -> registry.Registry:
    """Returns how those models now stand. One that lacks data or fails its verdict keeps what was serving."""
    names = list(dict.fromkeys(map(registry.known_model, models)))
    records, failures = Records(shop), []
    with _alone(shop), sparing_a_core():
        for name in names:
            try:
                with progress_bars(KINDS[name].title) as progress:
                    _train_one(records, name, seed, progress)
            except NotEnoughDataError as error:
                registry.note_setback(shop.home, name, f"skipped: it {error}")
            except ModelError as error:
                registry.note_setback(shop.home, name, f"abandoned: {error}")
                failures.append(f"{KINDS[name].title} ({error})")
    if failures:
        raise TactError(f"Could not train {', '.join(failures)}. The rest is done: see `tact evaluate`.")
    return {name: standing for name, standing in registry.read(shop.home).items() if name in names}


def _train_one(records: Records, name: str, seed: int, progress: Callable[[str], Progress]) -> None:
    shop, fit = records.shop, KINDS[name].model.fit
    task = TASKS[name](records, seed, progress("reading"))
    try:
        trial = fit(task.data(task.boundary), seed=seed, progress=progress("trial"))
    except NotEnoughDataError as error:
        raise NotEnoughDataError(f"{error.what} besides those held out", error.have, error.need) from error

    progress("trial")("judging", 0, 1)
    exam = task.exam()
    answers = trial.score(exam.requests)
    rule = Rival(f"the rule {RULES[name].name}", task.rule(exam.requests))
    verdict = exam.verdict(answers, [rule, *_incumbent(shop, name, exam)])
    if verdict.beaten_by:
        registry.note_setback(shop.home, name, f"rejected: it fell short of {' and '.join(verdict.beaten_by)}", verdict)
        return

    version = registry.next_version(shop.home, name)
    trial.save(registry.version_folder(shop.home, version, registry.TRIAL))
    del trial
    fit(task.data(None), seed=seed, progress=progress("final")).save(registry.version_folder(shop.home, version))
    card = Card(
        version, clock.now(), seed, task.learns_from, task.boundary, verdict, exam.threshold(answers), task.encoder
    )
    registry.publish(shop.home, card, _versions_in_experiment(shop))


def _incumbent(shop: Shop, name: str, exam: Exam) -> list[Rival]:
    """The serving version has learnt from the held-out rows, so its own trial sits the exam in its place."""
    standing = registry.read(shop.home)[name]
    card = standing.card(standing.serving)
    if card is None or not usable(shop, card):
        return []
    try:
        trial: Any = KINDS[name].load(registry.version_folder(shop.home, card.version, registry.TRIAL))
    except ModelFileError:
        return []  # training anew is the cure for a damaged version
    return [Rival(card.version, trial.score(exam.requests), held_out(exam.cases, card.boundary).to_numpy())]


def _versions_in_experiment(shop: Shop) -> list[str]:
    with shop.db.read() as connection:
        arms = connection.scalar(select(experiments.c.arms).where(experiments.c.running == true())) or []
    return [version for arm in arms for version in parse_policy(arm).versions.values()]


@contextmanager
def _alone(shop: Shop) -> Iterator[None]:
    """One training at a time in a home. It clears away unfinished and pruned versions on both sides."""
    folder = registry.models_folder(shop.home)
    try:
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "training.lock", timeout=0):
            registry.sweep(shop.home)
            try:
                yield
            finally:
                registry.sweep(shop.home)
    except Timeout:
        raise TactError("Another training is running on this shop. Wait for it to end.") from None
    except OSError as error:
        raise TactError(f"Cannot write models to {folder}: {error.strerror}. The served ones are unchanged.") from error
