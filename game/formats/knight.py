"""Reads and writes our own form: a version line, `key: value` lines, `board:`, and rows.

A file may hold several lessons, each in a section that starts with its own version line. The
header is the lines above `board:`, and an entry is one key in it with its value. A slide is a
lesson with words and no board. A margin, such as "> " in an email, stands before every line.
"""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

import numpy as np

from game.board import MOVE_SETS, Board, CostGrid, UserError
from game.formats.cells import MUD, GridRow, Legend, has_word, read_cells
from game.formats.document import ROLES, Document, Doubt, Lesson, ParsedGrid
from game.formats.text import (
    MAX_LINES,
    MAX_PROSE_CHARACTERS,
    MAX_TEXT_BYTES,
    Lines,
    quote,
    split_lines,
    with_plain_punctuation,
)

FORM = "a .knight file"
PLAIN_VERSION = 1  # written for a board without mud, so that older programs can open it
MUD_VERSION = 2
SLIDE = "slide"  # the view of a lesson with words and no board
SLIDE_BOARD = Board.empty(5, 5)  # what a slide's document holds in place of a board

_LEGEND = Legend(
    open="." + MUD,
    barrier="#",
    advice="Write . for an open square, # for a barrier, or a cost from 2 to 9 for mud.",
)
_PROSE_KEYS = ("question", "explanation")
_WORD_KEYS = ("title", *_PROSE_KEYS, "method", "view", "compare")
_BOARD_KEYS = ("moves", *ROLES)
_SINGLE_KEYS = (*_WORD_KEYS, *_BOARD_KEYS, "board")  # a second one is an error
_CREDIT_KEYS = ("author", "by", "teacher", "school", "class", "course", "date", "topic", "license")
_ROWS_PER_PART = 64

