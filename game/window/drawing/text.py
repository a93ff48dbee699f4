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

__all__ = ["Face", "Font"]  # so that a view finds here all that it needs for text

X_BETWEEN_DIGITS = re.compile(r"(?<=\d)x(?=\d)")
LOOKS_LIKE_X = "\N{CYRILLIC SMALL LETTER HA}"


@lru_cache(maxsize=96)
def _loaded(file: FontFile, size: int) -> pygame.font.Font:
    """pygame opens only the first font of a collection. The others hold the same characters."""
    pygame.font.init()
    return pygame.font.Font(file.path, max(size, 4))


def _runs(text: str, font: Font) -> list[tuple[str, pygame.font.Font]]:
    """Cut a text wherever it needs another font."""
    pieces = runs(printable(text[:LONGEST_LINE]), font.face)
    # Inter would draw the x of 8x8.knight as a multiplication sign.
    return [
        (X_BETWEEN_DIGITS.sub(LOOKS_LIKE_X, run), _loaded(file, font.size)) for run, file in pieces
    ]


def _measured(text: str, font: Font) -> int:
    return sum(face.size(run)[0] for run, face in _runs(text, font))


ON_SCREEN = Ruler(_measured)
width_of = ON_SCREEN.width_of
wrapped = ON_SCREEN.wrapped
shrunk_to_fit = ON_SCREEN.shrunk_to_fit
shortened = ON_SCREEN.shortened


@cached
def rendered(text: str, font: Font, colour: Colour) -> Surface:
    own_face = _loaded(font.face.file, font.size)
    text = text[:LONGEST_LINE]
    if font.face is Face.CODE and len(text) > 1:
        return _rendered_code(text, font, colour, own_face.get_height())
    parts = [(_rendered_run(run, face, colour), face) for run, face in _runs(text, font)]
    if len(parts) == 1 and parts[0][1] is own_face:
        return parts[0][0]
    width = sum(part.get_width() for part, _ in parts)
    line = Surface((width, own_face.get_height()), pygame.SRCALPHA)
    x = 0
    for part, face in parts:
        line.blit(part, (x, own_face.get_ascent() - face.get_ascent()))  # on one baseline
        x += part.get_width()
    return line


def _rendered_run(run: str, face: pygame.font.Font, colour: Colour) -> Surface:
    try:
        return face.render(run or " ", True, colour)
    except pygame.error:  # it has no width, like an accent on its own
        return face.render(" ", True, colour)


def _rendered_code(text: str, font: Font, colour: Colour, height: int) -> Surface:
    """Render each character alone, or the font would join == into a sign that nobody can type."""
    line = Surface((width_of(text, font) + 1, height), pygame.SRCALPHA)
    column = 0
    for character in text:
        line.blit(rendered(character, font, colour), (round(column * font.size * CODE_WIDTH), 0))
        column += columns(character)
    return line


def write(sheet: Sheet, text: str, at: Point, font: Font, colour: Colour, align: float) -> Rect:
    line = rendered(text, font, colour)
    width, height = line.get_size()
    rect = Rect(round(at[0] - align * width), math.ceil(at[1] - height / 2), width, height)
    sheet.blit(line, rect)
    return rect
