"""What the page is shown of a board: a real one's mirror, or the virtual one itself."""

import asyncio
import base64
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from fourfold.errors import FourfoldError
from fourfold.link.conversation import Message
from fourfold.messages import Lights, Screen, State, is_a
from fourfold.station.position import table_of
from fourfold.virtual import Hands, VirtualBoard
from fourfold_board.ui import lights
from fourfold_games.catalog import KINDS
from fourfold_games.game import NESTING

_PAGE = 128
_SLICE_MS = 10
MOST_QUEUED = 32


class Mirror:
    """A real board, as it describes itself over the link."""

    def __init__(self) -> None:
        self.lights = bytes(3 * lights.COUNT)
        self.screen = bytearray(8 * _PAGE)
        self.table: dict[str, Any] = {"cells": {}, "pad": None, "tiles": [0] * 4}

    def hear(self, messages: list[Message]) -> None:
        for verb, body in messages:
            # What cannot be read leaves the mirror as it was.
            with suppress(ValueError):
                self._hear(verb, body)

    def _hear(self, verb: str, body: Mapping[str, object]) -> None:
        if verb == "state" and is_a(body, State):
            self.table = table_of(body)
        elif verb == "lights" and is_a(body, Lights):
            rgb = bytes.fromhex(body["rgb"])
            self.lights = rgb if len(rgb) == len(self.lights) else self.lights
        elif verb == "screen" and is_a(body, Screen):
            data = base64.b64decode(body["data"])
            if len(data) == _PAGE:
                self.screen[body["page"] * _PAGE : (body["page"] + 1) * _PAGE] = data


def _needs_no_pad(state: State) -> bool:
    tubes = any(kind.name == state["game"] and kind.pieces == NESTING for kind in KINDS)
    return tubes and not state.get("activity")


class PageHands:
    """Runs the virtual board, with the page's clicks as its hands.

    When nobody else wants them, the hands make the opponent's moves and set the table.
    """

    def __init__(self, board: VirtualBoard) -> None:
        self.board = board
        self._hands = Hands(board)
        self._queue: deque[tuple[str, asyncio.Future[None] | None]] = deque()
        self._acting: Iterator[float] | None = None
        self._wait_ms = 0.0
        self._failed: object = None

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def ask(self, line: str) -> asyncio.Future[None]:
        if len(self._queue) >= MOST_QUEUED:
            raise FourfoldError("the hands have too much to do: wait a moment")
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((line, done))
        return done

    def run(self, ms: float, state: State | None) -> None:
        """Let virtual time pass. `state` is the latest that came over the link."""
        if not self._queue and self._hands.busy:
            self._queue.append((f"wait {_SLICE_MS}", None))
        if not self._queue and state and state["guide"] in ("move", "setup"):
            self._volunteer()
        if not self._queue and state and self.board.world.pad and _needs_no_pad(state):
            self._queue.append(("lift", None))
        while ms > 0:
            if self._wait_ms <= 0 and self._queue:
                self._act()
                continue
            part = min(ms, self._wait_ms if self._wait_ms > 0 else _SLICE_MS)
            self.board.run(part)
            ms -= part
            self._wait_ms -= part

    def _volunteer(self) -> None:
        state = self.board.state()
        if not state or not state["settled"] or state["guide"] not in ("move", "setup"):
            return
        question = state["question"]
        if (not question or question.get("optional")) and state["n"] != self._failed:
            self._failed = state["n"]  # a step that changes nothing is not tried again
            self._queue.append((state["steps"][0], None))

    def _act(self) -> None:
        line, done = self._queue[0]
        self._acting = self._acting or self._hands.acts(line)
        try:
            self._wait_ms = next(self._acting)
            return
        except StopIteration:
            if done and not done.done():
                done.set_result(None)
        except FourfoldError as error:
            if done and not done.done():
                done.set_exception(error)
        self._acting = None
        self._queue.popleft()
