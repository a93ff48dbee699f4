"""Traces a student's Python code, and after each line reports what changed in its variables.

Start at `SolutionTracer.trace`. `events.py` lists the reports. A *container* is a list, deque, set,
dict or array. Any list, deque or set could be the queue, so each entry that it gains is reported as
an enqueue. The *hooks* are methods that `rewriting.py` makes the code call.
"""

import builtins
import io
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

from game.judge.harness import events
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

POP_LAST = "pop()"  # With no argument, `pop` removes the last item, as a stack does.
REMOVALS = {"pop", POP_LAST, "popleft", "get", "get_nowait", "heappop", "remove", "discard", "del"}
NOTHING = object()
GIVEN_GRID = "<grid>"  # Stands for its name, whatever the solution calls it.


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
        self.variable_states: dict[str, VariableState] = {}


class ContainerState:
    def __init__(self, value: Any) -> None:
        self.value = unwrapped(value)  # While we hold it, no other object can get its id.
        self.id = id(self.value)
        self.is_heap = isinstance(value, queue.PriorityQueue)
        self.is_stack = isinstance(value, queue.LifoQueue)
        self.could_be_queue = isinstance(self.value, list | deque | set)
        self.copy: Any = None
        self.version = 0  # Counts its changes.
        self.entries: list[Any] = []  # Oldest first.
        self.last_reported: list[Any] = []
        self.has_dequeued = False  # An entry has been removed.
        self.read_count = 0  # Entries that a `for` loop or an index has read, but not removed.

    def update_entries(self, added: list[Any], removed_indices: list[int]) -> None:
        for index in reversed(removed_indices):
            del self.entries[index]
            self.read_count = 0
        self.entries += added

    def next_out(self) -> list[Any]:
        if self.is_heap:
            return sorted(self.entries, key=numbers_in)
        if not self.has_dequeued:
            return self.entries[self.read_count :]
        if self.is_stack:
            return list(self.value)[::-1]
        return list(self.value)

    def kind_that_would_remove(self, index: int) -> str:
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


def added_and_removed(old: list[Any], new: list[Any]) -> tuple[list[Any], list[int]]:
    """Return the entries that have been added, and the indices in `old` of those that have left."""
    if new[: len(old)] == old:
        return new[len(old) :], []
    gained = Counter(map(id, new))
    gained.subtract(map(id, old))
    added = [entry for entry in new if gained[id(entry)] > 0]
    removed = [index for index, entry in enumerate(old) if gained[id(entry)] < 0]
    return added, removed


