"""The cables, as a diagram and as the table of what the builder solders."""

from fourfold_games.grid import TILES
from kit.cables import CABLES
from kit.circuit.carrier import PLUGS
from kit.circuit.netlist import Hardware, quadrant
from kit.circuit.svg import Picture
from kit.dimensions import Point

_INK, _PAPER, _GREEN = "#111", "#f4f1e8", "#cfe6d6"
_COLORS = ("#1c63b7", "#1d8a4a", "#8a3fb5", "#0b8f9c", "#d1261c", "#b36200", "#b0308a")
_LINK = 2  # joints of the wire from one of the shelf's strips to the other


def joints(hardware: Hardware) -> dict[str, int]:
    """What the builder solders. The assembler does all of the carrier."""
    headers = sum(len(part.nets) for part in quadrant(hardware) if part.under)
    found = {"quadrants' headers": headers * len(TILES)}
    found |= {plug.name.lower(): len(plug.wires) for plug in PLUGS}
    found["buttons"] = 2 * len(hardware["pins"]["buttons"])
    found["shelf"] += _LINK
    return found


def table(hardware: Hardware) -> str:
    counts = joints(hardware)
    rows = ["| plug | pins | solder its wires, from pin 1, to | joints |", "|---|--:|---|--:|"]
    for plug in PLUGS:
        ends = "; ".join(end for _, end in plug.wires)
        rows.append(f"| {plug.name} | {len(plug.wires)} | {ends} | {counts[plug.name.lower()]} |")
    rows.append(f"| **all, with the quadrants' headers** | | | **{sum(counts.values())}** |")
    return "\n".join(rows) + "\n"


def diagram(hardware: Hardware) -> str:
    pitch, half = hardware["board"]["pitch"], hardware["envelope"]["side"] / 2
    picture = Picture((-254, -176, 508, 366), stroke=0.5, scale=2.2)

    def block(middle: Point, wide: float, long: float, fill: str, name: str = "") -> None:
        x, y = middle[0], -middle[1]
        picture.box((x - wide, y - long), (x + wide, y + long), _INK, fill)
        picture.words(name, (x - wide + 4, y - long + 9), 9)

    picture.words("The cables, seen from above by the first player", (0, -165), 9, _INK, "middle")
    for tile, (x, y) in zip(TILES, ((-1, 1), (1, 1), (1, -1), (-1, -1)), strict=True):
        block((x * pitch, y * pitch), pitch, pitch, _PAPER, tile)
        block((x * pitch, y * pitch), half, half, _GREEN)
    side = 2 * pitch + half
    block((-side, 0), half, 2 * pitch, _PAPER, "shelf")
    block((side, pitch), half, pitch, _PAPER, "pad")
    block((side, -pitch), half, pitch, _PAPER)
    block((side + 3, -62), 40, 40, _GREEN, "carrier")
    for off, words in ((6.5, "first"), (-6.5, "second")):
        picture.line([(off - side, 133), (off - side, -133)], "#d9a400", 8)
        picture.words(words, (2.1 * off - side, 0), 7, _INK, "start" if off > 0 else "end")
    picture.line([(6.5 - side, -136), (-6.5 - side, -136)], _COLORS[4], 2)
    for n, (cable, color) in enumerate(zip(CABLES, _COLORS, strict=True)):
        aside = 2.0 * (n - 2)
        points = [(x + aside, aside - y) for x, y in cable.way]
        picture.line(points, color, 2.6)
        (left, top), key = points[0], (-244 + 125 * (n % 4), 166 + 13 * (n // 4))
        picture.box((left - 3, top - 3), (left + 3, top + 3), color, color)
        picture.words(f"{cable.name}: {cable.bought // 10} cm", key, 8, color)
    return picture.text()
