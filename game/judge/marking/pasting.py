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
    for word, kind in zip(problem.arguments, _parameter_types(submission), strict=False):
        if word == "grid":
            yield from _grid(kind, board, problem, is_java)
        elif word in SQUARES:
            pair = f"{numbers[f'{word}_row']}, {numbers[f'{word}_col']}"
            if is_java:
                yield f"{kind} {word} = {_java_square(kind, pair, submission.code)};"
            else:
                yield _cpp_square(kind, word, pair)
        else:
            yield f"{kind} {word} = {numbers[word]};"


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
        kind = " ".join(without_name.split()).replace(" [", "[")
        if kind.strip(" *") in nested:
            kind = _joined(submission, *submission.owners, kind)
        types.append(kind)
    return types


def _grid(kind: str, board: Board, problem: Problem, is_java: bool) -> Iterator[str]:
    """Yield statements that make an open grid, and then set each barrier."""
    if problem.characters and is_java and re.fullmatch(r"String\[\]|\w*List<String>", kind):
        yield _java_strings(kind, board, problem.characters)
        return
    free, barrier = _cell_literals(kind, problem, is_java)
    assignment = "grid[{}][{}] = {};"
    if not is_java:
        yield f"{kind} grid({board.rows});"
        yield f"for (auto &row : grid) row.assign({board.cols}, {free});"
    elif kind.endswith("[][]"):
        cell = kind.removesuffix("[][]")
        cast = f"({cell}) " if cell in ("byte", "short", "char") else ""
        yield f"{kind} grid = new {cell}[{board.rows}][{board.cols}];"
        yield f"for ({cell}[] row : grid) java.util.Arrays.fill(row, {cast}{free});"
    else:
        row = f"new java.util.ArrayList<>(java.util.Collections.nCopies({board.cols}, {free}))"
        yield f"{kind} grid = new java.util.ArrayList<>();"
        yield f"while (grid.size() < {board.rows}) grid.add({row});"
        assignment = "grid.get({}).set({}, {});"
    walls = [assignment.format(*square, barrier) for square in np.argwhere(board.barriers).tolist()]
    for start in range(0, len(walls), _BARRIERS_A_LINE):
        yield " ".join(walls[start : start + _BARRIERS_A_LINE])


def _cell_literals(kind: str, problem: Problem, is_java: bool) -> list[str]:
    """Return an open square and a barrier, as they are written in a grid of that type."""
    if problem.characters:
        holds_strings = "String" in kind if is_java else "vector<vector<string" in _squeezed(kind)
        quote = '"' if holds_strings else "'"
        return [_quoted(character, quote) for character in problem.characters]
    if "bool" in kind.lower():
        return ["true" if cell else "false" for cell in problem.cells]
    return [str(cell) for cell in problem.cells]


def _squeezed(kind: str) -> str:
    return kind.replace("std::", "").replace(" ", "")


def _quoted(text: str, quote: str) -> str:
    return quote + text.replace("\\", "\\\\").replace(quote, f"\\{quote}") + quote


def _java_strings(kind: str, board: Board, characters: tuple[str, str]) -> str:
    rows = ["".join(characters[cell] for cell in row) for row in board.barriers.tolist()]
    listed = ", ".join(_quoted(row, '"') for row in rows)
    if kind.endswith("[]"):
        return f"{kind} grid = {{{listed}}};"
    return f"{kind} grid = new java.util.ArrayList<>(java.util.Arrays.asList({listed}));"


def _cpp_square(kind: str, name: str, pair: str) -> str:
    if kind in ("int[]", "int[2]", "int *", "int*"):
        return f"int {name}[] = {{{pair}}};"
    if kind.endswith("*"):
        return f"{kind} {name} = new {kind.strip(' *')}{{{pair}}};"
    return f"{kind} {name} = {{{pair}}};"


def _java_square(kind: str, pair: str, code: str) -> str:
    """Return an expression for a square of that type."""
    if kind.endswith("[]"):
        return f"{{{pair}}}"
    if "List" in kind:
        return f"new java.util.ArrayList<>(java.util.Arrays.asList({pair}))"
    outer, _, simple = kind.rpartition(".")
    is_inner_class = outer and re.search(rf"(?<!static )\bclass +{simple}\b", code)
    if is_inner_class:
        return f"solution.new {simple}({pair})"
    return f"new {kind}({pair})"
