"""Sorts files by student, and finds each student's solutions. Nothing is run here.

An entry is one name in a folder, with its file or all the files inside it. If the website Canvas or
Moodle named the entry, its label gives the owner's name and student id. A file's `parts` are its
folders and its name. A helper is a file that a solution imports. An extra is a helper, a test, a
README or data, which gets no score. A file gives one `Submission` for each solution in it, or else
one that only says why the file has no solution.

A folder may hold the work of one student or of many, and a name may only look like Canvas's. So two
solutions are put under one student only where Canvas or Moodle has surely named them.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from game.board import MoveSet, UserError
from game.judge.finding.entries import (
    Entries,
    as_entries,
    as_seen_from,
    entries_by_owner,
    is_in_canvas_zip,
    is_zip,
    labels_of_entries,
    max_owners_in_a_folder,
    split_by_solution,
    top_folder_of,
    without_top,
)
from game.judge.finding.find import MAX_SOLUTIONS, find_solutions
from game.judge.finding.owners import Label, Owner, canvas_label, moodle_label
from game.judge.finding.unpack import File, Unpacker
from game.judge.problems import Problem
from game.judge.results import Submission, printable
from game.storage.files import folder_entries, is_file, is_folder, natural_order

MAX_OUTER_FOLDERS = 4  # at most this many folders or zips may be around a class

_EXTRA = re.compile(
    r"(?i:readme.*|licen[cs]e|makefile|requirements|conftest|__init__|tests?|test_.*|.*_tests?)"
    r"|Test[A-Z].*|.*[a-z]Tests?"
)
# Blackboard's receipt for each submission, and Brightspace's list of them all.
_RECEIPT = re.compile(r".+_attempt_\d{4}(-\d\d){5}\.txt|index\.html")
_DATA = (".csv", ".json", ".knight", ".toml", ".class", ".pyc", ".o")
_NOTES_SUFFIXES = (".md", ".markdown", ".txt", ".html")

_FOLDER_IN_DOUBT = (
    "These files are in one folder or zip, but they could be the work of several students. "
    "If one student wrote them all, remove every solution except one."
)
_CANVAS_IN_DOUBT = (
    "The file names suggest that one student submitted all these files on Canvas. "
    "But Knight Path can't be sure, so the files get no student id. "
    "Knight Path reads ids from file names only in the original submissions.zip from Canvas. "
    "It also ignores those ids if most students in the zip seem to have several solutions."
)
_NOT_GRADED = (
    "{name} gets no score, because it is not a solution. The file contains helper code, tests, "
    "notes or data."
)
_SHARED_ID = (
    "{file} has a student id that also appears in a different folder or under a different name. "
    "So this file is graded separately, with no id. If all the files with that id belong to one "
    "student, put them in one folder and use one student name."
)


@dataclass(eq=False)
class Student:
    """One student's files, and the solutions that were found in them."""

    owner: Owner
    files: list[File]  # their parts are the names that the student gave them
    solutions: list[Submission]  # if none was found, one item whose refusal says why
    long_name: str  # used in reports if another student has the same name
    is_extra: bool = False  # a helper, a test, a README or data, among the students' work
    warning: str = ""  # what the teacher should know of how it was put together
    name: str = ""  # the name in reports, which no other student has

    @property
    def helper_names(self) -> set[str]:
        return {name for solution in self.solutions for name in solution.helpers}

    def own_name(self, solution: Submission) -> str:
        """Return the name of the solution's file, with none of the teacher's folders."""
        return next(file.relative_name for file in self.files if file.display_path == solution.path)


class _FileRoles(NamedTuple):
    """The files of a folder that may or may not be one student's, sorted by their role."""

    with_solution: list[File]  # each could be all of a student's work
    helpers: list[File]
    without_solution: list[File]  # such as a report or a main program, but not an extra


