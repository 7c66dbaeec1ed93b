"""Which moves the tubes and turns are, by the rules of the game in play."""

from fourfold_board.game.state import HUMAN, MENDING, NOTHING, SETTING_UP, GameState
from fourfold_board.sensing.events import by_socket, cell_of, socket_of
from fourfold_board.sensing.levels import UNKNOWN, grew
from fourfold_board.tubes.guesses import guesses
from fourfold_board.tubes.history import Turns
from fourfold_games import grid
from fourfold_games.tubes import (
    TURN,
    TubeGame,
    placed_cell,
    placed_tube,
    placement,
    tubes_in,
    turned_tile,
    turned_way,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from fourfold_board.sensing.events import Event
    from fourfold_board.sensing.table import Table

    Found = TypeVar("Found")


def stacks_of(game: TubeGame, placed: int) -> bytearray:
    """What each cell should read, with the tube that is placed before its turn."""
    stacks = bytearray(game.cells)
    if placed != NOTHING:
        stacks[placed_cell(placed)] |= 1 << placed_tube(placed)
    return stacks


class Reader:
    warned = False

    def __init__(
        self, state: GameState, table: "Table", warns: object, last: "Reader | None"
    ) -> None:
        assert isinstance(state.game, TubeGame)
        self.game = state.game
        self.state, self.table = state, table
        self.turns: Turns = last.turns if last else Turns(table.cells.levels, table.won_narrowly)
        self.pending = False

    def stacks(self) -> bytearray:
        return self.game.cells

    def hear(self, events: "list[Event]") -> None:
        self.turns.hear(events)

    def forget(self, unseen: bool) -> None:
        state, table = self.state, self.table
        self.turns.begin(
            by_socket(self.game.cells, state.home),
            by_socket(table.cells.stacks, table.tiles.quarters),
        )
        if state.phase == SETTING_UP and not unseen:
            self.turns.drop_steps()
            for cell in range(16):
                table.cells.favour(cell, self.game.cells[cell])
        if unseen:
            placed = state.open
            if placed != NOTHING:
                placed = placement(placed_tube(placed), socket_of(placed_cell(placed), state.home))
            sockets = enumerate(table.cells.sockets)
            steps = {socket_of(c, table.tiles.quarters): s.step for c, s in sockets if s.step}
            self.turns.lump(table.tiles.turned(state.home), placed, state.phase == MENDING, steps)

    def placed(self, wrong: "list[int]") -> int:
        state = self.state
        table = self.table
        turns = self.turns
        if turns.turns and not turns.turns[0].told and table.tiles.quarters == state.home:
            placed = self._placement(state, self._changes(wrong), NOTHING)
            if table.seated and (not wrong or placed != NOTHING):
                turns.dissolve()  # all is back where the game has it
                self.forget(False)
        if table.tiles.quarters == state.home:
            table.cells.restored(self.game.cells)
        changes = [(cell_of(s, state.home), stack & turns.now[s]) for s, _, stack in turns.placed()]
        placed = self._placement(state, changes, state.open)
        # A tube that turns up while another is missing may be that one, knocked.
        knocked = placed != state.open and turns.lacking()
        # After a power cut the open tube counts as sure, so one that is in question is not open.
        doubted = knocked or (turns.turns and turns.turns[0].narrow)
        return NOTHING if doubted and self._sure(state, 0) == NOTHING else placed

    def move_shown(self, wrong: "list[int]", turned: "list[int]") -> int:
        table, turns = self.table, self.turns
        move = self._sure(self.state, 0)
        self.pending = move != NOTHING
        if not self.pending or turns.turns[0].told:
            return move
        followed = len(turns.turns) > 1 and bool(turns.turns[1].changes or turns.turns[1].steps)
        if followed and not (turns.lacking() or table.tiles.askew):
            return move
        if not self.supposing(self._agrees):
            return NOTHING
        # Until the next tube lands, the tile may go on and another may be knocked.
        tile = 1 << turned_tile(move)
        closed = turns.open() or followed or not (table.tiles.unrested & tile or table.tiles.away)
        return move if closed else NOTHING

    def taken_back(self) -> bool:
        move = self.game.moves[-1]
        cell = grid.carried(placed_cell(move), turned_tile(move), turned_way(move))
        return self.turns.reopen(move, socket_of(cell, self.state.home))

    def lifted(self, wrong: "list[int]") -> bool:
        return False

    def played_on(self) -> bool:
        turns = self.turns
        return bool(turns.turns[0].told or turns.turns[1:] or turns.open())

    def told(self, move: int) -> bool:
        table = self.table
        turns = self.turns
        home = self.state.home
        if move in guesses(turns, self.game, home):
            socket = turns.tell(move, self.game.cells[placed_cell(move)], home)
            cell = cell_of(socket, table.tiles.quarters)
            # A cell that may hold more than that, or reads otherwise, is asked about in its turn.
            cells, stack = table.cells, turns.now[socket]
            if cells.stacks[cell] == stack:
                cells.favour(cell, stack)
            elif stack != UNKNOWN and cells.may_hold_just(cell, stack):
                cells.declare(cell, stack)
        return False

    def guided(self) -> None:
        if self.pending:
            self.supposing(self._favour)
        else:
            self._favour(self.state, [], 0)

    def made(self, move: int) -> None:
        if self.turns.turns:
            self.turns.played()

    def unmade(self, move: int) -> None:
        pass

    def cleared(self) -> None:
        self.turns.begin(bytes(16), bytes(16))

    def begun_again(self) -> bool:
        turns = self.turns
        made = len([turn for turn in turns.turns if turn.changes])
        return made > 1 or (made == 1 and bool(turns.open() or not self.table.tiles.unrested))

    def supposing(self, look: "Callable[[GameState, list[int], int], Found]") -> "Found":
        """Call `look` as if the moves that were surely made were in the game.

        It is given that game, the cells that then differ from it, and how many moves those were.
        """
        table = self.table
        game = self.game
        count = 0
        ahead = self.state.sketch()
        while (move := self._sure(ahead, count)) != NOTHING:
            ahead.suppose(move, NOTHING)
            count += 1
        wrong = [cell for cell in range(16) if table.cells.stacks[cell] != game.cells[cell]]
        if game.over:  # a tube that came too late takes nothing from the result
            wrong = [c for c in wrong if not grew(game.cells[c], table.cells.stacks[c])]
        elif not any(table.tiles.turned(ahead.home)):
            ahead.suppose(NOTHING, self._placement(ahead, self._changes(wrong)[:1], NOTHING))
        found = look(ahead, wrong, count)
        for _ in range(count):
            game.undo()
        return found

    def _favour(self, goal: GameState, wrong: "list[int]", made: int) -> None:
        """What the guide asks for is likelier than it would be in play."""
        cells, turned = self.table.cells, self.table.tiles.turned(goal.home)
        for cell, wanted in enumerate(() if any(turned) else stacks_of(self.game, goal.open)):
            socket = cells.sockets[cell]  # a step that read as no change may have been the hands'
            if goal.phase == SETTING_UP or socket.stack == socket.was.stack != wanted:
                cells.favour(cell, wanted)
        self.turns.guide(turned)

    def _agrees(self, ahead: GameState, wrong: "list[int]", made: int) -> bool:
        table, stacks = self.table, stacks_of(self.game, ahead.open)
        differs = [cell for cell in wrong if table.cells.stacks[cell] != stacks[cell]]
        return not (differs or table.tiles.askew or any(table.tiles.turned(ahead.home)))

    def _sure(self, state: GameState, index: int) -> int:
        """The move that a turn surely is, if that is legal now."""
        turns = self.turns
        move = turns.move(index, state.home) if index < len(turns.turns) else NOTHING
        if move == NOTHING or self.game.over or self.game.refusal(move):
            return NOTHING
        if state.seat == HUMAN:
            turn = turns.turns[index]  # a result must not hang on a turn that may be a knock
            return move if turn.sure and not (turn.narrow and state.ended_by(move)) else NOTHING
        return move if move == state.asked else NOTHING

    def _placement(self, state: GameState, changes: "list[tuple[int, int]]", placed: int) -> int:
        """`placed` if its tube is still among these cells and stacks, else their one new tube."""
        cells = self.game.cells
        for cell, stack in changes if placed != NOTHING else ():
            passing = self.table.cells.unrested >> cell & 1  # as under a tube on its way down
            there = passing if stack == UNKNOWN else stack >> placed_tube(placed) & 1
            if cell == placed_cell(placed) and there:
                return placed
        if len(changes) != 1:
            return NOTHING
        cell, stack = changes[0]
        added = tubes_in(stack & ~cells[cell]) if grew(cells[cell], stack) else []
        if len(added) != 1 or self.game.placement_refusal(added[0], cell):
            return NOTHING
        placed = placement(added[0], cell)
        return placed if state.allows(placed, ~TURN) else NOTHING

    def _changes(self, wrong: "list[int]") -> "list[tuple[int, int]]":
        """These cells with their stacks, in the order in which they changed."""
        order = [cell_of(socket, self.table.tiles.quarters) for socket in self.turns.open()]
        cells = [cell for cell in order if cell in wrong] + [c for c in wrong if c not in order]
        return [(cell, self.table.cells.stacks[cell]) for cell in cells]
