"""Finds each table: a grid with one row a line, such as plain rows, a sheet, a box or a drawing.

The lines are classified, and then split into blocks that hold one table each. A block loses its
numbering and any size or banner (####) at its ends, and what is left are the rows.

`found` is the table that is being built, and `all_lines` is the whole text. A line's `place` is
its index there. A line is packed (010) if it has no separator. Prose is any line of ordinary text,
and a doubt is a line that the user may have to be asked about.
"""

import re
from collections import Counter
from itertools import groupby

from game.board import UserError
from game.formats.cells import (
    BARRIERS,
    DIGITS,
    EMPTY,
    SQUARES,
    TOP_ROWS,
    UNKNOWN,
    FoundGrid,
    GridRow,
    count_in,
    count_of,
    has_word,
    legend_for,
)
from game.formats.document import Doubt
from game.formats.dots import lines_with_dots
from game.formats.drawings import drawn_rows, is_drawing
from game.formats.lines import (
    ROW_NUMBER,
    SHEET_SEPARATORS,
    LineKind,
    TableLine,
    classify,
    column_numbers,
    split_cells,
)
from game.formats.movingai import find_maps
from game.formats.sheets import sheet_rows
from game.formats.text import Lines, quote

_A_FEW_NUMBERS = re.compile(r" *\d{1,4}(?:(?: +|, ?|\t)\d{1,4}){0,3} *")  # a size, or endpoints
_BANNER = re.compile(r"\s*[#*]+\s*")
_LINES_TO_SAMPLE = 200  # from the top of a text: enough to see how it writes comments
_LABEL_OR_OTHER_SCRIPT = re.compile(r"[=:]|[^\W\x00-\x7f]")


def find_tables(lines: Lines) -> list[FoundGrid]:
    if maps := list(find_maps(lines)):
        return maps
    all_lines = list(classify(lines_with_dots(lines)))
    tables = []
    for is_prose, run in groupby(all_lines, lambda line: line.kind is LineKind.OTHER):
        if is_prose:
            continue
        for block in _blocks(list(run)):
            if table := _table_in(block, all_lines):
                tables.append(table)
    return tables


# Blocks


def _blocks(run: list[TableLine]) -> list[list[TableLine]]:
    """Split lines with no prose among them into blocks, where a blank line separates two grids."""
    blocks: list[list[TableLine]] = [[]]
    rows_above: list[TableLine] = []
    for _, group in groupby(run, lambda line: line.kind is LineKind.BLANK):
        paragraph = list(group)  # either all blank, or with no blank line
        rows = [line for line in paragraph if line.kind in (LineKind.ROW, LineKind.NUMBERING)]
        if rows:
            if _start_another_grid(rows, rows_above):
                blocks.append([])
            rows_above = rows
        blocks[-1] += paragraph
    return blocks


def _start_another_grid(rows: list[TableLine], above: list[TableLine]) -> bool:
    """Say whether the rows below a blank line are another grid than the rows above it."""
    if len(rows) < 2 or not above:
        return False
    shared_widths = {line.width for line in above} & {line.width for line in rows}
    has_other_width = not shared_widths and not is_drawing(above + rows, [])
    if len(above) == 1:
        is_banner = not above[0].text.strip("#* ")
        return is_banner and has_other_width
    each_has_source = all(count_in([line.row for line in part], "SK") for part in (above, rows))
    return has_other_width or each_has_source


def _table_in(block: list[TableLine], all_lines: list[TableLine]) -> FoundGrid | None:
    """Return the table in a block of lines, or None if the block has no rows."""
    lines = _without_frame(block)  # without blank lines and borders
    if not lines:
        return None
    found = FoundGrid(form="", start=lines[0].place, end=lines[-1].place + 1)
    # Each step that is given `found` may change its start and end, or add a note or a doubt.
    lines = _without_numbering(lines, found, all_lines)
    lines = _without_edge_lines(lines, found)
    filled = [line for line in lines if line.kind is not LineKind.EMPTY_ROW]
    if not filled and not _is_open_sheet(lines):  # lines of only commas are all open squares
        return None

    if is_drawing(lines, block):  # its open squares are spaces
        found.rows = drawn_rows(lines, block, found)
    else:
        lines = _without_comment_marks(lines, found, all_lines)
        found.rows = sheet_rows(lines, found, all_lines)
        found.fault = _error_for_mixed_rows(filled)  # raised only if this table is used
    _doubt_blank_lines(found, block)
    found.form = "rows of 0 and 1" if legend_for(found.rows) is DIGITS else "a character map"
    inside = all_lines[found.start : found.end]
    found.comments = [(line.number, line.comment) for line in inside if line.comment]
    return found


