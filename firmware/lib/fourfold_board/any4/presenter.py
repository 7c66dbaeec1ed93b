"""Any4 in words and light. An offer is a piece on the pad, and a cell reads only its color."""

from fourfold_board.any4.repair import Any4Guide
from fourfold_board.game import guide
from fourfold_board.game.state import HUMAN, NOTHING
from fourfold_board.ui import lights
from fourfold_games import grid
from fourfold_games.any4 import EMPTY, PIECES, PLACE, describe
from fourfold_games.compact import any4 as _engine  # noqa: F401  (not to be compiled in mid-game)
from fourfold_games.compact.slices import WINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.guide import Step
    from fourfold_board.game.play import Picture, Tip
    from fourfold_board.game.state import GameState
    from fourfold_board.sensing.table import Table
    from fourfold_board.ui.lights import Mark

# By outlook, for an offer and for a placement.
_REASONS = (
    ("no piece is safe.", "no cell is safe."),
    ("it finishes no line.", "it leaves you a safe piece to offer."),
    ("it forces a win.", "from there you can force a win."),
)


class Any4Play(Any4Guide):
    def __init__(self, match: "GameState", table: "Table") -> None:
        super().__init__(match, table)
        self._risky: list[int] | None = None
        self._threat: tuple[int, str, list[int], list[int]] = NOTHING, "", [], []

    def steps_for(self, move: int) -> "list[Step]":
        if move < PLACE:
            return [(guide.PAD, PIECES[move], 0)]
        return [(guide.PUT, self.game.tokens[-1], move - PLACE)]

    def _wins_of(self, piece: int) -> "tuple[int, str, list[int], list[int]]":
        """A piece, and how it wins: in words, on which cells, and with the pieces on which."""
        game = self.game
        if piece != self._threat[0]:
            cells, words = game.winning_cells(piece), ""
            three: list[int] = []
            for cell in cells[:1]:
                game.cells[cell] = piece
                group, _, word = game.made_groups()[0]
                game.cells[cell] = EMPTY
                words, three = "four " + word, [other for other in group if other != cell]
            self._threat = piece, words, cells, three
        return self._threat

    def risk(self) -> str:
        _, words, cells, _ = self._wins_of(self.match.held)
        return f"Risky: it wins on {grid.CELLS[cells[0]]} with {words}."

    def warning(self) -> str:
        return self.risk() + " Take it back."

    def moved(self) -> None:
        super().moved()
        self._risky, self._threat = None, (NOTHING, "", [], [])

    def risky(self) -> "list[int]":
        if not self.coach or self.match.seat != HUMAN:
            return []
        if self._risky is None:
            self._risky = self.game.risky()
        return self._risky

    def winning(self) -> "list[int]":
        piece = self.game.offered
        if not self.coach or self.match.seat != HUMAN or piece is None:
            return []
        return [PLACE + cell for cell in self._wins_of(piece)[2]]

    def prompt(self) -> str:
        if self.game.offered is None:
            return "put a piece on the pad to offer it."
        return (
            "place " + self.thing(self.game.tokens[-1]) + (". It wins!" if self.winning() else ".")
        )

    def headline(self) -> str:
        return "Offer one" if self.game.offered is None else "Place it"

    def said(self, move: int) -> str:
        return describe(move) if move < PLACE else "the piece on " + grid.CELLS[move - PLACE]

    def hinted(self) -> "str | None":
        if self.hint < PLACE:
            return None if self.hint == NOTHING else PIECES[self.hint]
        return self.game.tokens[-1] + " " + self.game.token(self.hint)

    def thing(self, code: str) -> str:
        return describe(PIECES.index(code)) if code in PIECES else "the piece"

    def picture(self, step: "Step | None") -> "Picture | None":
        if step:
            return ("piece", PIECES.index(step[1])) if step[1] in PIECES else None
        piece = self.game.offered if self.match.held == NOTHING else self.match.held
        if piece is None and self.hint != NOTHING:
            piece = self.hint
        return None if piece is None else ("piece", piece)

    def marks(self) -> "list[Mark]":
        held, offered = self.match.held, self.game.offered
        if held != NOTHING:
            _, _, cells, three = self._wins_of(held)
            warned = [lights.pad(lights.RISK, lights.BLINK)]
            warned.append(lights.slot(held, lights.RISK, lights.BLINK))
            warned += lights.cells(three, lights.RISK, lights.STEADY)
            return warned + lights.cells(cells, lights.RISK, lights.BLINK)
        found = [lights.slot(piece, lights.RISK, lights.STEADY) for piece in self.risky()]
        for move in self.losing:
            if move not in self.risky():
                where = lights.slot if move < PLACE else lights.cell
                found.append(where(move % PLACE, lights.DOUBT, lights.PULSE))
        for move in self.winning():
            found.append(lights.cell(move - PLACE, lights.WIN, lights.STEADY))
        if self.match.seat == HUMAN:
            found.append(lights.pad(lights.DO, lights.PULSE if offered is None else lights.STEADY))
        return found

    def step_marks(self, step: "Step", color: int, beat: int) -> "list[Mark]":
        found = super().step_marks(step, color, beat)
        if step[1] in PIECES:
            found.append(lights.slot(PIECES.index(step[1]), color, beat))
        return found

    def _tip(self, move: int, outlook: int, told: bool) -> "Tip":
        game, cell = self.game, move - PLACE
        dangers = [game.moves[-1]] if outlook == WINS else game.risky()
        _, words, cells, three = self._wins_of(dangers[0]) if dangers else (0, "", [], [])
        if told and move < PLACE:
            lit = [lights.slot(move, lights.DO, lights.PULSE)]
            return f"Offer {describe(move)}: {_REASONS[outlook][0]}", lit
        if told:
            if outlook == WINS:
                cell, self.advice = cells[0], (PLACE + cells[0], WINS)
            why = f"it makes {words}." if outlook == WINS else _REASONS[outlook][1]
            return f"Put it on {grid.CELLS[cell]}: {why}", lights.cells(
                [cell], lights.DO, lights.PULSE
            )
        if three:
            text = "What do the three lit pieces have in common?"
            return text, lights.cells(three, lights.DO, lights.STEADY)
        if move < PLACE:
            like = [p for p in game.legal() if p >> 2 == move >> 2]
            text = "Look at the " + " ".join(describe(move).split()[:2]) + " pieces."
            return text, [lights.slot(piece, lights.DO, lights.STEADY) for piece in like]
        row = lights.cells(grid.ROWS[cell >> 2], lights.DO, lights.STEADY)
        return "Look at row " + grid.CELLS[cell][1] + ".", row
