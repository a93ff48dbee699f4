"""The bundled course and its groups, and the view in which a lesson asks to be opened."""

from functools import cache
from typing import NamedTuple

from game.activities.compare.graph import Graph
from game.activities.compare.proof import Proof
from game.activities.compare.race import Compare
from game.activities.lessons.slide import Slide
from game.activities.practice.predict import Predict
from game.activities.practice.try_it import Try
from game.board import UserError
from game.core.activity import Activity
from game.core.course import Course
from game.core.open_board import OpenBoard, lesson_board
from game.core.session import Session
from game.formats import SLIDE, Document, Lesson, read_board
from game.methods import BFS, METHODS
from game.runs.run import StepSize
from game.storage.files import lesson_files, read_file

# A lesson names one view. Where several are on show, the last of these counts.
VIEWS = ("layer", "all-paths", "square", "line", "predict", "try", "tree", "proof", SLIDE)
_STEP_SIZES = {"square": StepSize.SQUARE, "line": StepSize.LINE}
_VIEW_KINDS: dict[str, type[Activity]] = {
    "predict": Predict,
    "try": Try,
    "tree": Graph,
    "proof": Proof,
    SLIDE: Slide,
}

# This is the order of our course. The number in a file's name is only for `--lesson`.
GROUPS = {
    "The core": "maze queue in-order parents why-shortest maze-graph cost neighbours knight "
    "same-cost",
    "Knight puzzles": "moves near thin-wall thick-wall centre graph all-paths wave",
    "Mistakes": "stack late-marking hashed-key",
    "Faster searches": "both-ends a-star greedy manhattan",
    "LintCode": "611-open 611-blocked 630-open 630-blocked dp-by-rows",
}
GROUP_OF = {name: group for group, names in GROUPS.items() for name in names.split()}
NAMES = list(GROUP_OF)


@cache
def our_course() -> Course:
    files = lesson_files()
    lessons = (read_board(read_file(files[name])).document for name in NAMES)
    return Course(tuple(lessons), "Knight Path's lessons", is_bundled=True)


def lesson_named(name: str) -> OpenBoard:
    names = list(lesson_files())
    for number, known in enumerate(names, 1):
        if name.lower() in (known, str(number)):
            return lesson_board(NAMES.index(known) + 1, our_course())
    listed = "".join(f"\n  {number:2}  {known}" for number, known in enumerate(names, 1))
    raise UserError(f"There is no lesson {name!r}. Give one of these names or numbers:{listed}")


def comes_before_the_queue(opened: OpenBoard) -> bool:
    """Whether this is our first lesson, which has layers and no queue yet."""
    return bool(opened.course and opened.course.is_bundled and opened.lesson_number == 1)


def progress_key(number: int) -> str:
    """Return the key of a bundled lesson. It goes by the name, which outlasts the place."""
    return f"lesson {NAMES[number - 1]}"


def place_of(opened: OpenBoard) -> str:
    """Return where a lesson stands in its course. Ours are counted within their group."""
    course, number = opened.course, opened.lesson_number
    if not (course and number):
        return "Lesson"
    if not course.is_bundled:
        return f"Lesson {number} of {len(course)}"
    group = GROUP_OF[name := NAMES[number - 1]]
    names = GROUPS[group].split()
    return f"{group} · {names.index(name) + 1}/{len(names)}"


class LessonView(NamedTuple):
    """These are the lesson keys that say how a board opens. Each is empty for the usual."""

    method: str
    view: str
    compare: str

    def __str__(self) -> str:
        methods = (METHODS[name].label for name in (self.method or BFS.name, self.compare) if name)
        return " against ".join(methods) + (f", {self.view} view" if self.view else "")


def view_on_show(session: Session) -> LessonView:
    compare = session.find(Compare)
    is_on = {name: bool(session.find(kind)) for name, kind in _VIEW_KINDS.items()}
    is_on |= {
        "all-paths": session.answer.expanded and not compare,
        "square": session.step_size is StepSize.SQUARE,
    }
    is_on["line"] = session.step_size is StepSize.LINE
    view = next((name for name in reversed(VIEWS) if is_on.get(name)), "")
    method = "" if session.method is BFS else session.method.name
    return LessonView(method, view, compare.rival.name if compare else "")


def open_as_asked(session: Session) -> list[str]:
    """Set the view that the lesson on show asks for. Returns what of that can't be done."""
    lesson, faults = session.opened.lesson or Lesson(), []
    method, rival, name = lesson.method.lower(), lesson.compare.lower(), lesson.view.lower()
    methods, views = ", ".join(METHODS), ", ".join(VIEWS)
    if method and method not in METHODS:
        faults.append(f"The method {method[:40]!r} is not one of {methods}; using bfs.")
    if rival and rival not in METHODS:
        faults.append(f"There is no method {rival[:40]!r} to compare with. Give one of {methods}.")
    if name and name not in VIEWS:
        faults.append(f"The view {name[:40]!r} is not one of {views}; using layer.")

    chosen = METHODS.get(method, BFS)
    view: Activity | None = Compare(session, METHODS[rival]) if rival in METHODS else None
    if name == SLIDE:
        chosen, view = BFS, Slide(session)
    elif name in _VIEW_KINDS and (view or chosen is not BFS):
        faults.append(f"The view {name} works with bfs alone; using layer.")
    elif name in _VIEW_KINDS:
        view = _VIEW_KINDS[name](session)
    earlier, session.remarks = session.remarks, faults
    session.set_view(chosen, _STEP_SIZES.get(name, StepSize.LAYER), view)
    session.remarks = earlier
    session.answer.expanded = name == "all-paths"
    return faults


def view_of(document: Document) -> tuple[LessonView, list[str]]:
    """Return the view in which this lesson opens, and what of its keys can't be done."""
    session = Session(OpenBoard(document))
    faults = open_as_asked(session)
    return view_on_show(session), faults


def faults_in(course: Course) -> list[str]:
    return course.notes(lambda number: view_of(course.lessons[number - 1])[1])
