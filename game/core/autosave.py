"""Saves the board, the settings and the student's progress shortly after each change."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.board import UserError
from game.core.open_board import OpenBoard
from game.core.session import Session
from game.formats import Document
from game.storage.board_store import BoardStore
from game.storage.settings import JsonFile, JsonObject, Settings, settings_file

DELAY, RETRY_DELAY = 0.3, 2.0  # These are seconds.
EDITED = ("lesson-hidden", "yes")  # It keeps a lesson's words off a board that has changed.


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
        """The settings must be those that the disk is known to hold."""
        self.store = store
        # Edits of lessons and puzzles have a list of their own, so they never push a drawing out.
        self.lent_store = BoardStore(store.folder / "edited-lessons")
        self._opened: OpenBoard | None = None
        self._settings = settings
        self._waiting: dict[str, Write] = {}
        self._work: dict[str, Sequence[Document]] = {}  # It goes by the name of each write.
        self.saved_by_hand: Sequence[Document] = ()  # These went last into a file of the user's.
        self._due_in = DELAY
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: Future[list[_Failure]] | None = None
        self.problem: str | None = None  # This says why the last round of writes failed.

    def keep(self, name: str, write: Write, work: Sequence[Document] = ()) -> None:
        """Call `write` soon, in place of any waiting one of this name, and again until it works.

        It runs on the thread, so it must share nothing that changes. It fails with UserError.
        `work` is the boards that would be lost if it never did work.
        """
        self._due_in = min(self._due_in, DELAY) if self._waiting else DELAY
        self._waiting.pop(name, None)
        self._waiting[name] = write
        self._work[name] = work

    def unsaved_work(self) -> list[Document]:
        """Try once more to save everything, and return the boards that are still in no file."""
        self.flush()
        documents = {id(each): each for name in self._waiting for each in self._work[name]}
        return [each for each in documents.values() if each not in self.saved_by_hand]

    def keep_entry(self, file: JsonFile[Any], key: str, value: object) -> None:
        """Save one key of a JSON file. Its other keys stay as any other window left them."""
        self.keep(f"{file.path} {key}", partial(file.put, key, value))

    def assume_saved(self, opened: OpenBoard) -> None:
        self._opened = opened

    def holds(self, path: Path) -> bool:
        """Whether autosave may replace or remove this file."""
        return self.store.holds(path) or self.lent_store.holds(path)

    def resume(self, opened: OpenBoard) -> OpenBoard:
        """Take up a board from the data folder, so that its edits stay one recent board."""
        self.store.resume(opened.key, stored(opened))
        return replace(opened, origin=None, own_file=None, only_copy=True)

    def notice(self, opened: OpenBoard, settings: Settings) -> None:
        # An untouched lent board can be had again at will, and an edited one is kept apart.
        if opened is not self._opened and (opened.edited or not opened.lent_by):
            self._opened, document = opened, stored(opened)
            work = [document] if opened.only_copy and not opened.generated else []
            if opened.only_copy:
                store = self.lent_store if opened.lent_by else self.store
                write = partial(store.save_recent, opened.key, document, opened.generated)
                # It is named apart, so that a random board can't displace a drawing that waits.
                self.keep(f"{opened.key} {opened.generated}", write, work)
            if not opened.lent_by:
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
            was_failing = self.problem is not None
            self._collect()
            if self.problem and not was_failing:
                return f"Autosave is not working, and will keep trying. {self.problem}"
        return None

    def flush(self) -> str | None:
        """Save everything now, and wait for it. Returns a message if anything is left unsaved."""
        self._collect()
        self._start()
        self._collect()
        return self.problem and f"The last changes were not saved. {self.problem}"

    def give_up(self) -> None:
        """Forget what could not be saved, since the user has been asked about it."""
        self._collect()
        self._waiting = {}

    def _start(self) -> None:
        writes, self._waiting = self._waiting, {}
        self._writing = self._writer.submit(_try_each, writes)

    def _collect(self) -> None:
        writing, self._writing = self._writing, None
        if writing is None:
            return
        failures = writing.result()
        self.problem = failures[0].reason if failures else None
        if failures and not self._waiting:
            self._due_in = RETRY_DELAY
        self._waiting = {failure.name: failure.write for failure in failures} | self._waiting
        self._work = {name: self._work[name] for name in self._waiting}


def _try_each(writes: dict[str, Write]) -> list[_Failure]:
    failures = []
    for name, write in writes.items():
        try:
            write()
        except UserError as error:
            failures.append(_Failure(name, write, str(error)))
    return failures


def _achievements(stored: JsonObject) -> set[str]:
    return {key for key, value in stored.items() if value is True}


class StudentProgress:
    """Each achievement is a key of its own, so one window can never lower another's best."""

    def __init__(self, autosave: Autosave) -> None:
        self._autosave = autosave
        path = autosave.store.folder / "progress.json"
        self._file = JsonFile(path, "The progress file", _achievements)
        self.earned, self.notes = self._file.load()
        self._on_show: set[str] = set()  # What is still on show must not undo a reset.

    def notice(self, session: Session) -> None:
        keys = {activity.achievement for activity in session.activities} - {""}
        for key in keys - self._on_show - self.earned:
            self.earned.add(key)
            self._autosave.keep_entry(self._file, key, True)
        self._on_show = keys

    def reset(self) -> None:
        self.earned.clear()
        self._autosave.keep("progress reset", partial(self._file.write, {}))
