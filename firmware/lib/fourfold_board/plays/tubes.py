"""Tubes in words and light. A placement stays open to change until a tile has turned."""

from fourfold_board import guide, lights
from fourfold_board.match import HUMAN, NOTHING
from fourfold_board.plays import _tube_guide
from fourfold_board.plays._tube_moves import TubeMoves
from fourfold_games import grid
from fourfold_games.tubes import TUBES, describe, split_move, tubes_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.guide import Step
    from fourfold_board.lights import Mark
    from fourfold_board.plays.play import Picture

PLACEMENT = _tube_guide.PLACEMENT


def stack_marks(stacks: "bytes | bytearray") -> "list[Mark]":
    """Each tube on its size's light, in its side's color."""
    return [
        lights.size(cell, tube & 3, lights.SIDES[tube >> 2], lights.STEADY)
        for cell, stack in enumerate(stacks)
        for tube in tubes_in(stack)
    ]


class TubePlay(TubeMoves):
    def steps_for(self, move: int) -> "list[Step]":
        tube, cell, tile, quarters = split_move(move)
        turn = [(guide.TURN, guide.TURNS[quarters], tile)]
        return [(guide.PUT, TUBES[tube], cell)] + turn if self.match.open == NOTHING else turn

    def prompt(self) -> str:
        placed, turns = self.match.open, self.game.turns()
        if len(turns) == 1:
            turn = f"turn tile {grid.TILES[turns[0] >> 1]} clockwise."
        else:
            turn = "turn any tile" + ("." if 1 in turns else " clockwise.")
        if placed == NOTHING:
            own = self.game.own_tubes()
            color = "" if len(own) == 8 else describe(own[0])[:-1]
            return f"place a {color}tube, then {turn}"
        return f"{describe(placed >> 7)} is on {grid.CELLS[placed >> 3 & 15]}. Now {turn}"

    def picture(self, step: "Step | None") -> "Picture | None":
        return None

    def marks(self) -> "list[Mark]":
        placed, turns = self.match.open, self.game.turns()
        if placed == NOTHING:
            return []
        forced = len(turns) == 1 and self.match.seat == HUMAN
        found = lights.chase(turns[0] >> 1, 1, lights.DO) if forced else []
        tube = placed >> 7
        found.append(
            lights.size(placed >> 3 & 15, tube & 3, lights.SIDES[tube >> 2], lights.STEADY)
        )
        return found

    def step_marks(self, step: "Step", color: int, beat: int) -> "list[Mark]":
        verb, code, cell = step
        if verb in (guide.PUT, guide.TAKE):
            return [lights.size(cell, TUBES.index(code) & 3, color, beat)]
        return super().step_marks(step, color, beat)

    def drawing(self) -> "list[Mark]":
        return stack_marks(self.game.cells)
