"""Explains what hands did with Any4's pieces and the pad as the moves of a game.

The events since the table last agreed with the game are kept as taps of the pad and pieces put on
cells. A piece that is taken off again cancels. The oldest piece, with the taps before it, is then
a move, or a choice between moves, or neither. Those behind it wait their turn.
"""

from fourfold_board.sensing.events import (
    FOUND,
    LEAVES,
    READS,
    TAG,
    TAG_LEAVES,
    TAG_RESTS,
    since,
)
from fourfold_board.sensing.levels import UNKNOWN
from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.events import Event

# Two readings this close, in ms, may be one piece on its way from cell to cell.
_TOGETHER_MS = 100
# No one hand puts down two pieces this quickly, so their order says nothing.
_TWO_HANDS_MS = 300
# The reader may report so long after a piece has landed that it had left the pad.
_READER_LAG_MS = 150
_CARRY_MS = 200  # no piece gets from the pad to a cell in less
_RESTED_MS = 350  # a tag is seen late, so one that was seen this long ago may have rested
_MOST_TAPS = 8  # before one piece


class Tap:
    """A piece's stay on the pad."""

    def __init__(self, piece: int, ms: int) -> None:
        self.piece = piece
        self.ms = ms
        self.rested = False
        self.left: int | None = None  # when
        self.stray = False  # it belongs to a piece that has been taken back, or followed one
        self.warned: bool | None = None  # None until that is decided


class Put:
    """A piece on a cell that the game has empty."""

    def __init__(self, socket: int, stack: int, ms: int, taps: "list[Tap]") -> None:
        self.socket = socket
        self.stack = stack
        self.ms = ms
        self.taps = taps  # those since the piece before
        self.offer = [tap for tap in taps if tap.rested]  # those that had rested by then
        self.amid = 0  # a bit for each of the game's pieces that was off its socket
        self.doubted = False
        self.unseen = False
        self.told: int | None = None  # the piece that the player says it is

    def stayed(self, tap: Tap) -> bool:
        """Whether a tapped piece was still on the pad when this landed, and so is another."""
        if tap not in self.offer and since(self.ms, tap.ms) < _CARRY_MS:
            return True
        return tap.left is None or since(tap.left, self.ms) > _READER_LAG_MS

    def resting(self) -> "list[Tap]":
        """The taps that may have rested on the pad before this landed, and stayed there."""
        early = [t for t in self.taps if t in self.offer or since(self.ms, t.ms) > _RESTED_MS]
        return [tap for tap in early if self.stayed(tap)]

    def left_pad(self) -> "list[Tap]":
        """The taps whose pieces this can be, latest first."""
        return [tap for tap in reversed(self.taps) if not self.stayed(tap)]


