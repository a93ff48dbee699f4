"""The table of forms, and the one way in."""

from typing import Protocol

from game.board import BoardError
from game.formats import charmap, knight, lists, movingai, rows
from game.formats.document import Reading, ReadOptions
from game.formats.draft import Draft
from game.formats.settle import settle
from game.formats.text import Text


class Form(Protocol):
    """The shape of a form's module."""

    NAME: str  # fits "Read a 5x7 board from ..."

    def read(self, text: Text) -> Draft | None:
        """None if the text is in another form; BoardError if it is in this one, but faulty."""


# The first form to recognise the text reads it, so those with a header come first.
FORMS: tuple[Form, ...] = (knight, movingai, lists, rows, charmap)

_NO_OPTIONS = ReadOptions()


def read_board(data: bytes | str, options: ReadOptions = _NO_OPTIONS) -> Reading:
    """Read the first board in `data`, whatever its form, or raise BoardError."""
    text = Text.decode(data)
    for form in FORMS:
        if draft := form.read(text):
            return settle(draft, form.NAME, options)
    raise BoardError(
        "No board was found in the text. Give nested lists such as [[0,0,0],[0,1,0]], "
        "rows of 0 and 1, or a map of . and #."
    )
