"""A two-layer maze router for a sparse board. KiCad's design-rule check has the last word."""

import heapq
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from kit.dimensions import Point

GRID = 0.635  # a quarter of a header's pitch
FRONT, BACK = 0, 1
BOTH = (FRONT, BACK)
NOBODY = ""  # copper of no net, or of several: no track may come near
VIA_COST, BEND_COST, CROSSWISE_COST = 14.0, 1.5, 1.35  # in grid steps
ATTEMPTS = 12
# Headings in order round the compass, so that neighbours differ by 45 degrees.
HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))

Node = tuple[int, int, int]  # grid x, grid y, layer


@dataclass(frozen=True)
class Pad:
    net: str
    centre: Point
    half: Point  # half its width and height
    owner: Point  # its part's centre
    through: bool


@dataclass(frozen=True)
class Rules:
    half_side: float  # of the square that tracks stay within
    clearance: float
    via: float
    widths: dict[str, float]  # of each net's tracks, in the order in which to route them
    holes: list[tuple[Point, float]]  # discs to keep out of


@dataclass
class Routes:
    tracks: list[tuple[str, int, Point, Point, float]] = field(default_factory=list)
    vias: list[tuple[str, Point]] = field(default_factory=list)


class Unroutable(Exception):
    """No way was found for the net that is the argument."""


def _point(node: Node) -> Point:
    return node[0] * GRID, node[1] * GRID


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    p, span = complex(*point) - complex(*a), complex(*b) - complex(*a)
    along = min(1.0, max(0.0, (p / span).real)) if span else 0.0
    return abs(p - along * span)


