"""Why a search that ran to its end gave the wrong answer. Start at `end_of_search`."""

import re
from collections.abc import Iterator

from game.board import Square, name_of
from game.judge.explaining.analysed_run import AnalysedRun, Visit, moves_in_words
from game.judge.results import FirstWrong

_ONLY_CALLS = re.compile(r"(el)?if (not )?[\w.]+\([^()]*\):")
_GUARDS_A_COUNT = re.compile(r"\s*if .*:\s*return +[a-z]")
_ASSIGNMENT = re.compile(r"([\w, ()]+)\+?=[^=]")
_EXIT = re.compile(r"\b(break|return)\b")
_NO_PATH = "It rightly found no path"


def end_of_search(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Compare the answer with what the search had found by then."""
    if not any(visit.dequeued_at for visit in run.visits):
        if run.expected > 0:
            yield run.last_step(None, "It took nothing from its queue")
    elif len(run.roots) > 1:
        yield from _end_of_two_searches(run)
    else:
        yield from _end_of_one_search(run)


def _goal_in_words(run: AnalysedRun) -> str:
    return "the destination" if run.goal == run.board.destination else "the source"


def _gave_up(run: AnalysedRun) -> bool:
    return run.answer < 0 or run.replay.returned in ("None", "inf")


def _arrivals(run: AnalysedRun) -> list[int]:
    """Return the moves of each path by which it came to its goal."""
    arrivals = [visit.moves for visit in run.visits if visit.square == run.goal]
    last = run.visit_at[-1]
    if arrivals or not last or _gave_up(run):
        return arrivals
    if run.goal in run.neighbours(last.square, run.start):
        return [last.moves + 1]  # It answered without enqueuing the goal.
    return []


def _end_of_one_search(run: AnalysedRun) -> Iterator[FirstWrong]:
    arrivals = _arrivals(run)
    if not arrivals:
        yield from _never_arrived(run)
    elif run.expected < 0:
        return  # It arrived where no path leads. Its false move is for `first_wrong.py` to find.
    elif run.counts_its_moves:
        yield from _arrived_counting(run, arrivals)
    else:
        yield from _arrived_without_counting(run, arrivals)


def _never_arrived(run: AnalysedRun) -> Iterator[FirstWrong]:
    """It answered too soon, or there is no path, or it lost the path that there is."""
    last = run.visit_at[-1]
    if last and not _gave_up(run) and _returns_from_its_loop(run):
        where = f"It was at {name_of(last.square)} and had not reached {_goal_in_words(run)}"
        yield run.last_step(last.square, where, run.exit_test("if", "elif"))
    elif run.expected < 0:
        yield run.last_step(None, _NO_PATH)
    elif run.counts_its_moves or _gave_up(run):
        yield from _lost_path(run)


def _arrived_counting(run: AnalysedRun, arrivals: list[int]) -> Iterator[FirstWrong]:
    """It counts the moves that it makes, so its answer should be one of its arrivals."""
    if run.replay.reply.answer in arrivals:  # It counted well, but along too long a path.
        yield from newest_first(run)
        yield from _lost_path(run)
    elif run.expected in arrivals:
        yield from _found_but_not_returned(run)
    else:
        yield from _lost_path(run)


def _arrived_without_counting(run: AnalysedRun, arrivals: list[int]) -> Iterator[FirstWrong]:
    """Its answer may owe nothing to the path by which it came, so less is sure."""
    if _gave_up(run):
        yield run.last_step(run.goal, f"It came to {_goal_in_words(run)}")
    elif run.replay.table:
        return  # Its answer comes from its table, which is for `wrong_table.py` to check.
    elif run.expected in arrivals and run.replay.reply.answer not in arrivals:
        yield from _found_but_not_returned(run)


def _returns_from_its_loop(run: AnalysedRun) -> bool:
    """Say whether its last line is inside the loop that dequeues squares from a queue."""
    last_dequeue = max(at for visit in run.visits for at in visit.dequeued_at)
    return run.replay.has_queue and run.indent_at(-1) > run.indent_at(last_dequeue)


def _found_but_not_returned(run: AnalysedRun) -> Iterator[FirstWrong]:
    """It came to its goal by a shortest path, and still gave another answer."""
    counts = next(iter(run.counts.values()), [])
    at_goal = [count.value for count in counts if count.square == run.goal]
    has_counter = any(location.variable for location in run.counts)
    if at_goal and at_goal[0] == run.returned_count and not has_counter:
        yield run.began_counting_at(counts[0].at, run.start, counts[0].value)
    if _gave_up(run):
        yield from _missed_goal(run)
    reached = f"It reached {_goal_in_words(run)} in {moves_in_words(run.expected)}"
    yield run.last_step(run.goal, reached)


def _missed_goal(run: AnalysedRun) -> Iterator[FirstWrong]:
    """It enqueued its goal, but gave up before taking it, or tested it and went on."""
    visit = next((each for each in run.visits if each.square == run.goal), None)
    if visit is None or not run.replay.has_queue:
        return
    goal = _goal_in_words(run)
    if not visit.dequeued_at and any(queue.size for queue in run.trace[-1].queues):
        message = f"It gave up while {goal} was waiting in its queue."
        yield run.step(run.exit_test("break"), run.goal, message)
    for at in visit.indices[:-1]:
        if run.is_loop(at) and at > visit.dequeued_at[0]:
            return
        line = run.trace[at].line
        # A test that guards the return of a count can only be its test for the goal.
        is_test_for_goal = _GUARDS_A_COUNT.match(" ".join(run.source[line : line + 2]))
        went_past = run.trace[at + 1].line > line + 1
        if is_test_for_goal and went_past:
            message = f"It took {goal}, {name_of(run.goal)}, but this test did not stop it there."
            yield run.step(at, run.goal, message)


def _end_of_two_searches(run: AnalysedRun) -> Iterator[FirstWrong]:
    lengths = _joined_path_lengths(run)
    if run.expected in lengths and run.answer >= 0:
        yield run.last_step(None, f"It joined its two searches in {moves_in_words(run.expected)}")
    elif run.expected < 0 and not lengths:
        yield run.last_step(None, _NO_PATH)


def _joined_path_lengths(run: AnalysedRun) -> set[int]:
    """Return the moves of each path from a square that one search dequeued to one of the other's."""
    reached = {(visit.root, visit.square): visit.moves for visit in reversed(run.visits)}
    lengths = set()
    for visit in run.visits:
        other = run.other_end(visit.root)
        for square in run.neighbours(visit.square, visit.root):
            if visit.dequeued_at and (other, square) in reached:
                lengths.add(visit.moves + 1 + reached[other, square])
    return lengths


def newest_first(run: AnalysedRun) -> Iterator[FirstWrong]:
    """It dequeued a square from the top of a stack, while a nearer one waited below."""
    if run.replay.order != "stack":
        return
    dequeued = [visit for visit in run.visits if visit.dequeued_at]
    for visit in sorted(dequeued, key=lambda each: each.dequeued_at[0]):
        at = visit.dequeued_at[0]
        for older in run.visits:
            is_nearer = older.moves < visit.moves and run.board.is_open(older.square)
            if is_nearer and _is_in_queue(older, at):
                message = (
                    f"It took the newest square, {name_of(visit.square)}, "
                    f"{moves_in_words(visit.moves)} out, while {name_of(older.square)}, only "
                    f"{moves_in_words(older.moves)} out, still waited. That is a stack; a queue "
                    "gives up its oldest."
                )
                yield run.step(at, visit.square, message, "stack")
                return


def _is_in_queue(visit: Visit, at: int) -> bool:
    was_dequeued = bool(visit.dequeued_at) and visit.dequeued_at[0] < at
    return visit.enqueued_at < at and not was_dequeued


def _lost_path(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Find the farthest that it got along a shortest path, and say why it got no farther."""
    distances = run.distances[run.start]

    def is_on_a_shortest_path(visit: Visit) -> bool:
        if not run.is_on_shortest_path(visit.square):
            return False
        return visit.moves == distances[visit.square] or not run.counts_its_moves

    def progress(visit: Visit) -> tuple[int, bool, int]:
        """The farthest; then one that was not dropped as a repeat; then the earliest."""
        return (
            distances[visit.square],
            visit.has_children or not visit.dequeued_at,
            -visit.enqueued_at,
        )

    visit = max(filter(is_on_a_shortest_path, run.visits), key=progress)
    if not visit.dequeued_at:
        yield _never_dequeued(run, visit)
        return
    for near in run.neighbours(visit.square, run.start):
        if run.is_on_shortest_path(near) and distances[near] > distances[visit.square]:
            yield _skipped(run, visit, near)


def _never_dequeued(run: AnalysedRun, visit: Visit) -> FirstWrong:
    """An entry on a shortest path was dropped from the queue, or still waited at the end."""
    square = name_of(visit.square)
    if not _may_be_in_queue(run, visit.square, -1):
        waited = [at for at in range(len(run.trace)) if _may_be_in_queue(run, visit.square, at)]
        dropped_at = waited[-1] + 1 if waited else visit.enqueued_at
        return run.step(dropped_at, visit.square, f"It dropped {square} from its queue, untaken.")
    was_waiting = f"{square}, on a way of {moves_in_words(run.expected)}, was still waiting"
    last = run.visit_at[-1]
    if last and last.square == run.goal:
        took = f"It took {name_of(run.goal)}, {moves_in_words(last.moves)} out"
        return run.step(last.dequeued_at[0], visit.square, f"{took}, while {was_waiting}.")
    message = f"It returned {run.replay.returned} while {was_waiting}."
    return run.step(run.exit_test("break"), visit.square, message)


def _may_be_in_queue(run: AnalysedRun, square: Square, at: int) -> bool:
    """Only the front of a long queue is recorded, so any square may be in the rest."""
    queues = run.trace[at].queues
    listed = [entry.square for queue in queues for entry in queue.entries]
    return square in listed or len(listed) < sum(queue.size for queue in queues)


def _skipped(run: AnalysedRun, visit: Visit, square: Square) -> FirstWrong:
    """From `visit` it never went to `square`, which is the next on a shortest path."""
    here = name_of(visit.square)
    there = name_of(square)
    longer = next((each for each in run.visits if each.square == square), None)
    if longer:
        message = (
            f"It reached {there} in {moves_in_words(longer.moves)}, and never went there from "
            f"{here}, which takes only {visit.moves + 1}."
        )
        lesson = "stack" if run.replay.order == "recursion" else ""
        return run.step(_line_that_skipped(run, visit, square), square, message, lesson)
    for at, write in run.writes():
        is_searching = run.visit_at[at] and at <= visit.indices[-1]
        if write.square == square and is_searching and not write.is_initial:
            message = f"It marked {there} in {write.table}, but never went there."
            return run.step(at, square, message)
    message = f"At {here} it skipped {there}, which is open and was never reached."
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
    # It has no such loop, and queues all its moves in one line.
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
    """Return the tests that ran from when it came to the square until its loop went round."""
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
    """A test that only calls a helper was decided there: by its `return`, or the test above."""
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
