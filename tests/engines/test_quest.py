import random
import threading

import pytest

from fourfold.engines import quest
from fourfold.engines.budget import Budget
from fourfold.engines.quest.play import win_by_threats
from fourfold.engines.quest.position import Position
from fourfold.engines.verdict import OPPOSITE, RANK, Verdict
from fourfold_games.catalog import STRENGTHS
from fourfold_games.errors import RuleError
from fourfold_games.game import WINS
from fourfold_games.quest import LINE_SETS, Quest
from tests import known
from tests.compact.plain import QUEST_RULES, quest_outcome, random_quest, thought

KNOWN_WINS = known.rows("quest-wins")
NODES = 2_000_000  # less than a tenth of a second


def plain_values(game):
    """Each move's value and the turns until the game ends, by trying everything."""
    mover, found = WINS[game.to_act - 1], {}
    for move in game.legal():
        game.play(move)
        if game.over:
            value = "win" if game.result == mover else "loss" if game.result in WINS else "draw"
            found[move] = value, 1
        else:
            value, turns = best_of(plain_values(game))
            found[move] = OPPOSITE[value], turns + 1
        game.undo()
    return found


def best_of(values):
    return max(values.values(), key=lambda pair: (RANK[pair[0]], -RANK[pair[0]] * pair[1]))


def test_expert_starts_the_shortest_forced_win_in_every_known_position():
    for seed, row in enumerate(KNOWN_WINS):
        game = known.game_of("quest", row)
        move = quest.choose(game, "expert", Budget(nodes=NODES), seed)
        assert game.token(move) in row["best"], row


def test_the_moves_that_win_soonest_are_exactly_the_known_ones():
    for row in KNOWN_WINS:
        game = known.game_of("quest", row)
        position, plies = Position(game, Budget()), row["plies"]
        found = position.wins or [m for m in position.safe if position.forces_win(m, plies)]
        assert sorted(map(game.token, found)) == sorted(row["best"]), row
        assert plies < 3 or not any(position.forces_win(m, plies - 1) for m in position.safe)


def test_the_judge_gives_the_known_distance(soak):
    for row in KNOWN_WINS[:: 13 if soak else 39]:
        game = known.game_of("quest", row)
        verdict = quest.judge(game, Budget(nodes=NODES))
        assert (verdict.value, verdict.distance) == ("win", row["plies"]), row
        assert game.token(verdict.best) in row["best"]


def test_what_each_move_does_at_once_agrees_with_the_plain_rules():
    seen = set()
    for seed, (level, lines) in enumerate(QUEST_RULES * 5):
        game = random_quest(level, lines, 15 + seed * 7 % 17, seed)
        position = Position(game, Budget())
        kinds = {
            "win": position.wins,
            "draw": position.draws,
            "loss": position.hands,
            "exposed": position.exposes,
            "safe": position.safe,
        }
        assert sorted(move for moves in kinds.values() for move in moves) == sorted(game.legal())
        for kind, moves in kinds.items():
            for move in random.Random(seed).sample(moves, min(3, len(moves))):
                assert quest_outcome(game, move) == kind, (game.text(), game.token(move))
                seen.add(kind)
    assert len(seen) == 5


def test_every_known_ending_is_seen_ties_and_handed_wins_too():
    seen = set()
    for row in known.rows("quest-rules"):
        game = known.game_of("quest", row)
        if game.over:
            last = game.moves[-1]
            game.undo()
            mine = row["result"] == WINS[game.to_act - 1]
            value = "win" if mine else "loss" if row["result"] in WINS else "draw"
            assert quest.judge(game, Budget(nodes=1)).moves[last] == value, row
            seen.add(row["result"] if value == "draw" else value)
    assert seen == {"win", "loss", "tie", "stalemate"}


@pytest.mark.parametrize(("level", "lines"), QUEST_RULES)
def test_endgames_agree_with_trying_everything(level, lines, soak):
    for seed in range((3 if level == "advanced" else 1) * (2 if soak else 1)):
        game = random_quest(level, lines, 29 if level == "advanced" else 30, seed)
        values = plain_values(game)
        value, turns = best_of(values)
        verdict = quest.judge(game, Budget())
        assert verdict.moves == {move: pair[0] for move, pair in values.items()}, game.text()
        assert (verdict.value, verdict.distance) == (value, None if value == "draw" else turns)
        assert values[verdict.best][0] == value
        assert values[quest.choose(game, "expert", Budget(), seed)][0] == value


