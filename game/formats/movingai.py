"""Finds the maps of the Moving AI benchmarks, which follow `height`, `width` and `map` lines."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game.board import UserError, check_size
from game.formats.cells import Found, Legend, Row
from game.formats.text import Lines

# S is swamp and G is ground here, so this form cannot mark endpoints.
_TERRAIN = Legend(".GS", "@OTW", "A MovingAI map has . G S for ground and @ O T W for barriers.")
_SIDE = re.compile(r"(?i)(height|width)[ \t:]+(\d{1,30})")
_MARGIN = " \t/>"


class _Line(NamedTuple):
    place: int  # its index among all the lines
    number: int
    text: str


def find_maps(all_lines: Lines) -> Iterator[Found]:
    short_lines = (text for _, text in all_lines if len(text) < 80)
    if not any(text.strip(_MARGIN).lower() == "map" for text in short_lines):
        return
    lines = [
        _Line(place, number, text.strip(_MARGIN))
        for place, (number, text) in enumerate(all_lines)
        if text.strip(_MARGIN)
    ]
    for index in range(len(lines) - 2):
        if shape := _shape_in_header(lines[index : index + 3]):
            yield _read_map(lines, index, shape)


def _shape_in_header(header: list[_Line]) -> tuple[int, int] | None:
    """Return the height and the width, if these three lines are a map's header."""
    *side_lines, last = header
    if last.text.lower() != "map":
        return None
    sides = {}
    for line in side_lines:
        if side := _SIDE.fullmatch(line.text):
            sides[side[1].lower()] = int(side[2])
    if len(sides) < 2:
        return None
    return sides["height"], sides["width"]


def _read_map(lines: list[_Line], header_index: int, shape: tuple[int, int]) -> Found:
    check_size(*shape)
    first = lines[header_index]
    if header_index > 0 and lines[header_index - 1].text.lower() == "type octile":
        first = lines[header_index - 1]

    found = Found("a MovingAI map", first.place, legend=_TERRAIN)
    for line in islice(lines, header_index + 3, None):
        if " " in line.text or ":" in line.text or line.text.startswith("```"):
            break
        found.rows.append(Row(line.number, line.text))
        found.end = line.place + 1

    height = len(found.rows)
    width = found.width if found.rows else 0
    if (height, width) != shape:
        raise UserError(
            f"The map's header gives the height {shape[0]} and the width {shape[1]}, "
            f"but its rows make it {height}x{width}."
        )
    return found
