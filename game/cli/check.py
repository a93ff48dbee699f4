"""`knight-path check` tests solutions, shows where each fails, and grades a class."""

import argparse
import glob
import json
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from game.board import MOVE_SETS, UserError, counted
from game.cli import BAD_INPUT, SOME_FAILED
from game.cli.arguments import Parser, tell, tell_notes
from game.cli.terminal import command_line, show, side_by_side
from game.judge import Problem, Result, Verdict, check, printable, why_no_sandbox
from game.judge.finding.students import Collector, Student
from game.judge.grading import reports
from game.judge.grading.saving import OutputPaths, Saver
from game.judge.grading.sheets import GradedStudent
from game.judge.problems import BUNDLED, load_problem
from game.search.work import Work
from game.storage.files import is_file, is_folder, is_missing
from game.storage.outputs import was_written

MAX_AT_ONCE = 4  # each may take 1 GiB


def run(words: list[str]) -> int:
    args = _parser().parse_intermixed_args(words)
    # Being told to stop must clean up as Ctrl+C does.
    old_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory("", "knight-path-", ignore_cleanup_errors=True) as scratch:
            return _check(args, Path(scratch))
    finally:
        signal.signal(signal.SIGTERM, old_handler)


def _parser() -> Parser:
    description = "Test shortest-path solutions in Python, Java or C++ on many boards."
    parser = Parser("knight-path check", description)
    parser.add_argument(
        "solutions",
        nargs="+",
        metavar="SOLUTION|FOLDER|ZIP",
        help="a file of code, or a folder or zip with a class's submissions",
    )
    parser.add_argument(
        "--problem",
        metavar="NAME|FILE",
        help=(
            "the problem that the code was written for: a .toml file that describes it, or one "
            f"of {', '.join(BUNDLED)}"
        ),
    )
    parser.add_argument(
        "--moves",
        choices=MOVE_SETS,
        help="test with these moves instead of the moves that the problem gives",
    )
    parser.add_argument(
        "--json",
        action="store_true",
        help="print the results as JSON, with one object for each solution",
    )
    parser.add_argument(
        "--csv", type=Path, metavar="FILE", help="write every result to a CSV file, for you to read"
    )
    parser.add_argument(
        "--gradebook",
        type=Path,
        metavar="FILE",
        help="write a CSV file of scores, to import into Canvas or Moodle",
    )
    parser.add_argument(
        "--feedback",
        type=Path,
        metavar="FOLDER",
        help="write a feedback file for each student into this folder",
    )
    parser.add_argument(
        "--gradescope",
        type=Path,
        metavar="FILE",
        help="write Gradescope's results.json for one submission",
    )
    parser.add_argument(
        "--save",
        type=Path,
        metavar="FOLDER",
        help="save each board on which the code fails as a lesson in this folder",
    )
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace existing output files, even if edits or scores would be lost",
    )
    parser.add_argument(
        "--trust",
        action="store_true",
        help="run the code even if Knight Path can't protect your files from it",
    )
    return parser


def _check(args: argparse.Namespace, scratch: Path) -> int:
    """Find each student's code, grade it, and return the exit code. Zips unpack into `scratch`."""
    named_paths = (path for word in args.solutions for path in _expanded(word))
    paths = list(dict.fromkeys(named_paths))  # each only once
    problem = None if args.problem is None else load_problem(args.problem)

    def is_output(path: Path) -> bool:  # our own output must not be taken for a solution
        return was_written(path) or path in (args.feedback, args.save)

    moves = MOVE_SETS.get(args.moves)
    collector = Collector(scratch, moves, problem, is_output, on_note=tell_notes)
    students = collector.collect(paths, as_one=bool(args.gradescope))
    is_trusted = args.trust or _ask_for_trust(students)
    output_paths = OutputPaths(
        sheet=args.csv,
        gradebook=args.gradebook,
        gradescope=args.gradescope,
        feedback_folder=args.feedback,
        lesson_folder=args.save,
        force=args.force,
        title=problem.display_name if problem else "Knight Path",
    )
    never_overwrite = [*paths, Path(args.problem or "")]
    saver = Saver(output_paths, students, never_overwrite, tell_user=tell)

    is_class = len(students) > 1 or is_folder(paths[0])
    with_score = is_class or args.json or output_paths.shows_scores
    printer = _ResultPrinter(args, len(students), is_class)
    works = [_grade(student, is_trusted, with_score) for student in students]
    is_saved = _grade_and_save(works, printer, saver)
    printer.sum_up(problem)
    if not is_saved:
        return BAD_INPUT
    return 0 if printer.passed_count == len(printer.results) else SOME_FAILED


def _grade_and_save(
    works: list[Work[GradedStudent]], printer: "_ResultPrinter", saver: Saver
) -> bool:
    """Grade several students at a time, and return whether their results were saved."""
    try:
        with closing(side_by_side(works, min(os.cpu_count() or 1, MAX_AT_ONCE))) as finished:
            for index, graded in finished:
                printer.add(index, graded)
    finally:  # whatever stopped the run, what is finished is kept
        is_saved = bool(printer.graded_class) and saver.save(printer.graded_class)
        printer.show_the_rest()
    return is_saved


