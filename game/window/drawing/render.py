"""Draws the shapes of `picture/shapes.py` with pygame.

A `_draw_` function takes a surface or a recording. A `_paint_` function sets pixels on a real
surface, and a recording calls it only if that part of the screen has changed.
A sprite is a small image that is made once and copied ("blitted") many times.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.board import IntArray
from game.picture.fonts import Face, Font
from game.picture.graphics import piece
from game.picture.shapes import (
    Area,
    Bitmap,
    Box,
    Clipped,
    Dots,
    Graphic,
    Graphics,
    Lines,
    Point,
    Polygon,
    Shape,
    Symbol,
    Text,
    Tiles,
)
from game.picture.style import LIGHT, Colour
from game.window.drawing.recording import Bounds, Drawable, Recording, paint_on
from game.window.drawing.sprites import (
    Strokes,
    blank,
    cached,
    draw_hairlines,
    rounded,
    rounded_corner,
    smooth_image,
)
from game.window.drawing.text import rendered, write

MAX_SPRITES = 300  # More than this are quicker to paint again than to compare one by one.
MAX_DOTS = 1500  # For more than this, setting pixels is quicker than placing sprites.
WIDEST_HAIRLINE = 4
LARGE_BOX_PIXELS = 8000
HIGH_DPI_HEIGHT = 1400
STRIPS_PER_BITMAP = 10
BYTES_PER_PIXEL = 4

Writer = Callable[[str, Point, Font, Colour, float], object]


def render(surface: Drawable, shapes: Iterable[Shape], writer: Writer | None = None) -> None:
    """Draw the shapes in order. `writer`, if given, is called to draw each piece of text."""
    writer = writer or partial(write, surface)
    for shape in shapes:
        match shape:
            case Text():
                writer(*shape)  # The shape's fields are the writer's arguments.
            case Graphics():
                sprites = [(sprite_of(graphic), corner) for graphic, corner in shape.placed]
                _draw_sprites(surface, sprites)
            case Box():
                _draw_box(surface, shape)
            case Clipped(area, contents) if contents:
                with clipped(surface, rect_of(area)):
                    render(surface, contents, writer)
            case Tiles():
                _draw_tiles(surface, shape)
            case Polygon(points, colour):
                rect, polygons = _in_bounding_box(surface, [points], width=0)
                surface.blit(smooth_image(rect.size, colour, polygons), rect)
            case Lines():
                _draw_lines(surface, shape)
            case Symbol():
                _draw_symbol(surface, shape)
            case Dots():
                _draw_dots(surface, shape)
            case Bitmap():
                _draw_bitmap(surface, shape)


@cached
def sprite_of(graphic: Graphic) -> Surface:
    size = graphic.w, graphic.h
    match graphic.shapes:
        case [Box(area, None, radius, edge, stroke)] if edge and radius and area == (0, 0, *size):
            return rounded(size, radius, edge, stroke)  # an outline is a sprite already
    # Without alpha, a sprite is much quicker to place.
    sprite = Surface(size, 0, 32) if _is_opaque(graphic) else blank(size)
    render(sprite, graphic.shapes)
    return sprite


def _is_opaque(graphic: Graphic) -> bool:
    """Return whether the graphic's first shape is a filled rectangle that covers all of it."""
    match graphic.shapes:
        case [Box(area, fill, radius), *_] if fill and not radius:
            return area == (0, 0, graphic.w, graphic.h)
    return False


def program_icon() -> Surface:
    background = Graphic(64, 64, [Box(Area(0, 0, 64, 64), LIGHT.frontier, 14)])
    return sprite_of(background.with_on_top(piece("knight", 68, LIGHT)))


def rect_of(area: Area) -> Rect:
    x, y, width, height = area
    left = round(x)
    top = round(y)
    return Rect(left, top, round(x + width) - left, round(y + height) - top)


