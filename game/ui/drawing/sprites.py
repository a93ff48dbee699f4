"""Smooth sprites. pygame's own circles and thick lines are jagged."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Surface

from game.picture.theme import Colour
from game.ui.drawing.cache import cached

Point = tuple[float, float]


def blank(size: tuple[int, int], colour: Colour = (0, 0, 0)) -> Surface:
    """Clear, but in the colour to come, so that shrinking leaves no dark fringe."""
    surface = Surface((max(size[0], 1), max(size[1], 1)), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


@cached
def rounded(size: tuple[int, int], radius: float, colour: Colour, stroke: float = 0) -> Surface:
    """A rounded box, or only its outline. A pixel's opacity is how far inside it lies."""
    surface = blank(size, colour)
    width, height = surface.get_size()
    radius = min(radius, width / 2, height / 2)
    x = np.abs(np.arange(width, dtype=np.float32) + 0.5 - width / 2)[:, None] - (width / 2 - radius)
    y = np.abs(np.arange(height, dtype=np.float32) + 0.5 - height / 2) - (height / 2 - radius)
    depth = radius - np.hypot(np.maximum(x, 0), np.maximum(y, 0)) - np.minimum(np.maximum(x, y), 0)
    cover = np.clip(depth + 0.5, 0, 1)
    if stroke:
        cover -= np.clip(depth - stroke + 0.5, 0, 1)
    pygame.surfarray.pixels_alpha(surface)[:] = (cover * 255).astype(np.uint8)
    return surface


@cached
def edged(
    size: tuple[int, int], radius: int, colour: Colour, edge: Colour | None, line: int
) -> Surface:
    surface = rounded(size, radius, edge or colour).copy()
    if edge and min(size) > 2 * line:
        inner = size[0] - 2 * line, size[1] - 2 * line
        surface.blit(rounded(inner, max(0, radius - line), colour), (line, line))
    return surface


def disc(diameter: int, colour: Colour, stroke: float = 0) -> Surface:
    return rounded((diameter, diameter), diameter / 2, colour, stroke)


def drawn_large(
    size: tuple[int, int],
    colour: Colour,
    polygons: Sequence[Sequence[Point]] = (),
    strokes: Sequence[Sequence[Point]] = (),
    thickness: float = 0,
) -> Surface:
    """Polygons and round-ended lines, drawn several times too large and then shrunk."""
    zoom = 4 if max(size) < 200 else 2
    large = blank((size[0] * zoom, size[1] * zoom), colour)
    for polygon in polygons:
        pygame.draw.polygon(large, colour, [(x * zoom, y * zoom) for x, y in polygon])
    radius = thickness * zoom / 2
    for stroke in strokes:
        points = [pygame.Vector2(point) * zoom for point in stroke]
        for index, point in enumerate(points):
            pygame.draw.circle(large, colour, point, radius)
            if index and (along := point - points[index - 1]).length() > 0.01:
                side, start = along.normalize().rotate(90) * (radius - 0.5), points[index - 1]
                corners = [start + side, point + side, point - side, start - side]
                pygame.draw.polygon(large, colour, corners)
    return pygame.transform.smoothscale(large, (max(size[0], 1), max(size[1], 1)))


@cached
def arrow(
    reach: tuple[int, int],
    colour: Colour,
    thickness: float,
    head: float,
    gaps: tuple[float, float],
    dashed: bool = False,
) -> Surface:
    """An arrow over `reach` pixels, less a gap at each end. Centre it on the way's midpoint."""
    margin = math.ceil(max(head, thickness)) + 2
    size = abs(reach[0]) + 2 * margin, abs(reach[1]) + 2 * margin
    way = pygame.Vector2(reach)
    length = way.length() - sum(gaps)
    if length <= head:
        return blank(size)
    forward = way.normalize()
    tail = (pygame.Vector2(size) - way) / 2 + forward * gaps[0]

    def at(distance: float, aside: float = 0) -> Point:
        point = tail + forward * distance + forward.rotate(90) * aside
        return point.x, point.y

    neck = length - head
    dash = thickness * 2 if dashed else neck
    starts = np.arange(0, neck, dash + thickness * 2.2).tolist()
    shaft = [[at(start), at(min(start + dash, neck))] for start in starts]
    tip = [[at(length), at(neck, head * 0.52), at(neck, -head * 0.52)]] if head else []
    return drawn_large(size, colour, tip, shaft, thickness)


# Each is polygons, then strokes, in a box of 24 by 24.
_ICONS: dict[str, tuple[list[list[Point]], list[list[Point]]]] = {
    "play": ([[(7, 3.5), (21.5, 12), (7, 20.5)]], []),
    "pause": ([[(x, 4), (x + 4.5, 4), (x + 4.5, 20), (x, 20)] for x in (5.5, 14)], []),
    "back": ([], [[(15, 6), (9, 12), (15, 18)]]),
    "forward": ([], [[(9, 6), (15, 12), (9, 18)]]),
    "start": ([], [[(6, 6), (6, 18)], [(17, 6), (11, 12), (17, 18)]]),
    "end": ([], [[(18, 6), (18, 18)], [(7, 6), (13, 12), (7, 18)]]),
    "minus": ([], [[(7, 12), (17, 12)]]),
    "plus": ([], [[(7, 12), (17, 12)], [(12, 7), (12, 17)]]),
    "menu": ([[(6, 9.5), (18, 9.5), (12, 16.5)]], []),
    "tick": ([], [[(6, 12.5), (10.5, 17), (18, 7.5)]]),
    "cross": ([], [[(7, 7), (17, 17)], [(17, 7), (7, 17)]]),
}


@cached
def icon(name: str, side: int, colour: Colour, weight: float = 2.4) -> Surface:
    unit = side / 24
    polygons, strokes = (
        [[(x * unit, y * unit) for x, y in points] for points in part] for part in _ICONS[name]
    )
    return drawn_large((side, side), colour, polygons, strokes, weight * unit)
