import random

import pytest
from msgspec import ValidationError, convert

from fourfold.online.match_view import MatchView
from fourfold.online.steps import Step, next_step
from fourfold_games.catalog import new_game

VIEW = {
    **{"id": "0123456789abcdef", "revision": 1, "game": "any4", "options": {"level": "medium"}},
    **{"status": "playing", "seat": 1, "players": ["Ada", "Bob"], "code": None, "moves": ""},
    **{"date": "2026-01-02", "to_act": 1, "result": "unfinished", "termination": None},
    "rematch_offered": False,
}


def step(table, server, ask=None, **state):
    to_act = new_game("any4").player_of(len(server.split()))
    match = convert(VIEW | {"moves": server, "to_act": to_act}, MatchView)
    return next_step(
        {"moves": table, "ask": ask, "result": "unfinished"} | state, match, match.tokens
    )


@pytest.mark.parametrize(
    ("table", "server", "ask", "wanted"),
    [
        ("TLRH", "TLRH", 1, Step.NONE),
        ("TLRH", "TLRH a1 SDQF", 1, Step.ANSWER),
        ("TLRH", "TLRH a1 SDQF", None, Step.NONE),
        ("TLRH", "SDQF a1", 1, Step.REOPEN),
        ("", "TLRH", None, Step.REOPEN),
        ("TLRH a1 SDQF b1 TLQH", "TLRH a1 SDQF", 1, Step.SEND),
        ("TLRH a1", "TLRH", 1, Step.REOPEN),
    ],
)
def test_only_our_moves_go_out_and_only_theirs_come_in(table, server, ask, wanted):
    assert step(table, server, ask) is wanted


def test_a_match_cannot_be_ended_at_the_board():
    assert step("TLRH", "TLRH", result="player1", termination="resigned") is Step.REOPEN


@pytest.mark.parametrize(
    "lie",
    [
        {"moves": "a1"},
        {"moves": "tlrh", "to_act": 2},
        {"result": "player2", "status": "over", "to_act": None},
        {"players": ["Ada", "\x1b[2J"]},
        {"players": ["Ada", None]},
        {"id": "../../players"},
        {"game": "cards", "options": {"card": "K1a1"}},
        {"date": "soon"},
        {"date": None},
        {"id": "0123456789abcdef\n"},
        {"to_act": 2},
    ],
)
def test_a_servers_word_is_held_to_the_rules(lie):
    assert convert(VIEW | {"added later": 1}, MatchView).opponent == "Bob"
    with pytest.raises(ValidationError):
        convert(VIEW | lie, MatchView)


def test_nonsense_from_a_server_is_refused_or_a_usable_match():
    odd = [None, True, 0, 1, 2, 1.0, 10**30, "", "over", "x" * 99, [], [1, 2], {}, {"level": 5}]
    dice, refused = random.Random(3), 0
    for _ in range(3000):
        try:
            match = convert(VIEW | {dice.choice(list(VIEW)): dice.choice(odd)}, MatchView)
        except ValidationError:
            refused += 1
        else:
            assert match.start().text() == new_game("any4").text()
            assert match.record().tags["Player1"] == "Ada"
    assert 2000 < refused < 3000
