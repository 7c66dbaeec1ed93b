"""Opens what a command reads: a file or standard input, and the library as it is."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO

from fourfold.cli.warning import warn
from fourfold.files import usual_folder
from fourfold.library.library import Library


def opened(name: str) -> AbstractContextManager[IO[bytes]]:
    """The file of this name, or standard input for `-`."""
    return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")


def library_as_it_is(folder: Path) -> Library:
    """None is made: a folder that was named and has none is more likely mistyped than new."""
    library = Library(folder, create=False)
    if library.missing and folder != usual_folder():
        warn(f"there is no library in {folder}")
    return library