@contextmanager
def clipped(surface: Drawable, rect: Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


# Many sprites.


Placed = Sequence[tuple[Surface, Point]]  # each image with its top left corner


def _draw_sprites(surface: Drawable, placed: Placed) -> None:
    if len(placed) > MAX_SPRITES:
        paint_on(surface, tuple(surface.get_clip()), _paint_sprites, tuple(placed))
        return
    for sprite, corner in placed:
        surface.blit(sprite, corner)


def _paint_sprites(surface: Surface, area: Bounds, placed: Placed) -> None:
    surface.blits(placed, False)


def _draw_tiles(surface: Drawable, tiles: Tiles) -> None:
    """Draw the board's squares a row at a time, since a step leaves most rows unchanged."""
    sprites = np.array([sprite_of(graphic) for graphic in tiles.graphics], dtype=object)
    left, top = tiles.corner
    for number, row in enumerate(sprites[tiles.graphic_indices].tolist()):
        area = left, top + number * tiles.side, len(row) * tiles.side, tiles.side
        paint_on(surface, area, _paint_row, tuple(row))


def _paint_row(surface: Surface, area: Bounds, sprites: tuple[Surface, ...]) -> None:
    left, top, _, side = area
    clip = surface.get_clip()
    first = max(0, (clip.left - left) // side)
    stop = min(len(sprites), math.ceil((clip.right - left) / side))
    surface.blits([(sprites[col], (left + col * side, top)) for col in range(first, stop)], False)


# Boxes.

BoxStyle = tuple[Colour | None, float, Colour | None, float]  # fill, radius, edge and stroke
BoxPiece = tuple[Rect, Colour | Surface]  # The Rect is measured from the box's corner.


def _draw_box(surface: Drawable, box: Box) -> None:
    box_style = box.fill, box.radius, box.edge, box.stroke
    paint_on(surface, tuple(rect_of(box.area)), _paint_box, box_style)


def _paint_box(surface: Surface, area: Bounds, box_style: BoxStyle) -> None:
    """Paint a box. A small rounded box is a sprite, and any other box is painted in pieces."""
    left, top, width, height = area
    fill, radius, outline, outline_width = box_style
    if radius and not _is_large((width, height), box_style):
        if fill:
            surface.blit(rounded((width, height), radius, fill), area)
        if outline:
            surface.blit(rounded((width, height), radius, outline, outline_width), area)
        return
    clip = surface.get_clip()
    for place, colour_or_sprite in _pieces_of((width, height), box_style):
        rect = place.move(left, top)
        if not rect.colliderect(clip):
            continue
        if isinstance(colour_or_sprite, Surface):
            surface.blit(colour_or_sprite, rect)
        else:  # Clip first, since `fill` shifts a rectangle that starts off the surface.
            surface.fill(colour_or_sprite, rect.clip(clip))


def _is_large(size: tuple[int, int], box_style: BoxStyle) -> bool:
    """Return whether a rounded box should be painted in pieces, because a sprite would be slow."""
    fill, radius, _, stroke = box_style
    corner = round(radius)
    has_plain_corners = 0 < 2 * corner < min(size) and stroke <= corner
    return bool(fill) and has_plain_corners and math.prod(size) > LARGE_BOX_PIXELS


@lru_cache(maxsize=256)
def _pieces_of(size: tuple[int, int], box_style: BoxStyle) -> list[BoxPiece]:
    """Cut a box into pieces. Each is a rectangle with its colour, or with a corner's sprite."""
    fill, radius, outline, outline_width = box_style
    width, height = size
    corner = round(radius)  # the side of the square that holds a rounded corner
    thickness = max(1, round(outline_width)) if outline else 0
    inner_width = width - 2 * corner
    inner_height = height - 2 * corner
    pieces: list[BoxPiece] = []
    if fill:  # the middle, from top to bottom
        pieces.append((Rect(corner, 0, inner_width, height), fill))
    if fill and corner:  # the left and right sides, each with its two corners
        for col, x in enumerate((0, width - corner)):
            pieces.append((Rect(x, corner, corner, inner_height), fill))
            for row, y in enumerate((0, height - corner)):
                sprite = rounded_corner(corner, fill, outline, thickness, row, col)
                pieces.append((Rect(x, y, corner, corner), sprite))
    if outline:  # the four straight parts of the outline
        for y in (0, height - thickness):
            pieces.append((Rect(corner, y, inner_width, thickness), outline))
        for x in (0, width - thickness):
            pieces.append((Rect(x, corner, thickness, inner_height), outline))
    return pieces


# The other shapes.


def _draw_lines(surface: Drawable, lines: Lines) -> None:
    """Draw lines with smooth edges. Each stroke is a list of points, which are joined in order."""
    if not lines.strokes:
        return
    if isinstance(surface, Recording):
        _record_lines(surface, lines)
        return
    is_opaque = not surface.get_flags() & pygame.SRCALPHA
    if is_opaque and lines.width <= WIDEST_HAIRLINE:  # A hairline is a thin line.
        draw_hairlines(surface, lines.colour, lines.strokes, lines.width)
    else:  # This is slower, but it suits any width and a transparent background.
        rect, strokes = _in_bounding_box(surface, lines.strokes, lines.width)
        image = smooth_image(rect.size, lines.colour, strokes=strokes, thickness=lines.width)
        surface.blit(image, rect)


def _record_lines(frame: Recording, lines: Lines) -> None:
    """Add lines to a frame as a cached image, unless they are thin and change in every frame."""
    rect, strokes = _in_bounding_box(frame, lines.strokes, lines.width)
    if lines.is_moving and lines.width <= WIDEST_HAIRLINE:
        frame.add(tuple(rect), _paint_moving_lines, _MovingLines(lines))
    else:
        hashable_strokes = tuple(map(tuple, strokes))
        frame.blit(_image_of_lines(rect.size, hashable_strokes, lines.colour, lines.width), rect)


@lru_cache(maxsize=16)  # long lines are slow to draw, and most were in the last frame too
def _image_of_lines(
    size: tuple[int, int], strokes: Strokes, colour: Colour, width: float
) -> Surface:
    if width > WIDEST_HAIRLINE:
        return smooth_image(size, colour, (), strokes, width)
    image = blank(size, colour)
    draw_hairlines(image, colour, strokes, width)
    image.set_alpha(255, pygame.RLEACCEL)  # A blit then skips the transparent pixels.
    return image


@dataclass(eq=False)
class _MovingLines:
    """Lines that never compare equal, so that every frame paints them whole.

    pygame shifts a line slightly if only a part of it is painted.
    """

    lines: Lines


def _paint_moving_lines(surface: Surface, area: Bounds, moving: _MovingLines) -> None:
    strokes, colour, width, _ = moving.lines
    if surface.get_height() < HIGH_DPI_HEIGHT:
        draw_hairlines(surface, colour, strokes, width)
        return
    for stroke in strokes:  # Anti-aliasing is slow, and makes no visible difference here.
        pygame.draw.lines(surface, colour, False, stroke, round(width))


def _in_bounding_box(surface: Drawable, strokes: Strokes, width: float) -> tuple[Rect, Strokes]:
    """Return the visible area around the strokes, and the strokes measured from its corner."""
    xs = [x for points in strokes for x, _ in points]
    ys = [y for points in strokes for _, y in points]
    margin = 2 * math.ceil(width / 2 + 2)
    around = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(margin, margin)
    visible = around.clip(surface.get_clip())
    if not visible:
        return visible, []
    left, top = visible.topleft
    return visible, [[(x - left, y - top) for x, y in points] for points in strokes]


def _draw_symbol(surface: Drawable, symbol: Symbol) -> None:
    sprite = _glyph(symbol.character, max(1, round(symbol.height)), symbol.colour)
    surface.blit(sprite, rect_of(Area.around(symbol.centre, *sprite.get_size())))


@cached
def _glyph(character: str, height: int, colour: Colour) -> Surface:
    """Return a symbol that is exactly `height` pixels tall.

    A font's size doesn't say how tall its symbols are, so this crops a large one and shrinks it.
    """
    large = rendered(character, Font(Face.SYMBOLS, 256 if height > 42 else 96), colour)
    cropped = large.subsurface(large.get_bounding_rect())
    width = max(1, round(cropped.get_width() * height / cropped.get_height()))
    return pygame.transform.smoothscale(cropped, (width, height))


def _draw_bitmap(surface: Drawable, bitmap: Bitmap) -> None:
    """Stretch a bitmap over its area.

    It is drawn in horizontal strips, so that a recording repaints only the strips that change.
    """
    target = rect_of(bitmap.area)
    height, width = bitmap.pixels.shape
    if bitmap.smooth:
        surface.blit(_smoothly_scaled(bitmap.pixels.tobytes(), width, target.size), target)
        return
    if not target:  # It has no width or no height.
        return

    row_heights = _heights_on_screen(row_count=height, total_height=target.h)
    rows_per_strip = math.ceil(height / STRIPS_PER_BITMAP)
    top = target.y
    for first in range(0, height, rows_per_strip):
        rows = slice(first, first + rows_per_strip)
        strip = _Strip(bitmap.pixels[rows].tobytes(), width, tuple(row_heights[rows]))
        strip_height = sum(strip.row_heights)
        paint_on(surface, (target.x, top, target.w, strip_height), _paint_strip, strip)
        top += strip_height


def _heights_on_screen(row_count: int, total_height: int) -> list[int]:
    """Share a height in pixels among a bitmap's rows. For example, 2 rows share 5 as [3, 2]."""
    row_of_each_pixel = np.arange(total_height) * row_count // total_height  # [0, 0, 0, 1, 1]
    heights: list[int] = np.bincount(row_of_each_pixel, minlength=row_count).tolist()
    return heights


@lru_cache(maxsize=2)  # so that an unchanged board is the same image as in the last frame
def _smoothly_scaled(pixels: bytes, width: int, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(_surface_of(pixels, width), size)


def _surface_of(pixels: bytes, width: int) -> Surface:
    """Turn RGBX bytes into a surface in the screen's pixel format, which is quicker to scale."""
    size = width, len(pixels) // (BYTES_PER_PIXEL * width)
    image = Surface(size, 0, 32)
    image.blit(pygame.image.frombuffer(pixels, size, "RGBX"), (0, 0))
    return image


class _Strip(NamedTuple):
    """Some rows of a bitmap, to be stretched."""

    pixels: bytes
    width: int
    row_heights: tuple[int, ...]  # on the screen


def _paint_strip(surface: Surface, area: Bounds, strip: _Strip) -> None:
    """Stretch some rows of a bitmap over `area`. This is quicker than scaling them with pygame."""
    # Widen each row once.
    left, top, width, _ = area
    image = _surface_of(strip.pixels, strip.width)
    widened = pygame.transform.scale(image, (width, image.get_height()))
    rows = pygame.surfarray.pixels2d(widened).T  # pygame's arrays are indexed [x, y]

    # Then repeat each row down the screen. Heights of (3, 2) give the rows [0, 0, 0, 1, 1].
    source_rows = np.arange(len(rows)).repeat(strip.row_heights)
    visible = surface.get_clip().clip(area)
    part = visible.move(-left, -top)  # the visible part, measured from the corner of `area`
    on_screen = pygame.surfarray.pixels2d(surface.subsurface(visible)).T
    visible_rows = source_rows[part.top : part.bottom]
    on_screen[:] = rows[visible_rows, part.left : part.right]


class _DotCorners(NamedTuple):
    """The top left corners of many dots, as bytes so that two frames can be compared."""

    xs_and_ys: bytes
    diameter: int
    colour: Colour


def _draw_dots(surface: Drawable, dots: Dots) -> None:
    corners = (dots.centres.T - (dots.diameter - 1) / 2).astype(np.intp)
    if corners.size:
        left, top = corners.min(axis=1).tolist()
        right, bottom = (corners.max(axis=1) + dots.diameter).tolist()
        subject = _DotCorners(corners.tobytes(), dots.diameter, dots.colour)
        paint_on(surface, (left, top, right - left, bottom - top), _paint_dots, subject)


def _paint_dots(surface: Surface, area: Bounds, dots: _DotCorners) -> None:
    xs, ys = np.frombuffer(dots.xs_and_ys, dtype=np.intp).reshape(2, -1)
    side = dots.diameter
    if xs.size <= MAX_DOTS:
        dot = rounded((side, side), side / 2, dots.colour)
        corners = zip(xs.tolist(), ys.tolist(), strict=True)
        surface.blits([(dot, corner) for corner in corners], False)
    elif clip := surface.get_clip().clip(area):
        _paint_squares(surface, clip, xs + 1, ys + 1, max(1, side - 1), dots.colour)


def _paint_squares(
    surface: Surface, patch: Rect, xs: IntArray, ys: IntArray, side: int, colour: Colour
) -> None:
    """Paint many small squares inside `patch`. Their top left corners are at `xs` and `ys`."""
    # A square that starts just above or left of the patch still reaches into it.
    area = Rect(patch.x - side, patch.y - side, patch.w + side, patch.h + side)
    cols = xs - area.x
    rows = ys - area.y
    inside = (cols >= 0) & (cols < area.w) & (rows >= 0) & (rows < area.h)

    # Set one pixel for each square, and then grow them all down and to the right.
    mask = np.zeros((area.h, area.w), dtype=np.uint8)
    mask.put((rows * area.w + cols)[inside], 1)  # `put` counts the pixels row by row.
    for _ in range(side - 1):
        mask[1:] |= mask[:-1].copy()  # one pixel down
        mask[:, 1:] |= mask[:, :-1].copy()  # one pixel to the right

    # Show the mask as an image with a palette, in which 0 is transparent and 1 is the colour.
    image = pygame.image.frombuffer(mask.tobytes(), area.size, "P")
    image.set_palette_at(0, (0, 0, 0))
    image.set_palette_at(1, colour)
    image.set_colorkey(0)
    surface.blit(image, area)
