"""Saves the board and the settings shortly after each change."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from game.board import BoardError
from game.formats import Document
from game.state.open_board import OpenBoard
from game.storage.board_store import BoardStore
from game.storage.files import make_folder
from game.storage.settings import Settings, save_settings

DELAY = 0.3  # seconds
EDITED = ("lesson-hidden", "yes")  # so that a lesson's text doesn't come back over another board


def stored(opened: OpenBoard) -> Document:
    document = opened.to_save()
    if opened.edited and document.lesson:
        return replace(document, unknown_keys=(*document.unknown_keys, EDITED))
    return document


def restored(document: Document) -> OpenBoard:
    keys = tuple(pair for pair in document.unknown_keys if pair != EDITED)
    return OpenBoard(replace(document, unknown_keys=keys), edited=keys != document.unknown_keys)


class Autosave:
    """Writes on a thread, because a disk can stall for many frames. Boards never change."""

    def __init__(self, store: BoardStore, opened: OpenBoard | None, settings: Settings) -> None:
        """`opened` and `settings` are what the disk is known to hold."""
        self.store = store
        self._opened, self._settings = opened, settings
        self._unsaved: dict[str, OpenBoard] = {}
        self._waited: float | None = None  # since the oldest change that is not saved
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: Future[None] | None = None
        self._failing = False

    def notice(self, opened: OpenBoard, settings: Settings) -> None:
        # An untouched lesson can be opened again at will, so the user's own board stays current.
        if opened is not self._opened and (opened.lesson_number is None or opened.edited):
            self._opened = opened
            self._unsaved.pop(opened.key, None)
            self._unsaved[opened.key] = opened
            self._waited = self._waited or 0.0
        if settings != self._settings:
            self._settings = settings
            self._waited = self._waited or 0.0

    def tick(self, seconds: float) -> str | None:
        """Returns a message the first time that saving fails."""
        if self._waited is not None:
            self._waited += seconds
        if self._writing:
            return self._collect() if self._writing.done() else None
        if self._waited is not None and self._waited >= DELAY:
            self._start()
        return None

    def flush(self) -> str | None:
        """Save everything now, and wait for it."""
        problem = self._collect()
        if self._waited is not None:
            self._start()
        return self._collect() or problem

    def _start(self) -> None:
        boards, self._unsaved, self._waited = list(self._unsaved.values()), {}, None
        self._writing = self._writer.submit(self._write, boards, self._settings)

    def _write(self, boards: list[OpenBoard], settings: Settings) -> None:
        for opened in boards:
            if opened.only_copy:
                self.store.save_recent(opened.key, stored(opened))
        if boards:
            self.store.save_current(stored(boards[-1]))
        make_folder(self.store.folder)
        save_settings(self.store.folder, settings)

    def _collect(self) -> str | None:
        writing, self._writing = self._writing, None
        if writing is None:
            return None
        was_failing, self._failing = self._failing, False
        try:
            writing.result()
        except BoardError as error:
            self._failing = True
            if self._opened:  # try it again with the next change
                self._unsaved.setdefault(self._opened.key, self._opened)
            return None if was_failing else f"Autosave is not working. {error}"
        return None
