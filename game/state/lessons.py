"""Lessons: finding them, and turning their keys into a view."""

from dataclasses import dataclass
from functools import cache

from game.board import RIGHT, BoardError
from game.formats import Document, read_board
from game.search.methods import BFS, METHODS, Method, TableMethod
from game.state.open_board import OpenBoard
from game.state.runs.choice import why_not_by_square, why_not_method
from game.storage.assets import lesson_files
from game.storage.files import read_file

VIEWS = ("layer", "square", "predict", "all-paths")


@dataclass(frozen=True)
class ViewOptions:
    method: Method = BFS
    by_square: bool = False
    predicting: bool = False
    all_paths: bool = False


@cache
def course() -> tuple[Document, ...]:
    return tuple(read_board(read_file(path)).document for path in lesson_files().values())


def lesson_board(number: int) -> OpenBoard:
    return OpenBoard(course()[number - 1], lesson_number=number)


def lesson_named(name: str) -> OpenBoard:
    names = list(lesson_files())
    for number, known in enumerate(names, 1):
        if name.lower() in (known, str(number)):
            return lesson_board(number)
    listed = "".join(f"\n  {number:2}  {known}" for number, known in enumerate(names, 1))
    raise BoardError(f"There is no lesson {name!r}. Give one of these names or numbers:{listed}")


def _keys(opened: OpenBoard) -> tuple[str, str]:
    lesson = opened.lesson
    method, view = (lesson.method, lesson.view) if lesson else ("", "")
    return method.lower() or BFS.name, view.lower() or VIEWS[0]


def view_of(opened: OpenBoard) -> ViewOptions:
    name, view = _keys(opened)
    method = METHODS.get(name, BFS)
    return ViewOptions(
        method, view == "square", view == "predict" and method is BFS, view == "all-paths"
    )


def lesson_faults(opened: OpenBoard) -> list[str]:
    """What a lesson asks for that can't be done, for its author to read."""
    (name, view), board = _keys(opened), opened.board
    faults = []
    if name not in METHODS:
        faults.append(f"The method {name[:40]!r} is not one of {', '.join(METHODS)}; using bfs.")
    elif isinstance(METHODS[name], TableMethod) and board.moves != RIGHT:
        faults.append(f"The method {name} needs the line 'moves: right'; using bfs.")
    elif reason := why_not_method(board, METHODS[name]):
        faults.append(f"Using bfs in place of {name}. {reason}")
    if view not in VIEWS:
        faults.append(f"The view {view[:40]!r} is not one of {', '.join(VIEWS)}; using layer.")
    elif view == "square" and (reason := why_not_by_square(board)):
        faults.append(f"Stepping by layer. {reason}")
    elif view == "predict" and name != BFS.name:
        faults.append("The view predict works with bfs only; using layer.")
    return faults
