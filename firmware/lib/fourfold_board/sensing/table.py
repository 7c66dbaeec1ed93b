"""What lies on the table, right or wrong: its tiles, its cells and its pad, and a log of changes.

The scanner writes it. The referee reads it, and passes on what the player says of it.
"""

import struct

from fourfold_board.sensing import events
from fourfold_board.sensing.cells import Cells
from fourfold_board.sensing.tags import Pad
from fourfold_board.sensing.tiles import SEATED, Tiles, off_detent
from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.levels import Levels

# Twice the version, less two, plus 1 for tubes; the tiles' detents; the cells' stacks; the tiles'
# angles; the cells' levels, the doubts in their zeros, and those zeros. Version 1 had two of each
# stack and level, and neither it nor version 2 had the doubts.
_FORMS = ("<B4b16s16s52h", "<B4b16s36h", "<B4b16s52h")
_NO_LEVEL_UT = 20_000


class Table:
    def __init__(self, levels: "Levels") -> None:
        self.learn(levels)

    def learn(self, levels: "Levels") -> None:
        """The sensors or the pieces have been measured anew, so nothing is known of the table."""
        self.log, self.tiles = events.Log(), Tiles()
        self.cells, self.pad = Cells(self.log, self.tiles, levels), Pad(self.log)
        self._left_ms, self._left_order = [0] * 4, [0, 1, 2, 3]
        self._seating = [0] * 4  # the quarters of each turn that waits for its cells to be read
        self._seated_ms = [0] * 4

    @property
    def seated(self) -> bool:
        """Whether every tile is in a detent, and every cell has been read there."""
        return not (self.tiles.askew or self.tiles.away or self.cells.awaited)

    def won_narrowly(self, socket: int) -> bool:
        """Whether a socket's last change is too unsure for a result to hang on it."""
        return self.cells.sockets[events.cell_of(socket, self.tiles.quarters)].narrow

    def unwatched(self) -> None:
        """Nobody has watched the table for a while, as when the power was off."""
        self.cells.unwatched()
        self.log.broken = True

    def tile_leaves(self, tile: int) -> None:
        """A tile has begun to move. Its cells cannot be read until it is in a detent again."""
        self._log_seats(1 << tile)
        if not self.tiles.askew >> tile & 1:
            self._left_ms[tile] = self.log.ms
            self._left_order.remove(tile)
            self._left_order.append(tile)
            self.log.add(events.LEAVES, tile)
        self.tiles.leaves(tile)

    def tile_stops(self, tile: int, angle: int, rests: bool) -> None:
        """A tile has paused or rests at this angle, which is negative if it cannot be read."""
        tiles = self.tiles
        hidden = (tiles.away | tiles.askew) >> tile & 1
        quarters = tiles.stops(
            tile, angle if angle >= 0 else 900 * max(0, tiles.quarters[tile]), rests
        )
        if (hidden or quarters) and not tiles.askew >> tile & 1:
            self.cells.carry(tile, quarters)
        if quarters:
            self._seating[tile], self._seated_ms[tile] = quarters, self.log.ms
        self.log.nudge()

    def cell_reads(
        self, cell: int, field: int, noise: int, hand: int, creep: int, rests: bool
    ) -> bool:
        """As `Cells.reads`, if the cell's tile is in a detent."""
        if (self.tiles.away | self.tiles.askew) >> grid.TILE_OF[cell] & 1:
            return True
        unread = self.cells.unread >> cell & 1
        read = self.cells.reads(cell, field, noise, hand, creep, rests)
        if unread:
            self._log_seats(0)
        return read

    def declare_seated(self) -> None:
        """The player says that the tiles are in their detents. One anywhere near is believed."""
        for tile, angle in enumerate(self.tiles.angles):
            if self.tiles.askew >> tile & 1 and off_detent(angle) <= 2 * SEATED:
                self.tile_stops(tile, (angle + 450) // 900 * 900, True)

    def take_events(self, at_rest: bool) -> "list[events.Event]":
        """What has happened since this was last asked."""
        self._log_seats(~self.tiles.unrested)
        return self.log.take(at_rest)

    def pack(self) -> bytes:
        cells, packed = self.cells, bytearray(struct.calcsize(_FORMS[-1]))
        struct.pack_into("<B4b", packed, 0, 4 + cells.nested, *self.tiles.quarters)
        for tile in range(4):
            struct.pack_into("<h", packed, 21 + 2 * tile, self.tiles.angles[tile])
        for cell in range(16):
            known = cells.sockets[cell].known
            packed[5 + cell] = known.stack
            struct.pack_into("<h", packed, 29 + 2 * cell, _short(known.level))
            struct.pack_into("<h", packed, 61 + 2 * cell, cells.doubts[cell])
            struct.pack_into("<h", packed, 93 + 2 * cell, _short(cells.zeros[cell]))
        return bytes(packed)

    def unpack(self, payload: bytes) -> None:
        """A note in any other form is passed over, and the table is then read as it stands."""
        version, cells = payload[0] // 2 + 1, self.cells
        if version > len(_FORMS) or len(payload) != struct.calcsize(_FORMS[version - 1]):
            return
        fields, first = list(struct.unpack(_FORMS[version - 1], payload)), version == 1
        cells.expect(bool(fields[0] & 1))
        self.tiles.quarters[:] = fields[1:5]
        self.tiles.angles[:] = fields[6 + first : 10 + first]
        for cell in range(16):
            stack, cells.zeros[cell] = fields[5][cell], fields[cell - 16]
            if first:
                # Its levels were on another scale, and an Any4 piece was known only by its color.
                stack = (fields[6][cell] if stack == 0xFF else stack) * cells.nested
                stack *= stack != 0xFF
                cells.recall(cell, stack, 0, _NO_LEVEL_UT if stack else cells.doubts[cell])
            else:
                cells.doubts[cell] = fields[cell - 32] if version > 2 else cells.doubts[cell]
                cells.recall(cell, stack, fields[10 + cell])

    def _log_seats(self, at_once: int) -> None:
        """Log each turn after those that began before it, and after its cells have been read.

        A tube may have come with it. The tiles of `at_once` wait for neither.
        """
        waits = 0
        for tile in self._left_order:
            quarters = self._seating[tile]
            waits |= self.tiles.away >> tile & 1
            waits |= quarters and self.cells.awaited & grid.TILE_BITS[tile]
            if quarters and (at_once >> tile & 1 or not waits):
                self._seating[tile] = 0
                self.cells.turned(tile, self._left_ms[tile])
                waited = events.since(self.log.ms, self._seated_ms[tile])
                self.log.add(events.SEATS, tile, quarters, waited)


def _short(number: int) -> int:
    return max(-32000, min(32000, number))
