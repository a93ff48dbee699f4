"""Finds why a student's code that fills a DP table gave the wrong answer. Start at `wrong_table`.

The functions yield findings (`FirstWrong`), the best first, and only the first is shown.
A table's *origin* is the endpoint that it counts from (`start`), and the 0 or 1 that it holds there
(`start_value`). The other endpoint is its `goal`. A square is *filled* once the code replaces the
value that the table was made with. The *trace* lists the lines that ran, and `at` is an index into
it. An *iteration* is the part of the trace that the code's loops spent on one square.
"""

import math
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from game.board import RIGHT, Square, name_of
from game.judge.explaining.analysed_run import AnalysedRun
from game.judge.explaining.replay import whole_number
from game.judge.results import FirstWrong

_FEWEST_CORRECT_TO_BE_SURE = 3  # Fewer squares might match the true distances by chance.


class _TableOrigin(NamedTuple):
    start: Square
    start_value: int


def wrong_table(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Compare the finished table with the true distances, and blame what spoilt the answer."""
    origin = _origin_of(run)
    if origin is None:  # We can't tell what the table's numbers mean.
        return
    goal = run.other_end(origin.start)
    # Any value outside this range, such as -1 or 999999, stands for "no path".
    possible_distances = range(origin.start_value, run.board.rows * run.board.cols)
    table_has_a_path = run.table_values.get(goal) in possible_distances
    answered_a_distance = run.returned_count is not None
    if table_has_a_path and answered_a_distance:
        yield from _too_low(run, origin)
    if run.has_path:
        yield from _correct_table_wrong_answer(run, origin)
        yield from _wrong_squares_on_shortest_paths(run, origin)
    elif goal in run.last_writes and not table_has_a_path:
        yield run.blame_answer(f"Your code found no path to {name_of(goal)}", goal)


def _origin_of(run: AnalysedRun) -> _TableOrigin | None:
    """Return the origin that makes most squares correct, or None if we can't be sure of it."""
    sample = run.sample or run  # A run of the same code on a larger board tells us more.
    scores = {origin: len(_correct_squares(sample, origin)) for origin in _possible_origins(sample)}
    if not scores:
        return None
    best = max(scores, key=lambda origin: scores[origin])
    last_line = run.code_at(-1)
    returns_from_table = f"{run.replay.table_name}[" in last_line  # As in `return dp[r][c]`.
    surely_holds_distances = returns_from_table and best.start in sample.table_values
    if not surely_holds_distances and scores[best] < _FEWEST_CORRECT_TO_BE_SURE:
        return None
    # Return the same endpoint, but on the real board.
    start = run.board.source if best.start == sample.board.source else run.board.destination
    return _TableOrigin(start, best.start_value)


def _possible_origins(run: AnalysedRun) -> Iterator[_TableOrigin]:
    for start, start_value in product(run.endpoints, (0, 1)):
        # A recursion may never write its start in the table.
        if start not in run.table_values or run.table_values[start] == start_value:
            yield _TableOrigin(start, start_value)


def _correct_squares(run: AnalysedRun, origin: _TableOrigin) -> list[Square]:
    distances = run.distances[origin.start]
    correct = {square: distance + origin.start_value for square, distance in distances.items()}
    return [square for square in correct if run.table_values.get(square) == correct[square]]


def _correct_table_wrong_answer(run: AnalysedRun, origin: _TableOrigin) -> Iterator[FirstWrong]:
    """If the table has the correct number for the goal, blame its start or else the `return`."""
    goal = run.other_end(origin.start)
    is_goal_correct = goal == origin.start or goal in _correct_squares(run, origin)
    if not is_goal_correct or goal not in run.last_writes:
        return
    value = run.table_values[goal]
    start_write = run.last_writes.get(origin.start)
    if origin.start_value == 1 and start_write and run.returned_count == value:
        # It counts from 1, and never subtracts that 1.
        yield run.blame_first_count(start_write.at, origin.start, origin.start_value)
    yield run.blame_answer(f"Your table of distances holds {value} for {name_of(goal)}", goal)


def _wrong_squares_on_shortest_paths(
    run: AnalysedRun, origin: _TableOrigin
) -> Iterator[FirstWrong]:
    """Blame each square of a shortest path that is wrong, although the one before it is correct."""

    def order_of_blame(move: tuple[Square, Square]) -> tuple[bool, int]:
        """Put a wrong number before a square that was never filled, and then the earliest first."""
        _, wrong_square = move
        at, write = run.last_writes[wrong_square]
        return write.is_initial, at

    # `parent` is the correct square, one move before the wrong `square`.
    for parent, square in sorted(_moves_to_wrong_squares(run, origin), key=order_of_blame):
        correct_value = run.distances[origin.start][square] + origin.start_value
        yield from _why_wrong(run, parent, square, correct_value)


def _moves_to_wrong_squares(
    run: AnalysedRun, origin: _TableOrigin
) -> Iterator[tuple[Square, Square]]:
    """Yield each move along a shortest path that goes from a correct square to a wrong one."""
    distances = run.distances[origin.start]
    correct = {origin.start, *filter(run.is_on_shortest_path, _correct_squares(run, origin))}
    farthest_first = sorted(correct, key=lambda square: (-distances[square], square))
    wrong = {square for square in run.last_writes if run.is_on_shortest_path(square)} - correct
    for here in farthest_first:
        is_farthest = here == farthest_first[0]
        for there in run.neighbours(here, origin.start):
            is_wrong_next_square = there in wrong and distances[there] > distances[here]
            # Correct code may leave squares unfilled, so blame those only where the table stops.
            if is_wrong_next_square and (run.was_filled(there) or is_farthest):
                yield here, there


def _too_low(run: AnalysedRun, origin: _TableOrigin) -> Iterator[FirstWrong]:
    """If the goal's number is too low, blame the square at which the numbers became too low."""
    distances = run.distances[origin.start]
    goal = run.other_end(origin.start)
    too_low = _too_low_values(run, origin)
    if goal not in too_low:
        return

    # Walk back from the goal for as long as a neighbour holds 1 less and is too low as well.
    square = goal
    while True:
        neighbours = run.neighbours(square, start=goal)
        parents = [each for each in neighbours if too_low.get(each) == too_low[square] - 1]
        if not parents:
            break
        square = parents[0]

    if square in distances:
        why = f"but the correct distance is {distances[square] + origin.start_value}"
    elif run.board.is_open(square):
        why = "although no path reaches that square"
    else:
        why = "although that square is a barrier"
    at = run.last_writes[square].at
    if off_board := [read for read in run.trace[at].reads if not run.board.contains(read)]:
        why += f". Your code had just read {name_of(off_board[0])}, which is off the board"
    message = f"Your code gave {name_of(square)} the distance {too_low[square]}, {why}."
    yield run.blame(at, square, message)


def _too_low_values(run: AnalysedRun, origin: _TableOrigin) -> dict[Square, int]:
    """Return the number in each square that the code filled with less than the correct one."""
    distances = run.distances[origin.start]
    too_low = {}
    for square, value in run.table_values.items():
        correct_value = distances.get(square, math.inf) + origin.start_value
        if (
            run.was_filled(square)
            and value is not None
            and origin.start_value <= value < correct_value
        ):
            too_low[square] = value
    return too_low


def _why_wrong(
    run: AnalysedRun, parent: Square, square: Square, correct_value: int
) -> Iterator[FirstWrong]:
    """Explain why `square` lacks its value, although `parent`, one move before it, is correct."""
    message = (
        f"In your table of distances, {name_of(square)} {_contents_in_words(run, square)}. "
        f"Its value should be {correct_value}, because it is one move from {name_of(parent)}."
    )
    was_filled = run.was_filled(square)
    iterations = _iterations(run)  # By square.
    # The square in whose iteration the code should have filled `square`.
    filling_square = square if _fills_own_square(run) else parent

    if not was_filled and filling_square not in iterations and _loops_over_table(run):
        message += f" Your loops never reached {name_of(filling_square)}."
        yield run.blame(_loop_that_missed(run, filling_square), square, message)
    elif _parent_was_filled_too_late(run, iterations, parent, square):
        message += (
            f" Your loops handled {name_of(square)} too early, before {name_of(parent)} had its "
            "distance."
        )
        # The lesson on this mistake is about a knight that only moves to the right.
        lesson = "dp-by-rows" if run.board.moves == RIGHT else None
        yield run.blame(_outermost_loop(run, iterations[square]), square, message, lesson)
    elif was_filled:  # The code wrote a wrong number.
        yield run.blame(run.last_writes[square].at, square, message)
    elif filling_square in iterations:  # The loops came there, but wrote nothing.
        is_own_iteration = filling_square == square
        at = _missing_write(run, iterations[filling_square], is_own_iteration)
        yield run.blame(at, square, message)


def _contents_in_words(run: AnalysedRun, square: Square) -> str:
    write = run.last_writes[square].write
    looks_like_distance = run.table_values[square] in range(run.board.rows * run.board.cols)
    if write.is_initial and not looks_like_distance:
        return "has no distance"
    return f"holds {write.text}"


def _loops_over_table(run: AnalysedRun) -> bool:
    """Say whether a loop ran here, and the loops went through the squares of the sample board."""
    return bool(_loops(run) and _iterations(run.sample or run))


def _loops(run: AnalysedRun) -> list[int]:
    """Return the trace index of every `for` line that ran."""
    return [at for at in range(len(run.trace)) if run.is_loop(at)]


def _outermost_loop(run: AnalysedRun, iteration: range) -> int:
    """Return the trace index of the latest of the least indented `for` lines before this."""
    earlier_loops = [at for at in _loops(run) if at < iteration.start]
    return min(reversed(earlier_loops), key=run.indent_at)


def _iterations(run: AnalysedRun) -> dict[Square, range]:
    """Return the traced lines that its loops last spent on each square."""
    iterations = {}
    end = len(run.trace)
    for at in reversed(range(len(run.trace))):
        if cell := run.trace[at].loop_square:
            if cell not in iterations:
                iterations[cell] = range(at, end)
            end = at
    return iterations


def _fills_own_square(run: AnalysedRun) -> bool:
    """Say whether an iteration fills its own square, and not the squares one move ahead."""
    sample = run.sample or run  # On a tiny board, the code may fill nothing at all.
    iterations = _iterations(sample)
    return any(at in iterations.get(write.square, ()) for at, write in sample.table_writes())


def _parent_was_filled_too_late(
    run: AnalysedRun, iterations: dict[Square, range], parent: Square, square: Square
) -> bool:
    if not (parent in iterations and square in iterations and parent in run.last_writes):
        return False
    return run.last_writes[parent].at >= min(iterations[parent].stop, iterations[square].stop)


def _missing_write(run: AnalysedRun, iteration: range, is_own_iteration: bool) -> int:
    """Return the assignment that changed nothing, or else the last test, which skipped it."""
    assignment = re.compile(rf"{re.escape(run.replay.table_name or '')}\[.*\] *= ")
    if is_own_iteration:
        for at in iteration:
            if assignment.search(run.code_at(at)):
                return at
    tests = [at for at in iteration if run.code_at(at).startswith("if")]
    return tests[-1] if tests else iteration.start


def _loop_that_missed(run: AnalysedRun, square: Square) -> int:
    """Return the trace index of the `break` or the `for` that kept the loops from a square."""
    if breaks := [at for at in range(len(run.trace)) if run.code_at(at).endswith("break")]:
        return breaks[-1]
    short_lines = set(_lines_with_short_range(run, square))
    short_loops = [at for at in _loops(run) if run.line_at(at) in short_lines]
    return short_loops[-1] if short_loops else _loops(run)[-1]


def _lines_with_short_range(run: AnalysedRun, missed: Square) -> Iterator[int]:
    """Yield the number of each `for` line whose range leaves out the row or the col of `missed`.

    If only rows 0, 1 and 2 were reached, the loop over the rows is the one that took those values.
    """
    first_index = run.replay.first_index  # The code may number its rows and cols from 1.
    for axis in 0, 1:  # Rows, and then cols.
        reached = {square[axis] + first_index for square in _iterations(run)}
        if missed[axis] + first_index not in reached:
            for line, values in _values_of_loop_variables(run).items():
                if values == reached:
                    yield line


def _values_of_loop_variables(run: AnalysedRun) -> dict[int, set[int | None]]:
    """Return the values that the variable of each `for` took, by the number of its line."""
    values_by_line: dict[int, set[int | None]] = {}
    for at in _loops(run):
        values = values_by_line.setdefault(run.line_at(at), set())
        variable = run.code_at(at).split()[1]  # The word after "for".
        if variable in run.trace[at].variables:
            values.add(whole_number(run.trace[at].variables[variable]))
    return values_by_line
