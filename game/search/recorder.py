"""The recorder runs a method's own function, and notes what it does to its queue and its grid."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from typing import Any

from game.board import Board, Square
from game.methods import Grid, QueueMethod
from game.methods.priority_queue import PriorityQueue
from game.search.lines import STEPS_BETWEEN_PAUSES, Steps, stepping
from game.search.trace import NO_MORE_MOVES, PUSHED, Look, Order, Trace, Verdict
from game.search.work import Work

MAX_PUSHES = 300_000  # for a method that may never end
DEQUEUES = (".pop(", ".popleft(")  # a statement that holds one of these starts a step
WALKS = ("path = ", "path.append(")  # and one of these, a step of the walk back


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
    steps = _watched_steps(method, recorder)
    is_capped = method.mistaken or bool(method.why_not(board))
    is_walking = False  # back along the parents, once the search is over
    for pause in count(1):
        try:
            next_start = next(steps)
        except StopIteration as stop:
            result = stop.value
            break
        trace.log.end_step()
        if not is_walking:
            recorder.end_step(with_looks)
        is_walking = next_start in WALKS
        pushes = len(trace.rows)
        is_over_a_limit = trace.steps == most_steps or (is_capped and pushes > MAX_PUSHES)
        if is_over_a_limit and not is_walking:
            return trace
        if pause % STEPS_BETWEEN_PAUSES == 0:
            yield _progress(trace, pushes)

    trace.log.end_step()
    is_a_path = isinstance(result, list)
    trace.answer = len(result) - 1 if is_a_path else result
    if is_walking:
        trace.walk = result[::-1]
    else:
        recorder.end_step(with_looks=True)  # these looks tell where two sides touched
    return trace


def _watched_steps(method: QueueMethod, recorder: "Recorder") -> Steps:
    """Start the method, with a grid and queues that tell the recorder what is done to them."""
    step_starts = DEQUEUES + WALKS if method.walks_back else DEQUEUES
    return stepping(
        method,
        WatchedGrid(recorder),
        recorder.trace.board,
        recorder.trace.log,
        step_starts,
        deque=partial(WatchedDeque, recorder),
        PriorityQueue=partial(WatchedPriorityQueue, recorder),
    )


def _progress(trace: Trace, pushes: int) -> float:
    share_of_board = trace.steps / trace.board.barriers.size
    if share_of_board <= 1:
        return share_of_board
    return min(pushes / MAX_PUSHES, 1)


class Recorder:
    """Works out what became of each move, which the function itself never says."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.note = trace.log.note
        self.moves_asked_for: tuple[Square, ...] = ()
        self.in_hand: Square | None = None  # the move that the function has got to
        self._barriers = Grid(trace.board)  # a copy, since the function may write on its own
        self._newest_entries: tuple[dict[Square, int], ...] = {}, {}  # for each side
        self._pushed_in_step: dict[Square, Verdict] = {}
        self._taken_entry = 0

    def push(
        self, square: Square, priority: float = 0, tie: float = 0, replaces: int | None = None
    ) -> int:
        number = self.trace.push(square, priority, tie, replaces)
        self.note(PUSHED)
        newest = self._newest_entries[self.trace.sides[number]]
        if square not in newest:
            self._pushed_in_step[square] = Verdict.NEW
        elif replaces is None:
            self._pushed_in_step[square] = Verdict.AGAIN
        else:
            self._pushed_in_step[square] = Verdict.SHORTER
        newest[square] = number
        return number

    def take(self, number: int, order: Order) -> None:
        self.trace.order = order
        self.trace.take(number)
        self._taken_entry = number

    def end_step(self, with_looks: bool) -> None:
        self.trace.end_step(self._looks() if with_looks else ())
        self.moves_asked_for = ()
        self._pushed_in_step = {}

    def _looks(self) -> tuple[Look, ...]:
        if not self.moves_asked_for:
            return ()
        row = self.trace.rows[self._taken_entry]
        col = self.trace.cols[self._taken_entry]
        side = self.trace.sides[self._taken_entry]
        looks = []
        for down, over in self.moves_asked_for:
            square = row + down, col + over
            verdict = self._pushed_in_step.get(square) or self._why_not_pushed(square, side)
            looks.append((down, over, verdict))
            if square == self.in_hand:  # the function returned here, and never tried the rest
                break
        return tuple(looks)

    def _why_not_pushed(self, square: Square, side: int) -> Verdict:
        trace = self.trace
        our_entry = self._newest_entries[side].get(square)
        if our_entry is not None:
            if trace.order is Order.PRIORITY and trace.is_waiting(our_entry):
                return Verdict.WAITING
            return Verdict.VISITED
        row, col = square
        if not (0 <= row < self._barriers.rows and 0 <= col < self._barriers.cols):
            return Verdict.OFF_BOARD
        if self._barriers[row][col]:
            return Verdict.BARRIER
        their_entry = self._newest_entries[1 - side].get(square)
        if their_entry is not None:
            trace.meeting = their_entry
            return Verdict.MEETS
        if trace.found and square == self.in_hand:  # it stopped on seeing the flag
            return Verdict.NEW
        return Verdict.SKIPPED


class WatchedGrid(Grid):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder.trace.board)
        self._recorder = recorder

    def open_moves(self, square: Square, backwards: bool = False) -> Iterator[Square]:
        recorder = self._recorder
        recorder.moves_asked_for = self.steps_back if backwards else self.steps
        row, col = square
        for target in super().open_moves(square, backwards):
            recorder.in_hand = target
            recorder.note((target[0] - row, target[1] - col))
            yield target
        recorder.in_hand = None
        recorder.note(NO_MORE_MOVES)


class WatchedDeque:
    """Stands in for a deque. An item is a square, or a tuple that starts with one."""

    def __init__(self, recorder: Recorder, items: Iterable[Any] = ()) -> None:
        self._recorder = recorder
        self._items: deque[Any] = deque()
        self._numbers: deque[int] = deque()
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._items)

    def append(self, item: Any) -> None:
        square = item[0] if type(item[0]) is tuple else item
        self._items.append(item)
        self._numbers.append(self._recorder.push(square))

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
