"""Traces a Python solution, and after each line reports what changed in its variables.

Start at `SolutionTracer.trace`. An event is a JSON list that starts with its kind. It is sent soon,
so that a hang loses little. `explaining/structures.py` later works out which numbers are squares.

`rewriting.py` has first put calls of the hooks into the code, for what changes no variable.
"""

import builtins
import io
import json
import operator
import queue
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from game.judge.harness.describing import (
    cut_short,
    fields_of,
    is_container,
    numbers_in,
    short_repr,
    unwrapped,
)

MAX_VARIABLES = 30
MAX_CELL_TEXT = 20
MAX_PRINTED_A_LINE = 200
MAX_ENTRIES_SHOWN = 30
MAX_ENQUEUES_A_LINE = 200
MAX_CELLS = 12_000  # A larger table would take too long to compare after each line.
BATCH_CHARACTERS = 20_000

REMOVERS = {"pop", "pop()", "popleft", "get", "get_nowait", "heappop", "remove", "discard", "del"}
NOTHING = object()
GIVEN_GRID = "<grid>"  # Stands for its name, whatever the solution calls it.


# What a running function holds.


def variables_of(frame: FrameType) -> Iterator[tuple[str, object]]:
    """Yield a function's local variables, those of `self`, and the global ones that it names."""
    named = frame.f_code.co_names
    used_globals = {name: frame.f_globals[name] for name in named if name in frame.f_globals}
    for name, value in (frame.f_locals | used_globals).items():
        if name == "self":
            for field_name, field in fields_of(value).items():
                yield f"self.{field_name}", field
        elif not (callable(value) or isinstance(value, ModuleType | SolutionTracer)):
            yield name, value


def entry_of(frame: FrameType) -> tuple[object, ...]:
    """Return the arguments of a call that could be a square or a count."""
    names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    values = [frame.f_locals.get(name) for name in names if name != "self"]
    return tuple(value for value in values if not is_container(value) or is_pair(value))


def is_pair(value: object) -> bool:
    return type(value) is list and list(map(type, value)) == [int, int]


class VariableState(NamedTuple):
    value: object
    text: str
    version: int  # Of its container, since a change may lie beyond what the text shows.


class ActiveCall:
    """A function that is under way, with its variables as they were last seen."""

    def __init__(self, frame: FrameType) -> None:
        self.frame = frame
        self.given = dict(islice(variables_of(frame), MAX_VARIABLES))  # Before its first line.
        self.known: dict[str, VariableState] = {}


class ContainerState:
    """Remembers what a container of the solution held when it was last looked at."""

    def __init__(self, value: Any) -> None:
        self.value = unwrapped(value)
        self.key = id(self.value)
        self.is_heap = isinstance(value, queue.PriorityQueue)
        self.is_stack = isinstance(value, queue.LifoQueue)
        self.is_sequence = isinstance(self.value, list | deque | set)
        self.copy: Any = None
        self.version = 0  # Counts its changes.
        self.entries: list[Any] = []  # Oldest first.
        self.last_reported: list[Any] = []
        self.has_dequeued = False  # An entry has been removed.
        self.passed = 0  # A loop or an index has gone past this many entries.

    def next_out(self) -> list[Any]:
        if self.is_heap:
            return sorted(self.entries, key=numbers_in)
        if not self.has_dequeued:
            return self.entries[self.passed :]
        if self.is_stack:
            return list(self.value)[::-1]
        return list(self.value)

    def order_shown_by(self, index: int) -> str:
        """Name the kind of container that gives up the entry at this index in `entries`."""
        if self.is_heap:
            return "heap"
        if len(self.entries) == 1:
            return ""  # Every kind would.
        if index == 0:
            return "queue"
        if index == len(self.entries) - 1:
            return "stack"
        return "list"


def cell_count(container: Any) -> int:
    if hasattr(container, "size"):
        return int(container.size)
    if isinstance(container, list) and container and isinstance(container[0], list):
        return len(container) * len(container[0])
    return len(container)


def comparable(container: Any) -> Any:
    """Return a list in place of a deque or a NumPy array."""
    if isinstance(container, deque):
        return list(container)
    if hasattr(container, "tolist"):
        return container.tolist()
    return container


def cells_changed(new: Any, old: Any) -> Iterator[tuple[list[int], object, bool]]:
    """Yield the key and value of each cell that differs, and whether its table or row is new."""
    if isinstance(new, set):
        for key in new - (old or set()):
            yield numbers_in(key), True, old is None
    elif isinstance(new, dict):
        for key, item in new.items():
            if old is None or key not in old or old[key] is not item:
                yield numbers_in(key), item, old is None
    else:
        yield from cells_changed_in_rows(new, old or [])


def cells_changed_in_rows(new: Any, old: Any) -> Iterator[tuple[list[int], object, bool]]:
    for row, item in enumerate(new):
        is_new = row >= len(old)
        if not is_new and item == old[row]:
            continue
        if isinstance(item, int | float):
            yield [row], item, is_new
        elif isinstance(item, list):
            has_old_cells = not is_new and isinstance(old[row], list)
            for col, cell in enumerate(item):
                if not has_old_cells or old[row][col : col + 1] != [cell]:
                    yield [row, col], cell, is_new


