"""With the `wyoming` package's client, which is the one in Home Assistant."""

import asyncio
import socket

import pytest
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient
from wyoming.handle import Handled, NotHandled
from wyoming.info import Describe, Info

from tests.support.live import WYOMING_CUSTOMER
from tests.support.server import tact


@pytest.fixture
def send(server, wyoming_port):
    async def exchange(message):
        async with AsyncTcpClient("127.0.0.1", wyoming_port) as client:
            await client.write_event(message.event())
            return await client.read_event()

    return lambda message: asyncio.run(exchange(message))


def test_it_describes_an_installed_agent_for_both_languages(send):
    (program,) = Info.from_event(send(Describe())).handle
    assert program.installed
    assert program.models[0].languages == ["en", "zh"]


def test_a_question_keeps_the_microphone_open_across_connections(send, server):
    assert not Handled.from_event(send(Transcript("Add milk.", language="en"))).continue_conversation
    assert server.shopping_list(WYOMING_CUSTOMER) == {"milk": 1}
    assert Handled.from_event(send(Transcript("Clear my list."))).continue_conversation
    send(Transcript("Yes."))
    assert server.shopping_list(WYOMING_CUSTOMER) == {}


def test_an_empty_transcript_is_not_handled(send):
    assert NotHandled.is_type(send(Transcript("")).type)


@pytest.mark.parametrize(
    "line", [b"GET / HTTP/1.1", b"[]", b'{"type": "transcript"}', b'{"type": "x", "payload_length": 9999999999}']
)
def test_what_is_not_wyoming_ends_that_connection_only(send, wyoming_port, line):
    with socket.create_connection(("127.0.0.1", wyoming_port), timeout=10) as connection:
        connection.sendall(line + b"\n")
        assert connection.recv(1) == b""
    assert Info.is_type(send(Describe()).type)


def test_it_will_not_start_without_its_customer(shop):
    done = tact(shop.home, "serve", "--port", 0, wyoming_port=10700)
    assert done.returncode == 1
    assert "TACT_WYOMING_CUSTOMER" in done.stderr
