"""Writes the certificates of Advanced. Each of Red's first replies is one part of the work."""

from functools import cache, partial
from pathlib import Path

from fourfold.engines.budget import Budget
from fourfold.engines.quest import certificate, layout
from fourfold.engines.quest.certificate import Plan
from fourfold.errors import FourfoldError
from fourfold_games import grid
from fourfold_games.quest import Quest
from fourfold_games.tubes import REVERSE
from tools.long_job import LongJob
from tools.quest_proofs import numbers, plans

# First moves that the search found. Nothing is taken on trust from this table.
OPENINGS = {"standard": "1b3", "diagonals": "1b3"}
_CODE = [Path(str(module.__file__)) for module in (numbers, plans)]
_ENTRIES, _PLANS = 1 << 24, 1 << 20  # together 1 GB


@cache
def _name(slot: int, played: int) -> str:
    """A slot of the turned board, as the size and the cell on which it is put."""
    back = layout.turns_of("advanced", played)[0] ^ REVERSE
    return f"{slot // 16 + 1}{grid.CELLS[layout.carried(slot % 16, [back])]}"


class Filing:
    """Numbers plans, each once, and each after those that it names."""

    def __init__(self) -> None:
        self.numbers: dict[Plan, int] = {}

    def add(self, plan: Plan) -> int:
        return self.numbers.setdefault(plan, len(self.numbers) + 1)

    def add_all(self, others: list[Plan]) -> int:
        """Take in another filing's plans, and give the number of its last."""
        new = [0]
        for move, usual, special in others:
            renamed = tuple((reply, new[plan]) for reply, plan in special)
            new.append(self.add(Plan(move, new[usual], renamed)))
        return new[-1]


def plans_for(
    game: Quest, budget: Budget, entries: int = _ENTRIES, most: int = _PLANS
) -> list[Plan]:
    """How Black, who is to move and has no win at once, wins. The last plan comes first in play."""
    work, shelf = layout.workspace(game.level, game.lines), plans.shelf(most)
    position = (*layout.boards(game), len(game.moves))
    first = plans.planned(work, numbers.memory(entries), shelf, budget.meter, *position)
    if first == plans.NO_PLAN:
        raise FourfoldError(f"no win was proved after {' '.join(map(game.token, game.moves))}")
    filing = Filing()

    @cache
    def filed(plan: int) -> int:
        *after, move, phase = shelf[0][plan].tolist()
        if not plan:
            return 0
        replies = {_name(slot, phase + 1): filed(next_) for slot, next_ in enumerate(after)}
        return filing.add(Plan.of(_name(move, phase), replies))

    filed(first)
    return list(filing.numbers)


def _part(lines: str, moves: str) -> list[Plan]:
    game = Quest("advanced", lines)
    for token in moves.split():
        game.play_token(token)
    return plans_for(game, Budget())


def certify(lines: str, cores: int | None) -> str:
    game, opening = Quest("advanced", lines), OPENINGS[lines] + "/A+"
    game.play_token(opening)
    replies, filing, after = [game.token(move) for move in game.legal()], Filing(), {}
    job = LongJob(f"quest-{lines}", _CODE, cores)
    found = job.results(partial(_part, lines), [f"{opening} {reply}" for reply in replies])
    for reply, rows in zip(replies, found, strict=True):
        after[reply[:3]] = filing.add_all([Plan(*row) for row in rows])
    filing.add(Plan.of(OPENINGS[lines], after))
    path = certificate.path_of(lines)
    size = path.write_bytes(certificate.dumps(lines, list(filing.numbers)).encode())
    return f"{path.name}: {len(filing.numbers):,} plans, {size:,} bytes; {job.seconds:.0f} s of CPU"
