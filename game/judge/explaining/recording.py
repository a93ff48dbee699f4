"""Runs a Python solution under the tracer, and turns the events into a `Replay`.

The code runs twice: on a sample board to learn its `Structures`, and then on the board in
question. The events come from the solution's own process, so they are checked and not trusted.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from game.board import Board
from game.judge.explaining.replay import QueueEntry, QueueState, Replay, Segment, TracedLine, Write
from game.judge.explaining.structures import DequeueSite, Event, Key, Structures
from game.judge.results import Reply, printable
from game.judge.running.calls import SECONDS
from game.judge.testing.boards import barriers_at
from game.judge.testing.program import Program
from game.search.work import Work

MAX_LINES = 60_000
_MAX_EVENTS = 10 * MAX_LINES
_SAMPLE_LINES = 3_000
_RECORDING_SECONDS = 3 * SECONDS  # Recording makes code many times slower.
_ENDLESS_SECONDS = 0.5  # It may be stuck in a helper file, where no lines are counted.
_EVENTS_A_YIELD = 300

# The types of each event's values. A list stands for any number of its one item.
_EVENTS: dict[str, tuple[object, ...]] = {
    "line": (int, int),
    "values": (dict, [str], [str]),
    "printed": (str,),
    "read": (str, [int]),
    "at": ([int],),
    "cell": (str, [int], str, bool),
    "name": (str, int),
    "enqueue": (int, str, [int]),
    "dequeue": (int, str, str, [int]),
    "holds": (int, [(str, [int])]),
    "size": (int, int),
    "answer": (str,),
}


def replay(
    program: Program, board: Board, most_lines: int = MAX_LINES, reply: Reply | None = None
) -> Work[Replay]:
    """Record the code on a board. Give its `reply` if that is known. Only Python is traced."""
    source = program.submission.text
    if reply is None:
        reply = yield from program.run(board)
    if program.submission.language != "python" or not reply.was_run:
        return Replay(source, reply)

    seconds = _ENDLESS_SECONDS if reply.never_ends_on(board) else _RECORDING_SECONDS
    sample = _sample_board(program) or board
    events, recorded = yield from _record(program, sample, _SAMPLE_LINES, seconds)
    structures = Structures(events, sample, program.rules.problem.first)
    blank = Replay(source, recorded or reply)
    on_sample = yield from _traced(blank, events, structures, sample)

    events, recorded = yield from _record(program, board, most_lines, seconds)
    is_whole = recorded and (recorded.answer, recorded.message) == (reply.answer, reply.message)
    blank = Replay(source, reply, is_cut=reply.ran_away or not is_whole, sample=(on_sample, sample))
    return (yield from _traced(blank, events, structures, board))


def _sample_board(program: Program) -> Board | None:
    """Return a board with no symmetry, on which a row can't be mistaken for a col."""
    for rows, cols in (6, 9), (8, 8):
        for barriers in [(0, 5), (2, 6), (4, 3), (5, 1)], []:
            if board := program.rules.board(barriers_at(rows, cols, *barriers), (1, 3), (4, 7)):
                return board
    return None


class _RecordingFullError(Exception):
    """The recording has as many lines as were asked for."""


def _record(
    program: Program, board: Board, most_lines: int, seconds: float
) -> Work[tuple[list[Event], Reply | None]]:
    """Return the events that make sense, and the reply unless the code was stopped."""
    last_line = program.submission.text.count("\n") + 1
    events: list[Event] = []
    lines = 0

    def keep(batch: str) -> None:
        nonlocal lines
        for text in batch.split("\t"):
            event = _event_in(text, last_line)
            if event is None:
                continue
            if event[0] == "line":
                lines += 1
            if lines > most_lines or len(events) > _MAX_EVENTS:
                raise _RecordingFullError
            events.append(event)

    try:
        reply = yield from program.run(board, seconds, "record", keep)
    except _RecordingFullError:
        return events, None
    return events, reply


def _event_in(text: str, last_line: int) -> Event | None:
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        kind, *values = json.loads(text)
        if _fits(values, _EVENTS[kind]) and (kind != "line" or 1 <= values[0] <= last_line):
            return [kind, *values]
    return None


def _fits(value: Any, shape: Any) -> bool:
    if type(shape) is tuple:
        return len(value) == len(shape) and all(map(_fits, value, shape))
    if type(shape) is list:
        return type(value) is list and all(_fits(item, shape[0]) for item in value)
    if shape is dict:
        return type(value) is dict and all(type(item) is str for item in value.values())
    return type(value) is shape


