"""Why a search that ran to its end gave the wrong answer. Start at `end_of_search`."""

import re
from collections.abc import Iterator

from game.board import Square, name_of
from game.judge.explaining.routes import Run, Visit, moves_in_words
from game.judge.results import FirstWrong

_ONLY_CALLS = re.compile(r"(el)?if (not )?[\w.]+\([^()]*\):")
_GUARDS_A_COUNT = re.compile(r"\s*if .*:\s*return +[a-z]")
_ASSIGNMENT = re.compile(r"([\w, ()]+)\+?=[^=]")
_EXIT = re.compile(r"\b(break|return)\b")
_NO_PATH = "It rightly found no path"


def end_of_search(run: Run) -> Iterator[FirstWrong]:
    """Compare the answer with what the search had found by then."""
    if not any(visit.takes for visit in run.visits):
        if run.expected > 0:
            yield run.last_step(None, "It took nothing from its queue")
    elif len(run.roots) > 1:
        yield from _end_of_two_searches(run)
    else:
        yield from _end_of_one_search(run)


def _goal_in_words(run: Run) -> str:
    return "the destination" if run.goal == run.board.destination else "the source"


def _gave_up(run: Run) -> bool:
    return run.answer < 0 or run.replay.returned in ("None", "inf")


def _arrivals(run: Run) -> list[int]:
    """Return the moves of each way by which it came to its goal."""
    arrivals = [visit.moves for visit in run.visits if visit.square == run.goal]
    last = run.owners[-1]
    if arrivals or not last or _gave_up(run):
        return arrivals
    if run.goal in run.neighbours(last.square, run.start):
        return [last.moves + 1]  # It answered without queueing the goal.
    return []


def _end_of_one_search(run: Run) -> Iterator[FirstWrong]:
    arrivals = _arrivals(run)
    if not arrivals:
        yield from _never_arrived(run)
    elif run.expected < 0:
        return  # It arrived where no way leads. Its false move is for `first_wrong.py` to find.
    elif run.counts_its_moves:
        yield from _arrived_counting(run, arrivals)
    else:
        yield from _arrived_without_counting(run, arrivals)


def _never_arrived(run: Run) -> Iterator[FirstWrong]:
    """It answered too soon, or there is no way, or it lost the way that there is."""
    last = run.owners[-1]
    if last and not _gave_up(run) and _returns_from_its_loop(run):
        where = f"It was at {name_of(last.square)} and had not reached {_goal_in_words(run)}"
        yield run.last_step(last.square, where, run.led_out("if", "elif"))
    elif run.expected < 0:
        yield run.last_step(None, _NO_PATH)
    elif run.counts_its_moves or _gave_up(run):
        yield from _lost_way(run)


def _arrived_counting(run: Run, arrivals: list[int]) -> Iterator[FirstWrong]:
    """It counts the moves that it makes, so its answer should be one of its arrivals."""
    if run.replay.reply.answer in arrivals:  # It counted well, but along too long a way.
        yield from newest_first(run)
        yield from _lost_way(run)
    elif run.expected in arrivals:
        yield from _found_but_not_returned(run)
    else:
        yield from _lost_way(run)


def _arrived_without_counting(run: Run, arrivals: list[int]) -> Iterator[FirstWrong]:
    """Its answer may owe nothing to the way by which it came, so less is sure."""
    if _gave_up(run):
        yield run.last_step(run.goal, f"It came to {_goal_in_words(run)}")
    elif run.replay.table:
        return  # Its answer comes from its table, which is for `wrong_table.py` to check.
    elif run.expected in arrivals and run.replay.reply.answer not in arrivals:
        yield from _found_but_not_returned(run)


def _returns_from_its_loop(run: Run) -> bool:
    """Say whether its last line is inside the loop that takes squares from a queue."""
    last_take = max(at for visit in run.visits for at in visit.takes)
    return run.replay.has_queue and run.indent_at(-1) > run.indent_at(last_take)


def _found_but_not_returned(run: Run) -> Iterator[FirstWrong]:
    """It came to its goal by a shortest way, and still gave another answer."""
    counts = next(iter(run.counts.values()), [])
    at_goal = [count.value for count in counts if count.square == run.goal]
    has_counter = any(holder.variable for holder in run.counts)
    if at_goal and at_goal[0] == run.returned_count and not has_counter:
        yield run.began_counting_at(counts[0].at, run.start, counts[0].value)
    if _gave_up(run):
        yield from _missed_goal(run)
    reached = f"It reached {_goal_in_words(run)} in {moves_in_words(run.expected)}"
    yield run.last_step(run.goal, reached)


