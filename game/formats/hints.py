"""Looks for hints in the words that are not data.

A hint never decides what a board is. It fills in the suggestion that comes with a question, which
the user has to accept.
"""

import math
import re
from itertools import zip_longest
from typing import NamedTuple

from game.board import KING, KNIGHT, MAZE, RIGHT, MoveSet, Square
from game.formats.document import DESTINATION, ROLES, SOURCE, ParsedGrid
from game.formats.phrases import (
    BARRIER_WORDS,
    LABELLED_SQUARE,
    OPEN_WORDS,
    legend_entry,
    pattern_for,
    square_after_label,
)
from game.formats.text import Lines
from game.formats.titles import moves_named_by

_ENDPOINT = pattern_for(rf"(?<![a-z]){LABELLED_SQUARE}(?!, ?[\[(]\d)")
_BRACKETED_PAIR = pattern_for(r"[\[({](\d{1,4}), ?(\d{1,4})[\])}]")
_ONE_IS_OPEN = pattern_for(
    legend_entry("1|true", f"{OPEN_WORDS}|path") + "|" + legend_entry("0|false", BARRIER_WORDS)
)
_FROM_ONE = pattern_for(r"\b(?:1|one)[- ](?:based|index)|\b(?:count|number|index)\w* from 1\b")
_COL_FIRST = pattern_for(r"y\]\[[\w.]{0,20}x\]")  # as in grid[p.y][p.x]
_DESCRIPTIONS = {
    RIGHT: pattern_for(r"\brightwards?\b|\bright[- ]only\b|\bonly\b.{0,20}\bto (?:the )?right\b"),
    MAZE: pattern_for(r"\bno diagonal|\bup\W+down\b|\b(?:4|four)[- ](?:dir|way|conn)|上下左右"),
    KING: pattern_for(r"\bking\b|\b(?:8|eight)[- ](?:directionally|conn)"),
}
_PROBLEM_NAME = r"knight[- ]shortest[- ]path|骑士的最短路[径线]"
_PROBLEM = pattern_for(
    rf"(?P<is_630>\b630\b|(?:{_PROBLEM_NAME})[- ]?ii\b|shortest_?path_?2)|\b611\b|{_PROBLEM_NAME}"
)


class Hints(NamedTuple):
    """What the words of a text suggest about its moves, its cells and its way of counting."""

    described_moves: list[MoveSet]  # by words such as "no diagonals"
    lintcode_moves: MoveSet | None  # those of the LintCode problem that is named
    named_moves: MoveSet | None  # by a word such as "maze"
    digit_1_is_open: bool
    counts_from_one: bool
    gives_col_first: bool

    @property
    def moves(self) -> MoveSet | None:
        if len(self.described_moves) == 1:
            return self.described_moves[0]
        return self.lintcode_moves or self.named_moves


def hints_in(words: str, grid: ParsedGrid) -> Hints:
    return Hints(
        described_moves=[moves for moves, signs in _DESCRIPTIONS.items() if signs.search(words)],
        lintcode_moves=moves_of_lintcode_problem(words, grid),
        named_moves=moves_named_by(words),
        digit_1_is_open=bool(_ONE_IS_OPEN.search(words)),
        counts_from_one=bool(_FROM_ONE.search(words)),
        gives_col_first=bool(_COL_FIRST.search(words)),
    )


def moves_of_lintcode_problem(words: str, grid: ParsedGrid) -> MoveSet | None:
    """Return the moves of the LintCode problem that is named, if it fits the grid."""
    named = [RIGHT if found["is_630"] else KNIGHT for found in _PROBLEM.finditer(words)]
    if not named:
        return None
    if set(named) == {RIGHT}:
        return RIGHT
    # A page also lists related problems, after its own. Only 611 gives endpoints.
    fitting = KNIGHT if grid.has_endpoints else RIGHT
    return fitting if named[0] == fitting else None


def suggest_endpoints(lines: Lines, grids: list[ParsedGrid]) -> None:
    """Fill in the endpoints that each grid lacks, from any that the lines mention.

    With several grids, each prefers the lines between it and the next grid.
    """
    # The last resort: endpoints that are given anywhere in the text, even for another grid.
    anywhere = _endpoints_in(lines)
    for grid in grids:
        anywhere |= grid.written_endpoints

    for grid, next_grid in zip_longest(grids, grids[1:]):
        nearby = {}
        if len(grids) > 1:
            end = next_grid.line if next_grid else math.inf
            below = [(number, text) for number, text in lines if grid.line <= number < end]
            nearby = _endpoints_in(below)
        # In a union of dicts the right side wins, so a grid's own endpoints are kept.
        grid.written_endpoints = anywhere | nearby | grid.written_endpoints


def _endpoints_in(lines: Lines) -> dict[str, Square]:
    """Return the squares that the lines seem to give, under "source" and "destination".

    Two squares on one line are taken as both. A labelled square, such as "start (0, 1)", wins.
    """
    endpoints: dict[str, Square] = {}
    for _, text in lines:
        pairs = [(int(row), int(col)) for row, col in _BRACKETED_PAIR.findall(text)]
        # With a negative number or a leading number, the line is more likely to list moves.
        may_list_moves = re.search(r"-\d|^\d", text)
        if len(pairs) == 2 and not may_list_moves:
            endpoints = dict(zip(ROLES, pairs, strict=True))

    for _, text in lines:
        for found in _ENDPOINT.finditer(text):
            if square := square_after_label(found):
                role = SOURCE if found["source"] else DESTINATION
                endpoints[role] = square
    return endpoints
