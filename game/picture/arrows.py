"""Moves and paths as arrows."""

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
from game.picture.tiles import SMALLEST_NUMBER, first_traced, label_of, number_font
from game.runs.scene import NO_SQUARES, Arrow, ArrowKind, Scene, arrows_between

DOT_SPACING = 1.2  # pixels between the dots of a path on tiny squares, or up to twice that
KNIGHT_MOVE_LENGTH = 2.24  # in squares
LASTING = ArrowKind.BACK, ArrowKind.PATH  # these stay from step to step, so they don't grow again
END_GAP = 0.27  # an arrow stops this share of a square short of the middle, where the number is
BELOW_A_SUM = 0.24  # in squares, how far an arrow is moved to pass a label such as 2+3
BESIDE_A_COST = 0.31  # and to pass the cost on mud
SMALLEST_WITH_DISCS = 36
SMALLEST_WITH_ARROWS = 22  # on smaller squares, arrows would only hide the colours


class Pen(NamedTuple):
    colour: Colour
    thickness: float  # as a share of a square
    dashed: bool = False
    casing: Colour | None = None  # an outline, to stand out on any layer's colour


@lru_cache(maxsize=32)
def pen_for(theme: Theme, kind: ArrowKind) -> Pen:
    """Return the pen that draws this kind of arrow."""
    return {
        ArrowKind.MOVE: Pen(theme.accent, 0.05, casing=theme.panel),
        ArrowKind.LAYER: Pen(theme.arrow, 0.034, casing=theme.on_arrow),
        ArrowKind.REFUSED: Pen(theme.quiet, 0.028, dashed=True),
        ArrowKind.PATH: Pen(theme.path, 0.07, casing=theme.panel),
        ArrowKind.OTHER_PATH: Pen(mix(theme.path, theme.tint, 0.4), 0.022),
        ArrowKind.TRUE_PATH: Pen(theme.accent, 0.05, casing=theme.panel),
        ArrowKind.MISTAKE: Pen(theme.mistake, 0.055, dashed=True, casing=theme.panel),
        ArrowKind.WALKED: Pen(theme.text, 0.045, casing=theme.panel),
        ArrowKind.BETTER: Pen(theme.right, 0.055, casing=theme.panel),
        ArrowKind.PARENT: Pen(theme.text, 0.06, casing=theme.panel),
        ArrowKind.BACKTRACK: Pen(theme.mistake, 0.055, dashed=True, casing=theme.panel),
        ArrowKind.BACK: Pen(mix(theme.text, theme.quiet, 0.6), 0.026),
    }[kind]


def _thickness_and_head(style: Style, placement: Placement, pen: Pen) -> tuple[float, float]:
    # Arrows grow with the squares at first, and more slowly on very large squares.
    size = min(placement.cell, 48 * style.scale + 0.3 * placement.cell)
    thickness = max(1.6 * style.scale, pen.thickness * size)
    return thickness, thickness * 2.4 + size * 0.1


def has_room_for_arrows(placement: Placement) -> bool:
    return placement.cell >= round(SMALLEST_WITH_ARROWS * placement.scale)


def _start_of(placement: Placement, scene: Scene, arrow: Arrow) -> Point:
    """Return the middle of an arrow's first square, moved aside if it would cover some words."""
    row, col = arrow.start
    end_row, end_col = arrow.end
    if row == end_row and scene.numbers and scene.numbers.estimates is not None:
        return placement.centre((row + BELOW_A_SUM, col))
    if col == end_col and scene.board.cost_of((min(row, end_row), col)) > 1:
        return placement.centre((row, col + BESIDE_A_COST))
    return placement.centre(arrow.start)


def arrowhead_area(style: Style, placement: Placement, scene: Scene, arrow: Arrow) -> Area:
    """Return the area that an arrow's head covers, so that a tag can keep clear of it."""
    _, head = _thickness_and_head(style, placement, pen_for(style.theme, arrow.kind))
    x, y = _start_of(placement, scene, arrow)
    down = (arrow.end[0] - arrow.start[0]) * placement.cell
    over = (arrow.end[1] - arrow.start[1]) * placement.cell
    along = 1 - (placement.cell * END_GAP + head / 2) / math.hypot(down, over)  # of the length
    return Area.around((x + over * along, y + down * along), head, head)


def move_arrows(
    style: Style, placement: Placement, scene: Scene, arrows: Iterable[Arrow], growth: float = 1.0
) -> Graphics:
    """Return the arrows as graphics. `growth` goes from 0 to 1 as they grow from their tails."""

    @cache  # there are many arrows, but few kinds
    def graphic_for(down: int, over: int, kind: ArrowKind) -> tuple[Graphic, Point]:
        """Return the graphic, and where its corner is from the middle of the starting square."""
        # The tail and the tip are shares of the line between the two squares' middles.
        tail = END_GAP / math.hypot(down, over)
        tip = 1 - tail
        if kind not in LASTING:
            tip = tail + (tip - tail) * growth
        pen = pen_for(style.theme, kind)
        thickness, head = _thickness_and_head(style, placement, pen)
        length = (tip - tail) * placement.cell
        tail_to_tip = round(over * length), round(down * length)
        graphic = arrow_graphic(tail_to_tip, pen.colour, thickness, head, pen.dashed, pen.casing)
        middle = (tail + tip) / 2 * placement.cell
        return graphic, (over * middle - graphic.w / 2, down * middle - graphic.h / 2)

    placed: list[tuple[Graphic, Point]] = []
    for arrow in arrows:
        start, end, kind = arrow
        x, y = _start_of(placement, scene, arrow)
        graphic, corner = graphic_for(end[0] - start[0], end[1] - start[1], kind)
        placed.append((graphic, (round(x + corner[0]), round(y + corner[1]))))
    return Graphics(placed)


