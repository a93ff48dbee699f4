"""Writes a board as Java or C++ statements that call a solution, for a test or a debugger."""

import re

import numpy as np

from game.board import Board
from game.judge.languages import LANGUAGES
from game.judge.problems import SQUARES, Problem
from game.judge.results import Submission

_BARRIERS_A_LINE = 4
_MOST_BARRIERS = 1500


def call_to_paste(submission: Submission, board: Board) -> str | None:
    """Return statements that compile inside a function, or None for Python or a crowded board."""
    problem, is_java = submission.judged_by, submission.language == "java"
    if not problem or submission.language == "python" or board.barriers.sum() > _MOST_BARRIERS:
        return None
    numbers = {"rows": board.rows, "cols": board.cols, "size": board.rows}
    for name, (row, col) in zip(SQUARES, (board.source, board.destination), strict=True):
        numbers |= {f"{name}_row": row + problem.first, f"{name}_col": col + problem.first}
    owner = ("." if is_java else "::").join(submission.owners)
    lines = [f"{owner} solution{f' = new {owner}()' * is_java};"] * bool(owner)
    for word, kind in zip(problem.arguments, _parameter_types(submission), strict=False):
        if word == "grid":
            lines += _grid(kind, board, problem, is_java)
        elif word in SQUARES:
            pair = f"{numbers[f'{word}_row']}, {numbers[f'{word}_col']}"
            lines.append(_square(kind, word, pair, submission))
        else:
            lines.append(f"{kind} {word} = {numbers[word]};")
    call = f"{'solution.' * bool(owner)}{submission.function}({', '.join(problem.arguments)})"
    return "\n".join([*lines, f"{'Object' if is_java else 'auto'} answer = {call};"])


def _parameter_types(submission: Submission) -> list[str]:
    """Return each parameter's type, with a class that is nested in the solution's named in full."""
    outline = LANGUAGES[submission.language or ""].outline(submission.code)
    function = min(outline.functions, key=lambda each: abs(each.line - submission.line))
    nested = set(re.findall(r"\b(?:class|struct|record) +(\w+)", submission.code))
    nested -= {piece.name for piece in outline.pieces}
    joint, types = "." if submission.language == "java" else "::", []
    for parameter in function.parameters:
        bare = re.sub(r"\b(?:const|final)\b|&|@\w+", " ", parameter).strip()
        kind = " ".join(re.sub(r"\w+\s*((?:\[\s*\d*\s*\])*)$", r"\1", bare).split())
        kind = kind.replace(" [", "[")
        types.append(joint.join((*submission.owners, kind)) if kind.strip(" *") in nested else kind)
    return types


def _grid(kind: str, board: Board, problem: Problem, is_java: bool) -> list[str]:
    (rows, cols), assign = board.shape, "grid[{}][{}] = {};"
    values = ("false", "true") if "bool" in kind.lower() else ("0", "1")
    free, barrier = values[problem.open], values[1 - problem.open]
    if not is_java:
        lines = [f"{kind} grid({rows});", f"for (auto &row : grid) row.assign({cols}, {free});"]
    elif kind.endswith("[][]"):
        cell = kind.removesuffix("[][]")
        lines = [
            f"{kind} grid = new {cell}[{rows}][{cols}];",
            f"for ({cell}[] row : grid) java.util.Arrays.fill(row, {_cast(cell)}{free});",
        ]
    else:
        row = f"new java.util.ArrayList<>(java.util.Collections.nCopies({cols}, {free}))"
        lines = [
            f"{kind} grid = new java.util.ArrayList<>();",
            f"while (grid.size() < {rows}) grid.add({row});",
        ]
        assign = "grid.get({}).set({}, {});"
    walls = [assign.format(row, col, barrier) for row, col in np.argwhere(board.barriers).tolist()]
    starts = range(0, len(walls), _BARRIERS_A_LINE)
    return [*lines, *(" ".join(walls[at : at + _BARRIERS_A_LINE]) for at in starts)]


def _cast(cell: str) -> str:
    return f"({cell}) " if cell in ("byte", "short", "char") else ""


def _square(kind: str, name: str, pair: str, submission: Submission) -> str:
    if submission.language == "cpp":
        if kind in ("int[]", "int[2]", "int *", "int*"):
            return f"int {name}[] = {{{pair}}};"
        made = f"new {kind.strip(' *')}" if kind.endswith("*") else ""
        return f"{kind} {name} = {made}{{{pair}}};"
    simple = kind.rpartition(".")[2]
    if kind.endswith("[]"):
        made = f"{{{pair}}}"
    elif "List" in kind:
        made = f"new java.util.ArrayList<>(java.util.Arrays.asList({pair}))"
    elif simple != kind and re.search(rf"(?<!static )\bclass +{simple}\b", submission.code):
        made = f"solution.new {simple}({pair})"
    else:
        made = f"new {kind}({pair})"
    return f"{kind} {name} = {made};"
