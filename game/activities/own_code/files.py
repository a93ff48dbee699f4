"""A solution's file: reading it, noticing a save, and opening it in the user's own editor.

A file's version is a value that changes with each save. Its helpers are the other files that it
imports or includes. The judge is imported late, so that the window starts sooner.
"""

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from game.board import MoveSet, UserError
from game.storage.files import is_file

if TYPE_CHECKING:
    from game.judge import Problem, Submission

POLL_SECONDS = 0.25
POLLS_WHILE_MISSING = 8
MAX_FILES_WATCHED = 200
# Any other editor may need a terminal, which we can't give it.
WINDOWED_EDITORS = """atom bbedit clion code code-insiders codium cursor eclipse emacs emacsclient
    featherpad geany gedit gnome-text-editor gvim idea idle kate kwrite mate mousepad mvim notepad
    notepad++ open pluma pycharm subl sublime_text thonny xed zed"""
TERMINAL_FLAGS = {"-nw", "-t", "--tty", "--no-window-system"}  # For Emacs.
# On Windows, opening a program's source with its default application may run it.
SYSTEM_EDITORS = {"win32": ["notepad"], "darwin": ["open", "-t"]}

FileVersion = tuple[int, int, int, int] | None  # None while there is no such file.
# A solution's classes, its function and how many before it have both. Edits don't change these.
Identity = tuple[tuple[str, ...], str, int]


def version_of(path: Path) -> FileVersion:
    """Return a value that changes with each save, even one that replaces the file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class SaveWatcher:
    """Notices each save of one file, by looking at its version every `POLL_SECONDS`."""

    def __init__(self, path: Path, version: FileVersion) -> None:
        self.path = path
        self._last_reported = version
        self._last_seen = version
        self._polls_unchanged = 0
        self._seconds_to_poll = POLL_SECONDS

    def was_saved(self, seconds: float) -> bool:
        """Return True once for each save. `seconds` is the time since the last call.

        A change is reported only when the file has stopped changing, so it is never half written.
        """
        self._seconds_to_poll -= seconds
        if self._seconds_to_poll > 0:
            return False
        self._seconds_to_poll = POLL_SECONDS
        version = version_of(self.path)
        if version == self._last_seen:
            self._polls_unchanged += 1
        else:
            self._last_seen = version
            self._polls_unchanged = 0
        # Some editors delete the file for a moment as they save, so wait longer if it is missing.
        polls_needed = 1 if version else POLLS_WHILE_MISSING
        if version == self._last_reported or self._polls_unchanged < polls_needed:
            return False
        self._last_reported = version
        return True


@dataclass(frozen=True)
class SolutionFile:
    path: Path
    moves: MoveSet | None = None  # They overrule the problem's moves.
    problem: "Problem | None" = None  # Without one the judge goes by the code.
    keeps_board: bool = False  # The user chose a board, so a failing board must not replace it.


@dataclass(frozen=True)
class FoundSolutions:
    """The solutions in a file, none of which has been run."""

    file: SolutionFile
    solutions: list["Submission"]
    matching_problems: list["Problem"]
    versions: dict[Path, FileVersion]  # Of the file and its helpers.

    def identity(self, number: int) -> Identity:
        names = [(each.enclosing_classes, each.function_name) for each in self.solutions]
        return *names[number], names[:number].count(names[number])


def read_solutions(file: SolutionFile) -> FoundSolutions:
    """Find the solutions in a file without running them, and note the versions of its files."""
    from game.judge import Submission, find_solutions

    if not is_file(file.path):  # This also refuses a pipe, which could be read for ever.
        missing = Submission.refused(file.path, "The file no longer exists.")
        versions = {file.path: version_of(file.path)}
        return FoundSolutions(file, [missing], matching_problems=[], versions=versions)
    # The file is read once to find its helpers, and again after their versions are noted. So a
    # save at any moment is either included in the second reading or noticed later.
    helpers = _paths_of_helpers(find_solutions(file.path, file.moves, file.problem))
    watched = [file.path, *helpers][:MAX_FILES_WATCHED]
    versions = {path: version_of(path) for path in watched}
    solutions = find_solutions(file.path, file.moves, file.problem)
    # A menu lists every problem (exercise) that the code could be for. So if one problem has been
    # chosen, search again without that choice.
    for_any_problem = find_solutions(file.path, file.moves) if file.problem else solutions
    return FoundSolutions(file, solutions, _problems_matching(for_any_problem), versions)


def _problems_matching(solutions: list["Submission"]) -> list["Problem"]:
    """Return each problem that could call a solution, both with 0 and with 1 as an open square."""
    problems = []
    for solution in solutions:
        for problem in solution.problem_choices:
            problems.append(problem)
            if problem.is_given_grid:
                problems.append(
                    replace(problem, name=f"like {problem.name}", open_value=1 - problem.open_value)
                )
    return problems


def _paths_of_helpers(solutions: list["Submission"]) -> list[Path]:
    """Return the helpers, and then the files that would be helpers once they were written."""
    from game.judge.languages import LANGUAGES

    solution = solutions[0]
    if not solution.language:
        return []
    names = list(map(PurePosixPath, solution.helpers))
    for name, text in {"": solution.text, **solution.helpers}.items():
        names += LANGUAGES[solution.language].helper_names(text, PurePosixPath(name).parent)
    return [solution.path.parent / name for name in dict.fromkeys(names)]


class TextEditor:
    """The user's own editor, which goes on after the window has closed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._failure_message = ""

    def open(self, path: Path) -> None:
        """Open the file in a text editor, and don't wait for it. Raise UserError if none starts."""
        path = path.absolute()
        self._failure_message = f"No editor could be started. Open {path} in your own editor."
        command = _editor_named_by_user() or SYSTEM_EDITORS.get(sys.platform, ["xdg-open"])
        try:
            self._process = subprocess.Popen(
                [*command, path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise UserError(self._failure_message) from error

    def failure_to_start(self) -> str:
        """Return what to tell the user, once, if the editor has turned out not to start."""
        if self._process is None or self._process.poll() is None:
            return ""
        has_failed = self._process.returncode != 0
        self._process = None
        return self._failure_message if has_failed else ""


def _editor_named_by_user() -> list[str]:
    """Return the editor command in the environment variable VISUAL or EDITOR, split into words.

    Return [] if there is none, or if that editor might need a terminal.
    """
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR", "")
    if sys.platform == "win32":
        command = command.replace("\\", "/")  # shlex would take a backslash for an escape.
    try:
        # If the whole command names a program, don't split it. Its path may contain spaces.
        program, *flags = [command] if shutil.which(command) else shlex.split(command)
    except ValueError:  # The command is empty, or has an unclosed quote.
        return []
    name = Path(program).stem.lower()
    is_terminal_emacs = name.startswith("emacs") and TERMINAL_FLAGS.intersection(flags)
    has_own_window = name in WINDOWED_EDITORS.split() and not is_terminal_emacs
    full_path = shutil.which(program)
    return [full_path, *flags] if full_path and has_own_window else []
