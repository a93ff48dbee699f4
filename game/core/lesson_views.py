"""How a lesson's `method:`, `view:` and `compare:` keys set up a session, and the way back.

A view is a step size, such as "square", or an activity, such as the graph. Such an activity
registers itself here, from its `plugin.py`. A fault is a sentence that tells the lesson's author
about a key that can't be followed.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.activity import Activity
from game.core.course import Course
from game.core.open_board import OpenBoard
from game.core.session import Session
from game.formats import SLIDE, Document
from game.methods import BFS, METHODS, Method, default_method
from game.runs.run import StepSize

ALL_PATHS = "all-paths"
LONGEST_QUOTE = 40  # characters of a name that we don't know

# The views that need no activity.
_STEP_SIZES = {
    "layer": StepSize.LAYER,
    ALL_PATHS: StepSize.LAYER,
    "square": StepSize.SQUARE,
    "line": StepSize.LINE,
}


@dataclass
class _Registered:
    views: dict[str, type[Activity]] = field(default_factory=dict)
    methods: dict[str, tuple[str, ...]] = field(default_factory=dict)  # that each view works with
    make_comparison: Callable[[Session, Method], Activity] | None = None


_registered = _Registered()


def register_view(name: str, kind: type[Activity], methods: tuple[str, ...] = (BFS.name,)) -> None:
    """Have `view: name` start this activity, which works only with the methods of these names."""
    _registered.views[name] = kind
    _registered.methods[name] = methods


def register_comparison(make: Callable[[Session, Method], Activity]) -> None:
    """Have `compare: rival` start the activity that this makes."""
    _registered.make_comparison = make


def view_names() -> list[str]:
    return [*_STEP_SIZES, *_registered.views]


class LessonView(NamedTuple):
    """The lesson keys that say how a board opens. Each is empty for the usual."""

    method: str
    view: str
    compare: str

    def __str__(self) -> str:
        text = METHODS[self.method or BFS.name].label
        if self.compare:
            text += f" against {METHODS[self.compare].label}"
        if self.view:
            text += f", {self.view} view"
        return text


def view_on_show(session: Session) -> LessonView:
    is_usual = session.method is BFS and not session.board.has_mud
    method = "" if is_usual else session.method.name
    rival = session.rival.name if session.rival else ""
    return LessonView(method, _name_of_view(session), rival)


def _name_of_view(session: Session) -> str:
    """Return the `view:` key for what is on show. A lesson can name only one view."""
    for name, kind in _registered.views.items():
        if session.find(kind):
            return name
    if session.step_size is not StepSize.LAYER:
        return str(session.step_size.value)
    if session.answer.shows_details and not session.rival:
        return ALL_PATHS
    return ""


def open_as_asked(session: Session) -> list[str]:
    """Set the method and the view that the open lesson asks for, and return its faults."""
    lesson = session.opened.document.lesson_or_empty
    asked = LessonView(lesson.method.lower(), lesson.view.lower(), lesson.compare.lower())
    setup = _setup_for(session, asked)
    faults = [*_unknown_names(asked), *setup.faults]

    # `set_view` adds a remark for whatever the board can't take. Those count as faults instead.
    remark_count = len(session.remarks)
    session.set_view(setup.method, _STEP_SIZES.get(asked.view, StepSize.LAYER), setup.activity)
    faults += session.remarks[remark_count:]
    del session.remarks[remark_count:]

    wants_all_paths = asked.view == ALL_PATHS
    why_not_all_paths = session.answer.why_not_count_paths
    session.answer.shows_details = wants_all_paths and not why_not_all_paths
    if wants_all_paths and why_not_all_paths:
        faults.append(why_not_all_paths)
    return faults


class _Setup(NamedTuple):
    method: Method
    activity: Activity | None  # to start
    faults: tuple[str, ...] = ()  # if the keys conflict


def _setup_for(session: Session, asked: LessonView) -> _Setup:
    """Choose the method and the activity that a lesson's keys ask for."""
    if asked.view == SLIDE:  # it shows no board, so its `method:` and `compare:` are ignored
        is_installed = SLIDE in _registered.views
        return _Setup(BFS, activity=_registered.views[SLIDE](session) if is_installed else None)
    comparison = _comparison_with(asked.compare, session)  # an activity, or None
    if asked.view not in _registered.views:  # the view is only a step size, which suits any method
        method = METHODS.get(asked.method, default_method(session.board))
        return _Setup(method, activity=comparison)

    method = METHODS.get(asked.method, BFS)
    suitable_methods = _registered.methods[asked.view]
    if comparison or method.name not in suitable_methods:  # a view shows only one method
        names = " or ".join(suitable_methods)
        fault = (
            f"The view {asked.view} works only with the methods {names}. "
            "So the lesson shows one layer in each step instead."
        )
        return _Setup(method, activity=comparison, faults=(fault,))
    activity_class = _registered.views[asked.view]
    return _Setup(method, activity=activity_class(session))


def _comparison_with(rival: str, session: Session) -> Activity | None:
    if rival not in METHODS or _registered.make_comparison is None:
        return None
    return _registered.make_comparison(session, METHODS[rival])


def _unknown_names(asked: LessonView) -> list[str]:
    """Return a fault for each method or view that the lesson names and this program lacks."""
    methods = ", ".join(METHODS)
    views = ", ".join(view_names())
    faults = []
    if asked.method and asked.method not in METHODS:
        faults.append(
            f"The method {_quoted(asked.method)} is not one of {methods}. "
            "The lesson uses the default method instead."
        )
    if asked.compare and asked.compare not in METHODS:
        rival = _quoted(asked.compare)
        faults.append(
            f"The lesson asks to compare with {rival}, but there is no such method. "
            f"The methods are {methods}."
        )
    elif asked.compare and not _registered.make_comparison:
        faults.append(
            "The Compare feature is missing from your installation of Knight Path, so the method "
            f"{asked.compare} is not shown."
        )
    if asked.view and asked.view not in view_names():
        faults.append(
            f"The view {_quoted(asked.view)} is not one of {views}. "
            "So the lesson shows one layer in each step instead."
        )
    return faults


def _quoted(name: str) -> str:
    return repr(name[:LONGEST_QUOTE])


def view_of(document: Document) -> tuple[LessonView, list[str]]:
    """Return the view in which this lesson opens, and what of its keys can't be done."""
    session = Session(OpenBoard(document))
    faults = open_as_asked(session)
    return view_on_show(session), faults


def faults_in(course: Course) -> list[str]:
    def faults_in_lesson(number: int) -> list[str]:
        _, faults = view_of(course.lessons[number - 1])
        return faults

    return course.notes(faults_in_lesson)
