"""Turns the chips' readings into pauses and rests, and tells the table of each as it comes."""

from fourfold_board.pins import CHANNELS, HUB_CHANNEL, SENSORS
from fourfold_board.sensing import bands
from fourfold_board.sensing.events import TAP_MS
from fourfold_board.sensing.noise import FIRM, REST_MS, Noise
from fourfold_board.sensing.scans import Scans
from fourfold_board.sensing.table import CROWD, SHAKE, STRANGER, TILE_BITS, Table
from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fourfold_board.chips import Chips
    from fourfold_board.sensing.calibration import Calibration
    from fourfold_board.sensing.tags import TagTable

# A tile that stays within this many tenths of a degree is at rest. Noise leaves about 1.
STEADY_ANGLE = 6
# No hand fidgets over one cell for this long: it is the sensor.
RESTLESS_MS = 20_000
# Long enough to carry a piece from the pad to a cell, and for it to rest there.
IN_HAND_MS = 2000
# A steady cell is read after one of the noise's pauses, which on a quiet board is three scans and
# fits between a quick turn and the next tube; again after two, which fit the 150 ms for which a
# quick tube lies still; and firmly after three. A tile needs one pause.
# A shift of at least the first, within the second in most cells, is their zeros' and no piece's.
_COMMON_UT, _ALIKE_UT, _MOST_COMMON_UT = 40, 90, 1500
_SETTLING_UT = 1500  # more than a tube gains as it drops 2 mm into its groove
_NO_LEVEL = 1 << 20
# A detent snaps its tile in. One that came more slowly than this may still be creeping, which
# changes its cells' levels, so it is not read until it rests.
_SNAP_MS = 150
_CELLS_OF = [sum([TILE_BITS[t] for t in range(4) if tiles >> t & 1]) for tiles in range(16)]


