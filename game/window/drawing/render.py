"""Plain shapes, drawn by pygame."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.board import IntArray
from game.picture.fonts import Face, Font
from game.picture.shapes import (
    Area,
    Bitmap,
    Box,
    Clipped,
    Dots,
    Lines,
    Point,
    Polygon,
    Shape,
    Stamp,
    Stamps,
    Symbol,
    Text,
    Tiles,
)
from game.picture.stamps import piece
from game.picture.style import LIGHT, Colour
from game.window.drawing.recording import Bounds, Sheet, paint_on
from game.window.drawing.sprites import (
    Strokes,
    blank,
    cached,
    draw_hairlines,
    drawn_large,
    quarter,
    rounded,
)
from game.window.drawing.text import rendered, write

MOST_SPRITES = 300  # more are quicker to paint again than to compare one by one
MOST_DOTS = 1500  # for more, setting pixels is quicker than placing sprites
WIDEST_HAIRLINE = 4
LARGE_BOX_PIXELS = 8000
FINE_SCREEN_HEIGHT = 1400
BANDS = 10
BYTES_A_PIXEL = 4

Writer = Callable[[str, Point, Font, Colour, float], object]


def render(sheet: Sheet, shapes: Iterable[Shape], writer: Writer | None = None) -> None:
    writer = writer or partial(write, sheet)
    for shape in shapes:
        match shape:
            case Text():
                writer(*shape)
            case Stamps():
                _place(sheet, [(sprite_of(stamp), corner) for stamp, corner in shape.placed])
            case Box():
                _box(sheet, shape)
            case Clipped(area, inside) if inside:
                with clipped(sheet, rect_of(area)):
                    render(sheet, inside, writer)
            case Tiles():
                _tiles(sheet, shape)
            case Polygon(points, colour):
                rect, polygons = _framed(sheet, [points], 0)
                sheet.blit(drawn_large(rect.size, colour, polygons), rect)
            case Lines():
                _lines(sheet, shape)
            case Symbol():
                _symbol(sheet, shape)
            case Dots():
                _dots(sheet, shape)
            case Bitmap():
                _bitmap(sheet, shape)


@cached
def sprite_of(stamp: Stamp) -> Surface:
    size = stamp.w, stamp.h
    match stamp.shapes:
        case [Box(area, None, radius, edge, stroke)] if edge and radius and area == (0, 0, *size):
            return rounded(size, radius, edge, stroke)  # a bare ring needs no second copy
    # Without alpha, a sprite is much quicker to place.
    sprite = Surface(size, 0, 32) if _is_opaque(stamp) else blank(size)
    render(sprite, stamp.shapes)
    return sprite


def _is_opaque(stamp: Stamp) -> bool:
    if not stamp.shapes:
        return False
    ground = stamp.shapes[0]
    if not isinstance(ground, Box) or ground.radius or not ground.fill:
        return False
    return ground.area == (0, 0, stamp.w, stamp.h)


def program_icon() -> Surface:
    ground = Stamp(64, 64, [Box(Area(0, 0, 64, 64), LIGHT.frontier, 14)])
    return sprite_of(ground.under(piece("knight", 68, LIGHT)))


def rect_of(area: Area) -> Rect:
    x, y, width, height = area
    left, top = round(x), round(y)
    return Rect(left, top, round(x + width) - left, round(y + height) - top)


@contextmanager
def clipped(sheet: Sheet, rect: Rect) -> Iterator[None]:
    before = sheet.get_clip()
    sheet.set_clip(rect.clip(before))
    try:
        yield
    finally:
        sheet.set_clip(before)


# Many sprites.


Placed = Sequence[tuple[Surface, Point]]  # each image with its top left corner


def _place(sheet: Sheet, placed: Placed) -> None:
    if len(placed) > MOST_SPRITES:
        paint_on(sheet, tuple(sheet.get_clip()), _paint_all, tuple(placed))
        return
    for sprite, corner in placed:
        sheet.blit(sprite, corner)


def _paint_all(surface: Surface, area: Bounds, placed: Placed) -> None:
    surface.blits(placed, False)


def _tiles(sheet: Sheet, tiles: Tiles) -> None:
    """Go a row at a time, since a step leaves most rows as they were."""
    sprites = np.array([sprite_of(stamp) for stamp in tiles.stamps], dtype=object)
    left, top = tiles.corner
    for number, row in enumerate(sprites[tiles.picks].tolist()):
        area = left, top + number * tiles.side, len(row) * tiles.side, tiles.side
        paint_on(sheet, area, _paint_row, tuple(row))


def _paint_row(surface: Surface, area: Bounds, sprites: tuple[Surface, ...]) -> None:
    left, top, _, side = area
    clip = surface.get_clip()
    first = max(0, (clip.left - left) // side)
    stop = min(len(sprites), math.ceil((clip.right - left) / side))
    surface.blits([(sprites[col], (left + col * side, top)) for col in range(first, stop)], False)


# Boxes.

BoxLook = tuple[Colour | None, float, Colour | None, float]  # fill, radius, edge and stroke
Piece = tuple[Rect, Colour | Surface]  # measured from the box's corner


def _box(sheet: Sheet, box: Box) -> None:
    paint_on(sheet, tuple(rect_of(box.area)), _paint_box, box[1:])


def _paint_box(surface: Surface, area: Bounds, look: BoxLook) -> None:
    left, top, width, height = area
    fill, radius, edge, stroke = look
    if radius and not _is_large((width, height), look):
        if fill:
            surface.blit(rounded((width, height), radius, fill), area)
        if edge:
            surface.blit(rounded((width, height), radius, edge, stroke), area)
        return
    clip = surface.get_clip()
    for place, ink in _pieces_of((width, height), look):
        rect = place.move(left, top)
        if not rect.colliderect(clip):
            continue
        if isinstance(ink, Surface):
            surface.blit(ink, rect)
        else:  # Surface.fill would move a rectangle that starts off the surface
            surface.fill(ink, rect.clip(clip))


def _is_large(size: tuple[int, int], look: BoxLook) -> bool:
    """Whether one sprite for a whole rounded box would be slow to place, and crowd the cache."""
    fill, radius, _, stroke = look
    corner = round(radius)
    has_plain_corners = 0 < 2 * corner < min(size) and stroke <= corner
    return bool(fill) and has_plain_corners and math.prod(size) > LARGE_BOX_PIXELS


@lru_cache(maxsize=256)
def _pieces_of(size: tuple[int, int], look: BoxLook) -> list[Piece]:
    """Cut a box into plain rectangles, and for round corners the four quarters of a small box."""
    fill, radius, edge, stroke = look
    width, height = size
    corner = round(radius)
    line = max(1, round(stroke)) if edge else 0
    pieces: list[Piece] = []
    if fill:
        pieces.append((Rect(corner, 0, width - 2 * corner, height), fill))
    if fill and corner:
        for col, x in enumerate((0, width - corner)):
            pieces.append((Rect(x, corner, corner, height - 2 * corner), fill))
            for row, y in enumerate((0, height - corner)):
                sprite = quarter(corner, fill, edge, line, row, col)
                pieces.append((Rect(x, y, corner, corner), sprite))
    if edge:
        for y in (0, height - line):
            pieces.append((Rect(corner, y, width - 2 * corner, line), edge))
        for x in (0, width - line):
            pieces.append((Rect(x, corner, line, height - 2 * corner), edge))
    return pieces


# The other shapes.


def _lines(sheet: Sheet, lines: Lines) -> None:
    if not lines.strokes:
        return
    rect, strokes = _framed(sheet, lines.strokes, lines.width)
    is_in_a_sprite = isinstance(sheet, Surface) and sheet.get_flags() & pygame.SRCALPHA
    if is_in_a_sprite:
        sheet.blit(drawn_large(rect.size, lines.colour, (), strokes, lines.width), rect)
    elif lines.is_moving and lines.width <= WIDEST_HAIRLINE:
        paint_on(sheet, tuple(rect), _paint_moving_lines, _MovingLines(lines))
    else:
        fixed_strokes = tuple(map(tuple, strokes))
        sheet.blit(_image_of_lines(rect.size, fixed_strokes, lines.colour, lines.width), rect)


@lru_cache(maxsize=16)  # long lines are slow to draw, and most were in the last frame too
def _image_of_lines(
    size: tuple[int, int], strokes: Strokes, colour: Colour, width: float
) -> Surface:
    if width > WIDEST_HAIRLINE:
        return drawn_large(size, colour, (), strokes, width)
    image = blank(size, colour)
    draw_hairlines(image, colour, strokes, width)
    image.set_alpha(255, pygame.RLEACCEL)  # placing it then skips what is clear, which is most
    return image


@dataclass(eq=False)
class _MovingLines:
    """Equal to no others, so always painted whole. pygame shifts a line that a patch cuts."""

    lines: Lines


def _paint_moving_lines(surface: Surface, area: Bounds, moving: _MovingLines) -> None:
    strokes, colour, width, _ = moving.lines
    if surface.get_height() < FINE_SCREEN_HEIGHT:
        draw_hairlines(surface, colour, strokes, width)
        return
    for stroke in strokes:  # smoothing is slow, and can't be seen on such pixels in motion
        pygame.draw.lines(surface, colour, False, stroke, round(width))


def _framed(sheet: Sheet, strokes: Strokes, width: float) -> tuple[Rect, Strokes]:
    """Return the visible area around the strokes, and the strokes measured from its corner."""
    xs = [x for points in strokes for x, _ in points]
    ys = [y for points in strokes for _, y in points]
    margin = 2 * math.ceil(width / 2 + 2)
    around = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(margin, margin)
    visible = around.clip(sheet.get_clip())
    if not visible:
        return visible, []
    left, top = visible.topleft
    return visible, [[(x - left, y - top) for x, y in points] for points in strokes]


def _symbol(sheet: Sheet, symbol: Symbol) -> None:
    sprite = _glyph(symbol.character, max(1, round(symbol.height)), symbol.colour)
    sheet.blit(sprite, rect_of(Area.around(symbol.centre, *sprite.get_size())))


@cached
def _glyph(character: str, height: int, colour: Colour) -> Surface:
    """Shrink a large one, since a font's size doesn't say how tall its symbols are."""
    large = rendered(character, Font(Face.SYMBOLS, 256 if height > 42 else 96), colour)
    inked = large.subsurface(large.get_bounding_rect())
    width = max(1, round(inked.get_width() * height / inked.get_height()))
    return pygame.transform.smoothscale(inked, (width, height))


def _bitmap(sheet: Sheet, bitmap: Bitmap) -> None:
    target = rect_of(bitmap.area)
    if bitmap.smooth:
        pixels = bitmap.pixels
        sheet.blit(_smoothly_scaled(pixels.tobytes(), pixels.shape[1], target.size), target)
    elif target:
        _bitmap_in_bands(sheet, bitmap, target)


@lru_cache(maxsize=2)  # so that an unchanged board is the same image as in the last frame
def _smoothly_scaled(pixels: bytes, width: int, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(_surface_of(pixels, width), size)


def _surface_of(pixels: bytes, width: int) -> Surface:
    """Put the bytes in the screen's order now, while there are few pixels."""
    size = width, len(pixels) // (BYTES_A_PIXEL * width)
    image = Surface(size, 0, 32)
    image.blit(pygame.image.frombuffer(pixels, size, "RGBX"), (0, 0))
    return image


