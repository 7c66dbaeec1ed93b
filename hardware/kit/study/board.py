"""One built board, with every part drawn from within its tolerance, and what its sensors read."""

from dataclasses import dataclass, replace

import numpy as np

from fourfold_games.grid import TILE_CELLS
from fourfold_games.tubes import SUPPLY
from kit.dimensions import (
    BOARD,
    CELLS,
    ENVELOPE,
    HUB,
    HUBS,
    RINGS,
    SENSOR,
    SHAPES,
    TOLERANCES,
    TUBES,
    WORLD,
    magnet_places,
)
from kit.study.firmware import Reader
from kit.study.magnets import Discs, Floats, Places

Shape = int | tuple[int, ...]

_SCANS = 9  # averaged for one level: a fifth of a second
_SET_UP_SCANS = 22  # the set-up averages for at least half a second
SOCKETS = np.array([complex(*cell) for cell in CELLS])
_SENSORS = np.array([complex(*at) for at in ENVELOPE["cell_sensors"] + ENVELOPE["hub_sensors"]])


class Dice:
    """Draws evenly from within the limits in `[tolerances]` and `[world]`."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.magnets = 1.0  # the strength that all of one board's pieces share
        self.scan_noise = self.level_noise = 0.0

    def next_board(self) -> None:
        self.magnets = self.random.uniform(*WORLD["magnets"])
        self.scan_noise = self.random.uniform(*WORLD["noise"])
        self.level_noise = self.noise_of(_SCANS)

    def noise_of(self, scans: int) -> float:
        """The standard deviation of a mean of so many scans."""
        return float(np.hypot(self.scan_noise / np.sqrt(scans), TOLERANCES["noise_floor_ut"]))

    def within(self, limit: float, shape: Shape) -> Floats:
        return self.random.uniform(-limit, limit, shape)

    def off(self, tolerance: str, shape: Shape) -> Floats:
        return self.within(TOLERANCES[tolerance], shape)

    def heading(self, shape: Shape) -> Places:
        headings: Places = np.exp(1j * self.within(np.pi, shape))
        return headings

    def aside(self, tolerance: str, shape: Shape) -> Places:
        """Anywhere in a circle of that radius."""
        out = TOLERANCES[tolerance] * np.sqrt(self.random.random(shape))
        places: Places = out * self.heading(shape)
        return places

    def colors(self, shape: Shape) -> Floats:
        return self.random.choice([-1.0, 1.0], shape)


def draw_pieces(dice: Dice, kind: str, colors: Floats, sockets: Places) -> Discs:
    """A piece of that kind in each socket, turned any way. A color is 1, -1, or 0 for no piece."""
    magnet = RINGS[kind]
    each = (*colors.shape, 1)
    ring = np.array([complex(*at) for at in magnet_places(kind)]) * dice.heading(each)
    places = sockets[:, None] + dice.aside("groove_play", each) + ring
    heights = magnet["raised"] + magnet["height"] / 2 + dice.off("magnet_depth", each)
    strength = colors[..., None] * (1 + dice.off("magnet_strength", each)) * dice.magnets
    tilt = dice.aside("magnet_tilt", places.shape) * np.pi / 180
    whole = np.ones(places.shape)
    if magnet["lying"]:
        upright, level = tilt.real, ring / magnet["radius"] * (1 + 1j * tilt.imag)
    else:
        upright, level = whole, tilt
    columns: list[np.ndarray] = [places, heights * whole, strength * upright, strength * level]
    return Discs(magnet, *(column.reshape(len(colors), -1) for column in columns))


def draw_loose(dice: Dice, kind: str, *colors: float) -> Discs:
    """Pieces about their own axes, a row for each, to be set down again and again."""
    loose = draw_pieces(dice, kind, np.array(colors)[:, None], np.zeros(1, complex))
    return replace(loose, places=loose.places - loose.places.mean(axis=1, keepdims=True))


@dataclass(frozen=True)
class Pose:
    """How a tile lies in each trial."""

    degrees: Floats  # clockwise
    shift: Places

    def carry(self, discs: Discs) -> Discs:
        turn = np.exp(-1j * np.radians(self.degrees))[:, None]
        places = discs.places * turn + self.shift[:, None]
        return replace(discs, places=places, level=discs.level * turn)


class Quadrant:
    """A tile and the six sensors under it, in the frame of tile A."""

    def __init__(self, dice: Dice, depth: Floats, earth: float) -> None:
        self.dice = dice
        self.sensors = _SENSORS + dice.aside("sensor_place", 6)
        self.depths = BOARD["sensor_depth"] + depth
        self.gains = 1 + dice.off("sensor_gain", 6)
        self.zeros = dice.off("sensor_offset_ut", 6) + earth
        self.warp = dice.off("tile_warp", 4)
        magnet, one = HUB["magnet"], (1, 1)
        strength = 1 + dice.off("magnet_strength", one)
        self.hub = Discs(
            magnet,
            dice.aside("magnet_depth", one),
            magnet["raised"] + magnet["height"] / 2 + dice.off("magnet_depth", one),
            strength * np.radians(dice.off("magnet_tilt", one)),
            strength * dice.heading(one),  # it is dropped in facing any way
        )

    def pose(self, degrees: Floats) -> Pose:
        return Pose(degrees, self.dice.aside("bearing_play", len(degrees)))

    def seated(self, quarters: Floats) -> Pose:
        return self.pose(90 * quarters + self.dice.within(BOARD["detent_play"], len(quarters)))

    def pieces(self, kind: str, colors: Floats) -> Discs:
        """Pieces in this tile's four sockets, with a row of colors for each trial."""
        discs = draw_pieces(self.dice, kind, colors, SOCKETS)
        return replace(discs, heights=discs.heights + self.warp.repeat(RINGS[kind]["count"]))

    def set_down(self, piece: Discs, sockets: np.ndarray) -> Discs:
        """One piece, or one for each trial, in the socket that each trial has for it."""
        each = (len(sockets), 1)
        turn = self.dice.heading(each)
        places = SOCKETS[sockets, None] + self.dice.aside("groove_play", each) + piece.places * turn
        heights = piece.heights + self.warp[sockets, None]
        return replace(piece, places=places, heights=heights, level=piece.level * turn)

    def field(self, magnets: list[Discs], pose: Pose | None = None) -> Floats:
        """The field at the six sensors, of magnets that ride the tile if `pose` is given."""
        placed = [pose.carry(discs) if pose else discs for discs in magnets]
        total: Floats = np.sum([discs.field(self.sensors, self.depths) for discs in placed], axis=0)
        return total

    def read(
        self,
        field: Floats,
        stretch: Floats | float = 0,
        drift: Floats | float = 0,
        scans: int = _SCANS,
    ) -> Floats:
        """What the firmware has after averaging, with gain and zero drifted so far."""
        reading = field * self.gains * (1 + stretch) + self.zeros + drift
        limit = SENSOR["range_mt"] * 1000
        noisy: Floats = reading + self.dice.random.normal(0, self.dice.noise_of(scans), field.shape)
        return np.clip(noisy, -limit, limit)


