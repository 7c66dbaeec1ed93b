"""A trace: JSON lines, a heading and then the board's `readings`, `faults` and `report`."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from fourfold.errors import FourfoldError
from fourfold.messages import Report, flaw, is_a
from fourfold.text import text_of
from fourfold_games.grid import TILES

Body = dict[str, Any]

_KEY = "fourfold_trace"
_VERSION = 1
MOST_READINGS = 72_000  # two hours
_MOST_BYTES = 400 * MOST_READINGS * 2


@dataclass
class Trace:
    walk: bool  # whether the hands were led round the sensors
    readings: list[Body] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # the last that the board itself named
    report: Report | None = None
    tiles: str = TILES  # those whose sensors were judged


class Recorder:
    """Writes each line at once, so that a session that is broken off leaves a trace."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file: TextIO | None = None
        self._count = 0
        if path.exists():
            raise FourfoldError(f"{path} is there already: name a new file for the trace")

    def begin(self, hello: Body, walk: bool, tiles: str = TILES) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self.path.open("x", encoding="utf-8", buffering=1)
        self.add({_KEY: _VERSION, "firmware": hello.get("firmware"), "walk": walk, "tiles": tiles})

    @property
    def begun(self) -> bool:
        return self._file is not None

    def add(self, line: Body) -> None:
        if self._file and self._count <= MOST_READINGS:
            self._count += 1
            self._file.write(json.dumps(line) + "\n")

    def close(self) -> None:
        if self._file:
            self._file.close()


def read(path: Path, encoding: str | None = None) -> Trace:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise FourfoldError(f"{path} is too large: a trace has at most {MOST_READINGS} readings")
    text = text_of(data, encoding)
    # A trace that was pasted into a report comes back between Markdown's fences.
    lines = [
        (number, line)
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip() and not line.startswith(("```", "#", "//"))
    ]
    heading = _object(lines[0][1]) if lines else None
    version = heading.get(_KEY) if heading else None
    if heading is None or not isinstance(version, int):
        raise FourfoldError(
            f"{path} is not a trace: its first line has no {_KEY} version, as a whole number"
        )
    if version > _VERSION:
        raise FourfoldError(f"{path} is from a newer Fourfold: upgrade this one")
    trace = Trace(walk=bool(heading.get("walk")))
    trace.tiles = "".join(t for t in TILES if t in str(heading.get("tiles", TILES))) or TILES
    for number, line in lines[1:]:
        body = _object(line)
        if body is None and number == lines[-1][0] and not text.endswith("\n"):
            break  # the doctor was stopped in the middle of it
        if body is None:
            raise FourfoldError(f"{path}, line {number}: it is not a JSON object")
        if isinstance(body.get("faults"), list):
            trace.faults = [str(fault) for fault in body["faults"]]
        elif isinstance(body.get("report"), dict):
            if not is_a(body["report"], Report):
                key = flaw(Report, body["report"])
                raise FourfoldError(f"{path}, line {number}: the report's {key} cannot be read")
            trace.report = body["report"]
        else:
            trace.readings.append(body)
    if len(trace.readings) > MOST_READINGS:
        raise FourfoldError(f"{path} is too large: a trace has at most {MOST_READINGS} readings")
    return trace


def _object(line: str) -> Body | None:
    try:
        body = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return body if isinstance(body, dict) else None
