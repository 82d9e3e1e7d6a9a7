"""Reading the list, clearing it, and taking back the last change."""

from collections.abc import Sequence

from tact.assistant.catalog import Mention
from tact.assistant.conversation.handlers.lists.editor import apply_edits
from tact.assistant.conversation.handlers.products.prices import cost_of
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import PLACES, Cue
from tact.assistant.conversation.meaning.edits import edits_for
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Edit
from tact.assistant.insurance import leads
from tact.assistant.lists.storage import ListItem


def read_list(turn: Turn) -> None:
    items = [*turn.shopping_list]
    if not items:
        turn.say("list_empty")
        return
    if asked_for := [mention for mention in turn.mentions if not mention.stray]:
        _tell_whether_listed(turn, asked_for)
    else:
        turn.say("list", items=turn.words.rows(items))
        turn.focus_on([items[0].product_id] if len(items) == 1 and items[0].product_id else [])
    if Cue.PRICE in turn.cues or turn.message.intent == "ask_price":
        costs = [cost_of(turn, item) for item in items]
        wording = "list_total_partly" if None in costs else "list_total"
        turn.say(wording, total=turn.words.money(sum(filter(None, costs))))


def _tell_whether_listed(turn: Turn, mentions: Sequence[Mention]) -> None:
    for mention in mentions:
        if rows := turn.rows_named(mention):
            turn.say("on_list", items=turn.words.rows(rows))
        else:
            turn.say("absent", items=mention.text)
    if len(mentions) == 1:
        products = mentions[0].products
        turn.focus_on([products[0].id] if len(products) == 1 else [], None if products else mentions[0].text)


def ask_to_clear(turn: Turn) -> None:
    """What is ordered in the same breath is added at once, and spared."""
    spared = [edit for edit in edits_for(turn, turn.requests, None) if edit.verb in (Verb.SKIP, Verb.KEEP, Verb.ADD)]
    if ordered := [edit for edit in spared if edit.verb is Verb.ADD and Cue.ADD in turn.cues]:
        apply_edits(turn, ordered)
    kept = _rows_of(turn, spared)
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
    spares_something = any(each.verb in (Verb.SKIP, Verb.KEEP) for each in turn.requests if each.mention)
    if not turn.was_asked("clear") or spares_something:
        ask_to_clear(turn)
        return
    if turn.names_goods or turn.names_a_row or (turn.intent == "list_remove" and turn.cues & PLACES.keys()):
        apply_edits(turn, edits_for(turn, turn.requests, Verb.REMOVE))
        return
    if turn.cues & {Cue.NOT, Cue.NO, Cue.HEDGE, Cue.KEEP, Cue.RETRACTION} or turn.is_question:
        turn.say("unchanged")
        return
    assert turn.asked
    kept = _rows_of(turn, turn.asked.edits)
    for item in turn.shopping_list:
        if item not in kept:
            turn.shopping_list.remove(item)
    turn.say("changed" if kept else "cleared", items=kept and turn.words.rows(kept))


def _rows_of(turn: Turn, edits: Sequence[Edit]) -> list[ListItem]:
    return [row for edit in edits for row in turn.shopping_list.find(edit.products, edit.name)]


def undo(turn: Turn) -> None:
    if insurance := turn.catalog.insurance(turn.just_opened):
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
