"""Sorts files by student, and finds each student's solutions. Nothing is run here."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from game.board import BoardError, MoveSet
from game.judge.find import find_solutions
from game.judge.problems import Problem
from game.judge.results import Submission, printable
from game.judge.unpack import File, Unpacker
from game.storage.files import is_file, is_folder

MAX_SOLUTIONS = 20  # for one student

# Canvas: name_[LATE_]id_id_file, or name_[LATE_]id_text.html. Anonymous marking has no names.
_CANVAS = re.compile(
    r"(?:(?P<name>.+?)_)??(?:LATE_|late_)?(?P<id>[1-9]\d*|anon_[^\W_]+)_"
    r"(?:[1-9]\d*_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
# Moodle: a folder Name_id_assignsubmission_file, or that before the name of each file.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")  # Canvas renames a second moves.py to moves-1.py
_EXTRA = re.compile(
    r"(?i:readme.*|licen[cs]e|makefile|requirements|conftest|__init__|tests?|test_.*|.*_tests?)"
    r"|Test[A-Z].*|.*[a-z]Tests?"
)
_DATA = (".csv", ".json", ".knight", ".toml", ".class", ".pyc", ".o")
_NOTES = (".md", ".markdown", ".txt", ".html")


@dataclass(frozen=True, eq=False)
class HandIn:
    student: str
    files: list[File]  # their parts are the names that the student gave them
    solutions: list[Submission]  # never empty
    fuller_name: str  # tells apart students of one name

    def own_name(self, solution: Submission) -> str:
        """Return the name of the solution's file, with none of the teacher's folders."""
        return next("/".join(file.parts) for file in self.files if file.shown == solution.path)


@dataclass(frozen=True)
class Collector:
    """Reads what the user named. Zips are unpacked into `scratch`, which must outlast the check."""

    scratch: Path
    moves: MoveSet | None = None
    problem: Problem | None = None
    ignored: Sequence[Path] = ()  # the command's own outputs, which may be in the class's folder
    on_left_out: Callable[[str], None] = lambda note: None

    def collect(self, paths: Sequence[Path], as_one: bool = False) -> list[HandIn]:
        """Return a hand-in for each student, or with `as_one` a single one of all the files."""
        batches = list(self._batches(paths))
        if as_one:
            files = [file for batch in batches for file in batch]
            if len({key for file in files if (key := _owner(file.parts[0]))}) > 1:
                raise BoardError("--gradescope is for one hand-in, but these are a whole class's.")
            batches = [[replace(file, parts=(paths[0].name, *file.parts)) for file in files]]
        found = [each for batch in batches for each in self._by_student(batch, as_one)]
        uses = Counter(each.student for each in found)
        return [
            _named(each, each.fuller_name if uses[each.student] > 1 else each.student)
            for each in found
        ]

    def _batches(self, paths: Sequence[Path]) -> Iterator[list[File]]:
        """Yield the files of each folder or zip. Named files of one folder count as a folder."""
        unpacker, ignored = Unpacker(self.scratch), [path.absolute() for path in self.ignored]

        def is_loose(path: Path) -> bool:
            return is_file(path) and (path.suffix.lower() != ".zip" or bool(_owner(path.name)))

        for _, run in groupby(paths, lambda path: (path.parent,) if is_loose(path) else path):
            first, *others = run
            if is_loose(first):
                files = []
                for path in (first, *others):
                    file = File((path.name,), path, path)
                    is_packed = path.suffix.lower() in (".zip", ".html")
                    files += unpacker.opened(file) if is_packed else [file]
            elif is_folder(first) or is_file(first):
                listed = unpacker.folder(first) if is_folder(first) else unpacker.class_zip(first)
                files = [
                    file
                    for file in sorted(listed, key=lambda file: _natural_order(file.shown))
                    if not any(map(file.shown.absolute().is_relative_to, ignored))
                ]
            else:
                raise BoardError(
                    f"Can't read {printable(str(first))}: there is no such file or folder."
                )
            if not files:
                raise BoardError(f"{printable(str(first))} has nothing in it to check.")
            yield files

    def _by_student(self, files: list[File], as_one: bool = False) -> list[HandIn]:
        tops: dict[object, list[File]] = {}
        for file in files:
            tops.setdefault(_owner(file.parts[0]) or file.parts[0], []).append(file)
        plain = [group for key, group in tops.items() if isinstance(key, str)]
        # Loose files with no solution may be helpers. One student's solution never is another's.
        spare = [
            file for group in plain if len(tops) > 1 and not self._solves(group) for file in group
        ]
        found: list[tuple[list[File], HandIn]] = []
        for key, group in tops.items():
            top, inner = group[0].parts[0], [_own(file) for file in group]
            if isinstance(key, tuple):
                name = key[0] or key[1]
                found.append(([], self._hand_in(name, f"{name} ({key[1]})", inner, inner)))
            elif not as_one and self._is_a_class(group, is_alone=len(tops) == 1):
                found += [([], each) for each in self._by_student(inner)]
            else:
                is_loose = len(group[0].parts) == 1
                beside = (None if len(files) == 1 else spare) if is_loose else inner
                place = str(Path(*group[0].shown.parts[: 1 - len(group[0].parts) or None]))
                found.append((group, self._hand_in(top, place, inner, beside)))
        used = {path for _, each in found for path in _helpers_of(each.solutions)}
        extras = [each for group, each in found if group and _is_extra(group, used)]
        if len(extras) == len(found):
            extras = []
        for each in extras:
            self.on_left_out(f"{printable(each.fuller_name)} is left out as no student's work.")
        return [each for _, each in found if each not in extras]

    def _is_a_class(self, group: list[File], is_alone: bool) -> bool:
        """Tell a folder or a zip around several hand-ins from one student's."""
        if any(len(file.parts) == 1 for file in group):
            return False
        owners = {key for file in group for part in file.parts if (key := _owner(part))}
        if len(owners) > (not is_alone):
            return True
        if not is_alone:
            return False
        inner = [_own(file) for file in group]
        solvers = {
            file.parts[0] for file in inner if not _has_extra_name(file) and self._solves([file])
        }
        is_wrapped_again = len({file.parts[0] for file in inner}) == 1
        return len(solvers) > 1 or (is_wrapped_again and self._is_a_class(inner, True))

    def _solves(self, files: list[File]) -> bool:
        return any(self._read(file, [])[0].language for file in files)

    def _read(self, file: File, beside: list[File] | None) -> list[Submission]:
        if not file.content:
            return [Submission.refused(file.shown, file.why_not)]
        helpers = None if beside is None else _as_seen_from(file, beside)
        found = find_solutions(file.content, self.moves, self.problem, helpers)
        return [replace(each, path=file.shown) for each in found]

    def _hand_in(
        self, student: str, fuller_name: str, files: list[File], beside: list[File] | None
    ) -> HandIn:
        found = {file: self._read(file, beside) for file in files}
        kept = list(found)
        preferences: list[Callable[[File], object]] = [
            lambda file: found[file][0].language,
            lambda file: not _has_extra_name(file),
            lambda file: not file.parts[-1].lower().endswith(_NOTES),
            lambda file: any(map(_is_surely_meant, found[file])),
            lambda file: not any(file.content in _helpers_of(found[other]) for other in kept),
            lambda file: file.content,
        ]
        for is_preferred in preferences:
            kept = list(filter(is_preferred, kept)) or kept
        solutions = [each for file in kept for each in found[file]]
        if not solutions[0].language:
            del solutions[1:]
        if len(solutions) > MAX_SOLUTIONS:
            message = f"There are over {MAX_SOLUTIONS} solutions. Hand in only the one to mark."
            solutions = [Submission.refused(solutions[0].path, message)]
        return HandIn(student, files, solutions, fuller_name)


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


