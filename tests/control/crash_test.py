"""What a backend has been told stays true after kill -9."""

import http.client
import json
import os
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from harness import Case, Child, Json, Server, eventually

SESSIONS = 6
ROUNDS = int(os.environ.get("ROUNDS", 12))


class Crashes(Case):
    def test_a_journal_or_a_result_that_is_nested_without_end_is_passed_over(self) -> None:
        server = self.serve()
        server.create("a")
        server.call("DELETE", "sessions/a")
        server.kill()
        (result,) = self.recordings.glob("*.result.json")
        sound = result.read_text().strip()
        deep = '{"deep": ' + "[" * 200_000 + "]" * 200_000 + "," + sound[1:]
        result.write_text(deep)
        (self.recordings / "a.journal").write_text(f'{{"match": {sound}}}\n{{"ended": {deep}}}\n')
        server = self.serve("--resume")
        self.assertIn("a.journal: it is damaged", server.log())
        self.assertIn("cannot be read as a session's result", server.log())

    def test_a_journal_or_a_result_with_an_impossible_number_is_passed_over(self) -> None:
        server = self.serve()
        server.create("a")
        server.call("DELETE", "sessions/a")
        server.kill()
        (result,) = self.recordings.glob("*.result.json")
        sound = json.loads(result.read_text())
        result.unlink()
        changes = [{"created_at": number} for number in (1.8e40, 2**63 - 1, 2**64 - 1, -1, 0.5)]
        changes += [{"max_players": number} for number in (1e20, 2**32 + 2, -2)]
        for index, change in enumerate(changes):
            match = json.dumps(sound | change | {"id": str(index + 1)})
            (self.recordings / f"m{index}.result.json").write_text(match)
            lines = f'{{"match": {match}}}\n{{"ended": {match}}}\n'
            (self.recordings / f"m{index}.journal").write_text(lines)
        server = self.serve("--resume")
        self.assertEqual(server.call("GET", "results")["results"], [])
        for index in range(len(changes)):
            self.assertIn(f"m{index}.journal: it is damaged", server.log())
            self.assertIn(f"m{index}.result.json: it cannot be read", server.log())

    def test_a_resumed_session_keeps_its_settings_its_kicks_and_those_who_left(self) -> None:
        server = self.serve()
        order = {"level": "small", "params": {"goal": 4}, "max_players": 2}
        for name in ("played", "waiting"):
            server.create(name, **order)
        server.join("played", 1, params={"points": 9}).process.terminate()
        eventually("it leaves", lambda: not server.presence("played"))
        server.join("played", 2)
        server.join("played", 3)
        eventually("the journal has it", lambda: self.journals_with(b'"left"'))
        server.tell("played", "add", amount=1)
        server.call("DELETE", "sessions/played/players/3")
        for _ in range(2):
            server.kill()
            server = self.serve("--resume", "--backend-only")
            self.assertEqual(server.call("PUT", "sessions/waiting", order)["tick"], 0)
            self.assertEqual(server.call("PUT", "sessions/played", order)["state"], "running")
            self.assertEqual(server.presence("played"), {"2": "away"})
        server.keyed_bot("played", 3).await_log("kicked")
        server.join("played", 4)
        server.keyed_bot("played", 5).await_log("the session is full")
        ended = server.call("DELETE", "sessions/played")
        self.assertEqual(
            [(one["client_id"], one["presence"], one["points"]) for one in ended["players"]],
            [("1", "left", 9), ("2", "away", 0), ("3", "kicked", 0), ("4", "playing", 0)],
        )
        self.assertEqual(len(ended["recordings"]), 3)
        server.tell("waiting", "add", amount=1)
        self.assertEqual(server.call("GET", "sessions/waiting")["match"]["goal"], 4)

        # Taking the last recording away does not bring the session back from the others.
        Path(ended["recording"]).unlink()
        server.kill()
        self.assertEqual(self.serve("--resume").call("GET", "sessions/played"), ended)

    def test_a_crash_between_closing_the_recording_and_the_result_loses_neither(self) -> None:
        server = self.serve()
        server.create("a")
        (journal,) = self.recordings.glob("*.journal")
        os.link(journal, self.folder / "kept")
        server.tell("a", "stop")
        ended = server.call("DELETE", "sessions/a")
        server.kill()
        for has_result in (True, False):
            os.link(self.folder / "kept", journal)
            if not has_result:
                Path(ended["recording"]).with_suffix(".result.json").unlink()
            server = self.serve("--resume")
            (found,) = server.call("GET", "results")["results"]
            self.assertEqual(found | {"cursor": ""}, ended | {"cursor": ""})
            self.assertFalse(journal.exists())
            server.kill()

    def journals_with(self, text: bytes) -> int:
        count = 0
        for journal in self.recordings.glob("*.journal"):
            try:
                count += text in journal.read_bytes()
            except FileNotFoundError:
                pass
        return count

    def kill_while_ending(self, server: Server, names: list[str], draw: Random) -> list[Json]:
        """Returns the results that the server reported first."""

        def end(name: str) -> Json | None:
            try:
                return server.call("DELETE", f"sessions/{name}")
            except (OSError, http.client.HTTPException, json.JSONDecodeError):
                return None

        def results() -> int:
            return sum(name.endswith(".json") for name in os.listdir(self.recordings))

        goal, delay = results() + draw.randrange(len(names)), draw.uniform(0, 0.002)
        with ThreadPoolExecutor(len(names)) as pool:
            answers = pool.map(end, names)
            # Sessions end one after another, so the kill falls somewhere in the next one's end.
            deadline = time.monotonic() + 60
            while results() < goal or not (results() > goal or self.journals_with(b'"ended"')):
                self.assertLess(time.monotonic(), deadline)
            time.sleep(delay)
            server.kill()
            return [answer for answer in answers if answer]

    def kill_while_resuming(self, draw: Random) -> None:
        """As soon as it has changed the folder, or a little later."""
        before = set(os.listdir(self.recordings))
        ports = ["--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"]
        flags = ["--game", self.game, "--record", self.recordings, "--resume"]
        server = Child(self, "serve", *ports, *flags, "--control-token-file", self.token_file)
        while set(os.listdir(self.recordings)) == before and "listening" not in server.log():
            self.assertIsNone(server.process.poll(), server.log())
        time.sleep(draw.uniform(0, 0.003))
        server.kill()

    def test_a_kill_at_any_moment_of_a_match_s_end_loses_no_session_and_no_result(self) -> None:
        draw = Random(18)
        totals: dict[str, int] = {}
        reported: dict[str, Json] = {}
        polled: list[str] = []
        cursor, live = "0", []
        for turn in range(ROUNDS + 1):
            if turn % 2 == 1:
                self.kill_while_resuming(draw)
            server = self.serve("--resume")
            page = server.call("GET", f"results?after={cursor}")
            cursor = page["cursor"]
            polled += [ended["name"] for ended in page["results"]]
            live = []
            for name, total in totals.items():
                session = server.call("GET", f"sessions/{name}")
                self.assertEqual(session["match"]["total"], total, f"{name} in round {turn}")
                if name in reported or session["state"] == "ended":
                    self.assertEqual(session, reported.setdefault(name, session))
                else:
                    live.append(name)
            while len(live) < SESSIONS:
                live.append(name := f"s{len(totals)}")
                totals[name] = draw.randrange(1, 1000)
                server.create(name, level=draw.choice(["large", "small"]))
                server.tell(name, "add", amount=totals[name])
                server.tell(name, "stop")
            if turn < ROUNDS:
                reported |= {one["name"]: one for one in self.kill_while_ending(server, live, draw)}

        reported |= {name: server.call("DELETE", f"sessions/{name}") for name in live}
        polled += [one["name"] for one in server.call("GET", f"results?after={cursor}")["results"]]
        self.assertEqual(sorted(polled), sorted(totals))
        self.assertEqual({name: one["result"]["total"] for name, one in reported.items()}, totals)
        self.assert_verifies(*(one["recording"] for one in reported.values()))
        self.assertEqual(list(self.recordings.glob("*.journal")), [])


if __name__ == "__main__":
    unittest.main()
