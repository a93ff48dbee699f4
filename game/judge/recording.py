"""A Python solution at work on one board, line by line, as plain values that are ready to draw.

The child's events are checked, not trusted. They hold bare numbers, and on a tiny board those
could be read in many ways. So the code is first recorded on a sample board, which shows where its
queue is and which numbers are a square's row and col.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, product, repeat
from typing import Any, NamedTuple

from game.board import Board, Square
from game.judge.boards import barriers_at
from game.judge.problems import Problem
from game.judge.program import SECONDS, Program
from game.judge.results import Reply, printable
from game.search.work import Work

MAX_LINES = 60_000
_SAMPLE_LINES = 3_000
_SECONDS = 3 * SECONDS  # recording makes code many times slower
_EVENTS_A_YIELD = 300

Numbers = tuple[int, ...]
Event = list[Any]  # its kind, then its values
Touch = tuple[Square, int, bool]  # a square, the place in `Step.lines`, and whether it was written

# The types of each event's values. A list stands for any number of its one item.
_EVENTS: dict[str, tuple[object, ...]] = {
    "line": (int, int),
    "values": (dict, [str], [str]),
    "printed": (str,),
    "read": ([int],),
    "at": ([int],),
    "cell": (str, [int], str, bool),
    "name": (str, int),
    "put": (int, str, [int]),
    "take": (int, str, str, [int]),
    "holds": (int, [(str, [int])]),
    "size": (int, int),
    "answer": (str,),
}


class Entry(NamedTuple):
    """One entry of the code's queue, or the arguments of one call of its recursion."""

    text: str  # as the code holds it
    square: Square | None  # counted from 0, and perhaps off the board
    others: Numbers  # its other numbers, one of which may be a distance


class Queue(NamedTuple):
    name: str
    size: int
    entries: tuple[Entry, ...]  # the first few, next out first


class Write(NamedTuple):
    """A new value for one square in one of the code's tables, dicts or sets."""

    table: str
    square: Square
    text: str
    is_initial: bool  # the table was made with it


@dataclass(slots=True)
class Moment:
    """One line that ran, and how things stood after it."""

    line: int
    depth: int  # of calls
    variables: dict[str, str]  # each name's value, as short text
    queues: tuple[Queue, ...] = ()  # there are two where it keeps layers, or has two ends
    changed: tuple[str, ...] = ()  # the variables that this line changed
    printed: str = ""
    taken: Entry | None = None
    queued: tuple[Entry, ...] = ()
    cell: Square | None = None  # the one that its loops have just come to
    reads: tuple[Square, ...] = ()  # these may be off the board
    writes: tuple[Write, ...] = ()


@dataclass(frozen=True)
class Step:
    """The lines from taking one square, or coming to one cell of a table, until the next."""

    taken: Square | None  # None while it sets up, or where what it took is off the board
    start: int  # the index of its first moment
    lines: tuple[int, ...]
    queue: tuple[Square, ...] | None  # the squares of the board that wait after it
    waiting: int
    touches: tuple[Touch, ...]


@dataclass(frozen=True)
class Replay:
    source: str  # the whole file; line n is source.split("\n")[n - 1]
    steps: tuple[Step, ...]  # the first is the setting up
    has_queue: bool
    is_cut: bool  # the recording stopped before the code did
    reply: Reply  # from a run without recording
    moments: tuple[Moment, ...] = ()
    order: str | None = None  # "queue", "stack", "heap", "list" or "recursion"
    table: str | None = None  # the name of its table of numbers
    returned: str | None = None  # as short text
    shift: int = 0  # the number that it gives to row 0 and col 0
    problem: Problem | None = None
    sample: "tuple[Board, Replay] | None" = None  # the same code on the sample board

    def numbers_at(self, index: int) -> dict[Square, str]:
        """Return what its table of numbers holds for each square after that moment."""
        return {write.square: write.text for at, write in self._writes if at <= index}

    def printed_by(self, index: int) -> str:
        """Return all that it has printed by the end of that moment."""
        return "".join(moment.printed for moment in self.moments[: index + 1])

    @cached_property
    def _writes(self) -> list[tuple[int, Write]]:
        every = ((at, each) for at, moment in enumerate(self.moments) for each in moment.writes)
        return [(at, write) for at, write in every if write.table == self.table]


