"""What a customer has with the shop."""

from typing import Any

from fastapi import APIRouter

from tact.assistant.gateway.access import OpenShop, OwnCustomer
from tact.assistant.insurance.leads import open_leads
from tact.assistant.lists import read_list

router = APIRouter(prefix="/v1/customers/{customer_id:path}", tags=["customers"])


@router.get("/list")
def shopping_list(customer: OwnCustomer, shop: OpenShop) -> list[dict[str, Any]]:
    """The shopping list. A note for something that the shop does not sell has no `product_id`."""
    with shop.db.read() as connection:
        return read_list(connection, customer)


@router.get("/leads")
def leads(customer: OwnCustomer, shop: OpenShop) -> list[dict[str, Any]]:
    """The insurance that the customer has asked to be called about."""
    with shop.db.read() as connection:
        return open_leads(connection, customer)
