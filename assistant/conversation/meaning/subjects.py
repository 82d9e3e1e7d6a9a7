"""What a product question is about."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from tact.assistant.answers import topic_of
from tact.assistant.catalog import Mention, Product, name_key
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint, is_allergen
from tact.assistant.conversation.hearing.intents import OF_THE_SHELF, OF_TWO_THINGS, TOPICS
from tact.assistant.conversation.meaning.lookup import look_up
from tact.assistant.conversation.meaning.references import described, is_in_a_name, nearby
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry

MOST_SUBJECTS = 5
FULL_STOPS = (".", "!", "。", "！")

Subject = Mention | tuple[Product, ...]  # one thing that was asked about, with every product that it may be


@dataclass
class Subjects:
    known: list[Subject] = field(default_factory=list)
    unknown: list[Mention] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.known or self.unknown)


def products_of(subject: Subject) -> tuple[Product, ...]:
    return subject.products if isinstance(subject, Mention) else subject


def subjects_of(turn: Turn, intent: str, *, is_follow_up: bool = False) -> Subjects:
    """What the message names; failing that, what was in focus. Words that may name something else rule that out."""
    mentions = [_as_part_of_a_product(turn, each) if intent == "ask_detail" else each for each in _meant(turn)]
    named = [each for each in mentions if intent in OF_THE_SHELF or Hint.SIZE in turn.hints or not each.incidental]
    named = [each for each in named if is_follow_up or not _is_part_of_focus(turn, each, intent)]
    known = [each for each in named if each.products]
    if intent == "ask_detail":  # in "does the alarm come with a battery?" only the first is asked about
        known = known[:1] + [each for each in known[1:] if turn.is_in_a_series(each)]
    unknown = [each for each in named if not each.known and (is_follow_up or _names_goods(turn, each, intent))]
    among = nearby(turn)
    is_description = all(is_in_a_name(each.text, among) or each.stray for each in [*known, *unknown])
    if is_description and len(known) < 2 and (picked := described(turn, among, turn.text, turn.cues)):
        return Subjects([picked])
    if intent in OF_TWO_THINGS and len(known) + len(unknown) > 1:  # "which wine goes with salmon?"
        return Subjects([each for each in known if len(each.products) == 1] or [*known], [] if known else unknown)
    if known or unknown:
        return Subjects([*known[:MOST_SUBJECTS]], unknown[:MOST_SUBJECTS])
    asides = [each for each in mentions if each.products and not is_allergen(each.text)]  # "nut free"
    return _in_focus(turn, intent) or Subjects([*asides[:1]])


def _in_focus(turn: Turn, intent: str) -> Subjects:
    is_of_it = turn.cues & {Cue.IT, Cue.THEM, Cue.BOTH} or Hint.UNTIL in turn.hints or turn.intent == "follow_up"
    if not is_of_it and (intent == "ask_deals" or Hint.RANGE in turn.hints):
        return Subjects()
    if focus := turn.products(turn.referents):
        is_one = (len(focus) > 1 and Cue.IT in turn.cues) or len({each.name for each in focus}) == 1
        return Subjects([focus] if is_one else [(each,) for each in focus[:MOST_SUBJECTS]])
    if turn.memory.unknown:
        return Subjects(unknown=[Mention(0, 0, turn.memory.unknown)])
    options = turn.products(turn.memory.options)
    return Subjects([options] if options else [])


def _meant(turn: Turn) -> list[Mention]:
    """Without what the shopper took back or ordered, as in "how much is the milk, no wait, the bread"."""
    if not turn.cues & {Cue.CORRECTION, Cue.HESITATION, Cue.NO, Cue.NOT, Cue.ADD, Cue.REMOVE}:
        return turn.mentions
    if turn.tokens[-1].cue is Cue.NOT:  # 能吃不 asks, and takes nothing back
        return turn.mentions
    named = [(each.verb, each.mention) for each in turn.requests if each.mention]
    asked = [mention for verb, mention in named if verb not in (Verb.SKIP, Verb.ADD, Verb.REMOVE)]
    return asked if any(not each.stray for each in asked) else [each for _, each in named] or turn.mentions


def _as_part_of_a_product(turn: Turn, mention: Mention) -> Mention:
    """The "pan handle" is the pan's, if what the shop says of the pan speaks of a handle."""
    product = mention.near[0] if len(mention.near) == 1 and not mention.known else None
    if not isinstance(product, Product):
        return mention
    words, own = name_key(mention.text), set(name_key(" ".join(product.names)))
    answer = look_up(turn, product, Enquiry("ask_detail", turn.text)) if words and words[0] in own else None
    is_part = answer is not None and set(words) - own <= set(name_key(answer.text))
    return replace(mention, products=(product,), near=()) if is_part else mention


def _is_part_of_focus(turn: Turn, mention: Mention, intent: str) -> bool:
    """Just after the earbuds, "the battery" is theirs, though the shop sells batteries too."""
    focus = turn.products(turn.memory.focus)
    may_be = intent == "ask_detail" or (intent in TOPICS and mention.stray)  # "from frozen?"
    if not may_be or len(focus) != 1 or focus[0] in mention.products or len(turn.mentions) > 2:
        return False
    words, enquiry = name_key(mention.text), Enquiry(intent, turn.text)
    if any(words == name_key(name) for product in mention.products[:MOST_SUBJECTS] for name in product.names):
        return False
    if (answer := look_up(turn, focus[0], enquiry)) and set(words) <= set(name_key(answer.text)):
        return True
    if intent != "ask_detail":
        return False
    if mention.products:
        return look_up(turn, mention.products[0], enquiry) is None
    return turn.cues <= {Cue.THING, Cue.FILLER, Cue.PAUSE} and Hint.ENDS_QUESTION in turn.hints  # 防水吗


def _names_goods(turn: Turn, mention: Mention, intent: str) -> bool:
    """Whether unknown words name a product (halloumi), and not a part or quality of another (the cable, sodium)."""
    is_a_topic = topic_of(mention.text) and not (mention.near or (Hint.COST in turn.hints and len(turn.mentions) == 1))
    if is_a_topic or (mention.stray and len(mention.text) == 1):
        return False
    is_exclaimed = mention.start == 0 and turn.text.startswith(FULL_STOPS, mention.end)  # "Bother. What else?"
    if is_exclaimed and mention.stray and intent not in OF_THE_SHELF and turn.text[mention.end + 1 :].strip():
        return not turn.memory.focus
    has_other_subject = any(each.known and not each.incidental for each in turn.mentions)
    if has_other_subject and turn.is_in_a_series(mention):
        return intent in (*OF_THE_SHELF, "ask_compare") or not mention.stray
    if has_other_subject or ((turn.memory.focus or intent == "ask_detail") and turn.cues & {Cue.IT, Cue.THEM}):
        return not mention.stray and intent in (*OF_THE_SHELF, "ask_compare")
    needs_no_subject = intent == "ask_deals" or (intent == "ask_detail" and turn.memory.focus)
    return not (mention.stray and needs_no_subject)
