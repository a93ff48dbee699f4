"""How wide a text is, and how it is made to fit: shrunk, shortened or wrapped."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from game.picture.fonts import Face, Font, advance, printable, runs

LONGEST_LINE = 300  # No window is wider than so many characters.
CODE_WIDTH = 0.6  # A column of code is this share of the font's size.
# Chinese and Japanese have no spaces. A line may end after any sign, but not split a closing
# mark from the sign before it, nor an opening mark from the one after it. A size stays whole too.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60\U00020000-\U0003ffff"

_UNBREAKABLE = re.compile(
    rf"(\s*)([（「『《【]*(?:[{_WIDE}]|[^\s{_WIDE}]+(?: × \d+)?)[，。、；：？！）」』》】,.;:?!)]*)"
)


def columns(character: str) -> int:
    """Return how many columns of code a character takes."""
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


class Ruler:
    """The screen snaps letters to pixels and paper doesn't, so each has a ruler of its own."""

    def __init__(self, measure: Callable[[str, Font], int]) -> None:
        self._measure = measure
        self.width_of = lru_cache(maxsize=4096)(self._width_of)
        self.wrapped = lru_cache(maxsize=256)(self._wrapped)

    def _width_of(self, text: str, font: Font) -> int:
        if font.face is Face.CODE:
            return round(sum(map(columns, text)) * font.size * CODE_WIDTH)
        return self._measure(text, font)

    def shrunk_to_fit(self, text: str, font: Font, room: float) -> Font:
        while font.size > 4 and (width := self.width_of(text, font)) > room:
            guess = int(font.size * room / (width or 1)) + 1
            font = Font(font.face, max(4, min(font.size - 1, guess)))
        return font

    def shortened(self, text: str, font: Font, room: float) -> str:
        """Leave out the middle if need be, since a path's two ends say the most."""
        whole, half = text, min(len(text), LONGEST_LINE) // 2
        while half and self.width_of(text, font) > room:
            text, half = f"{whole[:half]}…{whole[-half:]}", half - 1
        return text

    def _wrapped(self, text: str, font: Font, room: int) -> tuple[str, ...]:
        if "\n" in text.strip():  # Typed line breaks are kept.
            parts = text.strip().split("\n")
            return tuple(line for part in parts for line in self._wrapped(part, font, room) or [""])
        lines: list[str] = []
        for space, word in _UNBREAKABLE.findall(text.rstrip()):
            more = f" {word}" if space else word
            if lines and self.width_of(lines[-1] + more, font) <= room:
                lines[-1] += more
                continue
            while len(word) > 1 and self.width_of(word[:LONGEST_LINE], font) > room:
                cut = min(len(word), LONGEST_LINE) - 1
                while cut > 1 and (width := self.width_of(word[:cut], font)) > room:
                    cut = max(1, min(cut - 1, cut * room // (width or 1)))
                lines.append(word[:cut])
                word = word[cut:]
            lines.append(word)
        return tuple(lines)


def _width_on_paper(text: str, font: Font) -> int:
    pieces = runs(printable(text), font.face)
    return round(font.size * sum(advance(c, file) for run, file in pieces for c in run))


ON_PAPER = Ruler(_width_on_paper)
