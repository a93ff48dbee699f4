"""What a user's own solution adds to the window: its buttons, its blocks and its flags."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.activities.own_code import actions
from game.activities.own_code.actions import checker_of
from game.activities.own_code.blocks import CodeButton, CodeView, Finding, Toolbar
from game.activities.own_code.checker import FROM_CHECK, RunningCode
from game.activities.own_code.files import SolutionFile
from game.activities.own_code.panel import CURRENT_LINE, code_view, finding, toolbar
from game.picture.lane import lane_height
from game.picture.style import Style
from game.window import desktop
from game.window.action import Action, Groups, why_busy
from game.window.actions.playing import play_from_start
from game.window.layout import Layout
from game.window.plugin import Plugin
from game.window.views.frame import ABOVE_LANE, MAX_LANE_SHARE, with_boards_and_panel
from game.window.window import Window

if TYPE_CHECKING:
    from game.activities.own_code.run import OwnRun

BESIDE_BFS = "compare_with_bfs"  # another activity's action, so it may be missing
PREVIOUS_STEP = "own code's previous step"  # a key in `Window.plugin_state`


def _run_of(window: Window) -> "OwnRun | None":
    running = window.session.find(RunningCode)
    if running and window.session.playback.is_ready:
        return running.run
    return None


def _has_left_for_a_lesson(window: Window) -> bool:
    checker = checker_of(window)
    return bool(checker.found and not checker.code and window.session.opened.is_lesson)


def _go_to_wrong_step(window: Window) -> None:
    run = _run_of(window)
    if run and run.outcome.wrong_step:
        window.session.set_view()
        window.session.playback.jump(run.outcome.wrong_step.trace_index)


def _lesson_action(window: Window) -> Action | None:
    """Return the action that opens the lesson on the code's mistake, if there is one."""
    run = _run_of(window)
    return window.actions.get(f"lesson {run.lesson}") if run else None


def _open_lesson(window: Window) -> None:
    if action := _lesson_action(window):
        action.run(window)


def _why_not_compare(window: Window) -> str:
    if BESIDE_BFS not in window.actions:
        return "The Compare feature is missing from your installation of Knight Path."
    return window.actions[BESIDE_BFS].why_not(window)


def _copy_call(window: Window) -> None:
    if run := _run_of(window):
        desktop.copy_text(run.outcome.call)
        window.say(
            "The clipboard now holds code that calls your function. "
            "Paste that code into a test or a main function."
        )


def _show_failing_board(window: Window) -> None:
    checker = checker_of(window)
    checker.show_on(checker.failing_board())


def _why_not_own_board(window: Window) -> str:
    is_from_check = window.session.opened.temporary_label == FROM_CHECK
    return "" if is_from_check else "The board that you drew is already shown."


def _stop(window: Window) -> None:
    checker_of(window).stop()
    opened = window.session.opened
    if opened.temporary_label == FROM_CHECK and not opened.is_edited:
        window.session.go_to_own_board()


CHECK_MY_CODE = Action(
    "Check my code…",
    actions.offer_to_start,
    tip="Test your own solution, and see the smallest board on which it fails",
    why_not=why_busy,
)
GROUPS: Groups = {
    "panel top": {
        "back_to_code": Action(
            "Back to my code", actions.run_again, is_shown=_has_left_for_a_lesson
        )
    },
    "offered": {
        "my_code": CHECK_MY_CODE,
        "stop_code": Action("Stop running my code", _stop, icon="cross"),
        "cancel_check": Action("Cancel", _stop, tip="Stop running your code (Esc)"),
        "new_solution": Action(
            "New solution…", actions.new_solution, tip="Create a file with starter code"
        ),
        "fill_empty_file": Action(
            "Add starter code…",
            actions.fill_empty_file,
            tip="Add starter code to this file: the problem, an example and a function to fill in",
            is_primary=True,
        ),
        "start_editing": Action("Open in my editor", actions.open_in_editor, is_primary=True),
        "edit_code": Action(
            "Edit",
            actions.open_in_editor,
            tip="Open the file in your editor. It is checked again each time you save it",
        ),
        "first_wrong": Action(
            "First wrong step",
            _go_to_wrong_step,
            tip=(
                "Go to the first step where your search does something wrong (Enter). "
                "The bug may be on a line that ran earlier"
            ),
            is_primary=True,
        ),
        "code_lesson": Action(
            "Open the lesson",
            _open_lesson,
            tip="Open the lesson about this mistake",
            why_not=lambda window: (
                "" if _lesson_action(window) else "There is no lesson about this mistake."
            ),
        ),
        "copy_call": Action(
            "Copy the call", _copy_call, tip="Copy code that calls your function on this board"
        ),
        "which_problem": Action(
            "Choose the problem…",
            partial(actions.choose_problem, button_key="which_problem"),
            is_primary=True,
        ),
        "other_problem": Action(
            "Problem…",
            partial(actions.choose_problem, button_key="other_problem"),
            tip="Choose another problem, or the file in which your teacher describes the problem",
        ),
        "replay_code": Action("Replay", play_from_start, tip="Watch your code run on this board"),
        "compare_code": Action(
            "Compare with BFS",
            lambda window: window.actions[BESIDE_BFS].run(window),
            tip="Run your code next to a correct BFS, one square at a time",
            why_not=_why_not_compare,
        ),
        "failing_board": Action(
            "Failing board",
            _show_failing_board,
            tip="Show the smallest board on which your code failed",
            is_primary=True,
        ),
        "code_on_own_board": Action(
            "My board",
            lambda window: checker_of(window).show_on(window.session.own_board),
            tip="Run your code on the board that you had before",
            why_not=_why_not_own_board,
        ),
        "other_solution": Action(
            "Other solutions", actions.other_solution, tip="Check another solution in the same file"
        ),
    },
}