@dataclass(frozen=True)
class Collector:
    """Finds the students in the paths that the user gave. Warnings are passed to `on_note`."""

    scratch: Path  # where zips are unpacked
    moves: MoveSet | None = None
    problem: Problem | None = None
    is_output: Callable[[Path], bool] = lambda path: False  # ours may be among the class's files
    on_note: Callable[[str], None] = lambda note: None

    def collect(self, paths: Sequence[Path], as_one: bool = False) -> list[Student]:
        """Return the students in these files. With `as_one`, all the files are one student's."""
        # An empty folder is an error, unless it is one student's work. That student scores 0.
        folders = list(self._files_by_folder(paths, may_be_empty=as_one))
        if as_one:
            found = [self._as_one_student(paths, list(chain.from_iterable(folders)))]
        else:
            found = [each for files in folders for each in self._by_student(files)]
        students = self._without_extras(found)
        self._clear_duplicate_student_ids(students)
        _give_unique_names(students)
        for student in students:
            if len(student.solutions) > 1:
                self.on_note(_about_several_solutions(student))
        return students

    def _without_extras(self, found: list[Student]) -> list[Student]:
        """Leave out the extras, unless there is nothing else, and pass on every warning."""
        students = [each for each in found if not each.is_extra] or found
        for each in found:
            if each not in students:
                self.on_note(_NOT_GRADED.format(name=printable(each.long_name)))
            if each.warning:
                self.on_note(each.warning)
        return students

    def _clear_duplicate_student_ids(self, students: list[Student]) -> None:
        """Take away an id that several have, since a gradebook may have only one row for it."""
        uses = Counter(each.owner.id for each in students)
        for each in students:
            if each.owner.id and uses[each.owner.id] > 1:
                self.on_note(_SHARED_ID.format(file=printable(str(each.files[0].display_path))))
                each.owner = replace(each.owner, id="")

    def _as_one_student(self, paths: Sequence[Path], files: list[File]) -> Student:
        if len({label.owner for label in labels_of_entries(as_entries(files)).values()}) > 1:
            raise UserError(
                "--gradescope is for one student's submission, but these files are from several "
                "students."
            )
        if len(files) == 1 and files[0].display_path in paths:  # the user named a single file
            return self._by_student(files, max_depth=0)[0]
        place = paths[0].absolute()
        owner = _owner_of(place) or Owner(place.name, is_a_file=is_zip(place.name))
        return self._new_student(owner, str(paths[0]), files, importable=files)

    def _files_by_folder(self, paths: Sequence[Path], may_be_empty: bool) -> Iterator[list[File]]:
        """Yield the files of each folder or zip. Named files of one folder count as a folder."""
        unpacker = Unpacker(self.scratch)
        for (is_loose, place), neighbours in groupby(paths, _batch_key):
            if is_loose:
                named = _with_other_files_of_same_owners(list(neighbours))
                yield [file for path in named for file in unpacker.named(path)]
                continue
            files = self._files_in(place, unpacker, may_be_empty)
            if len(paths) > 1 and is_file(place):  # each of several zips may be one student's
                files = [replace(file, parts=(place.name, *file.parts)) for file in files]
            yield sorted(files, key=lambda file: natural_order(str(file.display_path)))

    def _files_in(self, place: Path, unpacker: Unpacker, may_be_empty: bool) -> list[File]:
        name = printable(str(place))
        if is_folder(place):
            listed = list(unpacker.folder(place))
        elif is_file(place):
            listed = unpacker.class_zip(place)
        else:
            raise UserError(f"Can't read {name}: there is no such file or folder.")
        files = [file for file in listed if not self.is_output(file.display_path)]
        if not files and not may_be_empty:
            raise UserError(f"{name} has nothing in it to check.")
        return files or [File((place.name,), place, why_unreadable="This submission is empty.")]

    def _by_student(self, files: list[File], max_depth: int = MAX_OUTER_FOLDERS) -> list[Student]:
        """Sort files by student, opening up to `max_depth` nested folders to find a class."""
        entries = as_entries(files)
        labels = labels_of_entries(entries)
        labelled = {name: entries[name] for name in entries if name in labels}
        unlabelled = {name: entries[name] for name in entries if name not in labels}
        students = self._from_labelled(labelled, labels)
        students += self._from_unlabelled(unlabelled, max_depth, is_only_entry=len(entries) == 1)
        position = {file.display_path: index for index, file in enumerate(files)}
        return sorted(students, key=lambda student: position[student.files[0].display_path])

    def _from_labelled(self, entries: Entries, labels: dict[str, Label]) -> list[Student]:
        """Make one student of each owner's entries, unless they may be several people's work.

        That can happen when a name typed by hand, such as lab_1_2_a.py, looks like a label.
        """
        entries_of = entries_by_owner(entries, labels)
        candidates = [self._student_with_entries(owner, entries_of[owner]) for owner in entries_of]
        is_a_class = _looks_like_a_class(candidates)
        # In a whole class's zip from Canvas, the names were written by Canvas and not by hand.
        is_canvas_zip = is_a_class and all(is_in_canvas_zip(files[0]) for files in entries.values())
        students = []
        for candidate in candidates:
            own_entries = entries_of[candidate.owner]
            is_one_person = (
                len(own_entries) == 1
                or all(labels[name].is_certain for name in own_entries)  # nobody types such names
                or (is_canvas_zip and not _name_may_be_a_prefix(candidate, candidates))
            )
            if is_one_person:
                students.append(candidate)
            else:
                students += self._split_if_several_have_work(own_entries, candidate, is_a_class)
        return students

    def _student_with_entries(self, owner: Owner, entries: Entries) -> Student:
        files = list(chain.from_iterable(entries.values()))
        return self._new_student(owner, f"{owner.name} ({owner.id})", files, importable=files)

    def _split_if_several_have_work(
        self, entries: Entries, together: Student, is_a_class: bool
    ) -> list[Student]:
        """Join files that are named as one student's, if only one could be a student's work."""
        roles = self._roles(together.files)
        work = set(roles.with_solution)
        if not is_a_class:  # with so little sign of Canvas, even an essay may be somebody's own
            work.update(roles.without_solution)
        if len([files for files in entries.values() if work.intersection(files)]) > 1:
            return self._as_separate_students(entries, roles, _CANVAS_IN_DOUBT)
        together.warning = _about_files_without_solution(together, roles)
        return [together]

    def _from_unlabelled(
        self, entries: Entries, max_depth: int, is_only_entry: bool
    ) -> list[Student]:
        """Make a student of each file, and one or more of each folder."""
        loose_files = {name: files for name, files in entries.items() if len(files[0].parts) == 1}
        importable = [] if is_only_entry else list(self._without_solutions(entries))
        students = self._from_loose_files(loose_files, importable)
        for name, files in entries.items():
            if name not in loose_files:
                students += self._from_folder(name, files, max_depth, is_only_entry)
        return students

    def _without_solutions(self, entries: Entries) -> Iterator[File]:
        """Yield the files of each entry that has no solution, and so is safe for all to import."""
        for files in entries.values():
            if not any(_has_solution(self._submissions_in(file, importable=[])) for file in files):
                yield from files

    def _from_loose_files(self, entries: Entries, importable: list[File]) -> list[Student]:
        """Make a student of each file that is in no folder, and note which are only extras."""
        students = []
        for name, files in entries.items():
            owner = Owner(name, is_a_file=True)
            students.append(self._new_student(owner, str(files[0].display_path), files, importable))
        imported = {name for student in students for name in student.helper_names}
        for name, student in zip(entries, students, strict=True):
            is_receipt = bool(_RECEIPT.fullmatch(name)) and not _has_solution(student.solutions)
            student.is_extra = name in imported or is_receipt or _is_extra(student.files[0])
        return students

    def _from_folder(
        self, name: str, files: list[File], max_depth: int, is_only_entry: bool
    ) -> list[Student]:
        """Return the students up to `max_depth` folders inside this one, or else its one owner."""
        inner_files = [without_top(file) for file in files]  # their paths from inside this folder
        # A folder with nothing beside it is often a wrapper, as in homework/ann and homework/bob.
        may_hold_students = is_only_entry or max_owners_in_a_folder(inner_files) > 1
        if may_hold_students and max_depth > 0:
            students_and_extras = self._by_student(inner_files, max_depth - 1)
            students = [each for each in students_and_extras if not each.is_extra]
            is_from_a_website = any(each.owner.website for each in students)
            if len(students) > 1 or is_from_a_website:
                return students_and_extras
        return self._from_own_folder(name, top_folder_of(files[0]), inner_files)

    def _from_own_folder(self, name: str, path: Path, files: list[File]) -> list[Student]:
        """Make one student of a folder's files, or several if more than one file has a solution."""
        owner = Owner(name, is_a_file=is_zip(name))
        student = self._new_student(owner, str(path), files, importable=files)
        if _has_extra_name([name]):  # such as a folder called tests
            return [replace(student, is_extra=True)]
        roles = self._roles(files)
        if len(roles.with_solution) > 1:  # they may be from different students
            groups = dict(split_by_solution(name, files, roles.with_solution))
            return self._as_separate_students(groups, roles, _FOLDER_IN_DOUBT)
        return [replace(student, warning=_about_files_without_solution(student, roles))]

    def _roles(self, files: list[File]) -> _FileRoles:
        """Sort files into helpers, solutions and the rest. Leave out tests, READMEs and data."""
        roles = _FileRoles(with_solution=[], helpers=[], without_solution=[])
        submissions_in = {file: self._submissions_in(file, importable=files) for file in files}
        imported = {name for file in files for name in _imports_of(file, submissions_in[file])}
        for file in files:
            if file.relative_name in imported:
                roles.helpers.append(file)
            elif _is_extra(file):
                continue
            elif _may_have_a_solution(submissions_in[file]):
                roles.with_solution.append(file)
            else:
                roles.without_solution.append(file)
        return roles

    def _as_separate_students(self, groups: Entries, roles: _FileRoles, why: str) -> list[Student]:
        """Make a separate student of each group of files, with a warning that ends with `why`."""
        # An imported file with no solution of its own is shared by everyone, and is not graded.
        shared = [file for file in roles.helpers if not self._surely_has_a_solution(file)]
        to_grade = {*roles.with_solution, *roles.without_solution, *roles.helpers} - set(shared)
        students = []
        for name, files in groups.items():
            owner = Owner(name, is_a_file=len(files) == 1)
            path = str(files[0].display_path)
            student = self._new_student(owner, path, files, importable=shared + files)
            student.is_extra = not any(file in to_grade for file in files)
            students.append(student)
        names = printable(", ".join(each.owner.name for each in students if not each.is_extra))
        warning = f"Each of these files is graded separately, with its own score: {names}. {why}"
        students[0].warning = warning  # on one student only, so that it is shown once
        return students

    def _surely_has_a_solution(self, file: File) -> bool:
        found = self._submissions_in(file, importable=[])
        return any(each.has_solution and each.has_expected_name for each in found)

    def _submissions_in(self, file: File, importable: list[File]) -> list[Submission]:
        """Return a submission for each solution in the file, or one that says why there is none."""
        if not file.content:
            return [Submission.refused(file.display_path, file.why_unreadable)]
        may_use_any_file = file.was_named_by_user and file.parts[-1] == file.display_path.name
        helpers = None if may_use_any_file else as_seen_from(file, importable)
        found = find_solutions(file.content, self.moves, self.problem, helpers)
        return [replace(each, path=file.display_path) for each in found]

    def _new_student(
        self, owner: Owner, long_name: str, files: list[File], importable: list[File]
    ) -> Student:
        """Make the student who owns `files`, whose code may import the files in `importable`.

        Reports use `long_name`, such as a whole path, if two students have the same name.
        """
        by_file = {file: self._submissions_in(file, importable) for file in files}
        submissions = [each for file in _files_to_grade(by_file) for each in by_file[file]]
        if not _has_solution(submissions):
            # Each submission only says why its file has no solution. Report the longest file.
            submissions = [max(submissions, key=lambda each: len(each.text))]
        if len(submissions) > MAX_SOLUTIONS:
            message = (
                f"This submission has over {MAX_SOLUTIONS} solutions. "
                "Submit only the solution that should be graded."
            )
            submissions = [Submission.refused(submissions[0].path, message)]
        return Student(owner, files, submissions, long_name)


