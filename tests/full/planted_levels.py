"""Writes seeded levels with one planted fault each, and the same levels sound.

    planted_levels.py FOLDER [SEED...]

For each seed, from 1 to 20 by default, it writes faulty-N.obj, sound-N.obj and fault-N.json. The
last has the finding that `footfall explore` owes: its `kind`, `position` and `within`.

A level is a walled yard of 40 to 56 m, turned by any angle, with rooms, a terrace and one spawn
point in the corner farthest from the fault. Both versions have decoys that only look like faults.
The sizes suit the default tuning: a capsule 0.56 m wide that slides at 0.6 m and jumps 1.2 m.
"""

import json
import math
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]
Box = tuple[float, float, float, float, float, float]
Tile = tuple[int, int]

TILE = 8.0
WALL_HEIGHT = 4.0
WALL = 0.4
SLAB = -0.5


@dataclass
class Yard:
    """The outer wall that gets the faults is the one at z = 0. Each feature takes one tile."""

    tiles: int
    sound: bool
    dice: random.Random
    boxes: list[Box] = field(default_factory=list)
    faces: list[list[Point]] = field(default_factory=list)
    kill: list[Box] = field(default_factory=list)
    holes: dict[Tile, Box] = field(default_factory=dict)
    openings: list[tuple[float, float, float, float]] = field(default_factory=list)

    def between(self, low: float, high: float) -> float:
        return self.dice.uniform(low, high)

    def cut(self, tile: Tile, width: float, length: float) -> Box:
        """Opens the floor somewhere in the tile, at least 1 m from its sides."""
        x = tile[0] * TILE + self.between(1, TILE - 1 - width)
        z = tile[1] * TILE + self.between(1, TILE - 1 - length)
        self.holes[tile] = (x, SLAB, z, x + width, 0, z + length)
        return self.holes[tile]

    def ring(self, inside: Box, low: float, high: float) -> None:
        x0, _, z0, x1, _, z1 = inside
        self.boxes += [
            (x0 - WALL, low, z0 - WALL, x1 + WALL, high, z0),
            (x0 - WALL, low, z1, x1 + WALL, high, z1 + WALL),
            (x0 - WALL, low, z0, x0, high, z1),
            (x1, low, z0, x1 + WALL, high, z1),
        ]

    def dig(self, tile: Tile, width: float, length: float, depth: float) -> Box:
        hole = x0, _, z0, x1, _, z1 = self.cut(tile, width, length)
        self.ring(hole, -depth, SLAB)
        self.boxes.append((x0 - WALL, SLAB - depth, z0 - WALL, x1 + WALL, -depth, z1 + WALL))
        return (x0, -depth, z0, x1, 0, z1)

    def footholds(self, pit: Box) -> None:
        """Ledges in a corner, each a jump above the last."""
        x0, bottom, z0, _, _, _ = pit
        count = math.ceil(-bottom / 1.05) - 1
        for i in range(count):
            top = bottom * (i + 1) / (count + 1)
            self.boxes.append((x0 + 0.7 * i, bottom, z0, x0 + 0.7 * (i + 1), top, z0 + 0.7))


def middle(box: Box) -> Point:
    return ((box[0] + box[3]) / 2, box[1], (box[2] + box[5]) / 2)


def opening(yard: Yard, tile: Tile, width: float, low: float, high: float) -> Point:
    x = tile[0] * TILE + yard.between(2, 5)
    yard.openings.append((x, x + width, low, high))
    if yard.sound:
        yard.boxes.append((x, low, -WALL, x + width, high, 0))
    return (x + width / 2, low, -WALL)


def slit(yard: Yard, tile: Tile) -> Point:
    """A gap in the wall that is 4 to 12 cm wider than a player, behind a screen."""
    x, y, z = opening(yard, tile, yard.between(0.6, 0.68), 0, WALL_HEIGHT)
    yard.boxes.append((x - 1.5, 0, 1.1, x + 1.5, 2.2, 1.3))
    return (x, y, z)


def crawlway(yard: Yard, tile: Tile) -> Point:
    """A gap under the wall that only a slide fits."""
    return opening(yard, tile, yard.between(0.7, 0.9), 0, yard.between(0.65, 0.8))


def window(yard: Yard, tile: Tile) -> Point:
    """A gap that takes a jump from a crate."""
    x, y, z = opening(yard, tile, yard.between(0.75, 0.9), 1.9, 3.9)
    yard.boxes.append((x + 0.6, 0, 1.5, x + 1.5, 0.95, 2.4))
    return (x, y, z)


def floor_hole(yard: Yard, tile: Tile) -> Point:
    """A hole that a running player crosses without falling."""
    hole = yard.cut(tile, yard.between(0.62, 0.75), yard.between(0.62, 0.75))
    if yard.sound:
        yard.boxes.append(hole)
    return middle(hole)


def deep_pit(yard: Yard, tile: Tile) -> Point:
    """A pit that is a little too deep. The sound one has footholds."""
    pit = yard.dig(tile, yard.between(2.5, 5), yard.between(2.5, 5), yard.between(1.6, 2.9))
    if yard.sound:
        yard.footholds(pit)
    return middle(pit)


