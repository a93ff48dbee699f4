"""Writes a board as Java or C++ statements that call a solution, for a test or a debugger."""

import re
from collections.abc import Iterator

import numpy as np

from game.board import Board
from game.judge.languages import LANGUAGES
from game.judge.problems import ENDPOINTS, Problem
from game.judge.results import Submission

_BARRIERS_PER_LINE = 4
_MAX_BARRIERS = 1500
_CLASS_NAME = re.compile(r"\b(?:class|struct|record) +(\w+)")
_MODIFIER = re.compile(r"\b(?:const|final)\b|&|@\w+")
_NAME_AND_BRACKETS = re.compile(r"\w+\s*(?P<brackets>(?:\[\s*\d*\s*\])*)$")


def call_to_paste(submission: Submission, board: Board) -> str | None:
    """Return Java or C++ statements that set up the board and call the solution on it.

    Return None for Python, and for a board with too many barriers to list.
    """
    problem = submission.problem
    if not problem or submission.language == "python" or board.barriers.sum() > _MAX_BARRIERS:
        return None
    is_java = submission.language == "java"
    lines = []
    function = submission.function_name
    if submission.enclosing_classes:  # a method needs an object
        class_name = _qualified_name(submission, *submission.enclosing_classes)
        creation = f" = new {class_name}()" if is_java else ""
        lines.append(f"{class_name} solution{creation};")
        function = f"solution.{function}"
    lines += _declarations(submission, problem, board)
    any_type = "Object" if is_java else "auto"
    lines.append(f"{any_type} answer = {function}({', '.join(problem.arguments)});")
    return "\n".join(lines)


def _qualified_name(submission: Submission, *names: str) -> str:
    return ".".join(names) if submission.language == "java" else "::".join(names)


def _declarations(submission: Submission, problem: Problem, board: Board) -> Iterator[str]:
    """Yield statements that declare each argument, with the type that the solution gives it."""
    numbers = problem.numbers_of(board)  # such as {"rows": 8, "source_row": 0, ...}
    is_java = submission.language == "java"
    for argument, type_name in zip(problem.arguments, _parameter_types(submission), strict=False):
        if argument == "grid":
            yield from _grid(type_name, board, problem, is_java)
        elif argument in ENDPOINTS:  # "source" or "destination"
            row = numbers[f"{argument}_row"]
            col = numbers[f"{argument}_col"]
            pair = f"{row}, {col}"
            if is_java:
                square = _java_square_expression(type_name, pair, submission.code)
                yield f"{type_name} {argument} = {square};"
            else:
                yield _cpp_square_declaration(type_name, argument, pair)
        else:
            yield f"{type_name} {argument} = {numbers[argument]};"


def _parameter_types(submission: Submission) -> list[str]:
    """Return the type of each of the solution's parameters, such as `int[][]` for `int a[][]`."""
    outline = LANGUAGES[submission.language or ""].outline(submission.code)
    # The function nearest to the solution's line is the solution.
    solution = min(outline.functions, key=lambda each: abs(each.line - submission.line))
    top_level_names = {each.name for each in outline.statements}  # of classes and functions
    nested_classes = set(_CLASS_NAME.findall(submission.code)) - top_level_names
    types = []
    for parameter in solution.parameters:  # such as "final int a[][]"
        declaration = _MODIFIER.sub(" ", parameter).strip()  # "int a[][]"
        without_name = _NAME_AND_BRACKETS.sub(r"\g<brackets>", declaration)  # "int [][]"
        type_name = " ".join(without_name.split()).replace(" [", "[")  # "int[][]"
        if type_name.strip(" *") in nested_classes:  # from outside, Point must be Solution.Point
            type_name = _qualified_name(submission, *submission.enclosing_classes, type_name)
        types.append(type_name)
    return types


