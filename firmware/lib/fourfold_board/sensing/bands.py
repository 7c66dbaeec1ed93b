"""What a change of field at a cell means, in µT. The field study checks every figure here."""

STEP_UT = (577, 1097, 2224, 5241)  # Quest sizes 1 to 4, seated, with nominal parts
ANY4_UT = 13871
ANY4_LEAST_UT = 550
SAME_UT = 250
# Tenths of a degree from a detent within which a tile counts as seated. Full stacks and play bend
# a seated tile's angle by up to about this much, and its springs pull it in from as far.
SEATED = 40
# Further out than this a seated tile is being held or is wobbling, and its stacks read well short.
CENTRED = 25

# For each size: the least step that is taken for it, then the least and most that are sure.
BANDS = ((SAME_UT, 300, 760), (775, 790, 1400), (1490, 1580, 2750), (2950, 3200, 7000))


def off_detent(angle: int) -> int:
    """How far a tile at this angle is from the nearest detent, both in tenths of a degree."""
    return abs((angle + 450) % 900 - 450)


def apart(angle: int, other: int) -> int:
    """The smaller angle between two, all in tenths of a degree."""
    return abs((angle - other + 1800) % 3600 - 1800)


def classify(step_ut: int) -> "tuple[int, bool]":
    """The Quest size that makes a step of this magnitude (0 for none), and whether that is sure."""
    step = abs(step_ut)
    size = 4
    while size:
        least, sure_from, sure_to = BANDS[size - 1]
        if step >= least:
            return size, sure_from <= step <= sure_to
        size -= 1
    return 0, True


def carry_tolerance(level_ut: int) -> int:
    """How far a cell's level may differ once its tile has carried it over another sensor."""
    level = abs(level_ut)
    # Tubes of both colors hide each other's fields but not each other's errors, so a small level
    # needs nearly the room of a large one. Only an empty cell can be held closer.
    return min(250 + level, 300 + level // 40)
