"""Finds why a student's code that fills a DP table gave the wrong answer. Start at `wrong_table`.

The functions yield findings (`FirstWrong`), the best first, and only the first is shown.
Code may measure distances from either endpoint. That one is the `start`, whose `start_value` is
0 or 1, and the other is the `goal`. `run.table_values` maps squares to the code's final numbers.
A square is *filled* once the code replaces the value that the table was made with. The *trace*
lists the lines that ran, and `at` is an index into it. An *iteration* is the part of the trace that
the code's loops spent on one square. `run.sample` is a run of the same code on a larger board.
"""

import math
import re
from collections.abc import Iterator
from itertools import product

from game.board import RIGHT, Square, name_of
from game.judge.explaining.analysed_run import AnalysedRun
from game.judge.explaining.replay import whole_number
from game.judge.results import FirstWrong

_FEWEST_CORRECT_TO_BE_SURE = 3  # Fewer squares might match the true distances by chance.


class _CorrectTable:
    """What the table should hold, if it counts from the endpoint `start`, beginning at 0 or 1."""

    def __init__(self, run: AnalysedRun, start: Square, start_value: int) -> None:
        self.start = start
        self.goal = run.other_end(start)
        self.start_value = start_value
        distances = run.distances[start]
        self.values = {square: distances[square] + start_value for square in distances}
        held = run.table_values  # What the code's table really holds.
        self.agreeing_squares = {each for each in distances if held.get(each) == self.values[each]}


