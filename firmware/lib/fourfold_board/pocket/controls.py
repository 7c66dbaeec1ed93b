"""What the four buttons do when they also make the moves."""

from adafruit_ticks import ticks_diff, ticks_ms

from fourfold_board.ui.controls import Controls
from fourfold_board.ui.outputs import NOTICE_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.pocket.outputs import Screen
    from fourfold_board.pocket.referee import ButtonReferee

PAUSE_MS = 600  # for the eye to follow each of the opponent's steps
REPEAT_AFTER_MS, REPEAT_MS = 450, 140  # left or right, held down
_WAYS = {"left": -1, "right": 1}


class ButtonControls(Controls):
    _referee: "ButtonReferee"
    _outputs: "Screen"
    _paused: "int | None" = None  # since when
    _down: "str | None" = None  # the button that went down last
    _since = _wait = 0

    def read(self, now: int) -> None:
        if self.pressed:
            return
        if button := self._buttons.step(now):
            self.pressed = self._down = button
            self._since, self._wait = now, REPEAT_AFTER_MS
        elif self._down in _WAYS and self._buttons.held(self._down):
            playing = not (self._menu.open or self._reach.health.activity or self._outputs.reading)
            if playing and abs(ticks_diff(now, self._since)) >= self._wait:
                self.pressed = self._down
                self._since, self._wait = now, REPEAT_MS

    def take(self) -> "str | None":
        """A notice hides the screen, so a press can only mean to put it away. Not so a host's."""
        if self.pressed and self._outputs.noticed and not self._reach.health.activity:
            self._outputs.notice("", None, 0)
            self.pressed = None
        return super().take()

    def press(self, button: str) -> None:
        referee, outputs = self._referee, self._outputs
        outputs.notice("", None, 0)
        if self._menu.open or self._reach.health.activity:
            super().press(button)
        elif outputs.leaf(button):
            return
        elif button in _WAYS:
            referee.point(_WAYS[button])
        elif button == "back":
            if not referee.step_back():
                outputs.read_again()
                self.open("pages.top")
        elif referee.strays:
            outputs.notice("Not that one. Try again, or choose Hint in the menu.")
        else:
            self._session.confirm()

    def cue(self, show: str, ms: int = NOTICE_MS, piece: str = "") -> bool:
        if show == "hint" and not self._referee.state.lesson:
            self._referee.point_afresh()
        self._outputs.read_again()
        return super().cue(show, ms, piece)

    def tick(self) -> None:
        # A move would close the menu, and the player's next press would then be a move too.
        if self._menu.open or not self._referee.pausing:
            self._paused = None
        elif self._paused is None:
            self._paused = ticks_ms()
        elif abs(ticks_diff(ticks_ms(), self._paused)) >= PAUSE_MS:
            self._paused = None
            self._referee.go_on()
