"""Describes the values in a student's Python code for `tracer.py`: as short text and numbers."""

import queue
from collections import deque
from collections.abc import Iterable
from itertools import islice, repeat
from typing import Any

MAX_TEXT = 60
MAX_NUMBERS_AN_ENTRY = 8
MAX_NESTING = 3
MAX_INT_BITS = 99  # Writing out a much longer int is slow.
HUGE = 1e9


def fields_of(value: Any) -> dict[str, Any]:
    slots = getattr(type(value), "__slots__", ())
    named = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return named or dict(getattr(value, "__dict__", {}))


def unwrapped(value: Any) -> Any:
    """Return what a Queue or a NumPy number holds, and any other value as it is."""
    if isinstance(value, queue.Queue):
        return value.queue
    if getattr(value, "ndim", None) == 0:
        return value.item()
    return value


def is_container(value: object) -> bool:
    return isinstance(value, list | deque | set | dict) or hasattr(value, "ndim")


def is_small_int_tuple(value: Any) -> bool:
    if type(value) is not tuple or not 1 < len(value) < 5:
        return False
    return set(map(type, value)) == {int} and min(value) > -HUGE and max(value) < HUGE


def short_repr(value: Any, characters: int = MAX_TEXT) -> str:
    """Return text like `repr` gives, about `characters` long at most.

    It never calls the student's own `__repr__`, which could be slow or change something.
    """
    if is_small_int_tuple(value):  # A quick way for the commonest case.
        return repr(value)
    value = unwrapped(value)  # A Queue gives its deque, and a NumPy number a plain one.
    if isinstance(value, int) and value.bit_length() > MAX_INT_BITS:
        return "…"
    if isinstance(value, str):
        return cut_short(repr(value[:characters]))
    if value is None or isinstance(value, int | float | complex | range):
        return cut_short(repr(value))
    if isinstance(value, dict):
        labels = (f"{short_repr(key, characters=20)}: " for key in value)
        return "{" + join_items(value.values(), characters, labels) + "}"
    if isinstance(value, tuple):
        return "(" + join_items(value, characters) + ")"
    if isinstance(value, set | frozenset):
        return "{" + join_items(value, characters) + "}"
    if is_container(value):
        return "[" + join_items(value, characters) + "]"
    class_name = type(value).__name__
    fields = join_items(fields_of(value).values(), characters - len(class_name))
    return f"{class_name}({fields})"


def cut_short(text: str) -> str:
    if len(text) <= MAX_TEXT:
        return text
    return text[: MAX_TEXT - 1] + "…"


def join_items(items: Iterable[object], characters: int, labels: Iterable[str] = repeat("")) -> str:
    """Join as many items as fit in about `characters` characters, each after its label."""
    texts = []
    for label, item in zip(labels, items, strict=False):
        if characters < 8:
            texts.append("…")
            break
        texts.append(label + short_repr(item, characters - 4))
        characters -= len(texts[-1]) + len(", ")
    return ", ".join(texts)


def numbers_in(entry: Any, nesting: int = 0) -> list[int]:
    """Return the numbers in a queue's entry or a table's key: `((1, 2), 5)` gives `[1, 2, 5]`.

    A path, which is a list of squares, gives the numbers of its last square and then its length.
    """
    if is_small_int_tuple(entry):  # A quick way for the commonest case.
        return list(entry)
    entry = unwrapped(entry)  # A NumPy number gives a plain one.
    if isinstance(entry, bool | str | set) or nesting > MAX_NESTING:
        return []
    if isinstance(entry, int | float):
        return [int(max(-HUGE, min(HUGE, entry)))]  # Infinity has no int.
    is_list = isinstance(entry, list) and len(entry) > 0
    is_path = is_list and not any(isinstance(item, int | float) for item in entry)
    if is_path:
        return [*numbers_in(entry[-1], nesting + 1), len(entry)]
    numbers = []
    for part in parts_of(entry):
        numbers += numbers_in(part, nesting + 1)
    return numbers[:MAX_NUMBERS_AN_ENTRY]


def parts_of(entry: Any) -> Iterable[object]:
    if isinstance(entry, dict):
        return islice(entry.values(), MAX_NUMBERS_AN_ENTRY)
    if isinstance(entry, tuple | list):
        return islice(entry, MAX_NUMBERS_AN_ENTRY)
    # A field of the entry's own class is a link to its parent.
    return [part for part in fields_of(entry).values() if type(part) is not type(entry)]