def _start_with(window: Window, flags: Namespace) -> None:
    checker = checker_of(window)
    problem_name = getattr(flags, "problem", None)
    if problem_name is not None:
        from game.judge import load_problem

        checker.problem_from_user = load_problem(problem_name)
    if path := getattr(flags, "solution", None):
        file = SolutionFile(
            path, flags.solution_moves, checker.problem_from_user, flags.keeps_board
        )
        actions.check_file(window, file)


def _follow_step(window: Window) -> None:
    """After each step of the user's code, scroll to its line, and pause if the step is wrong."""
    session = window.session
    step = (session.run, session.playback.position) if session.find(RunningCode) else None
    if step == window.plugin_state.get(PREVIOUS_STEP):
        return
    window.plugin_state[PREVIOUS_STEP] = step
    window.controls.scroll = 0  # Forget any scrolling that the user did.
    window.controls.row_kept_in_view = CURRENT_LINE if step else None
    run = _run_of(window)
    if run and not run.is_compared and run.is_at_wrong_step(session.playback.position):
        session.playback.is_playing = False


def _arrange(window: Window, layout: Layout) -> Layout:
    """Put the queues' lanes under the board only, so that the code's panel has the full height."""
    running = window.session.find(RunningCode)
    is_panel_beside_board = layout.panel.left >= layout.boards.right
    if not (running and running.code.lane_count > 0 and is_panel_beside_board):
        return layout
    style = Style(scale=layout.panel_scale)
    lanes_height = _lanes_height(running, style)
    whole = layout.boards.union(layout.panel)
    if lanes_height > whole.h * MAX_LANE_SHARE:  # The board would be too small.
        return layout
    # Lay out the board and the panel above the lanes. Then stretch the panel down beside them.
    above_lanes = Rect(whole.topleft, (whole.w, whole.h - lanes_height - style.px(ABOVE_LANE)))
    upper = with_boards_and_panel(layout, window, above_lanes, panel_width=layout.panel.w)
    lane = Rect(upper.boards.x, whole.bottom - lanes_height, upper.boards.w, lanes_height)
    panel = Rect(upper.panel.topleft, (upper.panel.w, whole.h))
    return replace(upper, lane=lane, panel=panel)


def _lanes_height(running: RunningCode, style: Style) -> int:
    if running.run.is_compared:  # Two boards are shown, and one row under both is long enough.
        return lane_height(style)
    if running.code.lane_count == 1:  # A single queue can wrap onto a second row.
        return lane_height(style, rows=2)
    return running.code.lane_count * lane_height(style)


def _tick(window: Window, seconds: float) -> bool:
    # The checker may open a board, which it must not do in the middle of a drag.
    return window.gesture is None and checker_of(window).tick(seconds)


PLUGIN = Plugin(
    action_names=CodeButton,
    groups=GROUPS,
    menus={actions.PRACTICE_MENU: lambda window: [CHECK_MY_CODE]},
    blocks={Finding: finding, Toolbar: toolbar, CodeView: code_view},
    start=_start_with,
    on_change=_follow_step,
    tick=_tick,
    arrange=_arrange,
    close=lambda window: checker_of(window).close(),
    handle_file=actions.offer_to_check,
)
