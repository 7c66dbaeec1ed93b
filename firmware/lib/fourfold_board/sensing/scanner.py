"""Turns the chips' readings into pauses and rests, and tells the table of each as it comes."""

from fourfold_board.pins import CHANNELS
from fourfold_board.sensing.hubs import Hubs
from fourfold_board.sensing.noise import Noise
from fourfold_board.sensing.pad import PadScanner
from fourfold_board.sensing.scans import Scans
from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fourfold_board.sensing.calibration import Calibration
    from fourfold_board.sensing.table import Table
    from fourfold_board.sensing.tags import TagTable

RESTLESS_MS = 20_000  # no hand fidgets over one cell for this long: it is the sensor
# A steady cell is read after one of the noise's pauses, which on a quiet board is three scans and
# fits between a quick turn and the next tube; again after two and three; and then at each rest.
_PAUSES = 2
# A shift of at least the first, within the second in most cells, is their zeros' and no piece's.
_COMMON_UT = 40
_ALIKE_UT = 90
_CELLS_OF = [sum([grid.TILE_BITS[t] for t in range(4) if tiles >> t & 1]) for tiles in range(16)]


class Scanner(PadScanner):
    _table: "Table"

    def restart(self) -> None:
        """Begin as at power-up, from the table as it was left. After this, it is only told."""
        table = self._table
        table.unwatched()
        self._told = [table.cells.field(cell) for cell in range(16)]  # the last level of each
        weakest = table.cells.levels.weakest
        self._steady = weakest // 3
        self.noise, self._scans = Noise(weakest), Scans(weakest)
        self.hubs = Hubs(self.noise, self._tile_leaves, table.tile_stops)
        # A bit for each cell:
        self.touched = 0  # that a piece seems to have reached or left, and is not at rest
        self._moving = 0xFFFF  # whose field is not at rest
        self._landing = 0  # that has not paused since it stirred
        self._hidden = 0xFFFF  # that the table has not been told of since its tile moved
        self._restless = self._dead = self._dead_sensors = 0
        self._smooth = [0] * 16  # for judging whether a cell is steady; it is read from its mean
        self._near = [0] * 16
        self._total = [0] * 16
        self._count = [0] * 16
        self._age = [0] * 16
        self._unrest = [0] * 16
        self._compared = False  # the cells have been searched for a common shift, in this scan
        super().restart()

    @property
    def still(self) -> bool:
        """Whether every cell and tile that can be read is at rest."""
        moving = self._moving & ~(self._dead | self._restless)
        return self._pad_known and not (moving or self.hubs.turning)

    def step(self, elapsed: int, calibration: "Calibration", tags: "TagTable") -> None:
        """Take in one scan, `elapsed` milliseconds after the last."""
        hall = self._chips.hall
        if hall.dead != self._dead_sensors:
            self._dead_sensors, self._dead = hall.dead, 0
            for tile, cells in enumerate(grid.TILE_CELLS):
                for place, cell in enumerate(cells):
                    self._dead |= (hall.dead >> CHANNELS * tile + place & 1) << cell
        self._table.log.tick(elapsed)
        levels, arriving = self._scans.next(elapsed), _CELLS_OF[self.hubs.away]
        calibration.cell_levels(hall.fields, levels)
        self.noise.hear(levels, self._scans.row(1), arriving | self.touched | self._dead)
        self._cells(
            levels, elapsed, arriving, _CELLS_OF[self.hubs.step(elapsed, hall, calibration)]
        )
        self._pad(elapsed, tags)

    def _tile_leaves(self, tile: int) -> None:
        """A level that changed since was changed by the tile, so look back to before it moved."""
        lag = max(0, self.noise.hub_shift - 1)  # scans, by which an averaged angle is late
        levels = self._scans.row(self.hubs.moved[tile] + 1 + lag)
        least = max(self._steady, 4 * self.noise.ut)  # this is one scan, and no mean
        for cell in grid.TILE_CELLS[tile]:
            unsound = (self._hidden | self._dead) >> cell & 1
            if not unsound and abs(levels[cell] - self._told[cell]) > least:
                self._table.cells.stirs(cell, levels[cell])
        self._hidden |= grid.TILE_BITS[tile]
        self._table.tile_leaves(tile)

    def _cells(self, levels: "Sequence[int]", elapsed: int, arriving: int, moved: int) -> None:
        near, smooth = self._near, self._smooth
        total, count = self._total, self._count
        age, steady = self._age, self._steady
        moving, noise = self._moving, self.noise
        shift, pause = noise.shift, noise.pause
        leap = 3 * noise.ut  # what smoothing would be slow to show
        half, self._compared = 1 << shift >> 1, False
        for cell in range(16):
            level = levels[cell]
            smooth[cell] = off = smooth[cell] + (level - smooth[cell] + half >> shift)
            # The next tube may be near already when a tile clicks, and must not spoil that reading.
            reach = 2 * steady if arriving >> cell & 1 else steady
            off -= near[cell]
            if (
                -reach < off < reach
                and abs(level - near[cell]) < reach + leap
                and not moved >> cell & 1
            ):
                total[cell] += level
                count[cell] += 1
                age[cell] += elapsed
                if age[cell] >= noise.rest_ms:
                    self._rest(cell)
                elif moving >> cell & 1 and count[cell] <= _PAUSES * pause:
                    if not count[cell] % pause:
                        self._pause(cell)
                    elif shift > 1 and count[cell] < pause:  # one scan was a poor guess
                        smooth[cell] = near[cell] = total[cell] // count[cell]
            else:
                self._stir(cell, level, elapsed)
        self._table.cells.lose_sight(self._dead | self._restless)

    def _stir(self, cell: int, level: int, elapsed: int) -> None:
        bit = 1 << cell
        self._unrest[cell] += self._age[cell] + elapsed
        self._near[cell] = self._smooth[cell] = level
        self._total[cell] = self._count[cell] = self._age[cell] = 0
        self._moving |= bit
        self._landing |= bit
        self.touched &= ~bit
        if self._hidden & bit and self.hubs.turning >> grid.TILE_OF[cell] & 1:
            self._unrest[cell] = 0
        elif self._unrest[cell] > RESTLESS_MS:
            self._unrest[cell] = RESTLESS_MS
            self._restless |= bit
        elif abs(level - self._told[cell]) > self._steady:
            self.touched |= bit & ~self._dead

    def _pause(self, cell: int) -> None:
        scans = self._count[cell]
        mean = self._near[cell] = self._smooth[cell] = self._total[cell] // scans
        self._tell(cell, mean, scans, False)
        if self._landing >> cell & 1:  # its first scans may have caught the piece on its way
            self._total[cell] = self._count[cell] = 0
            self._landing &= ~(1 << cell)

    def _rest(self, cell: int) -> None:
        scans, others = self._count[cell], ~(1 << cell)
        mean = self._total[cell] // scans
        # A weak step may fall across two rests, and must not pass as two halves.
        self._near[cell] = (
            mean if self._moving & ~others else (3 * self._near[cell] + mean + 2) // 4
        )
        self._total[cell] = self._count[cell] = self._unrest[cell] = 0
        # Up to three scans of 20 ms later, so that idle cells do not all rest in one pass.
        self._age[cell] = -20 * (cell & 3)
        self._moving &= others
        self.touched &= others
        self._restless &= others
        self._tell(cell, mean, scans, True)

    def _tell(self, cell: int, level: int, scans: int, rests: bool) -> None:
        bit, tile = 1 << cell, grid.TILE_OF[cell]
        if (self._dead | self._restless) & bit or self.hubs.away >> tile & 1:
            return
        hidden, noise = self._hidden & bit, self.noise
        if not self._compared and (hidden or abs(level - self._told[cell]) >= _COMMON_UT):
            self._compare()
        hand = 0 if hidden else self._hand(cell, level)
        self._told[cell], self._hidden = level, self._hidden & ~bit
        ut = noise.of_mean(scans)
        if not self._table.cell_reads(cell, level, ut, hand, self.hubs.creep(tile), rests):
            self._moving |= bit

    def _hand(self, cell: int, level: int) -> int:
        """The evidence that a hand brought a cell to this level."""
        origin = self._table.cells.origin(cell)
        if abs(level - origin) <= self._steady:
            return 0
        hand = self._scans.hand(cell, origin, level, self.noise.ut)
        # A piece that is slid over from another cell comes at once.
        return max(0, hand) if self.touched & ~(1 << cell) else hand

    def _compare(self) -> None:
        """Before a change is read as a piece, see whether the other cells have it too."""
        self._compared, gaps = True, []
        unsound = self._dead | self._restless
        for cell in range(16):
            if not unsound >> cell & 1:
                count = self._count[cell] * (self._moving >> cell & 1)
                level = self._total[cell] // count if count > 1 else self._smooth[cell]
                gaps.append(level - self._told[cell])
        gaps.sort()
        if len(gaps) >= 8 and abs(gaps[len(gaps) // 2]) >= _COMMON_UT:
            common, few = gaps[len(gaps) // 2], len(gaps) // 4
            alike = _ALIKE_UT + abs(common) // 16  # the sensors' gains differ
            if gaps[-1 - few] - common < alike > common - gaps[few]:
                self._told, self.touched = [level + common for level in self._told], 0
                self._table.cells.shift(common)
