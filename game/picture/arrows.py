"""Draws moves and paths as arrows. A path is an array with one (row, col) for each square."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.board import IntArray, Square
from game.picture.fonts import Face, Font
from game.picture.graphics import arrow_graphic, labelled_disc
from game.picture.placement import Placement
from game.picture.shapes import Area, Dots, Graphic, Graphics, Point, Shape
from game.picture.style import Colour, Style, Theme, mix
from game.picture.tiles import MIN_FONT_SIZE, first_index_drawn, label_of, number_font
from game.runs.scene import NO_SQUARES, Arrow, ArrowKind, Scene, arrows_between

DOT_SPACING = 1.2  # pixels between the dots of a path on tiny squares, or up to twice that
KNIGHT_MOVE_LENGTH = 2.24  # in squares
ALWAYS_FULL_LENGTH = ArrowKind.TO_PARENT, ArrowKind.PATH  # these arrows stay from step to step
END_GAP_IN_SQUARES = 0.27  # between an end of an arrow and its square's centre
BELOW_A_SUM = 0.24  # in squares, how far an arrow is moved to pass a label such as 2+3
BESIDE_A_COST = 0.31  # and to pass the cost on mud
LONGEST_MOVE = 2  # in rows or in columns
MIN_SQUARE_PX_FOR_DISCS = 36
SMALLEST_DISC = 21  # pixels; this still holds a number
MIN_SQUARE_PX_FOR_ARROWS = 22  # on smaller squares, arrows would only hide the colours


class Pen(NamedTuple):
    colour: Colour
    thickness: float  # as a share of a square
    dashed: bool = False
    outline: Colour | None = None  # so that the arrow stands out on any layer's colour


@lru_cache(maxsize=32)
def pen_for(theme: Theme, kind: ArrowKind) -> Pen:
    """Return how this kind of arrow looks. Its thickness is a share of a square's width."""
    return {
        ArrowKind.MOVE: Pen(theme.accent, thickness=0.05, outline=theme.panel),
        ArrowKind.LAYER: Pen(theme.arrow, thickness=0.034, outline=theme.on_arrow),
        ArrowKind.REFUSED: Pen(theme.quiet, thickness=0.028, dashed=True),
        ArrowKind.PATH: Pen(theme.path, thickness=0.07, outline=theme.panel),
        ArrowKind.OTHER_PATH: Pen(mix(theme.path, theme.tint, 0.4), thickness=0.022),
        ArrowKind.TRUE_PATH: Pen(theme.accent, thickness=0.05, outline=theme.panel),
        ArrowKind.MISTAKE: Pen(theme.mistake, thickness=0.055, dashed=True, outline=theme.panel),
        ArrowKind.WALKED: Pen(theme.text, thickness=0.045, outline=theme.panel),
        ArrowKind.BETTER: Pen(theme.correct, thickness=0.055, outline=theme.panel),
        ArrowKind.PARENT: Pen(theme.text, thickness=0.06, outline=theme.panel),
        ArrowKind.BACKTRACK: Pen(theme.mistake, thickness=0.055, dashed=True, outline=theme.panel),
        ArrowKind.TO_PARENT: Pen(mix(theme.text, theme.quiet, 0.6), thickness=0.026),
    }[kind]


def _thickness_and_head_length(style: Style, placement: Placement, pen: Pen) -> tuple[float, float]:
    # Arrows grow with the squares at first, and more slowly on very large squares.
    size = min(placement.square_px, 48 * style.scale + 0.3 * placement.square_px)
    thickness = max(1.6 * style.scale, pen.thickness * size)
    return thickness, thickness * 2.4 + size * 0.1


def has_room_for_arrows(placement: Placement) -> bool:
    return placement.square_px >= round(MIN_SQUARE_PX_FOR_ARROWS * placement.display_scale)


def _start_point(placement: Placement, scene: Scene, arrow: Arrow) -> Point:
    """Return the middle of an arrow's first square, moved aside if it would cover some words."""
    row, col = arrow.start
    end_row, end_col = arrow.end
    if row == end_row and scene.numbers and scene.numbers.estimates is not None:
        return placement.centre((row + BELOW_A_SUM, col))
    if col == end_col and scene.board.cost_of((min(row, end_row), col)) > 1:
        return placement.centre((row, col + BESIDE_A_COST))
    return placement.centre(arrow.start)


