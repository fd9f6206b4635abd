"""The same backend on Agones, which chooses the server for each match.

Run it inside the cluster, where the pods' addresses can be reached, with the right to create a
GameServerAllocation: python3 examples/python/agones_backend.py --token-file control.token forts
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

from backend import Json, Server, common_flags, play

ALLOCATION = Path(__file__).resolve().parents[2] / "docker/agones/allocation.yaml"


def allocate(manifest: Path, patience: float) -> Json:
    """Agones gives out a server at most once in 500 ms, and a new pod takes a while to start."""
    deadline = time.monotonic() + patience
    while True:
        command = ["kubectl", "create", "--filename", str(manifest), "--output", "json"]
        status: Json = json.loads(subprocess.check_output(command))["status"]
        if status["state"] == "Allocated":
            return status
        if time.monotonic() > deadline:
            sys.exit(f"Agones has had no room for {patience} s: {status['state']}")
        time.sleep(random.uniform(0.5, 1))  # At random, so that those who collided part ways.


def control_url(status: Json, port: int) -> str:
    """Players use the node's address, which the server puts in their tokens. This is the pod's."""
    host = next(entry["address"] for entry in status["addresses"] if entry["type"] == "PodIP")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


if __name__ == "__main__":
    parser = common_flags(__doc__)
    parser.add_argument("--allocation", type=Path, default=ALLOCATION, help="its manifest")
    parser.add_argument("--admin-port", type=int, default=27501)
    parser.add_argument("--patience", type=float, default=120, help="seconds to wait for room")
    given = parser.parse_args()
    statuses = (allocate(given.allocation, given.patience) for _ in given.levels)
    play((Server(control_url(one, given.admin_port), given.token_file) for one in statuses), given)
