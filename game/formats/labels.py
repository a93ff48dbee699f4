"""Accounts for the text around the grids. Only what a pattern here matches counts as data.

Nothing is guessed from the rest. It may hold any instruction, in any language, so it is a doubt.
"""

import math
import re
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import NamedTuple

from game.board import KING, KNIGHT, MAZE, MOVE_SETS, RIGHT, MoveSet, Square, UserError, check_size
from game.formats.cells import TYPE_SUFFIX
from game.formats.document import DESTINATION, ROLES, SOURCE, Doubt, Grid
from game.formats.text import Lines
from game.formats.titles import PROBLEM, TITLE, any_of, is_title, pattern_for

GRID = "\0"  # It stands where a grid was taken out of the text.


# A type, with the punctuation of generics and arrays: `vector<vector<int>>`, `[[u8; 3]; 2]`.
_TYPE_WORD = any_of(
    r"""const let var val final static public private constexpr auto mut new int long short byte
    bool boolean char str string float double number [iu](?:8|16|32|64|size) std vector vec array
    ndarray np numpy list tuple pair make_pair point position pos cell square coord node of arrays
    aslist arraylist integer (?:int)?arrayof (?:mutable)?listof"""
)
_TYPE = (
    rf"(?>{_TYPE_WORD}\b!?|\[(?:\d{{0,4}}|[a-z_]{{1,9}}|,)\]|[<>.&\[\]() ]|::|; ?\d+\]"
    rf"|, ?(?:\d+>|(?={_TYPE_WORD}\b))){{0,30}}"
)
_DECLARED = rf"(?:\[\w{{0,9}}\]){{0,2}}[\"'*`]*(?:(?::| ){_TYPE}(?==))?"

_AXIS = r"""(?:["']?(x|y|row|col|column|r|c)(?:["']? ?[:=] {0,9}| ))?"""
_NUMBER = rf"""{_AXIS}["']?([-+]?\d{{1,9}})(?:\.0)?{TYPE_SUFFIX}["']?"""
_PAIR = rf"{_NUMBER}(?:\s{{0,80}}[,;]\s{{0,80}}|[ \t]{{1,9}}|\s{{1,20}}(?=[a-z])){_NUMBER}"
_BRACKETED = rf"{_TYPE}[\[({{]\s{{0,80}}{_PAIR},?\s{{0,80}}[\])}}]"
_POINT = rf"(?:{_BRACKETED}|{_PAIR}(?!\w|\.\d))"
_SOURCE = "source|start(?:ing)?|src|begin|knight|from|起点"
_DESTINATION = "destination|dest|dst|goal|target|end(?:ing)?|finish|exit|flag|to|终点"
_LABEL = (
    rf"(?:the |knight[_ ]?)?(?:(?P<source>{_SOURCE})|{_DESTINATION})"
    r"(?:[_ ]?(?:point|pt|position|pos|square|cell|location|loc|node|coord(?:inate)?s?))?"
    rf"{_DECLARED}(?: is| at){{0,2}}[ \t]{{0,40}}(?::=|[:=,;])?[\s*\"`]{{0,80}}"
)
_STEPS = r"(?:[\[(]\d+, ?\d+[\])](?:\s*(?:->|→|,)\s*)?)"
_EXPLAINS = any_of(
    r"""the a one it so is are there no not can cannot can't be knight reach reached get gets goes
    from to in takes source start destination target path way route shortest possible impossible
    unreachable return answer -1 \d+.(?:moves?|steps?) 无法 不能 到达 起点 终点"""
)


def _legend(symbols: str, meanings: str) -> str:
    symbol, meaning = rf"""["'`]?(?:{symbols})["'`]?""", f"(?:{meanings})s?"
    return (
        rf"{symbol}(?: ?[=:-] ?| (?:means|is|for|marks|represents) | )(?:an? |the )?{meaning}"
        rf"(?: (?:cell|square|space)s?)?\b|{meaning}\"? ?[=:] ?{symbol}(?![\w.])"
    )


_OPEN = "open|empty|free|passable|walkable"
_BARRIER = "wall|barrier|blocked|obstacle"

