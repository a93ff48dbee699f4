"""Writes results as text for a person, as JSON, as a mark sheet, as feedback and as lessons."""

import csv
import io
import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from game.board import Board, counted, name_of
from game.formats import Document, Lesson
from game.judge.marking.pasting import call_to_paste
from game.judge.results import Failure, Result, Submission, Verdict, printable
from game.search.solution import Solution, search_board

_MOST_ROWS, _MOST_COLS = 24, 72  # A larger board is not drawn.
_MOST_NAMED = 12  # A path with more squares is cut short.
_COLUMNS = (
    *("file", "name", "language", "moves", "verdict", "boards", "size", "source", "destination"),
    *("expected", "got", "message", "hint", "notes", "student", "score"),
)

# Every such file starts with these, by which a command knows it for one of its own kind.
SHEET_START = ",".join(f'"{column}"' for column in _COLUMNS).encode()
FEEDBACK_START = "Knight Path's feedback for "


def as_json(result: Result) -> dict[str, object]:
    submission, wrong = result.submission, result.first_wrong
    return {
        "file": str(submission.path),
        "name": submission.name,
        "language": submission.language,
        "moves": submission.judged_by and submission.judged_by.moves.name,
        "verdict": result.verdict.value,
        "boards": result.boards,
        "failure": result.failure and _failure_as_json(result.failure),
        "hint": result.hint,
        "notes": result.notes,
        "student": submission.student,
        "problem": result.problem,
        "score": result.score,
        "first_wrong": wrong and {"line": wrong.line, "message": wrong.message},
    }


def _failure_as_json(failure: Failure) -> dict[str, object]:
    return {
        "grid": failure.board.barriers.astype(int).tolist(),
        "source": failure.board.source,
        "destination": failure.board.destination,
        "expected": failure.wanted,
        "got": failure.reply.got,
        "message": failure.message,
        "printed": failure.printed,
    }


def _title(submission: Submission) -> str:
    file = printable(str(submission.path))
    return f"{file}, {submission.name}" if submission.name else file


def as_line(result: Result) -> str:
    if result.verdict is Verdict.PASSED:
        detail = _passed(result)
    elif failure := result.failure:
        detail = f"On {_size(failure.board)}: {_diagnosis(failure, result.hint)}"
    else:
        detail = result.notes[0]
    score = "" if result.verdict is Verdict.NOT_RUN else result.score
    return f"{result.verdict.value:<10} {score:>3}  {_title(result.submission)}  {detail}"


def _passed(result: Result) -> str:
    skipped = f", but {result.skipped:,} more had to be skipped" if result.skipped else ""
    return f"Right on all {result.boards:,} boards tried{skipped}."


def as_page(result: Result) -> Iterator[str]:
    problem = f" ({printable(result.problem)})" if result.problem else ""
    verdict = "not started" if result.is_unstarted else result.verdict.value
    yield f"{_title(result.submission)}{problem}: {verdict}"
    notes, submission = list(result.notes), result.submission
    if result.verdict is Verdict.PASSED:
        yield f"{_passed(result)} That is evidence, not a proof."
    elif result.failure:
        yield from ("", *_drawing(result.failure.board), "", result.failure.message)
    else:
        yield notes.pop(0)
    yield from _quoted(submission, result.line)
    if result.failure:
        yield _true_path(result.failure)
        if result.failure.printed:
            yield "What it printed on this board began:"
            yield from (f"    {line}" for line in result.failure.printed.splitlines())
    if wrong := result.first_wrong:
        yield f"First wrong step: {wrong.message}"
        yield from _quoted(submission, wrong.line)
    if result.hint:
        yield f"Likely bug: {result.hint}"
    yield from (f"Note: {note}" for note in notes)
    if result.failure and (call := call_to_paste(submission, result.failure.board)):
        yield "This case, to paste into a test or a debugger:"
        yield from (f"    {printable(line, 2000)}" for line in call.splitlines())


def _quoted(submission: Submission, line: int | None) -> Iterator[str]:
    lines = submission.text.split("\n")
    if line and line <= len(lines) and (code := printable(lines[line - 1])):
        yield f"  {line} | {code}"


def _diagnosis(failure: Failure, hint: str | None) -> str:
    return f"{failure.message} {hint}" if hint else failure.message


def _size(board: Board) -> str:
    return f"{board.rows}x{board.cols}"


