"""One pass of the firmware: read the table, then give each slow job a turn while time allows."""

import gc

from adafruit_ticks import ticks_diff, ticks_ms

from fourfold_board import journal as notes
from fourfold_board import pages
from fourfold_board._asking import no_room
from fourfold_board._upkeep import Upkeep
from fourfold_board.controls import Controls
from fourfold_board.link import Link
from fourfold_board.match import NOTHING, Match
from fourfold_board.menu import Menu
from fourfold_board.orders import Orders
from fourfold_board.panel import Panel
from fourfold_board.report import Reporter
from fourfold_board.sensing import Sensing
from fourfold_board.sitting import Sitting
from fourfold_board.stream import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fourfold_board.calibration import Calibration
    from fourfold_board.chips import Chips
    from fourfold_board.tags import TagTable
    from fourfold_board.wire import Body

    Job = tuple[Callable[[], bool], int]

PASS_MS = 24
SCAN_MS = 20
SCAN_THINKING_MS = 45  # the compact engine gets the difference
# A longer gap is a pause in the loop or a jump of the clock, in which nothing was seen.
LONGEST_GAP_MS = 100
# A collection takes about a whole pass, so it is given one, before a full heap forces it into
# another. Bytes of garbage: with the table still, and at any time. A Pico 2 has room for 100,000.
_SWEEP_STILL, _SWEEP_ANYWAY = 48_000, 72_000
_COUNT_MS = 250  # between looks at the heap
RETRY_MS = 500  # between tries at a dead FRAM, and between looks at the faults


def _progress(match: Match) -> "tuple[int, ...]":
    """What changes when play goes on, so that a menu left open is in the way."""
    moves = match.game.moves
    return len(moves), moves[-1] if moves else NOTHING, match.open, match.held


