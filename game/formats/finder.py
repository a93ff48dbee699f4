"""Finds the grids in a foreign text, and has `context.py` read the rest of the text.

Nested lists are found first. Then, in what is left, tables: grids with one row a line.
"""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from game.board import UserError
from game.formats.cells import EMPTY, PICTURE, SYMBOLS, TOP_ROWS, FoundGrid, count_in, legend_for
from game.formats.context import TextContext, read_context
from game.formats.document import ParsedGrid
from game.formats.lists import find_lists
from game.formats.phrases import GRID_MARK
from game.formats.tables import find_tables, may_be_row
from game.formats.text import MAX_PROSE_CHARACTERS, Lines, check_prose, quote, split_lines

_MOST_GRIDS = 200
_QUOTES = re.compile(r"""(\"\"\"\\?|'''\\?|```(?:[a-zA-Z][a-z+#]{0,11}$)?|(?<== )`|`;?$)""")
_LABEL_IN_CELLS = re.compile(r"(?i)[a-z]{3,}[,;\t](\d+)[,;\t](\d+)")

_MOST_SYMBOLS_IN_A_DRAWING = 7
_KNOWN_CHARACTERS = SYMBOLS + SYMBOLS.lower() + " \t,;|[]{}"
_FRAME = re.compile(r"\s*[+|][:+| ]*+[-=][-=+|: ]*")
_WHY_NOT_READ = {
    r"(?:[1-8pnbrqk]{1,8}/){7}": "Knight Path can't read a chess position in FEN.",
    r"\[ ?[01][ ,01]*+;\s*[01]": "For a MATLAB matrix, put each row on a line of its own.",
    r"\b[a-h][1-8]\b.{1,20}?\b[a-h][1-8]\b": "Knight Path can't read chess squares such as a1.",
    r"(?:wall|barrier|obstacle)s\W{1,9}\d": (
        "Knight Path needs the whole grid, not a list of barrier squares."
    ),
    r"\b(?:def|import|return|range|void)\b": (
        "Knight Path never runs the code in a board's text, so write out the whole grid."
    ),
}
_WHAT_IS_READ = "Give nested lists such as [[0,0,0],[0,1,0]], rows of 0 and 1, or a map of . and #."


class _Rank(NamedTuple):
    """How much something looks like a grid. Only those of the best rank in a text are grids.

    So beside a proper grid, a lone row, a banner or a list of pairs is only more text.
    """

    has_several_rows: bool
    has_open_square: bool
    cols_up_to_3: int


class _Finds(NamedTuple):
    """All that looks like a grid in a text."""

    best: FoundGrid
    lists: list[FoundGrid]
    tables: list[FoundGrid]
    lines: Lines  # the text, with a mark in place of each list


def find_grids(text: str, in_window: bool) -> tuple[list[ParsedGrid], TextContext]:
    """Return at least one grid, or raise UserError if there is none or one is damaged."""
    finds = _find_best(text)
    if finds is None:
        raise _no_board(text, in_window)
    everything = finds.lists + finds.tables
    if len(everything) > _MOST_GRIDS:
        raise UserError(
            f"The text has over {_MOST_GRIDS} grids. "
            "Remove everything except the board that you want."
        )

    try:
        grids = sorted((found.grid() for found in everything), key=lambda grid: grid.line)
    except UserError as error:
        raise _strange_symbols(text, everything) or error from None

    rest = _without_tables(finds.lines, finds.tables)
    check_prose(sum(len(line) for _, line in rest))
    possible_rows = [
        (number, line)
        for table in finds.tables
        for number, line in _neighbours(table, finds.lines)
        if may_be_row(line, table)
    ]
    context = read_context(rest, grids, never_titles={number for number, _ in possible_rows})

    # The rest of a table that has lost a row would be a wrong board.
    lost_rows = [
        (number, line) for number, line in possible_rows if number in context.unexplained_lines
    ]
    lost_rows += _labels_that_may_be_rows(finds)
    if lost_rows:
        number, line = min(lost_rows)
        raise _strange_symbols(text, everything) or UserError(
            f"Line {number} has {quote(line)}, which looks like a row of the board but can't be "
            "read. Correct it, or put a blank line between it and the grid."
        )
    if _is_too_little(finds, grids[0], context):
        raise _no_board(text, in_window)
    return grids, context


def _find_best(text: str) -> _Finds | None:
    """Return the lists and tables of the best rank, if there are any."""
    lists = list(find_lists(text))
    lines, tables = _tables_beside(text, lists)
    if not lists and not tables:
        return None
    best = max(lists + tables, key=_rank)
    best_rank = _rank(best)

    best_lists = [found for found in lists if _rank(found) == best_rank]
    if len(best_lists) < len(lists):  # the others are text again, and may be rows of a table
        lines, tables = _tables_beside(text, best_lists)
    best_tables = [each for each in tables if _rank(each) == best_rank or _continues(each, best)]
    if not best_lists and not best_tables:
        return None
    return _Finds(best, best_lists, best_tables, lines)


def _rank(found: FoundGrid) -> _Rank:
    has_open_square = bool(found.legend or count_in(found.rows[:TOP_ROWS], "01.SK" + EMPTY))
    return _Rank(len(found.rows) > 1, has_open_square, min(found.width, 3))


