"""Saves the board, the settings and the student's progress shortly after each change."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from game.board import UserError
from game.core.open_board import OpenBoard
from game.core.session import Session
from game.formats import Document
from game.storage.board_store import BoardStore
from game.storage.settings import JsonFile, JsonObject, Settings, settings_file

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

DELAY_SECONDS = 0.3
RETRY_SECONDS = 2.0
EDITED = ("lesson-hidden", "yes")  # This key marks a lesson whose board has been edited.


class _Write(NamedTuple):
    save: Callable[[], None]
    boards: Sequence[Document]  # those that would be lost if `save` never worked


class _Failures(NamedTuple):
    writes: dict[str, _Write]  # by name
    first_reason: str | None


def document_to_autosave(opened: OpenBoard) -> Document:
    """Return what autosave writes for a board. `open_board_from` turns it back."""
    document = opened.to_save()
    if opened.is_edited and document.is_lesson:
        return replace(document, unknown_keys=(*document.unknown_keys, EDITED))
    return document


def open_board_from(document: Document) -> OpenBoard:
    keys = tuple(pair for pair in document.unknown_keys if pair != EDITED)
    return OpenBoard(
        replace(document, unknown_keys=keys), is_edited=EDITED in document.unknown_keys
    )


class Autosave:
    """Saves on a background thread, because a disk can stall for many frames.

    A write saves one thing, and has a name. It is pending until the thread takes it. To save
    another kind of thing, call `keep` whenever that thing changes.
    """

    def __init__(self, store: BoardStore, settings: Settings) -> None:
        """Save into `store`. `settings` must be the settings that are on the disk now."""
        self.store = store
        # Edited lessons and puzzles are stored apart, so they never push out the user's own boards.
        self.temporary_store = BoardStore(store.folder / "edited-lessons")
        # What was saved last, to compare with when looking for a change.
        self._last_board: OpenBoard | None = None
        self._last_settings = settings

        self._pending: dict[str, _Write] = {}  # by name
        self._seconds_to_wait = DELAY_SECONDS  # until the pending writes start
        self._writing: Future[_Failures] | None = None  # the writes now on the thread
        self.error_message: str | None = None  # why the last writes failed, or None if they worked
        self.saved_by_hand: Sequence[Document] = ()  # the boards that the user last saved

    @cached_property
    def _writer(self) -> "Executor":
        from concurrent.futures import ThreadPoolExecutor  # here, for a quicker start

        return ThreadPoolExecutor(max_workers=1)

    def keep(self, name: str, write: Callable[[], None], boards: Sequence[Document] = ()) -> None:
        """Call `write` soon, and retry until it works. It replaces a pending write of this `name`.

        `write` runs on another thread, so it must use no data that can change, and it must raise
        UserError if it fails. `boards` are those that would be lost if it never worked.
        """
        # Don't restart a delay that is running, or constant changes would never be saved.
        if not self._pending or self._seconds_to_wait > DELAY_SECONDS:
            self._seconds_to_wait = DELAY_SECONDS
        self._pending.pop(name, None)  # so that it goes to the back
        self._pending[name] = _Write(write, boards)

    def unsaved_work(self) -> list[Document]:
        """Try once more to save everything, and return the boards that are still in no file."""
        self.flush()
        unsaved = {}  # by identity, since two writes may hold the same board
        for write in self._pending.values():
            for document in write.boards:
                if document not in self.saved_by_hand:
                    unsaved[id(document)] = document
        return list(unsaved.values())

    def keep_entry(self, file: JsonFile[Any], key: str, value: object) -> None:
        """Save one key of a JSON file. Its other keys stay as any other window left them."""
        self.keep(f"{file.path} {key}", partial(file.put, key, value))

    def assume_saved(self, opened: OpenBoard) -> None:
        self._last_board = opened

    def holds(self, path: Path) -> bool:
        """Return whether autosave may replace or remove this file."""
        return self.store.holds(path) or self.temporary_store.holds(path)

    def resume(self, opened: OpenBoard) -> OpenBoard:
        """Reopen an autosaved board, so that its edits update the same recent board."""
        self.store.resume(opened.key, document_to_autosave(opened))
        return replace(opened, origin=None, own_file=None, is_only_copy=True)

    def notice(self, opened: OpenBoard, settings: Settings) -> None:
        """Schedule a save of the board and of the settings, if they changed since the last call."""
        can_be_reopened = opened.is_temporary and not opened.is_edited
        if opened is not self._last_board and not can_be_reopened:
            self._keep_board(opened)
        if settings != self._last_settings:
            self._keep_settings(settings)

    def _keep_board(self, opened: OpenBoard) -> None:
        """Schedule saves of the board: as a recent board, and as the one to open next time."""
        self._last_board = opened
        document = document_to_autosave(opened)
        if opened.is_only_copy:
            store = self.temporary_store if opened.is_temporary else self.store
            write = partial(store.save_recent, opened.key, document, opened.is_generated)
            boards = [] if opened.is_generated else [document]
            # The names differ, so a random board can't replace a pending save of a drawn one.
            self.keep(f"{opened.key} {opened.is_generated}", write, boards)
        if not opened.is_temporary:
            self.keep("current board", partial(self.store.save_current, document))

    def _keep_settings(self, settings: Settings) -> None:
        for name, value in asdict(settings).items():
            if value != getattr(self._last_settings, name):
                self.keep_entry(settings_file(self.store.folder), name, value)
        self._last_settings = settings

    def tick(self, seconds: float) -> str | None:
        """Start any writes that are now due. Return a message if saves begin to fail."""
        self._seconds_to_wait -= seconds
        if self._writing is None:
            if self._pending and self._seconds_to_wait <= 0:
                self._start_writing()
        elif self._writing.done():
            was_failing = self.error_message is not None
            self._finish_writing()
            if self.error_message and not was_failing:
                return f"Autosave is not working, but it will keep trying. {self.error_message}"
        return None

    def flush(self) -> str | None:
        """Save everything now, and wait for it. Return a message if anything is left unsaved."""
        self._finish_writing()
        self._start_writing()
        self._finish_writing()
        if self.error_message is None:
            return None
        return f"The last changes were not saved. {self.error_message}"

    def give_up(self) -> None:
        """Forget what could not be saved, since the user has been asked about it."""
        self._finish_writing()
        self._pending = {}

    def _start_writing(self) -> None:
        self._writing = self._writer.submit(_attempt_writes, self._pending)
        self._pending = {}

    def _finish_writing(self) -> None:
        """Wait for the writes on the thread, and schedule those that failed for a retry."""
        writing = self._writing
        if writing is None:
            return
        self._writing = None
        failures = writing.result()
        self.error_message = failures.first_reason
        if failures.writes and not self._pending:  # with only retries to do, there is no hurry
            self._seconds_to_wait = RETRY_SECONDS
        self._pending = failures.writes | self._pending  # a newer write of the same name wins


def _attempt_writes(writes: dict[str, _Write]) -> _Failures:
    failed = {}
    first_reason = None
    for name, write in writes.items():
        try:
            write.save()
        except UserError as error:
            failed[name] = write
            first_reason = first_reason or str(error)
    return _Failures(failed, first_reason)


def _achievements(stored: JsonObject) -> set[str]:
    return {key for key, value in stored.items() if value is True}


class StudentProgress:
    """The achievements that the student has earned.

    Each is saved under its own key, so two open windows can't erase each other's progress.
    """

    def __init__(self, autosave: Autosave) -> None:
        self._autosave = autosave
        path = autosave.store.folder / "progress.json"
        self._file = JsonFile(path, "The progress file", _achievements)
        self.earned, self.notes = self._file.load()
        self._shown_keys: set[str] = set()  # These are not earned again just after a reset.

    def notice(self, session: Session) -> None:
        keys = {activity.achievement for activity in session.activities} - {""}
        for key in keys - self._shown_keys - self.earned:
            self.earned.add(key)
            self._autosave.keep_entry(self._file, key, True)
        self._shown_keys = keys

    def reset(self) -> None:
        self.earned.clear()
        self._autosave.keep("progress reset", partial(self._file.write, {}))