class _Band(NamedTuple):
    """Some rows of a bitmap, to be stretched."""

    pixels: bytes
    width: int
    repeats: tuple[int, ...]  # how many of the screen's rows each fills


def _bitmap_in_bands(sheet: Sheet, bitmap: Bitmap, target: Rect) -> None:
    """A step leaves most bands as they were, so they are not painted again."""
    height, width = bitmap.pixels.shape
    source_rows = np.arange(target.h) * height // target.h
    repeats = np.bincount(source_rows, minlength=height).tolist()
    rows_a_band = math.ceil(height / BANDS)
    top = target.y
    for first in range(0, height, rows_a_band):
        rows = slice(first, first + rows_a_band)
        band = _Band(bitmap.pixels[rows].tobytes(), width, tuple(repeats[rows]))
        band_height = sum(band.repeats)
        paint_on(sheet, (target.x, top, target.w, band_height), _paint_band, band)
        top += band_height


def _paint_band(surface: Surface, area: Bounds, band: _Band) -> None:
    """Like `transform.scale`, but a row that repeats is copied and not worked out again."""
    left, top, width, _ = area
    image = _surface_of(band.pixels, band.width)
    widened = pygame.transform.scale(image, (width, image.get_height()))
    rows = pygame.surfarray.pixels2d(widened).T
    source_rows = np.arange(len(rows)).repeat(band.repeats)
    visible = surface.get_clip().clip(area)
    on_screen = pygame.surfarray.pixels2d(surface.subsurface(visible)).T
    in_band = visible.move(-left, -top)
    on_screen[:] = rows[source_rows[in_band.top : in_band.bottom], in_band.left : in_band.right]


