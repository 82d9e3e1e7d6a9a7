"""Turns what was said about the list into edits, by settling what each request refers to."""

from collections.abc import Iterator, Sequence

from tact.assistant.catalog import Mention, Product, choose, narrow
from tact.assistant.catalog.sizes import size_of
from tact.assistant.conversation.hearing.clauses import EDITING, Verb
from tact.assistant.conversation.hearing.cues import PRONOUNS, Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.requests import Request
from tact.assistant.conversation.meaning.references import by_place, described, is_in_a_name, nearby
from tact.assistant.conversation.meaning.regrets import with_second_thoughts
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Edit
from tact.assistant.language.amounts import Amount
from tact.assistant.lists.editing import packs_in
from tact.assistant.lists.storage import ListItem

MOST_CANDIDATES = 500  # kept while the shopper is asked which


def edits_for(turn: Turn, requests: Sequence[Request], usual: Verb | None) -> list[Edit]:
    """`usual` is the verb of a request that has none. Beside one that has, such a request is mere talk."""
    has_orders = any(request.verb in EDITING for request in requests)
    edits: list[Edit] = []
    for request in requests:
        verb = request.verb or usual
        is_talk = request.verb is None and has_orders and not _is_a_bare_name(request)
        if verb is None or verb in (Verb.ASK, Verb.MENTION) or is_talk or _changes_nothing_known(turn, request, verb):
            continue
        if request.mention and not (_describes(turn, request) or _is_an_exclamation(turn, request.mention)):
            edits.append(_named(turn, request, request.mention, verb))
        else:
            edits += _referred_to(turn, request, verb)
    return with_second_thoughts(turn, edits)


def without_size(amount: Amount, products: Sequence[Product]) -> Amount:
    """The "2 litre" of "the 2 litre one" picks a pack, and is no quantity."""
    if amount == Amount(amount.count) and any(_is_size_figure(amount.count, product) for product in products):
        return Amount()
    is_size = any(packs_in(product, amount) == 1 for product in products)
    return Amount(amount.count, packs=True) if is_size else amount


def _is_size_figure(count: float | None, product: Product) -> bool:
    size = size_of(product)
    return size is not None and size.dimension != "count" and size.amount == count


def _is_a_bare_name(request: Request) -> bool:
    is_known = request.mention is not None and request.mention.known
    return is_known and bool(request.amount or Cue.WORD not in request.cues)


def _changes_nothing_known(turn: Turn, request: Request, verb: Verb) -> bool:
    """A stray word takes a row's place only where the shopper plainly swaps or corrects."""
    mention = request.mention
    if mention and mention.stray and verb is Verb.REMOVE and Cue.HAVE in request.cues:  # "we've got loads"
        return not turn.shopping_list.find((), mention.text)
    if verb is not Verb.CHANGE or mention is None or not mention.stray or _describes(turn, request):
        return False
    is_successor = request.replaces or (turn.just_added and (request.corrects or request.verb))
    return not (is_successor or turn.shopping_list.find((), mention.text))


def _is_an_exclamation(turn: Turn, mention: Mention) -> bool:
    """In "sweet, add it" the pronoun names the thing, since no verb or amount leads up to the unknown word."""
    before = {token.cue for token in turn.tokens if token.end <= mention.start}
    after = {token.cue for token in turn.tokens if token.start >= mention.end}
    is_led_up_to = before & {Cue.ADD, Cue.WANT, Cue.REMOVE, Cue.AMOUNT, Cue.ENQUIRY, Cue.PRICE}
    has_referent = turn.memory.focus or turn.memory.unknown
    return bool(mention.stray and has_referent and after & {Cue.IT, Cue.THEM} and not is_led_up_to)


def _describes(turn: Turn, request: Request) -> bool:
    """Among yogurts, "the strawberry one" names nothing new."""
    mention, among = request.mention, nearby(turn)
    if mention is None or len(among) < 2:
        return False
    is_an_option = bool(turn.memory.options) and is_in_a_name(mention.text, among) and (turn.asked or not mention.known)
    return bool(mention.stray or is_an_option) and bool(described(turn, among, request.words, ()))


def _named(turn: Turn, request: Request, mention: Mention, verb: Verb) -> Edit:
    products = _products_meant(turn, request, mention, verb)
    edit = _edit(request, verb, products, mention.text)
    rows = turn.shopping_list.find(edit.products, None if products else mention.text)
    if request.replaces:
        edit.replaces = _row_meant(turn, request.replaces)
    elif _takes_last_place(turn, request, verb, products, rows):
        edit.replaces = _last_added(turn, products)
    if mention.wider and not rows and verb is Verb.ADD:
        usual = choose(turn.shop, turn.customer_id, mention).product
        if usual and usual not in products:
            edit.products = [usual.id]
    if edit.replaces and len(products) > 1:
        edit.products = [each for each in edit.products if each != edit.replaces.product_id]
    return edit


