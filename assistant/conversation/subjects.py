"""What a product question is about."""

from dataclasses import dataclass, field

from tact.assistant.answers import topic_of
from tact.assistant.catalog import Mention, Product
from tact.assistant.conversation.references import described, nearby
from tact.assistant.conversation.turn import Turn
from tact.assistant.language.cues import Cue
from tact.assistant.lists.clauses import PRONOUNS
from tact.assistant.lists.requests import is_stray

MOST_SUBJECTS = 5
OF_THE_SHELF = ("ask_price", "ask_stock", "ask_deals")


@dataclass
class Subjects:
    """Each of `known` is one thing that was asked about, with every product that it may be."""

    known: list[Mention | tuple[Product, ...]] = field(default_factory=list)
    unknown: list[Mention] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.known or self.unknown)


def subjects_of(turn: Turn, intent: str) -> Subjects:
    """What the message names; failing that, what was in focus. Words that may name something else rule that out."""
    mentions = _meant(turn)
    named = [mention for mention in mentions if intent in OF_THE_SHELF or not mention.incidental]
    known: list[Mention | tuple[Product, ...]] = [mention for mention in named if mention.products]
    unknown = [mention for mention in named if not mention.known and _names_goods(turn, mention, intent)]
    if not known and (picked := described(turn, nearby(turn), turn.text, turn.cues)) and all(map(is_stray, unknown)):
        return Subjects([picked])
    if known or unknown:
        return Subjects(known[:MOST_SUBJECTS], unknown[:MOST_SUBJECTS])
    if intent == "ask_deals" and not turn.cues & (PRONOUNS - {Cue.THIS}):
        return Subjects()
    if focus := turn.products(turn.memory.focus):
        is_one = len(focus) > 1 and Cue.IT in turn.cues
        return Subjects([focus] if is_one or len({each.name for each in focus}) == 1 else [(each,) for each in focus])
    if turn.memory.unknown:
        return Subjects(unknown=[Mention(0, 0, turn.memory.unknown)])
    if options := turn.products(turn.memory.options):
        return Subjects([options])
    return Subjects([mention for mention in mentions if mention.products][:1])


def _meant(turn: Turn) -> list[Mention]:
    """Without what the shopper took back, as in "how much is the milk, no wait, the bread"."""
    if not turn.cues & {Cue.CORRECTION, Cue.HESITATION, Cue.NO}:
        return turn.mentions
    return [request.mention for request in turn.requests if request.mention] or turn.mentions


def _names_goods(turn: Turn, mention: Mention, intent: str) -> bool:
    """Whether unknown words name a product (halloumi), and not a part or quality of another (the cable, sodium)."""
    has_other_subject = any(each.known and not each.incidental for each in turn.mentions)
    if topic_of(mention.text) and not mention.near:
        return False
    if has_other_subject or (turn.memory.focus and turn.cues & {Cue.IT, Cue.THEM}):
        place = turn.tokens.index(next(token for token in turn.tokens if token.start == mention.start))
        before = [token.cue for token in turn.tokens[:place] if token.cue is not Cue.FILLER][-1:]
        is_listed = before == [Cue.AND] or Cue.AND in [token.cue for token in turn.tokens[place + 1 : place + 2]]
        return (
            not is_stray(mention)
            if intent in (*OF_THE_SHELF, "ask_compare") and not is_listed
            else is_listed and has_other_subject
        )
    if not is_stray(mention):
        return True
    return intent != "ask_deals" and not (intent in ("ask_detail", "ask_allergens") and turn.memory.focus)
