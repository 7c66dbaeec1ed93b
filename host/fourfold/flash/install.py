"""Copies the firmware in an order that is safe to break off at any point.

`code.py` is first swapped for a stub and is the last file to arrive, so a program that is part old
and part new never starts. Each file is written under another name and then renamed.
"""

import errno
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from fourfold.errors import FourfoldError
from fourfold.files import replace_file
from fourfold.flash import manifest, settings
from fourfold.flash.bundle import OFFERED_SETTINGS, SETTINGS, START

KEPT = "before-fourfold"
STUB = b'print("The copy of Fourfold was broken off. Run fourfold flash again.")\n'
_PART = "fourfold.part"
_CLUSTER = 2048  # a file takes whole clusters, of at most this size on a Pico's drive
_ADVICE = {
    errno.EROFS: "it is read-only. Unplug the board and plug it in again",
    errno.EACCES: "you may not write to it. Mount it as yourself",
    errno.ENOSPC: "it is full. Delete some files, and empty the trash",
}


@dataclass
class Outcome:
    written: int = 0
    set_aside: list[tuple[str, str]] = field(default_factory=list)  # the user's files: from, to


def install(content: dict[str, bytes], drive: Path) -> Outcome:
    try:
        return _Copy(content, drive).run()
    except OSError as error:
        cause = _ADVICE.get(error.errno or 0, error.strerror or str(error))
        raise FourfoldError(
            f"the copy to {drive} stopped: {cause}. It is safe to run fourfold flash again"
        ) from None


class _Copy:
    def __init__(self, content: dict[str, bytes], drive: Path) -> None:
        self._drive = drive
        self._before = manifest.unpack(self._read(manifest.NAME))
        self._after = manifest.marks_of(content)
        self._content = content | {
            SETTINGS: settings.merged(self._read(SETTINGS), content[SETTINGS])
        }
        self._outcome = Outcome()

    def run(self) -> Outcome:
        changed = [path for path, data in self._content.items() if self._read(path) != data]
        unwanted = list(dict.fromkeys(self._retired() + self._shadows()))
        if changed or unwanted:
            self._check_room(changed)
            self._replace(START, STUB)
            # Until the end both generations are listed, so that neither is taken for the user's.
            both = {
                path: sorted({*self._before.get(path, ()), *self._after.get(path, ())})
                for path in self._before | self._after
            }
            self._write(manifest.NAME, manifest.pack(both))
            for path in unwanted:
                self._remove(path)
            for path in changed:
                if path != START:
                    self._replace(path, self._content[path])
            self._write(START, self._content[START])
            self._outcome.written = len({*changed, START})
        if self._read(manifest.NAME) != manifest.pack(self._after):
            self._write(manifest.NAME, manifest.pack(self._after))
        return self._outcome

    def _retired(self) -> list[str]:
        """An earlier firmware's files. They are sought on the drive: a listed path may be false."""
        found = [*self._drive.glob("lib/**/*"), *self._drive.glob(OFFERED_SETTINGS)]
        there = [path.relative_to(self._drive).as_posix() for path in found]
        return [path for path in there if path in self._before and path not in self._content]

    def _shadows(self) -> list[str]:
        """What CircuitPython would run or import in place of the firmware's files."""
        rivals = ["code.txt"]
        for path in self._content:
            stem, _, kind = path.rpartition(".")
            if path.startswith("lib/") and kind in ("py", "mpy"):
                module = stem.split("/")[1]
                rivals += [module, f"{module}.py", f"{module}.mpy", stem]
                rivals += [f"{stem}.py"] * (kind == "mpy")  # a source is taken before it
        return [path for path in dict.fromkeys(rivals) if self._holds_code(self._drive / path)]

    @staticmethod
    def _holds_code(path: Path) -> bool:
        return path.is_dir() or (path.is_file() and bool(path.suffix))

    def _check_room(self, changed: list[str]) -> None:
        sizes = [len(self._content[path]) + _CLUSTER for path in changed]
        replaced = sum(len(self._read(path) or b"") for path in changed if self._is_ours(path))
        needed = sum(sizes) - replaced + max(sizes, default=0) + 8 * _CLUSTER
        free = shutil.disk_usage(self._drive).free
        if needed > free:
            raise FourfoldError(
                f"{self._drive} has {free // 1024} KB free and the firmware needs "
                f"{needed // 1024} KB. Delete some files, and empty the trash"
            )

    def _is_ours(self, path: str) -> bool:
        data = self._read(path)
        own = self._before.get(path, []) + self._after.get(path, [])
        return data is not None and (data == STUB or manifest.mark(data) in own)

    def _replace(self, path: str, data: bytes) -> None:
        if path != SETTINGS and not self._is_ours(path):
            self._set_aside(path)
        self._write(path, data)

    def _remove(self, path: str) -> None:
        if not self._is_ours(path):
            self._set_aside(path)
            return
        (self._drive / path).unlink()
        folder = (self._drive / path).parent
        if not any(folder.iterdir()):
            folder.rmdir()  # even an empty folder hides a module of its name

    def _set_aside(self, path: str) -> None:
        source = self._drive / path
        if not source.exists():
            return
        name, copy = f"{KEPT}/{path}", 1
        while (self._drive / name).exists():
            copy += 1
            name = f"{KEPT}/{path}.{copy}"
        (self._drive / name).parent.mkdir(parents=True, exist_ok=True)
        source.rename(self._drive / name)
        self._outcome.set_aside.append((path, name))

    def _read(self, path: str) -> bytes | None:
        file = self._drive / path
        return file.read_bytes() if file.is_file() else None

    def _write(self, path: str, data: bytes) -> None:
        target = self._drive / path
        target.parent.mkdir(parents=True, exist_ok=True)
        replace_file(target, data, self._drive / _PART)
        # The new name must reach the board before the next file does.
        with target.open("r+b") as file:
            os.fsync(file.fileno())
