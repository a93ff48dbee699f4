"""The recorder runs a method's own function, and notes what it does to its queue and its grid.

A plain function can't pause, and the window must draw while it runs. So its source is compiled
again with two additions: each statement notes its line, and a yield comes before each step.
"""

import ast
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import count
from types import CodeType
from typing import Any

from game.board import Board, Square
from game.methods import Grid, QueueMethod
from game.methods.method import definition_of
from game.methods.priority_queue import PriorityQueue
from game.search.trace import Look, Order, Trace, Verdict, WalkStep
from game.search.work import Work

MAX_PUSHES = 300_000  # A method that may never end is stopped here.
BATCH = 64  # This many steps are recorded between two pauses.
DEQUEUES = (".pop(", ".popleft(")  # A statement that holds one of these starts a step.
WALKS = ("path = ", "path.append(")  # One of these starts a step of the walk back.


def record(
    board: Board, method: QueueMethod, most_steps: int | None = None, with_looks: bool = True
) -> Work[Trace]:
    """Run a method and return its trace.

    A mistake is stopped at MAX_PUSHES, and so is any method on a board too large for it. Recording
    is quicker without the looks, which are the fates of the moves that only the window shows.
    """
    method = method.for_moves(board.moves)
    trace = Trace(board, method.listing)
    recorder = Recorder(trace)
    names: dict[str, Any] = method.function.__globals__ | {
        "deque": partial(WatchedDeque, recorder),
        "PriorityQueue": partial(WatchedPriorityQueue, recorder),
    }
    exec(_pausable(method.function, method.walks_back), names)
    run = names[method.function.__name__](WatchedGrid(recorder), board.source, board.destination)
    capped = method.mistaken or bool(method.why_not(board))
    walk: list[frozenset[int]] = []  # This holds the lines of each step of the walk back.
    walking = False
    for pause in count(1):
        try:
            lines, walks_next = next(run)
        except StopIteration as stop:
            lines, result = stop.value
            break
        if walking:
            walk.append(_lines_in(lines))
        else:
            recorder.end_step(lines, with_looks)
        walking, pushes = walks_next, trace.pushes(trace.steps)
        if not walking and (trace.steps == most_steps or (capped and pushes > MAX_PUSHES)):
            return trace
        if pause % BATCH == 0:
            share = trace.steps / board.barriers.size
            yield share if share <= 1 else min(pushes / MAX_PUSHES, 1)
    trace.answer = len(result) - 1 if isinstance(result, list) else result
    if walking:
        trace.walk = list(map(WalkStep, reversed(result), [*walk, _lines_in(lines)]))
    else:
        recorder.end_step(lines, with_looks=True)  # These looks tell where two sides touched.
    return trace


@cache
def _pausable(function: Callable[..., object], walks_back: bool) -> CodeType:
    """Compile the function as a generator.

    Before each step it yields the lines that have run since the last yield, and whether the step
    belongs to the walk back. It returns the last such lines and its result. The lines are the bits
    of an integer, with the listing's first line as the lowest.
    """
    definition = definition_of(function)
    first_line = definition.body[0].lineno

    def watched(block: list[ast.stmt]) -> Iterator[ast.stmt]:
        for statement in block:
            note = f"_lines |= {1 << statement.lineno - first_line}"
            if isinstance(statement, ast.For | ast.While | ast.If):
                statement.body = list(watched(statement.body))
                statement.orelse = list(watched(statement.orelse))
                if isinstance(statement, ast.While):  # Its test runs again after each round.
                    statement.body += ast.parse(note).body
            elif isinstance(statement, ast.Return) and statement.value:
                statement.value = ast.Tuple(
                    [ast.Name("_lines", ast.Load()), statement.value], ast.Load()
                )
            elif any(part in ast.unparse(statement) for part in DEQUEUES):
                yield from ast.parse("yield _lines, False; _lines = 0").body
            elif walks_back and ast.unparse(statement).startswith(WALKS):
                yield from ast.parse("yield _lines, True; _lines = 0").body
            yield from (*ast.parse(note).body, statement)

    definition.body = [*ast.parse("_lines = 0").body, *watched(definition.body)]
    module = ast.fix_missing_locations(ast.Module([definition], type_ignores=[]))
    return compile(module, f"<{function.__name__}>", "exec")


