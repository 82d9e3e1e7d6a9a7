"""Every reading of one message. Each is worked out when it is first asked for."""

from collections.abc import Iterable
from functools import cached_property

from tact.assistant.answers import sensitive_kind, topic_of
from tact.assistant.catalog import Catalog, Mention, name_key
from tact.assistant.conversation.hearing.cues import AGREEMENT, PRONOUNS, Cue, Token, tokenize
from tact.assistant.conversation.hearing.hints import Hint, hints_in
from tact.assistant.conversation.hearing.homophones import as_meant
from tact.assistant.conversation.hearing.particulars import Particulars, Sign, read_particulars
from tact.assistant.conversation.hearing.requests import Request, read_requests


class Heard:
    def __init__(self, text: str, catalog: Catalog) -> None:
        self.text, self.catalog = text, catalog
        self.sensitive = sensitive_kind(text)
        if self.sensitive == "bereavement":  # a funeral plan may be on sale
            self.sensitive = sensitive_kind(self._without(filter(_is_in_full, self.mentions)))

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
        text = self.text
        for mention in mentions:
            if topic_of(mention.text) or sensitive_kind(mention.text):
                text = text.replace(mention.text, " ")
        return text

    @cached_property
    def requests(self) -> list[Request]:
        return read_requests(self.text, self.tokens)

    @cached_property
    def particulars(self) -> Particulars:
        return read_particulars(self.text)

    @property
    def is_question(self) -> bool:
        has_question_word = not self.cues.isdisjoint((Cue.ENQUIRY, Cue.PRICE, Cue.WHAT_ABOUT))
        return has_question_word or not self.hints.isdisjoint((Hint.OPENS_QUESTION, Hint.ENDS_QUESTION))

    @property
    def gives_an_order(self) -> bool:
        return any(request.is_an_order for request in self.requests)

    @property
    def names_product(self) -> bool:
        return any(mention.products and not mention.incidental for mention in self.mentions)

    @property
    def names_goods(self) -> bool:
        """Whether or not the shop sells them."""
        return any(not (mention.stray or mention.insurances) for mention in self.mentions)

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
        first = self.tokens[0].cue if self.tokens else None
        goes_on = self.cues & {Cue.AND, Cue.ALSO, Cue.MORE}
        return first in AGREEMENT and bool(first is Cue.YES or goes_on) and Cue.INSTEAD not in self.cues

    @property
    def tells_of_a_death(self) -> bool:
        if self.sensitive != "bereavement" or Hint.CONDITION in self.hints:
            return False
        return not self.particulars.signs.isdisjoint((Sign.SOMEONE_ELSE, Sign.PET))

    def is_in_a_series(self, mention: Mention) -> bool:
        """Whether an "and" or an "or" stands beside it."""
        tokens = [token for token in self.tokens if token.cue is not Cue.FILLER]
        place = next((at for at, token in enumerate(tokens) if token.end > mention.start), 0)
        return any(token.cue in (Cue.AND, Cue.OR) for token in tokens[max(place - 1, 0) : place + 2])


def _is_in_full(mention: Mention) -> bool:
    items = (*mention.insurances, *mention.products)
    return any(name_key(name) == name_key(mention.text) for item in items for name in item.names)
