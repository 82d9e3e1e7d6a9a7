"""The console's routes. Those that need SciPy or Polars import them when called, so that the gateway starts sooner."""

from datetime import datetime, time, timedelta
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from pydantic import Field

from tact.assistant import clock
from tact.assistant.catalog import current_catalog
from tact.assistant.console import queries
from tact.assistant.console.responses import ConsoleRoute, page
from tact.assistant.console.sessions import COOKIE, Form, Sessions, signed_in
from tact.assistant.errors import TactError
from tact.assistant.experiments import lifecycle
from tact.assistant.experiments.measures import GOALS, MEASURES
from tact.assistant.gateway.access import OpenShop
from tact.assistant.insurance import leads
from tact.assistant.offers.explain import KINDS, REASONS, explain
from tact.assistant.offers.policies import SYNTAX
from tact.assistant.shop import Shop
from tact.assistant.training.verdicts import accounts

ROOT = "/console"
STATIC = Path(__file__).with_name("static")
OVERVIEW_DAYS = 28
LEADS_SHOWN = 200

router = APIRouter(prefix=ROOT, route_class=ConsoleRoute, include_in_schema=False)
private = APIRouter(route_class=ConsoleRoute, dependencies=[Depends(signed_in)])


@router.get("/console.css")
def stylesheet() -> Response:
    return FileResponse(STATIC / "console.css")


@router.get("/icon.svg")
def icon() -> Response:
    return FileResponse(STATIC / "icon.svg")


@router.post("/sign-in")
def sign_in(request: Request, shop: OpenShop, form: Form) -> Response:
    cookie, response = shop.part(Sessions).begin(form.get("key", "").strip()), _go_to("")
    secure = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
    response.set_cookie(COOKIE, cookie, path=ROOT, secure=secure, httponly=True, samesite="strict")
    return response


@private.post("/sign-out")
def sign_out(request: Request, shop: OpenShop) -> Response:
    shop.part(Sessions).pop(request.cookies.get(COOKIE, ""), None)
    return _go_to("")


@router.get("", dependencies=[Depends(signed_in)])
def overview(request: Request, shop: OpenShop) -> Response:
    zone = shop.settings.time_zone
    today = datetime.combine(clock.now().astimezone(zone), time.min, zone)
    days = [today - timedelta(days=ago) for ago in reversed(range(OVERVIEW_DAYS))]
    with shop.db.read() as connection:
        activity = queries.activity(connection, days[0])
    return page(request, shop, "overview", activity=activity, days=days, kinds=KINDS, reasons=REASONS)


@private.get("/experiments")
def experiments(
    request: Request, shop: OpenShop, baseline: float = 0, target: float = 0, threshold: float | None = None
) -> Response:
    """`baseline` and `target`, in percent, ask the planner; `threshold` asks for the estimate from the log."""
    asked = {"baseline": baseline, "target": target, "threshold": threshold}
    answers = {
        "plan": _plan(baseline, target) if baseline else [],
        "what_if": [] if threshold is None else _what_if(shop, threshold),
    }
    choices = {"goals": {goal: MEASURES[goal].title for goal in GOALS}, "arm_syntax": SYNTAX}
    with shop.db.read() as connection:
        found = lifecycle.newest_first(connection)
    return page(request, shop, "experiments", experiments=found, **choices, **asked, **answers)


def _plan(baseline: float, target: float) -> list[str]:
    from tact.assistant.experiments.planner import plan

    try:
        return plan(baseline / 100, target / 100).describe()
    except TactError:
        return ["Give two different percentages, such as 10 and 12."]


def _what_if(shop: Shop, threshold: float) -> list[str]:
    from tact.assistant.experiments.what_if import what_if

    try:
        return what_if(shop, threshold).describe()
    except TactError as error:
        return [str(error)]


@private.post("/experiments")
def start_experiment(shop: OpenShop, form: Form) -> Response:
    arms = form.get("arms", "").replace(",", " ").split()
    lifecycle.start(shop, form.get("name", "").strip(), arms, clock.now(), goal=form.get("goal", GOALS[0]))
    return _go_to("/experiments")


@private.get("/experiments/{name}")
def experiment(name: str, request: Request, shop: OpenShop) -> Response:
    from tact.assistant.experiments.report import report

    return page(request, shop, "experiment", report=report(shop, name, clock.now()))


@private.post("/experiments/{name}/stop")
def stop_experiment(name: str, shop: OpenShop) -> Response:
    lifecycle.stop(shop, name, clock.now())
    return _go_to("/experiments")


@private.get("/conversations")
def conversations(request: Request, shop: OpenShop, customer: str = "", offers: bool = False) -> Response:
    why = partial(explain, current_catalog(shop))
    with shop.db.read() as connection:
        if not customer:
            latest = queries.latest_decisions(connection, offers_only=offers)
            return page(request, shop, "conversations", decisions=latest, offers_only=offers, explain=why)
        sessions, name = queries.sessions(connection, customer), queries.customer_name(connection, customer)
    return page(request, shop, "conversation", customer=customer, customer_name=name, sessions=sessions, explain=why)


@private.get("/leads")
def lead_queue(request: Request, shop: OpenShop) -> Response:
    with shop.db.read() as connection:
        queue = leads.queue(connection, LEADS_SHOWN)
    return page(request, shop, "leads", leads=queue, is_cut=len(queue) == LEADS_SHOWN)


@private.get("/leads.csv")
def download_leads(shop: OpenShop) -> Response:
    from tact.assistant.exporting import to_csv

    text = to_csv(leads.leads_frame(shop)).encode("utf-8-sig")  # without the mark, Excel garbles Chinese
    return Response(text, media_type="text/csv", headers={"Content-Disposition": 'attachment; filename="leads.csv"'})


@private.post("/leads/{lead_id}/{status}")
def move_lead(lead_id: Annotated[int, Field(gt=0, lt=2**31)], status: leads.AgentStatus, shop: OpenShop) -> Response:
    with shop.db.write() as connection:
        leads.set_status(connection, lead_id, status, clock.now())
    return _go_to("/leads")


@private.get("/unanswered")
def unanswered(request: Request, shop: OpenShop) -> Response:
    with shop.db.read() as connection:
        questions = queries.most_asked_unanswered(connection)
    return page(request, shop, "unanswered", questions=questions)


@private.get("/models")
def models(request: Request, shop: OpenShop) -> Response:
    return page(request, shop, "models", accounts=accounts(shop))


def _go_to(path: str) -> Response:
    return RedirectResponse(ROOT + path, status_code=303)


router.include_router(private)
