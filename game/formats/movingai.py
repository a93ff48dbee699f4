"""Finds the maps of the Moving AI benchmarks, which follow `height`, `width` and `map` lines."""

import re
from collections.abc import Iterator

from game.board import UserError, check_size
from game.formats.cells import FoundGrid, GridRow, Legend
from game.formats.text import Lines

# S is swamp and G is ground here, so this form cannot mark endpoints.
_TERRAIN = Legend(".GS", "@OTW", "A MovingAI map has . G S for ground and @ O T W for barriers.")
_SIDE = re.compile(r"(?i)(height|width)[ \t:]+(\d{1,30})")
_MARGIN = " \t/>"


def find_maps(all_lines: Lines) -> Iterator[FoundGrid]:
    """Yield each map in the text. Raise UserError if one disagrees with its header."""
    texts = [text.strip(_MARGIN) for _, text in all_lines]
    places = [place for place, text in enumerate(texts) if text]  # blank lines are skipped
    for index in range(2, len(places)):
        if texts[places[index]].lower() != "map":
            continue
        matches = (_SIDE.fullmatch(texts[place]) for place in places[index - 2 : index])
        sides = {side[1].lower(): int(side[2]) for side in matches if side}
        if len(sides) < 2:
            continue
        check_size(sides["height"], sides["width"])

        has_type = index > 2 and texts[places[index - 3]].lower() == "type octile"
        header_lines = 3 if has_type else 2  # above "map"
        found = FoundGrid("a MovingAI map", places[index - header_lines], legend=_TERRAIN)
        for place in places[index + 1 :]:
            text = texts[place]
            if " " in text or ":" in text or text.startswith("```"):
                break
            number, _ = all_lines[place]
            found.rows.append(GridRow(number, text))
            found.end = place + 1
        _check_shape(found, sides["height"], sides["width"])
        yield found


def _check_shape(found: FoundGrid, height: int, width: int) -> None:
    rows = len(found.rows)
    cols = found.width if found.rows else 0
    if (rows, cols) != (height, width):
        raise UserError(
            f"The map's header gives the height {height} and the width {width}, but the map is "
            f"{rows}x{cols}."
        )
