"""Quest on the table: tubes, with hints, and Coach's marks of a turn that wins or loses."""

from fourfold_board.game.state import HUMAN, NOTHING
from fourfold_board.tubes.presenter import PLACEMENT, TubePlay
from fourfold_board.ui import lights
from fourfold_games import grid
from fourfold_games.compact import slices
from fourfold_games.compact.quest import QuestSearch, dangers
from fourfold_games.game import WINS
from fourfold_games.quest import Quest
from fourfold_games.tubes import placed_cell, placed_tube, turned_tile, turned_way

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fourfold_board.game.play import Tip
    from fourfold_board.game.state import GameState
    from fourfold_board.sensing.table import Table
    from fourfold_board.ui.lights import Mark

_REASONS = ("nothing is better", "it leaves no win", "it forces a win")  # by outlook


class QuestPlay(TubePlay):
    game: Quest

    def __init__(self, match: "GameState", table: "Table") -> None:
        super().__init__(match, table)
        self._risky: list[int] = []
        self._winning: list[int] = []
        self._danger = ""  # the line that the held move leads to

    def configure(self, coach: bool, patient: bool) -> None:
        super().configure(coach, patient)
        self._study()

    def _open(self, placement: int) -> None:
        if placement != self.match.open:
            super()._open(placement)
            self._study()
            if self.tip:
                self.tip = self.tip[0], self._showing(self.hint, lights.DO, lights.PULSE)

    def _study(self) -> None:
        self._risky, self._winning, self.coaching = [], [], None
        if self.coach and self.match.seat == HUMAN:
            placed = self.match.open
            self.coaching = self._find_win() if placed == NOTHING else self._judge_turns(placed)

    def _find_win(self) -> "Iterator[None]":
        search = QuestSearch(self.game, "medium", 0)
        while not (search.step() or search.sound):
            yield
        self._winning = [search.move] if search.outlook == slices.WINS else []

    def _judge_turns(self, placed: int) -> "Iterator[None]":
        found = None
        won: list[int] = []
        for found in dangers(self.game, placed_tube(placed), placed_cell(placed), won):  # noqa: B007
            yield
        self._risky, self._winning = found or [], won

    def _explain(self, move: int) -> "Iterator[None]":
        game = self.game
        game.play(move)
        search = None if game.over else QuestSearch(game, "medium", 0)
        game.undo()
        while search and not (search.step() or search.sound):
            yield
        yield
        self._danger = self._line_after([move, search.move] if search else [move])

    def _line_after(self, moves: "list[int]") -> str:
        game = self.game
        for move in moves:
            game.play(move)
        wins = game.wins()
        for _ in moves:
            game.undo()
        return wins[0][0] if wins else ""

    def moved(self) -> None:
        super().moved()
        self._study()

    def risky(self) -> "list[int]":
        return self._risky

    def winning(self) -> "list[int]":
        return self._winning

    def warns(self, move: int) -> bool:
        if move in self._risky:
            self._danger, self.coaching = "", self._explain(move)
        return move in self._risky

    def risk(self) -> str:
        return "Risky: that turn " + ("allows " + self._danger if self._danger else "loses") + "."

    def warning(self) -> str:
        return self.risk() + " Turn it back."

    def prompt(self) -> str:
        more = " Gold wins!" if self._winning else " Pink is risky." if self._risky else ""
        return super().prompt() + more

    def verdict(self, wins: "list[tuple[str, bytes]]") -> str:
        game = self.game
        handed = game.moves and not self.match.termination and game.result in WINS
        handed = handed and game.result != WINS[game.player_of(len(game.moves) - 1) - 1]
        return super().verdict(wins) + (" The turn handed it over." if handed else "")

    def marks(self) -> "list[Mark]":
        held, placed = self.match.held, self.match.open
        if held != NOTHING:
            return lights.chase(turned_tile(held), -turned_way(held), lights.RISK)
        found = []
        for color, moves in ((lights.DOUBT, self.losing), (lights.RISK, self._risky)):
            for move in moves if placed != NOTHING else ():
                if move & PLACEMENT == placed:
                    # The cell to which this turn would carry the tile's corner.
                    cell = grid.TILE_CELLS[turned_tile(move)][turned_way(move) % 4]
                    beat = lights.STEADY if color == lights.RISK else lights.PULSE
                    found.append(lights.cell(cell, color, beat))
        for move in self._winning[:1]:
            found += self._showing(move, lights.WIN, lights.STEADY)
        return found + super().marks()

    def _showing(self, move: int, color: int, beat: int) -> "list[Mark]":
        """The light of a move's tube or, once that is placed, of its turn."""
        if self.match.open == move & PLACEMENT:
            return lights.chase(turned_tile(move), turned_way(move), color)
        return [lights.size(placed_cell(move), placed_tube(move) & 3, color, beat)]

    def _tip(self, move: int, outlook: int, told: bool) -> "Tip":
        wins = outlook == slices.WINS
        if told:
            why = "it makes " + self._line_after([move]) if wins else _REASONS[outlook]
            return f"Try {self.said(move)}: {why}.", self._showing(move, lights.DO, lights.PULSE)
        tile = grid.TILE_OF[placed_cell(move)]
        text = "You can win now. " * wins + f"Look for a cell on tile {grid.TILES[tile]}."
        return text, lights.cells(grid.TILE_CELLS[tile], lights.DO, lights.STEADY)
