"""What happens before the first line of a chat."""

import sys

from tact.assistant.customers import require_customer
from tact.assistant.demo import DEFAULT_CUSTOMER, NAMED_CUSTOMERS, is_demo
from tact.assistant.runtime.demo_loading import load_demo, needs_demo
from tact.assistant.shop import Shop
from tact.assistant.terminal import messages

GUEST = "guest"


def welcome(shop: Shop, customer_id: str | None) -> str:
    """Loads the demo shop into an empty home, and says who the chat is with."""
    if needs_demo(shop):
        load_demo(shop)
    if customer_id is not None:
        require_customer(shop, customer_id)
    if not is_demo(shop):
        return customer_id or GUEST
    messages.print("This is the demo shop; its customers are simulated. `tact import` replaces it with your own.")
    if sys.stdin.isatty():
        for name, customer in NAMED_CUSTOMERS.items():
            tries = " then ".join(f'"{each.say}"' for each in customer.tries)
            messages.print(f"  {name:<5} {customer.habit}. Try {tries}", style="dim")
    return customer_id or DEFAULT_CUSTOMER
