"""Finds the first line at which a student's failing code did what no correct search would do.

Correct code may enqueue a barrier and drop it later, or improve a distance that was too long. So
we blame only what is certainly wrong. The functions yield findings, and only the first is shown.
The *trace* lists the lines that ran, and `at` is an index into it. A *visit* is one entry of the
code's queue, and its `moves` are those that the code made to it. A *count* is a number that the
code keeps as the distance of a square. Its *location* is a variable, a table or the queue entry.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from game.board import Board, Square, name_of
from game.judge.explaining.analysed_run import AnalysedRun, Count, CountLocation, Visit
from game.judge.explaining.replay import Replay
from game.judge.explaining.wrong_search import end_of_search, stack_instead_of_queue
from game.judge.explaining.wrong_table import wrong_table
from game.judge.harness.tracer import MAX_CELLS
from game.judge.results import Ending, FirstWrong

LOOPS_WHEN_EMPTY = "The queue is empty, but the condition of this loop is still true."

_MANY_REPEATS = 20
_MAX_VALUES_QUOTED = 5
_ASSIGNMENT_TO_ONE_SQUARE = re.compile(r"[\w.]+\[.*\]\[[^=]*\] *=[^=]*")
_RETURNS_A_CONSTANT = re.compile(r"(if .*)?return -?\d+\s*(#|$)")
_VARIABLE_NAME = re.compile(r"(?<![.\w])(?:self\.)?\w+")


def first_wrong(replay: Replay, board: Board) -> FirstWrong | None:
    """Return the first wrong step, if the code failed on this board and the step is certain."""
    has_same_moves = replay.reply.problem and replay.reply.problem.moves == board.moves
    if not (replay.trace and has_same_moves) or board.barriers.size > MAX_CELLS:
        return None
    run = AnalysedRun(replay, board)
    if replay.reply.moves == run.expected_moves:
        return None
    return next(observations(run), None)


def observations(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Yield what the code was seen to do wrong, the best reason first."""
    # These are wrong however the run ended, so they come first, in the order that they happened.
    during_search = [*_rows_that_are_one_list(run), *_illegal_moves(run), *_wrong_counts(run)]
    yield from sorted(during_search, key=lambda wrong: wrong.trace_index)

    reply = run.replay.reply
    if reply.is_endless:
        yield from _squares_searched_again(run)
        yield from _loop_on_empty_queue(run)
    elif run.replay.is_truncated:
        return  # The recording stopped before the code did, so we can't explain its ending.
    elif reply.ending is Ending.CRASHED:
        yield from _loop_on_empty_queue(run)
        yield from _line_that_crashed(run)
    elif reply.moves != run.expected_moves:
        fills_dp_table = run.replay.table_name and not run.counts_its_moves
        if fills_dp_table:
            yield from wrong_table(run)
        if run.visits:
            yield from end_of_search(run)
        else:
            yield from _returned_without_searching(run)


def _enqueued_or_went_to(run: AnalysedRun) -> str:
    return "enqueued" if run.replay.has_queue else "went to"


