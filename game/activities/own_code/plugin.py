"""Actions for a user's own solution. Only these, and `--solution`, ever start one."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.activities.compare.plugin import why_not_compare
from game.activities.compare.race import compare_with
from game.activities.own_code.blocks import Finding, Source, Workbench
from game.activities.own_code.checker import (
    FROM_CHECK,
    Checker,
    Found,
    RunningCode,
    SolutionFile,
    read_solutions,
)
from game.activities.own_code.panel import LIT_LINE, finding, source, workbench
from game.board import UserError
from game.methods import BFS
from game.runs.report import cut_short
from game.search.work import Work, in_background
from game.storage.files import is_folder
from game.window import desktop
from game.window.action import Action, Groups, why_busy
from game.window.actions.file_choice import choose_and_read
from game.window.actions.playing import play_from_start
from game.window.plugin import Plugin, per_window
from game.window.popups import Menu, Prompt
from game.window.window import Window

if TYPE_CHECKING:
    from game.activities.own_code.run import OwnRun

TITLE = "Check my own code"
WARNING = (
    "This will run the file: a function in Python, Java or C++ that finds the fewest moves of a "
    "knight, of a king or through a maze, such as shortestPath(grid, source, destination). "
    "It runs again each time you save it. Choose only code that you trust."
)


@per_window
def checker_of(window: Window) -> Checker:
    return Checker(window.session)


def _offer(window: Window) -> None:
    choices = [Action("Choose a file to run…", _choose)]
    if found := checker_of(window).found:
        choices.append(Action(f"Run {cut_short(found.file.path.name, 24)}", _run_again))
    window.show(Prompt(TITLE, WARNING, choices))


def _run_again(window: Window) -> None:
    if found := checker_of(window).found:
        check_file(window, replace(found.file, keeps_board=False))


def _has_left_for_a_lesson(window: Window) -> bool:
    checker = checker_of(window)
    return bool(checker.found and not checker.code and window.session.opened.is_lesson)


def _offer_to_check(window: Window, path: Path, why_no_board: str) -> bool:
    """Offer to check code that was opened as a board. Enter alone never runs it."""
    from game.judge.languages import LANGUAGES

    if not any(path.suffix.lower() in language.suffixes for language in LANGUAGES.values()):
        return False
    run = Action("Run and check it", partial(check_file, file=checker_of(window).file_at(path)))
    cause = why_no_board.partition(". ")[0].removesuffix(".")  # The rest is advice on boards.
    text = (
        f"If {cut_short(path.name, 40)} is your solution, it can be checked. That runs the file, "
        f"so choose only code that you trust. It can't be opened as a board. {cause}."
    )
    window.show(Prompt("Check this code?", text, [run], is_risky=True))
    return True


def _choose(window: Window) -> None:
    checker = checker_of(window)
    folder = checker.found.file.path.parent if checker.found else None
    choose_and_read(
        window,
        "Choose a solution to run",
        lambda path: _read(window, checker.file_at(path)),
        folder,
    )


def check_file(window: Window, file: SolutionFile) -> None:
    window.start_file_job(f"Reading {file.path.name}…", _read(window, file))


def _read(window: Window, file: SolutionFile) -> Work[None]:
    from game.judge import why_no_sandbox

    if is_folder(file.path):
        raise UserError(f"{file.path} is a folder. Name one file in it.")
    if file.path not in checker_of(window).trusted and (why := why_no_sandbox()):
        _ask_for_trust(window, file, why)
        return
    found = yield from in_background(lambda: read_solutions(file))
    if len(found.solutions) > 1:
        _choose_solution(window, found)
    else:
        _start(window, found, 0)


def _ask_for_trust(window: Window, file: SolutionFile, why: str) -> None:
    def agree(window: Window) -> None:
        checker_of(window).trusted.add(file.path)
        check_file(window, file)

    text = (
        f"{cut_short(file.path.name, 40)} could read, change or send whatever you can, now and "
        f"each time that it is saved. {why}"
    )
    window.show(Prompt("Run it with no sandbox?", text, [Action("Run it", agree)], is_risky=True))


def _start(window: Window, found: Found, number: int) -> None:
    window.end_gesture()
    checker_of(window).start(found, number)


def _choose_solution(window: Window, found: Found) -> None:
    def entry(number: int) -> Action:
        solution, checker = found.solutions[number], checker_of(window)
        return Action(
            (solution.name or "Unnamed").removesuffix(f" (line {solution.line})"),
            partial(_start, found=found, number=number),
            is_on=lambda window: (
                found is checker.found and found.identity(number) == checker.chosen
            ),
            detail=f"{solution.language}, line {solution.line}",
        )

    count, name = len(found.solutions), cut_short(found.file.path.name, 24)
    heading = f"{name} has {count} solutions. Run which?"
    window.show(Menu([heading, *map(entry, range(count))], "my_code"))


def _other_solution(window: Window) -> None:
    if found := checker_of(window).found:
        _choose_solution(window, found)


def _choose_problem(window: Window, under: str) -> None:
    """Offer the bundled problems that could call the file's functions, and a teacher's file."""
    from game import judge
    from game.activities.own_code.verdicts import terms_of

    checker = checker_of(window)
    assert checker.found and checker.code
    file, current = checker.found.file, checker.code.submission.judged_by

    def entry(problem: judge.Problem) -> Action:
        return Action(
            terms_of(problem).capitalize(),
            partial(check_file, file=replace(file, problem=problem)),
            is_on=lambda window: problem == current,
            detail=cut_short(f"{problem.name}: {problem.call}", 70),
        )

    def read(path: Path) -> Work[None]:
        checker.problem = judge.load_problem(path)
        yield from _read(window, replace(file, problem=checker.problem))

    def choose_file(window: Window) -> None:
        choose_and_read(window, "Choose a problem's TOML file", read, file.path.parent)

    problems = dict.fromkeys([*checker.found.choices, *filter(None, [checker.problem])])
    heading, own = f"Check {checker.code.file_name} as", Action("A problem file…", choose_file)
    window.show(Menu([heading, *map(entry, problems), "", own], under))


def _run_of(window: Window) -> "OwnRun | None":
    running = window.session.find(RunningCode)
    return running.run if running and window.session.playback.ready else None


def _go_to_wrong_step(window: Window) -> None:
    if (run := _run_of(window)) and run.outcome.wrong:
        window.session.set_view()
        window.session.playback.jump(run.outcome.wrong.step)


def _lesson(window: Window) -> str:
    """Return the key of the action for the lesson on the code's mistake, which may not exist."""
    run = _run_of(window)
    return f"lesson {run and run.lesson}"


