"""Answers to what the last reply asked about products: a yes, a no, or one of the options."""

from collections.abc import Sequence

from msgspec.structs import replace

from tact.assistant.catalog import Product
from tact.assistant.conversation.handlers import chat, fragments
from tact.assistant.conversation.handlers.lists.editor import apply_edits
from tact.assistant.conversation.handlers.products import questions
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import AGREEMENT, Cue
from tact.assistant.conversation.hearing.requests import Request, is_stray
from tact.assistant.conversation.meaning.edits import edits_for, without_size
from tact.assistant.conversation.meaning.insurances import is_insurance_talk
from tact.assistant.conversation.meaning.references import ask_which, described, is_in_a_name, nearby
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
    offered, picked = turn.products(first.products), _picked(turn, nearby(turn))
    further = _requests_beyond(turn, [*offered, *picked])
    amount = next((each.amount for each in turn.requests if each.amount and each not in further), Amount())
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
        picked, amount = _picked(turn, nearby(turn)), _amount(turn)
        is_other_size = picked and not set(first.products) >= {each.id for each in picked}
        if is_other_size or (amount and Cue.NOT not in turn.cues and not turn.mentions):
            if turn.interrupted_by_an_offer:
                fragments.stray_answer(turn)
                return
            apply_edits(turn, [_chosen(first, picked or turn.products(first.products), amount), *others])
            return
        if any(each.verb in (None, Verb.ADD) for each in _requests_beyond(turn, turn.products(first.products))):
            fragments.take_fragment(turn)
            return
    if turn.was_asked("clear"):
        edits = edits_for(turn, turn.requests, Verb.REMOVE) if turn.names_a_row or Cue.ONLY in turn.cues else []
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
    further = _requests_beyond(turn, turn.products(waiting[0].products)) if Cue.AND in turn.cues else []
    amount = next((each.amount for each in turn.requests if each.amount and each not in further), Amount())
    chosen = [_chosen(waiting[0], pick, amount) for pick in picks]
    apply_edits(turn, [*chosen, *waiting[1:], *edits_for(turn, further, waiting[0].verb)])


def picks_of(turn: Turn) -> list[tuple[Product, ...]]:
    """What the message picks from the options just read out, or from the further kinds that were left unsaid."""
    options, waiting = turn.products(turn.memory.options), turn.asked.edits if turn.asked else []
    if turn.cues & {Cue.BOTH, Cue.ALL, Cue.EACH} and not turn.cues & {Cue.NO, Cue.NOT}:
        return [(each,) for each in options]
    named = [fitting for each in turn.mentions if (fitting := tuple(set(each.products) & set(options)))]
    if len(named) > 1 and Cue.AND in turn.cues and Cue.NOT not in turn.cues:
        return named
    picked = _picked(turn, options) or _picked(turn, turn.products(waiting[0].products) if waiting else ())
    return [picked] if picked else []


def _choose_none(turn: Turn, waiting: list[Edit]) -> None:
    options = turn.products(turn.memory.options)
    if _requests_beyond(turn, options):
        if waiting and not turn.is_question:
            _apply_or_pass(turn, [*edits_for(turn, turn.requests, waiting[0].verb), *waiting[1:]])
            return
        fragments.take_fragment(turn)
        return
    if turn.intent == "deny" or turn.cues & {Cue.NOT, Cue.NO}:
        turn.say("okay")
        apply_edits(turn, waiting[1:])
        return
    if (turn.intent in ("out_of_scope", "small_talk") and turn.is_sure) or not options:
        chat.fallback(turn)
        return
    if waiting and (amount := _amount(turn)).count:
        waiting = [replace(waiting[0], amount=amount), *waiting[1:]]
    turn.is_product_question = not waiting
    ask_which(turn, options, waiting)


def _picked(turn: Turn, among: tuple[Product, ...]) -> tuple[Product, ...]:
    """Nothing, if the message names some other product: "goat milk" is no way to pick the whole milk."""
    wanted = [each for each in turn.requests if each.verb is not Verb.SKIP]
    named = [each.mention for each in wanted if each.mention and (each.mention.products or each.mention.near)]
    fitting = tuple(each for each in among if any(each in mention.products for mention in named))
    if named and not fitting and not all(is_in_a_name(mention.text, among) for mention in named):
        return ()
    return described(turn, fitting or among, turn.text, turn.cues) or (fitting if len(fitting) < len(among) else ())


def _requests_beyond(turn: Turn, products: Sequence[Product]) -> list[Request]:
    """Those for goods other than these."""
    return [
        request
        for request in turn.requests
        if (mention := request.mention)
        and (not is_stray(mention) or Cue.ADD in request.cues)
        and set(mention.products).isdisjoint(products)
        and not is_in_a_name(mention.text, products)
    ]


def _amount(turn: Turn) -> Amount:
    return next((request.amount for request in turn.requests if request.amount), Amount())


def _chosen(edit: Edit, products: Sequence[Product], amount: Amount) -> Edit:
    ids = [product.id for product in products]
    return replace(
        edit, products=ids, name=None if ids else edit.name, amount=without_size(amount, products) or edit.amount
    )


def _apply_or_pass(turn: Turn, edits: list[Edit]) -> None:
    apply_edits(turn, edits) if edits else chat.fallback(turn)
