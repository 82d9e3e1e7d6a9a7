"""Answers to what the last reply asked about products: a yes, a no, or one of the options."""

from collections.abc import Sequence

from msgspec.structs import replace

from tact.assistant.catalog import Product
from tact.assistant.conversation.handlers import chat, fragments
from tact.assistant.conversation.handlers.asking import ask_which
from tact.assistant.conversation.handlers.lists.editor import apply_edits
from tact.assistant.conversation.handlers.products import questions
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import AGREEMENT, Cue
from tact.assistant.conversation.hearing.intents import UNPLACED
from tact.assistant.conversation.hearing.requests import Request
from tact.assistant.conversation.meaning.edits import edits_for, without_size
from tact.assistant.conversation.meaning.insurances import is_insurance_talk
from tact.assistant.conversation.meaning.picks import picked_among, picks_of, requests_beyond
from tact.assistant.conversation.meaning.references import nearby
from tact.assistant.conversation.meaning.subjects import Subjects
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Edit, Enquiry
from tact.assistant.language.amounts import Amount

DOUBTS = {Cue.NO, Cue.NOT, Cue.HEDGE, Cue.RETRACTION, Cue.ENQUIRY, Cue.PRICE}
REFUSALS = {"clear": "unchanged", "erase": "not_erased", "consent": "no_call"}


def accept(turn: Turn) -> None:
    """A yes may come with an amount ("yeah, two"), another size, or further things."""
    if not (turn.asked and turn.asked.edits):
        fragments.stray_answer(turn)
        return
    first, *others = turn.asked.edits
    offered, picked = turn.products(first.products), picked_among(turn, nearby(turn))
    further = requests_beyond(turn, [*offered, *picked])
    amount = _amount(turn, further)
    if further and not (turn.agrees_and_goes_on or any(each.verb is Verb.SKIP for each in further)):
        fragments.take_fragment(turn)
        return
    is_agreed = turn.intent == "affirm" or turn.cues & AGREEMENT or amount or picked or turn.points_back
    if not (is_agreed or turn.names_product) or (turn.cues & DOUBTS and not (picked or further or amount)):
        turn.say("unchanged")
        return
    in_focus = [product for product in offered if product.id in turn.memory.focus]
    accepted = _chosen(first, picked or (in_focus if len(offered) > 1 else ()) or offered, amount)
    apply_edits(turn, [accepted, *others, *edits_for(turn, further, Verb.ADD)])


def decline(turn: Turn) -> None:
    """A no may come with what is wanted instead: "no, the small one", "no, just the eggs"."""
    turn.refused = True
    if turn.asked and turn.was_asked("edit"):
        first, *others = turn.asked.edits
        offered, picked, amount = turn.products(first.products), picked_among(turn, nearby(turn)), _amount(turn)
        is_other_size = any(each.id not in first.products for each in picked)
        is_other_amount = amount and Cue.NOT not in turn.cues and not turn.mentions
        if is_other_size or is_other_amount:
            if turn.interrupted_by_an_offer:
                fragments.stray_answer(turn)
            else:
                apply_edits(turn, [_chosen(first, picked or offered, amount), *others])
            return
        if any(each.verb in (None, Verb.ADD) for each in requests_beyond(turn, offered)):
            fragments.take_fragment(turn)
            return
    if turn.was_asked("clear") and (turn.names_a_row or Cue.ONLY in turn.cues):
        edits = edits_for(turn, turn.requests, Verb.REMOVE)
        if any(edit.verb not in (Verb.SKIP, Verb.KEEP) for edit in edits):
            apply_edits(turn, edits)
            return
    turn.memory.application.consent = None
    turn.say(REFUSALS.get(turn.asked.kind if turn.asked else "", "okay"))


def choose(turn: Turn) -> None:
    """The answer to "which one?", or to "what shall I add?"."""
    waiting = turn.asked.edits if turn.asked else []
    if turn.was_asked("item") and waiting and turn.mentions:
        _apply_or_pass(turn, edits_for(turn, turn.requests, waiting[0].verb))
        return
    if not turn.was_asked("which") or is_insurance_talk(turn):
        fragments.take_fragment(turn)
        return
    if not (picks := picks_of(turn)):
        _choose_none(turn, waiting)
        return
    if not waiting:
        questions.enquire(turn, turn.memory.enquiry or Enquiry("ask_stock", turn.text), Subjects([*picks]))
        return
    further = requests_beyond(turn, turn.products(waiting[0].products)) if Cue.AND in turn.cues else []
    amount = _amount(turn, further)
    chosen = [_chosen(waiting[0], pick, amount) for pick in picks]
    apply_edits(turn, [*chosen, *waiting[1:], *edits_for(turn, further, waiting[0].verb)])


def _choose_none(turn: Turn, waiting: list[Edit]) -> None:
    options = turn.products(turn.memory.options)
    wants_another = requests_beyond(turn, options)
    if wants_another and waiting and not turn.is_question:
        _apply_or_pass(turn, [*edits_for(turn, turn.requests, waiting[0].verb), *waiting[1:]])
    elif wants_another:
        fragments.take_fragment(turn)
    elif turn.intent == "deny" or turn.cues & {Cue.NOT, Cue.NO}:
        turn.say("okay")
        apply_edits(turn, waiting[1:])
    elif (turn.intent in UNPLACED and turn.is_sure) or not options:
        chat.fallback(turn)
    else:
        if waiting and (amount := _amount(turn)).count:
            waiting = [replace(waiting[0], amount=amount), *waiting[1:]]
        turn.is_product_question = not waiting
        ask_which(turn, options, waiting)


def _amount(turn: Turn, further: Sequence[Request] = ()) -> Amount:
    """The one that goes with the answer, and not with any `further` request."""
    return next((each.amount for each in turn.requests if each.amount and each not in further), Amount())


def _chosen(edit: Edit, products: Sequence[Product], amount: Amount) -> Edit:
    ids = [product.id for product in products]
    amount = without_size(amount, products) or edit.amount
    return replace(edit, products=ids, name=None if ids else edit.name, amount=amount)


def _apply_or_pass(turn: Turn, edits: list[Edit]) -> None:
    if edits:
        apply_edits(turn, edits)
    else:
        chat.fallback(turn)
