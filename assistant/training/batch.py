"""Scores and recommendations in bulk, from the models and the requests that live turns use."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import polars as pl

from tact.assistant import clock
from tact.assistant.catalog import current_catalog
from tact.assistant.errors import TactError
from tact.assistant.importing import Options, read_table
from tact.assistant.importing.sheet import ROW
from tact.assistant.insurance import Applicant, age_on, eligibility
from tact.assistant.predictions.customers import insurance_request, intent_request
from tact.assistant.predictions.rules import RULES, recent_popularity
from tact.assistant.predictions.serving import serving
from tact.assistant.registry import version_folder
from tact.assistant.shop import Shop
from tact.assistant.terminal import messages
from tact.assistant.training.records import Records, batches
from tact.assistant.training.tasks.conversations import conversations, dialogue_of
from tact.assistant.training.tasks.questions import with_vectors
from tact.assistant.training.threads import sparing_a_core
from tact.assistant.worker.kinds import KINDS
from tact.models.errors import ModelFileError
from tact.models.hcdir.messages import InsuranceRequest
from tact.models.history import History, histories
from tact.models.item_item.messages import RelatedRequest
from tact.models.spqi.data import Shopping
from tact.models.spqi.messages import QuestionRequest

BATCH = 1024
KINDS_OF_APPLICANT = 10_000  # ages times regions
RECOMMENDATION = pl.Schema({"customer_id": pl.String, "item_id": pl.String, "rank": pl.Int64, "score": pl.Float64})

Scorer = Callable[[Sequence[Any]], Sequence[Any]]
Shoppers = dict[str, History]  # by customer id


def score_file(shop: Shop, file: Path, options: Options) -> pl.DataFrame:
    """Questions come back as they were written, with `probability`, which is blank for a row that was skipped."""
    rows = read_table(shop, file, options)
    if options.table == "transcripts":
        return score_transcripts(shop, rows)
    written = read_table(shop, file, options, raw=True).drop("probability", strict=False)
    return written.join(rows.select(ROW, score_questions(shop, rows)), ROW, "left", maintain_order="left").drop(ROW)


def score_questions(shop: Shop, questions: pl.DataFrame) -> pl.Series:
    """A probability for each row of customer_id, product_id, time and question."""
    card = serving(shop, "spqi")
    if card and card.encoder:
        questions = with_vectors(shop, questions)
    requests = question_requests(shop, questions)
    return _probabilities(_scorer(shop, "spqi"), requests)


def question_requests(shop: Shop, questions: pl.DataFrame) -> Iterator[QuestionRequest]:
    """Only the askers' purchases are read. The user is told of rows about which little is known."""
    records = Records(shop)
    bought = records.purchases_of(questions["customer_id"])
    for column, ids, lacking in (
        ("customer_id", bought["customer_id"], "a customer with no purchases"),
        ("product_id", records.products["id"], "a product that is not in the catalogue"),
    ):
        if strangers := (~questions[column].is_in(ids.implode())).sum():
            messages.print(f"Rows that name {lacking}: {strangers:,} of {questions.height:,}.")
    return Shopping(bought, records.products, times=records.purchase_times(questions["time"])).requests(questions)


def score_transcripts(shop: Shop, lines: pl.DataFrame) -> pl.DataFrame:
    """conversation_id and probability, in the order in which the conversations first appear."""
    first_seen = lines.select("conversation_id").unique(maintain_order=True)
    talks = first_seen.join(conversations(lines), "conversation_id", maintain_order="left")
    people = Records(shop).people(talks["customer_id"])
    requests = (
        intent_request(people[talk["customer_id"]], talk["time"], dialogue_of(talk))
        for talk in talks.iter_rows(named=True)
    )
    return first_seen.with_columns(_probabilities(_scorer(shop, "hconvonet"), requests))


def recommend_products(shop: Shop, top: int) -> Iterator[pl.DataFrame]:
    def requests(shoppers: Shoppers) -> Iterator[RelatedRequest]:
        return (RelatedRequest(history=history, top=top) for history in shoppers.values())

    sellable = {product.id for product in current_catalog(shop).products if product.available}
    model = _loaded(shop, "item_item") or recent_popularity(shop)
    return _recommendations(Records(shop), model.restricted_to(sellable).score, requests, top)


def recommend_insurance(shop: Shop, top: int) -> Iterator[pl.DataFrame]:
    records, now, insurances = Records(shop), clock.now(), current_catalog(shop).insurances
    had = set(records.policies.select("customer_id", "insurance_id").iter_rows())

    @lru_cache(KINDS_OF_APPLICANT)
    def open_to(age: int | None, region: str | None) -> list[str]:
        return [one.id for one in insurances if eligibility(one, Applicant(age, region)).possible]

    def requests(shoppers: Shoppers) -> Iterator[InsuranceRequest]:
        for customer_id, person in records.people(shoppers).items():
            eligible = open_to(age_on(person.birth_date, now.date()), person.region)
            allowed = [id_ for id_ in eligible if (customer_id, id_) not in had]
            yield insurance_request(person, now, shoppers[customer_id], allowed)

    return _recommendations(records, _scorer(shop, "hcdir"), requests, top)


def _recommendations(
    records: Records, score: Scorer, requests: Callable[[Shoppers], Iterable[Any]], top: int
) -> Iterator[pl.DataFrame]:
    """A frame for each batch of customers, and at least one. Memory does not grow with the shop's purchases."""
    now = clock.now()
    with sparing_a_core():
        for ids in batches(records.customer_ids(), BATCH):
            bought = records.purchases_of(ids).filter(pl.col("time") <= now)
            shoppers = dict.fromkeys(ids, History()) | dict(histories(bought))
            rows = [
                (customer_id, item_id, rank, value)
                for customer_id, result in zip(ids, score(list(requests(shoppers))), strict=True)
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
    with sparing_a_core():
        values = [result.probability for batch in batches(requests, BATCH) for result in score(batch)]
    return pl.Series("probability", values, pl.Float64)
