"""Finds the first traced line at which failing code did what no right search would.

Right code may enqueue a barrier and drop it later, improve a distance that was too long, or
leave squares out. So an oddity is not enough. The code must have gone on from a square that it
can't stand on, or miscounted its own moves, or lost every shortest path. Otherwise nothing is said.

Here are the faults that show during the search. Those that show only at the end, once the answer is
known to be wrong, are in `wrong_search.py` and `wrong_table.py`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from game.board import Board, Square, name_of
from game.judge.explaining.analysed_run import AnalysedRun, Count, Visit
from game.judge.explaining.replay import Replay
from game.judge.explaining.wrong_search import end_of_search, newest_first
from game.judge.explaining.wrong_table import wrong_table
from game.judge.harness.tracer import MAX_CELLS
from game.judge.results import Ending, FirstWrong

LOOPS_WHEN_EMPTY = "The queue is empty, but the condition of this loop is still true."

_MANY_REPEATS = 20
_MOST_VALUES_QUOTED = 5
_SETS_ONE_CELL = re.compile(r"[\w.]+\[.*\]\[[^=]*\] *=[^=]*")
_RETURNS_A_CONSTANT = re.compile(r"(if .*)?return -?\d+\s*(#|$)")
_VARIABLE = re.compile(r"(?<![.\w])(?:self\.)?\w+")


def first_wrong(replay: Replay, board: Board) -> FirstWrong | None:
    """Return the first wrong step, if the code failed on this board and the step is certain."""
    is_its_problem = replay.reply.problem and replay.reply.problem.moves == board.moves
    if not (replay.trace and is_its_problem) or board.barriers.size > MAX_CELLS:
        return None
    run = AnalysedRun(replay, board)
    if replay.reply.answer == run.expected:
        return None
    return next(observations(run), None)


def observations(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Yield what the code was seen to do wrong, the best reason first."""
    certain = *_shared_rows(run), *_illegal_moves(run), *_miscounts(run)
    yield from sorted(certain, key=lambda wrong: wrong.step)
    reply = run.replay.reply
    if reply.is_endless:
        yield from _repeats(run)
        yield from _loop_on_empty_queue(run)
    elif run.replay.is_cut:
        return  # Its end was not seen.
    elif reply.ending is Ending.CRASHED:
        yield from _loop_on_empty_queue(run)
        yield from _crash(run)
    elif reply.answer != run.expected:
        if run.replay.table and not run.counts_its_moves:
            yield from wrong_table(run)
        yield from end_of_search(run) if run.visits else _no_search(run)


def _verb(run: AnalysedRun) -> str:
    return "enqueued" if run.replay.has_queue else "went to"


