"""Reads the words off the virtual display, as a person would."""

from functools import cache
from runpy import run_path

from fourfold.virtual.runtime.catalog import source_of


@cache
def _letters():
    font = run_path(str(source_of("fourfold_board.chips.font")))

    def draw(letter):
        columns = bytearray(6)
        font["draw_into"](columns, 0, letter)
        return bytes(columns)

    return {draw(chr(code)): chr(code) for code in range(32, 127)} | {draw("\x7f"): ">"}


def _large(screen):
    """The headline in the first two rows, shrunk back to a row of small letters."""
    small = bytearray(128)
    for at in range(60):
        both = screen[2 * at + 1] | screen[128 + 2 * at + 1] << 8
        small[at + 1] = sum((both >> 2 * bit & 1) << bit for bit in range(8))
    return bytes(small) + bytes(128) + screen[256:]


def rows(screen):
    """Each row's text, as far as any picture."""
    screen = bytes(screen)
    if any(screen[1:256]) and all(screen[at] == screen[at + 1] for at in range(1, 61, 2)):
        screen = _large(screen)
    found = []
    for page in range(8):
        text = ""
        for start in range(128 * page + 1, 128 * page + 127, 6):
            letter = _letters().get(screen[start : start + 6])
            if letter is None:
                break
            text += letter
        found.append(text.rstrip())
    return found


def words(screen):
    return " ".join(" ".join(rows(screen)).split())
