"""The compact engines fit a microcontroller: its heap, its integers, its stack and its loop."""

import ast
import itertools
import sys
import types
from pathlib import Path

import pytest

from fourfold_board import drive
from fourfold_games import compact
from fourfold_games.any4 import Any4
from fourfold_games.compact.any4_lines import WORD
from fourfold_games.compact.quest import dangers
from tests.compact.plain import QUEST_RULES, quiet_any4, random_quest
from tests.compact.strategy import boards_turns, searched
from tests.compact.timing import on_micropython

FOLDER = Path(compact.__file__).parent
SLICES = 120
GAMES = {
    "any4": [
        quiet_any4(level, length, length)
        for level in ("medium", "expert")
        for length in (0, 7, 13, 14, 15, 16, 17, 18, 19, 21, 24)
    ],
    "quest": [random_quest(*QUEST_RULES[n % 9], n, n) for n in (0, 4, 7, 8, 9, 11, 14, 19, 24, 29)],
}
PLANNED = [
    game
    for level in ("medium", "expert")
    for seat in (1, 2)
    for game in boards_turns(level, seat, 2)[0]
]
each_game = pytest.mark.parametrize("games", GAMES.values(), ids=GAMES)


def run(start, game, seed):
    search = start(game, "expert", seed)
    for _ in range(SLICES):
        if search.step():
            break
    return search.move


@each_game
def test_on_micropython_the_search_runs_with_the_heap_locked_and_finds_the_same_move(games):
    reports = on_micropython(games, 1, SLICES)
    assert [r["move"] for r in reports] == [run(compact.search, g, n) for n, g in enumerate(games)]
    assert sum(report["locked"] for report in reports) > 300
    assert max(report["heap"] for report in reports) < 16_000
    assert max(report["sound"] for report in reports) <= 24


def test_on_micropython_the_stored_strategy_gives_the_same_moves():
    reports = on_micropython(PLANNED, 1, 400, stored=True)
    assert [r["move"] for r in reports] == [searched(g, n)[0].move for n, g in enumerate(PLANNED)]
    assert all(report["done"] for report in reports)


class Watched(ast.NodeTransformer):
    """Passes the result of every operator through `watch`."""

    def visit_BinOp(self, node):
        return ast.Call(ast.Name("watch", ast.Load()), [self.generic_visit(node)], [])

    visit_UnaryOp = visit_BinOp

    def visit_AugAssign(self, node):
        target = ast.parse(ast.unparse(node.target), mode="eval").body
        check = ast.Call(ast.Name("watch", ast.Load()), [target], [])
        return [self.generic_visit(node), ast.Expr(check)]


@each_game
def test_every_integer_fits_the_picos_small_integers(games, monkeypatch):
    extremes = [0, 0]

    def watch(value):
        if type(value) is int and not extremes[0] <= value <= extremes[1]:
            extremes[value > 0] = value
        return value

    parts = "slices any4_lines any4_proof any4_frame any4_replies any4_strategy any4"
    for name in (*parts.split(), "quest_sight", "quest", "__init__"):
        module = types.ModuleType(f"{compact.__name__}.{name}")
        module.watch = watch
        monkeypatch.setitem(sys.modules, module.__name__, module)
        tree = Watched().visit(ast.parse((FOLDER / f"{name}.py").read_text()))
        exec(compile(ast.fix_missing_locations(tree), name, "exec"), vars(module))
    for seed, game in enumerate(games):
        run(module.search, game, 2**24 - seed)
    for game in PLANNED if games[0].name == "any4" else ():
        searched(game, 2**24 - 1, start=module.search)
    assert -(2**30) <= extremes[0] < 2**29 < extremes[1] < 2**30


@each_game
def test_a_slice_is_short_and_shallow_and_so_is_starting(games):
    """Lines run are a count that no busy machine disturbs. `bench.compact` gives the time."""
    lines = depth = longest = deepest = 0

    def trace(_frame, event, _value):
        nonlocal lines, depth, deepest
        lines += event == "line"
        depth += (event == "call") - (event == "return")
        deepest = max(deepest, depth)
        return trace

    def traced(call, *arguments):
        nonlocal lines, longest
        lines, before = 0, sys.gettrace()
        sys.settrace(trace)
        try:
            return call(*arguments)
        finally:
            sys.settrace(before)
            longest = max(longest, lines)

    compact.search(games[0], "expert", 0)
    for game in games + PLANNED * (games[0].name == "any4"):
        search = traced(compact.search, game, "expert", 0)
        search.read = None if game in games else drive.strategy
        for _ in range(SLICES):
            traced(search.step)
        if game.name == "quest":
            coach = dangers(game, search.move >> 7, search.move >> 3 & 15)
            while traced(next, coach, None) is not None:
                pass
    assert 500 < longest < 2800
    assert 5 < deepest <= 13


def test_two_words_hold_every_line_from_nine_pieces_placed():
    # Three pieces share at most two traits, and two share three. Four of the seven pieces left
    # can share a trait in only one of its two senses, so an empty group has at most four lines.
    lines = (0, 2, 3, 4, 4)
    groups = [set(group) for group in Any4("expert").groups]
    for count in range(8):
        for empty in itertools.combinations(range(16), count):
            assert sum(lines[len(group.intersection(empty))] for group in groups) <= 2 * WORD
