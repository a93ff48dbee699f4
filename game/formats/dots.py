"""In a character map with a barrier and no ".", any one of - _ O o is open.

The functions here write that symbol as ".", so that the rest of the reader needs only one legend.
"""

import re
from itertools import groupby

from game.board import UserError
from game.formats.cells import BARRIERS, GridRow, count_in, count_of
from game.formats.text import Lines

_OPEN_SYMBOLS = "-_Oo"

_BARRIERS = BARRIERS + "█▓■"
_CELLS = _BARRIERS + "SKDEGHABTFxskdegh"
_ROW_NUMBER = r"(?:[ \t|]*\d{1,4}[ \t,;:|])?"
_AROUND_CELLS = ' \t,;"/>'
_YAML_ITEM = r'\s*- "'
_DOTTED_ROW = re.compile(rf"{_ROW_NUMBER}[.|{_CELLS}{_AROUND_CELLS}]{{2,}}")
_BORDER_OR_BLANK = re.compile(r"[-=+|: \t\u2500-\u257f]*")


def rows_with_dots(rows: list[GridRow]) -> list[GridRow]:
    """Return the rows of a nested list, with "." in place of their symbol for an open square."""
    used = [symbol for symbol in _OPEN_SYMBOLS if any(symbol in row.cells for row in rows)]
    if len(used) != 1 or count_in(rows, ".01") or not count_in(rows, _BARRIERS):
        return rows
    return [row._replace(cells=row.cells.replace(used[0], ".")) for row in rows]


def lines_with_dots(lines: Lines) -> Lines:
    """Rewrite the maps in a text. The words around them are left alone."""
    if any("." in text and _DOTTED_ROW.fullmatch(text) for _, text in lines):
        return lines
    for symbol in _OPEN_SYMBOLS:
        if any(symbol in text for _, text in lines):
            lines = _with_dots_for(symbol, lines)
    return lines


def _with_dots_for(symbol: str, lines: Lines) -> Lines:
    """Replace the symbol with "." in each run of lines that is a map."""
    # Between bars, a row of "-" could not be told from a border, so only letters may be boxed.
    bars = "|│" if symbol.isalpha() else ""
    row = re.compile(rf"(?!{_YAML_ITEM}){_ROW_NUMBER}[{symbol}{_CELLS}{_AROUND_CELLS}{bars}]*")

    def may_be_in_map(line: tuple[int, str]) -> bool:
        _, text = line
        return bool(row.fullmatch(text) or (bars and _BORDER_OR_BLANK.fullmatch(text)))

    rewritten: Lines = []
    for may_be_map, group in groupby(lines, may_be_in_map):
        run = list(group)
        if may_be_map and _is_map(run, symbol):
            if rewritten and _is_underline(rewritten[-1][1], run, symbol):
                rewritten.append(run.pop(0))
            run = [(number, text.replace(symbol, ".")) for number, text in run]
        rewritten += run
    return rewritten


def _is_map(run: Lines, symbol: str) -> bool:
    """Say whether the lines are a map in which the symbol stands for an open square."""
    texts = [text.strip() for _, text in run if text.strip()]
    if len(texts) < 2 or not any(count_of(_BARRIERS, text) for text in texts):
        return False
    mixed_lines = [text for text in texts if text.strip(symbol)]
    if any(symbol in text for text in mixed_lines):
        return True
    # Lines of only the symbol are a frame, if they stand round a drawing whose spaces are open.
    is_drawing = any(" " in text for text in mixed_lines)
    return not is_drawing and len({len(text) for text in texts}) == 1


def _is_underline(title: str, run: Lines, symbol: str) -> bool:
    """Say whether the first line of the run underlines the title, and so is no row."""
    number, first = run[0]
    first = first.strip()
    if symbol.isalpha() or not first or first.strip(symbol):
        return False
    width = max(len(text.strip()) for _, text in run[1:])
    if len(first) == width == len(title.strip()):
        raise UserError(
            f"Line {number} could be a line under a title, or a row of open squares. "
            "If it is an underline, delete it. If it is a row, put a blank line above it."
        )
    return len(first) != width and any(char.isalpha() for char in title)
