"""The games as they describe themselves, for the page's forms and words."""

from typing import Any

from fourfold_board.drive import rules, text
from fourfold_games import compact
from fourfold_games.catalog import KINDS, LADDER
from fourfold_games.game import Option


def _option(option: Option) -> dict[str, Any]:
    return {
        "key": option.key,
        "label": option.label,
        "help": option.help,
        "choices": list(zip(option.choices, option.hints, strict=True)),
        "default": option.default,
    }


GAMES = [
    {
        "name": kind.name,
        "title": kind.title,
        "summary": kind.summary,
        "rules": rules(kind.name),
        "lesson": bool(text(kind.name, "lesson")),
        "seats": kind.seats,
        "results": kind.results,
        "pieces": kind.pieces,
        "options": [_option(option) for option in kind.rule_options],
        "online": kind.online,
        "computer": compact.plays(kind.name),
        "computerMayStart": kind.computer_may_start,
    }
    for kind in KINDS
]
STRENGTHS = [(name, text("menu", f"Strength {rung}")) for rung, name in enumerate(LADDER, 1)]
