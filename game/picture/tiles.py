"""Draws the board's squares as tiles. Squares that are drawn alike share one tile.

A tile is a small picture, `side` pixels wide. It has a ground colour, perhaps a fill (a coloured
shape that shows what the search has done there), and perhaps a label. A square's value is usually
its distance. A square's code is an integer that holds all that its tile shows.
A tinted square is one that the scene highlights in pink, such as a square on a shortest path.
`grown_share` goes from 0 to 1 as a step's new squares appear, and `path_share` as a path is drawn.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board import BoolGrid, IntArray, Square
from game.picture.fonts import Face, Font
from game.picture.graphics import cached_graphic, disc, ring
from game.picture.placement import Placement
from game.picture.shades import layer_colour, text_colour_on
from game.picture.shapes import CENTRE, Area, Box, Graphic, Shape, Text, Tiles
from game.picture.style import Colour, Style, Theme, mix
from game.runs.scene import Numbers, Region, Scene, typical_depth

MIN_FONT_SIZE = 9  # pixels
LARGEST_NUMBER = 34  # so that on a tiny board the numbers are no larger than the words
SMALLEST_OUTLINED_SQUARE = 26  # on a smaller square, an outline would make yellow seem brown
NO_ESTIMATE = -1

# Mud. These are shares of a square's side.
MUD_BORDER = 0.13  # the mud that shows around a visited square's colour
MUD_LABEL_HEIGHT = 0.26
MUD_FONT_SIZE = 0.21
MUD_SPECKS = ((0.22, 0.24), (0.56, 0.16), (0.8, 0.36), (0.44, 0.46), (0.18, 0.6), (0.68, 0.62))


class SquareState(NamedTuple):
    """What decides how a square is drawn, besides its numbers."""

    is_barrier: bool = False
    is_dark: bool = False
    is_numbered: bool = False
    is_frontier: bool = False  # it is in the queue
    is_growing: bool = False  # it was visited in this step
    is_fading: bool = False  # its layer has just been dequeued
    is_from_destination: bool = False  # the search from the destination visited it
    is_tinted: bool = False
    blocked_a_move: bool = False
    would_open_a_path: bool = False  # if this barrier were removed
    is_label_covered: bool = False  # by the piece, the flag or a path's numbered disc


STATE_BITS = len(SquareState._fields)
COST_BITS = 4
ESTIMATE_BITS = 20


class Fill(NamedTuple):
    """The coloured shape on a square. It is round for a search from the destination."""

    colour: Colour
    edge: Colour | None = None
    size: float = 1.0  # as a share of its full size
    is_round: bool = False


def frontier_fill(
    theme: Theme, needed: bool = True, size: float = 1.0, from_destination: bool = False
) -> Fill:
    """Return the fill of a square in the queue. It is grey if the search ended without it."""
    if needed:
        return Fill(theme.frontier, theme.frontier_edge, size, from_destination)
    return Fill(theme.sunken, theme.quiet, size, from_destination)


def tinted_fill(theme: Theme) -> Fill:
    return Fill(theme.tint, theme.path, size=0.86)


@cached_graphic
def open_tile(
    style: Style, side: int, ground: Colour, fill: Fill | None, label: str = ""
) -> Graphic:
    """Return the tile of an open square, `side` pixels wide, with `fill` over a `ground` colour."""
    shapes: list[Shape] = [Box(Area(0, 0, side, side), ground)]
    if fill:
        shapes.append(_fill_box(style, fill, _inside_gap(side), side))
    return Graphic(side, side, shapes + _label_text(style, side, label, _text_colour(style, fill)))


@cached_graphic
def mud_tile(
    style: Style, side: int, cost: int | None, fill: Fill | None, label: str = ""
) -> Graphic:
    """Return the tile of a mud square: specks of mud around `fill`, and the `cost` underneath."""
    theme = style.theme
    whole = Area(0, 0, side, side)
    shapes: list[Shape] = [Box(whole, theme.mud)]
    speck_colour = mix(theme.mud, theme.on_mud, 0.22)
    radius = side / 30
    for across, down in MUD_SPECKS:
        x, y = whole.at(across, down)
        speck = Area(x - radius, y - radius, 2 * radius, 2 * radius)
        shapes.append(Box(speck, speck_colour, radius=side))  # Huge corners make a box a dot.

    inside = whole.grown(-round(side * MUD_BORDER))
    cost_shapes = cost_label(style, whole, cost) if cost else []
    if cost_shapes:  # A tiny tile shows no cost. Otherwise the fill must stop above the cost.
        shapes += cost_shapes
        cost_top = round(side * (1 - MUD_LABEL_HEIGHT))
        inside = Area(inside.x, inside.y, inside.w, cost_top - inside.y)
    if fill:
        shapes.append(_fill_box(style, fill, inside, side))
    return Graphic(side, side, shapes + _label_text(style, side, label, _text_colour(style, fill)))


def cost_area(square: Area) -> Area:
    """Return where mud's cost is written. An arrow has room to pass at its right."""
    left, top = square.at(0.08, 1 - MUD_LABEL_HEIGHT)
    return Area(left, top, square.w * 0.65, square.bottom - top)


