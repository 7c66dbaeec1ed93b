"""What the four buttons do: in the menu, at a question, and in a game."""

from fourfold_board.game.state import NOTHING
from fourfold_board.loading import load
from fourfold_board.ui.outputs import NOTICE_MS
from fourfold_board.ui.presenter import presenter_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from fourfold_board.chips import Chips
    from fourfold_board.ui.asking import Reach
    from fourfold_board.ui.menu import Menu

    class _Parts(Reach, Protocol):
        chips: Chips
        menu: Menu


HELD_MS = 200  # how long the card stays lit after its button is let go
_COST = "A hint makes this game assisted: no ranking. Press right again to have one."


class Controls:
    def __init__(self, board: "_Parts") -> None:
        self._reach: Reach = board
        self._buttons, self._menu = board.chips.buttons, board.menu
        self._referee, self._session = board.referee, board.session
        self._outputs = board.outputs
        self._card_held = False
        self.pressed: str | None = None  # a press that waits for its turn

    def read(self, now: int) -> None:
        self.pressed = self.pressed or self._buttons.step(now)

    def take(self) -> "str | None":
        """The press that waits, which then waits no more."""
        button, self.pressed = self.pressed, None
        return button

    def press(self, button: str) -> None:
        if self._reach.health.activity:
            self.pressed = button
            return
        warned = self._outputs.noticed == _COST
        self._outputs.draw(None)
        self._outputs.notice("", None, 0)
        if self._menu.open:
            self._menu.press(button)
        elif button == "back":
            self.open("pages.top")
        elif button == "ok":
            self._session.confirm()
        elif self._referee.question or self._referee.state.held != NOTHING:
            self._referee.point(1 if button == "right" else -1)
        elif button == "left":
            self._card_held = self.cue("card", HELD_MS)
        else:
            self._help(warned)

    def open(self, page: str, *arguments: object) -> None:
        """Enter a page of the menu. They go by name, as the board starts without them."""
        self._menu.enter(load("ui." + page), self._reach, *arguments)

    def cue(self, show: str, ms: int = NOTICE_MS, piece: str = "") -> bool:
        """Show the `card`, where to `look`, or a `hint`. False if this game has no card."""
        if show != "card" and not self._referee.state.game.over:
            self._session.hint(show == "hint", piece)
            return True
        card = presenter_for(self._referee.help, self._reach.players).card()
        if card:
            self._outputs.notice("", card, ms)
        return bool(card)

    def _help(self, warned: bool) -> None:
        """The right button. A card's display has told the cost all along."""
        referee = self._referee
        state, help = referee.state, referee.help
        if state.game.over:
            if referee.can_undo:
                self.open("pages.top")
                self.open("game_pages.undo")
        elif referee.way_back or help.hinting or state.online:
            return
        elif state.lesson or (help.can_hint() and (warned or state.assisted or help.raced)):
            self.cue("hint" if help.tip or help.told else "look")
        elif help.can_hint():
            self._outputs.notice(_COST, None, 2 * NOTICE_MS)

    def tick(self) -> None:
        self._card_held = self._card_held and self._buttons.held("left")
        if self._card_held:
            self._outputs.prolong(HELD_MS)
