"""One pass of the firmware: read the table, then give each slow job a turn while time allows."""

import gc

from adafruit_ticks import ticks_diff, ticks_ms

from fourfold_board.game.session import Session
from fourfold_board.game.state import NOTHING, GameState
from fourfold_board.health import Health
from fourfold_board.link.commands import Commands
from fourfold_board.link.port import Link
from fourfold_board.link.updates import Updates
from fourfold_board.sensing.scanner import Scanner
from fourfold_board.storage import journal as notes
from fourfold_board.ui import pages
from fourfold_board.ui.asking import no_room
from fourfold_board.ui.buttons import Controls
from fourfold_board.ui.menu import Menu
from fourfold_board.ui.outputs import Outputs
from fourfold_board.ui.report import Reporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fourfold_board.chips import Chips
    from fourfold_board.link.framing import Body
    from fourfold_board.sensing.calibration import Calibration
    from fourfold_board.sensing.tags import TagTable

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


def _progress(match: GameState) -> "tuple[int, ...]":
    """What changes when play goes on, so that a menu left open is in the way."""
    moves = match.game.moves
    return len(moves), moves[-1] if moves else NOTHING, match.open, match.held


class Board:
    """Puts the parts together. Each keeps only those made before it that it needs."""

    def __init__(self, chips: "Chips", crash: str = "", resume: bool = True) -> None:
        self.chips = chips
        self.crash = crash
        journal = notes.Journal(chips.memory)
        self.session = Session(journal, resume)
        self.scanner = Scanner(chips, self.session.table)
        self.outputs = Outputs(chips)
        self.menu = Menu()
        self.link = Link(chips.port, lambda verb, body: self.commands.receive(verb, body))
        self.health = Health(chips, self.session, self.scanner, self.outputs, self.link)
        self.controls = Controls(self)
        self.reporter = Reporter(self)
        self.updates = Updates(self)
        self.commands: Commands = Commands(self)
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
            (self.updates.step, 8),
            (self.commands.step, 12),
            (self._think, 10),
            (self._count_garbage, 3),
        ]
        if self.session.first_run:
            self.menu.enter(pages.top, self.health)
            self.menu.enter(pages.lessons, self.health, True)
        if crash:
            self.outputs.notice("The board restarted after an error.")

    @property
    def outdated(self) -> bool:
        """Whether a FRAM that was dead at the start now holds more than this board knows."""
        journal = self.session.journal
        return self._booted_blank and journal.loaded and not journal.busy

    @property
    def activity(self) -> "str | None":
        return self.health.activity

    @property
    def faults(self) -> "list[str]":
        return self.health.faults

    @property
    def calibration(self) -> "Calibration":
        return self.health.calibration

    @property
    def tags(self) -> "TagTable":
        return self.health.tags

    def report(self) -> "Body | None":
        """The state, for a debugger. Here `settled` also waits for the journal and the outputs."""
        reporter = self.reporter
        if not reporter.state:
            return None
        showing = (
            self.outputs.lights_due
            or self.outputs.outdated(self.menu, self.faults)
            or self.chips.display.busy
        )
        busy = (
            self.session.journal.busy
            or self.controls.pressed
            or (showing and not self.health.activity)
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
        thinking = self.session.opponent.searching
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
        self.health.begin(name)

    def keep_calibration(self, calibration: "Calibration") -> None:
        self.health.keep_calibration(calibration)

    def keep_tags(self, tags: "TagTable") -> None:
        self.health.keep_tags(tags)

    def _scan(self, now: int, elapsed: int) -> None:
        session, link = self.session, self.link  # four at once would make a tuple
        scanner, health = self.scanner, self.health
        self.chips.hall.scan()
        link.tick(elapsed)
        self.updates.tick(elapsed)
        self._retry_ms += elapsed
        self._count_ms += elapsed
        if self._retry_ms >= RETRY_MS:
            self._retry_ms, self._journal_due = 0, True
            health.check()
        if health.activity:
            health.step(now, self.controls.take())
        elif health.missing and session.journal.loaded and not self._booted_blank:
            health.begin(health.missing.pop(0))
        else:
            scanner.step(elapsed, health.calibration, health.tags)
            session.host_excuse = link.excuse
            session.tick(elapsed)
            self.menu.insist(no_room, session, session.journal.full and not session.unsaved_agreed)
            if not link.present:
                self.outputs.draw(None)
            self.controls.tick()
            if scanner.touched or scanner.turning:
                self.outputs.wake()
            self.outputs.tick(elapsed)

    def _light(self) -> bool:
        scanner = self.scanner
        brightness = self.session.settings["brightness"]
        return not self.health.activity and self.outputs.light(
            scanner.touched, not scanner.pad_still, brightness
        )

    def _read_pad(self) -> bool:
        start = ticks_ms()
        self.chips.pad.step(start)
        return bool(ticks_diff(ticks_ms(), start) > 1)

    def _referee(self) -> bool:
        session = self.session
        if self.health.activity:
            return False
        button = self.controls.take()
        if button:
            self.controls.press(button)
        elif not session.coach():
            at_rest = session.table.changed and self.scanner.still
            if not (at_rest or (self.scanner.watching and session.table.log.news)):
                return False
            before = _progress(session.match)
            if at_rest:
                session.judge()
            else:
                session.glimpse()
            after = _progress(session.match)
            if any([was != now != NOTHING for was, now in zip(before, after)]):
                session.first_run = False
                self.menu.close()
        return True

    def _write_journal(self) -> bool:
        journal = self.session.journal
        if not (journal.busy or (journal.failing and self._journal_due)):
            return False
        journal.step()
        self._journal_due = journal.loading
        return True

    def _draw(self) -> bool:
        faults = self.health.faults
        if not self.health.activity and self.outputs.outdated(self.menu, faults):
            self.outputs.write(self.menu, faults)
            return True
        busy = self.chips.display.busy
        page = self.chips.display.step(ticks_ms())
        if page is not None:
            self.updates.drawn(page)
        return busy

    def _count_garbage(self) -> bool:
        if self._count_ms < _COUNT_MS:
            return False
        used = gc.mem_alloc()  # type: ignore[attr-defined]
        self._count_ms, self._live_bytes = 0, min(self._live_bytes or used, used)
        most = _SWEEP_STILL if self.scanner.still else _SWEEP_ANYWAY
        self._sweep_due = used - self._live_bytes > most
        return True

    def _think(self) -> bool:
        session = self.session
        if session.working:
            session.step()
        elif not session.opponent.searching:
            return False
        elif session.opponent.think(session.match):
            session.answered()
        return True
