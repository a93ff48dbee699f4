"""From what the user asked for, or left last time, to the first board."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from game.board import KNIGHT, Board, edits, name_of, presets
from game.formats import Document, ReadOptions, read_course
from game.state.autosave import Autosave, restored
from game.state.course import Course
from game.state.course_files import course_of, read_folder
from game.state.lessons import lesson_board, lesson_faults, lesson_named
from game.state.open_board import OpenBoard
from game.state.own_code.checker import SolutionFile
from game.state.own_file import OwnFile
from game.state.session import Session
from game.state.wording import counted, size_of
from game.storage.assets import is_bundled
from game.storage.board_store import BoardStore
from game.storage.files import data_folder, digest_of
from game.storage.settings import Settings, settings_file


@dataclass(frozen=True)
class Request:
    text: bytes | None = None
    path: Path | None = None  # of the text or, with none, of a folder of lessons
    lesson: str | None = None
    size: tuple[int, int] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    solution: Path | None = None


class StartUp(NamedTuple):
    session: Session
    settings: Settings
    autosave: Autosave
    summary: str  # of the text that was read, if any
    notes: list[str]  # what was assumed or went wrong
    solution: SolutionFile | None = None


def read_open_board(
    text: bytes | str, path: Path | None, options: ReadOptions
) -> tuple[OpenBoard, str, list[str]]:
    """The board or a course's first, a sentence on what was read, and notes on what was assumed."""
    readings = read_course(text, options)
    if len(readings) > 1:
        if options.default_moves != KNIGHT:  # a course means the same whatever was on show
            readings = read_course(text, replace(options, default_moves=KNIGHT))
        return _first_lesson(*course_of(readings, path))
    reading = readings[0]
    own_file = None
    if path and reading.whole and not is_bundled(path):
        own_file = OwnFile(path, digest_of([text.encode() if isinstance(text, str) else text]))
    opened = replace(restored(reading.document), origin=path, own_file=own_file, only_copy=not path)
    board = opened.board
    summary = (
        f"Read {size_of(board)} from {path.name if path else reading.form}: source "
        f"{name_of(board.source)}, destination {name_of(board.destination)}, "
        f"{board.moves.label.lower()}."
    )
    return opened, summary, [*reading.notes, *lesson_faults(opened)]


def read_open_folder(folder: Path, options: ReadOptions) -> tuple[OpenBoard, str, list[str]]:
    return _first_lesson(*read_folder(folder, options))


def _first_lesson(course: Course, notes: list[str]) -> tuple[OpenBoard, str, list[str]]:
    summary = f"Read {counted(len(course), 'lesson')}. PageDown and PageUp go through the course."
    return lesson_board(1, course), summary, notes


def start_session(request: Request) -> StartUp:
    # What was asked for comes first, so that bad input ends the program with nothing touched.
    asked: OpenBoard | None = None
    summary = ""
    notes: list[str] = []
    if request.text is not None:
        asked, summary, notes = read_open_board(request.text, request.path, request.options)
    elif request.path is not None:
        asked, summary, notes = read_open_folder(request.path, request.options)
    elif request.lesson is not None:
        asked = lesson_named(request.lesson)
    elif request.size:
        asked = OpenBoard(Document(Board.empty(*request.size)))
    asked = asked and _adjusted(asked, request)

    store = BoardStore(data_folder())
    store.remove_leftovers()
    document, store_notes = store.load_current()
    settings, settings_notes = settings_file(store.folder).load()
    last = restored(document) if document else OpenBoard(Document(presets.starter()))
    autosave = Autosave(store, settings)
    if document:
        last = autosave.resume(last)
    autosave.assume_saved(last)
    if asked and request.path and store.holds(request.path):
        asked, notes = autosave.resume(asked), []
    session = Session(last)
    session.playback.chosen_speed = settings.speed
    solution = None
    if request.solution:
        solution = SolutionFile(request.solution, request.options.moves, keeps_board=bool(asked))
        # Then --moves says what the code solves, and leaves the last board alone.
        request = replace(request, options=replace(request.options, moves=None))
    if (first := asked or _adjusted(last, request)) is not last:
        session.open(first)
    notes = [*store_notes, *settings_notes, *notes]
    return StartUp(session, settings, autosave, summary, notes, solution)


def _adjusted(opened: OpenBoard, request: Request) -> OpenBoard:
    """Apply the flags that a reader has not."""
    board, options = opened.board, request.options
    if request.size:
        board = edits.resized(board, *request.size)
    board = replace(
        board,
        source=options.source or board.source,
        destination=options.destination or board.destination,
        moves=options.moves or board.moves,
    )
    return opened if board == opened.board else opened.edited_to(board)
