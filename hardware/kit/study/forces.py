"""How hard pieces' magnets push each other, against what holds each piece in its place."""

from itertools import combinations
from math import lcm, pi
from typing import NamedTuple

import numpy as np

from kit.dimensions import MAGNETS, PRINTED, RINGS, SHAPES, SIZES, TOLERANCES, tube_radii
from kit.study.magnets import Floats

_NEWTONS_PER_GRAM = 0.00981
_MU = 4e-7 * pi
_STRONGEST = (1 + TOLERANCES["magnet_strength"]) ** 2
_LIFTS = np.arange(-12, 12.1, 0.5)  # of one tube over another
_SEATED = len(_LIFTS) // 2
_UP = np.array([0.0, 0.0, 1.0])


class Push(NamedTuple):
    """Grams of force on one tube, with every other tube at its worst for it."""

    size: int
    weight: float  # printed solid
    sideways: float  # with all the tubes seated
    upwards: float  # likewise
    passing: float  # upwards, while the others are lowered or lifted past it

    @property
    def hold(self) -> float:
        """The sideways force that would slide the tube up its 45 degree flank, with no friction."""
        return self.weight - self.upwards


def _dipoles(kind: str, turn: float = 0) -> tuple[Floats, Floats]:
    """Places and moments (T mm³) of six points to a disc, which spread as its volume does."""
    ring, places, moments = RINGS[kind], [], []
    volume = pi * ring["diameter"] ** 2 / 4 * ring["height"]
    for angle in turn + 2 * pi * np.arange(ring["count"]) / ring["count"]:
        out = np.array([np.cos(angle), np.sin(angle), 0])
        middle = ring["radius"] * out + (ring["raised"] + ring["height"] / 2) * _UP
        axis, across = (out, _UP) if ring["lying"] else (_UP, out)
        for n in range(6):
            spoke = np.cos(n * pi / 3) * across + np.sin(n * pi / 3) * np.cross(axis, across)
            along = (-1) ** n * ring["height"] / 12**0.5
            places.append(middle + along * axis + ring["diameter"] / 8**0.5 * spoke)
            moments.append(axis * MAGNETS["polarisation_t"] * volume / 6)
    return np.array(places), np.array(moments)


def force(kind: str, other: str, turn: float, shifts: Floats) -> Floats:
    """Grams on a piece from another that is turned so many radians, for each of its shifts."""
    (places, moments), (their_places, their_moments) = _dipoles(kind), _dipoles(other, turn)
    apart = places[:, None] - their_places - shifts[:, None, None]
    distance = np.linalg.norm(apart, axis=-1)
    way = apart / distance[..., None]
    mine = np.einsum("sijk,ik->sij", way, moments)
    theirs = np.einsum("sijk,jk->sij", way, their_moments)
    weight = distance**-4
    total = np.einsum("sij,jk->sk", weight * mine, their_moments)
    total += np.einsum("sij,ik->sk", weight * theirs, moments)
    along = moments @ their_moments.T - 5 * mine * theirs
    total += np.einsum("sij,sijk->sk", weight * along, way)
    grams: Floats = total * 3e-6 / (4 * pi * _MU) / _NEWTONS_PER_GRAM
    return grams


def _nested(size: int, other: int) -> tuple[Floats, Floats]:
    """The worst forces on each of two tubes, as the other is turned, leans and is lifted."""
    kinds = f"size{size}", f"size{other}"
    repeat = 2 * pi / lcm(*(RINGS[kind]["count"] for kind in kinds))
    leans = 2 * TOLERANCES["groove_play"] * np.exp(0.25j * pi * np.arange(8))
    shifts = np.array([(lean.real, lean.imag, lift) for lean in leans for lift in _LIFTS])
    # The second half of a repeat mirrors the first.
    forces = np.array([force(*kinds, turn, shifts) for turn in np.linspace(0, repeat / 2, 3)])
    forces = _STRONGEST * forces.reshape(-1, len(_LIFTS), 3)
    sideways = np.hypot(forces[:, _SEATED, 0], forces[:, _SEATED, 1]).max()
    upwards = np.abs(forces[..., 2]).max(axis=0)
    return (
        np.array([sideways, upwards[_SEATED], upwards[_SEATED:].max()]),
        np.array([sideways, upwards[_SEATED], upwards[: _SEATED + 1].max()]),
    )


def _weight(size: int) -> float:
    inner, outer = tube_radii(size)
    volume = pi * (outer**2 - inner**2) * PRINTED["tubes"]["heights"][size - 1]
    return float(volume / 1000 * PRINTED["plastic"]["grams_per_cm3"])


def pushes() -> list[Push]:
    totals = {size: np.zeros(3) for size in SIZES}
    for size, other in combinations(SIZES, 2):
        on_one, on_other = _nested(size, other)
        totals[size] += on_one
        totals[other] += on_other
    return [Push(size, _weight(size), *totals[size].tolist()) for size in SIZES]


def between_pieces(apart: float) -> float:
    """The most grams of force between the two strongest Any4 pieces, so many mm apart."""
    ways = np.linspace(0, 2 * pi, 20, endpoint=False)
    shifts = apart * np.stack([np.cos(ways), np.sin(ways), 0 * ways], axis=-1)
    forces = [force(SHAPES[-1], SHAPES[-1], turn, shifts) for turn in ways]
    return float(_STRONGEST * np.linalg.norm(forces, axis=-1).max())
