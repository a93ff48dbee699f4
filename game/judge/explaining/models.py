"""Models of the usual bugs. Each gives the answer that code with that bug would give."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from game.board import KNIGHT, RIGHT, Board, Square, name_of
from game.judge.testing.boards import Rules, fewest_moves
from game.search.work import finish

Model = Callable[[Board], int | None]  # gives None where such code might do anything
Models = Iterator[tuple[str, Model]]  # each with its hint

DEPTH_FIRST = (
    "Your code gives the same answers as a depth-first search. "
    "It continues from the newest square, as a stack does. "
    "To find the shortest path, use a queue, which removes the oldest square first."
)
_COUNTS_DEQUEUES = (
    "Your count goes up for each square that you dequeue. It should go up once for each layer."
)
_MOST_ORDERS = 8


def models(rules: Rules, made: list[Square], code: str) -> Models:
    """Yield the likeliest first. `made` has the moves that the code was seen to make."""
    yield from _of_moves(rules, made)
    if not rules.corners_only:
        yield "Your code swaps row and col. The first number of a square is its row.", _swapped
    yield "Whenever there is a path, your answer is one too high.", partial(_off_by, 1)
    yield "Whenever there is a path, your answer is one too low.", partial(_off_by, -1)
    yield "Your code moves onto barriers as if they were open squares.", _without_barriers
    yield from _of_bounds(rules)
    for order in _orders_in(code, rules.moves.steps):
        yield from _of_order(order)


def _of_moves(rules: Rules, made: list[Square]) -> Models:
    steps = rules.moves.steps
    if made and set(made) != set(steps):
        yield _about_moves(steps, made), partial(fewest, steps=made)
    if rules.moves == RIGHT:
        # Filling a table by rows and mistaking a sign give the very same answers.
        never_up = partial(fewest, steps=[step for step in steps if step[0] > 0])
        yield (
            "Your code misses every path that needs a move upwards, which is (-1,2) or (-2,1).",
            never_up,
        )
        yield (
            "Your code also moves left, which this problem does not allow.",
            partial(fewest, steps=KNIGHT.steps),
        )
    if rules.corners_only:
        onto_it = partial(_with_barriers, False, [(-1, -1)])
        yield "Your code does not check whether the bottom right square is a barrier.", onto_it
        for lost in steps:
            rest = [step for step in steps if step != lost]
            yield _about_moves(steps, rest), partial(fewest, steps=rest)


def _of_bounds(rules: Rules) -> Models:
    edges: dict[str, list[Any]] = {
        "row 0": [np.s_[0, :]],
        "col 0": [np.s_[:, 0]],
        "row 0 or col 0": [np.s_[0, :], np.s_[:, 0]],
    }
    if not rules.corners_only:  # there these would predict -1 everywhere, as many other bugs do
        edges["the last row"] = [np.s_[-1, :]]
        edges["the last col"] = [np.s_[:, -1]]
        edges["the last row or the last col"] = [np.s_[-1, :], np.s_[:, -1]]
    for name, places in edges.items():
        hint = f"Your code never enters {name}. Look for an off-by-one error in your bounds check."
        yield hint, partial(_with_barriers, True, places)


def _of_order(order: list[Square]) -> Models:
    """Yield the models whose answers depend on the order in which the moves are tried."""
    either = (False, True)
    for steps, marks_late, goes_on in product((order, order[::-1]), either, either):
        yield DEPTH_FIRST, partial(_depth_first, steps, marks_late, goes_on)
    for stops_early, start in product(either, (0, 1)):
        yield _COUNTS_DEQUEUES, partial(_dequeues, order, stops_early, start)


def _about_moves(steps: Sequence[Square], made: Sequence[Square]) -> str:
    sentences = []
    if missing := [step for step in steps if step not in made]:
        sentences.append(f"Your code never makes {_the_moves(missing)}.")
    if extra := sorted(set(made) - set(steps)):
        sentences.append(f"Your code makes {_the_moves(extra)}, which the problem doesn't allow.")
    return " ".join(sentences)


def _the_moves(steps: list[Square]) -> str:
    noun = "move" if len(steps) == 1 else "moves"
    return f"the {noun} {', '.join(map(name_of, steps))}"


def _orders_in(code: str, steps: Sequence[Square]) -> list[list[Square]]:
    """Return the orders in which the code may try the moves: that of loops, or any it lists."""
    digits = [int(each) for each in re.findall(r"-?\b\d\b", code)]
    as_loops_make_them = sorted(steps)
    orders = [as_loops_make_them]
    for start in range(len(digits)):
        for order in _read_as_moves(digits[start : start + 2 * len(steps) + 1], len(steps)):
            if sorted(order) == as_loops_make_them and order not in orders:
                orders.append(order)
    return orders[:_MOST_ORDERS]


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


def _with_barriers(is_barrier: bool, places: list[Any], board: Board) -> int:
    barriers = board.barriers.copy()
    for place in places:
        barriers[place] = is_barrier
    barriers[board.source] = False
    return fewest(replace(board, barriers=barriers))


def _without_barriers(board: Board) -> int | None:
    if not board.is_open(board.destination):
        return None
    return fewest(replace(board, barriers=np.zeros_like(board.barriers)))


def _swapped(board: Board) -> int | None:
    source = board.source[::-1]
    destination = board.destination[::-1]
    if board.rows != board.cols or not (board.is_open(source) and board.is_open(destination)):
        return None
    return fewest(Board(board.barriers, source, destination, board.moves))


def _unseen_from(board: Board, at: Square, steps: list[Square], seen: set[Square]) -> list[Square]:
    near = [(at[0] + down, at[1] + over) for down, over in steps]
    return [square for square in near if square not in seen and board.is_open(square)]


def _depth_first(steps: list[Square], marks_late: bool, goes_on: bool, board: Board) -> int:
    """Search with a stack.

    With `marks_late` a square is marked when it is popped, as in a recursion, and not when it is
    pushed. With `goes_on` it keeps the best path to the destination, and not the first.
    """
    stack = [(board.source, 0)]
    seen = set() if marks_late else {board.source}
    lengths = []
    while stack:
        square, moves = stack.pop()
        if square == board.destination:
            lengths.append(moves)
            if not goes_on:
                break
        elif not (marks_late and square in seen):
            seen.add(square)
            fresh = _unseen_from(board, square, steps, seen)
            if not marks_late:
                seen.update(fresh)
            stack += [(near, moves + 1) for near in fresh]
    return min(lengths, default=-1)


def _dequeues(steps: list[Square], stops_early: bool, start: int, board: Board) -> int:
    """Count the squares that BFS dequeues before it dequeues (or enqueues) the destination."""
    queue = [board.source]
    seen = {board.source}
    for count, square in enumerate(queue, start):
        fresh = _unseen_from(board, square, steps, seen)
        tested = fresh if stops_early else [square]
        if board.destination in tested:
            return count
        seen.update(fresh)
        queue += fresh
    return -1
