"""Writes the files that `check` was asked for, and never loses scores that were there before.

The score sheet is for the teacher. The gradebook is for the website Canvas or Moodle to import.
`Outputs` writes the files, and raises UserError rather than replace one that is somebody's work.
"""

import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from game.board import UserError, counted
from game.formats import knight_parts
from game.judge.finding.find import SUFFIXES
from game.judge.finding.owners import MOODLE
from game.judge.finding.students import Student
from game.judge.grading import feedback, reports, sheets
from game.judge.grading.sheets import GradedStudent
from game.judge.results import Result, printable
from game.storage.files import make_folder, unused_name
from game.storage.outputs import Outputs, is_ours, was_written

_MAX_STEM_LENGTH = 60
_MAX_NAMED = 3
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_HOW_TO_KEEP_SCORES = (
    "To avoid losing their scores, grade all the submissions together. "
    "You can also choose another name for the output file. "
    "If you add --force, the file will be replaced and those scores will be lost."
)
_NO_GROUPS = (
    "If you import the gradebook, Moodle will read a group's id as a student's id, and give the "
    "score to the wrong person. For a group assignment, save the scores with --csv and type them "
    "into Moodle by hand."
)


@dataclass(frozen=True)
class OutputPaths:
    """Where each kind of output is to go. None means that it wasn't asked for."""

    sheet: Path | None
    gradebook: Path | None
    gradescope: Path | None
    feedback_folder: Path | None
    lesson_folder: Path | None
    force: bool
    title: str  # of the assignment

    @property
    def shows_scores(self) -> bool:
        return any([self.sheet, self.gradebook, self.gradescope, self.feedback_folder])

    @property
    def csv_files(self) -> list[Path]:
        return [path for path in (self.sheet, self.gradebook) if path]


