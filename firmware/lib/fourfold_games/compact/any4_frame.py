"""One spelling for all the Any4 games that a symmetry makes equal.

A *turn* is a byte: a placement's cell above the offer that follows it. The first offer has cell 0.
A game's *frame* renames cells and pieces so that each list comes out as low as it can.
"""

from fourfold_games.any4 import PLACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The orders of rows and columns that keep the diagonals. Only the first two keep the squares.
_ORDERS = b"\0\1\2\3\3\2\1\0\0\2\1\3\3\1\2\0\1\0\3\2\2\3\0\1\1\3\0\2\2\0\3\1"


def image(view: int, cell: int) -> int:
    x, y = _ORDERS[view & 28 | cell & 3], _ORDERS[view & 28 | cell >> 2] ^ 3 * (view & 1)
    return x << 2 | y if view & 2 else y << 2 | x


class Frame:
    """Where several frames spell the game alike they are `tied`, and `roll` picks one."""

    def __init__(self, moves: "list[int]", squares: bool, roll: "Callable[[int], int]") -> None:
        views = list(range(8 if squares else 32))
        for at in range(1, len(moves), 2):
            images = [image(view, moves[at] - PLACE) for view in views]
            least = min(images)
            views = [views[n] for n in range(len(views)) if images[n] == least]
        view = views[roll(len(views))]
        self.cells = [image(view, cell) for cell in range(16)]  # by the real cell
        # For each trait, which pieces differ from the first. The soonest to do so goes lowest.
        first, differs = moves[0], [0, 0, 0, 0]
        for at in range(0, len(moves), 2):
            for trait in range(4):
                differs[trait] = differs[trait] << 1 | (moves[at] ^ first) >> trait & 1
        keys = sorted([differs[trait] << 8 | roll(64) << 2 | trait for trait in range(4)])
        self.pieces = [0] * 16  # by the real piece
        for key in keys:
            for piece in range(16):
                self.pieces[piece] = self.pieces[piece] << 1 | (piece ^ first) >> (key & 3) & 1
        self.tied = len(views) > 1 or len(set(differs)) < 4
        self.turns = b"\0" + bytes(
            [
                self.cells[moves[at - 1] - PLACE] << 4 | self.pieces[moves[at]]
                for at in range(2, len(moves), 2)
            ]
        )
