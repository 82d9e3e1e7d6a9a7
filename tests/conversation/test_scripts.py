"""One run of `tact check` plays every script, through the real gateway, Rasa, actions and worker."""

import contextlib
import sqlite3
from pathlib import Path
from types import SimpleNamespace

import pytest

from tact.assistant.checking.scripts import read_scripts
from tact.assistant.errors import TactError
from tests.support.server import tact

FILES = sorted(Path(__file__).with_name("scripts").glob("*.yml"))
NAMES = [script.name for file in FILES for script in read_scripts(file)]
WRONG_FILE = Path(__file__).with_name("wrong.yml")
WRONG = [script.name for script in read_scripts(WRONG_FILE)]


def contents(shop):
    with contextlib.closing(sqlite3.connect(shop.db.file)) as database:
        return list(database.iterdump())


@pytest.fixture(scope="module")
def checked(grocer):
    before = contents(grocer)
    done = tact(grocer.home, "check", *FILES, WRONG_FILE)
    *lines, summary = done.stdout.splitlines() or [""]
    faults = dict(line.split(": ", 1) for line in lines)
    total = len(NAMES) + len(WRONG)
    assert summary == f"{total - len(faults)} of {total} conversations pass", done.stderr
    assert set(faults) <= {*NAMES, *WRONG}
    return SimpleNamespace(faults=faults, status=done.returncode, before=before)


@pytest.mark.parametrize("name", NAMES)
def test_conversation(checked, name):
    assert checked.faults.get(name) is None


@pytest.mark.parametrize("expectation", WRONG)
def test_a_false_expectation_fails_and_is_named(checked, expectation):
    named = {"has": "it lacks /", "lacks": "it holds /"}.get(expectation, f"{expectation} is ")
    assert named in checked.faults[expectation]
    assert checked.status == 1


def test_the_shop_is_left_as_it_was(checked, grocer):
    """The scripts fill lists, open leads, opt out and erase a customer."""
    assert contents(grocer) == checked.before


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("- {name: a, turns: [{say: hi, hass: [x]}]}", "unknown field `hass`"),
        ("- {name: a, turns: [{say: hi, has: ['(']}]}", "not a pattern"),
        ("- {name: a, turns: []}", "turns"),
        ("", "not a list of conversations"),
        ("- {name: [", "not a list of conversations"),
    ],
)
def test_a_mistaken_file_is_refused(tmp_path, written, cause):
    (tmp_path / "a.yml").write_text(written)
    with pytest.raises(TactError, match=cause):
        read_scripts(tmp_path / "a.yml")


def test_yes_and_ids_stay_text(tmp_path):
    (tmp_path / "a.yml").write_text("- {name: a, turns: [{say: yes, list: {007: 2}}]}")
    step = read_scripts(tmp_path / "a.yml")[0].turns[0]
    assert (step.say, step.shopping_list) == ("yes", {"007": 2})


def test_one_customer_cannot_answer_for_another(server, guest):
    other = f"{guest}-other"
    for customer in (guest, other):
        server.say(customer, "add milk")
    assert server.say(guest, "clear my list")["expects_answer"]
    server.say(other, "yes")
    assert server.shopping_list(guest) == server.shopping_list(other) == {"milk": 1}
    server.say(guest, "yes")
    assert (server.shopping_list(guest), server.shopping_list(other)) == ({}, {"milk": 1})
