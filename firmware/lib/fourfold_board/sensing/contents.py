"""Which pieces a cell's level, or a step in it, stands for."""

from fourfold_board.sensing import bands

UNKNOWN = 0xFF  # no stack is this: it would hold each size twice
# A lone step below this may be a zero that has moved: 300 µT, beside magnets at 70%.
WEAK_UT = 480
FAINT_UT = 178  # few tubes make a step this weak
EMPTY_UT = bands.ANY4_LEAST_UT // 3


def nominal(stack: int, nested: bool) -> int:
    sizes = bands.STEP_UT if nested else (bands.ANY4_UT,)
    return sum([ut * ((stack >> i & 1) - (stack >> i + 4 & 1)) for i, ut in enumerate(sizes)])


def piece(level: int) -> int:
    """An Any4 piece stands alone and is strong, so its level says all."""
    if abs(level) < bands.BANDS[1][0]:
        return 0  # a size 1 passes for nothing here, and so does a phone's magnet
    if abs(level) < bands.ANY4_LEAST_UT:
        return UNKNOWN
    return 0x01 if level > 0 else 0x10


def after(stack: int, step: int, slack: int = 0) -> int:
    """The stack with the one tube added or taken away that surely explains this step.

    The step may be out by `slack` µT either way.
    """
    size, sure = bands.classify(step)
    if stack == UNKNOWN or not size or not sure:
        return UNKNOWN
    if slack and any([bands.classify(abs(step) + off)[0] != size for off in (-slack, slack)]):
        return UNKNOWN
    black, red = 1 << size - 1, 16 << size - 1
    added, removed = (black, red) if step > 0 else (red, black)
    if stack & added:
        return UNKNOWN
    return stack & ~removed if stack & removed else stack | added


def grew(before: int, stack: int) -> bool:
    """Whether a stack is known, and is another with more tubes in it."""
    return before != stack != UNKNOWN and not before & ~stack


def lost(before: int, stack: int) -> bool:
    """Whether a stack is known to lack a tube that it had."""
    return UNKNOWN not in (before, stack) and bool(before & ~stack)


def nearest(step: int) -> "list[int]":
    """The four tubes that move a level this way, the likeliest first."""
    sizes = [0, 1, 2, 3]
    sizes.sort(key=lambda size: abs(abs(step) - bands.STEP_UT[size]))
    return [size + (0 if step > 0 else 4) for size in sizes]


def settled(stack: int, step: int) -> "list[tuple[int, int]]":
    """Each tube of a stack that may have sat high, with the larger size that this step makes it."""
    first, found = 0 if step > 0 else 4, []
    for was in range(3):
        for size in range(was + 1, 4) if stack >> first + was & 1 else ():
            gain = bands.STEP_UT[size] - bands.STEP_UT[was]
            if not stack & 0x11 << size and 2 * gain < 5 * abs(step) < 10 * gain:
                found.append((first + was, first + size))
    return found
