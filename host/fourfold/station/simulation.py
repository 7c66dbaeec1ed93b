"""The virtual board with its hands and a host, in virtual time: what `fourfold sim` runs."""

from pathlib import Path
from typing import Any, Self

from fourfold.engines.thinker import InlineThinker
from fourfold.errors import FourfoldError
from fourfold.library.library import Library
from fourfold.link.connection import Connection
from fourfold.station.board_client import BoardClient
from fourfold.station.computer_player import Engines
from fourfold.virtual import Hands, VirtualBoard
from fourfold_board.ui import lights
from fourfold_games import any4, grid

# The link is drained when it has carried nothing but pings for longer than the board takes to
# repeat a game that was not acknowledged.
_QUIET_MS = 1200
_LONGEST_DRAIN_MS = 120_000
_LONGEST_BOOT_MS = 30_000
_FIRST_LOOK_MS = 700  # by when a board that has started has judged its table
# Each named run of lights: a cell's four, a piece's slot on the shelf, and the pad's.
_PLACES = {
    **{name: lights.cell(cell, 0, 0)[:2] for cell, name in enumerate(grid.CELLS)},
    **{name: lights.slot(piece, 0, 0)[:2] for piece, name in enumerate(any4.PIECES)},
    "pad": lights.pad(0, 0)[:2],
}


def lit_places(rgb: bytes) -> dict[str, list[str]]:
    """The color of each light of every cell, slot or pad that has one lit."""
    return {
        name: ["#" + rgb[3 * light : 3 * light + 3].hex() for light in range(first, first + count)]
        for name, (first, count) in _PLACES.items()
        if any(rgb[3 * first : 3 * (first + count)])
    }


class Simulation:
    """With no `data` folder there is no host."""

    def __init__(
        self, board: VirtualBoard, data: Path | None, engines: Engines | None = None
    ) -> None:
        self.board = board
        self.client: BoardClient | None = None
        self.library: Library | None = None
        self._heard_ms = 0
        if data is not None:
            self.library = Library(data)
            engines = engines or InlineThinker(board.seed)
            self.client = BoardClient(Connection(board.port), self.library, engines, data)
        self.hands = Hands(board, between=self._between if self.client else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def look(self) -> dict[str, Any]:
        """The board's state, and what its lights show."""
        start = self.board.now_ms
        while (state := self.board.state()) is None:
            if self.board.now_ms - start > _LONGEST_BOOT_MS:
                raise FourfoldError("the board has not started")
            self.hands.do("wait 1000")
            if self.board.state():
                self.hands.do(f"wait {_FIRST_LOOK_MS}")
        hidden = ("id", "n")  # they differ from run to run
        shown = {key: value for key, value in state.items() if key not in hidden}
        return shown | {"lights": lit_places(self.board.lights)}

    def drain(self) -> None:
        """Let the board finish telling the host what it knows."""
        start = self._heard_ms = self.board.now_ms
        while self.client and self.board.now_ms - self._heard_ms < _QUIET_MS:
            self.hands.do("wait 100")
            if self.board.now_ms - start > _LONGEST_DRAIN_MS:
                break

    def close(self) -> None:
        if self.client and self.library:
            self.client.close()
            self.library.close()
        self.board.close()

    def _between(self) -> None:
        assert self.client
        now = self.board.now_ms
        if any(verb in ("hello", "state", "game") for verb, _ in self.client.step(now)):
            self._heard_ms = now
