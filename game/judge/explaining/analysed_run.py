"""Works out from a replay by which path the code came to each square, and how it counted.

In this package `at` is always an index into the trace.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.board import Board, Square, counted
from game.judge.explaining.replay import QueueEntry, Replay, TracedLine, Write, whole_number
from game.judge.results import FirstWrong
from game.judge.testing.boards import spread


@dataclass(eq=False)
class Visit:
    """An entry of the queue or a call of the recursion, with how the code came to it."""

    square: Square
    entry: QueueEntry
    enqueued_at: int
    parent: "Visit | None"
    root: Square  # The endpoint from which its search set out.
    moves: int  # As the code made them, which may be more than are needed.
    is_move: bool = True  # It is one legal move from its parent.
    dequeued_at: list[int] = field(default_factory=list)  # Usually there is one.
    indices: list[int] = field(default_factory=list)  # Of the traced lines spent on it.
    has_children: bool = False


class Count(NamedTuple):
    """A `value` that the code held for a square, with the `moves` that it really made to it."""

    at: int
    square: Square
    value: int
    moves: int


class CountLocation(NamedTuple):
    """Where the code may count its moves: in its queue entries, a variable or else its table."""

    slot: int | None = None  # Among the other numbers of each entry.
    variable: str = ""
    is_read_later: bool = False  # The variable is read two lines after each dequeue.


class LastWrite(NamedTuple):
    """The last write to one square of the code's table."""

    at: int
    write: Write


