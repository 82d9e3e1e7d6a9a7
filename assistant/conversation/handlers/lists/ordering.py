"""Orders to add, remove or change. A list changes only when the intent and the shopper's own words agree."""

from collections.abc import Sequence

from tact.assistant.conversation.handlers.lists.editor import apply_edits
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.meaning.edits import edits_for
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Edit
from tact.assistant.language.phrasebook import atoms_of

VERBS = {"list_add": Verb.ADD, "list_remove": Verb.REMOVE, "list_clear": Verb.REMOVE, "list_change": Verb.CHANGE}
ORDERING = {Cue.ADD, Cue.WANT, Cue.HAVE, Cue.AMOUNT, Cue.CORRECTION, Cue.INSTEAD, Cue.AND, Cue.MORE, Cue.ONLY}
AROUND_A_NAME = {Cue.THING, Cue.AMOUNT, Cue.FILLER, Cue.PAUSE, Cue.AND, Cue.ALSO, Cue.MORE}
LONGEST_NOTE = 8  # words, or Chinese characters
LONGEST_NOTE_TEXT = 80


def edit_list(turn: Turn) -> None:
    usual = VERBS.get(turn.intent, Verb.REMOVE if turn.just_edited is Verb.REMOVE else Verb.ADD)
    asked_for = _with_waiting(turn, edits_for(turn, turn.requests, usual))
    edits = [edit for edit in asked_for if len(edit.name or "") <= LONGEST_NOTE_TEXT or edit.products]
    if len(edits) < len(asked_for):
        turn.say("name_too_long", limit=LONGEST_NOTE_TEXT)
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
    if edit.verb is Verb.REMOVE:
        is_stated = any(request.verb in (Verb.REMOVE, Verb.SKIP) for request in turn.requests)
        is_expected = turn.just_edited is Verb.REMOVE or turn.was_asked("clear")
        return not (is_stated or turn.is_sure or is_expected) and bool(
            turn.shopping_list.find(edit.products, edit.name)
        )
    if edit.verb is not Verb.ADD or turn.asked or Cue.LIST in turn.cues:
        return False
    if not edit.products and edit.name == turn.memory.unknown and Cue.ADD in turn.cues:  # "note it down anyway"
        return False
    if turn.message.intent == "out_of_scope" and turn.mentions and not turn.just_added:
        # 播放小苹果 holds both an order and a fruit.
        is_plain = Cue.ADD in turn.cues and Cue.WORD not in turn.cues and all(each.known for each in turn.mentions)
        return not (edit.products and is_plain)
    if edit.products:
        return not (turn.is_sure or turn.just_added or turn.cues & ORDERING)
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
