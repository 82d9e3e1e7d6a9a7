import csv
import io
import shutil
import threading
import time
from datetime import timedelta

import httpx
import pytest
import uvicorn
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright
from sqlalchemy import update

from tact.assistant import clock
from tact.assistant.console.pages import router
from tact.assistant.console.queries import activity
from tact.assistant.experiments import lifecycle
from tact.assistant.gateway.guarded import guarded_app
from tact.assistant.gateway.keys import Role, create_key, find_key, revoke_key
from tact.assistant.insurance import leads
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import turns, unanswered
from tact.assistant.store.shop_tables import customers, products
from tests.offers.floor import START, Floor
from tests.support.server import bearer

MARKUP = '"><img src=x onerror=alert(1)><b id=planted>{{ 7 * 7 }}</b>'
FORMULA = '=HYPERLINK("x")'
PAGES = ("", "/experiments", "/experiments/spring", "/conversations", "/leads", "/leads.csv", "/unanswered", "/models")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Shop(Settings(home=tmp_path_factory.mktemp("home")))
    floor = Floor(shop).stock()
    floor.insert(products, id="odd", name=MARKUP, price=1)
    floor.insert(customers, id=MARKUP, name=MARKUP)
    floor.time = clock.now() - timedelta(hours=1)
    lifecycle.start(shop, "spring", ["never", "always"], floor.time)
    for n in range(90):
        if floor.ask("bread", f"c{n}") == "shown":
            floor.answer("accepted")
    lifecycle.stop(shop, "spring", floor.time)
    floor.configure(offer_policy="always")
    floor.ask("odd", MARKUP, text=MARKUP)
    floor.ask("saffron", MARKUP)
    floor.insert(unanswered, customer_id="ann", time=floor.time, subject=MARKUP, topic="other", question=MARKUP)
    with shop.db.write() as connection:
        connection.execute(update(turns).where(turns.c.customer_id == MARKUP).values(reply=[{"text": MARKUP}]))
        leads.open_lead(connection, MARKUP, "pet", floor.time, consent=MARKUP, words=FORMULA, call_when=MARKUP)
    yield shop
    shop.db.close()


@pytest.fixture(scope="module")
def app(shop):
    app = guarded_app(shop, "console", 10_000)
    app.include_router(router)
    return app


@pytest.fixture(scope="module")
def address(app):
    server = uvicorn.Server(uvicorn.Config(app, host="127.0.0.1", port=0, log_level="warning"))
    thread = threading.Thread(target=server.run)
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.01)
    yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}/console"
    server.should_exit = True
    thread.join()


@pytest.fixture(scope="module")
def page(shop, address):
    """Signed in. Nothing that it does may break the security policy, or reach for another site."""
    chromium = shutil.which("chromium") or pytest.fail("The console's tests need chromium on the PATH.")
    with sync_playwright() as playwright:
        page, faults = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.goto(address)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.get_by_label("Operator's key").fill(create_key(shop, Role.OPERATOR))
        page.get_by_role("button", name="Sign in").click()
        expect(page.locator("h1")).to_have_text("Overview")
        yield page
    assert faults == []


@pytest.fixture
def client():
    with httpx.Client(trust_env=False) as client:
        yield client


def test_only_an_operator_gets_in(shop, address, client):
    keys = {
        "wrong": 401,
        create_key(shop, Role.CUSTOMER, "ann"): 403,
        create_key(shop, Role.INTEGRATION): 403,
        create_key(shop, Role.OPERATOR): 200,
    }
    for path in PAGES:
        assert client.get(address + path).status_code == 401
        assert {key: client.get(address + path, headers=bearer(key)).status_code for key in keys} == keys
    for path in ("/experiments", "/experiments/spring/stop", "/leads/1/won"):
        assert client.post(address + path).status_code == 401
    assert [client.post(f"{address}/sign-in", data={"key": key}).status_code for key in keys] == [401, 403, 403, 303]


