"""What each cell holds: the sockets' trackers, which go round with the tiles, over the sensors'
zeros, which stay where they are. Every change goes into the log.
"""

from fourfold_board.sensing import events
from fourfold_board.sensing.causes import DARK, DRIFT_UT, JUMP_UT, SEEN, TURNING, WIDE, Guess
from fourfold_board.sensing.events import LAG_MS, since
from fourfold_board.sensing.levels import UNKNOWN, Levels, grew
from fourfold_board.sensing.tracker import Socket
from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.tiles import Tiles

_NEXT_DOOR_UT = 40  # what an Any4 piece adds at the next cell
_CREEP_UT = 8  # by which a zero is followed at each rest: more than warmth, far less than a hand
_BRIEF_MS = 150
_CARRY_SHARE = 60  # two sensors read a stack alike to within this part of its weight
# A tile a degree off centre moves a level by up to 5% of its weight, and so on by the square.
_SWAY = 2000


class Cells:
    def __init__(self, log: events.Log, tiles: "Tiles", levels: Levels) -> None:
        self._log, self._tiles = log, tiles
        self.levels = levels
        self.nested = False  # whether the pieces are tubes; else there is one to a cell
        self.stacks = bytearray(16)
        self.zeros, self.doubts = [0] * 16, [_NEXT_DOOR_UT] * 16  # of each sensor
        empty = Guess(0, 0, 0, _NEXT_DOOR_UT, 0, _NEXT_DOOR_UT)
        self.sockets = [Socket(empty) for _ in range(16)]  # by the cell that each is on
        self.jumps = 0  # how often a zero has moved by more than it creeps
        # A bit for each cell:
        self.blind = 0  # whose sensor cannot be read
        self.unread = 0xFFFF  # that has not been read since it was out of sight
        self.unrested = 0  # whose level is from a pause
        self._dark = 0  # that has not been read since the power was off
        self._read_ms = [0] * 16  # when each level was new

    @property
    def awaited(self) -> int:
        """A bit for each cell that is unread, and whose sensor works."""
        return self.unread & ~self.blind

    def field(self, cell: int) -> int:
        """What a cell's sensor should read, if nothing has changed."""
        return self.zeros[cell] + self.sockets[cell].level

    def origin(self, cell: int) -> int:
        """The field from which a cell's step is counted. A pause on the way begins no new one."""
        socket = self.sockets[cell]
        return self.zeros[cell] + (socket.last if self._on_the_way(cell) else socket.level)

    def may_hold_just(self, cell: int, stack: int) -> bool:
        """Whether these tubes fit a cell's level, and are far likelier with no other tube."""
        socket = self.sockets[cell]
        close = socket.likeliest(WIDE)
        fits = stack in close or self.levels.fits(stack, socket.level, JUMP_UT)
        return fits and not any([grew(stack, other) for other in close])

    def reads(self, cell: int, field: int, noise: int, hand: int, creep: int, rests: bool) -> bool:
        """A cell's field has been steady, to within `noise`, for a moment or for a whole rest.

        `hand` is the evidence that a hand changed it, and `creep` how far its tile has begun to
        move, in tenths of a degree. False if the cell is to be read again for that reason.
        """
        socket, bit = self.sockets[cell], 1 << cell
        level, found = field - self.zeros[cell], self.unread & bit
        gap = abs(level - socket.level)
        # The tube of the move in hand may have been read a little above its groove.
        landing = rests and self.nested and socket.gained
        moved = gap > _NEXT_DOOR_UT * (not landing) + 3 * noise
        if moved and creep and not found and gap < self._sway(socket, creep) + 3 * noise:
            return False  # it is read when its tile has rested or been turned
        same_step = self._on_the_way(cell)
        if same_step:  # this is a better look at it, and at the hand that made it
            moved, socket.hand = 5 * gap > self.levels.weakest, hand or socket.hand
        elif self.unrested & bit:
            moved = moved and 3 * gap > self.levels.weakest
        new = found or (moved and not same_step)
        if new:
            self._begin(cell, hand)
        elif not self.unrested & bit:
            self.zeros[cell] += max(-_CREEP_UT, min(_CREEP_UT, level - socket.level))
            socket.rest()
            return True
        # A level is weighed again while it is in doubt, and once it has been averaged for a rest.
        if new or moved or rests or socket.open:
            socket.weigh(self.levels, self.nested, level, noise)
        if new or moved or socket.stack != self.stacks[cell]:
            self._tell(cell, events.FOUND if found else events.READS)
        if rests:
            self._rest(cell)
        return True

    def stirs(self, cell: int, field: int) -> None:
        """This is the last that is seen of a cell before its tile moves. It was not steady."""
        ut = field - self.field(cell)
        self.sockets[cell].stirred(ut)
        self._log.add(events.STIRS, self._socket_of(cell), 0, ut)

    def lose_sight(self, blind: int) -> None:
        if blind != self.blind:
            self.blind = blind
            self._log.nudge()

    def recall(self, cell: int, stack: int, level: int, doubt: int = DRIFT_UT) -> None:
        """Begin again from this one stack, and the zero as it stands."""
        self.sockets[cell] = Socket(Guess(0, stack, level, doubt, 0, self.doubts[cell]))
        self.stacks[cell] = stack

    def carry(self, tile: int, quarters: int) -> None:
        """A tile is in a detent again, so many quarters on."""
        for cell in grid.TILE_CELLS[tile]:
            self._take_zero(cell)
        for values in (self.sockets, self.stacks, self._read_ms):
            grid.turn(values, tile, quarters)
        for cell in grid.TILE_CELLS[tile]:
            socket = self.sockets[cell]
            doubt = DRIFT_UT + self.levels.weight(socket.known.stack, self.nested) // _CARRY_SHARE
            socket.carry(doubt, self.doubts[cell])
        self.unread |= grid.TILE_BITS[tile]

    def turned(self, tile: int, left_ms: int) -> None:
        """A tile has been turned, and its cells read. It had left its detent at this time."""
        earlier = [  # what came later is the next move's, and may be on its way down
            cell
            for cell in range(16 * self.nested)
            if grid.TILE_OF[cell] == tile or since(self._read_ms[cell], left_ms) <= LAG_MS
        ]
        gained = 0
        for cell in () if self._log.broken else earlier:  # turns that nobody saw may be many moves
            gained |= self.sockets[cell].gained
        for cell in earlier:
            self.sockets[cell].turned(gained)
            if self.sockets[cell].stack != self.stacks[cell]:
                self._tell(cell, events.READS)

    def unwatched(self) -> None:
        self.unread = self._dark = 0xFFFF

    def shift(self, ut: int) -> None:
        """Every cell's zero has moved by so much."""
        for cell in range(16):
            self.zeros[cell] += ut
        self.jumps += 1
        self._log.nudge()

    def expect(self, nested: bool) -> None:
        """The pieces are now tubes, or now not. Those that are left must be taken off."""
        for cell in range(16 * (nested != self.nested)):
            self.favour(cell, 0)
            self._take_zero(cell)
            old = self.sockets[cell]
            self.doubts[cell] = self.doubts[cell] if old.stack else DRIFT_UT
            self.recall(cell, 0, 0, self.doubts[cell])
            if old.stack and not self._slight(old.level):
                self.stacks[cell] = UNKNOWN
                self.sockets[cell].holds_other_kind(old.level)
        self.nested = nested

    def favour(self, cell: int, stack: int, margin: int = WIDE) -> None:
        """Hands are likely to have brought a cell to this stack. Believe that, if it is close."""
        socket = self.sockets[cell]
        there = socket.stack == stack and not socket.waiting
        more_to_come = grew(socket.settled, socket.stack) and grew(socket.stack, stack)
        if socket.stack != stack and socket.behind(stack) < margin:
            self.declare(cell, stack)
        elif there or more_to_come:  # the next tube there is no second one
            socket.settle()

    def restored(self, stacks: bytearray) -> None:
        """A cell that has been put right, to one of these stacks, is no part of the next move."""
        for cell in range(16):
            socket = self.sockets[cell]
            if socket.settled != socket.stack == stacks[cell] and not self.unrested >> cell & 1:
                socket.settle()

    def declare(self, cell: int, stack: int) -> None:
        """The player says that the cell holds this stack, whatever its field suggests."""
        levels, old = self.levels, self.sockets[cell]
        level, doubt = old.level, _NEXT_DOOR_UT
        fitting = [guess for guess in old.seated if guess.stack == stack]
        if self.blind >> cell & 1:
            level, off = levels.usual(stack, self.nested), levels.weight(stack, self.nested) // 8
            guess = Guess(0, stack, level, doubt + off, 0, doubt)
        elif fitting:
            guess = fitting[0]
        elif stack in (0, old.known.stack):  # so the step was the zero's
            guess = Guess(0, stack, level, doubt, level - old.known.level * bool(stack), doubt)
        else:  # it may have come with a step of the zero
            due = levels.step(old.known.stack, stack, self.nested)
            guess = Guess(
                0, stack, level, doubt, 0, doubt + abs(level - old.known.level - due) // 2
            )
        socket = self.sockets[cell] = Socket(guess)
        socket.was = old.known
        self._rest(cell)
        self._tell(cell, events.READS)

    def _begin(self, cell: int, hand: int) -> None:
        """A cell's level is a new one, which has only paused so far."""
        bit = 1 << cell
        when = DARK if self._dark & bit else TURNING if self.unread & bit else SEEN
        self.sockets[cell].begin(hand, when)
        self._dark &= ~bit
        self.unread &= ~bit
        self.unrested |= bit
        self._read_ms[cell] = self._log.ms

    def _sway(self, socket: Socket, creep: int) -> int:
        """The most that a tile which is so far off centre can add to a level."""
        weight = self.levels.weight(socket.known.stack, self.nested)
        return weight * creep * creep // _SWAY + _NEXT_DOOR_UT

    def _on_the_way(self, cell: int) -> bool:
        """Whether a cell's last level was only a pause: no two pieces come in one moment."""
        socket = self.sockets[cell]
        brief = self.unrested >> cell & 1 and since(self._log.ms, self._read_ms[cell]) <= _BRIEF_MS
        return bool(brief) and socket.when == SEEN and socket.level != socket.was.level

    def _step(self, socket: Socket) -> int:
        """By how much a level last changed, if a piece could have done that."""
        step, last = socket.level - socket.was.level, socket.level - socket.last
        if socket.stack == socket.was.stack and abs(last) > max(abs(step), self.levels.weakest):
            step = last  # it has undone a change that was in doubt, as a tube undoes a settling
        return 0 if self._slight(step) or abs(step) < socket.was.doubt else step

    def _slight(self, step: int) -> bool:
        """Whether a step is too small for any piece."""
        return 9 * abs(step) < 4 * self.levels.weakest

    def _rest(self, cell: int) -> None:
        self._take_zero(cell)
        self.sockets[cell].rest()
        self.unrested &= ~(1 << cell)
        self._log.nudge()

    def _take_zero(self, cell: int) -> None:
        """What is the sensor's own must not travel with the tile."""
        ut, doubt = self.sockets[cell].zero()
        self.doubts[cell] = max(DRIFT_UT, min(JUMP_UT, doubt))
        if ut:
            self.zeros[cell] += ut
            self.jumps += abs(ut) > _NEXT_DOOR_UT
            self.sockets[cell].shift(ut)

    def _tell(self, cell: int, kind: int) -> None:
        socket = self.sockets[cell]
        self.stacks[cell], socket.step = socket.stack, self._step(socket)
        self._log.add(kind, self._socket_of(cell), socket.stack, socket.step)

    def _socket_of(self, cell: int) -> int:
        return events.socket_of(cell, self._tiles.quarters)
