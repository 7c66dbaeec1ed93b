"""What each line of a script does to the table, and to the real firmware."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfold.errors import FourfoldError
from fourfold.virtual import Hands, VirtualBoard
from fourfold.virtual.hands import script
from fourfold_games import cards, deck


def table_after(*lines):
    """The table of a board that is switched off."""
    with VirtualBoard(calibrated=False) as board:
        board.power_off()
        hands = Hands(board)
        for line in lines:
            hands.do(line)
        return board.world.snapshot()


@pytest.fixture
def board():
    with VirtualBoard() as board:
        yield board
        assert (board.console, board.resets) == ("", 0)


@pytest.mark.parametrize(
    ("lines", "cells", "pad"),
    [
        ("pad TLRH", {}, "TLRH"),
        ("pad TLRH; pad SDQF", {}, "SDQF"),
        ("pad TLRH; lift", {}, None),
        ("pad TLRH; put TLRH b2", {"b2": ["TLRH"]}, None),
        ("put TLRH b2; put TLRH c3", {"c3": ["TLRH"]}, None),
        ("put TLRH b2; pad TLRH", {}, "TLRH"),
        ("put R3 b2; put K1 b2", {"b2": ["K1", "R3"]}, None),
        ("put R3 b2; put K1 b2; take b2", {"b2": ["R3"]}, None),
        ("put R3 b2; put K1 b2; take R3 b2", {"b2": ["K1"]}, None),
        ("put R3 b2; put K1 b2; stack b2 K3 K1", {"b2": ["K1", "K3"]}, None),
        ("put R3 b2; stack b2", {}, None),
        ("hover K2 a1 10", {}, None),
        ("hover K2 a1 10; put K2 a1; take a1", {}, None),
        ("put SDQF a2; slide TLRH a1 a2 b2", {"a2": ["SDQF"], "b2": ["TLRH"]}, None),
        ("put K1 a1; slide K1 a1 b1 c1", {"c1": ["K1"]}, None),
        ("put K1 a4; turn A +90; put K2 b4; turn A -180", {"a3": ["K1", "K2"]}, None),
        ("\ufeff PUT hlrt, B2 !  # as typed; ; # a comment", {"b2": ["TLRH"]}, None),
    ],
)
def test_the_table_is_what_the_hands_made_it(lines, cells, pad):
    table = table_after(*lines.split(";"))
    assert (table["cells"], table["pad"]) == (cells, pad)


@pytest.mark.parametrize(
    ("lines", "angle"),
    [
        ("turn C 88", 90),
        ("turn C \u221235", -35),
        ("turn C 2", 0),
        ("turn C 2;" * 10, 20),
        ("turn C +450 3000", 450),
        ("turn C 60; square C", 90),
    ],
)
def test_detents_snap_but_small_turns_add_up(lines, angle):
    assert table_after(*lines.split(";"))["tiles"] == pytest.approx([0, 0, angle, 0], abs=0.2)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("jump", "hands cannot 'jump'"),
        ("put TLRH", "`put PIECE CELL`"),
        ("put TLRH e5", "a cell is a1 to d4"),
        ("put K5 a1", "a size, 1 to 4"),
        ("put TSRH a1", "one height"),
        ("pad K1", "only Any4 pieces"),
        ("turn AB 90", "a tile is"),
        ("turn A nan", "degrees must be from"),
        ("wait soon", "not a number"),
        ("wait -1", "ms must be from"),
        ("press up", "a button is"),
        ("lift", "nothing lies on the pad"),
        ("take a1", "no piece on a1"),
        ("put K1 a1; take R1 a1", "no R1 on a1"),
        ("put K1 a1; put R1 a1", "a1 already holds K1"),
        ("put TLRH a1; put K1 a1", "a1 already holds TLRH"),
        ("put K1 a1; put K1 a2; put K1 a3; put K1 a4; put K1 b1", "all four K1s"),
        ("stack a1 K1 R1", "do not fit"),
        ("new chess", "any4, quest, cards"),
        ("new any4 basic", "any4 has no 'basic'"),
        ("new quest basic advanced", "choose one level"),
        ("new cards 0", "the deck's cards are 1 to"),
        ("new cards K1a1 R1a1", "size 1 twice"),
        ("wait " + "1" * 1000, "at most 1000 characters"),
    ],
)
def test_an_impossible_line_is_refused_with_its_cause(lines, cause):
    with pytest.raises(FourfoldError, match=cause):
        table_after(*lines.split(";"))


WORDS = st.sampled_from(["TLRH", "SDQF", "K1", "R1", "K2", "a1", "a2", "D", "45", "-90", "ok", "!"])
PLACINGS = [
    f"{verb} {piece} {cell} {rest}"
    for verb, rest in (("put", ""), ("hover", "5"), ("slide", "a1"), ("slide", "a2"))
    for piece in ("TLRH", "SDQF", "K1", "R1", "K2")
    for cell in ("a1", "a2")
]
LINES = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(["pad", "lift", "put", "take", "stack", "hover", "slide", "turn", "square"]),
    st.lists(WORDS, max_size=3),
) | st.sampled_from(PLACINGS)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(LINES, min_size=10, max_size=30))
def test_no_script_doubles_a_piece_and_a_refused_line_moves_nothing(lines):
    with VirtualBoard(calibrated=False) as board:
        board.power_off()
        hands, world = Hands(board), board.world
        for line in lines:
            before = (list(world.pieces), list(world.pad))
            try:
                hands.do(line)
            except FourfoldError:
                assert (world.pieces, world.pad) == before
            pieces = [(p.name, p.number) for p in world.pieces] + [(n, 0) for n in world.pad]
            assert len(set(pieces)) == len(pieces)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(list(script.FORMS)), st.lists(WORDS | st.text(max_size=5), max_size=4))
def test_reading_a_line_raises_only_its_own_error(verb, words):
    with suppress(FourfoldError):
        assert script.parse(" ".join([verb, *words])).verb == verb


def test_each_kind_of_game_starts_through_the_menu(board):
    hands = Hands(board)
    for line, wanted in (
        ("new any4 expert human", {"game": "any4", "level": "expert", "seats": ["human"] * 2}),
        ("new any4", {"level": "medium", "seats": ["human", "computer"]}),
        ("new quest advanced human diagonals", {"level": "advanced", "lines": "diagonals"}),
        ("new quest basic computer red", {"lines": "standard", "seats": ["computer", "human"]}),
        ("new cards R1b2 K3b2", {"game": "cards", "card": "K3b2 R1b2"}),
        ("new cards K4d4", {"card": "K4d4"}),
        ("new cards 1", {"card": cards.card_text(deck.pattern(0))}),
        (f"new cards {deck.SIZE}", {"card": cards.card_text(deck.pattern(deck.SIZE - 1))}),
    ):
        hands.do(line)
        assert board.state().items() >= (wanted | {"menu": None}).items()


def test_follow_makes_the_computers_move_and_clears_up_after_undo(board):
    hands = Hands(board)
    for line in ("new any4 beginner computer", "pad TLRH", "follow"):
        hands.do(line)
    _, cell, offered = board.state()["moves"].split()
    table = board.world.snapshot()
    assert (table["cells"], table["pad"]) == ({cell: ["TLRH"]}, offered)
    hands.do("undo")
    hands.do("follow")
    assert (board.state()["moves"], board.world.pieces, board.world.pad) == ("", [], [])


def test_undo_that_is_not_offered_only_closes_the_menu(board):
    hands = Hands(board)
    for line in ("new any4 medium human", "pad TLRH", "undo"):
        hands.do(line)
    assert (board.state()["moves"], board.state()["menu"]) == ("TLRH", None)


def test_the_menu_is_worked_by_label_and_names_what_it_lacks(board):
    hands = Hands(board)
    hands.menu("Settings", "Coach")
    assert board.state()["settings"]["coach"]
    with pytest.raises(FourfoldError, match=r"no 'Chess'.*Any4, Quest, Cards"):
        hands.menu("New game", "Chess")


def test_a_hurried_line_returns_before_the_board_has_taken_it_in(board):
    hands = Hands(board)
    for line in ("new quest basic human", "put K3 b2 !"):
        hands.do(line)
    assert board.state()["open"] is None
    hands.do("wait 1000")
    assert board.state()["open"] == "K3 b2"
