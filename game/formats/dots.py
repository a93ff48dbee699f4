"""Some maps draw an open square as one of - _ O o. These functions rewrite that symbol as "."."""

import re
from itertools import groupby

from game.board import UserError
from game.formats.cells import BARRIERS, GridRow, count_any_of, count_in_rows
from game.formats.text import Lines

_OPEN_SYMBOLS = "-_Oo"

_BARRIERS = BARRIERS + "█▓■"
_CELLS = _BARRIERS + "SKDEGHABTFxskdegh"
_ROW_NUMBER = r"(?:[ \t|]*\d{1,4}[ \t,;:|])?"
_AROUND_CELLS = ' \t,;"/>'
_ROW_START = rf'(?!\s*- "){_ROW_NUMBER}'  # but not the dash of an item in a YAML list
_DOTTED_ROW = re.compile(rf"{_ROW_NUMBER}[.|{_CELLS}{_AROUND_CELLS}]{{2,}}")
_BORDER_OR_BLANK = r"[-=+|: \t\u2500-\u257f]*"


def rows_with_dots(rows: list[GridRow]) -> list[GridRow]:
    """Return the rows of a nested list, with "." in place of their symbol for an open square."""
    used = [symbol for symbol in _OPEN_SYMBOLS if any(symbol in row.cells for row in rows)]
    if len(used) != 1 or count_in_rows(rows, ".01") or not count_in_rows(rows, _BARRIERS):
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
    """Replace the symbol with "." in each group of lines that is a map. "-#-" becomes ".#."."""
    map_line = _pattern_of_map_line(symbol)
    rewritten: Lines = []
    for all_match, group in groupby(lines, key=lambda line: bool(map_line.fullmatch(line[1]))):
        block = list(group)
        if all_match and _is_map(block, symbol):
            if rewritten and _starts_with_underline(block, symbol, above=rewritten[-1]):
                rewritten.append(block.pop(0))  # the "-----" below a title is not a row
            block = [(number, text.replace(symbol, ".")) for number, text in block]
        rewritten += block
    return rewritten


def _pattern_of_map_line(symbol: str) -> re.Pattern[str]:
    characters = symbol + _CELLS + _AROUND_CELLS
    if symbol.isalpha():  # then the map may be in a box, with "+---+" above "|O#O|"
        return re.compile(f"{_ROW_START}[{characters}|│]*|{_BORDER_OR_BLANK}")
    return re.compile(f"{_ROW_START}[{characters}]*")


def _is_map(map_lines: Lines, symbol: str) -> bool:
    """Say whether the lines are a map in which the symbol stands for an open square."""
    texts = [text.strip() for _, text in map_lines if text.strip()]
    if len(texts) < 2 or not any(count_any_of(_BARRIERS, text) for text in texts):
        return False
    mixed_lines = [text for text in texts if text.strip(symbol)]
    if any(symbol in text for text in mixed_lines):
        return True
    # Lines of only the symbol are a frame, if they stand round a drawing whose spaces are open.
    is_drawing = any(" " in text for text in mixed_lines)
    return not is_drawing and len({len(text) for text in texts}) == 1


def _starts_with_underline(map_lines: Lines, symbol: str, above: tuple[int, str]) -> bool:
    """Say whether the map starts with a title's underline. Raise UserError if that is unclear."""
    _, line_above = above
    number, first = map_lines[0]
    first = first.strip()
    if symbol.isalpha() or set(first) != {symbol}:  # an underline is all "-" or all "_"
        return False
    map_width = max(len(text.strip()) for _, text in map_lines[1:])
    if len(first) == map_width == len(line_above.strip()):  # it fits both the title and the map
        raise UserError(
            f"Line {number} could be a row of open squares, or it could only underline the title. "
            "If it only underlines the title, delete it. If it is a row, put a blank line above it."
        )
    is_under_words = any(char.isalpha() for char in line_above)
    return is_under_words and len(first) != map_width
