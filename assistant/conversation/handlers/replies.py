"""Messages that mean nothing without the turn before them: a yes, a no, a choice, "and the eggs?"."""

from msgspec.structs import replace

from tact.assistant.answers import topic_of
from tact.assistant.catalog import Product
from tact.assistant.conversation.applying import apply_edits
from tact.assistant.conversation.edits import edits_for
from tact.assistant.conversation.handlers import calls, chat, insuring, listing, questions
from tact.assistant.conversation.memory import Edit, Enquiry
from tact.assistant.conversation.references import ask_which, described, nearby
from tact.assistant.conversation.subjects import Subjects, subjects_of
from tact.assistant.conversation.turn import Turn
from tact.assistant.insurance.particulars import Sign
from tact.assistant.language.amounts import Amount
from tact.assistant.language.cues import Cue
from tact.assistant.lists.clauses import PRONOUNS, Verb
from tact.assistant.lists.editing import packs_in
from tact.assistant.lists.requests import is_stray

DOUBTS = {Cue.NO, Cue.NOT, Cue.HEDGE, Cue.RETRACTION, Cue.ENQUIRY}


def accept(turn: Turn) -> None:
    """A yes may come with an amount ("yeah, two"), another size, or further things."""
    if not (turn.asked and turn.asked.edits):
        return stray_answer(turn)
    first, *others = turn.asked.edits
    offered = turn.products(first.products)
    further = [request for request in turn.requests if request.mention and not is_stray(request.mention)]
    further = [request for request in further if request.mention and not set(request.mention.products) & set(offered)]
    amount = next((request.amount for request in turn.requests if request.amount and request not in further), Amount())
    picked = _picked(turn, nearby(turn))
    is_agreed = turn.intent == "affirm" or Cue.YES in turn.cues or not further and (amount or picked or _points(turn))
    if not is_agreed or (not picked and not further and turn.cues & DOUBTS):
        return take_fragment(turn) if turn.intent == "inform" else turn.say("unchanged")
    in_focus = [product for product in offered if product.id in turn.memory.focus]
    accepted = [] if Cue.INSTEAD in turn.cues and further else [_chosen(first, picked or in_focus or offered, amount)]
    apply_edits(turn, [*accepted, *others, *edits_for(turn, further, Verb.ADD)])


def decline(turn: Turn) -> None:
    """A no may come with what is wanted instead: "no, the small one", "no, just the eggs"."""
    kind = turn.asked.kind if turn.asked else None
    has_goods = any(not is_stray(each) or turn.shopping_list.find((), each.text) for each in turn.mentions)
    turn.refused = True
    if kind == "edit" and turn.asked and (picked := _picked(turn, nearby(turn))) and not has_goods:
        apply_edits(turn, [_chosen(turn.asked.edits[0], picked, Amount()), *turn.asked.edits[1:]])
    elif kind == "clear" and has_goods and (edits := edits_for(turn, turn.requests, Verb.REMOVE)):
        is_spared = all(edit.verb in (Verb.SKIP, Verb.KEEP) for edit in edits)
        turn.say("unchanged") if is_spared else apply_edits(turn, edits)
    elif kind == "edit" and has_goods and (edits := edits_for(turn, turn.requests, None)):
        apply_edits(turn, edits)
    else:
        turn.memory.application.consent = None
        turn.say({"clear": "unchanged", "erase": "not_erased", "consent": "no_call"}.get(kind or "", "okay"))


def choose(turn: Turn) -> None:
    """The answer to "which one?", or to "what shall I add?"."""
    waiting = turn.asked.edits if turn.asked else []
    if turn.was_asked("item") and waiting and turn.mentions:
        return _apply_or_pass(turn, edits_for(turn, turn.requests, waiting[0].verb))
    if not turn.was_asked("which"):
        return take_fragment(turn)
    options = turn.products(turn.memory.options)
    candidates = turn.products(waiting[0].products) if waiting else options
    picks = (
        [(each,) for each in options]
        if turn.cues & {Cue.THEM, Cue.ALL}
        else [_picked(turn, options) or _picked(turn, candidates)]
    )
    amount = next((request.amount for request in turn.requests if request.amount), Amount())
    if not picks[0]:
        return _choose_none(turn, options, waiting)
    if waiting:
        further = [
            each
            for each in turn.requests
            if each.mention and each.mention.known and not set(each.mention.products) & set(candidates)
        ]
        chosen = [_chosen(waiting[0], pick, amount) for pick in picks]
        apply_edits(
            turn, [*chosen, *waiting[1:], *edits_for(turn, further if Cue.AND in turn.cues else [], waiting[0].verb)]
        )
    else:
        questions.enquire(turn, turn.memory.enquiry or Enquiry("ask_stock", turn.text), Subjects([*picks]))


def _choose_none(turn: Turn, options: tuple[Product, ...], waiting: list[Edit]) -> None:
    if any(not is_stray(mention) for mention in turn.mentions):
        if waiting and Cue.WHAT_ABOUT not in turn.cues:
            return _apply_or_pass(turn, [*edits_for(turn, turn.requests, waiting[0].verb), *waiting[1:]])
        return take_fragment(turn)
    if turn.intent == "deny" or turn.cues & {Cue.NOT, Cue.NO}:
        turn.say("okay")
        return apply_edits(turn, waiting[1:])
    if turn.intent in ("out_of_scope", "small_talk") or not options:
        return chat.fallback(turn)
    turn.is_product_question = not waiting
    ask_which(turn, options, waiting)


