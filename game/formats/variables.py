"""Endpoints that code gives: as the arguments of a call, or in variables."""

import re
from collections import defaultdict
from itertools import islice

from game.formats.calls import Call, calls_in
from game.formats.draft import DESTINATION, ROLES, SOURCE, Draft, Stated
from game.formats.expressions import Variables
from game.formats.labels import meaning_of
from game.formats.points import FLAGS, Point, make_point
from game.formats.text import Passage

_KEYWORD = re.compile(r"(\w+) ?=(?!=)")
_NUMBERED_AXIS = re.compile(r"(row|col|[xyrc])_?\d", FLAGS)
_MOST_NAMES = 200


def in_calls(code: Passage, draft: Draft, on_grid_only: bool) -> list[dict[str, Stated]]:
    """The endpoints of each call on the grid that is given two squares, or else of each search."""
    variables = Variables(code.text, draft.name, draft.barriers.shape)
    calls, grid = calls_in(code.text), draft.name or "grid"
    definitions = {call.function: call for call in calls if call.is_definition}
    on_grid: list[dict[str, Stated]] = []
    searches: list[dict[str, Stated]] = []
    for call in calls:
        others = call.without(grid)
        is_on_grid = others != call.arguments
        if call.is_definition or not (is_on_grid or (call.is_search and not on_grid_only)):
            continue
        names = _parameters_for(call, others, definitions.get(call.function))
        if points := _two_points(others, names, variables, draft.barriers.shape):
            line = code.line_at(call.position)
            stated = [Stated(point, line) for point in points]
            ends = stated[::-1] if _is_backwards(others, names) else stated
            (on_grid if is_on_grid else searches).append(dict(zip(ROLES, ends, strict=True)))
    return on_grid or searches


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


def _parameters_for(call: Call, arguments: list[str], definition: Call | None) -> list[str]:
    """The function's own name for each of these arguments, or "" where that is unknown."""
    names = iter(definition.parameters if definition else [])
    named = [(each, next(names, "")) for each in call.arguments]
    return [
        keyword[1] if (keyword := _KEYWORD.match(each)) else name
        for each, name in named
        if each in arguments
    ]


def _is_backwards(arguments: list[str], parameters: list[str]) -> bool:
    """Whether the destination is given first."""
    declared = [meaning_of(name)[0] for name in parameters]
    for roles in (list(map(_role_in, arguments)), declared):
        if set(ROLES) <= set(roles):
            return roles.index(DESTINATION) < roles.index(SOURCE)
    return declared in ([DESTINATION, ""], ["", SOURCE])


def _axis_of(name: str) -> str:
    numbered = _NUMBERED_AXIS.fullmatch(name)
    return (numbered[1] if numbered else meaning_of(name)[1]).lower()[:1]


def _two_points(
    arguments: list[str], parameters: list[str], variables: Variables, shape: tuple[int, ...]
) -> list[Point]:
    codes = [_KEYWORD.sub("", each, 1) if _KEYWORD.match(each) else each for each in arguments]
    values = [variables.evaluate(code) for code in codes]
    if points := [value for value in values if isinstance(value, Point)]:
        return points if len(points) == 2 else []
    numbers = [value for value in values if isinstance(value, int)]
    if len(numbers) == len(values) == 6 and tuple(numbers[:2]) == shape:
        numbers, arguments, parameters = numbers[2:], arguments[2:], parameters[2:]
    if (
        len(numbers) != 4
        or len(arguments) != 4
        or shape in (tuple(numbers[:2]), tuple(numbers[2:]))
    ):
        return []
    axes = [meaning_of(each.partition("=")[0].strip())[1] for each in arguments]
    declared = list(map(_axis_of, parameters))
    if not any(axes) and set(declared) == {"r", "c"}:  # x may be either, so it says nothing
        axes = declared
    by_axis = any(each[0] and each[0] == each[1] for each in (axes, declared))  # r1, r2, c1, c2
    places = ((0, 2), (1, 3)) if by_axis else ((0, 1), (2, 3))
    pairs = (make_point((numbers[a], numbers[b]), (axes[a], axes[b])) for a, b in places)
    points = [point for point in pairs if point]
    return points if len(points) == 2 else []
