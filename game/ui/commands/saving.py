"""Sending a board out: to a file, to the clipboard or as a picture."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.board import BoardError
from game.formats import knight_parts, write_lintcode
from game.search.work import Work
from game.state.on_show import report_of
from game.state.open_board import OpenBoard
from game.state.task import in_background
from game.storage.assets import is_bundled
from game.storage.files import documents_folder, is_same_file, make_folder, unused_name, write_file
from game.ui import desktop
from game.ui.action import Action
from game.ui.dialogs import NoDialogError, ask_for_file
from game.ui.export import PNG_SCALE, Slide, searched, write_gif, write_png
from game.ui.popups import Prompt
from game.ui.window import Window

Writer = Callable[[Path], Work[None]]


def copy(window: Window) -> None:
    desktop.copy_text(write_lintcode(window.session.board))
    window.say("Copied the board and its endpoints as LintCode text.")


def save(window: Window) -> None:
    opened = window.session.opened
    if path := _own_file(window, opened):
        window.start_file_job(f"Writing {path.name}…", _write_board(window, opened, path))
    else:
        save_as(window)


def save_as(window: Window) -> None:
    opened = window.session.opened
    _choose_and_write(window, "Save the board", (".knight",), partial(_write_board, window, opened))


def _own_file(window: Window, opened: OpenBoard) -> Path | None:
    return window.saved_to.get(opened.key, opened.own_file)


def _write_board(window: Window, opened: OpenBoard, path: Path) -> Work[None]:
    document = opened.to_save()
    yield from in_background(lambda: write_file(path, knight_parts(document)))
    window.saved_to[opened.key] = path
    outdated = opened.edited and document.lesson
    warning = " Its lesson text is kept: check that it fits the edited board." if outdated else ""
    window.say(f"Saved to {path.absolute()}.{warning}")


def export(window: Window, suffix: str) -> None:
    """The picture is of this moment, whatever happens while the dialog is open."""
    session, theme, view = window.session, window.theme, window.projection.viewport
    scene, report = window.panes.each[0].scene(session), report_of(session)
    slide = Slide(PNG_SCALE, theme)
    if window.panes.camera.zoom > 1:
        slide = Slide(PNG_SCALE, theme, replace(window.panes.camera), view.w / view.h)

    def write(path: Path) -> Work[None]:
        notes = []
        if path.suffix.lower() == ".gif":
            run = yield from searched(scene.board)
            notes = yield from write_gif(run, run.last, path, theme)
        else:
            yield from write_png(slide, scene, report, path)
        window.say(" ".join([f"Exported to {path.absolute()}.", *notes]))

    _choose_and_write(window, "Export", (suffix, ".png", ".gif"), write)


def _choose_and_write(window: Window, title: str, suffixes: tuple[str, ...], write: Writer) -> None:
    opened = window.session.opened
    own_file = _own_file(window, opened)
    known = own_file or opened.origin
    name = (known.stem if known else f"board-{opened.board.rows}x{opened.board.cols}") + suffixes[0]

    def work() -> Work[None]:
        folder = window.folder or (known.parent if known and not is_bundled(known) else None)
        try:
            path = yield from ask_for_file(title, folder or documents_folder(), name)
        except NoDialogError:
            make_folder(documents_folder())
            path = unused_name(documents_folder() / name)
        if path is None:
            return
        if path.suffix.lower() not in suffixes:
            path = path.parent / (path.name + suffixes[0])
        _refuse_protected(opened, path)
        window.folder, label = path.parent, f"Writing {path.name}…"
        if os.path.lexists(path) and not is_same_file(path, own_file):
            agree = Action("Replace", lambda window: window.start_file_job(label, write(path)))
            window.show(
                Prompt("Replace this file?", f"{path} already exists.", [agree], is_risky=True)
            )
        else:
            window.rename_file_job(label)
            yield from write(path)

    window.start_file_job("Choose a name in the dialog.", work())


def _refuse_protected(opened: OpenBoard, path: Path) -> None:
    if is_bundled(path):
        raise BoardError(f"{path.parent} belongs to Knight Path itself. Choose another folder.")
    if opened.own_file is None and is_same_file(path, opened.origin):
        raise BoardError(f"{path.name} is the text that this board came from. Choose another name.")
