"""`fourfold analyse` makes a game assisted only once the player has agreed."""

import io
import sys

import pytest

from tests.library.games import played

CARD = {"game": "cards", "card": "K1a1 R1c1", "seats": ["human"]}


@pytest.fixture
def at_a_terminal(monkeypatch):
    def answer(readline):
        terminal = io.StringIO()
        terminal.isatty, terminal.readline = lambda: True, readline
        monkeypatch.setattr(sys, "stdin", terminal)
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    return answer


def test_a_script_is_refused_and_told_the_flag(fourfold, library):
    library.keep(played("1", "K1a1/A+", **CARD), final=False)
    out, err = fourfold("analyse", status=2)
    assert (out, "counts as assisted" in err, "--assisted" in err) == ("", True, True)
    assert not library.entry(1).record.assisted
    assert fourfold("analyse", "--assisted").out == fourfold("analyse").out != ""


@pytest.mark.parametrize(
    ("answer", "agreed"), [("Y\n", True), ("n\n", False), ("\n", False), ("", False)]
)
def test_a_person_is_asked(fourfold, library, at_a_terminal, answer, agreed):
    library.keep(played("1", "K1a1/A+", **CARD), final=False)
    at_a_terminal(lambda: answer)
    out, err = fourfold("analyse", status=0 if agreed else 2)
    assert err.index("counts as assisted") < err.index("[y/N]")
    assert (bool(out), library.entry(1).record.assisted) == (agreed, agreed)


def test_a_game_that_ends_while_the_question_stands_costs_nothing(fourfold, library, at_a_terminal):
    def finish_and_agree():
        library.keep(played("1", "K1a1/A+ R1c1/B+", **CARD), final=True)
        return "y\n"

    library.keep(played("1", "K1a1/A+", **CARD), final=False)
    at_a_terminal(finish_and_agree)
    fourfold("analyse")
    assert not library.entry(1).record.assisted


def test_an_online_match_is_not_analysed_until_it_is_over(fourfold, library):
    library.keep(played("1", "TLRH", online=True), final=False, seat=1)
    assert "until it is over" in fourfold("analyse", "--assisted", status=2).err
