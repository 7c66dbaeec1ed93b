"""Which moves the tubes and turns are, by the rules of the game in play."""

from fourfold_board.game.play import Play, Question
from fourfold_board.game.state import HUMAN, MENDING, NOTHING, PLAYING
from fourfold_board.sensing import contents
from fourfold_board.sensing.events import by_socket, cell_of, socket_of
from fourfold_board.sensing.table import UNKNOWN
from fourfold_board.tubes.repair import TubeGuide
from fourfold_games import grid
from fourfold_games.tubes import (
    TURN,
    placed_cell,
    placed_tube,
    placement,
    split_move,
    tubes_in,
    turned_tile,
    turned_way,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.guide import Step
    from fourfold_board.game.state import GameState
    from fourfold_board.sensing.events import Event
    from fourfold_board.sensing.table import Table

    Beyond = tuple[str, list[Step], Question | None, list[int]]


class TubeMoves(TubeGuide):
    def __init__(self, match: "GameState", table: "Table") -> None:
        super().__init__(match, table)
        # While a move is pending: the cause, way back, question and turned tiles that follow it.
        self._beyond: Beyond = ("", [], None, [])

    def hear(self, events: "list[Event]") -> None:
        self._turns.hear(events)

    def forget(self, unseen: bool) -> None:
        match, table = self.match, self.table
        likely = bytes([table.likely(cell) for cell in range(16)])
        self._turns.begin(by_socket(self.game.cells, match.home), by_socket(likely, table.quarters))
        if unseen:
            placed = match.open if match.phase == PLAYING else NOTHING
            if placed != NOTHING:
                placed = placement(placed_tube(placed), socket_of(placed_cell(placed), match.home))
            self._turns.lump(self.table.turned(self.match.home), placed, match.phase == MENDING)

    def begin(self, wrong: "list[int]") -> None:
        table, turns = self.table, self._turns
        if turns.turns and not turns.turns[0].told and table.quarters == self.match.home:
            placed = self._placement(self._changes(wrong), NOTHING)
            seated = not (table.askew or table.away or table.awaited)
            if seated and (not wrong or placed != NOTHING):
                self.forget(False)  # all is back where the game has it
        home = self.match.home
        changes = [(cell_of(s, home), stack & turns.now[s]) for s, _, stack in turns.placed()]
        placed = self._placement(changes, self.match.open)
        # A tube that turns up while another is missing may be that one, knocked.
        knocked = placed != self.match.open and turns.lacking() and self._sure(0) == NOTHING
        self._open(NOTHING if knocked else placed)

    def move_shown(self, wrong: "list[int]", turned: "list[int]") -> int:
        table, turns = self.table, self._turns
        move = self._sure(0)
        self.pending = move != NOTHING
        if not self.pending or turns.turns[0].told:
            return move
        followed = len(turns.turns) > 1 and bool(turns.turns[1].changes or turns.turns[1].steps)
        if followed and not (turns.lacking() or table.askew):
            return move
        self._beyond = self._look_beyond()
        if self._beyond[1]:
            return NOTHING
        # Until the next tube lands, the tile may go on and another may be knocked.
        tile = 1 << turned_tile(move)
        closed = turns.open() or followed or not (table.unrested_tiles & tile or table.away)
        return move if closed else NOTHING

    def move_made(self) -> int:
        return self._sure(0)

    def resize(self, cell: int, was: int, now: int) -> None:
        """The game is left as it is if the tube was not a person's choice, or cannot be that."""
        game = self.game
        later: list[int] = []
        while len(game.moves) > self.match.setup:
            move = game.moves[-1]
            game.undo()
            cell = grid.carried(cell, turned_tile(move), -turned_way(move))
            later.insert(0, move)
            if (placed_cell(move), 1 << placed_tube(move)) == (cell, was):
                mended = placement(tubes_in(now)[0], cell) | move & TURN
                if self.match.seat == HUMAN and self._play_all([mended] + later[1:]):
                    return
                break
        self._play_all(later)

    def _play_all(self, moves: "list[int]") -> bool:
        """Play these moves, or as many as the game lasts. If one is illegal, play none."""
        game, count = self.game, len(self.game.moves)
        for move in moves:
            if game.over and game.refusal(move):
                self._turn_home(move, -1)
            elif game.refusal(move):
                while len(game.moves) > count:
                    game.undo()
                return False
            else:
                game.play(move)
        return True

    def played_on(self) -> bool:
        turns = self._turns
        return bool(turns.turns[0].told or turns.turns[1:] or turns.open())

    def told(self, move: int) -> None:
        game, table, turns, home = self.game, self.table, self._turns, self.match.home
        if move in turns.guesses(game, home):
            socket = turns.tell(move, game.cells[placed_cell(move)], home)
            cell = cell_of(socket, table.quarters)
            if table.stacks[cell] != turns.now[socket] != UNKNOWN:
                table.declare(cell, turns.now[socket])

    def declined(self) -> None:
        self._turns.guide(self.table.turned(self.match.home))

    def made(self, move: int) -> None:
        self._turn_home(move, 1)
        if self._turns.turns:
            self._turns.played()

    def unmade(self, move: int) -> None:
        self._turn_home(move, -1)

    def cleared(self) -> None:
        self._turns.begin(bytes(16), bytes(16))

    def begun_again(self) -> bool:
        turns, table = self._turns, self.table
        made = len([turn for turn in turns.turns if turn.changes])
        return made > 1 or (made == 1 and bool(turns.open() or not table.unrested_tiles))

    def inherit(self, last: Play) -> None:
        assert isinstance(last, TubeMoves)
        self._turns = last._turns

    def way_back(self, wrong: "list[int]", turned: "list[int]") -> "tuple[str, list[Step]]":
        return self._beyond[:2] if self.pending else self._way_back(wrong, turned, 0)

    def question(self, way_back: "list[Step]") -> "Question | None":
        if not way_back:
            asks = self.table.blind and self.match.open == NOTHING
            return self._ask_of_dead_cells() if asks else None
        question = self._beyond[2] if self.pending else self._ask_of_turn()
        if question is None or question.optional:
            turned = self.table.turned(self.match.home)
            self._turns.guide(self._beyond[3] if self.pending else turned)
        return question if question or self.pending else self._ask_of_cell(way_back)

    def _sure(self, index: int) -> int:
        """The move that a turn surely is, if that is legal now."""
        match, turns = self.match, self._turns
        move = turns.move(index, match.home) if index < len(turns.turns) else NOTHING
        if move == NOTHING or self.game.over or self.game.refusal(move):
            return NOTHING
        if match.seat == HUMAN:
            return move if turns.turns[index].sure else NOTHING
        return move if move == match.asked else NOTHING

    def _look_beyond(self) -> "Beyond":
        """Suppose that the moves which were surely made are in the game, and compare the table."""
        match, table, game = self.match, self.table, self.game
        kept, count = (match.home, match.open, match.asked), 0
        match.home = list(match.home)
        move = self._sure(0)
        while move != NOTHING:
            game.play(move)
            self._turn_home(move, 1)
            match.asked, count = NOTHING, count + 1
            move = self._sure(count)
        turned = self.table.turned(self.match.home)
        wrong = [cell for cell in range(16) if table.stacks[cell] != game.cells[cell]]
        if game.over:  # a tube that came too late takes nothing from the result
            wrong = [c for c in wrong if not contents.grew(game.cells[c], table.stacks[c])]
        changes = self._changes(wrong)
        match.open = NOTHING if game.over or any(turned) else self._placement(changes[:1], NOTHING)
        cause, way_back = self._way_back(wrong, turned, count)
        question = self._ask_of_cell(way_back) if way_back else None
        for _ in range(count):
            game.undo()
        match.home, match.open, match.asked = kept
        return cause, way_back, question, turned

    def _turn_home(self, move: int, way: int) -> None:
        _, _, tile, quarters = split_move(move)
        self.match.home[tile] = (self.match.home[tile] + way * quarters) % 4
