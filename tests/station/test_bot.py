"""A bot in the computer's seat, at a board."""

import time

import pytest

from fourfold.engines.bot import Bot
from fourfold.link.connection import Connection
from fourfold.station.board_client import BoardClient
from tests.link.engines import Careless

LAST = "def choose(game):\n    return game.legal_moves[-1]\n"
# It waits until the test lets it go on.
WAITING = """import pathlib, time
def choose(game):
    here = pathlib.Path(__file__)
    here.with_name("thinking").touch()
    while not here.with_name("go").exists():
        time.sleep(0.01)
    return game.legal_moves[-1]
"""


@pytest.fixture
def seat(stage, tmp_path):
    def seat(source, seconds=60):
        (tmp_path / "bot.py").write_text(source)
        scene, bot = stage(host=True), Bot(f"{tmp_path}/bot.py:choose", seconds)
        bot.load()
        host(scene, bot)
        return scene.do("new any4 beginner computer")

    def host(scene, bot):
        scene.client.close()
        link = Connection(scene.board.port)
        scene.client = BoardClient(link, scene.library, Careless(), tmp_path / "data", bot=bot)

    seat.host = host
    return seat


def really(happened):
    """Wait in real time, while the board's stands still."""
    give_up = time.monotonic() + 60
    while not happened():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def answered(scene):
    while scene["to_act"] == 2:
        scene.do("wait 200")
        really(lambda: not scene.client.computer.choosing)
        scene.do("wait 200", *scene["steps"][:1])
    return scene


def test_the_board_waits_for_a_slow_bot_and_the_record_names_it(seat, tmp_path):
    scene = seat(WAITING).do("pad TLRH", "wait 20000")
    assert (scene["engine"], scene["steps"]) == ("host", [])
    (tmp_path / "go").touch()
    assert answered(scene)["moves"] == "TLRH d4 SDQF"
    seat.host(scene, None)  # the game is handed over to a host that knows of no bot
    scene.do("put SDQF a1", "new any4 beginner human").drain()
    tags = scene.library.entry(1).record.tags
    assert (tags["Player2"], tags["Bot"], "Strength" in tags) == (*["bot.py:choose"] * 2, False)


@pytest.mark.parametrize(
    ("fault", "said"),
    [("1 / 0", "raised"), ("while True: pass", "took more than 1 s"), ("return 'z9'", "played an")],
)
def test_the_game_goes_on_past_a_bots_fault_and_its_file_can_be_mended(
    seat, tmp_path, capfd, fault, said
):
    scene = seat(f"def choose(game):\n    {fault}\n", 1)
    assert len(answered(scene.do("pad TLRH"))["moves"].split()) == 3
    assert scene.client.news[-1]["text"].startswith("The bot bot.py:choose " + said)
    assert 'bot.py", line' in capfd.readouterr().err
    (tmp_path / "bot.py").write_text(LAST)
    news, (_, cell, piece) = len(scene.client.news), scene["moves"].split()
    scene.do(f"put {piece} {'a1' if cell != 'a1' else 'a2'}")
    scene.do("pad " + next(name for name in ("SLRH", "SLRF") if name != piece))
    assert answered(scene)["moves"].split()[5] == ("d4" if cell != "d4" else "c4")
    assert (len(scene.client.news), scene.games()) == (news, [(scene["moves"], "unfinished")])


def test_undo_stops_a_bots_thinking_and_blames_nobody(seat, tmp_path):
    scene = seat(WAITING).do("pad TLRH")
    really((tmp_path / "thinking").exists)
    (tmp_path / "bot.py").write_text(LAST)
    scene.do("undo", "lift", "pad SDQF")
    assert (answered(scene)["moves"], list(scene.client.news)) == ("SDQF d4 SDQH", [])
