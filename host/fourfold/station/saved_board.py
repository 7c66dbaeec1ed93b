"""Keeps the virtual board between runs: its FRAM, and the pieces as they were left."""

import base64
import json
import secrets
from pathlib import Path

from filelock import FileLock, Timeout

from fourfold.errors import FourfoldError
from fourfold.files import make_data_folder, replace_file
from fourfold.virtual import VirtualBoard
from fourfold.virtual.world import Piece
from fourfold_board.storage import journal
from fourfold_games import any4, tubes

VERSION = 1
FILE = "virtual-board.json"


class SavedBoard:
    """One host at a time has the kept board. A second gets a new one, which is not kept."""

    def __init__(self, data: Path, seed: int | None) -> None:
        make_data_folder(data)
        self._path = data / FILE
        self._lock = FileLock(data / (FILE + ".lock"), thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            self.board = self._new(seed)
        else:
            self.board = self._open() if self._path.exists() else self._new(seed)
        self._saved: object = None

    @property
    def kept(self) -> bool:
        return self._lock.is_locked

    def save(self) -> None:
        """Write the board if it has changed. Raises OSError if that cannot be done."""
        self.write(self.snapshot())

    def snapshot(self) -> dict[str, object]:
        """The board as it is now, for `write`."""
        board, world = self.board, self.board.world
        return {
            "version": VERSION,
            "seed": board.seed,
            "pieces": [[p.name, p.tile, p.socket, p.number] for p in world.pieces if not p.lift],
            "pad": list(world.pad),
            "angles": list(world.angles),
            "memory": base64.b64encode(board.memory).decode(),
        }

    def write(self, snapshot: dict[str, object]) -> None:
        """The slow half of `save`, which another thread may do while the board runs."""
        if self.kept and snapshot != self._saved:
            replace_file(self._path, json.dumps(snapshot).encode(), self._path.with_suffix(".new"))
            self._saved = snapshot

    def close(self) -> None:
        try:
            self.save()
        finally:
            self.board.close()
            self._lock.release()

    def _new(self, seed: int | None) -> VirtualBoard:
        return VirtualBoard(secrets.randbelow(1 << 30) if seed is None else seed)

    def _open(self) -> VirtualBoard:
        try:
            kept = json.loads(self._path.read_bytes())
            if kept["version"] > VERSION:
                raise FourfoldError(f"{self._path} is from a newer fourfold: please update")
            memory = base64.b64decode(kept["memory"])
            pieces = [Piece(*piece) for piece in kept["pieces"]]
            angles = [float(angle) for angle in kept["angles"]]
            sound = all(
                piece.name in any4.PIECES + tubes.TUBES
                and {piece.tile, piece.socket, piece.number} <= {0, 1, 2, 3}
                for piece in pieces
            )
            if not sound or len(memory) != journal.SIZE or len(angles) != 4:
                raise ValueError
            board = VirtualBoard(int(kept["seed"]), memory=memory)
            board.world.pieces[:], board.world.angles[:] = pieces, angles
            board.world.pad[:] = [name for name in kept["pad"] if name in any4.PIECES]
        except (ValueError, KeyError, TypeError):
            raise FourfoldError(
                f"{self._path} is damaged. It holds the virtual board's settings and its game in "
                "progress, not the library: move it away to start with a new board"
            ) from None
        return board
