"""The count of a file's lines that were passed over as titles."""

_MOST_NAMED = 5


class Titles:
    def __init__(self) -> None:
        self.count = 0
        self._first: list[int] = []

    def add(self, lines: list[int]) -> None:
        self.count += len(lines)
        self._first = sorted(self._first + lines)[:_MOST_NAMED]

    def __str__(self) -> str:
        lines = ", ".join(map(str, self._first)) + ", ..." * (self.count > _MOST_NAMED)
        plural = "s" * (self.count != 1)
        return f"{self.count:,} title{plural} passed over (line{plural} {lines})"
