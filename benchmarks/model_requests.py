"""What a shop's turns ask of the worker, built from its own questions and calls by the code that live turns use."""

import itertools
from typing import Any, NamedTuple

from sqlalchemy import select

from tact.assistant import clock
from tact.assistant.encoder import load_encoder
from tact.assistant.predictions import Wanted
from tact.assistant.predictions.requests import requests_for
from tact.assistant.shop import Shop
from tact.assistant.store.shop_tables import insurance, questions, transcripts

KEEN_EVERY = 10  # one turn in this many also ranks the insurance


class Turn(NamedTuple):
    text: str
    requests: dict[str, Any]  # by model


def sample_turns(shop: Shop, count: int) -> list[Turn]:
    """Each asks SPQI about a question and HConvoNet about a call that has just grown by one line."""
    with shop.db.read() as connection:
        asked = connection.execute(select(questions).limit(count)).all()
        offered = connection.scalars(select(insurance.c.id)).all()
        lines = connection.execute(select(transcripts).order_by(*transcripts.c["conversation_id", "id"])).all()
    dialogues = (
        [(line.speaker, line.text) for line in call[: index + 1]]
        for call in (list(group) for _, group in itertools.groupby(lines, lambda line: line.conversation_id))
        for index, last in enumerate(call)
        if last.speaker == "customer"
    )
    encoder, turns = load_encoder(shop.settings), []
    for index, (row, dialogue) in enumerate(zip(asked, dialogues, strict=False)):
        question = row.product_id, row.question, encoder.encode([row.question])[0]
        wanted = Wanted(row.customer_id, clock.now(), question, dialogue, offered)
        models = ["spqi", "hconvonet", *["hcdir"] * (index % KEEN_EVERY == 0)]
        turns.append(Turn(row.question, requests_for(shop, wanted, models)))
    return turns
