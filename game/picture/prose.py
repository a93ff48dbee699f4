"""Words and code, set one below another, for a slide or a figure."""

from bisect import bisect_left
from dataclasses import dataclass, field

from game.core.report import Tone
from game.formats import Lesson
from game.picture.fonts import Face, Font
from game.picture.shapes import Area, Box, Shape, Text
from game.picture.style import Style
from game.picture.theme import Colour, ink_of

MOST_LINES = 100  # A longer text or listing ends in "…".
SLIDE_SIZES = range(36, 5, -1)  # A slide's words take the first of these at which they fit.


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
        lines, pad = _lines_of(code), style.px(size * 0.7)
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


def _lines_of(code: str) -> list[str]:
    return code.expandtabs(4).strip("\n").split("\n")


def slide_shapes(style: Style, area: Area, lesson: Lesson, explains: bool) -> list[Shape]:
    """Set a slide as large as fits. Its explanation has room even before the slide `explains`."""
    theme, px = style.theme, style.px
    head = Column(style, area.x, area.y, area.w)
    title = style.ruler.shrunk_to_fit(lesson.title, style.font(46, Face.BOLD), 1.7 * area.w)
    head.write(lesson.title, title, theme.text, most=2)
    top = head.y + px(14) * bool(lesson.title)

    def set_at(size: int, is_beside: bool) -> list[Shape] | None:
        """Return None if it does not fit, with the code beside the words or below them."""
        font, gap = style.font(size * 0.82, Face.CODE), px(size * 0.6)
        width = max(style.ruler.width_of(line, font) for line in _lines_of(lesson.code)) + 2 * gap
        if width > area.w * (0.62 if is_beside else 1) and size > SLIDE_SIZES[-1]:
            return None
        words = code = Column(style, area.x, top, area.w)
        if is_beside:
            words.w -= width + 2 * gap
            code = Column(style, area.right - width, top, width, words.shapes)
        words.write(lesson.question, style.font(size), theme.text)
        words.y += gap * bool(lesson.question)
        code.listing(lesson.code, size * 0.82)
        words.y += gap * bool(lesson.code and lesson.explanation and not is_beside)
        before = len(words.shapes)
        words.write(lesson.explanation, style.font(size, Face.SEMIBOLD), theme.accent)
        fits = max(words.y, code.y) <= area.bottom or size == SLIDE_SIZES[-1]
        return words.shapes[: None if explains else before] if fits else None

    def either_way(size: int) -> list[Shape] | None:
        below, has_both = (
            set_at(size, False),
            lesson.code and (lesson.question or lesson.explanation),
        )
        return set_at(size, True) if below is None and has_both else below

    largest = bisect_left(SLIDE_SIZES, True, key=lambda size: either_way(size) is not None)
    return [*head.shapes, *(either_way(SLIDE_SIZES[largest]) or ())]
