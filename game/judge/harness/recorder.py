"""Traces a Python solution, and after each line reports what changed in its variables.

An event is a JSON list that starts with its kind. It is sent soon, so that a hang loses little.
The recorder doesn't know which numbers are squares: `judge/recording.py` works that out.

Two things change no variable, so they are hooked: reading a square, and going through a queue
without removing its entries. A hook sits inside an expression, so it has no line of its own.
"""

import ast
import builtins
import io
import json
import operator
import queue
import sys
import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

MAX_VARIABLES = 30
MAX_TEXT = 60
MAX_PRINTED = 200  # So many characters are kept from one line of code.
MAX_SHOWN = 30  # So many entries of a queue are reported.
MAX_NUMBERS = 8  # So many numbers of an entry are reported.
MAX_CELLS = 12_000  # A larger table would take too long to compare after each line.
BATCH = 20_000  # So many characters are sent at once.

TAKERS = {"pop", "pop()", "popleft", "get", "get_nowait", "heappop", "remove", "discard", "del"}
Variables = dict[str, tuple[object, str, int]]  # Each name has a value, a text and a version.


def fields_of(value: Any) -> dict[str, Any]:
    slots = getattr(type(value), "__slots__", ())
    named = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return named or dict(getattr(value, "__dict__", {}))


def plain(value: Any) -> Any:
    """Return what a Queue or a NumPy value holds, and any other value as it is."""
    if isinstance(value, queue.Queue):
        return value.queue
    return value.item() if getattr(value, "ndim", None) == 0 else value


def is_simple(value: Any) -> bool:
    """Say whether it is a short tuple of small ints. Most entries are, so those go a quick way."""
    is_short = type(value) is tuple and 1 < len(value) < 5
    return is_short and {*map(type, value)} == {int} and -1e9 < min(value) <= max(value) < 1e9


def brief(value: Any, room: int = MAX_TEXT) -> str:
    """Write a value much as `repr` does, but in bounded time and without running its methods."""
    if is_simple(value):
        return repr(value)
    value = plain(value)
    if isinstance(value, int) and value.bit_length() > 99:
        return "…"
    if value is None or isinstance(value, int | float | complex | str | range):
        text = repr(value[:room] if isinstance(value, str) else value)
        return text if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 1]}…"
    if isinstance(value, dict):
        parts, ends = ((f"{brief(key, 20)}: ", item) for key, item in value.items()), "{}"
    elif isinstance(value, tuple | list | deque | set | frozenset) or hasattr(value, "ndim"):
        ends = "()" if isinstance(value, tuple) else "{}" if hasattr(value, "union") else "[]"
        parts = (("", item) for item in value)
    else:
        parts, ends = (("", item) for item in fields_of(value).values()), "()"
        return type(value).__name__ + listed(parts, ends, room - len(type(value).__name__))
    return listed(parts, ends, room)


def listed(parts: Iterator[tuple[str, object]], ends: str, room: int) -> str:
    texts = []
    for label, item in parts:
        if room < 8:
            texts.append("…")
            break
        texts.append(label + brief(item, room - 4))
        room -= len(texts[-1]) + 2
    return ends[0] + ", ".join(texts) + ends[1]


def numbers_in(entry: Any, depth: int = 0) -> list[int]:
    """Return the numbers in a queue's entry or a key. A path gives its last square and length."""
    if is_simple(entry):
        return list(entry)
    entry = plain(entry)
    if isinstance(entry, bool | str | set) or depth > 3:
        return []
    if isinstance(entry, int | float):
        return [int(max(-1e9, min(1e9, entry)))]
    if isinstance(entry, list) and entry and not any(isinstance(e, int | float) for e in entry):
        return [*numbers_in(entry[-1], depth + 1), len(entry)]
    if isinstance(entry, tuple | list | dict):
        parts = list(islice(entry.values() if isinstance(entry, dict) else entry, MAX_NUMBERS))
    else:
        parts = [part for part in fields_of(entry).values() if type(part) is not type(entry)]
    return [number for part in parts for number in numbers_in(part, depth + 1)][:MAX_NUMBERS]


def variables_of(frame: FrameType) -> Iterator[tuple[str, object]]:
    """Yield a function's local variables, those of `self`, and the global ones that it names."""
    used = {
        name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals
    }
    for name, value in (frame.f_locals | used).items():
        if name == "self":
            yield from ((f"self.{key}", field) for key, field in fields_of(value).items())
        elif not (callable(value) or isinstance(value, ModuleType | Recorder)):
            yield name, value