class AnalysedRun:
    """A replay, with the code's own path to each square and the true distances."""

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay = replay
        self.board = board
        self.source = ["", *replay.source.split("\n")]  # Lines count from 1.
        self.trace = replay.trace
        while len(self.trace) > 1 and self._only_returns_a_call(-1):
            self.trace = self.trace[:-1]

        self.ends = board.source, board.destination
        self._backwards = board.moves.reversed()
        self.distances = {  # From each endpoint, the distance of each square that can be reached.
            board.destination: dict(spread(board, self._backwards.steps, board.destination)),
            board.source: dict(spread(board, board.moves.steps, board.source)),
        }
        self.expected = -1
        if all(map(board.is_open, self.ends)):
            self.expected = self.distances[board.source].get(board.destination, -1)

        self.visits, self.visit_at = _VisitBuilder(self).follow()
        self.roots = {visit.root for visit in self.visits}
        self.start = board.destination if self.roots == {board.destination} else board.source
        self.goal = self.other_end(self.start)

        self.cells: dict[Square, LastWrite] = {}
        self.table_values: dict[Square, int | None] = {}
        for at, write in self.writes(replay.table or ""):
            self.cells[write.square] = LastWrite(at, write)
            self.table_values[write.square] = whole_number(write.text)
        self.sample = replay.sample and AnalysedRun(*replay.sample)
        self.counts = self._find_move_counts()
        self.counts_its_moves = bool(self.visits) and (replay.has_queue or bool(self.counts))

    def _only_returns_a_call(self, at: int) -> bool:
        """Say whether a line returns just what another function of the solution has returned."""
        call = re.fullmatch(r"return (?:self\.)?(\w+)\(.*\)", self.code_at(at))
        is_back = self.trace[at].depth < self.trace[at - 1].depth
        return bool(is_back and call and f"def {call[1]}(" in self.replay.source)

    # The board.

    def other_end(self, end: Square) -> Square:
        return self.board.destination if end == self.board.source else self.board.source

    def neighbours(self, square: Square, root: Square) -> list[Square]:
        """Return where one move leads. A search from the destination makes its moves backwards."""
        if root == self.board.source:
            return self.board.moves.targets(square)
        return self._backwards.targets(square)

    def is_on_shortest_path(self, square: Square) -> bool:
        if not all(square in distances for distances in self.distances.values()):
            return False
        return sum(distances[square] for distances in self.distances.values()) == self.expected

    # The code.

    def code_at(self, at: int) -> str:
        return self.source[self.trace[at].line].strip()

    def indent_at(self, at: int) -> int:
        line = self.source[self.trace[at].line]
        return len(line) - len(line.lstrip())

    def is_loop(self, at: int) -> bool:
        return self.code_at(at).startswith("for ")

    def writes(self, table: str | None = None) -> Iterator[tuple[int, Write]]:
        """Yield each write to a table, with its index. With None, yield those to all tables."""
        for at, traced in enumerate(self.trace):
            for write in traced.writes:
                if table in (None, write.table):
                    yield at, write

    def cause_of_return(self, *keywords: str) -> int:
        """Return the index of its `return`, or of the line before if that starts with a keyword."""
        last = len(self.trace) - 1
        if last > 0 and self.code_at(last - 1).startswith(keywords):
            return last - 1
        return last

    # Its count of moves.

    @property
    def answer(self) -> int:
        """Its answer in moves: -1 for no path, and 0 where it gave no answer at all."""
        return self.replay.reply.answer or 0

    @property
    def returned_count(self) -> int | None:
        """The number that it returned, if that claims a path."""
        return whole_number(self.replay.returned or "") if self.answer > 0 else None

    def _find_move_counts(self) -> dict[CountLocation, list[Count]]:
        """Return each location in which the code seems to count its moves, with the values there.

        A count starts at about 0 on the first square, and is what the code returns in the end.
        """
        if len(self.roots) != 1:
            return {}
        candidates = defaultdict[CountLocation, list[Count]](list)
        for visit in self.visits:
            for slot, value in enumerate(visit.entry.others):
                count = Count(visit.enqueued_at, visit.square, value, visit.moves)
                candidates[CountLocation(slot)].append(count)
        if self.replay.has_queue:
            candidates[CountLocation()] = self._counts_in_table()
            candidates.update(self._counts_in_variables())

        found = {}
        for location, counts in candidates.items():
            starts_near_0 = counts and counts[0].moves == 0 and abs(counts[0].value) <= 1
            if starts_near_0 and self._is_returned(location, counts):
                found[location] = counts
        return found

    def _is_returned(self, location: CountLocation, counts: list[Count]) -> bool:
        """Say whether the code returns this count on each board where it finds a path."""
        if self.sample and self.sample.returned_count is not None:
            if location not in self.sample.counts:
                return False
            if self.returned_count is None:
                return True
        # It may return the goal's count, or a neighbour's count plus 1.
        last_squares = [self.goal, *self.neighbours(self.goal, self.goal)]
        last_values = [count.value for count in counts if count.square in last_squares]
        return any(self.returned_count in (value, value + 1) for value in last_values)

    def _counts_in_table(self) -> list[Count]:
        """Return the numbers that it wrote in its table for the squares that it visited."""
        counts: list[Count] = []
        first_visits = {visit.square: visit for visit in reversed(self.visits)}
        for at, write in self.writes(self.replay.table or ""):
            value = whole_number(write.text)
            visit = first_visits.get(write.square)
            if value is None or visit is None:
                continue
            current = self.visit_at[at]
            if current is None and visit.moves == 0:  # While it sets up, the last write stands.
                counts = [Count(at, write.square, value, 0)]
            elif current and not write.is_initial and value >= 0:
                moves = current.moves if write.square == current.square else current.moves + 1
                if visit.enqueued_at < at and visit.parent:  # It was reached earlier.
                    moves = min(moves, visit.moves)
                counts.append(Count(at, write.square, value, moves))
        return counts

    def _counts_in_variables(self) -> dict[CountLocation, list[Count]]:
        """Return the values, at each dequeue, of the variables that it increases and returns."""
        returned = set(re.findall(r"\breturn +([\w.]+)", self.replay.source))
        counted_up = set(re.findall(r"([\w.]+) *(?:\+=|= *\1 *\+)", self.replay.source))
        found = defaultdict[CountLocation, list[Count]](list)
        changed_at: dict[str, int] = {}
        for at, traced in enumerate(self.trace):
            for name in returned & counted_up & set(traced.changed):
                changed_at[name] = at
            current = self.visit_at[at]
            if not current or at - current.dequeued_at[0] not in (0, 2):
                continue
            for name in changed_at:
                value = whole_number(traced.variables.get(name, ""))
                if value is None:
                    continue
                is_read_later = at > current.dequeued_at[0]
                counts = found[CountLocation(variable=name, is_read_later=is_read_later)]
                has_changed = not counts or counts[-1].value != value
                blamed = changed_at[name] if has_changed else at
                counts.append(Count(blamed, current.square, value, current.moves))
        return found

    # Findings.

    def step(self, at: int, square: Square | None, message: str, lesson: str = "") -> FirstWrong:
        return FirstWrong(self.trace[at].line, message, at, square, lesson or None)

    def last_step(self, square: Square | None, seen: str, at: int | None = None) -> FirstWrong:
        """Contrast `seen`, a clause on what it found, with its answer. `at` is the line blamed."""
        message = f"{seen}, but it returned {self.replay.returned}."
        problem = self.replay.reply.problem
        if problem and problem.returns == "squares" and self.expected >= 0:
            message += f" That path has {counted(self.expected + 1, 'square')}."
        if at is None:
            at = len(self.trace) - 1
        return self.step(at, square, message)

    def began_counting_at(self, at: int, start: Square, base: int) -> FirstWrong:
        answer = f"{self.returned_count} for a path of {moves_in_words(self.expected)}"
        return self.step(
            at, start, f"Your code started counting at {base}, so it returned {answer}."
        )


