"""Models of the usual bugs in students' code.

A *model* takes a board, and returns the answer of code with one bug. It is yielded after its hint.
A *step* is the (rows, cols) offset of a move. `fewest` is a correct search with the given steps.
With `rules.corners_only`, every board goes from its top left square to its bottom right square.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from game.board import KNIGHT, RIGHT, Board, Square
from game.judge.testing.boards import Rules, fewest_moves
from game.search.work import finish

Model = Callable[[Board], int | None]  # gives None where such code might do anything
Models = Iterator[tuple[str, Model]]  # each with its hint

DEPTH_FIRST = (
    "Your code gives the same answers as a depth-first search. Your search always continues from "
    "the newest square that it has found. This happens when you use a stack. To find the "
    "shortest path, use a queue, which removes the oldest square first."
)
_COUNTS_DEQUEUES = (
    "Your count of moves goes up for each square that you dequeue. It should go up only once for "
    "each layer. A layer is all the squares at the same distance from the source."
)
_MAX_ORDERS = 8


def models(rules: Rules, steps_made: list[Square], code: str) -> Models:
    """Yield each (hint, model), the likeliest first. The student's `code` makes `steps_made`."""
    yield from _wrong_moves(rules, steps_made)
    if not rules.corners_only:
        yield (
            "Your code swaps row and col. "
            "A square is written as (row, col), so its first number is the row.",
            _with_row_and_col_swapped,
        )
    yield "Whenever there is a path, your answer is one too high.", partial(_off_by, 1)
    yield "Whenever there is a path, your answer is one too low.", partial(_off_by, -1)
    yield "Your code moves onto barriers as if they were open squares.", _without_barriers
    yield from _wrong_bounds(rules)
    for order in _move_orders_in(code, rules.moves.deltas):  # As the code's list of moves has them.
        yield from _wrong_searches(order)  # Such as DFS, whose answer depends on that order.


def _wrong_moves(rules: Rules, steps_made: list[Square]) -> Models:
    """Yield the models of wrong moves. `steps_made` are those that the student's code makes."""
    legal = rules.moves.deltas
    if steps_made and set(steps_made) != set(legal):
        yield _hint_about_moves(legal, steps_made), partial(fewest, steps=steps_made)
    if rules.moves == RIGHT:  # The knight may only move to the right.
        # Code loses the upward moves if it fills a table row by row, or writes + for -.
        downward = [(down, over) for down, over in legal if down > 0]
        hint = (
            "Your code misses every path that uses the move (-1,+2) or the move (-2,+1). "
            "These two moves go up the board. "
            "A move is written as (change in row, change in col)."
        )
        yield hint, partial(fewest, steps=downward)
        hint = "Your code also moves left, which this problem does not allow."
        yield hint, partial(fewest, steps=KNIGHT.deltas)
    if rules.corners_only:
        hint = "Your code does not check whether the bottom right square is a barrier."
        yield hint, partial(_fewest_with_squares_changed, places=[(-1, -1)], is_barrier=False)
        # With a fixed destination we can't learn `steps_made`. So try leaving out each step.
        for missing in legal:
            others = [step for step in legal if step != missing]
            yield _hint_about_moves(legal, others), partial(fewest, steps=others)


def _wrong_bounds(rules: Rules) -> Models:
    """Yield the models of code whose bounds check keeps it off an edge of the board."""
    edges: dict[str, list[Any]] = {  # `np.s_[0, :]` is the NumPy index of all of row 0.
        "row 0": [np.s_[0, :]],
        "col 0": [np.s_[:, 0]],
        "row 0 or col 0": [np.s_[0, :], np.s_[:, 0]],
    }
    # With the destination in the corner, the next three always answer -1, which proves nothing.
    if not rules.corners_only:
        edges["the last row"] = [np.s_[-1, :]]
        edges["the last col"] = [np.s_[:, -1]]
        edges["the last row or the last col"] = [np.s_[-1, :], np.s_[:, -1]]
    for name, places in edges.items():
        hint = (
            f"Your code never enters {name} of the board. Look for an off-by-one error in your "
            "bounds check, which tests whether a square is on the board."
        )
        yield hint, partial(_fewest_with_squares_changed, places=places, is_barrier=True)


def _wrong_searches(order: list[Square]) -> Models:
    either = (False, True)
    for steps, marks_on_pop, keeps_best in product((order, order[::-1]), either, either):
        yield DEPTH_FIRST, partial(_depth_first, steps, marks_on_pop, keeps_best)
    for stops_early, start in product(either, (0, 1)):
        yield _COUNTS_DEQUEUES, partial(_count_dequeues, order, stops_early, start)