_LEGEND = pattern_for(
    _legend(r"0|\.|false", f"{_OPEN}|path|floor")
    + f"|{_legend('[1#X*]|true', _BARRIER)}|{_legend('[SK]', 'source|start|knight')}"
    + f"|{_legend('[DEGH]', 'destination|goal|target|end|finish|exit|flag')}"
)
# Spaces, fences, comment marks, rules and the punctuation of declarations say nothing.
_LAYOUT = pattern_for(
    r"^[ \t]*(?:- |%|\.\.\. |sep=.?$)|\n|[^\S\n]+|(?:```|~~~)(?:[a-z+#]{1,12}$)?|(?:\'{3}|\"{3})\\?"
    r"|//+|/\*|\*/|[-=_+|:\u2500-\u257f]{2,}|[,;{}()\]\"`#*>|│]|(?<=[\w)\]])[.。](?!\S)|and\b"
    r"|(?:legend|key):"
)
_GRID = pattern_for(rf"{_TYPE}(?:(?<=\()\s+)?{GRID}(?:\s*, ?dtype=[\w.'\"]+)?")
_TWO_SQUARES = pattern_for(rf"(?:[\s,;#/*>%]{{0,200}}+{_BRACKETED}){{2}}")
_ENDPOINT = pattern_for(rf"{_TYPE}'?{_LABEL}(?P<point>{_POINT})")
_MOVES = pattern_for(
    rf"{_TYPE}'?moves[\"'*]* ?[:=,;\t][ \"'*]*({'|'.join(MOVE_SETS)})(?: only)?\b'?"
)
_SIZE = pattern_for(
    r"(?P<label>(?:board |grid )?size\"? ?[:=] ?[\[(]?)?(\d{1,12})"
    r"(?:(?P<by> ?x ?| rows,? (?:x |by )?|[,; \t]+)(\d{1,12})(?: col(?:umn)?s)?)?"
    r"(?=[ \t,;)\]}]*(?:$|\"))"
)
_SIDE = pattern_for(rf"{_TYPE}(rows|height|col(?:umn)?s|width|n|m)\"? ?[:=] ?(\d{{1,9}})\b")
_HEADING = pattern_for(r"(?:(?P<input>input|输入)|example|[样示]?例) ?\d{0,2}\** ?(?::|$)")
_OUTPUT = pattern_for(
    r"(?:output|expected(?: output| answer)?|answer|输出)[\"*]* ?[:=]?[\s*`#/]{0,80}"
    rf"(?:-?\d+\b|\[?{_STEPS}+)"
)
_EXPLANATION = pattern_for(
    r"(?:explanation|解释)\** ?:?[\s*`#/]{0,80}"
    rf"(?:{_STEPS}|{_EXPLAINS}(?![a-z'])|[ ,.。]){{0,999}}"
)
_NAME = pattern_for(
    rf"{_TYPE}'?([a-z_]\w{{0,30}}){_DECLARED} *(?::=|[:=]|(?={GRID})) *(?:r(?=\s*\"))?"
)
_REST_OF_LINE = pattern_for(rf"[^\n{GRID}]{{1,80}}?(?=[ \t,;\"}}]*+$|\", ?\")")

# These only fill in a suggestion, which the user has to accept.
_ENDPOINT_HINT = pattern_for(rf"(?<![a-z]){_LABEL}(?P<point>{_POINT})(?!, ?[\[(]\d)")
_PAIR_HINT = pattern_for(r"[\[({](\d{1,4}), ?(\d{1,4})[\])}]")
_OPEN_HINT = pattern_for(f"{_legend('1|true', _OPEN + '|path')}|{_legend('0|false', _BARRIER)}")
_FROM_ONE_HINT = pattern_for(r"\b(?:1|one)[- ](?:based|index)|\b(?:count|number|index)\w* from 1\b")
_SWAPPED_HINT = pattern_for(r"y\]\[[\w.]{0,20}x\]")
_MOVES_HINTS = {
    RIGHT: pattern_for(r"\brightwards?\b|\bright[- ]only\b|\bonly\b.{0,20}\bto (?:the )?right\b"),
    MAZE: pattern_for(r"\bno diagonal|\bup\W+down\b|\b(?:4|four)[- ](?:dir|way|conn)|上下左右"),
    KING: pattern_for(r"\bking\b|\b(?:8|eight)[- ](?:directionally|conn)"),
}
_PROBLEM_NAME = pattern_for(
    rf"(?P<right>\b630\b|(?:{PROBLEM})[- ]?ii\b|shortest_?path_?2)|\b611\b|{PROBLEM}"
)
_OTHER_PROBLEM = pattern_for(r"lintcode\W{0,9}(?:problem\W)?(?!611|630)\d")


