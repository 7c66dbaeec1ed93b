"""Compiles the firmware with CircuitPython's `mpy-cross`, which spares the board that."""

import re
import subprocess
import tempfile
from pathlib import Path

from fourfold.errors import FourfoldError
from fourfold.flash.drives import MAJOR

_PATIENCE_SECONDS = 30
_MAGIC = b"C"  # MicroPython's files begin with M


def check(program: str) -> None:
    """Raise FourfoldError unless this program makes files that the board can load."""
    banner = _run(program, "--version")
    version = re.match(r"CircuitPython (\d+)\.", banner)
    get = f"get the one for CircuitPython {MAJOR}, as docs/build/set-up.md says"
    if banner.startswith("MicroPython"):
        raise FourfoldError(f"{program} is MicroPython's, whose files the board cannot load: {get}")
    if version is None or int(version[1]) != MAJOR:
        raise FourfoldError(f"{program} calls itself {banner.strip()[:60]!r}: {get}")


def compiled(content: dict[str, bytes], program: str) -> dict[str, bytes]:
    """The same files, with each library's source replaced. `boot.py` and `code.py` must stay."""
    files = {}
    with tempfile.TemporaryDirectory() as folder:
        source, out = Path(folder, "source.py"), Path(folder, "out.mpy")
        for path, data in content.items():
            if not (path.startswith("lib/") and path.endswith(".py")):
                files[path] = data
                continue
            source.write_bytes(data)
            out.write_bytes(b"")
            _run(program, "-o", str(out), "-s", path.removeprefix("lib/"), str(source))
            files[path.removesuffix(".py") + ".mpy"] = made = out.read_bytes()
            if not made.startswith(_MAGIC):
                raise FourfoldError(f"{program} did not make a CircuitPython file of {path}")
    return files


def _run(*command: str) -> str:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=_PATIENCE_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise FourfoldError(f"{command[0]} cannot be run: {error}") from None
    if done.returncode:
        raise FourfoldError(f"{command[0]} failed: {done.stderr.strip()[-300:]}")
    return done.stdout
