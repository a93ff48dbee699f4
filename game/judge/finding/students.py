"""Sorts files by student, and finds each student's solutions. Nothing is run here.

A folder may be a student's or a section's, and a name like Canvas's may be a teacher's own. So two
solutions are put under one student only where Canvas or Moodle has surely named them.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, groupby
from pathlib import Path
from typing import NamedTuple

from game.board import MoveSet, UserError
from game.judge.finding.find import MAX_SOLUTIONS, find_solutions
from game.judge.finding.owners import (
    CANVAS_ZIP,
    Label,
    Owner,
    canvas_label,
    labels_of,
    moodle_label,
)
from game.judge.finding.unpack import File, Unpacker
from game.judge.problems import Problem
from game.judge.results import Submission, printable
from game.storage.files import folder_entries, is_file, is_folder, natural_order

MAX_WRAPPERS = 4  # at most this many folders or zips may be around a class

_EXTRA = re.compile(
    r"(?i:readme.*|licen[cs]e|makefile|requirements|conftest|__init__|tests?|test_.*|.*_tests?)"
    r"|Test[A-Z].*|.*[a-z]Tests?"
)
# Blackboard's receipt for each submission, and Brightspace's list of them all.
_RECEIPT = re.compile(r".+_attempt_\d{4}(-\d\d){5}\.txt|index\.html")
_DATA = (".csv", ".json", ".knight", ".toml", ".class", ".pyc", ".o")
_NOTES = (".md", ".markdown", ".txt", ".html")

_FOLDER_IN_DOUBT = (
    "These files are in one folder or zip, but that folder could belong to a class section "
    "instead of one student."
)
_CANVAS_IN_DOUBT = (
    "These files are named like the Canvas files of one student. They could still be from "
    "different students, so they get no Canvas id. Such names are trusted only inside Canvas's "
    "own submissions.zip, and only if most students in it have one solution."
)
_SHARED_ID = (
    "{file} is marked separately and gets no id, because files in another folder or under "
    "another name have the same id. If they all belong to one student, put them in one folder "
    "under one name."
)

Entries = dict[str, list[File]]  # each name in one folder, with the files that are or are in it


@dataclass(eq=False)
class Student:
    """One student's files, and the solutions that were found in them."""

    owner: Owner
    files: list[File]  # their parts are the names that the student gave them
    solutions: list[Submission]  # there is always one, if only with a refusal
    fuller_name: str  # tells apart students of one name
    is_extra: bool = False  # a helper, a test, a README or data, among the students' work
    doubt: str = ""  # what the teacher should know of how it was put together
    name: str = ""  # the name in reports, which no other student has

    @property
    def helper_names(self) -> set[str]:
        return {name for solution in self.solutions for name in solution.helpers}

    def own_name(self, solution: Submission) -> str:
        """Return the name of the solution's file, with none of the teacher's folders."""
        return next("/".join(file.parts) for file in self.files if file.shown == solution.path)


class _FileRoles(NamedTuple):
    """The files of a folder that may or may not be one student's, sorted by their role."""

    attempts: list[File]  # each could be all of a student's work
    helpers: list[File]
    others: list[File]  # such as a report or a main program, but not a test, a README or data