def _continues(table: FoundGrid, best: FoundGrid) -> bool:
    """Say whether a table fits the best grid, and so may be rows that were cut off from it."""
    is_as_wide = table.width == best.width and table.width > 2
    return is_as_wide and legend_for(table.rows) is legend_for(best.rows)


def _is_too_little(finds: _Finds, grid: ParsedGrid, context: TextContext) -> bool:
    """Say whether the best find is a single row that can't be trusted to be a board."""
    if len(finds.best.rows) > 1:
        return False
    if not finds.lists:
        _, line = finds.lines[finds.tables[0].start]
        if "]" in line or "}" in line:
            return True  # a flat list, which may be a board of any shape
    has_words = context.unexplained_lines or (context.titles and not grid.marked)
    return finds.best.width < 4 and bool(has_words)  # as with a 0 or a [(0, 0, 0)] in a program


# Taking the grids out of the text


def _tables_beside(text: str, lists: list[FoundGrid]) -> tuple[Lines, list[FoundGrid]]:
    """Return the lines that are left without the lists, and the tables in those lines."""
    lines = _without_lists(text, lists)
    tables = find_tables(lines)
    if lists:  # the two numbers of a square in indented JSON are no table
        tables = [table for table in tables if table.width > 1]
    return lines, tables


def _without_lists(text: str, lists: list[FoundGrid]) -> Lines:
    """Return the lines, with a `GRID_MARK` and its comments in place of each list."""
    lines: Lines = []
    position = 0
    line_number = 1
    for found in lists:
        lines += split_lines(text[position : found.start] + GRID_MARK, line_number)
        lines += _comments_in(found)
        line_number += text.count("\n", position, found.end)
        position = found.end
    lines += split_lines(text[position:], line_number)

    # A string or a code fence may open or close on the line of a row, so split the line there.
    pieces: Lines = []
    for number, line in lines:
        if any(mark in line for mark in ("`", '"""', "'''")):
            pieces += [(number, piece) for piece in _QUOTES.split(line, 4) if piece.strip()]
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


def _neighbours(table: FoundGrid, lines: Lines) -> Lines:
    """Return the lines just above and below a table."""
    numbers = (table.rows[0].line - 1, table.rows[-1].line + 1)
    nearby = lines[max(table.start - 1, 0) : table.end + 1]
    return [(number, line) for number, line in nearby if number in numbers]


def _labels_that_may_be_rows(finds: _Finds) -> Lines:
    """Return the lines such as "Start,0,1" that may be a label or a row of three cells."""
    for _, line in finds.lines:
        label = _LABEL_IN_CELLS.fullmatch(line)
        if label and any(int(number[:9]) > 1 for number in label.groups()):
            return []  # no cell holds such a number, so this text writes labels that way
    return [
        (number, line)
        for table in finds.tables
        if table.width == 3
        for number, line in _neighbours(table, finds.lines)
        if _LABEL_IN_CELLS.fullmatch(line)
    ]


# Saying why there is no board


def _no_board(text: str, in_window: bool) -> UserError:
    top = text[:MAX_PROSE_CHARACTERS]
    causes = (why for sign, why in _WHY_NOT_READ.items() if re.search(sign, top, re.IGNORECASE))
    cause = next(causes, _WHAT_IS_READ)
    remedy = "choose a size and clear the barriers" if in_window else "use solve --size ROWSxCOLS"
    return _strange_symbols(text, []) or UserError(
        f"No board was found in the text. {cause} For an empty board, {remedy}."
    )


def _strange_symbols(text: str, grids: list[FoundGrid]) -> UserError | None:
    """Return an error if the text has a drawing in symbols that we don't know.

    Three or more lines of one length, with few different characters, count as a drawing.
    """
    row_lines = {row.line for found in grids for row in found.rows}
    lines = enumerate(text[:MAX_PROSE_CHARACTERS].split("\n"), 1)
    for width, group in groupby(lines, lambda line: len(line[1].rstrip())):
        block = list(group)
        if width < 3 or len(block) < 3:
            continue
        if symbol := _strange_symbol(block, row_lines):
            first_line, _ = block[0]
            return UserError(
                f"The rows from line {first_line} are drawn with {quote(symbol)}, which is "
                f"not a known symbol. {PICTURE.advice}"
            )
    return None


def _strange_symbol(block: Lines, row_lines: set[int]) -> str | None:
    """Return the commonest unknown symbol, unless it is a typo that its own row reports."""
    drawn = [(number, line) for number, line in block if not _FRAME.fullmatch(line)]
    counts = Counter("".join(line for _, line in drawn))
    unknown = [char for char, _ in counts.most_common() if char not in _KNOWN_CHARACTERS]
    if not unknown or len(counts) > _MOST_SYMBOLS_IN_A_DRAWING:
        return None
    symbol = unknown[0]
    outnumbers_squares = counts[symbol] > sum(counts[char] for char in "01.#")
    lost_rows = [number for number, line in drawn if symbol in line and number not in row_lines]
    if outnumbers_squares or len(lost_rows) > 1:
        return symbol
    return None
