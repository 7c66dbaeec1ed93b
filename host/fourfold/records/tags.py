"""Tag lines as people type them, and the standard spelling of what they say."""

import re

from fourfold.records.moves import plain
from fourfold.records.record import TAGS, one_line
from fourfold_games.catalog import KINDS

FORMAT_TAG = "FourfoldFormat"
FORMAT = "1"

_OPENING = "\"'\u201c\u201d\u201e\u2018\u2019\u201a\u00ab\u00bb"
_NAME = r"\[\s*+(player [12]|[^\W\d][\w.-]*+)\s*+[:=]?\s*+"
# The first form that fits is taken: as Fourfold writes it, then with any quotes, then with none.
_EXACT = re.compile(_NAME + r'"((?:[^"\\]|\\.)*+)"\s*+\]\s*', re.IGNORECASE)
_QUOTED = re.compile(_NAME + rf"[{_OPENING}](.*?)[{_OPENING}]\s*+\]\s*", re.IGNORECASE)
_BARE = re.compile(_NAME + rf"([^\[\]{_OPENING}]*+)\]\s*", re.IGNORECASE)
_END = re.compile(rf"(?<!\\)[{_OPENING}]\s*+\]")
_BEGUN = re.compile(_NAME, re.IGNORECASE)
_LAST_GAME = re.compile(r'\[Game "\w+"\]$', re.IGNORECASE)
_ESCAPE = re.compile(r'\\(["\\])')

# Results as PGN has them. The second draw is what a typeset one is, once it is made plain.
SCORES = {"1-0": "player1", "0-1": "player2", "1/2-1/2": "draw", "1\u20442-1\u20442": "draw"}
SCORES["*"] = "unfinished"

_NAMES = {name.lower(): name for name in (*TAGS, FORMAT_TAG)}
_YES_OR_NO = {"true": "yes", "1": "yes", "y": "yes", "false": "no", "0": "no", "n": "no"}
# Tags whose values are words of Fourfold's own, and the other words that people use for them.
_WORDS: dict[str, dict[str, str]] = {
    "Game": {"quarto": "any4", "card": "cards"},
    **{o.key.capitalize(): {} for kind in KINDS for o in kind.rule_options if o.choices},
    "Strength": {},
    "Assisted": _YES_OR_NO,
    "Online": _YES_OR_NO,
    "Result": {
        **SCORES,
        **{"black": "player1", "red": "player2", "*": "", "?": ""},  # PGN's "not known"
    },
}


def tag_at(line: str, start: int = 0) -> tuple[str, str, int] | None:
    """The name and value of the tag that begins at `start`, and where it ends."""
    found = _EXACT.match(line, start) or _QUOTED.match(line, start) or _BARE.match(line, start)
    if not found:
        return None
    known = _NAMES.get(found[1].lower().replace(" ", ""))
    if found.re is _BARE and not known:  # more likely a title, such as [My games]
        return None
    name, value = known or found[1], found[2]
    value = one_line(_ESCAPE.sub(r"\1", value) if "\\" in value else value)
    if name in _WORDS:
        word = "".join(plain(value).lower().split())
        value = _WORDS[name].get(word, word)
    return name, value, found.end()


def tag_begun(line: str, start: int) -> str:
    """The name of a tag that cannot be read, as far as it goes."""
    found = _BEGUN.match(line, start)
    return found[1] if found else ""


def tag_inside(line: str, start: int) -> int | None:
    """Where another record's tag begins inside the one at `start`, if that was cut off."""
    if _EXACT.match(line, start) or _BARE.match(line, start):
        return None
    end = _END.search(line, start)
    inner = line.rfind("[", start + 1, end.start()) if end else -1
    return inner if inner > 0 and _EXACT.match(line, inner) else None


def game_tag_ending(line: str, start: int) -> int | None:
    """Where a Game tag begins that ends the line, as one does after a cut."""
    found = _LAST_GAME.search(line, start)
    return found.start() if found else None


def tag_line(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'
