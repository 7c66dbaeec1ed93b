import random

import pytest

from fourfold.errors import FourfoldError
from fourfold.library.entries import Filter
from fourfold.records.record import from_game
from tests.library.games import WON, played
from tests.records.chance import chance_record


def moves(library):
    return [entry.record.moves for entry in library.entries()]


def test_a_game_in_progress_follows_each_move_and_undo_and_goes_when_it_has_none(library):
    for text in ("TLRH", "TLRH a1", "TLRH"):
        library.keep(played(moves=text), final=False)
        assert moves(library) == [text]
    library.keep(played(moves=""), final=False)
    assert moves(library) == []


def test_a_stale_copy_never_replaces_a_final_one(library):
    library.keep(played(), final=True)
    for text in ("TLRH a1", ""):
        for final in (False, True):
            library.keep(played(moves=text), final)
    assert moves(library) == [WON]


def test_a_game_that_was_left_may_still_go_on(library):
    library.keep(played(moves="TLRH a1"), final=True)
    library.keep(played(moves="TLRH"), final=False)
    assert moves(library) == ["TLRH a1"]
    library.keep(played(), final=False)
    assert moves(library) == [WON]


def test_a_game_keeps_its_first_date_and_takes_the_first_name_that_its_player_is_given(library):
    library.keep(played(moves="TLRH"), final=False)
    library.players.choose("Ada")
    library.keep(played(day="2026-12-26"), final=False)
    library.players.choose("Bo")
    library.keep(played(day=None), final=True)
    tags = library.entry(1).record.tags
    assert (tags["Date"], tags["Player1"], tags["Player2"]) == ("2026-12-25", "Ada", "Computer")


def test_a_deleted_game_stays_away_when_the_board_repeats_it_but_can_be_imported(library):
    library.keep(played(), final=True)
    library.delete([1])
    library.keep(played(), final=True)
    assert moves(library) == []
    assert library.add([played()]) == 1
    assert [entry.number for entry in library.entries()] == [2]


def test_a_game_deleted_in_progress_comes_back_only_if_it_is_played_on(library):
    library.keep(played(moves="TLRH"), final=False)
    library.delete([1])
    library.keep(played(moves="TLRH"), final=True)
    assert moves(library) == []
    library.keep(played(), final=False)
    assert moves(library) == [WON]


def test_deleting_is_all_or_nothing(library):
    library.keep(played(), final=True)
    with pytest.raises(FourfoldError, match="no game 2"):
        library.delete([1, 2])
    assert library.count() == 1


def test_an_online_record_is_stored_unchanged_and_credited_to_our_seat(library):
    tags = {"Id": "m", "Online": "yes", "Player1": "ada77", "Player2": "bo"}
    record = from_game(played().replay(), tags)
    library.keep(record, final=True, seat=2)
    library.players.choose("Somebody else")
    library.keep(record, final=True, seat=2)
    assert library.entry(1).record == record
    assert library.standings.wins() == {"any4 medium": [("You", 0, 0, 1)]}


def test_the_same_game_is_imported_once(library):
    dice = random.Random(1)
    records = [chance_record(dice, Round=str(n)) for n in range(20)]
    assert (library.add(records + records), library.add(records)) == (20, 0)
    assert library.add([records[0].retagged({"Round": "final"})]) == 1


def test_an_import_never_changes_a_game_played_here_but_finishes_an_imported_one(library):
    library.keep(played("here", "TLRH"), final=False)
    library.add([played("there", "TLRH")])
    assert library.add([played("here"), played("there")]) == 1
    assert moves(library) == ["TLRH", WON]


def test_filters_and_pages(library):
    library.players.choose("Zoë 100%")
    library.keep(played("a", day="2026-01-01"), final=True)
    library.keep(played("b", "3b2/A+", game="quest"), final=True)
    library.add([played("c", day=None, level="expert")])

    def numbers(**wanted):
        found = [entry.number for entry in library.entries(Filter(**wanted))]
        assert library.count(Filter(**wanted)) == len(found)
        return found

    assert numbers(game="any4") == numbers(result="player1") == [1, 3]
    assert numbers(level="expert") == numbers(source="imported") == [3]
    assert numbers(player="ZOË") == numbers(player="%") == [1, 2]
    assert (numbers(since="2026-06-01"), numbers(until="2026-06-01")) == ([2], [1])
    assert numbers(player="' OR 1 --") == []
    assert [entry.number for entry in library.latest(limit=1, before=3)] == [2]


def test_a_best_time_is_the_best_on_any_board_and_outlives_a_wiped_one(library):
    library.keep_progress("one", [30, 0, 50])
    library.keep_progress("two", [40, 0, 20])
    library.keep_progress("one", [0, 0, 0])
    assert library.best_times() == {0: 30, 2: 20}
    with pytest.raises(FourfoldError):
        library.keep_progress("one", ["soon"])
