"""Editing, reading and clearing the list. A list changes only when the intent and the shopper's own words agree."""

from collections.abc import Sequence

from tact.assistant.conversation.handlers.lists.editor import apply_edits
from tact.assistant.conversation.handlers.products.prices import cost_of
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import PLACES, Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.requests import is_stray
from tact.assistant.conversation.meaning.edits import edits_for
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Edit
from tact.assistant.insurance import leads
from tact.assistant.language.phrasebook import atoms_of

VERBS = {"list_add": Verb.ADD, "list_remove": Verb.REMOVE, "list_clear": Verb.REMOVE, "list_change": Verb.CHANGE}
ORDERING = {Cue.ADD, Cue.WANT, Cue.HAVE, Cue.AMOUNT, Cue.CORRECTION, Cue.INSTEAD, Cue.AND, Cue.MORE, Cue.ONLY}
AROUND_A_NAME = {Cue.THING, Cue.AMOUNT, Cue.FILLER, Cue.PAUSE, Cue.AND, Cue.ALSO, Cue.MORE}
LONGEST_NOTE = 8  # words, or Chinese characters
LONGEST_NOTE_TEXT = 80


def edit_list(turn: Turn) -> None:
    usual = VERBS.get(turn.intent, Verb.REMOVE if turn.just_edited is Verb.REMOVE else Verb.ADD)
    edits = _with_waiting(turn, edits_for(turn, turn.requests, usual))
    edits = [edit for edit in edits if len(edit.name or "") <= LONGEST_NOTE_TEXT or edit.products]
    if not edits:
        ask_for_item(turn, next((request.verb for request in turn.requests if request.verb), usual))
    elif Hint.CONDITION in turn.hints or any(_is_doubtful(turn, edit) for edit in edits):
        propose(turn, edits)
    else:
        apply_edits(turn, edits)


def propose(turn: Turn, edits: Sequence[Edit]) -> None:
    """Asks before making the edits."""
    verb = Verb.REMOVE if all(edit.verb is Verb.REMOVE for edit in edits) else Verb.ADD
    edits = [edit for edit in edits if edit.verb is verb]
    names = [edit.name or turn.products(edit.products)[0].label(turn.language) for edit in edits]
    if names:
        turn.ask("edit", f"ask_to_{verb}", edits, items=turn.words.all_of(names))
    else:
        turn.say("unchanged")


def _with_waiting(turn: Turn, edits: list[Edit]) -> list[Edit]:
    """An order that follows a question may answer it too: "add the big one", "yes, and eggs"."""
    if not (turn.asked and turn.asked.edits and edits):
        return edits
    first, *others = turn.asked.edits
    for edit in edits:
        if edit.verb in (Verb.ADD, Verb.CHANGE) and edit.products and set(edit.products) <= set(first.products):
            edit.verb, edit.amount, edit.replaces = first.verb, edit.amount or first.amount, first.replaces
            return edits + others
    return turn.asked.edits + edits if turn.was_asked("edit") and turn.agrees_and_goes_on else edits


def _is_doubtful(turn: Turn, edit: Edit) -> bool:
    is_sure = turn.is_sure
    if edit.verb is Verb.REMOVE:
        is_stated = any(request.verb in (Verb.REMOVE, Verb.SKIP) for request in turn.requests)
        is_expected = turn.just_edited is Verb.REMOVE or turn.was_asked("clear")
        return not (is_stated or is_sure or is_expected) and bool(turn.shopping_list.find(edit.products, edit.name))
    if edit.verb is not Verb.ADD or turn.asked or Cue.LIST in turn.cues:
        return False
    if not edit.products and edit.name == turn.memory.unknown and Cue.ADD in turn.cues:  # "note it down anyway"
        return False
    if (
        turn.message.intent == "out_of_scope" and turn.mentions and not turn.just_added
    ):  # 播放小苹果 holds both an order and a fruit
        is_plain = Cue.ADD in turn.cues and Cue.WORD not in turn.cues and all(each.known for each in turn.mentions)
        return not (edit.products and is_plain)
    if edit.products:
        return not (is_sure or turn.just_added or turn.cues & ORDERING)
    return len(atoms_of(edit.name or "")) > LONGEST_NOTE or not (turn.just_added or _is_note_ordered(turn))