def replay(
    program: Program, board: Board, most_lines: int = MAX_LINES, reply: Reply | None = None
) -> Work[Replay]:
    """Record the code on a board. Give its reply if that is known. Only Python has moments."""
    reply = reply or (yield from program.run(board))
    submission = program.submission
    if submission.language != "python" or not reply.was_run:
        return Replay(submission.text, (), False, False, reply)
    sample = _sample_board(program) or board
    events, sample_reply = yield from _record(program, sample, _SAMPLE_LINES)
    reading = _Reading.of(events, sample, program.rules.problem)
    blank = Replay(submission.text, (), False, sample_reply is None, sample_reply or reply)
    learned = yield from reading.filled(blank, events, sample)
    events, recorded = yield from _record(program, board, most_lines)
    is_whole = recorded and (recorded.answer, recorded.message) == (reply.answer, reply.message)
    is_cut = reply.ran_away or not is_whole
    blank = replace(blank, is_cut=is_cut, reply=reply, sample=(sample, learned))
    return (yield from reading.filled(blank, events, board))


def _sample_board(program: Program) -> Board | None:
    """Return a board with no symmetry, on which a row can't be mistaken for a col."""
    tries = product([(6, 9), (8, 8)], [[(0, 5), (2, 6), (4, 3), (5, 1)], []])
    made = (program.rules.board(barriers_at(*shape, *at), (1, 3), (4, 7)) for shape, at in tries)
    return next(filter(None, made), None)


class _EnoughError(Exception):
    """The recording has as many lines as were asked for."""


def _record(program: Program, board: Board, most: int) -> Work[tuple[list[Event], Reply | None]]:
    """Return the events that make sense, and the reply unless the code was stopped."""
    texts, lines, reply = list[str](), 0, None

    def keep(batch: str) -> None:
        nonlocal lines
        for text in batch.split("\t"):
            lines += text.startswith('["line"')
            if lines > most or len(texts) > 10 * MAX_LINES:
                raise _EnoughError
            texts.append(text)

    with suppress(_EnoughError):
        reply = yield from program.run(board, _SECONDS, "record", keep)
    events, last = [], program.submission.text.count("\n") + 1
    for index, text in enumerate(texts):
        with suppress(ValueError, TypeError, LookupError, RecursionError):
            kind, *values = json.loads(text)
            if _fits(values, _EVENTS[kind]) and (kind != "line" or 1 <= values[0] <= last):
                events.append([kind, *values])
        if index % _EVENTS_A_YIELD == 0:
            yield index / len(texts)
    return events, reply


def _fits(value: Any, shape: Any) -> bool:
    if type(shape) is tuple:
        return len(value) == len(shape) and all(map(_fits, value, shape))
    if type(shape) is list:
        return type(value) is list and all(map(_fits, value, repeat(shape[0])))
    if shape is dict:
        return type(value) is dict and _fits([*value.values()], [str])
    return type(value) is shape


class _Layout(NamedTuple):
    """Where a square is among the numbers of an entry or a key."""

    at: int = 0
    shift: int = 0  # what it calls row 0 and col 0
    is_swapped: bool = False
    is_packed: bool = False  # as row * cols + col

    def square(self, numbers: Sequence[int], board: Board) -> Square | None:
        if len(numbers) < self.at + 2 - self.is_packed:
            return None
        if self.is_packed:
            return divmod(numbers[self.at], board.cols)
        row, col = (number - self.shift for number in numbers[self.at : self.at + 2])
        return (col, row) if self.is_swapped else (row, col)

    def entry(self, text: str, numbers: list[int], board: Board) -> Entry:
        others = *numbers[: self.at], *numbers[self.at + 2 - self.is_packed :]
        return Entry(printable(text), self.square(numbers, board), others)


