"""Reads a drawing: a map with walls and spaces, and no symbol for an open square.

An editor may have trimmed the spaces at the ends of its lines, and with them some open squares.
"""

import re

from game.board import check_size
from game.formats.cells import BARRIERS, Found, Row, count_of
from game.formats.lines import Kind, Line

_COMMENT_MARK_AND_WALL = re.compile("# [#*X]")


def is_drawing(lines: list[Line]) -> bool:
    if len(lines) < 2:
        return False
    if any(line.is_from_sheet or count_of(".01", line.text) for line in lines):
        return False
    has_space = any(" " in line.text.strip() for line in lines)
    return has_space and any(count_of(BARRIERS, line.text) for line in lines)


def drawn_rows(lines: list[Line], block: list[Line], found: Found) -> list[Row]:
    """`block` is the same lines, with the blank ones around and among them."""
    drawn = [line.text for line in lines]
    is_walled = _has_left_wall(drawn)
    is_trimmed = not is_walled and _looks_trimmed(drawn)
    if not is_walled:
        lines = sorted(lines + _open_rows(lines, block, is_trimmed))
    fewest_cols = _right_edge(drawn) // 2 + 1  # every second character may yet prove to be a gap
    check_size(len(lines), fewest_cols)

    left, right = _sides_of_board(drawn, is_walled)
    texts = [line.text[left:right] for line in lines]
    if is_trimmed:
        texts = [text.ljust(right - left) for text in texts]
    texts = _squares_alone(texts, found, is_walled, is_trimmed)
    return [Row(line.number, text) for line, text in zip(lines, texts, strict=True)]


def _left_edge(texts: list[str]) -> int:
    return min(len(text) - len(text.lstrip()) for text in texts)


def _right_edge(texts: list[str]) -> int:
    return max(len(text.rstrip()) for text in texts)


def _are_equally_long(texts: list[str]) -> bool:
    return len({len(text) for text in texts}) == 1


def _has_left_wall(texts: list[str]) -> bool:
    left = _left_edge(texts)
    return all(count_of(BARRIERS, text[left]) for text in texts)


def _looks_trimmed(texts: list[str]) -> bool:
    has_end_spaces = any(text.endswith(" ") for text in texts)
    return not has_end_spaces and not _are_equally_long(texts)


def _sides_of_board(texts: list[str], is_walled: bool) -> tuple[int, int]:
    """Return where in each line the squares start and end."""
    top_is_not_a_wall = bool(texts[0].strip(BARRIERS + " "))
    if _are_equally_long(texts) and not is_walled and top_is_not_a_wall:
        return 0, len(texts[0])  # with no wall round it, the spaces at either side are squares too
    return _left_edge(texts), _right_edge(texts)


def _open_rows(lines: list[Line], block: list[Line], is_trimmed: bool) -> list[Line]:
    """An open row is a line of spaces, or an empty line if the lines were trimmed."""
    blanks = [line for line in block if line.kind is Kind.BLANK]
    between = [line for line in blanks if lines[0].place < line.place < lines[-1].place]
    is_double_spaced = len(between) >= len(lines) - 1
    if is_trimmed and not is_double_spaced:
        return between
    return [line for line in blanks if len(line.text) == len(lines[0].text)]


def _squares_alone(texts: list[str], found: Found, is_walled: bool, is_trimmed: bool) -> list[str]:
    """Take away the characters that are no squares, and note how the spaces were read."""
    if not any(text[1::2].strip() for text in texts):
        found.notes.append("Every second character is a space, so those were read as gaps.")
        return [text[::2] for text in texts]
    if all(_COMMENT_MARK_AND_WALL.match(text) for text in texts):
        found.notes.append("The # that starts every row was read as a comment mark.")
        return [text[2:] for text in texts]
    if not is_walled:
        note = "Each space in the drawing was read as an open square"
        if is_trimmed:
            note += ", and short lines were filled up with open squares"
        found.notes.append(f"{note}.")
    return texts
