"""Works out which functions of a file are solutions, and of which problem.

A problem says how a solution is called and what it must return. The bundled problems come with
Knight Path, and two of them are from the website LintCode: 611 and 630.

If the user gave no problem, we guess one. Code may pass under a guess, but it is failed only if
there is evidence that the guess is right.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from game.board import KNIGHT, RIGHT, MoveSet
from game.judge.languages.outline import Function, Outline
from game.judge.problems import COORDINATES, ENDPOINTS, EXAMPLE, Problem, bundled_problems
from game.judge.results import Evidence, Submission, printable

_SIGN_OF_A_KNIGHT = re.compile(r"-\s*2\b|knight", re.IGNORECASE)
_GRID = re.compile(r"grid|board|mat|maze|\[\s*\]\s*\[|(vector|list)\s*[<[]\s*\w+\s*[<[]", re.I)
_LOOKS_LIKE_ONE_NUMBER = re.compile(r"(int\s+\w+|n?[xyrcij]|row|col)$")
_SIZE = re.compile(r"(\bn|size|\bside|\bdim)$", re.IGNORECASE)
_ROWS = re.compile(r"(rows|height)$", re.IGNORECASE)
_COLS = re.compile(r"(cols|columns|width)$", re.IGNORECASE)
_MAX_LISTED = 6
_WHAT_CAN_BE_CHECKED = (
    "Knight Path can only check a function in Python, Java or C++. "
    "It can't check a program that reads stdin, or a problem on an infinite board."
)


def _normalised(name: str | None) -> str:
    """Return a name in one spelling, whether it was in camel case or had underscores."""
    return (name or "").replace("_", "").lower()


def solutions_in(outline: Outline, problem: Problem | None, text: str) -> list[Function]:
    """Return the functions to judge, without their helpers. `text` includes the helper files."""
    if problem:
        return _outermost(_with_name_in_problem(problem, outline))
    return _outermost(_likely_solutions(outline, text))


def _with_name_in_problem(problem: Problem, outline: Outline) -> list[Function]:
    fitting = [each for each in outline.functions if _can_be_called(each, problem)]
    found = [each for each in fitting if each.name == problem.function_name]
    if not found:
        wanted = _normalised(problem.function_name)
        found = [each for each in fitting if _normalised(each.name) == wanted]
    if outline.is_python:  # Python would call only the last definition
        last_in_each_class = {each.class_names: each for each in found}
        return list(last_in_each_class.values())
    return found


def _likely_solutions(outline: Outline, text: str) -> list[Function]:
    numeric = [each for each in outline.functions if each.may_give_the_answer]
    fitting = list(filter(_possible_problems, numeric))
    by_name = [each for each in fitting if _has_usual_name(each) or _problem_by_name(each)]
    if by_name or not _SIGN_OF_A_KNIGHT.search(text):
        return by_name
    by_shape = list(filter(_has_parameters_of_a_solution, fitting))
    return [each for each in by_shape if _can_say_no_path(each, outline)] or by_shape


def _can_be_called(function: Function, problem: Problem) -> bool:
    return 0 <= len(problem.arguments) - len(function.parameters) <= function.optional_count


def _is_private(function: Function) -> bool:
    return (function.name or "").startswith("__")


def _outermost(functions: Sequence[Function]) -> list[Function]:
    outer = [each for each in functions if not any(_helps(each, other) for other in functions)]
    return [each for each in outer if not _is_private(each)]


def _has_usual_name(function: Function) -> bool:
    name = _normalised(function.name)
    return "shortestpath" in name and not name.startswith(("test", "print"))


def _takes_a_grid_first(function: Function) -> bool:
    first, *others = function.parameters
    if _GRID.search(first):
        return True
    if any(map(_GRID.search, others)) or re.search(r"size|^n$", first, re.IGNORECASE):
        return False
    name = re.escape(first)
    is_passed_on = re.search(rf"\(\s*{name}\s*[,)]", function.body)
    is_indexed_twice = re.search(rf"\b{name}(\[[^]]*\]\[|\.shape)", function.body)
    return bool(is_passed_on or is_indexed_twice)


def _has_parameters_of_a_solution(function: Function) -> bool:
    rest = function.parameters[1:]
    takes_one_square = len(rest) == 2 and all(map(_LOOKS_LIKE_ONE_NUMBER.match, rest))
    is_ordinary = not (function.name or "").startswith(("test", "main"))
    return _takes_a_grid_first(function) and is_ordinary and not takes_one_square


def _can_say_no_path(function: Function, outline: Outline) -> bool:
    """Tell whether it has a -1 to return. That is asked only if it takes just a grid."""
    called = [
        each for each in outline.functions if each is function or each.name in function.used_names
    ]
    return len(function.parameters) > 1 or any("-1" in each.body for each in called)


def _helps(helper: Function, caller: Function) -> bool:
    if helper.name not in caller.used_names:
        return False
    if helper.name != caller.name:
        return True
    # Of two overloads, the one with more parameters helps, unless it is the one that calls.
    if len(helper.parameters) < len(caller.parameters):
        return helper.name not in helper.used_names
    return len(helper.parameters) > len(caller.parameters)


def _possible_problems(function: Function) -> list[Problem]:
    """Return the bundled problems that pass as many arguments as it takes."""
    problems = list(bundled_problems().values())
    problems += [  # the same, but with four coordinates in place of two squares
        replace(each, arguments=("grid", *COORDINATES))
        for each in problems
        if each.is_given_grid and each.is_given_endpoints
    ]
    return [each for each in problems if len(each.arguments) == len(function.parameters)]


def _problem_by_name(function: Function) -> Problem | None:
    """Return the problem whose function has this name, unless that is the common shortestPath."""
    name = _normalised(function.name)
    for problem in _possible_problems(function):
        known = _normalised(problem.function_name)
        if known != "shortestpath" and re.match(rf"{known}(?!\d)", name):
            return problem
    return None


def with_guessed_problem(
    solution: Submission, function: Function, outline: Outline, moves: MoveSet | None, text: str
) -> Submission:
    """Return the solution with our best guess at the problem that it was written for.

    If the guess is uncertain, also add the other guesses and the evidence that would confirm one.
    `moves` are those that the user chose, if any. `text` is all the code, with its helper files.
    """
    # The user sees these choices and this advice only if our guess turns out to be wrong.
    choices = problems_that_fit([function])
    advice = how_to_give_a_problem(outline.functions, choices)
    solution = replace(solution, problem_choices=choices, advice=advice)
    if problem := _problem_by_name(function):  # The function's name makes the guess certain.
        return replace(solution, problem=problem.with_moves(moves or problem.moves))

    guesses = [
        problem.with_moves(moves or problem.moves)
        for problem in _possible_problems(function)
        if problem.is_given_grid  # a problem with no grid is only ever recognised by its name
    ]
    solution = replace(solution, problem=guesses[0])  # LintCode's problems come first
    if moves in (KNIGHT, RIGHT):  # The user chose the moves of 611 or 630, so the guess is certain.
        return solution
    return replace(
        solution,
        guessed_problems=tuple(guesses),
        accepted_evidence=_accepted_evidence(function, text),
        has_expected_name=_has_lintcodes_name(function),
    )


def _accepted_evidence(function: Function, text: str) -> tuple[Evidence, ...]:
    """Return the kinds of evidence that would confirm that the function is for LintCode's problem.

    Evidence is what its answers on a few sample boards show, and any one of these kinds is enough.
    The less the code looks like LintCode's, the more its answers must show.
    """
    has_name = _has_lintcodes_name(function)
    has_signature = has_name and _has_lintcodes_parameters(function)
    is_about_a_knight = _uses_lintcodes_points(function) or _SIGN_OF_A_KNIGHT.search(text)
    if is_about_a_knight and has_signature:
        return (Evidence.ANY_ANSWER,)  # the code alone is proof enough
    if is_about_a_knight and (has_name or _cites_lintcode(function, text)):
        return (Evidence.FINDS_A_PATH,)  # even a path of the wrong length
    if has_signature:
        # A stub such as `return -1` solves no other problem either, so it is safe to fail it.
        return (Evidence.CORRECT_DISTANCES, Evidence.ALWAYS_ONE_ANSWER)
    if has_name:
        return (Evidence.CORRECT_DISTANCES,)
    return ()  # no answer could confirm the guess


def _has_lintcodes_name(function: Function) -> bool:
    takes_squares = len(function.parameters) > 1 and _takes_a_grid_first(function)
    return takes_squares and _normalised(function.name).startswith("shortestpath")


def _has_lintcodes_parameters(function: Function) -> bool:
    after_grid = " ".join(function.parameters[1:])
    has_same_names = re.fullmatch(r".*\bsource .*\bdestination", after_grid)
    return bool(has_same_names) or _uses_lintcodes_points(function)


def _uses_lintcodes_points(function: Function) -> bool:
    """LintCode's knight problem starts with shortestPath(grid, Point source, Point destination)."""
    reads_x = re.search(r"\b(source|destination)\.x\b", function.body)
    return bool(reads_x) or any("Point" in parameter for parameter in function.parameters[1:])