class SolutionTracer:
    """Follows one call of the student's function, line by line."""

    def __init__(self, send: Callable[[str, str], None], file: str) -> None:
        """Trace the code in `file`. `send(kind, text)` sends a message to the parent process."""
        self.send = send
        self.file = file
        self.unsent_events = deque[str]()
        self.unsent_characters = 0
        self.send_lock = threading.Lock()
        self.line = 0  # The line that is running.
        self.calls: list[ActiveCall] = []  # The call stack.
        self.last_texts: dict[str, str] = {}  # By variable name, the value that was last reported.
        self.containers: dict[int, ContainerState] = {}  # By the container's id.
        self.may_dequeue_by_line: dict[int, bool] = {}  # Whether a line seems to read a queue.
        self.printed = io.StringIO()
        self.grid_lengths: dict[int, int] = {}  # By the id of each list that we pass in.
        # `rewriting.py` fills in these two. An example of the first is {12: {"popleft"}}.
        self.operations_by_line: dict[int, set[str]] = {}
        # If a `for` on line 5 has its body on line 6, and uses table[r][c]: {(5, 6): ("r", "c")}.
        self.table_loops: dict[tuple[int, int], tuple[str, str]] = {}

    def record(self, function: Callable[..., object], arguments: list[Any]) -> object:
        """Call the function with tracing on and its printing captured, and return its answer."""
        # Note the grid's length now. If it grows, the code has added a border to the grid.
        self.grid_lengths = {id(grid): len(grid) for grid in filter(is_container, arguments)}
        # The harness has made `print` do nothing, so we put in a `print` that we can read.
        # `redirect_stdout` catches the other ways to print, such as `sys.stdout.write`.
        usual_print = print
        vars(builtins)["print"] = self.print
        try:
            with redirect_stdout(self.printed):
                sys.settrace(self.trace)
                answer = function(*arguments)
            self.emit(events.AnswerReturned(short_repr(answer)))
            return answer
        finally:
            sys.settrace(None)
            vars(builtins)["print"] = usual_print
            self.send_events()

    def print(self, *values: object, sep: str = " ", end: str = "\n", **_: object) -> None:
        self.printed.write(sep.join(map(str, values)) + end)

    def emit(self, event: events.Event) -> None:
        text = events.to_json(event)
        self.unsent_events.append(text)
        self.unsent_characters += len(text)
        if self.unsent_characters > BATCH_CHARACTERS:
            self.send_events()

    def emit_dequeue(self, entry: object, container_id: int, kind: str, taken_by: str) -> None:
        text, key = text_and_numbers(entry)
        depth = len(self.calls)
        self.emit(events.Dequeued(self.line, depth, taken_by, container_id, kind, text, key))

    def send_events(self) -> None:
        """Send what has gathered. Each tick calls this too, from the other thread."""
        with self.send_lock:
            self.unsent_characters = 0
            if batch := [self.unsent_events.popleft() for _ in range(len(self.unsent_events))]:
                self.send("event", "\t".join(batch))

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        """Python calls this before each line and at each return. `self.calls` is our call stack."""
        is_generator_or_lambda = frame.f_code.co_name.startswith("<")
        if frame.f_code.co_filename != self.file or is_generator_or_lambda:
            return None  # This tells Python not to trace the frame.
        is_new_call = not self.calls or self.calls[-1].frame is not frame  # It has run no line yet.
        if event == "line":
            if self.calls:  # The line before has ended. For a new call, that is the caller's line.
                self.report_finished_line(self.calls[-1])
            if is_new_call:
                self.calls.append(ActiveCall(frame))
            self.report_new_line(frame, is_new_call)
        elif event == "return" and not is_new_call:
            self.report_finished_line(self.calls[-1])
            self.calls.pop()
            if self.calls:  # The rest of the caller's line runs now.
                self.set_running_line(self.calls[-1].frame.f_lineno)
        return self.trace  # This tells Python to go on tracing the frame.

    def report_new_line(self, frame: FrameType, is_new_call: bool) -> None:
        """Report that a line starts, and with it any new call or iteration over a table."""
        # The names of the loop variables, if we are entering the body of a loop over a table.
        row_and_col = self.table_loops.get((self.line, frame.f_lineno))
        self.set_running_line(frame.f_lineno)
        if is_new_call:  # In a recursion, a call does the job of a dequeue.
            self.emit_dequeue(entry_of(frame), container_id=0, kind="recursion", taken_by="call")
        if row_and_col:
            cell = tuple(map(frame.f_locals.get, row_and_col))
            self.emit(events.LoopReachedCell(numbers_in(cell)))

    def set_running_line(self, line: int) -> None:
        self.line = line
        self.emit(events.LineStarted(line, depth=len(self.calls)))

    def report_finished_line(self, call: ActiveCall) -> None:
        """Report the variables and the output that the line that has just run leaves behind."""
        texts = {}  # The value of each variable as text, by name.
        changed_names = []
        for name, value in islice(variables_of(call.frame), MAX_VARIABLES):
            line_changed_it = self.update_variable(call, name, value)
            if line_changed_it:
                changed_names.append(name)
            texts[name] = call.variable_states[name].text

        # Send only what differs from our last report. That can be more than this line changed,
        # since a call or a return brings other variables into scope.
        if changed_names or texts != self.last_texts:
            new = {name: text for name, text in texts.items() if self.last_texts.get(name) != text}
            out_of_scope = [name for name in self.last_texts if name not in texts]
            self.emit(events.VariablesChanged(new, out_of_scope, changed_names))
        self.last_texts = texts

        if printed := self.printed.getvalue():
            self.emit(events.TextPrinted(printed[:MAX_PRINTED_A_LINE]))
            self.printed.seek(0)
            self.printed.truncate()

    def update_variable(self, call: ActiveCall, name: str, value: object) -> bool:
        """Store a variable's new state in `call`, and return whether the line changed it."""
        old = call.variable_states.get(name)
        if old is None:
            return self.add_variable(call, name, value)
        is_same_object = old.value is value
        # To save time, skip an object that can't have changed in place. An int never can. Any
        # other object needs a line with an operation such as `queue.append(x)` or `dist[x] = 1`.
        may_have_changed_in_place = type(value) is not int and self.line in self.operations_by_line
        if is_same_object and not may_have_changed_in_place:
            return False
        container = self.update_container(name, value)  # If it is one, `version` counts changes.
        if is_same_object and container and container.version == old.version:
            return False
        new = self.state_of(name, value, container)
        call.variable_states[name] = new
        return new.text != old.text or new.version != old.version

    def add_variable(self, call: ActiveCall, name: str, value: object) -> bool:
        """Store a variable that is new to us. Return False only for an untouched argument."""
        before = self.containers.get(id(value))
        version_before = before.version if before else 0  # 0 if we have not seen inside it.
        call.variable_states[name] = self.state_of(name, value, self.update_container(name, value))
        is_argument = call.given.get(name, NOTHING) is value
        was_modified = version_before not in (0, call.variable_states[name].version)
        return was_modified or not is_argument

    def state_of(self, name: str, value: object, container: ContainerState | None) -> VariableState:
        """Return a variable's state. If it could be the queue, report which container it names."""
        if container and container.could_be_queue:
            self.emit(events.ContainerNamed(name, container.id))
        return VariableState(value, short_repr(value), container.version if container else 0)

    def update_container(self, name: str, value: Any) -> ContainerState | None:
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
        """Report how the container called `name` differs from our copy, and renew the copy."""
        old = state.copy
        new = comparable(state.value)  # A deque or an array becomes a list.
        if new == old:
            return
        if isinstance(new, list):  # Copy its rows too, since they can change in place.
            state.copy = [row.copy() if type(row) is list else row for row in new]
        else:
            state.copy = new.copy()
        state.version += 1
        if type(state.value) is not deque:  # Any other container could be a table, like `visited`.
            for key, item, is_initial in cells_changed(new, old):
                text = short_repr(item, MAX_CELL_TEXT)
                self.emit(events.CellWritten(name, key, text, is_initial))
        if state.could_be_queue:
            self.report_enqueues_and_dequeues(state)
            self.report_front_and_size(state)

    def report_enqueues_and_dequeues(self, state: ContainerState) -> None:
        """Report the entries that left a container or were added, and update `state.entries`."""
        added, removed_indices = added_and_removed(state.entries, list(state.value))
        operations = self.operations_by_line.get(self.line, set())  # Such as {"popleft"}.
        # A dequeue removes exactly one entry. Clearing or replacing the queue is not one.
        if len(removed_indices) == 1 and operations & REMOVALS:
            index = removed_indices[0]
            state.has_dequeued = True
            state.is_heap |= "heappop" in operations
            state.is_stack |= POP_LAST in operations
            kind = state.kind_that_would_remove(index)  # "queue" for the oldest entry, and so on.
            self.emit_dequeue(state.entries[index], state.id, kind, taken_by="removal")
        state.update_entries(added, removed_indices)
        for entry in added[:MAX_ENQUEUES_A_LINE]:
            self.emit(events.Enqueued(state.id, *text_and_numbers(entry)))

    def report_front_and_size(self, state: ContainerState) -> None:
        entries = state.next_out()
        first = entries[:MAX_ENTRIES_SHOWN]
        is_as_long = len(first) == len(state.last_reported)
        if not (is_as_long and all(map(operator.is_, first, state.last_reported))):
            self.emit(events.FirstEntriesChanged(state.id, list(map(text_and_numbers, first))))
        state.last_reported = first
        self.emit(events.SizeChanged(state.id, len(entries)))

    # The hooks. Each returns its first argument, or something that works just as that would.

    def read(self, key: Any, table: str, *col: Any) -> Any:
        """For `key in table`. The table comes as it is spelled in the code."""
        numbers = numbers_in((key, *col))
        if self.calls and len(numbers) == 2:
            self.emit(events.CellRead(cut_short(table), numbers))
        return key

    def read_row(self, row: Any, table: str, container: Any, col: Any) -> Any:
        """For `container[row][col]`."""
        is_grid = id(container) in self.grid_lengths
        is_as_given = is_grid and self.grid_lengths[id(container)] == len(container)
        return self.read(row, GIVEN_GRID if is_as_given else table, col)

    def read_key(self, key: Any, table: str, container: Any) -> Any:
        """For `container[key]`, which reads a square or else takes the next entry of a queue."""
        state = self.as_queue(container)
        if state and type(key) is int and key == state.read_count < len(state.entries):
            self.dequeue_in_place(state, container[key])
        return self.read(key, table)

    def loop_over(self, entries: Any, container: Any) -> Any:
        """For `for entry in container`."""
        if state := self.as_queue(container):
            return self.dequeue_each(entries, state)
        return entries

    def dequeue_each(self, entries: Any, state: ContainerState) -> Iterator[object]:
        state.entries = list(entries)
        state.read_count = 0
        for entry in entries:
            self.dequeue_in_place(state, entry)
            yield entry

    def as_queue(self, container: Any) -> ContainerState | None:
        """Return a container's state if this line may be going through a search's queue."""
        state = self.containers.get(id(container))
        if not state or state.has_dequeued or not state.could_be_queue:
            return None
        if self.line not in self.may_dequeue_by_line:
            # A search starts with its ends.
            self.may_dequeue_by_line[self.line] = len(container) <= 2
        return state if self.may_dequeue_by_line[self.line] else None

    def dequeue_in_place(self, state: ContainerState, entry: object) -> None:
        state.read_count += 1
        self.emit_dequeue(entry, state.id, kind="", taken_by="loop")
        self.report_front_and_size(state)


def text_and_numbers(entry: object) -> tuple[str, list[int]]:
    return short_repr(entry), numbers_in(entry)
