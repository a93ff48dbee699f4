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
from game.judge.problems import EXAMPLE, NUMBERS, SQUARES, Problem, bundled_problems
from game.judge.results import Evidence, Submission, printable

_SIGN_OF_A_KNIGHT = re.compile(r"-\s*2\b|knight", re.IGNORECASE)
_GRID = re.compile(r"grid|board|mat|maze|\[\s*\]\s*\[|(vector|list)\s*[<[]\s*\w+\s*[<[]", re.I)
_NUMBER = re.compile(r"(int\s+\w+|n?[xyrcij]|row|col)$")
_SIZE = re.compile(r"(\bn|size|\bside|\bdim)$", re.IGNORECASE)
_ROWS = re.compile(r"(rows|height)$", re.IGNORECASE)
_COLS = re.compile(r"(cols|columns|width)$", re.IGNORECASE)
_MAX_LISTED = 6
_WHAT_CAN_BE_CHECKED = (
    "Knight Path can only check a function in Python, Java or C++. "
    "It can't check a program that reads stdin, or a problem on an infinite board."
)


def _plain(name: str | None) -> str:
    """Return a name in one spelling, whether it was in camel case or had underscores."""
    return (name or "").replace("_", "").lower()


def solutions_in(outline: Outline, problem: Problem | None, text: str) -> list[Function]:
    """Return the functions to judge, without their helpers. `text` includes the helper files."""
    if problem:
        return _outermost(_named_by(problem, outline))
    return _outermost(_likely_solutions(outline, text))


def _named_by(problem: Problem, outline: Outline) -> list[Function]:
    fitting = [each for each in outline.functions if _can_be_called(each, problem)]
    found = [each for each in fitting if each.name == problem.function_name]
    if not found:
        found = [each for each in fitting if _plain(each.name) == _plain(problem.function_name)]
    if outline.is_python:  # Python would call only the last definition
        last_in_each_class = {each.class_names: each for each in found}
        return list(last_in_each_class.values())
    return found


def _likely_solutions(outline: Outline, text: str) -> list[Function]:
    fitting = [each for each in outline.functions if each.gives_a_number and _problems_for(each)]
    by_name = [each for each in fitting if _has_usual_name(each) or _named_problem(each)]
    if by_name or not _SIGN_OF_A_KNIGHT.search(text):
        return by_name
    by_shape = list(filter(_is_shaped_like_one, fitting))
    return [each for each in by_shape if _can_say_no_path(each, outline)] or by_shape


def _can_be_called(function: Function, problem: Problem) -> bool:
    return 0 <= len(problem.arguments) - len(function.parameters) <= function.optional


def _is_private(function: Function) -> bool:
    return (function.name or "").startswith("__")


def _outermost(functions: Sequence[Function]) -> list[Function]:
    outer = [each for each in functions if not any(_helps(each, other) for other in functions)]
    return [each for each in outer if not _is_private(each)]


def _has_usual_name(function: Function) -> bool:
    name = _plain(function.name)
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


def _is_shaped_like_one(function: Function) -> bool:
    rest = function.parameters[1:]
    takes_one_square = len(rest) == 2 and all(map(_NUMBER.match, rest))
    is_ordinary = not (function.name or "").startswith(("test", "main"))
    return _takes_a_grid_first(function) and is_ordinary and not takes_one_square


def _can_say_no_path(function: Function, outline: Outline) -> bool:
    """Tell whether it has a -1 to return. That is asked only if it takes just a grid."""
    called = [each for each in outline.functions if each is function or each.name in function.uses]
    return len(function.parameters) > 1 or any("-1" in each.body for each in called)


def _helps(helper: Function, caller: Function) -> bool:
    if helper.name not in caller.uses:
        return False
    if helper.name != caller.name:
        return True
    # Of two overloads, the one with more parameters helps, unless it is the one that calls.
    if len(helper.parameters) < len(caller.parameters):
        return helper.name not in helper.uses
    return len(helper.parameters) > len(caller.parameters)


def _problems_for(function: Function) -> list[Problem]:
    """Return the bundled problems that pass as many arguments as it takes."""
    problems = list(bundled_problems().values())
    spelled = [
        replace(each, arguments=("grid", *NUMBERS))
        for each in problems
        if each.is_given_grid and each.is_given_endpoints
    ]
    return [each for each in problems + spelled if len(each.arguments) == len(function.parameters)]


def _named_problem(function: Function) -> Problem | None:
    """Return the problem whose own name it has. Plain shortestPath belongs to two."""
    name = _plain(function.name)
    for problem in _problems_for(function):
        known = _plain(problem.function_name)
        if known != "shortestpath" and re.match(rf"{known}(?!\d)", name):
            return problem
    return None


def with_guessed_problem(
    solution: Submission, function: Function, outline: Outline, moves: MoveSet | None, text: str
) -> Submission:
    """Return the solution with our best guess at the problem that it should be judged by.

    If the guess is uncertain, also add the other guesses and the evidence that would confirm one.
    `moves` are those that the user chose, if any. `text` is all the code, with its helper files.
    """
    named = _named_problem(function)  # the problem whose function has this name, if any
    guesses = [named] if named else [each for each in _problems_for(function) if each.is_given_grid]
    if moves:
        guesses = [problem.with_moves(moves) for problem in guesses]
    suitable = choices([function])  # offered to the user, with advice, if no guess is confirmed
    advice = how_to_give_a_problem(outline.functions, suitable)
    solution = replace(solution, problem=guesses[0], problem_choices=suitable, advice=advice)
    chose_lintcodes_moves = moves in (KNIGHT, RIGHT)  # those of problems 611 and 630
    if named or chose_lintcodes_moves:  # then the guess is certain
        return solution
    return replace(
        solution,
        guessed_problems=tuple(guesses),
        accepted_evidence=_evidence_needed(function, text),
        is_known_by_name=_has_lintcodes_name(function),
    )


