"""Small pictures that belong to no one view: discs, icons, arrows, the knight and the flag."""

import math
from functools import lru_cache

import numpy as np

from game.picture.fonts import Font
from game.picture.shapes import (
    CENTRE,
    Area,
    Box,
    Graphic,
    Lines,
    Point,
    Polygon,
    Shape,
    Symbol,
    Text,
)
from game.picture.style import Colour, Theme

cached_graphic = lru_cache(maxsize=4096)  # equal graphics are one object, which is drawn only once

_HALF_CIRCLE = [(14, 9), (16.5, 9.7), (18.3, 11.5), (19, 14), (18.3, 16.5), (16.5, 18.3), (14, 19)]
_UNDO_CURVE = [*_HALF_CIRCLE, (9, 19)]
_STAR = [
    (12 + reach * math.sin(tip * math.pi / 5), 13 - reach * math.cos(tip * math.pi / 5))
    for tip, reach in enumerate((12, 5.6) * 5)
]
_LIMBS = (  # the walker's two arms and two legs
    ((0.5, 0.38), (0.38, 0.44), (0.33, 0.55)),
    ((0.52, 0.39), (0.6, 0.49), (0.7, 0.53)),
    ((0.47, 0.57), (0.43, 0.7), (0.34, 0.82)),
    ((0.49, 0.57), (0.59, 0.68), (0.62, 0.83)),
)
# Each is polygons, then strokes, in a box of 24 by 24.
ICONS: dict[str, tuple[list[list[Point]], list[list[Point]]]] = {
    "play": ([[(7, 3.5), (21.5, 12), (7, 20.5)]], []),
    "pause": ([[(x, 4), (x + 4.5, 4), (x + 4.5, 20), (x, 20)] for x in (5.5, 14)], []),
    "back": ([], [[(15, 6), (9, 12), (15, 18)]]),
    "forward": ([], [[(9, 6), (15, 12), (9, 18)]]),
    "up": ([], [[(6, 15), (12, 9), (18, 15)]]),
    "down": ([], [[(6, 9), (12, 15), (18, 9)]]),
    "start": ([], [[(6, 6), (6, 18)], [(17, 6), (11, 12), (17, 18)]]),
    "end": ([], [[(18, 6), (18, 18)], [(7, 6), (13, 12), (7, 18)]]),
    "minus": ([], [[(7, 12), (17, 12)]]),
    "plus": ([], [[(7, 12), (17, 12)], [(12, 7), (12, 17)]]),
    "menu": ([[(6, 9.5), (18, 9.5), (12, 16.5)]], []),
    "tick": ([], [[(6, 12.5), (10.5, 17), (18, 7.5)]]),
    "undo": ([], [[(9, 5), (5, 9), (9, 13)], [(5, 9), *_UNDO_CURVE]]),
    "redo": ([], [[(15, 5), (19, 9), (15, 13)], [(19, 9), *((24 - x, y) for x, y in _UNDO_CURVE)]]),
    "star": ([_STAR], []),
    "cross": ([], [[(7, 7), (17, 17)], [(17, 7), (7, 17)]]),
}


@cached_graphic
def icon(name: str, side: int, colour: Colour, weight: float = 2.4) -> Graphic:
    """Return the icon with this `name` from ICONS. `weight` is the width of its strokes."""

    def resized(points: list[Point]) -> list[Point]:
        return [(x * side / 24, y * side / 24) for x, y in points]

    polygons, strokes = ICONS[name]
    filled = [Polygon(resized(points), colour) for points in polygons]
    lines = Lines([resized(points) for points in strokes], colour, weight * side / 24)
    return Graphic(side, side, [*filled, lines])


@cached_graphic
def star(side: int, theme: Theme, is_earned: bool = True) -> Graphic:
    fill = theme.frontier if is_earned else theme.sunken
    edge = theme.frontier_edge if is_earned else theme.line
    points = [((x + 1) * side / 26, (y + 1) * side / 26) for x, y in _STAR]
    outline = Lines([[*points, points[0]]], edge, side / 24)
    return Graphic(side, side, [Polygon(points, fill), outline])


def _circle(centre: Point, radius: float, colour: Colour) -> Box:
    x, y = centre
    return Box(Area(x - radius, y - radius, 2 * radius, 2 * radius), colour, radius)


@cached_graphic
def disc(side: int, fill: Colour | None, edge: Colour | None = None, stroke: float = 1) -> Graphic:
    return Graphic(side, side, [Box(Area(0, 0, side, side), fill, side / 2, edge, stroke)])