class _Corners(NamedTuple):
    """The top left corners of many dots. They are bytes, so that frames can be compared."""

    xs_and_ys: bytes
    diameter: int
    colour: Colour


def _dots(sheet: Sheet, dots: Dots) -> None:
    corners = (dots.centres.T - (dots.diameter - 1) / 2).astype(np.intp)
    if corners.size:
        left, top = corners.min(axis=1).tolist()
        right, bottom = (corners.max(axis=1) + dots.diameter).tolist()
        subject = _Corners(corners.tobytes(), dots.diameter, dots.colour)
        paint_on(sheet, (left, top, right - left, bottom - top), _paint_dots, subject)


def _paint_dots(surface: Surface, area: Bounds, dots: _Corners) -> None:
    xs, ys = np.frombuffer(dots.xs_and_ys, dtype=np.intp).reshape(2, -1)
    side = dots.diameter
    if xs.size <= MOST_DOTS:
        dot = rounded((side, side), side / 2, dots.colour)
        surface.blits(zip(repeat(dot), zip(xs.tolist(), ys.tolist(), strict=True)), False)
    elif clip := surface.get_clip().clip(area):
        _paint_squares(surface, clip, xs + 1, ys + 1, max(1, side - 1), dots.colour)


def _paint_squares(
    surface: Surface, patch: Rect, xs: IntArray, ys: IntArray, side: int, colour: Colour
) -> None:
    """Draw a small square at each corner: set one pixel, then smear them all down and right."""
    # A corner just above or left of the patch still reaches into it.
    clip = Rect(patch.x - side, patch.y - side, patch.w + side, patch.h + side)
    cols = xs - clip.x
    rows = ys - clip.y
    inside = (cols >= 0) & (cols < clip.w) & (rows >= 0) & (rows < clip.h)
    mask = np.zeros((clip.h, clip.w), dtype=np.uint8)
    mask.put((rows * clip.w + cols)[inside], 1)
    for _ in range(side - 1):
        mask[1:] |= mask[:-1].copy()
        mask[:, 1:] |= mask[:, :-1].copy()
    stencil = pygame.image.frombuffer(mask.tobytes(), clip.size, "P")
    stencil.set_palette_at(0, (0, 0, 0))
    stencil.set_palette_at(1, colour)
    stencil.set_colorkey(0)
    surface.blit(stencil, clip)
