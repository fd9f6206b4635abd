"""A stand-in for the REST API of the Agones sidecar, as sdk.proto and beta.proto define it."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Lock
from typing import Any

Json = dict[str, Any]
COUNTERS = "/v1beta1/counters/"
STATES = {"/ready": "Ready", "/shutdown": "Shutdown", "/health": None}


class Sidecar(HTTPServer):
    """Holds its port from the start, but refuses connections until `server_activate`.

    The real one queues a counter's update for the cluster, so the next read does not show it yet.
    """

    def __init__(self, address: str, port: int) -> None:
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.lock = Lock()
        self.calls: list[str] = []
        self.faults: list[str] = []
        self.queued: list[tuple[str, Json]] = []
        self.annotations: dict[str, str] = {}
        self.status: Json = {
            "state": "Scheduled",
            "address": address,
            "addresses": [
                {"type": "ExternalIP", "address": address},
                {"type": "Hostname", "address": "node-1"},
            ],
            "ports": [{"name": "metrics", "port": 1}, {"name": "game", "port": port}],
            "counters": {name: {"count": "0", "capacity": "1"} for name in ("sessions", "players")},
        }

    def game_server(self) -> Json:
        meta = {"name": "footfall-1", "generation": "1", "annotations": self.annotations}
        return {"object_meta": meta, "spec": {}, "status": self.status}

    def counter(self, name: str) -> tuple[int, int]:
        counter = self.status["counters"][name]
        return int(counter["count"]), int(counter["capacity"])

    def allocate(self, time: str) -> None:
        """As docker/agones/allocation.yaml asks."""
        with self.lock:
            self.annotations["agones.dev/last-allocated"] = time
            self.status["state"] = "Allocated"
            self.apply("sessions", {"countDiff": "1"})

    def answer(self, method: str, path: str, body: Json | None) -> str:
        """Raises ValueError for a call that the definition does not allow."""
        if (method, path, body) == ("GET", "/gameserver", None):
            stale = json.dumps(self.game_server())
            while self.queued:
                self.apply(*self.queued.pop(0))
            return stale
        if method == "POST" and path in STATES and body == {}:
            self.status["state"] = STATES[path] or self.status["state"]
            return "{}"
        name = path.removeprefix(COUNTERS)
        if method == "PATCH" and name in self.status["counters"] and body:
            foreseen = self.updated(name, body)
            self.queued.append((name, body))
            return json.dumps({"name": name, **foreseen})
        raise ValueError("no such call")

    def apply(self, name: str, update: Json) -> None:
        self.status["counters"][name] = self.updated(name, update)

    def updated(self, name: str, update: Json) -> Json:
        for key, value in update.items():
            is_int64 = isinstance(value, str) and re.fullmatch(r"-?\d+", value)
            if key not in ("count", "capacity", "countDiff") or not is_int64:
                raise ValueError(f"{key} is not a field, or not a 64-bit number in a string")
        count, capacity = self.counter(name)
        capacity = int(update.get("capacity", capacity))
        count = int(update.get("count", min(count, capacity))) + int(update.get("countDiff", 0))
        if not 0 <= count <= capacity:
            raise ValueError("out of range")
        return {"count": str(count), "capacity": str(capacity)}


class Handler(BaseHTTPRequestHandler):
    server: Sidecar

    def serve(self) -> None:
        text = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            body = json.loads(text) if text else None
            with self.server.lock:
                status, reply = 200, self.server.answer(self.command, self.path, body)
        except ValueError as error:
            self.server.faults.append(f"{self.command} {self.path} {text!r}: {error}")
            status, reply = 500, json.dumps({"code": 2, "message": str(error)})
        self.server.calls.append(self.path)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(reply.encode())

    do_GET = do_POST = do_PATCH = do_PUT = serve

    def log_message(self, format: str, *args: Any) -> None:
        pass
