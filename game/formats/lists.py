"""Nested lists, as LintCode, JSON and programs write them: which of them is the board?"""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import islice

from game.board import BoardError
from game.formats.brackets import CutShortError, NestedList, nested_lists
from game.formats.calls import calls_in
from game.formats.cells import (
    EMPTY,
    PICTURE,
    Row,
    count_known,
    count_of,
    drawn_rows,
    legend_for,
    read_cells,
)
from game.formats.changes import check_beside, check_later
from game.formats.code import BOARD_NAME, is_program, without_comments
from game.formats.draft import Draft
from game.formats.labels import LABEL
from game.formats.lines import first_rows
from game.formats.prose import check_stated_size, is_about_the_board, parse_size, read_prose
from game.formats.text import MAX_PROSE, Passage, Text, quote

NAME = "nested lists"

_WORKING_DATA = re.compile(
    r"visit|seen|dist|expect|result|output|move|dir(?:s|ect|$)|delta|offset|step|motion|neighb|"
    r"path|queue|stack|heap|frontier|kernel|^(?:dp|vis|q|pq|d)$",
    re.IGNORECASE,
)
_BARRIER_NAME = re.compile(r"wall|barrier|obstacle|block|forbid", re.IGNORECASE)
_DECLARED_SIZE = re.compile(r"\[(\d{1,9})\] ?\[(\d{1,9})\][^\[\]\n]{0,20}\Z")
_MOST_GRIDS = 20
_LOOSE_ROW = re.compile(r"\s*[\[{](?: ?[01] ?,){2}[01, ]*[\]}],")


class _Rank(IntEnum):
    """How much a nested list looks like the board. The first of the best rank is read."""

    OTHER = auto()  # such as [[False] * n] or deque([(0, 0, 0)])
    SQUARES = auto()  # a path, or a list of moves or barriers
    TABLE = auto()  # rows of something else, or cells under a name such as `visited`
    COMMENTED_BOARD = auto()
    BOARD = auto()


def read(text: Text) -> Draft | None:
    seen = []
    for candidate in nested_lists(text, 0):
        seen.append(candidate)
        if _rank(candidate) is _Rank.BOARD:
            break
    grid = _best(text, seen)
    if grid is None:
        return None
    if grid.fault:
        raise grid.fault
    first, is_searched = grid, False
    if _rank(first) is _Rank.BOARD and first.in_statement:
        grid, is_searched = _grid_in_use(text, first)
    notes = list(grid.notes)
    if grid is not first:
        why = "the program searches it" if is_searched else "of its name"
        notes.append(
            f"The grid on line {grid.line} was read, not that on line {first.line}, because {why}."
        )
    rows = _checked_for_gaps(grid.rows, notes)
    draft = read_cells(rows, legend_for(rows))
    draft.name, draft.commented = grid.name, grid.commented
    draft.beside_commented_grid = any(_rank(found) is _Rank.COMMENTED_BOARD for found in seen)
    draft.notes += notes + _notes_on_other_lists(grid, seen)

    last_line = text.line_at(grid.end)
    before = text.plain[: grid.start]
    check_beside(before, text.plain, grid.end, grid.line, last_line)
    _check_above(draft, before)
    least = max(_rank(grid), _Rank.COMMENTED_BOARD)
    another = next((x for x in nested_lists(text, grid.end) if _rank(x) >= least), None)
    end = another.start if another else grid.end + MAX_PROSE + 1
    below = Passage(text.plain[grid.end : end], last_line)
    # A program may set up all its grids first, and only then search them.
    later = None
    if another and another.name != grid.name and (is_searched or BOARD_NAME.search(grid.name)):
        later = Passage(
            text.plain[another.end : another.end + MAX_PROSE], text.line_at(another.end)
        )
    read_prose(draft, before, below, another.line if another else None, later)
    draft.notes += check_later(grid.name, before, below.joined("other", later) if later else below)
    draft.notes += _notes_on_skipped(Passage(before, 1), below)
    return draft


def _rank(found: NestedList) -> _Rank:
    if isinstance(found.fault, CutShortError) and not found.commented:
        return _Rank.BOARD
    top = [row.cells for row in found.rows[:20]]
    cells = "".join(top)
    known = count_known(cells)
    is_named = bool(BOARD_NAME.search(found.name))
    is_working_data = _WORKING_DATA.search(found.name)
    is_words = len(top) < 2 and not known
    if (
        not is_words
        and {len(row) for row in top} == {2}
        and (known < len(cells) or found.has_tuples or is_working_data or _lists_barriers(found))
    ):
        return _Rank.SQUARES
    if len(top) < 2:
        stands_alone = not found.in_statement and not found.fault
        if not cells or not (stands_alone or (is_named and len(cells) > 2)):
            return _Rank.OTHER
    # Under such a name, even a grid of strange cells is the board, and must get its error.
    is_surely_board = found.name.lower() in ("grid", "maze", "board")
    if is_working_data or (2 * known < len(cells) and not is_surely_board):
        return _Rank.TABLE if len(top) > 1 else _Rank.OTHER
    return _Rank.COMMENTED_BOARD if found.commented else _Rank.BOARD


