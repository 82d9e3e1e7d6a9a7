import asyncio
import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.errors import TooManyError
from tact.assistant.gateway.messages import Message
from tact.assistant.gateway.queues import WAITING_PER_CUSTOMER, CustomerQueues, RateLimit


def allowed(limit, customer, times):
    kept = []
    for time in times:
        with contextlib.suppress(TooManyError):
            limit.spend(customer, time)
            kept.append(time)
    return kept


@given(st.integers(1, 20), st.lists(st.floats(0, 200), max_size=100).map(sorted))
def test_a_customer_gets_a_minutes_turns_at_once_and_then_the_steady_rate(per_minute, times):
    kept = allowed(RateLimit(per_minute), "amy", times)
    assert kept[:per_minute] == times[:per_minute]
    for first, start in enumerate(kept):
        for last, end in enumerate(kept[first:], first):
            assert last - first + 1 <= per_minute * (1 + (end - start) / 60) + 1e-6


def test_one_customers_flood_costs_another_nothing():
    limit = RateLimit(2)
    assert allowed(limit, "amy", [0, 0, 0, 29, 30]) == [0, 0, 30]
    assert allowed(limit, "ben", [30, 30]) == [30, 30]


def test_zero_lifts_the_limit():
    assert len(allowed(RateLimit(0), "amy", [0] * 1000)) == 1000


def test_turns_keep_their_order_and_a_full_queue_holds_up_nobody_else():
    async def scenario():
        queues, order, go_on = CustomerQueues(), [], asyncio.Event()

        async def turn(customer, number):
            async with queues.turn_of(customer):
                if customer == "amy":
                    await go_on.wait()
                order.append(number)

        waiting = asyncio.gather(*(turn("amy", number) for number in range(WAITING_PER_CUSTOMER)))
        await asyncio.sleep(0)
        with pytest.raises(TooManyError):
            await turn("amy", "one too many")
        await turn("ben", "ben")
        go_on.set()
        await waiting
        return order

    assert asyncio.run(scenario()) == ["ben", *range(WAITING_PER_CUSTOMER)]


@given(st.text(), st.text(), st.text())
def test_no_split_of_the_same_letters_gives_another_customers_turn(start, middle, end):
    same = Message(start + middle, "hi", "rest", end).turn_id == Message(start, "hi", "rest", middle + end).turn_id
    assert same == (middle == "")
