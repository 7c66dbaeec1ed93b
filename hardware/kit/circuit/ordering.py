"""The two lists that JLCPCB's assembly service asks for."""

from collections.abc import Mapping

from kit.circuit.netlist import KINDS, Hardware, Part
from kit.dimensions import Point

Rows = list[tuple[object, ...]]

# Degrees from KiCad's angle to the assembler's, by the start of a footprint's name. The figures are
# those of JLCKicadTools. It has none for the lights, the connectors or the piezo.
_CORRECTIONS = {"SOT-23": 180, "SOIC-": 270}


def _package(kind: str) -> str:
    return KINDS[kind].footprint.split(":")[1]


def angle(part: Part) -> float:
    package = _package(part.kind)
    more = sum(turn for start, turn in _CORRECTIONS.items() if package.startswith(start))
    return (part.turn + more) % 360


def placements(parts: list[Part], middles: Mapping[str, Point]) -> Rows:
    """The top face's parts. The builder solders what is underneath."""
    rows: Rows = [("Designator", "Mid X", "Mid Y", "Layer", "Rotation")]
    for part in (part for part in parts if not part.under):
        x, y = (f"{length:.3f}mm" for length in middles[part.reference])
        rows.append((part.reference, x, y, "Top", f"{angle(part):g}"))
    return rows


def parts_list(parts: list[Part], hardware: Hardware) -> Rows:
    rows: Rows = [
        ("Comment", "Designator", "Footprint", "Quantity", "Manufacturer", "MPN", "LCSC Part #")
    ]
    for key, kind in KINDS.items():
        if names := [part.reference for part in parts if part.kind == key and not part.under]:
            bought = hardware["parts"][key]
            order = bought["maker"], bought["number"], bought.get("lcsc", "")
            rows.append((kind.value, ",".join(names), _package(key), len(names), *order))
    return rows
