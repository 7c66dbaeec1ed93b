"""Real serial ports: pseudo-terminals that these tests open themselves."""

import errno
import os
import subprocess
import sys
import time
import tty
from contextlib import closing, suppress

import pytest
import serial

from fourfold.errors import FourfoldError
from fourfold.library.library import Library
from fourfold.link import ports
from fourfold.link.connection import Connection
from fourfold.link.ports import Finder, open_port
from fourfold.virtual import Hands, Terminal, VirtualBoard
from fourfold_board.link import framing
from tests.scene import THREE_TALL, lines_for


@pytest.fixture
def pty():
    """A port's path, and the end at which a test plays the device."""
    master, far = os.openpty()
    tty.setraw(far)
    os.set_blocking(master, False)
    yield os.ttyname(far), master
    os.close(master)
    os.close(far)


def talk(pty, reply):
    """Run a connection for twelve seconds against a device, and return each thing that it says."""
    path, master = pty
    troubles = set()
    with closing(Connection(Finder(path))) as connection:
        for now in range(0, 12_000, 200):
            connection.step(now)
            time.sleep(0.001)
            with suppress(BlockingIOError):
                os.write(master, reply(os.read(master, 4096)))
            assert connection.state is None
            troubles.add(connection.trouble or "")
    return " ".join(troubles)


@pytest.mark.parametrize(
    "reply",
    [lambda data: b">>> " + data.replace(b"\n", b"\r\n"), lambda data: b"$GPGGA,1,2*47\r\n\xff\0"],
    ids=["the console", "another device"],
)
def test_a_port_with_no_board_on_it_is_named(pty, reply):
    assert f"no Fourfold answers on {pty[0]}: it may be the board's console" in talk(pty, reply)


def test_a_board_with_another_protocol_is_refused_with_the_way_out(pty):
    hello = framing.encode("hello", {"protocol": 7, "board": "x"})
    assert "speaks protocol 7 and this host speaks 1: update" in talk(pty, lambda _: hello)


def test_a_port_that_cannot_be_opened_says_why(pty, tmp_path, monkeypatch):
    with open_port(pty[0]), pytest.raises(FourfoldError, match="is busy"):
        open_port(pty[0])
    with pytest.raises(FourfoldError, match="is the board plugged in"):
        open_port(str(tmp_path / "gone"))
    (tmp_path / "file").touch()
    with pytest.raises(FourfoldError, match="is not a serial port"):
        open_port(str(tmp_path / "file"))

    def refuse(*_, **__):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "Serial", refuse)
    with pytest.raises(FourfoldError, match="dialout"):
        open_port(pty[0])


def test_the_finder_goes_round_the_boards_that_are_not_taken(pty, tmp_path, monkeypatch):
    gone, taken = str(tmp_path / "gone"), str(tmp_path / "taken")
    monkeypatch.setattr(ports, "board_ports", lambda: [taken, gone, pty[0]])
    finder = Finder(taken=lambda: [taken])
    with finder() as port:
        assert port.port == pty[0]
    with pytest.raises(FourfoldError, match="gone"):
        finder()


def test_record_keeps_whole_games_from_two_boards_and_a_killed_host_loses_none(tmp_path):
    games = [THREE_TALL + " TDRH d1", THREE_TALL + " TDRF d1"]
    boards = [VirtualBoard(seed) for seed in (1, 2)]
    terminals = [Terminal(board) for board in boards]
    command = [sys.executable, "-m", "fourfold", "record", "--data", str(tmp_path)]
    command += [word for terminal in terminals for word in ("--port", terminal.path)]
    hands = [Hands(board, between=t.pump) for board, t in zip(boards, terminals, strict=True)]

    def await_library(wanted):
        with Library(tmp_path) as library:
            for _ in range(6000):
                if sorted((e.record.moves, e.final) for e in library.entries()) == sorted(wanted):
                    return
                for pair in hands:
                    pair.do("wait 20")
                time.sleep(0.01)
        raise AssertionError("the games never arrived")

    for moves, final in ((THREE_TALL, False), (None, True)):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
            try:
                for pair, game in zip(hands, games, strict=True):
                    lines = ["new any4 medium human", *lines_for(game)]
                    for line in lines[7:] if final else lines[:7]:
                        pair.do(line)
                await_library([(moves or game, final) for game in games])
            finally:
                host.kill()
            assert f"{terminals[0].path}: any4 medium" in host.stdout.read()
    for closeable in terminals + boards:
        closeable.close()
