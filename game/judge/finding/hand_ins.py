"""Sorts files by student, and finds each student's solutions. Nothing is run here."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from game.board import MoveSet, UserError
from game.judge.finding.find import find_solutions
from game.judge.finding.unpack import File, Unpacker
from game.judge.problems import Problem
from game.judge.results import Submission, printable
from game.storage.files import folder_entries, is_file, is_folder, natural_order

MAX_SOLUTIONS = 20
MAX_WRAPPERS = 4  # So many folders or zips may be around a class.

# Canvas gives name_[LATE_]id_id_file or name_[LATE_]id_text.html, with no name if anonymous.
_CANVAS = re.compile(
    r"(?:(?P<name>.+?)_)??(?:LATE_|late_)?(?P<id>[1-9]\d*|anon_[^\W_]+)_"
    r"(?:[1-9]\d*_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
# Moodle gives a folder Name_id_assignsubmission_file, or puts that before the name of each file.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")  # Canvas makes moves-1.py of a second moves.py.
_EXTRA = re.compile(
    r"(?i:readme.*|licen[cs]e|makefile|requirements|conftest|__init__|tests?|test_.*|.*_tests?)"
    r"|Test[A-Z].*|.*[a-z]Tests?"
)
_DATA = (".csv", ".json", ".knight", ".toml", ".class", ".pyc", ".o")
_NOTES = (".md", ".markdown", ".txt", ".html")


@dataclass(eq=False)
class HandIn:
    student: str
    files: list[File]  # Their parts are the names that the student gave them.
    solutions: list[Submission]  # There is always one, if only with a refusal.
    fuller_name: str  # This tells apart students of one name.
    is_extra: bool = False  # It is a helper, a test, a README or data, among the students' work.

    def own_name(self, solution: Submission) -> str:
        """Return the name of the solution's file, with none of the teacher's folders."""
        return next("/".join(file.parts) for file in self.files if file.shown == solution.path)


@dataclass(frozen=True)
class Collector:
    """This reads what the user named. Zips are unpacked into `scratch`."""

    scratch: Path
    moves: MoveSet | None = None
    problem: Problem | None = None
    is_output: Callable[[Path], bool] = lambda path: False  # Ours may be among the class's.
    on_left_out: Callable[[str], None] = lambda note: None

    def collect(self, paths: Sequence[Path], as_one: bool = False) -> list[HandIn]:
        """Return a hand-in for each student, or with `as_one` a single one of all the files."""
        batches = list(self._batches(paths, as_one))
        if as_one:
            files = [file for batch in batches for file in batch]
            if len({key for file in files if (key := _owner(file.parts[0]))}) > 1:
                raise UserError("--gradescope is for one hand-in, but these are a whole class's.")
            is_one_file = len(files) == 1 and files[0].shown in paths
            batches = [files if is_one_file else [_inside(paths[0], file) for file in files]]
        depth = 0 if as_one else MAX_WRAPPERS
        every = [each for batch in batches for each in self._by_student(batch, depth)]
        found = [each for each in every if not each.is_extra] or every
        for each in every:
            if each not in found:
                self.on_left_out(f"{printable(each.fuller_name)} is left out as no student's work.")
        uses = Counter(each.student for each in found)
        return [
            _named(each, each.fuller_name if uses[each.student] > 1 else each.student)
            for each in found
        ]

    def _batches(self, paths: Sequence[Path], as_one: bool) -> Iterator[list[File]]:
        """Yield the files of each folder or zip. Named files of one folder count as a folder."""
        unpacker = Unpacker(self.scratch)
        for _, run in groupby(paths, lambda path: (path.parent,) if _is_loose(path) else path):
            first, *others = run
            name = printable(str(first))
            if _is_loose(first):
                yield [
                    file for path in _with_kin([first, *others]) for file in unpacker.named(path)
                ]
                continue
            if not is_folder(first) and not is_file(first):
                raise UserError(f"Can't read {name}: there is no such file or folder.")
            listed = unpacker.folder(first) if is_folder(first) else unpacker.class_zip(first)
            files = [file for file in listed if not self.is_output(file.shown)]
            if not files and not as_one:
                raise UserError(f"{name} has nothing in it to check.")
            files = files or [File((first.name,), first, why_not="There is nothing in it.")]
            if len(paths) > 1 and is_file(first):  # Each of several zips may be one student's.
                files = [_inside(first, file) for file in files]
            yield sorted(files, key=lambda file: natural_order(str(file.shown)))

    def _by_student(self, files: list[File], depth: int) -> list[HandIn]:
        """`depth` is how many folders around a whole class may still be looked through."""
        groups: dict[tuple[str, str] | str, list[File]] = {}
        for file in files:
            groups.setdefault(_owner(file.parts[0]) or file.parts[0], []).append(file)
        # A loose file may import those with no solution, but never another student's solution.
        plain = [group for key, group in groups.items() if isinstance(key, str) and len(groups) > 1]
        spare = [file for group in plain if not self._solves(group) for file in group]
        found: list[HandIn] = []
        loose: dict[str, HandIn] = {}
        for key, group in groups.items():
            first, inner = group[0], list(map(_own, group))
            if isinstance(key, tuple):
                name = key[0] or key[1]
                found.append(self._hand_in(name, f"{name} ({key[1]})", inner, inner))
            elif depth and (students := self._class_in(group, len(groups) == 1, depth - 1)):
                found += students
            else:
                is_loose = len(first.parts) == 1
                place = first.shown if is_loose else first.shown.parents[len(first.parts) - 2]
                hand_in = self._hand_in(key, str(place), inner, spare if is_loose else inner)
                hand_in.is_extra = _has_extra_name([key]) or key.lower().endswith(_DATA)
                found.append(hand_in)
                if is_loose:
                    loose[key] = hand_in
        used = {name for each in loose.values() for s in each.solutions for name in s.helpers}
        for name in used & loose.keys():
            loose[name].is_extra = True
        return found

    def _class_in(self, group: list[File], is_alone: bool, depth: int) -> list[HandIn]:
        """Return the hand-ins in a folder or a zip, unless it is one student's."""
        owners = {key for file in group for part in file.parts if (key := _owner(part))}
        if any(len(file.parts) == 1 for file in group) or not (is_alone or len(owners) > 1):
            return []
        found = self._by_student(list(map(_own, group)), depth)
        return found if owners or sum(not each.is_extra for each in found) > 1 else []

    def _solves(self, files: list[File]) -> bool:
        return any(self._read(file, [])[0].language for file in files)

    def _read(self, file: File, beside: list[File]) -> list[Submission]:
        if not file.content:
            return [Submission.refused(file.shown, file.why_not)]
        helpers = (
            None if file.is_named and not _owner(file.shown.name) else _as_seen_from(file, beside)
        )
        found = find_solutions(file.content, self.moves, self.problem, helpers)
        return [replace(each, path=file.shown) for each in found]

    def _hand_in(
        self, student: str, fuller_name: str, files: list[File], beside: list[File]
    ) -> HandIn:
        found = {file: self._read(file, beside) for file in files}
        # Each of these narrows down the files to mark, unless it would leave none.
        preferences: list[Callable[[File], object]] = [
            lambda file: found[file][0].language,
            lambda file: not _has_extra_name(file.parts),
            lambda file: not file.parts[-1].lower().endswith(_NOTES),
            lambda file: any(each.is_known_by_name for each in found[file]),
            lambda file: not any(file.parts in _helpers(other, found[other]) for other in kept),
            lambda file: file.content,
        ]
        kept = list(found)
        for is_preferred in preferences:
            kept = list(filter(is_preferred, kept)) or kept
        solutions = [each for file in kept for each in found[file]]
        if not solutions[0].language:
            solutions = [max(solutions, key=lambda each: len(each.text))]
        if len(solutions) > MAX_SOLUTIONS:
            message = f"There are over {MAX_SOLUTIONS} solutions. Hand in only the one to mark."
            solutions = [Submission.refused(solutions[0].path, message)]
        return HandIn(student, files, solutions, fuller_name)


