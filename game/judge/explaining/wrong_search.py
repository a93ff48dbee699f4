"""Finds why a search that ran to its end gave the wrong answer. Start at `end_of_search`."""

import re
from collections.abc import Iterator

from game.board import Square, name_of
from game.judge.explaining.analysed_run import AnalysedRun, Visit, moves_in_words
from game.judge.results import FirstWrong

_ONLY_CALLS = re.compile(r"(el)?if (not )?[\w.]+\([^()]*\):")
_GUARDS_A_COUNT = re.compile(r"\s*if .*:\s*return +[a-z]")
_ASSIGNMENT = re.compile(r"([\w, ()]+)\+?=[^=]")
_EXIT = re.compile(r"\b(break|return)\b")
_NO_PATH = "Your code correctly found no path"


def end_of_search(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Compare the answer with what the search had found by then."""
    if not any(visit.dequeued_at for visit in run.visits):
        if run.expected > 0:
            yield run.last_step(None, "Your code never dequeued a square")
    elif len(run.roots) > 1:
        yield from _end_of_two_searches(run)
    elif arrivals := _arrivals(run):
        if run.expected >= 0:  # Otherwise it made an illegal move, for `first_wrong.py` to find.
            yield from _arrived(run, arrivals)
    else:
        yield from _never_arrived(run)


def _goal_in_words(run: AnalysedRun) -> str:
    return "the destination" if run.goal == run.board.destination else "the source"


def _gave_up(run: AnalysedRun) -> bool:
    return run.answer < 0 or run.replay.returned in ("None", "inf")


def _arrivals(run: AnalysedRun) -> list[int]:
    """Return the length of each path by which it came to its goal."""
    arrivals = [visit.moves for visit in run.visits if visit.square == run.goal]
    last = run.visit_at[-1]
    if arrivals or not last or _gave_up(run):
        return arrivals
    if run.goal in run.neighbours(last.square, run.start):
        return [last.moves + 1]  # It answered without enqueuing the goal.
    return []


def _never_arrived(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Explain the wrong answer of a search that did not reach its goal."""
    last = run.visit_at[-1]
    last_dequeue = max(at for visit in run.visits for at in visit.dequeued_at)
    returns_in_loop = run.replay.has_queue and run.indent_at(-1) > run.indent_at(last_dequeue)
    if last and returns_in_loop and not _gave_up(run):
        where = f"Your code was at {name_of(last.square)} and had not reached {_goal_in_words(run)}"
        yield run.last_step(last.square, where, run.cause_of_return("if", "elif"))
    elif run.expected < 0:
        yield run.last_step(None, _NO_PATH)
    elif run.counts_its_moves or _gave_up(run):
        yield from _lost_path(run)


def _arrived(run: AnalysedRun, arrivals: list[int]) -> Iterator[FirstWrong]:
    """Explain the wrong answer of a search that reached its goal, by paths of these lengths."""
    returned_an_arrival = run.replay.reply.answer in arrivals
    ignored_shortest = run.expected in arrivals and not returned_an_arrival
    if not run.counts_its_moves:  # Its answer may owe nothing to its path, so less is sure.
        if _gave_up(run):
            yield run.last_step(run.goal, f"Your code reached {_goal_in_words(run)}")
        elif ignored_shortest and not run.replay.table:
            yield from _found_but_not_returned(run)
    elif ignored_shortest:
        yield from _found_but_not_returned(run)
    else:
        if returned_an_arrival:  # It counted correctly, along a path that is too long.
            yield from newest_first(run)
        yield from _lost_path(run)


def _found_but_not_returned(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Explain a search that reached its goal by a shortest path, but gave another answer."""
    counts = next(iter(run.counts.values()), [])
    at_goal = [count.value for count in counts if count.square == run.goal]
    has_counter = any(location.variable for location in run.counts)
    if at_goal and at_goal[0] == run.returned_count and not has_counter:
        yield run.began_counting_at(counts[0].at, run.start, counts[0].value)
    if _gave_up(run):
        yield from _missed_goal(run)
    reached = f"Your code reached {_goal_in_words(run)} in {moves_in_words(run.expected)}"
    yield run.last_step(run.goal, reached)


def _missed_goal(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame code that enqueued its goal, and then gave up or went on past it."""
    visit = next((each for each in run.visits if each.square == run.goal), None)
    if visit is None or not run.replay.has_queue:
        return
    goal = _goal_in_words(run)
    if not visit.dequeued_at and any(queue.size for queue in run.trace[-1].queues):
        message = f"Your code stopped while {goal} was still in the queue."
        yield run.step(run.cause_of_return("break"), run.goal, message)
    for at in visit.indices[:-1]:
        if run.is_loop(at) and at > visit.dequeued_at[0]:
            return
        line = run.trace[at].line
        # A test that guards the return of a count can only be its test for the goal.
        is_test_for_goal = _GUARDS_A_COUNT.match(" ".join(run.source[line : line + 2]))
        went_past = run.trace[at + 1].line > line + 1
        if is_test_for_goal and went_past:
            message = f"Your code dequeued {goal}, but this test did not stop the search."
            yield run.step(at, run.goal, message)


def _end_of_two_searches(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Compare the answer of a bidirectional search with the paths on which its halves met."""
    reached = {(visit.root, visit.square): visit.moves for visit in reversed(run.visits)}
    lengths = set()
    for visit in run.visits:
        other = run.other_end(visit.root)
        for square in run.neighbours(visit.square, visit.root):
            if visit.dequeued_at and (other, square) in reached:
                lengths.add(visit.moves + 1 + reached[other, square])
    if run.expected in lengths and run.answer >= 0:
        moves = moves_in_words(run.expected)
        yield run.last_step(None, f"Your code joined its two searches into a path of {moves}")
    elif run.expected < 0 and not lengths:
        yield run.last_step(None, _NO_PATH)


def newest_first(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame the first pop from a stack that still held a square nearer to the start."""
    if run.replay.order != "stack":
        return
    popped = [visit for visit in run.visits if visit.dequeued_at]
    for visit in sorted(popped, key=lambda each: each.dequeued_at[0]):
        at = visit.dequeued_at[0]
        for older in run.visits:
            is_nearer = older.moves < visit.moves and run.board.is_open(older.square)
            is_on_stack = older.enqueued_at < at <= min(older.dequeued_at, default=at)
            if is_nearer and is_on_stack:
                message = (
                    f"Your code removed the newest square, {name_of(visit.square)}, at distance "
                    f"{visit.moves}, before {name_of(older.square)}, at distance {older.moves}. "
                    "That is a stack. BFS needs a queue, which removes the oldest square first."
                )
                yield run.step(at, visit.square, message, "stack")
                return


def _lost_path(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Find the farthest that it got along a shortest path, and say why it got no farther."""
    distances = run.distances[run.start]

    def progress(visit: Visit) -> tuple[int, bool, int]:
        was_dropped_as_repeat = bool(visit.dequeued_at) and not visit.has_children
        return distances[visit.square], not was_dropped_as_repeat, -visit.enqueued_at

    on_track = [visit for visit in run.visits if run.is_on_shortest_path(visit.square)]
    if run.counts_its_moves:
        on_track = [visit for visit in on_track if visit.moves == distances[visit.square]]
    visit = max(on_track, key=progress)
    if not visit.dequeued_at:
        yield _never_dequeued(run, visit)
        return
    for near in run.neighbours(visit.square, run.start):
        if run.is_on_shortest_path(near) and distances[near] > distances[visit.square]:
            yield _skipped(run, visit, near)


def _never_dequeued(run: AnalysedRun, visit: Visit) -> FirstWrong:
    """Explain why an entry that is on a shortest path was never dequeued."""
    square = name_of(visit.square)
    if not _may_be_in_queue(run, visit.square, -1):
        waited = [at for at in range(len(run.trace)) if _may_be_in_queue(run, visit.square, at)]
        dropped_at = waited[-1] + 1 if waited else visit.enqueued_at
        message = f"Your code dropped {square} from the queue, and never searched from it."
        return run.step(dropped_at, visit.square, message)
    left = f"{square} was still in the queue, and is on a path of {moves_in_words(run.expected)}."
    last = run.visit_at[-1]
    if last and last.square == run.goal:
        message = f"Your code dequeued {name_of(run.goal)} at distance {last.moves}. But {left}"
        return run.step(last.dequeued_at[0], visit.square, message)
    message = f"Your code returned {run.replay.returned}. But {left}"
    return run.step(run.cause_of_return("break"), visit.square, message)


def _may_be_in_queue(run: AnalysedRun, square: Square, at: int) -> bool:
    """Say whether a square is in the queue, or could be in the part that is not recorded."""
    queues = run.trace[at].queues
    listed = [entry.square for queue in queues for entry in queue.entries]
    return square in listed or len(listed) < sum(queue.size for queue in queues)


def _skipped(run: AnalysedRun, visit: Visit, square: Square) -> FirstWrong:
    """Explain why it never went from `visit` to `square`, the next on a shortest path."""
    here = name_of(visit.square)
    there = name_of(square)
    longer = next((each for each in run.visits if each.square == square), None)
    if longer:
        message = (
            f"Your code reached {there} in {moves_in_words(longer.moves)}. Going there from "
            f"{here} needs only {moves_in_words(visit.moves + 1)}, but your code never made that "
            "move."
        )
        lesson = "stack" if run.replay.order == "recursion" else ""
        return run.step(_line_that_skipped(run, visit, square), square, message, lesson)
    for at, write in run.writes():
        is_searching = run.visit_at[at] and at <= visit.indices[-1]
        if write.square == square and is_searching and not write.is_initial:
            message = f"Your code marked {there} in {write.table}, but never went there."
            return run.step(at, square, message)
    message = f"At {here}, your code skipped {there}, which is open and was never visited."
    return run.step(_line_that_skipped(run, visit, square), square, message)


def _line_that_skipped(run: AnalysedRun, visit: Visit, square: Square) -> int:
    """Return the traced line to blame for a move from `visit` to `square` that was never made."""
    own = _lines_outside_helpers(run, visit)
    first_line = run.trace[own[0]].line
    loops = [at for at in own[1:] if run.is_loop(at) and run.trace[at].line > first_line]

    # It came to the square, and a test refused it.
    if tests := _tests_of(run, square, own, loops):
        return _where_decided(run, tests[-1])
    # It left its loop over the moves too soon, or else that loop lacks the move.
    if loops:
        loop_line = run.trace[loops[0]].line
        for at in own:
            if _EXIT.search(run.code_at(at)) and run.trace[at - 1].line > loop_line:
                return at
        return loops[0]
    # It has no such loop, and enqueues all its moves in one line.
    for at in own:
        if run.trace[at].enqueued:
            return at
    # A test kept it from making any move.
    others = [at for at in own if run.code_at(at).startswith("if")]
    return others[-1] if others else own[0]


def _lines_outside_helpers(run: AnalysedRun, visit: Visit) -> list[int]:
    """Return a visit's traced lines in the function that loops over the moves."""
    first_loop = next(filter(run.is_loop, visit.indices), visit.indices[0])
    depth = run.trace[first_loop].depth
    return [at for at in visit.indices if run.trace[at].depth == depth]


def _tests_of(run: AnalysedRun, square: Square, own: list[int], loops: list[int]) -> list[int]:
    """Return the `if` lines that ran while it considered the move to `square`.

    `own` are the indices of the lines spent on the current square, and `loops` its `for` lines.
    """
    moves_begin_at = loops[0] if loops else own[0] + 1
    tests = []
    has_come = False
    previous_line = 0
    for at in own:
        traced = run.trace[at]
        if has_come and traced.line < previous_line:
            break
        previous_line = traced.line
        if square in traced.reads or (at > moves_begin_at and _has_just_named(run, at, square)):
            has_come = True
        if has_come and run.code_at(at).startswith(("if", "elif")):
            tests.append(at)
    return tests


def _where_decided(run: AnalysedRun, test: int) -> int:
    """Return the index of a test or, if it only calls a helper, of the line that decided it."""
    is_back_from_helper = run.trace[test - 1].depth > run.trace[test].depth
    if not (is_back_from_helper and _ONLY_CALLS.match(run.code_at(test))):
        return test
    if run.code_at(test - 1) in ("return False", "return True"):
        return test - 2
    return test - 1


def _has_just_named(run: AnalysedRun, at: int, square: Square) -> bool:
    """Say whether the variables that this line and the last assigned hold the square's numbers."""
    names = []
    for line in run.code_at(at - 1), run.code_at(at):
        if assignment := _ASSIGNMENT.match(line):
            names += re.findall(r"\w+", assignment[1])
    values = " ".join(run.trace[at].variables.get(name, "") for name in names)
    row = square[0] + run.replay.shift
    col = square[1] + run.replay.shift
    return bool(re.search(rf"(?<![\d-]){row}\D+(?<!-){col}(?!\d)", values))
