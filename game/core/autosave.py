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
EDITED = ("lesson-hidden", "yes")  # a key that keeps a lesson's words off a board that has changed

Write = Callable[[], None]


class _FailedWrite(NamedTuple):
    name: str
    write: Write
    reason: str


def stored(opened: OpenBoard) -> Document:
    """Return what autosave writes for a board. `restored` turns it back."""
    document = opened.to_save()
    if opened.edited and document.is_lesson:
        return replace(document, unknown_keys=(*document.unknown_keys, EDITED))
    return document


def restored(document: Document) -> OpenBoard:
    keys = tuple(pair for pair in document.unknown_keys if pair != EDITED)
    return OpenBoard(replace(document, unknown_keys=keys), edited=EDITED in document.unknown_keys)


class Autosave:
    """Writes on a thread, because a disk can stall for many frames.

    To save another kind of thing, call `keep` whenever it changes.
    """

    def __init__(self, store: BoardStore, settings: Settings) -> None:
        """The settings must be those that the disk is known to hold."""
        self.store = store
        # Edits of lessons and puzzles have a list of their own, so they never push a drawing out.
        self.lent_store = BoardStore(store.folder / "edited-lessons")
        self._opened: OpenBoard | None = None  # the last one noticed
        self._settings = settings
        self._waiting: dict[str, Write] = {}  # by name
        self._work: dict[str, Sequence[Document]] = {}  # the boards in each write, by its name
        self.saved_by_hand: Sequence[Document] = ()  # what last went into a file of the user's
        self._seconds_to_wait = DELAY_SECONDS
        self._writing: Future[list[_FailedWrite]] | None = None
        self.problem: str | None = None  # why the last round of writes failed

    @cached_property
    def _writer(self) -> "Executor":
        from concurrent.futures import ThreadPoolExecutor  # here, for a quicker start

        return ThreadPoolExecutor(max_workers=1)

    def keep(self, name: str, write: Write, work: Sequence[Document] = ()) -> None:
        """Call `write` soon, in place of any waiting one of this name, and again until it works.

        It runs on the thread, so it must share nothing that changes. It fails with UserError.
        `work` is the boards that would be lost if it never did work.
        """
        # A stream of changes must not put off a write that is already waiting.
        if not self._waiting or self._seconds_to_wait > DELAY_SECONDS:
            self._seconds_to_wait = DELAY_SECONDS
        self._waiting.pop(name, None)  # so that it goes to the back
        self._waiting[name] = write
        self._work[name] = work

    def unsaved_work(self) -> list[Document]:
        """Try once more to save everything, and return the boards that are still in no file."""
        self.flush()
        unsaved = {}  # by identity, since two writes may hold the same board
        for name in self._waiting:
            for document in self._work[name]:
                if document not in self.saved_by_hand:
                    unsaved[id(document)] = document
        return list(unsaved.values())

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
        """Keep whatever has changed since the last call."""
        can_be_had_again = opened.is_lent and not opened.edited
        if opened is not self._opened and not can_be_had_again:
            self._keep_board(opened)
        if settings != self._settings:
            self._keep_settings(settings)

    def _keep_board(self, opened: OpenBoard) -> None:
        self._opened = opened
        document = stored(opened)
        if opened.only_copy:
            store = self.lent_store if opened.is_lent else self.store
            write = partial(store.save_recent, opened.key, document, opened.generated)
            work = [] if opened.generated else [document]
            # Named apart, so that a random board can't displace a drawing that waits.
            self.keep(f"{opened.key} {opened.generated}", write, work)
        if not opened.is_lent:
            self.keep("current board", partial(self.store.save_current, document))

    def _keep_settings(self, settings: Settings) -> None:
        for name, value in asdict(settings).items():
            if value != getattr(self._settings, name):
                self.keep_entry(settings_file(self.store.folder), name, value)
        self._settings = settings

    def tick(self, seconds: float) -> str | None:
        """Let this much time pass. Return a message when saving starts to fail."""
        self._seconds_to_wait -= seconds
        if self._writing is None:
            if self._waiting and self._seconds_to_wait <= 0:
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
        if self.problem is None:
            return None
        return f"The last changes were not saved. {self.problem}"

    def give_up(self) -> None:
        """Forget what could not be saved, since the user has been asked about it."""
        self._collect()
        self._waiting = {}

    def _start(self) -> None:
        self._writing = self._writer.submit(_try_each, self._waiting)
        self._waiting = {}

    def _collect(self) -> None:
        """Wait for the round of writes, and put those that failed back among the waiting."""
        writing = self._writing
        if writing is None:
            return
        self._writing = None
        failures = writing.result()
        self.problem = failures[0].reason if failures else None
        if failures and not self._waiting:
            self._seconds_to_wait = RETRY_SECONDS
        failed = {failure.name: failure.write for failure in failures}
        self._waiting = failed | self._waiting  # a newer write of the same name wins
        self._work = {name: self._work[name] for name in self._waiting}


def _try_each(writes: dict[str, Write]) -> list[_FailedWrite]:
    failures = []
    for name, write in writes.items():
        try:
            write()
        except UserError as error:
            failures.append(_FailedWrite(name, write, str(error)))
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
        self._on_show: set[str] = set()  # what is still on show must not undo a reset

    def notice(self, session: Session) -> None:
        keys = {activity.achievement for activity in session.activities} - {""}
        for key in keys - self._on_show - self.earned:
            self.earned.add(key)
            self._autosave.keep_entry(self._file, key, True)
        self._on_show = keys

    def reset(self) -> None:
        self.earned.clear()
        self._autosave.keep("progress reset", partial(self._file.write, {}))
