"""Finds the first moment at which failing code did what no right search would.

Right code may queue a barrier and drop it later, give a square too long a distance and mend it, or
leave squares out. So an oddity is not enough. The code must have gone on from a square that it
can't stand on, or miscounted its own moves, or lost every shortest way. Otherwise nothing is said.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.board import Board, Square, counted, name_of
from game.judge.recording import Entry, Replay, Write, whole
from game.judge.results import Ending, FirstWrong

_MAX_SQUARES = 12_000  # the recorder follows no larger table


@dataclass(frozen=True)
class WrongStep(FirstWrong):
    lesson: str | None = None  # the name of the bundled lesson on that mistake


def first_wrong(replay: Replay, board: Board) -> WrongStep | None:
    """Return the first wrong step, if the code failed on this board and the step is certain."""
    if not replay.moments or board.barriers.size > _MAX_SQUARES:
        return None
    run = _Run(replay, board)
    if replay.reply.answer == run.expected:
        return None
    return next(observations(run), None)


def observations(run: "_Run") -> Iterator[WrongStep]:
    """Yield what the code was seen to do wrong, the best reason first."""
    yield from sorted([*_false_moves(run), *_miscounts(run)], key=lambda wrong: wrong.step)
    reply = run.replay.reply
    if reply.ran_away or reply.ending is Ending.TOO_DEEP:
        yield from _repeats(run)
    elif run.replay.is_cut:
        return
    elif reply.ending is Ending.CRASHED:
        yield from _crash(run)
    elif reply.answer == run.expected:
        return
    elif run.counts_its_moves:
        yield from _end_of_search(run)
    elif run.replay.table:
        yield from _wrong_table(run)
    elif run.visits:
        yield from _end_of_search(run)
    else:
        yield from _no_search(run)


@dataclass(eq=False)
class _Visit:
    """One entry of the queue, or one call of the recursion, and how the code came to it."""

    square: Square
    entry: Entry
    queued: int  # the moment
    parent: "_Visit | None"
    root: Square  # the endpoint that it set out from
    moves: int  # that it made to get here
    is_move: bool = True  # from its parent
    takes: list[int] = field(default_factory=list)
    moments: list[int] = field(default_factory=list)  # spent on it
    has_children: bool = False


class _Count(NamedTuple):
    """A number that the code held for a square which it had reached in so many moves."""

    moment: int
    square: Square
    value: int
    moves: int


class _Run:
    """A replay, with the code's own route to each square and the true distances."""

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay, self.board, self.moments = replay, board, replay.moments
        self.source = ["", *replay.source.split("\n")]
        self.ends = board.source, board.destination
        self.truth = {end: self._distances(end) for end in self.ends}
        is_open = board.is_open(board.destination)
        self.expected = self.truth[board.source].get(board.destination, -1) if is_open else -1
        self.visits: list[_Visit] = []
        self.owners: list[_Visit | None] = []  # of each moment
        if not self._follow():
            self.visits, self.owners = [], [None] * len(self.moments)
        self.roots = {visit.root for visit in self.visits}
        self.start, self.goal = self.ends[::-1] if self.roots == {self.ends[1]} else self.ends
        self.sample = replay.sample and _Run(replay.sample[1], replay.sample[0])
        self.counts = self._counts()
        self.counts_its_moves = bool(self.visits) and (replay.has_queue or bool(self.counts))

    def neighbours(self, square: Square, root: Square) -> list[Square]:
        """Return where one move leads. A search from the destination makes its moves backwards."""
        sign = 1 if root == self.board.source else -1
        return [(square[0] + sign * r, square[1] + sign * c) for r, c in self.board.moves.steps]

    def _distances(self, root: Square) -> dict[Square, int]:
        distances, queue = {root: 0}, [root]
        for square in queue:
            for near in self.neighbours(square, root):
                if near not in distances and self.board.is_open(near):
                    distances[near] = distances[square] + 1
                    queue.append(near)
        return distances

    def _follow(self) -> bool:
        """Join each entry to the one that it came from. Say whether all are accounted for."""
        by_square, calls = defaultdict[Square, list[_Visit]](list), dict[int, _Visit]()
        current, is_recursive = None, self.replay.order == "recursion"
        for at, moment in enumerate(self.moments):
            taken = moment.taken
            if is_recursive:
                while calls and next(reversed(calls)) > moment.depth - bool(taken):
                    calls.popitem()
                current = next(reversed(calls.values()), None)
            for entry in [taken] if taken and is_recursive else moment.queued:
                if entry.square and (current or entry.square in self.ends):
                    self.visits.append(self._visit(entry.square, entry, at, current, by_square))
                    by_square[entry.square].append(self.visits[-1])
            if taken and taken.square:
                if not (same := by_square[taken.square]):
                    return False
                same = same[-1:] if is_recursive else same
                current = max(same, key=lambda each: (each.entry == taken, not each.takes))
                current.takes.append(at)
                calls |= {moment.depth: current} if is_recursive else {}
            self.owners.append(current)
            if current:
                current.moments.append(at)
        return True

    def _visit(
        self,
        square: Square,
        entry: Entry,
        at: int,
        current: _Visit | None,
        by_square: dict[Square, list[_Visit]],
    ) -> _Visit:
        if current is None:
            return _Visit(square, entry, at, None, square, 0)
        if square == current.square:
            return _Visit(square, entry, at, current.parent, current.root, current.moves)
        parents = [current]
        if self.replay.has_queue:  # a whole layer may be queued after its last square
            behind = self.neighbours(square, self.ends[current.root == self.ends[0]])
            layer = (each for near in behind for each in by_square[near] if each.takes)
            parents += [e for e in layer if (e.moves, e.root) == (current.moves, current.root)]
        joined = [each for each in parents if square in self.neighbours(each.square, each.root)]
        parent = (joined or parents)[0]
        parent.has_children = True
        return _Visit(square, entry, at, parent, parent.root, parent.moves + 1, bool(joined))

    def _counts(self) -> dict[str, list[_Count]]:
        """Return the numbers that may be its count of moves: those that it ends by returning."""
        found = defaultdict[str, list[_Count]](list)
        if len(self.roots) != 1:
            return {}
        for visit in self.visits:
            for slot, value in enumerate(visit.entry.others):
                found[f"{slot}"].append(_Count(visit.queued, visit.square, value, visit.moves))
        if self.replay.has_queue:
            found |= self._counts_in_table() | self._counters()
        runs = [run for run in (self, self.sample) if run and run.returned_count is not None]

        def is_returned(name: str, run: _Run) -> bool:
            if run is not self:
                return name in run.counts
            ends = (self.goal, *self.neighbours(self.goal, self.goal))
            held = {count.value for count in found[name] if count.square in ends}
            return any(0 <= (self.returned_count or 0) - value <= 1 for value in held)

        return {
            name: counts
            for name, counts in found.items()
            if counts and counts[0].moves == 0 and abs(counts[0].value) <= 1
            if runs and all(is_returned(name, run) for run in runs)
        }

    @property
    def returned_count(self) -> int | None:
        return whole(self.replay.returned or "") if (self.replay.reply.answer or 0) > 0 else None

    def _counts_in_table(self) -> dict[str, list[_Count]]:
        counts: list[_Count] = []
        first = {visit.square: visit for visit in reversed(self.visits)}
        for at, write in self.writes(self.replay.table):
            value, owner, visit = whole(write.text), self.owners[at], first.get(write.square)
            if value is None or visit is None:
                continue
            if owner is None:
                counts = [_Count(at, write.square, value, 0)] if visit.moves == 0 else counts
            elif not write.is_initial and value >= 0:
                moves = owner.moves + (write.square != owner.square)
                counts.append(_Count(at, write.square, value, moves))
        return {"table": counts}

    def _counters(self) -> dict[str, list[_Count]]:
        """Read each variable that it counts up and returns, as it takes a square and just after."""
        text = self.replay.source
        returned = set(re.findall(r"\breturn +([\w.]+)", text))
        counters = returned & set(re.findall(r"([\w.]+) *(?:\+=|= *\1 *\+)", text))
        found, changes = defaultdict(list), dict[str, int]()
        for at, moment in enumerate(self.moments):
            changes |= dict.fromkeys(counters.intersection(moment.changed), at)
            if owner := self.owners[at]:
                when = {owner.takes[0]: "", owner.takes[0] + 2: "later "}.get(at)
                for name in changes if when is not None else ():
                    if (value := whole(moment.variables.get(name, ""))) is not None:
                        count = _Count(changes[name], owner.square, value, owner.moves)
                        found[f"{when}counter {name}"].append(count)
        return found

    def writes(self, table: str | None = None) -> Iterator[tuple[int, Write]]:
        for at, moment in enumerate(self.moments):
            yield from ((at, each) for each in moment.writes if table in (None, each.table))

    def code_at(self, moment: int) -> str:
        return self.source[self.moments[moment].line].strip()

    def step(self, at: int, square: Square | None, message: str, lesson: str = "") -> WrongStep:
        return WrongStep(self.moments[at].line, message, at, square, lesson or None)

    def last_step(self, square: Square | None, seen: str) -> WrongStep:
        message = f"{seen}, but returned {self.replay.returned}."
        return self.step(len(self.moments) - 1, square, message)

    def is_on_shortest_way(self, square: Square) -> bool:
        far = [truth.get(square) for truth in self.truth.values()]
        return None not in far and sum(filter(None, far)) == self.expected


