import json
import signal
import socket
import subprocess
import sys
import tomllib
from importlib.metadata import version
from itertools import chain
from pathlib import Path

import psutil
import pytest

from tact.assistant.errors import TactError
from tact.assistant.gateway.records import load_state
from tact.assistant.runtime.welcome import GUEST
from tact.assistant.settings import load_settings
from tests.support.planted import customer
from tests.support.server import TACT, environment, survivors, tact


def test_piped_chat_answers_explains_and_survives_bad_lines_inside_another_rasa_project(trained, tmp_path):
    for package in ("actions", "models", "tact", "rasa"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").write_text("raise SystemExit('the wrong package was imported')")
    lines = ["what does the milk cost", "/why", "", "x" * 5000, "/customer nobody", "yes", "what's on my list"]

    done = tact(trained.home, "chat", "--customer", customer(1), stdin="\n".join(lines), cwd=tmp_path, holdout=0)

    assert "2.00" in done.stdout
    assert "spqi-1" in done.stdout
    assert "milk" in done.stdout.splitlines()[-1]
    assert "the limit is 4,000" in done.stderr
    assert "no customer 'nobody'" in done.stderr
    assert done.returncode == 1


def chatting(shop):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([TACT, "chat"], env=environment(shop.home), **pipes)


def test_after_a_thousand_turns_rasa_is_sent_and_holds_no_more_than_after_a_hundred(trained):
    def talk(turns):
        for line in ["add milk", "what does the dog food cost", "remove the milk", "hello"] * (turns // 4):
            print(line, file=chat.stdin)
        print("/customer nobody", file=chat.stdin, flush=True)
        assert "nobody" in chat.stderr.readline()  # so every turn before it is over
        (rasa,) = (child for child in psutil.Process(chat.pid).children() if "tact_rasa" in child.cmdline())
        return len(json.dumps(load_state(trained, GUEST))), rasa.memory_info().rss

    with chatting(trained) as chat:
        (early_state, early_memory), (late_state, late_memory) = talk(100), talk(900)
        chat.communicate()
    assert 100 < late_state <= early_state
    assert late_memory < early_memory + 10e6


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_process_behind(trained, stop):
    with chatting(trained) as chat:
        print("hello", file=chat.stdin, flush=True)
        assert chat.stdout.readline()
        children = psutil.Process(chat.pid).children(recursive=True)
        chat.send_signal(stop)
        assert chat.wait(30) == 0
        assert len(children) >= 3
        assert not survivors(children)
        assert "Traceback" not in chat.stderr.read()


def assert_one_line_error(done, cause):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    assert cause in done.stderr


def test_a_busy_port_is_named(shop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_line_error(tact(shop.home, "serve", "--port", port), str(port))


def test_an_unknown_customer_is_named(trained):
    assert_one_line_error(tact(trained.home, "chat", "--customer", "nobody", stdin=""), "nobody")


def test_a_wrong_setting_is_named(shop):
    assert_one_line_error(tact(shop.home, "key", "list", offer_policy="sometimes"), "TACT_OFFER_POLICY")
    assert_one_line_error(tact(shop.home, "key", "list", database_url="postgresql://tact:secret/shop"), "URL is not")
    (shop.home / "settings.toml").write_text("rate_limit = = 3")
    assert_one_line_error(tact(shop.home, "key", "list"), "settings.toml")


@pytest.mark.parametrize(
    ("variables", "file", "cause"),
    [
        ({"TACT_TIMEZONE": "Asia/Shanghai"}, b"", "Did you mean TACT_TIME_ZONE"),
        ({"TACT_HOEM": "elsewhere"}, b"", "Did you mean TACT_HOME"),
        ({"TACT_CURRENCY": "EUO"}, b"", "not an ISO 4217 code"),
        ({"TACT_DATABASE_URL": "mysql://db/shop"}, b"", "must start with postgresql://"),
        ({}, b'timezone = "UTC"', "Did you mean time_zone"),
        ({}, b"# caf\xe9", "not valid TOML"),
    ],
)
def test_a_mistyped_setting_is_never_passed_over(tmp_path, monkeypatch, variables, file, cause):
    for name, value in (variables | {"TACT_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    (tmp_path / "settings.toml").write_bytes(file)
    with pytest.raises(TactError, match=cause):
        load_settings()


def test_settings_are_read_as_people_and_hosts_write_them(tmp_path, monkeypatch):
    for name in ("HOME", "KEY", "PORT", "SERVICE_HOST", "WORKER_DEVICE"):
        monkeypatch.setenv(f"TACT_{name}", str(tmp_path))
    (tmp_path / "settings.toml").write_text('currency = "eur"\ndatabase_url = "postgres://db/shop"', "utf-8-sig")
    settings = load_settings()
    assert (settings.currency, settings.database_url) == ("EUR", "postgresql://db/shop")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["improt"], "'import'? See `tact --help`."),
        (["serve", "--port", "x"], "`tact serve --help`"),
        (["score"], "table"),
    ],
)
def test_a_mistyped_command_gets_one_line(tmp_path, words, cause):
    done = tact(tmp_path, *words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    assert cause in done.stderr


def test_the_bare_command_gives_help_and_an_option_the_version(tmp_path):
    bare = tact(tmp_path)
    assert ("Commands" in bare.stdout, bare.stderr) == (True, "")
    assert tact(tmp_path, "--version").stdout == f"tact {version('tact-assistant')}\n"


def test_on_another_python_pip_has_no_library_to_fail_on_before_it_names_the_version():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    marker = f"; python_version == '{project['requires-python'].strip('=.*')}'"
    libraries = chain(project["dependencies"], *project["optional-dependencies"].values())
    assert [library for library in libraries if not library.endswith(marker)] == []


def test_a_damaged_database_is_named_and_left_as_it_is(tmp_path):
    (tmp_path / "tact.db").write_text("not a database, but somebody's notes")
    assert_one_line_error(tact(tmp_path, "key", "list"), "database")
    assert (tmp_path / "tact.db").read_text() == "not a database, but somebody's notes"


@pytest.mark.parametrize(
    ("modules", "unwanted"),
    [
        ("tact.assistant.cli", {"sqlalchemy", "numpy", "polars", "fastapi"}),
        ("tact.assistant.runtime.programs, tact.actions.plugin_server", {"torch", "dgl", "transformers", "sklearn"}),
    ],
)
def test_the_command_line_and_the_server_leave_heavy_libraries_alone(modules, unwanted):
    script = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not unwanted.intersection(loaded)
