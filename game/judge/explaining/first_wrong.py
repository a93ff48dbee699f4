"""Finds the first moment at which failing code did what no right search would.

Right code may queue a barrier and drop it later, give a square too long a distance and mend it, or
leave squares out. So an oddity is not enough. The code must have gone on from a square that it
can't stand on, or miscounted its own moves, or lost every shortest way. Otherwise nothing is said.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from game.board import RIGHT, Board, Square, counted, name_of
from game.judge.explaining.moments import Replay, whole
from game.judge.explaining.routes import Run, Visit
from game.judge.results import Ending, FirstWrong

_MAX_SQUARES = 12_000  # The recorder follows no larger table.
_MANY_REPEATS = 20
_ONLY_CALLS = re.compile(r"(el)?if (not )?[\w.]+\([^()]*\):")


def first_wrong(replay: Replay, board: Board) -> FirstWrong | None:
    """Return the first wrong step, if the code failed on this board and the step is certain."""
    is_its_problem = replay.reply.problem and replay.reply.problem.moves == board.moves
    if not (replay.moments and is_its_problem) or board.barriers.size > _MAX_SQUARES:
        return None
    run = Run(replay, board)
    if replay.reply.answer == run.expected:
        return None
    return next(observations(run), None)


def observations(run: Run) -> Iterator[FirstWrong]:
    """Yield what the code was seen to do wrong, the best reason first."""
    certain = *_shared_rows(run), *_false_moves(run), *_miscounts(run)
    yield from sorted(certain, key=lambda wrong: wrong.step)
    reply = run.replay.reply
    if reply.is_endless:
        yield from _repeats(run)
    elif run.replay.is_cut:
        return
    elif reply.ending is Ending.CRASHED:
        yield from _crash(run)
    elif reply.answer == run.expected:
        return
    else:
        if run.replay.table and not run.counts_its_moves:
            yield from _wrong_table(run)
        yield from _end_of_search(run) if run.visits else _no_search(run)


def _moves(count: int) -> str:
    return counted(count, "move")


def _shared_rows(run: Run) -> Iterator[FirstWrong]:
    """One assignment changed a whole col of a table."""
    for at, moment in enumerate(run.moments):
        writes = [write for write in moment.writes if not write.is_initial]
        is_col = len({(write.table, write.square[1]) for write in writes}) == 1 < len(writes)
        if is_col and re.fullmatch(r"[\w.]+\[.*\]\[[^=]*\] *=[^=]*", run.code_at(at)):
            table = writes[0].table
            message = (
                f"The rows of {table} are one and the same list: line {moment.line} set one "
                f"square, and {len(writes)} changed, all in col {writes[0].square[1]}."
            )
            yield run.step(next(run.writes(table))[0], writes[-1].square, message)
            return


def _false_moves(run: Run) -> Iterator[FirstWrong]:
    """It made a move that the problem doesn't allow, and didn't take it back."""
    verb = "queued" if run.replay.has_queue else "went to"
    answer = run.replay.reply.answer or 0
    is_too_few = answer > 0 and not 0 <= run.expected <= answer
    for visit in run.visits:
        is_last = visit.square == run.goal or (visit is run.owners[-1] and run.replay.has_queue)
        is_used = visit.has_children or (
            is_too_few and is_last and visit.moves in (answer, answer - 1)
        )
        if visit.parent is None:
            if is_too_few and not run.board.is_open(visit.square):
                message = f"It set out from {name_of(visit.square)}, which is a barrier."
                yield run.step(visit.queued, visit.square, message)
            continue
        if not run.board.is_open(visit.square):
            why = "a barrier" if run.board.contains(visit.square) else "off the board"
            if min(visit.square) + run.replay.shift < 0:
                why += ". In Python a negative index is no error, and counts from the end"
        else:
            why, is_used = f"not one move from {name_of(visit.parent.square)}", not visit.is_move
        if is_used:
            message = f"It {verb} {name_of(visit.square)}, which is {why}."
            yield run.step(visit.queued, visit.square, message)


def _miscounts(run: Run) -> Iterator[FirstWrong]:
    """Its count is more than the moves that it made, or fewer than any way takes."""
    truth, wrong = run.truth[run.start], []
    if run.replay.reply.answer is None or min(run.replay.reply.answer, run.expected) < 0:
        return  # Then its count is not what is wrong.
    for name, counts in run.counts.items():
        base = counts[0].value
        false = [
            each
            for each in counts
            if each.square in truth
            and not min(truth[each.square], each.moves) <= each.value - base <= each.moves
        ]
        if not false:
            return  # This one is a true count, so the others may be something else.
        wrong.append((name, base, false[0]))
    if wrong:
        name, base, count = min(wrong, key=lambda each: each[0].startswith("later"))
        square, right = name_of(count.square), count.moves + base
        message = f"It gave {square} distance {count.value}, where its way there makes it {right}."
        if "counter" in name:
            if newest := next(_newest_first(run), None):
                yield newest  # The count is right for a queue.
                return
            message = (
                f"Its count, {name.split()[-1]}, was {count.value} when it took {square}, "
                f"but should be {right}: it did not go up once for each layer."
            )
        yield run.step(count.moment, count.square, message)


def _repeats(run: Run) -> Iterator[FirstWrong]:
    """It ran away, and it works on squares again with nothing to gain."""
    takes = sorted(((at, v) for v in run.visits for at in v.takes), key=lambda each: each[0])
    done: dict[tuple[Square, Square], Visit] = {}
    if len(takes) < len({visit.square for _, visit in takes}) + _MANY_REPEATS:
        return
    for at, visit in takes:
        square, earlier = name_of(visit.square), done.get((visit.root, visit.square))
        is_repeat = earlier is not visit and visit.has_children
        if earlier is visit and len(visit.takes) > 2 and at == visit.takes[1]:
            message = f"It took {square} a second time, though it queued it only once."
            yield run.step(at, visit.square, message)
        elif earlier and is_repeat and earlier.moves <= visit.moves:
            was_waiting = run.replay.has_queue and earlier.takes[0] > visit.queued
            verb = "queued" if run.replay.has_queue else "went to"
            when = "while it was still waiting" if was_waiting else "by no shorter a way"
            message = f"It {verb} {square} again, {when}, and searched on from it again."
            yield run.step(visit.queued, visit.square, message, "late-marking" * was_waiting)
        elif visit.has_children or not earlier:
            done[visit.root, visit.square] = visit


def _crash(run: Run) -> Iterator[FirstWrong]:
    reply = run.replay.reply
    at = max((at for at, each in enumerate(run.moments) if each.line == reply.line), default=None)
    if at is None:
        return
    moment, error = run.moments[at], reply.message.split(":")[0].rstrip(".")
    if error == "IndexError" and moment.reads and not run.board.contains(moment.reads[-1]):
        square = moment.reads[-1]
        yield run.step(at, square, f"It read {name_of(square)}, which is off the board.")
    named = dict.fromkeys(re.findall(r"(?<![.\w])(?:self\.)?\w+", run.code_at(at)))
    values = [f"{name} = {moment.variables[name]}" for name in named if name in moment.variables]
    if values:
        yield run.step(at, None, f"It raised {error} with {', '.join(values[:5])}.")


def _no_search(run: Run) -> Iterator[FirstWrong]:
    """Say so if it returned a constant before any loop ran."""
    code = [run.code_at(at) for at in range(len(run.moments))]
    has_searched = len({each.line for each in run.moments}) < len(code) / 2
    has_searched |= any(line.startswith(("for ", "while ")) for line in code)
    if not has_searched and re.match(r"(if .*)?return -?\d+\s*(#|$)", code[-1]):
        message = f"It returned {run.replay.returned} before it began to search."
        yield run.step(_led_out(run, "if", "elif"), None, message)


def _end_of_search(run: Run) -> Iterator[FirstWrong]:
    """Compare the answer with what the search had found by then."""
    answer, last = run.replay.reply.answer, run.owners[-1]
    goal = "the destination" if run.goal == run.board.destination else "the source"
    arrivals = [visit.moves for visit in run.visits if visit.square == run.goal]
    gave_up = (answer or 0) < 0 or run.replay.returned in ("None", "inf")
    if not any(visit.takes for visit in run.visits):
        if run.expected > 0:
            yield run.last_step(None, "It took nothing from its queue")
        return
    if len(run.roots) > 1:
        yield from _end_of_two_searches(run)
        return
    if last and not gave_up and run.goal in run.neighbours(last.square, run.start):
        arrivals += [last.moves + 1] * (not arrivals)  # It may answer without queueing the goal.
    is_counted = run.counts_its_moves or not (gave_up or run.replay.table)
    if not arrivals and not gave_up and last and run.replay.has_queue and _ends_in_loop(run):
        where = f"It was at {name_of(last.square)} and had not reached {goal}"
        yield run.last_step(last.square, where, _led_out(run, "if", "elif"))
    elif run.expected < 0:
        if not arrivals:
            yield run.last_step(None, f"It never reached {goal}")
    elif is_counted and run.expected in arrivals and answer not in arrivals:
        counts = next(iter(run.counts.values()), [])
        held = [count.value for count in counts if count.square == run.goal]
        if held and held[0] == run.returned_count and not any("counter" in e for e in run.counts):
            yield _began_at(run, counts[0].moment, run.start, counts[0].value)
        if gave_up:
            yield from _missed_goal(run, goal)
        yield run.last_step(run.goal, f"It reached {goal} in {_moves(run.expected)}")
    elif run.counts_its_moves or (gave_up and not arrivals):
        if answer in arrivals:
            yield from _newest_first(run)
        yield from _lost_way(run)
    elif gave_up:
        yield run.last_step(run.goal, f"It came to {goal}")


def _began_at(run: Run, at: int, start: Square, base: int) -> FirstWrong:
    answer = f"{run.returned_count} for a way of {_moves(run.expected)}"
    return run.step(at, start, f"It began counting at {base}, and so returned {answer}.")


def _missed_goal(run: Run, goal: str) -> Iterator[FirstWrong]:
    """It queued its goal, but gave up before taking it, or tested it and went on."""
    visit = next((each for each in run.visits if each.square == run.goal), None)
    if visit is None or not run.replay.has_queue:
        return
    if not visit.takes and any(queue.size for queue in run.moments[-1].queues):
        message = f"It gave up while {goal} was waiting in its queue."
        yield run.step(_led_out(run, "break"), run.goal, message)
    for at in visit.moments[:-1]:
        line = run.moments[at].line
        if run.code_at(at).startswith("for ") and at > visit.takes[0]:
            return
        # A test that guards the return of a count can only be its test for the goal.
        guards = re.match(r"\s*if .*:\s*return +[a-z]", " ".join(run.source[line : line + 2]))
        if guards and run.moments[at + 1].line > line + 1:
            message = f"It took {goal}, {name_of(run.goal)}, but this test did not stop it there."
            yield run.step(at, run.goal, message)


def _led_out(run: Run, *starts: str) -> int:
    """Return the moment before its `return` if that line starts so, or else the `return`."""
    return len(run.moments) - 1 - (len(run.moments) > 1 and run.code_at(-2).startswith(starts))


def _ends_in_loop(run: Run) -> bool:
    """Say whether its last line is inside the loop that takes squares."""
    take = max(at for visit in run.visits for at in visit.takes)
    return run.indent_at(-1) > run.indent_at(take)


def _end_of_two_searches(run: Run) -> Iterator[FirstWrong]:
    reached = {(visit.root, visit.square): visit.moves for visit in reversed(run.visits)}
    ways = {
        visit.moves + 1 + reached[other, square]
        for visit in run.visits
        for other in (run.roots - {visit.root} if visit.takes else ())
        for square in run.neighbours(visit.square, visit.root)
        if (other, square) in reached
    }
    if run.expected in ways and (run.replay.reply.answer or 0) >= 0:
        yield run.last_step(None, f"It joined its two searches in {_moves(run.expected)}")
    elif run.expected < 0 and not ways:
        yield run.last_step(None, "It never joined its two searches")


def _newest_first(run: Run) -> Iterator[FirstWrong]:
    takes = sorted((each for each in run.visits if each.takes), key=lambda each: each.takes[0])
    for visit in takes if run.replay.order == "stack" else ():
        at = visit.takes[0]
        for older in run.visits:
            waits = older.queued < at and not (older.takes and older.takes[0] < at)
            if waits and older.moves < visit.moves and run.board.is_open(older.square):
                message = (
                    f"It took the newest square, {name_of(visit.square)}, {_moves(visit.moves)} "
                    f"out, while {name_of(older.square)}, only {_moves(older.moves)} out, still "
                    "waited. That is a stack; a queue gives up its oldest."
                )
                yield run.step(at, visit.square, message, "stack")
                return


def _lost_way(run: Run) -> Iterator[FirstWrong]:
    """Find the farthest that it got along a shortest way, and say why it got no farther."""
    truth = run.truth[run.start]
    good = [
        visit
        for visit in run.visits
        if run.is_on_shortest_way(visit.square)
        and (visit.moves == truth[visit.square] or not run.counts_its_moves)
    ]
    visit = max(good, key=lambda e: (truth[e.square], e.has_children or not e.takes, -e.queued))
    if not visit.takes:
        yield _never_taken(run, visit)
        return
    for near in run.neighbours(visit.square, run.start):
        if run.is_on_shortest_way(near) and truth[near] > truth[visit.square]:
            yield _passed_over(run, visit, near)


def _never_taken(run: Run, visit: Visit) -> FirstWrong:
    """An entry on a shortest way was dropped from the queue, or still waited at the end."""
    square, last = name_of(visit.square), run.owners[-1]

    def is_waiting(at: int) -> bool:
        queues = run.moments[at].queues
        listed = [entry.square for queue in queues for entry in queue.entries]
        return visit.square in listed or len(listed) < sum(queue.size for queue in queues)

    if not is_waiting(-1):
        at = max(filter(is_waiting, range(len(run.moments))), default=visit.queued - 1) + 1
        return run.step(at, visit.square, f"It dropped {square} from its queue, untaken.")
    waited = f"{square}, on a way of {_moves(run.expected)}, was still waiting"
    if last and last.square == run.goal:
        message = f"It took {name_of(run.goal)}, {_moves(last.moves)} out, while {waited}."
        return run.step(last.takes[0], visit.square, message)
    message = f"It returned {run.replay.returned} while {waited}."
    return run.step(_led_out(run, "break"), visit.square, message)


def _passed_over(run: Run, visit: Visit, square: Square) -> FirstWrong:
    here, there = name_of(visit.square), name_of(square)
    longer = next((each for each in run.visits if each.square == square), None)
    if longer:
        message = (
            f"It reached {there} in {_moves(longer.moves)}, and never went there from {here}, "
            f"which takes only {visit.moves + 1}."
        )
        lesson = "stack" * (run.replay.order == "recursion")
        return run.step(_turned_away(run, visit, square), square, message, lesson)
    for at, write in run.writes():
        is_searching = run.owners[at] and at <= visit.moments[-1]
        if write.square == square and is_searching and not write.is_initial:
            message = f"It marked {there} in {write.table}, but never went there."
            return run.step(at, square, message)
    message = f"At {here} it passed over {there}, which is open and was never reached."
    return run.step(_turned_away(run, visit, square), square, message)


def _turned_away(run: Run, visit: Visit, square: Square) -> int:
    """Return the moment of the test that turned a square away, or else of the loop that should
    have come to it."""
    looping = (at for at in visit.moments if run.code_at(at).startswith("for "))
    depth = run.moments[next(looping, visit.moments[0])].depth
    own = [at for at in visit.moments if run.moments[at].depth == depth]
    row, col = (number + run.replay.shift for number in square)
    numbers = re.compile(rf"(?<![\d-]){row}\D+(?<!-){col}(?!\d)")
    loops = [at for at in own[1:] if run.code_at(at).startswith("for ")]
    loops = [at for at in loops if run.moments[at].line > run.moments[own[0]].line]
    tests, has_come = [], False
    for before, at in zip([own[0], *own], own, strict=False):
        moment = run.moments[at]
        if moment.line < run.moments[before].line and has_come:
            break
        is_named = at > min(loops, default=own[0] + 1) and _has_just_named(run, at, numbers)
        has_come = has_come or square in moment.reads or is_named
        if has_come and run.code_at(at).startswith(("if", "elif")):
            tests.append(at)
    exits = [at for at in own if re.search(r"\b(break|return)\b", run.code_at(at))]
    exits = [at for at in exits if loops and run.moments[at - 1].line > run.moments[loops[0]].line]
    others = [at for at in own if run.code_at(at).startswith("if")]
    pushes = [at for at in own if run.moments[at].queued]
    for at in tests[-1:]:
        if run.moments[at - 1].depth > depth and _ONLY_CALLS.match(run.code_at(at)):
            # A helper decided it, by its `return` or by the test before that.
            is_guarded = run.code_at(at - 1) in ("return False", "return True")
            return at - 1 - is_guarded
    return (tests[-1:] or exits[:1] or loops[:1] or pushes[:1] or others[-1:] or own)[0]


def _has_just_named(run: Run, at: int, numbers: re.Pattern[str]) -> bool:
    """Say whether the variables that this line and the last assigned hold a square's numbers."""
    moment = run.moments[at]
    lines = [run.code_at(each) for each in (at - 1, at)]
    targets = [found[1] for line in lines if (found := re.match(r"([\w, ()]+)\+?=[^=]", line))]
    names = re.findall(r"\w+", " ".join(targets))
    return bool(numbers.search(" ".join(moment.variables.get(name, "") for name in names)))


