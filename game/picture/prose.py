"""Words and code, broken into lines for a card, a slide, a figure or a page.

`lay_out_words` and `lay_out_code` each give a `Passage`, which knows its height and draws itself:

    passage = lay_out_words(style.ruler, "- A bullet that hangs", font, width)
    shapes = passage.shapes(style, (left, top))

A typed line is a line of the text as its author wrote it, which may wrap into several `Line`s.
A line's marker is a bullet, a number or a wrap sign, which hangs to the left of its text. Its
`keep` says how bad it would be to start a new page just above it.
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
from game.picture.style import Colour, Style, tone_colour
from game.runs.report import Tone

# Shares of the font's size
SPACE_WIDTH = 0.55  # Of each typed space in an indent
BULLET_GAP = 0.4
PARAGRAPH_GAP = 0.75
WORDS_LINE_SPACING = 1.32
CODE_LINE_SPACING = 1.25
CODE_SIDE_PADDING = 1.0
CODE_TOP_PADDING = 0.5

TAB_COLUMNS = 4
MIN_CODE_SHARE = 0.62  # Code shrinks to no less than this share. Wider lines wrap.
WRAP_SIGN = "↪"
WRAP_COLUMNS = 3  # The room that the sign takes
FEWEST_COLUMNS = 4 * WRAP_COLUMNS
ROUNDING_ERROR = 1e-6  # Added before rounding down, so that an exact fit still fits.

_LIST_MARKER = re.compile(r"(-|\d{1,2}[.)]) +(?=\S)")


class KeepWithPrevious(IntEnum):
    """How important it is to keep a line on the same page as the line above it."""

    NONE = auto()
    LOW = auto()
    MEDIUM = auto()
    HIGH = auto()


class Background(Enum):
    """The kind of box that is drawn behind a passage."""

    NONE = auto()
    CODE = auto()
    NOTE = auto()  # A tinted box, which sets an explanation apart


class Line(NamedTuple):
    text: str
    indent: float = 0
    marker: str = ""  # A bullet, a number or the wrap sign, which hangs before the text
    marker_indent: float = 0
    space_above: float = 0
    keep: KeepWithPrevious = KeepWithPrevious.NONE
    tokens: CodeLine = ()  # Only code has them.


@dataclass(frozen=True)
class Passage:
    """Lines in one font, from the top down."""

    lines: tuple[Line, ...]
    font: Font
    width: float
    line_spacing: float  # From one line to the next
    background: Background = Background.NONE
    padding: float = 0  # Above and below the lines

    @cached_property
    def height(self) -> float:
        if not self.lines:
            return 0
        gaps = sum(line.space_above for line in self.lines[1:])
        return len(self.lines) * self.line_spacing + gaps + 2 * self.padding

    def shapes(
        self, style: Style, corner: Point, colour: Colour | None = None, zoom: float = 1
    ) -> list[Shape]:
        """Return the shapes from the top left `corner`. `zoom` scales them without rewrapping."""
        if not self.lines:
            return []
        left, top = corner
        font = Font(self.font.face, max(1, int(self.font.size * zoom)))
        area = Area(left, top, self.width * zoom, self.height * zoom)
        shapes = self._background_shapes(style, area)
        # `y` is measured before zooming. The subtraction cancels the first line's space above.
        y = self.padding - self.lines[0].space_above
        for line in self.lines:
            y += line.space_above
            middle = top + (y + self.line_spacing / 2) * zoom
            if line.marker:
                at = (left + line.marker_indent * zoom, middle)
                shapes.append(Text(line.marker, at, font, colour or style.theme.accent))
            at = (left + line.indent * zoom, middle)
            if line.tokens:  # It is code, in coloured pieces.
                shapes += code_line(style, line.tokens, at, font)
            elif line.text:
                shapes.append(Text(line.text, at, font, colour or style.theme.text))
            y += self.line_spacing
        return shapes

    def _background_shapes(self, style: Style, area: Area) -> list[Shape]:
        theme = style.theme
        if self.background is Background.CODE:
            return [Box(area, theme.code, style.px(10))]
        if self.background is Background.NOTE:
            return [Box(area, theme.accent_wash, style.px(10))]
        return []

    def cut_short(self, max_lines: int) -> "Passage":
        """Return its first lines. They end in "…" if more were left out."""
        if len(self.lines) <= max_lines:
            return self
        *whole, last = self.lines[: max(1, max_lines)]
        return replace(self, lines=(*whole, last._replace(text=f"{last.text[:-2]}…", tokens=())))


@lru_cache(maxsize=128)
def lay_out_words(
    ruler: Ruler, text: str, font: Font, width: float, has_lists: bool = True
) -> Passage:
    """Wrap a text to `width`, keeping its line breaks and indents.

    With `has_lists`, a line that starts with `-` or a number is a list item, with a hanging indent.
    """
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
    return Passage(tuple(lines), font, width, font.size * WORDS_LINE_SPACING)


def _paragraph(ruler: Ruler, typed: str, font: Font, width: float, has_lists: bool) -> list[Line]:
    """Wrap one typed line, which must not be blank, into lines that fit `width`."""
    unwrapped = _unwrapped_line(typed, font, width, has_lists)
    texts = ruler.wrapped(unwrapped.text, font, max(1, int(width - unwrapped.indent)))
    lines = [unwrapped._replace(text=texts[0])]  # Only the first line has the marker.
    for index, text in enumerate(texts[1:], start=1):
        # A page break above the second line, or above the last, would leave one line by itself.
        would_leave_one_line = index in (1, len(texts) - 1)
        keep = KeepWithPrevious.HIGH if would_leave_one_line else KeepWithPrevious.MEDIUM
        lines.append(Line(text, unwrapped.indent, keep=keep))
    return lines


def _unwrapped_line(typed: str, font: Font, width: float, has_lists: bool) -> Line:
    """Split a typed line into indent, marker and text: "2) Go" has the marker "2)"."""
    text = typed.lstrip()
    space_width = font.size * SPACE_WIDTH
    indent = min(indent_of(typed) * space_width, width / 3)  # Leave room for the text.
    keep = KeepWithPrevious.LOW if indent else KeepWithPrevious.NONE
    list_marker = _LIST_MARKER.match(text)
    if not (has_lists and list_marker):
        return Line(text, indent, keep=keep)

    marker = list_marker[1]  # a hyphen, or a number
    if marker == "-":
        marker = "–" if indent else "•"
    return Line(
        text=text[list_marker.end() :],
        indent=indent + (len(marker) + 1) * space_width,  # after the marker and a space
        marker=marker,
        marker_indent=indent,
        space_above=font.size * BULLET_GAP,
        keep=keep,
    )


def lay_out_note(ruler: Ruler, text: str, font: Font, width: float) -> Passage:
    """Wrap a text inside a tinted box."""
    side_padding = font.size * 0.75
    words = lay_out_words(ruler, text, font, width - 2 * side_padding)
    lines = tuple(_moved_right(line, side_padding) for line in words.lines)
    return Passage(lines, font, width, words.line_spacing, Background.NOTE, font.size * 0.45)


def _moved_right(line: Line, distance: float) -> Line:
    return line._replace(indent=line.indent + distance, marker_indent=line.marker_indent + distance)


@lru_cache(maxsize=32)
def lay_out_code(code: str, size: int, width: float) -> Passage:
    """Lay out code in colour, in a box that is `width` pixels wide.

    If a line is too wide, the font shrinks below `size`. A line that is still too wide wraps.
    """
    typed_lines = _code_lines(code)
    size = _fitting_size(typed_lines, size, width)
    side_padding = size * CODE_SIDE_PADDING
    character_width = size * CODE_WIDTH
    columns_that_fit = int((width - 2 * side_padding) / character_width + ROUNDING_ERROR)
    room_in_columns = max(FEWEST_COLUMNS, columns_that_fit)
    tokens_by_line = tokens_of("\n".join(typed_lines), language_of(code))

    lines: list[Line] = []
    for number, text in enumerate(typed_lines):
        keep = _keep_with_previous(text, above=typed_lines[number - 1] if number else "")
        # If the line wraps, its later rows get its indent, up to a third of the room, and a sign.
        hanging_indent = min(indent_of(text), room_in_columns // 3) + WRAP_COLUMNS
        for start, stop in _row_spans(text, room_in_columns, hanging_indent):
            tokens = part_of(tokens_by_line[number], start, stop)
            line = Line(text[start:stop], side_padding, tokens=tokens)
            if start == 0:  # the first row
                lines.append(line._replace(keep=keep))
            else:
                lines.append(_as_continuation(line, hanging_indent, size))
    font = Font(Face.CODE, size)
    line_spacing = size * CODE_LINE_SPACING
    padding = size * CODE_TOP_PADDING
    return Passage(tuple(lines), font, width, line_spacing, Background.CODE, padding)


def code_width(code: str, size: int) -> float:
    """Return the width in which `lay_out_code` would neither shrink nor wrap it."""
    return size * max(map(_width_in_sizes, _code_lines(code)), default=0)


def _code_lines(code: str) -> list[str]:
    if not code.strip():
        return []
    lines = [line.rstrip() for line in code.expandtabs(TAB_COLUMNS).split("\n")]
    return "\n".join(lines).strip("\n").split("\n")


def _width_in_sizes(line: str) -> float:
    return columns_of(line) * CODE_WIDTH + 2 * CODE_SIDE_PADDING


def _fitting_size(lines: list[str], size: int, width: float) -> int:
    """Return the largest size, up to `size`, at which the lines fit the width.

    Lines that would need an illegible size are ignored, since they wrap anyway.
    """
    sizes = (int(width / _width_in_sizes(line) + ROUNDING_ERROR) for line in lines)
    legible = [fitting for fitting in sizes if fitting >= size * MIN_CODE_SHARE]
    return max(1, min([size, *legible]))


def _keep_with_previous(line: str, above: str) -> KeepWithPrevious:
    """Rate a page break above `line`. It is best after a blank line, and worst after a header."""
    if not above:
        return KeepWithPrevious.NONE
    if not line or indent_of(line) > indent_of(above) or line.lstrip().startswith("}"):
        return KeepWithPrevious.HIGH
    if indent_of(line) < indent_of(above):
        return KeepWithPrevious.LOW
    return KeepWithPrevious.MEDIUM


def _row_spans(line: str, room_in_columns: int, hanging_indent: int) -> Iterator[tuple[int, int]]:
    """Wrap a line of code, and yield the index at which each row starts and stops.

    A column is the width of one letter. Every row but the first starts `hanging_indent` columns in.
    """
    start = 0
    columns_used = 0  # in this row; a wide character, as in Chinese, takes two
    for index, character in enumerate(line):
        if columns_used + columns(character) > room_in_columns:
            # Break after a space if there is one in the second half of the row.
            middle = (start + index) // 2
            space = line.rfind(" ", middle + 1, index)
            stop = index if space == -1 else space + 1
            yield start, stop
            start = stop
            moved_to_next_row = line[start:index]
            columns_used = hanging_indent + columns_of(moved_to_next_row)
        columns_used += columns(character)
    yield start, len(line)


def _as_continuation(line: Line, hanging_indent: int, size: int) -> Line:
    """Indent a row of code and give it the wrap sign, to show that it continues the row above."""
    column = size * CODE_WIDTH
    indent = line.indent + hanging_indent * column
    sign_indent = indent - WRAP_COLUMNS * column
    return Line(
        line.text, indent, WRAP_SIGN, sign_indent, keep=KeepWithPrevious.HIGH, tokens=line.tokens
    )


@dataclass
class Column:
    """Collects shapes from the top down. `y` is where the next one goes."""

    style: Style
    x: float
    y: float
    w: float
    shapes: list[Shape] = field(default_factory=list)

    def add(self, passage: Passage, colour: Colour | None = None) -> None:
        self.shapes += passage.shapes(self.style, (self.x, self.y), colour)
        self.y += round(passage.height)

    def write(self, text: str, font: Font, colour: Colour, has_lists: bool = True) -> None:
        if text.strip():
            self.add(lay_out_words(self.style.ruler, text, font, self.w, has_lists), colour)
            self.y += self.style.px(6)

    def headline(self, text: str, tone: Tone, size: int) -> None:
        """Write one line, which takes the same height however much it has to shrink."""
        if not text:
            return
        font = self.style.font(size, Face.BOLD)
        fitting = self.style.ruler.shrunk_to_fit(text, font, self.w)
        middle = self.y + font.line_height / 2
        colour = tone_colour(self.style.theme, tone)
        self.shapes.append(Text(text, (self.x, middle), fitting, colour))
        self.y += font.line_height + self.style.px(4)

    def listing(self, code: str, size: float) -> None:
        self.add(lay_out_code(code, self.style.px(size), self.w))
