"""Reads a drawing: a map with walls and spaces, and no symbol for an open square.

An editor may have trimmed the spaces at the ends of its lines, and with them some open squares.
"""

import re

from game.board import check_size
from game.formats.cells import BARRIERS, FoundGrid, GridRow, count_any_of
from game.formats.lines import LineKind, TableLine

_COMMENT_MARK_AND_WALL = re.compile(f"# [{BARRIERS}]")


def is_drawing(lines: list[TableLine], block: list[TableLine]) -> bool:
    """Say whether the open squares of these rows are spaces. See `drawn_rows` for `block`."""
    texts = [line.text for line in lines]
    if len(lines) < 2 or not any(count_any_of(BARRIERS, text) for text in texts):
        return False
    if any(line.is_from_sheet or count_any_of(".01", line.text) for line in lines):
        return False
    indent = _indent(texts)
    return any(" " in text[indent:] for text in texts) or bool(_blank_rows(lines, block))


def drawn_rows(lines: list[TableLine], block: list[TableLine], table: FoundGrid) -> list[GridRow]:
    """Return the rows of a drawing, all of one width, and note on `table` how they were read.

    `lines` are those with something drawn on them. `block` also has the blank lines near them.
    """
    # `rows` adds the blank lines inside the drawing. Each is read from index `left` to `right`.
    rows, left, right = _extent(lines, block)
    least_width = right // 2 + 1  # a square may take two characters, as in "# #"
    check_size(len(rows), least_width)  # refuse a huge drawing before its rows are padded
    texts = [line.text[left:right].ljust(right - left) for line in rows]
    if not any(text[1::2].strip() for text in texts):  # every second character is a space: "# # #"
        table.notes.append(
            "The rows have a space between each pair of symbols. "
            "Those spaces were read as separators, and not as open squares."
        )
        texts = [text[::2] for text in texts]
    elif all(_COMMENT_MARK_AND_WALL.match(text) for text in texts):  # as in "# ##  #"
        table.notes.append(
            "The # that starts every row was read as the start of a comment, not as a barrier."
        )
        texts = [text.removeprefix("# ") for text in texts]
    elif any(len(line.text) < right for line in rows):
        table.notes.append(
            "Some rows were shorter than the others, so open squares were added to the end of "
            "those rows."
        )
    elif not _has_left_wall([line.text for line in lines]):
        # With no wall on the left, the user may have meant the first spaces as an indent.
        table.notes.append("Each space in the drawing was read as an open square.")
    return [GridRow(line.number, text) for line, text in zip(rows, texts, strict=True)]


def _extent(lines: list[TableLine], block: list[TableLine]) -> tuple[list[TableLine], int, int]:
    """Return all of a drawing's lines in order, and the text columns where it starts and ends."""
    drawn = [line.text for line in lines]
    rows = {*lines, *_blank_rows(lines, block)}
    width = len(drawn[0])
    is_untrimmed = all(len(text) == width for text in drawn)  # no editor cut spaces off the ends
    if is_untrimmed and not _has_left_wall(drawn):  # then the spaces at its edges are squares too
        rows |= {line for line in block if line.text == " " * width}
        has_top_wall = not drawn[0].strip(BARRIERS + " ")
        if not has_top_wall:  # nothing frames the drawing, so keep the whole width
            return sorted(rows), 0, width
    return sorted(rows), _indent(drawn), max(len(text.rstrip()) for text in drawn)


def _has_left_wall(texts: list[str]) -> bool:
    left = _indent(texts)
    return all(count_any_of(BARRIERS, text[left]) for text in texts)


def _indent(texts: list[str]) -> int:
    return min(len(text) - len(text.lstrip()) for text in texts)


def _blank_rows(lines: list[TableLine], block: list[TableLine]) -> list[TableLine]:
    """Return the blank lines between the rows. They are open rows, but for double spacing."""
    inside = [
        line for line in block if lines[0].line_index < line.line_index < lines[-1].line_index
    ]
    blanks = [line for line in inside if line.kind is LineKind.BLANK]
    is_double_spaced = len(lines) > 2 and len(blanks) >= len(lines) - 1
    return [line for line in blanks if line.text or not is_double_spaced]
