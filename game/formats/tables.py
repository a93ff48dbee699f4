"""Finds each grid that has one row a line: rows, sheets, boxes, drawings and MovingAI maps."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from game.board import MAX_SIDE, UserError, check_size
from game.formats.cells import (
    DIGITS,
    EMPTY,
    SQUARES,
    SYMBOLS,
    UNKNOWN,
    Found,
    Legend,
    Row,
    check_limits,
    count_in,
    count_of,
    has_word,
    legend_for,
    split_row,
)
from game.formats.document import Doubt, Gap
from game.formats.dots import lines_with_dots
from game.formats.text import MAX_PROSE_CHARACTERS, Lines, check_prose, quote

_SHEET_SEPARATORS = (";", ",", "\t")
# "#" and "*" are barriers too, so here they are comment marks only before digits or a frame.
_MARGIN = re.compile(r"(?:[ \t]*(?://+|>) ?)*(?: *[#*] +(?=[SKDEGH\s]*[01,;|+]))?")
_REMARK = re.compile(r" //| # ?(?=[^\W\d_]{3}[^#]*$)")
_WRAPPED = re.compile(
    r"""\s*(?:- )?(?:[\[{]+([^\[\]{}]{5,})[\]}]+|["']([^"',;\t\\]{3,})(?:\\n)?["'] ?\+?)[,;]?\s*"""
)
_RULE = re.compile(r"(?=.{0,12}?(?:[-=_]{2}|-[+|:]|[─━═]))[-=_+|: \u2500-\u257f]+")
_BAR = re.compile("[|│┃║]")
_ROW_NUMBER = re.compile(r'(?i) *"?(?:row ?|r)?(\d{1,4})(?:\.0(?=[,;\t]))?"?(?: *[:|] *|[,;\t]| +)')
_HEADER = re.compile(r'(?i)[\s,;"]*(?:r(?:ow)?(?: ?[\\/] ?c(?:ol)?)?\W+)?((?:c|col ?)?[01a].*)')
_NUMBERS = re.compile(r" *\d{1,4}(?:(?: +|, ?|\t)\d{1,4}){0,3} *")
# These are a size, a coordinate, a label with its square, an assignment, a date and a course code.
_NOT_A_ROW = re.compile(
    r'(?i)\W*(?:[1-9]\d* ?x ?[1-9]\d*|(?:[2-9]|\d\d+)\.0|[a-z]{3,}"?(?:[ ,;\t]+"?\d+"?){2})[\s,;]*'
    r"|.*[=:].*"
    r"|[\s#*]*(?:20\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]20\d\d)[\s,;]*"
    r"|[\s#*]*(?![SKDEGHABTFX]{2})[a-z]{2}\.?[ -]?[1-9]\d{0,3}[\s,;]*"
)
_DRAWN = re.compile(r"(?i)[SKDEGHABTF \t]*+[.#*X][.#*XSKDEGHABTF ]*")
_BLOCKS = str.maketrans("█▓■", "###")

# S is swamp and G is ground here, so this form cannot mark endpoints.
_TERRAIN = Legend(".GS", "@OTW", "A MovingAI map has . G S for ground and @ O T W for barriers.")
_MAP_HEADER = re.compile(r"(?i)(height|width)[ \t:]+(\d{1,30})")


class _Kind(Enum):
    BLANK = auto()
    RULE = auto()
    BARE = auto()  # It has nothing but separators.
    ROW = auto()
    NUMBERING = auto()  # It may be a numbered row, or the numbers of the cols.
    OTHER = auto()


class _Line(NamedTuple):
    place: int  # This is its index in the list of lines.
    kind: _Kind
    text: str  # Its margin, box, brackets and remark are gone.
    separator: str  # "" for packed cells
    row: Row
    commented: bool = False
    remark: str = ""

    @property
    def width(self) -> int:
        return len(self.row.cells)

    def rewritten(self, text: str) -> "_Line":
        separator, row = _split(self.row.line, text)
        return self._replace(
            kind=_kind_of(text, separator, row.cells), text=text, separator=separator, row=row
        )


def find_tables(lines: Lines) -> list[Found]:
    if maps := list(_movingai_maps(lines)):
        return maps
    parsed = list(_parse(lines_with_dots(lines)))
    runs = (
        list(run) for other, run in groupby(parsed, lambda x: x.kind is _Kind.OTHER) if not other
    )
    tables = (_table(block, parsed) for run in runs for block in _blocks(run))
    return [table for table in tables if table]


def may_be_row(text: str, table: Found) -> bool:
    """Say whether a line next to a table, which is not plain data, could be a damaged row of it."""
    if table.width < 2 or _NUMBERS.fullmatch(text):
        return False
    squares = "01SD" if legend_for(table.rows) is DIGITS else ".#*XSD"
    alone = re.findall(rf"(?<![\w.])(?:[{squares}]|[{squares}]{{{table.width}}})(?!\w)", text)
    separator, row = _split(0, text)
    is_as_long, known = len(row.cells) == table.width, count_of(SQUARES + "SD", row.cells)
    has_empty_cells = any(EMPTY in each.cells for each in table.rows)
    if EMPTY in row.cells and row.cells.strip(EMPTY) == UNKNOWN and not has_empty_cells:
        return False  # one cell of words, in a sheet whose rows are full
    if has_word(text) or re.search(r"[=:]|[^\W\x00-\x7f]", text):  # It may as well be a caption.
        starts_as_rows_do = has_empty_cells and row.cells.startswith(EMPTY)
        in_sheet = separator in _SHEET_SEPARATORS and (known > 0 or starts_as_rows_do)
        is_as_long &= in_sheet or 2 * known > table.width
    return is_as_long or len("".join(alone)) >= max(table.width, 3)


# One line at a time


def _parse(lines: Lines) -> Iterator[_Line]:
    """Classify the lines. A text far past a limit is refused without looking at all of it."""
    prose = rows = 0
    in_comment = False
    for place, (number, text) in enumerate(lines):
        if len(text) > MAX_PROSE_CHARACTERS:
            raise UserError(
                f"Line {number} is too long. For a row, the limit is {MAX_SIDE} squares."
            )
        stripped = text.strip()
        if in_comment and stripped.startswith("*") and stripped != "*/":
            text = stripped[1:]
        in_comment = (in_comment or stripped.startswith("/*")) and not stripped.endswith("*/")
        line = _classify(place, number, text)
        if line.kind is _Kind.OTHER:
            prose, rows = prose + len(text), 0
            check_prose(prose)
        elif line.kind is _Kind.ROW and EMPTY not in line.row.cells:  # Padding may yet go.
            rows += 1
            check_limits(rows // 2, line.row._replace(cells=line.row.cells[1:]))
        yield line


def _classify(place: int, number: int, whole: str) -> _Line:
    margin = _MARGIN.match(whole, 0, 200)
    text, remark = whole[margin.end() if margin else 0 :], ""
    commented = len(text) < len(whole)
    if (found := _REMARK.search(text)) and has_word(text[found.end() :]):
        text, remark = text[: found.start()], text[found.start() :]
    if _RULE.fullmatch(text):
        if re.search(r"\+ +\+", text):
            raise UserError(
                f"The maze on line {number} has walls between its squares, but a barrier is a "
                "whole square. Draw each barrier as #."
            )
        return _Line(place, _Kind.RULE, text, "", Row(number, ""), commented, remark)
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    elif len(_BAR.findall(text, 0, 200)) > 1 or _BAR.match(text):
        text = _unboxed(text)
    line = _Line(place, _Kind.OTHER, "", "", Row(number, ""), commented, remark)
    line = line.rewritten(text if text.isascii() else text.translate(_BLOCKS))
    if line.kind is _Kind.OTHER:
        numbered = _ROW_NUMBER.match(text)
        rest = line.rewritten(line.text[numbered.end() :]) if numbered else line
        if rest.kind in (_Kind.ROW, _Kind.BARE) or _column_numbers(text):
            return line._replace(kind=_Kind.NUMBERING)
    return line


def _unboxed(text: str) -> str:
    """Turn the cells between bars into cells between commas."""
    left, *cells, right = _BAR.split(text)
    left, right = left.strip(), right.strip()
    if len(cells) == 1 and right in ("", left) and (len(cells[0]) > 3 or not left):
        return f"{left}: {cells[0]}" if left else cells[0]  # One frame goes round all the cells.
    cells = [left] * bool(left) + cells + [right] * bool(right)
    return ",".join(re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell.strip()) for cell in cells)


def _split(number: int, text: str) -> tuple[str, Row]:
    """Return the separator, which is "" for packed cells, and the line as a row."""
    # Separators at the ends may only be an indent or padding, so those inside decide.
    inner = text.strip(" \t;,")
    for separator in _SHEET_SEPARATORS:
        if separator in inner:
            return separator, split_row(number, text, separator)
    spaced = split_row(number, inner, None)
    is_one_cell = len(spaced.cells) <= 1 and UNKNOWN not in spaced.cells
    for separator in _SHEET_SEPARATORS:
        if text.count(separator) > (0 if is_one_cell else len(text) if separator == "\t" else 1):
            return separator, split_row(number, text, separator)
    if " " in inner or (is_one_cell and spaced.cells not in "SD"):
        return " " * (" " in inner), spaced
    return "", Row(number, inner)


def _kind_of(text: str, separator: str, cells: str) -> _Kind:
    """A row with a slip in it is still a row, so that it gets an error and is not left out."""
    if not (filled := cells.replace(EMPTY, "")):
        return _Kind.BARE if separator in _SHEET_SEPARATORS else _Kind.BLANK
    if len(text) < 200 and _NOT_A_ROW.fullmatch(text):
        return _Kind.OTHER
    if separator not in _SHEET_SEPARATORS:
        if count_of("DEGH", filled) > 1:  # "e.g." is no row.
            return _Kind.OTHER
        if _DRAWN.fullmatch(text) and not has_word(text):
            return _Kind.ROW
        if (UNKNOWN in cells or not separator) and has_word(text):
            return _Kind.OTHER
        if UNKNOWN in cells:
            filled = text.replace(" ", "")
    known = count_of(SYMBOLS, filled)
    if UNKNOWN not in filled and (separator or len(filled) == 1):
        known += count_of("ABTF", filled)
    is_row = known == len(filled) or 2 * count_of(SQUARES, filled) > len(filled)
    return _Kind.ROW if is_row else _Kind.OTHER


def _column_numbers(text: str) -> list[int]:
    """Return what a header counts, with A as 1. The list is empty if the text is no header."""
    header = _HEADER.fullmatch(text)
    if not header or not re.search("[2bB]", text[:80]):
        return []
    labels = re.findall(
        r'[^\s,;"|]+', re.sub(r"\b(?:col ?|c)(?=\d)|\.0+|e\+00", "", header[1].lower())
    )
    first = int(labels[0][0] != "0") if labels else 0
    count = len(labels[0]) if len(labels) == 1 else len(labels)
    numbers = list(range(first, first + count))
    spellings = (
        [str(number) for number in numbers],
        [chr(ord("a") + number - 1) for number in numbers],
        [str(number % 10) for number in numbers],
    )
    return numbers if any(labels in (each, ["".join(each)]) for each in spellings) else []


# One table at a time


def _blocks(run: list[_Line]) -> list[list[_Line]]:
    """Split a run of lines where a blank one is followed by what can't be more of the same grid."""
    blocks: list[list[_Line]] = [[]]
    above: list[_Line] = []
    for _, group in groupby(run, lambda line: line.kind is _Kind.BLANK):
        paragraph = list(group)
        if rows := [line for line in paragraph if line.kind in (_Kind.ROW, _Kind.NUMBERING)]:
            sources = [count_in([line.row for line in each], "SK") for each in (above, rows)]
            widths = {line.width for line in above} & {line.width for line in rows}
            is_narrower = not widths and not _is_drawing(above + rows)
            is_banner = len(above) == 1 and not above[0].text.strip("#* ") and is_narrower
            is_grid = len(above) > 1 and (all(sources) or is_narrower)
            if len(rows) > 1 and (is_grid or is_banner):
                blocks.append([])
            above = rows
        blocks[-1] += paragraph
    return blocks


