"""Games that go from one library to another, and the people who go with them."""

import json
import random
from pathlib import Path

import pytest

from fourfold.cli.main import main
from fourfold.library.library import Library
from fourfold.records.record import from_game
from tests.library.games import WON, played
from tests.records.chance import chance_game
from tests.records.test_reader import read

PEOPLE = ["human", "human"]
SAME_ID = Path(__file__).parents[1] / "records/cases/same-id.txt"


def fill(library, dice):
    for number in range(40):
        if dice.random() < 0.3:
            library.players.choose(*dice.sample(["Ada", "Bo", 'Lane, "Cy"', "Ольга", "You"], 2))
        game = chance_game(dice, dice.choice(["any4", "quest"]))
        while not game.over and number % 8:
            game.play(dice.choice(game.legal()))
        seats = dice.choice([PEOPLE, ["human", "computer"], ["computer", "human"]])
        keys = {"game": game.name, "seats": seats, "strength": dice.choice(["3", "expert"])}
        keys |= {"assisted": number % 7 == 0, **game.options()}
        library.keep(played(str(number), game.text(), f"2026-01-1{number % 9}", **keys), True)
    online = {"Id": "m", "Online": "yes", "Player1": "ada77", "Player2": "bo"}
    library.keep(from_game(played().replay(), online), True, seat=1)
    library.add([played("typed in")])
    library.players.add("Dee")


@pytest.mark.seeds(1, 3)
def test_an_export_gives_an_empty_library_the_same_standings(
    fourfold, library, tmp_path, capsys, seed
):
    fill(library, random.Random(seed))
    (file := tmp_path / "games.txt").write_text(export := fourfold("games", "export").out, "utf-8")
    assert main(["games", "import", str(file), "--data", str(tmp_path / "new")]) == 0
    capsys.readouterr()
    with Library(tmp_path / "new") as new:
        assert library.report()["ratings"] and library.report()["achievements"][0]["earned"]
        for name in (None, *library.players.known()):
            assert new.report(name) == library.report(name)
        new.rebuild()
        assert new.report() == library.report()
        assert [e.record for e in new.entries()] == [e.record for e in library.entries()]
        assert new.add(read(export)) == 0


def test_an_import_takes_nobodys_seat_and_a_strangers_you_is_not_ours(library, tmp_path):
    with Library(tmp_path / "theirs") as theirs:
        theirs.keep(played("a"), True)
        theirs.players.choose("Cy", "Dee")
        library.keep(played("b", seats=["computer", "human"]), True)
        library.add(theirs.export())
    assert library.players.current() == ("You", "Guest")
    assert library.standings.wins() == {
        "any4 medium": [("You (imported)", 1, 0, 0), ("You", 0, 0, 1)]
    }


def test_part_of_an_export_names_nobody_but_its_players(fourfold, library):
    library.players.choose("Ada", "Secret")
    library.keep(played(), True)
    for words in (["1"], ["--game", "any4"]):
        export = fourfold("games", "export", *words).out
        assert ('Person1 "Ada"' in export, "Secret" in export) == (True, False)


def test_a_game_whose_person_cannot_be_is_kept_for_nobody(library):
    assert library.add([played().retagged({"FourfoldPerson1": "Computer"})]) == 1
    assert (library.count(), library.standings.wins()) == (1, {})


def test_games_that_share_an_id_are_one_only_if_one_goes_on_from_the_other(fourfold, library):
    assert "2 added" in fourfold("games", "import", SAME_ID).out
    assert "0 added, 2 already here" in fourfold("games", "import", SAME_ID).out
    later = [played("1", moves) for moves in ("SDQF d4 TLRH", "SDQF", WON, "SDQF d3", "SDQF d4")]
    assert [library.add([record]) for record in later] == [1, 0, 1, 1, 0]
    assert library.add([played("1", "SDQF d4", level="expert")]) == 1
    moves = [entry.record.moves for entry in library.entries()]
    assert moves == [WON, "SDQF d4 TLRH", "SDQF d3", "SDQF d4"]
    library.delete([1])
    assert library.add(later[:1]) == 0


def test_people_are_known_from_when_they_are_first_named(fourfold):
    for name in ("Ada", "Bo", "Cy", "Dee"):
        fourfold("standings", "--set-player", name)
    assert fourfold("players", "add", "Eve", "ada", "Flo").out.splitlines() == [
        *("Added Eve.", "Ada is already here.", "Added Flo.")
    ]
    assert "U+202E" in fourfold("players", "add", "Gus", "a\u202eb", status=2).err
    assert "Flo is now Florence, in 0 games" in fourfold("players", "rename", "flo", "Florence").out
    listed = map(json.loads, fourfold("players", "list", "--json").out.splitlines())
    assert [person["name"] for person in listed] == ["Ada", "Bo", "Cy", "Dee", "Eve", "Florence"]


def test_two_who_were_merged_are_two_again_if_a_board_has_them_in_one_game(library):
    keys = [library.players.add(name).key for name in ("Cy", "Bo")]
    library.players.rename("Cy", "Bo")
    assert [person.name for person in library.players.seated(keys)] == ["Cy", "Bo"]


def test_a_name_that_was_given_up_makes_a_new_person(library):
    cy = library.players.add("Cy")
    library.players.rename("Cy", "Cyril")
    assert (library.players.called("Cyril").key, library.players.add("Cy") != cy) == (cy.key, True)


def test_a_new_data_folder_is_closed_to_other_accounts(tmp_path):
    Library(tmp_path / "new").close()
    assert (tmp_path / "new").stat().st_mode & 0o077 == 0
