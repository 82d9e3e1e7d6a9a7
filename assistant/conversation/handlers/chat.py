"""Courtesies, small talk, and what was not understood."""

from tact.assistant.conversation.handlers import preferences
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry
from tact.assistant.conversation.turn.session import reply_of


def courtesy(turn: Turn) -> None:
    turn.say(turn.intent)


def small_talk(turn: Turn) -> None:
    if turn.tells_of_a_death:
        turn.say("condolence")
    elif turn.sensitive == "allergy":
        turn.memory.enquiry = Enquiry("ask_allergens", turn.text)
        turn.say("allergy_noted")
    else:
        turn.say("small_talk" if turn.intent == "small_talk" else "not_understood")


def fallback(turn: Turn) -> None:
    if turn.intent != "small_talk":
        turn.intent = "out_of_scope"
    small_talk(turn)


def repeat(turn: Turn) -> None:
    """The same words again. A question among them stays open, and an offer is not counted twice."""
    if turn.message.voice and turn.session.last_intent == "show_data":  # what was typed may hold personal details
        preferences.show_data(turn)
        return
    earlier = reply_of(turn.connection, turn.session.last_turn_id)
    if earlier is None:
        turn.say("nothing_to_repeat")
        return
    *spoken, about = earlier
    if about["custom"]["tact"]["expects_answer"]:
        question = spoken.pop()
        turn.prompt, turn.buttons = question["text"], [button["title"] for button in question.get("buttons", ())]
    turn.sentences = [part["text"] for part in spoken]
    turn.memory.question, turn.memory.touched, turn.memory.lead = turn.asked, turn.just_added, turn.just_opened
    turn.memory.edited, turn.may_offer = turn.just_edited, False
