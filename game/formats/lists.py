"""Finds each list of lists that looks like a grid, in any language's brackets."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from game.board import MAX_SIDE, UserError
from game.formats.cells import (
    EMPTY,
    PICTURE,
    SQUARES,
    Found,
    Row,
    check_limits,
    count_in,
    legend_for,
    split_row,
)
from game.formats.dots import rows_with_dots
from game.formats.text import MAX_PROSE_CHARACTERS, check_prose, quote

FORM = "nested lists"

_CLOSER_OF = {"[": "]", "{": "}", "(": ")", '"': '"', "'": "'"}
_MOST_LISTS = 2000
_LINE_MARK = re.compile(r"[ \t>*]*(#|//|--|%)?")
_COMMENT = r"(?<![\"'])(?:#|//)[^\n]{0,300}$|/\*(?s:.){0,300}?\*/"
# This may stand before a row's bracket: vec!, new int[], []int, intArrayOf, List.of and the like.
_MAKER = (
    r"(?:vec!|new \w{0,9}\[\] ?|\[\d{0,4}\]\w{1,9}|(?:std::)?vector<\w{1,9}>"
    r"|(?:(?:int|boolean|char)?array|(?:mutable)?list)of|list\.of|arrays\.aslist)?"
)
_STRING_ROW = (
    r"""(?:list\()?["'](?=[A-Z ]{0,40}[-_01.#*X]|[OSKDEGH ]{3})"""
    r"""[-_O01.#*XSKDEGHABTF ]{3,}+["']"""
)
_AFTER_STRING = r"""\.toCharArray\(\)|\.split\((?:""|'')\)"""
_FIRST_CELL = r"""(?:["']?(?:[-+]?\w[\w.+/]{0,30}|[^\s\[\]{}(),])["']?|' '|" ")[\s,\]})]|np\."""
_OPENER = re.compile(r"[\[{(](?![\[{(]{2})")
_NAME_BEFORE = re.compile(r"(\w+)\W*\Z")


class _Syntax(NamedTuple):
    """The patterns for a grid whose lines all start with one comment mark, or with none."""

    noise: re.Pattern[str]  # This is a comment, or the mark at the start of a line.
    gap: re.Pattern[str]
    opening: re.Pattern[str]
    row: re.Pattern[str]


@cache
def _syntax(mark: str) -> _Syntax:
    marks = f"(?:{re.escape(mark)}++)?" if mark else ""
    # "..." starts a line in Python's shell, but on a line by itself it is NumPy's cut.
    noise = rf"\n[ \t>*]*+{marks}(?:\.\.\. (?= {{0,80}}[\[\]]))?|(?P<comment>{_COMMENT})"
    gap = rf"(?>(?:{noise.replace('P<comment>', ':')}|[^\S\n]+){{0,60}})"
    opening = (
        rf"[\[{{(]{gap}{_MAKER}[\[{{(]{gap}(?:{_FIRST_CELL})"
        rf"|[\[{{]{gap}{_STRING_ROW}(?:\)|{_AFTER_STRING})?{gap},{gap}(?:list\()?[\"']"
    )
    row = (
        r"""(?P<call>list\((?=["'][^"'\n]{3,5000}["']\)))?(?P<quote>["'])(?P<string>[^"'\n]*+)|"""
        # NumPy prints a cell as np.int64(0).
        rf"{_MAKER}(?P<bracket>[\[{{(])(?P<cells>(?>(?:[^\[\]{{}}()]++|(?<=\w)\([\w.']{{1,9}}\))*))"
    )
    flags = re.IGNORECASE | re.MULTILINE
    return _Syntax(*(re.compile(each, flags) for each in (noise, f"{gap},?{gap}", opening, row)))


def find_lists(text: str) -> Iterator[Found]:
    """Yield the sound and the damaged ones. Lists of moves, distances or words are passed over."""
    position = in_grids = count = 0
    while opener := _OPENER.search(text, position, in_grids + MAX_PROSE_CHARACTERS):
        start, position = opener.span()
        mark = _LINE_MARK.match(text, text.rfind("\n", 0, start) + 1)
        syntax = _syntax(mark[1] or "" if mark else "")
        if not syntax.opening.match(text, start):
            continue
        if (count := count + 1) > _MOST_LISTS:
            raise UserError(f"The text has over {_MOST_LISTS:,} lists. Give the board alone.")
        found = _ListReader(text, syntax, start).read()
        name = _NAME_BEFORE.search(text[max(start - 40, 0) : start])
        if _is_grid(found, name[1].lower() if name else "grid"):
            in_grids += found.end - start
            yield found
        position = max(position, found.end)


def _is_grid(found: Found, name: str) -> bool:
    top = found.rows[:20]
    if not top or (found.fault and len(top) == 1 and name != "grid"):
        return False
    if found.width == 2 and re.search("wall|barrier|obstacles|block", name):
        return False  # It lists the barriers' squares.
    if name in ("grid", "maze", "board") and len(top) > 1 and found.width > 2:
        return True  # Strange cells will then get their error.
    is_steps = any(row.first_unknown.strip().startswith("-") for row in top)
    cells = sum(len(row.cells) for row in top)
    return not is_steps and 2 * count_in(top, SQUARES + "SD" + EMPTY) > cells


class _ListReader:
    """Reads one list of rows, up to its end or to where it stops making sense."""

    def __init__(self, text: str, syntax: _Syntax, start: int) -> None:
        self.text, self.syntax, self.position = text, syntax, start + 1
        self.line = text.count("\n", 0, start) + 1
        self.found = Found(FORM, start)
        self.remarked = 0

    def read(self) -> Found:
        found = self.found
        closer = _CLOSER_OF[self.text[found.start]]
        self._skip(self.syntax.gap)
        while not found.fault and not self._take(closer):
            found.fault = self._read_row(closer)
            self._skip(self.syntax.gap)
        found.end = self.position
        found.rows = rows_with_dots(found.rows)
        found.fault = found.fault or _hole_in(found.rows)
        return found

    def _read_row(self, closer: str) -> UserError | None:
        written = self.syntax.row.match(self.text, self.position)
        if not written:
            return self._unexpected(f'a row or the closing "{closer}"')
        line, body = self.line, written["cells"]
        if body is None:
            row = Row(line, written["string"])
            self.position = written.end()
        elif len(body) > MAX_PROSE_CHARACTERS:
            raise UserError(f"The row on line {line} is too long: the limit is {MAX_SIDE} squares.")
        else:
            self.position = written.start("cells")
            body = self._pass(body).strip().removesuffix(",")
            row = split_row(line, body, "," if "," in body else None)
        self.found.rows.append(row)
        check_limits(len(self.found.rows), row)
        if row.first_unknown.strip() == "..." and len(row.cells) > 3:
            raise _cut_short(line)
        end = _CLOSER_OF[written["bracket"] or written["quote"]]
        if not self._take(end):
            return self._unexpected(f'the "{end}" that ends row {len(self.found.rows) - 1}')
        if written["quote"]:
            self._skip(re.compile(r"\)" if written["call"] else _AFTER_STRING))
        return None

    def _take(self, wanted: str) -> bool:
        is_next = self.text.startswith(wanted, self.position)
        self.position += is_next
        return is_next

    def _skip(self, pattern: re.Pattern[str]) -> None:
        if found := pattern.match(self.text, self.position):
            self._pass(found[0])

    def _pass(self, piece: str) -> str:
        """Step over a piece of the text, keep its comments, and return it without them."""
        self.position += len(piece)
        if not any(mark in piece for mark in "\n#/"):
            return piece
        if "#" in piece or "/" in piece:
            for noise in self.syntax.noise.finditer(piece):
                if noise["comment"]:
                    check_prose(self.remarked + len(noise[0]))
                    self.remarked += len(noise[0])
                    line = self.line + piece.count("\n", 0, noise.start())
                    self.found.remarks.append((line, noise[0].replace("\n", " ")))
        self.line += piece.count("\n")
        return self.syntax.noise.sub(" ", piece)

    def _unexpected(self, wanted: str) -> UserError:
        rest = self.text[self.position : self.position + 80]
        if rest.startswith("..."):
            return _cut_short(self.line)
        if not rest:
            return UserError(f"The text ends on line {self.line}, before the lists are closed.")
        return UserError(f"Line {self.line} has {quote(rest)} where {wanted} should be.")


def _hole_in(rows: list[Row]) -> UserError | None:
    """An empty cell is an open square only in a drawing that has no other symbol for one."""
    holed = next((row for row in rows if EMPTY in row.cells), None)
    if holed and len(holed.cells) > 2 and not any(row.cells[1::2].strip() for row in rows):
        # They were spaced, as in "0 1 0".
        rows[:] = [Row(row.line, row.cells[::2]) for row in rows]
        holed = next((row for row in rows if EMPTY in row.cells), None)
    if holed and (count_in(rows, "0.") or legend_for(rows) is not PICTURE):
        column = holed.cells.find(EMPTY)
        return UserError(f"The row on line {holed.line} has nothing in column {column}.")
    return None


def _cut_short(line: int) -> UserError:
    return UserError(
        f'Line {line} has "...", where NumPy leaves squares out. '
        "Print the whole board with print(grid.tolist())."
    )
