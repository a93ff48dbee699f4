"""The recorder runs a method's own function, and notes what it does to its queue and its grid.

The result is a trace. A step of it is all that happens while one square is the current square. An
entry is one item that was put in the queue. A search from both ends has two sides, 0 and 1.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from game.board import Board, Square
from game.methods import Grid, QueueMethod, Role
from game.methods.priority_queue import PriorityQueue
from game.search.layers import UNREACHED
from game.search.lines import STEPS_BETWEEN_PAUSES, stepping
from game.search.paths import cost_of_path
from game.search.trace import NO_MORE_MOVES, MoveResult, Order, Trace, TriedMove
from game.search.work import Work

MAX_ENQUEUES = 300_000  # for a method that may never end


def record(
    board: Board, method: QueueMethod, max_steps: int | None = None, with_moves: bool = True
) -> Work[Trace]:
    """Run a method's function a step at a time, and return its trace. Yield the progress.

    Stop after `max_steps`, if given. With `with_moves` false, save time by not recording what
    became of each move. The trace of a search that was stopped has None as its result.
    """
    method = method.for_moves(board.moves)
    trace = Trace(board, method)
    recorder = TraceRecorder(trace)
    steps = stepping(  # the function gets a grid and queues that report to the recorder
        method,
        WatchedGrid(recorder),
        board,
        trace.log,
        deque=partial(WatchedDeque, recorder),
        PriorityQueue=partial(WatchedPriorityQueue, recorder),
    )
    # A deliberate mistake may never end, and a method that doesn't suit the board may take hours.
    may_run_too_long = method.mistaken or bool(method.why_not(board))
    # `next` runs one step, and says what the step after it does: pick a CURRENT square, or WALK
    # back along the parents. It gives None once the function has returned.
    while (next_step := next(steps, None)) == Role.CURRENT:
        recorder.end_step(with_moves)
        if trace.steps == max_steps or (may_run_too_long and trace.entry_count > MAX_ENQUEUES):
            return trace
        if trace.steps % STEPS_BETWEEN_PAUSES == 0:
            yield _progress(trace)

    # The search's last step has run, but is not recorded yet.
    if next_step == Role.WALK:
        recorder.end_step(with_moves)
        yield from _record_walk_back(steps, trace)
        trace.result = _as_distance(trace.log.returned, board, method)
    else:  # set the result first, since `end_step` asks whether the destination was found
        trace.result = _as_distance(trace.log.returned, board, method)
        recorder.end_step(with_moves=True)  # these moves show where two sides met
    return trace


def _record_walk_back(steps: Iterator[str], trace: Trace) -> Work[None]:
    """Run the rest of the function, which builds its path from the parents and returns it."""
    for walked, _ in enumerate(steps):
        if walked % STEPS_BETWEEN_PAUSES == 0:
            yield _progress(trace)
    trace.walk = trace.log.returned[::-1]


def _as_distance(returned: int | list[Square], board: Board, method: QueueMethod) -> int:
    """Return a function's number as it is, or the length of its path as the method counts it."""
    if isinstance(returned, int):
        return returned
    if not returned:
        return UNREACHED
    return cost_of_path(board, returned) if method.uses_costs else len(returned) - 1


def _progress(trace: Trace) -> float:
    share_of_board = trace.steps / trace.board.square_count
    if share_of_board <= 1:
        return share_of_board
    return min(trace.entry_count / MAX_ENQUEUES, 1)