def _drawing(board: Board) -> Iterator[str]:
    barriers = int(board.barriers.sum())
    goal = "itself" if board.source == board.destination else f"G {name_of(board.destination)}"
    key = ", where # is a barrier" if barriers else ""
    yield f"On this {_size(board)} board, from S {name_of(board.source)} to {goal}{key}:"
    if board.rows > _MOST_ROWS or board.cols > _MOST_COLS:
        has = counted(barriers, "barrier") if barriers else "no barriers"
        yield f"    It is too large to draw, and has {has}."
        return
    cells = [["#" if cell else "." for cell in row] for row in board.barriers.tolist()]
    for (row, col), letter in ((board.destination, "G"), (board.source, "S")):
        cells[row][col] = letter if board.is_open((row, col)) else "#"
    gap = " " if 2 * board.cols <= _MOST_COLS else ""
    yield from (f"    {gap.join(row)}" for row in cells)


def _true_path(failure: Failure) -> str:
    board = failure.board
    path = Solution(search_board(board), board).path
    if path is None:
        return "There is no path."
    names = list(map(name_of, path))
    shown = names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 3], "...", *names[-2:]]
    return f"A shortest path: {' -> '.join(shown)}"


def _counted(results: Sequence[Result]) -> Result:
    """The lowest score counts, so that extra guesses gain nothing. Starter code costs nothing."""
    return min(results, key=lambda result: (result.is_stub, result.score))


def _which_counts(results: Sequence[Result]) -> list[str]:
    rule = f"Of {len(results)} solutions, the lowest score counts, apart from any stub's"
    return [f"{rule}: {_counted(results).score}."] if len(results) > 1 else []


def mark_sheet(students: Sequence[Sequence[Result]]) -> bytes:
    """Return CSV, with the mark at its start by which Excel knows UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    for result, own in ((each, results) for results in students for each in results):
        row = as_json(result) | {"notes": " ".join([*result.notes, *_which_counts(own)])}
        if failure := result.failure:
            row |= _failure_as_json(failure) | {"size": _size(failure.board)}
            # Excel would take (2,300) for the number -2300.
            row["source"] = "row {}, col {}".format(*failure.board.source)
            row["destination"] = "row {}, col {}".format(*failure.board.destination)
        if result.verdict is Verdict.NOT_RUN:  # A 0 would blame the student for our machine.
            del row["score"]
        writer.writerow(_as_cell(row.get(column)) for column in _COLUMNS)
    return sheet.getvalue().encode("utf-8-sig")


def _as_cell(value: object) -> object:
    """Text never becomes a formula, even where Excel splits at semicolons, as in much of Europe."""
    if not isinstance(value, str):
        return value
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])', r"\1'", printable(value, 2000))


def feedback(student: str, results: Sequence[Result]) -> bytes:
    """Return plain text for one student."""
    lines = [f"{FEEDBACK_START}{student}", *_which_counts(results)]
    for result in results:
        lines += ["", _explanation(result)]
        if result.verdict is not Verdict.NOT_RUN:
            lines += ["", f"Score: {result.score} of 100"]
        lines += [f"  {name}: {fault or 'passed'}" for name, fault in result.groups]
    return _without_our_folders("\n".join([*lines, ""])).encode()


def gradescope(results: Sequence[Result]) -> bytes:
    """Return that service's results.json."""
    marked, pages = _counted(results), [*_which_counts(results), *map(_explanation, results)]
    share = round(100 / max(len(marked.groups), 1), 2)
    tests = [
        {
            "name": name,
            "score": 0 if fault else share,
            "max_score": share,
            "output": _without_our_folders(fault),
            "output_format": "text",
        }
        for name, fault in marked.groups
    ]
    report = {"score": marked.score, "output": "\n\n".join(pages), "output_format": "text"}
    return json.dumps(report | {"tests": tests}).encode()


def _explanation(result: Result) -> str:
    lesson = [f"For a lesson on this, start Knight Path with --lesson {result.lesson}"]
    return _without_our_folders("\n".join([*as_page(result), *lesson * bool(result.lesson)]))


def _without_our_folders(text: str) -> str:
    """An error or a print can name the folders in which the code ran, and so the teacher."""
    package, home = str(Path(__file__).parents[3]), os.path.expanduser("~")  # noqa: PTH111
    folders = (tempfile.gettempdir(), sys.prefix, sys.base_prefix, package, home)
    paths = {each for folder in map(Path, folders) for each in (folder, folder.resolve())}
    names = sorted((str(path) for path in paths if path.name), key=len, reverse=True)
    # On Windows, `repr` doubles the backslashes.
    pattern = "|".join(re.escape(name).replace(r"\\", r"\\+") for name in names)
    return re.sub(rf"(?:{pattern})\b(?:[/\\]+knight-path-\w+[/\\]+\w+)?", "...", text)


def as_lesson(result: Result) -> Document:
    failure, submission = result.failure, result.submission
    assert failure
    lesson = Lesson(
        title=printable(f"Where {submission.path.name} fails"),
        question=f"{submission.name} fails on this board. What is the right answer?",
        explanation=_diagnosis(failure, result.hint),
    )
    return Document(failure.board, lesson)
