"""Saves the board, the settings and whatever else it is given, shortly after each change."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

from game.board import BoardError
from game.formats import Document
from game.state.open_board import OpenBoard
from game.storage.board_store import BoardStore
from game.storage.json_file import JsonFile
from game.storage.settings import Settings, settings_file

DELAY, RETRY_DELAY = 0.3, 2.0  # seconds
EDITED = ("lesson-hidden", "yes")  # so that a lesson's text doesn't come back over another board

Write = Callable[[], None]


class _Failure(NamedTuple):
    name: str
    write: Write
    reason: str


def stored(opened: OpenBoard) -> Document:
    document = opened.to_save()
    if opened.edited and document.lesson:
        return replace(document, unknown_keys=(*document.unknown_keys, EDITED))
    return document


def restored(document: Document) -> OpenBoard:
    keys = tuple(pair for pair in document.unknown_keys if pair != EDITED)
    return OpenBoard(replace(document, unknown_keys=keys), edited=keys != document.unknown_keys)


class Autosave:
    """Writes on a thread, because a disk can stall for many frames.

    To save another kind of thing, call `keep` whenever it changes.
    """

    def __init__(self, store: BoardStore, settings: Settings) -> None:
        """`settings` are what the disk is known to hold."""
        self.store = store
        self._opened: OpenBoard | None = None
        self._settings = settings
        self._waiting: dict[str, Write] = {}
        self._due_in = DELAY
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: Future[list[_Failure]] | None = None
        self._problem: str | None = None  # why the last round of writes failed

    def keep(self, name: str, write: Write) -> None:
        """Call `write` soon, in place of any waiting one of this name, and again until it works.

        It runs on the thread, so it must share nothing that changes. It fails with BoardError.
        """
        self._due_in = min(self._due_in, DELAY) if self._waiting else DELAY
        self._waiting.pop(name, None)
        self._waiting[name] = write

    def keep_entry(self, file: JsonFile[Any], key: str, value: object) -> None:
        """Save one key of a JSON file. Its other keys stay as any other window left them."""
        self.keep(f"{file.path} {key}", partial(file.put, key, value))

    def assume_saved(self, opened: OpenBoard) -> None:
        self._opened = opened

    def resume(self, opened: OpenBoard) -> OpenBoard:
        """Take up a board from the data folder, so that its edits stay one recent board."""
        self.store.resume(opened.key, stored(opened))
        return replace(opened, origin=None, own_file=None, only_copy=True)

    def notice(self, opened: OpenBoard, settings: Settings) -> None:
        # An untouched lesson can be opened again at will, so the user's own board stays current.
        is_users = (opened.lesson_number is None or opened.edited) and not opened.is_practice
        if opened is not self._opened and is_users:
            self._opened, document = opened, stored(opened)
            if opened.only_copy:
                # Named apart, so that a random board can't displace a drawing that still waits.
                write = partial(self.store.save_recent, opened.key, document, opened.generated)
                self.keep(f"{opened.key} {opened.generated}", write)
            if not opened.from_check:
                self.keep("current board", partial(self.store.save_current, document))
        if settings != self._settings:
            for name, value in asdict(settings).items():
                if value != getattr(self._settings, name):
                    self.keep_entry(settings_file(self.store.folder), name, value)
            self._settings = settings

    def tick(self, seconds: float) -> str | None:
        """Returns a message when saving starts to fail."""
        self._due_in -= seconds
        if self._writing is None:
            if self._waiting and self._due_in <= 0:
                self._start()
        elif self._writing.done():
            was_failing = self._problem is not None
            self._collect()
            if self._problem and not was_failing:
                return f"Autosave is not working, and will keep trying. {self._problem}"
        return None

    def flush(self) -> str | None:
        """Save everything now, and wait for it. Returns a message if anything is left unsaved."""
        self._collect()
        self._start()
        self._collect()
        return self._problem and f"The last changes were not saved. {self._problem}"

    def _start(self) -> None:
        writes, self._waiting = self._waiting, {}
        self._writing = self._writer.submit(_try_each, writes)

    def _collect(self) -> None:
        writing, self._writing = self._writing, None
        if writing is None:
            return
        failures = writing.result()
        self._problem = failures[0].reason if failures else None
        if failures and not self._waiting:
            self._due_in = RETRY_DELAY
        self._waiting = {failure.name: failure.write for failure in failures} | self._waiting


def _try_each(writes: dict[str, Write]) -> list[_Failure]:
    failures = []
    for name, write in writes.items():
        try:
            write()
        except BoardError as error:
            failures.append(_Failure(name, write, str(error)))
    return failures
