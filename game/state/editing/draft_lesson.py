"""One lesson while it is being edited."""

from dataclasses import fields, replace
from typing import NamedTuple

from game.formats import Document, Lesson
from game.methods import BFS, METHODS
from game.state.lessons import VIEWS, view_of
from game.state.open_board import OpenBoard
from game.state.session import Session
from game.state.text.field import TextField
from game.state.view_options import ViewOptions
from game.state.wording import size_of
from game.storage.preview import thumbnail_of

LONGEST_TITLE, LONGEST_TEXT = 200, 5000  # characters


class Opening(NamedTuple):
    """The lesson keys that say how a board opens. Each is empty for the usual."""

    method: str
    view: str
    compare: str

    def __str__(self) -> str:
        methods = (METHODS[name].label for name in (self.method or BFS.name, self.compare) if name)
        return " against ".join(methods) + (f", {self.view} view" if self.view else "")


def opening_of(options: ViewOptions) -> Opening:
    """A lesson names one view, so of several that are on, the last in VIEWS wins."""
    if replace(options, method=BFS, all_paths=False) != ViewOptions():
        options = replace(options, all_paths=False)  # which shows only at the end, so it yields

    def is_on(view: ViewOptions) -> bool:
        wanted = {f.name: getattr(view, f.name) for f in fields(view)}
        asked = [name for name in wanted if wanted[name] != getattr(ViewOptions(), name)]
        return bool(asked) and all(getattr(options, name) == wanted[name] for name in asked)

    view = next((name for name in reversed(VIEWS) if is_on(VIEWS[name])), "")
    method = "" if options.method is BFS else options.method.name
    return Opening(method, view, options.rival.name if options.rival else "")


def opening_on_show(session: Session) -> Opening:
    return opening_of(replace(session.view.without_own_code(), all_paths=session.answer.expanded))


class DraftLesson:
    def __init__(self, document: Document) -> None:
        words = document.lesson or Lesson()
        self.title = TextField(words.title, longest=LONGEST_TITLE)
        self.question = TextField(words.question, multiline=True, longest=LONGEST_TEXT)
        self.explanation = TextField(words.explanation, multiline=True, longest=LONGEST_TEXT)
        self.set_up(document)

    def set_up(self, document: Document) -> None:
        """Take all of this but its words."""
        self._document = document
        self.thumbnail = thumbnail_of(document.board)
        self.opening = opening_of(view_of(OpenBoard(document))[0])

    @property
    def document(self) -> Document:
        """The same object until something changes, which makes comparing courses cheap."""
        old = self._document.lesson or Lesson()
        title, question, explanation = self.title.text, self.question.text, self.explanation.text
        if (title, question, explanation) != (old.title, old.question, old.explanation):
            new = replace(old, title=title, question=question, explanation=explanation)
            self._document = replace(self._document, lesson=new)
        return self._document

    @property
    def label(self) -> str:
        return " ".join(self.title.text.split()) or f"A board of {size_of(self._document.board)}"

    def is_on_show(self, session: Session) -> bool:
        return session.board == self._document.board and opening_on_show(session) == self.opening

    def take_what_is_on_show(self, session: Session) -> None:
        words = replace(self.document.lesson or Lesson(), **opening_on_show(session)._asdict())
        self.set_up(replace(self.document, board=session.board, lesson=words))
