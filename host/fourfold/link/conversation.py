"""The host's side of the protocol, with no I/O in it. See docs/program/protocol.md."""

import secrets
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from fourfold.errors import FourfoldError
from fourfold.messages import TYPES, Hello, State, flaw, is_a
from fourfold_board.link import framing

Body = dict[str, Any]  # as it is on the wire; `fourfold.messages` has the types
Message = tuple[str, Body]

PING_MS = 400
# A board is silent for 5 to 8 s while it boots.
GIVE_UP_MS = 10_000
MOST_COMMANDS = 64


@dataclass
class _Command:
    number: int
    line: bytes
    done: Future[None]
    sent_ms: float | None = None


class Conversation:
    """One session with a board, from the opening of its port. Times are in milliseconds."""

    def __init__(self, now: float, watch: Sequence[str] = ()) -> None:
        self.board: Hello | None = None
        self.state: State | None = None
        self.refusal: str | None = None  # why this board cannot be talked to
        self._watch = list(watch)
        self._engine = False
        self._patience_ms = 0
        self._lines = framing.Lines(framing.LONGEST_TO_HOST)
        self._outgoing = bytearray()
        self._commands: deque[_Command] = deque()
        self._numbers = 0
        self._heard_ms = now
        self._pinged_ms: float | None = None
        self._begin()

    def silent(self, now: float) -> bool:
        return now - self._heard_ms > GIVE_UP_MS

    def offer_engine(self, ready: bool, patience_ms: int = 0) -> None:
        """Say whether the board should wait for this host's moves, and if longer than usual."""
        if (ready, patience_ms) != (self._engine, self._patience_ms):
            self._engine, self._patience_ms, self._pinged_ms = ready, patience_ms, None

    def send(self, verb: str, body: Body) -> None:
        if self.board:
            self._outgoing += framing.encode(verb, body)

    def command(self, verb: str, keys: Body) -> Future[None]:
        """Have the board do something once. The future fails with the board's reason."""
        self._numbers += 1
        line = framing.encode(verb, {**keys, "n": self._numbers})
        if len(line) > framing.LONGEST_TO_BOARD:
            raise FourfoldError(
                f"a command to the board has at most {framing.LONGEST_TO_BOARD} bytes"
            )
        if len(self._commands) >= MOST_COMMANDS:
            raise FourfoldError("the board has too many commands waiting")
        self._commands.append(_Command(self._numbers, line, Future()))
        return self._commands[-1].done

    def receive(self, data: bytes, now: float) -> list[Message]:
        """Take bytes from the board, and return its messages.

        One that is not of its type is dropped, but for a `game`: that must not be lost.
        """
        return [m for m in self._lines.feed(data) if self._hear(m[0], m[1], now)]

    def outgoing(self, now: float) -> bytes:
        """The bytes to send now."""
        if self._pinged_ms is None or now - self._pinged_ms >= PING_MS:
            self._pinged_ms = now
            # The line feed ends any half line that an earlier host, or a bad cable, left behind.
            self._outgoing[:0] = b"\n" + framing.encode(*self._heartbeat())
        if self.board and self._commands:
            first = self._commands[0]
            if first.sent_ms is None or now - first.sent_ms >= PING_MS:
                first.sent_ms = now
                self._outgoing += first.line
        data, self._outgoing = bytes(self._outgoing), bytearray()
        return data

    def end(self, reason: str) -> None:
        """Fail the commands that wait. Whether the first was done, the next state will show."""
        while self._commands:
            self._finish(reason)

    def _begin(self) -> None:
        self.board = self.state = None
        self._session = secrets.randbelow(1 << 20) + (1 << 20)
        self._pinged_ms = None

    def _heartbeat(self) -> Message:
        if not self.board:
            return "hello", {"protocol": framing.PROTOCOL, "session": self._session}
        seen = self.state["n"] if self.state else None
        longer = {"patience": self._patience_ms} if self._patience_ms else {}
        return "ping", {"seen": seen, "watch": self._watch, "engine": self._engine, **longer}

    def _finish(self, error: object) -> None:
        done = self._commands.popleft().done
        if done.set_running_or_notify_cancel():
            if error:
                done.set_exception(FourfoldError(str(error)))
            else:
                done.set_result(None)

    def _hear(self, verb: str, body: Body, now: float) -> bool:
        # A console echoes our own hello, checksum and all, but names no board.
        if verb == "hello" and is_a(body, Hello):
            return self._greeted(body, now)
        if not self.board:
            return False
        self._heard_ms = now
        if verb == "state" and is_a(body, State):
            self.state = body
        elif verb in TYPES and flaw(TYPES[verb], body):
            return verb == "game"
        elif verb == "pong" and body.get("session") != self._session:
            self.end("the board restarted")
            self._begin()
        elif verb == "done" and self._commands and body["n"] == self._commands[0].number:
            self._finish(body.get("error"))
        return True

    def _greeted(self, body: Hello, now: float) -> bool:
        if body.get("protocol") != framing.PROTOCOL:
            self.refusal = (
                f"the board speaks protocol {str(body.get('protocol'))[:10]} and this host speaks "
                f"{framing.PROTOCOL}: update fourfold, then run `fourfold flash`"
            )
        elif body.get("session") == self._session and not self.board:
            self.board, self._heard_ms, self._pinged_ms = body, now, None
            return True
        return False
