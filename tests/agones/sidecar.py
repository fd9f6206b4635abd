"""A stand-in for the REST API of the Agones sidecar, as sdk.proto and beta.proto define it."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

Json = dict[str, Any]
COUNTERS = "/v1beta1/counters/"
STATES = {"/ready": "Ready", "/shutdown": "Shutdown", "/health": None}


class Sidecar(HTTPServer):
    """Holds its port from the start, but refuses connections until `server_activate`."""

    def __init__(self, address: str, port: int) -> None:
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.calls: list[str] = []
        self.faults: list[str] = []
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
        self.annotations["agones.dev/last-allocated"] = time
        self.status["state"] = "Allocated"

    def answer(self, method: str, path: str, body: Json | None) -> Json:
        """Raises ValueError for a call that the definition does not allow."""
        if (method, path, body) == ("GET", "/gameserver", None):
            return self.game_server()
        if method == "POST" and path in STATES and body == {}:
            self.status["state"] = STATES[path] or self.status["state"]
            return {}
        name = path.removeprefix(COUNTERS)
        if method == "PATCH" and name in self.status["counters"] and body:
            return self.update_counter(name, body)
        raise ValueError("no such call")

    def update_counter(self, name: str, update: Json) -> Json:
        for key, value in update.items():
            is_int64 = isinstance(value, str) and re.fullmatch(r"-?\d+", value)
            if key not in ("count", "capacity", "countDiff") or not is_int64:
                raise ValueError(f"{key} is not a field, or not a 64-bit number in a string")
        count, capacity = self.counter(name)
        count = int(update.get("count", count)) + int(update.get("countDiff", 0))
        capacity = int(update.get("capacity", capacity))
        if not 0 <= count <= capacity:
            raise ValueError("out of range")
        counter = {"count": str(count), "capacity": str(capacity)}
        self.status["counters"][name] = counter
        return {"name": name, **counter}


class Handler(BaseHTTPRequestHandler):
    server: Sidecar

    def serve(self) -> None:
        text = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            body = json.loads(text) if text else None
            status, reply = 200, self.server.answer(self.command, self.path, body)
        except ValueError as error:
            self.server.faults.append(f"{self.command} {self.path} {text!r}: {error}")
            status, reply = 400, {"code": 3, "message": str(error)}
        self.server.calls.append(self.path)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = do_PUT = serve

    def log_message(self, format: str, *args: Any) -> None:
        pass
