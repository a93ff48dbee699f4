"""What goes into and comes out of a reader."""

from dataclasses import dataclass

from game.board import KNIGHT, Board, MoveSet, Square


@dataclass(frozen=True)
class Lesson:
    """The lesson keys of a `.knight` file, as written. A missing key is empty."""

    title: str = ""
    question: str = ""
    explanation: str = ""
    method: str = ""
    view: str = ""
    compare: str = ""


@dataclass(frozen=True)
class Document:
    board: Board
    lesson: Lesson | None = None
    unknown_keys: tuple[tuple[str, str], ...] = ()  # kept so that saving loses nothing


@dataclass(frozen=True)
class ReadOptions:
    """What the user said besides the text. `source`, `destination` and `moves` overrule it."""

    source: Square | None = None
    destination: Square | None = None
    moves: MoveSet | None = None
    open_value: int = 0
    default_moves: MoveSet = KNIGHT
    in_window: bool = False  # the window can start on any open square; `solve` has to ask


@dataclass(frozen=True)
class Reading:
    document: Document
    form: str
    notes: tuple[str, ...] = ()  # what was assumed, as whole sentences
    whole: bool = False  # saving what was read over the text would lose nothing but layout
    line: int = 1  # where it starts, in a text of several lessons
