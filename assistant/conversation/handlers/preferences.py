"""What a customer may ask about Tact itself: to be left alone, to see their data, and to be forgotten."""

from tact.assistant import offers, privacy
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.turn import Turn
from tact.assistant.errors import NotFoundError

DOUBTS = {Cue.NO, Cue.NOT, Cue.HEDGE, Cue.RETRACTION, Cue.KEEP, Cue.ENQUIRY, Cue.EXCEPT}
DETAILS = ("name", "email", "phone", "birth_date", "region")
COUNTED = ("list_items", "purchases", "policies", "leads", "turns")  # each has its wording; other tables are summed


def stop_offers(turn: Turn) -> None:
    turn.writes.append(lambda connection: offers.opt_out(connection, turn.customer_id, turn.time))
    turn.refused, turn.may_offer = True, False
    turn.say("offers_stopped")


def resume_offers(turn: Turn) -> None:
    """An opt-out is not lifted by a message that holds a no, or that may mean the opposite."""
    turn.may_offer = False
    if turn.cues & {Cue.NO, Cue.NOT} or not turn.is_sure:
        turn.say("offers_unclear")
        return
    turn.writes.append(lambda connection: offers.opt_in(connection, turn.customer_id))
    turn.say("offers_resumed")


def show_data(turn: Turn) -> None:
    """Only ever the speaking account's. Anyone in the room hears a speaker, so details are not read aloud."""
    turn.may_offer = False
    turn.focus_on([])
    try:
        tables = privacy.personal_data(turn.shop, turn.customer_id)
    except NotFoundError:
        turn.say("no_data")
        return
    record = tables.pop("customers", [{}])[0]
    if details := [turn.words(f"detail_{name}", value=record[name]) for name in DETAILS if record.get(name)]:
        turn.say("your_details", details=turn.words("comma").join(details))
    counts = {table: len(tables.pop(table, ())) for table in COUNTED} | {"other": sum(map(len, tables.values()))}
    if kept := [turn.words(f"records_{table}", count=count) for table, count in counts.items() if count]:
        turn.say("your_records", records=turn.words("comma").join(kept))
    turn.say("your_rights")


def ask_to_erase(turn: Turn) -> None:
    turn.ask("erase", "ask_to_erase")


def erase(turn: Turn) -> None:
    """It cannot be undone, so any doubt in the yes makes it a no."""
    is_of_the_list = turn.names_goods or turn.names_a_row or (Cue.LIST in turn.cues and Cue.ALL not in turn.cues)
    if not turn.was_asked("erase") or turn.cues & DOUBTS or turn.is_question or is_of_the_list:
        turn.say("not_erased")
        return
    privacy.erase(turn.shop, turn.customer_id)
    turn.leaves_record = False
    turn.say("erased")
