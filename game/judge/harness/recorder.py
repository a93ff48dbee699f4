"""Sends an event for each thing that a Python solution does, as it goes, so a hang loses little.

An event is a JSON list: a letter, then numbers. A queue's entry is sent as the numbers in it.
"""

import importlib
import json
import operator
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from types import FrameType
from typing import Any

MAX_EVENTS = 150_000
BATCH = 50
MAX_TAKES = 2_000
MAX_SHOWN = 100  # of a queue
MAX_NUMBERS = 6  # of an entry

Waiting = Callable[[], tuple[int, Iterable[object]]]  # how many, and they in order of leaving


def numbers_in(entry: Any, depth: int = 0) -> list[int]:
    if type(entry) is int and abs(entry) < 1e9:
        return [entry]
    if isinstance(entry, bool | str) or depth > 2:
        return []
    is_short_tuple = type(entry) is tuple and len(entry) <= MAX_NUMBERS
    if is_short_tuple and all(type(part) is int and abs(part) < 1e9 for part in entry):
        return list(entry)  # the usual entry, and a step lists a hundred of them
    if isinstance(entry, float) or (hasattr(entry, "__index__") and not getattr(entry, "ndim", 0)):
        return [int(max(-1e9, min(1e9, entry)))]
    if isinstance(entry, tuple | list):
        parts = entry[:MAX_NUMBERS]
    else:
        pairs = (("x", "y"), ("row", "col"), ("r", "c"))
        named = [pair for pair in pairs if all(hasattr(entry, name) for name in pair)]
        fields = list(getattr(entry, "__dict__", {}).values())[:MAX_NUMBERS]
        parts = [getattr(entry, name) for name in named[0]] if named else fields
    return [number for part in parts for number in numbers_in(part, depth + 1)][:MAX_NUMBERS]


class Watched:
    """Stands in for whatever is being indexed, for that one use."""

    def __init__(self, recorder: "Recorder", inner: Any, place: int) -> None:
        self.recorder, self.inner, self.place = recorder, inner, place

    def __getitem__(self, key: Any) -> Any:
        inner = self.inner
        value = inner[key]
        if self.place and isinstance(inner, list) and isinstance(key, int):

            def rest() -> tuple[int, Iterable[object]]:
                return len(inner) - key - 1, islice(inner, key + 1, None)

            self.recorder.flush_queue_for(self.place)
            self.recorder.take("head", self.place, value, len(inner), rest)
        self.recorder.indexed(inner, key, value, "r")
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self.inner[key] = value
        self.recorder.indexed(self.inner, key, None, "w")

    def __delitem__(self, key: Any) -> None:
        del self.inner[key]


