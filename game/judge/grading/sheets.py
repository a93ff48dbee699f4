"""A class's results as CSV: the score sheet, and a gradebook for Canvas or Moodle to import.

The score sheet is for the teacher to read in a spreadsheet, and has a row for each solution. The
gradebook has a row for each student. Canvas and Moodle are websites that keep a class's grades.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.judge.finding.owners import CANVAS, MOODLE
from game.judge.finding.students import Student
from game.judge.grading.feedback import about_final_score, result_that_counts
from game.judge.grading.reports import as_json, failure_as_json, size_of
from game.judge.results import Result, printable
from game.judge.testing import groups

_FIRST_COLUMNS = (
    *("file", "name", "language", "moves", "verdict", "boards", "size", "source", "destination"),
    *("expected", "got", "message", "hint", "notes", "student", "score"),
)
_COLUMNS = (*_FIRST_COLUMNS, "id", "late", "counted", *groups.NAMES)
_PARTICIPANT = "Participant "  # Moodle's word before a student's number
_LATE_IN_WORDS = {True: "yes", False: "no", None: ""}

# We recognise our own earlier score sheets by how they start.
SHEET_START = ",".join(f'"{column}"' for column in _FIRST_COLUMNS).encode()

Row = Sequence[object]


class GradedStudent(NamedTuple):
    student: Student
    results: list[Result]

    @property
    def score(self) -> int | None:
        return result_that_counts(self.results).score


def score_sheet(graded_class: Sequence[GradedStudent]) -> bytes:
    """Return a row for each solution, in a form of UTF-8 that Excel recognises."""
    rows: list[Row] = [_COLUMNS]
    for graded in graded_class:
        for result in graded.results:
            row = _row_by_column(graded, result)
            rows.append([row.get(column) for column in _COLUMNS])
    return _as_csv(rows, quotes_all=True).encode("utf-8-sig")


def _row_by_column(graded: GradedStudent, result: Result) -> dict[str, object]:
    """Return the score sheet's row for one of a student's solutions, by column name."""
    row = as_json(result)  # most columns are the same as in the JSON report
    notes = list(result.notes)
    if len(graded.results) > 1:
        notes.append(about_final_score(graded.results))
    row["notes"] = " ".join(notes)
    row["id"] = graded.student.owner.id
    row["late"] = _LATE_IN_WORDS[graded.student.owner.is_late]
    row["counted"] = graded.score  # the student's final score, which is that of the worst solution
    for group in result.groups:  # each group of test cases has a column
        row[group.name] = round(100 * group.share)  # a percentage, as Excel reads 12/20 as a date
    if failure := result.failure:
        board = failure.given_board
        row |= failure_as_json(failure)
        row["size"] = size_of(board)
        # Squares are written in words, as Excel reads (2,300) as the number -2300.
        row["source"] = "row {}, col {}".format(*board.source)
        row["destination"] = "row {}, col {}".format(*board.destination)
    return row


def website_of(students: Iterable[Student]) -> str:
    """Return CANVAS or MOODLE if only that website has given these students ids, or else ""."""
    websites = {each.owner.website for each in students if each.owner.importable_id}
    return websites.pop() if len(websites) == 1 else ""


def gradebook(graded_class: Sequence[GradedStudent], website: str, title: str) -> bytes:
    """Return CSV with a row for each student who has a score, in the form that `website` imports.

    `website` is CANVAS, MOODLE, or "" for a plain list. `title` is the assignment's name.
    """
    # To import an empty score into Canvas would erase a grade that was entered by hand.
    scored = [each for each in graded_class if each.score is not None]
    rows: list[Row]
    if website == CANVAS:
        rows = [("Student", "ID", "Section", title)]
        for each in scored:
            rows.append((each.student.name, each.student.owner.importable_id, "", each.score))
        return _as_csv(rows).encode()
    if website == MOODLE:
        rows = [("Identifier", "Full name", "Grade", "Last modified (grade)")]
        for each in scored:
            student_id = each.student.owner.importable_id
            identifier = f"{_PARTICIPANT}{student_id}" if student_id else ""
            rows.append((identifier, each.student.name, each.score, ""))
        return _as_csv(rows).encode()
    rows = [("Student", "Score"), *((each.student.name, each.score) for each in scored)]
    return _as_csv(rows).encode("utf-8-sig")  # Excel needs "sig" to recognise UTF-8


def _as_csv(rows: Iterable[Row], quotes_all: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL)
    for row in rows:
        writer.writerow(_escaped(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()


def _escaped(text: str) -> str:
    """Escape text so that Excel never reads a formula, even if it splits at semicolons."""
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])', r"\1'", printable(text, max_length=2000))


def other_students_in(sheet: bytes, students: Sequence[Student]) -> list[str]:
    """Return the names in an earlier score sheet or gradebook that are not among `students`."""
    ids = {each.owner.id for each in students}
    names = {_escaped(each.name) for each in students}  # escaped, as they are in a sheet
    others = []
    for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig", "replace"), newline="")):
        # The score sheet, Canvas and Moodle each have their own names for these two columns.
        name = row.get("student") or row.get("Student") or row.get("Full name")
        student_id = row.get("id") or row.get("ID") or row.get("Identifier")
        if student_id:  # prefer the id, since two students can have one name
            is_present = student_id.removeprefix(_PARTICIPANT) in ids
        else:
            is_present = name in names
        if name and not is_present:
            others.append(name)
    return list(dict.fromkeys(others))  # without repeats
