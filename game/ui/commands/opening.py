"""Bringing a board in. Until it has been read whole, the old one is not touched."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.board import BoardError
from game.formats import OneIsOpenError, ReadOptions
from game.search.work import Work, finish
from game.state.course import SUFFIX
from game.state.open_board import OpenBoard
from game.state.start import read_open_board, read_open_folder
from game.state.task import in_background
from game.storage.files import documents_folder, folder_entries, is_folder, read_file
from game.ui import desktop
from game.ui.action import Action
from game.ui.commands.own_code import is_solution_name, offer_to_check
from game.ui.dialogs import NoDialogError, ask_for_file, ask_for_folder
from game.ui.popups import Menu, Prompt
from game.ui.window import Window

SHORT_TEXT = 50_000  # characters that are read within a frame
ENTRIES_A_PAGE = 24
NOT_BOARDS = (".png", ".gif", ".jpg", ".svg", ".pdf", ".zip")


def paste(window: Window) -> None:
    if not (text := desktop.pasted_text()).strip():
        # SDL gets nothing from an X11 program that sends a long text in several parts.
        raise BoardError(
            "No text came from the clipboard. Copy a board, then paste it here. "
            "If it is over 1 MB, save it as a file and open that."
        )
    open_text(window, text)


def open_text(
    window: Window, text: str | bytes, path: Path | None = None, open_value: int = 0
) -> None:
    work = _read(window, text, path, open_value)
    if len(text) <= SHORT_TEXT:
        finish(work)
    else:
        window.start_file_job("Reading the board…", work)


def open_file(window: Window, path: Path) -> None:
    window.start_file_job(f"Reading {path.name}…", _read_file(window, path))


def _read_file(window: Window, path: Path) -> Work[None]:
    if is_folder(path):
        read = partial(read_open_folder, path, ReadOptions(in_window=True))
        _show(window, *(yield from in_background(read)))
        return
    text = yield from in_background(partial(read_file, path))
    yield from _read(window, text, path, open_value=0)


def _read(window: Window, text: str | bytes, path: Path | None, open_value: int) -> Work[None]:
    moves = window.session.board.moves
    options = ReadOptions(open_value=open_value, default_moves=moves, in_window=True)
    try:
        read = partial(read_open_board, text, path, options)
        opened, summary, notes = yield from in_background(read)
    except OneIsOpenError:
        again = Action("Read 1 as open", lambda window: open_text(window, text, path, 1))
        why = (
            "Both endpoints stand on a 1, which here means a barrier. Some puzzles use 1 for open."
        )
        window.show(Prompt("Does 1 mean open?", why, [again]))
        return
    except BoardError as error:
        if path and is_solution_name(path):
            offer_to_check(window, path, str(error))
            return
        what = path.name if path else "that text"
        raise BoardError(f"Can't read a board from {what}. {error}") from error
    if path and window.autosave.store.holds(path):
        opened, summary, notes = window.autosave.resume(opened), "", []
    _show(window, opened, summary, notes)


def _show(window: Window, opened: OpenBoard, summary: str, notes: list[str]) -> None:
    window.end_gesture()
    window.session.open(opened)
    window.report_reading(summary, notes)


def choose_and_open(window: Window) -> None:
    _choose(window, "a file", partial(ask_for_file, "Open a board or a course"))


def choose_and_open_folder(window: Window) -> None:
    _choose(window, "a folder", partial(ask_for_folder, "Open a folder of lessons"))


def _choose(window: Window, what: str, ask: Callable[[Path], Work[Path | None]]) -> None:
    def work() -> Work[None]:
        folder = window.folder or documents_folder()
        try:
            path = yield from ask(folder)
        except NoDialogError:
            _browse(window, folder)
            return
        if path:
            window.folder = path.parent
            window.rename_file_job(f"Reading {path.name}…")
            yield from _read_file(window, path)

    window.start_file_job(f"Choose {what} in the dialog.", work())


def _browse(window: Window, folder: Path, first: int = 0) -> None:
    """A menu of a folder's files, for a desktop that has no dialog."""

    def entry(path: Path) -> Action:
        if is_folder(path):
            return Action(path.name + os.sep, lambda window: _browse(window, path))
        return Action(path.name, lambda window: open_file(window, path))

    paths = [path for path in folder_entries(folder) if path.suffix.lower() not in NOT_BOARDS]
    rest = first + ENTRIES_A_PAGE
    window.folder = folder
    entries: list[Action | str] = [f"Open from {folder}"]
    entries.append(
        Action("Up one folder", lambda window: _browse(window, folder.absolute().parent))
    )
    if any(path.suffix.lower() == SUFFIX for path in paths):
        entries.append(Action("This folder, as a course", lambda window: open_file(window, folder)))
    entries += ["", *map(entry, paths[first:rest])]
    if len(paths) > rest:
        entries.append(Action("More…", lambda window: _browse(window, folder, rest)))
    window.show(Menu(entries, "board_menu"))
