"""Describes a Python solution's values for `tracer.py`: as short text, and as numbers.

Start at `short_repr` for the text, and at `numbers_in` for the numbers.
"""

import queue
from collections import deque
from collections.abc import Iterable
from itertools import islice, repeat
from typing import Any

MAX_TEXT = 60
MAX_NUMBERS_AN_ENTRY = 8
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


def is_simple(value: Any) -> bool:
    """Say whether it is a short tuple of small ints. Most entries are, so those go a quick way."""
    if type(value) is not tuple or not 1 < len(value) < 5:
        return False
    return set(map(type, value)) == {int} and min(value) > -HUGE and max(value) < HUGE


def short_repr(value: Any, room: int = MAX_TEXT) -> str:
    """Write a value much as `repr` does, but in bounded time and without running its methods."""
    if is_simple(value):
        return repr(value)
    value = unwrapped(value)
    if isinstance(value, int) and value.bit_length() > 99:
        return "…"
    if isinstance(value, str):
        return cut_short(repr(value[:room]))
    if value is None or isinstance(value, int | float | complex | range):
        return cut_short(repr(value))
    if isinstance(value, dict):
        labels = (f"{short_repr(key, 20)}: " for key in value)
        return "{" + listed(value.values(), room, labels) + "}"
    if isinstance(value, tuple):
        return "(" + listed(value, room) + ")"
    if isinstance(value, set | frozenset):
        return "{" + listed(value, room) + "}"
    if is_container(value):
        return "[" + listed(value, room) + "]"
    kind = type(value).__name__
    return f"{kind}({listed(fields_of(value).values(), room - len(kind))})"


def cut_short(text: str) -> str:
    if len(text) <= MAX_TEXT:
        return text
    return text[: MAX_TEXT - 1] + "…"


def listed(items: Iterable[object], room: int, labels: Iterable[str] = repeat("")) -> str:
    """Join as many items as fit in about `room` characters, each after its label."""
    texts = []
    for label, item in zip(labels, items, strict=False):
        if room < 8:
            texts.append("…")
            break
        texts.append(label + short_repr(item, room - 4))
        room -= len(texts[-1]) + len(", ")
    return ", ".join(texts)


def numbers_in(entry: Any, depth: int = 0) -> list[int]:
    """Return the numbers in a queue's entry or a key. A path gives its last square and length."""
    if is_simple(entry):
        return list(entry)
    entry = unwrapped(entry)
    if isinstance(entry, bool | str | set) or depth > 3:
        return []
    if isinstance(entry, int | float):
        return [int(max(-HUGE, min(HUGE, entry)))]
    is_list = isinstance(entry, list) and len(entry) > 0
    if is_list and not any(isinstance(item, int | float) for item in entry):  # It is a path.
        return [*numbers_in(entry[-1], depth + 1), len(entry)]
    numbers = []
    for part in parts_of(entry):
        numbers += numbers_in(part, depth + 1)
    return numbers[:MAX_NUMBERS_AN_ENTRY]


def parts_of(entry: Any) -> Iterable[object]:
    if isinstance(entry, dict):
        return islice(entry.values(), MAX_NUMBERS_AN_ENTRY)
    if isinstance(entry, tuple | list):
        return islice(entry, MAX_NUMBERS_AN_ENTRY)
    # A field of the entry's own class is a link to its parent.
    return [part for part in fields_of(entry).values() if type(part) is not type(entry)]
