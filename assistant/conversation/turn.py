"""One turn while it is being answered. A handler reads from it, and tells it what to say and what to change."""

from collections.abc import Callable, Sequence
from functools import cached_property

from sqlalchemy import Connection

from tact.assistant import clock
from tact.assistant.answers import sensitive_kind
from tact.assistant.catalog import Insurance, Mention, Product, current_catalog
from tact.assistant.conversation.memory import Asking, Edit, Memory, Question
from tact.assistant.conversation.message import Message
from tact.assistant.conversation.phrasing import Phrasing
from tact.assistant.conversation.session import current_session
from tact.assistant.insurance.particulars import Particulars, read_particulars
from tact.assistant.language.cues import Cue, Token, tokenize
from tact.assistant.language.text import detect_language, language_of_tag
from tact.assistant.lists.editing import ShoppingList
from tact.assistant.lists.requests import Request, read_requests
from tact.assistant.lists.storage import load_items
from tact.assistant.shop import Shop

DEFAULT_LANGUAGE = "en"
YES_OR_NO = ("edit", "clear", "erase", "consent")


class Turn:
    def __init__(self, shop: Shop, connection: Connection, message: Message, memory: Memory) -> None:
        self.shop, self.connection, self.message = shop, connection, message
        self.customer_id, self.text, self.intent = message.customer_id, message.text, message.intent
        self.time = clock.now()
        self.catalog = current_catalog(shop)
        self.session = current_session(connection, message.customer_id, message.turn_id, self.time)
        usual = language_of_tag(message.language) or language_of_tag(self.session.language) or DEFAULT_LANGUAGE
        self.language = usual if message.text.startswith("/") else detect_language(message.text, usual)
        self.words = Phrasing(self.catalog, self.language, message.voice, self.time)
        self.sensitive = sensitive_kind(message.text)

        # A memory from any turn but the last is stale, and a question is open for one turn.
        self.memory = memory = memory if memory.turn_id == self.session.last_turn_id else Memory()
        self.asked, self.just_added, self.just_opened = memory.question, memory.touched, memory.lead
        memory.turn_id, memory.question, memory.touched, memory.lead = message.turn_id, None, [], None
        memory.allergy |= self.sensitive == "allergy"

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
    def tokens(self) -> list[Token]:
        return tokenize(self.text, self.catalog.find(self.text, strangers=True))

    @cached_property
    def cues(self) -> set[Cue]:
        return {token.cue for token in self.tokens}

    @cached_property
    def mentions(self) -> list[Mention]:
        return [token.mention for token in self.tokens if token.mention]

    @cached_property
    def requests(self) -> list[Request]:
        return read_requests(self.text, self.tokens)

    @cached_property
    def particulars(self) -> Particulars:
        return read_particulars(self.text)

    @cached_property
    def shopping_list(self) -> ShoppingList:
        return ShoppingList(load_items(self.connection, self.customer_id))

    @property
    def has_opened_list(self) -> bool:
        return "shopping_list" in vars(self)

    @property
    def insurance_in_focus(self) -> Insurance | None:
        return self.catalog.insurance(self.memory.focus[0]) if self.memory.focus else None

    def was_asked(self, *kinds: Asking) -> bool:
        return self.asked is not None and self.asked.kind in kinds

    def products(self, ids: Sequence[str]) -> tuple[Product, ...]:
        """Those that the catalogue still has."""
        return tuple(filter(None, map(self.catalog.product, ids)))

    def focus_on(self, ids: Sequence[str], unknown: str | None = None) -> None:
        self.memory.focus, self.memory.unknown = [*ids], unknown

    def say(self, wording: str, /, **values: object) -> None:
        if (sentence := self.words(wording, **values)) not in self.sentences:
            self.sentences.append(sentence)

    def ask(self, kind: Asking, wording: str, edits: Sequence[Edit] = (), /, **values: object) -> None:
        self.memory.question = Question(kind, [*edits])
        self.prompt = self.words(wording, **values)
        self.buttons = [self.words("button_yes"), self.words("button_no")] if kind in YES_OR_NO else []


Handler = Callable[[Turn], None]
