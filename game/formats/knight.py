"""Reads and writes our own form: a version line, `key: value` lines, `board:`, and rows."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

import numpy as np

from game.board import MOVE_SETS, Board, BoolGrid, UserError
from game.formats.cells import Legend, Row, has_word, read_cells
from game.formats.document import ROLES, Document, Doubt, Grid, Lesson
from game.formats.text import (
    MAX_LINES,
    MAX_PROSE_CHARACTERS,
    MAX_TEXT_BYTES,
    Lines,
    make_plain,
    quote,
    split_lines,
)

FORM = "a .knight file"
VERSION = 1
SLIDE = "slide"  # A lesson with this view has words and no board.
SLIDE_BOARD = Board.empty(5, 5)  # A slide's document holds this in place of a board.

_LEGEND = Legend(".", "#", "A .knight board has only . for open and # for a barrier.")
_PROSE_KEYS = ("question", "explanation")
_WORD_KEYS = ("title", *_PROSE_KEYS, "method", "view", "compare")
_SINGLE_KEYS = (*_WORD_KEYS, "moves", *ROLES, "board")
_CREDIT_KEYS = ("author", "by", "teacher", "school", "class", "course", "date", "topic", "license")
_ROWS_A_PART = 64

# What stands before the version, such as an indent or "> ", is a margin on every line.
_VERSION_LINE = re.compile(
    r"^([ \t\xa0#/*>]{0,40})knight-path[ \t\xa0]+(\d{1,20}(?:\.\d{1,9})?)[ \t\xa0]*$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_KEY = r"\w(?:[\w .-]{0,80}[\w.-])?"
_KEY_LINE = re.compile(rf"({_KEY})\s*[:：](.*)")
_BOARD_LINE = re.compile(r"board\s*[:：]", re.IGNORECASE)
_SQUARE = re.compile(r"[\[(]? *(-?\d{1,9})(?: *[,;] *| +)(-?\d{1,9}) *[\])]?")
_COMMENT = re.compile(r"(?:#|//)[#/]{0,5} {0,9}[^\s.#][^.#]")
_BULLET = re.compile(r"^[ \t]*- ", re.MULTILINE)
_WRAP = re.compile(r"(?<!\n)\n(?!\n|[ \t]*- ) *")  # not between paragraphs, nor before a bullet
_CLOSERS = ("```", "~~~", "*/", '"""')


@dataclass
class Section:
    """A section is one lesson's text, from its version line to the next lesson's."""

    line: int
    version: str
    margin: str
    follows_words: bool = False
    lines: Lines = field(default_factory=list)  # These have lost the margin.

    @property
    def title(self) -> str:
        return self._peek("title")

    @property
    def is_slide(self) -> bool:
        return self._peek("view").lower() == SLIDE

    def _peek(self, key: str) -> str:
        """Return the first line of a value, even if the rest of the lesson is faulty."""
        keys = (_KEY_LINE.fullmatch(line) for _, line in self.lines if ":" in line or "：" in line)
        return next((_read_value(key, x[2], []) for x in keys if x and x[1].lower() == key), "")


class Contents(NamedTuple):
    grid: Grid | None  # A slide has none.
    lesson: Lesson | None
    unknown_keys: tuple[tuple[str, str], ...]
    whole: bool  # See `Reading`.


class _Entry(NamedTuple):
    line: int
    key: str
    first: str
    more: list[str]


def split_sections(text: str) -> list[Section]:
    """Return an empty list if the text is in another form."""
    if not (first := _VERSION_LINE.search(text, 0, MAX_PROSE_CHARACTERS)):
        return []
    before = text[: first.start()]
    sections = [Section(before.count("\n") + 1, first[2], first[1], bool(before.strip()))]
    in_header = True
    for number, whole in split_lines(text.removesuffix("\n"))[sections[0].line :]:
        margin = sections[-1].margin
        line = "" if whole == margin.rstrip() else whole.removeprefix(margin)
        # Files joined end to end may each bring a byte order mark.
        version = _VERSION_LINE.match(whole.removeprefix("\ufeff"))
        # In the header, an indented line is part of a lesson's words, whatever it says.
        if version and not (in_header and line[0].isspace()):
            sections.append(Section(number, version[2], version[1]))
            in_header = True
        else:
            sections[-1].lines.append((number, line))
            in_header = in_header and not _BOARD_LINE.match(line)
    return sections


