"""What each cell holds: the sockets' trackers, which go round with the tiles, over the sensors'
zeros, which stay where they are. Every change goes into the log.
"""

from fourfold_board.sensing import events
from fourfold_board.sensing.levels import UNKNOWN, Levels, grew
from fourfold_board.sensing.tracker import JUMP_UT, LEAST_DOUBT_UT, Socket, slight
from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.tiles import Tiles

_CREEP_UT = 8  # by which a zero is followed at each rest: more than warmth, far less than a hand
_BRIEF_MS = 150
_SLOW_HAND = 40  # the evidence of a hand, in a level that paused on its way
_COVERED_UT = 40  # how far a zero may drift, unseen, under a stack
_CARRY_SHARE = 60  # two sensors read a stack alike to within this part of its weight
# A tile that is a degree off centre moves a level by 4% of its weight, and so on by the square.
_SWAY = 2500


class Cells:
    def __init__(self, log: events.Log, tiles: "Tiles", levels: Levels) -> None:
        self._log, self._tiles = log, tiles
        self.levels = levels
        self.nested = False  # whether the pieces are tubes; else there is one to a cell
        self.sockets = [Socket() for _ in range(16)]  # by the cell that each is on
        self.stacks = bytearray(16)  # theirs
        self.zeros = [0] * 16
        self.jumps = 0  # how often a zero has moved by more than it creeps
        # A bit for each cell:
        self.blind = 0  # whose sensor cannot be read
        self.unread = 0xFFFF  # that has not been read since it was out of sight
        self.unrested = 0  # whose level is from a pause
        self._carried = 0  # whose socket has come from over another sensor, and not yet rested
        self._doubts = [0] * 16  # in each zero
        self._read_ms = [0] * 16  # when each level was new

    @property
    def awaited(self) -> int:
        """A bit for each cell that is unread, and whose sensor works."""
        return self.unread & ~self.blind

    def field(self, cell: int) -> int:
        """What a cell's sensor should read, if nothing has changed."""
        return self.zeros[cell] + self.sockets[cell].level

    def step(self, cell: int) -> int:
        """By how much a cell's level last changed, if a piece could have done that."""
        step = self.sockets[cell].level - self.sockets[cell].was_level
        return 0 if slight(step, self.levels) else step

    def may_hold_just(self, cell: int, stack: int) -> bool:
        """Whether this stack of tubes fits a cell's level, and is not likelier with another tube."""
        socket = self.sockets[cell]
        likeliest = socket.likeliest()
        ahead = likeliest[: likeliest.index(stack)] if stack in likeliest else likeliest[:1]
        fits = stack in likeliest[:1] or self.levels.fits(stack, socket.level, JUMP_UT)
        return fits and not any([grew(stack, other) for other in ahead])

    def reads(self, cell: int, field: int, noise: int, hand: int, creep: int, rests: bool) -> None:
        """A cell's field has been steady, to within `noise`, for a moment or for a whole rest.

        `hand` is the evidence that a hand changed it, and `creep` how far its tile has begun to
        move, in tenths of a degree.
        """
        socket, bit = self.sockets[cell], 1 << cell
        level, found = field - self.zeros[cell], self.unread & bit
        gap = abs(level - socket.level)
        moved = gap > LEAST_DOUBT_UT + 3 * noise
        if moved and creep and not found:
            # It may be the tile's doing, and is read when that has rested or been turned.
            sway = self.levels.weight(socket.known, self.nested) * creep * creep // _SWAY
            if gap < sway + LEAST_DOUBT_UT + 3 * noise:
                return
        if self.unrested & bit:
            moved = moved and 3 * gap > self.levels.weakest
        # No two pieces come in one moment, so a level that was left at once was on the way.
        brief = self.unrested & bit and events.since(self._log.ms, self._read_ms[cell]) <= _BRIEF_MS
        new = found or (moved and (socket.unseen or not brief))
        if new:
            socket.begin(hand)
            self.unread &= ~bit
            self.unrested |= bit
            self._read_ms[cell] = self._log.ms
        elif moved and abs(level - socket.was_level) > abs(socket.level - socket.was_level):
            socket.hand = max(socket.hand, _SLOW_HAND)
        elif not self.unrested & bit:
            self.zeros[cell] += max(-_CREEP_UT, min(_CREEP_UT, level - socket.level))
            return
        # A level is weighed again while it is in doubt, and once it has been averaged for a rest.
        if new or moved or (not creep and (rests or socket.open)):
            socket.weigh((self.levels, self.nested, level, noise), self._doubts[cell])
        if new or moved or socket.stack != self.stacks[cell]:
            self._tell(cell, events.FOUND if found else events.READS)
        if rests:
            self._rest(cell)

    def stirs(self, cell: int, field: int) -> None:
        """This is the last that is seen of a cell before its tile moves. It was not steady."""
        self._log.add(events.STIRS, self._socket_of(cell), 0, field - self.field(cell))

    def lose_sight(self, blind: int) -> None:
        if blind != self.blind:
            self.blind = blind
            self._log.nudge()

    def recall(self, cell: int, socket: Socket, zero: int) -> None:
        self.sockets[cell], self.stacks[cell] = socket, socket.stack
        self.zeros[cell], self._doubts[cell] = zero, _COVERED_UT * bool(socket.stack)
        # A level that was never read here says nothing of this sensor's zero.
        self._carried |= (socket.guesses[0][3] > JUMP_UT) << cell

    def carry(self, tile: int, quarters: int) -> None:
        """A tile is in a detent again, so many quarters on."""
        for cell in grid.TILE_CELLS[tile]:
            socket, onto = self.sockets[cell], grid.carried(cell, tile, quarters)
            if not socket.stack:
                self._move_zero(cell, socket.level)
            doubt = self.levels.weight(socket.known, self.nested) // _CARRY_SHARE
            doubt += LEAST_DOUBT_UT + max(self._doubts[cell], self._doubts[onto]) * bool(quarters)
            socket.hide(doubt)
        self.unread |= grid.TILE_BITS[tile]
        self._carried |= grid.TILE_BITS[tile] * bool(quarters)
        for values in (self.sockets, self.stacks, self._read_ms):
            grid.turn(values, tile, quarters)

    def outlast(self, tile: int, left_ms: int) -> None:
        """A tile has been turned, and its cells read. It had left its detent at this time."""
        for cell in range(16):
            earlier = events.since(self._read_ms[cell], left_ms) <= events.LAG_MS
            if earlier or grid.TILE_OF[cell] == tile:
                self.sockets[cell].outlast()

    def unwatched(self) -> None:
        self.unread = 0xFFFF
        for socket in self.sockets:
            socket.hide(JUMP_UT)

    def shift(self, ut: int) -> None:
        """Every cell's zero has moved by so much."""
        for cell in range(16):
            self.zeros[cell] += ut
        self.jumps += 1
        self._log.nudge()

    def expect(self, nested: bool) -> None:
        """The pieces are now tubes, or now not. Those that are left must be taken off."""
        if nested != self.nested:
            self.nested = nested
            for cell in range(16):
                level = self.sockets[cell].level
                socket = Socket(0, level, LEAST_DOUBT_UT + self._doubts[cell])
                if self.stacks[cell] and not slight(level, self.levels):
                    socket = Socket(0, 0, LEAST_DOUBT_UT + self._doubts[cell])
                    socket.stack, socket.level = UNKNOWN, level
                self.sockets[cell], self.stacks[cell] = socket, socket.stack

    def declare(self, cell: int, stack: int) -> None:
        """The player says that the cell holds this stack, whatever its field suggests."""
        levels, old = self.levels, self.sockets[cell]
        step = levels.usual(stack, self.nested) - levels.usual(old.known, self.nested)
        if self.blind >> cell & 1:
            doubt = LEAST_DOUBT_UT + levels.weight(stack, self.nested) // 8
            self.sockets[cell] = Socket(stack, levels.usual(stack, self.nested), doubt)
        else:
            self.sockets[cell] = Socket(stack, old.level)
            socket = self.sockets[cell]
            socket.was, socket.was_level = old.known, old.known_level
            socket.hand, socket.unseen = min(0, old.hand), old.unseen
            if stack != old.known:  # it may have come with a step of the zero
                self._doubts[cell] += abs(old.level - old.known_level - step) // 2
            self._rest(cell)
        self._tell(cell, events.READS)

    def _rest(self, cell: int) -> None:
        """What no piece explains is the sensor's own, and must not travel with the tile."""
        socket = self.sockets[cell]
        step = socket.level - socket.was_level
        size, doubt = abs(step), max(_COVERED_UT, self._doubts[cell])
        if not socket.stack:
            doubt = 0
            if socket.was or socket.hand <= 0:
                self._move_zero(cell, socket.level)
        elif socket.stack == socket.was and not self._carried >> cell & 1:
            way = 1 if step > 0 else -1
            room = self.nested and self.levels.room(socket.stack, socket.was_level, way)
            # Otherwise it may be a tube that has settled, or a piece in the hand.
            if (
                (socket.unseen and size < 2 * JUMP_UT)
                or size < 2 * LEAST_DOUBT_UT
                or (socket.hand < 0 and 2 * room < size)
            ):
                self._move_zero(cell, step)
            elif size <= JUMP_UT + LEAST_DOUBT_UT:
                doubt += size // 2
        self._doubts[cell] = min(JUMP_UT, doubt)
        socket.close()
        self.unrested &= ~(1 << cell)
        self._carried &= ~((socket.stack != UNKNOWN) << cell)
        self._log.nudge()

    def _move_zero(self, cell: int, ut: int) -> None:
        self.zeros[cell] += ut
        self.jumps += abs(ut) > LEAST_DOUBT_UT
        self.sockets[cell].shift(ut)

    def _tell(self, cell: int, kind: int) -> None:
        socket = self.sockets[cell]
        self.stacks[cell] = socket.stack
        self._log.add(kind, self._socket_of(cell), socket.stack, self.step(cell))

    def _socket_of(self, cell: int) -> int:
        return events.socket_of(cell, self._tiles.quarters)
