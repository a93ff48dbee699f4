"""BFS and its near misses. They differ only in how they remember where they have been."""

from collections.abc import Iterator

from game.board import Board, Square
from game.search.steps import Step, Verdict, explore


def bfs(board: Board, newest_first: bool = False) -> Iterator[Step]:
    seen = {board.source}

    def judge(square: Square) -> Verdict:
        if square in seen:
            return Verdict.SEEN
        seen.add(square)
        return Verdict.NEW

    return explore(board, judge, newest_first=newest_first)


def stack(board: Board) -> Iterator[Step]:
    return bfs(board, newest_first=True)


def in_place(board: Board) -> Iterator[Step]:
    grid = board.barriers.astype("int8")
    grid[board.source] = 1

    def judge(square: Square) -> Verdict:
        if grid[square] == 1:
            return Verdict.SEEN
        grid[square] = 1
        return Verdict.NEW

    return explore(board, judge)


def late_marking(board: Board, marks: bool = True) -> Iterator[Step]:
    seen: set[Square] = set()
    ever_queued = {board.source}  # only to tell the viewer; the search never asks

    def judge(square: Square) -> Verdict:
        if marks and square in seen:
            return Verdict.SEEN
        verdict = Verdict.AGAIN if square in ever_queued else Verdict.NEW
        ever_queued.add(square)
        return verdict

    return explore(board, judge, on_take=seen.add)


def no_visited(board: Board) -> Iterator[Step]:
    return late_marking(board, marks=False)


def key_of(square: Square) -> int:
    return 13 * square[0] + 841 * square[1]


def hashed_key(board: Board) -> Iterator[Step]:
    seen = {key_of(board.source): board.source}  # the square is only to tell the viewer

    def judge(square: Square) -> Verdict:
        if key_of(square) in seen:
            return Verdict.SEEN if seen[key_of(square)] == square else Verdict.COLLIDES
        seen[key_of(square)] = square
        return Verdict.NEW

    return explore(board, judge)
