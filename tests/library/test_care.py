"""The library loses no comment, name or cost, and a command that only reads changes nothing."""

import os
import signal
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path

import pytest

from fourfold.cli.main import main
from fourfold.engines.spawning import apart
from fourfold.errors import FourfoldError
from fourfold.library.library import Library
from fourfold.records.writer import record_text
from tests.library.games import WON, played
from tests.records.test_reader import CLEAN, read

PEOPLE = {"seats": ["human", "human"]}
READERS = ["games list", "games list --json", "games export", "standings", "cards list"]


def names(library):
    return [tuple(person and person.name for person in e.people) for e in library.entries()]


def test_comments_go_through_the_library_and_a_known_game_gains_new_ones(library):
    first, second = (CLEAN.replace(cell, f"{cell} {{on {cell}}}") for cell in ("c1", "a1"))
    assert [library.add(read(text)) for text in (first, second, second, CLEAN)] == [1, 0, 0, 0]
    assert record_text(library.entry(1).record) == first.replace("a1", "a1 {on a1}")
    library.delete([1])
    library.add(read(CLEAN))
    assert [entry.record.comments for entry in library.entries()] == [()]


def test_two_who_have_played_each_other_cannot_be_merged(library):
    library.players.choose("Ada", "Bo")
    library.keep(played(**PEOPLE), final=True)
    with pytest.raises(FourfoldError, match="played each other"):
        library.players.rename("Ada", "bo")
    assert names(library) == [("Ada", "Bo")]


def test_a_change_of_names_is_all_or_nothing(fourfold, library):
    library.keep(played(), final=True)
    fourfold("standings", "--rename", "You", "Ada", "--set-second", "Computer", status=2)
    assert (names(library), library.players.current()) == ([("You", None)], ("You", "Guest"))


def test_a_game_keeps_its_players_when_it_goes_on_but_one_played_on_from_it_has_its_own(library):
    library.players.choose("Ada", "Bo")
    library.keep(played("1", WON[:4], **PEOPLE), final=False)
    library.players.choose("Cy", "Di")
    library.keep(played("1", WON[:7], **PEOPLE), final=True)
    library.keep(played("2", setup=2, **PEOPLE), final=True)
    library.keep(played("3", **PEOPLE), final=True)
    assert names(library) == [("Ada", "Bo"), ("Cy", "Di"), ("Cy", "Di")]


def test_analysis_of_a_game_in_progress_is_warned_of_and_lasts(fourfold, library):
    card = {"game": "cards", "card": "K1a1 R1c1", "seats": ["human"]}
    library.keep(played("1", "K1a1/A+", **card), final=False)
    assert "counts as assisted" in fourfold("analyse", "--assisted").err
    library.keep(played("1", "K1a1/A+ R1c1/B+", **card), final=True)
    assert (library.entry(1).record.assisted, library.standings.cards()) == (True, [])


@pytest.mark.parametrize("words", [*READERS, "games show 1", "games delete 1", "analyse"])
def test_a_mistyped_folder_is_named_and_not_made(words, tmp_path, capsys):
    Library(tmp_path / "empty").close()
    wanted = main([*words.split(), "--data", str(tmp_path / "empty")]), capsys.readouterr().out
    status = main([*words.split(), "--data", str(tmp_path / "typo")])
    out, err = capsys.readouterr()
    assert ((status, out), "no library in" in err) == (wanted, True)
    assert not (tmp_path / "typo").exists()


def run(code, *words, **env):
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, capture_output=True, env=os.environ | env)


@pytest.mark.parametrize("words", ["games list", "games show 1", "standings"])
def test_a_name_that_the_console_cannot_show_is_spelled_out(words, library, tmp_path):
    library.players.choose("\u0141ukasz")
    library.keep(played(), final=True)
    code = "import fourfold.__main__"
    done = run(code, *words.split(), "--data", tmp_path, PYTHONIOENCODING="cp1252")
    assert (done.returncode, b"\\u0141ukasz" in done.stdout) == (0, True)


def test_ctrl_c_during_an_import_ends_quietly(tmp_path):
    code = f"""
import signal, sys
def hook(event, values):
    if event == "import" and values[0] == "sqlite3":
        signal.raise_signal({int(signal.SIGINT)})
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(hook)
import fourfold.__main__"""
    done = run(code, "games", "list", "--data", tmp_path)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_read_only_library_is_listed_and_exported_and_left_as_it_is():
    code = """
import os, sys
from fourfold.cli.main import main
main(["games", "list", "--data", sys.argv[1] + "/none"])  # root may import what nobody may not
import fourfold.cli.commands.games, fourfold.cli.parser as arguments
arguments.version = lambda name: ""
if os.getuid() == 0:
    os.setuid(65534)
for words in (["list"], ["export"], ["delete", "1"]):
    print(main(["games", *words, "--data", sys.argv[1]]), flush=True)"""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Library(folder) as library:
            library.add(read(CLEAN))
        (folder / "library.sqlite").chmod(0o444)
        folder.chmod(0o555)
        done = run(code, folder)
        assert done.stdout.decode().endswith(f"imported\n0\n{CLEAN}0\n2\n"), done
        assert (b"may not be written" in done.stderr, len(list(folder.iterdir()))) == (True, 1)


def test_going_through_the_library_holds_few_games_at_once(library):
    notes = {f"Note{n}": "x" * 10_000 for n in range(10)}
    library.add(played(str(n)).retagged(notes) for n in range(60))
    tracemalloc.start()
    count = sum(1 for _ in library.entries())
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, most < 10 * 100_000) == (60, True)


def test_on_windows_a_worker_gets_a_process_group_by_its_own_flag(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert apart() == {"creationflags": 0x200}
