"""What lies on the starter's table. It answers the referee as `sensing.table.Table` does."""

import struct

from fourfold_board.sensing import events
from fourfold_board.sensing.levels import UNKNOWN
from fourfold_board.sensing.tags import Pad
from fourfold_board.starter.socket import Socket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.levels import Levels

_VERSION = 1
_FIELDS = "<B16s16h"  # the version, the cells' stacks, and the drift of their zeros
_MOST_DRIFT_UT = 32_000


class Tiles:
    """Nothing turns, so each quarter of the table is always at home."""

    askew = away = 0

    def __init__(self) -> None:
        self.quarters = [0] * 4

    def turned(self, home: "list[int]") -> "list[int]":
        return self.quarters


class Cells:
    nested = False

    def __init__(self, log: events.Log, levels: "Levels") -> None:
        self._log, self.levels = log, levels
        self.sockets = [Socket() for _ in range(16)]
        self.stacks = bytearray(16)  # what each socket read last, unless a player has overruled it
        self.jumps = 0  # how often a zero has moved by more than it creeps
        # A bit for each cell:
        self.blind = 0  # whose sensor cannot be read
        self.unread = 0xFFFF  # that has not been read since it was out of sight
        self.unrested = 0  # whose reading is new

    @property
    def awaited(self) -> int:
        return self.unread & ~self.blind

    def reads(self, cell: int) -> None:
        """A cell's socket has a new reading."""
        stack, bit = self.sockets[cell].reading, 1 << cell
        if self.unread & bit or stack != self.stacks[cell]:
            self.stacks[cell] = stack
            self._log.add(events.FOUND if self.unread & bit else events.READS, cell, stack)
        self.unread &= ~bit
        self.unrested |= bit

    def rests(self, cell: int) -> None:
        self.unrested &= ~(1 << cell)
        self._log.nudge()

    def lose_sight(self, blind: int) -> None:
        if blind != self.blind:
            self.blind = blind
            self.unread |= blind
            self.unrested &= ~blind
            self._log.nudge()

    def declare(self, cell: int, stack: int) -> None:
        """The player says that the cell holds this. That stands until its reading changes."""
        socket = self.sockets[cell]
        if not (stack or self.blind >> cell & 1) and socket.reading:
            socket.drift += socket.level
            socket.reading = 0
            self.jumps += 1
        elif socket.reading == UNKNOWN and stack in socket.likeliest():
            socket.reading = stack
        self.stacks[cell] = stack
        self._log.add(events.READS, cell, stack)

    def favour(self, cell: int, stack: int, margin: int = 0) -> None:
        """No two readings are close enough for the likelier to be preferred."""

    def expect(self, nested: bool) -> None:
        """The pieces are always Any4's."""


class Table:
    def __init__(self, levels: "Levels") -> None:
        self.learn(levels)

    def learn(self, levels: "Levels") -> None:
        """The sensors have been measured anew, so nothing is known of the table."""
        self.log, self.tiles = events.Log(), Tiles()
        self.cells, self.pad = Cells(self.log, levels), Pad(self.log)

    @property
    def seated(self) -> bool:
        return not self.cells.awaited

    def unwatched(self) -> None:
        self.cells.unread, self.log.broken = 0xFFFF, True

    def take_events(self, at_rest: bool) -> "list[events.Event]":
        return self.log.take(at_rest)

    def pack(self) -> bytes:
        drifts = [max(-_MOST_DRIFT_UT, min(_MOST_DRIFT_UT, s.drift)) for s in self.cells.sockets]
        return struct.pack(_FIELDS, _VERSION, bytes(self.cells.stacks), *drifts)

    def unpack(self, payload: bytes) -> None:
        """A note in any other form is passed over, and the table is then read as it stands."""
        if len(payload) == struct.calcsize(_FIELDS) and payload[0] == _VERSION:
            fields = struct.unpack(_FIELDS, payload)
            for cell, socket in enumerate(self.cells.sockets):
                self.cells.stacks[cell] = socket.reading = fields[1][cell]
                socket.drift = fields[2 + cell]