def _products_meant(turn: Turn, request: Request, mention: Mention, verb: Verb) -> Sequence[Product]:
    if not mention.products and (verb is Verb.CHANGE or request.corrects):  # "no, the wholemeal"
        others = (each for each in _of_the_same_kind(turn) if each.id not in turn.memory.focus)
        return [each for each in others if is_in_a_name(mention.text, [each])]
    if verb is Verb.CHANGE and len({each.name for each in mention.products}) == 1:  # "swap the oil for the small one"
        sizes = turn.catalog.siblings(mention.products[0])
        if len(picked := narrow(sizes, request.words.rpartition(mention.text)[2])) < len(sizes):
            return picked
    if request.corrects or Hint.CHEAPEST in turn.hints:
        return narrow(mention.products, request.words)
    return mention.products


def _of_the_same_kind(turn: Turn) -> list[Product]:
    """The options last read out, or else what shares its last word with something just added: the other vinegars."""
    if turn.memory.options:
        return [*nearby(turn)]
    kinds = [found for item in turn.just_added for found in turn.catalog.find(item.name.split()[-1])]
    return [*dict.fromkeys(each for kind in kinds for each in (*kind.products, *kind.wider))]


def _takes_last_place(
    turn: Turn, request: Request, verb: Verb, products: Sequence[Product], rows: list[ListItem]
) -> bool:
    if verb is Verb.CHANGE:  # "change the eggs to three" names a row; "make that oat milk" names its successor
        is_swap = not request.amount or bool(request.cues & (PRONOUNS | {Cue.SWAP}))
        return not rows and (is_swap or _is_resize(turn, products))
    answers_no = turn.asked is not None and Cue.INSTEAD not in request.cues
    return verb is Verb.ADD and request.corrects and (not answers_no or _is_resize(turn, products))


def _is_resize(turn: Turn, products: Sequence[Product]) -> bool:
    return any(item.name == product.name for item in turn.shopping_list for product in products[:1])


def _last_added(turn: Turn, products: Sequence[Product]) -> ListItem | None:
    """The row that a correction replaces: another size of the same thing, else what the last turn added."""
    names = {product.name for product in products}
    rows = [*turn.shopping_list, *turn.just_added]
    same = [item for item in rows if item.name in names]
    categories = {product.category for product in products}
    added = turn.products(item.product_id for item in turn.just_added)
    same_category = {product.id for product in added if product.category in categories}
    alike = [item for item in turn.just_added if item.product_id in same_category]
    return next(reversed(same or alike or turn.just_added), None)


def _row_meant(turn: Turn, request: Request) -> ListItem | None:
    rows = turn.rows_named(request.mention) if request.mention else turn.just_added
    return rows[-1] if rows else None


def _referred_to(turn: Turn, request: Request, verb: Verb) -> Iterator[Edit]:
    if verb is not Verb.ADD and not turn.memory.options and (item := by_place([*turn.shopping_list], request.cues)):
        yield _edit(request, verb, turn.products([item.product_id]), item.name)
        return
    among = nearby(turn)
    if picked := described(turn, among, request.words, request.cues):
        edit = _edit(request, verb, picked, None)
        edit.amount = without_size(request.amount, picked)
        if verb is Verb.CHANGE or (verb is Verb.ADD and request.corrects):
            was_an_option = any(item.product_id in turn.memory.options for item in turn.just_added)
            edit.replaces = _last_added(turn, picked) if was_an_option or _is_resize(turn, picked) else None
        yield edit
    elif request.amount or request.cues & (PRONOUNS | {Cue.MORE, Cue.FEWER}) or _is_bare_order(request):
        yield from _in_focus(turn, request, verb, among)


def _is_bare_order(request: Request) -> bool:
    """ "Add to my list" and 加上吧 mean what was just talked of."""
    return request.verb in (Verb.ADD, Verb.REMOVE) and not request.cues & {Cue.WORD, Cue.ALL}


def _in_focus(turn: Turn, request: Request, verb: Verb, among: Sequence[Product]) -> Iterator[Edit]:
    focus = turn.products(turn.referents)
    if verb is Verb.ADD and turn.memory.enquiry:
        request.amount = request.amount or turn.memory.enquiry.amount
    is_total = bool(request.amount) and request.cues.isdisjoint((Cue.ADD, Cue.MORE, Cue.ALSO))  # "I want three"
    if verb is Verb.ADD and turn.just_added and (request.corrects or is_total):
        verb = Verb.CHANGE
    if turn.memory.unknown:
        yield _edit(request, verb, (), turn.memory.unknown)
    elif len(focus) == 1 or request.cues & {Cue.THEM, Cue.BOTH, Cue.EACH} or (focus and verb is Verb.SKIP):
        for product in focus or among:
            edit = _edit(request, verb, [product], None)
            if verb is Verb.CHANGE and not turn.shopping_list.find([product.id], None) and _is_resize(turn, [product]):
                edit.replaces = _last_added(turn, [product])  # "switch to that one"
            yield edit
    elif focus or among:
        yield _edit(request, verb, focus or among, None)


def _edit(request: Request, verb: Verb, products: Sequence[Product], name: str | None) -> Edit:
    step = -1 if Cue.FEWER in request.cues else int(Cue.MORE in request.cues)
    is_total = Cue.ONLY in request.cues and request.cues.isdisjoint((Cue.ADD, Cue.MORE))  # "I only need one"
    if is_total and request.amount and verb in (Verb.ADD, Verb.CHANGE):
        verb, step = Verb.CHANGE, 0
    return Edit(verb, [product.id for product in products[:MOST_CANDIDATES]], name, request.amount, step)
