"""Sending a board out: to a file, to the clipboard or as a picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.formats import knight_parts, write_lintcode
from game.search.work import Work
from game.state.open_board import OpenBoard
from game.state.own_file import OwnFile, write_own_file
from game.state.task import in_background
from game.storage.assets import is_bundled
from game.storage.files import documents_folder, is_same_file
from game.ui import desktop
from game.ui.action import Action
from game.ui.commands.file_choice import Writer, ask_to_replace, choose_and_write, write_or_ask
from game.ui.window import Window


def copy(window: Window) -> None:
    desktop.copy_text(write_lintcode(window.session.board))
    window.say("Copied the board and its endpoints as LintCode text.")


def save(window: Window) -> None:
    opened = window.session.opened
    if own_file := _own_file(window, opened):
        window.start_file_job("Saving…", _save_to(window, opened, own_file.path))
    else:
        save_as(window)


def save_as(window: Window) -> None:
    save_to = partial(_save_to, window, window.session.opened)
    _choose_and_write(window, "Save the board", (".knight",), save_to)


def _own_file(window: Window, opened: OpenBoard) -> OwnFile | None:
    return window.saved_to.get(opened.key, opened.own_file)


def _save_to(window: Window, opened: OpenBoard, path: Path) -> Work[None]:
    write, own_file = partial(_write_board, window, opened), _own_file(window, opened)
    window.rename_file_job(f"Writing {path.name}…", is_save=True)
    if own_file is None or not is_same_file(path, own_file.path):
        yield from write_or_ask(window, path, write)
    elif (yield from in_background(own_file.was_changed)):
        why = (
            f"{path} has changed since this board was opened or saved. Those changes would be lost."
        )
        ask_to_replace(window, path, write, why, Action("Save as…", save_as))
    else:
        yield from write(path)


def _write_board(window: Window, opened: OpenBoard, path: Path) -> Work[None]:
    document = opened.to_save()
    window.rename_file_job(f"Writing {path.name}…", is_save=True)
    window.saved_to[opened.key] = yield from write_own_file(path, knight_parts(document))
    outdated = opened.edited and document.lesson
    warning = " Its lesson text is kept: check that it fits the edited board." if outdated else ""
    window.say(f"Saved to {path.absolute()}.{warning}")


def export_to(
    window: Window,
    suffixes: tuple[str, ...],
    write: Callable[[Path], Work[list[str]]],
    stem: str = "",
) -> None:
    """Ask for a name, which as a rule gets the first suffix. `write` returns notes for the user."""

    def write_and_say(path: Path) -> Work[None]:
        notes = yield from write(path)
        window.say(" ".join([f"Exported to {path.absolute()}.", *notes]))

    _choose_and_write(
        window, "Export", suffixes, partial(write_or_ask, window, write=write_and_say), stem
    )


def _choose_and_write(
    window: Window, title: str, suffixes: tuple[str, ...], write: Writer, stem: str = ""
) -> None:
    opened = window.session.opened
    own_file = _own_file(window, opened)
    known = own_file.path if own_file else opened.origin
    stem = stem or (known.stem if known else f"board-{opened.board.rows}x{opened.board.cols}")
    name = stem + suffixes[0]
    near = known.parent if known and not is_bundled(known) else None
    folder = window.folder or near or documents_folder()
    why_not = partial(why_protected, opened)
    choose_and_write(window, title, folder / name, suffixes, write, why_not)


def why_protected(opened: OpenBoard, path: Path) -> str:
    if opened.course and opened.course.is_kept_in(path):
        return f"{path.name} holds the course that this board came from. Choose another name."
    if opened.own_file is None and is_same_file(path, opened.origin):
        return (
            f"{path.name} is the text that this board came from, and saving would not keep it "
            "as it is. Choose another name."
        )
    return ""
