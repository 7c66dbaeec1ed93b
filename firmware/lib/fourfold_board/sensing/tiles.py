"""Where the four tiles stand. Every angle is in tenths of a degree, clockwise."""

# A tile within this of a detent counts as seated. Full stacks and play bend a seated tile's angle
# by up to about this much, and its springs pull it in from as far.
SEATED = 40


def off_detent(angle: int) -> int:
    return abs((angle + 450) % 900 - 450)


def apart(angle: int, other: int) -> int:
    return abs((angle - other + 1800) % 3600 - 1800)


class Tiles:
    def __init__(self) -> None:
        self.angles = [0] * 4
        self.quarters = [-1] * 4  # the detent that each was last in
        # A bit for each tile:
        self.away = 0  # that has left its place, and is still moving
        self.askew = 0  # that has stopped between detents
        self.unrested = 0  # that has only paused

    def turned(self, home: "list[int]") -> "list[int]":
        """How many quarters clockwise each tile is from these detents."""
        return [(self.quarters[tile] - home[tile]) % 4 for tile in range(4)]

    def degrees_to(self, tile: int, quarter: int) -> int:
        """How far clockwise a tile that is at rest must turn to reach a detent."""
        return (90 * quarter - (self.angles[tile] + 5) // 10 + 180) % 360 - 180

    def leaves(self, tile: int) -> None:
        self.away |= 1 << tile

    def stops(self, tile: int, angle: int, rests: bool) -> int:
        """Returns how many quarters it has turned since it was last seated, if it is so again."""
        bit, quarter = 1 << tile, (angle + 450) // 900 % 4
        seated, last = off_detent(angle) <= SEATED, self.quarters[tile]
        self.angles[tile] = angle
        self.away &= ~bit
        self.askew = self.askew & ~bit | bit * (not seated)
        self.unrested = self.unrested & ~bit | bit * (not rests)
        if seated or last < 0:
            self.quarters[tile] = quarter
        return (self.quarters[tile] - last) % 4 if last >= 0 else 0
