"""What would pile up or stay stuck in a server that runs for months."""

import asyncio
import logging
import os
import signal
import sys
from pathlib import Path

import pytest
from starlette.responses import PlainTextResponse

from tact.assistant.errors import TactError
from tact.assistant.gateway.guarded import guarded_app
from tact.assistant.runtime import children, listening
from tact.assistant.runtime.listening import LOOPBACK, address_of, serving, tcp_socket
from tact.assistant.runtime.log_lines import QUIET_S, OnceAMinute
from tact.assistant.runtime.stack import in_background, running_worker
from tact.assistant.settings import Settings
from tests.deployment.faults import WAIT_LIMIT_S

ECHO = """
import os, socket, sys, tempfile
litter = tempfile.mkdtemp()
server = socket.create_server(("127.0.0.1", int(sys.argv[1])))
while True:
    with server.accept()[0] as caller:
        caller.sendall(f"{os.getpid()} {litter}".encode())
"""
HEAD = b"POST / HTTP/1.1\r\nHost: shop\r\nContent-Length: 2\r\n\r\n"


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario, WAIT_LIMIT_S))


def test_a_stuck_child_is_replaced_and_leaves_no_files(monkeypatch):
    monkeypatch.setattr(children, "CHECK_S", 0.01)
    port, met = listening.free_port(), {}

    async def answers():
        try:
            async with asyncio.timeout(0.5):
                reader, writer = await asyncio.open_connection(LOOPBACK, port)
                pid, litter = (await reader.read()).decode().split(maxsplit=1)
                writer.close()
        except (OSError, ValueError):
            return False
        met[int(pid)] = Path(litter)
        return True

    async def scenario():
        child = children.Child("Echo", [sys.executable, "-c", ECHO, str(port)], os.environ, answers)
        async with in_background(child.keep_running()):
            assert await child.first_start
            os.kill(*met, signal.SIGSTOP)
            while len(met) < 2:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    run(scenario())
    assert not any(litter.exists() for litter in met.values())


def test_callers_that_never_finish_a_request_are_dropped_and_those_who_await_a_reply_are_not(monkeypatch):
    monkeypatch.setattr(listening, "SWEEP_TICKS", 2)

    async def scenario():
        may_reply, listener = asyncio.Event(), tcp_socket(LOOPBACK, 0)

        async def app(scope, receive, send):
            while (await receive()).get("more_body"):
                pass
            if scope["method"] == "POST":
                await may_reply.wait()
            await PlainTextResponse("done")(scope, receive, send)

        async def call(*pieces):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            for piece in pieces[:-1]:
                writer.write(piece)
                await reader.readuntil(b"done")
            writer.write(pieces[-1])
            return reader, writer

        async with serving(app, listener):
            patient = await call(HEAD + b"{}")
            stalled = [(b"",), (HEAD[:20],), (HEAD + b"{",), (b"GET / HTTP/1.1\r\nHost: shop\r\n\r\n", HEAD[:20])]
            for reader, _ in [await call(*pieces) for pieces in stalled]:
                assert await reader.read() == b""
            may_reply.set()
            await patient[0].readuntil(b"done")

    run(scenario())


def test_a_request_that_outlasts_the_stop_gets_503(shop, monkeypatch, caplog):
    monkeypatch.setattr(listening, "GRACE_S", 0.1)

    async def scenario():
        app, listener, has_come = guarded_app(shop, "Stopping", 100), tcp_socket(LOOPBACK, 0), asyncio.Event()

        @app.get("/health/never")
        async def never():
            has_come.set()
            await asyncio.Event().wait()

        async with serving(app, listener):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            writer.write(b"GET /health/never HTTP/1.1\r\nHost: shop\r\n\r\n")
            await has_come.wait()
        return await reader.readline()

    assert b"503" in run(scenario())
    assert "Traceback" not in caplog.text


def test_a_fault_that_repeats_is_logged_once_a_minute_with_its_count():
    def shown(at, cause):
        record = logging.makeLogRecord({"msg": "Turn %s failed: %s", "args": (os.urandom(16).hex(), cause)})
        record.created = 1000 + at
        return log.filter(record) and record.getMessage().partition(": ")[2]

    log = OnceAMinute()
    assert [shown(at, "down") for at in range(3)] == ["down", False, False]
    assert shown(3, "100% full") == "100% full"
    assert shown(QUIET_S, "down") == "down (2 more since it was last logged)"


@pytest.mark.parametrize("url", ["127.0.0.1:8000", "localhost:8000", "http://127.0.0.1:80a0", "http://a:b@127.0.0.1"])
def test_a_malformed_worker_url_is_refused_at_the_start(tmp_path, url):
    with pytest.raises(TactError, match="TACT_WORKER_URL"):
        run(running_worker(Settings(home=tmp_path, worker_url=url)).__aenter__())


def test_some_other_web_server_is_not_taken_for_the_worker(tmp_path):
    async def scenario():
        listener = tcp_socket(LOOPBACK, 0)
        settings = Settings(home=tmp_path, worker_url=address_of(listener))
        async with serving(PlainTextResponse("Welcome"), listener), running_worker(settings) as worker:
            return await worker.answers()

    assert not run(scenario())
