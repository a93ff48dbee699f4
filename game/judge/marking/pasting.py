"""Writes a board as Java or C++ statements that call a solution, for a test or a debugger."""

import re
from collections.abc import Iterator

import numpy as np

from game.board import Board
from game.judge.languages import LANGUAGES
from game.judge.problems import SQUARES, Problem
from game.judge.results import Submission

_BARRIERS_A_LINE = 4
_MOST_BARRIERS = 1500


def call_to_paste(submission: Submission, board: Board) -> str | None:
    """Return statements that compile inside a function, or None for Python or a crowded board."""
    problem = submission.judged_by
    if not problem or submission.language == "python" or board.barriers.sum() > _MOST_BARRIERS:
        return None
    is_java = submission.language == "java"
    lines = []
    function = submission.function
    if submission.owners:
        owner = _joined(submission, *submission.owners)
        lines.append(f"{owner} solution = new {owner}();" if is_java else f"{owner} solution;")
        function = f"solution.{function}"
    lines += _declarations(submission, problem, board)
    any_type = "Object" if is_java else "auto"
    lines.append(f"{any_type} answer = {function}({', '.join(problem.arguments)});")
    return "\n".join(lines)


def _joined(submission: Submission, *names: str) -> str:
    return ".".join(names) if submission.language == "java" else "::".join(names)


def _declarations(submission: Submission, problem: Problem, board: Board) -> Iterator[str]:
    """Yield a variable for each word of the call, of the type that the solution asks for."""
    numbers = problem.numbers_of(board)
    is_java = submission.language == "java"
    for word, type_name in zip(problem.arguments, _parameter_types(submission), strict=False):
        if word == "grid":
            yield from _grid(type_name, board, problem, is_java)
        elif word in SQUARES:
            pair = f"{numbers[f'{word}_row']}, {numbers[f'{word}_col']}"
            if is_java:
                yield f"{type_name} {word} = {_java_square(type_name, pair, submission.code)};"
            else:
                yield _cpp_square(type_name, word, pair)
        else:
            yield f"{type_name} {word} = {numbers[word]};"


def _parameter_types(submission: Submission) -> list[str]:
    """Return each parameter's type, with a class that is nested in the solution's named in full."""
    outline = LANGUAGES[submission.language or ""].outline(submission.code)
    function = min(outline.functions, key=lambda each: abs(each.line - submission.line))
    classes = set(re.findall(r"\b(?:class|struct|record) +(\w+)", submission.code))
    nested = classes - {piece.name for piece in outline.pieces}
    types = []
    for parameter in function.parameters:
        bare = re.sub(r"\b(?:const|final)\b|&|@\w+", " ", parameter).strip()
        without_name = re.sub(r"\w+\s*((?:\[\s*\d*\s*\])*)$", r"\1", bare)
        type_name = " ".join(without_name.split()).replace(" [", "[")
        if type_name.strip(" *") in nested:
            type_name = _joined(submission, *submission.owners, type_name)
        types.append(type_name)
    return types


def _grid(type_name: str, board: Board, problem: Problem, is_java: bool) -> Iterator[str]:
    """Yield statements that make an open grid, and then set each barrier."""
    if problem.characters and is_java and re.fullmatch(r"String\[\]|\w*List<String>", type_name):
        yield _java_strings(type_name, board, problem.characters)
        return
    open_cell, barrier = _cell_literals(type_name, problem, is_java)
    assignment = "grid[{}][{}] = {};"
    if not is_java:
        yield f"{type_name} grid({board.rows});"
        yield f"for (auto &row : grid) row.assign({board.cols}, {open_cell});"
    elif type_name.endswith("[][]"):
        cell = type_name.removesuffix("[][]")
        cast = f"({cell}) " if cell in ("byte", "short", "char") else ""
        yield f"{type_name} grid = new {cell}[{board.rows}][{board.cols}];"
        yield f"for ({cell}[] row : grid) java.util.Arrays.fill(row, {cast}{open_cell});"
    else:
        row = f"new java.util.ArrayList<>(java.util.Collections.nCopies({board.cols}, {open_cell}))"
        yield f"{type_name} grid = new java.util.ArrayList<>();"
        yield f"while (grid.size() < {board.rows}) grid.add({row});"
        assignment = "grid.get({}).set({}, {});"
    barriers = [
        assignment.format(*square, barrier) for square in np.argwhere(board.barriers).tolist()
    ]
    for start in range(0, len(barriers), _BARRIERS_A_LINE):
        yield " ".join(barriers[start : start + _BARRIERS_A_LINE])


def _cell_literals(type_name: str, problem: Problem, is_java: bool) -> list[str]:
    """Return an open square and a barrier, as they are written in a grid of that type."""
    if problem.characters:
        bare = type_name.replace("std::", "").replace(" ", "")
        holds_strings = "String" in type_name if is_java else "vector<vector<string" in bare
        quote = '"' if holds_strings else "'"
        return [_quoted(character, quote) for character in problem.characters]
    if "bool" in type_name.lower():
        return ["true" if cell else "false" for cell in problem.cells]
    return [str(cell) for cell in problem.cells]


def _quoted(text: str, quote: str) -> str:
    return quote + text.replace("\\", "\\\\").replace(quote, f"\\{quote}") + quote


def _java_strings(type_name: str, board: Board, characters: tuple[str, str]) -> str:
    rows = ["".join(characters[cell] for cell in row) for row in board.barriers.tolist()]
    listed = ", ".join(_quoted(row, '"') for row in rows)
    if type_name.endswith("[]"):
        return f"{type_name} grid = {{{listed}}};"
    return f"{type_name} grid = new java.util.ArrayList<>(java.util.Arrays.asList({listed}));"


def _cpp_square(type_name: str, name: str, pair: str) -> str:
    if type_name in ("int[]", "int[2]", "int *", "int*"):
        return f"int {name}[] = {{{pair}}};"
    if type_name.endswith("*"):
        return f"{type_name} {name} = new {type_name.strip(' *')}{{{pair}}};"
    return f"{type_name} {name} = {{{pair}}};"


def _java_square(type_name: str, pair: str, code: str) -> str:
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