@cache
def _lines_in(bits: int) -> frozenset[int]:
    return frozenset(line for line in range(bits.bit_length()) if bits >> line & 1)


class Recorder:
    """The recorder works out what became of each move, which the function itself never says."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.moves_asked_for: tuple[Square, ...] = ()
        self.in_hand: Square | None = None  # The function has got as far as this move.
        self._barriers = Grid(trace.board)  # The function may write on its own grid.
        # Each side notes each square's last entry.
        self._newest: tuple[dict[Square, int], ...] = {}, {}
        self._pushed: dict[Square, Verdict] = {}  # This step pushed these.
        self._taken = 0

    def push(
        self, square: Square, priority: float = 0, tie: float = 0, replaces: int | None = None
    ) -> int:
        trace = self.trace
        number = trace.push(square, priority, tie, replaces)
        newest = self._newest[trace.sides[number]]
        if square not in newest:
            self._pushed[square] = Verdict.NEW
        else:
            self._pushed[square] = Verdict.AGAIN if replaces is None else Verdict.SHORTER
        newest[square] = number
        return number

    def take(self, number: int, order: Order) -> None:
        self.trace.order, self._taken = order, number
        self.trace.take(number)

    def end_step(self, lines: int, with_looks: bool) -> None:
        looks = self._looks() if with_looks and self.moves_asked_for else ()
        self.trace.end_step(_lines_in(lines), looks)
        self.moves_asked_for, self._pushed = (), {}

    def _looks(self) -> tuple[Look, ...]:
        trace, grid, taken = self.trace, self._barriers, self._taken
        row, col, side = trace.rows[taken], trace.cols[taken], trace.sides[taken]
        ours, theirs, pushed = self._newest[side], self._newest[1 - side], self._pushed
        by_priority, in_hand, looks = trace.order is Order.PRIORITY, self.in_hand, []
        for down, over in self.moves_asked_for:
            square = r, c = row + down, col + over
            if square in pushed:
                verdict = pushed[square]
            elif square in ours:
                waits = by_priority and trace.is_waiting(ours[square])
                verdict = Verdict.WAITING if waits else Verdict.VISITED
            elif not (0 <= r < grid.rows and 0 <= c < grid.cols):
                verdict = Verdict.OFF_BOARD
            elif grid[r][c]:
                verdict = Verdict.BARRIER
            elif square in theirs:
                verdict, trace.meeting = Verdict.MEETS, theirs[square]
            else:
                verdict = Verdict.NEW if trace.found and square == in_hand else Verdict.SKIPPED
            looks.append((down, over, verdict))
            if square == in_hand:  # The function returned here, and never tried the rest.
                break
        return tuple(looks)


class WatchedGrid(Grid):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder.trace.board)
        self._recorder = recorder

    def open_moves(self, square: Square, backwards: bool = False) -> Iterator[Square]:
        recorder = self._recorder
        recorder.moves_asked_for = self.steps_back if backwards else self.steps
        for target in super().open_moves(square, backwards):
            recorder.in_hand = target
            yield target
        recorder.in_hand = None


class WatchedDeque:
    """This stands in for a deque. An item is a square, or a tuple that starts with one."""

    def __init__(self, recorder: Recorder, items: Iterable[Any] = ()) -> None:
        self._recorder = recorder
        self._items: deque[Any] = deque()
        self._numbers: deque[int] = deque()
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._items)

    def append(self, item: Any) -> None:
        self._items.append(item)
        self._numbers.append(self._recorder.push(item[0] if type(item[0]) is tuple else item))

    def popleft(self) -> Any:
        self._recorder.take(self._numbers.popleft(), Order.OLDEST)
        return self._items.popleft()

    def pop(self) -> Any:
        self._recorder.take(self._numbers.pop(), Order.NEWEST)
        return self._items.pop()


class WatchedPriorityQueue(PriorityQueue):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self._recorder = recorder
        self._numbers: dict[Square, int] = {}
        recorder.trace.order = Order.PRIORITY

    def put(self, square: Square, priority: float, tie: float = 0) -> None:
        super().put(square, priority, tie)
        older = self._numbers.get(square)
        self._numbers[square] = self._recorder.push(square, priority, tie, replaces=older)

    def pop(self) -> Square:
        square = super().pop()
        self._recorder.take(self._numbers.pop(square), Order.PRIORITY)
        return square
