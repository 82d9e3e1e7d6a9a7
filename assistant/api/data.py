"""A shop's tables, pushed as they change, and a customer's own data."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import APIRoute
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import Receive, Scope, Send

from tact.assistant.errors import TactError
from tact.assistant.gateway.access import OpenGateway, OpenShop, Operator, OwnCustomer
from tact.assistant.privacy import erase, personal_data
from tact.assistant.shop import Shop

MAX_PUSH_BYTES = 32 << 20
PUSH_OPTIONS = ("dry_run", "skip_bad_rows", "encoding", "date_order", "decimal", "map")


class _RoomyRoute(APIRoute):
    """A route whose body may be larger than the server's usual limit."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await RequestBodyLimitMiddleware(super().handle, MAX_PUSH_BYTES)(scope, receive, send)


def _push_thread(_: Shop) -> ThreadPoolExecutor:
    """Pushes run in the order of their arrival, and those that wait hold no thread that a turn needs."""
    return ThreadPoolExecutor(1, "push")


tables = APIRouter(prefix="/v1/tables", tags=["data"], route_class=_RoomyRoute)
customers = APIRouter(prefix="/v1/customers/{customer_id:path}", tags=["customers"])


@tables.post("/{table}")
async def push(
    table: str,
    request: Request,
    shop: OpenShop,
    _: Operator,
    dry_run: bool = False,
    skip_bad_rows: bool = False,
    encoding: str = "utf-8",
    date_order: Literal["dmy", "mdy"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    mapping: Annotated[list[str] | None, Query(alias="map")] = None,
) -> dict[str, Any]:
    """Imports the body, which is JSON rows or any file that `tact import` reads. The answer is its report."""
    if unknown := sorted(request.query_params.keys() - PUSH_OPTIONS):  # a mistyped dry run must not be stored
        raise TactError(f"There is no option {unknown[0]!r}. Choose from: {', '.join(PUSH_OPTIONS)}.")
    body = await request.body()

    def run() -> dict[str, Any]:
        from tact.assistant.importing import Options, import_bytes
        from tact.assistant.importing.options import parse_mapping

        columns = parse_mapping(mapping or [])
        options = Options(table, columns, encoding, date_order, decimal, skip_bad_rows, dry_run=dry_run)
        return msgspec.to_builtins(import_bytes(shop, body, options))

    return await asyncio.wrap_future(shop.part(_push_thread).submit(run))


@customers.get("/data")
def customer_data(customer: OwnCustomer, shop: OpenShop) -> Response:
    """Everything that is stored about the customer, by table."""
    return Response(msgspec.json.encode(personal_data(shop, customer)), media_type="application/json")


@customers.delete("/data")
async def erase_customer(customer: OwnCustomer, shop: OpenShop, gateway: OpenGateway) -> dict[str, int]:
    """Erases the customer for good, with any key of their own."""

    def run() -> dict[str, int]:
        personal_data(shop, customer)  # a mistaken id is refused, and not barred for good
        return {"erased": erase(shop, customer)}

    return await gateway.between_turns(customer, run)
