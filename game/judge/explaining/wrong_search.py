"""Finds why a student's search ran to its end but gave the wrong answer. Start at `end_of_search`.

The functions yield findings (`FirstWrong`), the best first, and only the first is shown. The code
searches from `run.start` for `run.goal`. A *visit* is one entry of the code's queue, and its
`moves` are those that the code made to it. The *trace* lists the lines that ran, and `at` is an
index into it. To *blame* a line is to show it to the student as the first wrong step.
"""

import re
from collections.abc import Iterator

from game.board import Square, name_of
from game.judge.explaining.analysed_run import AnalysedRun, Visit, moves_in_words
from game.judge.results import FirstWrong

_ONLY_CALLS = re.compile(r"(el)?if (not )?[\w.]+\([^()]*\):")
_IF_THEN_RETURN_VARIABLE = re.compile(r"\s*if .*:\s*return +[a-z]")
_ASSIGNMENT = re.compile(r"([\w, ()]+)\+?=[^=]")
_BREAK_OR_RETURN = re.compile(r"\b(break|return)\b")
_NO_PATH = "Your code correctly found no path"


def end_of_search(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Compare the answer with what the search had found by then."""
    if not any(visit.was_dequeued for visit in run.visits):
        if run.expected_moves > 0:
            yield run.blame_answer("Your code never dequeued a square")
    elif len(run.starts) > 1:  # It searches from both ends.
        yield from _end_of_two_searches(run)
    elif path_lengths := _path_lengths_to_goal(run):  # The code reached its goal.
        if not run.board_has_path:
            return  # So the code got there by an illegal move, which `first_wrong.py` explains.
        if run.counts_its_moves:  # We found where the code counts its moves.
            yield from _arrived_counting_moves(run, path_lengths)
        else:
            yield from _arrived_not_counting_moves(run, path_lengths)
    else:
        yield from _never_arrived(run)


def _goal_in_words(run: AnalysedRun) -> str:
    return "the destination" if run.goal == run.board.destination else "the source"


def _answered_no_path(run: AnalysedRun) -> bool:
    return run.answered_moves < 0 or run.replay.returned_text in ("None", "inf")


def _path_lengths_to_goal(run: AnalysedRun) -> list[int]:
    path_lengths = [visit.moves for visit in run.visits if visit.square == run.goal]
    if path_lengths or not run.last_visit or _answered_no_path(run):
        return path_lengths
    if run.goal in run.squares_after(run.last_visit.square, run.last_visit.start):
        return [run.last_visit.moves + 1]  # It answered without enqueuing the goal.
    return []


def _never_arrived(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Explain the wrong answer of a search that did not reach its goal."""
    last_dequeue_at = max(at for visit in run.visits for at in visit.dequeue_indices)
    # A `return` that is indented more than the dequeue is inside the loop of the search.
    is_indented_more = run.indent_at(run.last_at) > run.indent_at(last_dequeue_at)
    returned_in_loop = run.replay.has_queue and is_indented_more
    if run.last_visit and returned_in_loop and not _answered_no_path(run):  # It returned too early.
        square = run.last_visit.square
        where = f"Your code was at {name_of(square)} and had not reached {_goal_in_words(run)} yet"
        at = run.return_or_its_if()  # Blame the `if` that guards the `return`, if there is one.
        yield run.blame_answer(where, square, at)
    elif not run.board_has_path:
        yield run.blame_answer(_NO_PATH)  # The search was right, but it returned the wrong value.
    elif run.counts_its_moves or _answered_no_path(run):
        # The answer came from this search (and not from a DP table), so the search missed a path.
        yield from _why_shortest_path_was_missed(run)


def _arrived_counting_moves(run: AnalysedRun, path_lengths: list[int]) -> Iterator[FirstWrong]:
    """Explain a search that counts its moves, and reached its goal by paths of these lengths."""
    if run.replay.reply.moves in path_lengths:  # The count is correct, so the path is too long.
        yield from stack_instead_of_queue(run)
        yield from _why_shortest_path_was_missed(run)
    elif run.expected_moves in path_lengths:
        yield from _found_but_not_returned(run)
    else:
        yield from _why_shortest_path_was_missed(run)


def _arrived_not_counting_moves(run: AnalysedRun, path_lengths: list[int]) -> Iterator[FirstWrong]:
    """Blame only what is plainly wrong, since we found no count of moves in the code."""
    if _answered_no_path(run):
        yield run.blame_answer(f"Your code reached {_goal_in_words(run)}", run.goal)
    elif run.replay.table_name:
        return  # `wrong_table.py` explains it.
    elif run.expected_moves in path_lengths and run.replay.reply.moves not in path_lengths:
        yield from _found_but_not_returned(run)


def _found_but_not_returned(run: AnalysedRun) -> Iterator[FirstWrong]:
    yield from _counted_from_wrong_number(run)
    if _answered_no_path(run):
        yield from _missed_goal(run)
    reached = f"Your code reached {_goal_in_words(run)} in {moves_in_words(run.expected_moves)}"
    yield run.blame_answer(reached, run.goal)


def _counted_from_wrong_number(run: AnalysedRun) -> Iterator[FirstWrong]:
    """If the code returned the distance that it stored for the goal, blame that of the start."""
    if any(location.kind == "variable" for location in run.counts_by_location):
        return  # With a counter, the fault could as well be the place where it is increased.
    counts = next(iter(run.counts_by_location.values()), [])
    at_goal = [count.value for count in counts if count.square == run.goal]
    if at_goal and at_goal[0] == run.returned_count:
        yield run.blame_first_count(counts[0].at, run.start, counts[0].value)


def _missed_goal(run: AnalysedRun) -> Iterator[FirstWrong]:
    visit = run.first_visits.get(run.goal)
    if visit is None or not run.replay.has_queue:
        return
    if visit.was_dequeued:
        yield from _failed_goal_test(run, visit)
    elif any(queue.size for queue in run.trace[-1].queues):
        goal = _goal_in_words(run)
        message = f"Your code stopped while {goal} was still in the queue."
        yield run.blame(run.return_or_its_break(), run.goal, message)


def _failed_goal_test(run: AnalysedRun, goal_visit: Visit) -> Iterator[FirstWrong]:
    """Blame an `if ...: return moves` that ran for the goal, and did not return."""
    goal = _goal_in_words(run)
    for at in goal_visit.trace_indices[:-1]:  # Not the last, since we look one line ahead.
        if run.is_for_loop(at) and at > goal_visit.first_dequeue_at:
            return  # The loop over the moves has begun, so the `if` would have come by now.
        line = run.trace[at].line
        this_line_and_next = " ".join(run.code_lines[line : line + 2])  # Indexed by line number.
        skipped_the_return = run.trace[at + 1].line > line + 1
        if _IF_THEN_RETURN_VARIABLE.match(this_line_and_next) and skipped_the_return:
            message = (
                f"Your code dequeued {goal}, but the condition on this line did not stop the "
                "search."
            )
            yield run.blame(at, run.goal, message)


def _end_of_two_searches(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame the `return` of a search from both ends, if the search itself found the truth."""
    path_lengths = _lengths_of_joined_paths(run)
    if run.expected_moves in path_lengths and run.answered_moves >= 0:
        moves = moves_in_words(run.expected_moves)
        yield run.blame_answer(f"Your code joined its two searches into a path of {moves}")
    elif not run.board_has_path and not path_lengths:
        yield run.blame_answer(_NO_PATH)


def _lengths_of_joined_paths(run: AnalysedRun) -> set[int]:
    """Where one search is a move away from a square of the other, the two join into a path."""
    # In reverse, so that each search's first visit to a square replaces its later ones.
    moves_made = {(visit.start, visit.square): visit.moves for visit in reversed(run.visits)}
    path_lengths = set()
    for visit in run.visits:
        other_start = run.other_end(visit.start)
        for neighbour in run.squares_after(visit.square, visit.start):
            if visit.was_dequeued and (other_start, neighbour) in moves_made:
                path_lengths.add(visit.moves + 1 + moves_made[other_start, neighbour])
    return path_lengths


def stack_instead_of_queue(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Blame the first pop from a stack that still held a square nearer to the start."""
    if run.replay.container_kind != "stack":
        return
    popped = {visit.first_dequeue_at: visit for visit in run.visits if visit.was_dequeued}
    for at, visit in sorted(popped.items()):
        for older in run.visits:
            is_nearer = older.moves < visit.moves and run.board.is_open(older.square)
            was_popped_before = older.was_dequeued and older.first_dequeue_at < at
            is_on_stack = older.enqueued_at < at and not was_popped_before
            if is_nearer and is_on_stack:
                message = (
                    f"Your code dequeued the newest square, which was {name_of(visit.square)} at "
                    f"distance {visit.moves}. But {name_of(older.square)} at distance "
                    f"{older.moves} was enqueued earlier, so it should be dequeued first. "
                    "A stack removes the newest square first. "
                    "BFS needs a queue, which removes the oldest square first."
                )
                yield run.blame(at, visit.square, message, lesson="stack")
                return


def _why_shortest_path_was_missed(run: AnalysedRun) -> Iterator[FirstWrong]:
    """Find how far the code got along a shortest path, and explain why it got no farther."""
    distances = run.distances[run.start]
    visit = _farthest_on_shortest_path(run)
    if visit.was_dequeued:  # Then the code must have skipped the next move.
        for square in run.squares_after(visit.square, visit.start):
            if run.is_on_shortest_path(square) and distances[square] > distances[visit.square]:
                yield _skipped_move(run, visit, square)
    elif _may_be_in_queue(run, visit.square, run.last_at):
        yield _left_in_queue(run, visit.square)
    else:
        yield _dropped_from_queue(run, visit)


def _farthest_on_shortest_path(run: AnalysedRun) -> Visit:
    distances = run.distances[run.start]
    visits = [visit for visit in run.visits if run.is_on_shortest_path(visit.square)]
    if run.counts_its_moves:  # Then it must also have come there in the fewest moves.
        visits = [visit for visit in visits if visit.moves == distances[visit.square]]
    greatest_distance = max(distances[visit.square] for visit in visits)
    farthest = [visit for visit in visits if distances[visit.square] == greatest_distance]
    for visit in farthest:
        may_be_skipped_repeat = visit.was_dequeued and not visit.was_searched_from
        if not may_be_skipped_repeat:
            return visit
    return farthest[0]


def _dropped_from_queue(run: AnalysedRun, visit: Visit) -> FirstWrong:
    square = visit.square
    in_queue_at = [at for at in range(len(run.trace)) if _may_be_in_queue(run, square, at)]
    dropped_at = in_queue_at[-1] + 1 if in_queue_at else visit.enqueued_at
    message = (
        f"Your code removed {name_of(square)} from the queue, but never tried the moves from that "
        "square."
    )
    return run.blame(dropped_at, square, message)


def _left_in_queue(run: AnalysedRun, square: Square) -> FirstWrong:
    """Blame code that stopped while a square of a shortest path was still in the queue."""
    moves = moves_in_words(run.expected_moves)
    left_behind = (
        f"But {name_of(square)} was still in the queue. "
        f"A path from the source to the destination through {name_of(square)} has {moves}."
    )
    last_visit = run.last_visit
    if last_visit and last_visit.square == run.goal:  # It dequeued the goal too early.
        message = f"Your code dequeued {name_of(run.goal)} at distance {last_visit.moves}."
        return run.blame(last_visit.first_dequeue_at, square, f"{message} {left_behind}")
    message = f"Your code returned {run.replay.returned_text}. {left_behind}"
    # Blame the `break` that ended the search, if there is one. Otherwise blame the `return`.
    return run.blame(run.return_or_its_break(), square, message)


def _may_be_in_queue(run: AnalysedRun, square: Square, at: int) -> bool:
    """Say whether a square is in the queue, or could be in the part that is not recorded."""
    queues = run.trace[at].queues
    listed = [entry.square for queue in queues for entry in queue.entries]
    return square in listed or len(listed) < sum(queue.size for queue in queues)


def _skipped_move(run: AnalysedRun, visit: Visit, square: Square) -> FirstWrong:
    """Explain why the code never went from `visit` to `square`, the next on a shortest path."""
    here = name_of(visit.square)
    there = name_of(square)
    if by_longer_path := run.first_visits.get(square):
        message = (
            f"Your code reached {there} in {moves_in_words(by_longer_path.moves)}. A path through "
            f"{here} reaches {there} in only {moves_in_words(visit.moves + 1)}, but your code "
            f"never moved from {here} to {there}."
        )
        # A recursion acts as a stack, so suggest the lesson that has that name.
        lesson = "stack" if run.replay.container_kind == "recursion" else ""
        return run.blame(_line_that_skipped(run, visit, square), square, message, lesson)

    # The code never came to the square. It may have marked the square as visited too early.
    for at, write in run.writes():
        is_mark = write.square == square and not write.is_initial  # Not a table's initial value.
        search_has_begun = run.current_visit_at[at] is not None
        if is_mark and search_has_begun and at <= visit.trace_indices[-1]:  # Before `visit` ended.
            message = (
                f"Your code marked {there} as visited in your variable {write.table}, but it "
                "never searched from that square."
            )
            return run.blame(at, square, message)
    message = (
        f"From {here}, your code skipped the move to {there}. "
        "That square is not a barrier, and was never visited."
    )
    return run.blame(_line_that_skipped(run, visit, square), square, message)


def _line_that_skipped(run: AnalysedRun, visit: Visit, square: Square) -> int:
    """Return the index of the line to blame for not moving from `visit` to `square`."""
    indices = _lines_in_search_function(run, visit)  # Not those in functions that it calls.
    dequeue_at = indices[0]
    # A `for` above the dequeue goes through a layer. A `for` below it goes through the moves.
    below_dequeue = [at for at in indices if run.line_at(at) > run.line_at(dequeue_at)]
    move_loops = [at for at in below_dequeue if run.is_for_loop(at)]
    moves_begin_at = move_loops[0] if move_loops else dequeue_at + 1
    if ifs := _ifs_about_square(run, square, indices, moves_begin_at):
        # The last `if` refused the move. For `if is_valid(...)`, we blame a line of `is_valid`.
        return _deciding_line(run, if_at=ifs[-1])
    if move_loops:  # The loop never tried the move.
        return _early_exit_or_loop(run, indices, loop_at=move_loops[0])
    # With no loop, one line enqueues all the moves, unless an `if` prevents that.
    enqueues = [at for at in indices if run.trace[at].enqueued]
    return enqueues[0] if enqueues else run.last_if_or_first_line(indices)


def _early_exit_or_loop(run: AnalysedRun, indices: list[int], loop_at: int) -> int:
    for at in indices:
        came_from_loop_body = run.line_at(at - 1) > run.line_at(loop_at)
        if came_from_loop_body and _BREAK_OR_RETURN.search(run.code_at(at)):
            return at
    return loop_at


def _lines_in_search_function(run: AnalysedRun, visit: Visit) -> list[int]:
    first_loop = next(filter(run.is_for_loop, visit.trace_indices), visit.trace_indices[0])
    depth = run.trace[first_loop].depth
    return [at for at in visit.trace_indices if run.trace[at].depth == depth]


def _ifs_about_square(
    run: AnalysedRun, square: Square, indices: list[int], moves_begin_at: int
) -> list[int]:
    """Return those of `indices` that are `if` lines, and ran while the code considered `square`.

    The code begins to consider a square when it looks the square up, or computes its row and col.
    Up to the index `moves_begin_at`, any row and col belong to the current square, not a neighbour.
    """
    ifs = []
    is_considering = False
    previous_line = 0
    for at in indices:
        traced = run.trace[at]
        if is_considering and traced.line < previous_line:
            break  # The loop has gone back to its top, for the next move.
        previous_line = traced.line
        computed_square = at > moves_begin_at and _has_just_computed(run, at, square)
        if square in traced.reads or computed_square:
            is_considering = True
        if is_considering and run.code_at(at).startswith(("if", "elif")):
            ifs.append(at)
    return ifs


def _deciding_line(run: AnalysedRun, if_at: int) -> int:
    """Return the index of an `if` or, if it only calls a function, of the line that decided it."""
    is_back_from_call = run.trace[if_at - 1].depth > run.trace[if_at].depth
    if not (is_back_from_call and _ONLY_CALLS.match(run.code_at(if_at))):
        return if_at
    if run.code_at(if_at - 1) in ("return False", "return True"):
        return if_at - 2
    return if_at - 1


def _has_just_computed(run: AnalysedRun, at: int, square: Square) -> bool:
    """Say whether the variables that this line and the last assigned hold the square's numbers."""
    names = []
    for line in run.code_at(at - 1), run.code_at(at):
        if assignment := _ASSIGNMENT.match(line):
            names += re.findall(r"\w+", assignment[1])
    values = " ".join(run.trace[at].variables.get(name, "") for name in names)
    row, col = (number + run.replay.first_index for number in square)  # As the code numbers them.
    # Look for the row and then the col, each as a whole number with no minus sign.
    return bool(re.search(rf"(?<![\d-]){row}\D+(?<!-){col}(?!\d)", values))