def arrowhead_area(style: Style, placement: Placement, scene: Scene, arrow: Arrow) -> Area:
    _, head = _thickness_and_head_length(style, placement, pen_for(style.theme, arrow.kind))
    x, y = _start_point(placement, scene, arrow)
    down = (arrow.end[0] - arrow.start[0]) * placement.square_px
    over = (arrow.end[1] - arrow.start[1]) * placement.square_px
    short_of_centre = placement.square_px * END_GAP_IN_SQUARES + head / 2
    along = 1 - short_of_centre / math.hypot(down, over)
    return Area.around((x + over * along, y + down * along), head, head)


def move_arrows(
    style: Style,
    placement: Placement,
    scene: Scene,
    arrows: Iterable[Arrow],
    grown_share: float = 1.0,
) -> Graphics:
    """Return the arrows as graphics. They grow from their tails as `grown_share` goes 0 to 1."""

    @cache  # Arrows of the same direction and kind share one graphic.
    def graphic_for(row_change: int, col_change: int, kind: ArrowKind) -> tuple[Graphic, Point]:
        length_share = 1 if kind in ALWAYS_FULL_LENGTH else grown_share
        return _move_graphic(style, placement, row_change, col_change, kind, length_share)

    placed: list[tuple[Graphic, Point]] = []
    for arrow in arrows:
        start, end, kind = arrow
        x, y = _start_point(placement, scene, arrow)
        graphic, (offset_x, offset_y) = graphic_for(end[0] - start[0], end[1] - start[1], kind)
        top_left = round(x + offset_x), round(y + offset_y)
        placed.append((graphic, top_left))
    return Graphics(placed)


def _move_graphic(
    style: Style,
    placement: Placement,
    row_change: int,
    col_change: int,
    kind: ArrowKind,
    length_share: float,
) -> tuple[Graphic, Point]:
    """Return a move's arrow, and the offset of its top left corner from the start square's centre.

    The arrow is drawn at `length_share` of its full length.
    """
    dx = col_change * placement.square_px
    dy = row_change * placement.square_px
    # These are shares of the move: 0 is the start square's centre, and 1 is the end square's.
    # The arrow leaves a gap at both ends, so that it doesn't cover the squares' numbers.
    tail = END_GAP_IN_SQUARES / math.hypot(row_change, col_change)
    full_tip = 1 - tail
    tip = tail + (full_tip - tail) * length_share
    middle = (tail + tip) / 2

    pen = pen_for(style.theme, kind)
    thickness, head = _thickness_and_head_length(style, placement, pen)
    tail_to_tip = round(dx * (tip - tail)), round(dy * (tip - tail))
    graphic = arrow_graphic(tail_to_tip, pen.colour, thickness, head, pen.dashed, pen.outline)
    return graphic, (dx * middle - graphic.w / 2, dy * middle - graphic.h / 2)


def parent_discs(style: Style, placement: Placement, scene: Scene, arrows: list[Arrow]) -> Graphics:
    """Return a numbered disc for each square where one of a layer's arrows starts.

    A knight's arrow crosses other squares, so without the disc its start would be unclear.
    """
    if placement.square_px < style.px(MIN_SQUARE_PX_FOR_DISCS):
        return Graphics([])
    theme = style.theme
    diameter = 2 * round(placement.square_px * END_GAP_IN_SQUARES)  # up to the arrows' tails
    parents = {arrow.start for arrow in arrows if arrow.kind is ArrowKind.LAYER}
    parents -= {scene.piece_square, scene.board.destination}  # The piece and the flag stand there.
    placed = []
    for parent in sorted(parents):
        label = label_of(scene, parent)
        usual_font = number_font(style, int(placement.square_px), label)
        font = style.ruler.shrunk_to_fit(label, usual_font, diameter * 0.8)
        disc = labelled_disc(diameter, theme.on_arrow, label, font, theme.arrow, edge=theme.arrow)
        area = Area.around(placement.centre(parent), diameter, diameter)
        placed.append((disc, (area.x, area.y)))
    return Graphics(placed)


