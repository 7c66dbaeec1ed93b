"""Opens the library for a command that has nothing to put in it."""

import sys
from pathlib import Path

from fourfold.characters import printable
from fourfold.files import usual_folder
from fourfold.library.library import Library


def library_as_it_is(folder: Path) -> Library:
    """None is made: a folder that was named and has none is more likely mistyped than new."""
    library = Library(folder, create=False)
    if library.missing and folder != usual_folder():
        print(printable(f"fourfold: there is no library in {folder}"), file=sys.stderr)
    return library
