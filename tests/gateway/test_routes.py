"""Walks every route of both applications. A new route is taken for an operator's until it is listed here."""

import logging
import re

import pytest
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient

from tact.actions.plugin_server import plugin_app
from tact.assistant.api.app import gateway_app
from tact.assistant.channels.alexa.speakers import issue_code
from tact.assistant.channels.web import issue_token
from tact.assistant.gateway.guarded import guarded_app
from tact.assistant.gateway.keys import Role, create_key, temporary_key
from tact.assistant.gateway.turns import Gateway
from tests.support.server import bearer

AMY = "/v1/customers/amy"
TRUSTED = {"integration", "operator"}
HOLD_NO_DATA = re.compile(r"GET /(health/\w+|docs(/.+)?|openapi\.json|chat/(static/x)?|console/\w+\.(css|svg))")
ADMITTED = {
    "POST /webhooks/rest/webhook": {"amy", *TRUSTED},
    "POST /webhooks/alexa": set(),  # takes only Amazon's signature
    "POST /webhook": TRUSTED,
    "POST /console/sign-in": set(),  # takes the key in its form
    "GET /chat/state": {"token"},
    "POST /chat/messages": {"token"},
    "GET /metrics": TRUSTED,
    f"GET {AMY}/list": {"amy", *TRUSTED},
    f"GET {AMY}/leads": {"amy", *TRUSTED},
    f"GET {AMY}/deals": {"amy", *TRUSTED},
    f"GET {AMY}/data": {"amy", *TRUSTED},
    f"DELETE {AMY}/data": {"amy", *TRUSTED},
    f"DELETE {AMY}/chat-tokens": {"amy", *TRUSTED},
    f"DELETE {AMY}/alexa-links": {"amy", *TRUSTED},
    f"POST {AMY}/deals/x/redeem": TRUSTED,
    f"POST {AMY}/chat-tokens": TRUSTED,
    f"POST {AMY}/alexa-code": TRUSTED,
}


def requests_to(app):
    for route in iter_route_contexts(app.routes):
        path = re.sub(r"{.*?}", "x", route.path.replace("{customer_id:path}", "amy"))
        yield from (f"{method} {path}" for method in (route.methods or {"GET"}) - {"HEAD"})


def test_no_route_admits_a_caller_without_the_right_key(shop):
    with temporary_key(shop, Role.OPERATOR) as revoked:
        pass
    secrets = {
        "nobody": None,
        "guess": "tact_00000000_guess",
        "revoked": revoked,
        "link code": issue_code(shop, "amy").secret,
        "token": issue_token(shop, "amy").secret,
        "amy": create_key(shop, Role.CUSTOMER, "amy"),
        "ben": create_key(shop, Role.CUSTOMER, "ben"),
        "integration": create_key(shop, Role.INTEGRATION),
        "operator": create_key(shop, Role.OPERATOR),
    }
    walked, leaks = set(), []
    for app in (gateway_app(Gateway(shop, None, None), None), plugin_app(shop, None)):
        client = TestClient(app, follow_redirects=False)
        for request in (each for each in requests_to(app) if not HOLD_NO_DATA.fullmatch(each)):
            walked.add(request)
            refusals = (404,) if request == "POST /webhooks/alexa" else (401, 403)
            for caller in secrets.keys() - ADMITTED.get(request, {"operator"}):
                headers = bearer(secrets[caller]) if secrets[caller] else {}
                response = client.request(*request.split(), headers=headers, json={"sender": "amy", "message": "hi"})
                if response.status_code not in refusals:
                    leaks.append((request, caller, response.status_code))
    assert leaks == []
    assert walked > {*ADMITTED, "GET /console/leads", "POST /v1/tables/x"}


@pytest.mark.parametrize("path", ["/chat/static/..%2Froutes.py", "/docs/static/..%2Fcore.py", "/health/..%2Fmetrics"])
def test_an_open_section_leads_nowhere_else(shop, path):
    assert TestClient(gateway_app(Gateway(shop, None, None), None)).get(path).status_code in (404, 422)


def test_a_fault_is_logged_without_what_the_request_held(shop, caplog):
    app = guarded_app(shop, "faulty", 1000)

    @app.get("/health/faulty")
    def faulty(text: str):
        raise ValueError(text)

    with caplog.at_level(logging.ERROR):
        response = TestClient(app).get("/health/faulty", params={"text": "xylophone"})
    assert response.status_code == 500
    assert "ValueError" in caplog.text
    assert "xylophone" not in caplog.text + response.text