def _wrong_table(run: Run) -> Iterator[FirstWrong]:
    """Compare its finished table with the true distances, where those decide the answer."""
    if (counting := _counting_of_table(run)) is None:
        return
    (start, base), cells, held = counting, run.cells, run.held
    goal, truth = run.ends[start == run.ends[0]], run.truth[start]
    has_way = held.get(goal) in range(base, run.board.barriers.size)
    if has_way and run.returned_count is not None:
        yield from _too_low(run, start, base)
    if run.expected < 0:
        if goal in cells and not has_way:
            yield run.last_step(goal, f"It found no way to {name_of(goal)}")
        return
    right = {start} | {e for e in cells if run.is_on_shortest_way(e) and held[e] == truth[e] + base}
    known = max(sorted(right), key=truth.__getitem__)
    if known == goal and goal in cells:
        if base and start in cells and run.returned_count == held[goal]:
            yield _began_at(run, cells[start][0], start, base)
        yield run.last_step(goal, f"Its table holds {held[goal]} for {name_of(goal)}")
    lost = [
        (here, near)
        for here in sorted(right, key=lambda square: (-truth[square], square))
        for near in run.neighbours(here, start)
        if near in cells and near not in right and run.is_on_shortest_way(near)
        if truth[near] > truth[here] and (here == known or not cells[near][1].is_initial)
    ]
    # A wrong number comes before a square that was merely left out, and the earliest comes first.
    for here, near in sorted(lost, key=lambda e: (cells[e[1]][1].is_initial, cells[e[1]][0])):
        yield from _left_wrong(run, here, near, truth[near] + base)


