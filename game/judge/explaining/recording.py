"""Runs a Python solution under the recorder, and turns the events into a `Replay`.

The code runs twice: on a sample board to learn its `Habits`, and then on the board that was asked
for. The events come from the solution's own process, so they are checked and not trusted.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from game.board import Board
from game.judge.explaining.habits import Event, Habits, Key, Place
from game.judge.explaining.moments import Entry, Held, Moment, Replay, Step, Write
from game.judge.results import Reply, printable
from game.judge.running.calls import SECONDS
from game.judge.trying.boards import barriers_at
from game.judge.trying.program import Program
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
    "put": (int, str, [int]),
    "take": (int, str, str, [int]),
    "holds": (int, [(str, [int])]),
    "size": (int, int),
    "answer": (str,),
}


def replay(
    program: Program, board: Board, most_lines: int = MAX_LINES, reply: Reply | None = None
) -> Work[Replay]:
    """Record the code on a board. Give its reply if that is known. Only Python has moments."""
    source = program.submission.text
    if reply is None:
        reply = yield from program.run(board)
    if program.submission.language != "python" or not reply.was_run:
        return Replay(source, reply)

    seconds = _ENDLESS_SECONDS if reply.never_ends_on(board) else _RECORDING_SECONDS
    sample = _sample_board(program) or board
    events, recorded = yield from _record(program, sample, _SAMPLE_LINES, seconds)
    habits = Habits(events, sample, program.rules.problem.first)
    on_sample = yield from _filled(Replay(source, recorded or reply), events, habits, sample)

    events, recorded = yield from _record(program, board, most_lines, seconds)
    is_whole = recorded and (recorded.answer, recorded.message) == (reply.answer, reply.message)
    blank = Replay(source, reply, is_cut=reply.ran_away or not is_whole, sample=(on_sample, sample))
    return (yield from _filled(blank, events, habits, board))


def _sample_board(program: Program) -> Board | None:
    """Return a board with no symmetry, on which a row can't be mistaken for a col."""
    for rows, cols in (6, 9), (8, 8):
        for barriers in [(0, 5), (2, 6), (4, 3), (5, 1)], []:
            if board := program.rules.board(barriers_at(rows, cols, *barriers), (1, 3), (4, 7)):
                return board
    return None


class _EnoughError(Exception):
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
                raise _EnoughError
            events.append(event)

    try:
        reply = yield from program.run(board, seconds, "record", keep)
    except _EnoughError:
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


def _filled(blank: Replay, events: list[Event], habits: Habits, board: Board) -> Work[Replay]:
    reader = _EventReader(events, habits, board)
    for index, event in enumerate(events):
        reader.read(event)
        if index % _EVENTS_A_YIELD == 0:
            yield 1.0
    has_answered = bool(events) and events[-1][0] == "answer"
    return replace(
        blank,
        moments=tuple(reader.moments),
        steps=_steps(reader.moments, board),
        returned=printable(events[-1][1]) if has_answered else None,
        order=habits.order,
        table=habits.table,
        shift=habits.shift,
        is_followed=bool(habits.order) or habits.goes_by_cells,
    )


class _EventReader:
    """Builds moments. A "line" event starts one, and the events after it say what that line did.

    The recorder numbers each container, since names come and go: `layer = following`.
    """

    def __init__(self, events: list[Event], habits: Habits, board: Board) -> None:
        self.moments: list[Moment] = []
        self._now = Moment(0, 0, {})
        self._habits = habits
        self._board = board
        self._queues = _containers_named(habits.queue_names, events)
        self._shown_names = habits.queue_names | habits.gatherer_names
        self._shown = _containers_named(self._shown_names, events)
        self._container_of: dict[str, int] = {}
        self._sizes: dict[int, int] = {}
        self._entries: dict[int, tuple[Entry, ...]] = {}

    def read(self, event: Event) -> None:
        self._read_variables(event)
        self._read_squares(event)
        self._read_queues(event)

    def _read_variables(self, event: Event) -> None:
        now = self._now
        match event:
            case "line", line, depth:
                self._now = Moment(line, depth, now.variables, now.queues)
                self.moments.append(self._now)
            case "values", news, gone, changed:
                kept = {name: text for name, text in now.variables.items() if name not in gone}
                now.variables = kept | {name: printable(text) for name, text in news.items()}
                now.changed += tuple(changed)
            case "printed", text:
                now.printed += "\n".join(map(printable, text.split("\n")))

    def _read_squares(self, event: Event) -> None:
        now = self._now
        habits = self._habits
        match event:
            case "read", table, key if table in habits.reads:
                if square := habits.reads[table].square(key, self._board):
                    now.reads += (square,)
            case "at", key if habits.goes_by_cells:
                now.cell = habits.cell_layout.square(key, self._board)
            case "cell", table, key, text, is_initial if table in habits.tables:
                square = habits.tables[table].square(key, self._board)
                if square and self._board.contains(square):
                    now.writes += (Write(table, square, printable(text), is_initial),)

    def _read_queues(self, event: Event) -> None:
        now = self._now
        match event:
            case "take", _, order, text, key if Place.of(now.line, order) in self._habits.places:
                now.taken = self._entry(text, key)
            case "put", container, text, key if container in self._queues:
                now.queued += (self._entry(text, key),)
            case "put", container, text, key if container in self._shown:
                now.gathered += (self._entry(text, key),)
            case "holds", container, entries if container in self._shown:
                self._entries[container] = tuple(self._entry(*each) for each in entries)
            case "size", container, size if container in self._shown:
                self._sizes[container] = size
                now.queues = self._queues_now()
            case "name", name, container if name in self._shown_names:
                self._container_of[name] = container
                now.queues = self._queues_now()

    def _entry(self, text: str, key: Key) -> Entry:
        return self._habits.layout.entry(text, key, self._board)

    def _queues_now(self) -> tuple[Held, ...]:
        """List each queue once, under its first name."""
        queues: dict[int, Held] = {}
        for name, container in self._container_of.items():
            if container in self._sizes and container not in queues:
                entries = self._entries.get(container, ())
                queues[container] = Held(name, self._sizes[container], entries)
        return tuple(queues.values())


def _containers_named(names: set[str], events: list[Event]) -> set[int]:
    return {event[2] for event in events if event[0] == "name" and event[1] in names}


def _steps(moments: list[Moment], board: Board) -> tuple[Step, ...]:
    """Start a step at each take, or at each cell that the loops of a table come to."""
    if not moments:
        return ()
    steps = [Step(None, 0)]
    for at, moment in enumerate(moments):
        if moment.taken or moment.cell:
            square = moment.taken.square if moment.taken else moment.cell
            is_on_board = square and board.contains(square)
            steps.append(Step(square if is_on_board else None, at))
    return tuple(steps)
