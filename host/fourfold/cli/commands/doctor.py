"""`fourfold doctor`: check a board's port and sensors, or replay the trace of another's."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path

from fourfold.characters import printable
from fourfold.cli.options import add_encoding_argument, seconds
from fourfold.doctor import chart, trace, visit
from fourfold.doctor.examination import PATIENCE_MS, Examination
from fourfold.doctor.trial import Trial
from fourfold.errors import FourfoldError
from fourfold.link.connection import Connection
from fourfold.link.ports import Finder, board_ports
from fourfold_games.grid import TILES

_HOME, _WIPE_LINE, _WIPE_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"
_VIRTUAL_WATCH_S = 5
_NO_BOARD = (
    "no board's data port is there. Use a cable that carries data. If a CIRCUITPY drive appears, "
    "run `fourfold flash`, then unplug the board and plug it in again"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    board = parser.add_mutually_exclusive_group()
    board.add_argument("--port", metavar="DEV", help="the board's data port (default: find it)")
    board.add_argument("--virtual", action="store_true", help="examine the virtual board")
    board.add_argument(
        "--replay", type=Path, metavar="TRACE", help="play a saved trace to the virtual board"
    )
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument(
        "--watch", action="store_true", help="only show readings, and a self-test's report"
    )
    kind.add_argument(
        "--trial",
        action="store_true",
        help="say go or no-go for quadrant A, four tubes and a piece",
    )
    parser.add_argument(
        "--tiles",
        type=_tiles,
        metavar="A",
        help="only these quadrant boards are wired, such as A or AB",
    )
    parser.add_argument("--seconds", type=seconds, metavar="S", help="stop after this long")
    parser.add_argument(
        "--trace", type=Path, metavar="FILE", help="where to save the trace (default: in --data)"
    )
    add_encoding_argument(parser, "the trace to replay")


def _tiles(text: str) -> str:
    letters = set(text.upper()) - set(", ")
    if not letters or not letters <= set(TILES):
        raise argparse.ArgumentTypeError("name one or more of A, B, C and D")
    return "".join(sorted(letters))


def run(args: argparse.Namespace) -> int:
    """The status is 1 if a fault was found, or the trial is a no-go."""
    saved = trace.read(args.replay, args.encoding) if args.replay else None
    tiles = args.tiles or (saved.tiles if saved else TILES)
    trial = Trial() if args.trial else None
    exam = trial or Examination(not args.watch and (saved is None or saved.walk), tiles)
    path = args.trace
    if path is None and not (saved or args.virtual):
        path = args.data / "traces" / f"{datetime.now():%Y-%m-%d-%H%M%S}.jsonl"
    recorder = trace.Recorder(path) if path else None
    most = args.seconds or (_VIRTUAL_WATCH_S if args.virtual and args.watch else None)
    live = sys.stdout.isatty() and not (saved or args.virtual)
    try:
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            if recorder:
                stack.callback(recorder.close)
            link, clock = _board(args, exam, saved, stack)
            show = _Screen(exam, live).show
            visit.visit(exam, link, clock, recorder, show, most and 1000 * most)
    finally:
        if saved:
            # The virtual board's own chips are not those of the trace's board.
            exam.said, exam.report = saved.faults, saved.report
        if exam.reading:
            _print([*([] if live else ["", *chart.table(exam)]), "", *chart.verdict(exam)])
        if exam.reading and trial:
            _print(["", *trial.verdict()])
        if recorder and recorder.begun:
            _print([f"The trace is in {recorder.path}"])
    if exam.reading is None:
        raise FourfoldError("stopped before the board had sent a reading")
    return 1 if exam.faults() or (trial and not trial.go) else 0


def _board(
    args: argparse.Namespace, exam: Examination, saved: trace.Trace | None, stack: ExitStack
) -> tuple[Connection, Iterator[float]]:
    if not (saved or args.virtual):
        if not args.port and not board_ports():
            raise FourfoldError(_NO_BOARD)
        link = Connection(Finder(args.port), visit.WATCH)
        return stack.enter_context(closing(link)), visit.real_time()
    from fourfold.virtual import VirtualBoard

    board = stack.enter_context(VirtualBoard())
    clock = visit.replayed(board, exam, saved) if saved else visit.walked(board, exam)
    return Connection(board.port, visit.WATCH), clock


class _Screen:
    """Redraws the chart in a terminal. Anywhere else it prints each new prompt."""

    def __init__(self, exam: Examination, live: bool) -> None:
        self._exam = exam
        self._live = live
        self._prompt = ""

    def show(self) -> None:
        exam = self._exam
        if self._live:
            if not self._prompt:
                print("\n" * 24)  # what was on the screen scrolls up, and is not drawn over
            hint = "Ctrl-C ends" + (", and shows the self-test's report." if exam.report else ".")
            if exam.walk and exam.measured:
                left = max(0, PATIENCE_MS - exam.survey.asked_ms) // 1000
                hint = f"If nothing is felt in {left} s, that is a fault. {hint}"
            lines = [*chart.table(exam), "", exam.prompt, hint if exam.prompt else ""]
            text = "".join(printable(line) + _WIPE_LINE + "\n" for line in lines)
            print(_HOME + text + _WIPE_BELOW, end="", flush=True)
        elif exam.prompt not in ("", self._prompt):
            _print([exam.prompt])
        self._prompt = exam.prompt


def _print(lines: list[str]) -> None:
    print(printable("\n".join(lines)), flush=True)
