"""What the board says or asks when hands have made no sure move with tubes and tiles."""

from fourfold_board.game import guide
from fourfold_board.game.guide import LOST, NO_MOVE, Question, which_move
from fourfold_board.game.state import HUMAN, NOTHING, SETTING_UP
from fourfold_board.sensing.events import cell_of
from fourfold_board.sensing.levels import UNKNOWN
from fourfold_board.tubes.guesses import guesses
from fourfold_board.tubes.presenter import in_words
from fourfold_board.tubes.reader import stacks_of
from fourfold_games import grid
from fourfold_games.tubes import (
    EITHER,
    REVERSE,
    TUBES,
    TURN,
    describe,
    make_turn,
    placed_tube,
    placement,
    tubes_in,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.guide import Step
    from fourfold_board.game.state import GameState
    from fourfold_board.sensing.table import Table
    from fourfold_board.tubes.reader import Reader
    from fourfold_board.tubes.turn import Turn

    Advice = tuple[str, list[Step], Question | None]


def _sentence(reason: str) -> str:
    return reason + "." if reason[1].isdigit() else reason[0].upper() + reason[1:] + "."


def _what_is_on(cell: int, stacks: "list[int]", optional: bool) -> Question:
    options = [", ".join([describe(t) for t in tubes_in(s)]) or "nothing" for s in stacks]
    question = Question(f"What is on {grid.CELLS[cell]}?", options, [(cell, s) for s in stacks])
    if optional:
        question.options.insert(0, "I will see to it")
        question.answers.insert(0, (NO_MOVE, 0))
        question.optional = True
    return question


class Repair:
    def __init__(self, state: "GameState", table: "Table", reader: "Reader") -> None:
        self.state, self.table = state, table
        self.game, self._turns = reader.game, reader.turns
        self._reader = reader

    def advise(
        self, wrong: "list[int]", turned: "list[int]", asking: bool, changeable: bool
    ) -> "Advice":
        if self._reader.pending:
            return self._reader.supposing(self._beyond)
        cause, way_back = self._way_back(wrong, turned, 0)
        question = None
        if asking and way_back:
            question = self._ask_of_turn() or self._ask_of_cell(way_back)
        elif asking and self.table.cells.blind and self.state.open == NOTHING:
            question = self._ask_of_dead_cells()
        return cause, way_back, question

    def _beyond(self, ahead: "GameState", wrong: "list[int]", made: int) -> "Advice":
        """The way to the game as it will be with the moves that are pending."""
        later = Repair(ahead, self.table, self._reader)
        turned = self.table.tiles.turned(ahead.home)
        cause, way_back = later._way_back(wrong, turned, made)
        question = later._ask_of_cell(way_back) if way_back else None
        if way_back and not (question or any(turned) or self.table.tiles.askew):
            # A wrong zero may show only after the turn, and would hold this move back for ever.
            cell = way_back[0][2]
            question = _what_is_on(cell, [stacks_of(self.game, ahead.open)[cell]], True)
        return cause, way_back, question

    def _way_back(
        self, wrong: "list[int]", turned: "list[int]", made: int
    ) -> "tuple[str, list[Step]]":
        """The way to the game, which holds the first so many turns."""
        table, stale = self.table, self.state.stale
        tiles, turns = guide.tiles_back(table, self.state.home), self._turns.turns[made:]
        # What was only knocked comes first, since the moves made around it may yet stay.
        if turns and not turns[0].changes:
            tiles.sort(key=lambda step: step[2] - 4 * bool(turns[0].turned[step[2]]))
        tiles = [step for step in tiles if table.tiles.askew >> step[2] & 1] or tiles
        lacking = self._turns.lacking()
        if lacking and turns and turns[0].changes and not (turns[0].unseen or table.tiles.askew):
            cell = cell_of(lacking[0][0], table.tiles.quarters)
            known = table.cells.stacks[cell] != UNKNOWN
            if known and lacking[0][1] & self.game.cells[cell_of(lacking[0][0], self.state.home)]:
                return "A tube is missing.", [(guide.PUT, TUBES[tubes_in(lacking[0][1])[0]], cell)]
        if tiles:
            return self._tile_trouble(turned, turns, made), tiles
        takes: list[Step] = []
        puts: list[Step] = []
        stacks = stacks_of(self.game, self.state.open)
        for cell in wrong:
            stack, wanted = table.cells.stacks[cell], 0 if stale >> cell & 1 else stacks[cell]
            if stack == UNKNOWN or stale >> cell & 1:
                takes.append((guide.STACK, " ".join([TUBES[t] for t in tubes_in(wanted)]), cell))
            else:
                takes += [(guide.TAKE, TUBES[tube], cell) for tube in tubes_in(stack & ~wanted)]
                puts += [(guide.PUT, TUBES[tube], cell) for tube in tubes_in(wanted & ~stack)]
        if self.state.phase == SETTING_UP or not (takes or puts):
            return "", takes + puts
        return self._cell_trouble(takes, bool(puts)), takes + puts

    def _tile_trouble(self, turned: "list[int]", turns: "list[Turn]", made: int) -> str:
        state = self.state
        if self.table.tiles.askew:
            return "A tile is askew."
        if made == 1 and turned.count(0) == 3 and turns and not turns[0].changes:
            return "Two tiles are turned."
        if any([turn.doubtful for turn in turns]) or any([turn.changes for turn in turns[1:]]):
            return LOST
        if state.phase == SETTING_UP or made or len(turns) != 1:
            return "A tile is turned." if turned.count(0) == 3 else "Tiles are turned."
        if turned.count(0) != 3:
            return LOST
        if not turns[0].changes:
            return "Place a tube before the turn."
        if 2 in turned:
            return "A tile is a half turn out."
        if self._turns.move(0, state.home) == NOTHING or state.open == NOTHING:
            return "The tubes were not right before the turn."
        if not turns[0].sure:
            return "A tile is turned."
        move = self._with_turn(turned)
        allowed = self.game.turns() if state.seat == HUMAN else (state.asked & TURN,)
        return "Wrong way." if move & TURN ^ REVERSE in allowed else "Wrong tile."

    def _with_turn(self, turned: "list[int]") -> int:
        """The open placement with the one quarter turn that the tiles show, legal or not."""
        quarters = max(turned)
        return self.state.open | make_turn(turned.index(quarters), quarters)

    def _cell_trouble(self, takes: "list[Step]", missing: bool) -> str:
        if missing:
            return "A tube has moved." if takes else "A tube is missing."
        verb, code, cell = takes[0]
        if verb == guide.STACK:
            return "A cell does not read right."
        if self.state.open != NOTHING:
            return "That is a second tube: turn a tile first."
        if len(takes) > 1:
            return "One tube at a time."
        tube, asked = TUBES.index(code), self.state.asked
        reason = self.game.placement_refusal(tube, cell)
        if reason:
            wrong_color = tube not in self.game.own_tubes()
            return "Wrong color: " + reason + "." if wrong_color else _sentence(reason)
        if asked == NOTHING:
            return "Wait for the move."
        return "Wrong cell." if placed_tube(asked) == tube else "Wrong size."

    def _ask_of_turn(self) -> "Question | None":
        state = self.state
        table = self.table
        turns = self._turns
        apart = table.tiles.askew or state.phase == SETTING_UP
        moves = [] if apart else guesses(turns, self.game, state.home)
        moves = [move for move in moves if self.state.allows(move)]
        moves = [m for m in moves if state.begins(m)] + [m for m in moves if not state.begins(m)]
        doubtful = bool(moves) and turns.turns[0].doubtful
        labelled = [(in_words(move), move) for move in moves]
        question = which_move(
            "Which move came next?", labelled, doubtful and not turns.turns[0].unseen
        )
        if question:
            question.optional = not doubtful or turns.turns[0].mending
            question.cells = [cell_of(s, table.tiles.quarters) for s, _, _ in turns.placed()]
        return question

    def _ask_of_cell(self, way_back: "list[Step]") -> "Question | None":
        """What a cell holds, where no stack has won by a wide margin or it may be clear already."""
        verb, code, cell = way_back[0]
        cells = self.table.cells
        socket = cells.sockets[cell] if verb == guide.STACK else None
        if not socket or (socket.stack != UNKNOWN and 2 * abs(socket.level) > cells.levels.weakest):
            return None
        wanted = sum([1 << TUBES.index(name) for name in code.split()])
        known = socket.known.stack
        added = cells.levels.nearest(socket.level - socket.known.level)
        added = [known | 1 << t for t in added if not known & EITHER << (t & 3)] + [wanted, known]
        added.sort(key=lambda stack: abs(socket.level - cells.levels.usual(stack)))
        stacks: list[int] = []
        for stack in socket.likeliest() + added:
            stacks += [] if stack in stacks else [stack]
        return _what_is_on(cell, stacks, self.state.phase == SETTING_UP)

    def _ask_of_dead_cells(self) -> "Question | None":
        game = self.game
        placements = [
            (tube, cell)
            for cell in range(16)
            if self.table.cells.blind >> cell & 1
            for tube in game.own_tubes()
            if not game.placement_refusal(tube, cell)
            and self.state.allows(placement(tube, cell), ~TURN)
        ]
        options = [f"{describe(tube)} on {grid.CELLS[cell]}" for tube, cell in placements]
        answers = [(cell, game.cells[cell] | 1 << tube) for tube, cell in placements]
        return Question("Placed on a dead cell?", options, answers) if options else None