class Recorder:
    def __init__(
        self, rows: int, cols: int, ends: list[int], send: Callable[[str, str], None], file: str
    ) -> None:
        self.rows, self.cols, self.send, self.file = rows, cols, send, file
        self.ends = [(ends[0], ends[1]), (ends[2], ends[3])]
        self.is_on, self.events, self.takes = False, 0, 0
        self.table_rows: dict[int, tuple[int, object]] = {}  # holding a row keeps its id its own
        self.places: dict[int, bool] = {}  # whether each takes from the search's queue
        self.unsent: deque[tuple[object, ...]] = deque()
        self.sending = threading.Lock()
        self.kind: str | None = None
        self.waiting: Waiting | None = None
        self.appended: list[object] = []
        self.instrument = importlib.import_module("instrument").instrument

    def record(self, function: Callable[..., object], arguments: list[Any]) -> object:
        self.is_on = True
        sys.settrace(self.trace)
        try:
            return function(*arguments)
        finally:
            sys.settrace(None)
            self.flush_queue()
            self.send_events()

    def emit(self, *event: object) -> None:
        if self.is_on:
            self.events += 1
            self.unsent.append(event)
            is_full = self.events > MAX_EVENTS or self.takes > MAX_TAKES
            if is_full or event[0] == "t" or len(self.unsent) >= BATCH:
                self.send_events()
            if is_full:
                self.is_on = False
                self.send("cut", "")  # and the parent ends this process

    def send_events(self) -> None:
        """Each tick calls this too, from the other thread."""
        with self.sending:
            if batch := [self.unsent.popleft() for _ in range(len(self.unsent))]:
                self.send("event", "\t".join(map(json.dumps, batch)))

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != self.file:
            return None
        if event == "line":
            self.emit("l", frame.f_lineno)
        return self.trace

    def cell(self, row: object, col: object) -> None:
        self.touch("c", row, col)

    def touch(self, how: str, row: Any, col: Any) -> None:
        try:
            square = operator.index(row), operator.index(col)
        except TypeError:
            return
        if 0 <= square[0] < self.rows and 0 <= square[1] < self.cols:
            self.emit(how, *square)

    def key(self, key: Any, how: str = "r") -> Any:
        if not isinstance(key, int) and len(numbers := numbers_in(key)) == 2:
            self.touch(how, *numbers)
        return key

    def watch(self, inner: Any, place: int) -> Watched:
        return Watched(self, inner, place)

    def indexed(self, inner: Any, key: Any, value: Any, how: str) -> None:
        is_sequence = isinstance(inner, list | bytearray) or hasattr(inner, "ndim")
        if not (is_sequence and isinstance(key, int)):
            self.key(key, how)
        elif id(inner) in self.table_rows:
            self.touch(how, self.table_rows[id(inner)][0], key % self.cols)
        elif len(inner) == self.rows and hasattr(value, "__setitem__") and len(value) == self.cols:
            self.table_rows[id(value)] = key % self.rows, value
        elif len(inner) == self.rows * self.cols and isinstance(inner[0], int | float):
            self.touch(how, *divmod(key, self.cols))

    def put(self, container: Any, method: str, entry: Any) -> Any:
        if isinstance(container, set):
            self.key(entry, "w")
        elif isinstance(container, list):
            self.appended = container
        return getattr(container, method)(entry)

    def pop(self, container: Any, method: str, place: int, *arguments: Any) -> Any:
        if isinstance(container, dict) and arguments:
            self.key(arguments[0])
        if not isinstance(container, list | deque | set | queue.Queue):
            return getattr(container, method)(*arguments)
        entries: Any = getattr(container, "queue", container)
        is_last = method == "pop" and arguments in ((), (-1,)) and not isinstance(container, set)

        def waiting() -> tuple[int, Iterable[object]]:
            if isinstance(container, queue.PriorityQueue):
                return len(entries), sorted(entries, key=numbers_in)
            is_stack = is_last or isinstance(container, queue.LifoQueue)
            return len(entries), reversed(entries) if is_stack else entries

        self.flush_queue_for(place)
        entry = getattr(container, method)(*arguments)
        self.take("pop", place, entry, len(entries) + 1, waiting)
        return entry

    def heappop(self, function: Callable[[Any], object], heap: Any, place: int) -> object:
        self.flush_queue_for(place)
        entry = function(heap)
        self.take(
            "pop", place, entry, len(heap) + 1, lambda: (len(heap), sorted(heap, key=numbers_in))
        )
        return entry

    def walk(self, entries: Any, place: int) -> Any:
        may_be_layer = isinstance(entries, list | set | deque) and self.places.get(place, True)
        return self.walking(entries, place) if may_be_layer else entries

    def walking(self, layer: Any, place: int) -> Iterator[object]:
        """What waits is the rest of this layer, then the list that the next is gathered in."""
        for taken, entry in enumerate(layer, 1):

            def waiting(taken: int = taken) -> tuple[int, Iterable[object]]:
                following = [] if self.appended is layer else self.appended
                rest = islice(layer, taken, None)
                return len(layer) - taken + len(following), chain(rest, following)

            self.flush_queue_for(place)
            self.take("walk", place, entry, len(layer), waiting)
            yield entry

    def take(self, kind: str, place: int, entry: object, size: int, waiting: Waiting) -> None:
        if not self.is_on or self.places.get(place) is False:
            return
        numbers = numbers_in(entry)
        if place not in self.places:
            # A search's queue starts with an endpoint, and little else does.
            named = {*pairwise(numbers), *(divmod(each, self.cols) for each in numbers[-1:])}
            is_first = size <= 1 + (kind == "pop") and not named.isdisjoint(self.ends)
            self.places[place] = is_first and self.kind in (None, kind)
        if self.places[place]:
            self.flush_queue()
            self.kind, self.waiting, self.takes = kind, waiting, self.takes + 1
            self.emit("t", *numbers)

    def flush_queue_for(self, place: int) -> None:
        if self.places.get(place):
            self.flush_queue()

    def flush_queue(self) -> None:
        """The queue as the step now ending has left it."""
        if self.waiting and self.is_on:
            (size, entries), self.waiting = self.waiting(), None
            self.emit("q", size, *map(numbers_in, islice(entries, MAX_SHOWN)))
