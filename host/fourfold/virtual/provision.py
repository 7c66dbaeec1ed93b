"""The FRAM of a board whose builder has calibrated it and enrolled its tags."""

from fourfold.virtual.chips.hall import Hall
from fourfold.virtual.chips.magnets import CELL_CHANNELS, CHANNELS
from fourfold.virtual.world import Piece, World
from fourfold_board.sensing.calibration import Calibration
from fourfold_board.sensing.levels import Levels
from fourfold_board.sensing.tags import TagTable
from fourfold_board.storage import journal
from fourfold_games import any4, grid, tubes


def provisioned(hall: Hall, world: World) -> bytes:
    """Measures these very sensors, with the firmware's own arithmetic and formats."""
    detents = [hall.measured([], [90.0 * quarters] * 4) for quarters in range(4)]
    steps = [0.0] * 16
    for tile, cells in enumerate(grid.TILE_CELLS):
        for socket, cell in enumerate(cells):
            sensor = CHANNELS * tile + CELL_CHANNELS[socket]
            fields = hall.measured([Piece("SLQF", tile, socket)], [0.0] * 4)
            steps[cell] = fields[sensor] - detents[0][sensor]
    tags = TagTable()
    for piece, name in enumerate(any4.PIECES):
        tags.enrol(piece, world.tags[name])
    calibration = Calibration.measure(detents, steps)
    notes = {journal.CALIBRATION: calibration.pack(), journal.TAGS: tags.pack()}
    return journal.image(notes | {journal.LEVELS: learned(hall, calibration).pack()})


def learned(hall: Hall, calibration: Calibration) -> Levels:
    """As the check of the pieces learns them, from every piece on one cell."""

    def level(*pieces: Piece) -> int:
        levels = [0] * 16
        fields = hall.measured(list(pieces), [0.0] * 4)
        calibration.cell_levels([round(field) for field in fields], levels)
        return levels[grid.TILE_CELLS[0][0]]

    empty, spans = level(), []
    for size in range(4):
        names = tubes.TUBES[size :: tubes.RED]
        steps = [abs(level(Piece(name, 0, 0, n)) - empty) for name in names for n in range(4)]
        spans += [min(steps), max(steps)]
    return Levels(spans, [abs(level(Piece(name, 0, 0)) - empty) for name in any4.PIECES])
