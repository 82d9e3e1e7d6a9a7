"""The REST channel, with Rasa's own clients, in Rasa's own environment."""

import json
import subprocess

from tact.assistant.runtime.rasa_environment import rasa_python

CLIENTS = """
import asyncio, json, sys
from rasa.core.channels.console import _send_message_receive_stream, send_message_receive_block

async def talk(*caller):
    await send_message_receive_block(*caller, "add milk")
    asked = [part async for part in _send_message_receive_stream(*caller, "clear my list")]
    yes = next(part["buttons"][0] for part in asked if "buttons" in part)
    print(json.dumps([asked, await send_message_receive_block(*caller, yes["payload"])]))

asyncio.run(talk(*sys.argv[1:]))
"""


def test_rasas_clients_talk_stream_and_press_buttons(server, guest):
    command = [rasa_python(server.shop.settings), "-P", "-c", CLIENTS, str(server.base_url), server.key, guest]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    asked, answered = json.loads(done.stdout)
    assert asked[-1]["custom"]["tact"]["expects_answer"]
    assert answered[-1]["custom"]["tact"]["intent"] == "affirm"
    assert server.shopping_list(guest) == {}
