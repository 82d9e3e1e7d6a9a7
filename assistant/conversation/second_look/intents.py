"""Families of intents, and the intent that plain words stand for."""

from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.turn import Turn

UNPLACED = ("out_of_scope", "small_talk")
COURTESIES = ("greet", "thank", "goodbye", "help", "bot_challenge")
REPLIES = ("affirm", "deny", "cancel", "inform", "follow_up")
ORDERS = {Verb.ADD: "list_add", Verb.REMOVE: "list_remove", Verb.CHANGE: "list_change"}
EDITS = tuple(ORDERS.values())
# A message with no other cues only names things.
NAMING = {Cue.THING, Cue.AMOUNT, Cue.FILLER, Cue.PAUSE, Cue.AND, Cue.OR, Cue.ALSO}


def question_in(turn: Turn) -> str:
    if Cue.PRICE in turn.cues and not turn.topic:
        return "ask_price"
    if turn.hints & {Hint.DEAL, Hint.UNTIL}:
        return "ask_deals"
    return "ask_stock" if Hint.STOCK in turn.hints else "ask_detail"
