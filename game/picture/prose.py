"""Words and code, broken into lines for a card, a slide, a figure or a page.

`set_words` and `set_code` each give a `Passage`, which knows its height and draws itself:

    passage = set_words(style.ruler, "- A bullet that hangs", font, width)
    shapes = passage.shapes(style, (left, top))
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from game.picture.fonts import Face, Font
from game.picture.listing import CodeLine, code_line, language_of, part_of, tokens_of
from game.picture.ruler import CODE_WIDTH, Ruler, columns, columns_of, indent_of
from game.picture.shapes import Area, Box, Point, Shape, Text
from game.picture.style import Colour, Style, ink_of
from game.runs.report import Tone

# Shares of the font's size
SPACE_WIDTH = 0.55  # Of each typed space in an indent
BULLET_GAP = 0.4
PARAGRAPH_GAP = 0.75
WORDS_LEADING = 1.32
CODE_LEADING = 1.25
CODE_PADDING = 0.5

TAB_COLUMNS = 4
LEAST_CODE_SHARE = 0.62  # Code shrinks no further for a wide line, which wraps instead.
WRAP_SIGN = "↪"
WRAP_COLUMNS = 3  # The room that the sign takes

_LIST_ITEM = re.compile(r"(-|\d{1,2}[.)]) +(?=\S)")


class Bond(IntEnum):
    """How much a line wants to stay on the same page as the one above it."""

    NONE = auto()
    WEAK = auto()
    FIRM = auto()
    STRONG = auto()


class Ground(Enum):
    NONE = auto()
    CODE = auto()
    NOTE = auto()  # A tinted box, which sets an explanation apart


class Line(NamedTuple):
    text: str
    indent: float = 0
    marker: str = ""  # A bullet, a number or the wrap sign, which hangs before the text
    marker_indent: float = 0
    space_above: float = 0
    bond: Bond = Bond.NONE
    tokens: CodeLine = ()  # Only code has them.


@dataclass(frozen=True)
class Passage:
    """Lines in one font, from the top down."""

    lines: tuple[Line, ...]
    font: Font
    width: float
    pitch: float  # From one line to the next
    ground: Ground = Ground.NONE
    padding: float = 0  # Above and below the lines

    @cached_property
    def height(self) -> float:
        if not self.lines:
            return 0
        gaps = sum(line.space_above for line in self.lines[1:])
        return len(self.lines) * self.pitch + gaps + 2 * self.padding

    def shapes(
        self, style: Style, corner: Point, ink: Colour | None = None, zoom: float = 1
    ) -> list[Shape]:
        """Draw it from its top left corner. A zoom changes its size, but not where lines break."""
        if not self.lines:
            return []
        left, top = corner
        font = Font(self.font.face, max(1, int(self.font.size * zoom)))
        shapes = self._ground_shapes(style, Area(left, top, self.width * zoom, self.height * zoom))
        y = self.padding - self.lines[0].space_above
        for line in self.lines:
            y += line.space_above
            middle = top + (y + self.pitch / 2) * zoom
            if line.marker:
                at = (left + line.marker_indent * zoom, middle)
                shapes.append(Text(line.marker, at, font, ink or style.theme.accent))
            at = (left + line.indent * zoom, middle)
            if line.tokens:
                shapes += code_line(style, line.tokens, at, font)
            elif line.text:
                shapes.append(Text(line.text, at, font, ink or style.theme.text))
            y += self.pitch
        return shapes

    def _ground_shapes(self, style: Style, area: Area) -> list[Shape]:
        theme = style.theme
        if self.ground is Ground.CODE:
            return [Box(area, theme.code, style.px(10))]
        if self.ground is Ground.NOTE:
            return [Box(area, theme.accent_wash, style.px(10))]
        return []

    def cut_short(self, most_lines: int) -> "Passage":
        """Return its first lines. They end in "…" if more were left out."""
        if len(self.lines) <= most_lines:
            return self
        *whole, last = self.lines[: max(1, most_lines)]
        return replace(self, lines=(*whole, last._replace(text=f"{last.text[:-2]}…", tokens=())))


@lru_cache(maxsize=128)
def set_words(ruler: Ruler, text: str, font: Font, width: float, has_lists: bool = True) -> Passage:
    """Wrap a text. Typed line breaks and indents are kept, and the items of a list hang."""
    lines: list[Line] = []
    follows_blank = False
    for typed in text.expandtabs(TAB_COLUMNS).split("\n"):
        if not typed.strip():
            follows_blank = True
            continue
        first, *rest = _paragraph(ruler, typed, font, width, has_lists)
        if follows_blank:
            first = first._replace(space_above=font.size * PARAGRAPH_GAP)
        lines += [first, *rest]
        follows_blank = False
    return Passage(tuple(lines), font, width, font.size * WORDS_LEADING)


def _paragraph(ruler: Ruler, typed: str, font: Font, width: float, has_lists: bool) -> list[Line]:
    """Wrap one typed line, which isn't blank."""
    words = typed.lstrip()
    space = font.size * SPACE_WIDTH
    margin = min(indent_of(typed) * space, width / 3)
    first = Line("", margin)
    item = _LIST_ITEM.match(words)
    if item and has_lists:
        words = words[item.end() :]
        indent = margin + (len(item[1]) + 1) * space
        marker = _marker(item[1], is_nested=margin > 0)
        first = Line("", indent, marker, margin, font.size * BULLET_GAP)
    if margin:
        first = first._replace(bond=Bond.WEAK)

    texts = ruler.wrapped(words, font, max(1, int(width - first.indent)))
    lines = [first._replace(text=texts[0])]
    for number, text in enumerate(texts[1:], 1):
        would_leave_one_line = number in (1, len(texts) - 1)
        bond = Bond.STRONG if would_leave_one_line else Bond.FIRM
        lines.append(Line(text, first.indent, bond=bond))
    return lines


