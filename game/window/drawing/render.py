"""Plain shapes, drawn by pygame."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
import pygame
from pygame import Rect, Surface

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
)
from game.picture.stamps import piece
from game.picture.style import LIGHT, Colour
from game.window.drawing.recording import Sheet
from game.window.drawing.sprites import (
    Strokes,
    blank,
    cached,
    disc,
    drawn_large,
    hairlines,
    put_centred,
    quarter,
    rounded,
)
from game.window.drawing.text import rendered, write

MOST_DOTS = 1500  # Past this many, setting pixels is quicker than placing sprites.
MOST_HAIRLINES = 4
LARGE_BOX_PIXELS = 8000


Writer = Callable[[str, Point, Font, Colour, float], object]


def render(surface: Sheet, shapes: Iterable[Shape], writer: Writer | None = None) -> None:
    writer = writer or partial(write, surface)
    for shape in shapes:
        match shape:
            case Stamps(placed):
                sprites = {stamp: sprite_of(stamp) for stamp in dict(placed)}
                pairs = [(sprites[stamp], corner) for stamp, corner in placed]
                surface.blits(pairs, False)
            case Text(text, at, font, colour, align):
                writer(text, at, font, colour, align)
            case Box():
                _box(surface, shape)
            case Clipped(area, inside):
                with clipped(surface, rect_of(area)):
                    render(surface, inside, writer)
            case Polygon(points, colour):
                rect, polygons = _framed(surface, [points], 0)
                surface.blit(drawn_large(rect.size, colour, polygons), rect)
            case Lines():
                _lines(surface, shape)
            case Symbol(character, centre, height, colour):
                put_centred(surface, _symbol(character, max(1, round(height)), colour), centre)
            case Dots():
                _dots(surface, shape)
            case Bitmap(area, pixels, smooth):
                size, target = (pixels.shape[1], pixels.shape[0]), rect_of(area)
                image = pygame.image.frombuffer(np.ascontiguousarray(pixels).data, size, "RGBX")
                scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
                surface.blit(scale(image, target.size), target)


@cached
def sprite_of(stamp: Stamp) -> Surface:
    ground = stamp.shapes[0] if stamp.shapes else None
    covered = isinstance(ground, Box) and ground.area == (0, 0, stamp.w, stamp.h)
    if covered and isinstance(ground, Box) and ground.fill and not ground.radius:
        sprite = Surface((stamp.w, stamp.h), 0, 32)  # Without alpha, it is much quicker to place.
    else:
        sprite = blank((stamp.w, stamp.h))
    render(sprite, stamp.shapes)
    return sprite


def program_icon() -> Surface:
    ground = Stamp(64, 64, [Box(Area(0, 0, 64, 64), LIGHT.frontier, 14)])
    return sprite_of(ground.under(piece("knight", 68, LIGHT)))


def rect_of(area: Area) -> Rect:
    x, y = round(area.x), round(area.y)
    return Rect(x, y, round(area.right) - x, round(area.bottom) - y)


@contextmanager
def clipped(surface: Sheet, rect: Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


def _fill(surface: Sheet, rect: Rect, colour: Colour) -> None:
    # Surface.fill moves a rectangle that starts off the surface, so clip it first.
    surface.fill(colour, rect.clip(surface.get_clip()))


def _box(surface: Sheet, box: Box) -> None:
    rect = rect_of(box.area)
    if box.radius and _is_large(rect, box):
        _large_box(surface, rect, box)
        return
    if box.radius:
        if box.fill:
            surface.blit(rounded(rect.size, box.radius, box.fill), rect)
        if box.edge:
            surface.blit(rounded(rect.size, box.radius, box.edge, box.stroke), rect)
        return
    if box.fill:
        _fill(surface, rect, box.fill)
    if box.edge:
        line = max(1, round(box.stroke))
        for x, y in (rect.topleft, (rect.right - line, rect.bottom - line)):
            _fill(surface, Rect(rect.x, y, rect.w, line), box.edge)
            _fill(surface, Rect(x, rect.y, line, rect.h), box.edge)


def _is_large(rect: Rect, box: Box) -> bool:
    """Whether one sprite for the whole box would be slow to place, and crowd the cache."""
    corner = round(box.radius)
    has_plain_corners = 0 < 2 * corner < min(rect.size) and box.stroke <= corner
    return bool(box.fill) and has_plain_corners and rect.w * rect.h > LARGE_BOX_PIXELS


def _large_box(surface: Sheet, rect: Rect, box: Box) -> None:
    """Draw the four quarters of a small box, with plain rectangles in between."""
    assert box.fill
    corner = round(box.radius)
    line = max(1, round(box.stroke)) if box.edge else 0
    for col, x in enumerate((rect.left, rect.right - corner)):
        for row, y in enumerate((rect.top, rect.bottom - corner)):
            surface.blit(quarter(corner, box.fill, box.edge, line, row, col), (x, y))
    upright = rect.inflate(-2 * corner, 0)
    level = rect.inflate(0, -2 * corner)
    _fill(surface, upright, box.fill)
    for x in (rect.left, rect.right - corner):
        _fill(surface, Rect(x, level.y, corner, level.h), box.fill)
    if box.edge:
        for x, y in (rect.topleft, (rect.right - line, rect.bottom - line)):
            _fill(surface, Rect(upright.x, y, upright.w, line), box.edge)
            _fill(surface, Rect(x, level.y, line, level.h), box.edge)


def _lines(surface: Sheet, lines: Lines) -> None:
    if not lines.strokes:
        return
    rect, strokes = _framed(surface, lines.strokes, lines.width)
    is_stamp = isinstance(surface, Surface) and surface.get_flags() & pygame.SRCALPHA
    if lines.width <= MOST_HAIRLINES and not is_stamp:
        surface.blit(hairlines(rect.size, lines.colour, strokes, lines.width), rect)
    else:
        surface.blit(drawn_large(rect.size, lines.colour, (), strokes, lines.width), rect)


def _framed(surface: Sheet, strokes: Strokes, width: float) -> tuple[Rect, Strokes]:
    """Return the visible area around the strokes, and the strokes measured from its corner."""
    xs, ys = zip(*(point for points in strokes for point in points), strict=True)
    margin = 2 * math.ceil(width / 2 + 2)
    rect = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(margin, margin)
    left, top, *_ = rect = rect.clip(surface.get_clip())
    return rect, [[(x - left, y - top) for x, y in points] for points in strokes if rect]


@cached
def _symbol(character: str, height: int, colour: Colour) -> Surface:
    glyph = rendered(character, Font(Face.SYMBOLS, 256 if height > 42 else 96), colour)
    glyph = glyph.subsurface(glyph.get_bounding_rect())
    width = max(1, round(glyph.get_width() * height / glyph.get_height()))
    return pygame.transform.smoothscale(glyph, (width, height))


def _dots(surface: Sheet, dots: Dots) -> None:
    side = dots.diameter
    xs, ys = (dots.centres.T - (side - 1) / 2).astype(np.intp)
    if xs.size <= MOST_DOTS:
        dot = disc(side, dots.colour)
        surface.blits([(dot, at) for at in zip(xs.tolist(), ys.tolist(), strict=True)], False)
        return
    if not (clip := surface.get_clip()):
        return
    xs, ys, side = xs - clip.x + 1, ys - clip.y + 1, max(1, side - 1)
    inside = (xs >= 0) & (xs < clip.w) & (ys >= 0) & (ys < clip.h)
    mask = np.zeros((clip.h, clip.w), dtype=np.uint8)
    mask.put((ys * clip.w + xs)[inside], 1)
    for _ in range(side - 1):
        mask[1:] |= mask[:-1].copy()
        mask[:, 1:] |= mask[:, :-1].copy()
    stencil = pygame.image.frombuffer(mask.tobytes(), clip.size, "P")
    stencil.set_palette_at(0, (0, 0, 0))
    stencil.set_palette_at(1, dots.colour)
    stencil.set_colorkey(0)
    surface.blit(stencil, clip)
