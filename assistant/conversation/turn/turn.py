"""One turn while it is being answered. A handler reads from it, and tells it what to say and what to change."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from sqlalchemy import Connection

from tact.assistant import clock
from tact.assistant.catalog import Insurance, Mention, Product, current_catalog
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.heard import Heard
from tact.assistant.conversation.hearing.message import Message
from tact.assistant.conversation.turn.memory import Asking, Edit, Memory, Question
from tact.assistant.conversation.turn.phrasing import Phrasing
from tact.assistant.conversation.turn.session import current_session
from tact.assistant.insurance import held, leads
from tact.assistant.language.text import detect_language, language_of_tag
from tact.assistant.lists.editing import ShoppingList
from tact.assistant.lists.storage import ListItem, load_items
from tact.assistant.shop import Shop

DEFAULT_LANGUAGE = "en"
SURE = 0.6  # the classifier's confidence from which its word alone will do
YES_OR_NO = ("edit", "clear", "erase", "consent")


class Turn(Heard):
    def __init__(self, shop: Shop, connection: Connection, message: Message, memory: Memory) -> None:
        super().__init__(message.text, current_catalog(shop))
        self.shop, self.connection, self.message = shop, connection, message
        self.customer_id, self.intent = message.customer_id, message.intent
        self.time = clock.now()
        self.session = current_session(connection, message.customer_id, message.turn_id, self.time)
        usual = language_of_tag(message.language) or language_of_tag(self.session.language) or DEFAULT_LANGUAGE
        self.language = usual if message.text.startswith("/") else detect_language(message.text, usual)
        self.words = Phrasing(self.catalog, self.language, message.voice, self.time, shop.settings.time_zone)

        # A memory from any turn but the last is stale.
        self.memory = memory = memory if memory.turn_id == self.session.last_turn_id else Memory()
        memory.turn_id = message.turn_id
        memory.has_a_loss |= self.sensitive in ("bereavement", "claim")
        memory.allergy |= self.sensitive == "allergy"
        # These hold for one turn only.
        self.asked, memory.question = memory.question, None
        self.just_added, memory.touched = memory.touched, []
        self.just_edited, memory.edited = memory.edited, None
        self.just_opened, memory.lead = memory.lead, None

        self.sentences: list[str] = []
        self.closing: str | None = None  # said once, after all the sentences
        self.prompt: str | None = None  # the question that ends the reply
        self.buttons: list[str] = []
        self.writes: list[Callable[[Connection], object]] = []  # they join the turn's one transaction
        self.is_product_question = False
        self.product_id: str | None = None  # what such a question was about
        self.refused = False  # the open question got a no
        self.undoable = True
        self.may_offer = True
        self.leaves_record = True

    @cached_property
    def shopping_list(self) -> ShoppingList:
        return ShoppingList(load_items(self.connection, self.customer_id))

    @cached_property
    def insurance_held(self) -> set[str]:
        return held(self.connection, self.customer_id, self.time)

    @cached_property
    def awaited_calls(self) -> list[str]:
        """The insurance on which the customer has an open lead."""
        return [lead["insurance_id"] for lead in leads.open_leads(self.connection, self.customer_id)]

    @property
    def has_opened_list(self) -> bool:
        return "shopping_list" in vars(self)

    @property
    def is_sure(self) -> bool:
        return self.message.confidence >= SURE and self.intent == self.message.intent

    @property
    def names_a_row(self) -> bool:
        return any(map(self.rows_named, self.mentions))

    @property
    def interrupted_by_an_offer(self) -> bool:
        """Whether the last reply took an order, and then offered something else."""
        return bool(self.just_added and self.asked and self.asked.offer_turn_id)

    @property
    def referents(self) -> list[str]:
        """What a pronoun stands for. After two questions in a row, "both" takes in the first."""
        focus = self.memory.focus
        return [*self.memory.earlier[-1:], *focus] if Cue.BOTH in self.cues and len(focus) == 1 else focus

    @property
    def insurance_in_focus(self) -> Insurance | None:
        return self.catalog.insurance(self.memory.focus[0]) if self.memory.focus else None

    @property
    def insurance_applied_for(self) -> Insurance | None:
        return self.catalog.insurance(self.memory.application.insurance_id)

    def rows_named(self, mention: Mention) -> list[ListItem]:
        return self.shopping_list.find([product.id for product in mention.products], mention.text)

    def was_asked(self, *kinds: Asking) -> bool:
        return self.asked is not None and self.asked.kind in kinds

    def products(self, ids: Iterable[str | None]) -> tuple[Product, ...]:
        """Those that the catalogue still has."""
        return tuple(filter(None, map(self.catalog.product, ids)))

    def focus_on(self, ids: Sequence[str], unknown: str | None = None) -> None:
        if self.memory.focus and self.memory.focus != [*ids]:
            self.memory.earlier = self.memory.focus
        self.memory.focus, self.memory.unknown = [*ids], unknown

    def say(self, wording: str, /, **values: object) -> None:
        if (sentence := self.words(wording, **values)) not in self.sentences:
            self.sentences.append(sentence)

    def ask(self, kind: Asking, wording: str, edits: Sequence[Edit] = (), /, **values: object) -> None:
        self.memory.question = Question(kind, [*edits])
        self.prompt = self.words(wording, **values)
        self.buttons = [self.words("button_yes"), self.words("button_no")] if kind in YES_OR_NO else []


Handler = Callable[[Turn], None]
