"""What a search reports when it is run one dequeue at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from game.board import Board, Square


class Verdict(Enum):
    NEW = "new"
    SEEN = "seen"
    BARRIER = "barrier"
    OFF_BOARD = "off board"
    AGAIN = "again"  # queued although it was queued before
    COLLIDES = "same key"  # refused although it was never queued


PUSHED = (Verdict.NEW, Verdict.AGAIN)


class Entry(NamedTuple):
    """One push onto the queue. A careless method makes several for one square."""

    number: int  # counts pushes, from 0 for the source
    square: Square
    distance: int
    parent: int  # the number of the entry that pushed this one, or -1


class Step(NamedTuple):
    """One dequeue. On the last step of a successful search, `answer` is its distance."""

    taken: Entry
    verdicts: tuple[Verdict, ...] = ()  # one for each move, in order
    pushed: tuple[Entry, ...] = ()
    answer: int | None = None


def first_entry(board: Board) -> Entry:
    return Entry(0, board.source, 0, -1)


def explore(
    board: Board,
    judge: Callable[[Square], Verdict],
    on_take: Callable[[Square], object] = lambda square: None,
    newest_first: bool = False,
) -> Iterator[Step]:
    """The loop that the queue methods share. `judge` decides the fate of each open square."""
    queue, pushes = deque([first_entry(board)]), 1
    while queue:
        taken = queue.pop() if newest_first else queue.popleft()
        on_take(taken.square)
        if taken.square == board.destination:
            yield Step(taken, answer=taken.distance)
            return
        verdicts, pushed = [], []
        for target in board.moves.targets(taken.square):
            if not board.contains(target):
                verdict = Verdict.OFF_BOARD
            elif board.barriers[target]:
                verdict = Verdict.BARRIER
            elif (verdict := judge(target)) in PUSHED:
                pushed.append(Entry(pushes, target, taken.distance + 1, taken.number))
                pushes += 1
            verdicts.append(verdict)
        queue.extend(pushed)
        yield Step(taken, tuple(verdicts), tuple(pushed))
