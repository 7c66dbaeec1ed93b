"""The games as a Python programmer meets them."""

import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest

import fourfold
from fourfold_games import catalog
from tests import known

CARD = "K3b2 R1b2 R4d4"
STARTS = [fourfold.Any4("expert"), fourfold.Quest("advanced", "diagonals"), fourfold.Cards(CARD)]


def after(game, moves):
    for token in moves.split():
        game.push(token)
    return game


@pytest.mark.parametrize("start", STARTS, ids=repr)
@pytest.mark.parametrize("seed", range(5))
def test_a_copy_is_equal_and_apart_and_pop_undoes_push(start, seed):
    game, dice, copies = start.copy(), Random(seed), []
    while game.legal_moves:
        copies.append(game.copy())
        game.push(dice.choice(game.legal_moves))
        assert game != copies[-1]
        assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert (game.to_act, game.copy().result) == (None, game.result)
    for earlier in reversed(copies):
        last = game.tokens[-1]
        assert (game.pop(), game, hash(game), str(game)) == (
            last,
            earlier,
            hash(earlier),
            str(earlier),
        )
        assert (game.legal_moves, game.board()) == (earlier.legal_moves, earlier.board())
    with pytest.raises(IndexError, match="no move to take back"):
        game.pop()


def test_games_differ_by_their_options():
    game = fourfold.Any4()
    assert game == fourfold.Any4("MEDIUM") != fourfold.Any4("expert") != "any4"
    assert fourfold.Cards("R1b2, k3b2") == fourfold.Cards("K3b2 R1b2")


def test_a_copy_keeps_a_late_verdict_and_a_resignation():
    card, game = fourfold.Cards(CARD), after(fourfold.Any4(), "TLRH")
    card.hold_verdict(True)
    game.result = "player1"
    assert after(card.copy(), "K1a1/A+").result == "unfinished"
    assert game.copy().result == "player1"


@pytest.mark.parametrize(
    ("moves", "token", "kind", "said"),
    [
        ("", "a1", fourfold.IllegalError, "'a1': a piece must be offered first.*such as 'TLRH'"),
        ("", "TLR", fourfold.AmbiguousError, "needs one top"),
        ("", "", fourfold.MalformedError, "four letters"),
        ("", "TLRH a1", fourfold.MalformedError, "one token"),
        ("", 3, TypeError, "which are text, not 3"),
        ("TLRH a1 TDQF b1 TLQH c1 TDRH d1", "SLRH", fourfold.IllegalError, r"is over. Use pop"),
    ],
)
def test_a_refused_move_says_what_to_do_and_changes_nothing(moves, token, kind, said):
    game = after(fourfold.Any4(), moves)
    with pytest.raises(kind, match=said):
        game.push(token)
    assert game.text() == moves


def test_a_picture_names_every_piece_and_rings_the_winning_cells():
    game = after(fourfold.Any4(), "TLRH a1 TDQF b1 TLQH c1 TDRH d1")
    picture = ElementTree.fromstring(game._repr_svg_())
    assert [title.text for title in picture.findall(".//{*}title")] == game.tokens[::2]
    assert len(picture.findall(".//{*}circle[@stroke-width='4']")) == 4


def test_solve_gives_the_known_values_in_tokens():
    for row in [row for row in known.rows("any4-values") if "move_values" in row][::12]:
        game = after(fourfold.Any4(row["level"]), row["moves"])
        solution = fourfold.solve(game)
        assert (solution.value, solution.moves) == (row["value"], row["move_values"])
        assert solution.moves[solution.best] == solution.moves[fourfold.best(game)] == row["value"]


def test_best_plays_every_game_and_refuses_what_it_cannot():
    card = fourfold.Cards(CARD)
    while not card.over:
        card.push(fourfold.best(card))
    assert card.result == "matched"
    assert fourfold.best(fourfold.Quest(), 2, seconds=0.05) in fourfold.Quest().legal_moves
    for call, said in [
        (lambda: fourfold.best(card), "the game is over"),
        (lambda: fourfold.best(fourfold.Any4(), "mighty"), "one of: 1 to 8"),
        (lambda: fourfold.best(fourfold.Any4(), seconds=0), "above 0"),
        (lambda: fourfold.solve(fourfold.Quest()), r"use fourfold.best"),
    ]:
        with pytest.raises(fourfold.FourfoldError, match=said):
            call()


def test_records_are_read_from_a_path_and_a_text_file_is_told_how(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text('[Game "any4"]\nTLRH a1', encoding="utf-16")
    assert [record.moves for record in fourfold.read_records(path)] == ["TLRH a1"]
    with path.open() as file, pytest.raises(TypeError, match='open it with "rb"'):
        next(fourfold.read_records(file))


def test_the_rules_the_library_and_the_reader_load_no_engine():
    program = """import sys, fourfold
assert not [name for name in sys.modules if name.startswith(("fourfold.", "fourfold_"))]
fourfold.Any4(), fourfold.Quest(), fourfold.Cards, fourfold.Library, fourfold.read_records
assert not {"numba", "numpy"} & set(sys.modules)
from fourfold import *
assert "numba" not in sys.modules and set(fourfold.__all__) <= set(dir(fourfold))
assert not hasattr(fourfold, "KINDS")"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_journal_packs_each_game_as_the_first_release_did():
    games = [fourfold.Any4(), fourfold.Quest("intermediate", "diagonals"), fourfold.Cards("R2a3")]
    packed = [
        b"any4 medium ",
        b"quest intermediate diagonals",
        b"cards " + bytes(8) + b" " + bytes(7),
    ]
    assert [catalog.pack(game) for game in games] == packed
    assert [catalog.unpack(entry) for entry in packed] == games


@pytest.mark.parametrize("kind", catalog.KINDS)
def test_a_games_longest_options_fit_the_journal(kind):
    longest = {o.key: max(o.choices or [CARD], key=len) for o in kind.rule_options}
    assert len(catalog.pack(catalog.described(kind.name, longest))) <= 32
