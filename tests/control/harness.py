"""A real server on loopback, and a backend's calls to it. FOOTFALL names the program."""

import http.client
import json
import os
import re
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

Json = dict[str, Any]
T = TypeVar("T")
FOOTFALL = os.environ["FOOTFALL"]
ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("FOOTFALL_")}
TOKEN = "a-control-token-for-tests"
FLOOR = "v -{0} 0 -{0}\nv {0} 0 -{0}\nv {0} 0 {0}\nv -{0} 0 {0}\nf 4 3 2 1\n"
SCRIPT = """
local match = state.match { goal = "int", mode = "text", total = "int" }
state.player { points = { "int", visible = "server" }, presence = "int" }
message("add", { amount = "int" })
message("stop", {})
function on.start(params) match.goal, match.mode = params.goal or 0, params.mode or "" end
function on.join(p, params) p.points, p.team = params.points or 0, 2 end
function on.message(p, name, fields)
  assert(p == nil)
  if name == "add" then match.total = match.total + fields.amount return end
  finish { total = match.total, at = vec3(0.1, 2, 3), laps = { 1.5, true, "Zoë" }, none = {} }
end
"""


def eventually(what: str, condition: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, f"never happened: {what}"
        time.sleep(0.005)
    return value


def footfall(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [FOOTFALL, *map(str, arguments)]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=120)


class Child:
    """A `footfall` process that ends with its test."""

    def __init__(self, case: "Case", *arguments: str | Path, **variables: str) -> None:
        descriptor, name = tempfile.mkstemp(dir=case.folder)
        self.log_file = Path(name)
        self.process = subprocess.Popen(
            [FOOTFALL, *map(str, arguments)],
            stdout=descriptor,
            stderr=descriptor,
            env=ENVIRONMENT | variables,
        )
        os.close(descriptor)
        case.addCleanup(self.kill)

    def log(self) -> str:
        return self.log_file.read_text(encoding="utf-8", errors="replace")

    def await_log(self, pattern: str) -> str:
        def found() -> re.Match[str] | None:
            has_exited = self.process.poll() is not None
            match = re.search(pattern, self.log())
            assert match or not has_exited, self.log()
            return match

        match = eventually(pattern, found)
        return match[match.lastindex or 0]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Server(Child):
    def __init__(self, case: "Case", *flags: str | Path, **variables: str) -> None:
        self.case = case
        ports = ["--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"]
        super().__init__(case, "serve", *ports, "--workers", "1", *flags, **variables)
        self.admin = self.await_log(r"admin pages at http://(.*)\n")
        self.address = self.await_log(r"listening on (.*)\n")

    def send(self, method: str, path: str, body: Any = None, token: str = TOKEN) -> tuple[int, Any]:
        connection = http.client.HTTPConnection(self.admin, timeout=60)
        try:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
            connection.request(method, path, data, {"Authorization": f"Bearer {token}"})
            response = connection.getresponse()
            answer = json.load(response)
        finally:
            connection.close()
        assert response.headers["Content-Type"] == "application/json"
        self.case.observe(method, path, body, response.status, answer)
        return response.status, answer

    def call(self, method: str, path: str, body: Any = None, expect: int = 200) -> Any:
        status, answer = self.send(method, f"/v1/{path}", body)
        assert status == expect, f"{method} {path}: {status} {answer}"
        return answer

    def create(self, name: str, **order: Any) -> Any:
        return self.call("PUT", f"sessions/{name}", order, 201)

    def tell(self, session: str, name: str, **fields: Any) -> Any:
        return self.call("POST", f"sessions/{session}/messages", {"name": name, "fields": fields})

    def token_file(self, session: str, client_id: int, **grant: Any) -> Path:
        answer = self.call(
            "POST", f"sessions/{session}/tokens", {"client_id": str(client_id), **grant}
        )
        descriptor, name = tempfile.mkstemp(dir=self.case.folder)
        os.write(descriptor, answer["token"].encode())
        os.close(descriptor)
        return Path(name)

    def bot(self, token_file: Path) -> Child:
        return Child(self.case, "bot", "--behavior", "idle", "--token", token_file)

    def keyed_bot(self, session: str, client_id: int) -> Child:
        """Its token is minted with the key, so the control routes know nothing of it."""
        flags = ["--connect", self.address, "--session", session, "--first-id", str(client_id)]
        return Child(self.case, "bot", "--behavior", "idle", *flags)

    def join(self, session: str, client_id: int, **grant: Any) -> Child:
        bot = self.bot(self.token_file(session, client_id, **grant))
        bot.await_log("1 bot playing")
        return bot

    def presence(self, session: str) -> dict[str, str]:
        players = self.call("GET", f"sessions/{session}")["players"]
        return {player["client_id"]: player["presence"] for player in players}


class Case(unittest.TestCase):
    """Has a game with the levels `large`, `small` and `unreadable`."""

    maxDiff = None

    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        self.game, self.recordings = self.folder / "game", self.folder / "recordings"
        (self.game / "levels").mkdir(parents=True)
        (self.game / "game.lua").write_text(SCRIPT, encoding="utf-8")
        (self.game / "levels/large.obj").write_text(FLOOR.format(4))
        (self.game / "levels/small.obj").write_text(FLOOR.format(2))
        (self.game / "levels/unreadable.obj").write_text("f 1 2 3\n")
        self.token_file = self.folder / "control.token"
        self.token_file.write_text(f"\ufeff{TOKEN}\r\n", encoding="utf-8")

    def serve(self, *flags: str | Path, game: Path | None = None, **variables: str) -> Server:
        own = ["--game", str(game or self.game), "--record", str(self.recordings)]
        return Server(self, "--control-token-file", self.token_file, *own, *flags, **variables)

    def observe(self, method: str, path: str, body: Any, status: int, answer: Any) -> None:
        """Sees every call."""

    def assert_verifies(self, *recordings: str) -> None:
        run = footfall("replay", "verify", "--whole", *recordings)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
