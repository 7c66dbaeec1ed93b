import json

from tests.library.games import WON, played


def test_a_script_reads_the_list_as_json(fourfold, library):
    library.keep(played(), final=True)
    library.keep(played("2", "3b2/A+", game="quest"), final=True)
    games = [json.loads(line) for line in fourfold("games", "list", "--json").out.splitlines()]
    assert [(g["game"], g["level"], g["moves"], g["result"]) for g in games] == [
        ("any4", "medium", WON, "player1"),
        ("quest", "basic", "3b2/A+", "unfinished"),
    ]
    assert "any4" not in fourfold("games", "list", "--game", "Quest").out


def test_a_long_list_shows_the_newest_and_says_so(fourfold, library):
    library.add(played(str(n)) for n in range(60))
    assert "The newest 50 of 60" in fourfold("games", "list").out
    assert len(fourfold("games", "list", "--all").out.splitlines()) == 61


def test_importing_your_own_export_adds_nothing(fourfold, library, tmp_path):
    file = tmp_path / "games.txt"
    library.keep(played(), final=True)
    file.write_text('[game "QUEST"]\n[Date "25 Dec 2026 14:30"]\n[Note "\\"é\\""]\n3b2/a+', "utf-8")
    assert "1 added" in fourfold("games", "import", file).out
    file.write_text(fourfold("games", "export").out, "utf-8")
    assert "0 added, 2 already here" in fourfold("games", "import", file).out


def test_a_refused_game_gives_status_2_and_the_others_are_kept(fourfold, library, tmp_path):
    file = tmp_path / "games.txt"
    file.write_text('[Game "any4"]\n\nTLRH e9\n\n[Game "any4"]\n\nTLRH a1\n')
    said = fourfold("games", "import", tmp_path / "missing", file, status=2)
    assert "missing: No such file" in said.err
    assert "line 3: 'e9': a cell is a1 to d4" in said.err
    assert library.count() == 1


def test_show_and_delete_go_by_number(fourfold, library):
    library.keep(played(), final=True)
    assert "height (all tall), four in a row" in fourfold("games", "show", 1).out
    fourfold("games", "delete", 1)
    assert "no game 1" in fourfold("games", "show", 1, status=2).err
    assert "no game" in fourfold("games", "export", 10**30, status=2).err


def test_standings_name_the_player_and_show_what_was_earned(fourfold, library):
    fourfold("standings", "--set-player", "Ada")
    library.keep(played(), final=True)
    assert "earned  First win" in fourfold("standings").out
    report = json.loads(fourfold("standings", "--rebuild", "--json").out)
    assert report["wins"]["any4 medium"] == [{"player": "Ada", "wins": 1, "draws": 0, "losses": 0}]
    assert "nobody called Bo" in fourfold("standings", "--of", "Bo", status=2).err
