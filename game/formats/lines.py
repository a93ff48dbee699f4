"""Says what each line of a text looks like, by itself: a row, a border, a blank or something else.

A row's cells are packed (010), spaced (0 1 0), or split by the commas, semicolons or tabs of a
spreadsheet. Each cell is read as one character, which is EMPTY for an empty cell and UNKNOWN for
a word that means nothing. A margin, such as "// " or "> ", may stand before a row.
`tables.py` then puts the rows together.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.board import MAX_SIDE, UserError
from game.formats.cells import (
    BARRIERS,
    DIGITS,
    EMPTY,
    SQUARES,
    SYMBOLS,
    UNKNOWN,
    GridRow,
    check_limits,
    count_of,
    has_word,
    split_row,
)
from game.formats.text import MAX_PROSE_CHARACTERS, Lines, check_prose

SHEET_SEPARATORS = (";", ",", "\t")
ROW_NUMBER = re.compile(r'(?i) *"?(?:row ?|r)?(\d{1,4})(?:\.0(?=[,;\t]))?"?(?: *[:|] *|[,;\t]| +)')

_LOOK_AHEAD = 200  # characters: enough to tell, and quick on a huge row
# "#" and "*" are barriers too, so here they are comment marks only before digits or a frame.
_MARGIN = re.compile(r"(?:[ \t]*(?://+|>) ?)*(?: *[#*] +(?=[SKDEGH\s]*[01,;|+]))?")
_END_COMMENT = re.compile(r" //| # ?(?=[^\W\d_]{3}[^#]*$)")
_IN_BRACKETS_OR_QUOTES = re.compile(
    r"""\s*(?:- )?(?:[\[{]+([^\[\]{}]{5,})[\]}]+|["']([^"',;\t\\]{3,})(?:\\n)?["'] ?\+?)[,;]?\s*"""
)
_BORDER = re.compile(r"(?=.{0,12}?(?:[-=_]{2}|-[+|:]|[─━═]))[-=_+|: \u2500-\u257f]+")
_BORDER_WITH_A_DOOR = re.compile(r"\+ +\+")
_BAR = re.compile("[|│┃║]")
_BOLD_OR_CODE = re.compile(r"^(\*\*|`)(.+)\1$")
_BLOCKS_TO_BARRIERS = str.maketrans("█▓■", "###")
_HEADER = re.compile(r'(?i)[\s,;"]*(?:r(?:ow)?(?: ?[\\/] ?c(?:ol)?)?\W+)?((?:c|col ?)?[01a].*)')
_DRAWN_ROW = re.compile(rf"(?i)[SKDEGHABTF \t]*+[.{BARRIERS}][.{BARRIERS}SKDEGHABTF ]*")
_NOT_A_ROW = re.compile(
    r"(?i).*[=:].*"  # an assignment
    r"|\W*[1-9]\d* ?x ?[1-9]\d*[\s,;]*"  # a size
    r"|\W*(?:[2-9]|\d\d+)\.0[\s,;]*"  # a coordinate
    r'|\W*[a-z]{3,}"?(?:[ ,;\t]+"?\d+"?){2}[\s,;]*'  # a label with its square
    r"|[\s#*]*(?:20\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]20\d\d)[\s,;]*"  # a date
    r"|[\s#*]*(?![SKDEGHABTFX]{2})[a-z]{2}\.?[ -]?[1-9]\d{0,3}[\s,;]*"  # a code, such as CS 101
)


class LineKind(Enum):
    BLANK = auto()
    BORDER = auto()  # such as +---+---+
    EMPTY_ROW = auto()  # of a spreadsheet: nothing but separators
    ROW = auto()
    NUMBERING = auto()  # may be a numbered row, or the numbers of the cols
    OTHER = auto()


class TableLine(NamedTuple):
    """One line of the text, read as a possible row of a table."""

    place: int  # its index among all the lines
    kind: LineKind
    text: str  # without its margin, box, brackets and comment
    separator: str  # "" for packed cells
    row: GridRow
    has_margin: bool = False  # such as "// " or "> "
    comment: str = ""  # at its end

    @property
    def number(self) -> int:
        return self.row.line

    @property
    def width(self) -> int:
        return len(self.row.cells)

    @property
    def is_from_sheet(self) -> bool:
        return self.separator in SHEET_SEPARATORS

    def with_text(self, text: str) -> "TableLine":
        """Return the line as it reads with this text."""
        separator, row = split_cells(self.number, text)
        kind = _kind_of(text, separator, row.cells)
        return self._replace(kind=kind, text=text, separator=separator, row=row)


def classify(lines: Lines) -> Iterator[TableLine]:
    """Yield what each line looks like. Raise UserError as soon as the text is past a limit."""
    prose_characters = 0  # in the lines that are no part of a grid
    rows_since_prose = 0
    for place, (number, text) in enumerate(_without_comment_stars(lines)):
        line = _classify(place, number, text)
        if line.kind is LineKind.OTHER:
            prose_characters += len(text)
            check_prose(prose_characters)
            rows_since_prose = 0
        elif line.kind is LineKind.ROW and EMPTY not in line.row.cells:  # empty ones may be padding
            rows_since_prose += 1
            # Refuse only what is surely too large: the rows may be two boards, and the first cell
            # may be a row number. The exact check comes later.
            without_first_cell = line.row._replace(cells=line.row.cells[1:])
            check_limits(rows_since_prose // 2, without_first_cell)
        yield line


def _without_comment_stars(lines: Lines) -> Iterator[tuple[int, str]]:
    """Yield the lines without the stars that start those of a /* */ comment. Refuse a huge line."""
    in_comment = False
    for number, text in lines:
        if len(text) > MAX_PROSE_CHARACTERS:
            raise UserError(
                f"Line {number} is too long. The limit for a row is {MAX_SIDE} squares."
            )
        stripped = text.strip()
        if in_comment and stripped.startswith("*") and stripped != "*/":
            text = stripped[1:]
        if stripped.startswith("/*"):
            in_comment = True
        if stripped.endswith("*/"):
            in_comment = False
        yield number, text


def _split_off_comment(text: str) -> tuple[str, str]:
    mark = _END_COMMENT.search(text)
    if mark and has_word(text[mark.end() :]):  # with no word after it, a # is a barrier
        return text[: mark.start()], text[mark.start() :]
    return text, ""


def _classify(place: int, number: int, whole: str) -> TableLine:
    """Say what a line looks like. `place` is its index, and `number` is the user's line number."""
    margin = _MARGIN.match(whole, endpos=_LOOK_AHEAD)
    margin_end = margin.end() if margin else 0
    text, comment = _split_off_comment(whole[margin_end:])

    # Start as a border, which has no cells. For any other line, `with_text` finds the real kind.
    no_cells = GridRow(number, "")
    has_margin = margin_end > 0
    line = TableLine(place, LineKind.BORDER, text, "", no_cells, has_margin, comment)
    if _BORDER.fullmatch(text):
        if _BORDER_WITH_A_DOOR.search(text):  # as in +--+  +--+
            raise UserError(
                f"The maze on line {number} has thin walls between its squares. "
                "In Knight Path, a barrier fills a whole square. Draw each barrier as #."
            )
        return line

    line = line.with_text(_cells_alone(text))
    if line.kind is LineKind.OTHER and _may_be_numbering(line):
        return line._replace(kind=LineKind.NUMBERING)
    return line


