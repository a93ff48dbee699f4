"""MovingAI benchmark maps: `type`, `height`, `width` and `map` lines, then the terrain."""

import re

from game.board import BoardError, check_size
from game.formats.cells import Legend, Row, read_cells
from game.formats.draft import Draft
from game.formats.text import MAX_PROSE, Text

NAME = "a MovingAI map"

# S is swamp and G is ground here, so this form cannot mark endpoints.
_LEGEND = Legend(
    ".GS", "@OTW", "A MovingAI map has . G S for open ground and @ O T W for barriers."
)
_MARGIN = " \t/>"
_SIDE = r"^[ \t/>]{0,40}(height|width)[ \t:]{1,9}(\d{1,30})[\s/>]{1,80}"
_HEADER = re.compile(rf"{_SIDE}{_SIDE[1:]}map[ \t]*$", re.IGNORECASE | re.MULTILINE | re.ASCII)


def read(text: Text) -> Draft | None:
    header = _HEADER.search(text.plain, 0, MAX_PROSE)
    if not header:
        return None
    sides = {header[1].lower(): int(header[2]), header[3].lower(): int(header[4])}
    if len(sides) < 2:
        raise BoardError(f"The map's header gives the {header[1].lower()} twice.")
    height, width = sides["height"], sides["width"]
    check_size(height, width)

    rows = []
    map_line = text.line_at(header.end())
    for number, line in enumerate(text.lines[map_line:], map_line + 1):
        cells = line.strip(_MARGIN)
        if cells.startswith("```") or cells.lower().startswith(("type ", "height ")):
            break
        if cells:
            rows.append(Row(number, cells))
    if len(rows) != height:
        raise BoardError(f"The map's header gives the height {height}, but it is {len(rows)}.")
    draft = read_cells(rows, _LEGEND)
    if (found := len(rows[0].cells)) != width:
        raise BoardError(f"The map's header gives the width {width}, but it is {found}.")
    if another := _HEADER.search(text.plain, header.end(), header.end() + _reach(height, width)):
        draft.note_another_board(text.line_at(another.start()))
    return draft


def _reach(height: int, width: int) -> int:
    """How far past its header a map, and any prose after it, can go."""
    return height * (width + 1) + MAX_PROSE
