"""Our own form: a version line, `key: value` lines, then `board:` and rows of . and #."""

import json
import re
import textwrap
from dataclasses import dataclass, field, fields

from game.board import BoardError
from game.formats.cells import Legend, Row, has_word, read_cells
from game.formats.document import Lesson
from game.formats.draft import ROLES, Draft, parse_moves
from game.formats.points import parse_square
from game.formats.text import MAX_PROSE, Lines, Text, make_plain, quote, split_lines

NAME = "a .knight file"
VERSION = 1

_LEGEND = Legend(".", "#", "A .knight board has only . for open and # for a barrier.")
_LESSON_KEYS = tuple(key.name for key in fields(Lesson))
KNOWN_KEYS = (*_LESSON_KEYS, "moves", *ROLES, "board")
_MAX_KEYS_NAMED = 5

# What stands before the version, such as an indent or "> ", is a margin on every line.
_VERSION_LINE = re.compile(
    r"^([ \t\xa0#/*>]{0,40})knight-path[ \t\xa0]+(\d{1,20}(?:\.\d{1,9})?)[ \t\xa0]*$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
KEY = r"\w(?:[\w .-]{0,80}[\w.-])?"
_KEY_LINE = re.compile(rf"({KEY})\s*[:：](.*)")
_BOARD_LINE = re.compile(r"board\s*[:：]", re.IGNORECASE)
_COMMENT = re.compile(r"(?:#|//)[#/]{0,5} {0,9}[^\s.#][^.#]")
_CLOSERS = ("```", "~~~", "*/", '"""')


@dataclass
class _Entry:
    line: int
    key: str
    first: str
    more: list[str] = field(default_factory=list)

    @property
    def value(self) -> str:
        return read_value(self.first, self.more)


@dataclass
class Section:
    """One lesson's part of the text, from its version line to the next lesson's."""

    line: int
    version: str
    margin: str
    lines: Lines = field(default_factory=list)  # without the margin

    @property
    def title(self) -> str:
        """Found even if the rest is faulty, so that a message can name the lesson."""
        keys = (_KEY_LINE.fullmatch(line) for _, line in self.lines)
        return next(
            (read_value(key[2], []) for key in keys if key and key[1].lower() == "title"), ""
        )


def read(text: Text) -> Draft | None:
    sections = split_sections(text)
    if not sections:
        return None
    draft = read_section(sections[0])
    draft.whole = draft.whole and len(sections) == 1 and starts_cleanly(text)
    if len(sections) > 1:
        draft.notes.append(
            f"The text is a course of {len(sections)} lessons, the second on line "
            f"{sections[1].line}. Only the first was read."
        )
    return draft


def split_sections(text: Text) -> list[Section]:
    """Empty if the text is in another form."""
    if not (first := _VERSION_LINE.search(text.original, 0, MAX_PROSE)):
        return []
    first_line = text.original.count("\n", 0, first.start()) + 1
    _check_version(first[2], first_line)
    sections = [Section(first_line, first[2], first[1])]
    in_header = True
    for number, whole in enumerate(split_lines(text.original)[first_line:], first_line + 1):
        line = _without_margin(whole, sections[-1].margin)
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


def read_section(section: Section) -> Draft:
    _check_version(section.version, section.line)
    entries, board_lines = _split_header(section.lines)
    draft = _read_rows(board_lines)
    draft.whole = draft.whole and not section.margin
    _apply(entries, draft)
    return draft


def starts_cleanly(text: Text) -> bool:
    """Whether nothing stands before the first lesson, and the words are surely as written."""
    return not text.guessed_encoding and bool(
        _VERSION_LINE.match(text.original[:MAX_PROSE].lstrip())
    )


def _check_version(version: str, line: int) -> None:
    if float(version) > VERSION:
        raise BoardError(
            f"This file was made by a newer version of Knight Path: its format is {version}, "
            f"and this program reads format {VERSION}. Update the program to open it."
        )
    if float(version) < VERSION:
        raise BoardError(f"Line {line} gives the format {version}, which does not exist.")


def _without_margin(line: str, margin: str) -> str:
    return "" if line == margin.rstrip() else line.removeprefix(margin)


def _split_header(lines: Lines) -> tuple[list[_Entry], Lines]:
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


def _read_rows(lines: Lines) -> Draft:
    rows, comments = [], []
    for number, line in lines:
        cells = make_plain(line).strip()
        if cells.startswith(_CLOSERS):
            break
        if _COMMENT.match(cells) and has_word(cells[:200]):
            comments.append(number)
        elif cells:
            rows.append(Row(number, cells))
    if not rows:
        raise BoardError('The .knight file has no rows below "board:". It may have been cut short.')
    draft = read_cells(rows, _LEGEND)
    is_followed = any(line.strip() for number, line in lines if number > rows[-1].line)
    draft.whole = not comments and not is_followed
    if comments:
        draft.notes.append(f"Line {comments[0]} was read as a comment, not as a row.")
    return draft


def _apply(entries: list[_Entry], draft: Draft) -> None:
    known: dict[str, str] = {}
    unknown = []
    for entry in entries:
        key, value = entry.key.lower(), entry.value
        if key not in KNOWN_KEYS:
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


def read_value(first: str, more: list[str]) -> str:
    """Indents and stray spaces are layout. A JSON string with an escape in it is exact."""
    rest = textwrap.dedent("\n".join(line.rstrip() for line in more))
    value = f"{first.strip()}\n{rest}".strip("\n")
    if value.startswith('"') and "\\" in value:
        try:
            return str(json.loads(value))
        except json.JSONDecodeError:
            pass  # ordinary words that happen to start with a quotation mark
    return value