def _cells_alone(text: str) -> str:
    """Take away the brackets, quotes or box round a row."""
    if wrapped := _IN_BRACKETS_OR_QUOTES.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    elif _BAR.match(text) or len(_BAR.findall(text, 0, _LOOK_AHEAD)) > 1:
        text = _unboxed(text)
    if not text.isascii():
        text = text.translate(_BLOCKS_TO_BARRIERS)
    return text


def _unboxed(text: str) -> str:
    """Take the bars out of a row. "| 0 | 1 |" becomes "0,1", and "|.#.|" becomes ".#."."""
    left, *cells, right = _BAR.split(text)
    left = left.strip()  # what stands before the first bar
    right = right.strip()  # and after the last

    if len(cells) == 1:  # one frame may go round the whole row
        inside = cells[0]
        if not left and not right:
            return inside
        is_numbered = left and right in ("", left)  # as in "3 |.#..| 3"
        if is_numbered and len(inside) > len(" 0 "):  # unlike the three cells "1 | 0 | 1"
            return f"{left}: {inside}"

    if left:
        cells.insert(0, left)
    if right:
        cells.append(right)
    # Markdown may write a cell as **S** or `S`. Keep only what is inside.
    return ",".join(_BOLD_OR_CODE.sub(r"\2", cell.strip()) for cell in cells)


def _may_be_numbering(line: TableLine) -> bool:
    """Say whether the line is a row after its number, or the numbers of the columns."""
    if number := ROW_NUMBER.match(line.text):
        rest = line.with_text(line.text[number.end() :])
        if rest.kind in (LineKind.ROW, LineKind.EMPTY_ROW):
            return True
    return bool(column_numbers(line.text))


