"""Joins a Footfall server, walks along -Z, jumps once, and prints each snapshot as a JSON line.
If the server runs a script, the line has its state too, such as the score.

It is written from docs/protocol.md and packets.fbs, and shares no code with Footfall. It needs
PyNaCl, FlatBuffers, and the readers that flatc makes; docs/bots.md has the commands.
"""

import argparse
import base64
import contextlib
import json
import sys
from pathlib import Path
from typing import Any

import flatbuffers
from footfall.wire.ClientPacket import ClientPacketT
from footfall.wire.Command import CommandT
from footfall.wire.EventType import EventType
from footfall.wire.Hello import HelloT
from footfall.wire.ServerPacket import ServerPacket, ServerPacketT
from footfall.wire.State import State

import netcode
from game import Fields, Game, add_fields

FULL_STICK = 10000
JUMP = 1 << 1
FIRST_SCRIPTED = 128
TICKS_AHEAD = 6
SEND_SECONDS = 1 / 30


def name_in(enum: type, number: int) -> str:
    return next((name for name, value in vars(enum).items() if value == number), "unknown")


class Walker:
    """What a client must remember between packets."""

    def __init__(self) -> None:
        self.welcome: Any = None
        self.newest: Any = None
        self.first_tick = 0
        self.sequence = 0
        self.next_event = 0
        self.names: dict[int, str] = {}
        self.jumped = False
        self.game = Game()
        self.event_fields: Fields = {}

    def seconds_played(self) -> float:
        if self.newest is None:
            return 0
        return float(self.newest.tick - self.first_tick) / float(self.welcome.tickRate)

    def packet(self) -> bytes:
        packet = ClientPacketT()
        packet.sequence = self.sequence = self.sequence + 1
        if self.newest is None:
            packet.hello = HelloT()
            packet.hello.ready = True
            packet.hello.extension = 1
        else:
            packet.ack = self.newest.sequence
            packet.ackBits = 1
            packet.nextEvent = self.next_event
            packet.nextMessage = self.game.next_piece
            packet.firstTick = self.newest.tick + TICKS_AHEAD
            packet.commands = [self.command()]
        builder = flatbuffers.Builder(128)
        builder.Finish(packet.Pack(builder))
        return bytes(builder.Output())

    def command(self) -> Any:
        command = CommandT()
        command.forward = FULL_STICK
        # A press may be lost with its packet, so it is repeated until the jump's event comes.
        if self.seconds_played() > 0.5 and not self.jumped:
            command.buttons = JUMP
        return command

    def receive(self, payload: bytes) -> None:
        packet = ServerPacketT.InitFromObj(ServerPacket.GetRootAs(payload, 0))
        self.welcome = packet.welcome or self.welcome
        snapshot = packet.snapshot
        if snapshot is None or self.welcome is None:
            return
        if self.newest is None:
            self.first_tick = snapshot.tick
        if self.newest is None or snapshot.sequence > self.newest.sequence:
            self.newest = snapshot
        for name in snapshot.names or []:
            self.names[name.player] = (name.name or b"").decode()
        self.game.receive(snapshot)
        line = {
            "tick": snapshot.tick,
            "own": snapshot.player,
            "players": [self.describe(player) for player in snapshot.players or []],
            "events": self.take_events(snapshot),
            "game": self.game.describe(),
        }
        print(json.dumps(line), flush=True)

    def take_events(self, snapshot: Any) -> list[dict[str, Any]]:
        taken = []
        pages = iter(snapshot.eventPages or [])
        for number, event in enumerate(snapshot.events or [], snapshot.firstEvent):
            page = next(pages) if event.type >= FIRST_SCRIPTED else None
            if number != self.next_event:
                continue
            self.next_event += 1
            self.jumped |= event.type == EventType.jump and event.player == snapshot.player
            if page is None:
                taken.append({"type": name_in(EventType, event.type), "player": event.player})
                continue
            add_fields(page, self.event_fields)
            if not page.more:
                fields, self.event_fields = self.event_fields, {}
                taken.append({"type": page.kind.decode(), "player": event.player, "fields": fields})
        return taken

    def state_name(self, state: int) -> str:
        moves = self.game.messages.get("$names", {}).get("moves", [])
        is_move = 0 <= state - FIRST_SCRIPTED < len(moves)
        return str(moves[state - FIRST_SCRIPTED]) if is_move else name_in(State, state)

    def describe(self, player: Any) -> dict[str, Any]:
        origin = (self.welcome.originX, self.welcome.originY, self.welcome.originZ)
        place = (player.position.x, player.position.y, player.position.z)
        return {
            "id": player.id,
            "name": self.names.get(player.id, ""),
            "state": self.state_name(player.state),
            "position": [metres + millimetres / 1000 for metres, millimetres in zip(origin, place)],
            "ground_speed": player.groundSpeed / 1000,
            "left_ankle_height": player.leftFoot.y / 1000,
        }


def token_from(options: argparse.Namespace) -> bytes:
    if options.token is None:
        host, _, port = options.connect.rpartition(":")
        return netcode.mint_token((host, int(port)), "Python")
    data: bytes = options.token.read_bytes()
    return data if len(data) == netcode.TOKEN_BYTES else base64.b64decode(data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: walk.py --duration 5")
    parser.add_argument("--connect", default="127.0.0.1:27500", help="uses the development key")
    parser.add_argument("--token", type=Path, help="a file from `footfall token`, for any server")
    parser.add_argument("--duration", type=float, default=3, help="seconds of the server's time")
    options = parser.parse_args()
    try:
        token = netcode.read_token(token_from(options))
        with contextlib.closing(netcode.Connection(token)) as connection:
            walker = Walker()
            while walker.seconds_played() < options.duration:
                for payload in connection.exchange(walker.packet(), SEND_SECONDS):
                    walker.receive(payload)
    except (OSError, ValueError) as error:
        sys.exit(f"walk.py: {error}")


if __name__ == "__main__":
    main()