def _expanded(word: str) -> list[Path]:
    """Return the paths that a word matches, since Windows shells don't expand wildcards."""
    matches = sorted(glob.glob(word)) if is_missing(Path(word)) else []  # noqa: PTH207
    return [Path(each) for each in matches or [word]]


def _ask_for_trust(students: list[Student]) -> bool:
    """Return whether to run the code with no sandbox. Raise UserError if the user refuses."""
    files = {each.path for student in students for each in student.solutions if not each.refusal}
    why = why_no_sandbox() if files else ""
    if not why:  # there is a sandbox, or nothing to run
        return False
    what = counted(len(files), "file") if len(files) > 1 else printable(str(min(files)))
    risk = (
        f"{what} could read, change or send any of your files. "
        "Knight Path can't prevent that on this computer."
    )
    can_ask = sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
    if not can_ask:
        raise UserError(f"{risk} If you trust the code, add --trust to the command. {why}")
    print(f"{why}\n{risk}\nRun it anyway? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise UserError("Nothing was run.")
    return True


def _grade(student: Student, is_trusted: bool, with_score: bool) -> Work[GradedStudent]:
    results = []
    for solution in student.solutions:
        result = yield from check(replace(solution, is_trusted=is_trusted), with_score)
        results.append(result)
    return GradedStudent(student, results)


class _ResultPrinter:
    """Prints the results in the order of the class, even if a later student finishes first."""

    def __init__(self, args: argparse.Namespace, class_size: int, is_class: bool) -> None:
        self._args = args
        self._class_size = class_size
        self._is_class = is_class
        self._finished: dict[int, GradedStudent] = {}
        self._shown_count = 0

    @property
    def graded_class(self) -> list[GradedStudent]:
        return [self._finished[number] for number in sorted(self._finished)]

    @property
    def results(self) -> list[Result]:
        return [result for graded in self.graded_class for result in graded.results]

    @property
    def passed_count(self) -> int:
        return len([result for result in self.results if result.verdict is Verdict.PASSED])

    def add(self, number: int, graded: GradedStudent) -> None:
        self._finished[number] = graded
        if self._is_class and (self._args.json or not sys.stdout.isatty()):
            tell(f"checked {len(self._finished)} of {self._class_size}")
        while self._shown_count in self._finished:
            self._show(self._finished[self._shown_count].results)
            self._shown_count += 1

    def show_the_rest(self) -> None:
        if self._is_class and len(self._finished) < self._class_size:
            tell(
                f"stopped early: the results include only {len(self._finished)} "
                f"of {self._class_size} students"
            )
        for graded in self.graded_class[self._shown_count :]:
            self._show(graded.results)
        if self._args.json and self._finished:
            show(json.dumps(list(map(reports.as_json, self.results))))

    def sum_up(self, problem: Problem | None) -> None:
        """Say how many of a class passed, and warn if nobody wrote the problem's function."""
        results = self.results
        if self._is_class and not self._args.json:
            line = f"{self.passed_count} of {len(results)} passed"
            if len(results) > self._class_size:  # some student wrote several solutions
                line += f", from {counted(self._class_size, 'student')}"
            if self.passed_count < len(results) and not self._args.feedback:
                line += (
                    ". To see the board on which each solution fails, add --feedback FOLDER to "
                    "the command"
                )
            show(f"{line}.")
        any_solution_found = any(result.submission.name for result in results)
        if problem and self._class_size > 1 and not any_solution_found:
            tell(
                f"No submission has the function {problem.call}. "
                "Check that this is the function that you asked the students to write."
            )

    def _show(self, results: list[Result]) -> None:
        if self._args.json:
            return
        if self._is_class:
            show(*map(reports.as_line, results))
            return
        pages = [[*reports.as_page(result), *self._next_steps(result)] for result in results]
        show("\n\n".join("\n".join(page) for page in pages))

    def _next_steps(self, result: Result) -> Iterator[str]:
        """Yield sentences with commands that show the user more about this result."""
        path = result.submission.path
        flags = []
        if self._args.problem:
            flags += ["--problem", self._args.problem]
        if self._args.moves:
            flags += ["--moves", self._args.moves]
        # The window can't show a bug that needs earlier calls, or open a file that is inside a zip.
        fails_on_first_call = result.failure and not result.failure.earlier_boards
        can_watch = fails_on_first_call and is_file(path)
        # `command_line` gives None if a path has characters that are unsafe in a shell.
        if can_watch and (command := command_line("--solution", path, *flags)):
            yield f"To watch your code run on this board, use this command: {command}"
        if result.lesson and (command := command_line("--lesson", result.lesson)):
            yield f"To open the lesson about this mistake, use this command: {command}"