def _rows_that_are_one_list(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame a table like `[[0] * n] * m`, where writing to one square changes a whole col."""
    for at, traced in enumerate(run.trace):
        writes = [write for write in traced.writes if not write.is_initial]  # Not a new table's.
        cols_changed = {(write.table, write.square[1]) for write in writes}
        changed_many_in_one_col = len(writes) > 1 and len(cols_changed) == 1
        if changed_many_in_one_col and _ASSIGNMENT_TO_ONE_SQUARE.fullmatch(run.code_at(at)):
            table, col = cols_changed.pop()
            created_at = next(index for index, write in run.writes() if write.table == table)
            message = (
                f"Every row of {table} is the same list object, not a copy. So when line "
                f"{traced.line} assigned a value to one square, it changed {len(writes)} squares "
                f"in col {col}."
            )
            yield run.blame(created_at, writes[-1].square, message)
            return


def _illegal_moves(run: AnalysedRun) -> Iterator[FirstWrong]:
    for visit in run.visits:
        if message := _why_illegal(run, visit):
            yield run.blame(visit.enqueued_at, visit.square, message)


def _why_illegal(run: AnalysedRun, visit: Visit) -> str | None:
    """Return a sentence that says why a visit is illegal, or None if it is legal or did no harm."""
    square = name_of(visit.square)
    went_there = f"Your code {_enqueued_or_went_to(run)} {square}"
    is_open = run.board.is_open(visit.square)
    if visit.parent is None:  # The search started here.
        if not is_open and _claims_too_few_moves(run):  # It can't explain any other wrong answer.
            return f"Your code started its search from {square}, which is a barrier."
        return None
    if is_open and not visit.is_legal_move:
        parent = name_of(visit.parent.square)
        return f"{went_there}, but no legal move goes there from {parent}."
    # Correct code may enqueue a barrier, as long as it drops that entry without using it.
    was_used = visit.was_searched_from or _gave_the_answer(run, visit)
    if not is_open and was_used:
        return f"{went_there}, which is {_barrier_or_off_board(run, visit.square)}."
    return None


def _claims_too_few_moves(run: AnalysedRun) -> bool:
    return run.answered_moves > 0 and (
        not run.board_has_path or run.answered_moves < run.expected_moves
    )


def _gave_the_answer(run: AnalysedRun, visit: Visit) -> bool:
    """Say whether too low an answer was the count of this visit, or of a move from it."""
    was_dequeued_last = visit is run.last_visit and run.replay.has_queue
    is_last = visit.square == run.goal or was_dequeued_last
    matches_answer = visit.moves in (run.answered_moves, run.answered_moves - 1)
    return _claims_too_few_moves(run) and is_last and matches_answer


def _barrier_or_off_board(run: AnalysedRun, square: Square) -> str:
    if run.board.contains(square):
        return "a barrier"
    lowest_index = min(square) + run.replay.first_index  # As the code numbers its rows and cols.
    if lowest_index < 0:
        return (
            "off the board. "
            "In Python, a negative index is not an error: it counts back from the end of the list"
        )
    return "off the board"


def _wrong_counts(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame the first count that is wrong."""
    answer = run.replay.reply.moves
    answered_a_distance = answer is not None and answer >= 0
    if not (answered_a_distance and run.board_has_path and run.counts_by_location):
        return
    # We can't tell which location holds the real count, so blame only if all of them go wrong.
    wrong_counts = {}
    for location, counts in run.counts_by_location.items():
        wrong_count = _first_wrong_count(run, counts)
        if wrong_count is None:
            return
        wrong_counts[location] = wrong_count
    # We may have read a variable both at the dequeue and a few lines later. Prefer the first.
    location = min(wrong_counts, key=lambda each: each.lines_after_dequeue)
    yield _blame_count(run, wrong_counts[location], location)


def _blame_count(run: AnalysedRun, count: Count, location: CountLocation) -> FirstWrong:
    """Blame a wrong count, in words that suit the place where the code keeps it."""
    square = name_of(count.square)
    count_at_start = run.counts_by_location[location][0].value  # Code may count from 0 or from 1.
    correct = count_at_start + count.moves
    if location.kind == "variable":
        if used_a_stack := next(stack_instead_of_queue(run), None):
            return used_a_stack  # The count may be correct for a queue, so the stack is to blame.
        message = (
            f"When your code dequeued {square}, the variable {location.variable} was "
            f"{count.value}, but it should be {correct}. A layer is all the squares at the same "
            "distance from the source. Add 1 to your count of moves once for each layer."
        )
    else:  # The count is in a table or in the queue entry.
        message = (
            f"Your code gave {square} the distance {count.value}. "
            "But your code reached that square by a path for which the distance should be "
            f"{correct}."
        )
    return run.blame(count.at, count.square, message)


def _first_wrong_count(run: AnalysedRun, counts: list[Count]) -> Count | None:
    """Return the first count that is below the true distance or above the moves made, if any."""
    distances = run.distances[run.start]
    count_at_start = counts[0].value
    for count in counts:
        if count.square in distances:
            fewest = min(distances[count.square], count.moves)
            if not fewest <= count.value - count_at_start <= count.moves:
                return count
    return None


def _squares_searched_again(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame endless code for searching from a square again, with no shorter path to it."""
    dequeues = {at: visit for visit in run.visits for at in visit.dequeue_indices}
    distinct_squares = {visit.square for visit in dequeues.values()}
    if len(dequeues) - len(distinct_squares) < _MANY_REPEATS:
        return  # A few repeats do no harm.
    # The visit with the fewest moves so far, for each (endpoint that the search began at, square).
    # A bidirectional search may rightly visit a square once from each endpoint.
    best_visits: dict[tuple[Square, Square], Visit] = {}
    for at, visit in sorted(dequeues.items()):
        best = best_visits.setdefault((visit.start, visit.square), visit)
        if visit is best:  # The square is new, or the very same entry has been dequeued again.
            stays_in_queue = len(visit.dequeue_indices) >= 3  # The code only reads it, as `q[0]`.
            if stays_in_queue and at == visit.dequeue_indices[1]:  # Blame its second dequeue.
                square = name_of(visit.square)
                message = (
                    f"Your code dequeued {square} twice, but enqueued it only once. "
                    "Check that you really remove each square from the queue."
                )
                yield run.blame(at, visit.square, message)
        elif not visit.was_searched_from:
            continue  # The code skipped this repeat, so it did no harm.
        elif visit.moves < best.moves:  # A shorter path is a good reason to search again.
            best_visits[visit.start, visit.square] = visit
        else:
            yield _needless_visit(run, visit, earlier=best)


def _needless_visit(run: AnalysedRun, visit: Visit, earlier: Visit) -> FirstWrong:
    """Blame the line that enqueued `visit`, although `earlier` had been to the same square."""
    if run.replay.has_queue and earlier.first_dequeue_at > visit.enqueued_at:
        objection = "that square was already in the queue"
        lesson = "late-marking"  # The lesson on marking a square only when it is dequeued.
    else:
        objection = "it had not found a shorter path to that square"
        lesson = ""
    square = name_of(visit.square)
    message = (
        f"Your code {_enqueued_or_went_to(run)} {square} again, although {objection}. "
        f"Then your code searched from {square} again."
    )
    return replace(run.blame(visit.enqueued_at, visit.square, message, lesson), is_a_revisit=True)


def _loop_on_empty_queue(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame a `while` around the dequeue that went on after the queue was empty."""
    dequeues = [at for at, traced in enumerate(run.trace) if traced.dequeued]
    if not (dequeues and run.replay.has_queue):
        return
    last_dequeue_at = dequeues[-1]
    dequeue_line = run.line_at(last_dequeue_at)
    dequeue_indent = run.indent_at(last_dequeue_at)
    checks_of_empty_queue = []
    for at in range(last_dequeue_at, run.last_at):  # A loop can't have gone on after the last line.
        traced = run.trace[at]
        encloses_dequeue = traced.line < dequeue_line and run.indent_at(at) < dequeue_indent
        is_queue_empty = not any(queue.size for queue in traced.queues)
        if run.code_at(at).startswith("while") and encloses_dequeue and is_queue_empty:
            checks_of_empty_queue.append(at)
    # A correct loop checks the empty queue once. A wrong one then dequeues, or keeps looping.
    crashed_on_dequeue = run.replay.reply.line_at_fault == dequeue_line
    kept_looping = len(checks_of_empty_queue) > _MANY_REPEATS
    if checks_of_empty_queue and (crashed_on_dequeue or kept_looping):
        yield run.blame(checks_of_empty_queue[0], square=None, message=LOOPS_WHEN_EMPTY)


def _line_that_crashed(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame the line that raised an error, and name the square that it read or its variables."""
    reply = run.replay.reply
    on_that_line = [at for at, traced in enumerate(run.trace) if traced.line == reply.line]
    if not on_that_line:
        return
    at = on_that_line[-1]  # The line may have run many times, and it crashed the last time.
    traced = run.trace[at]
    error = reply.message.split(":")[0].rstrip(".")  # "KeyError: 3." gives "KeyError".
    if error == "IndexError" and traced.reads and not run.board.contains(traced.reads[-1]):
        square = traced.reads[-1]
        message = f"Your code tried to read the square {name_of(square)}, which is off the board."
        yield run.blame(at, square, message)
    names = dict.fromkeys(_VARIABLE_NAME.findall(run.code_at(at)))  # Each name once, in order.
    values = [f"{name} = {traced.variables[name]}" for name in names if name in traced.variables]
    if values:
        quoted = ", ".join(values[:_MAX_VALUES_QUOTED])
        message = (
            f"Your code raised {error}. On this line, the variables had these values: {quoted}."
        )
        yield run.blame(at, square=None, message=message)


def _returned_without_searching(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame a `return` of a constant that came before any loop ran."""
    lines_run = [run.code_at(at) for at in range(len(run.trace))]
    has_looped = any(line.startswith(("for ", "while ")) for line in lines_run)
    has_repeated = len({traced.line for traced in run.trace}) < len(lines_run) / 2
    if not (has_looped or has_repeated) and _RETURNS_A_CONSTANT.match(lines_run[-1]):
        message = f"Your code returned {run.replay.returned_text} before it began to search."
        yield run.blame(run.return_or_its_if(), square=None, message=message)
