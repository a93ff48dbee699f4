"""Finds each table: a grid with one row a line, such as plain rows, a sheet, a box or a drawing.

`all_lines` is the whole text, and a `block` is the part of it that holds one table. The table's
rows are what is left without borders, numbering, a size ("3 4") or a banner ("####"). A table also
collects notes on what we assumed, and doubts: lines that the user may have to be asked about.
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
    count_in_rows,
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
    without_empty_rows,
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
    for is_prose, group in groupby(all_lines, lambda line: line.kind is LineKind.PROSE):
        if is_prose:
            continue
        for block in _blocks(list(group)):
            if table := _table_in(block, all_lines):
                tables.append(table)
    return tables


def _blocks(lines: list[TableLine]) -> list[list[TableLine]]:
    """Split lines with no prose among them into blocks, where a blank line separates two grids."""
    blocks: list[list[TableLine]] = [[]]
    rows_above: list[TableLine] = []
    for _, group in groupby(lines, lambda line: line.kind is LineKind.BLANK):
        paragraph = list(group)  # either all blank, or with no blank line
        rows = [line for line in paragraph if line.kind in (LineKind.ROW, LineKind.NUMBERED)]
        if rows:
            if _start_another_grid(rows, rows_above):
                blocks.append([])
            rows_above = rows
        blocks[-1] += paragraph
    return blocks


def _start_another_grid(below: list[TableLine], above: list[TableLine]) -> bool:
    """Say whether the rows below a blank line are another grid than the rows above it."""
    if len(below) < 2 or not above:
        return False
    shared_widths = {line.width for line in above} & {line.width for line in below}
    # The rows of a drawing may differ in width, since an editor trims the spaces at their ends.
    has_other_width = not shared_widths and not is_drawing(above + below, block=[])
    if len(above) == 1:  # one row is no grid, but it may be a banner such as "#####"
        is_banner = not above[0].text.strip("#* ")
        return is_banner and has_other_width
    parts = ([line.row for line in above], [line.row for line in below])
    each_has_source = all(count_in_rows(part, DIGIT_LEGEND.source) for part in parts)
    return has_other_width or each_has_source


def _table_in(block: list[TableLine], all_lines: list[TableLine]) -> FoundGrid | None:
    """Return the table in a block of lines, or None if the block has no rows."""
    lines = _without_blanks_and_borders(block)  # each step below brings these closer to bare rows
    if not lines:
        return None
    table = FoundGrid(form="", start=lines[0].line_index, end=lines[-1].line_index + 1)
    # Each step that is given `table` may change its start and end, or add a note or a doubt.
    lines = _without_numbering(lines, table, all_lines)
    lines = _without_sizes_and_banners(lines, table)
    filled_rows = without_empty_rows(lines)  # an empty row is a spreadsheet's ",,,"
    may_be_empty_board = len(lines) > 1 and not lines[0].text.isspace()  # several rows of ",,,"
    if not (filled_rows or may_be_empty_board):
        return None

    if is_drawing(lines, block):  # its open squares are spaces
        table.rows = drawn_rows(lines, block, table)
    else:
        lines = _without_comment_marks(lines, table, all_lines)
        table.rows = sheet_rows(lines, table, all_lines)  # drops a spreadsheet's padding, if any
        table.error = _error_for_mixed_rows(filled_rows)  # raised only if this table is used
    _add_doubt_if_split_by_blank_lines(table, block)
    table.form = "rows of 0 and 1" if legend_for(table.rows) is DIGIT_LEGEND else "a character map"
    inside = all_lines[table.start : table.end]
    table.comments = [(line.number, line.comment) for line in inside if line.comment]
    return table


def _without_blanks_and_borders(block: list[TableLine]) -> list[TableLine]:
    lines = [line for line in block if line.kind not in (LineKind.BLANK, LineKind.BORDER)]
    kinds = [line.kind for line in block if line.kind is not LineKind.BLANK]
    has_empty_markdown_header = (
        kinds[:2] == [LineKind.EMPTY_ROW, LineKind.BORDER] and LineKind.BORDER not in kinds[2:]
    )
    return lines[1:] if has_empty_markdown_header else lines


# Numbering


def _without_numbering(
    lines: list[TableLine], table: FoundGrid, all_lines: list[TableLine]
) -> list[TableLine]:
    """Return the lines without row and column numbers. Record if those start from 0 or from 1."""
    body = without_empty_rows(lines)  # an empty row is a spreadsheet's ",,,"
    if not body:
        return lines
    top = body[0]
    header = column_numbers(top.text)  # such as [1, 2, 3], or [] if the line is something else
    footer = column_numbers(body[-1].text)
    if header:
        body = body[1:]
    if footer:
        body = body[:-1]

    columns = header or footer
    if row_numbers := _row_numbers(body, columns):  # the rows are numbered, as in "2: 0 1 0"
        _record_how_numbers_count(table, row_numbers, columns, line_number=body[0].number)
        return [_without_row_number(line) for line in body]
    if body and len(header) == body[0].width and _is_surely_a_header(top, header, all_lines):
        # Only the columns are numbered. Keep every line below the header, even an empty row.
        if header[0] == 1:  # then the source and the destination may count from 1 too
            table.doubt_about_counting = Doubt(top.number, "numbers the columns from 1")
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
    return line.with_text(ROW_NUMBER.sub("", line.text, count=1))


def _record_how_numbers_count(
    table: FoundGrid, row_numbers: list[int], columns: list[int], line_number: int
) -> None:
    lowest = min(row_numbers)
    table.counts_from_one = lowest == 1
    table.numbered_col_count = len(columns)
    if row_numbers[0] != lowest or (columns and columns[0] != lowest):
        reason = "numbers the rows upside down, or differently from the columns"
        table.doubt_about_counting = Doubt(line_number, reason)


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
    index = top.line_index
    follows_a_size = index > 0 and _A_FEW_NUMBERS.fullmatch(all_lines[index - 1].text)
    return (len(header) > 3 or top.kind is LineKind.NUMBERED) and not follows_a_size


# Other things that are no part of the rows


def _without_sizes_and_banners(lines: list[TableLine], table: FoundGrid) -> list[TableLine]:
    """Drop the lines at the top and the bottom that only look like rows, such as a size "3 4".

    `table` shrinks to match, so that those lines are later read as text around the grid.
    """
    rows = [line for line in lines if line.kind is LineKind.ROW]
    has_separators, width = _usual_layout(rows)  # of most rows
    digit_count = count_in_rows([line.row for line in rows[:TOP_ROWS]], "01")
    is_grid_of_digits = digit_count > 2  # two digits may be only a size, such as "1 1"

    def only_looks_like_a_row(line: TableLine) -> bool:
        is_banner = is_grid_of_digits and _BANNER.fullmatch(line.text)  # "####" above "0100"
        if is_banner or line.kind is LineKind.NUMBERED:  # or stray numbering, such as "1 2 3"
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
        table.start = lines[start].line_index + 1
        start += 1
    while start < end and only_looks_like_a_row(lines[end - 1]):
        end -= 1
        table.end = lines[end].line_index
    return lines[start:end]


def _usual_layout(rows: list[TableLine]) -> tuple[bool, int]:
    """Return how most of the cells are written: whether with separators, and in how wide a row."""
    cell_counts: Counter[tuple[bool, int]] = Counter()
    for line in rows:
        cell_counts[bool(line.separator), line.width] += line.width
    return max(cell_counts, key=lambda layout: cell_counts[layout], default=(False, 0))


def _without_comment_marks(
    lines: list[TableLine], table: FoundGrid, all_lines: list[TableLine]
) -> list[TableLine]:
    """Take away a "# " or "* " that starts every row, unless it may be a column of barriers."""
    prefix = lines[0].text.lstrip()[:2]
    is_shared = all(line.text.lstrip().startswith(prefix) for line in lines)
    if prefix not in ("# ", "* ") or not is_shared:
        return lines
    mark = prefix[0]
    without_marks = [line.with_text(line.text.lstrip()[2:]) for line in lines]
    rows = [line.row for line in without_marks]
    if not without_marks[0].separator:  # "# 010": the cells have no spaces, so # is not one
        return without_marks
    has_other_barriers = count_in_rows(rows, BARRIERS) and not count_in_rows(rows, mark)
    if has_other_barriers:  # "# . X .": this board draws a barrier as X, so # starts a comment
        return without_marks

    # So the mark is a barrier. If it also ends every row, it is surely the wall round a maze.
    if not all(row.cells.endswith(mark) for row in rows):
        table.notes.append(f"The {mark} that starts every row was read as a barrier.")
        if _starts_a_line_of_prose(prefix, all_lines):  # the text has comments with this mark
            reason = "starts with a symbol that could be a barrier or the start of a comment"
            remedy = "If that symbol starts a comment, delete it from every row."
            table.doubt_if_no_size = Doubt(rows[0].line, reason, remedy=remedy)
    return lines


def _starts_a_line_of_prose(prefix: str, all_lines: list[TableLine]) -> bool:
    prose = [line for line in all_lines[:_LINES_TO_SAMPLE] if line.kind is LineKind.PROSE]
    return any(line.text.lstrip().startswith(prefix) for line in prose)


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


def _add_doubt_if_split_by_blank_lines(table: FoundGrid, block: list[TableLine]) -> None:
    """Add a doubt if blank lines split the rows into parts that may each be a board."""
    parts = _parts_between_blank_lines(table, block)
    if len(parts) < 2:
        return
    endpoint_letters = DIGIT_LEGEND.source + DIGIT_LEGEND.destination
    parts_with_one_endpoint = [part for part in parts if count_in_rows(part, endpoint_letters) == 1]
    if len(parts_with_one_endpoint) == 2:
        return  # the source is in one part and the destination in another, so this is one board
    heights = {len(part) for part in parts}
    # Parts of equal height look more like separate boards, so fewer rows are enough then.
    fewest_rows_of_a_board = 2 if len(heights) == 1 else 3
    if min(heights) >= fewest_rows_of_a_board:
        reason = "follows a blank line and may start a new board"
        remedy = "If the text has two boards, remove one of them."
        table.doubt_if_no_size = Doubt(parts[1][0].line, reason, remedy=remedy)


def _parts_between_blank_lines(table: FoundGrid, block: list[TableLine]) -> list[list[GridRow]]:
    row_lines = {row.line for row in table.rows}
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
    separator, row = split_cells(number=0, text=text)  # in `row.cells`, a word is UNKNOWN_CELL
    is_lone_word = EMPTY_CELL in row.cells and row.cells.strip(EMPTY_CELL) == UNKNOWN_CELL
    if is_lone_word and not _has_empty_cells(table):  # a title, as in "Maze,,," above "0,1,0,0"
        return False
    if _has_a_row_among_words(text, table):  # as in "010 <- the last row"
        return True
    if len(row.cells) != table.width:
        return False
    looks_like_words = has_word(text) or _LABEL_OR_NON_ASCII_LETTER.search(text)
    if not looks_like_words:  # a row with a typo, as in "0?0"
        return True

    # A caption can be as long as a row by chance, so the line must also have some real cells.
    real_cell_count = count_any_of(SQUARE_SYMBOLS + "SD", row.cells)  # S and D are the endpoints
    if separator in SHEET_SEPARATORS:  # one is enough, as in "0,wall,wall" or ",wall,wall"
        starts_with_open_square = _has_empty_cells(table) and row.cells.startswith(EMPTY_CELL)
        return real_cell_count > 0 or starts_with_open_square
    return real_cell_count > table.width / 2


def _has_empty_cells(table: FoundGrid) -> bool:
    return any(EMPTY_CELL in row.cells for row in table.rows)


def _has_a_row_among_words(text: str, table: FoundGrid) -> bool:
    cell = "[01SD]" if legend_for(table.rows) is DIGIT_LEGEND else f"[.{BARRIERS}SD]"
    standing_alone = re.findall(rf"(?<![\w.])(?:{cell}|{cell}{{{table.width}}})(?!\w)", text)
    return len("".join(standing_alone)) >= max(table.width, 3)
