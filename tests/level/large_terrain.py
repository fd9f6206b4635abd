"""Writes hills of just over a million triangles as OBJ and as GLB: large_terrain.py FOLDER."""

import json
import math
import struct
import sys
from array import array
from pathlib import Path

SIDE = 709


def write_obj(path: Path, vertices: "array[float]", indices: "array[int]") -> None:
    with path.open("w") as file:
        for i in range(0, len(vertices), 3):
            file.write("v %.6f %.6f %.6f\n" % tuple(vertices[i : i + 3]))
        for i in range(0, len(indices), 3):
            file.write("f %d %d %d\n" % (indices[i] + 1, indices[i + 1] + 1, indices[i + 2] + 1))


def write_glb(path: Path, corners: bytes) -> None:
    """With no indices, which makes the most work for an importer."""
    count = len(corners) // 12
    text = json.dumps(
        {
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": count}],
            "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
            "buffers": [{"byteLength": len(corners)}],
        }
    ).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(corners))
    json_header = struct.pack("<I4s", len(text), b"JSON")
    binary_header = struct.pack("<I4s", len(corners), b"BIN")
    path.write_bytes(b"".join([header, json_header, text, binary_header, corners]))


def hills(side: int) -> tuple["array[float]", "array[int]"]:
    vertices, indices = array("f"), array("I")
    for row in range(side):
        for column in range(side):
            vertices.extend((column / 2, 4 * math.sin(column / 31) * math.cos(row / 23), row / 2))
            if row > 0 and column > 0:
                at = row * side + column
                indices.extend((at, at - side, at - side - 1, at, at - side - 1, at - 1))
    return vertices, indices


def main() -> None:
    vertices, indices = hills(SIDE)
    folder, packed = Path(sys.argv[1]), vertices.tobytes()
    write_obj(folder / "hills.obj", vertices, indices)
    write_glb(folder / "hills.glb", b"".join(packed[12 * i : 12 * i + 12] for i in indices))


if __name__ == "__main__":
    main()