def _table(block: list[_Line], everything: list[_Line]) -> Found | None:
    lines = [line for line in block if line.kind not in (_Kind.BLANK, _Kind.RULE)]
    kinds = [line.kind for line in block if line.kind is not _Kind.BLANK]
    if kinds[:2] == [_Kind.BARE, _Kind.RULE] and _Kind.RULE not in kinds[2:]:
        del lines[0]  # Markdown wants a header, even an empty one
    if not lines:
        return None
    found = Found("", lines[0].place, lines[-1].place + 1)
    lines = _without_strays(_without_numbering(lines, found, everything), found)
    filled = [line for line in lines if line.kind is not _Kind.BARE]
    if not filled and (len(lines) < 2 or not lines[0].text.strip()):
        return None
    if _is_drawing(lines):
        found.rows = _drawn_rows(lines, block, found)
    else:
        lines = _without_comment_marks(lines, found, everything)
        found.rows = _sheet_rows(lines, found, everything)
        found.fault = _uneven(filled)
    _check_gaps(found, block)
    found.form = "rows of 0 and 1" if legend_for(found.rows) is DIGITS else "a character map"
    inside = everything[found.start : found.end]
    found.remarks = [(line.row.line, line.remark) for line in inside if line.remark]
    return found


def _without_numbering(lines: list[_Line], found: Found, everything: list[_Line]) -> list[_Line]:
    """Take away the numbers of the rows and columns, if they can't be cells."""
    filled = [line for line in lines if line.kind is not _Kind.BARE] or lines
    header, footer = _column_numbers(filled[0].text), _column_numbers(filled[-1].text)
    body = filled[bool(header) : len(filled) - bool(footer)]
    columns = header or footer
    matches = [match for line in body if (match := _ROW_NUMBER.match(line.text))]
    numbers = [int(match[1]) for match in matches]
    first = min(numbers, default=0)
    counted = list(range(first, first + len(body)))
    upside_down = len(body) > 2 and numbers == counted[::-1]
    is_named = bool(matches and re.search("[:|rR]", matches[0][0]))
    if len(body) > 1 and first < 2 and (numbers == counted or upside_down):
        rows = [
            line.rewritten(line.text[at.end() :]) for line, at in zip(body, matches, strict=True)
        ]
        is_headed = len(columns) > 1 and (
            len(columns) in (rows[0].width, len(rows[0].row.cells.rstrip()), len(rows[0].text))
        )
        if is_headed or (not columns and (len(body) > 3 or is_named)):
            found.from_one, found.numbered_cols = first == 1, len(columns)
            if upside_down or columns[:1] not in ([], [first]):
                found.if_written = Doubt(body[0].row.line, "numbers the squares another way")
            return rows
    # With no row numbers, "0 1 2" may be a row with a slip, and "1 2 3 4" two endpoints.
    above = everything[filled[0].place - 1].text if filled[0].place else ""
    is_clear = len(header) > 3 or filled[0].kind is _Kind.NUMBERING
    if (
        header
        and body
        and is_clear
        and len(header) == body[0].width
        and not _NUMBERS.fullmatch(above)
    ):
        if header[0]:
            found.if_written = Doubt(filled[0].row.line, "counts the columns from 1")
        return [line for line in lines if line.place > filled[0].place]
    return lines