def test_a_session_holds_no_key_takes_no_foreign_form_and_ends_with_its_key(shop, address, client):
    key = create_key(shop, Role.OPERATOR)
    cookie = client.post(f"{address}/sign-in", data={"key": key}).headers["set-cookie"]
    assert (key in cookie, "HttpOnly" in cookie, "SameSite=strict" in cookie) == (False, True, True)
    assert "default-src 'none'" in client.get(address).raise_for_status().headers["content-security-policy"]
    assert client.post(f"{address}/leads/1/won", data={"token": "猜"}).status_code == 403
    assert client.get(f"{address}/experiments/absent").status_code == 404
    revoke_key(shop, find_key(shop, key).id)
    assert client.get(address).status_code == 401


def test_behind_https_the_cookie_is_never_sent_without_it(shop, app):
    elsewhere, form = TestClient(app, follow_redirects=False), {"key": create_key(shop, Role.OPERATOR)}
    for scheme in ("http", "https"):
        response = elsewhere.post("/console/sign-in", data=form, headers={"X-Forwarded-Proto": scheme})
        assert ("; Secure" in response.headers["set-cookie"]) == (scheme == "https")


def test_a_script_with_a_good_key_is_not_asked_to_sign_in(shop, address, client):
    response = client.get(f"{address}/experiments/absent", headers=bearer(create_key(shop, Role.OPERATOR)))
    assert (response.status_code, "Sign in" in response.text) == (404, False)


@pytest.mark.parametrize("section", ["Conversations", "Leads", "Unanswered"])
def test_markup_stays_text(page, section):
    page.get_by_role("link", name=section, exact=True).click()
    expect(page.locator("main")).to_contain_text(MARKUP)
    assert page.locator("#planted, main img").count() == 0


def test_a_conversation_says_why_this_prompt_and_why_this_silence(page, address):
    page.goto(f"{address}/conversations")
    page.get_by_role("link", name=MARKUP).first.click()
    expect(page.locator(".why")).to_contain_text([f"Offered Add to list: {MARKUP}", "The product is out of stock"])
    assert page.locator(".message").all_inner_texts() == [MARKUP, MARKUP, "hm", MARKUP]
    assert page.locator("#planted, main img").count() == 0


def test_an_experiment_is_read_started_and_stopped(page, address):
    page.goto(f"{address}/experiments/spring")
    expect(page.locator(".verdict")).to_contain_text("“always” is better than “never”")
    expect(page.locator("svg.chart polygon")).to_be_visible()
    page.goto(f"{address}/experiments")
    page.get_by_label("Name").fill("夏天 2")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("link", name="夏天 2").click()
    expect(page.locator(".verdict")).to_contain_text("Too early")
    page.get_by_role("button", name="Stop for good").click()
    expect(page.get_by_text("Stopped")).to_have_count(2)


def test_the_planner_and_the_what_if_answer_in_place(page, address):
    page.goto(f"{address}/experiments")
    page.get_by_role("button", name="Plan").click()
    expect(page.locator("output")).to_contain_text("3,841 customers an arm")
    page.get_by_label("Score for an offer").fill("0.3")
    page.get_by_role("button", name="Estimate").click()
    expect(page.locator("output")).to_contain_text("The log cannot support an estimate")


def test_the_overview_counts_by_day(either, models):
    floor = Floor(either).stock()
    floor.configure(offer_policy="always")
    floor.ask("bread")
    floor.answer("accepted")
    floor.come_back(days=2)
    floor.ask("eggs")
    floor.ask("saffron")
    with either.db.read() as connection:
        found = activity(connection, START)
    assert (found.chances_by_day, found.offers_by_day) == ({0: 1, 2: 2}, {0: 1, 2: 1})
    assert (found.accepted, found.silences) == ({"add_to_list": 1}, {"out_of_stock": 1})


def test_an_agent_works_a_lead_and_a_formula_stays_text_in_the_download(page, address):
    page.goto(f"{address}/leads")
    page.get_by_role("button", name="Contacted").click()
    expect(page.locator(".lead .badge")).to_have_text("Contacted")
    [lead] = csv.DictReader(io.StringIO(page.request.get(f"{address}/leads.csv").text()))
    assert (lead["status"], lead["words"]) == ("contacted", f"'{FORMULA}")