def _grid(type_name: str, board: Board, problem: Problem, is_java: bool) -> Iterator[str]:
    """Yield Java or C++ statements that declare `grid`, of type `type_name`, to hold the board.

    They fill it with open squares, and then assign to each square that has a barrier.
    """
    has_string_rows = is_java and re.fullmatch(r"String\[\]|\w*List<String>", type_name)
    if problem.characters and has_string_rows:  # a String can't be changed, so write it whole
        yield _java_strings(type_name, board, problem.characters)
        return
    open_value, barrier_value = _cell_literals(type_name, problem, is_java)  # such as "0" and "1"
    assignment = "grid[{}][{}] = {};"  # to be filled in with a row, a col and a value
    if not is_java:  # a C++ vector
        yield f"{type_name} grid({board.rows});"
        yield f"for (auto &row : grid) row.assign({board.cols}, {open_value});"
    elif type_name.endswith("[][]"):  # a Java array
        item_type = type_name.removesuffix("[][]")
        cast = f"({item_type}) " if item_type in ("byte", "short", "char") else ""
        yield f"{type_name} grid = new {item_type}[{board.rows}][{board.cols}];"
        yield f"for ({item_type}[] row : grid) java.util.Arrays.fill(row, {cast}{open_value});"
    else:  # a Java list of lists
        row = (
            f"new java.util.ArrayList<>(java.util.Collections.nCopies({board.cols}, {open_value}))"
        )
        yield f"{type_name} grid = new java.util.ArrayList<>();"
        yield f"while (grid.size() < {board.rows}) grid.add({row});"
        assignment = "grid.get({}).set({}, {});"
    assignments = [
        assignment.format(*square, barrier_value) for square in np.argwhere(board.barriers).tolist()
    ]
    for start in range(0, len(assignments), _BARRIERS_PER_LINE):
        yield " ".join(assignments[start : start + _BARRIERS_PER_LINE])


def _cell_literals(type_name: str, problem: Problem, is_java: bool) -> list[str]:
    """Return an open square and a barrier, as they are written in a grid of that type."""
    if problem.characters:
        bare = type_name.replace("std::", "").replace(" ", "")
        holds_strings = "String" in type_name if is_java else "vector<vector<string" in bare
        quote = '"' if holds_strings else "'"
        return [_quoted(character, quote) for character in problem.characters]
    if "bool" in type_name.lower():
        return ["true" if cell else "false" for cell in problem.cell_values]
    return [str(cell) for cell in problem.cell_values]


def _quoted(text: str, quote: str) -> str:
    return quote + text.replace("\\", "\\\\").replace(quote, f"\\{quote}") + quote


def _java_strings(type_name: str, board: Board, characters: tuple[str, str]) -> str:
    rows = ["".join(characters[cell] for cell in row) for row in board.barriers.tolist()]
    listed = ", ".join(_quoted(row, '"') for row in rows)
    if type_name.endswith("[]"):
        return f"{type_name} grid = {{{listed}}};"
    return f"{type_name} grid = new java.util.ArrayList<>(java.util.Arrays.asList({listed}));"


def _cpp_square_declaration(type_name: str, name: str, pair: str) -> str:
    if type_name in ("int[]", "int[2]", "int *", "int*"):
        return f"int {name}[] = {{{pair}}};"
    if type_name.endswith("*"):
        return f"{type_name} {name} = new {type_name.strip(' *')}{{{pair}}};"
    return f"{type_name} {name} = {{{pair}}};"


def _java_square_expression(type_name: str, pair: str, code: str) -> str:
    """Return an expression for a square of that type."""
    if type_name.endswith("[]"):
        return f"{{{pair}}}"
    if "List" in type_name:
        return f"new java.util.ArrayList<>(java.util.Arrays.asList({pair}))"
    outer, _, simple = type_name.rpartition(".")
    is_inner_class = outer and re.search(rf"(?<!static )\bclass +{simple}\b", code)
    if is_inner_class:
        return f"solution.new {simple}({pair})"
    return f"new {type_name}({pair})"
