"""The transport of docs/protocol.md: connect tokens, the handshake and encrypted payloads."""

import contextlib
import io
import ipaddress
import os
import secrets
import socket
import struct
import time
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

VERSION = b"NETCODE 1.02\0"
PROTOCOL_ID = struct.pack("<Q", 0x4646414C4C000001)
DEVELOPMENT_KEY = b"footfall development key, public"
TOKEN_BYTES = 2048
RESEND_SECONDS = 0.1
REPLAY_WINDOW = 256
REASONS = (
    "no reason given",
    "the session is full",
    "the server is full",
    "the server is draining",
    "another protocol version",
    "bad user data",
    "the server shut down",
    "timed out",
    "left",
    "broke the protocol",
    "connected from elsewhere",
    "the session failed",
)

Address = tuple[str, int]


class Packet(IntEnum):
    DENIED = 1
    CHALLENGE = 2
    RESPONSE = 3
    KEEP_ALIVE = 4
    PAYLOAD = 5
    DISCONNECT = 6


def mint_token(server: Address, name: str, key: bytes = DEVELOPMENT_KEY) -> bytes:
    """A backend's job: admits a new player to the session "default" of an IPv4 server."""
    address = b"\1" + ipaddress.IPv4Address(server[0]).packed + struct.pack("<H", server[1])
    terms = struct.pack("<iI", 10, 1) + address + os.urandom(64)
    names = b"".join(bytes([len(text)]) + text for text in (b"default", name.encode()))
    now = int(time.time())
    expiry = struct.pack("<Q", now + 60)
    nonce = os.urandom(24)
    private = sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(
        (os.urandom(8) + terms + b"\1\0" + names).ljust(1008, b"\0"),
        VERSION + PROTOCOL_ID + expiry,
        nonce,
        key,
    )
    token = VERSION + PROTOCOL_ID + struct.pack("<Q", now) + expiry + nonce + private + terms
    return token.ljust(TOKEN_BYTES, b"\0")


@dataclass
class Token:
    request: bytes
    timeout_seconds: int
    servers: list[Address]
    send_key: bytes
    receive_key: bytes


def read_token(data: bytes) -> Token:
    if len(data) != TOKEN_BYTES or not data.startswith(VERSION + PROTOCOL_ID):
        raise ValueError("this is not a connect token of protocol version 1")
    stream = io.BytesIO(data[len(VERSION + PROTOCOL_ID) + 8 :])

    def unpack(form: str) -> tuple[Any, ...]:
        return struct.unpack(form, stream.read(struct.calcsize(form)))

    def read_address() -> Address:
        if stream.read(1) == b"\1":
            host = ".".join(str(byte) for byte in unpack("4B"))
        else:
            host = ":".join(f"{group:x}" for group in unpack("<8H"))
        return host, unpack("<H")[0]

    request = b"\0" + VERSION + PROTOCOL_ID + stream.read(8 + 24 + 1024)
    timeout, count = unpack("<iI")
    servers = [read_address() for _ in range(count)]
    return Token(request, timeout, servers, stream.read(32), stream.read(32))


class Connection:
    """Connects to a token's first server. Raises ConnectionError when refused or cut off."""

    def __init__(self, token: Token) -> None:
        self._token = token
        self._sequence = secrets.randbits(55)
        self._seen = [-1] * REPLAY_WINDOW
        self._last_heard = time.monotonic()
        server = token.servers[0]
        family = socket.AF_INET6 if ":" in server[0] else socket.AF_INET
        self._socket = socket.socket(family, socket.SOCK_DGRAM)
        self._socket.connect(server)

        challenges: list[bytes] = []
        while not challenges:
            self._socket.send(token.request)
            challenges = self._listen(RESEND_SECONDS, Packet.CHALLENGE)
        keep_alives: list[bytes] = []
        while not keep_alives:
            self._send(Packet.RESPONSE, challenges[0])
            keep_alives = self._listen(RESEND_SECONDS, Packet.KEEP_ALIVE)

    def exchange(self, payload: bytes, seconds: float) -> list[bytes]:
        """Sends a payload, which also keeps the connection alive, and then listens for so long."""
        self._send(Packet.PAYLOAD, payload)
        return self._listen(seconds, Packet.PAYLOAD)

    def close(self) -> None:
        with self._socket, contextlib.suppress(OSError):
            for _ in range(10):
                self._send(Packet.DISCONNECT, b"")

    def _send(self, kind: Packet, body: bytes) -> None:
        size = max(1, (self._sequence.bit_length() + 7) // 8)
        prefix = bytes([size << 4 | kind])
        nonce = struct.pack("<IQ", 0, self._sequence)
        sealed = sodium.crypto_aead_chacha20poly1305_ietf_encrypt(
            body, VERSION + PROTOCOL_ID + prefix, nonce, self._token.send_key
        )
        self._socket.send(prefix + self._sequence.to_bytes(size, "little") + sealed)
        self._sequence += 1

    def _listen(self, seconds: float, wanted: Packet) -> list[bytes]:
        bodies = []
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self._socket.settimeout(left)
            with contextlib.suppress(TimeoutError):
                kind, body = self._open(self._socket.recv(2048))
                if kind == wanted:
                    bodies.append(body)
        if 0 < self._token.timeout_seconds < time.monotonic() - self._last_heard:
            raise ConnectionError("the server does not answer")
        return bodies

    def _open(self, datagram: bytes) -> tuple[int | None, bytes]:
        """The type and the body, with no type for a forgery or a replay."""
        kind, size = (datagram[0] & 15, datagram[0] >> 4) if datagram else (0, 0)
        if not 1 <= size <= 8 or len(datagram) < 1 + size + 16:
            return None, b""
        sequence = int.from_bytes(datagram[1 : 1 + size], "little")
        try:
            body = sodium.crypto_aead_chacha20poly1305_ietf_decrypt(
                datagram[1 + size :],
                VERSION + PROTOCOL_ID + datagram[:1],
                struct.pack("<IQ", 0, sequence),
                self._token.receive_key,
            )
        except CryptoError:
            return None, b""
        if kind in (Packet.DENIED, Packet.DISCONNECT):
            reason = (sequence >> 56) - 128
            raise ConnectionError(REASONS[reason if 0 <= reason < len(REASONS) else 0])
        if kind in (Packet.KEEP_ALIVE, Packet.PAYLOAD):
            if sequence <= self._seen[sequence % REPLAY_WINDOW]:
                return None, b""
            self._seen[sequence % REPLAY_WINDOW] = sequence
        self._last_heard = time.monotonic()
        return kind, body
