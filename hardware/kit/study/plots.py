"""Plots of the margins between what the sensors read and where the firmware decides."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fourfold_board.sensing import bands
from kit.dimensions import SIZES
from kit.study.margins import ANGLE_AIM
from kit.study.trials import Trials

_COLORS = ("#1f6fb2", "#2a9d6f", "#d9822b", "#a23b72", "#555555")
_LIMIT = "#c0392b"


def _axes(title: str, across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(9, 3.8), dpi=110, layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _steps(trials: Trials) -> Figure:
    figure, axes = _axes("Steps at a cell (simulated)", "step, µT", "placements")
    bins = np.geomspace(80, 7000, 400).tolist()
    seen = {f"size {size}": trials.tube_steps[trials.sizes == size] for size in SIZES}
    for (name, values), color in zip(
        (seen | {"Any4": trials.any4_steps}).items(), _COLORS, strict=True
    ):
        axes.hist(values, bins, color=color, alpha=0.85, log=True)
        axes.text(float(np.median(values)), 2500, name, color=color, ha="center", weight="bold")
    sure = [edge for _, low, high in bands.BANDS for edge in (low, high)]
    gaps = zip([bands.SAME_UT, *sure[1:-1:2]], sure[::2], strict=True)
    spans = [axes.axvspan(low, high, color=_LIMIT, alpha=0.2, linewidth=0) for low, high in gaps]
    figure.legend(
        spans[:1], ["doubtful in Quest: the board asks"], loc="outside lower right", frameon=False
    )
    axes.set(xscale="log", xlim=(80, 7000), ylim=(0.7, 5000))
    ticks = [100, 200, 500, 1000, 2000, 5000]
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    return figure


def _angles(trials: Trials) -> Figure:
    figure, axes = _axes(
        "Tile angle, with four full stacks on it (simulated)",
        "true angle, degrees",
        "error, degrees",
    )
    cloud = axes.hexbin(
        trials.angles, trials.angle_errors, gridsize=(120, 24), bins="log", cmap="Blues", mincnt=1
    )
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
    change = trials.carried_to - trials.carried_from
    cloud = axes.hexbin(
        trials.carried_from, change, gridsize=(120, 24), bins="log", cmap="Blues", mincnt=1
    )
    cloud.set_clim(0.2)
    levels = np.arange(-6000, 6001, 25)
    tolerance = np.array([bands.carry_tolerance(int(level)) for level in levels])
    lines = axes.plot(levels, tolerance, levels, -tolerance, color=_LIMIT)
    figure.legend(lines[:1], ["the firmware's tolerance"], loc="outside lower right", frameon=False)
    figure.colorbar(cloud, label="turns")
    return figure


def save(trials: Trials, folder: Path) -> None:
    for name, plot in ("steps", _steps), ("angles", _angles), ("turns", _turns):
        plot(trials).savefig(folder / f"kit-{name}.png")