def path_shapes(
    style: Style,
    placement: Placement,
    scene: Scene,
    path: IntArray,
    kind: ArrowKind,
    path_share: float = 1.0,
    other_path: IntArray = NO_SQUARES,
    numbered: bool = True,
) -> Iterator[Shape]:
    """Yield the shapes of a path, in the pen for its `kind`: arrows, or dots on small squares.

    The path appears from its end backwards, and `path_share` is the share of it to draw, from 0 to
    1. If `numbered`, a disc on each square shows the number of moves so far. The discs make room
    for those of `other_path`, which is a second path on the same board.
    """
    if not len(path):
        return
    colour = pen_for(style.theme, kind).colour
    first = first_index_drawn(path, path_share)
    if not has_room_for_arrows(placement):
        points = _points_along(style, placement, path[first:])
        yield dots_on(placement, points, diameter=style.px(7), colour=style.theme.panel)  # outline
        yield dots_on(placement, points, diameter=style.px(4), colour=colour)
        return

    indices = _moves_near_view(placement, path, first)  # Move i goes from path[i] to path[i + 1].
    arrows = arrows_between(path[indices], path[indices + 1], kind)
    yield move_arrows(style, placement, scene, arrows)
    if numbered:  # The source, at index 0, gets no disc, since the piece stands there.
        move_numbers = {tuple(path[i].tolist()): i for i in indices.tolist() if i > 0}
        on_other_path = _squares_near_view(placement, other_path)
        yield _numbered_discs(style, placement, move_numbers, on_other_path, colour)


def _squares_near_view(placement: Placement, path: IntArray) -> set[Square]:
    is_near = placement.visible_region.grown(LONGEST_MOVE).contains_each(path)
    return {(row, col) for row, col in path[is_near].tolist()}


def _moves_near_view(
    placement: Placement, path: IntArray, first: int = 0, stride: int = 1
) -> IntArray:
    """Return each i in range(first, ..., stride) for which the move from path[i] may be in view."""
    is_near = placement.visible_region.grown(LONGEST_MOVE).contains_each(path[first:-1:stride])
    return first + stride * np.flatnonzero(is_near)


def _disc_diameter(style: Style, square_px: float) -> int:
    usual: float = SMALLEST_DISC
    if square_px > MIN_SQUARE_PX_FOR_DISCS:
        usual = min(square_px * 0.58, style.px(54))
    with_larger_text = usual * min(style.text_scale, 1.1)
    return round(min(with_larger_text, square_px * 0.9))  # It must stay inside its square.


def _numbered_discs(
    style: Style,
    placement: Placement,
    move_numbers: dict[Square, int],
    on_other_path: set[Square],
    colour: Colour,
) -> Graphics:
    """Return a disc for each square of a path, which shows its number from `move_numbers`.

    A square that is also `on_other_path` has that second path's disc in its middle. There, this
    path's disc is smaller and goes in the top left corner.
    """
    usual_diameter = _disc_diameter(style, placement.square_px)
    widest_label = str(max(move_numbers.values(), default=0))

    @cache
    def font_for(diameter: int) -> Font:
        font = Font(Face.BOLD, round(diameter * 0.6))
        return style.ruler.shrunk_to_fit(widest_label, font, round(diameter * 0.86))

    placed = []
    for (row, col), move in move_numbers.items():
        diameter = usual_diameter
        x, y = placement.centre((row, col))
        if (row, col) in on_other_path:
            diameter = round(usual_diameter * 0.7)
            x, y = placement.centre((row - 0.3, col - 0.3))
        font = font_for(diameter)
        label = str(move) if font.size >= MIN_FONT_SIZE else ""
        graphic = labelled_disc(diameter, colour, label, font, style.theme.on_accent)
        placed.append((graphic, (round(x - diameter / 2), round(y - diameter / 2))))
    return Graphics(placed)


def _points_along(style: Style, placement: Placement, path: IntArray) -> np.ndarray:
    """Return (row, col) points so close together that dots on them draw the path as a line."""
    dots_per_move = KNIGHT_MOVE_LENGTH * placement.square_px / style.scale / DOT_SPACING
    stride = math.ceil(1 / dots_per_move)  # With 0.25 dots a move, only every 4th move gets a dot.
    indices = _moves_near_view(placement, path, stride=stride)
    starts = path.take(indices, axis=0)  # This is path[indices], but faster.
    dot_count = round(dots_per_move)
    if dot_count <= 1:
        return starts
    moves = path.take(indices + 1, axis=0) - starts
    shares = np.linspace(0, 1, dot_count, endpoint=False)  # for 4 dots: 0, 0.25, 0.5, 0.75
    return np.concatenate([starts + share * moves for share in shares])


def dots_on(placement: Placement, squares: np.ndarray, diameter: int, colour: Colour) -> Dots:
    centres = np.empty((2, len(squares)))  # NumPy is faster with all the x's together
    first_x, first_y = placement.centre((0, 0))
    centres[0] = squares[:, 1] * placement.square_px + first_x
    centres[1] = squares[:, 0] * placement.square_px + first_y
    return Dots(centres.T, diameter, colour)
