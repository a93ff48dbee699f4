"""Lessons: finding them, and turning their keys into a view."""

from dataclasses import replace

from game.board import BoardError
from game.methods import BFS, METHODS
from game.state.course import Course, our_course
from game.state.modes.mode import Edit
from game.state.modes.predict import Predict
from game.state.modes.try_it import Try
from game.state.open_board import OpenBoard
from game.state.view_options import ViewOptions
from game.storage.assets import lesson_files

VIEWS = {
    "layer": ViewOptions(),
    "square": ViewOptions(by_square=True),
    "predict": ViewOptions(mode=Predict),
    "try": ViewOptions(mode=Try),
    "all-paths": ViewOptions(all_paths=True),
    "tree": ViewOptions(tree=True),
}


def lesson_board(number: int, course: Course | None = None) -> OpenBoard:
    """Of our course, unless another is given. It has no file of its own for Save to replace."""
    course = course or our_course()
    return OpenBoard(course.lessons[number - 1], course.origin, course=course, lesson_number=number)


def lesson_named(name: str) -> OpenBoard:
    names = list(lesson_files())
    for number, known in enumerate(names, 1):
        if name.lower() in (known, str(number)):
            return lesson_board(number)
    listed = "".join(f"\n  {number:2}  {known}" for number, known in enumerate(names, 1))
    raise BoardError(f"There is no lesson {name!r}. Give one of these names or numbers:{listed}")


def view_of(opened: OpenBoard) -> tuple[ViewOptions, list[str]]:
    """What a lesson asks for and, for its author to read, what of that can't be done."""
    lesson, faults = opened.lesson, []
    if lesson is None:
        return ViewOptions(), []
    method, rival, name = lesson.method.lower(), lesson.compare.lower(), lesson.view.lower()
    methods, views = ", ".join(METHODS), ", ".join(VIEWS)
    if method and method not in METHODS:
        faults.append(f"The method {method[:40]!r} is not one of {methods}; using bfs.")
    if rival and rival not in METHODS:
        faults.append(f"There is no method {rival[:40]!r} to compare with. Give one of {methods}.")
    if name and name not in VIEWS:
        faults.append(f"The view {name[:40]!r} is not one of {views}; using layer.")
    view = VIEWS.get(name, ViewOptions())
    view = replace(view, method=METHODS.get(method, BFS), rival=METHODS.get(rival))
    view, remarks = view.fitted_to(opened.board)
    if (view.mode is not Edit or view.tree) and view.methods != (BFS,):
        remarks.append(f"The view {name} works with bfs alone; using layer.")
        view = replace(view, mode=Edit, tree=False)
    return view, faults + remarks


def lesson_faults(opened: OpenBoard) -> list[str]:
    return view_of(opened)[1]
