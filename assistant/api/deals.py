"""Personal deals, for the till."""

from typing import Any

from fastapi import APIRouter

from tact.assistant import clock
from tact.assistant.gateway.access import OpenShop, OwnCustomer, Trusted
from tact.assistant.offers.till import open_deals, redeem

router = APIRouter(prefix="/v1/customers/{customer_id:path}/deals", tags=["customers"])


@router.get("")
def personal_deals(customer: OwnCustomer, shop: OpenShop) -> list[dict[str, Any]]:
    """The prices that Tact has promised this customer, and that the till must honour."""
    with shop.db.read() as connection:
        return open_deals(connection, customer, clock.now())


@router.post("/{deal_id}/redeem", status_code=204)
def redeem_deal(customer_id: str, deal_id: str, shop: OpenShop, _: Trusted) -> None:
    """Marks a deal as used. It can be used once."""
    with shop.db.write() as connection:
        redeem(connection, customer_id, deal_id, clock.now())
