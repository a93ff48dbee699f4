"""The board up close: a stamp for each square, shared by all that look alike."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board import BoolGrid, IntArray, Square
from game.picture.fonts import Face, Font
from game.picture.placement import Placement
from game.picture.shades import ink_on, layer_colour
from game.picture.shapes import CENTRE, Area, Box, Polygon, Shape, Stamp, Text, Tiles
from game.picture.stamps import disc, ring, shared
from game.picture.style import Colour, Style, Theme, mix
from game.runs.scene import Region, Scene, typical_depth

SMALLEST_NUMBER = 8  # pixels
LARGEST_NUMBER = 34  # so that on a tiny board the numbers don't outshout the words
NO_ESTIMATE = -1


class Facts(NamedTuple):
    """What decides a square's look, besides its label."""

    is_barrier: bool = False
    is_dark: bool = False
    is_numbered: bool = False
    is_frontier: bool = False
    is_growing: bool = False
    is_from_flag: bool = False
    is_tinted: bool = False
    was_run_into: bool = False
    is_opening: bool = False
    is_covered: bool = False


# A square's code is one integer: a bit for each fact, above those its estimate, and then its value.
FACT_BITS = len(Facts._fields)
BIT_VALUES = 1 << np.arange(FACT_BITS)
ESTIMATE_BITS = 20


class Inlay(NamedTuple):
    """A shape on a square. The frontier's is smaller and outlined, and the flag's wave is round."""

    colour: Colour
    edge: Colour | None = None
    size: float = 1.0
    is_round: bool = False


def frontier_inlay(
    theme: Theme, needed: bool = True, growth: float = 1.0, from_flag: bool = False
) -> Inlay:
    size = 0.86 * (0.5 + growth / 2)
    if needed:
        return Inlay(theme.frontier, theme.frontier_edge, size, from_flag)
    return Inlay(theme.well, theme.quiet, size, from_flag)


def tinted_inlay(theme: Theme) -> Inlay:
    return Inlay(theme.tint, theme.path, 0.94)


@shared
def open_tile(
    style: Style, side: int, ground: Colour, inlay: Inlay | None, label: str, ink: Colour
) -> Stamp:
    shapes: list[Shape] = [Box(Area(0, 0, side, side), ground)]
    if inlay:
        shapes.append(_inlay_box(inlay, side))
    return Stamp(side, side, shapes + _number(style, side, label, ink))


