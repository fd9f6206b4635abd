"""Usage: junk.py PORT RATE SECONDS. Sends junk to a port on loopback, and prints how much."""

import random
import socket
import sys
import time

port, rate, seconds = map(int, sys.argv[1:])
dice = random.Random(1)
# The costliest junk is a request that looks right until its token fails to decrypt.
request = b"\0NETCODE 1.02\0\1\0\0LLAFF" + b"\xff" * 8
kinds = [
    *(request + dice.randbytes(1048) for _ in range(100)),
    *(b"\x25" + dice.randbytes(dice.randrange(19, 1200)) for _ in range(100)),
    *(b"\x27\xff\xff\0\0\0\0" + dice.randbytes(32) for _ in range(100)),
    *(dice.randbytes(dice.randrange(1400)) for _ in range(100)),
]
dice.shuffle(kinds)

with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
    start = time.monotonic()
    for count in range(rate * seconds):
        if count % 50 == 0:
            time.sleep(max(0, start + count / rate - time.monotonic()))
        sender.sendto(kinds[count % len(kinds)], ("127.0.0.1", port))
print(rate * seconds)