class Saver:
    """Writes the output files. Before any code is run, it refuses those that it can't write."""

    def __init__(
        self,
        paths: OutputPaths,
        students: list[Student],
        never_overwrite: list[Path],
        tell_user: Callable[[str], None],
    ) -> None:
        """Prepare to save these students' results. Raises UserError if that would be unsafe."""
        self._paths = paths
        self._tell = tell_user
        self._stems = file_stems(students)  # each student's file name, with no suffix
        self._website = sheets.website_of(students)  # CANVAS, MOODLE, or "" for neither
        submitted = [file.display_path for student in students for file in student.files]
        self._outputs = Outputs([*never_overwrite, *submitted], paths.force)
        for path in (paths.sheet, paths.gradebook, paths.gradescope):
            if path and path.suffix.lower() in (*SUFFIXES, ".zip"):
                raise UserError(
                    f"The results were not saved as {path}. A file with such a name could be a "
                    "student's solution, and Knight Path must not overwrite it. Choose a file "
                    "name that ends in .csv or .json."
                )
        self._make_folders()
        self._check_files()
        for path in paths.csv_files:
            self._refuse_to_lose_scores(path, students, advice=f" {_HOW_TO_KEEP_SCORES}")
        if paths.gradebook:
            self._check_student_ids(students)

    def _make_folders(self) -> None:
        if self._paths.lesson_folder:
            make_folder(self._paths.lesson_folder)
            # Each lesson gets a name that is not in use, so it is enough to try one such name.
            self._outputs.check(unused_name(self._paths.lesson_folder / "solution.knight"))
        if self._paths.feedback_folder:
            make_folder(self._paths.feedback_folder)

    def _check_files(self) -> None:
        """Raise UserError, naming every output file that can't be written."""
        errors_by_path = {}
        for path, header in self._paths_and_headers():
            try:
                if was_written(path):  # An earlier run wrote it. Refuse it if it was edited since.
                    self._outputs.check(path)
                else:
                    # Refuse any other existing file, unless it has our header. Such a file may be
                    # a copy of these very results, so it is compared with them when they are saved.
                    self._outputs.check(path, marker=header)
            except UserError as error:
                errors_by_path[str(path)] = error
        if errors_by_path:
            first, *others = errors_by_path
            also = f" These files can't be replaced either: {', '.join(others)}." if others else ""
            raise UserError(f"{errors_by_path[first]}{also}")

    def _paths_and_headers(self) -> Iterator[tuple[Path, bytes]]:
        """Yield each file that will be written, with what it will start with."""
        if self._paths.sheet:
            yield self._paths.sheet, sheets.SHEET_START
        if self._paths.gradebook:
            yield self._paths.gradebook, sheets.gradebook([], self._website, self._paths.title)
        if self._paths.gradescope:
            yield self._paths.gradescope, feedback.GRADESCOPE_START.encode()
        if self._paths.feedback_folder:
            for stem in self._stems.values():
                yield self._paths.feedback_folder / f"{stem}.txt", feedback.FEEDBACK_START.encode()

    def _refuse_to_lose_scores(self, path: Path, students: list[Student], advice: str = "") -> None:
        """Raise UserError if the file at `path` has scores for anyone but these students."""
        if self._paths.force or not is_ours(path):  # `Outputs` protects other people's files
            return
        if others := sheets.other_students_in(path.read_bytes(), students):
            how_many = counted(len(others), "student")
            raise UserError(
                f"{path} has scores for {how_many} not included in the submissions that you are "
                f"grading now: {_some_of(others)}.{advice}"
            )

    def _check_student_ids(self, students: list[Student]) -> None:
        """Raise UserError if the gradebook would give scores to the wrong people.

        Otherwise warn of anything that may spoil its import, such as a student with no id.
        """
        # In a group assignment, Moodle names the files after a team, and not after a student.
        if team_names := [each.name for each in students if each.owner.is_a_moodle_group]:
            raise UserError(
                f"This looks like a group assignment: {_some_of(team_names)}. {_NO_GROUPS}"
            )
        if self._website == MOODLE:
            self._tell(
                f"note: If this is a group assignment, don't import the gradebook. {_NO_GROUPS}"
            )
        without_id = [each.name for each in students if not each.owner.importable_id]
        if self._website and without_id:
            self._tell(f"note: The gradebook has no {self._website} id for {_some_of(without_id)}.")
        elif without_id and any(each.owner.website for each in students):
            # Canvas or Moodle named the files, but left the ids out, as in anonymous grading.
            self._tell(
                "note: The names of the submitted files have no student ids, so you can't import "
                "the gradebook into Canvas or Moodle. Enter the scores by hand."
            )

    def _tell_of_grades_to_enter_by_hand(self, graded_class: Sequence[GradedStudent]) -> None:
        not_run = [each.student.name for each in graded_class if each.score is None]
        if not_run:
            names = ", ".join(not_run)
            self._tell(f"note: The gradebook has no row for {names}, whose code could not be run.")
        zeros = [each.student.name for each in graded_class if each.score == 0]
        if zeros and self._website == MOODLE:  # writing 0.00 would not help
            names = ", ".join(zeros)
            self._tell(
                "note: Moodle may skip a grade of 0 when it imports the gradebook. If Moodle "
                f"skips it, enter the 0 by hand for {names}."
            )

    def save(self, graded_class: Sequence[GradedStudent]) -> bool:
        """Write the results of the students graded so far, who may not be the whole class.

        A file that can't be written safely is saved under another name. Return False if any was.
        """
        if self._paths.gradebook:
            self._tell_of_grades_to_enter_by_hand(graded_class)
        finished = [each.student for each in graded_class]
        all_in_place = True
        for path, content in self._output_files(graded_class):
            try:
                if path in self._paths.csv_files:
                    self._refuse_to_lose_scores(path, finished)
                self._outputs.write({path: content})
            except UserError as error:
                all_in_place = False
                other_path = self._write_beside(path, content)
                self._tell(f"error: {error} The results were saved in {other_path} instead.")
        return all_in_place

    def _write_beside(self, path: Path, content: bytes) -> Path:
        """Write to a new name, or to a temporary folder if that fails too. Return the path."""
        other = unused_name(path)
        try:
            self._outputs.write({other: content})
        except UserError:
            other = Path(tempfile.mkdtemp(prefix="knight-path-results-"), path.name)
            self._outputs.write({other: content})
        return other

    def _output_files(self, graded_class: Sequence[GradedStudent]) -> Iterator[tuple[Path, bytes]]:
        """Yield the path and the content of each file that the user asked for."""
        if self._paths.sheet:
            yield self._paths.sheet, sheets.score_sheet(graded_class)
        if self._paths.gradebook:
            gradebook = sheets.gradebook(graded_class, self._website, self._paths.title)
            yield self._paths.gradebook, gradebook
        for student, results in graded_class:
            stem = self._stems[student]  # such as "ann", for ann.txt and ann.knight
            for_student = [_with_students_file_name(result, student) for result in results]
            if self._paths.feedback_folder:
                page = feedback.feedback(student.name, for_student)
                yield self._paths.feedback_folder / f"{stem}.txt", page
            if self._paths.gradescope:  # The website Gradescope sends only one student at a time.
                yield self._paths.gradescope, feedback.gradescope(for_student)
            if self._paths.lesson_folder:
                yield from self._lessons(results, self._paths.lesson_folder / f"{stem}.knight")

    def _lessons(self, results: list[Result], first_choice: Path) -> Iterator[tuple[Path, bytes]]:
        for result in results:
            if lesson := reports.as_lesson(result):
                path = unused_name(first_choice)
                yield path, b"".join(knight_parts(lesson))
                self._tell(f"saved {printable(str(path))}")
            elif result.failure:
                name = result.submission.student
                self._tell(
                    f"note: The failing board of {name} was not saved. That board has a barrier "
                    "on its source, and a .knight file can't describe such a board."
                )


