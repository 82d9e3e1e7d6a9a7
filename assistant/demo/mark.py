"""Tells the demo from a real shop, so that simulated figures and customers are never taken for real ones."""

from tact.assistant.shop import Shop, get_property

DEMO = "demo"  # the property that holds the day on which the simulated history ends


def is_demo(shop: Shop) -> bool:
    with shop.db.read() as connection:
        return get_property(connection, DEMO) is not None
