"""Records a Python solution on one board, line by line, as plain values that are ready to draw.

The child's events are checked, not trusted. They hold bare numbers, and on a tiny board those
could be read in many ways. So the code is first recorded on a sample board, which shows where its
queue is and which numbers are a square's row and col.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product, repeat
from typing import Any, NamedTuple

from game.board import Board, Square
from game.judge.results import Reply, printable
from game.judge.trying.boards import barriers_at
from game.judge.trying.program import SECONDS, Program
from game.search.work import Work

MAX_LINES = 60_000
_SAMPLE_LINES = 3_000
_SECONDS = 3 * SECONDS  # Recording makes code many times slower.
_EVENTS_A_YIELD = 300

Numbers = tuple[int, ...]
Event = list[Any]  # It has its kind, and then its values.

# Each event's values have these types. A list stands for any number of its one item.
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
    """This is one entry of the code's queue, or the arguments of one call of its recursion."""

    text: str
    square: Square | None  # It counts from 0, and may be off the board.
    others: Numbers  # One of its other numbers may be a distance.


class Queue(NamedTuple):
    name: str
    size: int
    entries: tuple[Entry, ...]  # These are the first few, next out first.


class Write(NamedTuple):
    """One of the code's tables, dicts or sets got a new value for one square."""

    table: str
    square: Square
    text: str
    is_initial: bool  # The table was made with it.


@dataclass(slots=True)
class Moment:
    """A moment is one line that ran, and how things stood after it."""

    line: int
    depth: int  # This many calls are under way.
    variables: dict[str, str]
    queues: tuple[Queue, ...] = ()  # There are two where it keeps layers, or has two ends.
    changed: tuple[str, ...] = ()  # The line changed these variables.
    printed: str = ""
    taken: Entry | None = None
    queued: tuple[Entry, ...] = ()
    cell: Square | None = None  # Its loops have just come to this square.
    reads: tuple[Square, ...] = ()  # These may be off the board.
    writes: tuple[Write, ...] = ()


class Step(NamedTuple):
    """A step runs from taking one square, or coming to one cell of a table, until the next."""

    taken: Square | None  # This is None while it sets up, or where what it took is off the board.
    start: int  # This is the index of its first moment.


@dataclass(frozen=True)
class Replay:
    source: str
    reply: Reply  # This comes from a run without recording.
    moments: tuple[Moment, ...] = ()
    steps: tuple[Step, ...] = ()  # The first is the setting up.
    is_cut: bool = False  # The recording stopped before the code did.
    order: str | None = None  # It is "queue", "stack", "heap", "list" or "recursion".
    table: str | None = None  # This names its table of numbers.
    returned: str | None = None
    shift: int = 0  # It gives this number to row 0 and col 0.
    sample: "tuple[Replay, Board] | None" = None  # This is the same code on the sample board.

    @property
    def has_queue(self) -> bool:
        return self.order not in (None, "recursion")


def replay(
    program: Program, board: Board, most_lines: int = MAX_LINES, reply: Reply | None = None
) -> Work[Replay]:
    """Record the code on a board. Give its reply if that is known. Only Python has moments."""
    reply, source = reply or (yield from program.run(board)), program.submission.text
    if program.submission.language != "python" or not reply.was_run:
        return Replay(source, reply)
    sample = _sample_board(program) or board
    events, recorded = yield from _record(program, sample, _SAMPLE_LINES)
    reading = _Reading(events, sample, program.rules.problem.first)
    learned = yield from reading.filled(Replay(source, recorded or reply), events, sample)
    events, recorded = yield from _record(program, board, most_lines)
    is_whole = recorded and (recorded.answer, recorded.message) == (reply.answer, reply.message)
    blank = Replay(source, reply, is_cut=reply.ran_away or not is_whole, sample=(learned, sample))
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
    events, lines, last = list[Event](), 0, program.submission.text.count("\n") + 1

    def keep(batch: str) -> None:
        nonlocal lines
        for text in batch.split("\t"):
            with suppress(ValueError, TypeError, LookupError, RecursionError):
                kind, *values = json.loads(text)
                lines += kind == "line"
                if lines > most or len(events) > 10 * MAX_LINES:
                    raise _EnoughError
                if _fits(values, _EVENTS[kind]) and (kind != "line" or 1 <= values[0] <= last):
                    events.append([kind, *values])

    try:
        return events, (yield from program.run(board, _SECONDS, "record", keep))
    except _EnoughError:
        return events, None


def _fits(value: Any, shape: Any) -> bool:
    if type(shape) is tuple:
        return len(value) == len(shape) and all(map(_fits, value, shape))
    if type(shape) is list:
        return type(value) is list and all(map(_fits, value, repeat(shape[0])))
    if shape is dict:
        return type(value) is dict and _fits([*value.values()], [str])
    return type(value) is shape


class _Layout(NamedTuple):
    """A layout says where a square is among the numbers of an entry or a key."""

    at: int = 0
    shift: int = 0  # It gives this number to row 0 and col 0.
    is_swapped: bool = False
    is_packed: bool = False  # A square is the one number row * cols + col.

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


class _Reading:
    """This is what the sample board showed about how to read this code's events."""

    def __init__(self, events: list[Event], board: Board, first: int) -> None:
        self.layout = _Layout(shift=first)  # Its queue's entries have this one.
        self.places: set[tuple[int, str]] = set()  # It takes entries on these lines, in these ways.
        self.names: set[str] = set()  # Its queues have these names.
        self.order: str | None = None
        self.tables: dict[str, _Layout] = {}
        self._find_queue(events, board, first)
        self._find_tables(events, board, first)
        like = self.tables[self.table] if self.table and not self.order else self.layout
        self.shift = like.shift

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
        weights = {"removal": 2, "call": 1.5, "walk": 1}  # It may loop over what it has seen too.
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
        returned = printable(events[-1][1]) if events and events[-1][0] == "answer" else None
        steps = _steps(moments, board)
        filled = replace(blank, moments=tuple(moments), steps=steps, returned=returned)
        return replace(filled, order=self.order, table=self.table, shift=self.shift)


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


def _steps(moments: list[Moment], board: Board) -> tuple[Step, ...]:
    """Start a step at each take; or else at each cell of its loops; or else at each read."""
    starts = {at: each.taken.square for at, each in enumerate(moments) if each.taken}
    starts = starts or {at: each.cell for at, each in enumerate(moments) if each.cell}
    starts = starts or {at: each.reads[0] for at, each in enumerate(moments) if each.reads}
    steps = (Step(it if it and board.contains(it) else None, at) for at, it in starts.items())
    return (Step(None, 0), *steps) if moments else ()
