"""The firmware from settled readings on: the same fields and hands, with no pins and no loop."""

from random import Random

from fourfold.virtual.chips.circuit import Circuit
from fourfold.virtual.hands import script
from fourfold.virtual.hands.motions import Motions
from fourfold.virtual.provision import provisioned
from fourfold.virtual.world import UNKNOWN
from fourfold_board.game.state import NOTHING
from fourfold_board.sensing.calibration import Calibration
from fourfold_board.sensing.events import LULL_MS
from fourfold_board.sensing.levels import Levels
from fourfold_board.sensing.scans import MOST_EVIDENCE
from fourfold_board.sensing.tags import STRANGER
from fourfold_board.storage import journal
from fourfold_games import any4
from tests.soak.game import Booted, Memory

NOISE_UT = 6  # of a level that has been averaged for 400 ms, with room to spare
DRIFT_UT = 0.5  # each cell's zero walks this far between two rests


class Rests:
    def __init__(self, seed):
        circuit = Circuit(seed, True, None)
        self.world, self._hall = circuit.world, circuit.hall
        self._motions = Motions(self.world, seed, 1)
        self._memory = Memory(provisioned(self._hall, self.world))
        self._seed, self._dice = seed, Random(seed)
        self._drift = [0.0] * 16
        self._boot()

    def start(self, options, seats):
        self.board.start(options, seats)
        self._rest()

    def vouch(self):
        self.board.referee.vouch()
        self._rest()

    def await_move(self):
        if self.board.referee.state.asked == NOTHING:
            self.board.reply(self._seed)
            self._rest()

    def do(self, *lines):
        hurried = False
        for line in lines:
            verb, values, hurry = script.parse(line)
            if verb == "powercut":
                self._boot()
            elif verb == "undo":
                self.board.session.undo()
            elif line == "press right":
                self.board.referee.point(1)
                continue
            elif line == "press ok":
                self.board.session.confirm()
            elif verb != "wait":
                list(getattr(self._motions, verb)(*(values[::-1] if verb == "take" else values)))
            hurried = hurry or (hurried and verb == "wait" and values[0] < 400)
            if not hurried:
                self._motions.forget_slack()
                self._rest()

    def _boot(self):
        notes = journal.Journal(self._memory)
        self.board = Booted(self._memory, Levels.unpack(notes.get(journal.LEVELS)))
        self._calibration = Calibration.unpack(notes.get(journal.CALIBRATION))
        self._angles = [None] * 4

    def _rest(self):
        board, world, dice = self.board, self.world, self._dice
        table, levels = board.table, [0] * 16
        fields = [round(field) for field in self._hall.measured(world.pieces, world.angles)]
        self._calibration.cell_levels(fields, levels)
        angles = [self._calibration.angle(tile, fields) for tile in range(4)]
        for tile, angle in enumerate(world.angles):
            if angle != self._angles[tile]:
                self._angles[tile] = angle
                table.tile_leaves(tile)
                table.tile_stops(tile, angles[tile], True)
        for cell, level in enumerate(levels):
            self._drift[cell] += dice.choice((-DRIFT_UT, DRIFT_UT))
            field = round(dice.gauss(level + self._drift[cell], NOISE_UT))
            table.cell_reads(cell, field, 2 * NOISE_UT, MOST_EVIDENCE, 0, True)
        tags = [STRANGER if name == UNKNOWN else any4.PIECES.index(name) for name in world.pad]
        table.pad.sees(next(iter(tags), None))
        table.pad.rests()
        table.log.tick(LULL_MS)
        while board.referee.unjudged:
            board.session.judge()
        board.write()
        homes = zip(world.angles, board.referee.state.home, strict=True)
        tiles = [(round(angle) - 90 * home + 180) % 360 - 180 for angle, home in homes]
        self.state = board.state() | {"tiles": tiles}
