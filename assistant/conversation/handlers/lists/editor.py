"""Makes edits to the list, says what each did, and asks about those that need a choice."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from tact.assistant.catalog import MOST_OPTIONS, Product, choose
from tact.assistant.conversation.handlers.asking import ask_which
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Edit
from tact.assistant.language.amounts import Amount
from tact.assistant.lists.editing import MOST_ITEMS, MOST_OF_ONE, item_for, note_for, packs_in
from tact.assistant.lists.storage import ListItem

MOST_EDITS = 50
# What can become of an edit, in the order in which the reply tells it. Each has its wording in domain.yml.
RESULTS = ("removed", "added", "noted", "changed", "already", "kept", "skipped", "absent", "too_many", "list_full")


def apply_edits(turn: Turn, edits: Sequence[Edit]) -> None:
    if len(edits) > MOST_EDITS:
        turn.say("too_much_at_once", limit=MOST_EDITS)
        return
    editor = _Editor(turn)
    for edit in edits:
        editor.apply(edit)
    editor.report()


def _inherited(replaced: ListItem | None, sold_by: str | None) -> Amount:
    """A successor takes over a count, or a weight if it is sold by weight too."""
    if replaced is None:
        return Amount()
    if not replaced.unit:
        return Amount(replaced.quantity, packs=True)
    return Amount(measure=replaced.quantity, unit=sold_by) if replaced.unit == sold_by else Amount()


class _Editor:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._list = turn, turn.shopping_list
        self._results: dict[str, list[str]] = defaultdict(list)
        self._subjects: list[ListItem] = []
        self._waiting: list[Edit] = []
        self._passed_over: Edit | None = None
        self._options: Sequence[Product] = ()

    def apply(self, edit: Edit) -> None:
        is_new = edit.verb is Verb.ADD and edit.step >= 0
        name = edit.note if edit.verb is Verb.SKIP else edit.name  # "not potatoes" is no word on the sweet potatoes
        rows = self._list.find(edit.products, None if is_new or edit.replaces else name)
        if is_new or edit.replaces or (edit.verb is Verb.CHANGE and not rows and edit.step >= 0):
            self._put(edit, rows)
        elif not rows:
            self._results["skipped" if edit.verb is Verb.SKIP else "absent"].append(self._name(edit))
            self._passed_over = edit
        elif edit.verb in (Verb.SKIP, Verb.KEEP) or (len(rows) > 1 and not all(row.product_id for row in rows)):
            self._results["kept"] += map(self._turn.words.name_of, rows)
        elif len(rows) > 1:
            ids = [row.product_id for row in rows if row.product_id]
            self._wait(replace(edit, products=ids), self._turn.products(ids)[:MOST_OPTIONS])
        else:
            self._alter(edit, rows[0])

    def report(self) -> None:
        turn = self._turn
        for result in filter(self._results.get, RESULTS):
            limit = MOST_ITEMS if result == "list_full" else MOST_OF_ONE
            turn.say(result, items=turn.words.all_of(self._results[result]), limit=limit)
        listed = [item for item in self._subjects if self._list.row_of(item)]
        for product in turn.products(item.product_id for item in listed):
            if product.sold_out:
                turn.say("out_of_stock", name=product.label(turn.language))
        self._remember(listed)
        if self._waiting:
            has_more = len(self._waiting[0].products) > len(self._options) >= MOST_OPTIONS
            ask_which(turn, self._options, self._waiting, more=has_more)

    def _remember(self, listed: list[ListItem]) -> None:
        """So that the next turn can say "make that two". `listed` are the rows that were put on the list."""
        turn, memory = self._turn, self._turn.memory
        subjects = listed or self._subjects
        ids = [item.product_id for item in subjects if item.product_id]
        memory.touched, memory.enquiry, memory.edited = listed, None, None
        if subjects:
            memory.edited = Verb.ADD if listed else Verb.REMOVE
            turn.focus_on(ids, None if ids else subjects[-1].name)
        elif edit := self._passed_over:
            turn.focus_on(edit.products[:MOST_OPTIONS], None if edit.products else edit.name)
        if set(ids).isdisjoint(memory.options):
            memory.options = []

    def _put(self, edit: Edit, rows: Sequence[ListItem]) -> None:
        if not edit.products:
            item = note_for(edit.name or "", edit.amount or _inherited(edit.replaces, None))
        elif product := self._pick(edit, rows):
            item = item_for(product, edit.amount or _inherited(edit.replaces, product.sold_by))
        else:
            return
        old, replaced = self._list.row_of(item), edit.replaces and self._list.row_of(edit.replaces)
        if replaced and replaced != old and 0 < item.quantity <= MOST_OF_ONE:
            self._remove(replaced)
        if old is None:
            self._store(item, "added" if item.product_id else "noted")
        else:
            self._top_up(edit, old, item)

    def _top_up(self, edit: Edit, old: ListItem, item: ListItem) -> None:
        """Asking again for what is there adds nothing, unless the shopper says more or another amount."""
        is_counted = bool(edit.amount) and not edit.amount.vague
        if edit.verb is Verb.CHANGE or edit.replaces or (is_counted and old.unit != item.unit):
            self._store(item if edit.amount else old, "changed")
        elif edit.step or (is_counted and item.quantity != old.quantity):
            self._store(replace(old, quantity=round(old.quantity + item.quantity, 3)), "changed")
        else:
            self._store(old, "already")

    def _alter(self, edit: Edit, row: ListItem) -> None:
        product = self._turn.catalog.product(row.product_id)
        stated = item_for(product, edit.amount) if product else note_for(row.name, edit.amount)
        if edit.verb is Verb.CHANGE and not edit.step:
            quantity, unit = (stated.quantity, stated.unit) if edit.amount else (row.quantity, row.unit)
            unit = unit or (row.unit if Amount(count=quantity) == edit.amount else None)  # 2 kg, and "make it 3"
        elif edit.verb is Verb.REMOVE and not edit.step and (not edit.amount or stated.unit != row.unit):
            quantity, unit = 0, None
        else:
            sign = 1 if edit.step > 0 and edit.verb is not Verb.REMOVE else -1
            quantity, unit = round(row.quantity + sign * stated.quantity, 3), row.unit
        if quantity <= 0:
            self._remove(row)
        else:
            item = replace(row, quantity=quantity, unit=unit)
            self._store(item, "already" if item == row else "changed")

    def _pick(self, edit: Edit, rows: Sequence[ListItem]) -> Product | None:
        """The one on the list, else the pack that makes up the weight, else the usual one. Failing those, it asks."""
        products = self._turn.products(edit.products)
        listed = self._turn.products([row.product_id for row in rows])
        fitting = [each for each in products if (packs := packs_in(each, edit.amount)) and packs.is_integer()]
        if len({product.name for product in fitting}) == 1:
            fewest = min(packs_in(each, edit.amount) or 0 for each in fitting)
            products = tuple(each for each in fitting if packs_in(each, edit.amount) == fewest)
        elif len(listed) == 1:
            products = listed
        if not products:
            return None
        choice = choose(self._turn.shop, self._turn.customer_id, products)
        if choice.product is None:
            self._wait(edit, choice.options)
        return choice.product

    def _store(self, item: ListItem, result: str) -> None:
        words = self._turn.words
        if item.quantity <= 0:
            self._results["skipped"].append(words.name_of(item))
        elif item.quantity > MOST_OF_ONE:
            self._results["too_many"].append(words.name_of(item))
        elif len(self._list) >= MOST_ITEMS and not self._list.row_of(item):
            self._results["list_full"].append(words.name_of(item))
        else:
            self._list.put(item)
            self._subjects.append(item)
            is_a_bare_note = result == "noted" and item == note_for(item.name, Amount())
            self._results[result].append(item.name if is_a_bare_note else words.row(item))

    def _remove(self, row: ListItem) -> None:
        self._list.remove(row)
        self._subjects.append(row)
        self._results["removed"].append(self._turn.words.name_of(row))

    def _wait(self, edit: Edit, options: Sequence[Product]) -> None:
        self._options = self._options or options
        self._waiting.append(edit)

    def _name(self, edit: Edit) -> str:
        labels = [each.label(self._turn.language) for each in self._turn.products(edit.products)[:MOST_OPTIONS]]
        return edit.name or self._turn.words.all_of(labels or [""])
