"""Says what each line of a text looks like, by itself: a row, a border, a blank or prose.

A row's cells are packed (010), spaced (0 1 0), or split by the commas, semicolons or tabs of a
spreadsheet. All three become the string "010". A margin, such as "// " or "> ", may come first.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.board import MAX_SIDE, UserError
from game.formats.cells import (
    BARRIERS,
    DIGIT_LEGEND,
    EMPTY_CELL,
    SQUARE_SYMBOLS,
    SYMBOLS,
    UNKNOWN_CELL,
    GridRow,
    cell_of,
    check_size_limits,
    count_any_of,
    has_word,
    split_row,
)
from game.formats.text import MAX_PROSE_CHARACTERS, Lines, check_prose_length

SHEET_SEPARATORS = (";", ",", "\t")
ROW_NUMBER = re.compile(r'(?i) *"?(?:row ?|r)?(\d{1,4})(?:\.0(?=[,;\t]))?"?(?: *[:|] *|[,;\t]| +)')

_SAMPLE_CHARACTERS = 200  # of a huge row, the slower patterns look at only this many
_SPACES_AND_SEPARATORS = " \t;,"
_MAX_CELL_WIDTH = len(" 0 ")
# "#" and "*" are barriers too, so here they are comment marks only before digits or a frame.
_MARGIN = re.compile(r"(?:[ \t]*(?://+|>) ?)*(?: *[#*] +(?=[SKDEGH\s]*[01,;|+]))?")
_END_COMMENT = re.compile(r" //| # ?(?=[^\W\d_]{3}[^#]*$)")
_IN_BRACKETS_OR_QUOTES = re.compile(
    r"""\s*(?:- )?(?:[\[{]+([^\[\]{}]{5,})[\]}]+|["']([^"',;\t\\]{3,})(?:\\n)?["'] ?\+?)[,;]?\s*"""
)
_BORDER = re.compile(r"(?=.{0,12}?(?:[-=_]{2}|-[+|:]|[─━═]))[-=_+|: \u2500-\u257f]+")
_BORDER_WITH_A_GAP = re.compile(r"\+ +\+")
_BAR = re.compile("[|│┃║]")
_BOLD_OR_CODE = re.compile(r"^(\*\*|`)(?P<cell>.+)\1$")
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
    NUMBERED = auto()  # may be a row after its number, or the numbers of the columns
    PROSE = auto()


class TableLine(NamedTuple):
    """One line of the text, read as a possible row of a table."""

    line_index: int  # in the list of all lines; `number` is the line number that the user sees
    kind: LineKind
    text: str  # without its margin, box, brackets and comment
    separator: str  # "" for packed cells
    row: GridRow
    has_margin: bool
    comment: str  # at its end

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
        """Return the line with this text in place of its own, and with its cells read again."""
        separator, row = split_cells(self.number, text)
        kind = _kind_of(text, separator, row.cells)
        return self._replace(kind=kind, text=text, separator=separator, row=row)


def classify(lines: Lines) -> Iterator[TableLine]:
    """Yield what each line looks like. Raise UserError early if the text is surely too large."""
    prose_characters = 0
    rows_since_prose = 0
    for index, (line_number, text) in enumerate(_without_comment_stars(lines)):
        line = _classify_line(text, index, line_number)
        is_padded = EMPTY_CELL in line.row.cells  # such a row may lie partly outside the board
        if line.kind is LineKind.PROSE:
            prose_characters += len(text)
            check_prose_length(prose_characters)
            rows_since_prose = 0
        elif line.kind is LineKind.ROW and not is_padded:
            rows_since_prose += 1
            least_height = rows_since_prose // 2  # the rows may belong to two boards
            sure_cells = line.row.cells[1:]  # the first cell may be only a row number
            check_size_limits(least_height, GridRow(line_number, sure_cells))
        yield line


def without_empty_rows(lines: list[TableLine]) -> list[TableLine]:
    return [line for line in lines if line.kind is not LineKind.EMPTY_ROW]


def _without_comment_stars(lines: Lines) -> Iterator[tuple[int, str]]:
    """Yield the lines. Inside a /* */ comment, " * 010" becomes " 010"."""
    in_comment = False
    for number, text in lines:
        _check_length(number, text)
        stripped = text.strip()
        if in_comment and stripped.startswith("*") and stripped != "*/":
            text = stripped[1:]
        if stripped.startswith("/*"):
            in_comment = True
        if stripped.endswith("*/"):
            in_comment = False
        yield number, text


def _check_length(number: int, text: str) -> None:
    if len(text) > MAX_PROSE_CHARACTERS:
        raise UserError(f"Line {number} is too long. The limit for a row is {MAX_SIDE} squares.")


def _split_off_comment(text: str) -> tuple[str, str]:
    mark = _END_COMMENT.search(text)
    if mark and has_word(text[mark.end() :]):  # with no word after it, a # is a barrier
        return text[: mark.start()], text[mark.start() :]
    return text, ""


def _classify_line(whole_line: str, index: int, number: int) -> TableLine:
    """Say what kind of line this is. It has `index` in our list, and `number` in messages."""
    margin = _MARGIN.match(whole_line, endpos=_SAMPLE_CHARACTERS)
    margin_end = margin.end() if margin else 0
    text, comment = _split_off_comment(whole_line[margin_end:])

    if _BORDER.fullmatch(text):  # such as +---+---+
        if _BORDER_WITH_A_GAP.search(text):  # such as +--+  +--+
            raise UserError(
                f"The maze on line {number} has thin walls between its squares. "
                "In Knight Path, a barrier fills a whole square. Draw each barrier as #."
            )
        kind = LineKind.BORDER
        separator = ""
        row = GridRow(number, cells="")
    else:
        text = _without_brackets_or_box(text)
        separator, row = split_cells(number, text)
        kind = _kind_of(text, separator, row.cells)
    line = TableLine(index, kind, text, separator, row, has_margin=margin_end > 0, comment=comment)
    if kind is LineKind.PROSE and _has_row_or_column_numbers(line):  # such as "Row 2: 010"
        return line._replace(kind=LineKind.NUMBERED)
    return line


def _without_brackets_or_box(text: str) -> str:
    if wrapped := _IN_BRACKETS_OR_QUOTES.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    elif _BAR.match(text) or len(_BAR.findall(text, 0, _SAMPLE_CHARACTERS)) > 1:
        text = _without_bars(text)
    if not text.isascii():
        text = text.translate(_BLOCKS_TO_BARRIERS)
    return text


def _without_bars(text: str) -> str:
    """Take the vertical bars out of a row that is drawn in a box or in a Markdown table."""
    left, *parts, right = _BAR.split(text)
    left = left.strip()  # the text before the first bar
    right = right.strip()  # the text after the last bar

    if len(parts) == 1:
        inside = parts[0]
        if not left and not right:  # "|.#.|" becomes ".#."
            return inside
        has_row_number = left and (right == left or not right)  # "3 |.#..| 3" or "3 |.#..|"
        if has_row_number and len(inside) > _MAX_CELL_WIDTH:
            return f"{left}: {inside}"  # "3: .#.."

    # "| 0 | **S** |" becomes "0,S", and "1 | 0 | 1" becomes "1,0,1".
    if left:
        parts.insert(0, left)
    if right:
        parts.append(right)
    return ",".join(_BOLD_OR_CODE.sub(r"\g<cell>", part.strip()) for part in parts)


def _has_row_or_column_numbers(line: TableLine) -> bool:
    if number := ROW_NUMBER.match(line.text):
        rest = line.with_text(line.text[number.end() :])
        if rest.kind in (LineKind.ROW, LineKind.EMPTY_ROW):
            return True
    return bool(column_numbers(line.text))


def split_cells(number: int, text: str) -> tuple[str, GridRow]:
    """Find the separator of line `number`. Return it ("" for packed cells) and the line's row."""
    if separator := _sheet_separator(text):  # as in "0,1,0"
        return separator, split_row(number, text, separator)
    text = text.strip(_SPACES_AND_SEPARATORS)
    if " " in text:  # as in "0 1 0"
        return " ", split_row(number, text, separator=None)
    cell = _only_cell(text)
    if cell and cell not in ("S", "D"):  # "True" is one cell, but a lone "start" or "end" is not
        return "", GridRow(number, cell)
    return "", GridRow(number, text)  # as in "010"


