"""Managing API keys."""

from typing import Annotated

import typer

from tact.assistant.cli.opening import existing_shop, shop_to_serve
from tact.assistant.errors import TactError

app = typer.Typer()
key = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)
app.add_typer(key, name="key")


@key.command()
def create(
    customer: Annotated[str | None, typer.Option(help="The one customer that the key speaks for.")] = None,
    operator: Annotated[bool, typer.Option("--operator", help="Also open the console and change data.")] = False,
) -> None:
    """Print a new API key. Without options it is a trusted integration's, which speaks for any customer."""
    from tact.assistant.customers import require_customer
    from tact.assistant.gateway.keys import Role, create_key

    if customer is not None and operator:
        raise TactError("A key is a customer's or an operator's, not both.")
    shop = shop_to_serve() if customer is None else existing_shop()
    if customer is None:
        print(create_key(shop, Role.OPERATOR if operator else Role.INTEGRATION))
    else:
        require_customer(shop, customer)
        print(create_key(shop, Role.CUSTOMER, customer))


@key.command(name="list")
def show() -> None:
    """Print each key's id, day of creation, role and customer."""
    from tact.assistant.gateway.keys import list_keys

    for found in list_keys(existing_shop()):
        print(f"{found.id}  {found.created:%Y-%m-%d}  {found.role}  {found.customer_id or ''}".rstrip())


@key.command()
def revoke(key_id: Annotated[str, typer.Argument(metavar="ID", help="As `tact key list` shows it.")]) -> None:
    """Stop a key from working, at once."""
    from tact.assistant.gateway.keys import revoke_key
    from tact.assistant.terminal import messages

    revoke_key(existing_shop(), key_id)
    messages.print(f"Revoked {key_id}.")
