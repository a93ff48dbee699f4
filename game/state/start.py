"""From what the user asked for, or left last time, to the first board."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from game.board import Board, edits, name_of, presets
from game.formats import KNIGHT_FORM, Document, ReadOptions, read_board
from game.state.autosave import Autosave, restored
from game.state.lessons import lesson_faults, lesson_named
from game.state.open_board import OpenBoard
from game.state.session import Session
from game.state.wording import size_of
from game.storage.assets import is_bundled
from game.storage.board_store import BoardStore
from game.storage.files import data_folder
from game.storage.settings import Settings, load_settings


@dataclass(frozen=True)
class Request:
    text: bytes | None = None
    path: Path | None = None
    lesson: str | None = None
    size: tuple[int, int] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True)
class StartUp:
    session: Session
    settings: Settings
    autosave: Autosave
    notes: list[str]


def read_open_board(
    text: bytes | str, path: Path | None, options: ReadOptions
) -> tuple[OpenBoard, list[str]]:
    """The board, and sentences that say what was read and what was assumed."""
    reading = read_board(text, options)
    own_file = path if path and reading.form == KNIGHT_FORM and not is_bundled(path) else None
    opened = replace(restored(reading.document), origin=path, own_file=own_file, only_copy=not path)
    board = opened.board
    summary = (
        f"Read {size_of(board)} from {path.name if path else reading.form}: source "
        f"{name_of(board.source)}, destination {name_of(board.destination)}, "
        f"{board.moves.label.lower()}."
    )
    return opened, [summary, *reading.notes, *lesson_faults(opened)]


def start_session(request: Request) -> StartUp:
    # What was asked for comes first, so that bad input ends the program with nothing touched.
    asked: OpenBoard | None = None
    notes: list[str] = []
    if request.text is not None:
        asked, notes = read_open_board(request.text, request.path, request.options)
    elif request.lesson is not None:
        asked = lesson_named(request.lesson)
    elif request.size:
        asked = OpenBoard(Document(Board.empty(*request.size)))
    asked = asked and _adjusted(asked, request)

    store = BoardStore(data_folder())
    document, store_notes = store.load_current()
    settings, settings_notes = load_settings(store.folder)
    last = restored(document) if document else OpenBoard(Document(presets.starter()))
    session = Session(last)
    session.playback.chosen_speed = settings.speed
    if (first := asked or _adjusted(last, request)) is not last:
        session.open(first)
    autosave = Autosave(store, last, settings)
    return StartUp(session, settings, autosave, [*store_notes, *settings_notes, *notes])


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
