"""Turns the faults in a person's game into exercises."""

from collections.abc import Iterator, Sequence

from fourfold.engines.verdict import RANK, Verdict
from fourfold.library.entries import Entry, Person
from fourfold.study import analysis
from fourfold.study.exercise import Exercise


def mistakes_in(
    entry: Entry, person: Person, verdicts: Sequence[Verdict | None]
) -> Iterator[Exercise]:
    """`verdicts` are as `analysis.mark` takes them."""
    game = entry.record.replay()
    for mark in analysis.mark(game, verdicts):
        verdict = verdicts[mark.index]
        if not (verdict and mark.better and mark.kind in analysis.FAULTS):
            continue
        if entry.people[mark.player - 1] != person:
            continue
        # Where the position's value is not known, to avoid a proved loss is to do better.
        wanted = RANK[mark.before or "draw"]
        ranks = {game.token(move): RANK[value] for move, value in verdict.moves.items()}
        yield Exercise(
            name=f"mistake-{entry.number}-{mark.index}",
            title=f"Game {entry.number}, move {mark.index + 1}: {analysis.WORDS[mark.kind]}",
            options=entry.record.options(),
            moves=" ".join(game.tokens[: mark.index]),
            good=(mark.better, *(token for token, rank in ranks.items() if rank >= wanted)),
            bad=(mark.move, *(token for token, rank in ranks.items() if rank < wanted)),
        )
