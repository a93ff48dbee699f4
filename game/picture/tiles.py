"""The board up close: a stamp for each square, shared by all that look alike."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board import BoolGrid, IntArray, Square
from game.picture.fonts import Face, Font
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Polygon, Shape, Stamp, Stamps, Text
from game.picture.stamps import disc, ring, shared
from game.picture.style import LIGHT, Colour, Style, Theme, layer_colour, mix
from game.runs.scene import Region, Scene, typical_depth

SMALLEST_NUMBER = 8  # This is in pixels.
FLAGS = 11  # These are the low bits of a square's code. Its estimate and value are above them.
ESTIMATE_BITS = 20
BITS = [bits[::-1] for bits in product((False, True), repeat=FLAGS)]  # The lowest comes first.


class Inlay(NamedTuple):
    """A shape on a square. The frontier's is smaller and outlined, and the flag's wave is round."""

    colour: Colour
    edge: Colour | None = None
    size: float = 1.0
    is_round: bool = False


def frontier_inlay(
    theme: Theme, needed: bool = True, growth: float = 1.0, from_flag: bool = False
) -> Inlay:
    colours = (theme.frontier, theme.frontier_edge) if needed else (theme.well, theme.quiet)
    return Inlay(*colours, 0.86 * (0.5 + growth / 2), from_flag)


def tinted_inlay(theme: Theme) -> Inlay:
    return Inlay(theme.tint, theme.path, 0.94)


@shared
def open_tile(
    style: Style, side: int, ground: Colour, inlay: Inlay | None, label: str, ink: Colour
) -> Stamp:
    whole = Area(0, 0, side, side)
    shapes: list[Shape] = [Box(whole, ground)]
    if inlay and inlay.edge:
        radius = side * (0.5 if inlay.is_round else 0.17 if inlay.size < 0.9 else 0.03)
        inner = whole.grown(-round(side * (1 - inlay.size) / 2))
        shapes.append(Box(inner, inlay.colour, radius, inlay.edge, max(1, side / 38)))
    elif inlay:
        gap = max(1, side // 34)
        inner = Area(gap // 2, gap // 2, side - gap, side - gap)
        shapes.append(Box(inner, inlay.colour, side * (0.5 if inlay.is_round else 0.045)))
    return Stamp(side, side, shapes + _number(style, side, label, ink))


@shared
def barrier_tile(
    style: Style,
    side: int,
    label: str = "",
    hit: bool = False,
    opening: bool = False,
    is_wall: bool = False,
) -> Stamp:
    theme = style.theme
    hatching = [] if is_wall else _hatching(side, theme.hatch)  # A maze's walls are solid.
    shapes = [Box(Area(0, 0, side, side), theme.barrier), *hatching]
    tile = Stamp(side, side, shapes + _number(style, side, label, theme.light_square))
    if hit and not label:  # It gets only a dot, since there may be hundreds.
        dot = side - 2 * round(side * 0.39)
        tile = tile.under(disc(dot, mix(theme.barrier, theme.light_square, 0.6)))
    if opening:
        tile = tile.under(ring(side - 2 * (side // 24), theme.frontier, max(2.5, side / 15)))
    return tile


@shared
def roadblock(side: int, theme: Theme) -> Stamp:
    """Return a player's own barrier. It looks set down on its square, and not built in."""
    at, white = Area(0, 0, side, side).at, LIGHT.panel
    block = Area(0, 0, side, side).grown(-round(side * 0.06))
    shapes: list[Shape] = [
        Box(block, mix(theme.placed, LIGHT.text, 0.35), side * 0.16),
        Box(block._replace(h=block.h - round(side * 0.06)), theme.placed, side * 0.16),
    ]
    for left in (0.18, 0.38, 0.58):
        corners = (left, 0.64), (left + 0.13, 0.3), (left + 0.24, 0.3), (left + 0.11, 0.64)
        shapes.append(Polygon([at(*corner) for corner in corners], white))
    return Stamp(side, side, shapes)


@shared
def _placed_tile(theme: Theme, side: int) -> Stamp:
    ground = Stamp(side, side, [Box(Area(0, 0, side, side), theme.light_square)])
    return ground.under(roadblock(side, theme))


