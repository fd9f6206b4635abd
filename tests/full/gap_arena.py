"""Writes an arena with a fault, and the same arena mended: gap_arena.py FOLDER."""

import sys
from pathlib import Path

Box = tuple[float, float, float, float, float, float]

HALF = 20.0
WALLS: list[Box] = [
    (-HALF - 1, 0, -HALF - 1, HALF + 1, 6, -HALF),
    (-HALF - 1, 0, HALF, HALF + 1, 6, HALF + 1),
    (-HALF - 1, 0, -HALF, -HALF, 6, HALF),
    (HALF, 0, -HALF, HALF + 1, 6, HALF),
]
COVER: list[Box] = [(-9, 0, -3, -5, 2.5, 3), (2, 0, 6, 9, 2.5, 7), (4, 0, -8, 6, 0.8, -6)]
GAP: Box = (13, -0.2, -15, 14.2, 0, -13.8)


def floor_around(gap: Box) -> list[Box]:
    left, bottom, near, right, top, far = gap
    return [
        (-HALF, bottom, -HALF, left, top, HALF),
        (right, bottom, -HALF, HALF, top, HALF),
        (left, bottom, -HALF, right, top, near),
        (left, bottom, far, right, top, HALF),
    ]


def obj_of(boxes: list[Box]) -> str:
    lines: list[str] = []
    for x0, y0, z0, x1, y1, z1 in boxes:
        lines += [f"v {x} {y} {z}" for x in (x0, x1) for y in (y0, y1) for z in (z0, z1)]
        for face in ("0132", "4675", "0451", "2376", "0264", "1573"):
            lines.append("f " + " ".join(str(int(corner) - 8) for corner in face))
    return "\n".join(lines) + "\n"


def main() -> None:
    folder = Path(sys.argv[1])
    faulty = WALLS + COVER + floor_around(GAP)
    (folder / "arena.obj").write_text(obj_of(faulty))
    (folder / "mended.obj").write_text(obj_of([*faulty, GAP]))


if __name__ == "__main__":
    main()
