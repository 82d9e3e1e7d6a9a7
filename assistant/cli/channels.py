"""Setting up a channel, or another bot."""

from pathlib import Path
from typing import Annotated

import typer

from tact.assistant.cli.opening import existing_shop
from tact.assistant.cli.serving import Port

app = typer.Typer()
alexa = typer.Typer(help="Set up an Alexa skill.", no_args_is_help=True)
app.add_typer(alexa, name="alexa")


@app.command()
def web(
    customer: Annotated[str | None, typer.Option(help="The id of the customer to speak as.")] = None,
    port: Port = 5005,
) -> None:
    """Start everything on this machine and open the chat page. With nothing imported, it uses the demo shop."""
    from tact.assistant.runtime.listening import LOOPBACK, address_of, tcp_socket

    listener = tcp_socket(LOOPBACK, port)

    import threading
    import webbrowser

    from tact.assistant.channels.web import issue_token, page_path
    from tact.assistant.runtime import programs
    from tact.assistant.runtime.rasa_project import trained_project
    from tact.assistant.runtime.stack import run_until_signal
    from tact.assistant.runtime.welcome import welcome
    from tact.assistant.shop import open_shop

    shop = open_shop()
    customer_id = welcome(shop, customer)

    def open_page() -> None:
        address = address_of(listener) + page_path(issue_token(shop, customer_id))
        print(address, flush=True)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()  # some browsers do not return

    run_until_signal(programs.serve(shop.settings, trained_project(shop.settings), listener, open_page))


@alexa.command()
def model(name: Annotated[str, typer.Argument(help='What follows "Alexa, open", such as "corner shop".')]) -> None:
    """Print the skill's interaction model, with the catalogue's product names."""
    import json

    from tact.assistant.channels.alexa.interaction import interaction_model

    print(json.dumps(interaction_model(existing_shop(), name), ensure_ascii=False, separators=(",", ":")))


@app.command()
def plugin(
    folder: Annotated[Path, typer.Argument(help="The Rasa project.")] = Path(),
    examples: Annotated[int, typer.Option(min=2, max=10_000, help="The most examples for each intent.")] = 30,
) -> None:
    """Write the domain, rules and examples that add Tact to your own Rasa bot. It overwrites nothing."""
    import os

    from tact.assistant.plugin.bot import read_bot
    from tact.assistant.plugin.files import write_plugin

    os.umask(0o022)  # source files, which the bot's own user must be able to read
    for path in write_plugin(read_bot(folder), examples):
        print(path)
