"""Edits that take back another, in the same breath or from the turn before."""

from msgspec.structs import replace

from tact.assistant.catalog import name_key
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Edit
from tact.assistant.lists.storage import ListItem


def with_second_thoughts(turn: Turn, edits: list[Edit]) -> list[Edit]:
    edits = _without_retracted(edits)
    if len(edits) == 1 and (mistaken := _mistaken_for(turn, edits[0])):
        return [replace(edits[0], verb=Verb.CHANGE, replaces=mistaken)]
    return edits if turn.intent == "list_clear" else _with_regrets(turn, edits)


def _without_retracted(edits: list[Edit]) -> list[Edit]:
    """In "two kilos of bananas, no, not bananas, pears" the bananas are skipped, and the pears get their amount."""
    for at, edit in enumerate(edits):
        dropped = [each for each in edits[:at] if each.verb is Verb.ADD and _is_same_thing(each, edit)]
        if dropped and edit.verb in (Verb.REMOVE, Verb.SKIP) and not edit.amount:
            for successor in edits[at + 1 : at + 2]:
                successor.amount = successor.amount or dropped[-1].amount
            return [replace(edit, verb=Verb.SKIP) if each is edit else each for each in edits if each not in dropped]
    return edits


def _with_regrets(turn: Turn, edits: list[Edit]) -> list[Edit]:
    """Just after adding milk, "not the milk" removes it, and "not the milk, the oat milk" is a swap."""
    wanted = [edit for edit in edits if edit.verb in (Verb.ADD, Verb.CHANGE)]
    for edit in edits:
        rows = turn.shopping_list.find(edit.products, edit.note) if edit.verb is Verb.SKIP and turn.just_added else []
        regretted = next((item for item in reversed(turn.just_added) if item in rows), None)
        if regretted is None:
            continue
        if len(wanted) == 1 and turn.cues.isdisjoint((Cue.ADD, Cue.WANT)):
            wanted[0].replaces = regretted  # so that it takes over the amount
            return [each for each in edits if each is not edit]
        edit.verb, edit.products = Verb.REMOVE, [regretted.product_id] if regretted.product_id else []
        for other in wanted:
            other.replaces = None
    return edits


def _mistaken_for(turn: Turn, edit: Edit) -> ListItem | None:
    """Speech has no comma: just after adding potatoes, "no sweet potatoes" asks for those instead."""
    if edit.verb is not Verb.SKIP or turn.tokens[0].cue is not Cue.NO or turn.shopping_list.find(edit.products, None):
        return None
    kinds = {name_key(name)[-1:] for product in turn.products(edit.products) for name in product.names}
    return next((item for item in turn.just_added if name_key(item.name)[-1:] in kinds), None)


def _is_same_thing(one: Edit, other: Edit) -> bool:
    return one.products == other.products and bool(one.products or one.name == other.name)
