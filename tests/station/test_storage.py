"""The library may be locked, and a board may hand over a game that is no game."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from fourfold.errors import FourfoldError
from fourfold.library.library import Library
from fourfold.station.game_recorder import GameRecorder
from fourfold_board.game.state import GameState
from fourfold_board.storage import journal
from fourfold_games.catalog import new_game
from tests.scene import THREE_TALL, lines_for
from tests.soak.rests import Memory
from tests.station.test_station import Engines, running, until

WON = THREE_TALL + " TDRH d1"


def memory_with_a_drawn_card(blank):
    """As the first release left it, which took `end` with any result for a card."""
    match = GameState(new_game("cards", card="K3b2 R1b2"), ["human"], identity="ab" * 8)
    match.warnings = [0, 0]
    match.game.play(match.game.good_moves()[0])
    match.game.result, match.termination, match.begun = "draw", "resigned", True
    memory = Memory(blank)
    notes = journal.Journal(memory)
    notes.put(notes.game, match.pack())
    while notes.busy:
        notes.step()
    return memory.read(0, journal.SIZE)


@pytest.mark.parametrize("result", ["draw", "player1", "player2"])
def test_the_board_refuses_a_result_that_a_card_cannot_have(stage, result):
    scene = stage("new cards K3b2 R1b2", host=True)
    with pytest.raises(FourfoldError, match="Cards cannot end with the result"):
        scene.command("end", id=scene.state["id"], result=result)
    assert scene["result"] == "unfinished"


def test_a_game_that_can_never_be_stored_is_set_aside_and_later_games_arrive(stage, tmp_path):
    scene = stage(host=True, memory=memory_with_a_drawn_card(stage().board.memory))
    scene.do("new any4 medium human").play(WON)
    assert (scene.games(), scene["backlog"], scene.client.trouble) == (
        [(WON, "player1")],
        0,
        None,
    )
    [file] = (tmp_path / "data/set-aside").iterdir()
    kept = json.loads(file.read_text())
    assert (kept["game"]["id"], kept["game"]["result"]) == ("ab" * 8, "draw")
    assert str(file) in scene.client.news[0]["text"]


def test_a_game_that_cannot_even_be_set_aside_stays_on_the_board(stage, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/set-aside").touch()
    scene = stage(host=True, memory=memory_with_a_drawn_card(stage().board.memory))
    scene.do("new any4 medium human", "wait 3000")
    assert (scene["backlog"], "stays on the board" in scene.client.trouble) == (1, True)


@pytest.mark.parametrize("keys", [{"game": "chess"}, {"moves": 7}, {"moves": "a1"}, {"id": None}])
def test_any_unreadable_game_is_set_aside_once_and_kept_when_it_can_be_read(tmp_path, keys):
    game = {"id": "1", "game": "any4", "moves": WON}
    with Library(tmp_path) as library:
        recorder = GameRecorder(library, print, tmp_path)
        assert recorder.take_over(game | keys) and recorder.take_over(game | keys)
        recorder.look_again()
        [file] = (tmp_path / "set-aside").iterdir()
        assert (library.count(), json.loads(file.read_text())["game"]) == (0, game | keys)
        file.write_text(json.dumps({"version": 1, "game": game}))
        recorder.look_again()
        assert (library.entry(1).record.moves, file.exists()) == (WON, False)


async def test_a_locked_library_holds_up_no_move_and_loses_no_game(tmp_path, monkeypatch):
    # The lock outlasts the test, so a loop that waited for it would see no frame.
    monkeypatch.setattr("fourfold.library.database.PATIENCE_SECONDS", 100)
    monkeypatch.setattr("fourfold.station.station.Thinker", Engines)
    async with running(tmp_path, True, speed=20) as station:
        await until(station, lambda frame: True)
        with closing(sqlite3.connect(tmp_path / "library.sqlite", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            await station.command("new", game="any4", seats=["human", "human"])
            for line in lines_for(WON):
                await station.hands(line)
            await station.command("new", game="quest", seats=["computer", "human"])
            frame = await until(station, lambda frame: frame["state"]["moves"])
            assert (frame["state"]["engine"], frame["state"]["backlog"]) == ("host", 1)
            assert (frame["note"], other.execute("SELECT * FROM games").fetchall()) == (None, [])
        await until(station, lambda frame: not frame["state"]["backlog"])
        async with asyncio.timeout(60):
            while station.library.count() < 2:
                await asyncio.sleep(0.05)
        assert station.library.entry(1).record.moves == WON