def _counting_of_table(run: Run) -> tuple[Square, int] | None:
    """Return the end that its table counts from and the number there, as the sample shows them."""
    sample = run.sample or run
    held = sample.held
    agreements = {
        (end, base): sum(held.get(at) == far + base for at, far in sample.truth[square].items())
        for end, square in enumerate(sample.ends)
        for base in (0, 1)
        if held.get(square, base) == base  # A recursion may leave its end out.
    }
    for end, base in sorted(agreements, key=lambda way: -agreements[way])[:1]:
        is_returned = sample.ends[end] in held and f"{run.replay.table}[" in run.code_at(-1)
        if is_returned or agreements[end, base] > 2:
            return run.ends[end], base
    return None


def _too_low(run: Run, start: Square, base: int) -> Iterator[FirstWrong]:
    """If its goal's number is too low, follow such numbers back to where they began."""
    truth, square = run.truth[start], run.ends[start == run.ends[0]]
    goal, held = square, run.held

    def is_too_low(at: Square, value: int) -> bool:
        is_set = held.get(at) == value >= base and not run.cells[at][1].is_initial
        return is_set and (at not in truth or value < truth[at] + base)

    value = held[goal] or 0
    if not is_too_low(goal, value):
        return
    while earlier := [at for at in run.neighbours(square, goal) if is_too_low(at, value - 1)]:
        square, value = earlier[0], value - 1
    at = run.cells[square][0]
    if square in truth:
        why = f"where the truth is {truth[square] + base}"
    else:
        why = "though no way leads there" if run.board.is_open(square) else "though it is a barrier"
    for read in [each for each in run.moments[at].reads if not run.board.contains(each)][:1]:
        why += f", after reading {name_of(read)}, which is off the board"
    yield run.step(at, square, f"It gave {name_of(square)} distance {value}, {why}.")