def cost_label(style: Style, square: Area, cost: int) -> list[Shape]:
    """Return the words such as "cost 5" on a mud square, or nothing if they would be too small."""
    font = Font(Face.SEMIBOLD, min(round(square.w * MUD_FONT_SIZE), style.px(22)))
    if font.size < MIN_FONT_SIZE:
        return []
    area = cost_area(square)
    words = Text(f"cost {cost}", area.centre, font, style.theme.on_mud, CENTRE)
    return [Box(area, style.theme.mud), words]


@cached_graphic
def barrier_tile(
    style: Style,
    side: int,
    label: str = "",
    blocked_a_move: bool = False,
    would_open_a_path: bool = False,  # if this barrier were removed
) -> Graphic:
    """Return a barrier's tile. A dot or a ring on it helps to explain why there is no path."""
    theme = style.theme
    ground = Box(Area(0, 0, side, side), theme.barrier)
    tile = Graphic(side, side, [ground, *_label_text(style, side, label, theme.light_square)])
    if blocked_a_move and not label:
        margin = round(side * 0.39)
        dot = disc(side - 2 * margin, fill=mix(theme.barrier, theme.light_square, 0.6))
        tile = tile.with_on_top(dot)
    if would_open_a_path:
        margin = side // 24
        yellow_ring = ring(side - 2 * margin, theme.frontier, stroke=max(2.5, side / 15))
        tile = tile.with_on_top(yellow_ring)
    return tile


