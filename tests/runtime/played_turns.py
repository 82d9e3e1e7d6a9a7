"""Runs in Rasa's environment: plays turns before and after the speed-ups, and prints all that Rasa sent."""

import asyncio
import json
import sys
from collections import Counter

from rasa.core import processor
from rasa.core.actions.action import RemoteAction
from rasa.core.policies.rule_policy import RulePolicy
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import Event
from tact_rasa import server, speedups

FORM = [
    {"event": "slot", "name": "tact_question", "value": "clear"},
    {"event": "active_loop", "name": "tact_clear_form"},
    {"event": "slot", "name": "requested_slot", "value": "tact_confirmed"},
]
LISTEN = {"event": "followup", "name": "action_listen"}
MESSAGES = ["how much is the milk", "clear my list", "yes", "加两盒牛奶", "clear my list", "hello", "flurb"]


class Gateway:
    def __init__(self):
        self.heard = []

    def send(self, line):
        tracker = line["call"]["tracker"]
        self.heard.append([line["call"]["next_action"], tracker["slots"], tracker["latest_message"]["intent"]])

    async def receive(self):
        action = self.heard[-1][0]
        events = FORM * (action == "action_tact_ask_to_clear")
        return 200, {"events": [*events, LISTEN], "responses": [{"text": action}]}


async def play(dialogue):
    server._gateway.set(gateway := Gateway())
    replies, calls = [{"state": {}}], Counter()
    sys.setprofile(lambda frame, event, _: calls.update([frame.f_code] * (event == "call")))
    for text in MESSAGES:
        replies.append(await dialogue.turn("amy", text, {}, replies[-1]["state"]))
    sys.setprofile(None)
    return {"said": [gateway.heard, replies], "calls": {name: calls[code] for name, code in SLOW.items()}}


SLOW = {
    "schema": RemoteAction._validate_action_result.__code__,
    "subclasses": Event.resolve_by_type.__code__,
    "dask": DaskGraphRunner.run.__code__,
    "rules": RulePolicy._is_rule_applicable.__code__,
    "domains": Domain.from_dict.__code__,
    "copies": processor.copy.deepcopy.__code__,
}


async def main():
    dialogue = server.Dialogue(sys.argv[1])
    stock = await play(dialogue)
    speedups.apply()
    await play(dialogue)  # fills the caches
    print(json.dumps([stock, await play(dialogue)]))


asyncio.run(main())