def _traced(blank: Replay, events: list[Event], found: Structures, board: Board) -> Work[Replay]:
    """Return a copy of `blank` with the trace that these events make."""
    reader = _EventReader(events, found, board)
    for index, event in enumerate(events):
        reader.read(event)
        if index % _EVENTS_A_YIELD == 0:
            yield 1.0
    has_answered = bool(events) and events[-1][0] == "answer"
    return replace(
        blank,
        trace=tuple(reader.trace),
        steps=_steps(reader.trace, board),
        returned=printable(events[-1][1]) if has_answered else None,
        order=found.order,
        table=found.table,
        shift=found.shift,
        is_followed=bool(found.order) or found.goes_by_cells,
    )


class _EventReader:
    """Builds the trace. A "line" event starts a line, and the events after it say what it did.

    The tracer numbers each container, since names come and go: `layer = following`.
    """

    def __init__(self, events: list[Event], structures: Structures, board: Board) -> None:
        self.trace: list[TracedLine] = []
        self._latest = TracedLine(0, 0, {})
        self._structures = structures
        self._board = board
        self._queues = _containers_named(structures.queue_names, events)
        self._shown_names = structures.queue_names | structures.next_layer_names
        self._shown = _containers_named(self._shown_names, events)
        self._container_of: dict[str, int] = {}
        self._sizes: dict[int, int] = {}
        self._entries: dict[int, tuple[QueueEntry, ...]] = {}

    def read(self, event: Event) -> None:
        now = self._latest
        match event:
            case "line", line, depth:
                self._latest = TracedLine(line, depth, now.variables, now.queues)
                self.trace.append(self._latest)
            case "values", news, gone, changed:
                kept = {name: text for name, text in now.variables.items() if name not in gone}
                now.variables = kept | {name: printable(text) for name, text in news.items()}
                now.changed += tuple(changed)
            case "printed", text:
                now.printed += "\n".join(map(printable, text.split("\n")))
            case "read", table, key if table in self._structures.reads:
                if square := self._structures.reads[table].square(key, self._board):
                    now.reads += (square,)
            case "at", key if self._structures.goes_by_cells:
                now.cell = self._structures.cell_encoding.square(key, self._board)
            case "cell", table, key, text, is_initial if table in self._structures.tables:
                square = self._structures.tables[table].square(key, self._board)
                if square and self._board.contains(square):
                    now.writes += (Write(table, square, printable(text), is_initial),)
            case "dequeue", _, order, text, key:
                if DequeueSite.of(now.line, order) in self._structures.sites:
                    now.dequeued = self._entry(text, key)
            case "enqueue", container, text, key if container in self._queues:
                now.enqueued += (self._entry(text, key),)
            case "enqueue", container, text, key if container in self._shown:
                now.gathered += (self._entry(text, key),)
            case "holds", container, entries if container in self._shown:
                self._entries[container] = tuple(self._entry(*each) for each in entries)
            case "size", container, size if container in self._shown:
                self._sizes[container] = size
                now.queues = self._queues_now()
            case "name", name, container if name in self._shown_names:
                self._container_of[name] = container
                now.queues = self._queues_now()

    def _entry(self, text: str, key: Key) -> QueueEntry:
        encoding = self._structures.encoding
        others = *key[: encoding.at], *key[encoding.end :]
        return QueueEntry(printable(text), encoding.square(key, self._board), others)

    def _queues_now(self) -> tuple[QueueState, ...]:
        """List each queue once, under its first name."""
        queues: dict[int, QueueState] = {}
        for name, container in self._container_of.items():
            if container in self._sizes and container not in queues:
                entries = self._entries.get(container, ())
                queues[container] = QueueState(name, self._sizes[container], entries)
        return tuple(queues.values())


def _containers_named(names: set[str], events: list[Event]) -> set[int]:
    return {event[2] for event in events if event[0] == "name" and event[1] in names}


def _steps(trace: list[TracedLine], board: Board) -> tuple[Segment, ...]:
    """Start a step at each dequeue, or at each cell that the loops of a table come to."""
    if not trace:
        return ()
    steps = [Segment(None, 0)]
    for at, traced in enumerate(trace):
        if traced.dequeued or traced.cell:
            square = traced.dequeued.square if traced.dequeued else traced.cell
            is_on_board = square and board.contains(square)
            steps.append(Segment(square if is_on_board else None, at))
    return tuple(steps)