def _inside_gap(side: int) -> Area:
    """Return a square's area without the thin gap that separates it from its neighbours."""
    gap = max(1, side // 30)
    return Area(gap // 2, gap // 2, side - gap, side - gap)


def _fill_box(style: Style, fill: Fill, area: Area, side: int) -> Box:
    area = area.grown(-round(area.h * (1 - fill.size) / 2))
    radius = side / 2 if fill.is_round else side * 0.07
    is_small = side < style.px(SMALLEST_OUTLINED_SQUARE)
    is_yellow = fill.colour == style.theme.frontier
    if fill.edge and not (is_small and is_yellow):
        return Box(area, fill.colour, radius, fill.edge, max(1.5, side / 28))
    return Box(area, fill.colour, radius)


def _text_colour(style: Style, fill: Fill | None) -> Colour:
    if fill is None or fill.colour in (style.theme.sunken, style.theme.light_square):
        return style.theme.quiet
    return text_colour_on(fill.colour)


def number_font(style: Style, side: int, label: str) -> Font:
    wanted = max(side * 0.36, 15) * style.text_scale
    most_for_square = side * 0.56
    most_for_window = style.px(LARGEST_NUMBER) * max(1, style.text_scale / 1.5)
    size = min(wanted, most_for_square, most_for_window)
    is_a_sum = "+" in label
    room = side * (0.72 if is_a_sum and side > 40 else 0.8)
    return style.ruler.shrunk_to_fit(label, Font(Face.SEMIBOLD, round(size)), round(room))


def _label_text(style: Style, side: int, label: str, colour: Colour) -> list[Shape]:
    font = number_font(style, side, label)
    if not label or font.size < MIN_FONT_SIZE:
        return []
    return [Text(label, (side / 2, side / 2), font, colour, CENTRE)]


def label_of(scene: Scene, square: Square) -> str:
    numbers = scene.numbers
    if numbers is None or not numbers.shows(square):
        return _label(scene, None)
    estimate = NO_ESTIMATE if numbers.estimates is None else int(numbers.estimates[square])
    return _label(scene, int(numbers.values[square]), estimate)


def _label(scene: Scene, value: int | None, estimate: int = NO_ESTIMATE) -> str:
    """Return a square's text, such as "3", or "3+2" with A*'s estimate. None means unvisited."""
    if scene.shows_input_grid:  # the input's own 0s and 1s, in which a visited square is set to 1
        return "0" if value is None else "1"
    if value is None or scene.numbers is None:
        return ""
    if value < 0:  # no path reaches it; this is usually written ∞
        return scene.numbers.unreached_text
    if scene.numbers.shows_only_estimates:
        return f"≈{estimate}"
    if estimate == NO_ESTIMATE:
        return str(value)
    return f"{value}+{estimate}"


def tiles(
    style: Style,
    placement: Placement,
    scene: Scene,
    grown_share: float = 1.0,
    path_share: float = 1.0,
) -> Tiles:
    """Return the tiles of the squares in view. One graphic is made for each distinct code."""
    region = placement.visible_region
    side = int(placement.square_px)
    codes = _square_codes(scene, region, is_animating=grown_share < 1, path_share=path_share)
    # For example, the codes [7, 3, 7] give the distinct codes [3, 7] and the indices [1, 0, 1].
    distinct_codes, indices = np.unique(codes.ravel(), return_inverse=True)
    graphics = [_tile(style, scene, side, code, grown_share) for code in distinct_codes.tolist()]
    corner = placement.left + region.cols.start * side, placement.top + region.rows.start * side
    return Tiles(graphics, indices.reshape(codes.shape), corner, side)


def colour_of(theme: Theme, scene: Scene, square: Square) -> Colour:
    """Return the colour of an open square, so that a piece or a number on it can contrast."""
    numbers = scene.numbers
    is_tinted = scene.tinted is not None and bool(scene.tinted[square])
    is_frontier = bool((scene.frontier == square).all(axis=1).any())  # Is it in the queue?
    state = SquareState(is_frontier=is_frontier, is_tinted=is_tinted)
    is_hidden = _hides_untinted(scene) and not is_tinted  # Then it is drawn as unvisited.
    value = None
    if numbers and numbers.shows(square) and not is_hidden:
        value = int(numbers.values[square])
        if numbers.from_destination is not None:
            state = state._replace(is_from_destination=bool(numbers.from_destination[square]))
    fill = _fill(theme, scene, state, value, grown_share=1.0)  # as when its animation has ended
    return fill.colour if fill else theme.light_square


def _hides_untinted(scene: Scene) -> bool:
    return scene.shows_only_tinted and scene.tinted is not None


def _square_codes(
    scene: Scene, region: Region, is_animating: bool, path_share: float
) -> NDArray[np.int64]:
    """Pack what each square in `region` shows into one integer, which `_decoded` unpacks.

    From the highest bits to the lowest, a code holds: value | estimate | cost | state.
    """
    states = _square_states(scene, region, is_animating, path_share)
    codes = np.zeros(states["is_numbered"].shape, np.int64)
    if numbers := scene.numbers:
        codes += numbers.values[region]
        codes <<= ESTIMATE_BITS
        if numbers.estimates is not None:
            codes += numbers.estimates[region] + 1  # NO_ESTIMATE is -1, so it is stored as 0.
        codes[~states["is_numbered"]] = 0  # An unvisited square shows neither number.
    codes <<= COST_BITS
    codes |= 1 if scene.board.costs is None else scene.board.costs[region]  # 1 without mud
    for name in reversed(SquareState._fields):  # one bit for each field
        codes <<= 1
        codes |= states[name]
    return codes


def _square_states(
    scene: Scene, region: Region, is_animating: bool, path_share: float
) -> dict[str, BoolGrid]:
    """Return a grid for each field of `SquareState`, saying where in `region` it is true."""
    barriers = scene.board.barriers[region]
    rows, cols = (np.arange(span.start, span.stop) for span in region)
    nowhere = np.zeros(barriers.shape, dtype=bool)

    def in_region(grid: BoolGrid | None) -> BoolGrid:
        return nowhere if grid is None else grid[region]

    visited = just_visited = just_dequeued = from_destination = nowhere
    if scene.numbers:
        visited, just_visited, just_dequeued = _visits(scene.numbers, region)
        from_destination = in_region(scene.numbers.from_destination)
    if _hides_untinted(scene):  # To make the tinted squares stand out, draw the rest as unvisited.
        visited = visited & in_region(scene.tinted)
    return {
        "is_barrier": barriers,
        "is_dark": np.add.outer(rows, cols) % 2 == 1,  # row + col is odd, as on a chessboard
        "is_numbered": visited,
        "is_frontier": _as_grid(scene.frontier, region),
        "is_growing": visited & just_visited & is_animating,
        "is_fading": visited & just_dequeued & is_animating,
        "is_from_destination": visited & from_destination,
        "is_tinted": in_region(scene.tinted),
        "blocked_a_move": in_region(scene.barriers_hit),
        "would_open_a_path": in_region(scene.openings),
        "is_label_covered": _covered_labels(scene, region, path_share),
    }


def _visits(numbers: Numbers, region: Region) -> tuple[BoolGrid, BoolGrid, BoolGrid]:
    """Return the squares visited so far, those that this step visited, and its dequeued layer."""
    visit_time = numbers.numbered_at[region]  # -1 means never
    visited = (visit_time >= 0) & (visit_time <= numbers.now)
    step_start_time = numbers.now - numbers.step_duration
    steps_by_layer = numbers.numbered_at is numbers.values  # A square's time is its layer.
    dequeued_layer = (visit_time == numbers.now - 1) & steps_by_layer
    return visited, visited & (visit_time > step_start_time), dequeued_layer


@cached_graphic
def _decoded(code: int) -> tuple[SquareState, int, int | None, int]:
    """Return a square's state, its cost, its value if it shows one, and its estimate."""
    state = SquareState(*(bool(code >> bit & 1) for bit in range(STATE_BITS)))
    label, cost = divmod(code >> STATE_BITS, 1 << COST_BITS)
    if not state.is_numbered:
        return state, cost, None, NO_ESTIMATE
    value, estimate = divmod(label, 1 << ESTIMATE_BITS)
    return state, cost, value, estimate - 1


def first_index_drawn(path: IntArray, path_share: float) -> int:
    """Return the first index of `path` to draw, when its last `path_share` share is drawn."""
    return math.floor(len(path) * (1 - path_share))


def _covered_labels(scene: Scene, region: Region, path_share: float) -> BoolGrid:
    """Return the squares under a piece or a path's disc, where a wide label would stick out."""
    covered = _as_grid(np.array([scene.piece_square, scene.board.destination]), region)
    for path in (scene.path, scene.mistaken_path):
        if len(path) and not scene.board.has_mud:
            has_disc = _as_grid(path[first_index_drawn(path, path_share) :], region)
            disc_is_in_corner = _as_grid(scene.true_path, region)
            covered |= has_disc & ~disc_is_in_corner
    return covered


def _tile(style: Style, scene: Scene, side: int, code: int, grown_share: float) -> Graphic:
    """Return the tile for a square's `code`."""
    state, cost, value, estimate = _decoded(code)
    if state.is_barrier:
        label = "1" if scene.shows_input_grid else ""  # as in the input's grid of 0s and 1s
        return barrier_tile(style, side, label, state.blocked_a_move, state.would_open_a_path)

    fill = _fill(style.theme, scene, state, value, grown_share)
    label = _label(scene, value, estimate)
    has_only_begun_to_grow = fill is not None and fill.size < 0.6
    if state.is_label_covered or has_only_begun_to_grow:
        label = ""
    if cost > 1:  # The square is mud.
        return mud_tile(style, side, cost, fill, label)
    if scene.board.moves.has_walls:  # The board is a maze.
        return _maze_tile(style, side, fill, label)
    return _chess_tile(style, side, state.is_dark, fill, label)


def _maze_tile(style: Style, side: int, fill: Fill | None, label: str) -> Graphic:
    """Every square of a maze has a fill. The dark ground shows between the fills as grid lines."""
    theme = style.theme
    return open_tile(style, side, theme.dark_square, fill or Fill(theme.light_square), label)


def _chess_tile(style: Style, side: int, is_dark: bool, fill: Fill | None, label: str) -> Graphic:
    """The ground is light or dark in turn, but always light as a thin line around a full fill."""
    is_full = fill is not None and fill.size == 1
    ground = style.theme.dark_square if is_dark and not is_full else style.theme.light_square
    return open_tile(style, side, ground, fill, label)


def _fill(
    theme: Theme, scene: Scene, state: SquareState, value: int | None, grown_share: float
) -> Fill | None:
    """Return the fill of an open square in this `state`, or None if it is not yet visited."""
    if state.is_frontier:
        size = grown_share**2 if state.is_growing else 1  # Squaring makes the growth start slowly.
        is_still_searching = scene.is_search_running
        return frontier_fill(theme, is_still_searching, size, state.is_from_destination)
    if state.is_tinted:
        return tinted_fill(theme)
    if value is None or value < 0:
        return None
    colour = layer_colour(theme, value, typical_depth(scene.board), state.is_from_destination)
    if state.is_fading:  # It was just dequeued, so it fades from the queue's colour to its layer's.
        faded_share = min(1, 2 * grown_share)  # Fading is twice as fast as growing.
        colour = mix(theme.frontier, colour, faded_share)
    return Fill(colour, is_round=state.is_from_destination)


def _as_grid(squares: IntArray, region: Region) -> BoolGrid:
    grid = np.zeros([side.stop - side.start for side in region], dtype=bool)
    if len(squares):
        rows, cols = squares[region.contains_each(squares)].T
        grid[rows - region.rows.start, cols - region.cols.start] = True
    return grid
