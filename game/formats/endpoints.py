"""Find the endpoints in the text around a grid, taking the surest evidence first."""

import re

from game.board import BoardError, Square, name_of
from game.formats.code import is_program
from game.formats.draft import (
    DESTINATION,
    HOW_TO_LABEL,
    ROLES,
    SOURCE,
    Draft,
    Stated,
    bare_endpoints,
    two_of_a_role,
)
from game.formats.labels import LABEL, LOOSE_LABEL, role_of
from game.formats.points import FLAGS, PLAIN_PAIR, POINT, Point, parse_square, point_of
from game.formats.text import Passage, quote
from game.formats.variables import in_calls, in_variables

Found = dict[str, Stated]  # by role

# Tells `source = a1`, which someone meant as an endpoint, from `Source: LintCode`.
_HAS_VALUE = re.compile(
    r"""(?:_?(?:row|col|x|y)|\.[xy]|_[a-z]{1,12}(?= ?= ?[\[(]))?["']? {0,9}"""
    r"""(?::?=(?!=)(?:[^\n]{0,40}\d| ?(?:new \w{1,9}|point)?[\[({][^\])}])"""
    r"""|:?\s{0,9}[\[({][^\n]{0,40}\d|:\s{0,9}["']?[a-h]?-? ?\d|: ?[\[{])"""
    r"|(?: is| at| on){0,2} [a-h][1-8]\b",
    FLAGS,
)
_CHESS_SQUARE = re.compile(r"""(?: is| at| on){0,2}[ :="']{1,9}[a-h][1-8]\b""", FLAGS)
_LISTED_TOGETHER = re.compile(  # source, destination = ...
    r"(?:(?:source|start|src|begin|dest|dst|goal|target|end|finish)\w{0,9} ?(?:,|and|&|/)"
    r"|^ {0,20}(?:[a-z_]\w{0,12}, ){0,2}[a-z_]\w{0,12},(?= \Z)) ?\Z",
    FLAGS,
)
_BETWEEN_POINTS = re.compile(r"(?:(?:#|//)[a-z ]{1,80}$|[\s,;#/*>`%]|^\];?$|-- |\)(?=,))*", FLAGS)
_NEXT_POINT = re.compile(r", ?(?:new )?\w{0,9}[\[({]")
_STRAY_ROW = re.compile(r"[\[{][\s\d,]{1,20000}[\]}]")
_ANY_PAIR = re.compile(PLAIN_PAIR)
_NOT_AN_ENDPOINT = (
    r"\w{0,20}(?:size|shape|dim|wall|barrier|obstacle|block|move|step|dir|delta|offset|path|"
    r"expect|res|win|screen)|d[xyrc]\b"
)
_MADE = rf"(?:new )?\w{{0,9}}{PLAIN_PAIR}"
_TWO_SQUARES = rf"[\[({{]{{1,2}}(?:{_MADE}, ?{_MADE}|(?:\d{{1,4}}, ?){{3}}\d{{1,4}}(?=\]\]))[\])}}]"
_MAY_BE_ENDPOINTS = re.compile(
    # Under a name that we don't know:
    rf"""\b(?!{_NOT_AN_ENDPOINT})\w{{1,30}}["']? ?[:=] ?"""
    rf"(?:(?:new )?(?:point|node)?{PLAIN_PAIR}|{_TWO_SQUARES})"
    rf"|\b[xr][01](?:, ?[yc][01])? ?= ?\d"
    # In a call or a loop, or joined by an arrow:
    rf"|\w\((?:\w{{1,20}}, ?)?{_MADE}, ?{_MADE}\)| in \[{_TWO_SQUARES}"
    rf"|{PLAIN_PAIR} ?(?:->|→) ?{PLAIN_PAIR}"
    rf"|\((?:grid|maze|board),[^\n]{{0,40}}?{PLAIN_PAIR}",
    FLAGS,
)
_OTHER_SQUARES = re.compile(  # a list of them, from the word that says what they are
    r"\b(?:(?:wall|barrier|obstacle)s?|blocked|size|shape|moves|steps|offsets|directions|by)\b"
    r"(?: (?:is|are|at|on|of|stands?)\b|[ :=\[]){0,9}"
    r"(?>(?:[\[({][-+\d, ]{3,12}[\])}][, ]*(?:and |or )?)+)",
    FLAGS,
)
_FOUR_NUMBERS = re.compile(r"\s{0,80}" + r"(\d{1,4})[\s,]{1,9}" * 3 + r"(\d{1,4})\s*+\Z")
_NUMBERS_OR_CHESS = re.compile(r"\s{1,80}(?:(?:-?\d{1,4}|[a-h][1-8])(?:[ ,]{1,9}|$)){2,9}$", FLAGS)


