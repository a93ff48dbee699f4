"""Runs a student's Python code under the tracer, and turns what the tracer reports into a `Replay`.

The *history* is the tracer's events, in order. From it we build the *trace* of the lines that ran.
The code is recorded twice: on a sample board, to learn its `Structures` (its queue and its
tables), and then on the real board. `Work[X]` is a generator that yields progress and returns X.
A *table* holds something for each square, like `dist` or `visited`. A *key* is the numbers in an
index or a queue entry, such as [r, c] for `dist[r][c]`. An *encoding* turns a key into a square.
"""

from dataclasses import replace

from game.board import Board
from game.judge.explaining.replay import QueueEntry, QueueState, Replay, Segment, TracedLine, Write
from game.judge.explaining.structures import Structures
from game.judge.harness import events
from game.judge.harness.events import Event, Key
from game.judge.results import Reply, printable
from game.judge.running.calls import TIME_LIMIT_SECONDS
from game.judge.testing.boards import barriers_at
from game.judge.testing.program import Program
from game.search.work import Work

MAX_LINES = 60_000
_MAX_EVENTS = 10 * MAX_LINES
_SAMPLE_LINES = 3_000
_RECORDING_SECONDS = 3 * TIME_LIMIT_SECONDS  # Recording makes code many times slower.
_ENDLESS_SECONDS = 0.5  # It may be stuck in a helper file, where no lines are counted.
_EVENTS_PER_YIELD = 300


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
    seconds = _ENDLESS_SECONDS if reply.timed_out_on_tiny_board(board) else _RECORDING_SECONDS

    sample_board = _sample_board(program) or board
    sample_history, sample_reply = yield from _record(program, sample_board, _SAMPLE_LINES, seconds)
    structures = Structures(sample_history, sample_board, program.rules.problem.first_index)
    sample = Replay(code, sample_reply or reply)  # `sample_reply` is None if we stopped the code.
    sample = yield from _with_trace(sample, sample_history, structures, sample_board)

    history, recorded_reply = yield from _record(program, board, max_lines, seconds)
    is_truncated = not _recorded_to_the_end(recorded_reply, reply)
    real = Replay(code, reply, is_truncated=is_truncated, sample=sample, sample_board=sample_board)
    return (yield from _with_trace(real, history, structures, board))


def _recorded_to_the_end(recorded: Reply | None, ordinary: Reply) -> bool:
    """Recording slows the code down, so it may have been stopped before its ordinary ending."""
    if recorded is None or ordinary.exceeded_a_limit:
        return False
    return recorded.moves == ordinary.moves and recorded.message == ordinary.message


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
    """Return the code's events and its reply, which is None if we stopped it at `max_lines`."""
    last_line = program.submission.text.count("\n") + 1
    history: list[Event] = []
    lines_run = 0

    def keep_events(batch: str) -> None:
        nonlocal lines_run
        for text in batch.split("\t"):  # The tracer sends many events at once.
            event = events.from_json(text)
            if event is None:  # The text is malformed.
                continue
            if isinstance(event, events.LineStarted):
                if not 1 <= event.line <= last_line:  # The student's file has no such line.
                    continue
                lines_run += 1
            if lines_run > max_lines or len(history) > _MAX_EVENTS:
                raise _RecordingFullError  # This stops the student's code.
            history.append(event)

    try:
        reply = yield from program.run(board, seconds, mode="record", on_event=keep_events)
    except _RecordingFullError:
        return history, None
    return history, reply


def _with_trace(
    untraced: Replay, history: list[Event], structures: Structures, board: Board
) -> Work[Replay]:
    """Return a copy of a replay, with the trace that these events make and what we know of it."""
    reader = _EventReader(history, structures, board)
    for index, event in enumerate(history):
        reader.read(event)
        if index % _EVENTS_PER_YIELD == 0:
            yield 1.0  # Let the caller pause. Progress is 100%, since the code has already run.
    return replace(
        untraced,
        trace=tuple(reader.trace),
        steps=_split_into_steps(reader.trace, board),
        returned_text=reader.returned_text,
        container_kind=structures.queue.kind,
        table_name=structures.distance_table,
        first_index=structures.first_index,
        knows_current_square=structures.has_search or structures.loops_over_table,
    )


