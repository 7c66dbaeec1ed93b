"""A comment or a variation that is being read, perhaps over many lines."""

import re

from fourfold.records.record import one_line

_CLOSERS = {"{": "}", "(": ")", ";": ""}
_BRACKETS = re.compile(r"[(){}]")
_NO_BRACES = str.maketrans("{}", "[]")  # it is written between braces
MOST_CHARACTERS = 500_000  # in all of one game's, so that they fit on a line when written


class Comment:
    def __init__(self, line: int, opener: str) -> None:
        self.line, self.opener, self.closer = line, opener, _CLOSERS[opener]
        self.closed = False
        self.size = 3  # as it will be written
        self._parts = ["("] if opener == "(" else []
        self._depth, self._in_braces = 1, False

    @property
    def text(self) -> str:
        return " ".join(one_line("".join(self._parts)).translate(_NO_BRACES).split())

    def take(self, line: str, start: int) -> int:
        """Take what is its own from a line, and return where that ends."""
        end = self._end(line, start)
        self.closed = end is not None
        part = line[start:end].removesuffix("}" if self.opener == "{" else "") + " "
        self.size += len(part)
        if self.size <= MOST_CHARACTERS:
            self._parts.append(part)
        return len(line) if end is None else end

    def _end(self, line: str, start: int) -> int | None:
        if self.opener != "(":
            return (line.find("}", start) + 1 or None) if self.closer else len(line)
        for mark in _BRACKETS.finditer(line, start):
            if mark[0] in "{}":
                self._in_braces = mark[0] == "{"
            elif not self._in_braces:
                self._depth += 1 if mark[0] == "(" else -1
            if not self._depth:
                return mark.end()
        return None
