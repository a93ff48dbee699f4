"""A solution's file: reading it, noticing a save, and opening it in the user's own editor.

The judge is imported only once there is a file, so that the window starts without it.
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
POLLS_WHILE_MISSING = 8  # An editor that saves by renaming leaves a gap.
MOST_FILES_WATCHED = 200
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
    def __init__(self, path: Path, version: FileVersion) -> None:
        self.path = path
        self._reported = version
        self._seen = version
        self._polls_unchanged = 0
        self._seconds_to_poll = POLL_SECONDS

    def was_saved(self, seconds: float) -> bool:
        """Return True once for each change, when the file has stopped changing."""
        self._seconds_to_poll -= seconds
        if self._seconds_to_poll > 0:
            return False
        self._seconds_to_poll = POLL_SECONDS
        version = version_of(self.path)
        if version == self._seen:
            self._polls_unchanged += 1
        else:
            self._seen = version
            self._polls_unchanged = 0
        polls_needed = 1 if version else POLLS_WHILE_MISSING
        if version == self._reported or self._polls_unchanged < polls_needed:
            return False
        self._reported = version
        return True


@dataclass(frozen=True)
class SolutionFile:
    path: Path
    moves: MoveSet | None = None  # They overrule the problem's moves.
    problem: "Problem | None" = None  # Without one the judge goes by the code.
    keeps_board: bool = False  # A board was asked for too, so the failing one waits for a press.


@dataclass(frozen=True)
class FoundSolutions:
    """The solutions in a file, none of which has been run."""

    file: SolutionFile
    solutions: list["Submission"]
    choices: list["Problem"]  # These could call one of its functions, with 0 or 1 as open.
    versions: dict[Path, FileVersion]  # Of the file and its helpers.

    def identity(self, number: int) -> Identity:
        names = [(each.owners, each.function) for each in self.solutions]
        return *names[number], names[:number].count(names[number])


def read_solutions(file: SolutionFile) -> FoundSolutions:
    from game.judge import Submission, find_solutions

    if not is_file(file.path):  # Reading a pipe would never end.
        gone = Submission.refused(file.path, "The file no longer exists.")
        return FoundSolutions(file, [gone], [], {file.path: version_of(file.path)})
    # The first reading only finds the helpers. The one that counts comes after the versions, so
    # that no save falls in between.
    helpers = _helper_paths(find_solutions(file.path, file.moves, file.problem))
    versions = {path: version_of(path) for path in [file.path, *helpers][:MOST_FILES_WATCHED]}
    solutions = find_solutions(file.path, file.moves, file.problem)
    guessed = find_solutions(file.path, file.moves) if file.problem else solutions
    choices = []
    for solution in guessed:
        for problem in solution.choices:
            choices.append(problem)
            if problem.has_grid:
                choices.append(replace(problem, name=f"like {problem.name}", open=1 - problem.open))
    return FoundSolutions(file, solutions, choices, versions)


def _helper_paths(solutions: list["Submission"]) -> list[Path]:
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
        self._advice = ""

    def open(self, path: Path) -> None:
        """Raises UserError where no editor can be started."""
        path = path.absolute()
        self._advice = f"No editor could be started. Open {path} in your own editor."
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
            raise UserError(self._advice) from error

    def failure(self) -> str:
        """Return what to tell the user, once, if the editor has turned out not to start."""
        if self._process is None or self._process.poll() is None:
            return ""
        has_failed = self._process.returncode != 0
        self._process = None
        return self._advice if has_failed else ""


def _editor_named_by_user() -> list[str]:
    """Return the command in VISUAL or EDITOR, if it is known to open a window."""
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR", "")
    if sys.platform == "win32":
        command = command.replace("\\", "/")  # shlex would take a backslash for an escape.
    try:
        program, *flags = [command] if shutil.which(command) else shlex.split(command)
    except ValueError:
        return []
    name = Path(program).stem.lower()
    needs_terminal = name.startswith("emacs") and TERMINAL_FLAGS.intersection(flags)
    found = shutil.which(program)
    if not found or name not in WINDOWED_EDITORS.split() or needs_terminal:
        return []
    return [found, *flags]
