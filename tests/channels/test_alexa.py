"""A second gateway in this process, so that its certificates can come from the test authority and never from Amazon."""

import asyncio
import json
import re
from datetime import timedelta
from pathlib import Path

import pytest
import trustme
from ask_sdk_model import LaunchRequest, SessionEndedReason, SessionEndedRequest
from cryptography import x509
from cryptography.x509.verification import Store
from fastapi.testclient import TestClient
from sqlalchemy import select, update

from tact.actions.runner import ActionRunner
from tact.assistant import clock
from tact.assistant.api.app import gateway_app
from tact.assistant.channels.alexa import signatures
from tact.assistant.channels.alexa.envelope import Intent, Slot
from tact.assistant.channels.alexa.interaction import CODE_SLOTS, interaction_model, words_of
from tact.assistant.channels.alexa.signatures import MAX_CHAIN_BYTES, amazon_address, download, trusted_roots
from tact.assistant.errors import TactError
from tact.assistant.gateway.rasa_client import RasaClient
from tact.assistant.gateway.turns import Gateway
from tact.assistant.importing import import_frames
from tact.assistant.privacy import erase, personal_data
from tact.assistant.shop import Shop
from tact.assistant.store.gateway_tables import passes
from tact.assistant.store.offer_tables import decisions
from tests.channels.amazon import PUBLISHED, ROOT, SKILL, Signer, body_of, intent
from tests.support.mock_site import mock_site
from tests.support.planted import customer, frame
from tests.support.server import tact

ENDPOINT = "/webhooks/alexa"
AMAZON = Signer()
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def fetched(monkeypatch):
    addresses = []

    async def from_the_mock(address):
        addresses.append(address)
        return PUBLISHED.get(address, b"not a certificate")

    monkeypatch.setattr(signatures, "download", from_the_mock)
    monkeypatch.setattr(
        signatures, "trusted_roots", lambda: Store([x509.load_pem_x509_certificate(ROOT.cert_pem.bytes())])
    )
    return addresses


@pytest.fixture(scope="module")
def skill(server):
    import_frames(server.shop, {"products": frame("id name price", [("mms", "M&M's", 1.25)])})
    shop = Shop(server.shop.settings.model_copy(update={"alexa_skill_id": SKILL}))
    (socket,) = (Path(child.cmdline()[-1]) for child in server.children("tact_rasa"))
    gateway = Gateway(shop, RasaClient(socket), ActionRunner(shop).run)
    with TestClient(gateway_app(gateway, None)) as client:
        yield client
        client.portal.call(gateway.rasa.close)
    shop.db.close()


@pytest.fixture
def tell(skill, guest):
    def tell(request, user=guest):
        body = body_of(request, user)
        response = (
            skill.post(ENDPOINT, content=body, headers=AMAZON.headers(body)).raise_for_status().json()["response"]
        )
        return response | {"text": response.get("outputSpeech", {}).get("text")}

    return tell


def linking(server, customer_id):
    code = server.post(f"/v1/customers/{customer_id}/alexa-code").raise_for_status().json()["code"]
    return intent("LinkSpeaker", **dict(zip(CODE_SLOTS, code.split(), strict=True)))


def test_it_is_off_without_a_skill_id(server):
    assert server.post(ENDPOINT, content=b"{}").status_code == 404


def test_it_keeps_listening_only_when_it_has_asked(tell):
    assert not tell(LaunchRequest())["shouldEndSession"]
    assert tell(intent("SayAddWords", words="milk"))["shouldEndSession"]
    question = tell(intent("SayClearMyList"))
    assert not question["shouldEndSession"]
    assert question["reprompt"]["outputSpeech"]["text"].endswith("?")
    tell(intent("AMAZON.NoIntent"))
    assert "milk" in tell(intent("SayWhatIsOnMyList"))["text"]
    assert "milk" not in tell(intent("SayWhatIsOnMyList"), user="another")["text"]
    assert not tell(intent("AMAZON.FallbackIntent"))["shouldEndSession"]
    assert tell(intent("AMAZON.StopIntent"))["shouldEndSession"]
    assert tell(SessionEndedRequest(reason=SessionEndedReason.USER_INITIATED))["text"] is None


def test_an_ampersand_in_a_name_is_spoken(tell):
    speech = tell(intent("SayHowMuchIsProduct", product="M&M's"))["outputSpeech"]
    assert speech["type"] == "PlainText"
    assert re.search(r"M and M's .*1\.25", speech["text"])