class _Maze:
    """For each width of track, and for vias, whose copper is too near each half step."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.routes = Routes()
        self._near: dict[float, dict[Node, str]] = {w: {} for w in rules.widths.values()}
        self._near_via: dict[tuple[int, int], str] = {}
        self._edge = int(rules.half_side / GRID)
        for centre, radius in rules.holes:
            self._claim(NOBODY, BOTH, centre, centre, radius)

    def terminal(self, pad: Pad) -> list[Node]:
        """Claim a pad, and lead it out to the grid, away from its part."""
        (x, y), (w, h) = pad.centre, pad.half
        layers = BOTH if pad.through else (FRONT,)
        self._claim(pad.net, layers, (x - w, y - h), (x + w, y + h), 0, box=True, drilled=True)
        if pad.through or pad.net == NOBODY:
            return [(round(x / GRID), round(y / GRID), layer) for layer in BOTH]
        away = (x - pad.owner[0], y - pad.owner[1])
        # A long pad is left by its end; a square one, along its part's longer axis.
        axis = int(h > w) if abs(w - h) > 0.2 else int(abs(away[1]) > abs(away[0]))
        out, side = math.copysign(1, away[axis]), pad.centre[1 - axis] / GRID
        room = pad.half[axis] + self.rules.clearance + self.rules.via / 2 + 0.02
        ahead = out * math.ceil((out * pad.centre[axis] + room) / GRID)
        if abs(away[1 - axis]) < 0.01 or abs(side - round(side)) < 0.01:
            aside = round(side)
        else:
            aside = math.ceil(side) if away[1 - axis] > 0 else math.floor(side)
        knee = ahead * GRID - out * abs(aside - side) * GRID
        node = (aside, int(ahead), FRONT) if axis else (int(ahead), aside, FRONT)
        bend = (x, knee) if axis else (knee, y)
        width = min(self.rules.widths[pad.net], 0.4)
        self._lay(pad.net, FRONT, pad.centre, bend, width)
        self._lay(pad.net, FRONT, bend, _point(node), width)
        if width < 0.4:  # keep room for a via, or the rails, which go first, could wall it in
            self._claim(pad.net, BOTH, _point(node), _point(node), self.rules.via / 2)
        return [node]

    def join(self, net: str, terminals: list[list[Node]]) -> None:
        """Grow a tree from the first terminal: to the second, then always to the nearest."""
        tree, left = set(terminals[0]), terminals[1:]
        while left:
            choices = left if len(left) < len(terminals) - 1 else left[:1]
            _, nearest, goal = min(
                (math.dist(ends[0][:2], node[:2]), ends, node) for ends in choices for node in tree
            )
            left.remove(nearest)
            path = self._search(net, nearest, tree, goal)
            self._commit(net, path)
            tree.update(path, nearest)

    def _search(self, net: str, starts: list[Node], tree: set[Node], goal: Node) -> list[Node]:
        queue: list[tuple[float, float, Node, int, Node]] = [(0, 0, s, -1, s) for s in starts]
        came: dict[Node, Node] = {}
        while queue:
            _, cost, node, heading, before = heapq.heappop(queue)
            if node in came:
                continue
            came[node] = before
            if node in tree:
                path = [node]
                while came[path[-1]] != path[-1]:
                    path.append(came[path[-1]])
                return path
            for onward, turn, price in self._steps(net, node, heading):
                if onward not in came:
                    guess = cost + price + math.dist(onward[:2], goal[:2])
                    heapq.heappush(queue, (guess, cost + price, onward, turn, node))
        raise Unroutable(net)

    def _steps(self, net: str, node: Node, heading: int) -> Iterator[tuple[Node, int, float]]:
        x, y, layer = node
        near = self._near[self.rules.widths[net]]
        for turn in range(8) if heading < 0 else ((heading + d) % 8 for d in (0, 1, -1)):
            dx, dy = HEADINGS[turn]
            if (
                max(abs(x + dx), abs(y + dy)) <= self._edge
                and near.get((2 * x + dx, 2 * y + dy, layer), net) == net
                and near.get((2 * (x + dx), 2 * (y + dy), layer), net) == net
            ):
                # Tracks prefer to run across on the front and along on the back: few then cross.
                crosswise = (dy if layer == FRONT else dx) != 0
                price = math.hypot(dx, dy) * (CROSSWISE_COST if crosswise else 1)
                yield (x + dx, y + dy, layer), turn, price + BEND_COST * (turn != heading)
        if self._near_via.get((2 * x, 2 * y), net) == net:
            yield (x, y, 1 - layer), -1, VIA_COST

    def _commit(self, net: str, path: list[Node]) -> None:
        def direction(pair: tuple[Node, Node]) -> tuple[int, ...]:
            return tuple(b - a for a, b in zip(*pair, strict=True))

        for step, pairs in itertools.groupby(itertools.pairwise(path), direction):
            run = list(pairs)
            a, b = _point(run[0][0]), _point(run[-1][1])
            if step[2]:
                self.routes.vias.append((net, a))
                self._claim(net, BOTH, a, a, self.rules.via / 2, drilled=True)
            else:
                self._lay(net, run[0][0][2], a, b, self.rules.widths[net])

    def _lay(self, net: str, layer: int, a: Point, b: Point, width: float) -> None:
        if math.dist(a, b) > 0.001:
            self.routes.tracks.append((net, layer, a, b, width))
            self._claim(net, (layer,), a, b, width / 2)

    def _claim(
        self,
        net: str,
        layers: tuple[int, ...],
        a: Point,
        b: Point,
        radius: float,
        box: bool = False,
        drilled: bool = False,
    ) -> None:
        """Mark copper: within `radius` of the segment from `a` to `b`, or of the box they span."""
        step = GRID / 2
        keep = radius + self.rules.clearance
        # A track is sampled every half step, so it may pass a little nearer than its samples.
        reach = {w: math.hypot(keep + w / 2, step / math.sqrt(2)) for w in self._near}
        via_reach = keep + self.rules.via / 2 + 0.01
        most = max(via_reach, *reach.values())
        spans = [
            range(math.ceil((min(ends) - most) / step), math.floor((max(ends) + most) / step) + 1)
            for ends in zip(a, b, strict=True)
        ]
        for i, j in itertools.product(*spans):
            x, y = i * step, j * step
            if box:
                gap = math.hypot(max(a[0] - x, 0, x - b[0]), max(a[1] - y, 0, y - b[1]))
            else:
                gap = distance_to_segment((x, y), a, b)
            for width, layer in itertools.product(reach, layers):
                if gap < reach[width] and self._near[width].setdefault((i, j, layer), net) != net:
                    self._near[width][i, j, layer] = NOBODY
            # Not even its own net may put a via in a pad, where it would drink the solder.
            if gap < via_reach and (self._near_via.setdefault((i, j), net) != net or drilled):
                self._near_via[i, j] = NOBODY


def route(pads: list[Pad], rules: Rules) -> Routes:
    """Join each net's pads. A net that finds no way goes first in the next attempt."""
    order = list(rules.widths)
    for _ in range(ATTEMPTS):
        maze = _Maze(rules)
        terminals: dict[str, list[list[Node]]] = {}
        # Headers first: a rail then crosses the board by the shortest way, and the rest tap it.
        for pad in sorted(pads, key=lambda pad: not pad.through):
            terminals.setdefault(pad.net, []).append(maze.terminal(pad))
        try:
            for net in order:
                maze.join(net, terminals[net])
        except Unroutable as failure:
            order.insert(0, order.pop(order.index(failure.args[0])))
        else:
            return maze.routes
    raise Unroutable(order[0])