def _named(hand_in: HandIn, student: str) -> HandIn:
    student = printable(student, 200)
    solutions = [replace(each, student=student) for each in hand_in.solutions]
    return replace(hand_in, student=student, solutions=solutions)


def _as_seen_from(file: File, others: list[File]) -> Mapping[str, Path]:
    """Return the files in or below its folder, by the names with which it would import them."""
    folder = file.parts[:-1]
    return {
        posixpath.join(*other.parts[len(folder) :]): other.content
        for other in others
        if other.content and other != file and other.parts[:-1][: len(folder)] == folder
    }


def _helpers_of(solutions: list[Submission]) -> set[Path]:
    return {path for each in solutions if each.language for path in each.helpers.values()}


def _is_surely_meant(solution: Submission) -> bool:
    return bool(solution.judged_by and solution.judged_by.function == solution.function)


def _has_extra_name(file: File) -> bool:
    return any(_EXTRA.fullmatch(Path(part).stem) for part in file.parts)


def _is_extra(group: list[File], used: set[Path]) -> bool:
    """Tell whether a top-level file or folder is a helper, a test, a README or data."""
    top = group[0].parts[0]
    is_helper = any(file.content in used for file in group if len(file.parts) == 1)
    return is_helper or bool(_EXTRA.fullmatch(Path(top).stem)) or top.lower().endswith(_DATA)


def _natural_order(path: Path) -> list[tuple[str, int]]:
    parts = re.findall(r"(\D*)(\d{0,18})", str(path).lower())
    return [(text, int(number or -1)) for text, number in parts]