def well(yard: Yard, tile: Tile) -> Point:
    """A narrow shaft behind a parapet. The sound one has a lid."""
    pit = yard.dig(tile, yard.between(0.7, 0.9), yard.between(0.7, 0.9), 3)
    yard.ring(pit, 0, 1)
    if yard.sound:
        yard.boxes.append((pit[0], 0.8, pit[2], pit[3], 1, pit[5]))
    return middle(pit)


def funnel(yard: Yard, tile: Tile) -> Point:
    """A pit whose sides are too steep to walk. Those of the sound one are not."""
    x0, _, z0, x1, _, z1 = yard.cut(tile, 5.5, 5.5)
    steep = yard.between(52, 60)
    depth = 2.2 * math.tan(math.radians(38 if yard.sound else steep))
    rim: list[Point] = [(x0, 0, z0), (x0, 0, z1), (x1, 0, z1), (x1, 0, z0)]
    x, z = (x0 + x1) / 2, (z0 + z1) / 2
    bed: list[Point] = [(x + (a - x) / 5, -depth, z + (c - z) / 5) for a, _, c in rim]
    yard.faces += [bed] + [[rim[i - 1], rim[i], bed[i], bed[i - 1]] for i in range(4)]
    return (x, -depth, z)


def pen(yard: Yard, tile: Tile) -> Point:
    """A pit at the level of the floor: a fence with a crate outside. The sound one has two."""
    x, z = tile[0] * TILE + 3.5, tile[1] * TILE + 3.5
    inside = (x, 0, z, x + yard.between(2, 3), 0, z + yard.between(2, 3))
    yard.ring(inside, 0, 1.9)
    yard.boxes.append((x - 2.6, 0, z, x - 1.8, 0.9, z + 0.8))
    if yard.sound:
        yard.boxes.append((x, 0, z, x + 0.7, 0.9, z + 0.7))
    return middle(inside)


def pillars(yard: Yard, tile: Tile) -> Point:
    """Three jumps up narrow pillars, and a fourth onto the wall. The sound one lacks the third."""
    x, z = tile[0] * TILE + 1, yard.between(1.6, 2.2)
    places = [(x, 1.0, z + 3.6), (x + 2.6, 2.0, z + 2.6), (x + 4.6, 3.0, z)]
    for a, top, c in places[: 2 if yard.sound else 3]:
        yard.boxes.append((a, 0, c, a + 0.6, top, c + 0.6))
    return (x + 4.9, WALL_HEIGHT, -WALL)


def long_jump(yard: Yard, tile: Tile) -> Point:
    """Stairs to a deck that is a running jump from the wall. The sound one has a rail there."""
    x, z = tile[0] * TILE + 1, yard.between(3.3, 3.8)
    for step in range(14):
        yard.boxes.append((x + 0.3 * step, 0, 6.5, x + 0.3 * (step + 1), 0.25 * (step + 1), 7.7))
    yard.boxes.append((x + 4.2, 0, z, x + 5.4, 3.5, 7.7))
    if yard.sound:
        yard.boxes.append((tile[0] * TILE - 8, WALL_HEIGHT, -WALL, tile[0] * TILE + 16, 8, 0))
    return (x + 4.8, WALL_HEIGHT, -WALL)


Plant = Callable[[Yard, Tile], Point]

# Each fault, the finding that it makes, and how far from the fault that may be.
FAULTS: list[tuple[Plant, str, float]] = [
    (slit, "escape", 2),
    (deep_pit, "trap", 4),
    (pillars, "escape", 8),
    (crawlway, "escape", 2),
    (well, "trap", 1),
    (long_jump, "escape", 8),
    (floor_hole, "escape", 1.5),
    (funnel, "trap", 1.5),
    (window, "escape", 2),
    (pen, "trap", 2.5),
]


def shallow_pit(yard: Yard, tile: Tile) -> None:
    yard.dig(tile, yard.between(1, 4), yard.between(1, 4), 1.1)


def pit_with_footholds(yard: Yard, tile: Tile) -> None:
    yard.footholds(yard.dig(tile, yard.between(3, 5), yard.between(3, 5), 3))


def deadly_hole(yard: Yard, tile: Tile) -> None:
    x0, _, z0, x1, _, z1 = hole = yard.cut(tile, 2, 2)
    yard.ring(hole, -4, SLAB)
    yard.kill.append((x0, -3.5, z0, x1, -3, z1))


def terrace(yard: Yard, tile: Tile) -> None:
    """One way down on three sides, and stairs on the fourth."""
    x, z = tile[0] * TILE + 1, tile[1] * TILE + 2
    for step in range(8):
        yard.boxes.append((x + 0.3 * step, 0, z, x + 0.3 * (step + 1), 0.25 * (step + 1), z + 1.5))
    yard.boxes.append((x + 2.4, 0, z, x + 6, 2, z + 4))


