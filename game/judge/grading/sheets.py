"""A class's results as CSV: the mark sheet, and a gradebook for Canvas or Moodle to import.

The mark sheet is for the teacher to read in a spreadsheet, and has a row for each solution. The
gradebook has a row for each student. Canvas and Moodle are websites that keep a class's grades.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.judge.finding.owners import CANVAS, MOODLE
from game.judge.finding.students import Student
from game.judge.grading.feedback import result_that_counts, which_counts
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

# Every mark sheet starts so, by which a command knows it for one of its own kind.
SHEET_START = ",".join(f'"{column}"' for column in _FIRST_COLUMNS).encode()

Row = Sequence[object]


class MarkedStudent(NamedTuple):
    student: Student
    results: list[Result]

    @property
    def score(self) -> int | None:
        return result_that_counts(self.results).score


def mark_sheet(marked_class: Sequence[MarkedStudent]) -> bytes:
    """Return a row for each solution, with the byte order mark by which Excel knows UTF-8."""
    rows: list[Row] = [_COLUMNS]
    for marked in marked_class:
        for result in marked.results:
            row = _row_by_column(marked, result)
            rows.append([row.get(column) for column in _COLUMNS])
    return _as_csv(rows, quotes_all=True).encode("utf-8-sig")


def _row_by_column(marked: MarkedStudent, result: Result) -> dict[str, object]:
    """Return the mark sheet's row for one of a student's solutions, as a value for each column."""
    row = as_json(result)  # most columns are the same as in the JSON report
    row["notes"] = " ".join([*result.notes, *which_counts(marked.results)])
    row["id"] = marked.student.owner.id
    row["late"] = _LATE_IN_WORDS[marked.student.owner.is_late]
    row["counted"] = marked.score  # the student's final score, which is that of the worst solution
    for group in result.groups:  # each group of test cases has a column
        row[group.name] = round(100 * group.share)  # a percentage, as Excel reads 12/20 as a date
    if failure := result.failure:
        board = failure.given_board  # the board on which the solution failed
        row |= failure_as_json(failure)
        row["size"] = size_of(board)
        # Squares are written in words, as Excel reads (2,300) as the number -2300.
        row["source"] = "row {}, col {}".format(*board.source)
        row["destination"] = "row {}, col {}".format(*board.destination)
    return row


def system_of(students: Iterable[Student]) -> str:
    """Return CANVAS or MOODLE if just one of them has numbered these students, or else ""."""
    systems = {each.owner.system for each in students if each.owner.number}
    return systems.pop() if len(systems) == 1 else ""


def gradebook(marked_class: Sequence[MarkedStudent], system: str, title: str) -> bytes:
    """Return CSV with a row for each student who has a score, in the form that `system` imports.

    `system` is CANVAS, MOODLE, or "" for a plain list. `title` is the assignment's name.
    """
    # To import an empty score into Canvas would erase a grade that was entered by hand.
    scored = [each for each in marked_class if each.score is not None]
    rows: list[Row]
    if system == CANVAS:
        rows = [("Student", "ID", "Section", title)]
        rows += [(each.student.name, each.student.owner.number, "", each.score) for each in scored]
        return _as_csv(rows).encode()
    if system == MOODLE:
        rows = [("Identifier", "Full name", "Grade", "Last modified (grade)")]
        for each in scored:
            number = each.student.owner.number  # Moodle's id for the student, if we know it
            identifier = f"{_PARTICIPANT}{number}" if number else ""
            rows.append((identifier, each.student.name, each.score, ""))
        return _as_csv(rows).encode()
    rows = [("Student", "Score"), *((each.student.name, each.score) for each in scored)]
    return _as_csv(rows).encode("utf-8-sig")  # with the mark by which Excel recognises UTF-8


def _as_csv(rows: Iterable[Row], quotes_all: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL)
    for row in rows:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()


def _as_text(text: str) -> str:
    """Escape text so that Excel never reads a formula, even if it splits at semicolons."""
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])', r"\1'", printable(text, 2000))


def students_lacking(sheet: bytes, students: Sequence[Student]) -> list[str]:
    """Return the names in an earlier mark sheet or gradebook that are not among `students`."""
    ids = {each.owner.id for each in students}
    names = {_as_text(each.name) for each in students}  # escaped, as they are in a sheet
    lacking = []
    for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig", "replace"), newline="")):
        # The mark sheet, Canvas and Moodle each have their own names for these two columns.
        name = row.get("student") or row.get("Student") or row.get("Full name")
        student_id = row.get("id") or row.get("ID") or row.get("Identifier")
        if student_id:  # prefer the id, since two students can have one name
            is_present = student_id.removeprefix(_PARTICIPANT) in ids
        else:
            is_present = name in names
        if name and not is_present:
            lacking.append(name)
    return list(dict.fromkeys(lacking))  # without repeats
