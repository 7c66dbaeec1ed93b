"""Makes `kill`, `timeout` and a closed terminal end a command in good order, as Ctrl-C does."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def _interrupt() -> None:
    raise KeyboardInterrupt


@contextmanager
def ending_as_at_ctrl_c(end: Callable[[], object] = _interrupt) -> Iterator[None]:
    """Call `end` at the first such signal. One that is ignored, as under `nohup`, stays so."""
    asked = False

    def heed(*_: object) -> None:
        nonlocal asked
        if not asked:  # `timeout` sends its signal twice, which must not cut the ending short
            asked = True
            end()

    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    heeded = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, heed)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_IGN if asked else signal.SIG_DFL)
