"""Opens the page's link in a browser, and keeps its key off the browser's command line.

Every account can read a command line. So the browser is given a private file, which sends it on.
"""

import html
import webbrowser
from contextlib import suppress
from pathlib import Path

from fourfold.files import replace_file

_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={0}">
<title>Fourfold</title>
<a href="{0}">Open Fourfold</a>
"""


class Opener:
    def __init__(self, data: Path, name: str) -> None:
        # The home folder first: a browser in a snap can read neither a hidden folder nor /tmp.
        self._places = [data.absolute() / f"{name}.html"]
        with suppress(RuntimeError):  # an account may have no home
            self._places.insert(0, Path.home() / f"{name}.html")

    def open(self, link: str) -> None:
        """Some browsers keep the caller waiting until they are closed."""
        for path in self._places:
            try:
                replace_file(path, _PAGE.format(html.escape(link)).encode())
            except OSError:
                continue
            webbrowser.open(path.as_uri())
            return

    def tidy(self) -> None:
        """Remove the file, also if a second `fourfold play` wrote it and has gone."""
        for path in self._places:
            with suppress(OSError):
                path.unlink()
