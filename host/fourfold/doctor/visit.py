"""Carries a board's messages to an examination, from a real board or a virtual one."""

import time
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from fourfold.doctor.examination import Examination
from fourfold.doctor.trace import Recorder, Trace
from fourfold.doctor.trial import Trial
from fourfold.errors import FourfoldError
from fourfold.link.connection import Connection
from fourfold.link.conversation import GIVE_UP_MS
from fourfold.messages import Readings, Report, State, is_a
from fourfold_games.grid import CELLS, TILES

if TYPE_CHECKING:
    from fourfold.virtual import VirtualBoard

WATCH = ("readings",)
_STEP_MS = 20
_REACTION_MS = 400
# A board that has just been plugged in compiles its firmware for some seconds.
_SILENCE_MS = 3 * GIVE_UP_MS


def real_time() -> Iterator[float]:
    while True:
        yield time.monotonic() * 1000
        time.sleep(_STEP_MS / 1000)


def visit(
    exam: Examination,
    link: Connection,
    clock: Iterator[float],
    recorder: Recorder | None,
    show: Callable[[], None],
    most_ms: float | None = None,
) -> None:
    """Examine until the walk, the clock or the time allowed ends."""
    heard: float | None = None
    for now in clock:
        first, heard = heard is None, now if heard is None else heard
        for verb, body in link.step(now):
            if recorder and not recorder.begun and verb == "hello":
                recorder.begin(body, exam.walk, exam.survey.tiles)
            noted = _note(exam, verb, body)
            if noted and verb == "readings":
                heard = now
                show()
            if noted and recorder:
                recorder.add(dict(noted))
        if exam.finished or (most_ms is not None and exam.ms >= most_ms):
            return
        # A port that does not open is not waited for.
        if (first and link.trouble) or now - heard > _SILENCE_MS:
            raise FourfoldError(link.trouble or "the board sends no readings: run `fourfold flash`")


def _note(exam: Examination, verb: str, body: Mapping[str, object]) -> Mapping[str, object] | None:
    """Give the examination a message, and return its line in a trace, if it has one."""
    if verb == "readings" and is_a(body, Readings):
        exam.take(body)
        return body
    if verb == "state" and is_a(body, State) and body.get("faults", []) != exam.said:
        exam.said = body.get("faults", [])
        return {"faults": exam.said}
    if verb == "report" and is_a(body, Report):
        exam.report = body
        return {"report": body}
    return None


def walked(board: "VirtualBoard", exam: Examination) -> Iterator[float]:
    """Virtual time, in which hands do what the examination asks."""
    from fourfold.virtual import Hands

    hands, survey, done = Hands(board), exam.survey, 0
    while True:
        lines = [f"wait {_STEP_MS}"]
        if exam.walk and survey.progress != done:
            done = survey.progress
            lines = [f"wait {_REACTION_MS}"]
            lines += [f"take {cell}" for cell in board.world.snapshot()["cells"]]
            if isinstance(exam, Trial) and exam.task:
                lines.append(exam.task.deed)
            elif survey.cell >= 0:
                lines.append(f"put TLRH {CELLS[survey.cell]}")
            elif survey.prompt.startswith("Turn"):
                lines.append(f"turn {TILES[survey.tile]} +90")
        for line in lines:
            for ms in hands.acts(line + " !"):
                yield from _run(board, ms)


def replayed(board: "VirtualBoard", exam: Examination, trace: Trace) -> Iterator[float]:
    """Virtual time, in which the board's sensors read what the trace's did."""
    from fourfold.virtual.trace import checked_readings

    length = checked_readings(trace.readings)[-1][0]
    board.replay(trace.readings[:1])
    while exam.reading is None:
        yield from _run(board, _STEP_MS)
    board.replay(trace.readings)
    # The last reading is held, as the rest that ended the walk may be counted a little later.
    yield from _run(board, length + 1000)


def _run(board: "VirtualBoard", ms: float) -> Iterator[float]:
    while ms > 0:
        board.run(min(ms, _STEP_MS))
        ms -= _STEP_MS
        yield board.now_ms
