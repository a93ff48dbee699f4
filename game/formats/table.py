"""Find a grid with one row a line among titles, blank lines and whatever follows it."""

from dataclasses import replace
from itertools import groupby, islice, pairwise

from game.board import BoardError
from game.formats.cells import (
    DIGITS,
    EMPTY,
    SHEET_SEPARATORS,
    SYMBOLS,
    Legend,
    Row,
    check_row_count,
    check_row_length,
    count_known,
    count_of,
    legend_for,
    read_cells,
)
from game.formats.code import is_program, name_assigned
from game.formats.draft import Draft
from game.formats.lines import Kind, Layout, Line, scan
from game.formats.number_lines import split_judge_input
from game.formats.prose import check_stated_size, parse_size, read_prose
from game.formats.stray_rows import check_for_stray_rows, next_board
from game.formats.text import Passage, Text, quote

_IN_GRID = (Kind.ROW, Kind.BARE)


def read_table(text: Text, legend: Legend) -> Draft | None:
    """None if the text has no rows, or if they are written in another legend."""
    layout = Layout.of(text)
    in_program = is_program(text.plain)
    if not text.plain.strip() or not (in_program or _legend_at_top(layout) is legend):
        return None
    lines = _scan_within_limit(layout)
    grid = _grid_in_program(lines) if in_program else _first_grid(lines)
    if not grid or (in_program and legend_for([line.row for line in grid]) is not legend):
        return None
    first = grid[0]
    judged = split_judge_input(grid)
    size = None if judged else _stated_size(grid)
    grid = _without_blank_rows(judged.grid if judged else grid[1:] if size else grid, legend)
    if not grid:
        raise BoardError(f"Line {first.number} has {quote(first.text)}, but no rows follow it.")
    grid = _first_of_several(grid)
    if len(grid) == 1 and text.lines[grid[0].number - 1].rstrip(" ,").endswith(("]", "}")):
        return None  # a flat list may be a board of any shape

    notes = list(layout.notes)
    rows = _without_padding([line.row for line in grid], legend, notes)
    if grid[0].separator == " ":
        rows = _without_comment_column(rows, notes)
    draft = read_cells(rows, legend)
    _check_margins(grid)
    _check_packing(grid)
    sparse = not _writes_open(rows, legend)
    if grid[0].separator == " " and legend is not DIGITS and sparse:
        notes.append("Spaces only separate squares. Write . for an open one.")
    draft.notes += notes + _notes_on_gaps(grid) + _notes_on_empty_edges(grid, rows, sparse)
    draft.first_row_number, draft.commented = layout.first_row_number, grid[0].commented
    if judged:
        judged.add_endpoints(draft)
    if size:
        check_stated_size(draft, size, first.number)

    start, end = grid[0].number, (judged.last if judged else grid[-1]).number
    above = [line for line in lines if line.number < start]
    below = [line for line in lines if line.number > end]
    if in_program:  # short lines of code look like rows
        below = [line for line in below if line.kind is not Kind.ROW or _is_squares(line)]
        draft.name = name_assigned("\n".join(text.lines[max(start - 2, 0) : start]))
    another = next_board(above, grid, below)
    draft.notes += check_for_stray_rows(above, grid[0], below, sparse, bool(draft.marked))
    after = "\n".join(
        [_quotes_in(text.lines[end - 1]), *text.lines[end : another - 1 if another else None], ""]
    )
    before = "\n".join([*text.lines[: start - 1], _quotes_in(text.lines[start - 1])])
    read_prose(draft, before, Passage(after, end), another)
    return draft


def _legend_at_top(layout: Layout) -> Legend:
    return legend_for([*islice((line.row for line in scan(layout) if line.kind is Kind.ROW), 20)])


def _quotes_in(row: str) -> str:
    """A string may open or close on a row's line, and the code around must still make sense."""
    return next((quotes for quotes in ('"""', "'''") if quotes in row), "")