def difference(old: list[Any], new: list[Any]) -> tuple[list[Any], list[int]]:
    """Return the entries that have been added, and the indices in `old` of those that have left."""
    if new[: len(old)] == old:
        return new[len(old) :], []
    gained = Counter(map(id, new))
    gained.subtract(map(id, old))
    added = [entry for entry in new if gained[id(entry)] > 0]
    removed = [index for index, entry in enumerate(old) if gained[id(entry)] < 0]
    return added, removed


class SolutionTracer:
    def __init__(self, send: Callable[[str, str], None], file: str) -> None:
        self.send = send
        self.file = file
        self.unsent = deque[str]()
        self.unsent_characters = 0
        self.sending = threading.Lock()
        self.line = 0
        self.calls: list[ActiveCall] = []
        self.last_texts: dict[str, str] = {}  # The variables as they were last sent.
        self.containers: dict[int, ContainerState] = {}  # Holding a container keeps its id its own.
        self.may_dequeue: dict[int, bool] = {}  # By line.
        self.printed = io.StringIO()
        self.grid_rows: dict[int, int] = {}  # By id, for the grid that the solution was given.
        # `rewriting.py` fills these in.
        self.changing_lines: dict[int, set[str]] = {}
        self.loops: dict[tuple[int, int], tuple[str, str]] = {}

    def record(self, function: Callable[..., object], arguments: list[Any]) -> object:
        self.grid_rows = {id(each): len(each) for each in arguments if is_container(each)}
        usual_print = print
        vars(builtins)["print"] = self.print
        try:
            with redirect_stdout(self.printed):
                sys.settrace(self.trace)
                answer = function(*arguments)
            self.emit("answer", short_repr(answer))
            return answer
        finally:
            sys.settrace(None)
            vars(builtins)["print"] = usual_print
            self.send_events()

    def print(self, *values: object, sep: str = " ", end: str = "\n", **_: object) -> None:
        self.printed.write(sep.join(map(str, values)) + end)

    def emit(self, *event: object) -> None:
        text = json.dumps(event)
        self.unsent.append(text)
        self.unsent_characters += len(text)
        if self.unsent_characters > BATCH_CHARACTERS:
            self.send_events()

    def send_events(self) -> None:
        """Send what has gathered. Each tick calls this too, from the other thread."""
        with self.sending:
            self.unsent_characters = 0
            if batch := [self.unsent.popleft() for _ in range(len(self.unsent))]:
                self.send("event", "\t".join(batch))

    # Following the lines.

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        """Report the line that has just run, and the next. Python calls this before each line."""
        is_comprehension = frame.f_code.co_name.startswith("<")
        if frame.f_code.co_filename != self.file or is_comprehension:
            return None
        is_entering = not self.calls or self.calls[-1].frame is not frame
        if event == "line":
            if self.calls:
                self.report_line(self.calls[-1])
            self.come_to_line(frame, is_entering)
        elif event == "return" and not is_entering:
            self.report_line(self.calls[-1])
            self.calls.pop()
            if self.calls:
                self.start(self.calls[-1].frame.f_lineno)  # The rest of that line runs now.
        return self.trace

    def come_to_line(self, frame: FrameType, is_entering: bool) -> None:
        """Report that a line starts, and with it any new call or iteration over a table."""
        row_and_col = self.loops.get((self.line, frame.f_lineno))
        if is_entering:
            self.calls.append(ActiveCall(frame))
        self.start(frame.f_lineno)
        if is_entering:
            self.emit("dequeue", 0, "call", *described(entry_of(frame)))
        if row_and_col:
            cell = tuple(map(frame.f_locals.get, row_and_col))
            self.emit("at", numbers_in(cell))

    def start(self, line: int) -> None:
        self.line = line
        self.emit("line", line, len(self.calls))

    def report_line(self, call: ActiveCall) -> None:
        """Report the variables and the output that the line that has just run leaves behind."""
        texts = {}
        changed = []  # by this line; other texts can be new too, when another call takes over
        for name, value in islice(variables_of(call.frame), MAX_VARIABLES):
            if self.update(call, name, value):
                changed.append(name)
            texts[name] = call.known[name].text
        if changed or texts != self.last_texts:
            news = {name: text for name, text in texts.items() if self.last_texts.get(name) != text}
            gone = [name for name in self.last_texts if name not in texts]
            self.emit("values", news, gone, changed)
        self.last_texts = texts
        if self.printed.tell() > 0:
            self.emit("printed", self.printed.getvalue()[:MAX_PRINTED_A_LINE])
            self.printed.seek(0)
            self.printed.truncate()

    def update(self, call: ActiveCall, name: str, value: object) -> bool:
        """Bring what is known of a variable up to date. Return whether the line changed it."""
        old = call.known.get(name)
        is_same_object = old is not None and old.value is value
        if is_same_object and (type(value) is int or self.line not in self.changing_lines):
            return False
        earlier = self.containers.get(id(value))
        earlier_version = earlier.version if earlier else 0
        state = self.follow(name, value)
        if old and is_same_object and state and state.version == old.version:
            return False
        new = VariableState(value, short_repr(value), state.version if state else 0)
        call.known[name] = new
        if state and state.is_sequence:
            self.emit("name", name, state.key)
        if old:
            return (new.text, new.version) != (old.text, old.version)
        # A name that is seen for the first time has changed, unless it is an untouched argument.
        was_given = call.given.get(name, NOTHING) is value
        return not was_given or earlier_version not in (0, new.version)

    # Following the containers.

    def follow(self, name: str, value: Any) -> ContainerState | None:
        """If the value is a container of a size that can be followed, report how it has changed."""
        container = unwrapped(value)
        if not is_container(container) or cell_count(container) > MAX_CELLS:
            return None
        if id(container) not in self.containers:
            self.containers[id(container)] = ContainerState(value)
        state = self.containers[id(container)]
        with suppress(Exception):  # Comparing may run the solution's own code, or NumPy's.
            self.report_changes(name, state)
        return state

    def report_changes(self, name: str, state: ContainerState) -> None:
        old = state.copy
        new = comparable(state.value)
        if new == old:
            return
        state.copy = new.copy()
        if isinstance(new, list):
            state.copy = [row[:] if type(row) is list else row for row in new]
        state.version += 1
        if type(state.value) is not deque:
            for key, item, is_new in cells_changed(new, old):
                self.emit("cell", name, key, short_repr(item, MAX_CELL_TEXT), is_new)
        if state.is_sequence:
            self.report_enqueues_and_dequeues(state)
            self.report_entries(state)

    def report_enqueues_and_dequeues(self, state: ContainerState) -> None:
        """Report the entries that left a container and those that were added to it."""
        added, removed = difference(state.entries, list(state.value))
        called = self.changing_lines.get(self.line, set())
        if len(removed) == 1 and called & REMOVERS:
            state.has_dequeued = True
            state.is_heap |= "heappop" in called
            state.is_stack |= "pop()" in called
            dequeued = state.entries[removed[0]]
            self.emit("dequeue", state.key, state.order_shown_by(removed[0]), *described(dequeued))
        for index in reversed(removed):
            del state.entries[index]
        if removed:
            state.passed = 0
        state.entries += added
        for entry in added[:MAX_ENQUEUES_A_LINE]:
            self.emit("enqueue", state.key, *described(entry))

    def report_entries(self, state: ContainerState) -> None:
        """Report a container's size and, if they have changed, its first entries."""
        entries = state.next_out()
        first = entries[:MAX_ENTRIES_SHOWN]
        is_as_long = len(first) == len(state.last_reported)
        if not (is_as_long and all(map(operator.is_, first, state.last_reported))):
            self.emit("holds", state.key, list(map(described, first)))
        state.last_reported = first
        self.emit("size", state.key, len(entries))

    # The hooks. Each returns its first argument, or something that works just as that would.

    def read(self, key: Any, table: str, *col: Any) -> Any:
        """For `key in table`. The table comes as it is spelled in the code."""
        numbers = numbers_in((key, *col))
        if self.calls and len(numbers) == 2:
            self.emit("read", cut_short(table), numbers)
        return key

    def read_row(self, row: Any, table: str, container: Any, col: Any) -> Any:
        """For `container[row][col]`."""
        is_grid = id(container) in self.grid_rows
        is_as_given = is_grid and self.grid_rows[id(container)] == len(container)
        return self.read(row, GIVEN_GRID if is_as_given else table, col)

    def index(self, key: Any, table: str, container: Any) -> Any:
        """For `container[key]`, which reads a square or else takes the next entry of a queue."""
        state = self.as_queue(container)
        if state and type(key) is int and key == state.passed < len(state.entries):
            self.dequeue_in_place(state, container[key])
        return self.read(key, table)

    def walk(self, entries: Any, container: Any) -> Any:
        """For `for entry in container`."""
        if state := self.as_queue(container):
            return self.walking(entries, state)
        return entries

    def walking(self, entries: Any, state: ContainerState) -> Iterator[object]:
        state.entries = list(entries)
        state.passed = 0
        for entry in entries:
            self.dequeue_in_place(state, entry)
            yield entry

    def as_queue(self, container: Any) -> ContainerState | None:
        """Return a container's state if this line may be going through a search's queue."""
        state = self.containers.get(id(container))
        if not state or state.has_dequeued or not state.is_sequence:
            return None
        if self.line not in self.may_dequeue:
            self.may_dequeue[self.line] = len(container) <= 2  # A search starts with its ends.
        return state if self.may_dequeue[self.line] else None

    def dequeue_in_place(self, state: ContainerState, entry: object) -> None:
        state.passed += 1
        self.emit("dequeue", state.key, "walk", *described(entry))
        self.report_entries(state)


def described(entry: object) -> tuple[str, list[int]]:
    return short_repr(entry), numbers_in(entry)
