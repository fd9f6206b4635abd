#!/usr/bin/env python3
"""Prints footfall.h as the C compiler lays it out: a line for each struct, member, constant, alias
and function. It finds them in the header itself, so none can be left out."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

HEADER = Path(__file__).resolve().parents[2] / "client/capi/footfall.h"


def statement(text: str, *numbers: str) -> str:
    return f'printf("{text}\\n"{"".join(f", (long)({number})" for number in numbers)});'


def members(body: str) -> Iterator[tuple[str, str]]:
    for declaration in body.split(";")[:-1]:
        first, *others = declaration.split(",")
        kind, name = first.strip().rsplit(" ", 1)
        for each in (name, *others):
            yield each.strip().partition("[")[0], kind


def statements(header: str) -> Iterator[str]:
    code = " ".join(re.sub(r"/\*.*?\*/", " ", header, flags=re.S).split())
    for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code):
        # One that begins with its size may grow, so its size is not part of the promise.
        noun = "growable" if body.startswith(" uint32_t size;") else "struct"
        yield statement(f"{noun} {struct} %ld", f"sizeof({struct})")
        for name, kind in members(body):
            offset, size = f"offsetof({struct}, {name})", f"sizeof((({struct}*)0)->{name})"
            yield statement(f"member {struct}.{name} %ld %ld {kind}", offset, size)
    for name in [*re.findall(r"(FOOTFALL_\w+) = ", code), "FOOTFALL_TOKEN_SIZE"]:
        yield statement(f"constant {name} %ld", name)
    for alias in re.findall(r"typedef ([^{;]+);", code):
        yield statement(f"alias {alias}")
    function = r"FOOTFALL_API ([\w *]+) (footfall_\w+)\((.*?)\);"
    for result, name, parameters in re.findall(function, code):
        kinds = ", ".join(each.strip().rsplit(" ", 1)[0] for each in parameters.split(","))
        yield statement(f"function {name}({kinds}) {result}")


def main() -> None:
    body = "\n".join(statements(HEADER.read_text()))
    source = f'#include <stdio.h>\n#include "{HEADER}"\nint main(void) {{\n{body}\n}}\n'
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/describe"
        compiler = [os.environ.get("CC", "cc"), "-std=c99", "-pedantic-errors", "-xc", "-"]
        subprocess.run([*compiler, "-o", program], input=source, text=True, check=True)
        sys.exit(subprocess.run([program], check=False).returncode)


if __name__ == "__main__":
    main()