class Board:
    """Puts the parts together. Each keeps only those made before it that it needs."""

    def __init__(self, chips: "Chips", crash: str = "", resume: bool = True) -> None:
        self.chips = chips
        self.crash = crash
        journal = notes.Journal(chips.memory)
        self.sitting = Sitting(journal, resume)
        self.sensing = Sensing(chips, self.sitting.table)
        self.panel = Panel(chips)
        self.menu = Menu()
        self.link = Link(chips.port, lambda verb, body: self.orders.receive(verb, body))
        self.upkeep = Upkeep(chips, self.sitting, self.sensing, self.panel, self.link)
        self.controls = Controls(self)
        self.reporter = Reporter(self)
        self.stream = Stream(self)
        self.orders: Orders = Orders(self)
        self._booted_blank = not journal.loaded
        self._retry_ms = 0
        self._journal_due = True
        self._count_ms, self._live_bytes, self._sweep_due = 0, 0, True
        self._scanned = ticks_ms()
        # Each job with its longest turn in milliseconds. The one that waited longest goes first.
        self._jobs: list[Job] = [
            (self._light, 12),
            (self._read_pad, 5),
            (self._referee, 12),
            (self._write_journal, 8),
            (self._draw, 10),
            (self.link.step, 6),
            (self.reporter.step, 10),
            (self.stream.step, 8),
            (self.orders.step, 12),
            (self._think, 10),
            (self._count_garbage, 3),
        ]
        if self.sitting.first_run:
            self.menu.enter(pages.top, self.upkeep)
            self.menu.enter(pages.lessons, self.upkeep, True)
        if crash:
            self.panel.notice("The board restarted after an error.")

    @property
    def outdated(self) -> bool:
        """Whether a FRAM that was dead at the start now holds more than this board knows."""
        journal = self.sitting.journal
        return self._booted_blank and journal.loaded and not journal.busy

    @property
    def activity(self) -> "str | None":
        return self.upkeep.activity

    @property
    def faults(self) -> "list[str]":
        return self.upkeep.faults

    @property
    def calibration(self) -> "Calibration":
        return self.upkeep.calibration

    @property
    def tags(self) -> "TagTable":
        return self.upkeep.tags

    def report(self) -> "Body | None":
        """The state, for a debugger. Here `settled` also waits for the journal and the panel."""
        reporter = self.reporter
        if not reporter.state:
            return None
        showing = (
            self.panel.lights_due
            or self.panel.outdated(self.menu, self.faults)
            or self.chips.display.busy
        )
        busy = (
            self.sitting.journal.busy
            or self.controls.pressed
            or (showing and not self.upkeep.activity)
        )
        state = dict(reporter.state)
        state["settled"] = reporter.settled and reporter.current and not busy
        return state

    def step(self) -> int:
        """Do one pass, and return how many milliseconds the loop may sleep."""
        if self._sweep_due:
            gc.collect()
            self._sweep_due, self._live_bytes, self._count_ms = False, 0, _COUNT_MS
            return 0
        start = ticks_ms()
        thinking = self.sitting.opponent.searching
        since = ticks_diff(start, self._scanned)
        if not 0 <= since < (SCAN_THINKING_MS if thinking else SCAN_MS):
            self._scanned = start
            self._scan(start, min(abs(since), LONGEST_GAP_MS))
        self.controls.pressed = self.chips.buttons.step(start) or self.controls.pressed
        self.chips.piezo.step(start)
        jobs, served = self._jobs, 0
        for turn in range(len(jobs)):
            job = jobs[turn - served]
            if (not served or ticks_diff(ticks_ms(), start) + job[1] <= PASS_MS) and job[0]():
                jobs.append(jobs.pop(turn - served))
                served += 1
        return 0 if served else SCAN_MS - ticks_diff(ticks_ms(), self._scanned)

    def begin(self, name: str) -> None:
        """Put the game aside for one of the set-up activities."""
        self.upkeep.begin(name)

    def keep_calibration(self, calibration: "Calibration") -> None:
        self.upkeep.keep_calibration(calibration)

    def keep_tags(self, tags: "TagTable") -> None:
        self.upkeep.keep_tags(tags)

    def _scan(self, now: int, elapsed: int) -> None:
        sitting, link = self.sitting, self.link  # four at once would make a tuple
        sensing, upkeep = self.sensing, self.upkeep
        self.chips.hall.scan()
        link.tick(elapsed)
        self.stream.tick(elapsed)
        self._retry_ms += elapsed
        self._count_ms += elapsed
        if self._retry_ms >= RETRY_MS:
            self._retry_ms, self._journal_due = 0, True
            upkeep.check()
        if upkeep.activity:
            upkeep.step(now, self.controls.take())
        elif upkeep.missing and sitting.journal.loaded and not self._booted_blank:
            upkeep.begin(upkeep.missing.pop(0))
        else:
            sensing.step(elapsed, upkeep.calibration, upkeep.tags)
            sitting.host_excuse = link.excuse
            sitting.tick(elapsed)
            self.menu.insist(no_room, sitting, sitting.journal.full and not sitting.unsaved_agreed)
            if not link.present:
                self.panel.draw(None)
            self.controls.tick()
            if sensing.touched or sensing.turning:
                self.panel.wake()
            self.panel.tick(elapsed)

    def _light(self) -> bool:
        sensing = self.sensing
        brightness = self.sitting.settings["brightness"]
        return not self.upkeep.activity and self.panel.light(
            sensing.touched, not sensing.pad_still, brightness
        )

    def _read_pad(self) -> bool:
        start = ticks_ms()
        self.chips.pad.step(start)
        return bool(ticks_diff(ticks_ms(), start) > 1)

    def _referee(self) -> bool:
        sitting = self.sitting
        if self.upkeep.activity:
            return False
        button = self.controls.take()
        if button:
            self.controls.press(button)
        elif not sitting.coach():
            at_rest = sitting.table.changed and self.sensing.still
            if not (at_rest or (self.sensing.watching and sitting.table.log.news)):
                return False
            before = _progress(sitting.match)
            if at_rest:
                sitting.judge()
            else:
                sitting.glimpse()
            after = _progress(sitting.match)
            if any([was != now != NOTHING for was, now in zip(before, after)]):
                sitting.first_run = False
                self.menu.close()
        return True

    def _write_journal(self) -> bool:
        journal = self.sitting.journal
        if not (journal.busy or (journal.failing and self._journal_due)):
            return False
        journal.step()
        self._journal_due = journal.loading
        return True

    def _draw(self) -> bool:
        faults = self.upkeep.faults
        if not self.upkeep.activity and self.panel.outdated(self.menu, faults):
            self.panel.write(self.menu, faults)
            return True
        busy = self.chips.display.busy
        page = self.chips.display.step(ticks_ms())
        if page is not None:
            self.stream.drawn(page)
        return busy

    def _count_garbage(self) -> bool:
        if self._count_ms < _COUNT_MS:
            return False
        used = gc.mem_alloc()  # type: ignore[attr-defined]
        self._count_ms, self._live_bytes = 0, min(self._live_bytes or used, used)
        most = _SWEEP_STILL if self.sensing.still else _SWEEP_ANYWAY
        self._sweep_due = used - self._live_bytes > most
        return True

    def _think(self) -> bool:
        sitting = self.sitting
        if sitting.working:
            sitting.step()
        elif not sitting.opponent.searching:
            return False
        elif sitting.opponent.think(sitting.match):
            sitting.answered()
        return True