def test_a_request_that_a_proxy_passed_on_as_http_is_accepted(skill, guest):
    body = body_of(LaunchRequest(), guest)
    proxy = {"Host": "10.0.0.7:5005", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "shop.example"}
    response = skill.post(ENDPOINT, content=body, headers=AMAZON.headers(body) | proxy)
    assert (response.request.url.scheme, response.status_code) == ("http", 200)


def test_a_replay_is_refused_and_changes_nothing(skill, tell, guest):
    body = body_of(intent("SayAddWords", words="two more milk"), guest)
    assert skill.post(ENDPOINT, content=body, headers=AMAZON.headers(body)).status_code == 200
    before = tell(intent("SayWhatIsOnMyList"))["text"]
    replayed = skill.post(ENDPOINT, content=body, headers=AMAZON.headers(body))
    assert (replayed.status_code, "seen before" in replayed.text) == (400, True)
    assert tell(intent("SayWhatIsOnMyList"))["text"] == before


@pytest.mark.parametrize(("seconds", "status"), [(-160, 400), (160, 400), (-100, 200)])
def test_the_timestamp_must_be_recent(skill, guest, seconds, status):
    body = body_of(LaunchRequest(), guest, at=clock.now() + timedelta(seconds=seconds))
    assert skill.post(ENDPOINT, content=body, headers=AMAZON.headers(body)).status_code == status


def test_forged_requests_are_refused_with_their_cause(skill, guest):
    def refusal(body, headers):
        response = skill.post(ENDPOINT, content=body, headers=headers)
        assert response.status_code == 400
        return response.json()["detail"]

    body, elsewhere = body_of(LaunchRequest(), guest), body_of(LaunchRequest(), guest, skill="amzn1.ask.skill.other")
    signed, stranger = AMAZON.headers(body), Signer(root=trustme.CA())
    assert "another skill" in refusal(elsewhere, AMAZON.headers(elsewhere))
    assert "not Amazon's signature" in refusal(body.replace(guest.encode(), b"someone"), signed)
    assert "not Amazon's signature" in refusal(body, signed | {"Signature-256": "?"})
    assert "not Amazon's signature" in refusal(body, stranger.headers(body) | {"SignatureCertChainUrl": AMAZON.address})
    assert "SignatureCertChainUrl" in refusal(body, {})
    assert "no certificate" in refusal(body, signed | {"SignatureCertChainUrl": f"{AMAZON.address}.gone"})
    assert "not an Alexa request" in refusal(b"[]", AMAZON.headers(b"[]"))
    expired = Signer(not_before=clock.now() - 2 * DAY, not_after=clock.now() - DAY)
    for signer in (stranger, expired, Signer("shop.example")):
        assert "not a trusted and current one" in refusal(body, signer.headers(body))
    assert skill.post(ENDPOINT, content=body, headers=signed).status_code == 200


@pytest.mark.parametrize(
    "address",
    [
        "http://s3.amazonaws.com/echo.api/cert.pem",
        "https://shop.example/echo.api/cert.pem",
        "https://s3.amazonaws.com.example/echo.api/cert.pem",
        "https://s3.amazonaws.com@shop.example/echo.api/cert.pem",
        "https://s3.amazonaws.com:563/echo.api/cert.pem",
        "https://s3.amazonaws.com/EcHo.aPi/cert.pem",
        "https://s3.amazonaws.com/echo.api.other/cert.pem",
        "https://s3.amazonaws.com/echo.api/../other/cert.pem",
        "https://s3.amazonaws.com/echo.api/%2e%2e/other/cert.pem",
    ],
)
def test_nothing_is_fetched_from_outside_amazons_rule(skill, fetched, address):
    body = body_of(LaunchRequest(), "someone")
    response = skill.post(ENDPOINT, content=body, headers=AMAZON.headers(body) | {"SignatureCertChainUrl": address})
    assert (response.status_code, fetched) == (400, [])


def test_an_address_is_normalised_and_fetched_once(skill, fetched):
    signer = Signer()
    roundabout = signer.address.replace("s3.amazonaws.com/", "S3.amazonaws.com:443/echo.api/../")
    assert amazon_address(roundabout) == signer.address
    for address in (roundabout, signer.address):
        body = body_of(LaunchRequest(), "someone")
        headers = signer.headers(body) | {"SignatureCertChainUrl": address}
        skill.post(ENDPOINT, content=body, headers=headers).raise_for_status()
    assert fetched == [signer.address]


