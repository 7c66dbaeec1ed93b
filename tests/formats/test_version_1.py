"""What version 1 stored opens, whole. The files beside this are never written again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from fourfold import read_records, record_text
from fourfold.cli.main import main
from fourfold.library.library import Library
from fourfold.library.waiting_game import waiting_game
from fourfold.online.account import Accounts
from fourfold.station.game_recorder import GameRecorder
from fourfold.station.saved_board import FILE, SavedBoard
from fourfold.web.keys import Keys
from fourfold_board.sensing.calibration import Calibration
from fourfold_board.sensing.tags import TagTable
from fourfold_board.storage import journal
from tests.server.club import Club, Person
from tests.soak.rests import Memory

STORED = Path(__file__).parent / "version-1"
GAMES = [
    ("TLRH a1 TDQF b1 TLQH c1 TDRH d1", "player1"),
    ("R1c2/A+ K1b3/B+", "matched"),
    ("3b2/D+ 1b1/A+", "unfinished"),
]


def restore(dump, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((STORED / dump).read_text())
    return path


def test_a_journal_gives_back_its_games_settings_tags_and_open_placement(stage, tmp_path):
    shutil.copy(STORED / FILE, tmp_path)
    with closing(SavedBoard(tmp_path, None)) as saved_board:
        memory, world = bytes(saved_board.board.memory), saved_board.board.world
    assert world.snapshot()["cells"] == {"b1": ["R1", "K3", "K4"]}
    notes = journal.Journal(Memory(memory))
    assert TagTable.unpack(notes.get(journal.TAGS)).piece(world.tags["SDQF"]) == 15
    assert Calibration.unpack(notes.get(journal.CALIBRATION)).pack() != Calibration().pack()

    scene = stage(host=True, memory=memory, seed=1)
    scene.world.pieces[:], scene.world.angles[:] = world.pieces, world.angles
    scene.do("wait 8000")
    assert (scene["level"], scene["lines"], scene["open"]) == ("intermediate", "diagonals", "K4 b1")
    assert (scene["problem"], scene["settings"]["brightness"]) == (None, 4)
    assert (scene.games(), scene.library.best_times()) == (GAMES, {0: 3})
    scene.do("turn D +90 !", "put R2 a1")
    assert (scene["moves"], scene["open"]) == (GAMES[2][0] + " 4b1/D+", "R2 a1")


def test_a_library_gives_back_its_games_times_and_standings(tmp_path):
    restore("library.sql", tmp_path / "library.sqlite")
    with Library(tmp_path) as library:
        assert [(e.record.moves, e.record.result) for e in library.entries()] == GAMES
        assert library.best_times() == {0: 4}
        assert library.report()["wins"]["any4 expert"][0]["wins"] == 1


async def test_a_servers_store_gives_back_its_players_and_matches(tmp_path):
    club = Club(restore("server.sql", tmp_path / "server.sqlite"))
    async with club:
        player = Person(club.session, club.address, secret="1" * 43)
        match = await player.see("20e3c9b5ce3b1276")
        key = (await player.do("share", match["id"]))["key"]
        await club.stop()
        await club.start()
        watched = await Person(club.session, club.address, secret=key).ask("/v1/watch")
    assert watched["moves"] == match["moves"]
    assert (match["moves"], match["seat"], match["game"]) == ("TLRH a1 TDQF", 1, "any4")


def test_records_are_read_and_written_again_to_the_letter():
    records = list(read_records(STORED / "records.txt"))
    assert [(record.moves, record.result) for record in records] == GAMES
    assert "".join(map(record_text, records)) == (STORED / "records.txt").read_text()


def test_an_online_account_gives_back_its_secret_its_match_and_the_move_not_yet_sent():
    account = Accounts(STORED).signed_in()
    assert (account.name, account.secret, account.revision) == ("Ada", "1" * 43, 7)
    assert account == Accounts(STORED).find(account.server, "ada")
    [match] = account.matches.values()
    assert (match.opponent, account.ahead[match.id]) == ("Bob", match.moves + " b1")


def test_a_doctors_trace_is_replayed(tmp_path, capsys):
    status = main(["--data", str(tmp_path), "doctor", "--replay", str(STORED / "trace.jsonl")])
    assert (status, "No fault seen" in capsys.readouterr().out) == (0, True)


def test_a_game_that_was_set_aside_reaches_a_library_that_can_read_it(tmp_path):
    shutil.copytree(STORED / "set-aside", tmp_path / "set-aside")
    with Library(tmp_path) as library:
        GameRecorder(library, print, tmp_path).look_again()
        assert [(e.record.moves, e.record.result) for e in library.entries()] == GAMES[:1]


def test_a_game_that_waits_for_a_match_is_brought_back(stage):
    game = waiting_game(STORED)
    scene = stage(host=True).command("new", **game).do("follow")
    assert {key: scene.state.get(key) for key in game} == game


def test_the_keys_of_shared_links_still_let_their_phones_in():
    assert [Keys(STORED).role(letter * 22) for letter in "wpx"] == ["watch", "play", None]
