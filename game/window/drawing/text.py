"""Text on the screen: measured and rendered by pygame."""

import math
import re
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.picture.fonts import Face, Font, FontFile, printable, runs
from game.picture.ruler import CODE_WIDTH, Ruler, columns
from game.picture.shapes import Point
from game.picture.style import Colour
from game.picture.wrapping import LONGEST_LINE
from game.window.drawing.recording import Sheet
from game.window.drawing.sprites import cached

__all__ = ["Face", "Font"]  # A view finds here all that it needs for text.


@lru_cache(maxsize=96)
def _loaded(file: FontFile, size: int) -> pygame.font.Font:
    """pygame opens only the first font of a collection. The others hold the same characters."""
    pygame.font.init()
    return pygame.font.Font(file.path, max(size, 4))


def _runs(text: str, font: Font) -> list[tuple[str, pygame.font.Font]]:
    pieces = runs(printable(text[:LONGEST_LINE]), font.face)
    # Inter would draw the x of 8x8.knight as a multiplication sign. It leaves this twin alone.
    return [
        (re.sub(r"(?<=\d)x(?=\d)", "\N{CYRILLIC SMALL LETTER HA}", run), _loaded(file, font.size))
        for run, file in pieces
    ]


ON_SCREEN = Ruler(lambda text, font: sum(face.size(run)[0] for run, face in _runs(text, font)))
width_of, wrapped = ON_SCREEN.width_of, ON_SCREEN.wrapped
shrunk_to_fit, shortened = ON_SCREEN.shrunk_to_fit, ON_SCREEN.shortened


@cached
def rendered(text: str, font: Font, colour: Colour) -> Surface:
    own, text = _loaded(font.face.file, font.size), text[:LONGEST_LINE]
    if font.face is Face.CODE and len(text) > 1:
        return _rendered_code(text, font, colour, own.get_height())
    # pygame raises on text that has no width.
    parts = [
        (face.render(run if face.size(run)[0] else " ", True, colour), face)
        for run, face in _runs(text, font)
    ]
    if len(parts) == 1 and parts[0][1] is own:
        return parts[0][0]
    width, x = sum(part.get_width() for part, _ in parts), 0
    line = Surface((width, own.get_height()), pygame.SRCALPHA)
    for part, face in parts:
        line.blit(part, (x, own.get_ascent() - face.get_ascent()))  # They share a baseline.
        x += part.get_width()
    return line


def _rendered_code(text: str, font: Font, colour: Colour, height: int) -> Surface:
    """Render each character alone, or the font would join == into a sign that nobody can type."""
    line, column = Surface((width_of(text, font) + 1, height), pygame.SRCALPHA), 0
    for character in text:
        line.blit(rendered(character, font, colour), (round(column * font.size * CODE_WIDTH), 0))
        column += columns(character)
    return line


def write(surface: Sheet, text: str, at: Point, font: Font, colour: Colour, align: float) -> Rect:
    line = rendered(text, font, colour)
    width, height = line.get_size()
    rect = Rect(round(at[0] - align * width), math.ceil(at[1] - height / 2), width, height)
    surface.blit(line, rect)
    return rect