def _cites_lintcode(function: Function, text: str) -> bool:
    number = "611" if len(function.parameters) > 1 else "630"  # 630 passes only a grid
    return bool(re.search(rf"lintcode\D{{0,20}}{number}\b", text, re.IGNORECASE))


def problems_that_fit(functions: Sequence[Function]) -> tuple[Problem, ...]:
    """Return the problems that could call one of these functions, renamed to call that function."""
    likely = [each for each in _outermost(functions) if _problems_that_fit_one(each)]
    return tuple(problem for function in likely[:2] for problem in _problems_that_fit_one(function))


def _problems_that_fit_one(function: Function) -> list[Problem]:
    """Return the problems that could call it and that agree with its parameters' names."""
    name = function.name or ""
    bundled = [replace(problem, function_name=name) for problem in _possible_problems(function)]
    own = _standard_argument_names(function)
    if own is None:
        return bundled
    alike = [problem for problem in bundled if problem.arguments == own]
    return alike or [Problem("own call", name, own)]


def _standard_argument_names(function: Function) -> tuple[str, ...] | None:
    """Translate the function's parameters into the names that problems use, or return None.

    For example, (board, a, b) becomes ("grid", "source", "destination").
    """
    # First find the parameters that describe the board. The example gives ["grid", "", ""].
    names = [_board_argument_for(parameter) for parameter in function.parameters]
    board_names = [name for name in names if name]
    has_repeats = len(set(board_names)) < len(board_names)
    has_half_a_size = ("rows" in board_names) != ("cols" in board_names)
    if not board_names or has_repeats or has_half_a_size:
        return None
    # Then fill each "" in turn. Those parameters must give the source and the destination.
    others = [parameter for parameter in function.parameters if not _board_argument_for(parameter)]
    if len(others) == 4:
        endpoint_names = iter(COORDINATES)  # source_row, source_col, destination_row and so on
    elif len(others) == 2 and not any(map(_LOOKS_LIKE_ONE_NUMBER.match, others)):
        endpoint_names = iter(ENDPOINTS)  # source and destination
    else:  # such as (x, y), which is only one square
        return None
    return tuple(name or next(endpoint_names) for name in names)