@dataclass(frozen=True)
class Collector:
    """Reads what the user named. Zips are unpacked into `scratch`."""

    scratch: Path
    moves: MoveSet | None = None
    problem: Problem | None = None
    is_output: Callable[[Path], bool] = lambda path: False  # ours may be among the class's files
    on_note: Callable[[str], None] = lambda note: None

    def collect(self, paths: Sequence[Path], as_one: bool = False) -> list[Student]:
        """Return the students in these files. With `as_one`, all the files are one student's."""
        batches = list(self._batches(paths, may_be_empty=as_one))
        if as_one:
            every = [self._as_one(paths, list(chain.from_iterable(batches)))]
        else:
            every = [each for batch in batches for each in self._by_student(batch, MAX_WRAPPERS)]
        students = [each for each in every if not each.is_extra] or every
        for each in every:
            if each not in students:
                name = printable(each.fuller_name)
                self.on_note(
                    f"{name} is not marked, because it is a helper, a test, notes or data."
                )
            if each.doubt:
                self.on_note(each.doubt)
        self._drop_shared_ids(students)
        _give_unique_names(students)
        for each in students:
            if len(each.solutions) > 1:
                names = ", ".join(f"{one.name} in {one.path.name}" for one in each.solutions)
                has = f"{each.name} has {len(each.solutions)} solutions: {printable(names)}."
                self.on_note(f"{has} The lowest score counts. Unchanged starter code is ignored.")
        return students

    def _drop_shared_ids(self, students: list[Student]) -> None:
        """Take away an id that several have, since a gradebook may have only one row for it."""
        uses = Counter(each.owner.id for each in students)
        for each in students:
            if each.owner.id and uses[each.owner.id] > 1:
                self.on_note(_SHARED_ID.format(file=printable(str(each.files[0].shown))))
                each.owner = replace(each.owner, id="")

    def _as_one(self, paths: Sequence[Path], files: list[File]) -> Student:
        if len({label.owner for label in _labels(_entries(files)).values()}) > 1:
            raise UserError(
                "--gradescope is for one student's submission, but these files are from several "
                "students."
            )
        is_one_file = len(files) == 1 and files[0].shown in paths
        if is_one_file:
            return self._by_student(files, wrappers=0)[0]
        place = paths[0].absolute()
        owner = _owner_of(place) or Owner(place.name, is_a_file=_is_zip(place.name))
        return self._new_student(owner, str(paths[0]), files, files)

    def _batches(self, paths: Sequence[Path], may_be_empty: bool) -> Iterator[list[File]]:
        """Yield the files of each folder or zip. Named files of one folder count as a folder."""
        unpacker = Unpacker(self.scratch)
        for (is_loose, place), neighbours in groupby(paths, _batch_key):
            if is_loose:
                named = _with_same_students_files(list(neighbours))
                yield [file for path in named for file in unpacker.named(path)]
                continue
            files = self._files_in(place, unpacker, may_be_empty)
            if len(paths) > 1 and is_file(place):  # each of several zips may be one student's
                files = [replace(file, parts=(place.name, *file.parts)) for file in files]
            yield sorted(files, key=lambda file: natural_order(str(file.shown)))

    def _files_in(self, place: Path, unpacker: Unpacker, may_be_empty: bool) -> list[File]:
        name = printable(str(place))
        if is_folder(place):
            listed = list(unpacker.folder(place))
        elif is_file(place):
            listed = unpacker.class_zip(place)
        else:
            raise UserError(f"Can't read {name}: there is no such file or folder.")
        files = [file for file in listed if not self.is_output(file.shown)]
        if not files and not may_be_empty:
            raise UserError(f"{name} has nothing in it to check.")
        return files or [File((place.name,), place, why_not="This submission is empty.")]

    def _by_student(self, files: list[File], wrappers: int) -> list[Student]:
        """Sort files by student, looking through up to `wrappers` folders around a class."""
        entries = _entries(files)
        labels = _labels(entries)
        labelled = {name: entries[name] for name in entries if name in labels}
        plain = {name: entries[name] for name in entries if name not in labels}
        students = self._of_labelled(labelled, labels)
        students += self._of_plain(plain, wrappers, is_alone=len(entries) == 1)
        position = {file.shown: index for index, file in enumerate(files)}
        return sorted(students, key=lambda student: position[student.files[0].shown])

    def _of_labelled(self, entries: Entries, labels: dict[str, Label]) -> list[Student]:
        """Join the entries that are named as one student's, where the names can be believed."""
        entries_of: dict[Owner, Entries] = {}
        for name, files in entries.items():
            renamed = [_without_top(file, labels[name].own_name) for file in files]
            entries_of.setdefault(labels[name].owner, {})[name] = renamed
        joined = []
        for owner, own_entries in entries_of.items():
            if any(labels[name].owner.is_late for name in own_entries):
                owner = replace(owner, is_late=True)
            files = list(chain.from_iterable(own_entries.values()))
            joined.append(self._new_student(owner, f"{owner.name} ({owner.id})", files, files))

        is_a_class = _looks_like_a_class(joined)
        is_from_canvas = is_a_class and all(_is_in_canvas_zip(each[0]) for each in entries.values())
        namesakes = Counter(owner.name for owner in entries_of)
        students = []
        for student in joined:
            own_entries = entries_of[student.owner]
            is_certain = len(own_entries) == 1 or all(labels[n].is_certain for n in own_entries)
            is_plausible = _has_one_solution_file(student) or namesakes[student.owner.name] == 1
            if is_certain or (is_from_canvas and is_plausible):
                students.append(student)
            else:
                students += self._of_lookalikes(own_entries, student, is_a_class)
        return students

    def _of_lookalikes(
        self, entries: Entries, together: Student, is_a_class: bool
    ) -> list[Student]:
        """Join files that are named as one student's, if only one could be a student's work."""
        roles = self._roles(together.files)
        work = set(roles.attempts)
        if not is_a_class:  # with so little sign of Canvas, even an essay may be somebody's own
            work.update(roles.others)
        if len([files for files in entries.values() if work.intersection(files)]) > 1:
            return self._kept_apart(entries, roles, _CANVAS_IN_DOUBT)
        together.doubt = _about_others(together, roles)
        return [together]

    def _of_plain(self, entries: Entries, wrappers: int, is_alone: bool) -> list[Student]:
        """Make a student of each entry. `is_alone` means that the folder has only one entry."""
        # A loose file may import those with no solution, but never another student's solution.
        unsolved = [files for files in entries.values() if not is_alone and not self._solves(files)]
        spare = list(chain.from_iterable(unsolved))
        students = []
        loose = {}
        for name, files in entries.items():
            if len(files[0].parts) == 1:
                loose[name] = self._of_loose_file(name, files, spare)
            else:
                students += self._of_folder(name, files, wrappers, is_alone)
        for user in loose.values():
            for name in user.helper_names & loose.keys():
                loose[name].is_extra = True
        return [*students, *loose.values()]

    def _of_loose_file(self, name: str, files: list[File], spare: list[File]) -> Student:
        student = self._new_student(Owner(name, is_a_file=True), str(files[0].shown), files, spare)
        is_receipt = bool(_RECEIPT.fullmatch(name)) and not student.solutions[0].language
        student.is_extra = is_receipt or _is_extra(files[0])
        return student

    def _of_folder(
        self, name: str, files: list[File], wrappers: int, is_alone: bool
    ) -> list[Student]:
        """Return the folder's one student, or several if it holds a class or a section."""
        inner = [_without_top(file) for file in files]
        owners = _most_owners_in_a_folder(inner)
        if wrappers and (is_alone or owners > 1):
            inside = self._by_student(inner, wrappers - 1)
            people = [each for each in inside if not each.is_extra]
            if len(people) > 1 or any(each.owner.system for each in people):
                return inside
        place = files[0].shown.parents[len(files[0].parts) - 2]
        owner = Owner(name, is_a_file=_is_zip(name))
        student = self._new_student(owner, str(place), inner, inner)
        student.is_extra = _has_extra_name([name])
        if student.is_extra:
            return [student]
        roles = self._roles(inner)
        if len(roles.attempts) > 1:
            groups = dict(_one_attempt_each(name, inner, roles.attempts))
            return self._kept_apart(groups, roles, _FOLDER_IN_DOUBT)
        student.doubt = _about_others(student, roles)
        return [student]

    def _roles(self, files: list[File]) -> _FileRoles:
        roles = _FileRoles([], [], [])
        found = {file: self._read(file, files) for file in files}
        used = {name for file in files for name in _helpers_of(file, found[file])}
        for file in files:
            first = found[file][0]
            if "/".join(file.parts) in used:
                roles.helpers.append(file)
            elif _is_extra(file):
                continue
            elif first.language or first.may_be_misnamed:
                roles.attempts.append(file)
            else:
                roles.others.append(file)
        return roles

    def _kept_apart(self, groups: Entries, roles: _FileRoles, why: str) -> list[Student]:
        """Make a student of each group. Each may use the helpers, but not another's solution."""
        spare = []
        for file in roles.helpers:
            if not any(each.language and each.is_known_by_name for each in self._read(file, [])):
                spare.append(file)
        work = {*roles.attempts, *roles.others, *roles.helpers}.difference(spare)
        students = []
        for name, files in groups.items():
            owner = Owner(name, is_a_file=len(files) == 1)
            student = self._new_student(owner, str(files[0].shown), files, spare + files)
            student.is_extra = work.isdisjoint(files)
            students.append(student)
        names = ", ".join(each.owner.name for each in students if not each.is_extra)
        students[0].doubt = f"Each of these files is marked separately: {printable(names)}. {why}"
        return students

    def _solves(self, files: list[File]) -> bool:
        return any(self._read(file, [])[0].language for file in files)

    def _read(self, file: File, beside: list[File]) -> list[Submission]:
        """Return the solutions in a file, which may import the files in `beside`."""
        if not file.content:
            return [Submission.refused(file.shown, file.why_not)]
        may_use_any_file = file.is_named and file.parts[-1] == file.shown.name
        helpers = None if may_use_any_file else _as_seen_from(file, beside)
        found = find_solutions(file.content, self.moves, self.problem, helpers)
        return [replace(each, path=file.shown) for each in found]

    def _new_student(
        self, owner: Owner, fuller_name: str, files: list[File], beside: list[File]
    ) -> Student:
        """Make the student who owns `files`. Their solutions may import those in `beside`."""
        found = {file: self._read(file, beside) for file in files}
        solutions = [each for file in _files_to_mark(found) for each in found[file]]
        if not solutions[0].language:  # one reason is enough, from the likeliest file
            solutions = [max(solutions, key=lambda each: len(each.text))]
        if len(solutions) > MAX_SOLUTIONS:
            message = (
                f"There are over {MAX_SOLUTIONS} solutions. "
                "Submit only the solution that should be marked."
            )
            solutions = [Submission.refused(solutions[0].path, message)]
        return Student(owner, files, solutions, fuller_name)


