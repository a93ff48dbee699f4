"""The table of forms, and the ways in."""

from dataclasses import replace
from importlib import import_module
from typing import Protocol, cast

from game.board import BoardError
from game.formats import knight
from game.formats.defaults import apply_defaults
from game.formats.document import Reading, ReadOptions
from game.formats.draft import Draft
from game.formats.refusals import other_kind, why_no_board
from game.formats.text import Text, quote


class FormReader(Protocol):
    """What the module that reads one form of text must have."""

    NAME: str  # fits "Read a 5x7 board from ..."

    def read(self, text: Text) -> Draft | None:
        """None if the text is in another form; BoardError if it is in this one, but faulty."""


# Each is a module here, imported on use. The first to recognise the text reads it, so those with a
# header come first.
WITH_HEADER = ("knight", "movingai")
FORMS = (*WITH_HEADER, "lists", "rows", "charmap")

_NO_OPTIONS = ReadOptions()


def read_board(data: bytes | str, options: ReadOptions = _NO_OPTIONS) -> Reading:
    """Read the first board in `data`, whatever its form, or raise BoardError."""
    return _read_first(Text.decode(data), options)


def read_course(data: bytes | str, options: ReadOptions = _NO_OPTIONS) -> tuple[Reading, ...]:
    """Read every lesson of a .knight text. Any other form gives its one board."""
    text = Text.decode(data)
    sections = knight.split_sections(text)
    if len(sections) < 2:
        return (_read_first(text, options),)
    readings = []
    for number, section in enumerate(sections, 1):
        try:
            readings.append(apply_defaults(knight.read_section(section), knight.NAME, options))
        except BoardError as error:
            title = f", {quote(section.title)}," if section.title else ""
            raise BoardError(
                f"In lesson {number}{title} from line {section.line}: {error}"
            ) from None
    whole = knight.starts_cleanly(text) and all(reading.whole for reading in readings)
    return tuple(
        replace(reading, whole=whole, line=section.line)
        for reading, section in zip(readings, sections, strict=True)
    )


def reader_of(name: str) -> FormReader:
    return cast(FormReader, import_module(f"game.formats.{name}"))


def _read_first(text: Text, options: ReadOptions) -> Reading:
    for name in FORMS:
        form = reader_of(name)
        try:
            draft = form.read(text)
        except BoardError:
            if name not in WITH_HEADER and (kind := other_kind(text, options.in_window)):
                raise BoardError(kind) from None
            raise
        if draft:
            return apply_defaults(draft, form.NAME, options)
    raise BoardError(other_kind(text, options.in_window) or why_no_board(text, options.in_window))
