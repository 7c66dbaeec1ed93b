"""Lets a second `fourfold play` find the first, which has the data folder's virtual board."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from fourfold.errors import FourfoldError

_PATIENCE_S = 20  # for the other to start, or to finish stopping


class Running:
    def __init__(self, data: Path) -> None:
        self._file = data / "page-address"
        self._lock = FileLock(data / "page-address.lock", thread_local=False)

    @contextmanager
    def claim(self) -> Iterator[str | None]:
        """The other's address, or None while this process is the one."""
        give_up, other = time.monotonic() + _PATIENCE_S, None
        while not other and not self._acquired():
            if time.monotonic() > give_up:
                raise FourfoldError(f"another fourfold play is using {self._file.parent}")
            with suppress(OSError):
                other = self._file.read_text(encoding="ascii", errors="replace")
        if other:
            yield other
            return
        try:
            self._file.unlink(missing_ok=True)  # of one that was killed
            yield None
        finally:
            self._file.unlink(missing_ok=True)
            self._lock.release()

    def serves(self, address: str) -> None:
        if self._lock.is_locked:
            self._file.write_text(address, encoding="ascii")

    def _acquired(self) -> bool:
        try:
            return bool(self._lock.acquire(timeout=0.2))
        except Timeout:
            return False
