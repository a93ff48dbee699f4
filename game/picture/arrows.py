"""Moves and paths as arrows."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.board import IntArray, Square
from game.picture.fonts import Face, Font
from game.picture.placement import Placement
from game.picture.shapes import Area, Dots, Point, Shape, Stamp, Stamps
from game.picture.stamps import arrow_stamp, labelled_disc
from game.picture.style import Colour, Style, Theme, mix
from game.picture.tiles import SMALLEST_NUMBER, first_traced, label_of, number_font
from game.runs.scene import NO_SQUARES, Arrow, Ink, Scene, arrows_between

DOT_PITCH = 1.2  # pixels, or up to twice that
LASTING = Ink.BACK, Ink.PATH  # these stay from step to step, so they don't grow again
END_GAP = 0.27  # an arrow stops this share of a square short of the middle, where the number is
SMALLEST_WITH_DISCS = 36
SMALLEST_WITH_ARROWS = 22  # on smaller squares, arrows would only hide the colours


class Pen(NamedTuple):
    colour: Colour
    thickness: float  # as a share of a square
    dashed: bool = False
    casing: Colour | None = None  # an outline, to stand out on any layer's colour


@lru_cache(maxsize=32)
def pen_for(theme: Theme, ink: Ink) -> Pen:
    return {
        Ink.MOVE: Pen(theme.accent, 0.05, casing=theme.panel),
        Ink.WAVE: Pen(theme.arrow, 0.034, casing=theme.on_arrow),
        Ink.REFUSED: Pen(theme.quiet, 0.028, dashed=True),
        Ink.PATH: Pen(theme.path, 0.07, casing=theme.panel),
        Ink.OTHER_PATH: Pen(mix(theme.path, theme.tint, 0.4), 0.022),
        Ink.TRUE_PATH: Pen(theme.accent, 0.05, casing=theme.panel),
        Ink.MISTAKE: Pen(theme.mistake, 0.055, dashed=True, casing=theme.panel),
        Ink.WALKED: Pen(theme.text, 0.045, casing=theme.panel),
        Ink.BETTER: Pen(theme.right, 0.055, casing=theme.panel),
        Ink.PARENT: Pen(theme.text, 0.06, casing=theme.panel),
        Ink.BACKTRACK: Pen(theme.mistake, 0.055, dashed=True, casing=theme.panel),
        Ink.BACK: Pen(mix(theme.text, theme.quiet, 0.6), 0.026),
    }[ink]


def _thickness_and_head(style: Style, placement: Placement, pen: Pen) -> tuple[float, float]:
    # On huge squares, arrows needn't keep up.
    size = min(placement.cell, 48 * style.scale + 0.3 * placement.cell)
    thickness = max(1.6 * style.scale, pen.thickness * size)
    return thickness, thickness * 2.4 + size * 0.1


def has_room_for_arrows(placement: Placement) -> bool:
    return placement.cell >= round(SMALLEST_WITH_ARROWS * placement.scale)


def arrowhead_area(style: Style, placement: Placement, arrow: Arrow) -> Area:
    _, head = _thickness_and_head(style, placement, pen_for(style.theme, arrow.ink))
    start_x, start_y = placement.centre(arrow.start)
    end_x, end_y = placement.centre(arrow.end)
    back = (placement.cell * END_GAP + head / 2) / math.hypot(end_x - start_x, end_y - start_y)
    middle = end_x + (start_x - end_x) * back, end_y + (start_y - end_y) * back
    return Area.around(middle, head, head)


def move_arrows(
    style: Style, placement: Placement, arrows: Iterable[Arrow], growth: float = 1.0
) -> Stamps:
    """Draw each arrow from its start. At a `growth` under 1 it is still short of its end."""

    @cache  # there are many arrows, but few kinds
    def stamp_for(down: int, over: int, ink: Ink) -> tuple[Stamp, Point]:
        """Return the stamp, and where its corner is from the middle of the starting square."""
        # The tail and the tip are shares of the way from one square's middle to the other's.
        tail = END_GAP / math.hypot(down, over)
        tip = 1 - tail
        if ink not in LASTING:
            tip = tail + (tip - tail) * growth
        pen = pen_for(style.theme, ink)
        thickness, head = _thickness_and_head(style, placement, pen)
        length = (tip - tail) * placement.cell
        reach = round(over * length), round(down * length)
        stamp = arrow_stamp(reach, pen.colour, thickness, head, pen.dashed, pen.casing)
        middle = (tail + tip) / 2 * placement.cell
        return stamp, (over * middle - stamp.w / 2, down * middle - stamp.h / 2)

    placed: list[tuple[Stamp, Point]] = []
    for start, end, ink in arrows:
        x, y = placement.centre(start)
        stamp, corner = stamp_for(end[0] - start[0], end[1] - start[1], ink)
        placed.append((stamp, (round(x + corner[0]), round(y + corner[1]))))
    return Stamps(placed)


def parent_discs(style: Style, placement: Placement, scene: Scene, arrows: list[Arrow]) -> Stamps:
    """Put a disc where each of a layer's arrows starts, since a knight's arrows cross squares."""
    if placement.cell < style.px(SMALLEST_WITH_DISCS):
        return Stamps([])
    theme = style.theme
    side = 2 * round(placement.cell * END_GAP)
    parents = {start for start, _, ink in arrows if ink is Ink.WAVE}
    placed: list[tuple[Stamp, Point]] = []
    for parent in sorted(parents - {scene.knight, scene.board.destination}):
        label = label_of(scene, parent)
        font = style.ruler.shrunk_to_fit(
            label, number_font(style, int(placement.cell), label), side * 0.8
        )
        stamp = labelled_disc(side, theme.on_arrow, label, font, theme.arrow, edge=theme.arrow)
        placed += stamp.at(placement.centre(parent)).placed
    return Stamps(placed)


def path_shapes(
    style: Style,
    placement: Placement,
    path: IntArray,
    ink: Ink,
    traced: float = 1.0,
    beside: IntArray = NO_SQUARES,
    numbered: bool = True,
) -> Iterator[Shape]:
    """Yield the last `traced` share of a path. Its numbers step aside for the path `beside`."""
    if not len(path):
        return
    colour = pen_for(style.theme, ink).colour
    first = first_traced(path, traced)
    if not has_room_for_arrows(placement):
        squares = _points_along(style, placement, path[first:])
        yield dots_on(placement, squares, style.px(7), style.theme.panel)  # an outline
        yield dots_on(placement, squares, style.px(4), colour)
        return
    near = placement.visible.grown(2)
    moves = first + np.flatnonzero(near.holds(path[first:-1]))
    yield move_arrows(style, placement, arrows_between(path[moves], path[moves + 1], ink))
    if numbered:
        stops = {tuple(path[move].tolist()): move for move in moves.tolist() if move > 0}
        shared_squares = set(map(tuple, beside[near.holds(beside)].tolist()))
        yield _numbered_discs(style, placement, stops, shared_squares, colour)


def _numbered_discs(
    style: Style,
    placement: Placement,
    stops: dict[Square, int],
    shared_squares: set[Square],
    colour: Colour,
) -> Stamps:
    cell = placement.cell
    usual = min(cell * 0.58, style.px(54)) if cell > 36 else 21
    diameter = round(min(usual * min(style.text_scale, 1.1), cell * 0.9))
    widest = str(max(stops.values(), default=0))

    @cache
    def font_for(side: int) -> Font:
        font = Font(Face.BOLD, round(side * 0.6))
        return style.ruler.shrunk_to_fit(widest, font, round(side * 0.86))

    placed = []
    for (row, col), move in stops.items():
        side = diameter
        x, y = placement.centre((row, col))
        if (row, col) in shared_squares:
            side = round(diameter * 0.7)
            x, y = placement.centre((row - 0.3, col - 0.3))
        font = font_for(side)
        label = str(move) if font.size >= SMALLEST_NUMBER else ""
        stop = labelled_disc(side, colour, label, font, style.theme.on_accent)
        placed.append((stop, (round(x - side / 2), round(y - side / 2))))
    return Stamps(placed)


def _points_along(style: Style, placement: Placement, path: IntArray) -> np.ndarray:
    """Return (row, col) points so close together that dots on them draw the path as a line."""
    dots_a_move = 2.24 * placement.cell / style.scale / DOT_PITCH
    every = math.ceil(1 / dots_a_move)  # on tiny squares, only every so many get a dot
    near = every * np.flatnonzero(placement.visible.grown(2).holds(path[:-1:every]))
    squares = path.take(near, axis=0)
    if dots_a_move > 1.5:  # and on larger ones, dots go between the squares too
        shares = np.linspace(0, 1, round(dots_a_move), endpoint=False)[:, None, None]
        moves = path.take(near + 1, axis=0) - squares
        squares = (squares + moves * shares).reshape(-1, 2)
    return squares


def dots_on(placement: Placement, squares: np.ndarray, diameter: int, colour: Colour) -> Dots:
    centres = np.empty((2, len(squares)))  # quicker with each axis in one piece
    first_x, first_y = placement.centre((0, 0))
    centres[0] = squares[:, 1] * placement.cell + first_x
    centres[1] = squares[:, 0] * placement.cell + first_y
    return Dots(centres.T, diameter, colour)
