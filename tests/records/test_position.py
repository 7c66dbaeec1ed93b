import random

import pytest

from fourfold.records.position import LONGEST, any4_position, is_position
from fourfold_games.any4 import PIECES
from fourfold_games.errors import RuleError
from fourfold_games.grid import CELLS

MOVES = "TLRH a1 SDQF b2 TDRH"


@pytest.mark.parametrize(
    "text",
    [
        "a1=TLRH b2=SDQF TDRH",
        "B2 = sdqf, A1 = hrlt; hand = TDRH",
        "\ufeffTLRH=a1\r\nSDQF=b2\r\n\r\nTDRH\r\n",
        "tall light round hollow on a1, and a short, dark, square, flat on b2."
        " Offer tall dark round hollow",
        "a1:\u00a0TLRH\tb2: SDQF \u201cTDRH\u201d",
    ],
)
def test_a_position_reads_as_people_type_it(text):
    assert any4_position(text).text() == MOVES


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a1=TLRH a1=SDQF", "a1 is given two pieces"),
        ("a1=TLRH b1=TLRH", "is there twice"),
        ("a1=TLRH SDQF TDRH", "the hand is given two"),
        ("a1=TLRH b2", "b2 is given no piece"),
        ("tall light on a1", "all four of its traits"),
        ("a1=TLRH b1=TLRF c1=TLQH d1=TLQF", "won already, on a1 b1 c1 d1"),
        ("e5=TLRH", "e5"),
        (" " * (LONGEST + 1), "at most 2,000"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, reason):
    with pytest.raises(RuleError, match=reason):
        any4_position(text)


def test_any_position_is_read_whole_or_is_won_already():
    read = 0
    for dice in map(random.Random, range(300)):
        count = dice.randrange(1, 13)
        board = dict(zip(dice.sample(CELLS, count), dice.sample(PIECES, count), strict=True))
        text = " ".join(f"{cell}={piece}" for cell, piece in board.items())
        try:
            game = any4_position(text, "expert")
        except RuleError as error:
            assert "won already" in str(error)
        else:
            read += 1
            assert game.board() == {cell: [piece] for cell, piece in board.items()}
            assert is_position(text) and not is_position(game.text())
    assert read > 150
