"""The link's lines, for both ends: `verb {json} *crc32`. See docs/program/protocol.md."""

import json
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Body = dict[str, Any]

PROTOCOL = 1
LONGEST_TO_BOARD = 1024
LONGEST_TO_HOST = 4096
LONGEST_NOTICE = 100  # characters of a `say`
BUTTONS = ("left", "right", "ok", "back")
# A host that has sent nothing for this long is missing; so is a board.
SILENCE_MS = 1500


def _seal(text: "bytes | memoryview", before: int = 0) -> bytes:
    return f" *{crc32(text, before):08x}".encode()


def parts(verb: str, body: "Body") -> "tuple[bytes, bytes, bytes]":
    """A line in three pieces, which spares a long one the garbage of being joined."""
    head, text = (verb + " ").encode(), json.dumps(body).encode()
    return head, text, _seal(text, crc32(head)) + b"\n"


def encode(verb: str, body: "Body") -> bytes:
    return b"".join(parts(verb, body))


class Template:
    """A line that ends in a text of a fixed length, which is filled in without making it anew."""

    def __init__(self, head: bytes, length: int) -> None:
        self.line = memoryview(bytearray(head + bytes(length) + b'"} *00000000\n'))
        self._text, self._end = self.line[:-11], self.line[-11:-1]
        self._value = self._text[len(head) : -2]

    def fill(self, value: "bytes | memoryview") -> memoryview:
        self._value[:] = value
        self._end[:] = _seal(self._text)
        return self.line


def decode(line: bytes) -> "tuple[str, Body] | None":
    """A line's verb and body, or None if it is damaged."""
    line = line.strip()
    text = line[:-10]
    if line[-10:].lower() != _seal(text):
        return None
    try:
        verb, rest = text.decode().split(" ", 1)
        body = json.loads(rest)
    except (ValueError, RuntimeError):  # the second is JSON nested too deep
        return None
    return (verb, body) if isinstance(body, dict) else None


class Lines:
    """Gathers bytes into messages, holding at most one line of them."""

    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._part: bytes | None = b""  # None while an overlong line passes

    def feed(self, data: bytes) -> "list[tuple[str, Body]]":
        messages = []
        for index, part in enumerate(data.split(b"\n")):
            if index:
                message = decode(self._part) if self._part else None
                if message:
                    messages.append(message)
                self._part = b""
            if self._part is not None:
                fits = len(self._part) + len(part) <= self._longest
                self._part = self._part + part if fits else None
        return messages