def find_endpoints(draft: Draft, above: Passage, below: Passage) -> Found:
    """Whatever seems to give an endpoint, but not for sure, goes to `draft.doubts`."""
    code = above.joined(draft.name or "grid", below)
    labelled = _labelled(draft, code)
    found = _called(draft, code, labelled)
    if not found:
        found = {role: _the_only(role, each) for role, each in labelled.items() if each}
        _add_bare_points(draft, below, found)
    if _missing(draft, found) and _add_if_agreed(draft, found, in_variables(code, draft)):
        _add_if_agreed(draft, found, _loosely_labelled(code))
    if _missing(draft, found):
        _doubt_other_squares(draft, above, code, found)
    return found


def leading_points(text: str) -> tuple[list[Point], int]:
    """The unlabelled points that the text starts with, and where it goes on."""
    points: list[Point] = []
    position = 0
    while True:
        gap = _BETWEEN_POINTS.match(text, position)
        position = gap.end() if gap else position
        found = None if LABEL.match(text, position) else POINT.match(text, position)
        if not found or not (point := point_of(found)):
            return points, position
        points.append(point)
        position = found.end()


def _missing(draft: Draft, found: Found) -> list[str]:
    return [role for role in ROLES if role not in found and role not in draft.endpoints]


def _labelled(draft: Draft, passage: Passage) -> dict[str, list[Stated]]:
    text = passage.text
    labelled: dict[str, list[Stated]] = {role: [] for role in ROLES}
    for label in LABEL.finditer(text):
        role = role_of(label)
        written = POINT.match(text, label.end())
        point = point_of(written) if written else None
        is_one_of_two = point and written and _NEXT_POINT.match(text, written.end())
        together = _LISTED_TOGETHER.search(text, max(label.start() - 60, 0), label.start())
        if point and not (together and (is_one_of_two or LABEL.match(together[0]))):
            _add_new(labelled[role], point, passage, label.start())
        elif role not in draft.doubts and (written or _HAS_VALUE.match(text, label.end("name"))):
            is_chess = _CHESS_SQUARE.match(text, label.end("name"))
            draft.doubts[role] = (
                f"{passage.quote_from(label.start())}, which does not give one clear square"
                f"{': chess names are not read' if is_chess else ''}. "
                f"Write it as {role} = [row, col]."
            )
    return labelled


def _loosely_labelled(passage: Passage) -> dict[str, list[Stated]]:
    labelled: dict[str, list[Stated]] = {role: [] for role in ROLES}
    for label in LOOSE_LABEL.finditer(passage.text):
        if (written := POINT.match(passage.text, label.end())) and (point := point_of(written)):
            _add_new(labelled[role_of(label)], point, passage, label.start())
    return labelled


def _add_new(known: list[Stated], point: Point, passage: Passage, position: int) -> None:
    """Two different squares are enough to show a conflict."""
    if len(known) < 2 and all(each.point.square != point.square for each in known):
        known.append(Stated(point, passage.line_at(position)))


def _the_only(role: str, stated: list[Stated]) -> Stated:
    if len(stated) > 1:
        raise two_of_a_role(role, stated[0].point.square, stated[1].point.square, stated[1].line)
    return stated[0]


def _called(draft: Draft, code: Passage, labelled: dict[str, list[Stated]]) -> Found:
    """The first call on the labelled squares, or else the first of all."""
    calls = in_calls(code, draft, on_grid_only=False)
    if not calls:
        return {}
    wanted = [each[0].point.square if len(each) == 1 else None for each in labelled.values()]
    squares = [[call[role].point.square for role in ROLES] for call in calls]
    chosen = next((index for index, each in enumerate(squares) if each == wanted), 0)
    if squares[chosen] != wanted:
        several = " Other calls give others." if squares.count(squares[0]) < len(calls) else ""
        line = calls[chosen][SOURCE].line
        draft.notes.append(f"The endpoints come from the call on line {line}.{several}")
    return calls[chosen]


