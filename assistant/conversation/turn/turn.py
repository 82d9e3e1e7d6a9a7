"""One turn while it is being answered. A handler reads from it, and tells it what to say and what to change."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce

from sqlalchemy import Connection

from tact.assistant import clock
from tact.assistant.answers import sensitive_kind, topic_of
from tact.assistant.catalog import Insurance, Mention, Product, current_catalog, name_key
from tact.assistant.conversation.hearing.cues import AGREEMENT, PRONOUNS, Cue, Token, tokenize
from tact.assistant.conversation.hearing.hints import Hint, hints_in
from tact.assistant.conversation.hearing.homophones import as_meant
from tact.assistant.conversation.hearing.message import Message
from tact.assistant.conversation.hearing.particulars import Particulars, Sign, read_particulars
from tact.assistant.conversation.hearing.requests import Request, is_stray, read_requests
from tact.assistant.conversation.turn.memory import Asking, Edit, Memory, Question
from tact.assistant.conversation.turn.phrasing import Phrasing
from tact.assistant.conversation.turn.session import current_session
from tact.assistant.language.text import detect_language, language_of_tag
from tact.assistant.lists.editing import ShoppingList
from tact.assistant.lists.storage import load_items
from tact.assistant.shop import Shop

DEFAULT_LANGUAGE = "en"
SURE = 0.6  # the classifier's confidence from which its word alone will do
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
        self.words = Phrasing(self.catalog, self.language, message.voice, self.time, shop.settings.time_zone)
        self.sensitive = sensitive_kind(message.text)
        if self.sensitive == "bereavement":  # a funeral plan may be on sale
            self.sensitive = sensitive_kind(self._without(each for each in self.mentions if _is_in_full(each)))

        # A memory from any turn but the last is stale, and a question is open for one turn.
        self.memory = memory = memory if memory.turn_id == self.session.last_turn_id else Memory()
        self.asked, self.just_added, self.just_opened = memory.question, memory.touched, memory.lead
        self.just_edited, memory.edited = memory.edited, None
        memory.turn_id, memory.question, memory.touched, memory.lead = message.turn_id, None, [], None
        memory.has_a_loss |= self.sensitive in ("bereavement", "claim")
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
        return [*as_meant(self.text, tokenize(self.text, self.catalog))]

    @cached_property
    def cues(self) -> set[Cue]:
        return {token.cue for token in self.tokens}

    @cached_property
    def hints(self) -> set[Hint]:
        return hints_in(self.text)

    @cached_property
    def mentions(self) -> list[Mention]:
        return [token.mention for token in self.tokens if token.mention]

    @cached_property
    def topic(self) -> str | None:
        """By its words, but for those in a name: the price of cooking oil is no question on cooking."""
        return topic_of(self._without(each for each in self.mentions if each.products and not each.incidental))

    def _without(self, mentions: Iterable[Mention]) -> str:
        """The text, less those names that hold a sensitive or a topic word by themselves."""
        names = (each.text for each in mentions if topic_of(each.text) or sensitive_kind(each.text))
        return reduce(lambda text, name: text.replace(name, " "), names, self.text)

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
    def is_sure(self) -> bool:
        return self.message.confidence >= SURE and self.intent == self.message.intent

    @property
    def is_question(self) -> bool:
        has_question_word = not self.cues.isdisjoint((Cue.ENQUIRY, Cue.PRICE, Cue.WHAT_ABOUT))
        return has_question_word or not self.hints.isdisjoint((Hint.OPENS_QUESTION, Hint.ENDS_QUESTION))

    @property
    def names_product(self) -> bool:
        return any(mention.products and not mention.incidental for mention in self.mentions)

    @property
    def names_goods(self) -> bool:
        """Whether or not the shop sells them."""
        return any(not (is_stray(mention) or mention.insurances) for mention in self.mentions)

    @property
    def names_a_row(self) -> bool:
        return any(self.shopping_list.find([each.id for each in named.products], named.text) for named in self.mentions)

    @property
    def names_insurance(self) -> bool:
        """The bare word counts too."""
        return any(mention.insurances for mention in self.mentions)

    @property
    def points_back(self) -> bool:
        return not self.cues.isdisjoint(PRONOUNS)

    @property
    def agrees_and_goes_on(self) -> bool:
        """As in "yes, and eggs". A mere "OK" before another request agrees to nothing."""
        first, goes_on = self.tokens[0].cue if self.tokens else None, self.cues & {Cue.AND, Cue.ALSO, Cue.MORE}
        return first in AGREEMENT and bool(first is Cue.YES or goes_on) and Cue.INSTEAD not in self.cues

    @property
    def interrupted_by_an_offer(self) -> bool:
        """Whether the last reply took an order, and then offered something else."""
        return bool(self.just_added and self.asked and self.asked.offer_turn_id)

    @property
    def tells_of_a_death(self) -> bool:
        if self.sensitive != "bereavement" or Hint.CONDITION in self.hints:
            return False
        return not self.particulars.signs.isdisjoint((Sign.SOMEONE_ELSE, Sign.PET))

    @property
    def referents(self) -> list[str]:
        """What a pronoun stands for. After two questions in a row, "both" takes in the first."""
        focus = self.memory.focus
        return [*self.memory.earlier[-1:], *focus] if Cue.BOTH in self.cues and len(focus) == 1 else focus

    @property
    def insurance_in_focus(self) -> Insurance | None:
        return self.catalog.insurance(self.memory.focus[0]) if self.memory.focus else None

    def was_asked(self, *kinds: Asking) -> bool:
        return self.asked is not None and self.asked.kind in kinds

    def is_in_a_series(self, mention: Mention) -> bool:
        """Whether an "and" or an "or" stands beside it."""
        tokens = [token for token in self.tokens if token.cue is not Cue.FILLER]
        place = next((at for at, token in enumerate(tokens) if token.end > mention.start), 0)
        return any(token.cue in (Cue.AND, Cue.OR) for token in tokens[max(place - 1, 0) : place + 2])

    def products(self, ids: Sequence[str]) -> tuple[Product, ...]:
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


def _is_in_full(mention: Mention) -> bool:
    items = (*mention.insurances, *mention.products)
    return any(name_key(name) == name_key(mention.text) for item in items for name in item.names)


Handler = Callable[[Turn], None]