def _board_argument_for(parameter: str) -> str:
    """Return "size", "rows", "cols" or "grid", or "" if the parameter is none of those."""
    for word, pattern in ("size", _SIZE), ("rows", _ROWS), ("cols", _COLS), ("grid", _GRID):
        if pattern.search(parameter):
            return word
    return ""


def functions_that_fit(functions: Sequence[Function], problem: Problem) -> list[Function]:
    """Return the functions that could be the solution, under another name."""
    return [each for each in _outermost(functions) if _can_be_called(each, problem)]


def _list_of(functions: Sequence[Function]) -> str:
    public = [each for each in functions if not _is_private(each)]
    calls = [f"{each.name}({', '.join(each.parameters)})" for each in public]
    headings = [printable(call, max_length=120) for call in calls]
    more = " and more" if len(headings) > _MAX_LISTED else ""
    return f"Your code has {', '.join(headings[:_MAX_LISTED]) or 'no function'}{more}."


def how_to_rename(functions: Sequence[Function], problem: Problem) -> str:
    """Return a message that lists the file's functions, and says which one the problem needs."""
    needs = f"This problem needs a function called {problem.call}. {_list_of(functions)}"
    if misnamed := functions_that_fit(functions, problem):
        return (
            f"{needs} If {misnamed[0].name} is your solution, rename it to {problem.function_name}."
        )
    return f"{needs} {_WHAT_CAN_BE_CHECKED}"


def how_to_give_a_problem(functions: Sequence[Function], suitable: Sequence[Problem]) -> str:
    """Return a message that lists the file's functions, and explains the flag --problem.

    Its examples are the problems that are `suitable` for the code, or else all the bundled ones.
    """
    call = suitable[0].call if suitable else EXAMPLE
    sentences = [
        _list_of(functions),
        "To say which function to test, create a text file called problem.toml with a line such "
        f'as call = "{call}". Then add --problem problem.toml to the command.',
    ]
    bundled = bundled_problems()
    examples = suitable or bundled.values()
    names = dict.fromkeys(each.name for each in examples if each.is_bundled)  # each only once
    if names:
        flags = [f"--problem {name} ({bundled[name].function_name})" for name in names]
        sentences.append(
            "You can also use a built-in problem. To do that, add one of these flags to the "
            "command, and give your function the name that is shown in brackets: "
            f"{' or '.join(flags)}."
        )
    if not suitable:
        sentences.append(_WHAT_CAN_BE_CHECKED)
    return " ".join(sentences)
