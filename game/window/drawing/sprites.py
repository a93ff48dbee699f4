"""Anti-aliased sprites, and a cache for them. pygame's own circles and thick lines are jagged."""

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

MAX_BYTES = 32 * 2**20
OVERHEAD_BYTES = 1000  # what even the smallest surface costs, with its key

Strokes = Sequence[Sequence[Point]]
Arguments = ParamSpec("Arguments")


class _SpriteCaches:
    """The total size of all the cached sprites, and a function to clear each cache."""

    size_bytes = 0
    clearers: ClassVar[list[Callable[[], None]]] = []


def cached(draw: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
    """Cache the sprites that `draw` returns. They are shared, so callers must not draw on them.

    When all the caches together hold more than MAX_BYTES, they are all cleared.
    """

    @cache
    def draw_once(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Surface:
        if _SpriteCaches.size_bytes > MAX_BYTES:  # The next frame refills what it needs.
            _SpriteCaches.size_bytes = 0
            for clear in _SpriteCaches.clearers:
                clear()
        sprite = draw(*args, **kwargs)
        bytes_per_row = sprite.get_pitch()
        _SpriteCaches.size_bytes += bytes_per_row * sprite.get_height() + OVERHEAD_BYTES
        return sprite

    _SpriteCaches.clearers.append(draw_once.cache_clear)
    return cast(Callable[Arguments, Surface], draw_once)


def blank(size: tuple[int, int], colour: Colour = (0, 0, 0)) -> Surface:
    """Return a transparent surface of the `colour` to be drawn, so shrinking leaves no fringe."""
    surface = Surface((max(size[0], 1), max(size[1], 1)), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


@cached
def rounded(size: tuple[int, int], radius: float, colour: Colour, stroke: float = 0) -> Surface:
    """Return a filled box with round corners, or only its outline if `stroke` gives a width."""
    surface = blank(size, colour)
    width, height = surface.get_size()
    radius = min(radius, width / 2, height / 2)

    # `depth` is how far inside the box's edge each pixel is. One on the edge is half transparent.
    depth = _depths_in_rounded_box(width, height, radius)
    opacity = np.clip(depth + 0.5, 0, 1)
    if stroke:  # Clear all that is deeper than the outline.
        opacity -= np.clip(depth - stroke + 0.5, 0, 1)
    pygame.surfarray.pixels_alpha(surface)[:] = (opacity * 255).astype(np.uint8)
    return surface


def _depths_in_rounded_box(width: int, height: int, radius: float) -> NDArray[np.float32]:
    """Return each pixel's distance inside the edge of a rounded box. It is negative outside."""
    #  .-------.    The "core" is the rectangle that joins the centres of the round corners.
    #  | +---+ |    The edge of the box is `radius` away from the core all the way round.
    #  | +---+ |
    #  '-------'
    # Find how far each x and each y is beyond the core's sides. It is negative between them.
    beyond_x = _distances_from_middle(width) - (width / 2 - radius)
    beyond_y = _distances_from_middle(height) - (height / 2 - radius)
    beyond_x = beyond_x[:, np.newaxis]  # With a column and a row, NumPy gives a value per pixel.

    # A pixel outside the core is this far from it, by Pythagoras. For one inside, this is 0.
    outside_core = np.hypot(beyond_x.clip(min=0), beyond_y.clip(min=0))
    # A pixel inside the core is this far from its nearest side. For one outside, this is 0.
    inside_core = np.minimum(-beyond_x, -beyond_y).clip(min=0)
    depths: NDArray[np.float32] = radius - outside_core + inside_core
    return depths


def _distances_from_middle(length: int) -> NDArray[np.float32]:
    return np.abs(np.arange(length, dtype=np.float32) + 0.5 - length / 2)


@cached
def rounded_corner(
    radius: int, colour: Colour, edge: Colour | None, edge_width: int, row: int, col: int
) -> Surface:
    """Return one corner of a rounded box. `row` is 0 for the top, and `col` is 0 for the left."""
    side = 2 * radius
    whole = rounded((side, side), radius, edge or colour).copy()
    inner = side - 2 * edge_width
    if edge and inner > 0:
        whole.blit(rounded((inner, inner), radius - edge_width, colour), (edge_width, edge_width))
    return whole.subsurface(col * radius, row * radius, radius, radius)


@cached
def dimming(size: tuple[int, int]) -> Surface:
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((0, 3, 14, 105))
    return surface


def smooth_image(
    size: tuple[int, int],
    colour: Colour,
    polygons: Strokes = (),
    strokes: Strokes = (),
    thickness: float = 0,
) -> Surface:
    """Draw polygons and lines (`strokes`) enlarged, and shrink the image to smooth its edges."""
    zoom = 4 if max(size) < 200 else 2  # A large image would be too slow at 4 times.
    large = blank((size[0] * zoom, size[1] * zoom), colour)
    for polygon in polygons:
        pygame.draw.polygon(large, colour, [(x * zoom, y * zoom) for x, y in polygon])
    radius = thickness * zoom / 2
    for stroke in strokes:
        points = [pygame.Vector2(point) * zoom for point in stroke]
        # A thick line is a disc at each point, and a rectangle between each two points.
        for point in points:
            pygame.draw.circle(large, colour, point, radius)
        for start, end in pairwise(points):
            along = end - start
            if along.length() > 0.01:  # A segment with no length has no direction.
                half_width = radius - 0.5  # pygame's polygons include their edges.
                offset = along.normalize().rotate(90) * half_width
                corners = [start + offset, end + offset, end - offset, start - offset]
                pygame.draw.polygon(large, colour, corners)
    return pygame.transform.smoothscale(large, (max(size[0], 1), max(size[1], 1)))


def draw_hairlines(surface: Surface, colour: Colour, strokes: Strokes, width: float) -> None:
    """Draw each line as a few lines of one pixel side by side, which is much quicker."""
    count = max(1, round(2 * width - 1))
    offsets = [(width - 1) * (number / max(1, count - 1) - 0.5) for number in range(count)]
    for stroke in strokes:
        for start, end in pairwise(stroke):
            for offset in offsets:
                pygame.draw.aaline(surface, colour, *_shifted_sideways(start, end, offset))


def _shifted_sideways(start: Point, end: Point, offset: float) -> tuple[Point, Point]:
    """Return a line moved by `offset` pixels at right angles to itself.

    It also moves half a pixel up and left, since pygame measures from the middle of a pixel.
    """
    length = math.dist(start, end) or 1
    dx = (start[1] - end[1]) / length * offset - 0.5
    dy = (end[0] - start[0]) / length * offset - 0.5
    return (start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy)
