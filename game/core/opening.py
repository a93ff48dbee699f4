"""Turns a text into a board to open, and finds the board that was left last time.

A `Reading` is what was read from a text: a document, and notes that warn of what was assumed.
An `OpenBoard` is a document in the window, with what Save and Undo need to know about it.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.board import name_of, presets
from game.board.board import counted
from game.core.autosave import Autosave, open_board_from
from game.core.course import Course, course_of, read_folder
from game.core.open_board import OpenBoard, OwnFile, lesson_board
from game.core.session import Session
from game.formats import Document, Reading, ReadOptions, read_course
from game.runs.report import size_of
from game.storage.board_store import BoardStore
from game.storage.files import data_folder, digest_of, is_bundled
from game.storage.settings import Settings, settings_file


class Opening(NamedTuple):
    """A board that is ready to open, and what to tell the user about it."""

    board: OpenBoard
    summary: str  # a sentence on what was read
    notes: list[str]


def read_open_board(text: bytes | str, path: Path | None, options: ReadOptions) -> Opening:
    """Open the board, or a course's first lesson, in `text`. `path` is None if it was pasted."""
    readings = read_course(text, options)
    if len(readings) > 1:
        return _first_lesson(*course_of(readings, path))
    reading = readings[0]
    # `own_file` is the file that Save may overwrite. We must have read the whole of it, so that
    # nothing is lost, and it must not be one of the lessons bundled with the program.
    own_file = None
    if path and reading.is_lossless and not is_bundled(path):
        content = text.encode() if isinstance(text, str) else text
        own_file = OwnFile(path, digest_of([content]))  # the digest shows any later change to it
    return opening_of(reading, path, own_file)


def opening_of(reading: Reading, path: Path | None, own_file: OwnFile | None = None) -> Opening:
    """Return the board that was read, with a summary. Save will write to `own_file`, if given."""
    was_pasted = path is None  # then no file holds the board
    opened = open_board_from(reading.document)
    opened = replace(opened, origin=path, own_file=own_file, is_only_copy=was_pasted)
    board = opened.board
    origin = path.name if path else reading.format_name
    summary = (
        f"The board from {origin} is open. Its size is {size_of(board)}, and it uses "
        f"{board.moves.phrase}. The source is {name_of(board.source)}, and the destination is "
        f"{name_of(board.destination)}."
    )
    return Opening(opened, summary, [*reading.notes])


def read_open_folder(folder: Path, options: ReadOptions) -> Opening:
    return _first_lesson(*read_folder(folder, options))


def _first_lesson(course: Course, notes: list[str]) -> Opening:
    summary = (
        f"This course has {counted(len(course), 'lesson')}. "
        "Press PageDown and PageUp to move through the course."
    )
    return Opening(lesson_board(1, course), summary, notes)


def resume_session() -> tuple[Session, Settings, Autosave, list[str]]:
    """Start on the board that was left last time, or else on the starter board.

    Return the session, the settings, the autosave, and notes on any file that could not be read.
    """
    store = BoardStore(data_folder())
    store.remove_leftovers()  # temporary files that a crash left behind
    document, store_notes = store.load_current()
    settings, settings_notes = settings_file(store.folder).load()

    autosave = Autosave(store, settings)
    if document:
        opened = autosave.resume(open_board_from(document))
    else:
        opened = OpenBoard(Document(presets.starter()), is_generated=True)
    autosave.assume_saved(opened)  # so that it is not written again until it changes
    session = Session(opened)
    session.playback.chosen_speed = settings.speed
    return session, settings, autosave, [*store_notes, *settings_notes]
