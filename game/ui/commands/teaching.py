"""Actions for predictions, lessons and looking into the answer."""

from collections.abc import Callable

from game.state import presenting
from game.state.modes.predict import Predict
from game.state.session import Session
from game.state.tree import why_no_tree
from game.ui.action import Action, Groups
from game.ui.commands.practising import TRY
from game.ui.window import Window


def _why_not_paths(window: Window) -> str:
    session = window.session
    if session.view.rival:
        return "In Compare each method shows the path that it found."
    if not session.view.method.same_as_bfs:
        return "This method shows the path that it found. BFS shows the others."
    if not session.shows_answer:
        return "The shortest paths show once a correct search reaches its answer."
    if session.answer.distance < 0:
        return "There is no path."
    return "There is only one shortest path." if session.answer.path_count == 1 else ""


def _turn_path(label: str, direction: int, key: str) -> Action:
    return Action(
        label,
        lambda window: window.session.answer.turn(direction),
        (key,),
        f"{label} shortest path",
        why_not=_why_not_paths,
        repeats=True,
    )


def _expand(label: str, tip: str) -> Action:
    def toggle(window: Window) -> None:
        window.session.answer.expanded ^= True

    return Action(label, toggle, tip=tip, is_on=lambda window: window.session.answer.expanded)


def _turn_lesson(label: str, direction: int, icon: str = "") -> Action:
    def why_not(window: Window) -> str:
        there = presenting.has_lesson(window.session, direction)
        return "" if there else f"There is no {label.lower()}."

    return Action(
        label,
        lambda window: presenting.turn_lesson(window.session, direction),
        why_not=why_not,
        icon=icon,
    )


def _clicker(press: Callable[[Session], None]) -> Callable[[Window], None]:
    def run(window: Window) -> None:
        press(window.session)
        if window.is_presenting:
            window.presenter.rest()
            window.controls.focus = None

    return run


GROUPS: Groups = {
    "panel top": {
        "try": TRY,
        "predict": Action(
            "Predict",
            lambda window: window.session.toggle(Predict),
            ("P",),
            "Predict the next layer",
            is_on=lambda window: isinstance(window.session.mode, Predict),
        ),
    },
    "method menu": {
        "tree": Action(
            "The board as a graph",
            lambda window: window.session.show_tree(not window.session.view.tree),
            ("G",),
            why_not=lambda window: why_no_tree(window.session.board),
            is_on=lambda window: window.session.view.tree,
        ),
    },
    "ways out": {
        "stop_comparing": Action(
            "Stop comparing", lambda window: window.session.compare_with(None), icon="cross"
        ),
        "hide_tree": Action(
            "Close the graph", lambda window: window.session.show_tree(False), icon="cross"
        ),
    },
    # A report asks for these by name, when they apply.
    "offered": {
        "next_path": _turn_path("Next", 1, "N"),
        "previous_path": _turn_path("Previous", -1, "Shift+N"),
        "all_paths": _expand("Show all", "Every square and jump that lies on a shortest path"),
        "explain": _expand("Show why", "What each side can reach, and the barriers in between"),
        "check": Action("Check", lambda window: window.session.mode.step_forward()),
        "next_layer": Action("Next layer", lambda window: window.session.mode.step_forward()),
        "see_answer": Action("See the answer", lambda window: window.session.mode.step_forward()),
        "previous_lesson": _turn_lesson("Previous lesson", -1, "back"),
        "next_lesson": _turn_lesson("Next lesson", 1),
        "own_board": Action("Back to my board", lambda window: window.session.go_to_own_board()),
    },
    "clicker keys": {
        "page_down": Action(
            "Step, then the next lesson",
            _clicker(presenting.page_down),
            ("PageDown",),
        ),
        "page_up": Action(
            "Step back, then a lesson back",
            _clicker(presenting.page_up),
            ("PageUp",),
        ),
    },
}