def _inlay_box(inlay: Inlay, side: int) -> Box:
    if inlay.is_round:
        radius = side / 2
    elif inlay.size < 0.9:
        radius = side * 0.17
    else:
        radius = side * 0.05
    if inlay.edge:
        area = Area(0, 0, side, side).grown(-round(side * (1 - inlay.size) / 2))
        return Box(area, inlay.colour, radius, inlay.edge, max(1, side / 38))
    gap = max(1, side // 34)
    return Box(Area(gap // 2, gap // 2, side - gap, side - gap), inlay.colour, radius)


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
    shapes: list[Shape] = [Box(Area(0, 0, side, side), theme.barrier)]
    if not is_wall:  # a maze's walls are solid
        shapes += _hatching(side, theme.hatch)
    tile = Stamp(side, side, shapes + _number(style, side, label, theme.light_square))
    if hit and not label:  # only a dot, since there may be hundreds
        dot = side - 2 * round(side * 0.39)
        tile = tile.under(disc(dot, mix(theme.barrier, theme.light_square, 0.6)))
    if opening:
        tile = tile.under(ring(side - 2 * (side // 24), theme.frontier, max(2.5, side / 15)))
    return tile


def _hatching(side: int, colour: Colour) -> list[Shape]:
    stripes = min(4, max(2, side // 12))  # a whole number lets neighbours' stripes join
    half_width = max(1.2, side / 48) * 0.7
    bands: list[Shape] = []
    for step in range(2 * stripes + 1):
        # A band holds the points whose x + y lies between two sums.
        middle = side * step / stripes
        sums = [min(max(middle + offset, 0), 2 * side) for offset in (-half_width, 0, half_width)]
        upper_end = [(min(total, side), max(total - side, 0)) for total in sums]
        lower_end = [(y, x) for x, y in reversed(upper_end)]
        bands.append(Polygon(upper_end + lower_end, colour))
    return bands


def number_font(style: Style, side: int, label: str) -> Font:
    size = min(max(side * 0.36, 15) * style.text_scale, side * 0.56)
    size = min(size, style.px(LARGEST_NUMBER) * max(1, style.text_scale / 1.5))
    is_a_sum = "+" in label
    room = side * (0.72 if is_a_sum and side > 40 else 0.8)
    return style.ruler.shrunk_to_fit(label, Font(Face.SEMIBOLD, round(size)), round(room))


def _number(style: Style, side: int, label: str, ink: Colour) -> list[Shape]:
    font = number_font(style, side, label)
    if not label or font.size < SMALLEST_NUMBER:
        return []
    return [Text(label, (side / 2, side / 2), font, ink, CENTRE)]


def label_of(scene: Scene, square: Square) -> str:
    numbers = scene.numbers
    if numbers is None or not numbers.shows(square):
        return _label(scene, None)
    estimate = NO_ESTIMATE if numbers.estimates is None else int(numbers.estimates[square])
    return _label(scene, int(numbers.values[square]), estimate)


def _label(scene: Scene, value: int | None, estimate: int = NO_ESTIMATE) -> str:
    if scene.shows_grid:
        return "0" if value is None else "1"
    if value is None or scene.numbers is None:
        return ""
    if value < 0:
        return scene.numbers.none
    if scene.numbers.only_estimates:
        return f"≈{estimate}"
    if estimate == NO_ESTIMATE:
        return str(value)
    return f"{value}+{estimate}"


def tiles(
    style: Style, placement: Placement, scene: Scene, growth: float = 1.0, traced: float = 1.0
) -> Tiles:
    """`growth` goes from 0 to 1 as this step's squares come in, and `traced` as the path does."""
    region = placement.visible
    side = int(placement.cell)
    codes = _codes(scene, region, growth < 1, traced)
    looks, look_of_square = np.unique(codes.ravel(), return_inverse=True)
    stamps = [_tile(style, scene, side, code, growth) for code in looks.tolist()]
    corner = placement.left + region.cols.start * side, placement.top + region.rows.start * side
    return Tiles(stamps, look_of_square.reshape(codes.shape), corner, side)


def colour_of(theme: Theme, scene: Scene, square: Square) -> Colour:
    """Return the colour in the middle of an open square, for what must stand out against it."""
    numbers = scene.numbers
    is_tinted = scene.tinted is not None and bool(scene.tinted[square])
    is_hidden = scene.only_tinted and scene.tinted is not None and not is_tinted
    is_frontier = bool((scene.frontier == square).all(axis=1).any())
    facts = Facts(is_frontier=is_frontier, is_tinted=is_tinted)
    value = None
    if numbers and numbers.shows(square) and not is_hidden:
        value = int(numbers.values[square])
        if numbers.from_flag is not None:
            facts = facts._replace(is_from_flag=bool(numbers.from_flag[square]))
    inlay = _inlay(theme, scene, facts, value, growth=1.0)
    return inlay.colour if inlay else theme.light_square


def _codes(scene: Scene, region: Region, growing: bool, traced: float) -> NDArray[np.int64]:
    """Squares that look alike get one code, so each look is worked out once, not once a square."""
    barriers = scene.board.barriers[region]
    rows, cols = (np.arange(side.start, side.stop) for side in region)
    nowhere = np.zeros(barriers.shape, dtype=bool)

    def part_of(grid: BoolGrid | None) -> BoolGrid:
        return nowhere if grid is None else grid[region]

    numbered = nowhere
    new = nowhere
    from_flag = nowhere
    labels = np.zeros(barriers.shape, np.int64)
    if numbers := scene.numbers:
        order = numbers.order[region]
        numbered = (order >= 0) & (order <= numbers.now)
        new = order > numbers.now - numbers.new
        from_flag = part_of(numbers.from_flag)
        labels = numbers.values[region].astype(np.int64) << ESTIMATE_BITS
        if numbers.estimates is not None:
            labels += numbers.estimates[region] - NO_ESTIMATE
    if scene.only_tinted and scene.tinted is not None:
        numbered = numbered & scene.tinted[region]
    facts = (  # in the order of `Facts`
        barriers,
        np.add.outer(rows, cols) % 2 == 1,
        numbered,
        _as_grid(scene.frontier, region),
        numbered & new & growing,
        numbered & from_flag,
        part_of(scene.tinted),
        part_of(scene.barriers_hit),
        part_of(scene.openings),
        _covered(scene, region, traced),
    )
    bits = np.stack(facts, axis=-1) @ BIT_VALUES
    codes: NDArray[np.int64] = np.where(numbered, labels, 0) << FACT_BITS | bits
    return codes


@shared
def _decoded(code: int) -> tuple[Facts, int | None, int]:
    """Return a square's facts, its value if it shows one, and its estimate."""
    facts = Facts(*(bool(code >> bit & 1) for bit in range(FACT_BITS)))
    value, estimate = divmod(code >> FACT_BITS, 1 << ESTIMATE_BITS)
    if not facts.is_numbered:
        return facts, None, NO_ESTIMATE
    return facts, value, estimate + NO_ESTIMATE


def first_traced(path: IntArray, traced: float) -> int:
    """A path is drawn back from its end. Return the index that it has got to."""
    return math.floor(len(path) * (1 - traced))


def _covered(scene: Scene, region: Region, traced: float) -> BoolGrid:
    """Return the squares under a piece or a path's disc, where a wide label would stick out."""
    covered = _as_grid(np.array([scene.knight, scene.board.destination]), region)
    for path in (scene.path, scene.mistaken_path):
        if len(path):
            has_disc = _as_grid(path[first_traced(path, traced) :], region)
            disc_steps_aside = _as_grid(scene.true_path, region)
            covered |= has_disc & ~disc_steps_aside
    return covered


def _tile(style: Style, scene: Scene, side: int, code: int, growth: float) -> Stamp:
    facts, value, estimate = _decoded(code)
    in_maze = scene.board.moves.has_walls
    if facts.is_barrier:
        label = "1" if scene.shows_grid else ""
        return barrier_tile(style, side, label, facts.was_run_into, facts.is_opening, in_maze)

    label = _label(scene, value, estimate)
    can_fit = len(label) * SMALLEST_NUMBER * 0.55 <= side * 0.8
    if facts.is_covered or not can_fit:
        label = ""
    inlay = _inlay(style.theme, scene, facts, value, growth)
    return _coloured_tile(style, side, inlay, label, facts.is_dark, in_maze)


@shared
def _coloured_tile(
    style: Style, side: int, inlay: Inlay | None, label: str, is_dark: bool, in_maze: bool
) -> Stamp:
    """Choose the ground and the ink that go with an inlay."""
    theme = style.theme
    ground = theme.dark_square if is_dark or in_maze else theme.light_square
    ink = theme.quiet
    if inlay is None and in_maze:  # its floor is ruled, and not chequered
        inlay = Inlay(theme.light_square)
    elif inlay and inlay.colour != theme.well:
        ink = ink_on(inlay.colour)
        if inlay.edge is None:
            ground = theme.light_square
    return open_tile(style, side, ground, inlay, label, ink)


def _inlay(
    theme: Theme, scene: Scene, facts: Facts, value: int | None, growth: float
) -> Inlay | None:
    if facts.is_frontier:
        growth = growth if facts.is_growing else 1
        return frontier_inlay(theme, scene.frontier_needed, growth, facts.is_from_flag)
    if facts.is_tinted:
        return tinted_inlay(theme)
    if value is None or value < 0:
        return None
    colour = layer_colour(theme, value, typical_depth(scene.board), facts.is_from_flag)
    return Inlay(colour, is_round=facts.is_from_flag)


def _as_grid(squares: IntArray, region: Region) -> BoolGrid:
    """Return a grid of the region, in which these squares are set."""
    grid = np.zeros([side.stop - side.start for side in region], dtype=bool)
    if len(squares):
        rows, cols = squares[region.holds(squares)].T
        grid[rows - region.rows.start, cols - region.cols.start] = True
    return grid
