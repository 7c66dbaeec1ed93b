"""A game with one entry in the catalog, and an option with none, work everywhere."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fourfold.station.saved_board import FILE
from tests.extra.recipe import extended

ROOT = Path(__file__).parents[2]
WON = "K1a1/A+ R2b2/B+ K3d4/C+"
SCRIPT = """
new corners two
put K1 a1
turn A +90
put R2 b2
powercut
look
turn B +90
put K3 d4
turn C +90
look
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extra")
    env = extended(folder)
    env["PYTHONPATH"] += f":{ROOT}"

    def run(*words, given="", status=0):
        command = [sys.executable, *map(str, words)]
        done = subprocess.run(
            command, input=given, env=env, cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return run


@pytest.fixture
def fourfold(python, tmp_path):
    return lambda *words, data="data", **keys: python(
        "-m", "fourfold", "--data", tmp_path / data, *words, **keys
    )


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def test_it_is_played_through_a_power_cut_then_ranked_exported_and_imported(fourfold):
    cut, won = objects(fourfold("sim", "-", given=SCRIPT))
    assert (cut["corners"], cut["moves"], cut["open"]) == ("two", "K1a1/A+", "R2 b2")
    assert (won["moves"], won["result"], won["problem"]) == (WON, "player1", None)
    assert (won["seats"], won["status"]) == (["human", "human"], "Black wins: Black.")

    ranked = json.loads(fourfold("standings", "--json"))["wins"]["corners"]
    assert [(place["player"], place["wins"]) for place in ranked] == [("You", 1), ("Guest", 0)]
    record = fourfold("games", "export")
    assert record.startswith('[Game "corners"]\n[Corners "two"]\n')
    fourfold("games", "import", "-", given=record.replace("two", "TWO"), data="other")
    [game] = objects(fourfold("games", "list", "--game", "corners", "--json", data="other"))
    assert (game["corners"], game["moves"], game["result"]) == ("two", WON, "player1")
    assert fourfold("games", "export", data="other") == record


def test_the_command_line_has_its_option_and_bots_can_play_it(fourfold):
    game = ("--game", "corners", "--corners", "two")
    assert json.loads(fourfold("show", WON, *game, "--json"))["result"] == "player1"
    assert "Red to move" in fourfold("show", "K1a1/A+", *game)
    assert "two, three" in fourfold("show", *game[:3], "five", status=2)
    bot = f"{ROOT}/examples/careful.py:choose"
    score = json.loads(fourfold("match", bot, bot, *game, "--games", 2, "--json"))
    assert score["wins"] + score["draws"] + score["losses"] == 2


def test_with_no_engine_it_is_refused_against_the_computer_and_nothing_crashes(fourfold, python):
    assert "has no 'computer'" in fourfold("sim", "-", given="new corners computer", status=2)
    assert "no engine for corners" in fourfold("best", "--game", "corners", status=2)
    program = """
import pathlib, pytest
from tests.scene import Scene
scene = Scene(pathlib.Path("linked"))
with pytest.raises(Exception, match="the computer does not play Corners"):
    scene.command("new", game="corners", seats=["human", "computer"])
scene.command("new", game="corners").command("set", coach=True).do("put K1 a1", "turn A +90")
print(scene["seats"], scene["corners"], scene.games(), scene.board.console)
"""
    assert python("-c", program) == "['human', 'human'] three [('K1a1/A+', 'unfinished')] \n"


def test_the_server_referees_it(python):
    program = """
import asyncio, pathlib, sys
from tests.server.club import Club, Person
async def main():
    async with Club(pathlib.Path("server.sqlite")) as club:
        match, seats = await Person(club.session, club.address).pair("corners", corners="two")
        for index, token in enumerate(sys.argv[1].split()):
            seen = await seats[index % 2 + 1].move(match, index, token)
        print(seen["options"], seen["result"])
asyncio.run(main())
"""
    assert python("-c", program, WON) == "{'corners': 'two'} player1\n"


def test_a_new_option_reaches_the_menu_the_journal_and_the_record(fourfold):
    script = "new quest tube human\nput K3 b2\nturn A +90\npowercut\nlook"
    assert json.loads(fourfold("sim", "-", given=script))["handicap"] == "tube"
    assert '[Lines "standard"]\n[Handicap "tube"]' in fourfold("games", "export")


def test_a_journal_from_before_that_option_opens_with_its_default(python, tmp_path):
    shutil.copy(ROOT / "tests/formats/version-1" / FILE, tmp_path)
    program = """
import pathlib, sys
from fourfold.station.saved_board import SavedBoard
board = SavedBoard(pathlib.Path(sys.argv[1]), None).board
board.run(9000)
print(*map(board.state().get, ("level", "lines", "handicap", "moves")))
"""
    assert python("-c", program, tmp_path) == "intermediate diagonals none 3b2/D+ 1b1/A+\n"
