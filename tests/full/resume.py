"""Usage: resume.py FOOTFALL TRIANGLES... Times a start with --resume against one without."""

import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from large_terrain import hills, write_obj

FOOTFALL = sys.argv[1]
SESSIONS, PLAYERS, ROUNDS = 64, 4, 5
KEYFRAME_TICKS = 300
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def running(arguments: list[str]) -> Iterator["subprocess.Popen[str]"]:
    """It ends with SIGKILL."""
    with subprocess.Popen([FOOTFALL, *arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(flags: list[str]) -> Iterator[tuple[str, str]]:
    """Gives the admin address and the game's, once the server listens."""
    with running(["serve", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0", *flags]) as server:
        assert server.stderr
        admin = ""
        for line in server.stderr:
            admin = line.partition("admin pages at ")[2].strip() or admin
            if "listening on " in line:
                yield admin, line.split()[-1]
                return
        sys.exit("the server did not start")


def sessions(admin: str) -> list[Any]:
    with OPENER.open(f"{admin}/sessions", timeout=60) as page:
        return [session for session in json.load(page)["sessions"] if not session["stalled"]]


def crash(flags: list[str]) -> None:
    """Kills a full server shortly before a keyframe, which leaves the most to replay."""
    bots = ["--count", str(SESSIONS * PLAYERS), "--sessions", str(SESSIONS), "--no-predict"]
    deadline = time.monotonic() + 600
    with serving(flags) as (admin, address), running(["bot", "--connect", address, *bots]):
        while time.monotonic() < deadline:
            now = sessions(admin)
            playing = [player for one in now for player in one["players"] if player["id"]]
            if len(playing) == SESSIONS * PLAYERS:
                break
            time.sleep(0.2)
        else:
            sys.exit("the bots did not all join")
        # A whole period first, so that all of them are in what is replayed.
        latest = max(session["tick"] for session in now)
        time.sleep((2 * KEYFRAME_TICKS - 20 - latest % KEYFRAME_TICKS) / 60)


def seconds_to_start(flags: list[str], expected: int) -> float:
    """Until the server answers, and each of its sessions has played a tick."""
    began = time.perf_counter()
    with serving(flags) as (admin, _):
        while len(sessions(admin)) < expected:
            assert time.perf_counter() < began + 120, "sessions are missing"
        return time.perf_counter() - began


def ratio_on(triangles: int, folder: Path) -> float:
    flags = []
    if triangles:
        write_obj(folder / "hills.obj", *hills(1 + math.ceil(math.sqrt(triangles / 2))))
        flags = ["--level", str(folder / "hills.obj")]
    crash([*flags, "--record", str(folder / "crashed")])
    flags += ["--record", str(folder / "copy")]
    cold, resumed = [], []
    for _ in range(ROUNDS):
        shutil.copytree(folder / "crashed", folder / "copy", copy_function=os.link)
        cold.append(seconds_to_start(flags, 0))
        resumed.append(seconds_to_start([*flags, "--resume"], SESSIONS))
        shutil.rmtree(folder / "copy")
    times = statistics.median(cold), statistics.median(resumed)
    ratio = times[1] / times[0]
    print(f"{triangles:,} triangles: cold {times[0]:.3f} s, resumed {times[1]:.3f} s: {ratio:.2f}")
    return ratio


def main() -> None:
    ratios = []
    for triangles in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            ratios.append(ratio_on(int(triangles), Path(folder)))
    if max(ratios) > 2:
        sys.exit("resuming took more than twice a cold start")


main()
