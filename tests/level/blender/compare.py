"""Plays the same input on each export of the course: compare.py FOOTFALL FOLDER."""

import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

PROGRAM, FOLDER = sys.argv[1], Path(sys.argv[2])

# From the spawn point; through the curtain and gate, over the ramp, to the wall; into the pit.
SCENARIO = """
ticks = 420
[[player]]
[[player]]
position = [0, 0, 7]
input = [{ tick = 0, move = [0, 1], hold = ["run"] }]
[[player]]
position = [10, 0, 0]
input = [{ tick = 0, move = [0, 1] }]
"""


def footfall(*arguments: str | Path) -> str:
    return subprocess.check_output([PROGRAM, *arguments], text=True)


def describe(level: str, *flags: str) -> Any:
    return json.loads(footfall("level", FOLDER / level, "--json", *flags))


def play(level: str) -> list[Any]:
    scenario = FOLDER / "play.toml"
    scenario.write_text(f'level = "{level}"\n{SCENARIO}')
    return [json.loads(line) for line in footfall("run", scenario, "--trace", "-").splitlines()]


def story(trace: list[Any]) -> list[tuple[int, str, int]]:
    return [(line["tick"], e["type"], e["player"]) for line in trace for e in line["events"]]


def check_markers(level: Any) -> None:
    assert level["triggers"] == ["TRIGGER_gate"] and level["kill_volumes"] == ["kill_pit"], level
    assert level["not_solid"] == ["Curtain-NoCol.001"] and not level["warnings"], level
    spawn = level["spawn_points"][0]
    assert math.dist(spawn["position"], (0, 0, 10)) < 0.001 and abs(spawn["yaw"] - 30) < 0.01, spawn


def check_course(trace: list[Any]) -> None:
    events = [(kind, player) for _, kind, player in story(trace)]
    assert {("trigger_enter", 2), ("trigger_leave", 2), ("death", 3)} <= set(events), events
    assert max(line["players"][1]["position"][1] for line in trace) > 1, "the ramp is not climbed"
    at_wall = trace[-1]["players"][1]["position"]
    assert math.dist(at_wall, (0, 0, -15.75 + 0.28)) < 0.01, at_wall


def check_movers() -> None:
    assert describe("movers.glb")["spawn_points"][1] == {"position": [3, 0, 12], "yaw": -90}
    trace = play("movers.glb")
    lift = trace[119]["platforms"][0]["position"]
    assert math.dist(lift, (-10, 0.1 + 2 * 1.5, 0)) < 0.001, lift
    heights = [prop["position"][1] for prop in trace[-1]["props"]]
    assert math.dist(heights, (0.7, 0.6, 0.5)) < 0.005, heights


def main() -> None:
    check_markers(describe("z_up.glb", "--up", "z"))
    reference = play("course.glb")
    for level in ("course.glb", "course.gltf", "course.obj"):
        check_markers(describe(level))
        trace = play(level)
        check_course(trace)
        assert story(trace) == story(reference), level
        pairs = [p for a, b in zip(trace, reference) for p in zip(a["players"], b["players"])]
        assert all(a["state"] == b["state"] for a, b in pairs), level
        gap = max(math.dist(a["position"], b["position"]) for a, b in pairs)
        assert gap < 0.001, (level, gap)
        print(f"{level}: the same states and events as course.glb, and within {gap * 1000:.3f} mm")
    check_movers()


main()
