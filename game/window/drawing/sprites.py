"""Smooth sprites, since pygame's circles and thick lines are jagged, and a cache for them."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import ClassVar, ParamSpec, cast

import numpy as np
import pygame
from pygame import Surface

from game.picture import stamps
from game.picture.shapes import Point
from game.picture.style import Colour
from game.window.drawing.recording import Sheet

MOST_BYTES = 32 * 2**20
OVERHEAD = 1000  # Even the smallest surface costs this many bytes, with its key.


Strokes = Sequence[Sequence[Point]]
Arguments = ParamSpec("Arguments")


class _Kept:
    size = 0  # This many bytes are in all of the caches.
    clearers: ClassVar[list[Callable[[], None]]] = []


def cached(draw: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
    """Keep each sprite that a function draws. It is shared, so callers must not draw on it."""

    @cache
    def kept(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Surface:
        if _Kept.size > MOST_BYTES:  # Starting over is cheap: one frame refills what it needs.
            _Kept.size = 0
            for clear in _Kept.clearers:
                clear()
        sprite = draw(*args, **kwargs)
        _Kept.size += sprite.get_pitch() * sprite.get_height() + OVERHEAD
        return sprite

    _Kept.clearers.append(kept.cache_clear)
    return cast(Callable[Arguments, Surface], kept)


def blank(size: tuple[int, int], colour: Colour = (0, 0, 0)) -> Surface:
    """Return a clear surface in the colour to come, so that shrinking leaves no dark fringe."""
    surface = Surface((max(size[0], 1), max(size[1], 1)), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


@cached
def rounded(size: tuple[int, int], radius: float, colour: Colour, stroke: float = 0) -> Surface:
    """Draw a rounded box, or only its outline. A pixel's opacity is how far inside it lies."""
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


@cached
def quarter(
    radius: int, colour: Colour, edge: Colour | None, line: int, row: int, col: int
) -> Surface:
    whole = edged((2 * radius, 2 * radius), radius, colour, edge, line)
    return whole.subsurface(col * radius, row * radius, radius, radius)


@cached
def veil(size: tuple[int, int]) -> Surface:
    """Return a sprite that dims what is under it."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((0, 3, 14, 105))
    return surface


def disc(diameter: int, colour: Colour, stroke: float = 0) -> Surface:
    return rounded((diameter, diameter), diameter / 2, colour, stroke)


def drawn_large(
    size: tuple[int, int],
    colour: Colour,
    polygons: Strokes = (),
    strokes: Strokes = (),
    thickness: float = 0,
) -> Surface:
    """Draw polygons and round-ended lines several times too large, and then shrink them."""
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


def hairlines(size: tuple[int, int], colour: Colour, strokes: Strokes, width: float) -> Surface:
    """Draw thin lines side by side, which is quick enough for hundreds of long lines a frame."""
    surface, count = blank(size, colour), max(1, round(2 * width - 1))
    asides = [(width - 1) * (number / max(1, count - 1) - 0.5) for number in range(count)]
    for start, end in (pair for stroke in strokes for pair in pairwise(stroke)):
        length = math.dist(start, end) or 1
        dx, dy = (start[1] - end[1]) / length, (end[0] - start[0]) / length
        for aside in asides:
            x, y = dx * aside - 0.5, dy * aside - 0.5
            ends = (start[0] + x, start[1] + y), (end[0] + x, end[1] + y)
            pygame.draw.aaline(surface, colour, *ends)
    return surface


@cached
def icon(name: str, side: int, colour: Colour) -> Surface:
    return drawn_large((side, side), colour, *stamps.icon_outline(name, side), side / 10)


def put_centred(surface: Sheet, sprite: Surface, centre: Point) -> None:
    x, y = centre
    surface.blit(sprite, (round(x - sprite.get_width() / 2), round(y - sprite.get_height() / 2)))