def _is_open_sheet(empty_rows: list[TableLine]) -> bool:
    """Say whether these are a board of open squares. Lines of commas are, but not lines of tabs."""
    return len(empty_rows) > 1 and bool(empty_rows[0].text.strip())


def _without_frame(block: list[TableLine]) -> list[TableLine]:
    """Leave out the blank lines, the borders, and the empty header that Markdown wants."""
    lines = [line for line in block if line.kind not in (LineKind.BLANK, LineKind.BORDER)]
    kinds = [line.kind for line in block if line.kind is not LineKind.BLANK]
    has_empty_header = (
        kinds[:2] == [LineKind.EMPTY_ROW, LineKind.BORDER] and LineKind.BORDER not in kinds[2:]
    )
    return lines[1:] if has_empty_header else lines


# Numbering


def _without_numbering(
    lines: list[TableLine], found: FoundGrid, all_lines: list[TableLine]
) -> list[TableLine]:
    """Return the lines without the numbers of their rows and columns, if they surely have such.

    If those count from 1, note that on `found`, since the source and destination may do so too.
    """
    filled = [line for line in lines if line.kind is not LineKind.EMPTY_ROW] or lines
    header = column_numbers(filled[0].text)  # empty unless the line numbers the columns
    footer = column_numbers(filled[-1].text)
    body = filled[1:] if header else filled
    if footer:
        body = body[:-1]
    if rows := _without_row_numbers(body, header or footer, found):
        return rows

    # The rows have no numbers, but the columns still may.
    top = filled[0]
    header_fits_rows = body and len(header) == body[0].width
    if not (header_fits_rows and _is_surely_a_header(top, header, all_lines)):
        return lines
    if header[0] == 1:
        found.doubt_about_counting = Doubt(top.number, "numbers the columns from 1")
    return [line for line in lines if line.place > top.place]


def _without_row_numbers(
    body: list[TableLine], columns: list[int], found: FoundGrid
) -> list[TableLine] | None:
    """Return the rows without their numbers, or None if they are not numbered.

    `columns` has the numbers of the columns, if any. How the table counts is noted on `found`.
    """
    numbers = []
    for line in body:
        if not (number := ROW_NUMBER.match(line.text)):
            return None
        numbers.append(int(number[1]))
    if not _count_like_row_numbers(numbers):
        return None
    rows = [line.with_text(ROW_NUMBER.sub("", line.text, count=1)) for line in body]
    if not _are_surely_numbered(body, rows[0], columns):  # 0 and 1 could also be cells
        return None

    first = min(numbers)
    found.from_one = first == 1
    found.numbered_cols = len(columns)
    is_upside_down = numbers[0] != first
    columns_start_elsewhere = columns and columns[0] != first
    if is_upside_down or columns_start_elsewhere:
        found.doubt_about_counting = Doubt(
            body[0].number, "numbers the rows upside down, or differently from the columns"
        )
    return rows


def _count_like_row_numbers(numbers: list[int]) -> bool:
    """Say whether these count up from 0 or 1, or down to it, as on a chessboard."""
    if len(numbers) < 2 or min(numbers) > 1:
        return False
    upwards = list(range(min(numbers), min(numbers) + len(numbers)))
    return numbers == upwards or (len(numbers) > 2 and numbers == upwards[::-1])