def _missed_goal(run: Run) -> Iterator[FirstWrong]:
    """It queued its goal, but gave up before taking it, or tested it and went on."""
    visit = next((each for each in run.visits if each.square == run.goal), None)
    if visit is None or not run.replay.has_queue:
        return
    goal = _goal_in_words(run)
    if not visit.takes and any(queue.size for queue in run.moments[-1].queues):
        message = f"It gave up while {goal} was waiting in its queue."
        yield run.step(run.led_out("break"), run.goal, message)
    for at in visit.moments[:-1]:
        if run.is_loop(at) and at > visit.takes[0]:
            return
        line = run.moments[at].line
        # A test that guards the return of a count can only be its test for the goal.
        is_test_for_goal = _GUARDS_A_COUNT.match(" ".join(run.source[line : line + 2]))
        went_past = run.moments[at + 1].line > line + 1
        if is_test_for_goal and went_past:
            message = f"It took {goal}, {name_of(run.goal)}, but this test did not stop it there."
            yield run.step(at, run.goal, message)


def _end_of_two_searches(run: Run) -> Iterator[FirstWrong]:
    ways = _ways_that_join(run)
    if run.expected in ways and run.answer >= 0:
        yield run.last_step(None, f"It joined its two searches in {moves_in_words(run.expected)}")
    elif run.expected < 0 and not ways:
        yield run.last_step(None, _NO_PATH)


def _ways_that_join(run: Run) -> set[int]:
    """Return the moves of each way from a square that one search took to one of the other's."""
    reached = {(visit.root, visit.square): visit.moves for visit in reversed(run.visits)}
    ways = set()
    for visit in run.visits:
        other = run.other_end(visit.root)
        for square in run.neighbours(visit.square, visit.root):
            if visit.takes and (other, square) in reached:
                ways.add(visit.moves + 1 + reached[other, square])
    return ways


def newest_first(run: Run) -> Iterator[FirstWrong]:
    """It took a square from the top of a stack, while a nearer one waited below."""
    if run.replay.order != "stack":
        return
    taken = [visit for visit in run.visits if visit.takes]
    for visit in sorted(taken, key=lambda each: each.takes[0]):
        at = visit.takes[0]
        for older in run.visits:
            is_nearer = older.moves < visit.moves and run.board.is_open(older.square)
            if is_nearer and _is_untaken(older, at):
                message = (
                    f"It took the newest square, {name_of(visit.square)}, "
                    f"{moves_in_words(visit.moves)} out, while {name_of(older.square)}, only "
                    f"{moves_in_words(older.moves)} out, still waited. That is a stack; a queue "
                    "gives up its oldest."
                )
                yield run.step(at, visit.square, message, "stack")
                return


def _is_untaken(visit: Visit, at: int) -> bool:
    was_taken = bool(visit.takes) and visit.takes[0] < at
    return visit.queued_at < at and not was_taken


def _lost_way(run: Run) -> Iterator[FirstWrong]:
    """Find the farthest that it got along a shortest way, and say why it got no farther."""
    truth = run.truth[run.start]

    def is_on_course(visit: Visit) -> bool:
        if not run.is_on_shortest_way(visit.square):
            return False
        return visit.moves == truth[visit.square] or not run.counts_its_moves

    def promise(visit: Visit) -> tuple[int, bool, int]:
        """The farthest; then one that was not dropped as a repeat; then the earliest."""
        return truth[visit.square], visit.has_children or not visit.takes, -visit.queued_at

    visit = max(filter(is_on_course, run.visits), key=promise)
    if not visit.takes:
        yield _never_taken(run, visit)
        return
    for near in run.neighbours(visit.square, run.start):
        if run.is_on_shortest_way(near) and truth[near] > truth[visit.square]:
            yield _skipped(run, visit, near)


def _never_taken(run: Run, visit: Visit) -> FirstWrong:
    """An entry on a shortest way was dropped from the queue, or still waited at the end."""
    square = name_of(visit.square)
    if not _may_be_waiting(run, visit.square, -1):
        waited = [at for at in range(len(run.moments)) if _may_be_waiting(run, visit.square, at)]
        dropped_at = waited[-1] + 1 if waited else visit.queued_at
        return run.step(dropped_at, visit.square, f"It dropped {square} from its queue, untaken.")
    was_waiting = f"{square}, on a way of {moves_in_words(run.expected)}, was still waiting"
    last = run.owners[-1]
    if last and last.square == run.goal:
        took = f"It took {name_of(run.goal)}, {moves_in_words(last.moves)} out"
        return run.step(last.takes[0], visit.square, f"{took}, while {was_waiting}.")
    message = f"It returned {run.replay.returned} while {was_waiting}."
    return run.step(run.led_out("break"), visit.square, message)


