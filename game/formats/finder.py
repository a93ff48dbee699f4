"""Finds the grids in a text that is not a .knight file, and has `context.py` read the rest of it.

Nested lists are found first. Then, in what is left, tables: grids with one row a line. A rank says
how much something looks like a grid, and only those of the best rank count as grids.
"""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from game.board import UserError
from game.formats.cells import (
    EMPTY_CELL,
    MAP_LEGEND,
    SYMBOLS,
    TOP_ROWS,
    FoundGrid,
    count_in_rows,
    legend_for,
)
from game.formats.context import TextContext, read_context
from game.formats.document import ParsedGrid
from game.formats.lists import find_lists
from game.formats.phrases import GRID_MARK
from game.formats.tables import find_tables, may_be_row
from game.formats.text import MAX_PROSE_CHARACTERS, Lines, check_prose_length, quote, split_lines

_MAX_GRIDS = 200
_QUOTES = re.compile(r"""(\"\"\"\\?|'''\\?|```(?:[a-zA-Z][a-z+#]{0,11}$)?|(?<== )`|`;?$)""")
_LABEL_IN_CELLS = re.compile(r"(?i)[a-z]{3,}[,;\t](\d+)[,;\t](\d+)")

_MAX_SYMBOLS_IN_A_DRAWING = 7
_KNOWN_CHARACTERS = SYMBOLS + SYMBOLS.lower() + " \t,;|[]{}"
_BOX_BORDER = re.compile(r"\s*[+|][:+| ]*+[-=][-=+|: ]*")
_WHY_NOT_READ = {
    r"(?:[1-8pnbrqk]{1,8}/){7}": "Knight Path can't read a chess position in FEN.",
    r"\[ ?[01][ ,01]*+;\s*[01]": "For a MATLAB matrix, put each row on a line of its own.",
    r"\b[a-h][1-8]\b.{1,20}?\b[a-h][1-8]\b": (
        "Knight Path can't read squares in chess notation, such as a1."
    ),
    r"(?:wall|barrier|obstacle)s\W{1,9}\d": (
        "Knight Path needs the whole grid, not a list of barrier squares."
    ),
    r"\b(?:def|import|return|range|void)\b": (
        "Knight Path never runs the code in a board's text, so write out the whole grid."
    ),
}
_WHAT_IS_READ = (
    "Write the board as nested lists such as [[0,0,0],[0,1,0]], as rows of 0 and 1, or as a map "
    "of . and #."
)


class _Rank(NamedTuple):
    """Beside a proper grid, a lone row, a banner or a list of pairs ranks too low to be one."""

    has_several_rows: bool
    has_open_square: bool
    cols_up_to_3: int


class _Candidates(NamedTuple):
    best: FoundGrid
    lists: list[FoundGrid]
    tables: list[FoundGrid]
    lines: Lines  # the text, with a mark in place of each list


def find_grids(text: str, in_window: bool) -> tuple[list[ParsedGrid], TextContext]:
    """Return the text's grids, from the top down, and what the rest of the text says.

    Raise UserError if there is no grid or one is damaged. `in_window` only changes its advice.
    """
    candidates = _find_best(text)
    if candidates is None:
        raise _no_board_error(text, in_window)
    unchecked = candidates.lists + candidates.tables
    grids = _checked_grids(unchecked, text)

    around_grids = _without_tables(candidates.lines, candidates.tables)
    check_prose_length(sum(len(line) for _, line in around_grids))
    # A line that touches a table may be a damaged row, so it must not be taken for a title.
    possible_rows = _possible_rows(candidates)
    non_title_lines = {number for number, _ in possible_rows}
    context = read_context(around_grids, grids, non_title_lines)

    # If such a line did not turn out to be data, such as an endpoint, we may have lost a row.
    if unread_rows := _unread_rows(candidates, possible_rows, context):
        number, line = min(unread_rows)  # the first in the text
        raise _unknown_symbol_error(text, unchecked) or UserError(
            f"Line {number} has {quote(line)}, which looks like a row of the board but can't be "
            "read. If the line is a row, write it like the other rows. If the line is not a row, "
            "put a blank line between it and the grid."
        )
    if _is_only_a_stray_row(candidates, grids[0], context):
        raise _no_board_error(text, in_window)
    return grids, context


