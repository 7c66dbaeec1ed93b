"""Reads a KiCad sheet of upright symbols back: its nets, by geometry alone, and its picture."""

from collections.abc import Iterator

from kit.circuit import symbols
from kit.circuit.router import distance_to_segment
from kit.circuit.sexpr import Tree, child, children, numbers, text
from kit.circuit.svg import Picture
from kit.dimensions import Point

BODY, WIRE, NAME, FILL = "#8a1c1c", "#12702b", "#10585f", "#fffbdc"


def _placed(sheet: Tree) -> Iterator[tuple[Tree, Tree, Point]]:
    library = {symbol[1]: symbol for symbol in children(child(sheet, "lib_symbols"), "symbol")}
    for instance in children(sheet, "symbol"):
        x, y, angle = numbers(instance, "at")
        if angle or any(children(instance, "mirror")):
            raise ValueError("a turned or mirrored symbol cannot be read")
        yield instance, library[child(instance, "lib_id")[1]], (x, y)


def _points(shape: Tree) -> list[Point]:
    return [(float(x), float(y)) for _, x, y in children(child(shape, "pts"), "xy")]


def _spot(x: float, y: float, *_: float) -> Point:
    return round(x, 2), round(y, 2)


def nets(sheet: Tree) -> dict[str, set[tuple[str, str]]]:
    """Each net's pins, as (reference, number). Nets that touch come out as one, named `A=B`."""
    names: list[tuple[Point, str]] = []
    pins: list[tuple[Point, tuple[str, str]]] = []
    for instance, symbol, (x, y) in _placed(sheet):
        reference = text(child(instance, "property")[2])
        for pin in symbols.pins(symbol):
            tip = _spot(x + pin.tip[0], y + pin.tip[1])
            if reference.startswith("#PWR"):
                names.append((tip, pin.name))
            elif not reference.startswith("#"):
                pins.append((tip, (reference, pin.number)))
    for label in (*children(sheet, "label"), *children(sheet, "global_label")):
        names.append((_spot(*numbers(label, "at")), text(label[1])))

    groups: list[set[object]] = []
    touching: list[set[object]] = [set(pair) for pair in (*names, *pins)]
    for a, b in map(_points, children(sheet, "wire")):
        # A label joins a wire anywhere along it; a pin or another wire joins only at an end.
        along = {spot for spot, _ in names if distance_to_segment(spot, a, b) < 0.01}
        touching.append({_spot(*a), _spot(*b), *along})
    for new in touching:
        joined = new.union(*(group for group in groups if group & new))
        groups = [group for group in groups if not group & new] + [joined]

    found = {}
    for group in groups:
        members = {pin for _, pin in pins if pin in group}
        named = "=".join(sorted({name for _, name in names if name in group}))
        if named or len(members) > 1:
            found[named or str(sorted(members))] = members
    return found


def _draw_symbol(picture: Picture, symbol: Tree, at: Point) -> None:
    def on_sheet(x: float, y: float) -> Point:
        return at[0] + x, at[1] - y

    for box in symbols.shapes(symbol, "rectangle"):
        picture.box(on_sheet(*numbers(box, "start")), on_sheet(*numbers(box, "end")), BODY, FILL)
    for line in symbols.shapes(symbol, "polyline"):
        picture.line([on_sheet(*point) for point in _points(line)], BODY)
    named = not any("hide" in setting for setting in children(symbol, "pin_names"))
    for pin in symbols.pins(symbol):
        (x, y), (dx, dy) = (at[0] + pin.tip[0], at[1] + pin.tip[1]), pin.inward
        root = x + dx * pin.length, y + dy * pin.length
        picture.line([(x, y), root], BODY)
        if pin.length and pin.name != "~":
            middle = (x + root[0]) / 2 - abs(dy), (y + root[1]) / 2 - abs(dx) * 0.9
            picture.words(pin.number, middle, 1.3, BODY, "middle")
        if pin.length and pin.name != "~" and named:
            anchor = ("middle", "start", "end")[dx]
            name = pin.name.replace("~{", "/").replace("}", "")
            picture.words(name, (root[0] + dx * 0.5, root[1] + dy * 1.2), 1.2, NAME, anchor)


def picture(sheet: Tree) -> str:
    """The sheet as SVG, for those who have no KiCad."""
    drawn = Picture((12, 12, 380, 272), stroke=0.22, scale=4)
    for instance, symbol, at in _placed(sheet):
        _draw_symbol(drawn, symbol, at)
        for field in children(instance, "property"):
            effects = child(field, "effects")
            if "hide" not in effects:
                anchor = "start" if any(children(effects, "justify")) else "middle"
                drawn.words(text(field[2]), _spot(*numbers(field, "at")), 1.7, NAME, anchor)
    for wire in children(sheet, "wire"):
        drawn.line(_points(wire), WIRE)
    for cross in children(sheet, "no_connect"):
        x, y = numbers(cross, "at")
        for slope in (0.7, -0.7):
            drawn.line([(x - 0.7, y - slope), (x + 0.7, y + slope)], NAME)
    for kind, color in (("label", "#111"), ("global_label", BODY), ("text", "#111")):
        for label in children(sheet, kind):
            x, y, angle = numbers(label, "at")
            size = 1.35 * numbers(child(child(label, "effects"), "font"), "size")[0]
            drawn.words(text(label[1]), (x, y - 1), size, color, "end" if angle else "start")
    return drawn.text()
