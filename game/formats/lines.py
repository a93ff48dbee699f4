"""One line at a time: is it a row or prose, and what are its cells?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from weakref import WeakKeyDictionary

from game.formats.cells import (
    EMPTY,
    SHEET_SEPARATORS,
    SYMBOLS,
    UNKNOWN,
    Row,
    count_known,
    count_of,
    has_word,
    split_cells,
)
from game.formats.drawings import with_spaces_filled, without_quotes
from game.formats.frames import without_boxes, without_numbers
from game.formats.prose import is_about_the_board, parse_size
from game.formats.text import Lines, Text, check_prose

_SQUARES = "01.#*Xx"  # the symbols that prose has little of

_MARGIN = re.compile(r"[ \t]*(?:(?://+|>) ?)+")
# "#" and "*" are barriers too. They are comment marks before digits or before a packed row.
_COMMENT_MARK = re.compile(r" *[#*] +(?=[SKDEGH\s,;]*[01]|[.#*XSKDEGH]{2}|[,;]{2})", re.IGNORECASE)
_FENCE = re.compile(r" *(?:```+|~~~+)")
# One row as a program prints it, perhaps as an item of a YAML list.
_BRACKETED_ROW = re.compile(r"\s*(?:- )?[\[{]([^\[\]{}]{5,})[\]}],?\s*")
# A drawing that has both dots and spaces must get an error, not lose its rows as prose.
_DRAWING = re.compile(r"[SKDEGH ]*+[.#*X][.#*XSKDEGH ]*")
_DECORATION = re.compile(
    r"(?:```|~~~).*|[-=_+ ]{3,}|/\*+|\*+/|[\]})]+;?|\"\"\"|'''|sep=.?|\w{1,30} ?= ?[\[{]"
)
_SETS_A_VARIABLE = re.compile(r"\s*[a-z](?:, ?[a-z])? ?= ", re.IGNORECASE)


class Kind(Enum):
    BLANK = auto()
    BARE = auto()  # nothing but separators
    ROW = auto()
    PROSE = auto()
    DECORATION = auto()  # a code fence, a rule and the like


@dataclass(frozen=True)
class Line:
    kind: Kind
    text: str
    row: Row  # the line as cells, whether or not it is a row
    separator: str  # "" for packed cells
    commented: bool
    position: int  # as `number`, but not counting the rules and headers of a table

    @property
    def number(self) -> int:
        return self.row.line

    @property
    def width(self) -> int:
        return len(self.row.cells)

    @property
    def is_all_cells(self) -> bool:
        return count_known(self.row.cells) == self.width


@dataclass(frozen=True)
class Layout:
    """The lines of a text, with tables in their plainest form."""

    lines: Lines
    notes: list[str]
    first_row_number: int | None
    classified: list[Line] = field(default_factory=list)  # as far as any scan has come

    @classmethod
    def of(cls, text: Text) -> "Layout":
        """Several forms look at the same text, so they share the work for as long as it lives."""
        if text not in _LAYOUTS:
            _LAYOUTS[text] = cls._made_from(text)
        return _LAYOUTS[text]

    @classmethod
    def _made_from(cls, text: Text) -> "Layout":
        notes: list[str] = []
        margins = [found[0] if (found := _MARGIN.match(x, 0, 200)) else "" for x in text.lines]
        lines = list(enumerate(map(str.removeprefix, text.lines, margins), 1))
        lines, first_row_number = without_numbers(
            without_boxes(without_quotes(lines), notes), notes
        )
        lines = [(at, margins[at - 1] + line) for at, line in with_spaces_filled(lines, notes)]
        return cls(lines, notes[:2], first_row_number)


_LAYOUTS: WeakKeyDictionary[Text, Layout] = WeakKeyDictionary()


def scan(layout: Layout) -> Iterator[Line]:
    prose = 0
    in_comment = False
    for position, (number, content) in enumerate(layout.lines):
        stripped = content.strip()
        if in_comment and stripped.startswith("*") and not stripped.endswith("*/"):
            content = content.lstrip()[1:]
        in_comment = (in_comment or stripped.startswith("/*")) and not stripped.endswith("*/")
        if position == len(layout.classified):
            layout.classified.append(_classify(number, position, content))
        line = layout.classified[position]
        if line.kind is Kind.PROSE:
            prose += len(content)
            check_prose(prose)
        yield line


def first_rows(text: Text) -> int | None:
    """The first line of two in a row that could only be part of a board."""
    for pair in pairwise(scan(Layout.of(text))):
        cells = [line.row.cells for line in pair if line.kind is Kind.ROW]
        if len(cells) == 2 and all(len(row) > 2 and count_of("0.", row) for row in cells):
            return pair[0].number
    return None


def _without_margin(line: str) -> str:
    for mark in (_MARGIN, _COMMENT_MARK):
        if found := mark.match(line, 0, 200):
            line = line[found.end() :]
    return line


def _without_comment(line: str) -> str:
    line = line.partition(" //")[0]
    cells, mark_found, comment = line.rpartition(" #")
    return cells if mark_found and cells.strip() and has_word(comment[:200]) else line


def _without_wrapping(line: str) -> str:
    """A row may be in brackets, or share its line with a code fence."""
    fence = _FENCE.match(line)
    inside = line[fence.end() if fence else 0 :].removesuffix("```")
    if inside != line and not (count_of(_SQUARES, inside) and _is_cells(inside)):
        return line
    bracketed = _BRACKETED_ROW.fullmatch(inside)
    return bracketed[1] if bracketed and not is_about_the_board(inside) else inside


def _is_cells(text: str) -> bool:
    separator, row = split_cells(0, text)
    return _is_row(row.cells.replace(EMPTY, ""), separator)


def _classify(number: int, position: int, whole: str) -> Line:
    inside = _without_margin(whole)
    text = _without_wrapping(_without_comment(inside))
    separator, row = split_cells(number, text)
    filled = row.cells.replace(EMPTY, "")
    if not filled:
        kind = Kind.BARE if separator in SHEET_SEPARATORS else Kind.BLANK
    elif _DECORATION.fullmatch(text.strip()):
        kind = Kind.DECORATION
    elif is_about_the_board(text) or _SETS_A_VARIABLE.match(text):
        kind = Kind.PROSE
    elif _is_row(filled, separator) or parse_size(text) or _DRAWING.fullmatch(text):
        kind = Kind.ROW
    else:
        kind = Kind.PROSE
    return Line(kind, text, row, separator, len(inside) < len(whole), position)


def _is_row(cells: str, separator: str) -> bool:
    """A row with a slip in it still counts, so that it gets an error and is not dropped."""
    if (separator or len(cells) == 1) and UNKNOWN not in cells:
        return True
    return 2 * count_of(_SQUARES, cells) > len(cells) or count_of(SYMBOLS, cells) == len(cells)
