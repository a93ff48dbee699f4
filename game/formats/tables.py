"""Finds each table: a grid with one row a line, such as plain rows, a sheet, a box or a drawing.

A block of lines holds one table. Its rows are what is left without the borders, the numbering and
any size ("3 4") or banner ("####"). `found` is the table that is being built. It also collects
notes on what we assumed, and doubts: lines that the user may have to be asked about.
"""

import re
from collections import Counter
from itertools import groupby

from game.board import UserError
from game.formats.cells import (
    BARRIERS,
    DIGIT_LEGEND,
    EMPTY_CELL,
    SQUARE_SYMBOLS,
    TOP_ROWS,
    UNKNOWN_CELL,
    FoundGrid,
    GridRow,
    count_any_of,
    count_in,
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
    filled_lines,
    split_cells,
)
from game.formats.movingai import find_maps
from game.formats.sheets import sheet_rows
from game.formats.text import Lines, quote

_A_FEW_NUMBERS = re.compile(r" *\d{1,4}(?:(?: +|, ?|\t)\d{1,4}){0,3} *")  # a size, or endpoints
_BANNER = re.compile(r"\s*[#*]+\s*")
_LINES_TO_SAMPLE = 200  # from the top of a text: enough to see how it writes comments
_LABEL_OR_NON_ASCII_LETTER = re.compile(r"[=:]|[^\W\x00-\x7f]")


def find_tables(lines: Lines) -> list[FoundGrid]:
    if maps := list(find_maps(lines)):
        return maps
    all_lines = list(classify(lines_with_dots(lines)))
    tables = []
    for is_prose, run in groupby(all_lines, lambda line: line.kind is LineKind.PROSE):
        if is_prose:
            continue
        for block in _blocks(list(run)):
            if table := _table_in(block, all_lines):
                tables.append(table)
    return tables


def _blocks(run: list[TableLine]) -> list[list[TableLine]]:
    """Split lines with no prose among them into blocks, where a blank line separates two grids."""
    blocks: list[list[TableLine]] = [[]]
    rows_above: list[TableLine] = []
    for _, group in groupby(run, lambda line: line.kind is LineKind.BLANK):
        paragraph = list(group)  # either all blank, or with no blank line
        rows = [line for line in paragraph if line.kind in (LineKind.ROW, LineKind.NUMBERED)]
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
    lines = _without_blanks_and_borders(block)
    if not lines:
        return None
    found = FoundGrid(form="", start=lines[0].line_index, end=lines[-1].line_index + 1)
    # Each step that is given `found` may change its start and end, or add a note or a doubt.
    lines = _without_numbering(lines, found, all_lines)
    lines = _without_sizes_and_banners(lines, found)
    filled = filled_lines(lines)
    if not filled and (len(lines) < 2 or lines[0].text.isspace()):
        return None  # empty rows are a board only if there are several, and they look like ",,,"

    if is_drawing(lines, block):  # its open squares are spaces
        found.rows = drawn_rows(lines, block, found)
    else:
        lines = _without_comment_marks(lines, found, all_lines)
        found.rows = sheet_rows(lines, found, all_lines)
        found.error = _error_for_mixed_rows(filled)  # raised only if this table is used
    _doubt_blank_lines(found, block)
    found.form = "rows of 0 and 1" if legend_for(found.rows) is DIGIT_LEGEND else "a character map"
    inside = all_lines[found.start : found.end]
    found.comments = [(line.number, line.comment) for line in inside if line.comment]
    return found


def _without_blanks_and_borders(block: list[TableLine]) -> list[TableLine]:
    lines = [line for line in block if line.kind not in (LineKind.BLANK, LineKind.BORDER)]
    kinds = [line.kind for line in block if line.kind is not LineKind.BLANK]
    has_empty_markdown_header = (
        kinds[:2] == [LineKind.EMPTY_ROW, LineKind.BORDER] and LineKind.BORDER not in kinds[2:]
    )
    return lines[1:] if has_empty_markdown_header else lines


# Numbering


