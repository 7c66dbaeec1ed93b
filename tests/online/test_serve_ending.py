"""`fourfold serve`, when its terminal is closed."""

import signal
from urllib.request import urlopen

from tests.server.club import ServerProcess


def hung_up_on(folder, handling):
    """A server that began with this handling of SIGHUP, and has now been sent one."""
    server, own = ServerProcess(folder), signal.signal(signal.SIGHUP, handling)
    try:
        server.start()
    finally:
        signal.signal(signal.SIGHUP, own)
    server.process.send_signal(signal.SIGHUP)
    return server


def test_it_closes_its_database_and_ends(tmp_path):
    server = hung_up_on(tmp_path, signal.SIG_DFL)
    try:
        assert server.process.wait(60) == 0
    finally:
        server.kill()
    assert [path.name for path in tmp_path.glob("server.sqlite*")] == ["server.sqlite"]


def test_under_nohup_it_serves_on(tmp_path):
    server = hung_up_on(tmp_path, signal.SIG_IGN)
    try:
        for _ in range(3):  # one that is ending might still answer the first
            with urlopen(f"{server.address}/v1/games", timeout=60) as answer:
                assert answer.status == 200
    finally:
        server.kill()