def _without_strays(lines: list[_Line], found: Found) -> list[_Line]:
    """Leave out a size, endpoints or a banner at either end, for the labels to account for."""
    rows = [line for line in lines if line.kind is _Kind.ROW]
    shapes = Counter((bool(line.separator), line.width) for line in rows)
    is_split, width = max(shapes, key=lambda shape: shapes[shape] * shape[1], default=(False, 0))
    in_digits = count_in([line.row for line in rows[:20]], "01") > 2

    def is_stray(line: _Line) -> bool:
        if line.kind is _Kind.NUMBERING or (in_digits and re.fullmatch(r"\s*[#*]+\s*", line.text)):
            return True
        if not _NUMBERS.fullmatch(line.text) or (bool(line.separator), line.width) == (
            is_split,
            width,
        ):
            return False
        is_short = line.width <= 2 and width > 3
        return is_short or bool(line.separator) != is_split or line.text.strip() == str(width)

    start, end = 0, len(lines)
    while start < end and is_stray(lines[start]):
        found.start, start = lines[start].place + 1, start + 1
    while start < end and is_stray(lines[end - 1]):
        found.end, end = lines[end - 1].place, end - 1
    return lines[start:end]


def _is_drawing(lines: list[_Line]) -> bool:
    """A drawing has walls and spaces, and no symbol for an open square."""
    if any(line.separator in _SHEET_SEPARATORS or count_of(".01", line.text) for line in lines):
        return False
    has_space = any(" " in line.text.strip() for line in lines)
    return len(lines) > 1 and has_space and any(count_of("#*X", line.text) for line in lines)