def wrong_table(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Compare the finished table with the true distances, and blame what spoilt the answer."""
    correct = _closest_correct_table(run)
    if correct is None:  # We can't tell what the code's numbers mean.
        return
    goal = correct.goal
    # Any value outside this range, such as -1 or 999999, stands for "no path".
    possible_distances = range(correct.start_value, run.board.rows * run.board.cols)
    table_has_a_path = run.table_values.get(goal) in possible_distances
    answered_a_distance = run.returned_count is not None
    if table_has_a_path and answered_a_distance:
        yield from _blame_too_low_value(run, correct)
    if run.board_has_path:
        yield from _correct_table_wrong_answer(run, correct)
        for parent, square in _moves_to_wrong_squares(run, correct):
            yield from _why_wrong(run, parent, square, correct.values[square])
    elif goal in run.last_writes and not table_has_a_path:
        # The table rightly has no path. So the code returned the wrong value for "no path".
        yield run.blame_answer(f"Your code found no path to {name_of(goal)}", goal)


def _closest_correct_table(run: AnalysedRun) -> _CorrectTable | None:
    """Return the table that the code was trying to fill, or None if we can't be sure of it."""
    sample = run.sample or run  # The larger board tells us more.
    candidates = _possible_tables(sample)  # One for each possible start and start value.
    best = max(candidates, key=lambda table: len(table.agreeing_squares), default=None)
    if best is None:
        return None
    # The table might hold something other than distances, so we need one of two signs.
    agrees_often = len(best.agreeing_squares) >= _FEWEST_CORRECT_TO_BE_SURE
    returns_from_table = f"{run.replay.table_name}[" in run.code_at(run.last_at)  # return dp[r][c]
    wrote_start_value = best.start in sample.table_values
    if not (agrees_often or (returns_from_table and wrote_start_value)):
        return None
    # Start from the same endpoint, but on the real board.
    start = run.board.source if best.start == sample.board.source else run.board.destination
    return _CorrectTable(run, start, best.start_value)


def _possible_tables(run: AnalysedRun) -> Iterator[_CorrectTable]:
    for start, start_value in product(run.endpoints, (0, 1)):
        # A recursion may never write its start in the table.
        if start not in run.table_values or run.table_values[start] == start_value:
            yield _CorrectTable(run, start, start_value)


def _correct_table_wrong_answer(run: AnalysedRun, correct: _CorrectTable) -> Iterator[FirstWrong]:
    """If the table has the correct number for the goal, blame its start or else the `return`."""
    goal = correct.goal
    if goal in run.last_writes and (goal == correct.start or goal in correct.agreeing_squares):
        value = run.table_values[goal]
        start = correct.start
        if correct.start_value == 1 and start in run.last_writes and run.returned_count == value:
            # It counts from 1, and never subtracts that 1.
            yield run.blame_first_count(run.last_write_at[start], start, correct.start_value)
        yield run.blame_answer(f"Your table of distances holds {value} for {name_of(goal)}", goal)


def _moves_to_wrong_squares(run: AnalysedRun, ideal: _CorrectTable) -> list[tuple[Square, Square]]:
    """Return each move along a shortest path from a square with the right number to a wrong one."""
    distances = ideal.values
    # Divide the squares of shortest paths by whether the code's table agrees with the ideal one.
    right_squares = {ideal.start, *filter(run.is_on_shortest_path, ideal.agreeing_squares)}
    wrong_squares = set(filter(run.is_on_shortest_path, run.table_values)) - right_squares
    farthest_first = sorted(right_squares, key=lambda square: (-distances[square], square))
    moves = []
    for here in farthest_first:
        is_farthest = here == farthest_first[0]
        for there in run.squares_after(here, ideal.start):  # Moving away from the start.
            is_wrong_next_square = there in wrong_squares and distances[there] > distances[here]
            # Correct code may leave unfilled the squares that it doesn't need. So an unfilled
            # square is a fault only if it comes just after the farthest right square.
            if is_wrong_next_square and (run.was_filled(there) or is_farthest):
                moves.append((here, there))
    return sorted(moves, key=lambda move: _order_of_blame(run, wrong_square=move[1]))


def _order_of_blame(run: AnalysedRun, wrong_square: Square) -> tuple[bool, int]:
    """Put a wrong number before a square that was never filled, and then the earliest first."""
    return not run.was_filled(wrong_square), run.last_write_at[wrong_square]


def _blame_too_low_value(run: AnalysedRun, correct: _CorrectTable) -> Iterator[FirstWrong]:
    """If the goal's number is too low, blame the square at which the numbers became too low."""
    too_low = _too_low_values(run, correct)  # The code's numbers, by square.
    if correct.goal not in too_low:
        return

    # Walk back from the goal for as long as a neighbour holds 1 less and is too low as well.
    square = correct.goal
    while True:
        neighbours = run.squares_before(square, correct.start)
        parents = [each for each in neighbours if too_low.get(each) == too_low[square] - 1]
        if not parents:
            break
        square = parents[0]

    if square in correct.values:
        why = f"but the correct distance is {correct.values[square]}"
    elif run.board.is_open(square):
        why = "although no path reaches that square"
    else:
        why = "although that square is a barrier"
    at = run.last_write_at[square]
    if off_board := [read for read in run.trace[at].reads if not run.board.contains(read)]:
        why += f". Your code had just read {name_of(off_board[0])}, which is off the board"
    message = f"Your code gave {name_of(square)} the distance {too_low[square]}, {why}."
    yield run.blame(at, square, message)


def _too_low_values(run: AnalysedRun, correct: _CorrectTable) -> dict[Square, int]:
    too_low = {}
    for square, value in run.table_values.items():
        limit = correct.values.get(square, math.inf)
        if run.was_filled(square) and value is not None and correct.start_value <= value < limit:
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
    # In one style of DP, an iteration fills its own square from the squares before it. In the
    # other, it fills the squares after it. So whose iteration should have filled `square`?
    filling_square = square if _fills_own_square(run) else parent
    loops_over_table = _loops(run) and _iterations(run.sample or run)  # A recursion doesn't.

    if not was_filled and loops_over_table and filling_square not in iterations:
        message += f" Your loops never reached {name_of(filling_square)}."
        yield run.blame(_loop_that_missed(run, filling_square), square, message)
    elif _was_filled_too_late(run, parent, needed_by=square):
        message += (
            f" Your loops handled {name_of(square)} too early, before {name_of(parent)} had its "
            "distance."
        )
        # The lesson on this mistake is about a knight that only moves to the right.
        lesson = "dp-by-rows" if run.board.moves == RIGHT else ""
        yield run.blame(_outermost_loop_around(run, iterations[square]), square, message, lesson)
    elif was_filled:  # The code wrote a wrong number.
        yield run.blame(run.last_write_at[square], square, message)
    elif filling_square in iterations:  # The loops came there, but wrote nothing.
        is_own_iteration = filling_square == square
        at = _line_that_failed_to_write(run, iterations[filling_square], is_own_iteration)
        yield run.blame(at, square, message)


def _contents_in_words(run: AnalysedRun, square: Square) -> str:
    write = run.last_writes[square]
    looks_like_distance = run.table_values[square] in range(run.board.rows * run.board.cols)
    if write.is_initial and not looks_like_distance:
        return "has no distance"
    return f"holds {write.text}"


def _loops(run: AnalysedRun) -> list[int]:
    return [at for at in range(len(run.trace)) if run.is_for_loop(at)]


def _outermost_loop_around(run: AnalysedRun, iteration: range) -> int:
    earlier_loops = [at for at in _loops(run) if at < iteration.start]
    return min(reversed(earlier_loops), key=run.indent_at)


def _iterations(run: AnalysedRun) -> dict[Square, range]:
    """Return the traced lines that its loops last spent on each square."""
    iterations: dict[Square, range] = {}
    end = len(run.trace)
    for at in reversed(range(len(run.trace))):
        if square := run.trace[at].loop_square:
            iterations.setdefault(square, range(at, end))
            end = at
    return iterations


def _fills_own_square(run: AnalysedRun) -> bool:
    """Say whether an iteration fills its own square, and not the squares one move ahead."""
    sample = run.sample or run  # On a tiny board, the code may fill nothing at all.
    iterations = _iterations(sample)
    return any(at in iterations.get(write.square, ()) for at, write in sample.table_writes())


def _was_filled_too_late(run: AnalysedRun, parent: Square, needed_by: Square) -> bool:
    iterations = _iterations(run)
    if not (parent in iterations and needed_by in iterations and parent in run.last_writes):
        return False
    return run.last_write_at[parent] >= min(iterations[parent].stop, iterations[needed_by].stop)


def _line_that_failed_to_write(run: AnalysedRun, iteration: range, is_own_iteration: bool) -> int:
    """Return the assignment that changed nothing, or else the last `if`, which skipped it."""
    assignment = re.compile(rf"{re.escape(run.replay.table_name or '')}\[.*\] *= ")
    if is_own_iteration:
        for at in iteration:
            if assignment.search(run.code_at(at)):
                return at
    return run.last_if_or_first_line(iteration)


def _loop_that_missed(run: AnalysedRun, square: Square) -> int:
    """Return the trace index of the `break` or the `for` that kept the loops from a square."""
    if breaks := [at for at in range(len(run.trace)) if run.code_at(at).endswith("break")]:
        return breaks[-1]
    short_lines = set(_lines_with_short_range(run, square))
    short_loops = [at for at in _loops(run) if run.line_at(at) in short_lines]
    return short_loops[-1] if short_loops else _loops(run)[-1]


def _lines_with_short_range(run: AnalysedRun, missed: Square) -> Iterator[int]:
    """Yield each `for` line whose range leaves out the row or the col of `missed`."""
    first_index = run.replay.first_index  # The code may number its rows and cols from 1.
    for axis in 0, 1:  # Rows, and then cols.
        reached = {square[axis] + first_index for square in _iterations(run)}
        if missed[axis] + first_index not in reached:
            for line, values in _values_of_loop_variables(run).items():
                if values == reached:  # So this is the loop over those rows or cols.
                    yield line


def _values_of_loop_variables(run: AnalysedRun) -> dict[int, set[int | None]]:
    values_by_line: dict[int, set[int | None]] = {}
    for at in _loops(run):
        values = values_by_line.setdefault(run.line_at(at), set())
        variable = run.code_at(at).split()[1]  # The word after "for".
        if variable in run.trace[at].variables:
            values.add(whole_number(run.trace[at].variables[variable]))
    return values_by_line
