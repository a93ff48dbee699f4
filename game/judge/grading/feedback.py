"""One student's results: the score that counts, a page to send back, and Gradescope's file.

A student has one `Result` for each solution. Its score is the average over its groups of test
cases. Gradescope is a website that grades work, and reads each student's score from a JSON file.
"""

import json
import os
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from game.judge.grading.reports import as_page
from game.judge.results import GroupScore, Result

# We recognise our own earlier files by how they start.
FEEDBACK_START = "Knight Path's feedback for "
GRADESCOPE_START = '{"score": '

_NO_SCORE = (
    "There is no score yet, because the computer that grades the homework could not run your "
    "code. This is not your fault. Ask your teacher what to do."
)
_STARTER_IS_IGNORED = "A file of starter code that you did not change does not count as a solution."


def result_that_counts(results: Sequence[Result]) -> Result:
    """Return the result with the lowest score, ignoring unchanged starters.

    A solution that has no score might have been the lowest, so then the student has none.
    """
    for result in results:
        if result.score is None:
            return result
    attempts = [result for result in results if not result.is_unstarted]
    return min(attempts or results, key=lambda result: result.score or 0)


def about_final_score(results: Sequence[Result]) -> str:
    """Return a paragraph that tells a student with several solutions which score counts."""
    score = result_that_counts(results).score
    if score is None:
        return (
            f"You submitted {len(results)} solutions. One of your solutions has no score, so you "
            "have no final score yet."
        )
    return (
        f"You submitted {len(results)} solutions. Each solution gets a score. "
        f"Your final score is the lowest one, which is {score}. {_STARTER_IS_IGNORED}"
    )


def feedback(student: str, results: Sequence[Result]) -> bytes:
    """Return the text file for one student, with a report and a score for each solution."""
    lines = [f"{FEEDBACK_START}{student}"]
    if len(results) > 1:
        lines.append(about_final_score(results))
    for result in results:
        lines += ["", _explanation(result), ""]
        if result.score is None:
            lines.append(_NO_SCORE)
        elif result.groups:
            lines.append(
                f"Score: {result.score} of 100. "
                "This is the average of your percentages in these groups of test cases:"
            )
        else:
            lines.append(f"Score: {result.score} of 100, because your code could not be checked.")
        lines += [f"  {group.name}: {_points_in_words(group)}" for group in result.groups]
    return _with_teachers_folders_hidden("\n".join([*lines, ""])).encode()


def _points_in_words(group: GroupScore) -> str:
    tally = f"{group.points} of {group.max_points} points"
    return f"{tally} ({group.remark})" if group.remark else tally


def gradescope(results: Sequence[Result]) -> bytes:
    """Return Gradescope's results.json, in which each group of test cases is one "test"."""
    worst_result = result_that_counts(results)
    report: dict[str, object] = {}
    paragraphs = []
    if worst_result.score is None:
        paragraphs.append(_NO_SCORE)
    else:
        report["score"] = worst_result.score
    if len(results) > 1:
        paragraphs.append(about_final_score(results))
    paragraphs += [_explanation(result) for result in results]
    # Gradescope needs "tests" even if it is empty. The groups share the 100 points equally.
    groups = worst_result.groups
    report["tests"] = [_as_a_test(group, points=100 / len(groups)) for group in groups]
    report["output"] = "\n\n".join(paragraphs)
    report["output_format"] = "text"
    return json.dumps(report).encode()


def _as_a_test(group: GroupScore, points: float) -> dict[str, object]:
    return {
        "name": group.name,
        "score": round(points * group.share, 2),
        "max_score": round(points, 2),
        "output": _points_in_words(group),
        "output_format": "text",
    }


def _explanation(result: Result) -> str:
    lines = list(as_page(result))
    if result.lesson:
        command = f"knight-path --lesson {result.lesson}"
        lines.append(
            "If you have the Knight Path program, this command opens a lesson about your "
            f"mistake: {command}"
        )
    return _with_teachers_folders_hidden("\n".join(lines))


def _with_teachers_folders_hidden(text: str) -> str:
    """Hide the teacher's folders, which an error or a print could show to the student."""
    package = str(Path(__file__).parents[3])
    home = os.path.expanduser("~")  # noqa: PTH111 (never raises)
    python_folders = sys.prefix, sys.base_prefix, *filter(os.path.isabs, sys.path)
    folders = map(Path, (tempfile.gettempdir(), *python_folders, package, home))
    paths = {path for folder in folders for path in (folder, folder.resolve())}
    longest_first = sorted((str(path) for path in paths if path.name), key=len, reverse=True)
    # On Windows, `repr` doubles the backslashes.
    any_folder = "|".join(re.escape(name).replace(r"\\", r"\\+") for name in longest_first)
    build_folder = r"[/\\]+knight-path-\w+[/\\]+\w+"
    return re.sub(rf"(?:{any_folder})\b(?:{build_folder})?", "...", text)