def _drawn_rows(lines: list[_Line], block: list[_Line], found: Found) -> list[Row]:
    texts = [line.text for line in lines]
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    is_walled = all(count_of("#*X", text[indent]) for text in texts)
    is_even = len({*map(len, texts)}) == 1
    is_trimmed = not (is_walled or is_even or any(text.endswith(" ") for text in texts))
    # An open row is a line of spaces, or an empty line if the lines were trimmed.
    blanks = [line for line in block if line.kind is _Kind.BLANK and not is_walled]
    between = [line for line in blanks if lines[0].place < line.place < lines[-1].place]
    if is_trimmed and len(between) < len(lines) - 1:
        lines = sorted(lines + between)
    else:
        lines = sorted(lines + [line for line in blanks if len(line.text) == len(texts[0])])
    width = max(len(text.rstrip()) for text in texts)
    check_size(len(lines), width // 2 + 1)
    if is_even and not is_walled and texts[0].strip("#*X "):
        indent, width = 0, len(texts[0])
    texts = [line.text.ljust(width if is_trimmed else 0)[indent:width] for line in lines]
    if not any(text[1::2].strip() for text in texts):
        found.notes.append("Every second character is a space, so those were read as gaps.")
        texts = [text[::2] for text in texts]
    elif all(re.match("# [#*X]", text) for text in texts):
        found.notes.append("The # that starts every row was read as a comment mark.")
        texts = [text[2:] for text in texts]
    elif not is_walled:
        filled_up = ", and short lines were filled up with open squares" * is_trimmed
        found.notes.append(f"Each space in the drawing was read as an open square{filled_up}.")
    return [Row(line.row.line, text) for line, text in zip(lines, texts, strict=True)]


def _without_comment_marks(
    lines: list[_Line], found: Found, everything: list[_Line]
) -> list[_Line]:
    """In a map, a # or * and a space at the start of every row are a wall or a comment mark."""
    mark = lines[0].text.lstrip()[:2]
    if mark not in ("# ", "* ") or not all(line.text.lstrip().startswith(mark) for line in lines):
        return lines
    rest = [line.rewritten(line.text.lstrip()[2:]) for line in lines]
    rows = [line.row for line in rest]
    if not rest[0].separator or (count_in(rows, "#*X") and not count_in(rows, mark[0])):
        return rest
    if not all(row.cells.endswith(mark[0]) for row in rows):
        found.notes.append(f"The {mark[0]} that starts every row was read as a barrier.")
        if any(x.text.lstrip().startswith(mark) for x in everything[:200] if x.kind is _Kind.OTHER):
            reason = "starts with a barrier or with a comment mark"
            remedy = "If it is a comment mark, delete it from every row."
            found.if_unsized = Doubt(rows[0].line, reason, remedy=remedy)
    return lines


def _sheet_rows(lines: list[_Line], found: Found, everything: list[_Line]) -> list[Row]:
    """Empty rows and edges belong to the board only if its open squares are empty cells too."""
    if found.numbered_cols:
        return [_without_padding(line.row, found.numbered_cols) for line in lines]
    filled = [line for line in lines if line.kind is not _Kind.BARE]
    zeroed = _zeroed_gaps(lines, everything)
    if any(count_of("0.", line.row.cells) for line in filled if line not in zeroed):
        return _without_empty_edges([line.row for line in filled], found)

    separators = {line.separator for line in filled or lines}
    lines = [line for line in lines if line.separator in separators]
    found.gaps = _gaps_at_edges(lines, everything)
    rows = [line.row._replace(cells=line.row.cells.replace("0", EMPTY)) for line in lines]
    for side, edge in (("first", 0), ("last", -1)):
        if all(row.cells and row.cells[edge] == EMPTY for row in rows):
            found.notes.append(f"The empty {side} column was counted as part of the board.")
    return rows


def _without_empty_edges(rows: list[Row], found: Found) -> list[Row]:
    left = min(len(row.cells) - len(row.cells.lstrip(EMPTY)) for row in rows)
    right = max(len(row.cells.rstrip(EMPTY)) for row in rows)
    rows = [row._replace(cells=row.cells[left:right]) for row in rows]
    with_empty_cells = [row for row in rows if EMPTY in row.cells]
    if with_empty_cells:
        line = with_empty_cells[0].line
        found.notes.append(f"Empty cells, the first on line {line}, count as 0.")
    return rows


def _edges_beside_words(lines: list[_Line], everything: list[_Line]) -> dict[str, list[_Line]]:
    """For each edge with a title or label of the same sheet, return the lines from it inwards."""
    edges = {}
    for edge, inwards, step in (("top", lines, -1), ("bottom", lines[::-1], 1)):
        outermost = inwards[0]
        place = outermost.place + step
        if 0 <= place < len(everything) and outermost.separator in _SHEET_SEPARATORS:
            beside = everything[place]
            is_as_wide = beside.text.count(outermost.separator) == outermost.width - 1
            if beside.kind is _Kind.OTHER and is_as_wide:
                edges[edge] = inwards
    return edges


def _gaps_at_edges(lines: list[_Line], everything: list[_Line]) -> tuple[Gap, ...]:
    gaps = []
    can_go = len(lines) - 1  # a board needs a row
    for edge, inwards in _edges_beside_words(lines, everything).items():
        empty = list(takewhile(lambda line: line.kind is _Kind.BARE, inwards[:can_go]))
        if empty:
            gaps.append(Gap(edge, empty[0].row.line, len(empty)))
            can_go -= len(empty)
    return tuple(gaps)


def _zeroed_gaps(lines: list[_Line], everything: list[_Line]) -> list[_Line]:
    """Return the rows that were filled with 0 to say that they are no gap, as our question asks.

    They don't show that the sheet writes 0 for open.
    """
    zeroed: list[_Line] = []
    for inwards in _edges_beside_words(lines, everything).values():
        zeroed += takewhile(lambda line: set(line.row.cells) == {"0"}, inwards)
    others = [line.row for line in lines if line.kind is not _Kind.BARE and line not in zeroed]
    if zeroed and count_in(others, EMPTY + "#*X"):
        return zeroed
    return []


def _without_padding(row: Row, width: int) -> Row:
    return row._replace(cells=row.cells[:width] + row.cells[width:].rstrip(EMPTY))


def _uneven(lines: list[_Line]) -> UserError | None:
    for line in lines:
        if line.commented != lines[0].commented:
            fault = "Put all the rows in a comment, or none"
        elif line.width > 1 and bool(line.separator) != bool(lines[0].separator):
            fault = "Split all the rows the same way"
        else:
            continue
        return UserError(
            f"Line {line.row.line} has {quote(line.text)}, which is unlike the first row. {fault}."
        )
    return None


def _check_gaps(found: Found, block: list[_Line]) -> None:
    """A blank line between blocks of rows may be a slip, or may stand between two boards."""
    numbers = {row.line for row in found.rows}
    groups = groupby(block, lambda line: line.kind is _Kind.BLANK and line.row.line not in numbers)
    parts = [[x.row for x in group if x.row.line in numbers] for _, group in groups]
    parts = [part for part in parts if part]
    heights = {len(part) for part in parts}
    is_one_problem = sum(count_in(part, "SKDEGH") == 1 for part in parts) == 2
    if len(parts) > 1 and min(heights) > (1 if len(heights) == 1 else 2) and not is_one_problem:
        reason = "follows a blank line and may start a new board"
        found.if_unsized = Doubt(parts[1][0].line, reason, remedy="If so, give one board alone.")


def _movingai_maps(lines: Lines) -> Iterator[Found]:
    """Yield the maps that follow `height`, `width` and `map` lines."""
    if not any(text.strip(" \t/>").lower() == "map" for _, text in lines if len(text) < 80):
        return
    texts = [(at, text.strip(" \t/>")) for at, (_, text) in enumerate(lines) if text.strip(" \t/>")]
    for index, (one, other) in enumerate(pairwise(texts[:-1])):
        matches = [_MAP_HEADER.fullmatch(text) for _, text in (one, other)]
        sides = {match[1].lower(): int(match[2]) for match in matches if match}
        if len(sides) < 2 or texts[index + 2][1].lower() != "map":
            continue
        check_size(sides["height"], sides["width"])
        is_typed = index and texts[index - 1][1].lower() == "type octile"
        found = Found("a MovingAI map", texts[index - bool(is_typed)][0], legend=_TERRAIN)
        for at in range(index + 3, len(texts)):
            place, text = texts[at]
            if " " in text or ":" in text or text.startswith("```"):
                break
            found.rows.append(Row(lines[place][0], text))
            found.end = place + 1
        height, width = len(found.rows), found.width if found.rows else 0
        if (height, width) != (sides["height"], sides["width"]):
            raise UserError(
                f"The map's header gives the height {sides['height']} and the width "
                f"{sides['width']}, but its rows make it {height}x{width}."
            )
        yield found