def clutter(yard: Yard, tile: Tile) -> None:
    for _ in range(3):
        x, z = tile[0] * TILE + yard.between(1, 6), tile[1] * TILE + yard.between(1, 6)
        side = yard.between(0.5, 1)
        yard.boxes.append((x, 0, z, x + side, yard.between(0.3, 1), z + side))


def add_floor(yard: Yard) -> None:
    for i in range(yard.tiles):
        for j in range(yard.tiles):
            x0, z0, x1, z1 = i * TILE, j * TILE, (i + 1) * TILE, (j + 1) * TILE
            if (i, j) not in yard.holes:
                yard.boxes.append((x0, SLAB, z0, x1, 0, z1))
                continue
            left, _, near, right, _, far = yard.holes[i, j]
            yard.boxes += [
                (x0, SLAB, z0, left, 0, z1),
                (right, SLAB, z0, x1, 0, z1),
                (left, SLAB, z0, right, 0, near),
                (left, SLAB, far, right, 0, z1),
            ]


def add_walls(yard: Yard) -> None:
    size = yard.tiles * TILE
    yard.boxes += [
        (-WALL, SLAB, size, size + WALL, WALL_HEIGHT, size + WALL),
        (-WALL, SLAB, 0, 0, WALL_HEIGHT, size),
        (size, SLAB, 0, size + WALL, WALL_HEIGHT, size),
    ]
    start = -WALL
    # The first opening is a decoy, 6 cm narrower than a player.
    for left, right, low, high in [(3, 3.5, 0, WALL_HEIGHT), *yard.openings]:
        yard.boxes.append((start, SLAB, -WALL, left, WALL_HEIGHT, 0))
        yard.boxes.append((left, SLAB, -WALL, right, low, 0))
        if high < WALL_HEIGHT:
            yard.boxes.append((left, high, -WALL, right, WALL_HEIGHT, 0))
        start = right
    yard.boxes.append((start, SLAB, -WALL, size + WALL, WALL_HEIGHT, 0))
    # Two walls with one door each divide the yard into three halls.
    for z in (2 * TILE, 4 * TILE):
        door = yard.dice.randrange(yard.tiles) * TILE + 3
        for left, right in ((0, door), (door + 1.2, size)):
            yard.boxes.append((left, 0, z - 0.1, right, 6, z + 0.1))


def obj_of(yard: Yard, spawn: Point, turned: Callable[[Point], Point]) -> str:
    lines: list[str] = []

    def add_face(corners: list[Point]) -> None:
        lines.extend("v {:.4f} {:.4f} {:.4f}".format(*turned(corner)) for corner in corners)
        lines.append("f -4 -3 -2 -1")

    def add_boxes(name: str, boxes: list[Box]) -> None:
        lines.append(f"o {name}")
        for x0, y0, z0, x1, y1, z1 in boxes:
            corners = [(x, y, z) for x in (x0, x1) for y in (y0, y1) for z in (z0, z1)]
            for face in ("0132", "4675", "0451", "2376", "0264", "1573"):
                add_face([corners[int(corner)] for corner in face])

    add_boxes("kill_shaft", yard.kill)
    add_boxes("yard", yard.boxes)
    for corners in yard.faces:
        add_face(corners)
    lines += ["o spawn", "v {:.4f} {:.4f} {:.4f}".format(*turned(spawn))]
    return "\n".join(lines) + "\n"


def write_level(folder: Path, seed: int, sound: bool) -> None:
    dice = random.Random(seed)
    yard = Yard(dice.randint(5, 7), sound, dice)
    angle = dice.uniform(0, 2 * math.pi)

    def turned(point: Point) -> Point:
        x, y, z = point
        cos, sin = math.cos(angle), math.sin(angle)
        return (x * cos - z * sin, y, x * sin + z * cos)

    plant, kind, within = FAULTS[(seed - 1) % len(FAULTS)]
    column = dice.randint(1, yard.tiles - 2)
    place = plant(yard, (column, 0))
    home = (0 if 2 * column >= yard.tiles else yard.tiles - 1, yard.tiles - 1)
    free = [(i, j) for i in range(yard.tiles) for j in range(1, yard.tiles) if (i, j) != home]
    features = [shallow_pit, pit_with_footholds, deadly_hole, terrace, terrace] + [clutter] * 6
    for feature, tile in zip(features, dice.sample(free, len(features))):
        feature(yard, tile)
    add_floor(yard)
    add_walls(yard)

    spawn = ((home[0] + 0.5) * TILE, 0, (home[1] + 0.5) * TILE)
    version = "sound" if sound else "faulty"
    (folder / f"{version}-{seed}.obj").write_text(obj_of(yard, spawn, turned))
    if not sound:
        fault = {"fault": plant.__name__, "kind": kind, "position": turned(place), "within": within}
        (folder / f"fault-{seed}.json").write_text(json.dumps(fault))


def main() -> None:
    for seed in [int(word) for word in sys.argv[2:]] or range(1, 21):
        for sound in (False, True):
            write_level(Path(sys.argv[1]), seed, sound)


if __name__ == "__main__":
    main()