class TraceRecorder:
    """Writes a trace, and works out what became of each move, which the function never says."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.moves_of_loop: tuple[Square, ...] = ()  # of the function's loop over the neighbours
        self.neighbour_of_loop: Square | None = None  # None once that loop has run to its end
        self._original_grid = Grid(trace.board)  # the function may write on its own grid
        self._newest_entries: tuple[dict[Square, int], ...] = {}, {}  # for each side
        self._enqueued_in_step: dict[Square, MoveResult] = {}
        self._step_has_started = False

    def enqueue(
        self, square: Square, priority: float = 0, tie: float = 0, replaces: int | None = None
    ) -> int:
        """Add an entry to the trace, and return its number. It may replace an older entry."""
        number = self.trace.enqueue(square, priority, tie, replaces)
        side = self.trace.sides[number]
        newest_entry_of = self._newest_entries[side]
        if square not in newest_entry_of:
            self._enqueued_in_step[square] = MoveResult.ENQUEUED
        elif replaces is None:
            self._enqueued_in_step[square] = MoveResult.DUPLICATE
        else:
            self._enqueued_in_step[square] = MoveResult.IMPROVED
        newest_entry_of[square] = number
        return number

    def peek(self, number: int) -> None:
        """Note that the function has read an entry. The first in a step is the current one."""
        if not self._step_has_started:
            self.trace.start_step(number)
            self._step_has_started = True

    def dequeue(self, number: int, order: Order) -> None:
        self.peek(number)
        self.trace.order = order
        self.trace.dequeue(number)

    def end_step(self, with_moves: bool) -> None:
        self.trace.end_step(self._tried_moves() if with_moves else ())
        self.moves_of_loop = ()
        self._enqueued_in_step = {}
        self._step_has_started = False

    def _tried_moves(self) -> tuple[TriedMove, ...]:
        """Return each move that this step tried, as (rows down, cols over, what became of it)."""
        if not self.moves_of_loop:  # no loop over the neighbours ran in this step
            return ()
        current = self.trace.current(self.trace.steps)
        row, col = current.square
        moves = []
        for down, over in self.moves_of_loop:
            square = row + down, col + over
            result = self._enqueued_in_step.get(square) or self._result_if_not_enqueued(
                square, current.side
            )
            moves.append((down, over, result))
            if square == self.neighbour_of_loop:  # the function left the loop at this neighbour
                break
        return tuple(moves)

    def _result_if_not_enqueued(self, square: Square, side: int) -> MoveResult:
        """Return what became of a move by `side` to a square that did not go in the queue.

        If the other side has visited the square, also note on the trace that the two meet there.
        """
        trace = self.trace
        entry_on_this_side = self._newest_entries[side].get(square)
        if entry_on_this_side is not None:
            if trace.order is Order.PRIORITY and trace.is_in_queue(entry_on_this_side):
                return MoveResult.NOT_BETTER  # a better distance would have replaced that entry
            return MoveResult.VISITED
        if not self._original_grid.is_open(square):
            return MoveResult.ILLEGAL
        entry_on_other_side = self._newest_entries[1 - side].get(square)
        if entry_on_other_side is not None:
            trace.meeting = entry_on_other_side
            return MoveResult.MEETS
        # A method may return as soon as it sees the destination. That counts as enqueuing it.
        has_returned_at_this_square = square == self.neighbour_of_loop
        if trace.found and has_returned_at_this_square:
            return MoveResult.ENQUEUED
        return MoveResult.SKIPPED


class WatchedGrid(Grid):
    """A grid that tells the recorder which neighbour the function is at."""

    def __init__(self, recorder: TraceRecorder) -> None:
        super().__init__(recorder.trace.board)
        self._recorder = recorder

    def open_moves(self, square: Square, backwards: bool = False) -> Iterator[Square]:
        recorder = self._recorder
        recorder.moves_of_loop = self.deltas_back if backwards else self.deltas
        row, col = square
        for neighbour in super().open_moves(square, backwards):
            recorder.neighbour_of_loop = neighbour
            recorder.trace.log.note((neighbour[0] - row, neighbour[1] - col))
            yield neighbour
        recorder.neighbour_of_loop = None
        recorder.trace.log.note(NO_MORE_MOVES)


class WatchedDeque:
    """Stands in for a deque. An item is a square, or a tuple that starts with one."""

    def __init__(self, recorder: TraceRecorder, items: Iterable[Any] = ()) -> None:
        self._recorder = recorder
        self._items: deque[Any] = deque()
        self._numbers: deque[int] = deque()
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> Any:
        self._recorder.peek(self._numbers[index])
        return self._items[index]

    def append(self, item: Any) -> None:
        square = item[0] if type(item[0]) is tuple else item
        self._items.append(item)
        self._numbers.append(self._recorder.enqueue(square))

    def popleft(self) -> Any:
        self._recorder.dequeue(self._numbers.popleft(), Order.OLDEST)
        return self._items.popleft()

    def pop(self) -> Any:
        self._recorder.dequeue(self._numbers.pop(), Order.NEWEST)
        return self._items.pop()


class WatchedPriorityQueue(PriorityQueue):
    """A priority queue that tells the recorder what is done to it."""

    def __init__(self, recorder: TraceRecorder, squares: Iterable[Square] = ()) -> None:
        self._recorder = recorder
        self._numbers: dict[Square, int] = {}
        recorder.trace.order = Order.PRIORITY
        super().__init__(squares)

    def put(self, square: Square, priority: float, tie: float = 0) -> None:
        super().put(square, priority, tie)
        older = self._numbers.get(square)
        self._numbers[square] = self._recorder.enqueue(square, priority, tie, replaces=older)

    def pop(self) -> Square:
        square = super().pop()
        self._recorder.dequeue(self._numbers.pop(square), Order.PRIORITY)
        return square
