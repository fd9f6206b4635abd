"""Usage: large_join.py LIBRARY TOKEN. Times each footfall_update until the client plays."""

import ctypes
import resource
import sys
import time
from pathlib import Path

PHASE_PLAYING = 2
FRAME_SECONDS = 1 / 60
LONGEST_SECONDS = 0.1
# What a page fault costs varies several times over between machines, and from run to run in a VM.
MOST_NEW_BYTES = 30e6

library = ctypes.CDLL(sys.argv[1])
library.footfall_last_error.restype = ctypes.c_char_p


def check(result: int) -> None:
    if result != 0:
        sys.exit(library.footfall_last_error().decode())


def blank_struct(words: int) -> "ctypes.Array[ctypes.c_uint32]":
    """Each of the API's structs begins with its size, and may be longer than the library's."""
    return (ctypes.c_uint32 * words)(4 * words)


def page_faults() -> int:
    return resource.getrusage(resource.RUSAGE_THREAD).ru_minflt


def main() -> None:
    token = Path(sys.argv[2]).read_bytes()
    client = ctypes.c_void_p()
    size = ctypes.c_size_t(len(token))
    check(library.footfall_connect(blank_struct(8), token, size, ctypes.byref(client)))
    status = blank_struct(64)
    began = time.monotonic()
    updates = []
    most_faults = 0
    while status[1] != PHASE_PLAYING:
        assert time.monotonic() < began + 600, "the client never played"
        faults = page_faults()
        before = time.thread_time()
        check(library.footfall_update(client, ctypes.c_double(time.monotonic() - began)))
        updates.append(time.thread_time() - before)
        most_faults = max(most_faults, page_faults() - faults)
        status[0] = ctypes.sizeof(status)
        check(library.footfall_get_status(client, status))
        time.sleep(max(0, FRAME_SECONDS - updates[-1]))
    library.footfall_close(client)
    updates.sort(reverse=True)
    longest = ", ".join(f"{1000 * seconds:.0f}" for seconds in updates[:5])
    print(f"joined in {time.monotonic() - began:.1f} s and {len(updates)} updates, which took")
    print(f"{sum(updates):.2f} s in all; the longest took {longest} ms")
    most_bytes = most_faults * resource.getpagesize()
    print(f"one update touched at most {most_bytes / 1e6:.0f} MB of new memory")
    if most_bytes > MOST_NEW_BYTES:
        sys.exit("an update touched too much new memory")
    if updates[0] > LONGEST_SECONDS:
        sys.exit("an update took too long")


main()
