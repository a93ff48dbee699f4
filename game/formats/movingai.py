"""MovingAI benchmark maps: `type`, `height`, `width` and `map` lines, then the terrain."""

import re

from game.board import BoardError, check_size
from game.formats.cells import Legend, Row, read_cells
from game.formats.draft import Draft
from game.formats.prose import read_prose
from game.formats.text import MAX_PROSE, Passage, Text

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
        if cells.startswith("```") or " " in cells:
            break  # the height check below catches a damaged row
        if cells:
            rows.append(Row(number, cells))
    if len(rows) != height:
        raise BoardError(f"The map's header gives the height {height}, but it is {len(rows)}.")
    draft = read_cells(rows, _LEGEND)
    if (found := len(rows[0].cells)) != width:
        raise BoardError(f"The map's header gives the width {width}, but it is {found}.")
    after = "\n".join(text.lines[rows[-1].line :])
    another = _HEADER.search(after, 0, MAX_PROSE)
    below = Passage(after[: another.start()] if another else after, rows[-1].line + 1)
    next_board = below.line_at(another.start()) if another else None
    read_prose(draft, text.plain[: header.start()], below, next_board)
    return draft