class Board:
    """Four quadrants, calibrated by the firmware's own code, with the strongest Any4 piece."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        dice.next_board()
        # Calibration evens out sensors that differ, but not a whole print that is too thick.
        # Half the boards have the one fault and half the other.
        together = dice.random.random() < 0.5
        depths = dice.off("depth", 1 if together else (4, 6)) * np.ones((4, 6))
        earth = float(dice.off("earth_ut", 1)[0])
        self.quadrants = [Quadrant(dice, depth, earth) for depth in depths]
        self.reader = self._calibrate()
        # By size, its own tubes: the black ones, and then the red.
        self.tubes = [draw_loose(dice, kind, *[1] * SUPPLY, *[-1] * SUPPLY) for kind in TUBES]

    def learn(self, piece: Discs) -> Floats:
        """The step that each row of a piece makes on the one cell where pieces are learned."""
        quadrant, first = self.quadrants[0], np.zeros(len(piece.places), int)
        field = quadrant.field([quadrant.set_down(piece, first)], quadrant.seated(0.0 * first))
        full, empty = (
            self.reader.levels(0, quadrant.read(share * field, scans=_SET_UP_SCANS))
            for share in (1, 0)
        )
        steps: Floats = (full - empty)[:, 0]
        return steps

    def pick(self, size: int, colors: Floats) -> Discs:
        """One of its own tubes for each trial, of that trial's color, or none for a 0."""
        own, there = self.tubes[size - 1], np.abs(colors)[:, None]
        rows = self.dice.random.integers(SUPPLY, size=len(colors)) + SUPPLY * (colors < 0)
        upright, level = own.upright[rows] * there, own.level[rows] * there
        return Discs(own.shape, own.places[rows], own.heights[rows], upright, level)

    def _calibrate(self) -> Reader:
        piece = draw_loose(self.dice, SHAPES[-1], 1)
        detents, steps = [], [0.0] * 16
        for cells, quadrant in zip(TILE_CELLS, self.quadrants, strict=True):
            pose = quadrant.seated(np.arange(4.0))
            detents.append(quadrant.read(quadrant.field([quadrant.hub], pose)))
            moved = quadrant.set_down(piece, np.arange(4))
            field = quadrant.field([moved], quadrant.seated(np.zeros(4)))
            step = quadrant.read(field) - quadrant.read(0 * field)
            for place, cell in enumerate(cells):
                steps[cell] = float(step[place, place])
        return Reader(np.hstack(detents), steps)

    def neighbours(self, tile: int, kinds: tuple[str, ...]) -> Floats:
        """The field at a tile's sensors with every other tile full, of one color or of both."""
        hubs = np.array([complex(*hub) for hub in HUBS])
        others = hubs[1:] - hubs[0]
        sockets = (others[:, None] + SOCKETS).ravel()
        alike = self.dice.random.random() < 0.5
        colors = self.dice.colors((1, 1, 1) if alike else (len(kinds), 1, 12))
        colors = colors * np.ones((len(kinds), 1, 12))
        magnets = [
            draw_pieces(self.dice, *pair, sockets) for pair in zip(kinds, colors, strict=True)
        ]
        hub = self.quadrants[tile].hub
        magnets += [
            replace(hub, places=hub.places + at, level=hub.level * self.dice.heading(1))
            for at in others
        ]
        return self.quadrants[tile].field(magnets)