def _best_layout(
    keys: list[list[int]], board: Board, first: int, is_queue: bool
) -> tuple[float, _Layout]:
    """Return a score and the layout under which most keys are open squares joined by moves."""
    ends, steps = {board.source, board.destination}, board.moves.steps
    keys = keys[:80]

    def score(layout: _Layout) -> float:
        squares = list(dict.fromkeys(layout.square(key, board) for key in keys))
        if is_queue and squares[0] not in ends:
            return 0
        joined = set() if is_queue else set(ends)
        for square in filter(None, squares):
            near = ((square[0] + s * r, square[1] + s * c) for r, c in steps for s in (1, -1))
            if board.is_open(square) and (square in ends or not joined.isdisjoint(near)):
                joined.add(square)
        if not (layout.is_swapped or layout.is_packed) and layout.shift in (0, first):
            return len(joined)
        # An unusual layout must fit without fault, and not merely by chance.
        return len(joined) - 0.5 if joined >= set(squares) and len(joined) > 3 else 0

    shifts = dict.fromkeys((first, 0, 1, 2))
    layouts = [_Layout(*each) for each in product(range(6), shifts, (False, True))]
    layouts += [_Layout(at, is_packed=True) for at in range(4)]
    usable = [each for each in layouts if each.square(keys[0], board) and (is_queue or not each.at)]
    if not is_queue:
        usable = [each for each in usable if each.is_packed == (len(keys[0]) == 1)]
    return max(((score(each), each) for each in usable), key=lambda e: e[0], default=(0, _Layout()))


@dataclass
class _Reading:
    """What the sample board showed about how to read this code's events."""

    problem: Problem
    layout: _Layout  # of an entry
    places: set[tuple[int, str]] = field(default_factory=set)  # the line and way of each take
    names: set[str] = field(default_factory=set)  # of its queues
    order: str | None = None
    tables: dict[str, _Layout] = field(default_factory=dict)
    table: str | None = None
    shift: int = 0  # of the rows and cols that it reads

    @classmethod
    def of(cls, events: list[Event], board: Board, problem: Problem) -> "_Reading":
        reading = cls(problem, _Layout(shift=problem.first))
        reading._find_queue(events, board, problem.first)
        reading._find_tables(events, board, problem.first)
        like = reading.layout if reading.order else reading.tables.get(reading.table or "")
        reading.shift = (like or reading.layout).shift
        return reading

    def _find_queue(self, events: list[Event], board: Board, first: int) -> None:
        """A search's queue gives an endpoint first, and then squares that are joined to it."""
        takes, recursive, callers, line = defaultdict(list), set(), list[int](), 0
        for event in events:
            if event[0] == "line":
                _, line, depth = event
            elif event[0] == "take" and line:
                takes[line, _way(event[2])].append(event)
                if event[2] == "call":
                    del callers[depth - 1 :]
                    recursive |= {line} & {*callers}
                    callers.append(line)
        fits = {
            place: _best_layout([event[4] for event in taken], board, first, True)
            for place, taken in takes.items()
            if place[1] != "call" or place[0] in recursive
        }
        weights = {"removal": 2, "call": 1.5, "walk": 1}  # it may also loop over what it has seen
        best = max(fits, key=lambda place: fits[place][0] * weights[place[1]], default=None)
        if best is None or not fits[best][0]:
            return
        self.layout, ends = fits[best][1], (board.source, board.destination)
        for place in fits:
            if place[1] == best[1] and self.layout.square(takes[place][0][4], board) in ends:
                self.places.add(place)
        taken = [event for place in self.places for event in takes[place]]
        queues = {event[1] for event in taken}
        self.names = {event[1] for event in events if event[0] == "name" and event[2] in queues}
        orders = {event[2] for event in taken} - {"", "walk"} or {"queue"}
        order = orders.pop() if len(orders) == 1 else "list"
        self.order = {"call": "recursion"}.get(order, printable(order))

    def _find_tables(self, events: list[Event], board: Board, first: int) -> None:
        """A table is changed square by square. Its table of numbers has the most of them."""
        keys, counts = defaultdict(list), defaultdict[str, set[int | None]](set)
        sizes = Counter(event[1] for event in events if event[0] == "cell")
        for _, name, key, text, is_initial in (event for event in events if event[0] == "cell"):
            is_flat = sizes[name] >= board.barriers.size or self.layout.is_packed
            if name not in self.names and len(key) in (2, 1 if is_flat else 2):
                number = whole(text)
                is_small = number is not None and 0 <= number < board.barriers.size
                if not is_initial and (is_small or number is None) and text != "inf":
                    keys[name].append(key)
                counts[name] |= {number} if is_small else set()
        for name, written in keys.items():
            self.tables[name] = _best_layout(written, board, first, False)[1]
        numeric = [name for name in self.tables if len(counts[name]) > (2 if self.order else 0)]
        self.table = max(numeric, key=lambda name: len(counts[name]), default=None)

    def filled(self, blank: Replay, events: list[Event], board: Board) -> Work[Replay]:
        moments = yield from self._moments(events, board)
        return replace(
            blank,
            steps=(yield from _steps(moments, board)),
            has_queue=self.order not in (None, "recursion"),
            moments=tuple(moments),
            order=self.order,
            table=self.table,
            returned=printable(events[-1][1]) if events and events[-1][0] == "answer" else None,
            shift=self.shift,
            problem=self.problem,
        )

    def _moments(self, events: list[Event], board: Board) -> Work[list[Moment]]:
        ours = {event[2] for event in events if event[0] == "name" and event[1] in self.names}
        bound, held = dict[str, int](), dict[int, tuple[int, tuple[Entry, ...]]]()
        listed: dict[int, tuple[Entry, ...]] = {}
        moments, now, plain = [], Moment(0, 0, {}), _Layout(shift=self.shift)
        for index, event in enumerate(events):
            match event:
                case "line", line, depth:
                    now = Moment(line, depth, now.variables, now.queues)
                    moments.append(now)
                case "values", news, gone, changed:
                    kept = {name: text for name, text in now.variables.items() if name not in gone}
                    now.variables = kept | {name: printable(text) for name, text in news.items()}
                    now.changed += tuple(changed)
                case "printed", text:
                    now.printed += "\n".join(map(printable, text.split("\n")))
                case "read", numbers if square := plain.square(numbers, board):
                    now.reads += (square,)
                case "at", numbers:
                    now.cell = plain.square(numbers, board)
                case "cell", name, key, text, is_initial if name in self.tables:
                    square = self.tables[name].square(key, board)
                    if square and board.contains(square):
                        now.writes += (Write(name, square, printable(text), is_initial),)
                case "take", _, way, text, numbers if (now.line, _way(way)) in self.places:
                    now.taken = self.layout.entry(text, numbers, board)
                case "put", queue, text, numbers if queue in ours:
                    now.queued += (self.layout.entry(text, numbers, board),)
                case "holds", queue, entries if queue in ours:
                    listed[queue] = tuple(self.layout.entry(e[0], e[1], board) for e in entries)
                case "size", queue, size if queue in ours:
                    held[queue] = size, listed.get(queue, ())
                    now.queues = _queues(bound, held)
                case "name", name, queue if name in self.names:
                    bound[name] = queue
                    now.queues = _queues(bound, held)
            if index % _EVENTS_A_YIELD == 0:
                yield 1.0
        return moments


