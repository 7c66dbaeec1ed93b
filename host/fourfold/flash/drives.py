"""Finds a CircuitPython board's drive, and reads what it runs."""

import os
import re
import string
import sys
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from fourfold.errors import FourfoldError
from fourfold.text import NotTextError, lines_of
from fourfold_board.pins import HEAP_BYTES

MAJOR = 10
_BOARD = "raspberry_pi_pico2"
_RELATIVES = ("raspberry_pi_pico2_w",)
_FIRST_GENERATION = ("raspberry_pi_pico", "raspberry_pi_pico_w")
# The heap at its full size from the start, so that collections are few. It needs an RP2350's RAM.
HEAP_SETTING = f"CIRCUITPY_HEAP_START_SIZE = {HEAP_BYTES}\n".encode()
_BANNER = "boot_out.txt"  # CircuitPython writes it, whatever the drive has been named
_BANNER_LINES = 8
_GET = f"get CircuitPython {MAJOR} from https://circuitpython.org/board/{_BOARD}/"
_FAT = ("vfat", "msdos", "fuseblk", "9p", "drvfs")  # the last two are Windows drives under WSL


@dataclass(frozen=True)
class Drive:
    path: Path
    version: str
    board: str

    @property
    def is_pico2(self) -> bool:
        return self.board == _BOARD

    def objection(self) -> str | None:
        """Why the firmware should not go on it."""
        if self.board in _FIRST_GENERATION:
            return (
                f"{self.path} is a first-generation Pico. Its heap is 179 KB and the firmware "
                "needs about 240, so it cannot start there: use a Raspberry Pi Pico 2"
            )
        if self.board != _BOARD and self.board not in _RELATIVES:
            return f"{self.path} is a {self.board}, not a Raspberry Pi Pico 2"
        if int(self.version.partition(".")[0]) != MAJOR:
            return f"{self.path} runs CircuitPython {self.version}: {_GET}"
        return None

    def caution(self) -> str | None:
        if self.board in _RELATIVES:
            return f"The firmware is written for a Pico 2, and is untried on a {self.board}."
        return None


def volumes(platform: str = sys.platform, root: Path = Path("/")) -> list[Path]:
    """Where a USB drive may be mounted."""
    if platform == "win32":
        return [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    if platform == "darwin":
        return sorted(root.glob("Volumes/*"))
    table = root / "proc/mounts"
    if not table.exists():
        return sorted(root.glob("media/*"))
    mounts = [line.split() for line in os.fsdecode(table.read_bytes()).splitlines()]
    return [
        Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), words[1]))
        for words in mounts
        if len(words) > 2 and words[2] in _FAT
    ]


def find(places: list[Path]) -> Drive:
    """The one board among these volumes."""
    found = [place for place in places if os.path.isfile(place / _BANNER)]
    if len(found) > 1:
        names = ", ".join(map(str, found))
        raise FourfoldError(f"there are {len(found)} CircuitPython drives: name one of {names}")
    waiting = [place for place in places if _in_bootloader(place)]
    if found or waiting:
        return read((found or waiting)[0])
    raise FourfoldError(
        "no CIRCUITPY drive is mounted. Use a cable that carries data, and open the drive in your "
        "file manager or name its folder. A new Pico needs CircuitPython first: " + _GET
    )


def read(path: Path) -> Drive:
    if _in_bootloader(path):
        raise FourfoldError(f"{path} is the Pico's bootloader: {_GET} and copy the .uf2 file to it")
    if not path.is_dir():
        raise FourfoldError(f"{path} is not a folder")
    banner = ""
    if (path / _BANNER).is_file():
        with (path / _BANNER).open("rb") as file, suppress(NotTextError):
            for line in islice(lines_of(file), _BANNER_LINES):  # what boot.py printed follows
                banner += f"{line or ''}\n"
    version = re.search(r"CircuitPython (\d{1,4}\.\S+)", banner)
    if version is None:
        raise FourfoldError(
            f"{path} has no {_BANNER} from CircuitPython. If it is the board's drive, unplug the "
            "board and plug it in again"
        )
    board = re.search(r"Board ID:(\S+)", banner)
    return Drive(path, version[1], board[1] if board else "board that gives no name")


def _in_bootloader(path: Path) -> bool:
    return os.path.isfile(path / "INFO_UF2.TXT")