def _with_students_file_name(result: Result, student: Student) -> Result:
    """Name the file as the student named it, with none of the teacher's folders."""
    path = Path(student.own_name(result.submission))
    return replace(result, submission=replace(result.submission, path=path))


def _some_of(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_NAMED} more" if len(names) > _MAX_NAMED else ""
    return printable(", ".join(names[:_MAX_NAMED])) + more


def file_stems(students: list[Student]) -> dict[Student, str]:
    """Return a different, valid file name for each student, with no suffix.

    Names are compared without case, as Windows and macOS compare them.
    """
    short_stems = {each: _as_stem(_short_name(each)) for each in students}
    uses = Counter(stem.casefold() for stem in short_stems.values())
    stems = {}
    taken = set()
    for student, wanted in short_stems.items():
        if uses[wanted.casefold()] > 1:  # ann.py and ann.java both give "ann"
            wanted = _as_stem(student.name)
        stem = wanted
        number = 1
        while stem.casefold() in taken:
            number += 1
            stem = f"{wanted}-{number}"
        taken.add(stem.casefold())
        stems[student] = stem
    return stems


def _short_name(student: Student) -> str:
    owner = student.owner
    if owner.id:
        return f"{owner.name} {owner.id}"
    if owner.is_a_file:
        return re.sub(r"\.[a-z+]+$", "", student.name)
    return student.name


def _as_stem(name: str) -> str:
    """Make a file name of the letters and digits of any script, with their accents and vowels."""
    characters = []
    for char in unicodedata.normalize("NFC", name):
        is_kept = unicodedata.category(char)[0] in "LNM" or char in "_-"
        characters.append(char if is_kept else " ")
    stem = "-".join("".join(characters).split()).strip("-")[-_MAX_STEM_LENGTH:]
    if _WINDOWS_DEVICE.fullmatch(stem):
        return f"{stem}_"
    return stem or "solution"
