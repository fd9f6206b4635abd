"""Writes 1 km² of hills with 400 houses as OBJ: town.py FILE. Each house has a door and a porch."""

import math
import sys
from typing import TextIO

Point = tuple[float, float, float]

SIDE = 1000
STEP = 4
BLOCK = 50
FACES = ("-8 -7 -5 -6", "-4 -2 -1 -3", "-8 -4 -3 -7", "-6 -5 -1 -2", "-8 -6 -2 -4", "-7 -3 -1 -5")


def height(x: float, z: float) -> float:
    return 4 * math.sin(x / 47) * math.cos(z / 61) + 0.4 * math.sin(x / 9 + z / 13)


def write_hills(file: TextIO) -> None:
    places = range(-SIDE // 2, SIDE // 2 + 1, STEP)
    row = len(places)
    for z in places:
        for x in places:
            file.write(f"v {x} {height(x, z):.3f} {z}\n")
    for first in range(1, row * (row - 1)):
        if first % row != 0:
            file.write(f"f {first} {first + row} {first + row + 1} {first + 1}\n")


def write_box(file: TextIO, at: Point, low: Point, high: Point) -> None:
    for corner in range(8):
        place = [at[i] + (high if corner & (4 >> i) else low)[i] for i in range(3)]
        file.write("v %.3f %.3f %.3f\n" % tuple(place))
    file.writelines(f"f {face}\n" for face in FACES)


def write_house(file: TextIO, x: float, z: float) -> None:
    at = (x, height(x, z), z)
    write_box(file, at, (-5, -2, -5), (5, 4, -4.7))
    write_box(file, at, (-5, -2, -5), (-4.7, 4, 5))
    write_box(file, at, (4.7, -2, -5), (5, 4, 5))
    write_box(file, at, (-5, -2, 4.7), (-0.7, 4, 5))
    write_box(file, at, (0.7, -2, 4.7), (5, 4, 5))
    write_box(file, at, (-5, 4, -5), (5, 4.3, 5))
    write_box(file, at, (5, -2, -2), (8, 0.9, 2))


def main() -> None:
    with open(sys.argv[1], "w") as file:
        write_hills(file)
        blocks = range((BLOCK - SIDE) // 2, SIDE // 2, BLOCK)
        for z in blocks:
            for x in blocks:
                write_house(file, x, z)
        for corner in (-475, 475):
            file.write(f"o spawn{corner}\n")
            at = (corner, height(corner, corner), corner)
            write_box(file, at, (-0.1, 0, -0.1), (0.1, 1, 0.1))


main()
