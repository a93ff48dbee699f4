"""Finds why code that fills a DP table gave the wrong answer. Start at `wrong_table`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.board import RIGHT, Square, name_of
from game.judge.explaining.analysed_run import AnalysedRun
from game.judge.explaining.replay import whole_number
from game.judge.results import FirstWrong

_FEWEST_AGREEMENTS = 3  # Fewer cells might match the true distances by chance.


class _TableOrigin(NamedTuple):
    """A table counts from one of the endpoints, where it holds `base`."""

    start: Square
    base: int


def wrong_table(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Compare its finished table with the true distances, where those decide the answer."""
    origin = _origin_of(run)
    if origin is None:
        return
    goal = run.other_end(origin.start)
    claims_a_path = run.table_values.get(goal) in range(origin.base, run.board.barriers.size)
    if claims_a_path and run.returned_count is not None:
        yield from _too_low(run, origin)
    if run.expected >= 0:
        yield from _along_shortest_paths(run, origin)
    elif goal in run.cells and not claims_a_path:
        yield run.last_step(goal, f"Your code found no path to {name_of(goal)}")


def _origin_of(run: AnalysedRun) -> _TableOrigin | None:
    """Return the origin that agrees with most of its table on the sample board."""
    sample = run.sample or run
    agreements = {}
    for side, start in enumerate(sample.ends):
        for base in 0, 1:
            if sample.table_values.get(start, base) == base:  # A recursion may leave its end out.
                agreements[side, base] = len(_right_squares(sample, _TableOrigin(start, base)))
    if not agreements:
        return None
    side, base = max(agreements, key=agreements.__getitem__)
    returns_a_cell = f"{run.replay.table}[" in run.code_at(-1)
    is_surely_its_count = returns_a_cell and sample.ends[side] in sample.table_values
    if is_surely_its_count or agreements[side, base] >= _FEWEST_AGREEMENTS:
        return _TableOrigin(run.ends[side], base)
    return None


def _right_squares(run: AnalysedRun, origin: _TableOrigin) -> list[Square]:
    distances = run.distances[origin.start]
    correct = {square: distance + origin.base for square, distance in distances.items()}
    return [square for square in correct if run.table_values.get(square) == correct[square]]


def _along_shortest_paths(run: AnalysedRun, origin: _TableOrigin) -> Iterator[FirstWrong]:
    """Blame the first square on a shortest path whose number in the table is wrong."""
    start, base = origin
    goal = run.other_end(start)
    distances = run.distances[start]
    right_squares = {start, *filter(run.is_on_shortest_path, _right_squares(run, origin))}
    farthest_first = sorted(right_squares, key=lambda square: (-distances[square], square))
    if farthest_first[0] == goal and goal in run.cells:  # The table is right, so the return isn't.
        if base and start in run.cells and run.returned_count == run.table_values[goal]:
            yield run.began_counting_at(run.cells[start].at, start, base)
        yield run.last_step(goal, f"Your table holds {run.table_values[goal]} for {name_of(goal)}")

    moves = list(_moves_to_wrong_squares(run, start, farthest_first))
    # Blame a wrong number before a square that was only left out, and then the earliest.
    moves.sort(key=lambda move: (run.cells[move[1]].write.is_initial, run.cells[move[1]].at))
    for known, square in moves:
        yield from _left_wrong(run, known, square, distances[square] + base)


def _moves_to_wrong_squares(
    run: AnalysedRun, start: Square, right_squares: list[Square]
) -> Iterator[tuple[Square, Square]]:
    """Yield each move of a shortest path from a right square to a wrong one.

    A square that was never written counts only after the farthest right one, which comes first.
    """
    distances = run.distances[start]
    are_right = set(right_squares)
    for here in right_squares:
        for near in run.neighbours(here, start):
            if near in are_right or near not in run.cells:
                continue
            is_onward = run.is_on_shortest_path(near) and distances[near] > distances[here]
            was_written = not run.cells[near].write.is_initial
            if is_onward and (was_written or here == right_squares[0]):
                yield here, near


