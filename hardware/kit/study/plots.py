"""Plots of the margins between what the sensors read of one piece and of another."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kit.dimensions import SHAPES, SIZES
from kit.study.magnets import piece_field
from kit.study.margins import ANGLE_AIM
from kit.study.trials import Trials, steps

_COLORS = ("#1f6fb2", "#2a9d6f", "#d9822b", "#a23b72")
_LIMIT = "#c0392b"


def _axes(title: str, across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(9, 3.8), dpi=110, layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _in_ratios(axes: Axes, least: int, most: int) -> None:
    ticks = [tick for tick in (200, 500, 1000, 2000, 5000, 10_000, 20_000) if least < tick < most]
    axes.set(xscale="log", xlim=(least, most), xticks=ticks, xticklabels=map(str, ticks))
    axes.xaxis.set_tick_params(which="minor", labelbottom=False)


def _steps(trials: Trials) -> Figure:
    title = "Tubes, seated (filled) and up to 2 mm high (outlined); simulated"
    figure, axes = _axes(title, "step, µT", "placements")
    bins = np.geomspace(250, 8000, 300).tolist()
    for size, color in zip(SIZES, _COLORS, strict=True):
        seated, high = (trials.scaled(each, size) for each in (trials.seated, trials.high))
        axes.hist(seated, bins, color=color, alpha=0.6, log=True, label=f"size {size}")
        axes.hist(high, bins, color=color, histtype="step", log=True)
    _in_ratios(axes, 250, 8000)
    figure.legend(loc="outside right center", frameon=False)
    return figure


def _any4(trials: Trials) -> Figure:
    title = "Any4 pieces, each scaled by its own learned step; simulated"
    figure, axes = _axes(title, "step, µT", "placements")
    bins = np.geomspace(950, 17_000, 400).tolist()
    for n, shape in enumerate(SHAPES):
        nominal, color = piece_field(shape), _COLORS[n % 2]
        axes.hist(nominal * trials.any4_shares(shape), bins, color=color, log=True)
        top = axes.get_xaxis_transform()
        axes.text(nominal, 0.95, shape, color=color, ha="center", weight="bold", transform=top)
    axes.set_ylim(top=3 * axes.get_ylim()[1])
    _in_ratios(axes, 950, 17_000)
    return figure


def _angles(trials: Trials) -> Figure:
    figure, axes = _axes(
        "Tile angle, with four full stacks on it (simulated)",
        "true angle, degrees",
        "error, degrees",
    )
    angles, errors = trials.angles.ravel(), trials.angle_errors.ravel()
    cloud = axes.hexbin(angles, errors, gridsize=(120, 24), bins="log", cmap="Blues", mincnt=1)
    cloud.set_clim(0.2)
    for limit in -ANGLE_AIM, ANGLE_AIM:
        axes.axhline(limit, color=_LIMIT)
    axes.set(xlim=(0, 360), xticks=range(0, 361, 45))
    figure.colorbar(cloud, label="trials")
    return figure


def _turns(trials: Trials) -> Figure:
    figure, axes = _axes(
        "The same stack over the next sensor (simulated)", "level before the turn, µT", "change, µT"
    )
    turned = (trials.turned / trials.strengths[..., None]).reshape(-1, 3)
    cloud = axes.hexbin(
        turned[:, 1], steps(turned), gridsize=(120, 24), bins="log", cmap="Blues", mincnt=1
    )
    cloud.set_clim(0.2)
    lines = [axes.axhline(way * piece_field("size1"), color=_LIMIT) for way in (1, -1)]
    figure.legend(lines[:1], ["the step of a size 1"], loc="outside lower right", frameon=False)
    figure.colorbar(cloud, label="turns")
    return figure


def save(trials: Trials, folder: Path) -> None:
    for name, plot in ("steps", _steps), ("any4", _any4), ("angles", _angles), ("turns", _turns):
        plot(trials).savefig(folder / f"kit-{name}.png")
