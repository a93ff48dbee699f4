"""Actions for a user's own solution. Only these, and `--solution`, ever start one."""

import os
from functools import partial
from pathlib import Path

from game.board import BoardError
from game.methods import BFS
from game.search.work import Work
from game.state.own_code.checker import Found, SolutionFile, read_solutions
from game.state.runs.choice import why_not_by_square
from game.state.text.field import TextField
from game.state.wording import cut_short
from game.storage.files import documents_folder, is_file, is_folder
from game.ui.action import Action, Groups, why_busy
from game.ui.dialogs import NoDialogError, ask_for_file
from game.ui.popups import Menu, Prompt
from game.ui.window import Window

TITLE = "Check my own code"
WARNING = (
    "This will run the file: your solution of LintCode 611 or 630, in Python, Java or C++. "
    "It runs again each time you save it. Choose only code that you trust."
)


def _offer(window: Window) -> None:
    choices = [Action("Choose a file to run…", _choose)]
    if found := window.checker.found:
        again = SolutionFile(found.file.path, found.file.moves)
        name = cut_short(again.path.name, 24)
        choices.append(Action(f"Run {name}", partial(check_file, file=again)))
    window.show(Prompt(TITLE, WARNING, choices))


def is_solution_name(path: Path) -> bool:
    from game.judge.languages import LANGUAGES

    return any(path.suffix.lower() in language.suffixes for language in LANGUAGES.values())


def offer_to_check(window: Window, path: Path, why_no_board: str) -> None:
    """For code that was opened as a board. Enter alone never runs it."""
    run = Action("Run and check it", partial(check_file, file=SolutionFile(path)))
    cause = why_no_board.partition(". ")[0].removesuffix(".")  # the rest is advice on boards
    text = (
        f"If {cut_short(path.name, 40)} is your solution, it can be checked. That runs the file, "
        f"so choose only code that you trust. It can't be opened as a board. {cause}."
    )
    window.show(Prompt("Check this code?", text, [run], is_risky=True))


def _choose(window: Window) -> None:
    def work() -> Work[None]:
        found = window.checker.found
        folder = found.file.path.parent if found else window.folder or documents_folder()
        try:
            path = yield from ask_for_file("Choose a solution to run", folder)
        except NoDialogError:
            _ask_for_path(window)
            return
        if path:
            yield from _read(window, SolutionFile(path))

    window.start_file_job("Choose a file in the dialog.", work())


def _ask_for_path(window: Window) -> None:
    """For a desktop that has no dialog."""
    field = TextField()

    def path_in(text: str) -> Path:
        return Path(os.path.expanduser(text.strip().strip("\"'")))  # noqa: PTH111 (never raises)

    run = Action("Run it", lambda window: check_file(window, SolutionFile(path_in(field.text))))
    prompt = Prompt(TITLE, WARNING, [run], text_field=field, placeholder="The file's path")
    prompt.why_not_text = lambda text: _why_no_file(path_in(text))
    window.show(prompt)


def _why_no_file(path: Path) -> str:
    if path == Path():  # which is what an empty text becomes
        return "Type the path of your solution's file."
    if is_folder(path):
        return "That is a folder. Name one file in it."
    return "" if is_file(path) else f"There is no file at {cut_short(str(path), 80)}."


def check_file(window: Window, file: SolutionFile) -> None:
    window.start_file_job(f"Reading {file.path.name}…", _read(window, file))


def _read(window: Window, file: SolutionFile) -> Work[None]:
    if reason := _why_no_file(file.path):
        raise BoardError(reason)
    found = yield from read_solutions(file)
    if len(found.solutions) > 1:
        _choose_solution(window, found)
    else:
        _start(window, found, 0)


def _start(window: Window, found: Found, number: int) -> None:
    if reason := _why_not_start(window):
        raise BoardError(reason)
    window.end_gesture()
    window.checker.start(found, number)


def _why_not_start(window: Window) -> str:
    if window.editor.is_open:
        return "A lesson can't run code. Close the course editor first."
    return window.session.why_not_change


def _choose_solution(window: Window, found: Found) -> None:
    def entry(number: int) -> Action:
        solution = found.solutions[number]
        return Action(
            (solution.name or "Unnamed").removesuffix(f" (line {solution.line})"),
            partial(_start, found=found, number=number),
            is_on=lambda window: getattr(window.checker.code, "submission", None) is solution,
            detail=f"{solution.language}, line {solution.line}",
        )

    count, name = len(found.solutions), cut_short(found.file.path.name, 24)
    heading = f"{name} has {count} solutions. Run which?"
    window.show(Menu([heading, *map(entry, range(count))], "method_menu"))


def _other_solution(window: Window) -> None:
    if window.checker.found:
        _choose_solution(window, window.checker.found)


def _stop(window: Window) -> None:
    session = window.session
    window.checker.stop()
    if session.opened.from_check and not session.opened.edited:
        session.go_to_own_board()


def _replay(window: Window) -> None:
    window.session.playback.jump(0)
    window.session.playback.toggle()


def why_not_compare(window: Window) -> str:
    code = window.session.view.own_code
    return (code.why_no_steps if code else "") or why_not_by_square(window.session.board)


OWN_CODE = Action(
    "My own code…",
    _offer,
    tip="Runs a file of yours, to find the smallest board on which it fails",
    why_not=lambda window: why_busy(window) or _why_not_start(window),
    is_on=lambda window: window.session.view.own_code is not None,
    detail="runs the file",
)

GROUPS: Groups = {
    "own code offered": {
        "stop_code": Action("Stop running my code", _stop, icon="cross"),
        "cancel_check": Action("Cancel", _stop, tip="Stop running your code (Esc)"),
        "replay_code": Action("Replay", _replay, tip="Watch your code run on this board"),
        "compare_code": Action(
            "Beside BFS",
            lambda window: window.session.compare_with(BFS),
            tip="Compare your code with BFS, a square at a time",
            why_not=why_not_compare,
        ),
        "failing_board": Action(
            "Failing board",
            lambda window: window.checker.show_on(window.checker.failing_board()),
            tip="The smallest board on which the check saw it fail",
        ),
        "code_on_own_board": Action(
            "My board",
            lambda window: window.checker.show_on(window.session.own_board),
            tip="Run your code on the board that you had before",
        ),
        "other_solution": Action("Others", _other_solution, tip="The file's other solutions"),
    },
}
