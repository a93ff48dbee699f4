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
from game.window.drawing.recording import Drawable
from game.window.drawing.sprites import cached

X_BETWEEN_DIGITS = re.compile(r"(?<=\d)x(?=\d)")
LOOKS_LIKE_X = "\N{CYRILLIC SMALL LETTER HA}"


@lru_cache(maxsize=96)
def _pygame_font(file: FontFile, size: int) -> pygame.font.Font:
    """Open a font. Of a collection, pygame opens the first, which has the same characters."""
    pygame.font.init()
    return pygame.font.Font(file.path, max(size, 4))


def _runs(text: str, font: Font) -> list[tuple[str, pygame.font.Font]]:
    """Split a text into runs that each need one font, and return each run with its font."""
    pieces = runs(printable(text[:LONGEST_LINE]), font.face)
    # Inter would draw the x of 8x8.knight as a multiplication sign.
    return [
        (X_BETWEEN_DIGITS.sub(LOOKS_LIKE_X, run), _pygame_font(file, font.size))
        for run, file in pieces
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
    """Return one line of text as an image. Characters that the font lacks come from others."""
    main_font = _pygame_font(font.face.file, font.size)
    text = text[:LONGEST_LINE]
    if font.face is Face.CODE and len(text) > 1:  # Code is placed a character at a time.
        return _rendered_code(text, font, colour, main_font.get_height())
    runs_and_fonts = _runs(text, font)  # A run is a part of the text that needs only one font.
    images = [_rendered_run(run, run_font, colour) for run, run_font in runs_and_fonts]
    run_fonts = [run_font for _, run_font in runs_and_fonts]
    if run_fonts == [main_font]:  # This is the usual case.
        return images[0]

    # Put the runs side by side, on the baseline of the main font.
    width = sum(image.get_width() for image in images)
    line = Surface((width, main_font.get_height()), pygame.SRCALPHA)
    x = 0
    for image, run_font in zip(images, run_fonts, strict=True):
        line.blit(image, (x, main_font.get_ascent() - run_font.get_ascent()))
        x += image.get_width()
    return line


def _rendered_run(run: str, face: pygame.font.Font, colour: Colour) -> Surface:
    try:
        return face.render(run or " ", True, colour)
    except pygame.error:  # The text has no width, like an accent on its own.
        return face.render(" ", True, colour)


def _rendered_code(text: str, font: Font, colour: Colour, height: int) -> Surface:
    """Render code a character at a time, so that the font can't join `==` into one sign."""
    line = Surface((width_of(text, font) + 1, height), pygame.SRCALPHA)
    column = 0
    for character in text:
        line.blit(rendered(character, font, colour), (round(column * font.size * CODE_WIDTH), 0))
        column += columns(character)
    return line


def write(
    surface: Drawable, text: str, at: Point, font: Font, colour: Colour, align: float
) -> Rect:
    line = rendered(text, font, colour)
    width, height = line.get_size()
    rect = Rect(round(at[0] - align * width), math.ceil(at[1] - height / 2), width, height)
    surface.blit(line, rect)
    return rect
