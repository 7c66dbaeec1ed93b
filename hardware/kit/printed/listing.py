"""The list of plates, with the slicer's hours and grams."""

from collections.abc import Mapping

from kit.plates import PLATES, STAGES
from kit.printed.slicer import Sliced


def table(sliced: Mapping[str, Sliced]) -> str:
    rows = ["| plate | filament | pause at, mm | hours | grams |", "|---|---|---|--:|--:|"]

    def total(words: str, names: list[str]) -> str:
        plates = [sliced[name] for name in names]
        pauses = sum(len(plate.pauses) for plate in plates)
        hours, grams = sum(p.hours for p in plates), sum(p.grams for p in plates)
        return f"| **{words}** | | **{pauses} pauses** | **{hours:.0f}** | **{grams:.0f}** |"

    for stage, title in STAGES.items():
        for plate in (plate for plate in PLATES if plate.stage == stage):
            one, (kind, color) = sliced[plate.name], plate.filament.split("_")
            heights = ", ".join(f"{height:.1f}" for height in one.pauses)
            rows.append(
                f"| `{plate.name}` | {color} {kind.upper()} | {heights} "
                f"| {one.hours:.1f} | {one.grams:.0f} |"
            )
        if stage:
            rows.append(
                total(f"Stage {stage}, {title}", [p.name for p in PLATES if p.stage == stage])
            )
        if stage == max(STAGES):
            rows.append(total("In all", [plate.name for plate in PLATES if plate.stage]))
    return "\n".join(rows) + "\n"
