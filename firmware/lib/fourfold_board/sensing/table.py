"""What lies on the table, worked out from fields that have paused or come to rest.

A cell's field is the sum of its pieces', and the pieces vary too much for a sum to be taken apart.
So each cell is followed step by step: from its last level or, if that explains nothing, from its
baseline, which is its last level that agreed with the game or saw a turn. Both travel with the
tile. Every change goes into the `log`.
"""

import struct

from fourfold_board.sensing import bands, contents, events
from fourfold_board.sensing.sizes import Sizes
from fourfold_games import grid

UNKNOWN = contents.UNKNOWN
STRANGER, CROWD = -1, -2  # on the pad: a tag that is not enrolled; more than one tag
TILE_BITS = [sum([1 << cell for cell in cells]) for cells in grid.TILE_CELLS]
# A tile that moves less than this, in tenths of a degree, moves no cell's level by a step.
SHAKE = 12
# A step that came with a turn is out by what the next sensor makes of the stack under it, in µT.
_CARRIED_SLACK = 150
_SETTLED_UT = 30  # two rests that differ by less saw no hand
_CROSSTALK_UT = 16  # a cell is followed by this much at its first rest after others have changed
_FIELDS = "<B4b16s16s52h"


class Table:
    def __init__(self) -> None:
        self.sizes = Sizes()
        self.clear()

    def clear(self) -> None:
        """Know nothing of the table."""
        self.nested = False  # whether the pieces are tubes; else there is one to a cell
        self.stacks = bytearray(16)
        self.levels = [0] * 16
        self.base_stacks = bytearray(16)
        self.base_levels = [0] * 16
        self.drift = [0] * 16
        self.quarters = [-1] * 4
        self.askew = 0  # a bit for each tile that rests between detents
        self.away = 0  # a bit for each tile that has left its detent, and is still moving
        self.shaken = 0  # a bit for each cell that has not read the same since its tile moved
        self.blind = 0  # a bit for each cell whose sensor cannot be read
        self.unread = 0xFFFF  # those not read since the start, or since their tile was seated
        self.unrested = 0  # those whose reading is from a pause
        self.unrested_tiles = 0
        self.pad: int | None = None
        self.in_hand: int | None = None  # what left the pad a moment ago
        self.pad_works = True
        self.changed = True
        self.jumps = 0  # how often a zero has moved by more than it creeps
        self.log = events.Log()
        self._angles = [0] * 4
        self._unwatched = 0  # a bit for each cell that has not been firmly read since a gap
        self._in_gap = 0  # those in doubt for a weak step that came meanwhile
        self._woken = 0  # those that have neither rested nor changed since a gap
        self._jostled = 0  # those that have not rested since a piece or a tile moved
        self._zeroing = 0  # those that are known to be empty, and whose zero is still to be taken
        self._rested = [0] * 16  # the level of each at its last rest
        self._glanced: dict[int, int] = {}  # by how much a first look moved a carried level
        self._carried = 0  # a bit for each cell whose level was taken over another sensor
        self._strained = 0  # those whose tile is, or has just been, at the edge of its detent
        self._before: dict[int, tuple[int, int]] = {}  # stack and level, until a pause is firm
        self._seating = [0] * 4  # the quarters of each turn that waits for its cells to be read
        self._seated_ms = [0] * 4
        self._left_ms: int | None = None  # when a turn began, until the baselines have followed
        self._tag: int | None = None
        self._tag_rests = False

    @property
    def same_ut(self) -> int:
        """The change in a cell's field below which nothing has happened."""
        return bands.SAME_UT if self.nested else contents.EMPTY_UT

    @property
    def awaited(self) -> int:
        """A bit for each cell that is unread, and whose sensor works."""
        return self.unread & ~self.blind

    def turned(self, home: "list[int]") -> "list[int]":
        """How many quarters clockwise each tile is from these detents."""
        return [(self.quarters[tile] - home[tile]) % 4 for tile in range(4)]

    def expect(self, nested: bool) -> None:
        """The table seems empty, and is now for tubes or not. A size 1 may yet lie on it."""
        self.nested = nested
        for cell in range(16):
            self.base_stacks[cell] = self.base_levels[cell] = 0
            if nested and abs(self.levels[cell]) >= bands.SAME_UT and not self.blind >> cell & 1:
                self.stacks[cell] = UNKNOWN
                self._log_cell(cell, 0)

    def glimpse_again(self) -> None:
        """The table is to be looked at anew, at once and at rest."""
        self.changed = True
        self.log.nudge()

    def judged(self) -> None:
        self.changed = False

    def works(self, blind: int, pad_works: bool) -> None:
        """These cells cannot be read, and the pad can or cannot."""
        if blind != self.blind or pad_works != self.pad_works:
            self.blind, self.pad_works, self.changed = blind, pad_works, True

    def holds(self, pad: "int | None", in_hand: "int | None") -> None:
        """This rests on the pad, and that has just left it."""
        self.pad, self.in_hand, self.changed = pad, in_hand, True

    def unwatched(self) -> None:
        """Nobody has watched the table for a while, as when the power was off."""
        self.unread = self._unwatched = self._woken = 0xFFFF
        self.log.broken = True

    def may_have_drifted(self, cell: int) -> bool:
        """Whether a cell's last step was weak, and came while nobody watched."""
        return bool(self._in_gap >> cell & 1)

    def is_empty(self) -> None:
        """The game and the sensors agree that nothing is on the table: take the zeros anew."""
        self._zeroing = 0xFFFF

    def shift(self, ut: int) -> None:
        """Every cell's zero has moved by so much."""
        for cell in range(16):
            self.drift[cell] += ut
        self.jumps, self.changed = self.jumps + 1, True

    def gap(self, cell: int, field: int) -> int:
        """How far a field is from the last level of a cell that was beyond doubt."""
        level = self.base_levels[cell] if self.stacks[cell] == UNKNOWN else self.levels[cell]
        return field - self.drift[cell] - (self._before[cell][1] if cell in self._before else level)

    def doubt(self, cell: int, step: int) -> None:
        """No hand was seen to make this step. If it may be no new tube, that must be asked."""
        base, whole = self.base_stacks[cell], self.step_from_base(cell)
        lone = contents.grew(base, self.stacks[cell]) and abs(whole - step) < bands.SAME_UT
        other = abs(step) < contents.WEAK_UT or base & (0x0F if step > 0 else 0xF0)
        if self.nested and lone and other:
            self.stacks[cell] = UNKNOWN
            self._log_cell(cell, step)

    def rebase(self) -> None:
        """A game begins: take every cell's last rest as its baseline."""
        for cell in range(16):
            self._rebase(cell)

    def trust(self, cell: int, wanted: int) -> None:
        """Take a cell's last level as its baseline if it is what the game wants, or on the way."""
        stack = self.stacks[cell]
        fits = stack == wanted or (self.base_stacks[cell] != wanted and not stack & ~wanted)
        if fits and cell not in self._before:
            self._rebase(cell)

    def declare(self, cell: int, stack: int) -> None:
        """The player says that the cell holds this stack, whatever its field suggests."""
        if self.blind >> cell & 1:
            self.levels[cell] = contents.nominal(stack, self.nested)
            self._carried |= 1 << cell
        else:
            # What the pieces do not explain is the sensor's own, and must not travel with the tile.
            if not stack or (stack == self.base_stacks[cell] and self._zero_moved(cell)):
                level = self.base_levels[cell] if stack else 0
                self.drift[cell] += self.levels[cell] - level
                self.levels[cell] = self.base_levels[cell] = level
                self.jumps += 1
            self._carried &= ~(1 << cell)
        self.shaken &= ~(1 << cell)
        self._in_gap &= ~(1 << cell)
        self._before.pop(cell, None)
        self.stacks[cell] = stack
        self._log_cell(cell, 0)

    def declare_seated(self, tile: int) -> None:
        """The player says that a tile is in its detent. It is believed if it is anywhere near."""
        detent = (self._angles[tile] + 450) // 900 * 900
        if self.askew >> tile & 1 and abs(self._angles[tile] - detent) <= 2 * bands.SEATED:
            self.tile_rests(tile, detent)

    def degrees_to(self, tile: int, quarter: int) -> int:
        """How far clockwise a tile that is at rest must turn to reach a detent."""
        return (90 * quarter - (self._angles[tile] + 5) // 10 + 180) % 360 - 180

    def tile_leaves(self, tile: int) -> None:
        """A tile has begun to move. Its cells cannot be read until it is in a detent again."""
        self._log_seats(1 << tile)
        self.away |= 1 << tile
        self._woken &= ~TILE_BITS[tile]
        if not self.askew >> tile & 1:
            for cell in grid.TILE_CELLS[tile]:
                self._before.pop(cell, None)
            self._left_ms = self.log.ms
            self.log.add(events.LEAVES, tile)

    def tile_pauses(self, tile: int, angle: int) -> None:
        """A tile has stopped at this angle, in tenths of a degree. It may yet go on."""
        bit, cells = 1 << tile, TILE_BITS[tile]
        if bands.apart(angle, self._angles[tile]) >= SHAKE:
            if not self.away & bit:
                self.tile_leaves(tile)
            self._rebase_known(cells)
            was, off = bands.off_detent(self._angles[tile]), bands.off_detent(angle)
            strained = off > bands.CENTRED or bands.CENTRED < was <= bands.SEATED
            self._strained = self._strained & ~cells | cells * strained
            if off < was - SHAKE // 2:
                self._carried |= cells * (not self.askew & bit)  # so take the levels anew
            self._angles[tile] = angle
            self.shaken |= cells
        self.glimpse_again()
        hidden = (self.away | self.askew) & bit
        self.away &= ~bit
        self.askew |= bit
        self.unrested_tiles |= bit
        quarter = (angle + 450) // 900 % 4
        if self.quarters[tile] < 0:
            self.quarters[tile] = quarter
        if bands.off_detent(angle) <= bands.SEATED:
            self.askew &= ~bit
            self.unread |= cells if hidden else 0
            quarters = (quarter - self.quarters[tile]) % 4
            if quarters:
                self._rebase_known(~cells)
                for values in (self.stacks, self.levels, self.base_stacks, self.base_levels):
                    grid.turn(values, tile, quarters)
                self._carried |= cells
                self.quarters[tile], self._seating[tile] = quarter, quarters
                self._seated_ms[tile] = self.log.ms

    def tile_rests(self, tile: int, angle: int) -> None:
        """A tile has come to rest at this angle, in tenths of a degree."""
        self.tile_pauses(tile, angle)
        self.unrested_tiles &= ~(1 << tile)

    def likely(self, cell: int) -> int:
        """A cell's stack, supposing that only its tile's movement makes it read strangely."""
        unsure = self.stacks[cell] == UNKNOWN and self.shaken >> cell & 1
        return self.base_stacks[cell] if unsure else self.stacks[cell]

    def cell_stirs(self, cell: int, field: int) -> None:
        """This is the last that is seen of a cell before its tile moves. It was not steady."""
        step = field - self.drift[cell] - self.levels[cell]
        if abs(step) >= bands.SAME_UT:
            self.log.add(events.STIRS, events.socket_of(cell, self.quarters), 0, step)

    def cell_pauses(self, cell: int, field: int, angle: int, firm: bool) -> None:
        """As `cell_rests`, but for a moment. Unless `firm`, the next reading takes its place."""
        stack = self._before[cell][0] if cell in self._before else self.stacks[cell]
        # A tube on its way up pulls the other way, and can hide a size 1 that it leaves behind.
        hides = stack & 0x11 and stack & 0xEE and abs(field - self.drift[cell]) < bands.SAME_UT
        self._read(cell, field, angle, firm and not (hides and self.nested))

    def _read(self, cell: int, field: int, angle: int, firm: bool) -> None:
        bit, level = 1 << cell, field - self.drift[cell]
        if self._left_ms is not None and events.since(self.log.ms, self._left_ms) > events.LAG_MS:
            self._left_ms = None
            self._rebase_known(0xFFFF)  # what comes now is the next move's tube
        shown, unread = self.stacks[cell], self.unread & bit
        self.unread &= ~bit
        if cell in self._before:
            self.stacks[cell], self.levels[cell] = self._before.pop(cell)
        stack, gap = self.stacks[cell], level - self.levels[cell]
        back = self._is_back(cell, level)
        if back or self._carried & bit or stack == UNKNOWN or abs(gap) >= bands.SAME_UT:
            found = self._read_tubes(cell, level) if self.nested else contents.piece(level)
            found = self.base_stacks[cell] if back else found
            # A first short look may have missed a faint step that was there all along.
            unseen = self._unwatched & bit or (self._woken & bit and abs(gap) < contents.FAINT_UT)
            weak = unseen and self.nested and abs(gap) < contents.WEAK_UT
            if weak and found != stack and not contents.lost(stack, found):
                found = UNKNOWN
            if found == stack and abs(gap) < bands.SAME_UT and not self._carried & bit:
                level = self.levels[cell]
            elif found != stack and (not firm or found == UNKNOWN):
                self._before[cell] = stack, self.levels[cell]
            elif found != UNKNOWN:
                self._accept(cell, found, level, angle)
            self._in_gap |= bit if weak and found != stack else 0
            self.stacks[cell], self.levels[cell] = found, level
        else:
            self.shaken &= ~bit
        if self.stacks[cell] != shown or unread or abs(gap) >= bands.SAME_UT:
            self.unrested |= bit
            self._log_cell(cell, self.step_from_base(cell) if self.shaken & bit else gap, unread)
        if cell not in self._before:
            self._unwatched &= ~bit
        if unread:
            self._log_seats(0)

    def cell_rests(self, cell: int, field: int, angle: int) -> None:
        """A cell's field, in µT above its calibrated zero, has been steady at its tile's angle."""
        bit, level = 1 << cell, field - self.drift[cell]
        new = (self.unrested | self.unread | self.shaken | self._carried) & bit
        stepped = abs(level - self.levels[cell]) >= bands.SAME_UT or self._is_back(cell, level)
        if new or stepped or self.stacks[cell] == UNKNOWN:
            self._read(cell, field, angle, True)
            self._before.pop(cell, None)  # only a rest makes a doubt firm
        self._unwatched &= ~bit
        self._glanced.pop(cell, None)
        gap, steady = level - self.levels[cell], abs(level - self._rested[cell]) < _SETTLED_UT
        if self._woken & bit and self.stacks[cell] != UNKNOWN:
            # Too little for a tube, so it is the sensor's own, and must not add up with the next.
            self.drift[cell] += gap
            self.jumps += abs(gap) >= _SETTLED_UT
            level, gap = level - gap, 0
        self._woken &= ~bit
        self._rested[cell] = level
        if self.stacks[cell] or abs(level) >= bands.SAME_UT:
            self._zeroing &= ~bit
        if self._zeroing & bit and steady and not new:
            self._zeroing &= ~bit
            self.drift[cell] += level
            self.levels[cell] = self.base_levels[cell] = 0
        elif self.unrested & bit:
            self.unrested &= ~bit
            self.glimpse_again()
            if self.stacks[cell]:  # a rest measures it better than a pause did
                self.levels[cell] = level
                self.base_levels[cell] += gap * (self.base_stacks[cell] == self.stacks[cell])
        elif self.stacks[cell] != UNKNOWN:
            self._creep(cell, level, gap)

    def tag_seen(self, piece: "int | None") -> None:
        """This is on the pad now, at rest or not."""
        if piece != self._tag:
            if self._tag is not None:
                self.log.add(events.TAG_LEAVES, 0, self._tag)
            if piece is not None:
                self.log.add(events.TAG, 0, piece)
            self._tag, self._tag_rests = piece, False

    def take_events(self) -> "list[events.Event]":
        """What has happened since this was last asked."""
        self._log_seats(~self.unrested_tiles)
        if self.pad is not None:
            self.tag_seen(self.pad)
            if not self._tag_rests:
                self._tag_rests = True
                self.log.add(events.TAG_RESTS, 0, self.pad)
        elif self._tag_rests:
            self.tag_seen(None)
        return self.log.take()

    def step_from_base(self, cell: int) -> int:
        return self.levels[cell] - self.base_levels[cell]

    def pack(self) -> bytes:
        packed = bytearray(struct.calcsize(_FIELDS))
        struct.pack_into("<B4b", packed, 0, self.nested, *self.quarters)
        packed[5:21], packed[21:37], at = self.stacks, self.base_stacks, 37
        for numbers in (self._angles, self.levels, self.base_levels, self.drift):
            for number in numbers:
                if not -32000 <= number <= 32000:
                    number = 32000 if number > 0 else -32000
                packed[at], packed[at + 1] = number & 255, number >> 8 & 255
                at += 2
        return bytes(packed)

    def unpack(self, payload: bytes) -> None:
        fields, table = list(struct.unpack(_FIELDS, payload)), self
        table.nested, table.quarters = bool(fields[0]), fields[1:5]
        table.stacks, table.base_stacks = bytearray(fields[5]), bytearray(fields[6])
        table._angles, table.levels = fields[7:11], fields[11:27]
        table.base_levels, table.drift = fields[27:43], fields[43:]

    def _log_cell(self, cell: int, step: int, found: int = 0) -> None:
        self.changed = True
        socket = events.socket_of(cell, self.quarters)
        self.log.add(events.FOUND if found else events.READS, socket, self.likely(cell), step)

    def _log_seats(self, at_once: int) -> None:
        """A turn is logged after its cells are read, since a tube may have come with it."""
        for tile in range(4):
            quarters = self._seating[tile]
            waits = self.awaited & TILE_BITS[tile] and not at_once >> tile & 1
            if quarters and not waits:
                self._seating[tile] = 0
                waited = events.since(self.log.ms, self._seated_ms[tile])
                self.log.add(events.SEATS, tile, quarters, waited)

    def _is_back(self, cell: int, level: int) -> bool:
        """Whether what just passed for a step has gone again, by just too little to be another."""
        gap = abs(level - self.levels[cell])
        if not self.nested or not bands.SAME_UT // 2 < gap < bands.SAME_UT:
            return False
        left = self.stacks[cell] != self.base_stacks[cell] and not self._carried >> cell & 1
        return left and abs(level - self.base_levels[cell]) < gap

    def _zero_moved(self, cell: int) -> bool:
        """In play, a step towards what a stack should give is more likely a tube that settles."""
        if (self._carried | self.shaken) >> cell & 1:
            return False
        due = contents.nominal(self.base_stacks[cell], self.nested)
        away = abs(self.levels[cell] - due) > abs(self.base_levels[cell] - due)
        return away or self.may_have_drifted(cell)

    def _accept(self, cell: int, stack: int, level: int, angle: int) -> None:
        if self._carried >> cell & 1 and stack == self.base_stacks[cell]:
            self._glanced[cell] = level - self.base_levels[cell]
            self.base_levels[cell] = level
        self._carried &= ~(1 << cell)
        self.shaken &= ~(1 << cell)
        self._in_gap &= ~(1 << cell)
        self._woken &= ~(1 << cell)
        self._jostled = 0xFFFF
        self._angles[grid.TILE_OF[cell]] = angle  # each piece bends it a little

    def _rebase(self, cell: int) -> None:
        self.base_stacks[cell] = self.stacks[cell]
        self.base_levels[cell] = self.levels[cell]

    def _rebase_known(self, cells: int) -> None:
        cells &= ~(self._carried | self.shaken)
        for cell in range(16):
            if cells >> cell & 1 and self.stacks[cell] != UNKNOWN and cell not in self._before:
                self._rebase(cell)

    def _creep(self, cell: int, level: int, gap: int) -> None:
        """Follow a cell by 1 µT a rest: quicker than warmth moves it, far slower than a hand."""
        most = _CROSSTALK_UT if self._jostled >> cell & 1 else 1
        self._jostled &= ~(1 << cell)
        creep = max(-most, min(most, gap))
        # Only an empty cell shows its sensor's zero. In Any4 a size 1 may lie on it unseen.
        reach = contents.FAINT_UT if self.nested else bands.SAME_UT
        if not self.stacks[cell] and abs(level) < reach:
            shift = max(-most, min(most, level))
            self.drift[cell] += shift
            creep -= shift
        self.levels[cell] += creep
        self.base_levels[cell] += creep

    def _read_tubes(self, cell: int, level: int) -> int:
        stack, base = self.stacks[cell], self.base_stacks[cell]
        carried, shaken = self._carried >> cell & 1, self.shaken >> cell & 1
        if abs(level) < bands.SAME_UT:
            return 0
        step, whole = level - self.levels[cell], level - self.base_levels[cell]
        for known, off in ((stack, step), (base, whole)):
            tolerance = bands.carry_tolerance(level - off) if carried else bands.SAME_UT
            if known != UNKNOWN and abs(off) < tolerance:
                return known
        if stack == UNKNOWN and abs(step) < bands.SAME_UT and not carried:
            return UNKNOWN  # looking longer at the same level removes no doubt
        # A tile at the edge of its detent costs a size 4 a quarter of its field.
        reach = bands.STEP_UT[3] // 3 if base & 0x88 else bands.STEP_UT[1] - bands.SAME_UT
        edge = base & 0xCC and bands.off_detent(self._angles[grid.TILE_OF[cell]]) > bands.CENTRED
        if base and (shaken or edge) and (abs(whole) < reach or shaken & self._strained >> cell):
            return UNKNOWN  # as likely another sensor, or another seat in the detent, as a tube
        slack = _CARRIED_SLACK if carried and base else 0
        from_last = contents.after(stack, self.sizes.evened(step), slack)
        from_base = contents.after(base, self.sizes.evened(whole), slack)
        # A tube on its way down first pulls the other way. If that was in the first look after a
        # turn, the step is too large. Small tubes read nearly alike over every sensor.
        glanced = self._glanced.get(cell, 0)
        if stack == base and not base & 0xCC and glanced * step < 0:
            other = contents.after(base, self.sizes.evened(whole + glanced))
            if UNKNOWN != other != from_last:
                return UNKNOWN
        if from_last == UNKNOWN:
            # A zero that lay under a stack could not be followed, and its neighbours have moved it.
            cleared = base and abs(step) > 2 * bands.SAME_UT > abs(level)
            return 0 if cleared and from_base == UNKNOWN else from_base
        # A tube that paused on its way down looks like a weaker tube, of either color, and then a
        # second one. It is alone unless the second step by itself fits it much better.
        first = whole - step
        if abs(first) >= abs(whole) or not (
            contents.grew(base, stack) and contents.grew(base, from_base)
        ):
            return from_last
        tube = from_base & ~base
        due = contents.nominal(tube, True)
        alone = from_last == stack | tube and abs(whole - due) <= 2 * abs(step - due)
        return from_base if alone or from_base == from_last else UNKNOWN