def read_section(section: Section) -> Contents:
    _check_version(section)
    entries, below = _split_header(section)
    if section.is_slide and not (below and _BOARD_LINE.match(below[0][1])):
        grid, whole = None, not below
    else:
        grid, whole = _read_rows(below)
        whole = whole and not section.is_slide  # Saving a slide leaves its board out.
    words: dict[str, str] = {}
    unknown: list[tuple[_Entry, str]] = []
    for entry in entries:
        key = entry.key.lower()
        value = _read_value(key, entry.first, entry.more)
        if key in _SINGLE_KEYS and key in words:
            raise UserError(f"Line {entry.line} gives the {key} a second time. Keep one.")
        is_flag = key == "play" and value.lower() in ("yes", "no")
        if key not in words and (key in _SINGLE_KEYS or key == "code" or is_flag):
            words[key] = value
            if grid and key in ("moves", *ROLES):
                _label(grid, key, make_plain(value), entry.line)
        else:
            unknown.append((entry, value))
    lesson = None
    if words.keys() - {"moves", *ROLES}:
        texts = {key: words.get(key, "") for key in (*_WORD_KEYS, "code")}
        lesson = Lesson(**texts, play=words.get("play", "").lower() == "yes")
    if grid and unknown:
        names = ", ".join(quote(entry.key) for entry, _ in unknown[:5])
        grid.notes.append(f"Unknown keys such as {names} have no effect, but are kept on saving.")
        if lines := [entry.line for entry, _ in unknown if entry.key.lower() not in _CREDIT_KEYS]:
            grid.if_missing = Doubt(lines[0], "has an unknown key that may give an endpoint")
    unknown_keys = tuple((entry.key, value) for entry, value in unknown)
    return Contents(
        grid, lesson, unknown_keys, whole and not (section.margin or section.follows_words)
    )


def _check_version(section: Section) -> None:
    if float(section.version) > VERSION:
        raise UserError(
            f"This file was made by a newer version of Knight Path: its format is "
            f"{section.version}, and this program reads format {VERSION}. Update it."
        )
    if float(section.version) < VERSION:
        raise UserError(
            f"Line {section.line} gives the format {section.version}, which does not exist."
        )


def _split_header(section: Section) -> tuple[list[_Entry], Lines]:
    """Return the entries, and the lines from `board:` or a closing fence on."""
    entries: list[_Entry] = []
    for index, (number, line) in enumerate(section.lines):
        if entries and (not line or line[0].isspace()):
            entries[-1].more.append(line)
        elif _BOARD_LINE.match(line) or line.startswith(_CLOSERS):
            return entries, section.lines[index:]
        elif found := _KEY_LINE.fullmatch(line):
            entries.append(_Entry(number, found[1], found[2], []))
        elif line.strip():
            raise UserError(
                f'Line {number} has {quote(line)} where "key: value" or "board:" should be.'
            )
    return entries, []


def _read_rows(lines: Lines) -> tuple[Grid, bool]:
    """Return the grid below `board:`, and whether nothing else stands there."""
    if not lines or not (heading := _BOARD_LINE.match(lines[0][1])):
        raise UserError('The .knight file has no "board:" line. It may have been cut short.')
    if lines[0][1][heading.end() :].strip():
        raise UserError(f'The rows must start below "board:", not beside it on line {lines[0][0]}.')
    rows, comments = [], []
    for number, line in lines[1:]:
        cells = make_plain(line).strip()
        if cells.startswith(_CLOSERS):
            break
        if _COMMENT.match(cells) and has_word(cells):
            comments.append(number)
        elif cells:
            rows.append(Row(number, cells))
    if not rows:
        raise UserError('The .knight file has no rows below "board:". It may have been cut short.')
    grid = read_cells(rows, _LEGEND)
    grid.form = FORM
    if comments:
        grid.notes.append(f"Line {comments[0]} was read as a comment, not as a row.")
    is_followed = any(line.strip() for number, line in lines if number > rows[-1].line)
    return grid, not comments and not is_followed


def _label(grid: Grid, key: str, value: str, line: int) -> None:
    if key == "moves":
        if value.lower() not in MOVE_SETS:
            raise UserError(
                f"Line {line} names the move set {quote(value)}. Use one of {', '.join(MOVE_SETS)}."
            )
        grid.moves = MOVE_SETS[value.lower()]
    elif square := _SQUARE.fullmatch(value):
        grid.written[key] = int(square[1]), int(square[2])
    else:
        raise UserError(f"Line {line} gives the {key} as {quote(value)}. Write it as row,col.")


