"""Runs the firmware in a desktop MicroPython with a capped heap, over the same chip models."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from struct import pack
from typing import Any

from msgspec import json

from fourfold.errors import FourfoldError
from fourfold.messages import State
from fourfold.resources import firmware_folder
from fourfold.virtual.chips.converter import CONVERSION_US
from fourfold.virtual.clock import FirmwareError
from fourfold.virtual.runtime import catalog
from fourfold.virtual.runtime.guest import pipe
from fourfold.virtual.wires import INPUT_PINS, MUX_PINS, Wires

_GUEST = Path(__file__).parent / "guest"
_NAME_BYTES = 11  # a pointer, a hash and a length


def find_micropython() -> Path:
    """`$MICROPYTHON`, else the one that the Makefile installs, else the one on the PATH."""
    installed = firmware_folder().parent / ".tools" / "micropython" / "bin" / "micropython"
    for choice in (os.environ.get("MICROPYTHON"), str(installed), "micropython"):
        if choice and (found := shutil.which(choice)):
            return Path(found)
    raise FourfoldError("MicroPython was not found: set MICROPYTHON to its path")


def search_path() -> list[str]:
    folders = {str(catalog.STANDIN_FOLDER.parent): None}
    for name in catalog.LIBRARIES:
        if source := catalog.source_of(name):
            folders[str(source.parents[source.stem == "__init__"])] = None
    return list(folders)


class MicroPython:
    """One run of `boot.py` or `code.py`. The clock counts bus time and sleep, but no other."""

    def __init__(self, program: Path, heap: int, wires: Wires) -> None:
        self._command = [str(program.absolute()), "-X", f"heapsize={heap}", "-m", "start"]
        self._wires = wires
        self._process: subprocess.Popen[bytes] | None = None
        self._names = b""
        self._listening = False  # it waits for an answer, and can be probed meanwhile

    def execute(self, script: Path) -> None:
        # Each module's path takes heap, and so changes when garbage is collected. Relative ones
        # give the same run wherever the project lies.
        drive = script.parent.resolve()
        plan = {
            "script": script.name,
            "path": [os.path.relpath(folder, drive) for folder in search_path()],
            "standins": sorted(catalog.STANDINS),
            "allowed": [*catalog.BUILT_IN, *catalog.LIBRARIES],
            "mux_pins": MUX_PINS,
            "conversion_us": int(CONVERSION_US),
        }
        self._process = subprocess.Popen(
            self._command,
            cwd=drive,
            env=os.environ | {"MICROPYPATH": os.path.relpath(_GUEST, drive)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._write(json.encode(plan) + b"\n")
        while (request := self._receive())[1] != "finished":
            self._listening = True
            self._serve(*request)
            self._listening = False

    def report(self) -> State | None:
        state: State | None = self._probe("report")
        return state

    def live_bytes(self) -> int:
        """What is left on the heap after a collection."""
        return int(self._probe("live_bytes"))

    def garbage_bytes(self) -> int:
        """What has been allocated so far. The stand-ins must be those that leave themselves out."""
        return int(self._probe("garbage_bytes"))

    def spare_name_bytes(self) -> int:
        """The part of `live_bytes` which is empty places in the table of names.

        MicroPython doubles that table when it is full. CircuitPython adds a few places at a time.
        """
        self._probe("names")
        _, count, text, whole = map(int, re.findall(rb"\d+", self._names))
        return whole - text - count * _NAME_BYTES

    def close(self) -> None:
        process, self._process, self._listening = self._process, None, False
        if process:
            process.kill()
            with suppress(BrokenPipeError), process:
                pass

    def _probe(self, name: str) -> Any:
        if not self._listening:
            return None
        parts = {}
        with self._wires.clock.paused():
            self._send(pipe.PROBE, name)
            while (request := self._receive())[1] != "probed":
                if request[1] == "part":
                    key, parts[key] = request[2]
                else:
                    self._serve(*request)
        return parts or request[2][0]

    def _serve(self, spent: int, name: str, values: list[Any]) -> None:
        wires = self._wires
        wires.clock.spend(spent)
        if name == "crashed":
            self._crashed(*values)
        elif name == "samples":
            samples = wires.samples(values, pipe.BURST)
            self._send(pipe.SAMPLES, pack(f"<{len(samples)}H", *samples))
        elif name == "feed":
            self._feed()
        else:
            plain = [bytes.fromhex(v[0]) if isinstance(v, list) else v for v in values]
            result = getattr(wires, name)(*plain)
            self._send(pipe.BYTES if isinstance(result, bytes) else pipe.VALUE, result)

    def _feed(self) -> None:
        try:
            self._wires.feed()
        except Exception as error:  # `Faults.exception`
            self._send(pipe.RAISE, [type(error).__name__, str(error)])
        else:
            self._send(pipe.VALUE, None)

    def _crashed(self, traceback: str) -> None:
        self._listening = False
        raise FirmwareError(traceback)

    def _send(self, kind: int, value: object) -> None:
        wires = self._wires
        us = wires.uptime_us()  # the world may move on here, so the rest is read afterwards
        held = {True: 0, False: 0, None: 0}
        for pin in INPUT_PINS:
            held[wires.sense(pin)] |= 1 << pin
        body = value if isinstance(value, bytes) else json.encode(value)
        link = (wires.usb_connected(), wires.usb_waiting())
        self._write(pack(pipe.HEADER, kind, len(body), us, held[True], held[False], *link) + body)

    def _write(self, data: bytes) -> None:
        assert self._process and self._process.stdin
        with suppress(BrokenPipeError):  # its last words are read next
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def _receive(self) -> list[Any]:
        assert self._process and self._process.stdout
        line = self._process.stdout.readline()
        if line.startswith(b"qstr pool:"):
            self._names, line = line, self._process.stdout.readline()
        if not line.startswith(b"["):
            self._crashed((line + self._process.stdout.read()).decode(errors="replace"))
        request: list[Any] = json.decode(line)
        return request
