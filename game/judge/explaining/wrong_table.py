"""Why code that fills in a table of distances gave the wrong answer. Start at `wrong_table`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.board import RIGHT, Square, name_of
from game.judge.explaining.moments import whole
from game.judge.explaining.routes import Run
from game.judge.results import FirstWrong

_FEWEST_AGREEMENTS = 3  # Fewer cells might match the true distances by chance.


class _Counting(NamedTuple):
    """A table counts from one of the endpoints, where it holds `base`."""

    start: Square
    base: int


def wrong_table(run: Run) -> Iterator[FirstWrong]:
    """Compare its finished table with the true distances, where those decide the answer."""
    counting = _counting_of(run)
    if counting is None:
        return
    goal = run.other_end(counting.start)
    claims_a_way = run.held.get(goal) in range(counting.base, run.board.barriers.size)
    if claims_a_way and run.returned_count is not None:
        yield from _too_low(run, counting)
    if run.expected >= 0:
        yield from _along_shortest_ways(run, counting)
    elif goal in run.cells and not claims_a_way:
        yield run.last_step(goal, f"It found no way to {name_of(goal)}")


def _counting_of(run: Run) -> _Counting | None:
    """Return the counting that agrees with most of its table on the sample board."""
    sample = run.sample or run
    agreements = {}
    for side, start in enumerate(sample.ends):
        for base in 0, 1:
            if sample.held.get(start, base) == base:  # A recursion may leave its end out.
                agreements[side, base] = len(_right_squares(sample, _Counting(start, base)))
    if not agreements:
        return None
    side, base = max(agreements, key=agreements.__getitem__)
    returns_a_cell = f"{run.replay.table}[" in run.code_at(-1)
    is_surely_its_count = returns_a_cell and sample.ends[side] in sample.held
    if is_surely_its_count or agreements[side, base] >= _FEWEST_AGREEMENTS:
        return _Counting(run.ends[side], base)
    return None


def _right_squares(run: Run, counting: _Counting) -> list[Square]:
    truth = run.truth[counting.start]
    return [square for square in truth if run.held.get(square) == truth[square] + counting.base]


def _along_shortest_ways(run: Run, counting: _Counting) -> Iterator[FirstWrong]:
    """Follow the shortest ways for as far as its numbers are right."""
    start, base = counting
    goal = run.other_end(start)
    truth = run.truth[start]
    on_course = {start, *filter(run.is_on_shortest_way, _right_squares(run, counting))}
    farthest_first = sorted(on_course, key=lambda square: (-truth[square], square))
    if farthest_first[0] == goal and goal in run.cells:  # The table is right, so the return isn't.
        if base and start in run.cells and run.returned_count == run.held[goal]:
            yield run.began_counting_at(run.cells[start].at, start, base)
        yield run.last_step(goal, f"Its table holds {run.held[goal]} for {name_of(goal)}")

    def blame_order(move: tuple[Square, Square]) -> tuple[bool, int]:
        """A wrong number before a square that was merely left out, and then the earliest."""
        cell = run.cells[move[1]]
        return cell.write.is_initial, cell.at

    for known, square in sorted(_moves_off_course(run, start, farthest_first), key=blame_order):
        yield from _left_wrong(run, known, square, truth[square] + base)


def _moves_off_course(
    run: Run, start: Square, right_squares: list[Square]
) -> Iterator[tuple[Square, Square]]:
    """Yield each move of a shortest way from a right square to a wrong one.

    A square that was never written counts only after the farthest right one, which comes first.
    """
    truth = run.truth[start]
    are_right = set(right_squares)
    for here in right_squares:
        for near in run.neighbours(here, start):
            if near in are_right or near not in run.cells:
                continue
            is_onward = run.is_on_shortest_way(near) and truth[near] > truth[here]
            was_written = not run.cells[near].write.is_initial
            if is_onward and (was_written or here == right_squares[0]):
                yield here, near


def _too_low(run: Run, counting: _Counting) -> Iterator[FirstWrong]:
    """If its goal's number is too low, follow such numbers back to where they began."""
    truth = run.truth[counting.start]
    goal = run.other_end(counting.start)

    def is_too_low(square: Square, value: int) -> bool:
        if value < counting.base or run.held.get(square) != value:
            return False
        if run.cells[square].write.is_initial:
            return False
        return square not in truth or value < truth[square] + counting.base

    square = goal
    value = run.held[goal] or 0
    if not is_too_low(goal, value):
        return
    while earlier := [near for near in run.neighbours(square, goal) if is_too_low(near, value - 1)]:
        square = earlier[0]
        value -= 1

    if square in truth:
        why = f"where the truth is {truth[square] + counting.base}"
    elif run.board.is_open(square):
        why = "though no way leads there"
    else:
        why = "though it is a barrier"
    at = run.cells[square].at
    if strays := [read for read in run.moments[at].reads if not run.board.contains(read)]:
        why += f", after reading {name_of(strays[0])}, which is off the board"
    yield run.step(at, square, f"It gave {name_of(square)} distance {value}, {why}.")


