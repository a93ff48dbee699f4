"""Finds the grids in a text that is not a `.knight` file, and accounts for the rest of it."""

import re
from collections import Counter
from itertools import groupby

from game.board import UserError
from game.formats.cells import EMPTY, PICTURE, SYMBOLS, Found, count_in, legend_for
from game.formats.document import Grid
from game.formats.labels import GRID, Account, account_for
from game.formats.lists import find_lists
from game.formats.tables import find_tables, may_be_row
from game.formats.text import MAX_PROSE_CHARACTERS, Lines, check_prose, quote, split_lines

_MOST_GRIDS = 200
_QUOTES = re.compile(r"""(\"\"\"\\?|'''\\?|```(?:[a-zA-Z][a-z+#]{0,11}$)?|(?<== )`|`;?$)""")
_LABEL_IN_CELLS = re.compile(r"(?i)[a-z]{3,}[,;\t](\d+)[,;\t](\d+)")
_NOT_READ = {
    r"(?:[1-8pnbrqk]{1,8}/){7}": "A chess position in FEN has no destination, and is not read.",
    r"\[ ?[01][ ,01]*+;\s*[01]": "For a MATLAB matrix, put each row on a line of its own.",
    r"\b[a-h][1-8]\b.{1,20}?\b[a-h][1-8]\b": "Chess squares such as a1 are not read.",
    r"(?:wall|barrier|obstacle)s\W{1,9}\d": "A list of barrier squares is not a grid.",
    r"\b(?:def|import|return|range|void)\b": "Code is never run, so write the grid out in full.",
    "": "Give nested lists such as [[0,0,0],[0,1,0]], rows of 0 and 1, or a map of . and #.",
}


def find_grids(text: str, in_window: bool) -> tuple[list[Grid], Account]:
    """Return at least one grid, or raise UserError if there is none or one is damaged."""
    lists = list(find_lists(text))
    lines, tables = _tables_beside(text, lists)
    best = max(lists + tables, key=_rank, default=None)
    if best is None:
        raise _no_board(text, in_window)
    if any(_rank(found) < _rank(best) for found in lists):
        lists = [found for found in lists if _rank(found) == _rank(best)]
        lines, tables = _tables_beside(text, lists)
    tables = [found for found in tables if _rank(found) == _rank(best) or _continues(found, best)]
    if not lists + tables:
        raise _no_board(text, in_window)
    if len(lists + tables) > _MOST_GRIDS:
        raise UserError(f"The text has over {_MOST_GRIDS} grids. Give the board alone.")
    try:
        grids = sorted((found.grid() for found in lists + tables), key=lambda grid: grid.line)
    except UserError as error:
        raise _strange_symbols(text) or error from None
    rest = _without_tables(lines, tables)
    check_prose(sum(len(line) for _, line in rest))
    account = account_for(rest, grids)
    for table in tables:
        _check_neighbours(table, lines, account)
    is_slight = len(best.rows) == 1 and best.width < 4  # A lone 0 or [(0, 0, 0)] is.
    # A flat list may be a board of any shape.
    is_flat = len(best.rows) == 1 and not lists and re.search(r"[]}]", lines[tables[0].start][1])
    if is_flat or (is_slight and account.unaccounted):
        raise _no_board(text, in_window)
    return grids, account


def _rank(found: Found) -> tuple[int, bool, int]:
    """Beside a proper grid, a lone row, a banner or a list of pairs is only more text."""
    has_open_square = bool(found.legend or count_in(found.rows[:20], "01.SK" + EMPTY))
    return min(len(found.rows), 2), has_open_square, min(found.width, 3)


def _continues(table: Found, best: Found) -> bool:
    """A lone row that fits the grid may have been cut off from it, so it can't be passed over."""
    return table.width == best.width > 2 and legend_for(table.rows) is legend_for(best.rows)


def _tables_beside(text: str, lists: list[Found]) -> tuple[Lines, list[Found]]:
    lines = _without_lists(text, lists)
    # The two numbers of a square in indented JSON are no table.
    return lines, [found for found in find_tables(lines) if found.width > 1 or not lists]


def _without_lists(text: str, lists: list[Found]) -> Lines:
    lines: Lines = []
    position, number = 0, 1
    for found in lists:
        lines += split_lines(text[position : found.start] + GRID, number) + _remarks(found)
        number += text.count("\n", position, found.end)
        position = found.end
    lines += split_lines(text[position:], number)
    # A string or a code fence may open or close on the line of a row.
    return [(number, piece) for number, line in lines for piece in _split_at_quotes(line)]


def _split_at_quotes(line: str) -> list[str]:
    if not any(mark in line for mark in ("`", '"""', "'''")):
        return [line]
    return [piece for piece in _QUOTES.split(line, 4) if piece.strip()]


def _without_tables(lines: Lines, tables: list[Found]) -> Lines:
    rest: Lines = []
    position = 0
    for table in tables:
        rest += [*lines[position : table.start], (table.rows[0].line, GRID), *_remarks(table)]
        position = table.end
    return rest + lines[position:]


def _remarks(found: Found) -> Lines:
    """Return the comments in a grid, but for those that number its rows as we do."""
    numbers = {(row.line, f"row {index}") for index, row in enumerate(found.rows)}
    return [x for x in found.remarks if (x[0], x[1].strip("#/* ").lower()) not in numbers]


def _check_neighbours(table: Found, lines: Lines, account: Account) -> None:
    """Refuse a table that may have lost a row, since the rest alone would be a wrong board."""
    first, last = table.rows[0].line, table.rows[-1].line
    # "Start,0,1" is a label, or a row whose first cell is the source.
    labels = [found for _, text in lines if (found := _LABEL_IN_CELLS.fullmatch(text))]
    is_unclear = table.width == 3 and all(int(x[1][:9]) < 2 and int(x[2][:9]) < 2 for x in labels)
    for number, text in lines[max(table.start - 1, 0) : table.end + 1]:
        if number in (first - 1, last + 1) and (
            (number in account.unaccounted and may_be_row(text, table))
            or (is_unclear and _LABEL_IN_CELLS.fullmatch(text))
        ):
            raise UserError(
                f"Line {number} has {quote(text)}, which may be a row but can't be read as one. "
                "Mend it, or put a blank line between it and the grid."
            )


def _no_board(text: str, in_window: bool) -> UserError:
    top = text[:MAX_PROSE_CHARACTERS]
    cause = next(why for sign, why in _NOT_READ.items() if re.search(sign, top, re.IGNORECASE))
    remedy = "choose a size and clear the barriers" if in_window else "use solve --size ROWSxCOLS"
    return _strange_symbols(text) or UserError(
        f"No board was found in the text. {cause} For an empty board, {remedy}."
    )


def _strange_symbols(text: str) -> UserError | None:
    """Three lines of one length and few different characters are a drawing of some kind."""
    lines = enumerate(text[:MAX_PROSE_CHARACTERS].split("\n"), 1)
    for width, group in groupby(lines, lambda line: len(line[1].rstrip())):
        block = list(group)
        counts = Counter("".join(line for _, line in block))
        unknown = [char for char, _ in counts.most_common() if char not in SYMBOLS + " \t,;|"]
        is_strange = unknown and counts[unknown[0]] > sum(counts[char] for char in "01.#")
        if width > 2 and len(block) > 2 and is_strange and len(counts) <= 6:
            return UserError(
                f"The rows from line {block[0][0]} are drawn with {quote(unknown[0])}, which is "
                f"not a known symbol. {PICTURE.advice}"
            )
    return None
