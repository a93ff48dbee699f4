"""Runs a method's own function a step at a time, and logs each line as it runs.

A plain function can't pause, and the window must draw while it runs. So its source is compiled
again with two additions: each statement notes its line, and a yield comes before each step.
"""

import ast
from array import array
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from game.board import Board
from game.methods import Grid, Listing, Method, Role
from game.methods.listing import definition_of
from game.search.work import Work

STEPS_BETWEEN_PAUSES = 64

Events = tuple[Hashable, ...]


class LineLog:
    """Every line that ran, in order, grouped into steps. Lines count from 0, as in a listing.

    An event is a line's number, or anything else that a watcher noted while that line ran.
    """

    def __init__(self) -> None:
        self.returned: Any = None  # by the function, once it has ended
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
    method: Method, grid: Grid, board: Board, log: LineLog, **stand_ins: Any
) -> Iterator[str]:
    """Run the method's function, with `stand_ins` in place of its global names, and fill `log`.

    Pause before each step, and yield the role of the step's first line: CURRENT or WALK.
    """
    function = _pausing_copy(method, stand_ins | {"_note": log.note, "_end_step": log.end_step})
    log.returned = yield from function(grid, board.source, board.destination)
    log.end_step()


def _pausing_copy(method: Method, extra_globals: dict[str, Any]) -> Callable[..., Any]:
    """Compile the method's function again, with the statements that `_with_logging` adds."""
    tree = definition_of(method.function)  # its syntax tree
    # Keep the real file name and line numbers, so that a traceback points to the right place.
    original = method.function.__code__
    ast.increment_lineno(tree, original.co_firstlineno - 1)
    tree.body = _with_logging(tree.body, tree.body[0].lineno, method.listing)

    module = ast.fix_missing_locations(ast.Module([tree], type_ignores=[]))
    global_names = method.function.__globals__ | extra_globals
    exec(compile(module, original.co_filename, "exec"), global_names)  # runs the new `def`
    function: Callable[..., Any] = global_names[tree.name]
    return function


def _with_logging(block: list[ast.stmt], first_line: int, listing: Listing) -> list[ast.stmt]:
    """Return the block with `_note(n)` before each statement, and a pause before each step.

    n is the statement's line number in `listing`, which is the code as the user sees it.
    `first_line` is the line of the function's source at which that listing starts.
    """
    statements: list[ast.stmt] = []
    for statement in block:
        number = statement.lineno - first_line
        note = ast.parse(f"_note({number})").body
        # A step starts on a line that picks the current square, or that walks back to a parent.
        if starting_roles := listing.roles[number] & {Role.CURRENT, Role.WALK}:
            role = min(starting_roles)  # a line has only one of the two
            statements += ast.parse(f"_end_step(); yield '{role}'").body  # end the last step; pause
        if isinstance(statement, ast.For | ast.While | ast.If):
            statement.body = _with_logging(statement.body, first_line, listing)
            statement.orelse = _with_logging(statement.orelse, first_line, listing)
        if isinstance(statement, ast.For | ast.While):
            statement.body += note  # a loop's heading runs again after each round
        statements += [*note, statement]
    return statements


def log_of_table(board: Board, method: Method) -> Work[LineLog]:
    """Run a DP. Step 0 sets the table up, and each later step fills one square."""
    log = LineLog()
    for filled, _ in enumerate(stepping(method, Grid(board), board, log)):
        if filled % STEPS_BETWEEN_PAUSES == 0:
            yield filled / board.square_count
    return log
