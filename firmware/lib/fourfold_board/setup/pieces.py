"""What the steps of a builder's own pieces say of their magnets. No I/O."""

from fourfold_board.sensing.bands import ANY4_LEAST_UT, SAME_UT, STEP_UT
from fourfold_games.tubes import RED, SUPPLY, describe

MAGNETS = (3, 4, 5, 1)  # in a tube of each size
ORDINALS = ("1st", "2nd", "3rd", "4th")
# In hundredths of its size's usual step. Sound tubes reach down to about 86, and one that lacks a
# magnet has 67, 75, 80 or 0.
_LEAST = (80, 84, 85, 75)
_MOST = 125
_LEARNED = (55, 150)  # hundredths of nominal, past which no batch of magnets is worth learning
_ALIKE = 70  # hundredths of what the other sizes suggest


def usual(steps: "list[int]") -> int:
    """The mean step of the sound tubes of one size. Up to half of them may be weak."""
    middle = sorted(steps)[len(steps) // 2]
    sound = [step for step in steps if 80 * middle <= 100 * step <= _MOST * middle]
    return sum(sound) // len(sound) if middle > 0 else 0


def of_size(size: int, steps: "list[int]", slack: int) -> "tuple[int, list[str]]":
    """The usual step of a size (0 to 3) and its faults, from its four black tubes and four red.

    Noise may have put a step out by `slack` µT.
    """
    mean, found = usual([abs(step) for step in steps]), []
    if not _LEARNED[0] * STEP_UT[size] <= 100 * mean <= _LEARNED[1] * STEP_UT[size]:
        text = f"The size {size + 1} tubes give {mean} uT, and should give {STEP_UT[size]}."
        return 0, [text + " Check their magnets' size and way up."]
    for index, step in enumerate(steps):
        red, count = index >= SUPPLY, MAGNETS[size]
        share = 100 * (-step if red else step) // mean
        name = f"The {ORDINALS[index % SUPPLY]} {describe(size + RED * red)}"
        if not step:
            found.append(name + " is not felt: a magnet is flipped or missing.")
        elif share < 0:
            found.append(name + " reads as the other color: its magnets are upside down.")
        elif share + 100 * slack // mean < _LEAST[size]:
            flipped = count > 1 and 2 * count * share < 100 * (2 * count - 3)
            how = "is weak" if count == 1 else "flipped" if flipped else "missing"
            how = how if count == 1 else "has a magnet " + how
            found.append(f"{name} {how}: it gives {share}% of the others.")
        elif share - 100 * slack // mean > _MOST:
            found.append(f"{name} gives {share}% of the others. Check its magnets' size.")
    return mean, found


def of_sizes(learned: "list[int]") -> "list[str]":
    """Name, and forget, each size that is so much weaker than the rest that all its tubes err."""
    shares = [100 * step // nominal for step, nominal in zip(learned, STEP_UT)]
    found = []
    for size, share in enumerate(shares):
        if share and 100 * share < _ALIKE * max(shares):
            learned[size] = 0
            found.append(f"Every size {size + 1} tube is weak. Has each a magnet flipped?")
    return found


def of_any4(words: str, dark: bool, step: int) -> "list[str]":
    """The faults of an Any4 piece, from its step as play would scale it."""
    name = "The " + words + " piece"
    if abs(step) < SAME_UT:
        return [name + " is not felt: its magnet is missing."]
    if (step < 0) != dark:
        return [name + " reads as the other color: its magnet is upside down."]
    if abs(step) < ANY4_LEAST_UT * 11 // 10:
        return [f"{name} is too weak, at {abs(step)} uT."]
    return []