def _files_to_mark(found: dict[File, list[Submission]]) -> list[File]:
    """Choose which of a student's files to mark. A test that would leave none is skipped."""
    kept = list(found)

    def prefer(is_preferred: Callable[[File], object]) -> None:
        kept[:] = list(filter(is_preferred, kept)) or kept

    prefer(lambda file: found[file][0].language)
    prefer(lambda file: not _has_extra_name(file.parts))
    prefer(lambda file: not file.parts[-1].lower().endswith(_NOTES))
    prefer(lambda file: any(each.is_known_by_name for each in found[file]))
    helpers = {name for file in kept for name in _helpers_of(file, found[file])}
    prefer(lambda file: "/".join(file.parts) not in helpers)
    prefer(lambda file: file.content)
    return kept


def _one_attempt_each(
    name: str, files: list[File], attempts: list[File], depth: int = 0
) -> Iterator[tuple[str, list[File]]]:
    """Split a folder into its entries, and those in turn, until no part has two attempts."""
    is_one_name = all(len(file.parts) == depth for file in files)
    if is_one_name or len(set(files).intersection(attempts)) <= 1:
        yield name, files
        return
    entries: Entries = {}
    for file in files:
        entries.setdefault("".join(file.parts[depth : depth + 1]), []).append(file)
    for entry, inside in entries.items():
        yield from _one_attempt_each(f"{name}/{entry}", inside, attempts, depth + 1)