def _is_loose(path: Path) -> bool:
    """Tell a file that the user named from a folder, or from a zip that may hold a class."""
    return is_file(path) and (path.suffix.lower() != ".zip" or bool(_owner(path.name)))


def _with_kin(paths: list[Path]) -> list[Path]:
    """Add the other files that the same students handed in, which may be their helpers."""
    owners = {_owner(path.name) for path in paths} - {None}
    beside = folder_entries(paths[0].parent) if owners else []
    kin = [path for path in beside if _owner(path.name) in owners and not path.is_symlink()]
    return list(dict.fromkeys([*paths, *filter(is_file, kin)]))


def _match(name: str) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)


def _owner(name: str) -> tuple[str, str] | None:
    """Return the student's name and id, if Canvas or Moodle named this file or folder."""
    found = _match(name)
    return (found["name"] or "", found["id"] or "") if found else None


def _own(file: File) -> File:
    """Take off the part of its name that says whose it is."""
    top, *rest = file.parts
    found = _match(top)
    name = (found["file"] or found.groupdict().get("page")) if found else None
    if found and found.re is _CANVAS and name:
        name = _RESUBMITTED.sub("", name)
    return replace(file, parts=(name, *rest) if name else tuple(rest or [top]))


def _inside(folder: Path, file: File) -> File:
    return replace(file, parts=(folder.absolute().name, *file.parts))


def _named(hand_in: HandIn, student: str) -> HandIn:
    student = printable(student, 200)
    solutions = [replace(each, student=student) for each in hand_in.solutions]
    return replace(hand_in, student=student, solutions=solutions)


def _as_seen_from(file: File, others: list[File]) -> Mapping[str, Path]:
    """Return the files in or below its folder, by the names with which it would import them."""
    folder = file.parts[:-1]
    return {
        "/".join(other.parts[len(folder) :]): other.content
        for other in others
        if other.content and other != file and other.parts[:-1][: len(folder)] == folder
    }


def _helpers(file: File, solutions: list[Submission]) -> set[tuple[str, ...]]:
    """Return the parts of each file that the solutions in this file use."""
    return {(*file.parts[:-1], *name.split("/")) for each in solutions for name in each.helpers}


def _has_extra_name(parts: Sequence[str]) -> bool:
    return any(_EXTRA.fullmatch(Path(part).stem) for part in parts)