def _hint_about_moves(steps: Sequence[Square], made: Sequence[Square]) -> str:
    sentences = []
    if missing := [step for step in steps if step not in made]:
        sentences.append(f"Your code never makes {_the_moves(missing)}.")
    if extra := sorted(set(made) - set(steps)):
        sentences.append(f"Your code makes {_the_moves(extra)}, which the problem doesn't allow.")
    sentences.append("A move is written as (change in row, change in col).")
    return " ".join(sentences)


def _the_moves(steps: list[Square]) -> str:
    noun = "move" if len(steps) == 1 else "moves"
    changes = ", ".join(f"({down:+},{over:+})" for down, over in steps)
    return f"the {noun} {changes}"


def _move_orders_in(code: str, steps: Sequence[Square]) -> list[list[Square]]:
    """Return the orders in which the code may try the moves: that of loops, or any it lists."""
    digits = [int(each) for each in re.findall(r"-?\b\d\b", code)]
    as_loops_make_them = sorted(steps)
    orders = [as_loops_make_them]
    for start in range(len(digits)):
        for order in _read_as_moves(digits[start : start + 2 * len(steps) + 1], len(steps)):
            if sorted(order) == as_loops_make_them and order not in orders:
                orders.append(order)
    return orders[:_MAX_ORDERS]


def _read_as_moves(digits: list[int], count: int) -> Iterator[list[Square]]:
    """Yield each way in which these digits could be a list of so many moves."""
    in_pairs = (digits[::2], digits[1::2])
    in_two_arrays = (digits[:count], digits[count:])
    with_a_length_between = (digits[:count], digits[count + 1 :])
    for firsts, seconds in in_pairs, in_two_arrays, with_a_length_between:
        yield list(zip(firsts, seconds, strict=False))[:count]
        yield list(zip(seconds, firsts, strict=False))[:count]


def fewest(board: Board, steps: Sequence[Square] | None = None) -> int:
    return finish(fewest_moves(board, steps))


def _off_by(error: int, board: Board) -> int:
    truth = fewest(board)
    return truth + error if truth >= 0 else -1


def _fewest_with_squares_changed(board: Board, places: list[Any], is_barrier: bool) -> int:
    barriers = board.barriers.copy()
    for place in places:
        barriers[place] = is_barrier
    barriers[board.source] = False
    return fewest(replace(board, barriers=barriers))


def _without_barriers(board: Board) -> int | None:
    if not board.is_open(board.destination):
        return None
    return fewest(replace(board, barriers=np.zeros_like(board.barriers)))


def _with_row_and_col_swapped(board: Board) -> int | None:
    source = board.source[::-1]
    destination = board.destination[::-1]
    if board.rows != board.cols or not (board.is_open(source) and board.is_open(destination)):
        return None
    return fewest(Board(board.barriers, source, destination, board.moves))


def _unvisited_from(
    board: Board, at: Square, steps: list[Square], visited: set[Square]
) -> list[Square]:
    near = [(at[0] + down, at[1] + over) for down, over in steps]
    return [square for square in near if square not in visited and board.is_open(square)]


def _depth_first(steps: list[Square], marks_on_pop: bool, keeps_best: bool, board: Board) -> int:
    """Return the answer of a search that uses a stack instead of a queue.

    With `marks_on_pop` a square is marked as visited when it is popped, not when it is pushed.
    With `keeps_best` the search goes on after its first path, and returns the shortest it found.
    """
    stack = [(board.source, 0)]
    visited = set() if marks_on_pop else {board.source}
    path_lengths = []
    while stack:
        square, moves = stack.pop()
        if square == board.destination:
            path_lengths.append(moves)
            if keeps_best:
                continue
            break
        if marks_on_pop and square in visited:
            continue
        visited.add(square)
        neighbours = _unvisited_from(board, square, steps, visited)
        if not marks_on_pop:
            visited.update(neighbours)
        stack += [(neighbour, moves + 1) for neighbour in neighbours]
    return min(path_lengths, default=-1)


def _count_dequeues(steps: list[Square], stops_early: bool, start: int, board: Board) -> int:
    """Count the squares that BFS dequeues before it dequeues (or enqueues) the destination."""
    queue = [board.source]
    visited = {board.source}
    for count, square in enumerate(queue, start):
        neighbours = _unvisited_from(board, square, steps, visited)
        tested = neighbours if stops_early else [square]
        if board.destination in tested:
            return count
        visited.update(neighbours)
        queue += neighbours
    return -1
