"""A map of the bed at each pause, with what goes into each pocket."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from kit.dimensions import HUB, MAGNETS, PRINTED, RINGS
from kit.plates import KIND_OF, PLATES, Plate, north_up
from kit.printed import project
from kit.printed.meshes import solid
from kit.printed.solids import FONT

_SCALE, _CAPTION, _COLUMNS = 2.6, 136, 4
_TAG_WIDTH = 20
_UPRIGHT = {2: "#c2188f", 3: "#00899b", 5: "#d95f02"}  # by diameter
_LYING, _NORTH, _SOUTH = "#333333", "#e23b3b", "#2f6fe0"
_POLES = 1.3  # mm from a lying magnet's middle to the dot for each pole


def _size(magnet: dict[str, float]) -> str:
    return f"{magnet['diameter']:g} x {magnet['height']:g}"


def _content(pocket: project.Pocket, plate: Plate) -> tuple[str, str]:
    """In words, and its color."""
    if pocket.width > _TAG_WIDTH:
        return "a tag, stuck down", "#d99a00"
    if pocket.part == "jig":
        return f"{_size(MAGNETS['jig'])}, lying, north to the right", "#8a3fb5"
    if pocket.part.startswith("tile"):
        return f"{_size(HUB['magnet'])}, any way round, glued", "#1d8a4a"
    ring, up = RINGS[KIND_OF[pocket.part]], north_up(pocket.part, plate.filament)
    if ring["lying"]:
        return f"{_size(ring)}, lying, north (red) {'OUT' if up else 'IN'}", _LYING
    return f"{_size(ring)}, north {'UP' if up else 'DOWN'}", _UPRIGHT[ring["diameter"]]


def _map(plate: Plate, meshes: project.Meshes, height: float) -> Image.Image:
    side = round(PRINTED["bed"] * _SCALE)
    image = Image.new("RGB", (side + 20, side + _CAPTION + 20), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 22)
    laid = project.lay_out(plate, meshes)

    def spot(x: float, y: float) -> tuple[float, float]:
        return 10 + x * _SCALE, _CAPTION + side - y * _SCALE

    pen.rectangle((10, _CAPTION, 10 + side, _CAPTION + side), "#eeeeee")
    for part, (dx, dy) in laid:
        for outline in solid(meshes[part]).project().to_polygons():
            pen.polygon([spot(x + dx, y + dy) for x, y in outline], None, "#555555", 2)
    contents = {}
    for one in laid:
        for pocket in (p for p in project.pockets_of([one], meshes) if p.roof == height):
            words, color = _content(pocket, plate)
            contents[words] = color
            if color != _LYING:
                pen.circle(spot(*pocket.at), max(4, pocket.width / 2 * _SCALE), color)
                continue
            middle = complex(*pocket.at)
            out = middle - complex(*one.at)
            north = _POLES * out / abs(out) * (1 if north_up(one.part, plate.filament) else -1)
            for pole, shade in ((middle - north, _SOUTH), (middle + north, _NORTH)):
                pen.circle(spot(pole.real, pole.imag), 4, shade)
    pen.text((10, 14), f"{plate.name}, at {height:.1f} mm", "#111111", font)
    for row, (words, color) in enumerate(contents.items(), 1):
        pen.text((10, 16 + 28 * row), "● " + words, color, font)
    return image


def save(meshes: project.Meshes, folder: Path) -> None:
    """One sheet for the trial's pauses, and one for the rest."""
    for name, trial in (("trial", True), ("rest", False)):
        maps = [
            _map(plate, meshes, height)
            for plate in PLATES
            if (plate.stage == 1) == trial
            for height in project.pauses(project.lay_out(plate, meshes), meshes)
        ]
        (wide, high), columns = maps[0].size, _COLUMNS
        sheet = Image.new("RGB", (wide * columns, high * -(-len(maps) // columns)), "white")
        for index, one in enumerate(maps):
            sheet.paste(one, (index % columns * wide, index // columns * high))
        sheet.quantize(32).save(folder / f"kit-pauses-{name}.png", optimize=True)
