"""What the four buttons do: in the menu, at a question, and in a game."""

from fourfold_board.game.state import NOTHING
from fourfold_board.ui import game_pages, pages
from fourfold_board.ui.outputs import NOTICE_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from fourfold_board.chips import Chips
    from fourfold_board.game.session import Session
    from fourfold_board.health import Health
    from fourfold_board.ui.menu import Menu
    from fourfold_board.ui.outputs import Outputs

    class _Parts(Protocol):
        chips: Chips
        session: Session
        outputs: Outputs
        menu: Menu
        health: Health


HELD_MS = 200  # how long the card stays lit after its button is let go
_COST = "A hint makes this game assisted: no ranking. Press right again to have one."


class Controls:
    def __init__(self, board: "_Parts") -> None:
        self._buttons, self._session = board.chips.buttons, board.session
        self._outputs, self._menu, self._health = board.outputs, board.menu, board.health
        self._card_held = False
        self.pressed: str | None = None  # a press that waits for its turn

    def press(self, button: str) -> None:
        session, question = self._session, self._session.referee.question
        if self._health.activity:
            self.pressed = button
            return
        warned = self._outputs.noticed == _COST
        self._outputs.draw(None)
        self._outputs.notice("", None, 0)
        if self._menu.open:
            self._menu.press(button)
        elif button == "back":
            self._menu.enter(pages.top, self._health)
        elif button == "ok":
            session.confirm()
        elif question:
            question.at = (question.at + (1 if button == "right" else -1)) % len(question.options)
        elif session.match.held != NOTHING:
            session.decline()
        elif button == "left":
            self._card_held = self.cue("card", HELD_MS)
        else:
            self._help(warned)

    def take(self) -> "str | None":
        """The press that waits, which then waits no more."""
        button, self.pressed = self.pressed, None
        return button

    def cue(self, show: str, ms: int = NOTICE_MS, piece: str = "") -> bool:
        """Show the `card`, where to `look`, or a `hint`. False if this game has no card."""
        session = self._session
        if show != "card" and not session.match.game.over:
            session.hint(show == "hint", piece)
            return True
        cue = session.referee.play.cue(show, piece)
        if cue:
            self._outputs.notice(cue[0], cue[1], ms)
        return bool(cue)

    def _help(self, warned: bool) -> None:
        """The right button. A card's display has told the cost all along."""
        match, referee = self._session.match, self._session.referee
        play = referee.play
        if match.game.over:
            if referee.can_undo:
                self._menu.enter(pages.top, self._health)
                self._menu.enter(game_pages.undo, self._health)
        elif referee.way_back or play.hinting or match.online:
            return
        elif match.lesson or (play.can_hint() and (warned or match.assisted or play.raced)):
            self.cue("hint" if play.tip or play.hint != NOTHING else "look")
        elif play.can_hint():
            self._outputs.notice(_COST, None, 2 * NOTICE_MS)

    def tick(self) -> None:
        self._card_held = self._card_held and self._buttons.held("left")
        if self._card_held:
            self._outputs.prolong(HELD_MS)
