"""What the text around a grid says about it: the endpoints, the move set and the size."""

import re

from game.board import MOVE_SETS, BoardError, MoveSet, Square, check_size
from game.formats.cautions import note_cautions
from game.formats.draft import DESTINATION, ROLES, SOURCE, Draft
from game.formats.points import FLAGS, POINT, SPACE, square_of
from game.formats.text import Passage, check_prose, quote

# Every repeat that a search could enter from many places has a bound, to keep the time linear.
_LABEL = (
    r"(?:(?<![a-z])(?:(?P<source>source|start(?:ing)?|src|begin)"
    r"|destination|dest|dst|goal|target|end(?:ing)?|finish)"
    r"(?:[_ ]?(?:point|position|pos|square|cell|location|loc|node))?"
    r"(?=[^a-z]|\Z|(?:row|col|x|y)\b)"
    r"|(?P<chinese>起点)|终点)"
)
_TYPE = r"(?:\[2?\]|: ?[a-z(\[][\w ,;()\[\]<>]{0,30}(?==)| \[2?\]int)?"
_LINK = r"(?:[ \t\"'*`]|is\b|at\b){0,20}"
_LABELLED = re.compile(
    rf"(?P<name>{_LABEL}){_TYPE}{_LINK}"
    rf"(?:(?::=|->|=>|[:=])[*\"'`]{{0,2}}{SPACE}[\"'`]?|[,;] ?\"?)?",
    FLAGS,
)
# Tells `source = a1`, which someone meant as an endpoint, from `Source: LintCode`.
_HAS_VALUE = re.compile(
    r"""(?:_?(?:row|col|x|y)|\.[xy])?["']? {0,9}"""
    r"""(?::?=(?!=)[^\n]{0,40}\d|:?\s{0,9}[\[({][^\n]{0,40}\d|:\s{0,9}["']?[a-h]?-?\d|: ?[\[{])""",
    FLAGS,
)
_LISTED_TOGETHER = re.compile(rf"{_LABEL} ?(?:,|and|&|/) ?\Z", FLAGS)  # source, destination = ...
_MOVES = re.compile(
    r"""\bmoves["']? {0,9}[:=] {0,9}["']?([a-z]{1,20})(?: only)?["']?[ \t]{0,80}(?:$|[,;}#/])""",
    FLAGS,
)

# "expected: 2" in a test is complete in itself, and the endpoints may well follow it.
_ANSWER = re.compile(
    r"(?:\b(?:output|explanation)|输出|解释)[* ]{0,9}:"
    r"|\b(?:expected|answer)[* ]{0,9}:(?! ?-?\d{1,9} ?$)"
    r"|^[ \t#/*>]{0,20}(?:output\b|explanation\b|输出|解释)",
    FLAGS,
)
_QUESTION = re.compile(r"\b(?:input|example)\b|输入|样例", FLAGS)

_BETWEEN_POINTS = re.compile(r"(?:(?:#|//)[a-z ]{1,80}$|[\s,;#/*>`%]|-- |\)(?=,))*", FLAGS)
_UP_TO_LAST_BLANK_LINE = re.compile(r"(?s:.*)\n[ \t]*\n")
_STRAY_ROW = re.compile(r"[\[{][\s\d,]{1,20000}[\]}]")
_SIZE = re.compile(
    r"[\s#/*>]{0,20}(?:size ?[:=]? ?)?(\d{1,12})(?: ?[x,;] ?|[ \t]{1,9})(\d{1,12})[\s,;]*", FLAGS
)


def read_prose(draft: Draft, before: str, after: Passage, next_board: int | None) -> None:
    """Add what the prose says. `after` ends at the next board, whose line is given, if any."""
    check_prose(len(before) + len(after.text))
    above = Passage(_without_answers(before), 1)
    _read_labels(draft, above)
    if next_board is not None:
        draft.note_another_board(next_board)
        if len(draft.endpoints) == len(ROLES):
            after = Passage("", after.first_line)  # what follows introduces the next board
        after = _before_next_board(after)
    below = after.until(_ANSWER)
    _read_labels(draft, below)
    _read_bare_points(draft, below)
    _doubt_points_above(draft, above)
    note_cautions(draft, above, below)


def is_about_the_board(line: str) -> bool:
    """Whether a line is one that `read_prose` understands, however much it looks like a row."""
    line = line[:200].strip()
    if label := _LABELLED.search(line):
        # In "0,0,start,0,0" the word stands for a cell.
        return not re.search(r"[\d.,;\t]", line[: label.start()]) and bool(
            POINT.match(line, label.end())
        )
    return line.startswith(("[", "(", "{")) and bool(_leading_points(line)[0])


