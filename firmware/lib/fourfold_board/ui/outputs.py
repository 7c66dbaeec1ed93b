"""Drives the lights, display and piezo from the view, the menu and passing notices."""

from fourfold_board.game.guide import CALLED, NO_MOVE
from fourfold_board.ui import lights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.chips import Chips
    from fourfold_board.ui.lights import Mark
    from fourfold_board.ui.menu import Menu
    from fourfold_board.ui.view import View

NOTICE_MS = 4000
IDLE_MS = 120_000
PERCENT = (6, 15, 30, 60, 100)  # by the brightness setting: the eye's steps are not even
SOUNDS = {
    "move": ((1320, 40),),
    "asked": ((880, 40), (1175, 60)),
    "mishap": ((330, 90), (247, 140)),
    "warning": ((1568, 60), (1109, 60), (1568, 60)),
    "over": ((784, 90), (988, 90), (1175, 90), (1568, 200)),
}


class Outputs:
    def __init__(self, chips: "Chips") -> None:
        self._chips = chips
        self._view: View | None = None
        self._notice = ""
        self._cue: list[Mark] | None = None
        self._notice_ms = 0
        self._idle_ms = 0
        self._frame_ms = 0
        self._beating = False
        self._lit = -1
        self._options: object = None  # the menu's and the faults, as they were last written
        self._faults: list[str] = []
        self.exhibit: list[Mark] | None = None  # a position that the host wants drawn
        self.words_due = True
        self.lights_due = True

    def show(self, view: "View", sound: bool) -> None:
        old, self._view = self._view, view
        self.words_due = self.lights_due = True
        if old is None or (old.status, old.problem) == (view.status, view.problem):
            return
        self.wake()
        if view.moves != old.moves or (view.warning and not old.warning):
            self._notice = ""
            self._cue = None
            self.exhibit = None
        events = (
            ("over", view.over and not old.over),
            ("warning", view.warning and not old.warning),
            ("mishap", view.mishap and not old.mishap),
            ("move", view.moves > old.moves),
            ("asked", view.asked and not old.asked),
        )
        for name, happened in events:
            if happened and sound:
                self._chips.piezo.play(SOUNDS[name])
                break

    def notice(self, text: str, cue: "list[Mark] | None" = None, ms: int = NOTICE_MS) -> None:
        """Show words, and perhaps lights, in place of the game's for a while."""
        self._notice = text
        self._cue = cue
        self._notice_ms = ms
        self.words_due = self.lights_due = True
        self.wake()

    @property
    def noticed(self) -> str:
        """The notice that is on show, if any."""
        return self._notice

    def draw(self, marks: "list[Mark] | None") -> None:
        """Show a position on the lights in place of the game's or, with None, no more."""
        if marks is not self.exhibit:
            self.exhibit, self.lights_due = marks, True

    def outdated(self, menu: "Menu", faults: "list[str]") -> bool:
        """Whether the display has yet to be told of a change."""
        return self.words_due or menu.options is not self._options or faults != self._faults

    def prolong(self, ms: int) -> None:
        self._notice_ms = max(self._notice_ms, ms)

    def wake(self) -> None:
        if self._idle_ms == IDLE_MS:
            self._chips.display.dim(False)
            self.lights_due = True
        self._idle_ms = 0

    def tick(self, elapsed: int) -> None:
        self._frame_ms = (self._frame_ms + elapsed) % (8 * lights.FRAME_MS)
        if self._idle_ms < IDLE_MS:
            self._idle_ms = min(self._idle_ms + elapsed, IDLE_MS)
            if self._idle_ms == IDLE_MS:
                self._chips.display.dim(True)
                self.lights_due = True
        if self._notice_ms:
            self._notice_ms = max(0, self._notice_ms - elapsed)
            if not self._notice_ms:
                self._notice, self._cue = "", None
                self.words_due = self.lights_due = True

    def write(self, menu: "Menu", faults: "list[str]") -> None:
        """Tell the display what to say. It draws that page by page."""
        self.words_due = False
        self._options = menu.options
        self._faults = faults
        view, display = self._view, self._chips.display
        risk = view.risk if view else ""
        if self._notice and not risk:
            display.show("Fourfold", self._notice)
        elif menu.open:
            # Not what the buttons do about the risk: they are the menu's for now.
            head = risk + " " + menu.text if risk else menu.text
            display.show_list(head, menu.options, menu.at, "" if risk else menu.help)
        elif view and view.question and view.question.optional and not view.question.at:
            text = " ".join([view.problem or ""] + faults[:1])
            of_cell = view.question.answers[-1][0] >= 0
            on_right = "> say what is there" if of_cell else "> which move was it?"
            display.show(view.title, text, on_right, view.picture, view.headline)
        elif view and view.question:
            question = view.question
            text = f"{question.text} <{question.options[question.at]}>"
            cell, answer = question.answers[question.at]
            drawn = question.pieces and cell != NO_MOVE and answer != CALLED
            picture = ("piece", answer & 15) if drawn else None
            text = " ".join(faults[:1] + [text])
            display.show(view.title, text, "< > pick, OK confirms", picture, "Question")
        elif view:
            text = " ".join([view.problem or view.status] + faults[:1])
            display.show(view.title, text, view.keys, view.picture, view.headline)

    def light(self, touched: int, pad_touched: bool, brightness: int) -> bool:
        """Send the lights' frame if it is a new one. True if it was."""
        number = self._frame_ms // lights.FRAME_MS if self._beating else 0
        lit = number << 17 | pad_touched << 16 | touched
        if not self._view or (lit == self._lit and not self.lights_due):
            return False
        self._lit, self.lights_due = lit, False
        marks = self.exhibit if self._cue is None else self._cue
        marks = self._view.marks if marks is None else marks
        marks = list(marks) if touched or pad_touched else marks
        for cell in range(16) if touched else ():
            if touched >> cell & 1:
                marks.append(lights.cell(cell, lights.SEEN, lights.STEADY))
        if pad_touched:
            marks.append(lights.pad(lights.SEEN, lights.STEADY))
        self._beating = False
        for mark in marks:
            self._beating = self._beating or mark[3] != lights.STEADY
        percent = PERCENT[brightness - 1]
        if self._idle_ms == IDLE_MS:
            percent = max(percent // 4, 4)
        self._chips.strip.show(lights.frame(marks, number), percent)
        return True
