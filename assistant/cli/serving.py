"""Starting Tact."""

from typing import Annotated

import typer

from tact.assistant.cli.opening import shop_to_serve

app = typer.Typer()

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]


@app.command()
def chat(customer: Annotated[str | None, typer.Option(help="The id of the customer to speak as.")] = None) -> None:
    """Chat in the shell, or from piped lines. With nothing imported, it uses the demo shop."""
    from tact.assistant.runtime import programs
    from tact.assistant.runtime.rasa_project import trained_project
    from tact.assistant.runtime.stack import run_until_signal
    from tact.assistant.runtime.welcome import welcome
    from tact.assistant.shop import open_shop

    shop = open_shop()
    customer_id = welcome(shop, customer)
    run_until_signal(programs.chat(shop.settings, trained_project(shop.settings), customer_id))


@app.command()
def serve(port: Port = 5005, host: Host = "127.0.0.1") -> None:
    """Start the gateway, Rasa, the actions and the worker. SIGTERM or Ctrl-C stops them all."""
    from tact.assistant.runtime.listening import tcp_socket

    listener = tcp_socket(host, port)

    from tact.assistant.runtime import programs
    from tact.assistant.runtime.rasa_project import trained_project
    from tact.assistant.runtime.stack import run_until_signal

    settings = shop_to_serve().settings
    run_until_signal(programs.serve(settings, trained_project(settings), listener))


@app.command()
def actions(
    port: Port = 5055,
    host: Host = "127.0.0.1",
    forward: Annotated[
        str | None, typer.Option(metavar="URL", help="Your own action server, for actions that are not Tact's.")
    ] = None,
) -> None:
    """Serve Tact's actions, behind a key, to your own Rasa bot."""
    from tact.assistant.runtime.listening import tcp_socket

    listener = tcp_socket(host, port)

    from tact.assistant.encoder import encoder_folder
    from tact.assistant.runtime import programs
    from tact.assistant.runtime.stack import run_until_signal

    settings = shop_to_serve().settings
    encoder_folder(settings)
    run_until_signal(programs.serve_actions(settings, listener, forward))


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []})
def rasa(context: typer.Context) -> None:
    """Run Rasa's own command line (train, shell, test...) on Tact's project."""
    from tact.assistant.runtime.rasa_cli import run_rasa
    from tact.assistant.runtime.rasa_project import trained_project
    from tact.assistant.runtime.stack import run_until_signal
    from tact.assistant.shop import open_shop

    shop = open_shop()
    raise typer.Exit(run_until_signal(run_rasa(shop, trained_project(shop.settings), context.args)) or 0)


@app.command()
def setup() -> None:
    """Install Rasa, fetch the text encoder and train Rasa's model. Other commands do this when they need it."""
    from tact.assistant.runtime.rasa_project import trained_project
    from tact.assistant.settings import load_settings

    trained_project(load_settings())
