"""A rating for each person, from their results in one game. The model is OpenSkill's."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fourfold_games.game import WINS

START, _DOUBT = 700, 300
_BETA = 123  # so that a lead of 400 points is odds of ten to one, as in chess
_DRIFT = 20  # of doubt for each game, so that a rating follows a player who improves
# Each strength takes about 70% of the points from the one below, which is 150 points.
_WEAKEST, _STEP, _FIXED = 400, 150, 1


class Rating(NamedTuple):
    """`doubt` is one standard deviation."""

    player: str
    rating: int
    doubt: int
    games: int


def of_strength(rung: int) -> int:
    return _WEAKEST + _STEP * (rung - 1)


def rated(games: Iterable[tuple[str | int, str | int, str]]) -> list[Rating]:
    """From each game's two sides and its result, in order. A side is a name or a strength."""
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(mu=START, sigma=_DOUBT, beta=_BETA, tau=_DRIFT)
    people: dict[str, tuple[float, float]] = {}
    played: Counter[str] = Counter()
    for *sides, result in games:
        before = [
            people.get(side, (START, _DOUBT))
            if isinstance(side, str)
            else (of_strength(side), _FIXED)
            for side in sides
        ]
        ranks: list[float] = [int(result == WINS[1]), int(result == WINS[0])]
        after = model.rate([[model.rating(*pair)] for pair in before], ranks=ranks)
        for side, [rating] in zip(sides, after, strict=True):
            if isinstance(side, str):
                people[side] = rating.mu, rating.sigma
                played[side] += 1
    found = [
        Rating(name, round(mu), round(doubt), played[name]) for name, (mu, doubt) in people.items()
    ]
    return sorted(found, key=lambda rating: (-rating.rating, rating.player.casefold()))
