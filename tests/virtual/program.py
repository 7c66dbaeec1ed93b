"""Runs a small program on the virtual board, in place of the firmware."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from fourfold.resources import firmware_folder
from fourfold.virtual import VirtualBoard


@contextmanager
def running(code, boot_py=None, **options):
    """A board that was never set up, whose `code.py` is this text."""
    if boot_py is None:
        boot_py = (firmware_folder() / "boot.py").read_text(encoding="utf-8")
    with TemporaryDirectory() as folder:
        Path(folder, "boot.py").write_text(boot_py, encoding="utf-8")
        Path(folder, "code.py").write_text(dedent(code), encoding="utf-8")
        with VirtualBoard(firmware=Path(folder), calibrated=False, **options) as board:
            yield board