class Offers:
    def __init__(self, code: bytearray) -> None:
        self._code = code  # what a cell reads with each piece
        self.puts: list[Put] = []
        self.taps: list[Tap] = []  # those since the last piece
        self.missing = 0  # a bit for each socket that lacks the game's piece
        self._wanted = bytearray(16)
        self._on_pad: Tap | None = None
        self._taken_ms = 0
        self._left = [0] * 4  # when each tile last left its detent

    def begin(self, wanted: "bytes | bytearray", stacks: "bytes | bytearray", ms: int) -> None:
        """Forget all but what is on the pad. Whatever differs from the game came unseen."""
        self.puts = []
        self.taps = []
        self.missing = 0
        self._wanted = bytearray(wanted)
        for socket, stack in enumerate(stacks):
            self._reads(socket, stack, ms)
        for put in self.puts:
            put.unseen, put.amid = True, self.missing
        self.taps = [self._on_pad] if self._on_pad else []

    def clear(self) -> None:
        """The table is empty, between two games. Only the latest piece to rest can be an offer."""
        taps = self.puts[0].taps if self.puts else self.taps
        for tap in taps[:-1]:
            tap.rested = False
        self.puts = []
        self.taps = taps
        self.missing = 0
        self._wanted = bytearray(16)

    def hear(self, events: "list[Event]") -> None:
        for kind, place, value, _, ms in events:
            if kind == READS:
                self._reads(place, value, ms)
            elif kind == FOUND:
                known = [put.socket for put in self.puts]
                self._reads(place, value, ms)
                if self.puts and self.puts[-1].socket == place and place not in known:
                    self._shuffle(self._left[grid.TILE_OF[place]])
            elif kind == LEAVES:
                self._left[place] = ms
            elif kind == TAG:
                self._on_pad = Tap(value, ms)
                # So soon after a piece left its cell, this is another, and was meant to follow it.
                self._on_pad.stray = 0 < since(ms, self._taken_ms) < _CARRY_MS
                self.taps = self.taps[1 - _MOST_TAPS :] + [self._on_pad]
            elif kind == TAG_RESTS and self._on_pad:
                self._on_pad.rested = True
            elif kind == TAG_LEAVES and self._on_pad:
                self._on_pad.left, self._on_pad = ms, None

    def single(self, stack: int) -> bool:
        """Whether just one piece reads like this, so that it cannot be on two cells."""
        return len([code for code in self._code if code == stack]) == 1

    def followed(self) -> bool:
        """Whether the pad has been tapped since the oldest piece landed."""
        return bool(self.taps if len(self.puts) == 1 else self.puts[1].taps)

    def rivals(self) -> "list[Put]":
        """The oldest piece, and any that may have come before it."""
        first = self.puts[0]
        return [first] + [
            put
            for put in self.puts[1:]
            if (put.unseen if first.unseen else since(put.ms, first.ms) < _TWO_HANDS_MS)
        ]

    def tell(self, put: Put, piece: int) -> None:
        """The player says that this came next, and is this piece."""
        first = self.puts[0]
        if put is not first:
            self.puts.remove(put)
            self.puts.insert(0, put)
            put.taps, first.taps = first.taps, put.taps
            first.offer = []
        put.told = piece

    def placed(self, socket: int, stack: int) -> None:
        """The game has a piece here now."""
        self._wanted[socket] = stack
        if self.puts and self.puts[0].socket == socket:
            put = self.puts.pop(0)
            self._hand_on(0, [tap for tap in put.taps if put.stayed(tap)])
        else:  # it was told with the buttons
            self.taps = [self._on_pad] if self._on_pad else []
        self._rejudge()

    def lifted(self, socket: int) -> None:
        """The game no longer has a piece here."""
        self._wanted[socket] = 0
        self.missing &= ~(1 << socket)
        for put in self.puts:
            put.amid &= ~(1 << socket)
        self._rejudge()

    def _rejudge(self) -> None:
        """The position has changed, and with it which offers are risky."""
        for taps in [self.taps] + [put.taps for put in self.puts]:
            for tap in taps:
                tap.warned = None

    def _reads(self, socket: int, stack: int, ms: int) -> None:
        if self._wanted[socket]:
            gone = (stack != self._wanted[socket]) << socket
            for put in self.puts if gone & ~self.missing else ():
                if since(ms, put.ms) <= _TOGETHER_MS:
                    put.amid |= gone
                    put.doubted |= ms != put.ms  # the cells of one scan have no order
            self.missing = self.missing & ~(1 << socket) | gone
            return
        for index, put in enumerate(self.puts):
            if put.socket == socket:
                # A piece on its way down reads as each weaker one in turn.
                if stack:
                    put.stack = stack
                else:
                    self._cancel(index, ms)
                return
        if stack:
            put = Put(socket, stack, ms, self.taps)
            put.amid = self.missing
            self.puts.append(put)
            self.taps = []

    def _shuffle(self, ms: int) -> None:
        """The last piece may have come at any time since then, so nothing since has an order."""
        for put in self.puts:
            if since(put.ms, ms) >= 0:
                put.unseen, put.offer = True, []

    def _cancel(self, index: int, ms: int) -> None:
        """A piece is off its cell again. What followed it was meant for another position."""
        put, self._taken_ms = self.puts.pop(index), ms
        spent = False  # once a tap is, so are the earlier ones whose place it took
        for tap in reversed(put.taps) if since(ms, put.ms) > _TWO_HANDS_MS else ():
            gone = put.stack in (self._code[tap.piece], UNKNOWN)  # its piece has been and gone
            spent |= gone and (bool(tap.warned) or tap not in put.offer)
            tap.stray |= spent
        for rival in self.puts if put.unseen else ():
            rival.doubted |= rival.unseen  # being the last one left does not make it the first
        for later in self.puts[index:]:
            sliding = since(ms, later.ms) <= _TOGETHER_MS and since(ms, put.ms) < _TWO_HANDS_MS
            sliding = sliding or (later.stack == put.stack and self.single(put.stack))
            later.doubted = later.doubted or not sliding
            later.taps, later.offer = [], []
        if self._on_pad and self._on_pad not in put.offer and put.stayed(self._on_pad):
            self._on_pad.stray |= put.unseen or since(self._on_pad.ms, put.ms) > -_CARRY_MS
        self.taps = [self._on_pad] if self._on_pad in self.taps and self._on_pad else []
        self._hand_on(index, [t for t in put.taps if t.left is None or not put.stayed(t)])

    def _hand_on(self, index: int, taps: "list[Tap]") -> None:
        """Give taps to the first piece from `index` on that landed after they began."""
        for tap in reversed(taps):
            heirs = [put for put in self.puts[index:] if since(put.ms, tap.ms) >= 0]
            (heirs[0].taps if heirs else self.taps).insert(0, tap)
            if heirs and tap.rested and not heirs[0].unseen:
                heirs[0].offer.insert(0, tap)