def _too_low(run: AnalysedRun, origin: _TableOrigin) -> Iterator[FirstWrong]:
    """If its goal's number is too low, follow such numbers back to where they began."""
    distances = run.distances[origin.start]
    goal = run.other_end(origin.start)

    def is_too_low(square: Square, value: int) -> bool:
        if value < origin.base or run.table_values.get(square) != value:
            return False
        if run.cells[square].write.is_initial:
            return False
        return square not in distances or value < distances[square] + origin.base

    square = goal
    value = run.table_values[goal] or 0
    if not is_too_low(goal, value):
        return
    while earlier := [near for near in run.neighbours(square, goal) if is_too_low(near, value - 1)]:
        square = earlier[0]
        value -= 1

    if square in distances:
        why = f"but the correct distance is {distances[square] + origin.base}"
    elif run.board.is_open(square):
        why = "although no path leads there"
    else:
        why = "although it is a barrier"
    at = run.cells[square].at
    if strays := [read for read in run.trace[at].reads if not run.board.contains(read)]:
        why += f". It had just read {name_of(strays[0])}, which is off the board"
    yield run.step(at, square, f"Your code gave {name_of(square)} the distance {value}, {why}.")


def _left_wrong(run: AnalysedRun, known: Square, square: Square, due: int) -> Iterator[FirstWrong]:
    """Explain why `square` lacks the number `due`, though its neighbour `known` is correct."""
    cell = run.cells[square]
    was_written = not cell.write.is_initial
    left = "has no distance"
    if was_written or run.table_values[square] in range(run.board.barriers.size):
        left = f"holds {cell.write.text}"
    here = name_of(known)
    message = (
        f"In your table, {name_of(square)} {left}. "
        f"It should be {due}, because it is one move from {here}."
    )

    iterations = _iterations(run)
    loops = list(filter(run.is_loop, range(len(run.trace))))
    sample = run.sample or run
    due_at = square if _writes_own_cell(sample) else known  # Its iteration must set `square`.
    if not was_written and loops and due_at not in iterations and _iterations(sample):
        message += f" Your loops never reached {name_of(due_at)}."
        yield run.step(_short_loop(run, loops, due_at), square, message)
    elif _was_numbered_too_late(run, iterations, known, square):
        message += f" Your loops handled this square before {here} had its distance."
        latest_first = [at for at in reversed(loops) if at < iterations[square].start]
        lesson = "dp-by-rows" if run.board.moves == RIGHT else ""
        yield run.step(min(latest_first, key=run.indent_at), square, message, lesson)
    elif was_written:
        yield run.step(cell.at, square, message)
    elif due_at in iterations:
        blamed = _missing_write(run, iterations[due_at], is_own_iteration=due_at == square)
        yield run.step(blamed, square, message)


def _iterations(run: AnalysedRun) -> dict[Square, range]:
    """Return the traced lines that its loops last spent on each square."""
    iterations = {}
    end = len(run.trace)
    for at in reversed(range(len(run.trace))):
        if cell := run.trace[at].cell:
            if cell not in iterations:
                iterations[cell] = range(at, end)
            end = at
    return iterations


def _writes_own_cell(run: AnalysedRun) -> bool:
    """Say whether an iteration fills its own square, and not the squares one move ahead."""
    iterations = _iterations(run)
    return any(at in iterations.get(write.square, ()) for at, write in run.writes(run.replay.table))


def _was_numbered_too_late(
    run: AnalysedRun, iterations: dict[Square, range], known: Square, square: Square
) -> bool:
    if not (known in iterations and square in iterations and known in run.cells):
        return False
    return run.cells[known].at >= min(iterations[known].stop, iterations[square].stop)


def _missing_write(run: AnalysedRun, iteration: range, is_own_iteration: bool) -> int:
    """Return the assignment that changed nothing, or else the last test, which skipped it."""
    assignment = re.compile(rf"{re.escape(run.replay.table or '')}\[.*\] *= ")
    if is_own_iteration:
        for at in iteration:
            if assignment.search(run.code_at(at)):
                return at
    tests = [at for at in iteration if run.code_at(at).startswith("if")]
    return tests[-1] if tests else iteration.start


def _short_loop(run: AnalysedRun, loops: list[int], missed: Square) -> int:
    """Return the index of a `break`, or else of the loop that left out a square's row or col."""
    breaks = [at for at in range(len(run.trace)) if run.code_at(at).endswith("break")]
    if breaks:
        return breaks[-1]

    values_by_line = defaultdict(set)  # Of each loop's variable.
    for at in loops:
        traced = run.trace[at]
        name = run.code_at(at).split()[1]
        if name in traced.variables:
            values_by_line[traced.line].add(whole_number(traced.variables[name]))

    short_ranges = []  # The rows that it came to if one is missing, and likewise the cols.
    for axis in 0, 1:
        covered = {cell[axis] for cell in _iterations(run)}
        if missed[axis] not in covered:
            short_ranges.append({number + run.replay.shift for number in covered})
    short_loops = [at for at in loops if values_by_line[run.trace[at].line] in short_ranges]
    return (short_loops or loops)[-1]
