"""Sends a board out: to a file, to the clipboard or as a picture.

`Work` is a generator that the window advances a little in each frame, so that it never freezes.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.board import UserError
from game.board.board import counted
from game.core.autosave import document_to_autosave
from game.core.open_board import OpenBoard, OwnFile, write_own_file
from game.core.session import Session
from game.formats import Document, course_parts, knight_parts, write_copy
from game.methods import default_method
from game.picture.style import LIGHT
from game.search.work import Work
from game.storage.files import documents_folder, is_bundled, is_same_file
from game.storage.outputs import remember
from game.window import desktop
from game.window.action import Action
from game.window.actions.file_choice import (
    FileWork,
    choose_and_write,
    has_changed_since,
    save_or_ask,
    write_or_ask_to_replace,
)
from game.window.popups import Prompt
from game.window.window import Window

if TYPE_CHECKING:
    from game.picture.figure import Figure

SUFFIXES = (".png", ".gif", ".svg", ".pdf")


def copy(window: Window) -> None:
    if not window.session.activity.has_board:
        raise UserError(window.session.why_locked)
    desktop.copy_text(write_copy(window.session.board))
    form = ".knight" if window.session.board.has_mud else "LintCode"
    window.say(f"The board was copied to the clipboard as {form} text.")


def save(window: Window) -> None:
    opened = _with_chosen_method(window.session)
    if own_file := _own_file(window, opened):
        window.start_file_job("Saving…", _save_to(window, opened, own_file.path))
    else:
        save_as(window)


def save_as(window: Window) -> None:
    save_to = partial(_save_to, window, _with_chosen_method(window.session))
    _choose_and_write(window, "Save the board", (".knight",), save_to)


def _with_chosen_method(session: Session) -> OpenBoard:
    """Return the open board, with the method that its file should name."""
    opened = session.opened
    is_default = session.method is default_method(session.board)
    name = "" if is_default else session.method.name
    return replace(opened, document=opened.document.with_method(name))


def _own_file(window: Window, opened: OpenBoard) -> OwnFile | None:
    return window.saved_to.get(opened.key, opened.own_file)


def _save_to(window: Window, opened: OpenBoard, path: Path) -> Work[None]:
    """Save the board to `path`. Ask first if that would overwrite somebody else's changes."""
    own_file = _own_file(window, opened)

    def why_keep_own() -> str:
        if own_file and own_file.was_changed():
            return has_changed_since(path, "board")
        return ""

    write = partial(_write_board, window, opened)
    own_path = own_file.path if own_file else None
    yield from save_or_ask(window, path, write, own_path, why_keep_own, save_as)


def _write_board(window: Window, opened: OpenBoard, path: Path) -> Work[None]:
    document = opened.to_save()
    window.saved_to[opened.key] = yield from write_own_file(path, knight_parts(document))
    window.autosave.saved_by_hand = [document_to_autosave(opened)]
    message = f"Saved to {path.absolute()}."
    if opened.is_edited and document.is_lesson:
        message += (
            " The lesson's text was saved too. Check that the text is still true for the edited "
            "board."
        )
    window.say(message)


def export_to(
    window: Window,
    suffixes: tuple[str, ...],
    write: Callable[[Path], Work[list[str]]],
    stem: str = "",
) -> None:
    """Ask for a file name, and export to it.

    `suffixes` are the allowed endings, with the default first, and `stem` is the name to suggest.
    `write` writes the file and returns notes for the user.
    """

    def write_and_say(path: Path) -> Work[None]:
        notes = yield from write(path)
        remember(path)  # Record that we wrote it, so `knight-path export` may replace it later.
        window.say(" ".join([f"Exported to {path.absolute()}.", *notes]))

    def export(path: Path) -> Work[None]:
        return write_or_ask_to_replace(window, path, write_and_say)

    _choose_and_write(window, "Export", suffixes, export, stem)


def _choose_and_write(
    window: Window, title: str, suffixes: tuple[str, ...], write: FileWork, stem: str = ""
) -> None:
    suggested = _suggested_path(window, stem, suffixes[0])
    why_not = partial(why_protected, window.session.opened)
    choose_and_write(window, title, suggested, suffixes, write, why_not)


