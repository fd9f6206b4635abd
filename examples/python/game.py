"""A script's state and the server's messages, from plain snapshots with the extension."""

from typing import Any

from flatbuffers import flexbuffers
from footfall.wire.FieldType import FieldType
from footfall.wire.Holder import Holder

Fields = dict[str, Any]


def items_of(field: Any) -> list[Any]:
    if field.type == FieldType.integer:
        return [int(item) for item in field.ints]
    if field.type == FieldType.boolean:
        return [bool(item) for item in field.ints]
    if field.type == FieldType.text:
        return [item.decode() for item in field.texts]
    if field.type in (FieldType.player, FieldType.entity):
        return [int(item) or None for item in field.ids]
    numbers = [float(item) for item in field.numbers]
    if field.type == FieldType.vec3:
        return [numbers[first : first + 3] for first in range(0, len(numbers), 3)]
    return numbers


def add_fields(page: Any, fields: Fields) -> None:
    """An array may be spread over several pages. Items that have not come yet are None."""
    for field in page.fields or []:
        name, items = field.name.decode(), items_of(field)
        if field.count == 0:
            fields[name] = items[0]
        else:
            array = fields.setdefault(name, [None] * field.count)
            array[field.first : field.first + len(items)] = items


class Game:
    def __init__(self) -> None:
        self.slots: dict[int, tuple[int, Any]] = {}
        self.next_piece = 0
        self.unfinished: tuple[str, bytes] | None = None
        self.messages: dict[str, Any] = {}

    def receive(self, snapshot: Any) -> None:
        for page in snapshot.pages or []:
            if page.slot not in self.slots or snapshot.tick > self.slots[page.slot][0]:
                self.slots[page.slot] = (snapshot.tick, page)
        for piece in snapshot.messages or []:
            if piece.number == self.next_piece:
                self.take(piece)

    def take(self, piece: Any) -> None:
        self.next_piece += 1
        name, data = self.unfinished or (piece.name.decode(), b"")
        data += bytes(piece.fields) if piece.fields is not None else b""
        self.unfinished = (name, data) if piece.more else None
        if not piece.more:
            self.messages[name] = flexbuffers.Loads(data) if data else {}

    def describe(self) -> dict[str, Any]:
        match: Fields = {}
        players: dict[int, Fields] = {}
        entities: dict[int, Fields] = {}
        for _, page in self.slots.values():
            if page.holder == Holder.game:
                add_fields(page, match)
            elif page.holder == Holder.player:
                add_fields(page, players.setdefault(page.id, {}))
            elif page.holder == Holder.entity:
                add_fields(page, entities.setdefault(page.id, {"kind": page.kind.decode()}))
        result = self.messages.get("$result")
        return {"match": match, "players": players, "entities": entities, "result": result}
