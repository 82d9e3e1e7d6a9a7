"""Writes the reference pages for commands and settings from the code: `make reference`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import typer

from tact.assistant.cli import app
from tact.assistant.settings import Folders, Settings
from tact.assistant.settings.offers import OfferSettings
from tact.assistant.settings.serving import ServingSettings

NOTICE = "<!-- Written by `make reference`: change the code, not this page. -->"
SETTINGS_INTRODUCTION = """\
Each setting is `TACT_NAME` in the environment or, failing that, `name` in `settings.toml` in the home folder. Restart a
running Tact after a change. A misspelt name is an error.

```toml
currency = "CNY"
time_zone = "Asia/Shanghai"
offers_per_session = 2
```"""
FOLDERS = {"home": "`~/.local/share/tact`", "cache": "`~/.cache/tact`"}  # on Linux; the real ones name a user


def commands_page() -> str:
    introduction = "Results go to standard output, and progress and errors to standard error."
    return _page("Commands", introduction, *_commands("tact", typer.main.get_command(app)))


def _commands(name: str, command: Any) -> Iterator[str]:
    inner = getattr(command, "commands", {})
    if not inner or command.invoke_without_command:
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield f"## `{' '.join([name, *map(_usage, arguments)])}`"
        yield " ".join(command.help.split())
        described = [each for each in command.params if each.help or each not in arguments]
        if rows := [(f"`{_usage(each)}`", _meaning(each)) for each in described]:
            yield _table(("Takes", "Means"), rows)
    for word, each in inner.items():
        yield from _commands(f"{name} {word}", each)


def _usage(parameter: Any) -> str:
    kind = parameter.type_descriptor.annotation
    choices = "|".join(get_args(kind)) if get_origin(kind) is Literal else None
    value = choices or parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        value += "..." * (parameter.nargs < 0)
        return value if parameter.required else f"[{value}]"
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}"


def _meaning(parameter: Any) -> str:
    meaning = (parameter.help or "").rstrip(".")
    return f"{meaning} (default `{parameter.default}`)" if _is_set(parameter.default) else meaning


def settings_page() -> str:
    groups = {"Folders": Folders, "Offers": OfferSettings, "Serving": ServingSettings}
    names = {title: list(group.model_fields) for title, group in groups.items()}
    grouped = {name for group in names.values() for name in group}
    names = {"The shop": [name for name in Settings.model_fields if name not in grouped], **names}
    tables = (
        f"## {title}\n\n{_table(('Setting', 'Default', 'Means'), list(map(_setting, group)))}"
        for title, group in names.items()
    )
    return _page("Settings", SETTINGS_INTRODUCTION, *tables)


def _setting(name: str) -> tuple[str, ...]:
    field = Settings.model_fields[name]
    default = ",".join(sorted(field.default)) if isinstance(field.default, frozenset) else field.default
    return f"`{name}`", FOLDERS.get(name) or (f"`{default}`" if _is_set(default) else ""), field.description or ""


def _is_set(default: Any) -> bool:
    return default is not None and default is not False and default != ""


def _table(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in [header, ("---",) * len(header), *rows])
    return "\n".join(f"| {line} |" for line in lines)


def _page(title: str, *blocks: str) -> str:
    return "\n\n".join([f"# {title}", NOTICE, *blocks]) + "\n"


PAGES = {"commands.md": commands_page, "settings.md": settings_page}

if __name__ == "__main__":
    for page, text in PAGES.items():
        Path(__file__).with_name(page).write_text(text(), encoding="utf-8")
