"""Cut a failing board down until nothing more can go."""

from collections.abc import Iterator

import numpy as np

from game.board import Board, Square
from game.judge.boards import Rules, fewest_moves
from game.judge.program import BRIEF_SECONDS, Program
from game.judge.results import Failure, Verdict
from game.search.work import Work

_MAX_CALLS = 300
_MAX_SECONDS = 4.0
_MAX_CUTS = 4  # of one width, along one axis


def shrink(program: Program, failure: Failure) -> Work[Failure]:
    if failure.verdict is Verdict.TOO_SLOW:
        return failure  # every try would take the whole limit, and boards come smallest first
    rules, calls, seconds = Rules.of(program.submission), 0, 0.0
    limit = BRIEF_SECONDS + 2 * failure.reply.seconds
    while True:
        for board in filter(None, _simpler(failure.board, rules)):
            if calls >= _MAX_CALLS or seconds > _MAX_SECONDS:
                return failure
            reply = yield from program.run(board, limit)
            calls, seconds = calls + 1, seconds + reply.seconds
            expected = yield from fewest_moves(board)
            if reply.verdict(expected) is failure.verdict:
                failure = Failure(board, expected, reply)
                break
        else:
            return failure


def _simpler(board: Board, rules: Rules) -> Iterator[Board | None]:
    """Boldest first."""
    barriers = np.flatnonzero(board.barriers)
    if barriers.size:
        yield _opened(board, barriers, rules)
    for width in _halves(max(board.shape)):
        for axis, length in enumerate(board.shape):
            starts = [length - width, *range(0, length - width, width)] if width < length else []
            yield from (_cut(board, axis, start, width, rules) for start in starts[:_MAX_CUTS])
    for count in _halves(barriers.size):
        for start in range(0, barriers.size, count):
            yield _opened(board, barriers[start : start + count], rules)


def _halves(size: int) -> list[int]:
    """Powers of two below `size`. A knight's colour keeps, until the last."""
    return [1 << power for power in reversed(range(max(size - 1, 0).bit_length()))]


def _opened(board: Board, squares: np.ndarray, rules: Rules) -> Board | None:
    barriers = board.barriers.copy()
    barriers.flat[squares] = False
    return rules.board(barriers, board.source, board.destination)


def _cut(board: Board, axis: int, start: int, width: int, rules: Rules) -> Board | None:
    """Without some rows or columns. An endpoint among them moves to the nearest that is left."""
    barriers = np.delete(board.barriers, slice(start, start + width), axis)

    def moved(square: Square) -> Square:
        at = square[axis]
        at = min(at if at < start else max(at - width, start), barriers.shape[axis] - 1)
        return (square[0], at) if axis else (at, square[1])

    return rules.board(barriers, moved(board.source), moved(board.destination))