@dataclass
class _Problem:
    """One grid's share of the text."""

    grid: Grid
    is_reached: bool = False  # The scan has passed the grid.
    # Each is a line, rows and cols.
    sizes: list[tuple[int, int, int]] = field(default_factory=list)
    has_input: bool = False
    output_line: int = 0


class _Leftover(NamedTuple):
    line: int
    text: str
    in_input: bool  # It stands between Input and Output.


class Account(NamedTuple):
    """What a text says besides its grids. Their endpoints and moves are added to the grids."""

    doubts: list[Doubt]
    unaccounted: set[int]  # These lines are not data.
    are_whole: bool  # Every grid is a whole problem.
    example_line: int  # This is the Output line of an example that leaves its moves open, or 0.
    suggested_moves: MoveSet | None
    suggests_open: bool
    suggests_from_one: bool
    suggests_swapped: bool


def account_for(lines: Lines, grids: list[Grid]) -> Account:
    scan = _Scan(lines, grids)
    problems, leftovers, grid = scan.problems, scan.leftovers, grids[0]
    words = "\n".join([*scan.titles, *(each.text for each in leftovers)])
    hinted = [moves for moves, hint in _MOVES_HINTS.items() if hint.search(words)]
    suggests_open = bool(_OPEN_HINT.search(words))
    suggests_from_one = bool(_FROM_ONE_HINT.search(words))
    named = suggested = _named_moves(words, grid)
    if (
        re.search("lintcode|领扣", words, re.IGNORECASE)
        and all(problem.has_input and problem.output_line for problem in problems)
        and (named or grid.has_endpoints)
        and not (
            {*hinted} - {named}
            or suggests_open
            or suggests_from_one
            or _OTHER_PROBLEM.search(words)
        )
    ):  # This is LintCode's own page, so we know what the words around the examples say.
        leftovers, named = [each for each in leftovers if each.in_input], named or KNIGHT
    else:
        named = _named_moves("\n".join(scan.titles), grid)
        for problem in problems if not leftovers else ():
            _check_sizes(problem)
    grid.moves = grid.moves or named
    doubts = scan.doubts + [Doubt(each.line, words=each.text) for each in leftovers]
    if grid.if_unsized and not problems[0].sizes:
        doubts.append(grid.if_unsized)
    if grid.from_one and any(0 in square for square in grid.written.values()):
        grid.from_one = False
        grid.if_written = Doubt(grid.line, "counts from 1, though an endpoint holds a 0")
    if grid.if_written and grid.written:
        doubts.append(grid.if_written)
    if not grid.moves and any(each.moves for each in grids):
        doubts.append(Doubt(grid.line, "starts a grid with no moves, though a later one has them"))
    are_whole = all(each.output_line or each.grid.has_endpoints for each in problems)
    example_line = 0 if grid.moves or grid.marked or grid.written else problems[0].output_line
    if leftovers:
        _suggest_endpoints(leftovers, grids)
    return Account(
        sorted(doubts),
        {each.line for each in leftovers},
        are_whole,
        example_line,
        hinted[0] if len(hinted) == 1 else suggested,
        suggests_open,
        suggests_from_one,
        bool(_SWAPPED_HINT.search(words)),
    )