def _are_surely_numbered(body: list[TableLine], first_row: TableLine, columns: list[int]) -> bool:
    """Say whether a first column of 0, 1, 2 is surely row numbers, and not cells with a typo."""
    if columns:
        widths = (first_row.width, len(first_row.row.cells.rstrip()), len(first_row.text))
        return len(columns) > 1 and len(columns) in widths
    number = ROW_NUMBER.match(body[0].text)
    is_labelled = number and re.search("[:|rR]", number[0])  # as in "0:" or "Row 0"
    return len(body) > 3 or bool(is_labelled)


def _is_surely_a_header(top: TableLine, header: list[int], all_lines: list[TableLine]) -> bool:
    """Say whether the top line numbers the columns, and is not a wrong row or two endpoints."""
    if not header:
        return False
    follows_a_size = top.place > 0 and _A_FEW_NUMBERS.fullmatch(all_lines[top.place - 1].text)
    return (len(header) > 3 or top.kind is LineKind.NUMBERING) and not follows_a_size


# Other things that are no part of the rows


def _without_edge_lines(lines: list[TableLine], found: FoundGrid) -> list[TableLine]:
    """Drop the lines at the top and the bottom that only look like rows, such as a size "3 4".

    `found` shrinks to match, so that those lines are later read as text around the grid.
    """
    rows = [line for line in lines if line.kind is LineKind.ROW]
    has_separators, width = _usual_layout(rows)
    digit_count = count_in([line.row for line in rows[:TOP_ROWS]], "01")
    in_digits = digit_count > 2  # a map may have two as well, in a size such as "1 1"

    def only_looks_like_a_row(line: TableLine) -> bool:
        is_banner = in_digits and _BANNER.fullmatch(line.text)  # in a map, #### is a row
        if is_banner or line.kind is LineKind.NUMBERING:
            return True
        if not _A_FEW_NUMBERS.fullmatch(line.text):
            return False
        is_written_differently = bool(line.separator) != has_separators
        is_far_shorter = line.width <= 2 and width > 3
        gives_the_width = line.width != width and line.text.strip() == str(width)
        return is_written_differently or is_far_shorter or gives_the_width

    start = 0
    end = len(lines)
    while start < end and only_looks_like_a_row(lines[start]):
        found.start = lines[start].place + 1
        start += 1
    while start < end and only_looks_like_a_row(lines[end - 1]):
        end -= 1
        found.end = lines[end].place
    return lines[start:end]


def _usual_layout(rows: list[TableLine]) -> tuple[bool, int]:
    """Return how most of the cells are written: whether with separators, and in how wide a row."""
    cell_counts: Counter[tuple[bool, int]] = Counter()
    for line in rows:
        cell_counts[bool(line.separator), line.width] += line.width
    return max(cell_counts, key=lambda layout: cell_counts[layout], default=(False, 0))


def _without_comment_marks(
    lines: list[TableLine], found: FoundGrid, all_lines: list[TableLine]
) -> list[TableLine]:
    """Take away a "# " or "* " that starts every row, unless it may be a column of barriers."""
    prefix = lines[0].text.lstrip()[:2]
    is_shared = all(line.text.lstrip().startswith(prefix) for line in lines)
    if prefix not in ("# ", "* ") or not is_shared:
        return lines
    mark = prefix[0]
    without_marks = [line.with_text(line.text.lstrip()[2:]) for line in lines]
    rows = [line.row for line in without_marks]
    is_packed = not without_marks[0].separator  # then the space can't stand between two cells
    barriers_look_different = count_in(rows, BARRIERS) and not count_in(rows, mark)
    if is_packed or barriers_look_different:
        return without_marks

    has_right_wall = all(row.cells.endswith(mark) for row in rows)
    if not has_right_wall:  # then it is only a guess that the marks are a left wall
        _note_left_wall(mark, rows[0].line, found, all_lines)
    return lines


def _note_left_wall(mark: str, top: int, found: FoundGrid, all_lines: list[TableLine]) -> None:
    """Note that `mark` was read as a barrier, and doubt that if it starts a line of prose too."""
    found.notes.append(f"The {mark} that starts every row was read as a barrier.")
    prose = [line for line in all_lines[:_LINES_TO_SAMPLE] if line.kind is LineKind.OTHER]
    if any(line.text.lstrip().startswith(f"{mark} ") for line in prose):
        reason = "starts with a symbol that could be a barrier or the start of a comment"
        remedy = "If that symbol starts a comment, delete it from every row."
        found.doubt_if_no_size = Doubt(top, reason, remedy=remedy)


