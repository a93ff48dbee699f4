"""Works out from a replay by which path a student's code came to each square, and how it counted.

The *trace* lists the lines that ran, and `at` is always an index into it. A *visit* is one entry of
the code's queue, or one call of its recursion. The *current* visit is the one last dequeued.
Code may search from either endpoint: `start` is the one it searches from, and `goal` is the other.
A *count* is a number that the code keeps as the distance of a square. We compare it with `moves`,
the moves that the code really made to that square. A count's *location* is where the code keeps
it: in the queue entry, in a variable such as `steps`, or in a *table* such as `dist[row][col]`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.board import Board, Square, counted
from game.judge.explaining.replay import QueueEntry, Replay, TracedLine, Write, whole_number
from game.judge.results import FirstWrong
from game.judge.testing.boards import spread


@dataclass(eq=False)
class Visit:
    square: Square
    entry: QueueEntry
    enqueued_at: int
    parent: "Visit | None"
    start: Square  # The endpoint from which its search set out.
    moves: int  # As the code made them, which may be more than are needed.
    is_legal_move: bool = True  # It is one legal move from its parent.
    dequeue_indices: list[int] = field(default_factory=list)  # Faulty code may dequeue it often.
    trace_indices: list[int] = field(default_factory=list)  # The lines run while it was current.
    was_searched_from: bool = False  # It is the parent of another visit.

    @property
    def was_dequeued(self) -> bool:
        return bool(self.dequeue_indices)

    @property
    def first_dequeue_at(self) -> int:
        return self.dequeue_indices[0]


class Count(NamedTuple):
    at: int
    square: Square
    value: int
    moves: int


class CountLocation(NamedTuple):
    kind: Literal["entry", "table", "variable"]
    variable: str = ""
    lines_after_dequeue: int = 0  # When we read the variable.
    position: int = 0  # Which of the other numbers of a queue entry it is.


class AnalysedRun:
    """A replay (a recorded run of the code), with the code's paths and the true distances."""

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay = replay
        self.board = board
        self.code_lines = ["", *replay.code.split("\n")]  # Line numbers start at 1.
        self.trace = replay.trace
        # End the trace at the `return` that made the answer, not at one that only passed it on.
        while len(self.trace) > 1 and self._only_passes_on_answer(self.last_at):
            self.trace = self.trace[:-1]

        # What is true on the board. `distances[endpoint][square]` is missing if there is no path.
        self.endpoints = board.source, board.destination
        self._backwards = board.moves.reversed()
        self.distances = {
            board.destination: dict(spread(board, self._backwards.deltas, board.destination)),
            board.source: dict(spread(board, board.moves.deltas, board.source)),
        }
        self.expected_moves = -1  # The correct answer, which is -1 if there is no path.
        if all(map(board.is_open, self.endpoints)):
            self.expected_moves = self.distances[board.source].get(board.destination, -1)
        self.board_has_path = self.expected_moves >= 0

        # How the code searched.
        self.visits, self.current_visit_at = _VisitBuilder(self).build()
        self.first_visits = {each.square: each for each in reversed(self.visits)}  # The first wins.
        self.starts = {visit.start for visit in self.visits}  # Two in a bidirectional search.
        self.start = board.destination if self.starts == {board.destination} else board.source
        self.goal = self.other_end(self.start)

        # What its table of distances held in the end, if it has one.
        self.last_writes = {write.square: write for _, write in self.table_writes()}
        self.last_write_at = {write.square: at for at, write in self.table_writes()}
        self.table_values = {
            square: whole_number(write.text) for square, write in self.last_writes.items()
        }

        # How it counted. A second run, on a sample board, helps to tell which numbers are counts.
        self.sample = None
        if replay.sample and replay.sample_board:
            self.sample = AnalysedRun(replay.sample, replay.sample_board)
        self.counts_by_location = self._find_move_counts()

    @property
    def last_at(self) -> int:
        return len(self.trace) - 1

    @property
    def last_visit(self) -> Visit | None:
        return self.current_visit_at[self.last_at]

    @property
    def counts_its_moves(self) -> bool:
        """A queue search always does. A recursion with no count may be filling a DP table."""
        return bool(self.visits) and (self.replay.has_queue or bool(self.counts_by_location))

    def _only_passes_on_answer(self, at: int) -> bool:
        """Say whether a line returns just what another function of the solution has returned."""
        call = re.fullmatch(r"return (?:self\.)?(\w+)\(.*\)", self.code_at(at))
        is_back = self.trace[at].depth < self.trace[at - 1].depth
        return bool(is_back and call and f"def {call[1]}(" in self.replay.code)

    def other_end(self, end: Square) -> Square:
        return self.board.destination if end == self.board.source else self.board.source

    def squares_after(self, square: Square, start: Square) -> list[Square]:
        """Return where one move leads. A search from the destination makes its moves backwards."""
        if start == self.board.source:
            return self.board.moves.targets(square)
        return self._backwards.targets(square)

    def squares_before(self, square: Square, start: Square) -> list[Square]:
        return self.squares_after(square, self.other_end(start))

    def is_on_shortest_path(self, square: Square) -> bool:
        to_each_end = [each[square] for each in self.distances.values() if square in each]
        return len(to_each_end) == len(self.distances) and sum(to_each_end) == self.expected_moves

    def line_at(self, at: int) -> int:
        return self.trace[at].line

    def code_at(self, at: int) -> str:
        return self.code_lines[self.trace[at].line].strip()

    def indent_at(self, at: int) -> int:
        line = self.code_lines[self.trace[at].line]
        return len(line) - len(line.lstrip())

    def is_for_loop(self, at: int) -> bool:
        return self.code_at(at).startswith("for ")

    def writes(self) -> Iterator[tuple[int, Write]]:
        for at, traced in enumerate(self.trace):
            for write in traced.writes:
                yield at, write

    def table_writes(self) -> Iterator[tuple[int, Write]]:
        return ((at, write) for at, write in self.writes() if write.table == self.replay.table_name)

    def was_filled(self, square: Square) -> bool:
        return not self.last_writes[square].is_initial

    def last_if_or_first_line(self, indices: Sequence[int]) -> int:
        tests = [at for at in indices if self.code_at(at).startswith("if")]
        return tests[-1] if tests else indices[0]

    def return_or_its_if(self) -> int:
        follows_if = self.last_at > 0 and self.code_at(self.last_at - 1).startswith(("if", "elif"))
        return self.last_at - 1 if follows_if else self.last_at

    def return_or_its_break(self) -> int:
        follows_break = self.last_at > 0 and self.code_at(self.last_at - 1).startswith("break")
        return self.last_at - 1 if follows_break else self.last_at

    @property
    def answered_moves(self) -> int:
        """Its answer in moves: -1 for no path, and 0 where it gave no answer at all."""
        return self.replay.reply.moves or 0

    @property
    def returned_count(self) -> int | None:
        """The number that it returned, if that claims a path."""
        return whole_number(self.replay.returned_text or "") if self.answered_moves > 0 else None

    def _find_move_counts(self) -> dict[CountLocation, list[Count]]:
        """Return each location in which the code counts its moves, with the counts found there."""
        if len(self.starts) != 1:  # The code has no search, or one from each endpoint.
            return {}
        candidates = self._counts_in_entries()
        if self.replay.has_queue:
            candidates[CountLocation("table")] = self._counts_in_table()
            candidates |= self._counts_in_variables(lines_after_dequeue=0)
            # Some code has its `steps += 1` one or two lines after the dequeue, so look again then.
            candidates |= self._counts_in_variables(lines_after_dequeue=2)
        # Those locations may hold other numbers. A real count starts near 0, and is the answer.
        return {
            location: counts
            for location, counts in candidates.items()
            if _starts_near_zero(counts) and self._becomes_the_answer(location, counts)
        }

    def _counts_in_entries(self) -> dict[CountLocation, list[Count]]:
        """Return the numbers beside the square in each queue entry, as in `(row, col, moves)`."""
        found = defaultdict[CountLocation, list[Count]](list)
        for visit in self.visits:
            for position, value in enumerate(visit.entry.other_numbers):
                count = Count(visit.enqueued_at, visit.square, value, visit.moves)
                found[CountLocation("entry", position=position)].append(count)
        return found

    def _becomes_the_answer(self, location: CountLocation, counts: list[Count]) -> bool:
        """Say whether the code returns this count on each board where it finds a path."""
        if self.sample and self.sample.returned_count is not None:
            if location not in self.sample.counts_by_location:
                return False
            if self.returned_count is None:
                return True
        # It may return the goal's count, or a neighbour's count plus 1.
        last_squares = [self.goal, *self.squares_before(self.goal, self.start)]
        last_values = [count.value for count in counts if count.square in last_squares]
        return any(self.returned_count in (value, value + 1) for value in last_values)

    def _counts_in_table(self) -> list[Count]:
        """Return each distance that the code wrote in its table, with the moves it really made."""
        start_counts = []
        later_counts = []
        for at, write in self.table_writes():
            value = whole_number(write.text)
            first_visit = self.first_visits.get(write.square)
            if value is None or first_visit is None:
                continue
            current = self.current_visit_at[at]  # None before the first dequeue.
            # A table's initial values are not distances. Nor is -1, which means "not yet visited".
            is_distance = not write.is_initial and value >= 0
            if current is None and first_visit.moves == 0:  # The square is the start.
                start_counts.append(Count(at, write.square, value, moves=0))
            elif current and is_distance:
                # The code reached this square from the current one, and perhaps earlier as well.
                moves = _fewest_moves_so_far(first_visit, current, at)
                later_counts.append(Count(at, write.square, value, moves))
        # The start may be set to -1 and then to 0. Only the last of those values is its count.
        return start_counts[-1:] + later_counts

    def _counts_in_variables(self, lines_after_dequeue: int) -> dict[CountLocation, list[Count]]:
        """Return each counter's values, read `lines_after_dequeue` lines after each dequeue."""
        counter_names = _counters_in(self.replay.code)  # Variables like `steps` in `steps += 1`.
        found = defaultdict[CountLocation, list[Count]](list)
        last_changed_at: dict[str, int] = {}  # By the counter's name.
        for at, traced in enumerate(self.trace):
            for name in counter_names.intersection(traced.changed_variables):
                last_changed_at[name] = at
            current = self.current_visit_at[at]
            if current is None or at != current.first_dequeue_at + lines_after_dequeue:
                continue
            for name, changed_at in last_changed_at.items():
                value = whole_number(traced.variables.get(name, ""))
                if value is None:
                    continue
                counts = found[CountLocation("variable", name, lines_after_dequeue)]
                # Choose the line to blame, in case this count proves wrong. That is the line that
                # set the value, or this line if the value is the same as at the last dequeue.
                is_new_value = not counts or counts[-1].value != value
                blame_at = changed_at if is_new_value else at
                counts.append(Count(blame_at, current.square, value, current.moves))
        return found

    def blame(self, at: int, square: Square | None, message: str, lesson: str = "") -> FirstWrong:
        """Return a finding that blames one traced line. `lesson` names a lesson on the mistake."""
        return FirstWrong(self.trace[at].line, message, at, square, lesson or None)

    def blame_answer(
        self, what_it_did: str, square: Square | None = None, at: int | None = None
    ) -> FirstWrong:
        """Blame the last line, or line `at`, with "<what it did>, but it returned <its answer>"."""
        message = f"{what_it_did}, but it returned {self.replay.returned_text}."
        problem = self.replay.reply.problem
        answer_counts_squares = problem and problem.returns == "squares"  # That is moves + 1.
        if answer_counts_squares and self.board_has_path:
            message += (
                f" A shortest path has {counted(self.expected_moves + 1, 'square')}, including the "
                "first and the last."
            )
        return self.blame(self.last_at if at is None else at, square, message)

    def blame_first_count(self, at: int, start: Square, base: int) -> FirstWrong:
        answer = f"{self.returned_count} for a path of {moves_in_words(self.expected_moves)}"
        message = f"Your code started counting the moves at {base}, so it returned {answer}."
        return self.blame(at, start, message)


