"""What the referee needs from the reader and the repair guide of each kind of pieces.

This is for people and the type checker. A board never loads it.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from fourfold_board.game.guide import Question, Step
    from fourfold_board.sensing.events import Event

    class MoveReader(Protocol):
        """Finds the legal moves in what hands have done. It never changes the game.

        `wrong` is always the cells that differ from the game, and `turned` each tile's quarters.
        """

        pending: bool  # the move last shown has been made, and waits for the table to agree
        warned: bool  # the move last shown is one that a warning holds

        def stacks(self) -> bytes | bytearray:
            """What each cell should read, after the moves made so far."""

        def hear(self, events: list[Event]) -> None:
            """Take in what the hands have done."""

        def forget(self, unseen: bool) -> None:
            """Start from the table as it is. What differs may be moves that were made `unseen`."""

        def placed(self, wrong: list[int]) -> int:
            """The first part of a move, in a game whose moves have two, or NOTHING."""

        def move_shown(self, wrong: list[int], turned: list[int]) -> int:
            """The next legal move that hands have surely made and the table agrees with."""

        def move_made(self) -> int:
            """The same, whether or not the table agrees."""

        def move_changed(self) -> int:
            """What hands have put in place of the last move, where that is allowed."""

        def lifted(self, wrong: list[int]) -> bool:
            """Whether all that is wrong is that the last move's piece is lifted."""

        def played_on(self) -> bool:
            """Whether hands have gone past the move shown, so that a warning would be late."""

        def unsure(self) -> bool:
            """Whether what happens next depends on how soon it happens."""

        def told(self, move: int) -> None:
            """The player says that this is what hands did."""

        def guided(self) -> None:
            """The way back is on show, so hands may be following it."""

        def made(self, move: int) -> None:
            """This move is in the game now."""

        def unmade(self, move: int) -> None:
            """This move is out of the game again, and the table is to go back with it."""

        def cleared(self) -> None:
            """The game is over and the table is empty."""

        def begun_again(self) -> bool:
            """Whether hands have made a first placement since then."""

    class RepairGuide(Protocol):
        """Says what to do or to ask when hands have made no sure move. It changes nothing."""

        def advise(
            self, wrong: list[int], turned: list[int], asking: bool
        ) -> tuple[str, list[Step], Question | None]:
            """What seems to have happened, the steps that put it right, and any question."""