def split_cells(number: int, text: str) -> tuple[str, GridRow]:
    """Find the separator of line `number`. Return it ("" for packed cells) and the line's row."""
    # Separators at the ends may only be an indent or padding, so those inside decide.
    inner = text.strip(" \t;,")
    for separator in SHEET_SEPARATORS:
        if separator in inner:  # as in "0,1,0"
            return separator, split_row(number, text, separator)

    # With none inside, it may still be a spreadsheet's row whose other cells are empty: ",1,,".
    spaced = split_row(number, inner, separator=None)
    is_one_cell = len(spaced.cells) <= 1 and UNKNOWN not in spaced.cells
    for separator in SHEET_SEPARATORS:
        if is_one_cell:
            is_sheet_row = separator in text
        else:  # as in "010,": one comma is only punctuation, and tabs are an indent
            is_sheet_row = separator != "\t" and text.count(separator) > 1
        if is_sheet_row:
            return separator, split_row(number, text, separator)

    if " " in inner:  # as in "0 1 0"
        return " ", spaced
    # A lone word such as "True" is a cell. But "start" or "end", read as S or D, is a label.
    if is_one_cell and spaced.cells not in ("", "S", "D"):
        return "", spaced
    return "", GridRow(number, inner)  # as in "010"


def _kind_of(text: str, separator: str, cells: str) -> LineKind:
    """Say what kind of line this is. A row with a typo is still a row, so that it is reported."""
    filled = cells.replace(EMPTY, "")
    is_from_sheet = separator in SHEET_SEPARATORS
    if not filled:
        return LineKind.EMPTY_ROW if is_from_sheet else LineKind.BLANK
    is_short = len(text) < _LOOK_AHEAD  # the pattern would be slow on a huge row
    if is_short and _NOT_A_ROW.fullmatch(text):  # such as a date, a size or an assignment
        return LineKind.OTHER
    if is_from_sheet:
        is_row = _are_mostly_cells(filled, separator)
    else:
        is_row = _is_packed_or_spaced_row(text, separator, filled)
    return LineKind.ROW if is_row else LineKind.OTHER


def _is_packed_or_spaced_row(text: str, separator: str, cells: str) -> bool:
    if count_of(DIGITS.destination, cells) > 1:  # "e.g." would mark two destinations
        return False
    if has_word(text):  # in a row, each word must be a cell, as in "True False"
        return bool(separator) and UNKNOWN not in cells and _are_mostly_cells(cells, separator)
    if _DRAWN_ROW.fullmatch(text):  # such as "#. S#"
        return True
    if UNKNOWN in cells:  # spaces inside a packed row: judge it by its characters
        cells = text.replace(" ", "")
    return _are_mostly_cells(cells, separator)


def _are_mostly_cells(cells: str, separator: str) -> bool:
    known = count_of(SYMBOLS, cells)
    stand_alone = bool(separator) or len(cells) == 1
    if stand_alone and UNKNOWN not in cells:
        known += count_of("ABTF", cells)  # the rarer letters for endpoints
    return known == len(cells) or count_of(SQUARES, cells) > len(cells) / 2


def _column_labels(text: str) -> list[str]:
    """Return the labels in what may be a header. "col 2", "c2" and "2.0" all give "2"."""
    header = _HEADER.fullmatch(text)
    counts_past_1 = re.search("[2bB]", text[:80])  # near its start; "0 1" alone is a row of cells
    if not header or not counts_past_1:
        return []
    bare = re.sub(r"\b(?:col ?|c)(?=\d)|\.0+|e\+00", "", header[1].lower())
    labels = re.findall(r'[^\s,;"|]+', bare)
    return list(labels[0]) if len(labels) == 1 else labels  # one label is packed, as in 0123


def column_numbers(text: str) -> list[int]:
    """Return [1, 2, 3] for a header such as "1 2 3" or "a b c", and [] for any other text."""
    labels = _column_labels(text)
    if not labels:
        return []
    first = 0 if labels[0].startswith("0") else 1
    numbers = list(range(first, first + len(labels)))
    in_digits = [str(number) for number in numbers]
    in_letters = [chr(ord("a") + number - 1) for number in numbers]
    in_last_digits = [str(number % 10) for number in numbers]  # as in ... 8 9 0 1 2
    return numbers if labels in (in_digits, in_letters, in_last_digits) else []
