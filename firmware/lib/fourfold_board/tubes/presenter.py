"""Tubes in words and light. A placement stays open to change until a tile has turned."""

from fourfold_board.game import guide
from fourfold_board.game.state import HUMAN, NOTHING
from fourfold_board.ui import lights
from fourfold_board.ui.presenter import Presenter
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
    from fourfold_board.ui.lights import Mark
    from fourfold_games.tubes import TubeGame


def in_words(move: int) -> str:
    tube, cell, tile, quarters = split_move(move)
    way = "clockwise" if quarters > 0 else "anticlockwise"
    return f"{describe(tube)} on {grid.CELLS[cell]}, {grid.TILES[tile]} {way}"


def named(code: str) -> str:
    """A step's tubes in words."""
    return ", ".join([describe(TUBES.index(name)) for name in code.split() if name in TUBES])


class TubePresenter(Presenter):
    game: "TubeGame"

    def said(self, move: int) -> str:
        return in_words(move)

    def thing(self, code: str) -> str:
        return named(code)

    def steps_for(self, move: int) -> "list[Step]":
        tube, cell, tile, quarters = split_move(move)
        turn = [(guide.TURN, guide.TURNS[quarters], tile)]
        return [(guide.PUT, TUBES[tube], cell)] + turn if self.state.open == NOTHING else turn

    def prompt(self) -> str:
        placed, turns = self.state.open, self.game.turns()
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
        if self.state.open == NOTHING:
            return "Place" if len(own) == 8 else "Put " + COLORS[own[0] >> 2]
        return "Turn " + (grid.TILES[turned_tile(turns[0])] if len(turns) == 1 else "one")

    def hinted(self) -> "str | None":
        return guide.placed(self.help.hint)

    def marks(self) -> "list[Mark]":
        placed, turns = self.state.open, self.game.turns()
        if placed == NOTHING:
            return []
        forced = len(turns) == 1 and self.state.seat == HUMAN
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