def _moves(count: int) -> str:
    return counted(count, "move")


def _false_moves(run: _Run) -> Iterator[WrongStep]:
    """It made a move that the problem doesn't allow, and didn't take it back."""
    verb = "queued" if run.replay.has_queue else "went to"
    says_too_few = run.returned_count is not None and not 0 <= run.expected <= run.returned_count

    def fault(visit: _Visit, board: Board) -> str:
        if not board.contains(visit.square):
            return "off the board"
        return "a barrier" if visit.parent and not board.is_open(visit.square) else ""

    stood_on = {
        fault(visit, each.board)
        for each in filter(None, (run, run.sample))
        for visit in each.visits
        if visit.has_children or (each is run and says_too_few and visit.square == run.goal)
    }
    for visit in run.visits:
        square, why = name_of(visit.square), fault(visit, run.board)
        if visit.parent and not visit.is_move and not why:
            why = f"not one move from {name_of(visit.parent.square)}"
        elif not why or why not in stood_on:
            continue
        yield run.step(visit.queued, visit.square, f"It {verb} {square}, which is {why}.")
        return


def _miscounts(run: _Run) -> Iterator[WrongStep]:
    """Its count is more than the moves that it made, or fewer than any way takes."""
    truth, wrong = run.truth[run.start], []
    for name, counts in run.counts.items():
        base = counts[0].value
        for count in counts:
            least = truth.get(count.square)
            if least is not None and not least <= count.value - base <= count.moves:
                wrong.append((name, base, count))
                break
        else:
            return  # this one is a true count, so the others may be something else
    if wrong:
        name, base, count = min(wrong, key=lambda each: each[0].startswith("later"))
        square, right = name_of(count.square), count.moves + base
        if "counter" in name:
            message = (
                f"Its count, {name.split()[-1]}, stood at {count.value} when it took {square}, "
                f"where {right} is right: it did not go up once for each layer."
            )
        else:
            message = (
                f"It gave {square} distance {count.value}, where its way there makes it {right}."
            )
        yield run.step(count.moment, count.square, message)


