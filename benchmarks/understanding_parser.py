"""Runs inside Rasa's environment: `python understanding_parser.py MODEL`, with a JSON list of texts on standard input.

Prints, for each text, its intent, the seconds that the whole pass took, and how many of those were the encoder's.
"""

import asyncio
import json
import sys
import time

from rasa.core.agent import Agent
from tact_rasa.sentence_encoder import SentenceEncoder

encode, encoding = SentenceEncoder.encode, []


def timed_encode(self, texts):
    start = time.thread_time()
    vectors = encode(self, texts)
    encoding.append(time.thread_time() - start)
    return vectors


async def parse(agent: Agent, text: str) -> dict[str, object]:
    encoding.clear()
    start = time.process_time()
    intent = (await agent.parse_message(text))["intent"]["name"]
    return {"intent": intent, "seconds": time.process_time() - start, "encoding": sum(encoding)}


async def main() -> None:
    SentenceEncoder.encode = timed_encode
    agent = Agent.load(sys.argv[1])
    print(json.dumps([await parse(agent, text) for text in json.load(sys.stdin)]))


asyncio.run(main())
