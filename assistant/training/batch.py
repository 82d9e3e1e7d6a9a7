"""Scores and recommendations in bulk, from the models and the requests that live turns use."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl
from sqlalchemy import Connection, select, union

from tact.assistant import clock
from tact.assistant.catalog import current_catalog
from tact.assistant.errors import TactError
from tact.assistant.importing import Options, read_table
from tact.assistant.importing.sheet import ROW
from tact.assistant.insurance import Applicant, age_on, eligibility
from tact.assistant.predictions import customers as known
from tact.assistant.predictions.rules import RULES, recent_popularity
from tact.assistant.predictions.serving import serving
from tact.assistant.shop import Shop
from tact.assistant.store.shop_tables import customers, policies, purchases
from tact.assistant.terminal import messages
from tact.assistant.training.records import Records
from tact.assistant.training.registry import version_folder
from tact.assistant.training.tasks.conversations import conversations, dialogue_of
from tact.assistant.training.tasks.questions import with_vectors
from tact.assistant.worker.kinds import KINDS
from tact.models.errors import ModelFileError
from tact.models.hcdir.messages import MAX_PURCHASES
from tact.models.item_item.messages import RelatedRequest
from tact.models.item_item.rule import RecentPopularity
from tact.models.spqi.data import Shopping

BATCH = 512
KINDS_OF_APPLICANT = 10_000  # ages times regions
RECOMMENDATION = pl.Schema({"customer_id": pl.String, "item_id": pl.String, "rank": pl.Int64, "score": pl.Float64})

Scorer = Callable[[Sequence[Any]], Sequence[Any]]


def score_file(shop: Shop, file: Path, options: Options) -> pl.DataFrame:
    """Questions come back as they were written, with `probability`, which is blank for a row that was skipped."""
    rows = read_table(shop, file, options)
    if options.table == "transcripts":
        return score_transcripts(shop, rows)
    written = read_table(shop, file, options, raw=True).drop("probability", strict=False)
    return written.join(rows.select(ROW, score_questions(shop, rows)), ROW, "left", maintain_order="left").drop(ROW)


def score_questions(shop: Shop, questions: pl.DataFrame) -> pl.Series:
    """A probability for each row of customer_id, product_id, time and question."""
    records, card = Records(shop), serving(shop, "spqi")
    if card and card.encoder:
        questions = with_vectors(shop, questions)
    bought, times = records.purchases_of(questions["customer_id"]), records.purchase_times(questions["time"])
    requests = Shopping(bought, records.products, times=times).requests(questions)
    for column, ids, lacking in (
        ("customer_id", bought["customer_id"], "a customer with no purchases"),
        ("product_id", records.products["id"], "a product that is not in the catalogue"),
    ):
        if strangers := (~questions[column].is_in(ids.implode())).sum():
            messages.print(f"Rows that name {lacking}: {strangers:,} of {questions.height:,}.")
    return _probabilities(_scorer(shop, "spqi"), requests)


def score_transcripts(shop: Shop, lines: pl.DataFrame) -> pl.DataFrame:
    """conversation_id and probability, in the order in which the conversations first appear."""
    first_seen = lines.select("conversation_id").unique(maintain_order=True)
    talks = first_seen.join(conversations(lines), "conversation_id", maintain_order="left")
    people = Records(shop).people(talks["customer_id"])
    requests = (
        known.intent_request(people[talk["customer_id"]], talk["time"], dialogue_of(talk))
        for talk in talks.iter_rows(named=True)
    )
    return first_seen.with_columns(_probabilities(_scorer(shop, "hconvonet"), requests))


def recommend_products(shop: Shop, top: int) -> Iterator[pl.DataFrame]:
    def request(connection: Connection, customer_id: str, now: datetime) -> RelatedRequest:
        return RelatedRequest(history=known.read_history(connection, customer_id, known.microseconds(now)), top=top)

    sellable = {product.id for product in current_catalog(shop).products if product.available}
    if model := _loaded(shop, "item_item"):
        return _recommendations(shop, model.restricted_to(sellable).score, request, top)
    rule = RecentPopularity([item for item in recent_popularity(shop).ranking if item[0] in sellable])
    return _recommendations(shop, rule.score, request, top)


def recommend_insurance(shop: Shop, top: int) -> Iterator[pl.DataFrame]:
    insurances = current_catalog(shop).insurances
    had = set(Records(shop).policies.select("customer_id", "insurance_id").iter_rows())

    @lru_cache(KINDS_OF_APPLICANT)
    def open_to(buyer: Applicant) -> list[str]:
        return [one.id for one in insurances if eligibility(one, buyer).possible]

    def request(connection: Connection, customer_id: str, now: datetime) -> Any:
        person = known.read_person(connection, customer_id)
        buyer = Applicant(age_on(person.birth_date, now.date()), person.region)
        allowed = [id_ for id_ in open_to(buyer) if (customer_id, id_) not in had]
        history = known.read_history(connection, customer_id, known.microseconds(now), MAX_PURCHASES)
        return known.insurance_request(person, now, history, allowed)

    return _recommendations(shop, _scorer(shop, "hcdir"), request, top)


def _recommendations(
    shop: Shop, score: Scorer, request: Callable[[Connection, str, datetime], Any], top: int
) -> Iterator[pl.DataFrame]:
    """Frames of recommendations, of which there is at least one. Memory does not grow with the shop's purchases."""
    everyone = union(select(customers.c.id), select(purchases.c.customer_id).distinct(), select(policies.c.customer_id))
    now = clock.now()
    yield pl.DataFrame(schema=RECOMMENDATION)
    with shop.db.read() as connection:
        for ids in _batches(sorted(connection.scalars(everyone))):
            results = score([request(connection, customer_id, now) for customer_id in ids])
            rows = [
                (customer_id, item_id, rank, value)
                for customer_id, result in zip(ids, results, strict=True)
                for rank, (item_id, value) in enumerate(result.ranking[:top], start=1)
            ]
            yield pl.DataFrame(rows, RECOMMENDATION, orient="row")


def _loaded(shop: Shop, name: str) -> Any:
    """The serving model, or None for the simple rule. The user is told which."""
    card = serving(shop, name)
    if card is None:
        messages.print(f"No trained {KINDS[name].title} is serving, so the simple rule {RULES[name].name} answers.")
        return None
    try:
        return KINDS[name].load(version_folder(shop.home, card.version))
    except ModelFileError as error:
        raise TactError(f"{card.version} is damaged ({error}). Roll it back, or train again.") from error


def _scorer(shop: Shop, name: str) -> Scorer:
    model = _loaded(shop, name)
    return model.score if model else partial(RULES[name].score, shop)


def _probabilities(score: Scorer, requests: Iterable[Any]) -> pl.Series:
    values = [result.probability for batch in _batches(requests) for result in score(batch)]
    return pl.Series("probability", values, pl.Float64)


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        yield batch