def _left_wrong(run: Run, known: Square, square: Square, right: int) -> Iterator[FirstWrong]:
    """Blame its loops, or the last value written, or the place where one should have been."""
    (at, write), here, there = run.cells[square], name_of(known), name_of(square)
    is_distance = run.held[square] in range(run.board.barriers.size)
    left = f"at {write.text}" if is_distance or not write.is_initial else "with no distance"
    message = f"It left {there} {left}, though one move from {here} makes it {right}."
    turns = _turns(run)
    loops = [at for at in range(len(run.moments)) if run.code_at(at).startswith("for ")]
    # A table is filled from the squares behind a loop's own, or into the squares ahead of it.
    own = square if _writes_own_cell(run.sample or run) else known
    spans = [turns[each] for each in (square, known) if each in turns]
    if write.is_initial and loops and own not in turns and _turns(run.sample or run):
        message += f" Its loops never came to {name_of(own)}."
        yield run.step(_short_loop(run, loops, own), square, message)
    elif len(spans) == 2 and known in run.cells and run.cells[known][0] > min(e[-1] for e in spans):
        message += f" Its loops had gone past before {here} had its number."
        outermost = min((at for at in reversed(loops) if at < spans[0][0]), key=run.indent_at)
        yield run.step(outermost, square, message, "dp-by-rows" * (run.board.moves == RIGHT))
    elif not write.is_initial:
        yield run.step(at, square, message)
    elif turn := turns.get(own):
        assigns = re.compile(rf"{re.escape(write.table)}\[.*\] *= ")
        tried = [at for at in turn if own == square and assigns.search(run.code_at(at))]
        tests = [at for at in turn if run.code_at(at).startswith("if")]
        yield run.step((tried[:1] or tests[-1:] or turn)[0], square, message)


