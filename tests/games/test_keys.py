"""Positions and games as the keys of a dictionary."""

from collections import defaultdict
from random import Random

import pytest

from fourfold import Any4, Cards, Quest
from tests.extra.corners import Corners

CARD = "K1a1 K2a1 R3d4"


def after(game, moves):
    game = game.copy()
    game.play_tokens(moves.split())
    return game


@pytest.mark.parametrize(
    ("start", "one", "other"),
    [
        (Any4(), "TLRH a1 SDQF b2 TDRF", "SDQF b2 TLRH a1 TDRF"),
        (Quest(), "1a1/B+ 2d1/B+ 3a2/B+", "3a2/A- 2d1/A+ 1a1/B-"),
        (Cards(CARD), "K1a1/A+ K2a1/B+", "K2a1/A+ K1a1/B+"),
        (Corners(), "K1a1/A+ R2b1/B+ K3a2/C+", "K3a2/A+ R2b1/B+ K1a1/C+"),
    ],
)
def test_a_position_has_one_key_however_it_was_reached(start, one, other):
    one, other = after(start, one), after(start, other)
    assert (one != other, len({one.key(), other.key()})) == (True, 1)
    key = one.key()
    one.pop()
    assert key == other.key() != one.key()


def test_the_game_its_rules_and_the_piece_in_hand_are_part_of_the_key():
    games = [Any4(), Any4("expert"), after(Any4(), "TLRH"), after(Any4(), "TLRF"), Quest()]
    games += [Quest(lines="straight"), Cards(CARD), Cards("K1a1"), Corners(), Corners("two")]
    assert len({game.key() for game in games}) == len(games)


@pytest.mark.parametrize("start", [Any4(), Quest(), Cards(CARD), Corners()], ids=lambda g: g.name)
def test_games_hash_apart_and_keys_are_as_many_as_positions(start):
    dice, games, positions = Random(1), {}, defaultdict(set)
    for _ in range(400):
        game = start.copy()
        while not game.over and len(game.moves) < 3:
            game.play(dice.choice(game.legal()))
            games[game.text()] = hash(game)
            positions[bytes(game.cells), game.in_hand()].add(game.key())
        assert hash(game) == hash(game.copy())
    assert len(set(games.values())) == len(games) > 100
    assert {len(keys) for keys in positions.values()} == {1}
    assert len(set.union(*positions.values())) == len(positions)
