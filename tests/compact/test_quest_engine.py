import random

import pytest

from fourfold_games import compact
from fourfold_games.catalog import STRENGTHS
from fourfold_games.compact.quest import dangers
from fourfold_games.quest import Quest
from tests import known
from tests.compact.plain import QUEST_RULES, quest_outcome, random_quest, thought

WINS = known.rows("quest-wins")
# The plain rules are slow, and slowest where there are most turns to try.
LENGTHS = {
    "basic": (27, 29, 30, 31),
    "intermediate": (22, 25, 28, 31),
    "advanced": range(12, 32, 2),
}


@pytest.mark.parametrize("strength", STRENGTHS)
def test_every_strength_takes_a_win_in_one(strength):
    for seed, row in enumerate(row for row in WINS if row["plies"] == 1):
        game = known.game_of("quest", row)
        assert game.token(thought(game, strength, seed, 0).move) in row["best"]


def test_expert_starts_the_shortest_win_of_up_to_five_turns():
    reach = {"basic": 3, "intermediate": 3, "advanced": 5}
    for row in WINS:
        if row["plies"] in (3, 5) and row["plies"] <= reach[row["level"]]:
            game = known.game_of("quest", row)
            assert game.token(thought(game).move) in row["best"], row


@pytest.mark.parametrize(("level", "lines"), QUEST_RULES)
def test_a_loss_in_one_is_avoided_and_coach_names_every_danger(level, lines, soak):
    for length in LENGTHS[level][:: 1 if soak else 3]:
        game = random_quest(level, lines, length, length)
        outcomes = {move: quest_outcome(game, move) for move in game.legal()}
        wanted = next(
            kinds
            for kinds in ({"win"}, {"safe", "draw"}, {"exposed"}, {"loss"})
            if kinds & set(outcomes.values())
        )
        for strength in ("medium", "7", "expert"):
            for slices in (0, 60):
                assert outcomes[thought(game, strength, length, slices).move] in wanted, game.text()
        placements = sorted({move >> 3 for move in outcomes})
        for placement in random.Random(length).sample(placements, min(6, len(placements))):
            *_, found = dangers(game, placement >> 4, placement & 15)
            assert found == [
                move
                for move, outcome in outcomes.items()
                if move >> 3 == placement and outcome in ("loss", "exposed")
            ]


def test_the_move_is_legal_after_every_slice_and_the_game_is_untouched():
    for length in range(32):
        game = random_quest(*QUEST_RULES[length % 9], length, length)
        before = game.text(), bytes(game.cells), bytes(game.left)
        search = compact.search(game, "expert", length)
        for _ in range(100):
            assert game.refusal(search.move) is None
            search.step()
        assert search.sound
        assert (game.text(), bytes(game.cells), bytes(game.left)) == before


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_seed_repeats_and_seeds_differ(strength):
    first = [thought(Quest("advanced"), strength, seed, 30).move for seed in range(12)]
    assert first == [thought(Quest("advanced"), strength, seed, 30).move for seed in range(12)]
    assert len(set(first)) >= 5
