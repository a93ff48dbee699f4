"""Finds the maps of the Moving AI benchmarks, which follow `height`, `width` and `map` lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.board import UserError, check_size
from game.formats.cells import FoundGrid, GridRow, Legend
from game.formats.text import Lines

# S is swamp and G is ground here, so this form cannot mark endpoints.
_TERRAIN = Legend(
    ".GS",
    "@OTW",
    'In a MovingAI map, an open square is ".", "G" or "S". A barrier is "@", "O", "T" or "W".',
)
_SIDE = re.compile(r"(?i)(height|width)[ \t:]+(\d{1,30})")
_MARGIN = " \t/>"


class _Line(NamedTuple):
    index_in_text: int
    number: int  # the line number that the user sees
    text: str


def find_maps(all_lines: Lines) -> Iterator[FoundGrid]:
    """Yield each map in the text. Raise UserError if one disagrees with its header.

    A header is an optional "type octile", the height and the width in either order, and "map".
    """
    lines = []  # those that aren't blank
    for index_in_text, (number, text) in enumerate(all_lines):
        if stripped := text.strip(_MARGIN):
            lines.append(_Line(index_in_text, number, stripped))

    for index, line in enumerate(lines):
        if line.text.lower() != "map" or index < 2:
            continue
        size = _size_in(lines[index - 2 : index])  # from the two lines above "map"
        if size is None:
            continue
        height, width = size
        check_size(height, width)

        has_type = index >= 3 and lines[index - 3].text.lower() == "type octile"
        header_top = lines[index - 3] if has_type else lines[index - 2]
        found = FoundGrid("a MovingAI map", start=header_top.index_in_text, legend=_TERRAIN)
        for row in lines[index + 1 :]:
            is_other_text = " " in row.text or ":" in row.text or row.text.startswith("```")
            if is_other_text:
                break
            found.rows.append(GridRow(row.number, row.text))  # `number` is for error messages
            found.end = row.index_in_text + 1
        _check_shape(found, height, width)
        yield found


def _size_in(lines: list[_Line]) -> tuple[int, int] | None:
    """Return the height and the width, if the lines give both."""
    matches = (_SIDE.fullmatch(line.text) for line in lines)
    sides = {side[1].lower(): int(side[2]) for side in matches if side}
    return (sides["height"], sides["width"]) if len(sides) == 2 else None


def _check_shape(found: FoundGrid, height: int, width: int) -> None:
    rows = len(found.rows)
    cols = found.width if found.rows else 0
    if (rows, cols) != (height, width):
        raise UserError(
            f"The first lines of the map give the height {height} and the width {width}, but the "
            f"map is {rows}x{cols}."
        )