def _checked_grids(unchecked: list[FoundGrid], text: str) -> list[ParsedGrid]:
    """Check the cells of what was found in `text`, and return the grids from the top down."""
    if len(unchecked) > _MAX_GRIDS:
        raise UserError(
            f"The text has over {_MAX_GRIDS} grids. "
            "Remove everything except the board that you want."
        )
    try:
        return sorted((found.grid() for found in unchecked), key=lambda grid: grid.line)
    except UserError as error:
        # If the board is drawn in symbols that we don't know, that is the more helpful error.
        raise _unknown_symbol_error(text, unchecked) or error from None


def _find_best(text: str) -> _Candidates | None:
    """Return the lists and tables of the best rank, if there are any."""
    lists = list(find_lists(text))
    lines, tables = _lines_and_tables_without(lists, text)
    if not lists and not tables:
        return None
    best = max(lists + tables, key=_rank)
    rank = _rank(best)

    best_lists = [each for each in lists if _rank(each) == rank]
    if len(best_lists) < len(lists):
        # The rejected lists may be rows of a table, so leave them in the text and look again.
        lines, tables = _lines_and_tables_without(best_lists, text)
    best_tables = [each for each in tables if _rank(each) == rank or _may_be_part_of(best, each)]
    if not best_lists and not best_tables:  # `best` was a table, which the second look didn't find
        return None
    return _Candidates(best, best_lists, best_tables, lines)


def _rank(found: FoundGrid) -> _Rank:
    has_open_square = bool(
        found.legend or count_in_rows(found.rows[:TOP_ROWS], "01.SK" + EMPTY_CELL)
    )
    return _Rank(len(found.rows) > 1, has_open_square, min(found.width, 3))


def _may_be_part_of(best: FoundGrid, table: FoundGrid) -> bool:
    """Say whether a table fits the best grid, and so may be rows that were cut off from it."""
    is_as_wide = table.width == best.width and table.width > 2
    return is_as_wide and legend_for(table.rows) is legend_for(best.rows)


def _is_only_a_stray_row(candidates: _Candidates, grid: ParsedGrid, context: TextContext) -> bool:
    """Say whether the best find is a single row that can't be trusted to be a board."""
    if len(candidates.best.rows) > 1:
        return False
    if not candidates.lists:  # then the row is a table
        _, line = candidates.lines[candidates.tables[0].start]
        if "]" in line or "}" in line:
            return True  # a flat list, which may be a board of any shape
    has_words = context.unexplained_lines or (context.titles and not grid.marked_endpoints)
    is_short = candidates.best.width < 4  # such as a 0 or a [(0, 0, 0)] in a program
    return is_short and bool(has_words)


# Taking the grids out of the text


def _lines_and_tables_without(lists: list[FoundGrid], text: str) -> tuple[Lines, list[FoundGrid]]:
    lines = _without_lists(text, lists)
    tables = find_tables(lines)
    if lists:  # the two numbers of a square in indented JSON are no table
        tables = [table for table in tables if table.width > 1]
    return lines, tables


def _without_lists(text: str, lists: list[FoundGrid]) -> Lines:
    """Return the text's lines, with each list replaced by a `GRID_MARK` and the comments in it."""
    lines: Lines = []
    position = 0
    line_number = 1
    for found in lists:
        lines += split_lines(text[position : found.start] + GRID_MARK, line_number)
        lines += _comments_in(found)
        line_number += text.count("\n", position, found.end)
        position = found.end
    lines += split_lines(text[position:], line_number)
    return _split_at_quotes(lines)


def _split_at_quotes(lines: Lines) -> Lines:
    """Split each line where a long string or a code fence opens or closes, as beside a row."""
    pieces: Lines = []
    for number, line in lines:
        if any(mark in line for mark in ("`", '"""', "'''")):
            parts = _QUOTES.split(line, maxsplit=4)
            pieces += [(number, part) for part in parts if part.strip()]
        else:
            pieces.append((number, line))
    return pieces


def _without_tables(lines: Lines, tables: list[FoundGrid]) -> Lines:
    """Return the lines, with a `GRID_MARK` and its comments in place of each table."""
    rest: Lines = []
    position = 0
    for table in tables:
        rest += lines[position : table.start]
        rest.append((table.rows[0].line, GRID_MARK))
        rest += _comments_in(table)
        position = table.end
    return rest + lines[position:]


def _comments_in(found: FoundGrid) -> Lines:
    """Return the comments in a grid, but for those that number its rows as we do."""
    our_numbering = {(row.line, f"row {index}") for index, row in enumerate(found.rows)}
    return [
        (number, comment)
        for number, comment in found.comments
        if (number, comment.strip("#/* ").lower()) not in our_numbering
    ]