def whole(text: str) -> int | None:
    """Return the whole number that a value's text stands for, if it is one."""
    digits = text.removesuffix(".0")
    return int(digits) if digits.removeprefix("-").isdecimal() else None


def _way(order: str) -> str:
    return order if order in ("call", "walk") else "removal"


def _queues(
    bound: dict[str, int], held: dict[int, tuple[int, tuple[Entry, ...]]]
) -> tuple[Queue, ...]:
    """List each queue once, under its first name."""
    names = {queue: name for name, queue in reversed(bound.items()) if queue in held}
    return tuple(Queue(name, *held[q]) for name, q in bound.items() if names.get(q) == name)


def _steps(moments: list[Moment], board: Board) -> Work[tuple[Step, ...]]:
    """Start a step at each take; or else at each cell of its loops; or else at each read."""
    starts = {at: each.taken.square for at, each in enumerate(moments) if each.taken}
    starts = starts or {at: each.cell for at, each in enumerate(moments) if each.cell}
    starts = starts or {at: each.reads[0] for at, each in enumerate(moments) if each.reads}
    steps: list[Step] = []

    def on_board(squares: Iterable[Square | None]) -> tuple[Square, ...]:
        return tuple(square for square in squares if square and board.contains(square))

    for start, end in pairwise([0, *starts, len(moments)] if moments else []):
        part, touched = moments[start:end], dict[tuple[Square, bool], int]()
        for place, moment in enumerate(part):
            for square in on_board(moment.reads):
                touched.setdefault((square, False), place)
            for write in moment.writes:
                if not write.is_initial:
                    touched.setdefault((write.square, True), place)
        queues = part[-1].queues if part else ()
        waiting = on_board(entry.square for queue in queues for entry in queue.entries)
        steps.append(
            Step(
                next(iter(on_board([starts.get(start)])), None) if steps else None,
                start,
                tuple(moment.line for moment in part),
                waiting if queues else None,
                sum(queue.size for queue in queues),
                tuple((square, place, how) for (square, how), place in touched.items()),
            )
        )
        yield 1.0
    return tuple(steps)
