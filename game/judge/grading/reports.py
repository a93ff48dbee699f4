"""Writes the result of checking one solution as a line, as a page, as JSON and as a lesson."""

from collections.abc import Iterator

from game.board import Board, counted, name_of
from game.formats import Document, Lesson
from game.judge.grading.pasting import call_to_paste
from game.judge.results import Failure, Result, Submission, Verdict, printable
from game.judge.testing.boards import drawn
from game.search.solution import Solution, search_board

_MAX_ROWS_DRAWN = 24
_MAX_COLS_DRAWN = 72
_MAX_SQUARES_NAMED = 12  # of a path


def as_json(result: Result) -> dict[str, object]:
    """Return the result as `check --json` prints it. What doesn't apply is None."""
    submission = result.submission
    wrong_step = result.first_wrong
    return {
        "file": str(submission.path),
        "name": submission.name,
        "language": submission.language,
        "moves": submission.problem and submission.problem.moves.name,
        "verdict": result.verdict.value,
        "boards": result.board_count,
        "failure": result.failure and failure_as_json(result.failure),
        "hint": result.hint,
        "notes": result.notes,
        "student": submission.student,
        "problem": result.problem,
        "score": result.score,
        "first_wrong": wrong_step and {"line": wrong_step.line, "message": wrong_step.message},
    }


def failure_as_json(failure: Failure) -> dict[str, object]:
    return {
        "grid": failure.given_board.barriers.astype(int).tolist(),
        "source": failure.given_board.source,
        "destination": failure.given_board.destination,
        "expected": failure.expected_answer,
        "got": failure.reply.answer,
        "message": failure.message,
        "printed": failure.printed,
    }


def as_line(result: Result) -> str:
    if result.verdict is Verdict.PASSED:
        detail = _pass_text(result)
    elif failure := result.failure:
        detail = f"On a {size_of(failure.given_board)} board: {_diagnosis(failure, result.hint)}"
    else:
        detail = result.notes[0]
    score = "" if result.score is None else result.score
    return f"{result.verdict.value:<10} {score:>3}  {_title(result.submission)}  {detail}"


def as_page(result: Result) -> Iterator[str]:
    """Yield the lines of the full report: the verdict, its explanation, and any notes."""
    submission = result.submission
    problem = f" ({printable(submission.problem.display_name)})" if submission.problem else ""
    verdict = "not started" if result.is_unstarted else result.verdict.value
    yield f"{_title(submission)}{problem}: {verdict}"
    notes = list(result.notes)
    if result.failure:
        yield from _about_failure(result, result.failure)
    elif result.verdict is Verdict.PASSED:
        yield f"{_pass_text(result)} Passing tests does not prove that your code is always correct."
    else:  # the code could not be run, and the first note says why
        yield notes.pop(0)
        yield from _quoted_line(submission, result.line)
    for note in notes:
        yield f"Note: {note}"
    if result.failure and not result.failure.earlier_boards:  # the bug needs no earlier call
        yield from _how_to_repeat(submission, board=result.failure.given_board)


def _how_to_repeat(submission: Submission, board: Board) -> Iterator[str]:
    if call := call_to_paste(submission, board):
        yield (
            "To run your function on this board yourself, paste this code into a test or a "
            "main function:"
        )
        yield from (f"    {printable(line, max_length=2000)}" for line in call.splitlines())


def _about_failure(result: Result, failure: Failure) -> Iterator[str]:
    """Yield the lines that show the failing board and explain what went wrong on it."""
    yield ""
    if len(failure.earlier_boards) == 1:  # the bug shows only after one earlier call, so draw both
        yield from _drawing(
            failure.earlier_boards[0],
            "Your function is called twice. The first call, which gives the correct answer, is on",
        )
        yield from _drawing(failure.given_board, "The second call is on")
    else:
        yield from _drawing(failure.given_board, "Your code fails on")
    yield ""
    yield failure.message
    yield from _quoted_line(result.submission, result.line)
    yield _about_shortest_path(failure)
    if failure.printed:
        yield "On this board, the first lines that your code printed were:"
        for line in failure.printed.splitlines():
            yield f"    {line}"
    if wrong_step := result.first_wrong:
        yield f"First wrong step: {wrong_step.message}"
        if wrong_step.line != result.line:  # don't quote the same line twice
            yield from _quoted_line(result.submission, wrong_step.line)
    if result.hint:
        yield f"Likely bug: {result.hint}"


def _title(submission: Submission) -> str:
    file = printable(str(submission.path))
    return f"{file}, {submission.name}" if submission.name else file


def _pass_text(result: Result) -> str:
    right = f"Your code passed all {result.board_count:,} test cases"
    if result.skipped_count:
        return (
            f"{right} that it finished. Some other test cases were skipped, because their boards "
            "were too large for your code."
        )
    return f"{right}."


def _quoted_line(submission: Submission, line: int | None) -> Iterator[str]:
    lines = submission.text.split("\n")
    if line and line <= len(lines) and (code := printable(lines[line - 1])):
        yield f"  {line} | {code}"


def _diagnosis(failure: Failure, hint: str | None) -> str:
    return f"{failure.message} {hint}" if hint else failure.message


def size_of(board: Board) -> str:
    return f"{board.rows}x{board.cols}"


def _drawing(board: Board, opening: str) -> Iterator[str]:
    """Yield a sentence that starts with `opening` and describes the board, and then its rows."""
    barrier_count = int(board.barriers.sum())
    destination = (
        "the same square"
        if board.source == board.destination
        else f"at {name_of(board.destination)}, shown as G"
    )
    legend = " Each # is a barrier." if barrier_count else ""
    yield (
        f"{opening} this {size_of(board)} board. "
        f"The source is at {name_of(board.source)}, shown as S. "
        f"The destination is {destination}.{legend}"
    )
    if board.rows > _MAX_ROWS_DRAWN or board.cols > _MAX_COLS_DRAWN:
        has = counted(barrier_count, "barrier") if barrier_count else "no barriers"
        yield f"    The board is too large to draw. It has {has}."
        return
    gap = " " if 2 * board.cols <= _MAX_COLS_DRAWN else ""  # space the squares out if they fit
    for line in drawn(board, gap):
        yield f"    {line}"


def _about_shortest_path(failure: Failure) -> str:
    if failure.expected_moves < 0:
        return "There is no path from the source to the destination."
    path = Solution(search_board(failure.board), failure.board).path or []
    names = list(map(name_of, path))
    if len(names) > _MAX_SQUARES_NAMED:
        names = [*names[: _MAX_SQUARES_NAMED - 3], "...", *names[-2:]]
    return f"A shortest path: {' -> '.join(names)}"


def as_lesson(result: Result) -> Document | None:
    """Return the failing board as a lesson, unless a lesson could not show it as it was."""
    failure = result.failure
    if failure is None or failure.board is not failure.given_board:
        return None
    lesson = Lesson(
        title=printable(f"Where {result.submission.path.name} fails"),
        question=f"{result.submission.name} fails on this board. What is the correct answer?",
        explanation=_diagnosis(failure, result.hint),
    )
    return Document(failure.board, lesson)