def _repeats(run: _Run) -> Iterator[WrongStep]:
    """It ran away, and it works on squares again with nothing to gain."""
    takes = sorted(((at, v) for v in run.visits for at in v.takes), key=lambda each: each[0])
    done: dict[tuple[Square, Square], _Visit] = {}
    if len(takes) < 3 * len({visit.square for visit in run.visits}):
        return
    for at, visit in takes:
        square, earlier = name_of(visit.square), done.get((visit.root, visit.square))
        if earlier is visit and len(visit.takes) > 2 and at == visit.takes[1]:
            message = f"It took {square} a second time, though it queued it only once."
            yield run.step(at, visit.square, message)
        elif (
            earlier and earlier is not visit and earlier.moves <= visit.moves and visit.has_children
        ):
            was_waiting = run.replay.has_queue and earlier.takes[0] > visit.queued
            verb = "queued" if run.replay.has_queue else "went to"
            when = "while it was still waiting" if was_waiting else "by no shorter a way"
            message = f"It {verb} {square} again, {when}, and searched on from it again."
            yield run.step(visit.queued, visit.square, message, "late-marking" * was_waiting)
        elif visit.has_children or not earlier:
            done[visit.root, visit.square] = visit


def _crash(run: _Run) -> Iterator[WrongStep]:
    reply = run.replay.reply
    at = max((at for at, each in enumerate(run.moments) if each.line == reply.line), default=None)
    if at is None:
        return
    moment, error = run.moments[at], reply.message.split(":")[0].rstrip(".")
    if error == "IndexError" and moment.reads and not run.board.contains(moment.reads[-1]):
        square = moment.reads[-1]
        yield run.step(at, square, f"It read {name_of(square)}, which is off the board.")
    named = dict.fromkeys(re.findall(r"(?:self\.)?\w+", run.code_at(at)))
    values = [f"{name} = {moment.variables[name]}" for name in named if name in moment.variables]
    if values:
        yield run.step(at, None, f"It raised {error} with {', '.join(values[:5])}.")


