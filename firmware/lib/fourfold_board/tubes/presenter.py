"""Tubes in words and light. A placement stays open to change until a tile has turned."""

from fourfold_board.game import guide
from fourfold_board.game.state import HUMAN, NOTHING
from fourfold_board.tubes import repair
from fourfold_board.tubes.reader import TubeMoves
from fourfold_board.ui import lights
from fourfold_board.ui.drawing import stack_marks as stack_marks
from fourfold_games import grid
from fourfold_games.tubes import (
    COLORS,
    REVERSE,
    TUBES,
    describe,
    placed_cell,
    placed_tube,
    split_move,
    turned_tile,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.guide import Step
    from fourfold_board.game.play import Picture
    from fourfold_board.ui.lights import Mark

PLACEMENT = repair.PLACEMENT


class TubePlay(TubeMoves):
    def steps_for(self, move: int) -> "list[Step]":
        tube, cell, tile, quarters = split_move(move)
        turn = [(guide.TURN, guide.TURNS[quarters], tile)]
        return [(guide.PUT, TUBES[tube], cell)] + turn if self.match.open == NOTHING else turn

    def prompt(self) -> str:
        placed, turns = self.match.open, self.game.turns()
        if len(turns) == 1:
            turn = f"turn tile {grid.TILES[turned_tile(turns[0])]} clockwise."
        else:
            turn = "turn any tile" + ("." if REVERSE in turns else " clockwise.")
        if placed == NOTHING:
            own = self.game.own_tubes()
            color = "" if len(own) == 8 else COLORS[own[0] >> 2] + " "
            return f"place a {color}tube."
        return (
            f"{describe(placed_tube(placed))} is on {grid.CELLS[placed_cell(placed)]}. Now {turn}"
        )

    def headline(self) -> str:
        own, turns = self.game.own_tubes(), self.game.turns()
        if self.match.open == NOTHING:
            return "Place" if len(own) == 8 else "Put " + COLORS[own[0] >> 2]
        return "Turn " + (grid.TILES[turned_tile(turns[0])] if len(turns) == 1 else "one")

    def hinted(self) -> "str | None":
        return guide.placed(self.hint)

    def _open(self, placement: int) -> None:
        if placement != self.match.open and (self.raced or placement != self.hint & PLACEMENT):
            self.tip = None
        super()._open(placement)

    def picture(self, step: "Step | None") -> "Picture | None":
        return None

    def marks(self) -> "list[Mark]":
        placed, turns = self.match.open, self.game.turns()
        if placed == NOTHING:
            return []
        forced = len(turns) == 1 and self.match.seat == HUMAN
        found = lights.chase(turned_tile(turns[0]), 1, lights.DO) if forced else []
        tube = placed_tube(placed)
        found.append(
            lights.size(placed_cell(placed), tube & 3, lights.SIDES[tube >> 2], lights.STEADY)
        )
        return found

    def step_marks(self, step: "Step", color: int, beat: int) -> "list[Mark]":
        verb, code, cell = step
        if verb in (guide.PUT, guide.TAKE):
            return [lights.size(cell, TUBES.index(code) & 3, color, beat)]
        return super().step_marks(step, color, beat)
