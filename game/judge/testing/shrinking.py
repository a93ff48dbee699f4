"""Cuts a failing board down, for as long as the code still fails on it in the same way."""

from collections.abc import Iterator

import numpy as np

from game.board import Board, Square
from game.judge.results import Failure, Verdict
from game.judge.running.calls import BRIEF_SECONDS
from game.judge.testing.boards import Boards, Rules, fewest_moves
from game.judge.testing.program import Program
from game.search.work import Work

_MOST_CALLS = 300
_MOST_SECONDS = 4.0
_CUTS_OF_A_WIDTH = 4  # along each axis

Axes = tuple[int, ...]  # 0 for rows, and 1 for cols


def shrunk(program: Program, failure: Failure) -> Work[Failure]:
    """Return the same kind of failure on the simplest board that can be found quickly."""
    if failure.verdict is Verdict.TOO_SLOW:
        return failure  # every run would take the whole limit, and boards come smallest first
    if failure.earlier or failure.cause:
        return failure  # no board fails by itself
    limit = BRIEF_SECONDS + 2 * failure.reply.seconds
    candidates = _simpler(failure.asked, program.rules)
    seconds = 0.0
    for _ in range(_MOST_CALLS):
        board = next(filter(None, candidates), None)
        if board is None or seconds > _MOST_SECONDS:
            break
        reply = yield from program.run(board, limit)
        seconds += reply.seconds
        expected = yield from fewest_moves(board)
        if reply.verdict(expected) is failure.verdict:
            failure = Failure(board, expected, reply)
            candidates = _simpler(board, program.rules)
    return failure


def _simpler(board: Board, rules: Rules) -> Boards:
    """Yield boards with less on them, the boldest cuts first."""
    barriers = np.flatnonzero(board.barriers)
    if barriers.size:
        yield _opened(board, barriers, rules)
    ways: list[Axes] = [(0, 1)] if rules.problem.is_square else [(0,), (1,)]
    for width in _powers_of_two_below(max(board.shape)):
        for axes in ways:
            last_start = board.shape[axes[0]] - width
            if last_start <= 0:
                continue
            for start in [last_start, *range(0, last_start, width)][:_CUTS_OF_A_WIDTH]:
                yield _cut(board, axes, start, width, rules)
    for count in _powers_of_two_below(barriers.size):
        for start in range(0, barriers.size, count):
            yield _opened(board, barriers[start : start + count], rules)


def _powers_of_two_below(size: int) -> Iterator[int]:
    """Yield them from the largest down. An even cut keeps the colour of a knight's square."""
    for power in reversed(range(max(size - 1, 0).bit_length())):
        yield 2**power


def _opened(board: Board, flat_indices: np.ndarray, rules: Rules) -> Board | None:
    barriers = board.barriers.copy()
    barriers.flat[flat_indices] = False
    return rules.board(barriers, board.source, board.destination)


def _cut(board: Board, axes: Axes, start: int, width: int, rules: Rules) -> Board | None:
    """Take out some rows or cols. An endpoint among them moves to the nearest that is left."""
    barriers = board.barriers
    for axis in axes:
        barriers = np.delete(barriers, slice(start, start + width), axis)

    def moved(square: Square) -> Square:
        place = list(square)
        for axis in axes:
            if place[axis] >= start:
                place[axis] = max(place[axis] - width, start)
            place[axis] = min(place[axis], barriers.shape[axis] - 1)
        return place[0], place[1]

    return rules.board(barriers, moved(board.source), moved(board.destination))