def _no_search(run: _Run) -> Iterator[WrongStep]:
    lines = [moment.line for moment in run.moments if moment.depth == 1]
    has_loop = any(run.code_at(at).startswith(("for ", "while ")) for at in range(len(run.moments)))
    if (
        not has_loop
        and len(lines) == len(set(lines))
        and re.match(r"(if .*)?return -?\d+\s*(#|$)", run.code_at(-1))
    ):
        at = len(run.moments) - 1 - (len(lines) > 2 and run.code_at(-2).startswith(("if", "elif")))
        yield run.step(at, None, f"It returned {run.replay.returned} before it began to search.")


def _end_of_search(run: _Run) -> Iterator[WrongStep]:
    """Compare the answer with what the search had found by then."""
    answer, last = run.replay.reply.answer, run.owners[-1]
    goal = "the destination" if run.goal == run.board.destination else "the source"
    arrivals = [visit.moves for visit in run.visits if visit.square == run.goal]
    gave_up = answer is None or answer < 0
    if not any(visit.takes for visit in run.visits):
        if run.expected > 0:
            yield run.last_step(None, "It took nothing from its queue")
        return
    if len(run.roots) > 1:
        yield from _end_of_two_searches(run)
        return
    if last and not gave_up and run.goal in run.neighbours(last.square, run.start):
        arrivals += [last.moves + 1] * (not arrivals)  # it may answer without queueing the goal
    if run.expected < 0:
        if not arrivals:
            yield run.last_step(None, f"It never reached {goal}")
    elif run.counts_its_moves and run.expected in arrivals and answer not in arrivals:
        counts = next(iter(run.counts.values()), [])
        held = [count.value for count in counts if count.square == run.goal]
        if held and held[0] == run.returned_count and not any("counter" in e for e in run.counts):
            message = (
                f"It began counting at {counts[0].value}, and so returned {held[0]} "
                f"for a way of {_moves(run.expected)}."
            )
            yield run.step(counts[0].moment, run.start, message)
        yield run.last_step(run.goal, f"It reached {goal} in {_moves(run.expected)}")
    elif not arrivals and not gave_up and last and run.replay.has_queue and _ends_in_loop(run):
        where = f"It was at {name_of(last.square)} and had not reached {goal}"
        yield run.last_step(last.square, where)
    elif run.counts_its_moves or (gave_up and not arrivals):
        if answer in arrivals:
            yield from _newest_first(run)
        yield from _lost_way(run)


def _ends_in_loop(run: _Run) -> bool:
    """Say whether its last line is inside the loop that takes squares."""
    take = max(at for visit in run.visits for at in visit.takes)
    taking, ending = (run.source[run.moments[at].line] for at in (take, -1))
    return len(ending) - len(ending.lstrip()) > len(taking) - len(taking.lstrip())


