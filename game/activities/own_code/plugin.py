"""Actions for a user's own solution. Only these, and `--solution`, ever start one."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from game.activities.compare.plugin import why_not_compare
from game.activities.compare.race import compare_with
from game.activities.own_code.checker import (
    FROM_CHECK,
    Checker,
    Found,
    RunningCode,
    SolutionFile,
    read_solutions,
)
from game.activities.own_code.panel import LIT_LINE, source
from game.board import BoardError
from game.core.report import Source
from game.core.wording import cut_short
from game.methods import BFS
from game.search.work import Work
from game.storage.files import is_folder
from game.window.action import Action, Groups, why_busy
from game.window.actions.file_choice import choose_and_read
from game.window.actions.playing import play_from_start
from game.window.plugin import Plugin, per_window
from game.window.popups import Menu, Prompt
from game.window.window import Window

TITLE = "Check my own code"
WARNING = (
    "This will run the file: your solution of LintCode 611 or 630, in Python, Java or C++. "
    "It runs again each time you save it. Choose only code that you trust."
)


@per_window
def checker_of(window: Window) -> Checker:
    return Checker(window.session)


def _offer(window: Window) -> None:
    choices = [Action("Choose a file to run…", _choose)]
    if found := checker_of(window).found:
        again = SolutionFile(found.file.path, found.file.moves)
        name = cut_short(again.path.name, 24)
        choices.append(Action(f"Run {name}", partial(check_file, file=again)))
    window.show(Prompt(TITLE, WARNING, choices))


def _offer_to_check(window: Window, path: Path, why_no_board: str) -> bool:
    """Offer to check code that was opened as a board. Enter alone never runs it."""
    from game.judge.languages import LANGUAGES

    if not any(path.suffix.lower() in language.suffixes for language in LANGUAGES.values()):
        return False
    run = Action("Run and check it", partial(check_file, file=SolutionFile(path)))
    cause = why_no_board.partition(". ")[0].removesuffix(".")  # the rest is advice on boards
    text = (
        f"If {cut_short(path.name, 40)} is your solution, it can be checked. That runs the file, "
        f"so choose only code that you trust. It can't be opened as a board. {cause}."
    )
    window.show(Prompt("Check this code?", text, [run], is_risky=True))
    return True


def _choose(window: Window) -> None:
    found = checker_of(window).found
    folder = found.file.path.parent if found else None
    choose_and_read(
        window, "Choose a solution to run", lambda path: _read(window, SolutionFile(path)), folder
    )


def check_file(window: Window, file: SolutionFile) -> None:
    window.start_file_job(f"Reading {file.path.name}…", _read(window, file))


def _read(window: Window, file: SolutionFile) -> Work[None]:
    if is_folder(file.path):
        raise BoardError(f"{file.path} is a folder. Name one file in it.")
    found = yield from read_solutions(file)
    if len(found.solutions) > 1:
        _choose_solution(window, found)
    else:
        _start(window, found, 0)


def _start(window: Window, found: Found, number: int) -> None:
    window.end_gesture()
    checker_of(window).start(found, number)


def _choose_solution(window: Window, found: Found) -> None:
    def entry(number: int) -> Action:
        solution = found.solutions[number]
        return Action(
            (solution.name or "Unnamed").removesuffix(f" (line {solution.line})"),
            partial(_start, found=found, number=number),
            is_on=lambda window: getattr(checker_of(window).code, "submission", None) is solution,
            detail=f"{solution.language}, line {solution.line}",
        )

    count, name = len(found.solutions), cut_short(found.file.path.name, 24)
    heading = f"{name} has {count} solutions. Run which?"
    window.show(Menu([heading, *map(entry, range(count))], "my_code"))


def _other_solution(window: Window) -> None:
    if found := checker_of(window).found:
        _choose_solution(window, found)


def _stop(window: Window) -> None:
    session = window.session
    checker_of(window).stop()
    if session.opened.lent_by == FROM_CHECK and not session.opened.edited:
        session.go_to_own_board()


GROUPS: Groups = {
    "menu bar": {
        "my_code": Action(
            "My code",
            _offer,
            tip="Run a solution of yours, to find the smallest board on which it fails",
            why_not=why_busy,
        )
    },
    "offered": {
        "stop_code": Action("Stop running my code", _stop, icon="cross"),
        "cancel_check": Action("Cancel", _stop, tip="Stop running your code (Esc)"),
        "replay_code": Action("Replay", play_from_start, tip="Watch your code run on this board"),
        "compare_code": Action(
            "Beside BFS",
            lambda window: compare_with(window.session, BFS),
            tip="Compare your code with BFS, a square at a time",
            why_not=why_not_compare,
        ),
        "failing_board": Action(
            "Failing board",
            lambda window: checker_of(window).show_on(checker_of(window).failing_board()),
            tip="The smallest board on which the check saw it fail",
        ),
        "code_on_own_board": Action(
            "My board",
            lambda window: checker_of(window).show_on(window.session.own_board),
            tip="Run your code on the board that you had before",
        ),
        "other_solution": Action("Others", _other_solution, tip="The file's other solutions"),
    },
}


def _start_with(window: Window, flags: Namespace) -> None:
    if path := getattr(flags, "solution", None):
        check_file(window, SolutionFile(path, flags.solution_moves, flags.keeps_board))


def _follow_lit_line(window: Window) -> None:
    """Bring the lit line back into view at each step, wherever the user had scrolled to."""
    session, controls = window.session, window.controls
    place = session.find(RunningCode) and (session.run, session.playback.position)
    if place != window.kept.get(LIT_LINE):
        window.kept[LIT_LINE] = place
        controls.revealed, controls.scroll = LIT_LINE if place else None, 0


PLUGIN = Plugin(
    groups=GROUPS,
    blocks={Source: source},
    start=_start_with,
    follow=_follow_lit_line,
    # The checker may open a board, which it must not do in the middle of a drag.
    tick=lambda window, seconds: window.gesture is None and checker_of(window).tick(seconds),
    close=lambda window: checker_of(window).close(),
    take_file=_offer_to_check,
)
