"""A class's results as CSV: the mark sheet, and a gradebook for Canvas or Moodle to import."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.judge.finding.owners import CANVAS, MOODLE
from game.judge.finding.students import Student
from game.judge.marking.feedback import result_that_counts, which_counts
from game.judge.marking.reports import as_json, failure_as_json, size_of
from game.judge.results import Result, printable
from game.judge.testing import groups

_FIRST_COLUMNS = (
    *("file", "name", "language", "moves", "verdict", "boards", "size", "source", "destination"),
    *("expected", "got", "message", "hint", "notes", "student", "score"),
)
_COLUMNS = (*_FIRST_COLUMNS, "id", "late", "counted", *groups.NAMES)
_PARTICIPANT = "Participant "  # Moodle's word before a student's number
_LATE = {True: "yes", False: "no", None: ""}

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
            cells = _cells(marked, result)
            rows.append([cells.get(column) for column in _COLUMNS])
    return _as_csv(rows, quotes_all=True).encode("utf-8-sig")


def _cells(marked: MarkedStudent, result: Result) -> dict[str, object]:
    cells = as_json(result)
    cells["notes"] = " ".join([*result.notes, *which_counts(marked.results)])
    cells["id"] = marked.student.owner.id
    cells["late"] = _LATE[marked.student.owner.is_late]
    cells["counted"] = marked.score
    for group in result.groups:
        cells[group.name] = round(100 * group.share)  # Excel would take 12/20 for a date
    if failure := result.failure:
        cells |= failure_as_json(failure)
        cells["size"] = size_of(failure.asked)
        # Excel would take (2,300) for the number -2300.
        cells["source"] = "row {}, col {}".format(*failure.asked.source)
        cells["destination"] = "row {}, col {}".format(*failure.asked.destination)
    return cells


def system_of(students: Iterable[Student]) -> str:
    """Return CANVAS or MOODLE if just one of them has numbered these students, or else ""."""
    systems = {each.owner.system for each in students if each.owner.number}
    return systems.pop() if len(systems) == 1 else ""


def gradebook(marked_class: Sequence[MarkedStudent], system: str, title: str) -> bytes:
    """Return a row for each student who has a score, in the form that the system imports."""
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
            number = each.student.owner.number
            identifier = f"{_PARTICIPANT}{number}" if number else ""
            rows.append((identifier, each.student.name, each.score, ""))
        return _as_csv(rows).encode()
    rows = [("Student", "Score"), *((each.student.name, each.score) for each in scored)]
    return _as_csv(rows).encode("utf-8-sig")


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
    """Return the students of a mark sheet or a gradebook who are not among `students`."""
    ids = {each.owner.id for each in students}
    names = {_as_text(each.name) for each in students}
    lacking = []
    for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig", "replace"), newline="")):
        name = row.get("student") or row.get("Student") or row.get("Full name")
        written_id = row.get("id") or row.get("ID") or row.get("Identifier")
        if written_id and written_id.removeprefix(_PARTICIPANT) in ids:
            continue
        if name and (written_id or name not in names):  # with another id, it is a namesake
            lacking.append(name)
    return list(dict.fromkeys(lacking))
