"""The events that `tracer.py` reports about a student's code, and how they are sent as JSON.

A *key* is the numbers in a queue entry or a table's index: `((1, 2), 5)` has the key [1, 2, 5].
A list, deque or set is known by its id, since its name can change, as in `layer = next_layer`.
"""

import json
from contextlib import suppress
from typing import Any, NamedTuple, get_args, get_type_hints

Key = list[int]


class LineStarted(NamedTuple):
    line: int
    depth: int  # The number of calls under way.


class VariablesChanged(NamedTuple):
    new_texts: dict[str, str]  # By name, each value that differs from the last report.
    out_of_scope: list[str]
    changed_by_line: list[str]  # Not those that only came into scope.


class TextPrinted(NamedTuple):
    text: str


class CellRead(NamedTuple):
    table: str
    key: Key


class CellWritten(NamedTuple):
    table: str
    key: Key
    value_text: str
    is_initial: bool  # The table was made with this value.


class LoopReachedCell(NamedTuple):
    key: Key


class ContainerNamed(NamedTuple):
    name: str
    container_id: int


class Enqueued(NamedTuple):
    container_id: int
    text: str
    key: Key


class Dequeued(NamedTuple):
    """The code took an entry by "removal", by a "loop" that only reads it, or by a "call"."""

    line: int
    depth: int
    taken_by: str
    container_id: int
    container_kind: str  # "queue", "stack", "heap", "list", "recursion", or "" if we can't tell.
    text: str
    key: Key


class FirstEntriesChanged(NamedTuple):
    container_id: int
    entries: list[tuple[str, Key]]  # The text and the key of each.


class SizeChanged(NamedTuple):
    container_id: int
    size: int


class AnswerReturned(NamedTuple):
    text: str


TableEvent = CellRead | CellWritten | LoopReachedCell
QueueEvent = ContainerNamed | Enqueued | Dequeued | FirstEntriesChanged | SizeChanged
Event = LineStarted | VariablesChanged | TextPrinted | AnswerReturned | TableEvent | QueueEvent

_CLASSES = {each.__name__: each for each in get_args(Event)}
_FIELD_TYPES = {name: list(get_type_hints(each).values()) for name, each in _CLASSES.items()}


def to_json(event: Event) -> str:
    return json.dumps([type(event).__name__, *event])


def from_json(text: str) -> Event | None:
    """Return the event, or None if it is malformed. The student's code can send us anything."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        name, *fields = json.loads(text)
        if all(map(_has_type, fields, _FIELD_TYPES[name])):
            event: Event = _CLASSES[name](*fields)
            return event
    return None


def _has_type(value: Any, hint: Any) -> bool:
    """Say whether a value from JSON fits a type hint, such as `int` or `list[int]`."""
    if type(hint) is type:
        return type(value) is hint
    inner = hint.__args__
    if hint.__origin__ is tuple:
        return len(value) == len(inner) and all(map(_has_type, value, inner))
    if hint.__origin__ is dict:
        return type(value) is dict and all(_has_type(item, inner[1]) for item in value.values())
    return type(value) is list and all(_has_type(item, inner[0]) for item in value)