def moves_in_words(count: int) -> str:
    return counted(count, "move")


class _VisitBuilder:
    """Goes through the trace, and links each queue entry to its parent."""

    def __init__(self, run: AnalysedRun) -> None:
        self._run = run
        self._is_recursive = run.replay.order == "recursion"
        self._visits: list[Visit] = []
        self._by_square = defaultdict[Square, list[Visit]](list)
        self._calls: dict[int, Visit] = {}  # Those under way, by depth.
        self._current: Visit | None = None

    def follow(self) -> tuple[list[Visit], list[Visit | None]]:
        """Return the visits, and the one that each traced line was spent on.

        If it dequeues a square that it was never seen to enqueue, there are none.
        """
        visit_at: list[Visit | None] = []
        for at, traced in enumerate(self._run.trace):
            if self._is_recursive:
                self._leave_finished_calls(traced)
            self._add_visits(at, traced)
            if traced.dequeued and traced.dequeued.square:
                same_square = self._by_square[traced.dequeued.square]
                if not same_square:
                    return [], [None] * len(self._run.trace)
                self._dequeue(at, traced, same_square)
            visit_at.append(self._current)
            if self._current:
                self._current.indices.append(at)
        return self._visits, visit_at

    def _leave_finished_calls(self, traced: TracedLine) -> None:
        deepest_kept = traced.depth - 1 if traced.dequeued else traced.depth
        while self._calls and next(reversed(self._calls)) > deepest_kept:
            self._calls.popitem()
        self._current = next(reversed(self._calls.values()), None)

    def _add_visits(self, at: int, traced: TracedLine) -> None:
        entries = traced.enqueued
        if self._is_recursive and traced.dequeued:  # A call is enqueued and dequeued at once.
            entries = (traced.dequeued,)
        for entry in entries:
            if entry.square and (self._current or entry.square in self._run.ends):
                visit = self._visit(entry.square, entry, at)
                self._visits.append(visit)
                self._by_square[entry.square].append(visit)

    def _dequeue(self, at: int, traced: TracedLine, same_square: list[Visit]) -> None:
        if self._is_recursive:
            visit = same_square[-1]
            self._calls[traced.depth] = visit
        else:  # Prefer an equal entry, and then one that is still in the queue.
            equal = [each for each in same_square if each.entry == traced.dequeued] or same_square
            visit = next((each for each in equal if not each.dequeued_at), equal[0])
        visit.dequeued_at.append(at)
        self._current = visit

    def _visit(self, square: Square, entry: QueueEntry, at: int) -> Visit:
        """Return the visit for a new entry, whose parent is usually the current visit."""
        current = self._current
        if current is None or self._starts_second_search(square, at):
            return Visit(square, entry, at, None, square, 0)
        if square == current.square:
            return Visit(square, entry, at, current.parent, current.root, current.moves)
        legal_parent = self._parent_one_move_before(square, current)
        parent = legal_parent or current
        parent.has_children = True
        is_move = legal_parent is not None
        return Visit(square, entry, at, parent, parent.root, parent.moves + 1, is_move)

    def _starts_second_search(self, square: Square, at: int) -> bool:
        """Say whether an endpoint is enqueued as far outside any loop as the first entry was."""
        is_outside = self._run.indent_at(at) <= self._run.indent_at(self._visits[0].enqueued_at)
        return is_outside and square in self._run.ends and self._run.replay.has_queue

    def _parent_one_move_before(self, square: Square, current: Visit) -> Visit | None:
        """Return the current visit, or another of its layer, from which a move leads here."""
        if square in self._run.neighbours(current.square, current.root):
            return current
        if self._run.replay.has_queue:  # A whole layer may be enqueued after its last square.
            for behind in self._run.neighbours(square, self._run.other_end(current.root)):
                for visit in self._by_square[behind]:
                    is_same_layer = visit.moves == current.moves and visit.root == current.root
                    if visit.dequeued_at and is_same_layer:
                        return visit
        return None