def _lists_barriers(found: NestedList) -> bool:
    pairs = found.has_numbers and all(len(row.cells) == 2 for row in found.rows)
    return pairs and bool(_BARRIER_NAME.search(found.name)) and not BOARD_NAME.search(found.name)


def _best(text: Text, seen: list[NestedList]) -> NestedList | None:
    """A poor list is read, if only to say what is wrong with it, where there is nothing else."""
    best = max(
        seen, key=lambda found: (_rank(found), bool(BOARD_NAME.search(found.name))), default=None
    )
    if best is None or _rank(best) is _Rank.BOARD or best.end - best.start > MAX_PROSE:
        return best
    if _rank(best) is _Rank.COMMENTED_BOARD:
        first = next(found for found in seen if _rank(found) is _Rank.COMMENTED_BOARD)
        live = without_comments(text.plain[:MAX_PROSE])
        return None if is_program(live) and first_rows(Text(live, live)) else first
    if first_rows(text):
        return None
    if barriers := next(filter(_lists_barriers, seen), None):
        raise BoardError(
            f"Line {barriers.line} has a list of barrier squares, not a grid. "
            "Write the board out as rows of 0 and 1, or draw the barriers in the window."
        )
    if BOARD_NAME.search(best.name):
        return best
    cells = "".join(row.cells for row in best.rows[:20])
    known = count_of("01.#", cells)
    if _rank(best) is _Rank.TABLE and known == len(cells) and len(set(cells)) > 1:
        return best  # only its name spoke against it
    is_words = _rank(best) is _Rank.OTHER and cells and not known
    is_a_path = _rank(best) is _Rank.SQUARES and best.in_statement and known < len(cells)
    if is_program(text.plain):
        is_sound = known == len(cells) and not best.fault and not _WORKING_DATA.search(best.name)
        return best if is_sound and any(map(is_about_the_board, text.lines)) else None
    return None if is_words or is_a_path else best


def _grid_in_use(text: Text, first: NestedList) -> tuple[NestedList, bool]:
    """The first grid that a call searches, or else the first named as a board. Is it searched?"""
    if first.end > MAX_PROSE:
        return first, False
    others = (x for x in nested_lists(text, first.end) if _rank(x) is _Rank.BOARD and x.name)
    grids = [first, *islice(others, _MOST_GRIDS)]
    if len(grids) == 1:
        return first, False
    code = without_comments(text.plain[:MAX_PROSE])
    calls = calls_in(code)
    searched = next((x for x in grids if any(call.searches(x.name) for call in calls)), None)
    named = next((x for x in grids if BOARD_NAME.search(x.name)), first)
    # Endpoints in between would belong to the first grid, so a name alone can't pass it over.
    chosen = searched or (first if LABEL.search(code, first.end, named.start) else named)
    if chosen.fault:
        raise chosen.fault
    return chosen, searched is not None


def _checked_for_gaps(rows: list[Row], notes: list[str]) -> list[Row]:
    if holed := next((row for row in rows if EMPTY in row.cells), None):
        rows = drawn_rows(rows, notes)
        writes_open = any(count_of("0.", row.cells) for row in rows)
        if any(EMPTY in row.cells for row in rows) and (
            writes_open or legend_for(rows) is not PICTURE
        ):
            column = holed.cells.find(EMPTY)
            raise BoardError(f"The row on line {holed.line} has nothing in column {column}.")
    return rows


def _notes_on_other_lists(grid: NestedList, seen: list[NestedList]) -> list[str]:
    kinds = {
        _Rank.SQUARES: "list of pairs",
        _Rank.TABLE: "table",
        _Rank.COMMENTED_BOARD: "grid in a comment",
    }
    skipped = [found for found in seen if found.start < grid.start and _rank(found) in kinds]
    if not skipped:
        return []
    closest = max(skipped, key=_rank)
    return [f"The {kinds[_rank(closest)]} on line {closest.line} was not taken for the board."]


def _notes_on_skipped(above: Passage, below: Passage) -> Iterator[str]:
    for passage in (above, below):
        if offset := first_rows(Text(passage.text, passage.text)):
            line = passage.first_line + offset - 1
            yield f"The rows from line {line} are outside the lists and were skipped."


def _check_above(draft: Draft, before: str) -> None:
    before = before.rstrip()
    last, line = before.rpartition("\n")[2], before.count("\n") + 1
    if _LOOSE_ROW.fullmatch(last):
        raise BoardError(f"Line {line} has {quote(last)} above the grid. Check the brackets.")
    # C fills `int grid[8][8] = {{0}}` up with zeros, so a declared size must match too.
    declared = _DECLARED_SIZE.search(last[-80:])
    if size := (int(declared[1]), int(declared[2])) if declared else parse_size(last):
        check_stated_size(draft, size, line)
