import pytest

from fourfold.errors import FourfoldError
from fourfold.library.library import Library
from fourfold.library.ratings import START, of_strength, rated
from tests.library.games import played


def test_a_rating_settles_at_the_strength_that_is_held_to_even_results():
    (ada,) = rated([("Ada", 6, result) for result in ("player1", "player2", "draw") * 30])
    assert abs(ada.rating - of_strength(6)) < 40
    assert (ada.games, ada.doubt < 150) == (90, True)


def test_a_win_over_a_stronger_side_counts_for_more_from_either_seat():
    weak, strong, second = (
        rated([game])[0].rating
        for game in (("A", 1, "player1"), ("A", 8, "player1"), (8, "A", "player2"))
    )
    assert START < weak < strong == second


def test_only_games_that_count_are_rated_and_a_deleted_one_no_longer_does(tmp_path):
    with Library(tmp_path) as library:
        library.players.choose("Ada", "Bo")
        library.keep(played(strength="medium", assisted=True), True)
        assert library.report()["ratings"] == {}
        library.keep(played("2", strength="medium"), True)
        (ada,) = library.report()["ratings"]["any4"][:1]
        assert (ada["player"], ada["games"], ada["rating"] > START) == ("Ada", 1, True)
        library.delete([2])
        assert library.report()["ratings"] == {}


def test_half_a_character_is_refused_in_words(tmp_path):
    with Library(tmp_path) as library, pytest.raises(FourfoldError, match="whole characters"):
        library.reopen("\ud800")