def _files_to_grade(submissions_in: dict[File, list[Submission]]) -> list[File]:
    """Choose which of a student's files to grade, given the submissions in each."""
    kept = list(submissions_in)

    def prefer(is_preferred: Callable[[File], bool]) -> None:
        """Keep only the preferred files, unless that would leave none."""
        kept[:] = list(filter(is_preferred, kept)) or kept

    # The strongest preference comes first.
    prefer(lambda file: _has_solution(submissions_in[file]))
    prefer(lambda file: not _has_extra_name(file.parts))
    prefer(lambda file: not file.parts[-1].lower().endswith(_NOTES_SUFFIXES))
    # A function with the expected name beats one that only has the right parameters.
    prefer(lambda file: any(each.has_expected_name for each in submissions_in[file]))
    helpers = {name for file in kept for name in _imports_of(file, submissions_in[file])}
    prefer(lambda file: file.relative_name not in helpers)
    prefer(lambda file: file.content is not None)  # it can be read
    return kept


def _about_several_solutions(student: Student) -> str:
    names = ", ".join(f"{each.name} in {each.path.name}" for each in student.solutions)
    return (
        f"{student.name} has {len(student.solutions)} solutions: {printable(names)}. "
        "The student gets the lowest of their scores. "
        "A file of starter code that you did not change does not count as a solution."
    )