def _copy_call(window: Window) -> None:
    if run := _run_of(window):
        desktop.copy_text(run.outcome.call)
        window.say("Copied. Paste it inside a test or a main function.")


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
    "panel top": {
        "back_to_code": Action("Back to my code", _run_again, is_shown=_has_left_for_a_lesson)
    },
    "offered": {
        "stop_code": Action("Stop running my code", _stop, icon="cross"),
        "cancel_check": Action("Cancel", _stop, tip="Stop running your code (Esc)"),
        "first_wrong": Action(
            "First wrong step",
            _go_to_wrong_step,
            tip="Go to the first line that did what no right search would (Enter)",
            is_primary=True,
        ),
        "code_lesson": Action(
            "Lesson on this",
            lambda window: window.actions[_lesson(window)].run(window),
            tip="Open the lesson on this mistake",
            why_not=lambda window: "" if _lesson(window) in window.actions else "There is none.",
        ),
        "copy_call": Action("Copy the call", _copy_call, tip="Copy this board as a call to paste"),
        "which_problem": Action(
            "Choose the problem…", partial(_choose_problem, under="which_problem"), is_primary=True
        ),
        "other_problem": Action(
            "Problem…",
            partial(_choose_problem, under="other_problem"),
            tip="Check it as another problem, or by a teacher's file",
        ),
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
            is_primary=True,
        ),
        "code_on_own_board": Action(
            "My board",
            lambda window: checker_of(window).show_on(window.session.own_board),
            tip="Run your code on the board that you had before",
            why_not=lambda window: "It is on show." * (window.session.opened.lent_by != FROM_CHECK),
        ),
        "other_solution": Action("Others", _other_solution, tip="The file's other solutions"),
    },
}


def _start_with(window: Window, flags: Namespace) -> None:
    checker = checker_of(window)
    if (name := getattr(flags, "problem", None)) is not None:
        from game.judge import load_problem

        checker.problem = load_problem(name)
    if path := getattr(flags, "solution", None):
        file = SolutionFile(path, flags.solution_moves, checker.problem, flags.keeps_board)
        check_file(window, file)


def _follow_step(window: Window) -> None:
    """At each step bring the lit line back into view, and pause if it is the first wrong one."""
    session, controls = window.session, window.controls
    place = session.find(RunningCode) and (session.run, session.playback.position)
    if place != window.kept.get(LIT_LINE):
        window.kept[LIT_LINE] = place
        controls.revealed, controls.scroll = LIT_LINE if place else None, 0
        run = _run_of(window)
        if run and not run.is_compared and run.is_at_wrong_step(session.playback.position):
            session.playback.playing = False


PLUGIN = Plugin(
    groups=GROUPS,
    blocks={Source: source, Finding: finding, Workbench: workbench},
    start=_start_with,
    follow=_follow_step,
    # The checker may open a board, which it must not do in the middle of a drag.
    tick=lambda window, seconds: window.gesture is None and checker_of(window).tick(seconds),
    close=lambda window: checker_of(window).close(),
    take_file=_offer_to_check,
)
