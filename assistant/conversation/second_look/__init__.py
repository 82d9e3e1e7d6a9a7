"""The intent classifier sees neither the catalogue nor the last turn. Where those plainly contradict it, they win.

Each check returns the intent that it finds instead, or None. It changes nothing: data/rules.yml still says what an
intent leads to.
"""

from collections.abc import Callable

from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.second_look import at_insurance, at_orders, at_questions
from tact.assistant.conversation.turn import Turn

NEVER_OVERRULED = ("stop_offers", "erase_data")
# The first that finds something wins.
CHECKS: tuple[Callable[[Turn], str | None], ...] = (
    at_questions.a_name_answers_which,
    at_insurance.a_mishap_is_a_claim,
    at_insurance.a_loss_is_no_sale,
    at_insurance.a_refusal_takes_back_a_call,
    at_insurance.a_call_in_plain_words,
    at_insurance.the_talk_turns_to_another,
    at_insurance.an_insurance_is_no_product,
    at_insurance.a_product_is_no_insurance,
    at_orders.an_order_goes_on,
    at_orders.all_but_some,
    at_orders.some_is_not_all,
    at_orders.a_question_is_no_order,
    at_orders.a_question_about_the_list,
    at_questions.a_question_of_price,
    at_questions.a_question_of_contents,
    at_orders.an_order_in_plain_words,
    at_questions.a_sentence_is_no_fragment,
    at_questions.a_question_in_plain_words,
)


def second_look(turn: Turn) -> str:
    if turn.intent in NEVER_OVERRULED:
        return turn.intent
    if Hint.NO_OFFERS in turn.hints and not turn.names_product:
        return "stop_offers"
    return next(filter(None, (check(turn) for check in CHECKS)), turn.intent)
