"""What the hands did, in order, as the table saw it.

An event names a socket and not a cell, because a socket keeps its name while its tile turns. A
socket is numbered like the cell that it lies on when its tile is in its first detent.
"""

from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # Its kind, socket or tile, value, amount and time. The amount is a step in µT or, for a
    # tile, how many ms its cells took to be read.
    Event = tuple[int, int, int, int, int]

# READS: a socket reads as a stack. FOUND: the same, when it could not be read for a while.
# STIRS: its level has jumped, and its tile moves before it can be read. LEAVES: a tile leaves its
# detent. SEATS: it is in another, so many quarters on. TAG: a piece is seen on the pad; then it may
# rest there, and it leaves.
READS, FOUND, STIRS, LEAVES, SEATS, TAG, TAG_RESTS, TAG_LEAVES = range(8)

LULL_MS = 1200  # after which two people have let a move stand, if it ends their game
TAP_MS = 5000  # for which a tap of the pad stands
# A tube is read about 80 ms after it lands, and a tile is seen to leave within 40. So a tube that
# is read this soon after a tile has left came first.
LAG_MS = 150
_WRAP = 0x1FFFFFFF  # keeps the time a small integer
_MOST = 96  # the referee takes them at each pass; more means that it was not listening


def since(ms: int, earlier: int) -> int:
    """How long after `earlier` the time `ms` is. Negative if it is before."""
    gap = ms - earlier & _WRAP
    return gap - _WRAP - 1 if gap > _WRAP >> 1 else gap


def socket_of(cell: int, quarters: "Sequence[int]") -> int:
    tile = grid.TILE_OF[cell]
    return grid.carried(cell, tile, -quarters[tile])


def cell_of(socket: int, quarters: "Sequence[int]") -> int:
    tile = grid.TILE_OF[socket]
    return grid.carried(socket, tile, quarters[tile])


def by_socket(stacks: "bytes | bytearray", quarters: "Sequence[int]") -> bytearray:
    found = bytearray(stacks)
    for tile in range(4):
        grid.turn(found, tile, -quarters[tile])
    return found


class Log:
    """The events that the referee has not taken yet."""

    def __init__(self) -> None:
        self.ms = 0
        self.idle_ms = 0  # since the last event, as far as anything depends on it
        self.news = False  # there is something to look at, even if the table is not at rest
        self.unjudged = True  # and again once it is
        self.broken = True  # hands may have moved while nobody watched
        self._events: list[Event] = []

    def tick(self, elapsed: int) -> None:
        self.ms = self.ms + elapsed & _WRAP
        idle, self.idle_ms = self.idle_ms, min(self.idle_ms + elapsed, TAP_MS + 1)
        if idle < LULL_MS <= self.idle_ms or idle <= TAP_MS < self.idle_ms:
            self.nudge()

    def add(self, kind: int, place: int, value: int = 0, step: int = 0) -> None:
        if len(self._events) == _MOST:
            self._events, self.broken = [], True
        self._events.append((kind, place, value, step, self.ms))
        self.idle_ms = 0
        self.nudge()

    def nudge(self) -> None:
        self.news = self.unjudged = True

    def take(self, at_rest: bool) -> "list[Event]":
        events, self._events = self._events, []
        self.news, self.unjudged = False, self.unjudged and not at_rest
        return events

    def mended(self) -> None:
        """The referee has made what it can of the gap."""
        self.broken = False