def _without_numbering(
    lines: list[TableLine], found: FoundGrid, all_lines: list[TableLine]
) -> list[TableLine]:
    """Return the lines without any numbers of rows and columns. Tell `found` how those count."""
    filled = filled_lines(lines)
    if not filled:
        return lines
    top = filled[0]
    header = column_numbers(top.text)  # such as [1, 2, 3], or [] if the line is something else
    footer = column_numbers(filled[-1].text)
    body = filled[1:] if header else filled
    if footer:
        body = body[:-1]

    columns = header or footer
    if row_numbers := _row_numbers(body, columns):
        _record_counting(found, row_numbers, columns, line_number=body[0].number)
        return [_without_row_number(line) for line in body]
    if body and len(header) == body[0].width and _is_surely_a_header(top, header, all_lines):
        if header[0] == 1:  # then the source and the destination may count from 1 too
            found.doubt_about_counting = Doubt(top.number, "numbers the columns from 1")
        return [line for line in lines if line.line_index > top.line_index]
    return lines


def _row_numbers(body: list[TableLine], columns: list[int]) -> list[int]:
    """Return the number that starts each line, or [] unless the lines are surely numbered."""
    numbers = []
    for line in body:
        if not (number := ROW_NUMBER.match(line.text)):
            return []
        numbers.append(int(number[1]))
    is_numbered = _count_like_row_numbers(numbers) and _are_surely_numbered(body, columns)
    return numbers if is_numbered else []


def _without_row_number(line: TableLine) -> TableLine:
    return line.reclassified(ROW_NUMBER.sub("", line.text, count=1))


def _record_counting(
    found: FoundGrid, row_numbers: list[int], columns: list[int], line_number: int
) -> None:
    lowest = min(row_numbers)
    found.counts_from_one = lowest == 1
    found.numbered_col_count = len(columns)
    if row_numbers[0] != lowest or (columns and columns[0] != lowest):
        reason = "numbers the rows upside down, or differently from the columns"
        found.doubt_about_counting = Doubt(line_number, reason)


def _count_like_row_numbers(numbers: list[int]) -> bool:
    """Say whether these count up from 0 or 1, or down to it, as on a chessboard."""
    if len(numbers) < 2 or min(numbers) > 1:
        return False
    upwards = list(range(min(numbers), min(numbers) + len(numbers)))
    return numbers == upwards or (len(numbers) > 2 and numbers == upwards[::-1])


def _are_surely_numbered(body: list[TableLine], columns: list[int]) -> bool:
    """Say whether a first column of 0, 1, 2 is surely row numbers, and not cells with a typo."""
    if columns:
        first_row = _without_row_number(body[0])
        widths = (first_row.width, len(first_row.row.cells.rstrip()), len(first_row.text))
        return len(columns) > 1 and len(columns) in widths
    number = ROW_NUMBER.match(body[0].text)
    is_labelled = number and re.search("[:|rR]", number[0])  # as in "0:" or "Row 0"
    return len(body) > 3 or bool(is_labelled)


def _is_surely_a_header(top: TableLine, header: list[int], all_lines: list[TableLine]) -> bool:
    """Say whether the top line numbers the columns, and is not a wrong row or two endpoints."""
    if not header:
        return False
    index = top.line_index
    follows_a_size = index > 0 and _A_FEW_NUMBERS.fullmatch(all_lines[index - 1].text)
    return (len(header) > 3 or top.kind is LineKind.NUMBERED) and not follows_a_size


# Other things that are no part of the rows


