"""Runs a student's Python code under the tracer, and turns what the tracer reports into a `Replay`.

The tracer reports *events*: lists such as ["line", 12, 1], whose first item is their kind. They
come from the student's own process, so we check them. The *trace* has one item for each line that
ran. The code is recorded twice: on a sample board, to learn its `Structures` (its queue and its
tables), and then on the real board. `Work[X]` is a generator that yields progress and returns X.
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
    program: Program, board: Board, max_lines: int = MAX_LINES, reply: Reply | None = None
) -> Work[Replay]:
    """Return a replay of the code on a board. It has no trace unless the code is Python.

    `reply` is the result of an ordinary run on this board. Without it, we make that run first.
    """
    code = program.submission.text
    if reply is None:
        reply = yield from program.run(board)
    if program.submission.language != "python" or not reply.was_run:
        return Replay(code, reply)
    seconds = _ENDLESS_SECONDS if reply.never_ends_on(board) else _RECORDING_SECONDS

    sample_board = _sample_board(program) or board
    events, sample_reply = yield from _record(program, sample_board, _SAMPLE_LINES, seconds)
    structures = Structures(events, sample_board, first_row=program.rules.problem.first_index)
    sample = Replay(code, sample_reply or reply)  # `sample_reply` is None if we stopped the code.
    sample = yield from _with_trace(sample, events, structures, sample_board)

    events, traced_reply = yield from _record(program, board, max_lines, seconds)
    # Recording slows the code down, so it may have been stopped before it reached the same ending.
    traced_ending = traced_reply and (traced_reply.moves, traced_reply.message)
    is_cut = reply.exceeded_a_limit or traced_ending != (reply.moves, reply.message)
    real = Replay(code, reply, is_truncated=is_cut, sample=(sample, sample_board))
    return (yield from _with_trace(real, events, structures, board))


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
    program: Program, board: Board, max_lines: int, seconds: float
) -> Work[tuple[list[Event], Reply | None]]:
    """Run the code under the tracer, and return its well-formed events and its reply.

    After `max_lines` lines have run we stop the code, and the reply is None.
    """
    last_line = program.submission.text.count("\n") + 1
    events: list[Event] = []
    lines_run = 0

    def keep_events(batch: str) -> None:
        nonlocal lines_run
        for text in batch.split("\t"):  # The tracer sends many events at once.
            event = _parse_event(text, last_line)
            if event is None:
                continue
            if event[0] == "line":
                lines_run += 1
            if lines_run > max_lines or len(events) > _MAX_EVENTS:
                raise _RecordingFullError
            events.append(event)

    try:
        reply = yield from program.run(board, seconds, mode="record", on_event=keep_events)
    except _RecordingFullError:
        return events, None
    return events, reply


def _parse_event(text: str, last_line: int) -> Event | None:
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


def _with_trace(
    untraced: Replay, events: list[Event], structures: Structures, board: Board
) -> Work[Replay]:
    """Return a copy of a replay, with the trace that these events make and what we know of it."""
    reader = _EventReader(events, structures, board)
    for index, event in enumerate(events):
        reader.read(event)
        if index % _EVENTS_A_YIELD == 0:
            yield 1.0  # Let the caller pause.
    returned = None
    match events:
        case [*_, ["answer", text]]:  # The last event has the answer, if the code returned one.
            returned = printable(text)
    return replace(
        untraced,
        trace=tuple(reader.trace),
        steps=_steps(reader.trace, board),
        returned_text=returned,
        container_kind=structures.order,
        table_name=structures.distance_table,
        first_index=structures.first_index,
        knows_current_square=structures.order is not None or structures.loops_over_table,
    )


class _EventReader:
    """Builds the trace. A "line" event starts a line, and the events after it say what it did.

    A *container* is the id of a list, deque or set, since its name can change: `layer = following`.
    A *key* is the numbers in an entry or an index, and an *encoding* reads a square from them.
    """

    def __init__(self, events: list[Event], structures: Structures, board: Board) -> None:
        self.trace: list[TracedLine] = []
        self._latest = TracedLine(0, 0, {})
        self._structures = structures
        self._board = board
        self._queues = _containers_named(structures.queue_names, events)
        self._queue_and_layer_names = structures.queue_names | structures.next_layer_names
        self._queues_and_layers = _containers_named(self._queue_and_layer_names, events)
        self._container_of: dict[str, int] = {}
        self._sizes: dict[int, int] = {}
        self._entries: dict[int, tuple[QueueEntry, ...]] = {}

    def read(self, event: Event) -> None:
        """Start a new traced line, or add what one event says to the latest line."""
        latest = self._latest
        structures = self._structures
        match event:
            case "line", line, depth:
                self._latest = TracedLine(line, depth, latest.variables, latest.queues)
                self.trace.append(self._latest)
            case "values", new_texts, gone, changed:  # Variables have changed or left the scope.
                kept = {name: text for name, text in latest.variables.items() if name not in gone}
                new = {name: printable(text) for name, text in new_texts.items()}
                latest.variables = kept | new
                latest.changed_variables += tuple(changed)
            case "printed", text:
                latest.printed += "\n".join(map(printable, text.split("\n")))
            case "read", table, key if table in structures.read_encodings:
                if square := structures.read_encodings[table].square(key, self._board):
                    latest.reads += (square,)
            case "at", key if structures.loops_over_table:  # The loops came to a new square.
                latest.loop_square = structures.loop_encoding.square(key, self._board)
            case "cell", table, key, text, is_initial if table in structures.write_encodings:
                square = structures.write_encodings[table].square(key, self._board)
                if square and self._board.contains(square):
                    latest.writes += (Write(table, square, printable(text), is_initial),)
            case _:
                self._read_queue_event(event)

    def _read_queue_event(self, event: Event) -> None:
        """Add an event to the latest line, if it is about a queue or a list of the next layer."""
        latest = self._latest
        match event:
            case "dequeue", _, order, text, key:
                if DequeueSite.of(latest.line, order) in self._structures.sites:
                    latest.dequeued = self._entry(text, key)
            case "enqueue", container, text, key if container in self._queues:
                latest.enqueued += (self._entry(text, key),)
            case "enqueue", container, text, key if container in self._queues_and_layers:
                latest.gathered += (self._entry(text, key),)  # It is for the next layer.
            case "holds", container, entries if container in self._queues_and_layers:
                # These are now its first few entries.
                self._entries[container] = tuple(self._entry(text, key) for text, key in entries)
            case "size", container, size if container in self._queues_and_layers:
                self._sizes[container] = size  # It now has this many entries.
                latest.queues = self._queues_now()
            case "name", name, container if name in self._queue_and_layer_names:
                self._container_of[name] = container  # The variable now refers to this container.
                latest.queues = self._queues_now()

    def _entry(self, text: str, key: Key) -> QueueEntry:
        encoding = self._structures.entry_encoding
        # The numbers before and after those of the square.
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
        if traced.dequeued or traced.loop_square:
            square = traced.dequeued.square if traced.dequeued else traced.loop_square
            is_on_board = square and board.contains(square)
            steps.append(Segment(square if is_on_board else None, at))
    return tuple(steps)
