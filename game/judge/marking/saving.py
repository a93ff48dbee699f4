"""Writes the files that `check` was asked for, and never loses marks that were there before."""

import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from game.board import UserError, counted
from game.formats import knight_parts
from game.judge.finding.find import SUFFIXES
from game.judge.finding.hand_ins import HandIn
from game.judge.finding.owners import MOODLE
from game.judge.marking import feedback, reports, sheets
from game.judge.marking.sheets import Marked
from game.judge.results import Result, printable
from game.storage.files import make_folder, unused_name
from game.storage.outputs import Outputs, is_ours, was_written

_LONGEST_STEM = 60
_MOST_NAMED = 3
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_HOW_TO_KEEP_MARKS = (
    "Put these hand-ins with the rest of the class and mark them all, or choose another name. "
    "--force would replace it, and lose those marks."
)
_NO_GROUPS = (
    "Moodle would read a group's id as a student's id, and give the mark to someone else. "
    "For groups, use --csv and enter the marks by hand."
)


@dataclass(frozen=True)
class Wanted:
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
    def class_lists(self) -> list[Path]:
        return [path for path in (self.sheet, self.gradebook) if path]


class Saver:
    """Making one refuses, before any code is run, each file that could not be written after."""

    def __init__(
        self,
        wanted: Wanted,
        hand_ins: list[HandIn],
        inputs: list[Path],
        tell: Callable[[str], None],
    ) -> None:
        self._wanted = wanted
        self._tell = tell
        self._stems = file_stems(hand_ins)
        self._system = sheets.system_of(hand_ins)
        read = [file.shown for hand_in in hand_ins for file in hand_in.files]
        self._outputs = Outputs([*inputs, *read], wanted.force)
        self._check_names()
        self._check_files()
        for path in wanted.class_lists:
            if loss := self._loss_in(path, hand_ins):
                raise UserError(f"{loss} {_HOW_TO_KEEP_MARKS}")
        if wanted.gradebook:
            self._check_ids(hand_ins)

    def _check_names(self) -> None:
        for path in (*self._wanted.class_lists, self._wanted.gradescope):
            if path and path.suffix.lower() in (*SUFFIXES, ".zip"):
                raise UserError(f"{path} could be a solution. Give a name with .csv or .json.")

    def _check_files(self) -> None:
        wanted = self._wanted
        if wanted.lesson_folder:
            make_folder(wanted.lesson_folder)
            self._outputs.check(unused_name(wanted.lesson_folder / "solution.knight"))
        if wanted.feedback_folder:
            make_folder(wanted.feedback_folder)
        refused = {}
        for path, start in self._paths_and_starts():
            try:  # a file that we wrote and the user then edited is refused now, not after the run
                self._outputs.check(path, None if was_written(path) else start)
            except UserError as error:
                refused[str(path)] = error
        if refused:
            first, *others = refused
            also = f" These are refused too: {', '.join(others)}." if others else ""
            raise UserError(f"{refused[first]}{also}")

    def _paths_and_starts(self) -> Iterator[tuple[Path, bytes]]:
        """Yield each file that will be written, with what it will start with."""
        wanted = self._wanted
        if wanted.sheet:
            yield wanted.sheet, sheets.SHEET_START
        if wanted.gradebook:
            yield wanted.gradebook, sheets.gradebook([], self._system, wanted.title)
        if wanted.gradescope:
            yield wanted.gradescope, feedback.GRADESCOPE_START.encode()
        if wanted.feedback_folder:
            for stem in self._stems.values():
                yield wanted.feedback_folder / f"{stem}.txt", feedback.FEEDBACK_START.encode()

    def _loss_in(self, path: Path, hand_ins: Sequence[HandIn]) -> str:
        """Say whose marks would be lost if the file had only these students, or return ""."""
        if self._wanted.force or not is_ours(path):  # then `Outputs` has the last word
            return ""
        lacking = sheets.students_lacking(path.read_bytes(), hand_ins)
        if not lacking:
            return ""
        students = counted(len(lacking), "student")
        return f"{path} has marks for {students} that this run lacks: {_some_of(lacking)}."

    def _check_ids(self, hand_ins: list[HandIn]) -> None:
        """Refuse a gradebook that would give marks to the wrong people, and name missing ids."""
        if groups := [each.student for each in hand_ins if each.owner.is_a_moodle_group]:
            raise UserError(f"This looks like a group assignment: {_some_of(groups)}. {_NO_GROUPS}")
        if self._system == MOODLE:
            self._tell(f"note: Don't import the gradebook for a group assignment. {_NO_GROUPS}")
        without_id = [each.student for each in hand_ins if not each.owner.number]
        if self._system and without_id:
            self._tell(f"note: The gradebook has no {self._system} id for {_some_of(without_id)}.")
        elif without_id and any(each.owner.system for each in hand_ins):
            self._tell("note: These file names have no ids, so the gradebook can't be imported.")

    def _tell_of_grades_to_enter_by_hand(self, students: Sequence[Marked]) -> None:
        not_run = [each.hand_in.student for each in students if each.score is None]
        if not_run:
            names = ", ".join(not_run)
            self._tell(f"note: The gradebook has no row for {names}, whose code could not be run.")
        zeros = [each.hand_in.student for each in students if each.score == 0]
        if zeros and self._system == MOODLE:  # it tests the number for truth, so 0.00 fails too
            names = ", ".join(zeros)
            self._tell(f"note: Moodle may skip a grade of 0. If so, enter it by hand for {names}.")

    def save(self, students: Sequence[Marked]) -> bool:
        """Write what is finished. Return whether every file went where it was asked to."""
        if self._wanted.gradebook:
            self._tell_of_grades_to_enter_by_hand(students)
        is_in_place = True
        for path, content in self._files(students):
            try:
                self._write(path, content, students)
            except UserError as error:
                is_in_place = False
                other = self._write_beside(path, content)
                self._tell(f"error: {error} The results are in {other} instead.")
        return is_in_place

    def _write(self, path: Path, content: bytes, students: Sequence[Marked]) -> None:
        if path in self._wanted.class_lists:
            finished = [student.hand_in for student in students]
            if loss := self._loss_in(path, finished):
                raise UserError(loss)
        self._outputs.write({path: content})

    def _write_beside(self, path: Path, content: bytes) -> Path:
        """A run can be interrupted, and a file can be opened in Excel or edited meanwhile."""
        other = unused_name(path)
        try:
            self._outputs.write({other: content})
        except UserError:
            other = Path(tempfile.mkdtemp(prefix="knight-path-results-"), path.name)
            self._outputs.write({other: content})
        return other

    def _files(self, students: Sequence[Marked]) -> Iterator[tuple[Path, bytes]]:
        wanted = self._wanted
        if wanted.sheet:
            yield wanted.sheet, sheets.mark_sheet(students)
        if wanted.gradebook:
            yield wanted.gradebook, sheets.gradebook(students, self._system, wanted.title)
        for hand_in, results in students:
            stem = self._stems[hand_in]
            own = [_as_handed_in(result, hand_in) for result in results]
            if wanted.feedback_folder:
                page = feedback.feedback(hand_in.student, own)
                yield wanted.feedback_folder / f"{stem}.txt", page
            if wanted.gradescope:
                yield wanted.gradescope, feedback.gradescope(own)
            if wanted.lesson_folder:
                yield from self._lessons(results, wanted.lesson_folder / f"{stem}.knight")

    def _lessons(self, results: list[Result], first_choice: Path) -> Iterator[tuple[Path, bytes]]:
        for result in results:
            if lesson := reports.as_lesson(result):
                path = unused_name(first_choice)
                yield path, b"".join(knight_parts(lesson))
                self._tell(f"saved {printable(str(path))}")
            elif result.failure:
                student = result.submission.student
                self._tell(f"note: No lesson is saved for {student}: its source is a barrier.")


