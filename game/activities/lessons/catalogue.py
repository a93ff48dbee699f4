"""The bundled course: its lessons' names, their order and their groups."""

from functools import cache

from game.board import UserError
from game.core.course import Course
from game.core.open_board import OpenBoard, lesson_board
from game.formats import read_board
from game.storage.files import lesson_files, read_file

# Our course, in order. The number in a file's name is only for `--lesson`.
GROUPS = {
    "The core": [
        "maze",
        "queue",
        "in-order",
        "parents",
        "why-shortest",
        "maze-graph",
        "cost",
        "neighbours",
        "knight",
        "same-cost",
        "summary",
    ],
    "DFS and Dijkstra": [
        "dfs",
        "dfs-tree",
        "bfs-in-mud",
        "dijkstra",
        "distance-improves",
        "distance-is-final",
        "a-star-in-mud",
        "dijkstra-summary",
    ],
    "Knight puzzles": [
        "moves",
        "near",
        "thin-wall",
        "thick-wall",
        "centre",
        "graph",
        "all-paths",
        "wave",
    ],
    "Mistakes": ["stack", "late-marking", "hashed-key"],
    "Faster searches": ["both-ends", "a-star", "greedy", "manhattan"],
    "LintCode": ["611-open", "611-blocked", "630-open", "630-blocked", "dp-by-rows"],
}
GROUP_OF = {name: group for group, names in GROUPS.items() for name in names}
NAMES = list(GROUP_OF)

# The lesson `same-cost` draws this path, which no method of ours would find.
SHORTER_KING_PATH = [(2, 0), (1, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6)]


@cache
def our_course() -> Course:
    files = lesson_files()
    lessons = (read_board(read_file(files[name])).document for name in NAMES)
    return Course(tuple(lessons), "Knight Path's lessons", is_bundled=True)


def lesson_named(name: str) -> OpenBoard:
    """Find one of our lessons by its name, or by the number of its file."""
    names = list(lesson_files())
    for number, known in enumerate(names, 1):
        if name.lower() in (known, str(number)):
            return lesson_board(NAMES.index(known) + 1, our_course())
    listed = "".join(f"\n  {number:2}  {known}" for number, known in enumerate(names, 1))
    raise UserError(f"There is no lesson {name!r}. Give one of these names or numbers:{listed}")


def bundled_name(opened: OpenBoard) -> str:
    """Return the name of the lesson that this is, if it is one of ours."""
    if opened.course and opened.course.is_bundled and opened.lesson_number:
        return NAMES[opened.lesson_number - 1]
    return ""


def group_of(number: int) -> str:
    """Return the group of our lesson at this place in the course, counted from 1."""
    return GROUP_OF[NAMES[number - 1]]


def progress_key(number: int) -> str:
    """Return the key of a bundled lesson. It goes by the name, which outlasts the place."""
    return f"lesson {NAMES[number - 1]}"


def place_in_course(opened: OpenBoard) -> str:
    """Return where a lesson stands in its course. Ours are counted within their group."""
    course = opened.course
    number = opened.lesson_number
    if not (course and number):
        return "Lesson"
    if not course.is_bundled:
        return f"Lesson {number} of {len(course)}"
    group = group_of(number)
    place = GROUPS[group].index(NAMES[number - 1]) + 1
    return f"{group} · {place}/{len(GROUPS[group])}"
