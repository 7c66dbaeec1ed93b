"""Quest on the table: tubes, with hints, and Coach's marks of a turn that wins or loses."""

from fourfold_board.game.help import Help
from fourfold_board.game.state import HUMAN, NOTHING
from fourfold_board.tubes.presenter import TubePresenter
from fourfold_board.ui import lights
from fourfold_games import grid
from fourfold_games.compact import slices
from fourfold_games.compact.quest import QuestSearch, dangers
from fourfold_games.game import WINS
from fourfold_games.tubes import placed_cell, placed_tube, turned_tile, turned_way

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fourfold_board.ui.lights import Mark
    from fourfold_board.ui.presenter import Tip
    from fourfold_games.quest import Quest

_REASONS = ("nothing is better", "it leaves no win", "it forces a win")  # by outlook


def _line_after(game: "Quest", moves: "list[int]") -> str:
    for move in moves:
        game.play(move)
    wins = game.wins()
    for _ in moves:
        game.undo()
    return wins[0][0] if wins else ""


class QuestHelp(Help):
    game: "Quest"
    danger = ""  # the line that the held move leads to

    def study(self) -> None:
        super().study()
        if self.coach and self.state.seat == HUMAN:
            placed = self.state.open
            self.coaching = self._find_win() if placed == NOTHING else self._judge_turns(placed)

    def warns(self, move: int) -> bool:
        if move in self.risky:
            self.danger, self.coaching = "", self._explain(move)
        return move in self.risky

    def _find_win(self) -> "Iterator[None]":
        search = QuestSearch(self.game, "medium", 0)
        while not (search.step() or search.sound):
            yield
        self.winning = [search.move] if search.outlook == slices.WINS else []

    def _judge_turns(self, placed: int) -> "Iterator[None]":
        found = None
        won: list[int] = []
        for found in dangers(self.game, placed_tube(placed), placed_cell(placed), won):  # noqa: B007
            yield
        self.risky, self.winning = found or [], won

    def _explain(self, move: int) -> "Iterator[None]":
        game = self.game
        game.play(move)
        search = None if game.over else QuestSearch(game, "medium", 0)
        game.undo()
        while search and not (search.step() or search.sound):
            yield
        yield
        self.danger = _line_after(game, [move, search.move] if search else [move])


class QuestPresenter(TubePresenter):
    game: "Quest"
    help: QuestHelp
    remedy = " Turn it back."

    def risk(self) -> str:
        return (
            "Risky: that turn "
            + ("allows " + self.help.danger if self.help.danger else "loses")
            + "."
        )

    def prompt(self) -> str:
        more = " Gold wins!" if self.help.winning else " Pink is risky." if self.help.risky else ""
        return super().prompt() + more

    def verdict(self, wins: "list[tuple[str, bytes]]") -> str:
        game = self.game
        handed = game.moves and not self.state.termination and game.result in WINS
        handed = handed and game.result != WINS[game.player_of(len(game.moves) - 1) - 1]
        return super().verdict(wins) + (" The turn handed it over." if handed else "")

    def marks(self) -> "list[Mark]":
        held, placed = self.state.held, self.state.open
        if held != NOTHING:
            return lights.chase(turned_tile(held), -turned_way(held), lights.RISK)
        found = []
        for color, moves in ((lights.DOUBT, self.help.losing), (lights.RISK, self.help.risky)):
            for move in moves if placed != NOTHING else ():
                if self.state.begins(move):
                    # The cell to which this turn would carry the tile's corner.
                    cell = grid.TILE_CELLS[turned_tile(move)][turned_way(move) % 4]
                    beat = lights.STEADY if color == lights.RISK else lights.PULSE
                    found.append(lights.cell(cell, color, beat))
        for move in self.help.winning[:1]:
            found += self._showing(move, lights.WIN, lights.STEADY)
        return found + super().marks()

    def _showing(self, move: int, color: int, beat: int) -> "list[Mark]":
        """The light of a move's tube or, once that is placed, of its turn."""
        if self.state.begins(move):
            return lights.chase(turned_tile(move), turned_way(move), color)
        return [lights.size(placed_cell(move), placed_tube(move) & 3, color, beat)]

    def tip(self, move: int, outlook: int, told: bool) -> "Tip":
        wins = outlook == slices.WINS
        if told:
            why = "it makes " + _line_after(self.game, [move]) if wins else _REASONS[outlook]
            return f"Try {self.said(move)}: {why}.", self._showing(move, lights.DO, lights.PULSE)
        tile = grid.TILE_OF[placed_cell(move)]
        text = "You can win now. " * wins + f"Look for a cell on tile {grid.TILES[tile]}."
        return text, lights.cells(grid.TILE_CELLS[tile], lights.DO, lights.STEADY)