def _about_others(student: Student, roles: _FileRoles) -> str:
    """Return a warning that names the student's files in which there is no solution."""
    marked = {solution.path for solution in student.solutions}
    names = [file.shown.name for file in roles.others if file.shown not in marked]
    if not names:
        return ""
    whose = printable(student.fuller_name)
    return (
        f"These files contain no solution, and were counted as part of the submission of {whose}: "
        f"{printable(', '.join(names))}."
    )


def _is_in_canvas_zip(file: File) -> bool:
    return bool(CANVAS_ZIP.fullmatch(file.shown.parents[len(file.parts) - 1].name))


def _looks_like_a_class(students: list[Student]) -> bool:
    """Tell whether there are several names, and most students have just one solution."""
    usual = [each for each in students if _has_one_solution_file(each)]
    return len({each.owner.name for each in students}) > 1 and 2 * len(usual) > len(students)


def _has_one_solution_file(student: Student) -> bool:
    return len({solution.path for solution in student.solutions}) == 1


def _entries(files: list[File]) -> Entries:
    entries: Entries = {}
    for file in files:
        entries.setdefault(file.parts[0], []).append(file)
    return entries


def _labels(entries: Entries) -> dict[str, Label]:
    files = [name for name in entries if _is_zip(name) or entries[name][0].is_at_the_top]
    return labels_of(files, folders=entries.keys() - files)