# Rows that a table may have lost


def _possible_rows(candidates: _Candidates) -> Lines:
    """Return the lines just above or below a table that could be damaged rows of it."""
    return [
        (number, line)
        for table in candidates.tables
        for number, line in _lines_above_and_below(table, candidates.lines)
        if may_be_row(line, table)
    ]


def _unread_rows(candidates: _Candidates, possible_rows: Lines, context: TextContext) -> Lines:
    """Return the possible rows that have no other meaning. Without them the board may be wrong."""
    unexplained = [
        (number, line) for number, line in possible_rows if number in context.unexplained_lines
    ]
    return unexplained + _labels_that_may_be_rows(candidates)


def _lines_above_and_below(table: FoundGrid, lines: Lines) -> Lines:
    numbers = (table.rows[0].line - 1, table.rows[-1].line + 1)
    nearby = lines[max(table.start - 1, 0) : table.end + 1]
    return [(number, line) for number, line in nearby if number in numbers]


def _labels_that_may_be_rows(candidates: _Candidates) -> Lines:
    """Return the lines such as "Start,0,1" that stand beside a table with three columns.

    Such a line could give an endpoint, or it could be a row of three cells.
    """
    if any(_is_surely_an_endpoint(line) for _, line in candidates.lines):
        return []  # one such line shows what all of them mean in this text
    return [
        (number, line)
        for table in candidates.tables
        if table.width == 3
        for number, line in _lines_above_and_below(table, candidates.lines)
        if _LABEL_IN_CELLS.fullmatch(line)
    ]


def _is_surely_an_endpoint(line: str) -> bool:
    """Say whether the line is like "End,2,1", which can't be a row because 2 is not a cell."""
    label = _LABEL_IN_CELLS.fullmatch(line)
    return label is not None and any(int(number[:9]) > 1 for number in label.groups())


# Saying why there is no board


def _no_board_error(text: str, in_window: bool) -> UserError:
    top = text[:MAX_PROSE_CHARACTERS]
    causes = (why for sign, why in _WHY_NOT_READ.items() if re.search(sign, top, re.IGNORECASE))
    cause = next(causes, _WHAT_IS_READ)
    remedy = "choose a size and clear the barriers" if in_window else "use solve --size ROWSxCOLS"
    return _unknown_symbol_error(text, []) or UserError(
        f"No board was found in the text. {cause} For an empty board, {remedy}."
    )


def _unknown_symbol_error(text: str, grids: list[FoundGrid]) -> UserError | None:
    """Return an error if 3 or more lines of one length are drawn in an unknown symbol."""
    lines_in_grids = {row.line for found in grids for row in found.rows}
    lines = enumerate(text[:MAX_PROSE_CHARACTERS].split("\n"), 1)
    for width, group in groupby(lines, key=lambda numbered: len(numbered[1].rstrip())):
        block = list(group)  # consecutive lines of the same width
        if width < 3 or len(block) < 3:
            continue
        if symbol := _unknown_symbol_in(block, lines_in_grids):
            first_line, _ = block[0]
            return UserError(
                f"The grid that starts on line {first_line} has the symbol {quote(symbol)}, which "
                f"Knight Path does not know. {MAP_LEGEND.advice}"
            )
    return None


def _unknown_symbol_in(block: Lines, lines_in_grids: set[int]) -> str | None:
    """Return the commonest unknown symbol, such as the ~ in "~~#~", if the lines look like a board.

    `lines_in_grids` has the numbers of the lines that were already found to be rows of a grid.
    """
    rows = [(number, line) for number, line in block if not _BOX_BORDER.fullmatch(line)]
    counts = Counter("".join(line for _, line in rows))
    unknown = [char for char, _ in counts.most_common() if char not in _KNOWN_CHARACTERS]
    is_ordinary_text = len(counts) > _MAX_SYMBOLS_IN_A_DRAWING
    if not unknown or is_ordinary_text:
        return None
    symbol = unknown[0]
    # A rare symbol is only a typo, which gets a more exact error elsewhere. So report the symbol
    # only if it outnumbers the usual symbols for squares, or if it made us miss several rows.
    is_common = counts[symbol] > sum(counts[usual] for usual in "01.#")
    missed_rows = [line for number, line in rows if symbol in line and number not in lines_in_grids]
    return symbol if is_common or len(missed_rows) > 1 else None