def _is_note_ordered(turn: Turn) -> bool:
    """Two of three must agree: the classifier, the verb, and a name that is known to be merchandise."""
    is_stated = Cue.ADD in turn.cues or (Cue.WANT in turn.cues and Cue.WORD not in turn.cues)
    if turn.is_sure:
        return is_stated or turn.names_goods
    is_plain = turn.message.intent == "list_add" and turn.cues - AROUND_A_NAME == {Cue.ADD}
    return is_plain or (turn.names_goods and (is_stated or turn.names_product))


def ask_for_item(turn: Turn, verb: Verb) -> None:
    if verb is Verb.REMOVE and not turn.shopping_list:
        turn.say("list_empty")
    elif verb in (Verb.ADD, Verb.REMOVE):
        turn.ask("item", f"ask_item_to_{verb}", [Edit(verb)])
    elif verb is Verb.CHANGE:
        turn.prompt = turn.words("ask_item_to_change")
    else:
        turn.refused = True
        turn.say("unchanged")


def read_list(turn: Turn) -> None:
    items, words = [*turn.shopping_list], turn.words
    asked_for = [mention for mention in turn.mentions if not is_stray(mention)]
    if not items:
        turn.say("list_empty")
        return
    for mention in asked_for:
        if rows := turn.shopping_list.find([product.id for product in mention.products], mention.text):
            turn.say("on_list", items=words.rows(rows))
        else:
            turn.say("absent", items=mention.text)
    if len(asked_for) == 1:
        products = asked_for[0].products
        turn.focus_on(
            [product.id for product in products[:1] if len(products) == 1], None if products else asked_for[0].text
        )
    if not asked_for:
        turn.say("list", items=words.rows(items))
        turn.focus_on([item.product_id for item in items if item.product_id and len(items) == 1])
    if Cue.PRICE in turn.cues or turn.message.intent == "ask_price":
        costs = [cost_of(turn, item) for item in items]
        wording = "list_total_partly" if None in costs else "list_total"
        turn.say(wording, total=words.money(sum(filter(None, costs))))


def ask_to_clear(turn: Turn) -> None:
    """What is ordered in the same breath is added at once, and spared."""
    spared = [edit for edit in edits_for(turn, turn.requests, None) if edit.verb in (Verb.SKIP, Verb.KEEP, Verb.ADD)]
    if ordered := [edit for edit in spared if edit.verb is Verb.ADD and Cue.ADD in turn.cues]:
        apply_edits(turn, ordered)
    kept = [row for edit in spared for row in turn.shopping_list.find(edit.products, edit.name)]
    if not turn.shopping_list:
        turn.say("list_empty")
    elif len(kept) == len(turn.shopping_list):
        turn.say("list", items=turn.words.rows(kept))
    elif kept:
        turn.ask("clear", "ask_to_clear_others", spared, items=turn.words.rows(kept))
    else:
        turn.ask("clear", "ask_to_clear", items=turn.words.rows([*turn.shopping_list]))


def clear_list(turn: Turn) -> None:
    """A yes that names things, as in "yes, but only the eggs", is about those things."""
    if not turn.was_asked("clear") or any(
        request.verb in (Verb.SKIP, Verb.KEEP) for request in turn.requests if request.mention
    ):
        ask_to_clear(turn)
        return
    if turn.names_goods or turn.names_a_row or (turn.intent == "list_remove" and turn.cues & PLACES.keys()):
        apply_edits(turn, edits_for(turn, turn.requests, Verb.REMOVE))
        return
    if turn.cues & {Cue.NOT, Cue.NO, Cue.HEDGE, Cue.KEEP, Cue.RETRACTION} or turn.is_question:
        turn.say("unchanged")
        return
    assert turn.asked
    kept = [row for edit in turn.asked.edits for row in turn.shopping_list.find(edit.products, edit.name)]
    for item in turn.shopping_list:
        if item not in kept:
            turn.shopping_list.remove(item)
    turn.say("changed" if kept else "cleared", items=kept and turn.words.rows(kept))


def undo(turn: Turn) -> None:
    if insurance := turn.catalog.insurance(turn.just_opened or ""):
        turn.writes.append(lambda connection: leads.withdraw(connection, turn.customer_id, turn.time, insurance.id))
        turn.say("lead_withdrawn", names=insurance.label(turn.language))
        return
    if not turn.memory.history:
        turn.say("nothing_to_undo")
        return
    turn.shopping_list.reverse(turn.memory.history.pop())
    turn.undoable = False
    turn.say("undone")
    items = [*turn.shopping_list]
    turn.say("list" if items else "list_empty", items=items and turn.words.rows(items))
