"""Which of the products that the last reply put to the shopper a message picks, and what else it asks for."""

from collections.abc import Sequence

from tact.assistant.catalog import Product
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.requests import Request
from tact.assistant.conversation.meaning.references import described, is_in_a_name
from tact.assistant.conversation.turn import Turn


def picks_of(turn: Turn) -> list[tuple[Product, ...]]:
    """What the message picks from the options just read out, or from the further kinds that were left unsaid."""
    options, waiting = turn.products(turn.memory.options), turn.asked.edits if turn.asked else []
    if turn.cues & {Cue.BOTH, Cue.ALL, Cue.EACH} and not turn.cues & {Cue.NO, Cue.NOT}:
        return [(each,) for each in options]
    fitting = (tuple(each for each in options if each in mention.products) for mention in turn.mentions)
    named = [*filter(None, fitting)]
    if len(named) > 1 and Cue.AND in turn.cues and Cue.NOT not in turn.cues:
        return named
    picked = picked_among(turn, options) or picked_among(turn, turn.products(waiting[0].products) if waiting else ())
    return [picked] if picked else []


def picked_among(turn: Turn, among: tuple[Product, ...]) -> tuple[Product, ...]:
    """Nothing, if the message names some other product: "goat milk" is no way to pick the whole milk."""
    wanted = [each for each in turn.requests if each.verb is not Verb.SKIP]
    named = [each.mention for each in wanted if each.mention and (each.mention.products or each.mention.near)]
    fitting = tuple(each for each in among if any(each in mention.products for mention in named))
    if named and not fitting and not all(is_in_a_name(mention.text, among) for mention in named):
        return ()
    return described(turn, fitting or among, turn.text, turn.cues) or (fitting if len(fitting) < len(among) else ())


def requests_beyond(turn: Turn, products: Sequence[Product]) -> list[Request]:
    """Those for goods other than these."""
    return [
        request
        for request in turn.requests
        if (mention := request.mention)
        and (not mention.stray or Cue.ADD in request.cues)
        and set(mention.products).isdisjoint(products)
        and not is_in_a_name(mention.text, products)
    ]
