"""Smooth sprites, since pygame's circles and thick lines are jagged, and a cache for them."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import ClassVar, ParamSpec, cast

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.picture.shapes import Point
from game.picture.style import Colour

MOST_BYTES = 32 * 2**20
OVERHEAD_BYTES = 1000  # what even the smallest surface costs, with its key

Strokes = Sequence[Sequence[Point]]
Arguments = ParamSpec("Arguments")


class _Kept:
    """What all the caches hold together."""

    size_bytes = 0
    clearers: ClassVar[list[Callable[[], None]]] = []


def cached(draw: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
    """Keep each sprite that a function draws. It is shared, so callers must not draw on it."""

    @cache
    def kept(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Surface:
        if _Kept.size_bytes > MOST_BYTES:  # start over; one frame refills what it needs
            _Kept.size_bytes = 0
            for clear in _Kept.clearers:
                clear()
        sprite = draw(*args, **kwargs)
        _Kept.size_bytes += sprite.get_pitch() * sprite.get_height() + OVERHEAD_BYTES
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
    # How far each pixel is beyond the rectangle that joins the centres of the four corners.
    across = _distances_from_middle(width)[:, None] - (width / 2 - radius)
    down = _distances_from_middle(height) - (height / 2 - radius)
    beyond = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    within = np.minimum(np.maximum(across, down), 0)
    depth = radius - beyond - within
    cover = np.clip(depth + 0.5, 0, 1)
    if stroke:
        cover -= np.clip(depth - stroke + 0.5, 0, 1)
    pygame.surfarray.pixels_alpha(surface)[:] = (cover * 255).astype(np.uint8)
    return surface


def _distances_from_middle(length: int) -> NDArray[np.float32]:
    return np.abs(np.arange(length, dtype=np.float32) + 0.5 - length / 2)


@cached
def quarter(
    radius: int, colour: Colour, edge: Colour | None, line: int, row: int, col: int
) -> Surface:
    """Return one corner of a rounded box, whose edge is `line` pixels wide."""
    side = 2 * radius
    whole = rounded((side, side), radius, edge or colour).copy()
    inner = side - 2 * line
    if edge and inner > 0:
        whole.blit(rounded((inner, inner), radius - line, colour), (line, line))
    return whole.subsurface(col * radius, row * radius, radius, radius)


@cached
def veil(size: tuple[int, int]) -> Surface:
    """Return a sprite that dims what is under it."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((0, 3, 14, 105))
    return surface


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
        for point in points:
            pygame.draw.circle(large, colour, point, radius)
        for start, end in pairwise(points):
            along = end - start
            if along.length() > 0.01:
                aside = along.normalize().rotate(90) * (radius - 0.5)
                corners = [start + aside, end + aside, end - aside, start - aside]
                pygame.draw.polygon(large, colour, corners)
    return pygame.transform.smoothscale(large, (max(size[0], 1), max(size[1], 1)))


def draw_hairlines(surface: Surface, colour: Colour, strokes: Strokes, width: float) -> None:
    """Draw thin lines side by side, which is quick enough for hundreds of long lines a frame."""
    count = max(1, round(2 * width - 1))
    asides = [(width - 1) * (number / max(1, count - 1) - 0.5) for number in range(count)]
    for stroke in strokes:
        for start, end in pairwise(stroke):
            for aside in asides:
                pygame.draw.aaline(surface, colour, *_moved_aside(start, end, aside))


def _moved_aside(start: Point, end: Point, aside: float) -> tuple[Point, Point]:
    """Also go back by half a pixel, since pygame counts from a pixel's middle."""
    length = math.dist(start, end) or 1
    dx = (start[1] - end[1]) / length * aside - 0.5
    dy = (end[0] - start[0]) / length * aside - 0.5
    return (start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy)
