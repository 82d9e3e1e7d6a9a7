"""What one turn leaves for the next. It travels in a Rasa slot, and may be lost: nothing in it has to last."""

from typing import Literal

from msgspec import Struct, field

from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.language.amounts import Amount
from tact.assistant.lists.editing import Change
from tact.assistant.lists.storage import ListItem

Asking = Literal["edit", "which", "item", "clear", "erase", "consent", "age", "region", "phone"]


class Edit(Struct, omit_defaults=True):
    """One change to the list. It may still have several products to choose from; with none, `name` is a note."""

    verb: Verb
    products: list[str] = []
    name: str | None = None
    amount: Amount = Amount()
    step: int = 0  # 1 for "more" and -1 for "fewer"
    replaces: ListItem | None = None

    @property
    def note(self) -> str | None:
        return None if self.products else self.name


class Question(Struct, omit_defaults=True):
    kind: Asking
    edits: list[Edit] = []  # what waits for the answer
    offer_turn_id: str | None = None  # set if the question is an offer that nobody asked for


class Enquiry(Struct):
    """A product question, kept so that it can be asked of another product."""

    intent: str
    text: str
    amount: Amount = Amount()  # what a price was asked for


class Application(Struct, omit_defaults=True):
    """What has been said so far towards an insurance lead."""

    insurance_id: str | None = None
    for_other: bool = False
    whom: str | None = None  # that other person: "dad"
    age: float | None = None
    region: str | None = None
    words: str = ""  # what led to it
    consent: str | None = None  # their own words, held while eligibility is checked
    call_when: str | None = None
    phone: str | None = None


class Memory(Struct, omit_defaults=True):
    turn_id: str | None = None  # the turn that left it
    question: Question | None = None
    focus: list[str] = []  # the products, or the insurance, that "it" and "them" mean
    unknown: str | None = None  # or the name of something that the shop does not sell
    earlier: list[str] = []  # the focus before that, for "add both"
    options: list[str] = []  # the products or insurances last read out, in order
    enquiry: Enquiry | None = None  # None once the talk has turned to the list
    touched: list[ListItem] = []  # the rows that the last turn put on the list
    history: list[list[Change]] = []  # for undo: each turn's changes, newest last
    lead: str | None = None  # the insurance on which the last turn opened a lead
    edited: Verb | None = None  # what the last turn did to the list
    allergy: bool = False
    has_a_loss: bool = False  # a death or a claim was mentioned
    application: Application = field(default_factory=Application)
