"""Records as text."""

from fourfold.records.record import Record
from fourfold.records.tags import tag_line
from fourfold_games.catalog import kind_of
from fourfold_games.game import NESTING

_NUMBERS_A_LINE, _NUMBERS_OF_TURNS = 6, 4  # two moves with turns take more room


def record_text(record: Record) -> str:
    """A record and a blank line after it, so that records can simply be joined."""
    record = record.tidied()
    kind, tokens = kind_of(record.tags["Game"]), record.moves.split()
    together, opening = len(kind.seats), []
    for count, text in record.comments:
        if count and tokens:
            tokens[min(count, len(tokens)) - 1] += f" {{{text}}}"
        else:
            opening.append(f"{{{text}}}")
    numbered = [
        f"{start // together + 1}. {' '.join(tokens[start : start + together])}"
        for start in range(0, len(tokens), together)
    ]
    width = _NUMBERS_OF_TURNS if kind.pieces == NESTING and together > 1 else _NUMBERS_A_LINE
    moves = ["  ".join(numbered[start : start + width]) for start in range(0, len(numbered), width)]
    tags = [tag_line(name, value) for name, value in record.tags.items()]
    return "".join("\n".join(block) + "\n\n" for block in (tags, opening + moves) if block)
