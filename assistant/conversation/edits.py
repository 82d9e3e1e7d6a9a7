"""Turns what was said about the list into edits, by settling what each request refers to."""

from collections.abc import Iterator, Sequence

from tact.assistant.catalog import Mention, Product, choose, narrow
from tact.assistant.conversation.memory import Edit
from tact.assistant.conversation.references import described, nearby
from tact.assistant.conversation.turn import Turn
from tact.assistant.language.amounts import Amount
from tact.assistant.language.cues import Cue
from tact.assistant.lists.clauses import PRONOUNS, Verb
from tact.assistant.lists.editing import packs_in
from tact.assistant.lists.requests import Request, is_stray
from tact.assistant.lists.storage import Item

MOST_CANDIDATES = 500  # kept while the shopper is asked which


def edits_for(turn: Turn, requests: Sequence[Request], usual: Verb | None) -> list[Edit]:
    """`usual` is the verb of a request that has none. Beside one that has, such a request is mere talk."""
    has_orders = any(request.verb in (Verb.ADD, Verb.REMOVE, Verb.CHANGE) for request in requests)
    edits: list[Edit] = []
    for request in requests:
        verb = request.verb or usual
        is_talk = request.verb is None and has_orders and not (request.mention and request.mention.known)
        if verb in (None, Verb.ASK, Verb.MENTION) or is_talk:
            continue
        assert verb
        if request.mention and not _describes(turn, request):
            edits.append(_named(turn, request, request.mention, verb))
        else:
            edits += _referred_to(turn, request, verb)
    return _paired(turn, edits)


def _describes(turn: Turn, request: Request) -> bool:
    """ "The blue one" names nothing new."""
    unknown = request.mention is not None and is_stray(request.mention)
    return unknown and bool(described(turn, nearby(turn), request.words, ()))


def _named(turn: Turn, request: Request, mention: Mention, verb: Verb) -> Edit:
    products = narrow(mention.products, request.words) if request.corrects else mention.products
    edit = _edit(request, verb, products, mention.text)
    rows = turn.shopping_list.find(edit.products, None if products else mention.text)
    if request.replaces:
        edit.replaces = _row_meant(turn, request.replaces)
    elif _takes_last_place(turn, request, verb, products, rows):
        edit.replaces = _last_added(turn, products)
    if (
        mention.wider
        and not rows
        and verb is Verb.ADD
        and (usual := choose(turn.shop, turn.customer_id, mention).product)
    ):
        edit.products = [usual.id] if usual not in products else edit.products
    if edit.replaces and len(products) > 1:
        edit.products = [each for each in edit.products if each != edit.replaces.product_id]
    return edit


def _takes_last_place(turn: Turn, request: Request, verb: Verb, products: Sequence[Product], rows: list[Item]) -> bool:
    if verb is Verb.CHANGE:  # "change the eggs to three" names a row; "make that oat milk" names its successor
        return not rows and (
            not request.amount or bool(request.cues & (PRONOUNS | {Cue.SWAP})) or _is_resize(turn, products)
        )
    answers_no = turn.asked is not None and Cue.INSTEAD not in request.cues
    return verb is Verb.ADD and request.corrects and (not answers_no or _is_resize(turn, products))


def _is_resize(turn: Turn, products: Sequence[Product]) -> bool:
    return any(item.name == product.name for item in turn.shopping_list for product in products[:1])


def _last_added(turn: Turn, products: Sequence[Product]) -> Item | None:
    """The row that a correction replaces: another size of the same thing, else what the last turn added."""
    names = {product.name for product in products}
    rows = [*turn.shopping_list, *turn.just_added]
    same = [item for item in rows if item.name in names]
    categories = {product.category for product in products}
    alike = [
        item
        for item in turn.just_added
        if categories & {each.category for each in turn.products([item.product_id or ""])}
    ]
    return next(reversed(same or alike or turn.just_added), None)


def _row_meant(turn: Turn, request: Request) -> Item | None:
    if request.mention is None:
        return next(reversed(turn.just_added), None)
    rows = turn.shopping_list.find([product.id for product in request.mention.products], request.mention.text)
    return rows[-1] if rows else None


def _referred_to(turn: Turn, request: Request, verb: Verb) -> Iterator[Edit]:
    memory, is_last = turn.memory, Cue.LAST in request.cues
    if verb is Verb.REMOVE and not memory.options and (is_last or Cue.FIRST in request.cues):
        for item in [*turn.shopping_list][-1:] if is_last else [*turn.shopping_list][:1]:
            yield _edit(request, verb, turn.products([item.product_id or ""]), item.name)
        return
    among = nearby(turn)
    if picked := described(turn, among, request.words, request.cues):
        edit = _edit(request, verb, picked, None)
        if any(packs_in(product, request.amount) == 1 for product in picked):  # a size, and no quantity
            edit.amount = Amount(request.amount.count, packs=True)
        if verb is Verb.CHANGE or (verb is Verb.ADD and request.corrects):
            edit.replaces = _last_added(turn, picked) if _is_resize(turn, picked) else None
        yield edit
    elif request.amount or request.cues & (PRONOUNS | {Cue.MORE, Cue.FEWER}) or _is_bare_order(request):
        yield from _in_focus(turn, request, verb, among)


def _is_bare_order(request: Request) -> bool:
    """ "Add to my list" and 加上吧 mean what was just talked of."""
    return request.verb in (Verb.ADD, Verb.REMOVE) and not request.cues & {Cue.WORD, Cue.ALL}


def _in_focus(turn: Turn, request: Request, verb: Verb, among: Sequence[Product]) -> Iterator[Edit]:
    focus = turn.products(turn.memory.focus)
    if request.corrects and verb is Verb.ADD and turn.just_added:
        verb = Verb.CHANGE
    if turn.memory.unknown:
        yield _edit(request, verb, (), turn.memory.unknown)
    elif len(focus) == 1 or request.cues & {Cue.THEM, Cue.EACH} or (focus and verb is Verb.SKIP):
        yield from (_edit(request, verb, [product], None) for product in focus or among)
    elif focus or among:
        yield _edit(request, verb, focus or among, None)


def _edit(request: Request, verb: Verb, products: Sequence[Product], name: str | None) -> Edit:
    step = -1 if Cue.FEWER in request.cues else int(Cue.MORE in request.cues)
    return Edit(verb, [product.id for product in products[:MOST_CANDIDATES]], name, request.amount, step)


def _paired(turn: Turn, edits: list[Edit]) -> list[Edit]:
    """ "Not the milk, the oat milk", said just after adding milk, is a swap."""
    wanted = [edit for edit in edits if edit.verb in (Verb.ADD, Verb.CHANGE)]
    for edit in edits:
        if edit.verb is Verb.SKIP:
            regretted = [item for item in turn.just_added if item in turn.shopping_list.find(edit.products, edit.name)]
            if regretted:
                edit.verb, edit.products = Verb.REMOVE, [regretted[-1].product_id] if regretted[-1].product_id else []
                for other in wanted:
                    other.replaces = None
    return edits
