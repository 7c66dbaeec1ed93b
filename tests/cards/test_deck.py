import itertools
import random
import zlib
from collections import Counter

import pytest

from fourfold.cards.card import Card
from fourfold_games import deck, grid
from fourfold_games.cards import Cards, card_text, parse_card
from fourfold_games.difficulty import GRADES, foresight, grade_of
from fourfold_games.errors import RuleError
from fourfold_games.tubes import TUBES, split_move

PATTERNS = [deck.pattern(index) for index in range(deck.SIZE)]


def test_the_decks_order_never_changes_as_best_times_go_by_index():
    assert zlib.crc32(b"".join(PATTERNS[:70])) == 0x96018206


def test_every_card_is_different_and_can_be_built_found_and_matched():
    for index, pattern in enumerate(PATTERNS):
        assert parse_card(card_text(pattern)) == pattern
        assert deck.find(bytearray(pattern)) == index
        assert Card.named(deck.title(index).upper()).number == index + 1
        assert Card(pattern).solved().result == "matched"
    assert deck.find(parse_card("K1a1")) is None


def test_the_deck_rises_through_five_computed_grades():
    assert [deck.grade(index) for index in range(deck.SIZE)] == [grade_of(p) for p in PATTERNS]
    assert Counter(map(grade_of, PATTERNS)) == dict.fromkeys(GRADES, 14)
    assert sorted(PATTERNS, key=foresight) == PATTERNS


def turning(game):
    """The quarter turns that each tube of a played game was carried through."""
    moves = [split_move(move) for move in game.moves]
    return sum(
        tile == grid.TILE_OF[cell]
        for index, (_, cell, _, _) in enumerate(moves)
        for _, _, tile, _ in moves[index:]
    )


def test_foresight_is_the_least_turning_of_any_order():
    dice = random.Random(1)
    for _ in range(60):
        cells = dice.sample(range(16), dice.randint(1, 7))
        pattern = parse_card(" ".join(TUBES[n] + grid.CELLS[c] for n, c in enumerate(cells)))
        least = min(
            sum(turn % 4 == tile for i, tile in enumerate(order) for turn in range(i, len(order)))
            for order in set(itertools.permutations(grid.TILE_OF[cell] for cell in cells))
        )
        assert foresight(pattern) == least == turning(Card(pattern).solved())


@pytest.mark.parametrize("grade", GRADES)
def test_dealt_cards_can_be_built_have_their_grade_and_seldom_repeat(grade):
    cards = [deck.deal(seed, grade) for seed in (*range(300), -1, 2**70)]
    assert {grade_of(Cards(card_text(card)).pattern) for card in cards} == {grade}
    assert len(set(cards)) > 280


def test_a_seed_deals_the_same_card_in_every_version():
    dealt = b"".join(deck.deal(seed, grade) for seed in range(0, 10**9, 10**7) for grade in GRADES)
    assert zlib.crc32(dealt) == 0xB1533A29


def test_there_is_no_sixth_grade():
    with pytest.raises(RuleError):
        deck.deal(1, 6)
