"""Works out which functions of a file are solutions, and of which problem.

With no problem given, code may pass under a guess, but it fails only where the guess is settled.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from game.board import KNIGHT, RIGHT, MoveSet
from game.judge.languages.outline import Function, Outline
from game.judge.problems import EXAMPLE, NUMBERS, Problem, bundled_problems
from game.judge.results import Submission, printable

_KNIGHTLY = re.compile(r"-\s*2\b|knight", re.IGNORECASE)
_GRID = re.compile(r"grid|board|mat|maze|\[\s*\]\s*\[|(vector|list)\s*[<[]\s*\w+\s*[<[]", re.I)
_NUMBER = re.compile(r"(int\s+\w+|n?[xyrcij]|row|col)$")
_MAX_LISTED = 6
_NOT_TAKEN = (
    "Only a function in Python, Java or C++ can be checked: not a program that reads stdin, "
    "and not a problem on an endless board."
)


def _plain(name: str | None) -> str:
    """Judges spell a name in camel case in one template, and with underscores in another."""
    return (name or "").replace("_", "").lower()


def solutions_in(outline: Outline, problem: Problem | None, text: str) -> list[Function]:
    """Return the functions to judge, without their helpers. `text` includes the helper files."""
    if problem:
        fitting = [each for each in outline.functions if _can_be_called(each, problem)]
        found = [each for each in fitting if each.name == problem.function]
        found = found or [each for each in fitting if _plain(each.name) == _plain(problem.function)]
        if outline.may_redefine:  # Python would call only the last definition.
            found = list({each.owners: each for each in found}.values())
    else:
        fitting = [each for each in outline.functions if each.gives_a_number and _fitting(each)]
        found = [each for each in fitting if _has_usual_name(each) or _named_problem(each)]
        if not found and _KNIGHTLY.search(text):
            found = list(filter(_is_shaped_like_one, fitting))
            found = [each for each in found if _may_give_up(each, outline)] or found
    return _outermost(found)


def _can_be_called(function: Function, problem: Problem) -> bool:
    return 0 <= len(problem.arguments) - len(function.parameters) <= function.optional


def _outermost(functions: Sequence[Function]) -> list[Function]:
    outer = [each for each in functions if not any(_helps(each, other) for other in functions)]
    return [each for each in outer if not (each.name or "").startswith("__")]


def _has_usual_name(function: Function) -> bool:
    name = _plain(function.name)
    return "shortestpath" in name and not name.startswith(("test", "print"))


def _takes_a_grid_first(function: Function) -> bool:
    first = function.parameters[0]
    name = re.escape(first)
    used_so = rf"\(\s*{name}\s*[,)]|\b{name}(\[[^]]*\]\[|\.shape)"
    others = function.parameters[1:]
    is_hinted = re.search(used_so, function.body) and not any(map(_GRID.search, others))
    return bool(_GRID.search(first) or (is_hinted and not re.search(r"size|^n$", first, re.I)))


def _is_shaped_like_one(function: Function) -> bool:
    rest = function.parameters[1:]
    takes_one_square = len(rest) == 2 and all(map(_NUMBER.match, rest))
    is_ordinary = not (function.name or "").startswith(("test", "main"))
    return _takes_a_grid_first(function) and is_ordinary and not takes_one_square


def _may_give_up(function: Function, outline: Outline) -> bool:
    called = [each for each in outline.functions if each is function or each.name in function.uses]
    return len(function.parameters) > 1 or any("-1" in each.body for each in called)


def _helps(helper: Function, caller: Function) -> bool:
    if helper.name not in caller.uses:
        return False
    if helper.name != caller.name:
        return True
    more = len(helper.parameters) - len(caller.parameters)  # It may be an overload.
    return more > 0 or (more < 0 and helper.name not in helper.uses)


def _fitting(function: Function) -> list[Problem]:
    """Return the bundled problems that pass as many arguments as it takes."""
    problems = list(bundled_problems().values())
    spelled = [
        replace(each, arguments=("grid", *NUMBERS))
        for each in problems
        if each.has_grid and each.has_endpoints
    ]
    return [each for each in problems + spelled if len(each.arguments) == len(function.parameters)]


def _named_problem(function: Function) -> Problem | None:
    """Return the problem whose own name it has. Plain shortestPath belongs to two."""
    name = _plain(function.name)
    for problem in _fitting(function):
        known = _plain(problem.function)
        if known != "shortestpath" and re.match(rf"{known}(?!\d)", name):
            return problem
    return None


def guessed(
    file: Submission, function: Function, outline: Outline, moves: MoveSet | None, text: str
) -> Submission:
    """Fill in the problems that the function may be for, and what could settle that."""
    file = replace(file, advice=advice(outline.functions, [function]), choices=choices([function]))
    named = _named_problem(function)
    guesses = [named] if named else [each for each in _fitting(function) if each.has_grid]
    if moves:
        guesses = [each.with_moves(moves) for each in guesses]
    if named or moves in (KNIGHT, RIGHT):
        return replace(file, judged_by=guesses[0])
    takes_squares = len(function.parameters) > 1 and _takes_a_grid_first(function)
    squares = " ".join(function.parameters[1:])
    has_points = "Point" in squares or re.search(r"\b(source|destination)\.x\b", function.body)
    is_knightly = bool(has_points or _KNIGHTLY.search(text))
    number = "611" if len(function.parameters) > 1 else "630"
    has_name = takes_squares and _plain(function.name).startswith("shortestpath")
    has_template = has_points or re.fullmatch(r".*\bsource .*\bdestination", squares)
    # The more that the source points to LintCode's problem, the less its answers need to show.
    if not has_name:
        is_cited = is_knightly and re.search(rf"lintcode\D{{0,20}}{number}\b", text, re.I)
        proofs = ["a count"] if is_cited else []
    elif is_knightly:
        proofs = ["anything"] if has_template else ["a count"]
    else:
        proofs = ["right paths", "no search yet"] if has_template else ["right paths"]
    file = replace(file, judged_by=guesses[0], guesses=tuple(guesses))
    return replace(file, settled_by=tuple(proofs), is_known_by_name=has_name)


def choices(functions: Sequence[Function]) -> tuple[Problem, ...]:
    """Return the bundled problems that could call one of these, each with that one's name."""
    likely = [each for each in _outermost(functions) if _fitting(each)][:2]
    return tuple(replace(p, function=each.name or "") for each in likely for p in _fitting(each))


def advice(
    functions: Sequence[Function], likely: Sequence[Function], problem: Problem | None = None
) -> str:
    """List the functions found, and say how to have one of the likely ones judged."""
    named = [each for each in functions if not (each.name or "").startswith("__")]
    headings = [printable(f"{each.name}({', '.join(each.parameters)})", 120) for each in named]
    more = " and more" * (len(named) > _MAX_LISTED)
    listing = f"It has {', '.join(headings[:_MAX_LISTED]) or 'no function'}{more}."
    if problem:
        others = [each.name for each in _outermost(functions) if _can_be_called(each, problem)]
        remedy = f"If {others[0]} is the solution, rename it." if others else _NOT_TAKEN
        return f"The function must be {problem.call}. {listing} {remedy}"
    offered = choices(likely)
    known = [bundled_problems()[each.name] for each in offered] or bundled_problems().values()
    names = " or ".join(dict.fromkeys(f"--problem {p.name} ({p.function})" for p in known))
    call = offered[0].call if offered else EXAMPLE
    return (
        f'{listing} Give --problem FILE, where the file has a line such as call = "{call}". '
        f"Or use the function's name from {names}.{'' if offered else f' {_NOT_TAKEN}'}"
    )
