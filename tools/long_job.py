"""Does a long computation in parts, on every core. It shows progress, and can be resumed."""

import hashlib
import json
import multiprocessing
import signal
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

FOLDER = Path("build/progress")


class LongJob:
    """Finished parts are kept in `folder`, and are used again while the `inputs` are the same."""

    def __init__(
        self, name: str, inputs: Iterable[Path], cores: int | None = None, folder: Path = FOLDER
    ) -> None:
        stamp = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(inputs)))
        self._path = folder / f"{name}-{stamp.hexdigest()[:12]}.jsonl"
        self._name, self._cores = name, cores
        self.seconds = 0.0  # of processor time, in the parts given so far

    def results(self, work: Callable[[str], Any], parts: Sequence[str]) -> list[Any]:
        """`work(part)` for each. It runs in another process, and must give what JSON can hold."""
        done = self._done()
        left = [part for part in parts if part not in done]
        if left:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            context = multiprocessing.get_context("spawn")
            calm = (signal.SIGINT, signal.SIG_IGN)
            with context.Pool(self._cores, signal.signal, calm) as pool:
                rows = pool.imap_unordered(partial(_timed, work), left)
                begun = len(parts) - len(left)
                for row in tqdm(rows, self._name, len(parts), initial=begun, mininterval=5):
                    with self._path.open("a", encoding="ascii") as file:
                        file.write("\n" + row)
            done = self._done()
        self.seconds += sum(done[part][0] for part in parts)
        return [done[part][1] for part in parts]

    def _done(self) -> dict[str, tuple[float, Any]]:
        done = {}
        for row in self._path.read_text("ascii").split("\n") if self._path.exists() else ():
            try:
                part, seconds, result = json.loads(row)
            except ValueError:
                continue  # it was being written when the job was stopped
            done[part] = seconds, result
        return done


def _timed(work: Callable[[str], Any], part: str) -> str:
    start = time.process_time()
    result = work(part)
    return json.dumps([part, round(time.process_time() - start, 3), result])
