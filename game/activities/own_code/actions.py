"""The actions for starting a new solution, and for choosing a file and a problem.

A solution is a user's function that finds a shortest path, and a file may hold several. A problem
is an exercise, which says how that function is called and what it must return. Starter code goes
into `empty_file`, which is a file of the user's. If that is None, a new file is made.

Only `_start_checking` runs code. The judge is imported late, so that the window starts sooner.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.activities.own_code.checker import Checker
from game.activities.own_code.files import FoundSolutions, SolutionFile, read_solutions
from game.board import UserError
from game.runs.report import cut_short
from game.search.work import Work, in_background
from game.storage.files import documents_folder, is_folder, is_missing, read_file, write_file
from game.window.action import Action
from game.window.actions.file_choice import FileWork, choose_and_read, choose_and_write
from game.window.plugin import per_window
from game.window.popups import SEPARATOR, Entries, Menu, Prompt
from game.window.window import Window

if TYPE_CHECKING:
    from game.judge import Problem

PRACTICE_MENU = "practice_menu"
STARTER_LANGUAGES = {".py": "Python", ".java": "Java", ".cpp": "C++"}
WELCOME = (
    "Write a function in Python, Java or C++ that finds the shortest path. Knight Path tests it, "
    "and shows you where it goes wrong. Press “New solution” to get starter code.\n\nYou can "
    "also choose a file that you already have. Knight Path runs the file now, and again each "
    "time you save it, so choose only code that you trust."
)


@per_window
def checker_of(window: Window) -> Checker:
    return Checker(window.session)


def offer_to_start(window: Window) -> None:
    text = WELCOME
    choices = [Action("Choose a file…", _choose_file), Action("New solution…", new_solution)]
    if found := checker_of(window).found:
        text += f" The last file that you checked was {cut_short(found.file.path.name, 40)}."
        choices.append(Action("Run again", run_again))
    window.show(Prompt("Check my code", text, choices))


# Running a file.


def _choose_file(window: Window) -> None:
    def read(path: Path) -> Work[None]:
        return _read_and_check(window, checker_of(window).file_at(path))

    choose_and_read(window, "Choose a file of code to run", read, _folder_of_last_file(window))


def _folder_of_last_file(window: Window) -> Path | None:
    found = checker_of(window).found
    return found.file.path.parent if found else None


def run_again(window: Window) -> None:
    if found := checker_of(window).found:
        check_file(window, replace(found.file, keeps_board=False))


def offer_to_check(window: Window, path: Path, why_no_board: str) -> bool:
    """If a file that failed to open as a board is source code, offer to check it as a solution.

    `why_no_board` is the error from opening it. Return whether the offer was made.
    """
    from game.judge.languages import LANGUAGES

    if not any(path.suffix.lower() in language.suffixes for language in LANGUAGES.values()):
        return False
    run = Action("Run and check it", partial(check_file, file=checker_of(window).file_at(path)))
    # Keep only the error's first sentence. The rest is advice about boards.
    cause = why_no_board.partition(". ")[0].removesuffix(".")
    text = (
        f"{cut_short(path.name, 40)} can't be opened as a board. {cause}. "
        "If this file is your solution, Knight Path can check it. "
        "Knight Path must run the file to check it, so do this only with code that you trust."
    )
    window.show(Prompt("Check this code?", text, [run], is_risky=True))
    return True


def check_file(window: Window, file: SolutionFile) -> None:
    window.start_file_job(f"Reading {file.path.name}…", _read_and_check(window, file))


def _read_and_check(window: Window, file: SolutionFile) -> Work[None]:
    """Find the solutions in a file and start checking one. If there are several, ask which.

    If this computer has no sandbox to run code safely, first ask whether the user trusts the file.
    """
    from game.judge import why_no_sandbox

    if is_folder(file.path):
        raise UserError(f"{file.path} is a folder. Choose one file inside that folder.")
    is_trusted = file.path in checker_of(window).trusted
    if not is_trusted and (why := why_no_sandbox()):
        _ask_for_trust(window, file, why)
        return
    found = yield from in_background(lambda: read_solutions(file))
    if len(found.solutions) > 1:
        _choose_solution(window, found)
    else:
        _start_checking(window, found, number=0)


def _ask_for_trust(window: Window, file: SolutionFile, why: str) -> None:
    def agree(window: Window) -> None:
        checker_of(window).trusted.add(file.path)
        check_file(window, file)

    text = (
        f"{cut_short(file.path.name, 40)} will be able to read, change or send any of your files. "
        f"Knight Path will run it now, and again each time you save it. {why}"
    )
    window.show(Prompt("Do you trust this code?", text, [Action("Run it", agree)], is_risky=True))


def _start_checking(window: Window, found: FoundSolutions, number: int) -> None:
    window.end_gesture()
    checker_of(window).start(found, number)


def _choose_solution(window: Window, found: FoundSolutions) -> None:
    """Show a menu of the file's solutions, with a tick on the one that is being checked."""
    checker = checker_of(window)

    def entry(number: int) -> Action:
        solution = found.solutions[number]
        is_same_file = found is checker.found
        is_chosen = is_same_file and found.identity(number) == checker.chosen_solution
        # The entry's detail gives the line, so the label need not repeat it.
        label = (solution.name or "Unnamed").removesuffix(f" (line {solution.line})")
        return Action(
            label,
            partial(_start_checking, found=found, number=number),
            is_on=lambda window: is_chosen,
            detail=f"{solution.language}, line {solution.line}",
        )

    count = len(found.solutions)
    heading = (
        f"{cut_short(found.file.path.name, 24)} has {count} solutions. Choose the function to check"
    )
    entries = [entry(number) for number in range(count)]
    window.show(Menu([heading, *entries], button_key=PRACTICE_MENU))


