"""Opening and pasting boards. The old board stays until the new one has been read completely."""

from argparse import Namespace
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from game.board import Board, UserError, edits
from game.core.open_board import OpenBoard
from game.core.opening import Opening, opening_of, read_open_board, read_open_folder
from game.formats import Document, Reading, ReadOptions, UnsureError
from game.search.work import Work, finish, in_background
from game.storage.files import is_folder, read_file
from game.window import desktop
from game.window.actions.file_choice import choose_and_read
from game.window.board_question import BoardQuestion
from game.window.window import Window

CHARACTERS_READ_IN_A_FRAME = 50_000


def paste(window: Window) -> None:
    text = desktop.pasted_text()
    if not text.strip():
        # SDL gets nothing from an X11 program that sends a long text in several parts.
        raise UserError(
            "There is no text on the clipboard. Copy a board, and then paste it here. "
            "If the board is over 1 MB, save it as a file and open the file."
        )
    open_text(window, text)


def open_text(window: Window, text: str) -> None:
    work = _read(window, text, path=None)
    if len(text) <= CHARACTERS_READ_IN_A_FRAME:
        finish(work)
    else:
        window.start_file_job("Reading the board…", work)


def open_file(window: Window, path: Path) -> None:
    window.start_file_job(f"Reading {path.name}…", _read_file(window, path))


def _read_file(window: Window, path: Path) -> Work[None]:
    if is_folder(path):
        read = partial(read_open_folder, path, ReadOptions(in_window=True))
        opening = yield from in_background(read)
        _open_and_report(window, opening)
        return
    text = yield from in_background(partial(read_file, path))
    yield from _read(window, text, path)


def _read(window: Window, text: str | bytes, path: Path | None) -> Work[None]:
    """Open the board in `text`, or ask if it is ambiguous. Pasted text has no `path`."""
    options = ReadOptions(default_moves=window.session.board.moves, in_window=True)
    try:
        board_and_notes = yield from in_background(partial(read_open_board, text, path, options))
    except UnsureError as ambiguity:
        _ask_about_board(window, ambiguity, path)
    except UserError as error:
        if path and any(plugin.handle_file(window, path, str(error)) for plugin in window.plugins):
            return  # A plugin has opened it, as a student's solution for example.
        what = path.name if path else "that text"
        raise UserError(f"Can't read a board from {what}. {error}") from error
    else:
        _open_and_report(window, board_and_notes)


def _ask_about_board(window: Window, ambiguity: UnsureError, path: Path | None) -> None:
    def accept(reading: Reading) -> None:
        _open_and_report(window, opening_of(reading, path))

    window.show(BoardQuestion(ambiguity, accept))


def _open_and_report(window: Window, opening: Opening) -> None:
    summary, notes = _open(window, opening)
    window.say_what_was_read(summary, notes)


def _open(window: Window, opening: Opening) -> tuple[str, list[str]]:
    """Open a board, and return a summary and notes for the user. An autosaved board has none."""
    opened, summary, notes = opening
    if opened.origin and window.autosave.holds(opened.origin):
        opened = window.autosave.resume(opened)
        summary = ""
        notes = []
    window.end_gesture()
    window.session.open(opened)
    return summary, notes


def choose_and_open(window: Window, is_folder: bool = False) -> None:
    title = "Open a folder of lessons" if is_folder else "Open a board or a course"
    choose_and_read(window, title, partial(_read_file, window), is_folder=is_folder)


@dataclass(frozen=True)
class Request:
    """What the command line asks for."""

    text: bytes | None = None
    path: Path | None = None  # Where the text came from or, with no text, a folder.
    size: tuple[int, int] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    flags: Namespace = field(default_factory=Namespace)  # The plugins look for their own here.


def open_request(window: Window, request: Request, notes: list[str]) -> None:
    """Open what the command line asks for. Show what was read, and the start-up `notes`."""
    board_before_plugins = window.session.opened
    for plugin in window.plugins:
        plugin.start(window, request.flags)  # A plugin's flag may open a lesson, for example.
    plugin_opened_a_board = window.session.opened is not board_before_plugins

    try:
        named_file = _read_named_file(request)  # It is None if the command names no file.
    except UnsureError as ambiguity:  # The text can be read in several ways.
        if not _can_ask_about(request):
            raise
        _ask_about_board(window, ambiguity, request.path)
        window.say_what_was_read(summary="", notes=notes)
        return

    summary = ""
    if named_file:
        summary, notes_on_file = _open(window, named_file)
        notes = [*notes, *notes_on_file]
    elif request.size and not plugin_opened_a_board:
        window.session.open(OpenBoard(Document(Board.empty(*request.size))))
    board = _with_flags(window.session.board, request)  # --size, --source, --destination, --moves
    if board != window.session.board:
        window.session.edit(board)
    window.say_what_was_read(summary, notes)


def _read_named_file(request: Request) -> Opening | None:
    if request.text is not None:
        return read_open_board(request.text, request.path, request.options)
    return read_open_folder(request.path, request.options) if request.path else None


def _can_ask_about(request: Request) -> bool:
    """The question about a board can't handle a folder, and it would lose these flags."""
    has_board_flags = request.options.source or request.options.destination or request.size
    return request.text is not None and not has_board_flags


def _with_flags(board: Board, request: Request) -> Board:
    options = request.options
    if request.size:
        board = edits.resized(board, *request.size)
    return replace(
        board,
        source=options.source or board.source,
        destination=options.destination or board.destination,
        moves=options.moves or board.moves,
    )