def _scan_within_limit(layout: Layout) -> list[Line]:
    """The lines that are not blank. A far too large grid is refused without reading it all."""
    lines, rows = [], 0
    for line in scan(layout):
        if line.kind is not Kind.BLANK:
            lines.append(line)
            if line.kind is Kind.ROW and EMPTY not in line.row.cells:  # padding may yet go
                check_row_length(line.row)
            rows = rows + (line.kind is Kind.ROW) if line.kind in _IN_GRID else 0
            check_row_count(rows // 2)  # a second board may follow the first
    return lines


def _first_grid(lines: list[Line]) -> list[Line]:
    """The first run of rows. Separators alone make a grid only if there is nothing better."""
    runs = [list(run) for fits, run in groupby(lines, lambda x: x.kind in _IN_GRID) if fits]
    with_rows = [run for run in runs if any(line.kind is Kind.ROW for line in run)]
    if len(with_rows) > 1 and len(with_rows[0]) == 1 and _stated_size(with_rows[0] + with_rows[1]):
        return with_rows[0] + with_rows[1]  # a title stands between the size and the rows
    empty_sheets = [run for run in runs if len(run) > 1 and run[0].text.strip()]
    return next(iter(with_rows + empty_sheets), [])


def _is_squares(line: Line) -> bool:
    return line.width > 1 and 2 * count_of(SYMBOLS, line.row.cells) > line.width


def _grid_in_program(lines: list[Line]) -> list[Line]:
    """The first block of cells with an open square. Comments and single rows are a last resort."""

    def fits(line: Line) -> bool:
        return line.kind in _IN_GRID and line.text.strip() != "{"

    def is_grid(run: list[Line]) -> bool:
        cells = "".join(line.row.cells for line in run[:20])
        is_known = 2 * count_known(cells) > len(cells) > 1
        return is_known and any(count_of("0.SK" + EMPTY, line.row.cells) for line in run)

    grids = filter(is_grid, (list(run) for is_row, run in groupby(lines, fits) if is_row))
    return min(grids, key=lambda run: (len(run) == 1, run[0].commented), default=[])


def _stated_size(grid: list[Line]) -> tuple[int, int] | None:
    """The size that the first line gives, unless that line is a sound row like the next."""
    first = grid[0]
    below = next((line for line in grid[1:] if line.kind is Kind.ROW), None)
    if count_of("01" + EMPTY, first.row.cells) == first.width and (
        not below or below.width == first.width
    ):
        return None
    if below and first.text.strip() == str(below.width):
        return below.width, below.width
    size = parse_size(first.text)
    return size if size and min(size) > 0 else None


def _writes_open(rows: list[Row], legend: Legend) -> bool:
    return any(legend.open[0] in row.cells for row in rows)


def _without_blank_rows(grid: list[Line], legend: Legend) -> list[Line]:
    """Bare separators are a row only in a sheet that leaves its open squares empty."""
    filled = [line for line in grid if line.kind is Kind.ROW]
    if _writes_open([line.row for line in filled], legend):
        return filled
    separators = {line.separator for line in filled or grid}
    return [line for line in grid if line.separator in separators]


def _first_of_several(grid: list[Line]) -> list[Line]:
    """A blank line ends the board only if what follows cannot be more of the same one."""
    blocks = [
        [line for _, line in block]
        for _, block in groupby(enumerate(grid), lambda item: item[1].position - item[0])
    ]
    if len(blocks) < 2 or min(len(blocks[0]), len(blocks[1])) < 2:
        return grid
    both_have_sources = all(
        any(count_of("SKsk", line.row.cells) for line in block) for block in blocks[:2]
    )
    widths = [{line.width for line in block} for block in blocks[:2]]
    return blocks[0] if both_have_sources or widths[0].isdisjoint(widths[1]) else grid


def _check_margins(grid: list[Line]) -> None:
    commented = [line for line in grid if line.commented]
    if commented and len(commented) < len(grid):
        raise BoardError(
            f"The row on line {commented[0].number} is in a comment, but others are not. "
            "Remove the row or its comment mark."
        )


def _check_packing(grid: list[Line]) -> None:
    """Under packed rows, "0 0 1 1" is more likely two endpoints than another row."""
    for line in grid:
        if line.width > 1 and bool(line.separator) != bool(grid[0].separator):
            raise BoardError(
                f"Line {line.number} has {quote(line.text)}, which is not split like the first "
                "row. Write all rows the same way."
            )


def _notes_on_gaps(grid: list[Line]) -> list[str]:
    gaps = [
        above.number + 1 for above, below in pairwise(grid) if below.position > above.position + 1
    ]
    if not gaps or len(gaps) == len(grid) - 1:  # double spacing is no cause for doubt
        return []
    return [f"The rows above and below the blank line {gaps[0]} were read as one board."]


def _notes_on_empty_edges(grid: list[Line], rows: list[Row], sparse: bool) -> list[str]:
    """Some programs end every line with a separator, and some people select one column more."""
    if grid[0].separator not in SHEET_SEPARATORS or not sparse:
        return []
    notes = [
        f"The empty {side} column was counted as part of the board."
        for side, index in (("first", 0), ("last", -1))
        if all(row.cells[index] == EMPTY for row in rows)
    ]
    if grid[0].kind is Kind.BARE and grid[0].position > 0:  # it may only set a title apart
        notes.append(f"The empty line {grid[0].number} was counted as row 0.")
    return notes


def _without_padding(rows: list[Row], legend: Legend, notes: list[str]) -> list[Row]:
    """Where open squares are written out, empty columns at the sides are not part of the board."""
    if not _writes_open(rows, legend) or not any(EMPTY in row.cells for row in rows):
        return rows
    left = min(len(row.cells) - len(row.cells.lstrip(EMPTY)) for row in rows)
    right = max(len(row.cells.rstrip(EMPTY)) for row in rows)
    trimmed = [replace(row, cells=row.cells[left:right]) for row in rows]
    if trimmed != rows:
        notes.append("Empty columns beside the grid were left out.")
    if holed := next((row for row in trimmed if EMPTY in row.cells), None):
        notes.append(f'Empty cells, the first on line {holed.line}, count as "{legend.open[0]}".')
    return trimmed


def _without_comment_column(rows: list[Row], notes: list[str]) -> list[Row]:
    """In a spaced map, a # or * at the start of every line is a wall or a comment mark."""
    mark = rows[0].cells[0]
    if mark not in "#*" or any(row.cells[0] != mark for row in rows):
        return rows
    rest = "".join(row.cells[1:] for row in rows)
    if mark not in rest and count_of("#*Xx01", rest):  # the barriers are drawn another way
        notes.append(f"The {mark} that starts every row was read as a comment mark.")
        return [replace(row, cells=row.cells[1:]) for row in rows]
    if any(row.cells[-1] != mark for row in rows):
        notes.append(f"The {mark} that starts every row was read as a barrier.")
    return rows
