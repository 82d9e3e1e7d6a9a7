"""Rasa's own command line, on a copy of Tact's project in the home folder."""

import asyncio
import contextlib
import json
import shutil
from pathlib import Path

from tact.assistant.gateway.keys import Role, temporary_key
from tact.assistant.runtime.listening import LOOPBACK, address_of, tcp_socket
from tact.assistant.runtime.programs import serving_plugin
from tact.assistant.runtime.rasa_project import rasa_command, rasa_variables
from tact.assistant.shop import Shop
from tact.assistant.terminal import messages

SERVING_COMMANDS = {"run", "shell"}


async def run_rasa(shop: Shop, project: Path, arguments: list[str]) -> int:
    folder = shop.home / "rasa"
    shutil.rmtree(folder / "data", ignore_errors=True)
    shutil.copytree(project, folder, dirs_exist_ok=True)
    messages.print(f"Rasa works in {folder}")
    arguments = arguments[:1] + [_from_here(argument) for argument in arguments[1:]]
    async with contextlib.AsyncExitStack() as exits:
        if SERVING_COMMANDS.intersection(arguments[:1]):
            listener = tcp_socket(LOOPBACK, 0)
            key = exits.enter_context(temporary_key(shop, Role.INTEGRATION))
            endpoint = {"url": f"{address_of(listener)}/webhook", "token": key}
            (folder / "endpoints.yml").write_text(json.dumps({"action_endpoint": endpoint}))
            await exits.enter_async_context(serving_plugin(shop.settings, listener, forward_to=None))
            arguments[1:1] = ["--interface", LOOPBACK]  # Rasa's own channels take no key
        rasa = await asyncio.create_subprocess_exec(
            *rasa_command(shop.settings), *arguments, cwd=folder, env=rasa_variables(shop.settings)
        )
        try:
            return await rasa.wait()
        finally:
            if rasa.returncode is None:
                rasa.kill()


def _from_here(argument: str) -> str:
    """A file that the user names is in their folder, not in the one where Rasa runs."""
    return str(Path(argument).absolute()) if {"/", "."} & set(argument) and Path(argument).exists() else argument
