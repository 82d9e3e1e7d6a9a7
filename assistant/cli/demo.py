"""Loading the demo shop."""

import typer

app = typer.Typer()


@app.command()
def demo() -> None:
    """Fill an empty home with the demo shop and its trained models."""
    from tact.assistant.demo import NAMED_CUSTOMERS
    from tact.assistant.runtime.demo_loading import load_demo
    from tact.assistant.shop import open_shop

    shop = open_shop()
    load_demo(shop)
    print(f"The demo shop is in {shop.home}. Its products are invented and its customers simulated.")
    for customer_id, customer in NAMED_CUSTOMERS.items():
        print(f"\ntact chat --customer {customer_id}\n  {customer_id.title()} {customer.habit}. Try:")
        for attempt in customer.tries:
            print(f"    {attempt.say}")