class Scanner:
    def __init__(self, chips: "Chips", table: Table) -> None:
        self._chips = chips
        self._table = table
        self.moving = 0xFFFF  # a bit for each cell whose field is not at rest
        self.touched = 0  # those of them that a piece seems to have reached or left
        self.turning = 0xF  # a bit for each tile that is not at rest
        self.lost_hubs = 0
        self.restless = 0
        self.angles = [0] * 4
        self.on_pad: int | None = None  # at rest or not
        self.noise = Noise()
        self._scans = Scans()
        self._hubs = [0] * SENSORS  # their fields, smoothed
        self._hub_scans = [0] * 4  # in each hub's average
        self._smooth = [0] * 16  # for judging whether a cell is steady; it is read from its mean
        self._firm = [_NO_LEVEL] * 16  # the last firm level of each, unless its tile has moved
        self._sudden = [0] * 16  # the step to that, if no hand was seen to make it
        self._compared = False  # the cells have been searched for a common shift, in this scan
        self._near = [0] * 16
        self._total = [0] * 16
        self._count = [0] * 16
        self._age = [0] * 16
        self._unrest = [0] * 16
        self._tile_age = [0] * 4
        self._tile_scans = [0] * 4
        self._tile_total = [0] * 4  # of its angles in those scans, each from `angles`
        self._since_fast = [0] * 4
        self._seats = [0] * 4  # the angle at which each tile last stopped
        self._latest = [0] * 4
        self._away = 0xF  # a bit for each that has left it
        self._pad_age = 0
        self._pad_known = False  # an empty pad means nothing until the reader has looked
        self._dead_sensors = 0
        self._dead_cells = 0
        self._looked = False
        table.unwatched()

    def restart(self) -> None:
        """Begin as at power-up, since nobody has watched the table for a while."""
        Scanner.__init__(self, self._chips, self._table)

    @property
    def watching(self) -> bool:
        """Whether the pad has been looked at, so that no tag on it is still to be found."""
        return self._looked

    @property
    def still(self) -> bool:
        """Whether every cell and tile that can be read is at rest."""
        return self._pad_known and not (self.moving & ~self._table.blind or self.turning)

    @property
    def pad_still(self) -> bool:
        return self.on_pad == self._table.pad

    def step(self, elapsed: int, calibration: "Calibration", tags: "TagTable") -> None:
        """Take in one scan, `elapsed` milliseconds after the last."""
        hall = self._chips.hall
        if hall.dead != self._dead_sensors:
            self._dead_sensors = hall.dead
            self._dead_cells = sum(
                [
                    (hall.dead >> 6 * tile + place & 1) << cell
                    for tile, cells in enumerate(grid.TILE_CELLS)
                    for place, cell in enumerate(cells)
                ]
            )
        self._table.log.tick(elapsed)
        levels, arriving = self._scans.next(elapsed), _CELLS_OF[self._away]
        calibration.cell_levels(hall.fields, levels)
        self.noise.hear(levels, self._scans.last, arriving | self.touched | self._dead_cells)
        self._cells(levels, elapsed, arriving, self._tiles(elapsed, calibration))
        self._pad(elapsed, tags)

    def _tiles(self, elapsed: int, calibration: "Calibration") -> int:
        """Follow the tiles, and return the cells of those that moved just now."""
        moved = lost = 0
        for tile in range(4):
            fast = self._smooth_hub(tile)
            angle = calibration.angle(tile, self._hubs)
            if angle < 0 or self._dead_sensors >> 6 * tile + 4 & 3:
                lost |= 1 << tile
                angle = 900 * max(0, self._table.quarters[tile])
            last, self._latest[tile] = self._latest[tile], angle
            swing = bands.apart(angle, self.angles[tile])
            if swing > STEADY_ANGLE:
                self.angles[tile] = angle
                self._tile_age[tile] = self._tile_scans[tile] = self._tile_total[tile] = 0
                late = min(self._since_fast[tile] + elapsed, REST_MS)
                self._since_fast[tile] = 0 if fast and bands.apart(angle, last) > SHAKE else late
                self.turning |= 1 << tile
                if not self._away >> tile & 1 and bands.apart(angle, self._seats[tile]) >= SHAKE:
                    self._tile_leaves(tile, angle)
                if self._away >> tile & 1:
                    moved |= TILE_BITS[tile]
            elif self.turning >> tile & 1:
                self._tile_stays(tile, angle, elapsed)
        self.lost_hubs = lost
        return moved

    def _smooth_hub(self, tile: int) -> bool:
        """Average away the noise, but follow at once what is too much for noise.

        True if the field leapt in this scan and the last: one leap may be the average catching up.
        """
        fields, hubs, noise = self._chips.hall.fields, self._hubs, self.noise
        first, scans = CHANNELS * tile + HUB_CHANNEL, self._hub_scans[tile]
        x, y = fields[first] - hubs[first], fields[first + 1] - hubs[first + 1]
        # The cells' noise is scaled with their levels, and a hub's is not.
        leaps = abs(x) + abs(y) >= 8 * noise.ut * self._table.sizes.strength // 1000
        share = self._hub_scans[tile] = 1 if leaps else min(scans + 1, 1 << noise.shift)
        hubs[first] += (x + share // 2) // share
        hubs[first + 1] += (y + share // 2) // share
        return leaps and scans == 1

    def _tile_leaves(self, tile: int, angle: int) -> None:
        for cell in grid.TILE_CELLS[tile]:
            count = self._count[cell]
            level = self._total[cell] // count if count else self._near[cell]
            stirring = self.moving >> cell & 1 and count < self.noise.pause
            self._firm[cell], self._sudden[cell] = _NO_LEVEL, 0
            if stirring and self._readable(cell) and not self._fades(cell, level, angle):
                self._table.cell_stirs(cell, level)
        self._away |= 1 << tile
        self._table.tile_leaves(tile)

    def _tile_stays(self, tile: int, angle: int, elapsed: int) -> None:
        self._tile_age[tile] += elapsed
        self._since_fast[tile] += elapsed
        self._tile_scans[tile] += 1
        self._tile_total[tile] += (angle - self.angles[tile] + 1800) % 3600 - 1800
        if self._tile_age[tile] >= REST_MS:
            scans = self._tile_scans[tile]
            angle = (self.angles[tile] + (self._tile_total[tile] + scans // 2) // scans) % 3600
            self.turning &= ~(1 << tile)
            self.angles[tile] = angle
            self._table.tile_rests(tile, angle)
        elif self._tile_scans[tile] == self.noise.pause and self._snapped(tile, angle):
            self._table.tile_pauses(tile, angle)
        else:
            return
        self._away &= ~(1 << tile)
        self._seats[tile] = angle

    def _snapped(self, tile: int, angle: int) -> bool:
        arriving = self._since_fast[tile] - self._tile_age[tile] <= _SNAP_MS
        return (
            bool(self._away >> tile & 1) and arriving and bands.off_detent(angle) <= bands.CENTRED
        )

    def _cells(self, levels: "Sequence[int]", elapsed: int, arriving: int, moved: int) -> None:
        table, near, smooth = self._table, self._near, self._smooth
        total, count, age = self._total, self._count, self._age
        steady = bands.SAME_UT * 3 // 4 if table.nested else table.same_ut // 3
        moving, noise = self.moving, self.noise
        shift, pause, rest_ms = noise.shift, noise.pause, noise.rest_ms
        half, self._compared = 1 << shift >> 1, False
        for cell in range(16):
            level = levels[cell]
            smooth[cell] = off = smooth[cell] + (level - smooth[cell] + half >> shift)
            # The next tube may be near already when a tile clicks, and must not spoil that reading.
            reach = 2 * steady if arriving >> cell & 1 else steady
            if -reach < off - near[cell] < reach and not moved >> cell & 1:
                total[cell] += level
                count[cell] += 1
                age[cell] += elapsed
                if age[cell] >= rest_ms:
                    self._rest(cell)
                elif moving >> cell & 1 and count[cell] <= FIRM * pause:
                    if not count[cell] % pause:
                        self._pause(cell)
                    elif shift > 1 and count[cell] < pause:  # one scan was a poor guess
                        smooth[cell] = near[cell] = total[cell] // count[cell]
            else:
                self._stir(cell, level, elapsed)
        table.works(self._dead_cells | self.restless, table.pad_works)

    def _readable(self, cell: int) -> bool:
        off_seat = (self._away | self._table.askew) >> grid.TILE_OF[cell] & 1
        return not off_seat and not self._dead_cells >> cell & 1

    def _pause(self, cell: int) -> None:
        count = self._count[cell]
        mean = self._near[cell] = self._total[cell] // count
        angle = self._latest[grid.TILE_OF[cell]]
        sound = self._readable(cell) and not self.restless >> cell & 1
        if sound and not self._fades(cell, mean, angle):
            firm = count >= FIRM * self.noise.pause
            self._allow_for_shift(cell, mean)
            self._table.cell_pauses(cell, mean, angle, firm)
            if firm:
                self._note_firm(cell, mean)

    def _note_firm(self, cell: int, level: int) -> None:
        old, self._firm[cell] = self._firm[cell], level
        if bands.SAME_UT <= abs(level - old) < _SETTLING_UT and self._table.nested:
            sudden = self._scans.sudden(cell, old, level, self.noise.ut)
            self._sudden[cell] = level - old if sudden else 0

    def _allow_for_shift(self, cell: int, level: int) -> None:
        """Before a change is read as a piece, see whether the other cells have it too."""
        table = self._table
        first = table.log.broken and table.unread >> cell & 1  # its own zero may hide the others'
        if not self._compared and (first or abs(table.gap(cell, level)) >= _COMMON_UT):
            self._compared = True
            self._compare_cells()

    def _compare_cells(self) -> None:
        table = self._table
        hidden = _CELLS_OF[self._away | table.askew] | table.blind
        gaps = [
            table.gap(other, self._mean(other)) for other in range(16) if not hidden >> other & 1
        ]
        gaps.sort()
        if len(gaps) >= 8 and _COMMON_UT <= abs(gaps[len(gaps) // 2]) <= _MOST_COMMON_UT:
            common, few = gaps[len(gaps) // 2], len(gaps) // 4
            if gaps[-1 - few] - common < _ALIKE_UT > common - gaps[few]:
                table.shift(common)
                self.touched = 0

    def _mean(self, cell: int) -> int:
        """The best that is known of a cell's level. One that has not stirred may be about to."""
        count = self._count[cell]
        stirred = self.moving >> cell & 1 and count > 1
        return self._total[cell] // count if stirred else self._smooth[cell]

    def _fades(self, cell: int, level: int, angle: int) -> bool:
        """Whether a change may be only a size 3 or 4 fading, as its tile creeps from the detent."""
        table = self._table
        stack, step = table.stacks[cell], level - table.drift[cell] - table.levels[cell]
        # On a noisy board the angle is averaged for longer, and so is further behind the tile.
        most = bands.STEP_UT[1] * (2 if self.noise.slow else 1)
        weaker = stack & (0xC0 if step > 0 else 0x0C) and abs(step) < most
        creeps = bands.apart(angle, self._seats[grid.TILE_OF[cell]]) >= STEADY_ANGLE
        return bool(weaker) and (creeps or bands.off_detent(angle) > bands.CENTRED)

    def _stir(self, cell: int, level: int, elapsed: int) -> None:
        table, bit = self._table, 1 << cell
        self._unrest[cell] += self._age[cell] + elapsed
        self._near[cell] = self._smooth[cell] = level
        self._total[cell] = self._count[cell] = self._age[cell] = 0
        self.moving |= bit
        self.touched &= ~bit
        if (self._away | table.askew) >> grid.TILE_OF[cell] & 1:
            self._unrest[cell] = 0
        elif self._unrest[cell] > RESTLESS_MS:
            self._unrest[cell] = RESTLESS_MS
            self.restless |= bit
        elif abs(level - table.drift[cell] - table.levels[cell]) > table.same_ut:
            self.touched |= bit & ~table.blind

    def _rest(self, cell: int) -> None:
        mean = self._total[cell] // self._count[cell]
        # A weak step may fall across two rests, and must not pass as two halves.
        self._near[cell] = (
            mean if self.moving >> cell & 1 else (3 * self._near[cell] + mean + 2) // 4
        )
        self._total[cell] = self._count[cell] = self._age[cell] = 0
        tile = grid.TILE_OF[cell]
        if self.turning >> tile & 1 and self._fades(cell, mean, self._latest[tile]):
            self.moving |= 1 << cell  # the table is not still until this has been read
            return
        if self.moving >> cell & 1:
            others = ~(1 << cell)
            self.moving &= others
            self.touched &= others
            self.restless &= others
            self._unrest[cell] = 0
        if self._readable(cell):
            self._allow_for_shift(cell, mean)
            self._table.cell_rests(cell, mean, self.angles[tile])
            self._note_firm(cell, mean)
            # Only now, for a turn that follows at once shows that there was a hand after all.
            if self._sudden[cell]:
                self._table.doubt(cell, self._sudden[cell])
                self._sudden[cell] = 0

    def _pad(self, elapsed: int, tags: "TagTable") -> None:
        pad, table = self._chips.pad, self._table
        works = not pad.fault and tags.complete
        table.works(table.blind, works)
        piece = CROWD if pad.crowded else None
        if pad.uid and not pad.crowded:
            piece = tags.piece(pad.uid)
            piece = STRANGER if piece is None else piece
        if pad.fault or (piece == STRANGER and not works):
            piece = None
        age, self._pad_age = self._pad_age, min(self._pad_age + elapsed, TAP_MS + REST_MS)
        if piece != self.on_pad:
            # The reader has missed a tag three times before it says so: leaving needs no rest.
            if self.on_pad is not None:
                table.holds(None, self.on_pad)
            self.on_pad, self._pad_age = piece, 0
            table.tag_seen(piece)
        elif piece != table.pad:
            if self._pad_age >= REST_MS and not pad.unsure:
                table.holds(piece, None)
                table.glimpse_again()
        elif self._pad_age >= IN_HAND_MS and table.in_hand is not None:
            table.holds(table.pad, None)
        elif age <= TAP_MS < self._pad_age:
            table.glimpse_again()
        self._looked = self._looked or not pad.unsure
        self._pad_known = self._pad_known or (piece == table.pad and not pad.unsure)