# What stands before the version, such as an indent or "> ", is a margin on every line.
_VERSION_LINE = re.compile(
    r"^(?P<margin>[ \t\xa0#/*>]{0,40})knight-path[ \t\xa0]+"
    r"(?P<version>\d{1,20}(?:\.\d{1,9})?)[ \t\xa0]*$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_KEY = r"\w(?:[\w .-]{0,80}[\w.-])?"
_KEY_LINE = re.compile(rf"({_KEY})\s*[:：](.*)")
_BOARD_LINE = re.compile(r"board\s*[:：]", re.IGNORECASE)
_SQUARE = re.compile(r"[\[(]? *(-?\d{1,9})(?: *[,;] *| +)(-?\d{1,9}) *[\])]?")
_COMMENT = re.compile(r"(?:#|//)[#/]{0,5} {0,9}[^\s.#][^.#]")
_BULLET = re.compile(r"^[ \t]*- ", re.MULTILINE)
_BREAK_IN_PARAGRAPH = re.compile(r"(?<!\n)\n(?!\n|[ \t]*- ) *")  # but not one before a bullet
_BLOCK_ENDS = ("```", "~~~", "*/", '"""')


@dataclass
class Section:
    """One lesson's text, from its version line to the next lesson's."""

    line: int
    version: str
    margin: str
    has_text_above: bool = False
    lines: Lines = field(default_factory=list)  # without the margin

    @property
    def title(self) -> str:
        return self._first_line_of("title")

    @property
    def is_slide(self) -> bool:
        return self._first_line_of("view").lower() == SLIDE

    def _first_line_of(self, key: str) -> str:
        """Return the first line of a value, even if the rest of the lesson is faulty."""
        for _, line in self.lines:
            if ":" not in line and "：" not in line:  # the quick way past a huge board
                continue
            entry = _KEY_LINE.fullmatch(line)
            if entry and entry[1].lower() == key:
                return _read_value(key, entry[2], [])
        return ""


class SectionContents(NamedTuple):
    grid: ParsedGrid | None  # a slide has none
    lesson: Lesson | None
    unknown_keys: tuple[tuple[str, str], ...]
    is_lossless: bool  # saving what was read would lose nothing


class _HeaderEntry(NamedTuple):
    """A `key: value` line of the header, with the indented lines that continue it."""

    line: int
    key: str
    first: str
    more_lines: list[str]

    @property
    def value(self) -> str:
        return _read_value(self.key.lower(), self.first, self.more_lines)


# Reading


def split_sections(text: str) -> list[Section]:
    """Split a text into its lessons. Return an empty list if it is not a .knight text."""
    first = _VERSION_LINE.search(text, endpos=MAX_PROSE_CHARACTERS)
    if not first:
        return []
    above = text[: first.start()]
    first_number = above.count("\n") + 1
    section = Section(first_number, first["version"], first["margin"])
    section.has_text_above = bool(above.strip())
    sections = [section]

    in_header = True
    numbered_lines = split_lines(text.removesuffix("\n"))  # the numbers start from 1
    for number, raw_line in numbered_lines[first_number:]:  # those below the first version line
        is_empty = raw_line == section.margin.rstrip()  # an editor may have trimmed "> " to ">"
        line = "" if is_empty else raw_line.removeprefix(section.margin)
        # Files joined end to end may each bring a byte order mark.
        version_line = _VERSION_LINE.match(raw_line.removeprefix("\ufeff"))
        # In the header, an indented line is part of a lesson's words, whatever it says.
        continues_a_value = in_header and line[:1].isspace()
        if version_line and not continues_a_value:  # the next lesson starts
            section = Section(number, version_line["version"], version_line["margin"])
            sections.append(section)
            in_header = True
        else:
            section.lines.append((number, line))
            if _BOARD_LINE.match(line):
                in_header = False
    return sections


def read_section(section: Section) -> SectionContents:
    """Read the keys and the grid of one lesson. Raise UserError if it is damaged."""
    _check_version(section)
    entries, below_header = _split_header(section)
    has_board_line = any(_BOARD_LINE.match(line) for _, line in below_header[:1])
    if has_board_line:
        grid, has_ignored_text = _read_rows(below_header)
        ignores_text = has_ignored_text or section.is_slide  # a slide is saved with no board
    elif section.is_slide:
        grid = None
        ignores_text = bool(below_header)
    else:
        raise UserError(
            'The .knight file has no "board:" line. The end of the file may be missing.'
        )
    # If the user later saves over this file, any text that we ignore now will be lost.
    is_lossless = not (ignores_text or section.margin or section.has_text_above)

    values, unknown = _apply_entries(entries, grid)  # also sets the grid's moves and endpoints
    if grid and unknown:
        _note_unknown_keys(grid, unknown)
    unknown_keys = tuple((entry.key, entry.value) for entry in unknown)
    return SectionContents(grid, _lesson_from(values), unknown_keys, is_lossless)


def _lesson_from(values: dict[str, str]) -> Lesson | None:
    """Return the lesson with these keys, or None if they only describe a board."""
    if all(key in _BOARD_KEYS for key in values):
        return None
    words = {key: values.get(key, "") for key in (*_WORD_KEYS, "code")}
    return Lesson(**words, play=values.get("play", "").lower() == "yes")


def _apply_entries(
    entries: list[_HeaderEntry], grid: ParsedGrid | None
) -> tuple[dict[str, str], list[_HeaderEntry]]:
    """Set the moves and the endpoints of the grid, if there is one, from the header's entries.

    Return the value of each known key, and a list of the entries that have no effect.
    """
    values: dict[str, str] = {}
    unused_entries = []
    for entry in entries:
        key = entry.key.lower()
        if _is_known(entry) and key not in values:
            values[key] = entry.value
            if grid and key in _BOARD_KEYS:
                _set_moves_or_endpoint(grid, key, with_plain_punctuation(entry.value), entry.line)
        elif key in _SINGLE_KEYS:  # these may appear only once
            raise UserError(
                f'The key "{key}" appears for a second time on line {entry.line}. '
                "Remove one of the two lines."
            )
        else:
            unused_entries.append(entry)
    return values, unused_entries


def _is_known(entry: _HeaderEntry) -> bool:
    key = entry.key.lower()
    if key == "play":
        return entry.value.lower() in ("yes", "no")
    return key in _SINGLE_KEYS or key == "code"


def _note_unknown_keys(grid: ParsedGrid, unknown: list[_HeaderEntry]) -> None:
    names = ", ".join(quote(entry.key) for entry in unknown[:5])
    grid.notes.append(
        f"Knight Path does not know these keys: {names}. Unknown keys have no effect, but they "
        "are kept when you save."
    )
    doubtful = [entry for entry in unknown if entry.key.lower() not in _CREDIT_KEYS]
    if doubtful:
        grid.doubt_if_no_endpoint = Doubt(
            doubtful[0].line, "has an unknown key that may give the source or the destination"
        )


def _check_version(section: Section) -> None:
    version = float(section.version)
    if version > MUD_VERSION:
        raise UserError(
            f"This file was made by a newer version of Knight Path. Its format is "
            f"{section.version}, and this program reads formats up to {MUD_VERSION}. "
            "Update Knight Path to open the file."
        )
    if version not in (PLAIN_VERSION, MUD_VERSION):
        raise UserError(
            f"Line {section.line} asks for version {section.version} of the .knight format, but "
            'that version does not exist. Write "knight-path 1" instead.'
        )


def _split_header(section: Section) -> tuple[list[_HeaderEntry], Lines]:
    """Return the header's entries, and all the lines that come after the header.

    The header ends at `board:`, or at the end of a code block or comment that holds the lesson.
    """
    entries: list[_HeaderEntry] = []
    for index, (number, line) in enumerate(section.lines):
        is_blank_or_indented = not line or line[0].isspace()
        if entries and is_blank_or_indented:  # it continues the value above it
            entries[-1].more_lines.append(line)
        elif _BOARD_LINE.match(line) or line.startswith(_BLOCK_ENDS):
            return entries, section.lines[index:]
        elif match := _KEY_LINE.fullmatch(line):
            entries.append(_HeaderEntry(number, key=match[1], first=match[2], more_lines=[]))
        elif line.strip():
            raise UserError(
                f"Knight Path does not understand {quote(line)} on line {number}. Each line above "
                '"board:" must have a key, a colon and a value, as in "moves: knight".'
            )
    return entries, []


def _read_rows(lines: Lines) -> tuple[ParsedGrid, bool]:
    """Return the grid below `board:`, and whether any other text is among or below its rows."""
    number, heading = lines[0]
    if _BOARD_LINE.sub("", heading, count=1).strip():
        raise UserError(
            f'The rows must start below "board:", but line {number} has a row on the same line as '
            '"board:".'
        )
    rows = []
    comment_lines = []
    for number, line in lines[1:]:
        cells = with_plain_punctuation(line).strip()
        if cells.startswith(_BLOCK_ENDS):  # the end of a code block or comment round the lesson
            break
        if _COMMENT.match(cells) and has_word(cells):  # a row of barriers starts with # too
            comment_lines.append(number)
        elif cells:
            rows.append(GridRow(number, cells))
    if not rows:
        raise UserError(
            'The .knight file has no rows below "board:". The end of the file may be missing.'
        )

    grid = read_cells(rows, _LEGEND)
    grid.form = FORM
    grid.costs = costs_in([row.cells for row in rows])
    if comment_lines:
        grid.notes.append(f"Line {comment_lines[0]} was read as a comment, not as a row.")
    has_text_below = any(line.strip() for number, line in lines if number > rows[-1].line)
    return grid, bool(comment_lines) or has_text_below


def costs_in(rows: list[str]) -> CostGrid | None:
    """Return the cost of each square in the rows of a board, or None if there is no mud."""
    text = "".join(rows)
    if not any(digit in text for digit in MUD):
        return None
    digits = text.replace(".", "1").replace("#", "1")
    codes = np.frombuffer(digits.encode(), dtype=np.uint8)
    return (codes - np.uint8(ord("0"))).reshape(len(rows), -1)


def _set_moves_or_endpoint(grid: ParsedGrid, key: str, value: str, line: int) -> None:
    """Give the grid the value of a `key`, which is "moves", "source" or "destination"."""
    if key == "moves":
        if value.lower() not in MOVE_SETS:
            raise UserError(
                f"Line {line} asks for the moves {quote(value)}, which Knight Path does not know. "
                f"Use one of {', '.join(MOVE_SETS)}."
            )
        grid.moves = MOVE_SETS[value.lower()]
        return
    square = _SQUARE.fullmatch(value)  # such as "2,0"
    if not square:
        raise UserError(f"Line {line} gives the {key} as {quote(value)}. Write it as row,col.")
    grid.written_endpoints[key] = (int(square[1]), int(square[2]))


def _read_value(key: str, first: str, more_lines: list[str]) -> str:
    """Return a key's value. `first` is the text after "key:", and `more_lines` are below it."""
    first = first.strip()
    rest = "\n".join(line.rstrip() for line in more_lines)
    # As in YAML, "question: |" means that the value is the lines below, exactly as they are.
    if first == "|" and rest.strip() and key in (*_PROSE_KEYS, "code"):
        return textwrap.dedent(rest).strip("\n")

    value = _joined_without_indent(key, first, rest)
    if value.startswith('"') and "\\" in value:  # a JSON string with an escape, such as "a\tb"
        with suppress(json.JSONDecodeError):  # or else it is an ordinary quotation
            return str(json.loads(value))
    if key in _PROSE_KEYS:  # the lines of a paragraph are joined with spaces
        return _BREAK_IN_PARAGRAPH.sub(" ", value)
    return value


def _joined_without_indent(key: str, first: str, rest: str) -> str:
    if first and key == "code":  # remove at most two spaces, since the others belong to the code
        return textwrap.dedent(f"  {first}\n{rest}").strip("\n")
    return f"{first}\n{textwrap.dedent(rest)}".strip("\n")


# Writing


def knight_parts(document: Document) -> Iterator[bytes]:
    """Yield the file in small parts, so that saving a huge board never holds up the window."""
    return course_parts([document])


def course_parts(documents: Iterable[Document]) -> Iterator[bytes]:
    """Yield the lessons in turn. What would not open again is refused before the first part."""
    lessons = [(_header(document), document) for document in documents]
    _check_length(lessons)
    for index, (header, document) in enumerate(lessons):
        if index > 0:
            header = b"\n" + header
        yield header
        if not is_slide(document):
            for top in range(0, document.board.rows, _ROWS_PER_PART):
                yield _rows_as_text(document.board, slice(top, top + _ROWS_PER_PART))


def _rows_as_text(board: Board, rows: slice) -> bytes:
    codes = np.where(board.barriers[rows], np.uint8(ord("#")), np.uint8(ord(".")))
    if board.costs is not None:
        costs = board.costs[rows]
        codes = np.where(costs > 1, costs + np.uint8(ord("0")), codes)
    return b"".join(row.tobytes() + b"\n" for row in codes)


def _check_length(lessons: list[tuple[bytes, Document]]) -> None:
    """Refuse lessons, each given with its header, that would make too long a file to read."""
    if not lessons:
        raise UserError("A course with no lessons cannot be saved.")
    blank_lines = len(lessons) - 1  # one between each two lessons
    byte_count = blank_lines
    line_count = blank_lines
    for header, document in lessons:
        rows, cols = (0, 0) if is_slide(document) else document.board.shape
        byte_count += len(header) + rows * (cols + len("\n"))
        line_count += header.count(b"\n") + rows
    if byte_count > MAX_TEXT_BYTES or line_count > MAX_LINES:
        raise UserError(
            "This course is too long to save. "
            f"A file can have at most {MAX_TEXT_BYTES // 2**20} MiB and {MAX_LINES:,} lines. "
            "Shorten the text, or split the course."
        )


def is_slide(document: Document) -> bool:
    return document.lesson is not None and document.lesson.view.lower() == SLIDE


def _header(document: Document) -> bytes:
    """Return the lines of a lesson down to `board:`."""
    board = document.board
    saves_mud = board.has_mud and not is_slide(document)
    version = MUD_VERSION if saves_mud else PLAIN_VERSION
    lines = [f"knight-path {version}"]
    if document.lesson:
        values = asdict(document.lesson)
        values["play"] = "yes" if document.lesson.play else ""
        entries = [_entry_text(key, value) for key, value in values.items() if value]
        lines += entries or ["title:"]  # an empty lesson needs one key to stay a lesson
    for key, value in document.unknown_keys:  # written back, so that saving loses nothing
        is_reserved = key.lower() in _SINGLE_KEYS  # one of our own keys, such as title
        if is_reserved or not re.fullmatch(_KEY, key):
            raise UserError(
                "The board can't be saved, because a .knight file can't have a key called "
                f"{quote(key)}."
            )
        lines.append(_entry_text(key, value))
    if not is_slide(document):
        lines.append(f"moves: {board.moves.name}")
        for role, (row, col) in zip(ROLES, (board.source, board.destination), strict=True):
            lines.append(f"{role}: {row},{col}")
        lines.append("board:")
    return "".join(f"{line}\n" for line in lines).encode()


def _entry_text(key: str, value: str) -> str:
    """Write the value in the plainest way that reads back exactly."""
    written = _as_unquoted_text(key.lower(), value)
    if written is None:
        written = _as_json_string(value)
    return f"{key}: {written}".rstrip()


def _as_unquoted_text(key: str, value: str) -> str | None:
    """Return what to write after "key: ", or None if the value needs to be a JSON string.

    The two lines "a" and "b" can be written in two layouts:
        key: a          key: |
          b               a
                          b
    """
    allowed_controls = "\n\t" if key == "code" else "\n"
    if not all(char.isprintable() or char in allowed_controls for char in set(value)):
        return None

    lines = value.split("\n")
    indented = [f"  {line}" if line else "" for line in lines]
    beside_key = [lines[0], *indented[1:]]
    below_bar = ["|", *indented]
    looks_better_below_bar = len(lines) > 1 and (key == "code" or _BULLET.search(value))
    layouts = (below_bar, beside_key) if looks_better_below_bar else (beside_key, below_bar)
    for first, *more_lines in layouts:
        if _read_value(key, first, more_lines) == value:  # it reads back exactly
            return "\n".join([first, *more_lines])
    return None


def _as_json_string(value: str) -> str:
    """Write a JSON string that escapes only invisible characters, so any script stays readable."""
    quoted = json.dumps(value, ensure_ascii=False)
    exact = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in quoted)
    if "\\" not in exact:  # without an escape, the quotation marks would be read as words
        exact = exact.replace(" ", "\\u0020", 1)
    return exact