def _read_value(key: str, first: str, more: list[str]) -> str:
    """Indents and stray spaces are layout. A JSON string with an escape in it is exact.

    The lines of a question or an explanation run together, unless they stand below a "|".
    A bullet always keeps its own line and its indent.
    """
    first, rest = first.strip(), "\n".join(line.rstrip() for line in more)
    if first == "|" and rest.strip() and key in (*_PROSE_KEYS, "code"):
        return textwrap.dedent(rest).strip("\n")
    if first and key == "code":  # The first line counts as indented by two.
        first, rest = "", f"  {first}\n{rest}"
    value = f"{first}\n{textwrap.dedent(rest)}".strip("\n")
    if value.startswith('"') and "\\" in value:
        with suppress(json.JSONDecodeError):  # Ordinary words may start with a quotation mark too.
            return str(json.loads(value))
    return _WRAP.sub(" ", value) if key in _PROSE_KEYS else value


def knight_parts(document: Document) -> Iterator[bytes]:
    """Yield the file in small parts, so that saving a huge board never holds up the window."""
    return course_parts([document])


def course_parts(documents: Iterable[Document]) -> Iterator[bytes]:
    """Yield the lessons in turn. What would not open again is refused before the first part."""
    lessons = [(_header(document), _saved_grid(document)) for document in documents]
    if not lessons:
        raise UserError("A course with no lessons cannot be saved.")
    size = sum(1 + len(header) + grid.size + len(grid) for header, grid in lessons) - 1
    lines = sum(1 + header.count(b"\n") + len(grid) for header, grid in lessons) - 1
    if size > MAX_TEXT_BYTES or lines > MAX_LINES:
        raise UserError(
            f"This is too long to save: a file holds at most {MAX_TEXT_BYTES >> 20} MiB and "
            f"{MAX_LINES:,} lines. Shorten the words, or split the course."
        )
    for index, (header, grid) in enumerate(lessons):
        yield b"\n" + header if index else header
        for top in range(0, len(grid), _ROWS_A_PART):
            yield "\n".join([*draw(grid[top : top + _ROWS_A_PART], ".", "#"), ""]).encode()


def is_slide(document: Document) -> bool:
    return bool(document.lesson and document.lesson.view.lower() == SLIDE)


def _saved_grid(document: Document) -> BoolGrid:
    return document.board.barriers[: 0 if is_slide(document) else None]


def _header(document: Document) -> bytes:
    board = document.board
    entries: list[tuple[str, str]] = []
    if lesson := document.lesson:
        values = asdict(lesson) | {"play": "yes" if lesson.play else ""}
        # A lesson with nothing in it yet still needs one key, to stay a lesson.
        entries = [item for item in values.items() if item[1]] or [("title", "")]
    for key, value in document.unknown_keys:
        if not re.fullmatch(_KEY, key) or key.lower() in _SINGLE_KEYS:
            raise UserError(f"{quote(key)} cannot be saved as an extra key of a .knight file.")
        entries.append((key, value))
    lines = [f"{key}: {_write_value(key.lower(), value)}".rstrip() for key, value in entries]
    if len(_saved_grid(document)):
        lines.append(f"moves: {board.moves.name}")
        for role, (row, col) in zip(ROLES, (board.source, board.destination), strict=True):
            lines.append(f"{role}: {row},{col}")
        lines.append("board:")
    return "\n".join([f"knight-path {VERSION}", *lines, ""]).encode()


def _write_value(key: str, value: str) -> str:
    """Write the value in the plainest way that reads back exactly."""
    lines = value.split("\n")
    indented = [f"  {line}" if line else "" for line in lines]
    ways = [(lines[0], indented[1:]), ("|", indented)]
    is_laid_out = key == "code" or _BULLET.search(value)
    if is_laid_out and len(lines) > 1:
        ways.reverse()
    if all((line.replace("\t", "") if key == "code" else line).isprintable() for line in lines):
        for first, more in ways:
            if _read_value(key, first, more) == value:
                return "\n".join([first, *more])
    # Only what can't be seen is escaped, so that words in any script stay readable.
    quoted = json.dumps(value, ensure_ascii=False)
    exact = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in quoted)
    return exact if "\\" in exact else exact.replace(" ", "\\u0020", 1)


def draw(barriers: BoolGrid, open_cell: str, barrier_cell: str) -> list[str]:
    codes = np.where(barriers, np.uint8(ord(barrier_cell)), np.uint8(ord(open_cell)))
    return [row.tobytes().decode() for row in codes]
