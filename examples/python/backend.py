"""A game's backend: it creates matches, mints tokens, waits, and prints each result as JSON.

footfall serve --game examples/games/ctf --control-token-file control.token --backend-only
python3 examples/python/backend.py --token-file control.token --bots footfall forts yard
"""

import argparse
import json
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Server:
    """The control routes of one Footfall process."""

    url: str
    token_file: Path

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        """Tries again while the server restarts. Only a message is not safe to send twice."""
        token = self.token_file.read_text(encoding="utf-8-sig").strip()
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        request = urllib.request.Request(f"{self.url}/v1/{path}", data, headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(20):
            try:
                with direct.open(request, timeout=60) as response:
                    answer: Json = json.load(response)
                    return answer
            except urllib.error.HTTPError as error:
                sys.exit(f"{method} {request.full_url}: {json.load(error)['error']}")
            except OSError as error:
                cause = error
                time.sleep(0.5)
        sys.exit(f"{self.url}: {cause}")


def start_match(server: Server, level: str, first_id: int, options: argparse.Namespace) -> str:
    name = f"match-{uuid.uuid4().hex}"  # A name serves one match.
    order = {"level": level, "params": options.params, "max_players": options.players}
    server.call("PUT", f"sessions/{name}", order)
    for seat in range(options.players):
        # A real backend uses the account's number, and sends the token to its player over HTTPS.
        client_id = str(first_id + seat)
        player = {"client_id": client_id, "name": f"Player {client_id}"}
        grant = player | {"params": {"team": seat % 2 + 1}}
        token = server.call("POST", f"sessions/{name}/tokens", grant)["token"]
        if options.bots:
            command = [options.bots, "bot", "--token", "/dev/stdin", "--behavior", "game"]
            bot = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
            assert bot.stdin
            with bot.stdin as pipe:
                pipe.write(token.encode())
        else:
            print(json.dumps(player | {"session": name, "token": token}), flush=True)
    return name


def await_results(matches: dict[str, Server], unwelcome: list[str]) -> Iterator[Json]:
    """One poll of each server covers all its matches. A real backend would store the cursors."""
    cursors = dict.fromkeys(matches.values(), "0")
    while matches:
        time.sleep(0.25)
        for name, server in matches.items() if unwelcome else ():
            session = server.call("GET", f"sessions/{name}")
            for player in session["players"] if session["state"] == "running" else ():
                if player["client_id"] in unwelcome:
                    server.call("DELETE", f"sessions/{name}/players/{player['client_id']}")
                    unwelcome.remove(player["client_id"])
        for server in set(matches.values()):
            page = server.call("GET", f"results?after={cursors[server]}")
            cursors[server] = page["cursor"]
            yield from (ended for ended in page["results"] if matches.pop(ended["name"], None))


def play(servers: Iterator[Server], options: argparse.Namespace) -> None:
    matches: dict[str, Server] = {}
    for index, (level, server) in enumerate(zip(options.levels, servers)):
        matches[start_match(server, level, 1 + index * options.players, options)] = server
    for ended in await_results(matches, options.kick):
        print(json.dumps(ended), flush=True)


def common_flags(description: str | None) -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(description=description)
    flags.add_argument("levels", nargs="+", metavar="LEVEL", help="one for each match")
    flags.add_argument("--token-file", type=Path, required=True, help="the control token")
    flags.add_argument("--players", type=int, default=2, help="in each match; ids count from 1")
    flags.add_argument("--params", type=json.loads, default={"captures": 1, "rounds": 1})
    flags.add_argument("--kick", action="append", default=[], metavar="ID", help="once it plays")
    flags.add_argument("--bots", metavar="FOOTFALL", help="give the tokens to this program's bots")
    return flags


if __name__ == "__main__":
    parser = common_flags(__doc__)
    parser.add_argument("--server", default="http://127.0.0.1:27501", help="its admin port")
    given = parser.parse_args()
    play((Server(given.server, given.token_file) for _ in given.levels), given)