def _some_of(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return printable(", ".join(names[:_MOST_NAMED])) + more


def _as_handed_in(result: Result, hand_in: HandIn) -> Result:
    """Return the result with its file named as the student named it."""
    path = Path(hand_in.own_name(result.submission))
    return replace(result, submission=replace(result.submission, path=path))


def file_stems(hand_ins: list[HandIn]) -> dict[HandIn, str]:
    """Give each student a file name that is valid, and their own, on any system."""
    short = {each: _as_stem(_short_name(each)) for each in hand_ins}
    uses = Counter(stem.casefold() for stem in short.values())
    stems = {}
    taken = set()
    for hand_in, base in short.items():
        if uses[base.casefold()] > 1:  # as for ann.py and ann.java
            base = _as_stem(hand_in.student)
        numbered = (f"{base}-{number}" for number in count(2))
        stem = base
        while stem.casefold() in taken:
            stem = next(numbered)
        taken.add(stem.casefold())
        stems[hand_in] = stem
    return stems


def _short_name(hand_in: HandIn) -> str:
    owner = hand_in.owner
    if owner.id:
        return f"{owner.name} {owner.id}"
    if owner.is_a_file:
        return re.sub(r"\.[a-z+]+$", "", hand_in.student)
    return hand_in.student


def _as_stem(name: str) -> str:
    """Keep the letters, digits and marks of any script. In many, a mark is a vowel."""
    characters = []
    for char in unicodedata.normalize("NFC", name):
        is_kept = unicodedata.category(char)[0] in "LNM" or char in "_-"
        characters.append(char if is_kept else " ")
    stem = "-".join("".join(characters).split()).strip("-")[-_LONGEST_STEM:]
    if _WINDOWS_DEVICE.fullmatch(stem):
        return f"{stem}_"
    return stem or "solution"