@cached_graphic
def ring(side: int, colour: Colour, stroke: float) -> Graphic:
    """Return the outline of a rounded square."""
    return Graphic(side, side, [Box(Area(0, 0, side, side), None, side * 0.18, colour, stroke)])


@cached_graphic
def labelled_disc(
    side: int,
    colour: Colour,
    label: str,
    font: Font,
    text_colour: Colour,
    edge: Colour | None = None,
) -> Graphic:
    words = [Text(label, (side / 2, side / 2), font, text_colour, CENTRE)] if label else []
    return Graphic(side, side, [*disc(side, colour, edge, max(1.2, side / 22)).shapes, *words])


def arrow(
    start: Point, end: Point, colour: Colour, thickness: float, head: float, dashed: bool = False
) -> list[Shape]:
    """Return an arrow's shaft and its head, `head` pixels long. If that won't fit, return []."""
    length = math.dist(start, end)
    shaft_length = length - head
    if shaft_length <= 0:
        return []
    dx = (end[0] - start[0]) / length  # (dx, dy) is one pixel along the arrow.
    dy = (end[1] - start[1]) / length

    def at(along: float, aside: float = 0) -> Point:
        """Return the point this far along the arrow, and this far to its side."""
        return start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside

    dash = thickness * 2 if dashed else shaft_length  # a solid shaft is one long dash
    gap = thickness * 2.2
    dash_starts = np.arange(0, shaft_length, dash + gap).tolist()
    dashes = [[at(along), at(min(along + dash, shaft_length))] for along in dash_starts]
    shapes: list[Shape] = [Lines(dashes, colour, thickness)]
    if head:
        half_width = head * 0.52
        corners = [at(length), at(shaft_length, half_width), at(shaft_length, -half_width)]
        shapes.append(Polygon(corners, colour))
    return shapes


def _outlined(shapes: list[Shape], colour: Colour, width: float) -> list[Shape]:
    outlines: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Lines):
            outlines.append(Lines(shape.strokes, colour, shape.width + 2 * width))
        elif isinstance(shape, Polygon):
            outlines.append(Lines([[*shape.points, shape.points[0]]], colour, 2 * width))
    return outlines + shapes


@cached_graphic
def arrow_graphic(
    tail_to_tip: tuple[int, int],
    colour: Colour,
    thickness: float,
    head: float,
    dashed: bool = False,
    outline: Colour | None = None,
) -> Graphic:
    """Return an arrow as a graphic, outlined in the colour `outline` if one is given.

    `tail_to_tip` is in pixels, to the right and down. `head` is the arrowhead's length.
    """
    margin = math.ceil(max(head * 0.7, thickness)) + 2  # room for the head's width and the outline
    dx, dy = tail_to_tip
    width = abs(dx) + 2 * margin
    height = abs(dy) + 2 * margin
    start = (width - dx) / 2, (height - dy) / 2  # The arrow is centred in the graphic.
    end = width - start[0], height - start[1]
    shapes = arrow(start, end, colour, thickness, head, dashed)
    if outline:
        shapes = _outlined(shapes, outline, width=max(0.7, thickness * 0.25))
    return Graphic(width, height, shapes)


@cached_graphic
def piece(name: str, side: int, theme: Theme) -> Graphic:
    """Return a piece, `side` pixels wide: "walker", "king", a knight, or the "destination" flag."""
    at = Area(0, 0, side, side).at  # at(0, 0) is the top left, and at(1, 1) the bottom right.
    if name == "walker":  # a stick figure, for mazes
        head = _circle(at(0.54, 0.23), radius=side * 0.08, colour=theme.text)
        limb_points = [[at(*point) for point in limb] for limb in _LIMBS]
        limbs = Lines(limb_points, theme.text, width=side * 0.08)
        body = Lines([[at(0.51, 0.4), at(0.48, 0.56)]], theme.text, width=side * 0.13)
        return Graphic(side, side, [head, limbs, body])
    if name == "destination":
        cloth = Polygon([at(0.33, 0.19), at(0.8, 0.36), at(0.33, 0.53)], theme.path)
        pole = Lines([[at(0.32, 0.2), at(0.32, 0.8)]], theme.text, width=max(1.6, side * 0.055))
        return Graphic(side, side, [cloth, pole])
    glyph = "♚" if name == "king" else "♞"
    return Graphic(side, side, [Symbol(glyph, at(0.5, 0.5), side * 0.7, theme.text)])


@cached_graphic
def badge(name: str, side: int, theme: Theme) -> Graphic:
    """A piece on a disc, for when its square is too small or out of sight."""
    ground = disc(side, theme.panel, theme.text, max(1.2, side / 18))
    return ground.with_on_top(piece(name, round(side * 0.86), theme))