class _Scan:
    """Goes through the text once, from one piece of data to the next.

    Each `_take` method is given a match of its pattern, and says whether that is really data.
    """

    def __init__(self, lines: Lines, grids: list[Grid]) -> None:
        self.problems = [_Problem(grid) for grid in grids]
        self.doubts: list[Doubt] = []  # These are about data, such as two different sources.
        self.leftovers: list[_Leftover] = []
        self.titles: list[str] = []
        self._waiting = iter(self.problems)
        self._problem = next(self._waiting)
        self._text = "\n".join(text for _, text in lines)
        self._names_x = bool(re.search(r"\b[xX]\W{1,4}\d", self._text))
        self._position = end = 0
        for self._line, text in lines:
            end += len(text) + 1
            while self._position < min(end, len(self._text)):
                if not self._take_next():
                    self._set_aside(self._text[self._position : end - 1].partition(GRID)[0])

    def _take_next(self) -> bool:
        for pattern, take in (
            (_LEGEND, bool),
            (_LAYOUT, bool),
            (_GRID, self._take_grid),
            (_ENDPOINT, self._take_endpoint),
            (_MOVES, self._take_moves),
            (_SIZE, self._take_size),
            (_SIDE, self._take_side),
            (_HEADING, self._take_heading),
            (_OUTPUT, self._take_output),
            (_EXPLANATION, self._take_explanation),
            (_NAME, self._take_name),
            (_REST_OF_LINE, self._take_title),
        ):
            if (found := pattern.match(self._text, self._position)) and take(found):
                self._position = max(self._position, found.end())
                return True
        return False

    def _set_aside(self, text: str) -> None:
        in_input = self._problem.has_input and not self._problem.output_line
        self.leftovers.append(_Leftover(self._line, text, in_input))
        self._position += len(text)

    def _before(self, found: re.Match[str]) -> str:
        """Return the last few characters of the line before a match."""
        return self._text[max(found.start() - 9, 0) : found.start()].rpartition("\n")[2]

    def _move_on(self) -> None:
        """Start on the next grid's share of the text, if there is one and this grid is past."""
        if self._problem.is_reached:
            self._problem = next(self._waiting, self._problem)

    def _take_grid(self, found: re.Match[str]) -> bool:
        self._move_on()
        self._problem.is_reached = True
        # Exactly two squares straight after a grid need no labels, as in LintCode's test box.
        if both := _TWO_SQUARES.match(self._text, found.end()):
            source, destination = _squares(both[0])[-2:]
            if source and destination:
                self._place(SOURCE, source)
                self._place(DESTINATION, destination)
                self._position = both.end()
        return True

    def _take_endpoint(self, found: re.Match[str]) -> bool:
        role, grid = SOURCE if found["source"] else DESTINATION, self._problem.grid
        if square := _squares(found["point"])[-1]:
            if role in grid.written or role in grid.marked:
                self._move_on()
            self._place(role, square)
        return bool(square)

    def _place(self, role: str, square: Square) -> None:
        grid = self._problem.grid
        counted = square[0] - grid.from_one, square[1] - grid.from_one
        if (grid.written.setdefault(role, square), grid.marked.get(role, counted)) != (
            square,
            counted,
        ):
            self.doubts.append(Doubt(self._line, f"gives a second {role}"))

    def _take_moves(self, found: re.Match[str]) -> bool:
        grid = self._problem.grid
        grid.moves = grid.moves or MOVE_SETS[found[1].lower()]
        return grid.moves.name == found[1].lower()

    def _take_size(self, found: re.Match[str]) -> bool:
        """Bare numbers are a size only at the start of a line, above the grid, and once."""
        problem, size = self._problem, (int(found[2]), int(found[4] or found[2]))
        is_named = found["label"] or (found["by"] or "").strip(",; \t")
        is_late = problem.is_reached or problem.sizes or self._before(found).strip(' \t#/*>%"')
        if not is_named and (is_late or not (found[4] or size == problem.grid.cells.shape)):
            return False
        problem.sizes.append((self._line, *size))
        return True

    def _take_side(self, found: re.Match[str]) -> bool:
        """Where a board has a width and a height, x is likely to be the col, unlike LintCode's."""
        name, (rows, cols) = found[1][0].lower(), self._problem.grid.cells.shape
        sides = [rows] if name in "rh" else [cols] if name in "cw" else [rows, cols]
        return int(found[2]) in sides and not (name in "hw" and self._names_x)

    def _take_heading(self, found: re.Match[str]) -> bool:
        self._move_on()
        self._problem.has_input |= bool(found["input"])
        return True

    def _take_output(self, found: re.Match[str]) -> bool:
        self._problem.output_line = self._line if self._problem.is_reached else 0
        return True

    def _take_explanation(self, found: re.Match[str]) -> bool:
        """A path of other steps shows that the example is from another problem."""
        path = [square for square in _squares(found[0]) if square]
        moves = self._problem.grid.moves or KNIGHT
        return "->" not in found[0] or all(to in moves.targets(at) for at, to in pairwise(path))

    def _take_name(self, found: re.Match[str]) -> bool:
        words = re.sub(r"^(?:cell|tile|obstacle)s?|(?<=[a-z])(?=[A-Z])|_", " ", found[1])
        if not (TITLE.fullmatch(words) or len(words) == 1):
            return False
        self._note_words(found[0], r"\[(\d{1,9})\]\[(\d{1,9})\]")
        return True

    def _take_title(self, found: re.Match[str]) -> bool:
        is_assigned = self._before(found).rstrip(" (*").endswith("=")  # So is grid = -grid.
        label = "name " * self._before(found).lower().startswith("name")
        if is_assigned or not is_title(label + found[0]):
            return False
        self._note_words(found[0], r"(\d+) ?[xX] ?(\d+)")
        return True

    def _note_words(self, words: str, size_pattern: str) -> None:
        self.titles.append(words)
        if size := re.search(size_pattern, words):
            self._problem.sizes.append((self._line, int(size[1]), int(size[2])))


