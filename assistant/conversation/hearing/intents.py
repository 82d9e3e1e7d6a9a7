"""Families of intents, and the intent that plain words stand for."""

from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.heard import Heard
from tact.assistant.conversation.hearing.hints import Hint

UNPLACED = ("out_of_scope", "small_talk")
COURTESIES = ("greet", "thank", "goodbye", "help", "bot_challenge")
REPLIES = ("affirm", "deny", "cancel", "inform", "follow_up")
ORDERS = {Verb.ADD: "list_add", Verb.REMOVE: "list_remove", Verb.CHANGE: "list_change"}
EDITS = tuple(ORDERS.values())
OF_THE_SHELF = ("ask_price", "ask_stock", "ask_deals")
OF_TWO_THINGS = ("ask_pairing", "ask_substitute")
OF_CONTENTS = ("ask_allergens", "ask_ingredients")
OF_INSURANCE = ("insurance_want", "insurance_ask", "insurance_call", "insurance_withdraw", "insurance_held")
# The topic of the facts that answer each.
TOPICS = {
    "ask_nutrition": "nutrition",
    "ask_storage": "storage",
    "ask_cooking": "cooking",
    "ask_substitute": "substitutes",
    "ask_ingredients": "ingredients",
    "ask_allergens": "allergens",
    "ask_pairing": "pairing",
}


def question_in(heard: Heard) -> str:
    if Cue.PRICE in heard.cues and not heard.topic:
        return "ask_price"
    if heard.hints & {Hint.DEAL, Hint.UNTIL}:
        return "ask_deals"
    return "ask_stock" if Hint.STOCK in heard.hints else "ask_detail"
