import threading
from functools import partial

import pytest

from fourfold.engines import any4, waiting
from fourfold.engines.budget import Budget
from fourfold.engines.verdict import Verdict
from fourfold.study import analysis
from tests import known
from tests.engines.any4_plain import move_scores, quiet_game, value_of


def test_each_any4_move_is_marked_as_plain_minimax_marks_it():
    kinds = set()
    for seed in range(40):
        game, scored = quiet_game("medium", 22, seed), {}
        while not game.over:
            game.play(game.legal()[seed % len(game.legal())])
        late = analysis.positions(game)[22:]
        marks = analysis.mark(game, [None] * 22 + [any4.judge(at, Budget()) for at in late])[22:]
        for at, mark in zip(late, marks, strict=True):
            scores = {at.token(move): score for move, score in move_scores(at, scored).items()}
            best, own = max(scores.values()), scores[mark.move]
            assert (mark.before, mark.after) == (value_of(best), value_of(own))
            if own == best:
                assert (mark.kind, mark.better) == ("best", None)
            else:
                kept = "slower_win" if own > 0 else "quicker_loss"
                assert mark.kind == (kept if mark.after == mark.before else f"threw_{mark.before}")
                assert scores[mark.better] == best
            wins = [] if at.offered is None else at.winning_cells(at.offered)
            assert mark.at_once == (bool(wins) and at.parse(mark.move) - 16 not in wins)
            kinds.add(mark.kind)
    assert kinds == {"best", "threw_win", "threw_draw", "slower_win", "quicker_loss"}


def test_a_short_defence_is_not_best_and_the_longest_is_named():
    moves = "TLQF b3 TLQH d3 SLRH c4 SDRH d4 TDRH b2 SLRF c2"
    game = known.game_of("any4", {"moves": moves})
    verdict = any4.judge(game, Budget())
    assert [verdict.distances[game.parse(token)] for token in ("TDQH", "TLRH")] == [3, 9]
    assert verdict.distances[any4.choose(game, "expert", Budget(), 0)] == verdict.distance == 9
    game.push("TDQH")
    assert analysis.mark(game, [None] * 12 + [verdict])[-1].text == "loses sooner; better was TLRH"


@pytest.mark.parametrize(
    ("before", "reply", "text"),
    [
        (None, None, "no fault found"),
        (None, "win", "allowed a forced loss; better was 1a1/A+"),
        (None, "loss", "no fault found"),
        ("win", None, "passed over a forced win; better was 1a1/A+"),
        ("win", "win", "threw away the win; better was 1a1/A+"),
        ("loss", None, "no fault found"),
    ],
)
def test_a_mark_says_no_more_than_was_proved(before, reply, text):
    game = known.game_of("quest", {"moves": "3b2/A+"})
    [mark] = analysis.mark(game, [Verdict(before, best=0), Verdict(reply)])
    assert mark.text == text


def test_the_move_that_spoiled_a_card_is_named_with_one_that_would_not_have():
    row = {"card": "K3b2 R1b2 R4d4", "moves": "K3b2/A+ R1a1/B+ R4d4/C+"}
    marks = analysis.mark(known.game_of("cards", row), [])
    assert [mark.text for mark in marks] == ["best", "spoiled the card; better was R1b2/B+"]


def test_positions_are_judged_two_at_a_time_and_come_back_in_order(monkeypatch):
    monkeypatch.setattr(waiting, "AT_ONCE", 2)
    both = threading.Barrier(2, timeout=60)

    def thought(number, _budget):
        both.wait()
        return number

    assert list(waiting.side_by_side([partial(thought, n) for n in range(6)], 1)) == [*range(6)]


def test_leaving_an_analysis_stops_the_thinking():
    def endless(budget):
        while not budget.spent:
            pass

    answers = waiting.side_by_side([lambda _: "quick", *[endless] * 5], None)
    assert next(answers) == "quick"
    answers.close()
