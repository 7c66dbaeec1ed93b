"""A host that is told to end, or whose terminal is closed, ends as after Ctrl-C."""

import fcntl
import os
import signal
import subprocess
import sys
import termios

import pytest

from fourfold.cli.signals import ending_as_at_ctrl_c
from fourfold.library.database import FILE_NAME
from fourfold.station.saved_board import FILE

PLAY = "play --virtual --no-browser --http-port 0"
RECORD = "record --port unplugged"


def take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.mark.parametrize(("words", "kept"), [(PLAY, FILE), (RECORD, FILE_NAME)])
def test_a_host_whose_terminal_is_closed_puts_everything_away(words, kept, tmp_path):
    near, far = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "fourfold", *words.split(), "--data", "data"],
        cwd=tmp_path,
        stdin=far,
        stdout=far,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=take_the_terminal,
    ) as host:
        os.close(far)
        with open(near) as terminal:
            next(line for line in terminal if "Ctrl-C stops" in line)
        try:
            complaints = host.communicate(timeout=60)[1]
        finally:
            host.kill()
    assert (host.returncode, complaints) == (0, b"")
    left = {path.name for path in (tmp_path / "data").iterdir()}
    assert (kept in left, left & {"page-address", FILE_NAME + "-wal"}) == (True, set())


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(("before", "ends"), [(signal.SIG_DFL, 1), (signal.SIG_IGN, 0)])
def test_a_signal_ends_a_command_once_unless_it_was_to_be_ignored(number, before, ends):
    own = {n: signal.getsignal(n) for n in (signal.SIGTERM, signal.SIGHUP)}
    signal.signal(number, before)
    ended = []
    try:
        with ending_as_at_ctrl_c(lambda: ended.append(number)):
            signal.raise_signal(number)
            signal.raise_signal(number)
    finally:
        for each, handler in own.items():
            signal.signal(each, handler)
    assert len(ended) == ends