def other_solution(window: Window) -> None:
    if found := checker_of(window).found:
        _choose_solution(window, found)


# Choosing a problem.


def choose_problem(window: Window, button_key: str) -> None:
    """Show a menu of the problems that the file could solve, under the button with this key.

    Choosing one checks the file again, against that problem. The last entry opens a problem file.
    """
    from game.judge import load_problem

    checker = checker_of(window)
    assert checker.found and checker.code
    file = checker.found.file
    current = checker.code.submission.problem

    def use_problem_file(path: Path) -> Work[None]:
        checker.problem_from_user = load_problem(path)
        yield from _read_and_check(window, replace(file, problem=checker.problem_from_user))

    entries: Entries = [f"Which problem was {checker.code.file_name} written for?"]
    for problem in checker.problems_to_offer():
        check = partial(check_file, file=replace(file, problem=problem))
        entries.append(_problem_entry(problem, check, is_chosen=problem == current))
    window.show(Menu([*entries, SEPARATOR, _problem_file_entry(use_problem_file)], button_key))


def _problem_entry(problem: "Problem", run: Callable[[Window], None], is_chosen: bool) -> Action:
    from game.activities.own_code.verdicts import problem_summary

    return Action(
        problem_summary(problem).capitalize(),
        run,
        is_on=lambda window: is_chosen,
        detail=cut_short(f"{problem.name}: {problem.call}", 70),
    )


def _problem_file_entry(read: FileWork) -> Action:
    def choose(window: Window) -> None:
        choose_and_read(window, "Choose a problem file (.toml)", read, _folder_of_last_file(window))

    return Action("Use a problem file…", choose)


# Starting a new solution.


def new_solution(window: Window, empty_file: Path | None = None) -> None:
    from game.judge.problems import BUNDLED, load_problem

    problem = checker_of(window).problem_from_user or load_problem(BUNDLED[0])
    _offer_starter(window, problem, empty_file)


def fill_empty_file(window: Window) -> None:
    if found := checker_of(window).found:
        new_solution(window, found.file.path)


def _offer_starter(window: Window, problem: "Problem", empty_file: Path | None) -> None:
    """Offer to write starter code for this problem: into `empty_file`, or else into a new file."""
    from game.activities.own_code.verdicts import problem_summary

    text = (
        "You will get a file with the problem, an example and a function to fill in. The file "
        "opens in your editor. Each time you save it, Knight Path runs it and shows the result "
        f"here.\n\nThe problem is {problem.display_name}: {problem_summary(problem)}."
    )
    if empty_file:  # Its suffix decides the language.
        fill = partial(_fill_with_starter, problem=problem, path=empty_file)
        choices = [Action("Create the file", fill)]
    else:
        text += "\nWhich language will you write in?"
        choices = [
            Action(language, partial(_create_starter_file, problem=problem, suffix=suffix))
            for suffix, language in STARTER_LANGUAGES.items()
        ]
    other = partial(_pick_starter_problem, current=problem, empty_file=empty_file)
    window.show(Prompt("New solution", text, [*choices, Action("Other problem…", other)]))


def _pick_starter_problem(window: Window, current: "Problem", empty_file: Path | None) -> None:
    """Show a menu of the bundled problems. Choosing one goes back to the offer of starter code."""
    from game.judge.problems import bundled_problems, load_problem

    def use_problem_file(path: Path) -> Work[None]:
        problem = yield from in_background(lambda: load_problem(path))
        _offer_starter(window, problem, empty_file)

    entries: Entries = ["Which problem do you want to solve?"]
    for problem in dict.fromkeys([*bundled_problems().values(), current]):  # Each only once.
        offer = partial(_offer_starter, problem=problem, empty_file=empty_file)
        entries.append(_problem_entry(problem, offer, is_chosen=problem == current))
    entries += [SEPARATOR, _problem_file_entry(use_problem_file)]
    window.show(Menu(entries, button_key=PRACTICE_MENU))


def _create_starter_file(window: Window, problem: "Problem", suffix: str) -> None:
    """Ask for a new file's name, write starter code into it, and open it in the user's editor."""
    from game.judge.starters.writing import write_starter

    def write(path: Path) -> Work[None]:
        write_starter(problem, path)
        yield from _check_and_open_in_editor(window, problem, path)

    def why_not(path: Path) -> str:
        if is_missing(path):
            return ""
        return f"{path} already exists. Choose another name for the new file."

    folder = _folder_of_last_file(window) or window.folder or documents_folder()
    suggested = folder / f"solution{suffix}"
    title = "Choose a name for the new file"
    choose_and_write(window, title, suggested, (suffix,), write, why_not, always_ask_for_name=True)


def _fill_with_starter(window: Window, problem: "Problem", path: Path) -> None:
    from game.judge.starters.writing import starter

    if read_file(path).decode("utf-8-sig", "replace").strip():
        raise UserError(f"{path.name} is no longer empty, so it was not changed.")
    write_file(path, [starter(problem, path).encode()])
    window.start_file_job(f"Reading {path.name}…", _check_and_open_in_editor(window, problem, path))


def _check_and_open_in_editor(window: Window, problem: "Problem", path: Path) -> Work[None]:
    yield from _read_and_check(window, SolutionFile(path, problem=problem))
    checker_of(window).editor.open(path)


def open_in_editor(window: Window) -> None:
    checker = checker_of(window)
    if checker.found:
        checker.editor.open(checker.found.file.path)