def _about_files_without_solution(student: Student, roles: _FileRoles) -> str:
    """Return a warning that names the student's files in which there is no solution."""
    graded = {solution.path for solution in student.solutions}
    paths = [file.display_path for file in roles.without_solution]
    names = [path.name for path in paths if path not in graded]
    if not names:
        return ""
    whose = printable(student.long_name)
    return (
        f"These files contain no solution: {printable(', '.join(names))}. "
        f"Knight Path assumed that they belong to {whose}. "
        "Open them, and make sure that they are not another student's work."
    )


def _name_may_be_a_prefix(student: Student, everyone: list[Student]) -> bool:
    """Tell whether the name may be a word such as "lab", which starts several people's files."""
    same_name = [each for each in everyone if each.owner.name == student.owner.name]
    return len(same_name) > 1 and not _has_one_solution_file(student)


def _has_solution(submissions: list[Submission]) -> bool:
    return any(each.has_solution for each in submissions)


def _may_have_a_solution(submissions: list[Submission]) -> bool:
    return any(each.has_solution or each.may_have_misnamed_function for each in submissions)


def _looks_like_a_class(students: list[Student]) -> bool:
    """Tell whether there are several names, and most students have just one solution."""
    usual = [each for each in students if _has_one_solution_file(each)]
    return len({each.owner.name for each in students}) > 1 and 2 * len(usual) > len(students)