def _without_sizes_and_banners(lines: list[TableLine], found: FoundGrid) -> list[TableLine]:
    """Drop the lines at the top and the bottom that only look like rows, such as a size "3 4".

    `found` shrinks to match, so that those lines are later read as text around the grid.
    """
    rows = [line for line in lines if line.kind is LineKind.ROW]
    has_separators, width = _usual_layout(rows)
    digit_count = count_in([line.row for line in rows[:TOP_ROWS]], "01")
    is_grid_of_digits = digit_count > 2  # two digits may be only a size, such as "1 1"

    def only_looks_like_a_row(line: TableLine) -> bool:
        is_banner = is_grid_of_digits and _BANNER.fullmatch(line.text)  # "####" above "0100"
        if is_banner or line.kind is LineKind.NUMBERED:
            return True
        if not _A_FEW_NUMBERS.fullmatch(line.text):
            return False
        is_written_differently = bool(line.separator) != has_separators  # "1 1" above "010"
        is_far_shorter = line.width <= 2 and width > 3  # "1 1" above "0 1 0 0"
        gives_the_width = line.width != width and line.text.strip() == str(width)  # "3" above "010"
        return is_written_differently or is_far_shorter or gives_the_width

    start = 0
    end = len(lines)
    while start < end and only_looks_like_a_row(lines[start]):
        found.start = lines[start].line_index + 1
        start += 1
    while start < end and only_looks_like_a_row(lines[end - 1]):
        end -= 1
        found.end = lines[end].line_index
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
    without_marks = [line.reclassified(line.text.lstrip()[2:]) for line in lines]
    rows = [line.row for line in without_marks]
    if not without_marks[0].separator:  # "# 010": the space does not separate two cells
        return without_marks
    if count_in(rows, BARRIERS) and not count_in(rows, mark):  # "# . X .": a barrier is an X
        return without_marks

    # The mark is a barrier. That is sure for "# . . #", but only a guess for "# . # .".
    if not all(row.cells.endswith(mark) for row in rows):
        found.notes.append(f"The {mark} that starts every row was read as a barrier.")
        _doubt_mark_if_prose_has_it(mark, rows[0].line, found, all_lines)
    return lines


def _doubt_mark_if_prose_has_it(
    mark: str, line_number: int, found: FoundGrid, all_lines: list[TableLine]
) -> None:
    prose = [line for line in all_lines[:_LINES_TO_SAMPLE] if line.kind is LineKind.PROSE]
    if any(line.text.lstrip().startswith(f"{mark} ") for line in prose):
        reason = "starts with a symbol that could be a barrier or the start of a comment"
        remedy = "If that symbol starts a comment, delete it from every row."
        found.doubt_if_no_size = Doubt(line_number, reason, remedy=remedy)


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
    endpoint_letters = DIGIT_LEGEND.source + DIGIT_LEGEND.destination
    parts_with_one_endpoint = [part for part in parts if count_in(part, endpoint_letters) == 1]
    if len(parts_with_one_endpoint) == 2:
        return  # the source is in one part and the destination in another, so this is one board
    heights = {len(part) for part in parts}
    # Parts of equal height look more like separate boards, so fewer rows are enough then.
    fewest_rows_of_a_board = 2 if len(heights) == 1 else 3
    if min(heights) >= fewest_rows_of_a_board:
        reason = "follows a blank line and may start a new board"
        remedy = "If the text has two boards, remove one of them."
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
    cells = row.cells  # one character for each cell, which is UNKNOWN_CELL for a word
    open_squares_are_empty = any(EMPTY_CELL in each.cells for each in table.rows)
    is_title_in_a_sheet = EMPTY_CELL in cells and cells.strip(EMPTY_CELL) == UNKNOWN_CELL
    if is_title_in_a_sheet and not open_squares_are_empty:  # as in "Maze,,," above "0,1,0,0"
        return False
    if _has_a_row_among_words(text, table):  # as in "010 <- the last row"
        return True
    if len(cells) != table.width:
        return False
    if not (has_word(text) or _LABEL_OR_NON_ASCII_LETTER.search(text)):  # a typo, as in "0?0"
        return True

    # A caption can be as long as a row by chance, so the line must also have some real cells.
    real_cell_count = count_any_of(SQUARE_SYMBOLS + "SD", cells)  # with the source and destination
    if separator in SHEET_SEPARATORS:  # one real cell is enough, as in "0,wall,wall"
        return real_cell_count > 0 or (open_squares_are_empty and cells.startswith(EMPTY_CELL))
    return real_cell_count > table.width / 2


def _has_a_row_among_words(text: str, table: FoundGrid) -> bool:
    cell = "[01SD]" if legend_for(table.rows) is DIGIT_LEGEND else f"[.{BARRIERS}SD]"
    standing_alone = re.findall(rf"(?<![\w.])(?:{cell}|{cell}{{{table.width}}})(?!\w)", text)
    return len("".join(standing_alone)) >= max(table.width, 3)