def _end_of_two_searches(run: _Run) -> Iterator[WrongStep]:
    reached = {(visit.root, visit.square): visit.moves for visit in reversed(run.visits)}
    for visit in run.visits:
        other = run.ends[visit.root == run.ends[0]]
        for square in run.neighbours(visit.square, visit.root) if visit.takes else ():
            is_shortest = reached.get((other, square)) == run.expected - visit.moves - 1
            if is_shortest and run.returned_count is not None:
                seen = f"Its two searches were joined by a way of {_moves(run.expected)}"
                yield run.last_step(square, seen)
    if run.expected < 0:
        yield run.last_step(None, "Its two searches never met")
    elif run.returned_count is None:
        takes = [visit for visit in run.visits if visit.takes and visit is not run.owners[-1]]
        seen_by_either = {square for _, square in reached}
        for visit in takes:
            for square in run.neighbours(visit.square, visit.root):
                if square not in seen_by_either and run.is_on_shortest_way(square):
                    yield _passed_over(run, visit, square)


def _newest_first(run: _Run) -> Iterator[WrongStep]:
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


def _lost_way(run: _Run) -> Iterator[WrongStep]:
    """Find the farthest that it got along a shortest way, and say why it got no farther."""
    truth = run.truth[run.start]
    good = [
        visit
        for visit in run.visits
        if run.is_on_shortest_way(visit.square)
        and (visit.moves == truth[visit.square] or not run.counts_its_moves)
    ]
    visit = max(good, key=lambda e: (truth[e.square], e.has_children or not e.takes, -e.queued))
    square = name_of(visit.square)
    if not visit.takes:
        last = run.owners[-1]
        waited = f"{square}, on a way of {_moves(run.expected)}, was still waiting"
        if last and last.square == run.goal:
            message = f"It took {name_of(run.goal)}, {_moves(last.moves)} out, while {waited}."
            yield run.step(last.takes[0], visit.square, message)
        elif run.moments[-1].queues and any(queue.size for queue in run.moments[-1].queues):
            message = f"It returned {run.replay.returned} while {waited}."
            yield run.step(len(run.moments) - 1, visit.square, message)
        else:
            yield run.step(visit.queued, visit.square, f"It queued {square}, but never took it.")
        return
    for near in run.neighbours(visit.square, run.start):
        if run.is_on_shortest_way(near) and truth[near] > truth[visit.square]:
            yield _passed_over(run, visit, near)


def _passed_over(run: _Run, visit: _Visit, square: Square) -> WrongStep:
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
        if write.square == square and not write.is_initial and at <= visit.moments[-1]:
            together = sum(each.table == write.table for each in run.moments[at].writes)
            message = f"It marked {there} in {write.table}, but never went there."
            if together > 1 and re.search(r"\]\[.*\] *=", run.code_at(at)):
                message += f" One assignment changed {together} squares: those rows are one list."
            return run.step(at, square, message)
    message = f"At {here} it passed over {there}, which is open and was never reached."
    return run.step(_turned_away(run, visit, square), square, message)


def _turned_away(run: _Run, visit: _Visit, square: Square) -> int:
    """Return the moment of the test that turned a square away, or else of the loop that should
    have come to it."""
    depth = min(run.moments[at].depth for at in visit.moments)
    own = [at for at in visit.moments if run.moments[at].depth == depth]
    numbers = re.compile(rf"(?<![\d-]){square[0]}\D+(?<!-){square[1]}(?!\d)")
    tests: list[int] = []
    has_come = False
    for before, at in zip([own[0], *own], own, strict=False):
        moment = run.moments[at]
        if moment.line < run.moments[before].line and has_come:
            break
        has_come = has_come or square in moment.reads or _has_just_named(run, at, numbers)
        if has_come and run.code_at(at).startswith(("if", "elif")):
            tests.append(at)
    loops = [at for at in own[1:] if run.code_at(at).startswith("for ")]
    loops = [at for at in loops if run.moments[at].line > run.moments[own[0]].line]
    exits = [at for at in own if re.search(r"\b(break|return)\b", run.code_at(at))]
    exits = [at for at in exits if loops and run.moments[at - 1].line > run.moments[loops[0]].line]
    others = [at for at in own if run.code_at(at).startswith("if")]
    return (tests[-1:] or exits[:1] or loops[:1] or others[-1:] or own)[0]