# Checks


def _error_for_mixed_rows(lines: list[TableLine]) -> UserError | None:
    """Return an error if a row differs from the first in its margin ("// ") or its separators."""
    for line in lines:
        if line.has_margin != lines[0].has_margin:
            remedy = "Either put every row in a comment, or put no row in a comment"
        elif line.width > 1 and bool(line.separator) != bool(lines[0].separator):
            remedy = "Use the same separator in every row"
        else:
            continue
        return UserError(
            f"Line {line.number} has {quote(line.text)}, which is written differently from the "
            f"first row. {remedy}."
        )
    return None


def _doubt_blank_lines(found: FoundGrid, block: list[TableLine]) -> None:
    """Note a doubt if blank lines split the rows into parts that may each be a board."""
    parts = _parts_between_blank_lines(found, block)
    if len(parts) < 2:
        return
    endpoint_counts = [count_in(part, DIGITS.source + DIGITS.destination) for part in parts]
    parts_with_one_endpoint = endpoint_counts.count(1)
    if parts_with_one_endpoint == 2:  # the source is in one part and the destination in another
        return
    heights = {len(part) for part in parts}
    # Parts of equal height look more like separate boards, so fewer rows are enough then.
    fewest_rows_of_a_board = 2 if len(heights) == 1 else 3
    if min(heights) >= fewest_rows_of_a_board:
        reason = "follows a blank line and may start a new board"
        remedy = "If that line starts a new board, remove one of the two boards."
        found.doubt_if_no_size = Doubt(parts[1][0].line, reason, remedy=remedy)


def _parts_between_blank_lines(found: FoundGrid, block: list[TableLine]) -> list[list[GridRow]]:
    row_lines = {row.line for row in found.rows}
    parts: list[list[GridRow]] = [[]]
    for line in block:
        if line.number in row_lines and line.text:  # in a drawing, a line of spaces is a row
            parts[-1].append(line.row)
        elif line.kind is LineKind.BLANK:
            parts.append([])
    return [part for part in parts if part]


def may_be_row(text: str, table: FoundGrid) -> bool:
    """Say whether a line next to a table could be a damaged row of it, and not just a caption."""
    is_size_or_endpoints = _A_FEW_NUMBERS.fullmatch(text)
    if is_size_or_endpoints or table.width < 2:  # any one word would fit a single column
        return False
    separator, row = split_cells(number=0, text=text)  # the line's number is not needed here
    table_has_empty_cells = any(EMPTY in each.cells for each in table.rows)
    is_title_in_a_sheet = EMPTY in row.cells and row.cells.strip(EMPTY) == UNKNOWN  # "Maze,,,"
    if is_title_in_a_sheet and not table_has_empty_cells:
        return False
    if _holds_a_row(text, table):  # as in "010 <- the last row"
        return True
    if len(row.cells) != table.width:
        return False
    has_words = has_word(text) or _LABEL_OR_OTHER_SCRIPT.search(text)
    if not has_words:
        return True

    # A caption can be as long as a row by chance, so the line must also have some real cells.
    real_cells = count_of(SQUARES + "SD", row.cells)  # S is the source and D the destination
    if separator in SHEET_SEPARATORS:
        starts_with_open_square = table_has_empty_cells and row.cells.startswith(EMPTY)
        return real_cells > 0 or starts_with_open_square
    return real_cells > table.width / 2


def _holds_a_row(text: str, table: FoundGrid) -> bool:
    """Say whether enough cells for a row stand among the words, as in "010 <- the last row"."""
    cell = "[01SD]" if legend_for(table.rows) is DIGITS else f"[.{BARRIERS}SD]"
    standing_alone = re.findall(rf"(?<![\w.])(?:{cell}|{cell}{{{table.width}}})(?!\w)", text)
    return len("".join(standing_alone)) >= max(table.width, 3)