def _has_one_solution_file(student: Student) -> bool:
    return len({solution.path for solution in student.solutions}) == 1


def _owner_of(path: Path) -> Owner | None:
    label = moodle_label(path.name) or canvas_label(path.name)
    return label.owner if label else None


def _batch_key(path: Path) -> tuple[bool, Path]:
    """Return whether the path is one student's file, and the folder or zip that it belongs to."""
    if is_file(path) and (not is_zip(path.name) or _owner_of(path)):
        return True, path.parent
    return False, path


def _with_other_files_of_same_owners(paths: list[Path]) -> list[Path]:
    """Add the other files that the same students submitted, which may be their helpers."""
    owners = set(filter(None, map(_owner_of, paths)))
    if not owners:
        return paths
    beside = [path for path in folder_entries(paths[0].parent) if not path.is_symlink()]
    others = [path for path in beside if _owner_of(path) in owners and is_file(path)]
    return list(dict.fromkeys([*paths, *others]))


def _give_unique_names(students: list[Student]) -> None:
    """Give students who share a name their long names, and a number if those are equal too."""
    shortened = partial(printable, max_length=200)
    short_names = {each: shortened(each.owner.name or each.owner.id) for each in students}
    uses = Counter(short_names.values())
    taken = set()
    for student, short_name in short_names.items():
        wanted = short_name if uses[short_name] == 1 else shortened(student.long_name)
        name = wanted
        number = 1
        while name in taken:
            number += 1
            name = f"{wanted} ({number})"
        taken.add(name)
        student.name = name
        student.solutions = [replace(each, student=name) for each in student.solutions]


def _imports_of(file: File, solutions: list[Submission]) -> set[str]:
    """Return the full name of each file that the solutions in this file use."""
    names = {name for solution in solutions for name in solution.helpers}
    return {posixpath.normpath(posixpath.join("", *file.parts[:-1], name)) for name in names}


def _is_extra(file: File) -> bool:
    return _has_extra_name(file.parts) or file.parts[-1].lower().endswith(_DATA)


def _has_extra_name(parts: Sequence[str]) -> bool:
    return any(_EXTRA.fullmatch(Path(part).stem) for part in parts)