def is_container(value: object) -> bool:
    return isinstance(value, list | deque | set | dict) or hasattr(value, "ndim")


def entry_of(frame: FrameType) -> tuple[object, ...]:
    """Return the arguments of a call that could be a square or a count."""
    names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    values = [frame.f_locals.get(name) for name in names if name != "self"]
    return tuple(
        value
        for value in values
        if not is_container(value) or (type(value) is list and [*map(type, value)] == [int, int])
    )


class Watch:
    """This remembers what a container of the solution held when it was last looked at."""

    def __init__(self, value: Any) -> None:
        self.value = plain(value)
        self.is_heap = isinstance(value, queue.PriorityQueue)
        self.gives_last = isinstance(value, queue.LifoQueue)
        self.is_sequence = isinstance(self.value, list | deque | set)
        self.copy: Any = None
        self.version = 0  # This counts its changes.
        self.waiting: list[Any] = []  # These are its entries, oldest first.
        self.shown: list[Any] = []  # These entries were the last reported.
        self.has_given = False  # An entry has been removed.
        self.passed = 0  # A loop or an index has gone past this many entries.

    def next_out(self) -> list[Any]:
        if self.is_heap:
            return sorted(self.waiting, key=numbers_in)
        if self.has_given:
            return list(self.value)[:: -1 if self.gives_last else 1]
        return self.waiting[self.passed :]


def cells_changed(new: Any, old: Any) -> Iterator[tuple[list[int], object, bool]]:
    """Yield the key and value of each cell that differs, and whether its table or row is new."""
    if isinstance(new, set):
        yield from ((numbers_in(key), True, old is None) for key in new - (old or set()))
    elif isinstance(new, dict):
        for key, item in new.items():
            if old is None or key not in old or old[key] is not item:
                yield numbers_in(key), item, old is None
    else:
        for row, item in enumerate(new):
            is_new = old is None or row >= len(old)
            if not is_new and item == old[row]:
                continue
            if isinstance(item, int | float):
                yield [row], item, is_new
            for col, cell in enumerate(item if isinstance(item, list) else ()):
                if is_new or not isinstance(old[row], list) or old[row][col : col + 1] != [cell]:
                    yield [row, col], cell, is_new