class _EventReader:
    """Builds the trace. `LineStarted` starts a line, and the events after it say what it did."""

    def __init__(self, history: list[Event], structures: Structures, board: Board) -> None:
        self.trace: list[TracedLine] = []
        self.returned_text: str | None = None
        # The current line; a dummy at first.
        self._line = TracedLine(line=0, depth=0, variables={})
        self._structures = structures
        self._board = board
        # Events refer to a list, deque or set by its Python `id()`, since its name can change.
        self._queue_ids = _ids_of_containers_named(structures.queue.names, history)
        # A replay displays the queue, and any list in which the code collects the next layer.
        self._displayed_names = structures.queue.names | structures.next_layer_names
        self._displayed_ids = _ids_of_containers_named(self._displayed_names, history)
        self._id_by_name: dict[str, int] = {}
        self._size_by_id: dict[int, int] = {}
        self._entries_by_id: dict[int, tuple[QueueEntry, ...]] = {}

    def read(self, event: Event) -> None:
        line = self._line
        match event:
            case events.LineStarted():  # It begins with the state that the last line left.
                self._line = TracedLine(event.line, event.depth, line.variables, line.queues)
                self.trace.append(self._line)
            case events.VariablesChanged():
                old = line.variables
                kept = {name: old[name] for name in old if name not in event.out_of_scope}
                new = {name: printable(text) for name, text in event.new_texts.items()}
                line.variables = kept | new
                line.changed_variables += tuple(event.changed_by_line)
            case events.TextPrinted():
                line.printed += "\n".join(map(printable, event.text.split("\n")))
            case events.Dequeued() if self._structures.is_search_dequeue(event):
                line.dequeued = self._entry(event.text, event.key)
            case events.AnswerReturned():
                self.returned_text = printable(event.text)
            case events.CellRead() | events.CellWritten() | events.LoopReachedCell():
                self._read_table_event(event)
            case _ if event.container_id in self._displayed_ids:
                self._read_queue_event(event)

    def _read_table_event(self, event: Event) -> None:
        """Note which square the line read or wrote. Tables with no encoding are ignored."""
        line = self._line
        structures = self._structures
        match event:
            case events.CellRead(table, key) if table in structures.read_encodings:
                if square := structures.read_encodings[table].square(key, self._board):
                    line.reads += (square,)
            case events.CellWritten(table, key, text) if table in structures.write_encodings:
                square = structures.write_encodings[table].square(key, self._board)
                if square and self._board.contains(square):
                    line.writes += (Write(table, square, printable(text), event.is_initial),)
            case events.LoopReachedCell(key) if structures.loops_over_table:
                # DP code has no queue. Its `for row` and `for col` loops choose the next square.
                line.loop_square = structures.loop_encoding.square(key, self._board)

    def _read_queue_event(self, event: Event) -> None:
        """Add an event about the queue, or about a list of the next layer, to the current line."""
        line = self._line
        match event:
            case events.Enqueued(container_id, text, key) if container_id in self._queue_ids:
                line.enqueued += (self._entry(text, key),)
            case events.Enqueued(container_id, text, key):  # Into a list of the next layer.
                line.gathered += (self._entry(text, key),)
            case events.FirstEntriesChanged(container_id, entries):
                # The front of the queue. A SizeChanged always follows, and updates `line.queues`.
                self._entries_by_id[container_id] = tuple(self._entry(*each) for each in entries)
            case events.SizeChanged(container_id, size):
                self._size_by_id[container_id] = size
                line.queues = self._queues_now()
            case events.ContainerNamed(name, container_id) if name in self._displayed_names:
                # A variable now refers to this container, as after `queue = next_layer`.
                self._id_by_name[name] = container_id
                line.queues = self._queues_now()

    def _entry(self, text: str, key: Key) -> QueueEntry:
        encoding = self._structures.queue.encoding
        # The numbers before and after those of the square.
        others = *key[: encoding.start], *key[encoding.end :]
        return QueueEntry(printable(text), encoding.square(key, self._board), others)

    def _queues_now(self) -> tuple[QueueState, ...]:
        queues: dict[int, QueueState] = {}
        for name, container_id in self._id_by_name.items():
            if container_id in self._size_by_id and container_id not in queues:
                entries = self._entries_by_id.get(container_id, ())
                queues[container_id] = QueueState(name, self._size_by_id[container_id], entries)
        return tuple(queues.values())


def _ids_of_containers_named(names: set[str], history: list[Event]) -> set[int]:
    namings = (event for event in history if isinstance(event, events.ContainerNamed))
    return {naming.container_id for naming in namings if naming.name in names}


def _split_into_steps(trace: list[TracedLine], board: Board) -> tuple[Segment, ...]:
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
