"""Usage: lifecycle.py FOOTFALL. Takes a real server from start to shutdown under the stand-in."""

import base64
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sidecar import Sidecar

FOOTFALL = sys.argv[1]
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("FOOTFALL_")}
PUBLIC = ("203.0.113.7", 7654)  # Only ever named in tokens; nothing is sent there.


def await_that(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"never happened: {what}"
        time.sleep(0.02)


@contextmanager
def running(command: str, log: Path, **variables: str) -> Iterator[subprocess.Popen[bytes]]:
    with log.open("wb") as output:
        process = subprocess.Popen(
            [FOOTFALL, *command.split()], stdout=output, stderr=output, env=ENVIRONMENT | variables
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()
        print(log.read_text(encoding="utf-8"))


def is_challenged(port: int, named: tuple[str, int]) -> bool:
    """Whether the server on this loopback port answers a token that names that address."""
    command = [FOOTFALL, "token", "--server", f"{named[0]}:{named[1]}"]
    token = base64.b64decode(subprocess.check_output(command, env=ENVIRONMENT))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as client:
        client.settimeout(1)
        client.sendto(b"\0" + token[:21] + token[29:1085], ("127.0.0.1", port))
        try:
            return client.recv(2000)[0] & 15 == 2
        except TimeoutError:
            return False


def await_turns(sidecar: Sidecar, count: int) -> None:
    goal = sidecar.calls.count("/health") + count
    await_that("health is sent", lambda: sidecar.calls.count("/health") >= goal)


def host_a_session(sidecar: Sidecar, port: int, folder: Path) -> None:
    booked = sidecar.counter("sessions")
    with running(f"bot --connect 127.0.0.1:{port} --count 2", folder / "bots.log") as bots:
        await_that("the players are counted", lambda: sidecar.counter("players") == (2, 15))
        await_turns(sidecar, 2)
        assert sidecar.counter("sessions") == booked
        bots.terminate()
        bots.wait(60)


def main(folder: Path) -> None:
    sidecar = Sidecar(*PUBLIC)
    log = folder / "serve.log"
    command = "serve --listen 127.0.0.1:0 --admin off"
    command += " --max-sessions 3 --max-players 5 --empty-timeout 0"
    with running(command, log, AGONES_SDK_HTTP_PORT=str(sidecar.server_port)) as server:
        await_that("the sidecar is missed", lambda: "will keep trying" in log.read_text())
        await_that("the server listens", lambda: re.search(r"listening on .*\n", log.read_text()))
        port = int(re.findall(r"listening on 127.0.0.1:(\d+)", log.read_text())[0])
        sidecar.server_activate()
        threading.Thread(target=sidecar.serve_forever, daemon=True).start()
        await_that("ready is reported", lambda: sidecar.status["state"] == "Ready")
        await_that("the capacity is set", lambda: sidecar.counter("sessions") == (0, 3))
        await_that("the public address is taken", lambda: is_challenged(port, PUBLIC))
        await_turns(sidecar, 2)

        sidecar.allocate("first")
        sidecar.allocate("second")
        await_turns(sidecar, 2)
        host_a_session(sidecar, port, folder)
        await_that("one place is freed", lambda: sidecar.counter("sessions") == (1, 3))
        # It is empty, but must wait for the session of the second allocation.
        await_turns(sidecar, 2)
        host_a_session(sidecar, port, folder)
        assert server.wait(60) == 0
    assert sidecar.calls.count("/ready") == 1
    assert sidecar.calls.index("/shutdown") == len(sidecar.calls) - 1
    assert not sidecar.faults, sidecar.faults


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary))
