"""The page, in Chromium."""

import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from sqlalchemy import select, update

from tact.assistant import clock
from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.gateway_tables import passes
from tests.support.server import bearer

MARKUP = "<img src=x onerror=alert(1)>"
# A test machine has no microphone and no voice, so these stand in for the browser's.
SPEECH = """
window.toHear = []; window.spoken = [];
window.SpeechRecognition = class {
  start() { const transcript = toHear.shift(); transcript && this.onresult({results: [[{transcript}]]}); this.onend(); }
  abort() {}
};
speechSynthesis.speak = (utterance) => { spoken.push(utterance.text); utterance.onend(); };
"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, server):
    """Nothing that it does may break the security policy, fail, or reach for another site."""
    with browser.new_context(base_url=str(server.base_url)) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(str(server.base_url)) or faults.append(request.url))
        yield page
    assert faults == []


def token_for(server, customer_id):
    return server.post(f"/v1/customers/{customer_id}/chat-tokens").raise_for_status().json()


def write(page, text):
    page.locator("#message").fill(text)
    page.keyboard.press("Enter")


def test_the_list_is_live_buttons_answer_and_a_reload_goes_on(page, server, guest):
    page.goto(token_for(server, guest)["path"])
    write(page, "add two milk")
    expect(page.locator("#list li")).to_have_text(["milk× 2"])
    assert "#" not in page.url
    write(page, "clear my list")
    expect(page.get_by_role("button", name="Yes")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Yes").click()
    expect(page.get_by_text("Nothing here yet.")).to_be_visible()
    assert server.shopping_list(guest) == {}
    with server.shop.db.read() as connection:
        assert set(connection.scalars(select(turns.c.channel).where(turns.c.customer_id == guest))) == {"web"}


def test_text_stays_text(page, server, guest):
    page.goto(token_for(server, guest)["path"])
    page.route(
        "**/messages",
        lambda route: route.fulfill(
            json={
                "reply": [{"text": MARKUP, "buttons": [{"title": MARKUP}]}, {"custom": {"tact": {"language": "en"}}}],
                "list": [{"name": MARKUP, "quantity": 1, "unit": MARKUP}],
            }
        ),
    )
    write(page, MARKUP)
    expect(page.get_by_text(MARKUP)).to_have_count(5)
    expect(page.locator("img")).to_have_count(1)


def test_the_page_follows_the_language_of_the_reply(page, server, guest):
    page.goto(token_for(server, guest)["path"])
    write(page, "我的清单上有什么")
    expect(page.get_by_role("heading", name="购物清单")).to_be_visible()


def test_speech_is_answered_aloud_and_a_question_opens_the_microphone_again(page, server, guest):
    server.say(guest, "add milk")
    page.add_init_script(SPEECH)
    page.goto(token_for(server, guest)["path"])
    page.evaluate("toHear.push('Clear my list.', 'Yes.', 'Add dog food.')")
    page.get_by_role("button", name="Speak").click()
    expect(page.locator(".message.tact")).to_have_count(3)
    assert page.evaluate("spoken") == page.locator(".message.tact").all_text_contents()[1:]
    assert (page.evaluate("toHear"), server.shopping_list(guest)) == (["Add dog food."], {})


def test_a_message_whose_reply_was_lost_is_applied_once(page, server, guest):
    server.say(guest, "add milk")
    page.goto(token_for(server, guest)["path"])
    page.route("**/messages", lambda route: route.fetch() and route.abort(), times=1)
    write(page, "add two more milk")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#list li")).to_have_text(["milk× 3"])


def test_an_expired_token_closes_the_chat_until_the_site_gives_another(page, server, guest):
    page.goto(token_for(server, guest)["path"])
    expect(page.locator("#message")).to_be_enabled()
    with server.shop.db.write() as connection:
        connection.execute(update(passes).where(passes.c.customer_id == guest).values(expires=clock.now()))
    write(page, "add milk")
    expect(page.get_by_role("alert")).to_contain_text("expired")
    assert server.shopping_list(guest) == {}
    page.goto(token_for(server, guest)["path"])
    write(page, "add milk")
    expect(page.locator("#list li")).to_have_count(1)


def test_a_token_speaks_for_its_customer_alone_and_can_be_withdrawn(server, guest):
    token = token_for(server, guest)["token"]
    assert not any(token.encode() in file.read_bytes() for file in server.shop.home.glob("tact.db*"))
    with httpx.Client(base_url=server.base_url, headers=bearer(token), trust_env=False) as browser:
        browser.post("/chat/messages", json={"message": "add milk", "sender": f"{guest}-b"}).raise_for_status()
        assert (server.shopping_list(guest), server.shopping_list(f"{guest}-b")) == ({"milk": 1}, {})
        server.delete(f"/v1/customers/{guest}/chat-tokens").raise_for_status()
        assert browser.get("/chat/state").status_code == 401


def test_the_api_reference_loads_nothing_from_other_sites(page):
    page.goto("/docs")
    expect(page.get_by_text("Webhook", exact=True).first).to_be_visible()
    expect(page.get_by_role("button", name="Authorize", exact=True)).to_be_visible()