def _picked(turn: Turn, among: tuple[Product, ...]) -> tuple[Product, ...]:
    """Nothing, if the message names some other product."""
    named = [mention for mention in turn.mentions if mention.products or mention.near]
    fitting = tuple(each for each in among if any(each in mention.products for mention in named))
    if (
        named
        and not fitting
        and all(mention.text in turn.text.strip(" .!?。") and len(turn.tokens) == 1 for mention in named)
    ):
        return described(turn, among, turn.text, ()) if not any(mention.near for mention in named) else ()
    return described(turn, fitting or among, turn.text, turn.cues) or (fitting if len(fitting) < len(among) else ())


def _points(turn: Turn) -> bool:
    return bool(turn.cues & PRONOUNS) or any(mention.known for mention in turn.mentions)


def _chosen(edit: Edit, products: tuple[Product, ...] | list[Product], amount: Amount) -> Edit:
    if any(packs_in(product, amount) == 1 for product in products):  # a size, and no quantity
        amount = Amount(amount.count, packs=True)
    ids = [product.id for product in products]
    return replace(edit, products=ids, name=None if ids else edit.name, amount=amount or edit.amount)


def _apply_or_pass(turn: Turn, edits: list[Edit]) -> None:
    apply_edits(turn, edits) if edits else chat.fallback(turn)


def stray_answer(turn: Turn) -> None:
    """With no question open, a yes changes nothing. A no may correct the last turn, and "cancel" takes it back."""
    if turn.intent == "affirm":
        is_order = (
            any(request.verb is Verb.ADD or request.amount for request in turn.requests)
            and Cue.ENQUIRY not in turn.cues
        )
        edits = edits_for(turn, turn.requests, Verb.ADD) if is_order and turn.memory.enquiry else []
        return apply_edits(turn, edits) if edits else turn.say("nothing_asked")
    if turn.was_asked("phone") and turn.intent == "deny" and Sign.REFUSAL not in turn.particulars.signs:
        turn.memory.lead = turn.just_opened
        return turn.say("phone_declined")
    if turn.just_opened or turn.was_asked("age", "region"):
        return calls.withdraw_lead(turn) if turn.just_opened else decline(turn)
    if turn.just_added and not turn.asked:
        if edits := edits_for(
            turn, [each for each in turn.requests if each.verb is not Verb.SKIP or each.mention], Verb.CHANGE
        ):
            return apply_edits(turn, edits)
        if turn.intent == "cancel":
            return listing.undo(turn)
    turn.refused = True
    turn.say("okay")


def follow_up(turn: Turn) -> None:
    """Does for this product what the last turn did for another."""
    enquiry = turn.memory.enquiry
    if any(mention.insurances for mention in turn.mentions) or (turn.insurance_in_focus and not _names_product(turn)):
        return _about_insurance(turn, enquiry)
    if turn.just_added and not turn.cues & {Cue.WHAT_ABOUT, Cue.ENQUIRY, Cue.PRICE} and _names_product(turn):
        return listing.edit_list(turn)
    if enquiry is None or not enquiry.intent.startswith("ask_"):
        enquiry = Enquiry("ask_stock", turn.text)
    if turn.memory.focus and not _names_product(turn) and (topic_of(turn.text) or Cue.PRICE in turn.cues):
        enquiry = Enquiry("ask_price" if Cue.PRICE in turn.cues else "ask_detail", turn.text)  # "and the protein?"
    elif enquiry.intent == "ask_detail" and turn.mentions and not _names_product(turn):
        enquiry = Enquiry("ask_detail", turn.text)
    subjects = subjects_of(turn, enquiry.intent)
    questions.enquire(turn, enquiry, subjects)


def _about_insurance(turn: Turn, enquiry: Enquiry | None) -> None:
    is_named = any(mention.insurances for mention in turn.mentions)
    said = turn.particulars
    if enquiry and enquiry.intent == calls.CALL and is_named:
        calls.request_call(turn)
    elif enquiry and is_named and enquiry.intent in ("ask_price", "insurance_ask"):
        insuring.explain(turn, enquiry)
    elif is_named or said.age is not None or said.for_other is not None:
        insuring.present(turn)
    elif said.call_when or said.phone:
        calls.take_phone(turn) if turn.just_opened else calls.request_call(turn)
    else:
        insuring.explain(turn)


def _names_product(turn: Turn) -> bool:
    return any(mention.products or (not mention.known and not is_stray(mention)) for mention in turn.mentions)


def take_fragment(turn: Turn) -> None:
    """A bare product is asked about. With an amount it is an order, and just after an order it is a correction."""
    is_counted = any(request.amount for request in turn.requests)
    is_described = bool(described(turn, nearby(turn), turn.text, turn.cues))
    if turn.insurance_in_focus or any(mention.insurances for mention in turn.mentions):
        return follow_up(turn)
    if turn.just_added and not _names_product(turn) and (edits := edits_for(turn, turn.requests, Verb.CHANGE)):
        return apply_edits(turn, edits)
    if is_counted and not (
        is_described and turn.memory.enquiry and all(each.amount.count is None for each in turn.requests)
    ):
        edits = edits_for(turn, turn.requests, Verb.ADD)
        if edits and all(edit.products or edit.name == turn.memory.unknown for edit in edits):
            return apply_edits(turn, edits)
    if _names_product(turn) or is_described or (turn.mentions and turn.was_asked("item")):
        return follow_up(turn)
    if turn.cues & PRONOUNS and (edits := edits_for(turn, turn.requests, Verb.ADD)):
        return listing.propose(turn, edits)
    chat.fallback(turn)