def is_heading(line: str) -> bool:
    """Whether a line ends one example's grid: its endpoints, its answer or the next example."""
    return bool(is_about_the_board(line) or _ANSWER.search(line) or _QUESTION.search(line))


def parse_moves(name: str, line: int) -> MoveSet:
    if name.lower() not in MOVE_SETS:
        raise BoardError(
            f"Line {line} names the move set {quote(name)}. Use {' or '.join(MOVE_SETS)}."
        )
    return MOVE_SETS[name.lower()]


def parse_size(line: str) -> tuple[int, int] | None:
    found = _SIZE.fullmatch(line)
    return (int(found[1]), int(found[2])) if found else None


def check_stated_size(draft: Draft, size: tuple[int, int], line: int) -> None:
    """Some write the width first and some the height, so either order will do."""
    rows, cols = draft.barriers.shape
    if sorted(size) != sorted((rows, cols)):
        if min(size) > 0:
            check_size(*size)
        raise BoardError(
            f"Line {line} gives the size {size[0]}x{size[1]}, but the grid is {rows}x{cols}."
        )


def _without_answers(text: str) -> str:
    """Blank out each Output or Explanation part, keeping the line numbers."""
    kept, position = [], 0
    while answer := _ANSWER.search(text, position):
        question = _QUESTION.search(text, answer.end())
        end = question.start() if question else len(text)
        kept += [text[position : answer.start()], "\n" * text.count("\n", answer.start(), end)]
        position = end
    return "".join(kept) + text[position:]


def _before_next_board(after: Passage) -> Passage:
    """The next board starts at its heading, or else with the paragraph that it stands in."""
    if _QUESTION.search(after.text) or _ANSWER.search(after.text):
        return after.until(_QUESTION)
    own = _UP_TO_LAST_BLANK_LINE.match(after.text)
    return Passage(own[0], after.first_line) if own else after


def _read_labels(draft: Draft, passage: Passage) -> None:
    text = passage.text
    for label in _LABELLED.finditer(text):
        role = SOURCE if label["source"] or label["chinese"] else DESTINATION
        point = POINT.match(text, label.end())
        square = square_of(point) if point else None
        shared = _LISTED_TOGETHER.search(text, max(label.start() - 30, 0), label.start())
        if square and not shared:
            if draft.endpoints.get(role) != square:
                draft.place(role, square, passage.line_at(label.start()))
        elif role not in draft.doubts and (point or _HAS_VALUE.match(text, label.end("name"))):
            draft.doubts[role] = (
                f"{passage.quote_from(label.start())}, which does not give one clear square. "
                f"Write it as {role} = [row, col]."
            )
    named = {found[1].lower(): found.start() for found in _MOVES.finditer(text)}
    for name, position in named.items():
        line = passage.line_at(position)
        moves = parse_moves(name, line)
        if draft.moves not in (None, moves):
            raise BoardError(f"Line {line} names a second move set, {moves.name}. Keep one.")
        draft.moves = moves


def _leading_points(text: str) -> tuple[list[Square], int]:
    """The unlabelled points that the text starts with, and where it goes on."""
    squares: list[Square] = []
    position = 0
    while True:
        gap = _BETWEEN_POINTS.match(text, position)
        position = gap.end() if gap else position
        point = None if _LABELLED.match(text, position) else POINT.match(text, position)
        if not point or not (square := square_of(point)):
            return squares, position
        squares.append(square)
        position = point.end()


def _read_bare_points(draft: Draft, below: Passage) -> None:
    squares, end = _leading_points(below.text)
    if _STRAY_ROW.match(below.text, end):
        raise BoardError(
            f"{below.quote_from(end)} after the end of the grid. Check the brackets above it."
        )
    line = below.line_at(len(below.text[:end].rstrip()))
    if len(squares) == len(ROLES):
        for role, square in zip(ROLES, squares, strict=True):
            draft.place(role, square, line)
    elif squares:
        _doubt_both(draft, f"Line {line} has unlabelled squares: {len(squares)} in all, not two.")


def _doubt_points_above(draft: Draft, above: Passage) -> None:
    if above.text.lstrip().startswith(("[", "(", "{")) and _leading_points(above.text)[0]:
        start = len(above.text) - len(above.text.lstrip())
        _doubt_both(draft, f"{above.quote_from(start)} above the grid, with no label.")


def _doubt_both(draft: Draft, problem: str) -> None:
    for role in ROLES:
        draft.doubts.setdefault(
            role, f"{problem} Write source = [row, col] and destination = [row, col]."
        )
