"""The example backends, against real servers."""

import json
import os
import subprocess
import sys
import threading
import unittest

from harness import ENVIRONMENT, FOOTFALL, ROOT, Case, Json, eventually

sys.path.append(str(ROOT / "tests/agones"))
from sidecar import Sidecar  # noqa: E402

# Stands in for the cluster. It gives the answers in the file `answers`, one for each call.
KUBECTL = """#!/bin/sh
cd "$(dirname "$0")" && test "$1 $2" = "create --filename" || exit 1
grep -q GameServerAllocation "$3" && head -n 1 answers && sed -i 1d answers
"""


class Backends(Case):
    def start(self, example: str, *flags: str) -> subprocess.Popen[str]:
        script = ROOT / "examples/python" / example
        command = [sys.executable, "-B", str(script), "--token-file", str(self.token_file), *flags]
        path = f"{self.folder}{os.pathsep}{ENVIRONMENT['PATH']}"
        backend = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT | {"PATH": path}
        )
        self.addCleanup(backend.wait)
        self.addCleanup(backend.kill)
        return backend

    def printed_by(self, backend: subprocess.Popen[str]) -> list[Json]:
        output, _ = backend.communicate(timeout=300)
        self.assertEqual(backend.returncode, 0)
        return [json.loads(line) for line in output.splitlines()]

    def test_two_ctf_matches_on_two_levels_run_at_once_and_each_loses_a_player(self) -> None:
        server = self.serve("--backend-only", game=ROOT / "examples/games/ctf")
        flags = ["--server", f"http://{server.admin}", "--bots", FOOTFALL]
        backend = self.start("backend.py", *flags, "--kick", "2", "--kick", "3", "forts", "yard")
        results = {ended["level"]: ended for ended in self.printed_by(backend)}
        # The first player of a match is in team 1, and whoever is left has nobody to stop it.
        self.assertEqual(results["forts"]["result"], {"winner": 1, "rounds": [1, 0]})
        self.assertEqual(results["yard"]["result"], {"winner": 2, "rounds": [0, 1]})
        players = {
            player["client_id"]: (player["name"], player["presence"], player["captures"])
            for ended in results.values()
            for player in ended["players"]
        }
        won, lost = ("playing", 1), ("kicked", 0)
        expected = {"1": won, "2": lost, "3": lost, "4": won}
        self.assertEqual(players, {key: (f"Player {key}", *rest) for key, rest in expected.items()})
        log = server.log()
        self.assertLess(log.rindex("joined session"), log.index("ended at tick"))
        self.assert_verifies(*(ended["recording"] for ended in results.values()))

    def start_sidecar(self) -> Sidecar:
        sidecar = Sidecar("127.0.0.9", 7654)
        sidecar.server_activate()
        threading.Thread(target=sidecar.serve_forever, daemon=True).start()
        self.addCleanup(sidecar.server_close)
        self.addCleanup(sidecar.shutdown)
        return sidecar

    def await_turns(self, sidecar: Sidecar) -> None:
        goal = sidecar.calls.count("/health") + 2
        eventually("it stays healthy", lambda: sidecar.calls.count("/health") >= goal)

    def test_on_agones_a_drained_server_stays_for_the_result(self) -> None:
        sidecar = self.start_sidecar()
        server = self.serve("--drain-timeout", "600", AGONES_SDK_HTTP_PORT=str(sidecar.server_port))
        server.create("a")
        server.process.terminate()
        self.await_turns(sidecar)
        (ended,) = server.call("GET", "results")["results"]
        self.assertEqual(ended["reason"], "shutdown")
        self.assertEqual(server.process.wait(30), 0)

    def test_on_agones_it_retries_the_allocation_and_the_server_stays_for_the_result(self) -> None:
        sidecar = self.start_sidecar()
        sidecar.status["addresses"].append({"type": "PodIP", "address": "127.0.0.1"})
        server = self.serve("--wait-timeout", "1", AGONES_SDK_HTTP_PORT=str(sidecar.server_port))
        eventually("it is ready", lambda: sidecar.counter("sessions") == (0, 64))
        statuses = [{"state": "UnAllocated"}, {"state": "Contention"}]
        statuses.append(sidecar.status | {"state": "Allocated"})
        answers = self.folder / "answers"
        answers.write_text("".join(json.dumps({"status": one}) + "\n" for one in statuses))
        (self.folder / "kubectl").write_text(KUBECTL)
        (self.folder / "kubectl").chmod(0o755)
        sidecar.allocate("first")
        sidecar.allocate("second")
        self.await_turns(sidecar)
        self.assertEqual(sidecar.counter("sessions"), (2, 64))

        port = server.admin.split(":")[1]
        backend = self.start("agones_backend.py", "--admin-port", port, "small")
        *tokens, ended = self.printed_by(backend)
        self.assertEqual([token["client_id"] for token in tokens], ["1", "2"])
        self.assertEqual((ended["level"], ended["reason"]), ("small", "unused"))
        self.assertEqual(answers.read_text(), "")

        server.create("second")
        minted = server.call("POST", "sessions/second/tokens", {"client_id": "1"})
        self.assertEqual(minted["servers"], ["127.0.0.9:7654"])
        eventually("no session is left", lambda: sidecar.counter("sessions")[0] == 0)
        self.await_turns(sidecar)
        self.assertEqual(server.call("GET", "sessions/second")["state"], "ended")
        self.assertEqual(server.process.wait(30), 0)
        self.assertEqual(sidecar.calls[-1], "/shutdown")


if __name__ == "__main__":
    unittest.main()