def _fewest_moves_so_far(first_visit: Visit, current: Visit, at: int) -> int:
    """Return the fewest moves in which the code has come to the square of `first_visit` by `at`."""
    moves = current.moves if first_visit.square == current.square else current.moves + 1
    was_reached_before = first_visit.parent and first_visit.enqueued_at < at
    return min(moves, first_visit.moves) if was_reached_before else moves


def _starts_near_zero(counts: list[Count]) -> bool:
    return bool(counts) and counts[0].moves == 0 and abs(counts[0].value) <= 1


def _counters_in(code: str) -> set[str]:
    increased = re.findall(r"([\w.]+) *(?:\+=|= *\1 *\+)", code)
    returned = re.findall(r"\breturn +([\w.]+)", code)
    return set(increased) & set(returned)


def moves_in_words(count: int) -> str:
    return counted(count, "move")


class _VisitBuilder:
    """Goes through the trace, and links each queue entry to its parent."""

    def __init__(self, run: AnalysedRun) -> None:
        self._run = run
        self._is_recursive = run.replay.container_kind == "recursion"
        self._visits: list[Visit] = []
        self._by_square = defaultdict[Square, list[Visit]](list)
        self._calls: dict[int, Visit] = {}  # Those under way, by depth.
        self._current: Visit | None = None

    def build(self) -> tuple[list[Visit], list[Visit | None]]:
        """Return all the visits, and a list that gives the current visit at each traced line."""
        current_visit_at: list[Visit | None] = []
        for at, traced in enumerate(self._run.trace):
            if self._is_recursive:
                self._leave_finished_calls(traced)
            self._add_enqueued_visits(at, traced)
            if traced.dequeued and traced.dequeued.square:  # An entry may hold no square.
                visits_to_square = self._by_square[traced.dequeued.square]
                if not visits_to_square:  # We missed its enqueue, so no visit can be trusted.
                    return [], [None] * len(self._run.trace)
                self._choose_current_visit(at, traced, visits_to_square)
            current_visit_at.append(self._current)
            if self._current:
                self._current.trace_indices.append(at)
        return self._visits, current_visit_at

    def _leave_finished_calls(self, traced: TracedLine) -> None:
        deepest_kept = traced.depth - 1 if traced.dequeued else traced.depth
        while self._calls and next(reversed(self._calls)) > deepest_kept:
            self._calls.popitem()
        self._current = next(reversed(self._calls.values()), None)

    def _add_enqueued_visits(self, at: int, traced: TracedLine) -> None:
        entries = traced.enqueued
        if self._is_recursive and traced.dequeued:  # A call is enqueued and dequeued at once.
            entries = (traced.dequeued,)
        for entry in entries:
            if entry.square and (self._current or entry.square in self._run.endpoints):
                visit = self._visit(entry.square, entry, at)
                self._visits.append(visit)
                self._by_square[entry.square].append(visit)

    def _choose_current_visit(self, at: int, traced: TracedLine, same_square: list[Visit]) -> None:
        if self._is_recursive:
            visit = same_square[-1]
            self._calls[traced.depth] = visit
        else:  # Prefer an equal entry, and then one that is still in the queue.
            equal = [each for each in same_square if each.entry == traced.dequeued] or same_square
            visit = next((each for each in equal if not each.was_dequeued), equal[0])
        visit.dequeue_indices.append(at)
        self._current = visit

    def _visit(self, square: Square, entry: QueueEntry, at: int) -> Visit:
        """Return the visit for a new entry, whose parent is usually the current visit."""
        current = self._current
        if current is None or self._starts_second_search(square, at):
            return Visit(square, entry, at, parent=None, start=square, moves=0)
        if square == current.square:
            return Visit(square, entry, at, current.parent, current.start, current.moves)
        legal_parent = self._parent_one_move_before(square, current)
        parent = legal_parent or current
        parent.was_searched_from = True
        is_legal_move = legal_parent is not None
        return Visit(square, entry, at, parent, parent.start, parent.moves + 1, is_legal_move)

    def _starts_second_search(self, square: Square, at: int) -> bool:
        """Say whether an endpoint is enqueued as far outside any loop as the first entry was."""
        is_outside = self._run.indent_at(at) <= self._run.indent_at(self._visits[0].enqueued_at)
        return is_outside and square in self._run.endpoints and self._run.replay.has_queue

    def _parent_one_move_before(self, square: Square, current: Visit) -> Visit | None:
        """Return the current visit, or another of its layer, from which a move leads here."""
        if square in self._run.squares_after(current.square, current.start):
            return current
        if self._run.replay.has_queue:  # A whole layer may be enqueued after its last square.
            for behind in self._run.squares_before(square, current.start):
                for visit in self._by_square[behind]:
                    is_same_layer = visit.moves == current.moves and visit.start == current.start
                    if visit.was_dequeued and is_same_layer:
                        return visit
        return None
