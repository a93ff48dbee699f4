"""Saves the board and the settings shortly after each change."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from game.board import BoardError
from game.formats import Document
from game.state.page import Page
from game.storage.files import make_folder
from game.storage.settings import Settings, save_settings
from game.storage.shelf import Shelf

DELAY = 0.3  # seconds
EDITED = ("lesson-hidden", "yes")  # so that a lesson's text doesn't come back over another board


def stored(page: Page) -> Document:
    document = page.to_save()
    if page.edited and document.lesson:
        return replace(document, unknown_keys=(*document.unknown_keys, EDITED))
    return document


def restored(document: Document) -> Page:
    keys = tuple(pair for pair in document.unknown_keys if pair != EDITED)
    return Page(replace(document, unknown_keys=keys), edited=keys != document.unknown_keys)


class Autosave:
    """Writes on a thread, because a disk can stall for many frames. Pages never change."""

    def __init__(self, shelf: Shelf, page: Page | None, settings: Settings) -> None:
        """`page` and `settings` are what the disk is known to hold."""
        self.shelf = shelf
        self._page, self._settings = page, settings
        self._unsaved: dict[str, Page] = {}
        self._waited: float | None = None  # since the oldest change that is not saved
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: Future[None] | None = None
        self._failing = False

    def notice(self, page: Page, settings: Settings) -> None:
        # An untouched lesson can be opened again at will, so the user's own board stays current.
        if page is not self._page and (page.lesson_number is None or page.edited):
            self._page = page
            self._unsaved.pop(page.key, None)
            self._unsaved[page.key] = page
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
        pages, self._unsaved, self._waited = list(self._unsaved.values()), {}, None
        self._writing = self._writer.submit(self._write, pages, self._settings)

    def _write(self, pages: list[Page], settings: Settings) -> None:
        for page in pages:
            if page.only_copy:
                self.shelf.save_recent(page.key, stored(page))
        if pages:
            self.shelf.save_current(stored(pages[-1]))
        make_folder(self.shelf.folder)
        save_settings(self.shelf.folder, settings)

    def _collect(self) -> str | None:
        writing, self._writing = self._writing, None
        if writing is None:
            return None
        was_failing, self._failing = self._failing, False
        try:
            writing.result()
        except BoardError as error:
            self._failing = True
            if self._page:  # try it again with the next change
                self._unsaved.setdefault(self._page.key, self._page)
            return None if was_failing else f"Autosave is not working. {error}"
        return None
