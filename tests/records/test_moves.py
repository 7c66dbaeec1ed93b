import datetime

import pytest

from fourfold.errors import FourfoldError
from fourfold.records.moves import play_moves
from fourfold.records.record import from_board, from_game
from fourfold_games.catalog import new_game
from fourfold_games.errors import AmbiguousError, IllegalError, MalformedError, RuleError

WON = "TLRH a1 TDQF b1 TLQH c1 TDRH d1"


@pytest.mark.parametrize(
    "text",
    [
        "1. 3b2/A+ 1c4/B-",
        "1.3B2/a+,1C4/b\u2212",
        "1) 3b2 / A + {a\nlong one} 1... 1c4/B\u2013.",
        "3b2/A+!?\u00a0R1c4/B\u2011\u200b;",
    ],
)
def test_moves_read_as_people_type_them(text):
    assert play_moves(new_game("quest"), text).text() == "3b2/A+ 1c4/B-"


@pytest.mark.parametrize(
    ("game", "text", "error", "words"),
    [
        ("any4", "TLRH a1 TDQF A1", IllegalError, "'A1': a1 is taken"),
        ("any4", "TLR", AmbiguousError, "'TLR': the piece needs one top"),
        ("any4", "TLRH ? a1", MalformedError, "'\\?': a piece is"),
        ("any4", "TLRH {oops a1", MalformedError, "no closing"),
        ("quest", "3b2/A", AmbiguousError, "'3b2/A': the turn needs"),
    ],
)
def test_a_bad_move_is_named_with_its_reason(game, text, error, words):
    with pytest.raises(error, match=words):
        play_moves(new_game(game), text)


def test_the_moves_decide_the_result_whatever_the_board_says():
    message = {"id": "1", "game": "any4", "moves": WON, "result": "player2"}
    assert from_board(message).result == "player1"
    assert from_board(message | {"termination": "resigned"}).result == "player1"
    assert from_board(message | {"moves": "TLRH"}).result == "unfinished"


def test_a_termination_gives_a_result_that_the_moves_do_not_reach():
    game = play_moves(new_game("any4"), "TLRH")
    assert from_game(game, {"Result": "player2", "Termination": "resigned"}).result == "player2"
    with pytest.raises(IllegalError):
        from_game(game, {"Result": "matched", "Termination": "resigned"})


def test_a_boards_game_becomes_tags():
    message = {"id": "b-7", "game": "quest", "moves": "3b2/A+", "seats": ["computer", "human"]}
    record = from_board(
        message | {"strength": "expert", "setup": 1, "seconds": 61, "card": None},
        datetime.date(2026, 12, 25),
    )
    assert record.tags == {
        **{"Game": "quest", "Level": "basic", "Lines": "standard", "Date": "2026-12-25"},
        **{"Player1": "Computer", "Player2": "You", "Result": "unfinished", "Assisted": "yes"},
        **{"Strength": "expert", "Setup": "1", "Seconds": "61", "Id": "b-7"},
    }


@pytest.mark.parametrize("key", ["id", "game", "level", "moves", "seats", "seconds", "result"])
@pytest.mark.parametrize("value", [{"a": 1}, [[]], [7]])
def test_a_garbled_message_raises_only_our_errors(key, value):
    with pytest.raises((FourfoldError, RuleError)):
        from_board({"id": "1", "game": "any4", "moves": WON} | {key: value})