def parent_discs(style: Style, placement: Placement, scene: Scene, arrows: list[Arrow]) -> Graphics:
    """Put a disc where each of a layer's arrows starts, since a knight's arrows cross squares."""
    if placement.cell < style.px(SMALLEST_WITH_DISCS):
        return Graphics([])
    theme = style.theme
    side = 2 * round(placement.cell * END_GAP)
    parents = {start for start, _, kind in arrows if kind is ArrowKind.LAYER}
    placed: list[tuple[Graphic, Point]] = []
    for parent in sorted(parents - {scene.knight, scene.board.destination}):
        label = label_of(scene, parent)
        usual_font = number_font(style, int(placement.cell), label)
        font = style.ruler.shrunk_to_fit(label, usual_font, side * 0.8)
        graphic = labelled_disc(side, theme.on_arrow, label, font, theme.arrow, edge=theme.arrow)
        placed += graphic.at(placement.centre(parent)).placed
    return Graphics(placed)


def path_shapes(
    style: Style,
    placement: Placement,
    scene: Scene,
    path: IntArray,
    kind: ArrowKind,
    traced: float = 1.0,
    beside: IntArray = NO_SQUARES,
    numbered: bool = True,
) -> Iterator[Shape]:
    """Yield the shapes of a path, in the pen for its `kind`: arrows, or dots on small squares.

    Only its last `traced` share is drawn. If `numbered`, a disc on each square counts the moves,
    and moves to the corner where the path `beside` uses the same square.
    """
    if not len(path):
        return
    colour = pen_for(style.theme, kind).colour
    first = first_traced(path, traced)
    if not has_room_for_arrows(placement):
        squares = _points_along(style, placement, path[first:])
        yield dots_on(placement, squares, style.px(7), style.theme.panel)  # an outline
        yield dots_on(placement, squares, style.px(4), colour)
        return

    # Only the moves that start in view, or one move from it, are drawn.
    near = placement.visible.grown(2)
    moves = first + np.flatnonzero(near.holds(path[first:-1]))
    yield move_arrows(style, placement, scene, arrows_between(path[moves], path[moves + 1], kind))
    if numbered:
        move_numbers = {tuple(path[move].tolist()): move for move in moves.tolist() if move > 0}
        shared_squares = set(map(tuple, beside[near.holds(beside)].tolist()))
        yield _numbered_discs(style, placement, move_numbers, shared_squares, colour)


def _numbered_discs(
    style: Style,
    placement: Placement,
    move_numbers: dict[Square, int],
    shared_squares: set[Square],
    colour: Colour,
) -> Graphics:
    """Return a disc for each square in `move_numbers`, with its number on it."""
    cell = placement.cell
    usual = min(cell * 0.58, style.px(54)) if cell > 36 else 21  # 21 pixels still hold a number
    with_larger_text = usual * min(style.text_scale, 1.1)
    diameter = round(min(with_larger_text, cell * 0.9))
    widest = str(max(move_numbers.values(), default=0))

    @cache
    def font_for(side: int) -> Font:
        font = Font(Face.BOLD, round(side * 0.6))
        return style.ruler.shrunk_to_fit(widest, font, round(side * 0.86))

    placed = []
    for (row, col), move in move_numbers.items():
        side = diameter
        x, y = placement.centre((row, col))
        if (row, col) in shared_squares:  # a smaller disc, in the top left corner
            side = round(diameter * 0.7)
            x, y = placement.centre((row - 0.3, col - 0.3))
        font = font_for(side)
        label = str(move) if font.size >= SMALLEST_NUMBER else ""
        graphic = labelled_disc(side, colour, label, font, style.theme.on_accent)
        placed.append((graphic, (round(x - side / 2), round(y - side / 2))))
    return Graphics(placed)


def _points_along(style: Style, placement: Placement, path: IntArray) -> np.ndarray:
    """Return (row, col) points so close together that dots on them draw the path as a line."""
    dots_a_move = KNIGHT_MOVE_LENGTH * placement.cell / style.scale / DOT_SPACING
    # On tiny squares, one dot is enough for several moves.
    stride = math.ceil(1 / dots_a_move)
    is_near_view = placement.visible.grown(2).holds(path[:-1:stride])
    near = stride * np.flatnonzero(is_near_view)  # indices into the path
    squares = path.take(near, axis=0)
    if dots_a_move > 1.5:  # on larger squares, each move gets several dots along its line
        shares = np.linspace(0, 1, round(dots_a_move), endpoint=False)[:, None, None]
        moves = path.take(near + 1, axis=0) - squares
        squares = (squares + moves * shares).reshape(-1, 2)
    return squares


def dots_on(placement: Placement, squares: np.ndarray, diameter: int, colour: Colour) -> Dots:
    centres = np.empty((2, len(squares)))  # NumPy is faster with all the x's together
    first_x, first_y = placement.centre((0, 0))
    centres[0] = squares[:, 1] * placement.cell + first_x
    centres[1] = squares[:, 0] * placement.cell + first_y
    return Dots(centres.T, diameter, colour)
