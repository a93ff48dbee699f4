"""How wide a text is, and how it is made to fit: shrunk, shortened or wrapped."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial

from game.picture.fonts import Face, Font, advance, printable, runs
from game.picture.wrapping import LONGEST_LINE, is_wide, line_spans

CODE_WIDTH = 0.6  # Of a column of code, as a share of the font's size
SMALLEST_SIZE = 4


def columns(character: str) -> int:
    """Return how many columns of code a character takes."""
    if unicodedata.combining(character):
        return 0
    return 2 if is_wide(character) else 1


def columns_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(columns, text))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


class Ruler:
    """Measures text. The screen and paper each have a ruler, since only one rounds to pixels."""

    def __init__(self, measure: Callable[[str, Font], int]) -> None:
        self._measure = measure
        self.width_of = lru_cache(maxsize=4096)(self._width_of)
        self.wrapped = lru_cache(maxsize=256)(self._wrapped)

    def _width_of(self, text: str, font: Font) -> int:
        if font.face is Face.CODE:
            return round(columns_of(text) * font.size * CODE_WIDTH)
        return self._measure(text, font)

    def shrunk_to_fit(self, text: str, font: Font, room: float) -> Font:
        """Return the font, made smaller if the text would be wider than `room` pixels."""
        while font.size > SMALLEST_SIZE:
            width = self.width_of(text, font)
            if width <= room:
                break
            # Widths are nearly in proportion to sizes, so most sizes needn't be tried.
            guess = int(font.size * room / max(width, 1)) + 1
            size = min(font.size - 1, guess)
            font = Font(font.face, max(SMALLEST_SIZE, size))
        return font

    def shortened(self, text: str, font: Font, room: float) -> str:
        """Replace the middle of a text with "…" if it is too wide."""
        short = text
        kept_at_each_end = min(len(text), LONGEST_LINE) // 2
        while kept_at_each_end and self.width_of(short, font) > room:
            short = f"{text[:kept_at_each_end]}…{text[-kept_at_each_end:]}"
            kept_at_each_end -= 1
        return short

    def _wrapped(self, text: str, font: Font, room: int) -> tuple[str, ...]:
        """Break a text into lines that fit. Line breaks are kept, and runs of spaces become one."""
        if not text.strip():
            return ()
        measure = partial(self.width_of, font=font)
        lines = []
        for typed in text.strip().split("\n"):
            paragraph = " ".join(typed.split())
            for start, end in line_spans(paragraph, measure, room):
                lines.append(paragraph[start:end].rstrip())
        return tuple(lines)


def _width_on_paper(text: str, font: Font) -> int:
    width_in_sizes = 0.0
    for run, file in runs(printable(text), font.face):
        width_in_sizes += sum(advance(character, file) for character in run)
    return round(font.size * width_in_sizes)


ON_PAPER = Ruler(_width_on_paper)