def test_a_download_follows_no_redirect_and_takes_no_large_file():
    with mock_site(200, b"chain") as site, mock_site(302, b"", Location=site.address) as redirecting:
        with pytest.raises(TactError, match="no certificate"):
            asyncio.run(download(redirecting.address))
        assert site.requests == []
        assert asyncio.run(download(site.address)) == b"chain"
    with mock_site(200, b"x" * 4 * MAX_CHAIN_BYTES) as site, pytest.raises(TactError, match="no certificate"):
        asyncio.run(download(site.address))


def test_the_real_roots_do_not_trust_the_test_authority(skill, monkeypatch):
    monkeypatch.setattr(signatures, "trusted_roots", trusted_roots)
    body = body_of(LaunchRequest(), "someone")
    assert "not a trusted" in skill.post(ENDPOINT, content=body, headers=AMAZON.headers(body)).text


def test_a_code_links_one_speaker_once_until_it_is_unlinked(tell, server, guest):
    server.say(guest, "add milk")
    assert "milk" not in tell(intent("SayWhatIsOnMyList"))["text"]
    code = linking(server, guest)
    assert "now linked" in tell(code)["text"]
    assert "wrong" in tell(code, user=f"{guest}-b")["text"]
    tell(intent("SayAddWords", words="dog food"))
    assert server.shopping_list(guest) == {"milk": 1, "dog-food": 1}
    assert "alexa_links" in personal_data(server.shop, guest)

    tell(intent("UnlinkSpeaker"))
    assert "milk" not in tell(intent("SayWhatIsOnMyList"))["text"]
    tell(linking(server, guest))
    server.delete(f"/v1/customers/{guest}/alexa-links").raise_for_status()
    assert "milk" not in tell(intent("SayWhatIsOnMyList"))["text"]


def test_a_code_ends_when_it_is_replaced_expires_or_its_customer_is_erased(tell, server, guest):
    replaced, expired = linking(server, guest), linking(server, guest)
    assert "wrong" in tell(replaced)["text"]
    with server.shop.db.write() as connection:
        connection.execute(update(passes).where(passes.c.customer_id == guest).values(expires=clock.now()))
    assert "wrong" in tell(expired)["text"]
    orphaned = linking(server, guest)
    erase(server.shop, guest)
    assert "wrong" in tell(orphaned)["text"]


def test_a_speaker_that_guesses_must_wait(tell, server, guest):
    for _ in range(5):
        tell(intent("LinkSpeaker", first="0000", second="?", third=None))
    assert "too many" in tell(linking(server, guest))["text"]


def test_insurance_is_not_offered_unasked(tell, server):
    keen = customer(172)
    tell(linking(server, keen))
    assert tell(intent("SayMyWords", words="vet charged us a fortune"))["shouldEndSession"]
    with server.shop.db.read() as connection:
        logged = select(decisions.c.kind, decisions.c.reason).where(decisions.c.customer_id == keen)
        assert ("insurance", "shown") not in connection.execute(logged).all()
    assert server.say(keen, "my vet charged us a fortune")["offer"]["kind"] == "insurance"


def test_the_interaction_model_keeps_amazons_rules_and_every_intent_has_words(shop):
    rows = [("a", "M&M's", "yes"), ("b", "Oat milk (1 L)", "yes"), ("c", "燕麦奶", "yes"), ("d", "Withdrawn", "no")]
    with pytest.raises(TactError, match="tact import"):
        interaction_model(shop, "corner shop")
    with pytest.raises(TactError, match="spell numbers out"):
        interaction_model(shop, "shop 24")
    import_frames(shop, {"products": frame("id name for_sale", rows)})
    model = json.loads(tact(shop.home, "alexa", "model", "Corner Shop").stdout)["interactionModel"]["languageModel"]
    assert model["invocationName"] == "corner shop"
    assert [value["name"]["value"] for value in model["types"][0]["values"]] == ["M and M's", "Oat milk 1 litre"]

    samples = [sample for each in model["intents"] for sample in each["samples"]]
    assert len(set(samples)) == len(samples)
    assert all(re.fullmatch(r"[a-z' {}]+", sample) and sample != "{words}" for sample in samples)
    for each in (each for each in model["intents"] if each["name"].startswith("Say")):
        slots = {slot["name"]: Slot("goat milk") for slot in each["slots"]}
        assert all(re.findall(r"{(\w+)}", sample) == list(slots) for sample in each["samples"])
        assert words_of(Intent(each["name"], slots)) == re.sub(r"{\w+}", "goat milk", each["samples"][0])