def _hatching(side: int, colour: Colour) -> list[Shape]:
    stripes = min(4, max(2, side // 12))  # A whole number lets neighbours' stripes join.
    half = max(1.2, side / 48) * 0.7
    bands: list[Shape] = []
    for step in range(2 * stripes + 1):
        # A band holds the points whose x + y lies between two sums.
        sums = [min(max(side * step / stripes + way, 0), 2 * side) for way in (-half, 0, half)]
        upper = [(min(total, side), max(total - side, 0)) for total in sums]
        bands.append(Polygon([*upper, *((y, x) for x, y in reversed(upper))], colour))
    return bands


def _number(style: Style, side: int, label: str, ink: Colour) -> list[Shape]:
    size = min(max(side * 0.36, 15) * style.text_scale, side * 0.62)
    room = side * (0.72 if "+" in label and side > 40 else 0.8)
    font = style.ruler.shrunk_to_fit(label, Font(Face.SEMIBOLD, round(size)), round(room))
    if not label or font.size < SMALLEST_NUMBER:
        return []
    return [Text(label, (side / 2, side / 2), font, ink, CENTRE)]


def label_of(scene: Scene, square: Square) -> str:
    numbers = scene.numbers
    if numbers is None or not 0 <= numbers.order[square] <= numbers.now:
        return _label(scene, None)
    estimate = -1 if numbers.estimates is None else int(numbers.estimates[square])
    return _label(scene, int(numbers.values[square]), estimate)


def _label(scene: Scene, value: int | None, estimate: int = -1) -> str:
    if scene.shows_grid:
        return "0" if value is None else "1"
    if value is None:
        return ""
    if value < 0 and scene.numbers:
        return scene.numbers.none
    if scene.numbers and scene.numbers.only_estimates:
        return f"≈{estimate}"
    return str(value) if estimate < 0 else f"{value}+{estimate}"


def tiles(
    style: Style, placement: Placement, scene: Scene, growth: float = 1.0, traced: float = 1.0
) -> Stamps:
    """`growth` goes from 0 to 1 as this step's squares come in, and `traced` as the path does."""
    region, side = placement.visible, int(placement.cell)
    codes = _codes(scene, region, growth < 1, traced)
    looks, look_of = np.unique(codes.ravel(), return_inverse=True)
    depth = typical_depth(scene.board)
    if scene.sweeps and scene.numbers:  # It hides no answer, so its shades can span all its layers.
        depth = max(depth, int(scene.numbers.values.max()) + 3)
    stamps = [_tile(style, scene, side, code, growth, depth) for code in looks.tolist()]
    rows, cols = np.indices(codes.shape).reshape(2, -1) * side
    left, top = placement.left + region.cols.start * side, placement.top + region.rows.start * side
    corners = zip((left + cols).tolist(), (top + rows).tolist(), strict=True)
    return Stamps(list(zip(map(stamps.__getitem__, look_of.tolist()), corners, strict=True)))


def _codes(scene: Scene, region: Region, growing: bool, traced: float) -> NDArray[np.int64]:
    """Squares that look alike get one code, so each look is worked out once, not once a square."""
    barriers = scene.board.barriers[region]
    rows, cols = (np.arange(side.start, side.stop) for side in region)
    nothing = np.zeros(barriers.shape, dtype=bool)

    def part_of(grid: BoolGrid | None) -> BoolGrid:
        return nothing if grid is None else grid[region]

    shown, new, from_flag, label = nothing, nothing, nothing, np.zeros(barriers.shape, np.int64)
    if numbers := scene.numbers:
        order = numbers.order[region]
        shown = (order >= 0) & (order <= numbers.now)
        new, from_flag = order > numbers.now - numbers.new, part_of(numbers.from_flag)
        label = numbers.values[region].astype(np.int64) << ESTIMATE_BITS
        if numbers.estimates is not None:
            label += numbers.estimates[region] + 1
    if scene.only_tinted and scene.tinted is not None:
        shown = shown & scene.tinted[region]
    flags = (
        _as_grid(scene.placed, region),
        barriers,
        np.add.outer(rows, cols) % 2 == 1,
        shown,
        _as_grid(scene.frontier, region),
        shown & new & growing,
        shown & from_flag,
        part_of(scene.tinted),
        part_of(scene.barriers_hit),
        part_of(scene.openings),
        _covered(scene, region, traced),
    )
    bits = np.stack(flags, axis=-1) @ (1 << np.arange(FLAGS))
    codes: NDArray[np.int64] = np.where(shown, label, 0) << FLAGS | bits
    return codes


def first_traced(path: IntArray, traced: float) -> int:
    """A path is drawn back from its end. This is the step that it has got to."""
    return math.floor(len(path) * (1 - traced))


def _covered(scene: Scene, region: Region, traced: float) -> BoolGrid:
    """Return the squares under a piece or a path's disc, where a wide label would stick out."""
    covered = _as_grid(np.array([scene.board.source, scene.board.destination]), region)
    beside = _as_grid(scene.true_path, region)  # There the disc steps aside.
    for path in (scene.path, scene.mistaken_path):
        covered |= _as_grid(path[first_traced(path, traced) :], region) & ~beside
    return covered


def _tile(style: Style, scene: Scene, side: int, code: int, growth: float, depth: int) -> Stamp:
    label_code, flags = divmod(code, 1 << FLAGS)
    placed, barrier, dark, shown, frontier, growing, from_flag, *others = BITS[flags]
    tinted, hit, opening, covered = others
    value, estimate = divmod(label_code, 1 << ESTIMATE_BITS)
    if placed:
        return _placed_tile(style.theme, side)
    in_maze = scene.board.moves.has_walls
    if barrier:
        return barrier_tile(style, side, "1" if scene.shows_grid else "", hit, opening, in_maze)
    theme, inlay = style.theme, None
    ground, ink = theme.dark_square if dark else theme.light_square, theme.text
    if in_maze:  # Its floor is ruled, and not chequered.
        ground, inlay = theme.dark_square, Inlay(theme.light_square)
    if frontier:
        inlay = frontier_inlay(theme, scene.frontier_needed, growth if growing else 1, from_flag)
        ink = theme.on_frontier if scene.frontier_needed else theme.quiet
    elif tinted:
        inlay = tinted_inlay(theme)
    elif shown and value >= 0:
        inlay = Inlay(layer_colour(theme, value, depth, from_flag), is_round=from_flag)
        ground = theme.light_square
    else:
        ink = theme.quiet
    label = "" if covered else _label(scene, value if shown else None, estimate - 1)
    if len(label) * SMALLEST_NUMBER * 0.55 > side * 0.8:  # It won't fit, so share a plain stamp.
        label = ""
    return open_tile(style, side, ground, inlay, label, ink)


def _as_grid(squares: IntArray, region: Region) -> BoolGrid:
    grid = np.zeros([side.stop - side.start for side in region], dtype=bool)
    if len(squares):
        rows, cols = squares[region.holds(squares)].T
        grid[rows - region.rows.start, cols - region.cols.start] = True
    return grid
