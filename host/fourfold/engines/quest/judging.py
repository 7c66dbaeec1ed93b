"""Says what can be proved of a position and of each of its moves."""

from itertools import count

from fourfold.engines.quest.play import first_win, soundest, stage
from fourfold.engines.quest.position import Position
from fourfold.engines.verdict import RANK, Value, Verdict

# Each stage's share of what is left of the budget.
_FULL_WIDTH, _THREATS = 0.5, 0.6


class _Findings:
    """The value of each move so far, and the length of those that were proved at full width."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.values: dict[int, Value] = {}
        self.lengths: dict[int, int] = {}
        at_once: tuple[tuple[list[int], Value, int], ...] = (
            (position.wins, "win", 1),
            (position.draws, "draw", 1),
            (position.hands, "loss", 1),
            (position.exposes, "loss", 2),
        )
        for moves, value, length in at_once:
            self.values |= dict.fromkeys(moves, value)
            self.lengths |= dict.fromkeys(moves, length)

    def _unknown(self) -> list[int]:
        return [move for move in self.position.safe if move not in self.values]

    def at_full_width(self, wins: bool) -> None:
        position = self.position
        for reach in range(2, position.turns_left + 1):
            for move in self._unknown():
                if wins and position.forces_win(move, reach):
                    self.values[move], self.lengths[move] = "win", reach
                elif reach > 2 and position.allows_win(move, reach):
                    self.values[move], self.lengths[move] = "loss", reach
        for move in self._unknown():
            # Without `wins` this only means that the move does not lose.
            self.values[move] = "draw"

    def by_threats(self, wins: bool) -> None:
        position = self.position
        for reach in count():
            for move in self._unknown():
                if wins and position.forces_win(move, reach, threats=True):
                    self.values[move] = "win"
                    continue
                cannot_win = not wins or position.settled
                if position.allows_win(move, reach, threats=True):
                    self.values[move] = "loss"
                elif cannot_win and position.settled:
                    self.values[move] = "draw"
            if not self._unknown():
                return


def losers(position: Position) -> list[int]:
    findings = _Findings(position)
    with stage(position, _FULL_WIDTH):
        findings.at_full_width(wins=False)
    with stage(position, 1):
        findings.by_threats(wins=False)
    return sorted(move for move in position.safe if findings.values.get(move) == "loss")


def verdict(position: Position) -> Verdict:
    findings = _Findings(position)
    values, lengths = findings.values, findings.lengths
    # The position's own value matters most, so one win is sought before every move is weighed.
    winner, length = first_win(position, position.distinct(position.safe))
    if winner is not None and length is not None:
        values[winner], lengths[winner] = "win", length
    with stage(position, _FULL_WIDTH):
        findings.at_full_width(wins=True)
    if winner is not None:
        values[winner] = "win"
    with stage(position, _THREATS):
        findings.by_threats(wins=True)
    # Wins and losses are found in the order of their length, and those of unknown length last.
    if winners := [move for move in values if values[move] == "win"]:
        timed = {move: lengths[move] for move in winners if move in lengths}
        return Verdict("win", lengths.get(winners[0]), values, winners[0], timed)
    if any(move not in values for move in position.safe):
        moves = [move for move in position.safe if values.get(move) != "loss"]
        return Verdict(moves=values, best=soundest(position, position.distinct(moves)))
    best = max(reversed(values), key=lambda move: RANK[values[move]])
    if values[best] == "draw":
        return Verdict("draw", None, values, best)
    if best in lengths:
        return Verdict("loss", lengths[best], values, best, lengths)
    # Those as long as the last that was timed may yet prove to be the longest.
    longest = max(lengths.values(), default=0)
    return Verdict("loss", None, values, best, {m: n for m, n in lengths.items() if n < longest})
