"""Runs a method's own function a step at a time, and logs each line as it runs.

A plain function can't pause, and the window must draw while it runs. So its source is compiled
again with two additions: each statement notes its line, and a yield comes before each step.
"""

import ast
from array import array
from bisect import bisect_right
from collections.abc import Callable, Generator, Hashable
from functools import cache
from types import CodeType
from typing import Any

from game.board import Board
from game.methods import Grid, Method
from game.methods.method import definition_of
from game.search.work import Work

STEPS_BETWEEN_PAUSES = 64
CELL_START = "if grid["  # a DP's first statement for each cell

Events = tuple[Hashable, ...]
Steps = Generator[str, None, Any]


class LineLog:
    """Every line that ran, in order, grouped into steps. Lines count from 0, as in a listing.

    An event is a line's number, or anything else that a watcher noted while that line ran.
    """

    def __init__(self) -> None:
        self._under_way: list[Hashable] = []
        self.note = self._under_way.append
        self._steps: list[Events] = []
        self._starts = array("i", [0])  # how many lines ran before each step
        # Most steps are alike, so they share their events and the count of their lines.
        self._patterns: dict[Events, tuple[Events, int]] = {}

    def end_step(self) -> None:
        events = tuple(self._under_way)
        self._under_way.clear()
        known = self._patterns.get(events)
        if known is None:
            known = events, len(_lines_among(events))
            self._patterns[events] = known
        shared_events, line_count = known
        self._steps.append(shared_events)
        self._starts.append(self._starts[-1] + line_count)

    def __len__(self) -> int:
        return self._starts[-1]

    def events(self, step: int) -> Events:
        return self._steps[step]

    def lines(self, step: int) -> tuple[int, ...]:
        return _lines_among(self._steps[step])

    def locate(self, index: int) -> tuple[int, int]:
        """Return the step that holds the line at this index, and its place within that step."""
        step = bisect_right(self._starts, index) - 1
        return step, index - self._starts[step]

    def line(self, index: int) -> int:
        step, place = self.locate(index)
        return self.lines(step)[place]

    def enters_body(self, index: int) -> bool:
        """Whether the `if`, `for` or `while` at this index went on to the line below it."""
        return index + 1 < len(self) and self.line(index + 1) == self.line(index) + 1


def _lines_among(events: Events) -> tuple[int, ...]:
    return tuple(event for event in events if isinstance(event, int))


def stepping(
    method: Method,
    grid: Grid,
    board: Board,
    log: LineLog,
    starts: tuple[str, ...],
    **stand_ins: Any,
) -> Steps:
    """Call the method's function, with `stand_ins` in place of its global names.

    It pauses before each statement that holds one of `starts`, and yields which one that is.
    """
    names: dict[str, Any] = method.function.__globals__ | stand_ins | {"_note": log.note}
    exec(_compiled_with_pauses(method.function, starts), names)
    steps: Steps = names[method.function.__name__](grid, board.source, board.destination)
    return steps


def log_of_table(board: Board, method: Method) -> Work[LineLog]:
    """Run a DP. Step 0 sets the table up, and each later step is one cell."""
    log = LineLog()
    for cells, _ in enumerate(stepping(method, Grid(board), board, log, (CELL_START,))):
        log.end_step()
        if cells % STEPS_BETWEEN_PAUSES == 0:
            yield cells / board.barriers.size
    log.end_step()
    return log


@cache
def _compiled_with_pauses(function: Callable[..., object], starts: tuple[str, ...]) -> CodeType:
    definition = definition_of(function)
    definition.body = _watched(definition.body, definition.body[0].lineno, starts)
    module = ast.fix_missing_locations(ast.Module([definition], type_ignores=[]))
    return compile(module, f"<{function.__name__}>", "exec")


def _watched(block: list[ast.stmt], first_line: int, starts: tuple[str, ...]) -> list[ast.stmt]:
    """Return the block with a note before each statement, and a pause before each step."""
    statements: list[ast.stmt] = []
    for statement in block:
        note = f"_note({statement.lineno - first_line})"
        heading = ast.unparse(statement).splitlines()[0]
        for start in starts:
            if start in heading:
                statements += ast.parse(f"yield {start!r}").body
        if isinstance(statement, ast.For | ast.While | ast.If):
            statement.body = _watched(statement.body, first_line, starts)
            statement.orelse = _watched(statement.orelse, first_line, starts)
        if isinstance(statement, ast.For | ast.While):
            statement.body += ast.parse(note).body  # a loop's heading runs again after each round
        statements += ast.parse(note).body
        statements.append(statement)
    return statements