def _add_bare_points(draft: Draft, below: Passage, found: Found) -> None:
    points, end = leading_points(below.text)
    if _STRAY_ROW.match(below.text, end):
        raise BoardError(
            f"{below.quote_from(end)} after the end of the grid. Check the brackets above it."
        )
    line = below.line_at(len(below.text[:end].rstrip()))
    if len(points) == len(ROLES):
        for role, point in zip(ROLES, points, strict=True):
            if found.setdefault(role, Stated(point, line)).point.square != point.square:
                raise two_of_a_role(role, found[role].point.square, point.square, line)
    elif points:
        draft.doubt(
            f"Line {line} has unlabelled squares: {len(points)} in all, not two. {HOW_TO_LABEL}"
        )
    elif not found and (numbers := _FOUR_NUMBERS.match(below.text)):
        found.update(bare_endpoints(map(int, numbers.groups()), below.line_at(numbers.start(1))))
    elif _NUMBERS_OR_CHESS.match(below.text):
        draft.doubt(
            f"{below.quote_from(end)}, which may be endpoints, but chess names and other "
            f"numberings are not read. {HOW_TO_LABEL}"
        )


def _add_if_agreed(draft: Draft, found: Found, candidates: dict[str, list[Stated]]) -> bool:
    """False if the candidates for a role differ."""
    for role in _missing(draft, found):
        stated = candidates.get(role, [])
        squares = sorted({each.point.square for each in stated})
        if len(squares) == 1:
            found[role] = stated[0]
            draft.notes.append(f"The {role} was taken from line {stated[0].line}.")
        elif squares:
            draft.doubts[role] = (
                f"The {role} could be {name_of(squares[0])} or {name_of(squares[1])}; see line "
                f"{stated[-1].line}. Write it as {role} = [row, col]."
            )
            return False
    return True


def _doubt_other_squares(draft: Draft, above: Passage, code: Passage, found: Found) -> None:
    start = len(above.text) - len(above.text.lstrip())
    if above.text.startswith(("[", "(", "{"), start) and leading_points(above.text)[0]:
        draft.doubt(f"{above.quote_from(start)} above the grid, with no label. {HOW_TO_LABEL}")
    known = [*draft.endpoints.values(), *(stated.point.square for stated in found.values())]
    for unnamed in _MAY_BE_ENDPOINTS.finditer(code.text):
        pair = _ANY_PAIR.search(unnamed[0])
        if not pair or parse_square(pair[0]) not in known:
            draft.doubt(
                f"{code.quote_from(unnamed.start())}, which may be an endpoint. {HOW_TO_LABEL}"
            )
            return
    pairs = _other_pairs(code.text, known)
    if pairs and not is_program(code.text) and (first := _in_sentences(draft, code, found, known)):
        draft.doubt(
            f"Line {code.line_at(first.start())} has {quote(first[0])}, which may be an endpoint, "
            f"but has no label. {HOW_TO_LABEL}"
        )
    elif pairs:
        draft.notes.append(
            f"Line {code.line_at(pairs[0].start())} has {quote(pairs[0][0])} with no label such as "
            "source or destination, so it is not an endpoint."
        )


def _other_pairs(text: str, known: list[Square]) -> list[re.Match[str]]:
    return [each for each in _ANY_PAIR.finditer(text) if parse_square(each[0]) not in known]


def _in_sentences(
    draft: Draft, prose: Passage, found: Found, known: list[Square]
) -> re.Match[str] | None:
    """The first of enough unexplained squares to be the missing endpoints."""
    text = _OTHER_SQUARES.sub(lambda listed: " " * len(listed[0]), prose.text)
    pairs = _other_pairs(text, known)
    squares = [parse_square(each[0]) for each in pairs]
    rows, cols = draft.barriers.shape
    corners = {SOURCE: (0, 0), DESTINATION: (rows - 1, cols - 1)}
    assumed = [corners[role] for role in _missing(draft, found)]
    return pairs[0] if len(set(squares)) >= len(assumed) and squares != assumed else None