def _has_just_named(run: _Run, at: int, numbers: re.Pattern[str]) -> bool:
    """Say whether the variables that this line and the last assigned hold a square's numbers."""
    moment = run.moments[at]
    lines = [run.code_at(each) for each in (at - 1, at)]
    targets = [found[1] for line in lines if (found := re.match(r"([\w, ()]+)\+?=[^=]", line))]
    names = re.findall(r"\w+", " ".join(targets))
    return bool(numbers.search(" ".join(moment.variables.get(name, "") for name in names)))


def _wrong_table(run: _Run) -> Iterator[WrongStep]:
    """Compare its finished table with the true distances, where those decide the answer."""
    table, sample = run.replay.table, run.sample or run

    def final(each: _Run) -> dict[Square, tuple[int, Write]]:
        return {write.square: (at, write) for at, write in each.writes(table)}

    def agreement(way: tuple[int, int]) -> int:
        truth, base = sample.truth[sample.ends[way[0]]], way[1]
        cells = final(sample).items()
        return sum(whole(cell.text) == truth[at] + base for at, (_, cell) in cells if at in truth)

    way = max([(0, 0), (0, 1), (1, 0), (1, 1)], key=agreement)
    if not agreement(way) or (agreement(way) < 3 and f"{table}[" not in run.code_at(-1)):
        return
    start, goal, base = run.ends[way[0]], run.ends[1 - way[0]], way[1]
    truth, cells, answer = run.truth[start], final(run), run.replay.reply.answer
    held = {square: whole(write.text) for square, (_, write) in cells.items()}
    at_goal = f"Its table holds {cells[goal][1].text} for {name_of(goal)}" if goal in cells else ""
    if run.returned_count is not None and held.get(goal) is not None:
        for at, write in sorted(cells.values()):
            square, value = write.square, held[write.square]
            if write.is_initial or value is None or not base <= value <= (held[goal] or 0):
                continue
            if value < run.board.barriers.size and (
                why := _too_low(run, at, square, value - base, truth, base)
            ):
                yield run.step(at, square, f"It gave {name_of(square)} distance {value}, {why}.")
    if run.expected < 0:
        if at_goal and (answer is None or run.replay.returned == cells[goal][1].text):
            yield run.last_step(goal, f"It found no way to {name_of(goal)}")
        return
    right = {start} | {e for e in cells if run.is_on_shortest_way(e) and held[e] == truth[e] + base}
    square = max(sorted(right), key=truth.__getitem__)
    if square == goal:
        if base and start in cells and run.returned_count == held[goal]:
            message = (
                f"It began counting at 1, and returned {held[goal]} for {_moves(run.expected)}."
            )
            yield run.step(cells[start][0], start, message)
        yield run.last_step(goal, at_goal)
        return
    for near in run.neighbours(square, start):
        if near in cells and run.is_on_shortest_way(near) and truth[near] > truth[square]:
            at, write = cells[near]
            work = [at for at, each in enumerate(run.moments) if each.cell == near]
            message = (
                f"It left {name_of(near)} at {write.text}, though one move from "
                f"{name_of(square)} makes it {truth[near] + base}."
            )
            filled = cells[square][0] if square in cells else 0
            ahead = [at for at, each in enumerate(run.moments) if each.cell == square]
            if work and ahead and work[-1] < ahead[0] and square != start:
                message += f" It came to {name_of(near)} before {name_of(square)}."
                yield run.step(work[-1], near, message, "dp-by-rows" * (filled > work[-1]))
            yield run.step(
                at if not write.is_initial else (work or ahead or [at])[-1], near, message
            )


def _too_low(
    run: _Run, at: int, square: Square, moves: int, truth: dict[Square, int], base: int
) -> str:
    if not run.board.is_open(square):
        return "though it is a barrier"
    if moves >= truth.get(square, moves + 1):
        return ""
    why = (
        f"where the truth is {truth[square] + base}"
        if square in truth
        else "though no way leads there"
    )
    off = [each for each in run.moments[at].reads if not run.board.contains(each)]
    return why + (f", after reading {name_of(off[0])}, which is off the board" if off else "")