def _marker(typed: str, is_nested: bool) -> str:
    if typed != "-":
        return typed
    return "–" if is_nested else "•"


def set_note(ruler: Ruler, text: str, font: Font, width: float) -> Passage:
    """Wrap a text inside a tinted box."""
    side = font.size * 0.75
    words = set_words(ruler, text, font, width - 2 * side)
    lines = tuple(_moved_right(line, side) for line in words.lines)
    return Passage(lines, font, width, words.pitch, Ground.NOTE, font.size * 0.45)


def _moved_right(line: Line, distance: float) -> Line:
    return line._replace(indent=line.indent + distance, marker_indent=line.marker_indent + distance)


@lru_cache(maxsize=32)
def set_code(code: str, size: int, width: float) -> Passage:
    """Set a listing in colour, in a box. It is smaller than `size` only if a line is too wide."""
    typed = _code_lines(code)
    size = _fitting_size(typed, size, width)
    side = size * 2 * CODE_PADDING
    room_in_columns = max(4 * WRAP_COLUMNS, int((width - 2 * side) / (size * CODE_WIDTH) + 1e-6))
    coloured = tokens_of("\n".join(typed), language_of(code))
    lines: list[Line] = []
    for number, text in enumerate(typed):
        bond = _bond_in_code(text, above=typed[number - 1])
        hang = min(indent_of(text), room_in_columns // 3) + WRAP_COLUMNS
        for start, stop in _cuts(text, room_in_columns, hang):
            line = Line(text[start:stop], side, tokens=part_of(coloured[number], start, stop))
            if start == 0:
                lines.append(line._replace(bond=bond))
            else:
                lines.append(_wrapped_on(line, hang, size))
    font = Font(Face.CODE, size)
    return Passage(tuple(lines), font, width, size * CODE_LEADING, Ground.CODE, size * CODE_PADDING)


def code_width(code: str, size: int) -> float:
    """Return the width in which `set_code` would neither shrink nor wrap it."""
    return size * max(map(_width_in_sizes, _code_lines(code)), default=0)


def _code_lines(code: str) -> list[str]:
    if not code.strip():
        return []
    lines = [line.rstrip() for line in code.expandtabs(TAB_COLUMNS).split("\n")]
    return "\n".join(lines).strip("\n").split("\n")


def _width_in_sizes(line: str) -> float:
    return columns_of(line) * CODE_WIDTH + 4 * CODE_PADDING


def _fitting_size(lines: list[str], size: int, width: float) -> int:
    """Shrink for each line that this saves from wrapping, but not for one that wraps anyway."""
    sizes = (int(width / _width_in_sizes(line) + 1e-6) for line in lines)
    legible = [fitting for fitting in sizes if fitting >= size * LEAST_CODE_SHARE]
    return max(1, min([size, *legible]))


def _bond_in_code(line: str, above: str) -> Bond:
    """A listing breaks best after a blank line, and worst between a header and its body."""
    if not above:
        return Bond.NONE
    if not line or indent_of(line) > indent_of(above) or line.lstrip().startswith("}"):
        return Bond.STRONG
    if indent_of(line) < indent_of(above):
        return Bond.WEAK
    return Bond.FIRM


def _cuts(line: str, room_in_columns: int, hang: int) -> Iterator[tuple[int, int]]:
    """Yield where each row of a line starts and stops. Later rows are indented by `hang`."""
    start = 0
    used = 0
    for place, character in enumerate(line):
        if used + columns(character) > room_in_columns:
            after_space = line.rfind(" ", (start + place) // 2 + 1, place) + 1
            stop = after_space or place
            yield start, stop
            start = stop
            used = hang + columns_of(line[start:place])
        used += columns(character)
    yield start, len(line)


def _wrapped_on(line: Line, hang: int, size: int) -> Line:
    """Mark a row of code as the rest of the one above."""
    column = size * CODE_WIDTH
    indent = line.indent + hang * column
    sign_indent = indent - WRAP_COLUMNS * column
    return Line(line.text, indent, WRAP_SIGN, sign_indent, bond=Bond.STRONG, tokens=line.tokens)


@dataclass
class Column:
    """A column grows downwards, and `y` is its lower edge so far."""

    style: Style
    x: float
    y: float
    w: float
    shapes: list[Shape] = field(default_factory=list)

    def add(self, passage: Passage, ink: Colour | None = None) -> None:
        self.shapes += passage.shapes(self.style, (self.x, self.y), ink)
        self.y += round(passage.height)

    def write(self, text: str, font: Font, colour: Colour, has_lists: bool = True) -> None:
        if text.strip():
            self.add(set_words(self.style.ruler, text, font, self.w, has_lists), colour)
            self.y += self.style.px(6)

    def headline(self, text: str, tone: Tone, size: int) -> None:
        """Write one line, which takes the same height however much it has to shrink."""
        if not text:
            return
        font = self.style.font(size, Face.BOLD)
        fitting = self.style.ruler.shrunk_to_fit(text, font, self.w)
        middle = self.y + font.line_height / 2
        self.shapes.append(Text(text, (self.x, middle), fitting, ink_of(self.style.theme, tone)))
        self.y += font.line_height + self.style.px(4)

    def listing(self, code: str, size: float) -> None:
        self.add(set_code(code, self.style.px(size), self.w))
