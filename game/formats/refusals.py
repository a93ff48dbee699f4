"""Tell what a text is when it holds no board that we read, so that the refusal can name it."""

import re
from collections import Counter
from itertools import groupby

from game.formats.cells import PICTURE, SYMBOLS
from game.formats.code import is_program
from game.formats.points import FLAGS, PLAIN_PAIR
from game.formats.text import MAX_PROSE, Text, quote

_FORMS = "Give nested lists such as [[0,0,0],[0,1,0]], rows of 0 and 1, or a map of . and #."

# These are sure enough to replace a reader's own message about a faulty row.
_SURE_SIGNS = {
    r"(?<![\w/])(?:[1-8pnbrqk]{1,8}/){7}[1-8pnbrqk]{1,8}(?![\w/])": (
        f"This is a chess position in FEN, which has no destination and is not read. {_FORMS}"
    ),
    r"\[ ?[01](?>(?:[ ,]{1,9}[01]){1,4096}) ?;\s{0,80}[01][ ,]": (
        "This looks like a MATLAB matrix, which counts from 1. Put each row on a line of its "
        "own, and give --source and --destination counted from 0."
    ),
    r"^[ \t]{0,80}\+(?:[- ]{1,4}\+){0,200}? {1,4}\+": (
        "This maze has walls between its squares, and a knight's barriers are whole squares. "
        "Draw each barrier as #."
    ),
}
_FEW_NUMBERS = re.compile(r"\s*+(?:\d{1,4}+[\s,x]*+){4,60}")
_TWO_SQUARES = re.compile(rf"{PLAIN_PAIR}(?s:.){{0,80}}?{PLAIN_PAIR}")
_CHESS_SQUARES = re.compile(r"\b[a-h][1-8]\b.{1,20}?\b[a-h][1-8]\b|\A\s*+[a-h][1-8]\s", FLAGS)


def _how_to_start_empty(in_window: bool) -> str:
    if in_window:
        return "For an empty board, choose a size and then Board > Clear barriers."
    return (
        "For an empty board, use solve --size ROWSxCOLS --source ROW,COL --destination ROW,COL, "
        "counting from 0."
    )


def other_kind(text: Text, in_window: bool) -> str:
    """What a text surely is, even if some of it looks like rows; or ""."""
    plain = text.plain[:MAX_PROSE]
    for sign, message in _SURE_SIGNS.items():
        if re.search(sign, plain, FLAGS):
            return message
    if _FEW_NUMBERS.fullmatch(plain):
        widths = [len(re.findall(r"\d+", line)) for line in plain.split("\n") if line.strip()]
        others = [number for number in re.findall(r"\d+", plain) if number.strip("01")]
        is_table = len(widths) > 2 and len(set(widths[1:])) == 1 and widths[-1] > 2
        if (
            len(others) > 1
            and 3 * len(others) >= sum(widths)
            and not re.search(r"\b[01]{3}|\d{4}", plain)
            and not is_table
        ):
            remedy = _how_to_start_empty(in_window)
            return f"The text has numbers such as a size and squares, but no grid. {remedy}"
    return _unknown_symbols(plain)


def why_no_board(text: Text, in_window: bool) -> str:
    plain, remedy = text.plain[:MAX_PROSE], _how_to_start_empty(in_window)
    if is_program(plain):
        return (
            "No board was found in this program. Reading never runs code, so the grid must be "
            f"written out in full. {remedy}"
        )
    if _CHESS_SQUARES.search(plain):
        return f"No board was found, and chess squares such as a1 are not read. {remedy}"
    if _TWO_SQUARES.search(plain) or re.search(r"\b\d{1,4} ?x ?\d{1,4}\b", plain):
        return f"No board was found: the text has squares or a size, but no grid. {remedy}"
    return f"No board was found in the text. {_FORMS}"


def _unknown_symbols(plain: str) -> str:
    """Three lines of one length and few different characters are a drawing of some kind."""
    lines = enumerate(plain.replace("\ufe0f", "").split("\n"), 1)
    for width, group in groupby(lines, lambda line: len(line[1].rstrip())):
        block = list(group)
        counts = Counter("".join(text for _, text in block))
        unknown = [char for char, _ in counts.most_common() if char not in SYMBOLS + " \t,;|"]
        is_strange = unknown and counts[unknown[0]] > sum(counts[char] for char in "01.#")
        if width > 2 and len(block) > 2 and is_strange and len(counts) <= 6:
            return (
                f"The rows from line {block[0][0]} are drawn with {quote(unknown[0])}, which is "
                f"not a known symbol. {PICTURE.advice}"
            )
    return ""
