"""The bare numbers round a grid in a judge's input: a count of cases, a size and two squares."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from game.formats.draft import HOW_TO_LABEL, Draft, bare_endpoints
from game.formats.lines import Kind, Line

_NUMBER = r"(?:0|[1-9][0-9]{0,3})"
_NUMBERS = re.compile(rf" *{_NUMBER}(?:(?: +|, ?|\t){_NUMBER}){{0,6}} *")


@dataclass(frozen=True)
class JudgeInput:
    grid: list[Line]
    last: Line  # of this case
    numbers: list[int]  # those that are neither the count nor the size
    line: int  # where they start
    width_first: bool

    def add_endpoints(self, draft: Draft) -> None:
        if len(self.numbers) == 4 and not self.width_first:
            draft.stated |= bare_endpoints(self.numbers, self.line)
        elif self.numbers:
            draft.doubt(
                f"Line {self.line} has numbers that may be endpoints, but not clearly two squares "
                f"with the row first. {HOW_TO_LABEL}"
            )


def split_judge_input(run: list[Line]) -> JudgeInput | None:
    """None unless the numbers are surely not rows, since a damaged row must get its error."""
    shapes = Counter(_shape(line) for line in run if line.is_all_cells)
    if not shapes or any(line.kind is Kind.BARE for line in run):
        return None
    shape = max(shapes, key=lambda each: (shapes[each] * each[1], each))

    def is_numbers(line: Line) -> bool:
        is_row = _shape(line) == shape and line.is_all_cells
        return not is_row and bool(_NUMBERS.fullmatch(line.text[:80]))

    head = list(takewhile(is_numbers, run))
    grid = list(takewhile(lambda line: not is_numbers(line), run[len(head) :]))
    tail = list(takewhile(is_numbers, run[len(head) + len(grid) :]))
    is_last_case = len(head) + len(grid) + len(tail) == len(run)
    if not grid or not (head or tail):
        return None
    before, after = _numbers_in(head), _numbers_in(tail)
    rows, cols = len(grid), shape[1]
    sizes = [[rows, cols], [cols, rows], *([[rows]] if rows == cols else [])]
    counts = (0, 1) if head and len(_numbers_in(head[:1])) == 1 else (0,)
    start, size = next(
        ((at, size) for at in counts for size in sizes if before[at : at + len(size)] == size),
        (0, []),
    )
    before = before[start + len(size) :]
    if not size and not (is_last_case and _are_surely_squares(head, grid, tail)):
        return None
    if not is_last_case:  # the numbers after the grid end with the next case's own
        after = after[: max(len(after) - len(size) - len(before), 0)]
    line = head[-1].number if before else tail[0].number if tail else 0
    last = tail[-1] if tail else grid[-1]
    return JudgeInput(grid, last, before + after, line, size == [cols, rows] != [rows, cols])


def _shape(line: Line) -> tuple[bool, int]:
    return bool(line.separator), line.width


def _numbers_in(lines: list[Line]) -> list[int]:
    return [int(number) for line in lines for number in re.findall("[0-9]+", line.text[:80])]


def _are_surely_squares(head: list[Line], grid: list[Line], tail: list[Line]) -> bool:
    """With no size to go by, four numbers on one side that can't be a row gone wrong."""
    lines = head + tail
    if (head and tail) or len(grid) < 2 or len(_numbers_in(lines)) != 4:
        return False
    if any(_shape(line) == _shape(grid[0]) for line in lines):
        return False
    if len(lines) == 2:  # above the grid, two pairs may as well be a wrong size and a source
        return bool(tail) and len(_numbers_in(lines[:1])) == 2
    return len(lines) == 1 and (max(_numbers_in(lines)) > 1 or not grid[0].separator)
