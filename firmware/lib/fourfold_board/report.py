"""Keeps the view and the link's state up to date, but never ahead of the journal."""

from fourfold_board.view import View
from fourfold_games.any4 import PIECES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.board import Board
    from fourfold_board.menu import Menu
    from fourfold_board.plays.play import Question
    from fourfold_board.wire import Body


def _choice(choice: "Menu | Question", key: str, value: bool) -> "Body":
    return {"text": choice.text, "options": choice.options, "at": choice.at, key: value}


class Reporter:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._view: View | None = None  # shown, and not yet in the state
        self._seen: object = None
        self.state: Body = {}

    @property
    def behind(self) -> bool:
        """Whether the state is older than the game."""
        board = self._board
        return not board.activity and (board.sitting.changed or self._view is not None)

    @property
    def current(self) -> bool:
        """Whether the state says all that there is to say."""
        return self._seen == self._glance()

    @property
    def settled(self) -> bool:
        board = self._board
        sensing, play = board.sensing, board.sitting.referee.play
        at_work = board.sitting.table.changed or self.behind or play.coaching or play.unsure()
        return bool(board.activity) or (sensing.still and sensing.pad_still and not at_work)

    def step(self) -> bool:
        """Renew the view or else the state, which is a pass's work each. True if either was due."""
        board = self._board
        sitting = board.sitting
        if sitting.journal.game_unsaved:
            return False
        judging = sitting.table.changed and board.sensing.still and not board.activity
        if sitting.changed and not judging:
            sitting.changed = False
            self._view = View(sitting)
            board.panel.show(self._view, sitting.settings["sound"])
            return True
        if self._view and not sitting.changed:
            self.state.update(self._view.state())
            self._view = None
        elif not self.state or self.behind or self.current:
            return False
        if self.state.get("faults") != board.faults:
            board.panel.words_due = True
        self._seen = self._glance()
        self.state.update(self._live())
        board.stream.state_due = True
        return True

    def _glance(self) -> object:
        """Whatever makes the state's live part change."""
        board = self._board
        sensing, menu, question = board.sensing, board.menu, board.sitting.referee.question
        choices = (menu.options, menu.at, question.at if question else 0)
        own = (board.faults, board.sitting.journal.backlog, board.activity)
        return self.settled, sensing.on_pad, [a // 50 for a in sensing.angles], choices, own

    def _live(self) -> "Body":
        """The part of the state that changes without the game."""
        board = self._board
        sitting, piece = board.sitting, board.sensing.on_pad
        menu, question = board.menu, sitting.referee.question
        tiles = [
            ((angle + 5) // 10 - 90 * home + 180) % 360 - 180 if home >= 0 else 0
            for angle, home in zip(board.sensing.angles, sitting.match.home)
        ]
        return {
            "n": (self.state.get("n", 0) + 1) % 0x20000000,
            "question": _choice(question, "optional", question.optional) if question else None,
            "menu": _choice(menu, "confirm", menu.confirming) if menu.open else None,
            "pad": None if piece is None else PIECES[piece] if piece >= 0 else "?",
            "tiles": tiles,
            "activity": board.activity,
            "backlog": sitting.journal.backlog,
            "settled": self.settled,
            "faults": board.faults,
        }