def _left_wrong(run: Run, known: Square, square: Square, right: int) -> Iterator[FirstWrong]:
    """`known` has its right number and `square`, one move on, hasn't.

    Blame its loops, or the last value written, or the place where one should have been.
    """
    cell = run.cells[square]
    was_written = not cell.write.is_initial
    left = "with no distance"
    if was_written or run.held[square] in range(run.board.barriers.size):
        left = f"at {cell.write.text}"
    here = name_of(known)
    message = f"It left {name_of(square)} {left}, though one move from {here} makes it {right}."

    turns = _turns(run)
    loops = list(filter(run.is_loop, range(len(run.moments))))
    sample = run.sample or run
    due_at = square if _writes_own_cell(sample) else known  # Its turn should have set `square`.
    if not was_written and loops and due_at not in turns and _turns(sample):
        message += f" Its loops never came to {name_of(due_at)}."
        yield run.step(_short_loop(run, loops, due_at), square, message)
    elif _was_numbered_too_late(run, turns, known, square):
        message += f" Its loops had gone past before {here} had its number."
        latest_first = [at for at in reversed(loops) if at < turns[square].start]
        lesson = "dp-by-rows" if run.board.moves == RIGHT else ""
        yield run.step(min(latest_first, key=run.indent_at), square, message, lesson)
    elif was_written:
        yield run.step(cell.at, square, message)
    elif due_at in turns:
        blamed = _missing_write(run, turns[due_at], is_own_turn=due_at == square)
        yield run.step(blamed, square, message)


def _turns(run: Run) -> dict[Square, range]:
    """Return the moments that its loops last spent on each square."""
    turns = {}
    end = len(run.moments)
    for at in reversed(range(len(run.moments))):
        if cell := run.moments[at].cell:
            if cell not in turns:
                turns[cell] = range(at, end)
            end = at
    return turns


def _writes_own_cell(run: Run) -> bool:
    """A turn fills its own cell from the squares behind it, or else the squares ahead of it."""
    turns = _turns(run)
    return any(at in turns.get(write.square, ()) for at, write in run.writes(run.replay.table))


def _was_numbered_too_late(
    run: Run, turns: dict[Square, range], known: Square, square: Square
) -> bool:
    if not (known in turns and square in turns and known in run.cells):
        return False
    return run.cells[known].at >= min(turns[known].stop, turns[square].stop)


def _missing_write(run: Run, turn: range, is_own_turn: bool) -> int:
    """Return the assignment that changed nothing, or else the last test, which skipped it."""
    assignment = re.compile(rf"{re.escape(run.replay.table or '')}\[.*\] *= ")
    if is_own_turn:
        for at in turn:
            if assignment.search(run.code_at(at)):
                return at
    tests = [at for at in turn if run.code_at(at).startswith("if")]
    return tests[-1] if tests else turn.start


def _short_loop(run: Run, loops: list[int], missed: Square) -> int:
    """Return the moment of a `break`, or else of the loop that left out a square's row or col."""
    breaks = [at for at in range(len(run.moments)) if run.code_at(at).endswith("break")]
    if breaks:
        return breaks[-1]

    values_by_line = defaultdict(set)  # Of each loop's variable.
    for at in loops:
        moment = run.moments[at]
        name = run.code_at(at).split()[1]
        if name in moment.variables:
            values_by_line[moment.line].add(whole(moment.variables[name]))

    short_ranges = []  # The rows that it came to if one is missing, and likewise the cols.
    for axis in 0, 1:
        covered = {cell[axis] for cell in _turns(run)}
        if missed[axis] not in covered:
            short_ranges.append({number + run.replay.shift for number in covered})
    short_loops = [at for at in loops if values_by_line[run.moments[at].line] in short_ranges]
    return (short_loops or loops)[-1]