def _shared_rows(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame the making of a table in which one assignment changed a whole col."""
    for at, traced in enumerate(run.trace):
        writes = [write for write in traced.writes if not write.is_initial]
        cols = {(write.table, write.square[1]) for write in writes}
        if len(writes) > 1 and len(cols) == 1 and _SETS_ONE_CELL.fullmatch(run.code_at(at)):
            table, col = cols.pop()
            made_at, _ = next(run.writes(table))
            message = (
                f"All the rows of {table} are the same list. Line {traced.line} assigned to one "
                f"square, and that changed {len(writes)} squares in col {col}."
            )
            yield run.step(made_at, writes[-1].square, message)
            return


def _illegal_moves(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame each illegal move from which the code searched on, or took its answer."""
    for visit in run.visits:
        square = name_of(visit.square)
        is_open = run.board.is_open(visit.square)
        did = f"Your code {_verb(run)} {square}"
        message = ""
        if visit.parent is None:
            if not is_open and _claims_too_few(run):
                message = f"Your code started from {square}, which is a barrier."
        elif not is_open:
            if visit.has_children or _gave_the_answer(run, visit):
                message = f"{did}, which is {_why_closed(run, visit.square)}."
        elif not visit.is_move:
            message = f"{did}, which is not one move from {name_of(visit.parent.square)}."
        if message:
            yield run.step(visit.enqueued_at, visit.square, message)


def _claims_too_few(run: AnalysedRun) -> bool:
    """Say whether it claims a path where there is none, or one shorter than the shortest."""
    return run.answer > 0 and (run.expected < 0 or run.answer < run.expected)


def _gave_the_answer(run: AnalysedRun, visit: Visit) -> bool:
    """Say whether too low an answer was the count of this visit, or of a move from it."""
    is_last = visit.square == run.goal or (visit is run.visit_at[-1] and run.replay.has_queue)
    return _claims_too_few(run) and is_last and visit.moves in (run.answer, run.answer - 1)


def _why_closed(run: AnalysedRun, square: Square) -> str:
    if run.board.contains(square):
        return "a barrier"
    if min(square) + run.replay.shift < 0:
        return "off the board. In Python a negative index is not an error: it counts from the end"
    return "off the board"


def _miscounts(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame a count that is more than the moves made, or less than the true distance."""
    if run.replay.reply.answer is None or run.answer < 0 or run.expected < 0 or not run.counts:
        return  # Then its count is not what is wrong.
    first_wrong_counts = {}
    for location, counts in run.counts.items():
        wrong_count = _first_wrong_count(run, counts)
        if wrong_count is None:
            return  # This one is a true count, so the others may be something else.
        first_wrong_counts[location] = wrong_count

    location = min(first_wrong_counts, key=lambda each: each.is_read_later)
    count = first_wrong_counts[location]
    square = name_of(count.square)
    right = run.counts[location][0].value + count.moves
    if not location.variable:
        message = (
            f"Your code gave {square} the distance {count.value}, but along its path the distance "
            f"is {right}."
        )
        yield run.step(count.at, count.square, message)
    elif newest := next(newest_first(run), None):
        yield newest  # The count would be right for a queue.
    else:
        message = (
            f"When your code dequeued {square}, {location.variable} was {count.value}, but it "
            f"should be {right}. The count must go up once for each layer."
        )
        yield run.step(count.at, count.square, message)


def _first_wrong_count(run: AnalysedRun, counts: list[Count]) -> Count | None:
    distances = run.distances[run.start]
    base = counts[0].value
    for count in counts:
        if count.square in distances:
            fewest = min(distances[count.square], count.moves)
            if not fewest <= count.value - base <= count.moves:
                return count
    return None


def _repeats(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame endless code for searching from a square again, with no shorter path to it."""
    visit_dequeued_at = {at: visit for visit in run.visits for at in visit.dequeued_at}
    squares = {visit.square for visit in visit_dequeued_at.values()}
    if len(visit_dequeued_at) < len(squares) + _MANY_REPEATS:
        return
    done: dict[tuple[Square, Square], Visit] = {}  # By root and square.
    for at in sorted(visit_dequeued_at):
        visit = visit_dequeued_at[at]
        square = name_of(visit.square)
        earlier = done.get((visit.root, visit.square))
        if earlier is visit:
            if len(visit.dequeued_at) > 2 and at == visit.dequeued_at[1]:
                message = f"Your code dequeued {square} twice, but enqueued it only once."
                yield run.step(at, visit.square, message)
        elif earlier and visit.has_children and earlier.moves <= visit.moves:
            is_late = run.replay.has_queue and earlier.dequeued_at[0] > visit.enqueued_at
            when = "while it was still in the queue" if is_late else "by a path that is no shorter"
            message = f"Your code {_verb(run)} {square} again {when}, and searched from it again."
            lesson = "late-marking" if is_late else ""
            wrong = run.step(visit.enqueued_at, visit.square, message, lesson)
            yield replace(wrong, is_a_revisit=True)
        elif visit.has_children or not earlier:
            done[visit.root, visit.square] = visit


def _loop_on_empty_queue(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame a `while` around the dequeue that went on after the queue was empty."""
    dequeues = [at for at, traced in enumerate(run.trace) if traced.dequeued]
    if not (dequeues and run.replay.has_queue):
        return
    last = dequeues[-1]
    dequeue_line = run.trace[last].line
    rounds = []
    for at in range(last, len(run.trace) - 1):
        traced = run.trace[at]
        is_around = traced.line < dequeue_line and run.indent_at(at) < run.indent_at(last)
        is_empty = not any(queue.size for queue in traced.queues)
        if is_around and is_empty and run.code_at(at).startswith("while"):
            rounds.append(at)
    failed_to_dequeue = run.replay.reply.line_at_fault == dequeue_line
    if rounds and (failed_to_dequeue or len(rounds) > _MANY_REPEATS):
        yield run.step(rounds[0], None, LOOPS_WHEN_EMPTY)


def _crash(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Describe the line that raised an error, by the square that it read or by its values."""
    reply = run.replay.reply
    on_that_line = [at for at, traced in enumerate(run.trace) if traced.line == reply.line]
    if not on_that_line:
        return
    at = on_that_line[-1]
    traced = run.trace[at]
    error = reply.message.split(":")[0].rstrip(".")
    if error == "IndexError" and traced.reads and not run.board.contains(traced.reads[-1]):
        square = traced.reads[-1]
        yield run.step(at, square, f"Your code read {name_of(square)}, which is off the board.")
    named = dict.fromkeys(_VARIABLE.findall(run.code_at(at)))
    values = [f"{name} = {traced.variables[name]}" for name in named if name in traced.variables]
    if values:
        quoted = ", ".join(values[:_MOST_VALUES_QUOTED])
        yield run.step(at, None, f"Your code raised {error} with {quoted}.")


def _no_search(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame a `return` of a constant that came before any loop ran."""
    lines_run = [run.code_at(at) for at in range(len(run.trace))]
    has_looped = any(line.startswith(("for ", "while ")) for line in lines_run)
    has_repeated = len({traced.line for traced in run.trace}) < len(lines_run) / 2
    if not (has_looped or has_repeated) and _RETURNS_A_CONSTANT.match(lines_run[-1]):
        message = f"Your code returned {run.replay.returned} before it began to search."
        yield run.step(run.cause_of_return("if", "elif"), None, message)
