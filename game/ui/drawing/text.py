"""The bundled fonts: measuring, wrapping and rendering."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from game.picture.theme import Colour
from game.storage.assets import ASSETS
from game.ui.drawing.cache import cached

LONGEST_LINE = 300  # characters; no window is wider


class Face(Enum):
    REGULAR = "Inter-Regular.otf"
    MEDIUM = "Inter-Medium.otf"
    SEMIBOLD = "Inter-SemiBold.otf"
    BOLD = "Inter-Bold.otf"
    CODE = "JetBrainsMono-Regular.ttf"
    SYMBOLS = "NotoSansSymbols2-Regular.ttf"


class Font(NamedTuple):
    face: Face
    size: int  # pixels

    @property
    def line_height(self) -> int:
        return round(self.size * 1.38)


@lru_cache(maxsize=64)
def _loaded(font: Font) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(ASSETS / "fonts" / font.face.value, max(font.size, 4))


def _drawable(text: str) -> str:
    """pygame raises on NUL and lone surrogates, and on text that has no width."""
    text = "".join(c if c.isprintable() else " " for c in text[:LONGEST_LINE])
    # Inter would draw the x of 8x8.knight as a multiplication sign. It leaves this twin alone.
    return re.sub(r"(?<=\d)x(?=\d)", "\N{CYRILLIC SMALL LETTER HA}", text)


@lru_cache(maxsize=4096)
def width_of(text: str, font: Font) -> int:
    if font.face is Face.CODE:
        return round(len(text) * font.size * 0.6)
    return _loaded(font).size(_drawable(text))[0]


@cached
def rendered(text: str, font: Font, colour: Colour) -> Surface:
    loaded, text = _loaded(font), _drawable(text)
    if font.face is Face.CODE and len(text) > 1:
        # One character at a time, or the font would join == into a sign that nobody can type.
        line = Surface((width_of(text, font) + 1, loaded.get_height()), pygame.SRCALPHA)
        for place, character in enumerate(text):
            line.blit(rendered(character, font, colour), (width_of(text[:place], font), 0))
        return line
    return loaded.render(text if loaded.size(text)[0] else " ", True, colour)


def shrunk_to_fit(text: str, font: Font, room: int) -> Font:
    while font.size > 4 and width_of(text, font) > room:
        font = Font(font.face, min(font.size - 1, font.size * room // width_of(text, font) + 1))
    return font


def shortened(text: str, font: Font, room: int) -> str:
    """Without its middle if need be, since a path's two ends say the most."""
    whole, half = text, min(len(text), LONGEST_LINE) // 2
    while half and width_of(text, font) > room:
        text, half = f"{whole[:half]}…{whole[-half:]}", half - 1
    return text


@lru_cache(maxsize=256)
def wrapped(text: str, font: Font, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", font) <= room:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and width_of(word[:LONGEST_LINE], font) > room:  # a long file name
            cut = min(len(word), LONGEST_LINE) - 1
            while cut > 1 and (width := width_of(word[:cut], font)) > room:
                cut = max(1, min(cut - 1, cut * room // width))
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return tuple(lines)
