"""Edits of a game while a backend's sessions run."""

import signal
import unittest

from harness import FLOOR, SCRIPT, Case, eventually

NEGATED = SCRIPT.replace("= match.total,", "= -match.total,")


class Reloads(Case):
    def await_parts(self, session: str, count: int) -> None:
        pattern = f"{session}-*.ffr"
        eventually("it reloads", lambda: len(list(self.recordings.glob(pattern))) == count)

    def test_a_waiting_session_is_reloaded_and_its_result_lists_both_recordings(self) -> None:
        server = self.serve("--watch")
        server.create("a", level="small")
        server.tell("a", "add", amount=5)
        (self.game / "game.lua").write_text(NEGATED, encoding="utf-8")
        self.await_parts("a", 2)
        server.tell("a", "stop")
        ended = server.call("DELETE", "sessions/a")
        self.assertEqual((ended["result"]["total"], len(ended["recordings"])), (-5, 2))
        self.assert_verifies(*ended["recordings"])

    def test_a_level_s_edit_reaches_its_own_sessions_even_after_a_resume(self) -> None:
        server = self.serve("--watch")
        server.create("a", level="small", params={"goal": 4})
        server.create("b", level="large")
        server.join("a", 1, params={"points": 9})
        server.call("DELETE", "sessions/a/players/2")
        (self.game / "levels/small.obj").write_text(FLOOR.format(3))
        self.await_parts("a", 2)
        self.assertEqual(server.presence("a"), {"1": "playing"})
        server.tell("a", "add", amount=5)
        server.kill()

        server = self.serve("--watch", "--resume")
        self.await_parts("a", 3)
        server.call("POST", "sessions/a/tokens", {"client_id": "2"}, 403)
        server.join("a", 1)
        (self.game / "levels/small.obj").write_text(FLOOR.format(5))
        self.await_parts("a", 4)
        ended = server.call("DELETE", "sessions/a")
        self.assertEqual(ended["match"], {"goal": 4, "mode": "", "total": 5})
        self.assertEqual([player["points"] for player in ended["players"]], [9])
        self.assertEqual(len(ended["recordings"]), 4)
        self.assert_verifies(ended["recordings"][0], *ended["recordings"][2:])
        self.assertEqual(len(server.call("DELETE", "sessions/b")["recordings"]), 2)

    def test_sighup_gives_new_sessions_the_edited_script_and_an_added_level(self) -> None:
        server = self.serve()
        server.create("old", level="small")
        (self.game / "game.lua").write_text(NEGATED, encoding="utf-8")
        (self.game / "levels/added.obj").write_text(FLOOR.format(3))
        server.call("PUT", "sessions/new", {"level": "added"}, 400)
        server.process.send_signal(signal.SIGHUP)
        server.await_log("reloaded the game for new sessions")
        server.create("new", level="added")
        for name, total in [("old", 5), ("new", -5)]:
            server.tell(name, "add", amount=5)
            server.tell(name, "stop")
            self.assertEqual(server.call("DELETE", f"sessions/{name}")["result"]["total"], total)


if __name__ == "__main__":
    unittest.main()
