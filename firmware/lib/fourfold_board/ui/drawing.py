"""A position, drawn in light."""

from fourfold_board.ui import lights
from fourfold_games.any4 import EMPTY, Any4
from fourfold_games.tubes import TubeGame, tubes_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.ui.lights import Mark
    from fourfold_games.game import Game


def stack_marks(stacks: "bytes | bytearray") -> "list[Mark]":
    """Each tube on its size's light, in its side's color."""
    return [
        lights.size(cell, tube & 3, lights.SIDES[tube >> 2], lights.STEADY)
        for cell, stack in enumerate(stacks)
        for tube in tubes_in(stack)
    ]


def drawing(game: "Game") -> "list[Mark]":
    """In Any4 a cell's four lights are its piece's four traits, and the shelf lights the offer."""
    if isinstance(game, TubeGame):
        return stack_marks(game.cells)
    assert isinstance(game, Any4)
    found = [
        lights.size(cell, trait, lights.SIDES[piece >> 3 - trait & 1], lights.STEADY)
        for cell, piece in enumerate(game.cells)
        if piece != EMPTY
        for trait in range(4)
    ]
    if game.offered is not None:
        found.append(lights.slot(game.offered, lights.DO, lights.PULSE))
    return found
