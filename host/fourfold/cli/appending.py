"""Adds records to a file, and spoils neither them nor what it holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from fourfold.errors import FourfoldError
from fourfold.text import NotTextError, encoding_of, lines_of


@contextmanager
def appending(path: Path) -> Iterator[TextIO]:
    """The file, open at its end, in its own encoding, and after a blank line.

    A file that could not be read back is refused, and left as it is.
    """
    encoding, gap = _how_to_go_on(path) if path.is_file() else ("utf-8", "")
    # A file's name, and so a bot's, need not be text.
    with path.open("a", encoding=encoding, errors="backslashreplace") as file:
        file.write(gap)
        yield file


def _how_to_go_on(path: Path) -> tuple[str, str]:
    with path.open("rb") as file:
        encoding, last = encoding_of(file.read(4)), None
        file.seek(0)
        try:
            for line in lines_of(file):
                last = line != ""
        except NotTextError as error:
            raise FourfoldError(
                f"cannot add to {path}, as {error.fault}: save it in UTF-8, or name another file"
            ) from None
    return encoding, "\n\n" if last else ""
