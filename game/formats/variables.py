"""Endpoints that code gives: as the arguments of a call, or in variables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from game.formats.code import items_at
from game.formats.draft import DESTINATION, ROLES, SOURCE, Draft, Stated
from game.formats.expressions import Variables
from game.formats.labels import meaning_of
from game.formats.points import FLAGS, Point, make_point
from game.formats.text import Passage

_CALL = re.compile(r"\b([a-z_]\w{0,60})\(", FLAGS)
_SEARCH_NAME = re.compile(r"[bd]fs|path|solve|search|knight|steps|moves|route|short|star\b", FLAGS)
_KEYWORD = re.compile(r"(\w+) ?=(?!=)")
_MOST_CALLS, _MOST_NAMES = 2000, 200


def in_calls(code: Passage, draft: Draft, on_grid_only: bool) -> Iterator[dict[str, Stated]]:
    """The endpoints of each call that is given two squares, and the grid or a search's name."""
    variables = Variables(code.text, draft.name, draft.barriers.shape)
    the_grid = re.compile(rf"(?:\w+ ?= ?|&|self\.)?{re.escape(draft.name or 'grid')}")
    backwards = set()  # functions that take the destination first
    for call in islice(_CALL.finditer(code.text), _MOST_CALLS):
        arguments = items_at(code.text, call.end())
        others = [each for each in arguments if not the_grid.fullmatch(each)]
        if others == arguments and (on_grid_only or not _SEARCH_NAME.search(call[1])):
            continue
        roles = [role for each in others if (role := _role_in(each))]
        if roles[:1] == [DESTINATION] and SOURCE in roles:
            backwards.add(call[1])
        if code.text.endswith("def ", 0, call.start()):
            continue
        if points := _two_points(others, variables, draft.barriers.shape):
            is_backwards = roles[0] == DESTINATION if len(set(roles)) > 1 else call[1] in backwards
            line = code.line_at(call.start())
            stated = [Stated(point, line) for point in points]
            yield dict(zip(ROLES, stated[::-1] if is_backwards else stated, strict=True))


def in_variables(code: Passage, draft: Draft) -> dict[str, list[Stated]]:
    """By role, each square that a variable holds, or a pair such as `sx` and `sy`."""
    variables = Variables(code.text, draft.name, draft.barriers.shape)
    found: dict[str, list[Stated]] = defaultdict(list)
    halves: dict[str, dict[str, int]] = defaultdict(dict)
    for name in islice((x for x in variables.assignments if meaning_of(x)[0]), _MOST_NAMES):
        role, axis = meaning_of(name)
        value, line = variables.value_of(name), code.line_at(variables.assignments[name][0].start())
        if isinstance(value, Point) and not axis:
            found[role].append(Stated(value, line))
        elif isinstance(value, int) and axis:
            half = halves[role]
            half[axis] = value
            if len(half) == 2:
                first, second = half.values()
                if point := make_point((first, second), list(half)):
                    found[role].append(Stated(point, line))
                half.clear()
    return found


def _role_in(argument: str) -> str:
    names = re.findall(r"[A-Za-z_]\w+", argument)
    return next((role for name in names if (role := meaning_of(name)[0])), "")


def _two_points(arguments: list[str], variables: Variables, shape: tuple[int, ...]) -> list[Point]:
    codes = [_KEYWORD.sub("", each, 1) if _KEYWORD.match(each) else each for each in arguments]
    values = [variables.evaluate(code) for code in codes]
    if points := [value for value in values if isinstance(value, Point)]:
        return points if len(points) == 2 else []
    numbers = [value for value in values if isinstance(value, int)]
    if len(numbers) == len(values) == 6 and tuple(numbers[:2]) == shape:
        numbers, arguments = numbers[2:], arguments[2:]
    if (
        len(numbers) != 4
        or len(arguments) != 4
        or shape in (tuple(numbers[:2]), tuple(numbers[2:]))
    ):
        return []
    axes = [meaning_of(each.partition("=")[0].strip())[1] for each in arguments]
    pairs = (make_point((numbers[at], numbers[at + 1]), axes[at : at + 2]) for at in (0, 2))
    points = [point for point in pairs if point]
    return points if len(points) == 2 else []