class Recorder:
    def __init__(self, send: Callable[[str, str], None], file: str) -> None:
        self.send, self.file = send, file
        self.unsent, self.size, self.sending = deque[str](), 0, threading.Lock()
        self.line, self.frames = 0, list[tuple[FrameType, Variables]]()
        self.shown: dict[str, str] = {}  # These are the variables as they were last sent.
        self.watches: dict[int, Watch] = {}  # Holding a container keeps its id its own.
        self.may_take: dict[int, bool] = {}
        self.printed = io.StringIO()

    def instrument(self, tree: ast.Module) -> ast.Module:
        self.calls, self.loops = changing_lines(tree), loops_over_cells(tree, set())
        return add_hooks(tree)

    def record(self, function: Callable[..., object], arguments: list[Any]) -> object:
        usual, vars(builtins)["print"] = print, self.print
        try:
            with redirect_stdout(self.printed):
                sys.settrace(self.trace)
                answer = function(*arguments)
            self.emit("answer", brief(answer))
            return answer
        finally:
            sys.settrace(None)
            vars(builtins)["print"] = usual
            self.send_events()

    def print(self, *values: object, sep: str = " ", end: str = "\n", **_: object) -> None:
        self.printed.write(sep.join(map(str, values)) + end)

    def emit(self, *event: object) -> None:
        self.unsent.append(text := json.dumps(event))
        self.size += len(text)
        if self.size > BATCH:
            self.send_events()

    def send_events(self) -> None:
        """Send what has gathered. Each tick calls this too, from the other thread."""
        with self.sending:
            self.size = 0
            if batch := [self.unsent.popleft() for _ in range(len(self.unsent))]:
                self.send("event", "\t".join(batch))

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if code.co_filename != self.file or code.co_name[0] == "<":  # It is a comprehension.
            return None
        is_entering = not self.frames or self.frames[-1][0] is not frame
        if self.frames and (event == "line" or (event == "return" and not is_entering)):
            self.look(*self.frames[-1])
        if event == "line":
            cell = self.loops.get((self.line, frame.f_lineno))
            self.frames += [(frame, {})] * is_entering
            self.start(frame.f_lineno)
            if is_entering:
                self.emit("take", 0, "call", brief(entry_of(frame)), numbers_in(entry_of(frame)))
            if cell:
                self.emit("at", numbers_in(tuple(map(frame.f_locals.get, cell))))
        elif event == "return" and not is_entering:
            self.frames.pop()
            if self.frames:
                self.start(self.frames[-1][0].f_lineno)  # The rest of that line runs now.
        return self.trace

    def start(self, line: int) -> None:
        self.line = line
        self.emit("line", line, len(self.frames))

    def look(self, frame: FrameType, known: Variables) -> None:
        """Report what the line that has just run did, and bring `known` up to date."""
        texts, changed = {}, []
        for name, value in islice(variables_of(frame), MAX_VARIABLES):
            old, text, version = known.get(name, (self, "", 0))
            if value is not old or (self.line in self.calls and type(value) is not int):
                watch = self.watch(name, value)
                if watch is None or value is not old or watch.version != version:
                    known[name] = value, brief(value), watch.version if watch else 0
                    changed += [name] * (known[name][1:] != (text, version))
                    if watch and watch.is_sequence:
                        self.emit("name", name, id(watch.value))
            texts[name] = known[name][1]
        news = {name: text for name, text in texts.items() if self.shown.get(name) != text}
        if changed or texts != self.shown:
            self.emit("values", news, [name for name in self.shown if name not in texts], changed)
        self.shown = texts
        if self.printed.tell():
            self.emit("printed", self.printed.getvalue()[:MAX_PRINTED])
            self.printed.seek(self.printed.truncate(0))

    def watch(self, name: str, held: Any) -> Watch | None:
        """If the value is a container of a size that can be followed, report how it has changed."""
        if not is_container(value := plain(held)):
            return None
        first = value[0] if isinstance(value, list) and value else None
        size = len(value) * (len(first) if isinstance(first, list) else 1)
        if getattr(value, "size", size) > MAX_CELLS:
            return None
        watch = self.watches.get(id(value)) or self.watches.setdefault(id(value), Watch(held))
        new = list(value) if isinstance(value, deque) else getattr(value, "tolist", lambda: value)()
        with suppress(Exception):  # Comparing may run the solution's own code, or NumPy's.
            if new != (old := watch.copy):
                watch.version, watch.copy = watch.version + 1, new.copy()
                if isinstance(new, list):
                    watch.copy = [row[:] if type(row) is list else row for row in new]
                for key, item, is_new in () if type(value) is deque else cells_changed(new, old):
                    self.emit("cell", name, key, brief(item, 20), is_new)
                if watch.is_sequence:
                    self.follow(watch, list(value))
                    self.show(watch)
        return watch

    def follow(self, watch: Watch, entries: list[Any]) -> None:
        """Report the entries that left a container and those that joined it."""
        old = watch.waiting
        if entries[: len(old)] == old:
            added, left = entries[len(old) :], []
        else:
            counts = Counter(map(id, entries))
            counts.subtract(map(id, old))
            added = [entry for entry in entries if counts[id(entry)] > 0]
            left = [at for at, entry in enumerate(old) if counts[id(entry)] < 0]
        called = self.calls.get(self.line, set())
        if len(left) == 1 and called & TAKERS:
            watch.has_given = True
            watch.is_heap |= "heappop" in called
            watch.gives_last |= "pop()" in called
            order = {0: "queue", len(old) - 1: "stack"}.get(left[0], "list") * (len(old) > 1)
            order = "heap" if watch.is_heap else order
            self.emit("take", id(watch.value), order, brief(old[left[0]]), numbers_in(old[left[0]]))
        for at in reversed(left):
            del old[at]
        old += added
        watch.passed *= not left
        for entry in added[:200]:
            self.emit("put", id(watch.value), brief(entry), numbers_in(entry))

    def show(self, watch: Watch) -> None:
        """Report a container's size and, if they have changed, its first entries."""
        entries = watch.next_out()
        first, key = entries[:MAX_SHOWN], id(watch.value)
        if len(first) != len(watch.shown) or not all(map(operator.is_, first, watch.shown)):
            self.emit("holds", key, [(brief(entry), numbers_in(entry)) for entry in first])
        watch.shown = first
        self.emit("size", key, len(entries))

    def read(self, key: Any, *col: Any) -> Any:
        if self.frames and len(numbers := numbers_in((key, *col))) == 2:
            self.emit("read", numbers)
        return key

    def index(self, key: Any, container: Any) -> Any:
        watch = self.as_queue(container)
        if watch and type(key) is int and key == watch.passed < len(watch.waiting):
            self.pass_by(watch, container[key])
        return self.read(key)

    def walk(self, entries: Any, container: Any) -> Any:
        watch = self.as_queue(container)
        return self.walking(entries, watch) if watch else entries

    def walking(self, entries: Any, watch: Watch) -> Iterator[object]:
        watch.waiting, watch.passed = list(entries), 0
        for entry in entries:
            self.pass_by(watch, entry)
            yield entry

    def as_queue(self, container: Any) -> Watch | None:
        """Return a container's watch if this line may be going through a search's queue, which
        starts with one entry for each end."""
        watch = self.watches.get(id(container))
        if not watch or watch.has_given or not watch.is_sequence:
            return None
        return watch if self.may_take.setdefault(self.line, len(container) <= 2) else None

    def pass_by(self, watch: Watch, entry: object) -> None:
        watch.passed += 1
        self.emit("take", id(watch.value), "walk", brief(entry), numbers_in(entry))
        self.show(watch)