def _turns(run: Run) -> dict[Square, range]:
    """Return the moments that its loops last spent on each square."""
    starts = [(at, each.cell) for at, each in enumerate(run.moments) if each.cell]
    ends = [*(at for at, _ in starts[1:]), len(run.moments)]
    return {cell: range(at, end) for (at, cell), end in zip(starts, ends, strict=False)}


def _writes_own_cell(run: Run) -> bool:
    turns = _turns(run)
    return any(at in turns.get(write.square, ()) for at, write in run.writes(run.replay.table))


def _short_loop(run: Run, loops: list[int], missed: Square) -> int:
    """Return the moment of a `break`, or else of the loop that left out a square's row or col."""
    breaks = [at for at in range(len(run.moments)) if run.code_at(at).endswith("break")]
    values, shift = defaultdict[int, set[int | None]](set), run.replay.shift
    for at in loops:
        moment, name = run.moments[at], run.code_at(at).split()[1]
        if name in moment.variables:
            values[moment.line].add(whole(moment.variables[name]))
    covered = [{cell[axis] + shift for cell in _turns(run)} for axis in (0, 1)]
    short = [each for each, at in zip(covered, missed, strict=True) if at + shift not in each]
    return (breaks or [at for at in loops if values[run.moments[at].line] in short] or loops)[-1]