def _suggested_path(window: Window, stem: str, suffix: str) -> Path:
    """Suggest a file name and a folder like those of the board's file, unless `stem` is given."""
    opened = window.session.opened
    own_file = _own_file(window, opened)
    board_file = own_file.path if own_file else opened.origin
    folder = window.folder
    if board_file:
        stem = stem or board_file.stem
        if not is_bundled(board_file):
            folder = folder or board_file.parent
    stem = stem or f"board-{opened.board.rows}x{opened.board.cols}"
    return (folder or documents_folder()) / (stem + suffix)


def why_protected(opened: OpenBoard, path: Path) -> str:
    """Return why `path` must not be overwritten, or nothing if it may be."""
    if opened.course and opened.course.is_kept_in(path):
        return f"{path.name} contains the course that this board came from. Choose another name."
    if opened.own_file is None and is_same_file(path, opened.origin):
        return (
            f"This board came from {path.name}. If you save to that file, its format will change, "
            "and any other text in it could be lost. Choose another name."
        )
    return ""


def export_picture(window: Window, suffix: str) -> None:
    """Export the picture as it is now, even if it changes while the file dialog is open."""
    # Importing this only when it is needed makes the window start faster.
    from game.window.drawing.export import figure_on_show, write_figure, write_gif

    theme = window.theme
    figure = _zoomed_as_on_screen(figure_on_show(window.session, window.plugins), window)
    session_copy = window.session.detached_copy()  # A GIF is made by stepping through this copy.
    why_not_gif = window.session.activity.why_not_step  # A game may be hiding the search.

    def write(path: Path) -> Work[list[str]]:  # The name that the user types decides the format.
        if path.suffix.lower() == ".gif":
            if why_not_gif:
                raise UserError(why_not_gif)
            yield from session_copy.run_to_end()
            return (yield from write_gif(session_copy, window.plugins, path, theme))
        is_for_paper = path.suffix.lower() == ".pdf"
        return (yield from write_figure(figure, path, LIGHT if is_for_paper else theme))

    export_to(window, suffixes=(suffix, *SUFFIXES), write=write)  # The first is the default.


def _zoomed_as_on_screen(figure: "Figure", window: Window) -> "Figure":
    camera = window.panes.camera
    if camera.zoom <= 1:
        return figure
    view = window.projection.view
    panels = [
        replace(panel, zoom=camera.zoom, middle=camera.middle, aspect=view.w / view.h)
        for panel in figure.panels
    ]
    return replace(figure, panels=panels)


def quit_or_ask(window: Window) -> None:
    """Quit, unless autosave is failing and that would lose a board or a course."""
    window.end_gesture()  # Finish any drag, and then tell the autosave about the last changes.
    window.autosave.notice(window.session.opened, window.settings)
    unsaved = window.autosave.unsaved_work()
    if not unsaved:
        window.is_running = False
        return
    text = (
        f"{window.autosave.error_message} Quitting now would lose {counted(len(unsaved), 'board')}."
    )
    save_elsewhere = Action("Save elsewhere…", partial(_save_elsewhere_and_quit, unsaved=unsaved))
    quit_anyway = Action("Quit anyway", _quit_without_autosave)
    window.show(Prompt("Your last changes are not saved", text, [save_elsewhere, quit_anyway]))
    window.needs_redraw = True


def _save_elsewhere_and_quit(window: Window, unsaved: list[Document]) -> None:
    def write_and_quit(path: Path) -> Work[None]:
        yield from write_own_file(path, course_parts(unsaved))
        _quit_without_autosave(window)

    suggested = (window.folder or documents_folder()) / "rescued.knight"
    save = partial(write_or_ask_to_replace, window, write=write_and_quit)
    choose_and_write(
        window, "Save elsewhere", suggested, (".knight",), save, always_ask_for_name=True
    )


def _quit_without_autosave(window: Window) -> None:
    window.autosave.give_up()
    window.is_running = False
