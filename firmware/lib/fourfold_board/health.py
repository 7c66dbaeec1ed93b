"""The board's own care: its calibration and tags, its faults, and the set-up that it is put to."""

from fourfold_board.faults import faults_of
from fourfold_board.sensing.calibration import Calibration
from fourfold_board.sensing.sizes import Sizes
from fourfold_board.sensing.tags import TagTable
from fourfold_board.storage import journal as notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fourfold_board.chips import Chips
    from fourfold_board.game.session import Session
    from fourfold_board.link.port import Link
    from fourfold_board.sensing.scanner import Scanner
    from fourfold_board.ui.outputs import Outputs


class Health:
    def __init__(
        self,
        chips: "Chips",
        session: "Session",
        scanner: "Scanner",
        outputs: "Outputs",
        link: "Link",
    ) -> None:
        self.chips = chips
        self.session = session
        self.scanner = scanner
        self.outputs = outputs
        self.link = link
        self.faults: list[str] = []
        self.activity: str | None = None  # the name of the set-up that the game is put aside for
        self.missing: list[str] = []  # the parts of the set-up that are still to do
        self.calibration: Calibration = self._recall(notes.CALIBRATION, Calibration, "calibrate")
        self.tags: TagTable = self._recall(notes.TAGS, TagTable, "enrol")
        self._activity: Any = None
        self.sizes: Sizes | None = (
            None  # until a calibration or a check has been made that knows of them
        )
        try:
            self._weigh(Sizes.unpack(session.journal.get(notes.SIZES) or b""))
        except ValueError:
            pass

    @property
    def asks(self) -> "str | None":
        """What the set-up that is under way has on the display."""
        return self._activity.text if self._activity else None

    def begin(self, name: str) -> None:
        """Put the game aside for one of the set-up activities."""
        from fourfold_board import setup

        self.outputs.wake()
        self._activity, self.activity = setup.start(name, self), name

    def step(self, now: int, press: "str | None") -> None:
        """Give the activity a pass, and return to the game when it ends."""
        activity = self._activity
        if activity.step(now, press) and activity is self._activity:  # else it began the next
            self._activity = self.activity = None
            self.scanner.restart()
            self.session.resume()

    def check(self) -> None:
        faults = faults_of(self)
        if self.sizes and not any(self.sizes.learned) and self.session.referee.play.nested:
            faults.append("Sizes may be misread: choose Set up, Check the pieces.")
        if faults != self.faults:
            self.faults = faults

    def keep_calibration(self, calibration: Calibration) -> None:
        self.calibration = calibration
        self.session.journal.put(notes.CALIBRATION, calibration.pack())
        self.keep_sizes(self.sizes or Sizes())

    def keep_sizes(self, sizes: Sizes) -> None:
        self._weigh(sizes)
        self.session.journal.put(notes.SIZES, sizes.pack())
        self.session.recalibrated()

    def keep_tags(self, tags: TagTable) -> None:
        self.tags = tags
        self.session.journal.put(notes.TAGS, tags.pack())

    def _weigh(self, sizes: Sizes) -> None:
        self.sizes = self.session.table.sizes = sizes
        self.calibration.weigh(sizes.strength)

    def _recall(self, key: int, kind: "Any", remedy: str) -> "Any":
        try:
            return kind.unpack(self.session.journal.get(key) or b"")
        except ValueError:
            self.missing.append(remedy)
            return kind()
