"""From what the user asked for, or left last time, to the first page."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from game.board import Board, edits, name_of, presets
from game.formats import KNIGHT_FORM, Document, ReadOptions, read_board
from game.state.autosave import Autosave, restored
from game.state.lessons import lesson_faults, lesson_named
from game.state.page import Page
from game.state.session import Session
from game.state.wording import size_of
from game.storage.assets import is_bundled
from game.storage.files import data_folder
from game.storage.settings import Settings, load_settings
from game.storage.shelf import Shelf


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


def read_page(text: bytes | str, path: Path | None, options: ReadOptions) -> tuple[Page, list[str]]:
    """The page, and sentences that say what was read and what was assumed."""
    reading = read_board(text, options)
    own_file = path if path and reading.form == KNIGHT_FORM and not is_bundled(path) else None
    page = replace(restored(reading.document), origin=path, own_file=own_file, only_copy=not path)
    board = page.board
    summary = (
        f"Read {size_of(board)} from {path.name if path else reading.form}: source "
        f"{name_of(board.source)}, destination {name_of(board.destination)}, "
        f"{board.moves.label.lower()}."
    )
    return page, [summary, *reading.notes, *lesson_faults(page)]


def start_session(request: Request) -> StartUp:
    # What was asked for comes first, so that bad input ends the program with nothing touched.
    asked: Page | None = None
    notes: list[str] = []
    if request.text is not None:
        asked, notes = read_page(request.text, request.path, request.options)
    elif request.lesson is not None:
        asked = lesson_named(request.lesson)
    elif request.size:
        asked = Page(Document(Board.empty(*request.size)))
    asked = asked and _adjusted(asked, request)

    shelf = Shelf(data_folder())
    document, shelf_notes = shelf.load_current()
    settings, settings_notes = load_settings(shelf.folder)
    last = restored(document) if document else Page(Document(presets.starter()))
    session = Session(last)
    session.playback.chosen_speed = settings.speed
    if (first := asked or _adjusted(last, request)) is not last:
        session.open(first)
    autosave = Autosave(shelf, last, settings)
    return StartUp(session, settings, autosave, [*shelf_notes, *settings_notes, *notes])


def _adjusted(page: Page, request: Request) -> Page:
    """Apply the flags that a reader has not."""
    board, options = page.board, request.options
    if request.size:
        board = edits.resized(board, *request.size)
    board = replace(
        board,
        source=options.source or board.source,
        destination=options.destination or board.destination,
        moves=options.moves or board.moves,
    )
    return page if board == page.board else page.edited_to(board)
