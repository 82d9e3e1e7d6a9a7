"""A spoken round trip: requests are synthesised, transcribed by Whisper, and sent to the demo shop over REST.

python -m benchmarks.spoken    Transcripts are kept in spoken_transcripts.json; only those that it lacks are made.
"""

import json
import uuid
from pathlib import Path

import httpx
import msgspec

from benchmarks.turns import bots
from tact.assistant.gateway.messages import Reply
from tact.assistant.runtime.demo_loading import load_demo
from tact.assistant.shop import open_shop

REQUESTS = Path(__file__).with_name("spoken_requests.yml")
TRANSCRIPTS = Path(__file__).with_name("spoken_transcripts.json")


class Request(msgspec.Struct, forbid_unknown_fields=True):
    say: str
    before: str | None = None
    has: list[str] = []
    shopping_list: dict[str, float] = msgspec.field(default_factory=dict, name="list")


def transcripts(requests: list[Request]) -> dict[str, str]:
    heard = json.loads(TRANSCRIPTS.read_bytes()) if TRANSCRIPTS.exists() else {}
    for number, request in enumerate(requests):
        if request.say not in heard:
            from benchmarks.speech import VOICES, synthesise, transcribe

            heard[request.say] = transcribe(synthesise(request.say, VOICES[number % len(VOICES)]))
            TRANSCRIPTS.write_text(json.dumps(heard, indent=2) + "\n")
    return heard


def fault(client: httpx.Client, request: Request, text: str) -> str | None:
    """What went wrong when Tact was sent `text` for this request, if anything did."""
    guest = uuid.uuid4().hex
    for message in filter(None, (request.before, text)):
        sent = {"sender": guest, "message": message, "metadata": {"voice": True}}
        reply = Reply(client.post("/webhooks/rest/webhook", json=sent).raise_for_status().json())
    rows = client.get(f"/v1/customers/{guest}/list").raise_for_status().json()
    found = {row["product_id"] or f"note: {row['name']}": row["quantity"] for row in rows}
    is_right = found == request.shopping_list and all(part.lower() in reply.text.lower() for part in request.has)
    return None if is_right else f"{request.say!r} as {text!r}: {reply.text} {found}"


def main() -> None:
    requests = msgspec.yaml.decode(REQUESTS.read_bytes(), type=list[Request])
    heard, shop = transcripts(requests), open_shop()
    load_demo(shop)
    with bots.tact(shop) as bot:
        client = httpx.Client(base_url=bot.url, headers={"Authorization": f"Bearer {bot.key}"}, trust_env=False)
        client.timeout = 30
        for title, texts in (("As written", {each.say: each.say for each in requests}), ("As Whisper heard", heard)):
            faults = [found for each in requests if (found := fault(client, each, texts[each.say]))]
            print(f"{title}: {len(requests) - len(faults)} of {len(requests)} right", *faults, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
