"""Results as text for a person, as JSON, as a mark sheet and as lessons."""

import csv
import io
import re
import shlex
import sys
from collections.abc import Iterator, Sequence

from game.board import KNIGHT, Board, counted, name_of
from game.formats import Document, Lesson
from game.judge.results import Failure, Result, Submission, Verdict, printable
from game.search.solution import Solution, search_board

_DRAWN = 24, 72  # the most rows and cols
_NAMED = 12  # the most squares of a path
_COLUMNS = ("file", "name", "language", "moves", "verdict", "boards")
_FAILURE_COLUMNS = ("size", "source", "destination", "expected", "got", "message")


def as_json(result: Result) -> dict[str, object]:
    submission, failure = result.submission, result.failure
    return {
        "file": str(submission.path),
        "name": submission.name,
        "language": submission.language,
        "moves": submission.moves and submission.moves.name,
        "verdict": result.verdict.value,
        "boards": result.boards,
        "failure": failure
        and {
            "grid": failure.board.barriers.astype(int).tolist(),
            "source": failure.board.source,
            "destination": failure.board.destination,
            "expected": failure.expected,
            "got": failure.reply.answer,
            "message": failure.message,
        },
        "hint": result.hint,
        "notes": result.notes,
    }


def _title(submission: Submission) -> str:
    file = printable(str(submission.path))
    return f"{file}, {submission.name}" if submission.name else file


def as_line(result: Result) -> str:
    if result.verdict is Verdict.PASSED:
        detail = f"Right on all {result.boards:,} boards tried."
    elif failure := result.failure:
        detail = f"On {_size(failure.board)}: {_diagnosis(failure, result.hint)}"
    else:
        detail = result.notes[0]
    return f"{result.verdict.value:<10}  {_title(result.submission)}  {detail}"


def as_page(result: Result, moves_given: bool = False) -> Iterator[str]:
    submission = result.submission
    problem = submission.moves and f" (LintCode {611 if submission.moves == KNIGHT else 630})"
    yield f"{_title(submission)}{problem or ''}: {result.verdict.value}"
    notes = list(result.notes)
    if result.verdict is Verdict.PASSED:
        yield f"Right on all {result.boards:,} boards tried. That is evidence, not a proof."
    elif result.failure:
        yield from ("", *_drawing(result.failure.board), "", result.failure.message)
    else:
        yield notes.pop(0)
    if code := submission.source_line(result.line):
        yield f"  {result.line} | {code}"
    if result.failure:
        yield _true_path(result.failure)
    if result.hint:
        yield f"Likely bug: {result.hint}"
    yield from (f"Note: {note}" for note in notes)
    if result.failure and (command := window_command(submission, moves_given)):
        yield f"Watch it: {command}"


def window_command(submission: Submission, moves_given: bool = False) -> str | None:
    """None for a name that no quoting makes safe to print and paste."""
    name = str(submission.path)
    name = f"./{name}" if name.startswith("-") else name
    if not name.isprintable():
        return None
    if sys.platform != "win32":
        name = shlex.quote(name)
    elif re.search('[%$`!"“”„]', name):  # one shell or the other acts on these even in quotes
        return None
    elif not re.fullmatch(r"[\w./\\:-]+", name):
        name = f'"{name}"'
    moves = f" --moves {submission.moves.name}" if moves_given and submission.moves else ""
    return f"knight-path --solution {name}{moves}"


def _diagnosis(failure: Failure, hint: str | None) -> str:
    return f"{failure.message} {hint}" if hint else failure.message


def _size(board: Board) -> str:
    return f"{board.rows}x{board.cols}"


def _drawing(board: Board) -> Iterator[str]:
    barriers = int(board.barriers.sum())
    yield (
        f"On this {_size(board)} board, from S {name_of(board.source)} "
        f"to G {name_of(board.destination)}{', where # is a barrier' if barriers else ''}:"
    )
    if board.rows > _DRAWN[0] or board.cols > _DRAWN[1]:
        has = counted(barriers, "barrier") if barriers else "no barriers"
        yield f"    It is too large to draw, and has {has}. --save keeps it."
        return
    cells = [["#" if cell else "." for cell in row] for row in board.barriers.tolist()]
    for (row, col), letter in ((board.source, "S"), (board.destination, "G")):
        cells[row][col] = letter if board.is_open((row, col)) else "#"
    gap = " " if 2 * board.cols <= _DRAWN[1] else ""
    yield from (f"    {gap.join(row)}" for row in cells)


def _true_path(failure: Failure) -> str:
    board = failure.board
    path = Solution(search_board(board), board).path
    if path is None:
        return "There is no path."
    names = list(map(name_of, path))
    shown = names if len(names) <= _NAMED else [*names[: _NAMED - 3], "...", *names[-2:]]
    return f"A shortest path: {' -> '.join(shown)}"


def mark_sheet(results: Sequence[Result]) -> bytes:
    """CSV, with the mark at its start by which Excel knows UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerow((*_COLUMNS, *_FAILURE_COLUMNS, "hint", "notes"))
    for result in results:
        values, failure = as_json(result), result.failure
        failed: tuple[object, ...] = (None,) * len(_FAILURE_COLUMNS)
        if failure:
            ends = map(name_of, (failure.board.source, failure.board.destination))
            answers = failure.expected, failure.reply.answer
            failed = (_size(failure.board), *ends, *answers, failure.message)
        row = (*(values[key] for key in _COLUMNS), *failed, result.hint, " ".join(result.notes))
        writer.writerow(map(_as_cell, row))
    return sheet.getvalue().encode("utf-8-sig")


def _as_cell(value: object) -> object:
    """Never a formula, even where Excel splits the line at semicolons, as in much of Europe."""
    if not isinstance(value, str):
        return value
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])', r"\1'", printable(value, 2000))


def as_lesson(result: Result) -> Document:
    failure, submission = result.failure, result.submission
    assert failure
    lesson = Lesson(
        title=printable(f"Where {submission.path.name} fails"),
        question=f"{submission.name} fails on this board. What is the right answer?",
        explanation=_diagnosis(failure, result.hint),
    )
    return Document(failure.board, lesson)