def _most_owners_in_a_folder(files: list[File]) -> int:
    """Return the most students that Canvas or Moodle names side by side, at any depth."""
    entries = _entries(files)
    most = len({label.owner for label in _labels(entries).values()})
    for inside in entries.values():
        if deeper := [_without_top(file) for file in inside if len(file.parts) > 1]:
            most = max(most, _most_owners_in_a_folder(deeper))
    return most


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _owner_of(path: Path) -> Owner | None:
    label = moodle_label(path.name) or canvas_label(path.name)
    return label.owner if label else None


def _batch_key(path: Path) -> tuple[bool, Path]:
    """Return whether the path is one student's file, and the folder or zip that it belongs to."""
    if is_file(path) and (not _is_zip(path.name) or _owner_of(path)):
        return True, path.parent
    return False, path


def _with_same_students_files(paths: list[Path]) -> list[Path]:
    """Add the other files that the same students submitted, which may be their helpers."""
    owners = set(filter(None, map(_owner_of, paths)))
    if not owners:
        return paths
    beside = [path for path in folder_entries(paths[0].parent) if not path.is_symlink()]
    others = [path for path in beside if _owner_of(path) in owners and is_file(path)]
    return list(dict.fromkeys([*paths, *others]))


def _without_top(file: File, own_name: str = "") -> File:
    """Take off the first part of its name, which says whose it is, or put `own_name` there."""
    top, *rest = file.parts
    if own_name:
        return replace(file, parts=(own_name, *rest))
    return replace(file, parts=tuple(rest or [top]))


def _give_unique_names(students: list[Student]) -> None:
    """Give each student a name in reports that no other has."""
    usual = {each: printable(each.owner.name or each.owner.id, 200) for each in students}
    uses = Counter(usual.values())
    taken = set()
    for student, base in usual.items():
        if uses[base] > 1:
            base = printable(student.fuller_name, 200)
        numbered = (f"{base} ({number})" for number in count(2))
        name = base
        while name in taken:
            name = next(numbered)
        taken.add(name)
        student.name = name
        student.solutions = [replace(each, student=name) for each in student.solutions]


def _as_seen_from(file: File, others: list[File]) -> Mapping[str, Path]:
    """Return the other files by their paths from its folder, such as ../tools/Rule.java."""
    folder = posixpath.join("/", *file.parts[:-1])
    return {
        posixpath.relpath(posixpath.join("/", *other.parts), folder): other.content
        for other in others
        if other.content and other != file
    }


def _helpers_of(file: File, solutions: list[Submission]) -> set[str]:
    """Return the full name of each file that the solutions in this file use."""
    names = {name for solution in solutions for name in solution.helpers}
    return {posixpath.normpath(posixpath.join("", *file.parts[:-1], name)) for name in names}


def _is_extra(file: File) -> bool:
    return _has_extra_name(file.parts) or file.parts[-1].lower().endswith(_DATA)


def _has_extra_name(parts: Sequence[str]) -> bool:
    return any(_EXTRA.fullmatch(Path(part).stem) for part in parts)