def _check_sizes(problem: _Problem) -> None:
    """Some write the width first and some the height, so either order will do."""
    height, width = problem.grid.cells.shape
    for line, rows, cols in problem.sizes:
        if sorted((rows, cols)) != sorted((height, width)):
            check_size(max(rows, 1), max(cols, 1))
            raise UserError(
                f"Line {line} gives the size {rows}x{cols}, but the grid is {height}x{width}."
            )


def _suggest_endpoints(leftovers: list[_Leftover], grids: list[Grid]) -> None:
    """Fill in missing endpoints from the lines below each grid, or else from anywhere."""
    anywhere = _endpoints_in(leftovers)
    for grid in grids:
        anywhere |= grid.written
    for grid, below in zip_longest(grids, grids[1:]):
        end = below.line if below else math.inf
        near = [each for each in leftovers if grid.line <= each.line < end and len(grids) > 1]
        grid.written = anywhere | _endpoints_in(near) | grid.written


def _endpoints_in(leftovers: list[_Leftover]) -> dict[str, Square]:
    hints: dict[str, Square] = {}
    for leftover in leftovers:
        pairs = [(int(row), int(col)) for row, col in _PAIR_HINT.findall(leftover.text)]
        if len(pairs) == len(ROLES) and not re.search(r"-\d|^\d", leftover.text):
            hints = dict(zip(ROLES, pairs, strict=True))
    for leftover in leftovers:
        for found in _ENDPOINT_HINT.finditer(leftover.text):
            if square := _squares(found["point"])[-1]:
                hints[SOURCE if found["source"] else DESTINATION] = square
    return hints


def _named_moves(words: str, grid: Grid) -> MoveSet | None:
    """Return the moves of the LintCode problem that is named. Its page also lists related ones."""
    named = [RIGHT if found["right"] else KNIGHT for found in _PROBLEM_NAME.finditer(words)]
    fitting = KNIGHT if grid.has_endpoints else RIGHT
    return named[0] if set(named) == {RIGHT} or named[:1] == [fitting] else None


def _squares(text: str) -> list[Square | None]:
    """Return each pair as (row, col), or None if its axes are unclear. LintCode's x is the row."""
    squares: list[Square | None] = []
    for found in re.finditer(_PAIR, text, re.IGNORECASE):
        pair = int(found[2]), int(found[4])
        axes = "".join((axis or "?")[0] for axis in (found[1], found[3])).lower()
        turned = (pair[1], pair[0]) if axes in ("yx", "cr") else None
        squares.append(pair if axes in ("??", "xy", "rc") else turned)
    return squares
