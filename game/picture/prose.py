"""Words and code, set one below another, for a slide or a figure."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from game.formats import Lesson
from game.picture.fonts import Face, Font
from game.picture.shapes import Area, Box, Shape, Text
from game.picture.style import Colour, Style, ink_of
from game.runs.report import Tone

MOST_LINES = 100  # A longer text or listing ends in "…".
SLIDE_SIZES = range(36, 5, -1)  # A slide's words take the first of these at which they fit.
SMALL_CODE = 20  # Code that would be smaller below the words may go beside them.


@dataclass
class Column:
    """A column grows downwards, and `y` is its lower edge so far."""

    style: Style
    x: float
    y: float
    w: float
    shapes: list[Shape] = field(default_factory=list)

    def write(self, text: str, font: Font, colour: Colour, most: int = MOST_LINES) -> None:
        lines = self.style.ruler.wrapped(text[: 300 * most], font, max(1, int(self.w)))
        self._add_lines(list(lines), self.x, font, colour, most)
        self.y += self.style.px(4) * bool(lines)

    def headline(self, text: str, tone: Tone, size: int) -> None:
        """Write one line, which takes the same height however much it has to shrink."""
        if text:
            font, ink = self.style.font(size, Face.BOLD), ink_of(self.style.theme, tone)
            fitting = self.style.ruler.shrunk_to_fit(text, font, self.w)
            self.shapes.append(Text(text, (self.x, self.y + font.line_height / 2), fitting, ink))
            self.y += font.line_height + self.style.px(4)

    def listing(self, code: str, size: float) -> None:
        """Write code in a box. It shrinks to the column's width, since its lines must not wrap."""
        if not code.strip():
            return
        style, top, first = self.style, self.y, len(self.shapes)
        lines, pad = code.expandtabs(4).strip("\n").split("\n"), style.px(size * 0.7)
        font = style.font(size, Face.CODE)
        longest = max(lines, key=lambda line: style.ruler.width_of(line, font))
        font = style.ruler.shrunk_to_fit(longest, font, self.w - 2 * pad)
        self.y += pad
        self._add_lines(lines, self.x + pad, font, style.theme.text, MOST_LINES)
        self.y += pad
        box = Box(Area(self.x, top, self.w, self.y - top), style.theme.code, style.px(10))
        self.shapes.insert(first, box)

    def _add_lines(self, lines: list[str], x: float, font: Font, colour: Colour, most: int) -> None:
        for number, line in enumerate(lines[:most], 1):
            line += "…" * (number == most < len(lines))
            self.shapes.append(Text(line, (x, self.y + font.line_height / 2), font, colour))
            self.y += font.line_height


def slide_shapes(style: Style, area: Area, lesson: Lesson, explains: bool) -> list[Shape]:
    """Set a slide as large as fits. Its explanation has room even before the slide `explains`."""

    def words(width: float, code: str, size: int) -> Column:
        column, gap = Column(style, area.x, area.y, width), style.px(size * 0.6)
        column.write(lesson.title, style.font(min(46, size * 1.6), Face.BOLD), style.theme.text)
        column.y += gap * bool(lesson.title)
        column.write(lesson.question, style.font(size), style.theme.text)
        column.y += gap * bool(lesson.question)
        column.listing(code, size * 0.82)
        column.y += gap * bool(code and lesson.explanation)
        asked = len(column.shapes)
        column.write(lesson.explanation, style.font(size, Face.SEMIBOLD), style.theme.accent)
        return column if explains else replace(column, shapes=column.shapes[:asked])

    def code_alone(size: int) -> Column:
        column = Column(style, area.x + area.w * 0.38, area.y, area.w * 0.62)
        column.listing(lesson.code, size * 0.82)
        return column

    def largest(set_at: Callable[[int], Column]) -> list[Shape]:
        sizes = SLIDE_SIZES[:-1]  # The last is used whether it fits or not.
        place = bisect_left(sizes, True, key=lambda size: set_at(size).y <= area.bottom)
        return set_at(SLIDE_SIZES[place]).shapes

    below, beside = largest(partial(words, area.w, lesson.code)), largest(code_alone)
    if beside and _size_of_code(below) <= min(_size_of_code(beside), style.px(SMALL_CODE)):
        return [*largest(partial(words, area.w * 0.35, "")), *beside]
    return below


def _size_of_code(shapes: list[Shape]) -> int:
    fonts = (shape.font for shape in shapes if isinstance(shape, Text))
    return next((font.size for font in fonts if font.face is Face.CODE), 0)