def _has_lintcodes_name(function: Function) -> bool:
    takes_squares = len(function.parameters) > 1 and _takes_a_grid_first(function)
    return takes_squares and _plain(function.name).startswith("shortestpath")


def _evidence_needed(function: Function, text: str) -> tuple[Evidence, ...]:
    """Return the kinds of evidence, any one of which confirms that this is LintCode's problem.

    The evidence comes from the function's answers on a few sample boards. The more the code in
    `text` looks like LintCode's, the weaker it may be. An empty tuple means that none will do.
    """
    # LintCode's own starter code is shortestPath(grid, Point source, Point destination).
    after_grid = " ".join(function.parameters[1:])
    has_points = "Point" in after_grid or re.search(r"\b(source|destination)\.x\b", function.body)
    has_usual_parameters = has_points or re.fullmatch(r".*\bsource .*\bdestination", after_grid)
    is_for_a_knight = has_points or _SIGN_OF_A_KNIGHT.search(text)
    if not _has_lintcodes_name(function):
        number = "611" if len(function.parameters) > 1 else "630"  # 630 passes only a grid
        is_cited = re.search(rf"lintcode\D{{0,20}}{number}\b", text, re.IGNORECASE)
        return (Evidence.FINDS_A_PATH,) if is_for_a_knight and is_cited else ()
    if is_for_a_knight and has_usual_parameters:
        return (Evidence.ANY_ANSWER,)
    if is_for_a_knight:
        return (Evidence.FINDS_A_PATH,)
    if has_usual_parameters:
        return (Evidence.CORRECT_DISTANCES, Evidence.ALWAYS_ONE_ANSWER)
    return (Evidence.CORRECT_DISTANCES,)


def choices(functions: Sequence[Function]) -> tuple[Problem, ...]:
    """Return the problems that could call one of these, each with that one's name."""
    likely = [each for each in _outermost(functions) if _choices_for(each)]
    return tuple(problem for function in likely[:2] for problem in _choices_for(function))


def _choices_for(function: Function) -> list[Problem]:
    """Return the problems that could call it and that agree with its parameters' names."""
    name = function.name or ""
    bundled = [replace(problem, function_name=name) for problem in _problems_for(function)]
    own = _as_our_arguments(function)
    if own is None:
        return bundled
    alike = [problem for problem in bundled if problem.arguments == own]
    return alike or [Problem("own call", name, own)]


def _as_our_arguments(function: Function) -> tuple[str, ...] | None:
    """Translate the function's parameters into our names for them, or return None if we can't.

    For example, (board, a, b) becomes ("grid", "source", "destination").
    """
    # A word is "grid", "size", "rows" or "cols", or "" for any other parameter.
    words = [_word_for(parameter) for parameter in function.parameters]
    board_words = [word for word in words if word]  # such as "grid", "rows" and "cols"
    has_repeats = len(set(board_words)) < len(board_words)
    has_half_a_size = ("rows" in board_words) != ("cols" in board_words)
    if not board_words or has_repeats or has_half_a_size:
        return None
    # The other parameters must be the source and the destination.
    others = [parameter for parameter in function.parameters if not _word_for(parameter)]
    if len(others) == 4:
        endpoint_words = iter(NUMBERS)  # a row and a col for each
    elif len(others) == 2 and not any(map(_NUMBER.match, others)):  # (x, y) is only one square
        endpoint_words = iter(SQUARES)  # "source" and "destination"
    else:
        return None
    return tuple(word or next(endpoint_words) for word in words)


def _word_for(parameter: str) -> str:
    """Return the word of a call for a part of the board, or "" for anything else."""
    for word, pattern in ("size", _SIZE), ("rows", _ROWS), ("cols", _COLS), ("grid", _GRID):
        if pattern.search(parameter):
            return word
    return ""


def candidates(functions: Sequence[Function], problem: Problem) -> list[Function]:
    """Return the functions that could be the solution, under another name."""
    return [each for each in _outermost(functions) if _can_be_called(each, problem)]


def _list_of(functions: Sequence[Function]) -> str:
    public = [each for each in functions if not _is_private(each)]
    headings = [printable(f"{each.name}({', '.join(each.parameters)})", 120) for each in public]
    more = " and more" if len(headings) > _MAX_LISTED else ""
    return f"Your code has {', '.join(headings[:_MAX_LISTED]) or 'no function'}{more}."


def how_to_rename(functions: Sequence[Function], problem: Problem) -> str:
    """Return a message that lists the file's functions, and says which one the problem needs."""
    needs = f"This problem needs a function called {problem.call}. {_list_of(functions)}"
    if misnamed := candidates(functions, problem):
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
    names = [each.name for each in suitable or bundled.values() if each.is_bundled]
    if names:
        flags = [
            f"--problem {name} ({bundled[name].function_name})" for name in dict.fromkeys(names)
        ]
        sentences.append(
            "You can also use a built-in problem. Add that problem's flag to the command, and "
            f"rename your function to the name in brackets: {' or '.join(flags)}."
        )
    if not suitable:
        sentences.append(_WHAT_CAN_BE_CHECKED)
    return " ".join(sentences)
