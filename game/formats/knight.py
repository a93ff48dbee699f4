"""Our own form: a version line, `key: value` lines, then `board:` and rows of . and #."""

import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, fields

from game.board import BoardError
from game.formats.cells import Legend, Row, draw, read_cells
from game.formats.document import Document, Lesson
from game.formats.draft import ROLES, Draft
from game.formats.points import parse_square
from game.formats.prose import parse_moves
from game.formats.text import MAX_PROSE, Text, make_plain, quote, split_lines

NAME = "a .knight file"
VERSION = 1

_LEGEND = Legend(".", "#", "A .knight board has only . for open and # for a barrier.")
_LESSON_KEYS = tuple(key.name for key in fields(Lesson))
_KNOWN_KEYS = (*_LESSON_KEYS, "moves", *ROLES, "board")
_MAX_KEYS_NAMED = 5

# What stands before the version, such as an indent or "> ", is a margin on every line.
_VERSION_LINE = re.compile(
    r"^([ \t\xa0#/*>]{0,40})knight-path[ \t\xa0]+(\d{1,20}(?:\.\d{1,9})?)[ \t\xa0]*$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_KEY = r"\w(?:[\w .-]{0,80}[\w.-])?"
_KEY_LINE = re.compile(rf"({_KEY})\s*[:：](.*)")
_CLOSERS = ("```", "~~~", "*/", '"""')


class NewerVersionError(BoardError):
    """The file is in a later version of the form than this program knows."""


@dataclass
class _Entry:
    line: int
    key: str
    first: str
    more: list[str] = field(default_factory=list)

    @property
    def value(self) -> str:
        return _read_value(self.first, self.more)


def read(text: Text) -> Draft | None:
    version = _VERSION_LINE.search(text.original, 0, MAX_PROSE)
    if not version:
        return None
    first_line = text.original.count("\n", 0, version.start()) + 1
    _check_version(version[2], first_line)
    lines = [
        (number, _without_margin(line, version[1]))
        for number, line in enumerate(split_lines(text.original)[first_line:], first_line + 1)
    ]
    entries, board_lines = _split_header(lines)
    draft = _read_rows(board_lines)
    _apply(entries, draft)
    return draft


def knight_parts(document: Document) -> Iterator[bytes]:
    """In small parts, so that saving a huge board on a thread never holds up the window."""
    board = document.board
    entries: list[tuple[str, str]] = []
    if document.lesson is not None:
        # A lesson with nothing in it yet still needs one key, to stay a lesson.
        entries = [item for item in asdict(document.lesson).items() if item[1]] or [("title", "")]
    for key, value in document.unknown_keys:
        if not re.fullmatch(_KEY, key) or key.lower() in _KNOWN_KEYS:
            raise BoardError(f"{quote(key)} cannot be saved as an extra key of a .knight file.")
        entries.append((key, value))
    entries.append(("moves", board.moves.name))
    for role, (row, col) in zip(ROLES, (board.source, board.destination), strict=True):
        entries.append((role, f"{row},{col}"))
    header = [f"{key}: {_write_value(value)}".replace(" \n", "\n") for key, value in entries]
    lines = [f"knight-path {VERSION}", *map(str.rstrip, header), "board:"]
    yield "\n".join([*lines, ""]).encode()
    for top in range(0, board.rows, 64):
        yield "\n".join([*draw(board.barriers[top : top + 64], ".", "#"), ""]).encode()


def _check_version(version: str, line: int) -> None:
    if float(version) > VERSION:
        raise NewerVersionError(
            f"This file was made by a newer version of Knight Path: its format is {version}, "
            f"and this program reads format {VERSION}. Update the program to open it."
        )
    if float(version) < VERSION:
        raise BoardError(f"Line {line} gives the format {version}, which does not exist.")


def _without_margin(line: str, margin: str) -> str:
    return "" if line == margin.rstrip() else line.removeprefix(margin)


def _split_header(lines: list[tuple[int, str]]) -> tuple[list[_Entry], list[tuple[int, str]]]:
    entries: list[_Entry] = []
    for index, (number, line) in enumerate(lines):
        if not line or line[0].isspace():
            if entries:
                entries[-1].more.append(line)
                continue
            if not line.strip():
                continue
        found = _KEY_LINE.fullmatch(line)
        if not found:
            raise BoardError(
                f'Line {number} has {quote(line)} where "key: value" or "board:" should be.'
            )
        if found[1].lower() != "board":
            entries.append(_Entry(number, found[1], found[2]))
        elif found[2].strip():
            raise BoardError(f'The rows must start below "board:", not beside it on line {number}.')
        else:
            return entries, lines[index + 1 :]
    raise BoardError('The .knight file has no "board:" line. It may have been cut short.')


def _read_rows(lines: list[tuple[int, str]]) -> Draft:
    rows = []
    for number, line in lines:
        cells = make_plain(line).strip()
        if cells.startswith(_CLOSERS) or _VERSION_LINE.match(cells):
            break
        if cells:
            rows.append(Row(number, cells))
    if not rows:
        raise BoardError('The .knight file has no rows below "board:". It may have been cut short.')
    draft = read_cells(rows, _LEGEND)
    if another := next((number for number, line in lines if _VERSION_LINE.match(line)), None):
        draft.note_another_board(another)
    return draft


def _apply(entries: list[_Entry], draft: Draft) -> None:
    known: dict[str, str] = {}
    unknown = []
    for entry in entries:
        key, value = entry.key.lower(), entry.value
        if key not in _KNOWN_KEYS:
            unknown.append((entry.key, value))
        elif key in known:
            raise BoardError(f"Line {entry.line} gives the {key} a second time. Keep one.")
        else:
            known[key] = value
        if key == "moves":
            draft.moves = parse_moves(make_plain(value), entry.line)
        elif key in ROLES:
            if (square := parse_square(make_plain(value))) is None:
                raise BoardError(
                    f"Line {entry.line} gives the {key} as {quote(value)}. Write it as row,col."
                )
            draft.place(key, square, entry.line)
    if lesson := {key: known[key] for key in _LESSON_KEYS if key in known}:
        draft.lesson = Lesson(**lesson)
    draft.unknown_keys = tuple(unknown)
    if unknown:
        names = ", ".join(quote(key) for key, _ in unknown[:_MAX_KEYS_NAMED])
        rest = " and others" if len(unknown) > _MAX_KEYS_NAMED else ""
        draft.notes.append(f"Unknown keys have no effect, but are kept on saving: {names}{rest}.")


def _read_value(first: str, more: list[str]) -> str:
    """Indents and stray spaces are layout. A JSON string with an escape in it is exact."""
    rest = textwrap.dedent("\n".join(line.rstrip() for line in more))
    value = f"{first.strip()}\n{rest}".strip("\n")
    if value.startswith('"') and "\\" in value:
        try:
            return str(json.loads(value))
        except json.JSONDecodeError:
            pass  # ordinary words that happen to start with a quotation mark
    return value


def _write_value(value: str) -> str:
    first, *more = value.split("\n")
    indented = [f"  {line}" if line else "" for line in more]
    if all(map(str.isprintable, (first, *more))) and _read_value(first, indented) == value:
        return "\n".join([first, *indented])
    exact = json.dumps(value)
    return exact if "\\" in exact else exact.replace(" ", "\\u0020")