def _may_be_waiting(run: Run, square: Square, at: int) -> bool:
    """Only the front of a long queue is recorded, so any square may be in the rest."""
    queues = run.moments[at].queues
    listed = [entry.square for queue in queues for entry in queue.entries]
    return square in listed or len(listed) < sum(queue.size for queue in queues)


def _skipped(run: Run, visit: Visit, square: Square) -> FirstWrong:
    """From `visit` it never went to `square`, which is the next on a shortest way."""
    here = name_of(visit.square)
    there = name_of(square)
    longer = next((each for each in run.visits if each.square == square), None)
    if longer:
        message = (
            f"It reached {there} in {moves_in_words(longer.moves)}, and never went there from "
            f"{here}, which takes only {visit.moves + 1}."
        )
        lesson = "stack" if run.replay.order == "recursion" else ""
        return run.step(_turned_away(run, visit, square), square, message, lesson)
    for at, write in run.writes():
        is_searching = run.owners[at] and at <= visit.moments[-1]
        if write.square == square and is_searching and not write.is_initial:
            message = f"It marked {there} in {write.table}, but never went there."
            return run.step(at, square, message)
    message = f"At {here} it skipped {there}, which is open and was never reached."
    return run.step(_turned_away(run, visit, square), square, message)


def _turned_away(run: Run, visit: Visit, square: Square) -> int:
    """Return the moment to blame for a move from `visit` to `square` that was never made."""
    own = _moments_outside_helpers(run, visit)
    first_line = run.moments[own[0]].line
    loops = [at for at in own[1:] if run.is_loop(at) and run.moments[at].line > first_line]

    # It came to the square, and a test refused it.
    if tests := _tests_of(run, square, own, loops):
        return _where_decided(run, tests[-1])
    # It left its loop over the moves too soon, or else that loop lacks the move.
    if loops:
        loop_line = run.moments[loops[0]].line
        for at in own:
            if _EXIT.search(run.code_at(at)) and run.moments[at - 1].line > loop_line:
                return at
        return loops[0]
    # It has no such loop, and queues all its moves in one line.
    for at in own:
        if run.moments[at].queued:
            return at
    # A test kept it from making any move.
    others = [at for at in own if run.code_at(at).startswith("if")]
    return others[-1] if others else own[0]


def _moments_outside_helpers(run: Run, visit: Visit) -> list[int]:
    """Return a visit's moments in the function that loops over the moves."""
    first_loop = next(filter(run.is_loop, visit.moments), visit.moments[0])
    depth = run.moments[first_loop].depth
    return [at for at in visit.moments if run.moments[at].depth == depth]


def _tests_of(run: Run, square: Square, own: list[int], loops: list[int]) -> list[int]:
    """Return the tests that ran from when it came to the square until its loop went round."""
    moves_begin_at = loops[0] if loops else own[0] + 1
    tests = []
    has_come = False
    previous_line = 0
    for at in own:
        moment = run.moments[at]
        if has_come and moment.line < previous_line:
            break
        previous_line = moment.line
        if square in moment.reads or (at > moves_begin_at and _has_just_named(run, at, square)):
            has_come = True
        if has_come and run.code_at(at).startswith(("if", "elif")):
            tests.append(at)
    return tests


def _where_decided(run: Run, test: int) -> int:
    """A test that only calls a helper was decided there: by its `return`, or the test above."""
    is_back_from_helper = run.moments[test - 1].depth > run.moments[test].depth
    if not (is_back_from_helper and _ONLY_CALLS.match(run.code_at(test))):
        return test
    if run.code_at(test - 1) in ("return False", "return True"):
        return test - 2
    return test - 1


def _has_just_named(run: Run, at: int, square: Square) -> bool:
    """Say whether the variables that this line and the last assigned hold the square's numbers."""
    names = []
    for line in run.code_at(at - 1), run.code_at(at):
        if assignment := _ASSIGNMENT.match(line):
            names += re.findall(r"\w+", assignment[1])
    values = " ".join(run.moments[at].variables.get(name, "") for name in names)
    row = square[0] + run.replay.shift
    col = square[1] + run.replay.shift
    return bool(re.search(rf"(?<![\d-]){row}\D+(?<!-){col}(?!\d)", values))
