"""Runs a method's own function, and writes down what it does to its queue and its grid."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from game.board import Board, Square
from game.methods import QueueMethod
from game.methods.grid import Grid
from game.methods.priority_queue import PriorityQueue
from game.search.pausable import lines_in, pausable
from game.search.trace import Look, Order, Trace, Verdict
from game.search.work import Work

MAX_PUSHES = 300_000  # where a method that may never end is stopped
BATCH = 64  # steps between two pauses


def record(
    board: Board, method: QueueMethod, most_steps: int | None = None, with_looks: bool = True
) -> Work[Trace]:
    """A mistake is stopped at MAX_PUSHES, and so is any method on a board too large for it.

    It is quicker without the fate of each move, which only the window shows.
    """
    recorder = Recorder(Trace(board, method.listing))
    stand_ins = {
        "deque": partial(WatchedDeque, recorder),
        "PriorityQueue": partial(WatchedPriorityQueue, recorder),
    }
    run = pausable(method.function, stand_ins)(
        WatchedGrid(recorder), board.source, board.destination
    )
    trace, capped = recorder.trace, method.mistaken or bool(method.why_not(board))
    while True:
        try:
            recorder.end_step(next(run), with_looks)
        except StopIteration as stop:
            lines, trace.answer = stop.value
            recorder.end_step(lines, with_looks=True)  # they tell where two sides touched
            return trace
        steps = trace.steps
        if steps == most_steps or (capped and trace.pushes(steps) > MAX_PUSHES):
            return trace
        if steps % BATCH == 0:
            share = steps / board.barriers.size
            yield share if share <= 1 else min(trace.pushes(steps) / MAX_PUSHES, 1)


class Recorder:
    """Works out what became of each move, which the function itself never says."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.moves_asked_for: tuple[Square, ...] = ()  # in this step
        self.in_hand: Square | None = None  # the move that the function has got as far as
        self._barriers = Grid(trace.board)  # the function may write on its own
        self._newest: tuple[dict[Square, int], ...] = {}, {}  # on each side, a square's last entry
        self._pushed: dict[Square, Verdict] = {}  # in this step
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
        self.trace.end_step(lines_in(lines), looks)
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
            if square == in_hand:  # it returned here, and never tried the rest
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
    """An item is a square, or a tuple that starts with one."""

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
