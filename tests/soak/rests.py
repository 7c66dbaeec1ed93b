"""The firmware from settled readings on: the same fields and hands, with no pins and no loop."""

from random import Random

from fourfold.virtual.chips.circuit import Circuit
from fourfold.virtual.hands import script
from fourfold.virtual.hands.motions import Motions
from fourfold.virtual.provision import provisioned
from fourfold.virtual.world import UNKNOWN
from fourfold_board.game.session import Session
from fourfold_board.game.state import NOTHING
from fourfold_board.sensing.calibration import Calibration
from fourfold_board.sensing.sizes import Sizes
from fourfold_board.sensing.table import STRANGER
from fourfold_board.storage import journal
from fourfold_board.ui.view import View
from fourfold_games import any4, grid
from fourfold_games.catalog import new_game

NOISE_UT = 6  # of a level that has been averaged for 400 ms, with room to spare
DRIFT_UT = 0.5  # each cell's zero walks this far between two rests


class Memory:
    def __init__(self, image):
        self.cells = bytearray(image)

    def read(self, address, count):
        return self.cells[address : address + count]

    def write(self, address, data):
        self.cells[address : address + len(data)] = data


class Rests:
    def __init__(self, seed):
        circuit = Circuit(seed, True, None)
        self.world, self._hall = circuit.world, circuit.hall
        self._motions = Motions(self.world, seed, 1)
        self._memory = Memory(provisioned(self._hall, self.world))
        self._dice = Random(seed)
        self._drift = [0.0] * 16
        self._boot()

    def start(self, options, seats):
        self.session.start(new_game(**options), seats)
        self._rest()

    def await_move(self):
        """Any legal move will do: the engines have tests of their own."""
        match, opponent = self.session.match, self.session.opponent
        if match.asked == NOTHING:
            opponent.excuse = ""
            opponent.answer(
                match, opponent.ask, match.game.token(self._dice.choice(match.game.legal()))
            )
            self.session.answered()
            self._rest()

    def do(self, *lines):
        hurried = False
        for line in lines:
            verb, values, hurry = script.parse(line)
            if verb == "powercut":
                self._boot()
            elif verb == "undo":
                self.session.undo()
            elif line == "press right":
                self.session.referee.question.at += 1
                continue
            elif line == "press ok":
                self.session.confirm()
            elif verb != "wait":
                list(getattr(self._motions, verb)(*(values[::-1] if verb == "take" else values)))
            hurried = hurry or (hurried and verb == "wait" and values[0] < 400)
            if not hurried:
                self._motions.forget_slack()
                self._rest()

    def _boot(self):
        self.session = Session(journal.Journal(self._memory), True)
        self.session.host_excuse = ""
        self._calibration = Calibration.unpack(self.session.journal.get(journal.CALIBRATION))
        self.session.table.sizes = sizes = Sizes.unpack(self.session.journal.get(journal.SIZES))
        self._calibration.weigh(sizes.strength)
        self._angles = [None] * 4

    def _rest(self):
        session, world, dice = self.session, self.world, self._dice
        table, levels = session.table, [0] * 16
        fields = [round(field) for field in self._hall.measured(world.pieces, world.angles)]
        self._calibration.cell_levels(fields, levels)
        angles = [self._calibration.angle(tile, fields) for tile in range(4)]
        for tile, angle in enumerate(world.angles):
            if angle != self._angles[tile]:
                self._angles[tile] = angle
                table.tile_rests(tile, angles[tile])
        for cell, level in enumerate(levels):
            self._drift[cell] += dice.choice((-DRIFT_UT, DRIFT_UT))
            if not table.askew >> grid.TILE_OF[cell] & 1:
                field = round(dice.gauss(level + self._drift[cell], NOISE_UT))
                table.cell_rests(cell, field, angles[grid.TILE_OF[cell]])
        tags = [STRANGER if name == UNKNOWN else any4.PIECES.index(name) for name in world.pad]
        table.pad, table.changed = next(iter(tags), None), True
        while table.changed:
            session.judge()
        while session.journal.busy:
            session.journal.step()
        question = session.referee.question
        self.state = View(session).state() | {"question": question and vars(question)}
