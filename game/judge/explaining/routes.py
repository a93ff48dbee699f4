"""Works out from a replay by which route the code came to each square, and how it counted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.board import Board, Square, counted
from game.judge.explaining.moments import Entry, Replay, Write, whole
from game.judge.results import FirstWrong
from game.judge.trying.boards import spread


@dataclass(eq=False)
class Visit:
    """This is an entry of the queue or a call of the recursion, with how the code came to it."""

    square: Square
    entry: Entry
    queued: int  # It was queued at this moment.
    parent: "Visit | None"
    root: Square  # The search set out from this endpoint.
    moves: int  # The code made this many moves to get here.
    is_move: bool = True  # It is one legal move from its parent.
    takes: list[int] = field(default_factory=list)
    moments: list[int] = field(default_factory=list)  # These were spent on it.
    has_children: bool = False


class Count(NamedTuple):
    """The code held this value for a square which it had reached in so many moves."""

    moment: int
    square: Square
    value: int
    moves: int


class Run:
    """A run is a replay, with the code's own route to each square and the true distances."""

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay, self.board, self.moments = replay, board, replay.moments
        self.source = ["", *replay.source.split("\n")]
        while len(self.moments) > 1 and self._only_hands_on(-1):
            self.moments = self.moments[:-1]
        self.ends = board.source, board.destination
        ways = {board.destination: board.moves.reversed(), board.source: board.moves}
        self.truth = {end: dict(spread(board, moves.steps, end)) for end, moves in ways.items()}
        is_open = all(map(board.is_open, self.ends))
        self.expected = self.truth[board.source].get(board.destination, -1) if is_open else -1
        self.visits: list[Visit] = []
        self.owners: list[Visit | None] = []  # Each moment belongs to one visit, or to none.
        self._by_square = defaultdict[Square, list[Visit]](list)
        if not self._follow():
            self.visits, self.owners = [], [None] * len(self.moments)
        self.roots = {visit.root for visit in self.visits}
        self.start, self.goal = self.ends[::-1] if self.roots == {self.ends[1]} else self.ends
        # Each square of its table has its last write, and that write's moment.
        self.cells = {write.square: (at, write) for at, write in self.writes(replay.table or "")}
        self.held = {square: whole(write.text) for square, (_, write) in self.cells.items()}
        self.sample = replay.sample and Run(*replay.sample)
        self.counts = self._counts()
        self.counts_its_moves = bool(self.visits) and (replay.has_queue or bool(self.counts))

    def _only_hands_on(self, at: int) -> bool:
        """Say whether a line returns just what one of their own functions has returned."""
        call = re.fullmatch(r"return (?:self\.)?(\w+)\(.*\)", self.code_at(at))
        is_back = self.moments[at].depth < self.moments[at - 1].depth
        return bool(is_back and call and f"def {call[1]}(" in self.replay.source)

    def neighbours(self, square: Square, root: Square) -> list[Square]:
        """Return where one move leads. A search from the destination makes its moves backwards."""
        sign = 1 if root == self.board.source else -1
        return [(square[0] + sign * r, square[1] + sign * c) for r, c in self.board.moves.steps]

    def _follow(self) -> bool:
        """Join each entry to the one that it came from. Say whether all are accounted for."""
        by_square, calls = self._by_square, dict[int, Visit]()
        current, is_recursive = None, self.replay.order == "recursion"
        for at, moment in enumerate(self.moments):
            taken = moment.taken
            if is_recursive:
                while calls and next(reversed(calls)) > moment.depth - bool(taken):
                    calls.popitem()
                current = next(reversed(calls.values()), None)
            for entry in [taken] if taken and is_recursive else moment.queued:
                if entry.square and (current or entry.square in self.ends):
                    self.visits.append(self._visit(entry.square, entry, at, current))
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

    def _visit(self, square: Square, entry: Entry, at: int, current: Visit | None) -> Visit:
        # A second search sets out from an endpoint too, as far outside any loop as the first.
        is_outside = current and self.indent_at(at) <= self.indent_at(self.visits[0].queued)
        if current is None or (is_outside and square in self.ends and self.replay.has_queue):
            return Visit(square, entry, at, None, square, 0)
        if square == current.square:
            return Visit(square, entry, at, current.parent, current.root, current.moves)
        parents = [current]
        if self.replay.has_queue:  # A whole layer may be queued after its last square.
            behind = self.neighbours(square, self.ends[current.root == self.ends[0]])
            layer = (each for near in behind for each in self._by_square[near] if each.takes)
            parents += [e for e in layer if (e.moves, e.root) == (current.moves, current.root)]
        joined = [each for each in parents if square in self.neighbours(each.square, each.root)]
        parent = (joined or parents)[0]
        parent.has_children = True
        return Visit(square, entry, at, parent, parent.root, parent.moves + 1, bool(joined))

    def _counts(self) -> dict[str, list[Count]]:
        """Return the numbers that may be its count of moves: those that it ends by returning."""
        found = defaultdict[str, list[Count]](list)
        if len(self.roots) != 1:
            return {}
        for visit in self.visits:
            for slot, value in enumerate(visit.entry.others):
                found[f"{slot}"].append(Count(visit.queued, visit.square, value, visit.moves))
        if self.replay.has_queue:
            found |= self._counts_in_table() | self._counters()
        runs = [run for run in (self, self.sample) if run and run.returned_count is not None]

        def is_returned(name: str, run: Run) -> bool:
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

    def _counts_in_table(self) -> dict[str, list[Count]]:
        counts: list[Count] = []
        first = {visit.square: visit for visit in reversed(self.visits)}
        for at, write in self.writes(self.replay.table or ""):
            value, owner, visit = whole(write.text), self.owners[at], first.get(write.square)
            if value is None or visit is None:
                continue
            if owner is None:
                counts = [Count(at, write.square, value, 0)] if visit.moves == 0 else counts
            elif not write.is_initial and value >= 0:
                moves = owner.moves + (write.square != owner.square)
                if visit.queued < at and visit.parent:  # Coming back to the start does no harm.
                    moves = min(moves, visit.moves)
                counts.append(Count(at, write.square, value, moves))
        return {"table": counts}

    def _counters(self) -> dict[str, list[Count]]:
        """Read each variable that it counts up and returns, as it takes a square and just after."""
        text = self.replay.source
        returned = set(re.findall(r"\breturn +([\w.]+)", text))
        counters = returned & set(re.findall(r"([\w.]+) *(?:\+=|= *\1 *\+)", text))
        found, changes = defaultdict[str, list[Count]](list), dict[str, int]()
        for at, moment in enumerate(self.moments):
            changes |= dict.fromkeys(counters.intersection(moment.changed), at)
            if owner := self.owners[at]:
                when = {owner.takes[0]: "", owner.takes[0] + 2: "later "}.get(at)
                for name in changes if when is not None else ():
                    key = f"{when}counter {name}"
                    if (value := whole(moment.variables.get(name, ""))) is not None:
                        is_news = not found[key] or found[key][-1].value != value
                        since = changes[name] if is_news else at
                        found[key].append(Count(since, owner.square, value, owner.moves))
        return found

    def writes(self, table: str | None = None) -> Iterator[tuple[int, Write]]:
        for at, moment in enumerate(self.moments):
            yield from ((at, each) for each in moment.writes if table in (None, each.table))

    def code_at(self, moment: int) -> str:
        return self.source[self.moments[moment].line].strip()

    def indent_at(self, moment: int) -> int:
        line = self.source[self.moments[moment].line]
        return len(line) - len(line.lstrip())

    def step(self, at: int, square: Square | None, message: str, lesson: str = "") -> FirstWrong:
        return FirstWrong(self.moments[at].line, message, at, square, lesson or None)

    def last_step(self, square: Square | None, seen: str, at: int | None = None) -> FirstWrong:
        problem = self.replay.reply.problem
        message = f"{seen}, but returned {self.replay.returned}."
        if problem and problem.returns == "squares" and self.expected >= 0:
            message += f" That way has {counted(self.expected + 1, 'square')}."
        return self.step(len(self.moments) - 1 if at is None else at, square, message)

    def is_on_shortest_way(self, square: Square) -> bool:
        far = [truth.get(square) for truth in self.truth.values()]
        return None not in far and sum(filter(None, far)) == self.expected