def test_the_quickest_win_and_the_longest_defence_are_named_and_played(soak):
    wanted = dict.fromkeys(("win", "loss"), 3 if soak else 1)
    for seed in range(200):
        game = random_quest("advanced", "standard", 28, seed)
        verdict = quest.judge(game, Budget())
        telling = len(set(verdict.distances.values())) > 1 and verdict.distance > 2
        if not (telling and wanted[verdict.value]):
            continue
        wanted[verdict.value] -= 1
        values = plain_values(game)
        value, turns = best_of(values)
        assert verdict.distances == {m: pair[1] for m, pair in values.items() if pair[0] == value}
        played = [quest.choose(game, "expert", Budget(), dice) for dice in range(3)]
        assert {values[move] for move in (verdict.best, *played)} == {(value, turns)}
        if not any(wanted.values()):
            break
    assert not any(wanted.values())


@pytest.mark.parametrize("lines", LINE_SETS)
def test_threats_and_full_width_and_the_boards_engine_agree_on_who_wins(lines, soak):
    seen = set()
    for seed in range(40 if soak else 16):
        game = random_quest("advanced", lines, 26 + seed % 2, seed)
        verdict = quest.judge(game, Budget())
        assert verdict.moves[thought(game, seed=seed).move] == verdict.value, game.text()
        position = Position(game, Budget())
        if not position.wins:
            winner = win_by_threats(position, position.safe)
            assert verdict.moves.get(winner, "none") == (
                "win" if verdict.value == "win" else "none"
            )
            losers = [move for move in position.safe if verdict.moves[move] == "loss"]
            assert quest.losing_moves(game, Budget()) == sorted(losers)
            seen.add(verdict.value)
    assert len(seen) == 3


def test_a_win_found_by_threats_is_carried_out_against_the_best_defence():
    for seed, row in enumerate(row for row in KNOWN_WINS if row["plies"] == 7):
        game = known.game_of("quest", row)
        winner = WINS[game.to_act - 1]
        while not game.over:
            position = Position(game, Budget())
            if WINS[game.to_act - 1] == winner and not position.wins:
                game.play(win_by_threats(position, position.safe))
            else:
                game.play(quest.choose(game, "expert", Budget(nodes=50_000), seed))
        assert game.result == winner


@pytest.mark.parametrize("strength", ["medium", "6", "7", "expert"])
def test_with_no_budget_left_a_careful_strength_still_wins_in_one_and_avoids_a_loss_in_one(
    strength,
):
    for seed, (level, lines) in enumerate(QUEST_RULES * 3):
        game = random_quest(level, lines, 10 + seed % 15, seed)
        position = Position(game, Budget())
        move = quest.choose(game, strength, Budget(seconds=0), seed)
        assert move in (position.wins or position.safe or position.draws or game.legal())


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_node_budget_is_kept_and_repeats_and_seeds_differ(strength):
    game = random_quest("basic", "standard", 1, 0)

    def thinking(seed):
        budget = Budget(nodes=100_000)
        return quest.choose(game, strength, budget, seed), budget.nodes

    first = [thinking(seed) for seed in range(8)]
    assert first == [thinking(seed) for seed in range(8)]
    assert len({move for move, _ in first}) > 1
    assert max(nodes for _, nodes in first) < 110_000


@pytest.mark.parametrize("ask", [quest.judge, quest.losing_moves])
def test_an_endless_search_ends_at_its_deadline_or_when_stopped(ask):
    quest.prepare()
    ask(Quest(), Budget(seconds=0.02))
    budget = Budget()
    thinker = threading.Thread(target=ask, args=(Quest(), budget), daemon=True)
    thinker.start()
    while budget.nodes < NODES:
        thinker.join(0.005)
        assert thinker.is_alive()
    budget.stop()
    nodes = budget.nodes
    thinker.join()
    assert budget.nodes - nodes < 20_000


def test_nothing_is_claimed_of_a_position_that_was_not_solved():
    verdict = quest.judge(Quest(), Budget(nodes=200_000))
    assert (verdict.value, verdict.distance, verdict.moves) == (None, None, {})
    assert verdict.best in Quest().legal()


def test_a_finished_game_has_no_move():
    game = known.game_of("quest", next(r for r in known.rows("quest-rules") if not r["to_act"]))
    assert quest.judge(game, Budget()) == Verdict()
    assert quest.losing_moves(game, Budget()) == []
    with pytest.raises(RuleError, match="the game is over"):
        quest.choose(game, "expert", Budget(), 0)
