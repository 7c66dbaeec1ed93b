"""One entry in the history of tubes and tiles: a turn, with the tubes that came before it."""

from fourfold_board.game.state import NOTHING
from fourfold_board.sensing.levels import UNKNOWN, grew
from fourfold_games.tubes import placement, tubes_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    Change = tuple[int, int, int]  # a socket, and its stack before and after


class Start:
    """How the sockets stood as a tile left its detent."""

    def __init__(self, ms: int, stacks: bytearray, jumps: "dict[int, int]") -> None:
        self.ms = ms
        self.stacks = bytearray(stacks)
        self.jumps = jumps  # by socket, the µT by which a level was moving then


class Turn:
    """One tile's turn or, if nobody watched, all that was turned and placed meanwhile."""

    def __init__(self, changes: "list[Change]", turned: "list[int]", sure: bool) -> None:
        self.changes = changes
        self.turned = turned  # each tile's quarters clockwise
        self.sure = sure  # it needs no question, if it is a legal move
        self.told = False  # the player has said that it was a move
        self.unseen = False  # nobody watched, so it may be several moves
        self.mending = False  # the way back was on show before that
        self.excused = 0  # the quarter turns before it that were taken back as knocks
        self.blurred = False  # its tube was not still before the tile moved
        self.narrow = False  # its tube is sure enough for a move, but not for a result
        self.steps: dict[int, int] = {}  # by socket, the µT that no tube explains for sure

    @property
    def doubtful(self) -> bool:
        """Whether the board knows that it has missed something."""
        unknown = any([after == UNKNOWN for _, _, after in self.changes])
        return self.unseen or self.blurred or self.narrow or unknown

    @property
    def may_hide_moves(self) -> bool:
        """Whether it has a step that could be two tubes which nearly cancel, as turns can too."""
        changed = [socket for socket, _, _ in self.changes]
        return self.unseen and any([socket not in changed for socket in self.steps])

    @property
    def quarters(self) -> int:
        """The fewest quarter turns that it can be."""
        return sum([min(quarters, 4 - quarters) for quarters in self.turned])

    @property
    def void(self) -> bool:
        """Whether nothing is left of it that could be a whole move."""
        return not any(self.turned) and not (self.unseen and len(self.changes) > 1)


def one_turn(tile: int, quarters: int) -> "list[int]":
    """The quarters of each tile, when only this one is turned."""
    return [quarters % 4 if other == tile else 0 for other in range(4)]


def placement_in(change: "Change") -> int:
    """A change as a tube and a socket, in a move's bits, if it is one more tube."""
    socket, before, after = change
    tubes = tubes_in(after & ~before) if grew(before, after) else []
    return placement(tubes[0], socket) if len(tubes) == 1 else NOTHING