def is_pure(node: ast.AST) -> bool:
    """Say whether an expression can be evaluated twice, and passed as an argument."""
    impure = ast.Call | ast.NamedExpr | ast.Yield | ast.Slice
    return not any(isinstance(each, impure) for each in ast.walk(node))


def hook(name: str, value: ast.expr, *more: ast.expr) -> ast.expr:
    """Pass a value through a method of the recorder, on the line where the value starts."""
    method = ast.Attribute(ast.Name("_recorder_", ast.Load()), name, ast.Load())
    call = ast.Call(method, [value, *map(deepcopy, more)], [])
    for node in (call, method, method.value):
        node.lineno = node.end_lineno = value.lineno
        node.col_offset = node.end_col_offset = value.col_offset
    return call


def add_hooks(tree: ast.Module) -> ast.Module:
    for node in list(ast.walk(tree)):
        match node:
            case ast.Subscript(ast.Subscript(_, row) as inner, col, ast.Load()):
                if is_pure(row) and is_pure(col) and not isinstance(col, ast.Constant):
                    inner.slice = hook("read", row, col)
            case ast.Subscript(owner, ast.Name() | ast.Tuple() as key, ast.Load()) if is_pure(node):
                node.slice = hook("index", key, owner)
            case ast.Compare(left, [ast.In() | ast.NotIn()]):
                node.left = hook("read", left)
            case ast.For(
                iter=ast.Call(ast.Name("list" | "sorted" | "tuple"), [layer])
                | ast.Subscript(layer, ast.Slice(None, None))
                | layer
            ) if is_pure(layer):
                node.iter = hook("walk", node.iter, layer)
    return tree


def changing_lines(tree: ast.Module) -> dict[int, set[str]]:
    """Return the lines that may change a value in place, each with the names that it calls."""
    lines = defaultdict(set)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(attr="pop"), []):
                name = "pop()"  # That takes from the end.
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name)):
                pass
            case ast.Subscript(ctx=ast.Del()):
                name = "del"
            case ast.Subscript(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                continue
            case ast.Subscript() | ast.Attribute() | ast.AugAssign() | ast.Call():
                name = ""
            case _:
                continue
        for line in range(node.lineno, (node.end_lineno or 0) + 1):
            lines[line].add(name)
    return dict(lines)


def loops_over_cells(node: ast.AST, outer: set[str]) -> dict[tuple[int, int], tuple[str, str]]:
    """Find the loops whose variables index a table. Each key is a loop's line and its body's
    first, and each value has the names of the row and the col."""
    found: dict[tuple[int, int], tuple[str, str]] = {}
    if isinstance(node, ast.For):
        own = {each.id for each in ast.walk(node.target) if isinstance(each, ast.Name)}
        outer = outer | own
        for each in ast.walk(node):
            match each:
                case ast.Subscript(ast.Subscript(_, ast.Name(row)), ast.Name(col)) | ast.Subscript(
                    _, ast.Tuple([ast.Name(row), ast.Name(col)])
                ) if {row, col} <= outer and {row, col} & own:
                    found.setdefault((node.lineno, node.body[0].lineno), (row, col))
    for child in ast.iter_child_nodes(node):
        found |= loops_over_cells(child, outer)
    return found