def _sheet_separator(text: str) -> str:
    """Return the separator if the text is a row of a spreadsheet, or else ""."""
    trimmed = text.strip(_SPACES_AND_SEPARATORS)  # ",0,1," becomes "0,1"
    for separator in SHEET_SEPARATORS:
        if separator in trimmed:
            return separator
    # Any separators are at the ends. They may give empty cells, or be punctuation or an indent.
    for separator in SHEET_SEPARATORS:
        if separator in text and (not trimmed.strip() or _only_cell(trimmed)):  # "," or ",1"
            return separator
        if separator != "\t" and text.count(separator) > 1:  # as in "Maze,,", but not "010,"
            return separator
    return ""


def _only_cell(text: str) -> str:
    """Return the cell if the text is exactly one, such as "1" for "True". Otherwise return ""."""
    words = text.split(maxsplit=1)
    cell = cell_of(words[0]) if len(words) == 1 else UNKNOWN_CELL
    return "" if cell == UNKNOWN_CELL else cell


def _kind_of(text: str, separator: str, cells: str) -> LineKind:
    """Say what kind of line this is. A row with a typo is still a row, so that it is reported."""
    filled = cells.replace(EMPTY_CELL, "")  # the cells that have something in them
    is_from_sheet = separator in SHEET_SEPARATORS
    if not filled:
        return LineKind.EMPTY_ROW if is_from_sheet else LineKind.BLANK
    is_short = len(text) < _SAMPLE_CHARACTERS  # the pattern would be slow on a huge row
    if is_short and _NOT_A_ROW.fullmatch(text):  # such as a date, a size or an assignment
        return LineKind.PROSE
    if is_from_sheet:
        is_row = _are_mostly_cells(filled, separator)
    else:
        is_row = _is_packed_or_spaced_row(text, separator, filled)
    return LineKind.ROW if is_row else LineKind.PROSE


def _is_packed_or_spaced_row(text: str, separator: str, cells: str) -> bool:
    if count_any_of(DIGIT_LEGEND.destination, cells) > 1:  # "e.g." would mark two destinations
        return False
    if has_word(text):  # in a row, each word must be a cell, as in "True False"
        return bool(separator) and UNKNOWN_CELL not in cells and _are_mostly_cells(cells, separator)
    if _DRAWN_ROW.fullmatch(text):  # such as "#. S#"
        return True
    if UNKNOWN_CELL in cells:  # spaces inside a packed row: judge it by its characters
        cells = text.replace(" ", "")
    return _are_mostly_cells(cells, separator)


def _are_mostly_cells(cells: str, separator: str) -> bool:
    known = count_any_of(SYMBOLS, cells)
    stand_alone = bool(separator) or len(cells) == 1
    if stand_alone and UNKNOWN_CELL not in cells:
        known += count_any_of("ABTF", cells)  # the rarer letters for endpoints
    return known == len(cells) or count_any_of(SQUARE_SYMBOLS, cells) > len(cells) / 2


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
