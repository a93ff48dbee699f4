"""Rows inside string literals, and mazes drawn with spaces, rewritten as plain rows."""

import re
from itertools import groupby

from game.board import MAX_SIDE
from game.formats.cells import EMPTY, SYMBOLS, Row, count_of, drawn_rows
from game.formats.text import Lines

_WALLS = "#*Xx█▓■"
_TO_CELLS = str.maketrans("█▓■ ", "###.")
_WORD_OR_LABEL = re.compile("[A-WYZa-wyz]{3}|[=:]")
_QUOTES = r"""(?:\"\"\"|'''|(?<!`)`(?!`))"""
_OPENS_STRING = re.compile(rf"""[^"'`]{{0,80}}[=(] ?(?:[a-zA-Z]?{_QUOTES}|R"\()""")
_CLOSES_STRING = re.compile(rf"""(?:{_QUOTES}|\)")[^"'`]{{0,80}}(?:["'][^`]{{0,20}})?\Z""")
_ONE_STRING = re.compile(
    r"""(?:[^"']{0,80}[=(+])?\s{0,80}(["'])([^"',;\t\\]{3,})(?:\\n)?\1 ?[+\\)]?;?\s{0,80}"""
)


def without_quotes(lines: Lines) -> Lines:
    return [(number, _unquoted(text)) for number, text in lines]


def with_spaces_filled(lines: Lines, notes: list[str]) -> Lines:
    """Where a drawing has no symbol for an open square, each space is one."""
    filled: Lines = []
    block: Lines = []
    for number, text in [*lines, (0, "")]:
        if _is_drawn(text, block[-1][1] if block else "") or (block and number and not text):
            block.append((number, text))
        else:
            filled += [*_filled_paragraphs(block, notes), (number, text)]
            block = []
    return filled[:-1]


def _unquoted(text: str) -> str:
    if not any(mark in text for mark in "\"'`"):
        return text
    if found := _ONE_STRING.fullmatch(text):
        inside = found[2]
    else:
        opening = _OPENS_STRING.match(text)
        inside = text[opening.end() if opening else 0 :]
        closing = _CLOSES_STRING.search(inside, max(len(inside) - 120, 0))
        inside = inside[: closing.start()] if closing else inside
    is_row = count_of("01.#*X", inside) and 3 * count_of(SYMBOLS + " ,", inside) > 2 * len(inside)
    return inside if is_row else text


def _is_drawn(text: str, above: str) -> bool:
    if not text.strip():
        return bool(text) and len(text) == len(above)
    if any(mark in text.strip() for mark in ",;\t"):
        return False
    if len(text) == len(above) and text[0] == above[0] and text[0] in _WALLS:
        return True  # even with strange letters, so that they get an error
    start = text[:200]
    known = count_of(SYMBOLS + _WALLS + " ", start)
    return 3 * known >= 2 * len(start) and not _WORD_OR_LABEL.search(start)


def _filled_paragraphs(block: Lines, notes: list[str]) -> Lines:
    """Where the spaces at the ends of lines were trimmed, an open row has become an empty line."""
    end = max((at + 1 for at, (_, text) in enumerate(block) if text), default=0)
    texts = [text for _, text in block[:end]]
    is_double_spaced = 2 * texts.count("") >= end - 1
    if "" in texts and not is_double_spaced and _is_trimmed(texts):
        is_one_board = sum(count_of("SKsk", text) for text in texts) < 2
        if is_one_board and (filled := _filled(block[:end], notes)) != block[:end]:
            return filled + block[end:]
    paragraphs = (list(group) for _, group in groupby(block, lambda line: not line[1]))
    return [line for paragraph in paragraphs for line in _filled(paragraph, notes)]


def _is_trimmed(texts: list[str]) -> bool:
    """In a maze with a wall down its left side, or in a comment, a short row is no such sign."""
    rows = [text for text in texts if text.strip()]
    indent = min((len(text) - len(text.lstrip()) for text in rows), default=0)
    is_walled = all(text[indent] in _WALLS for text in rows)
    return len({*map(len, rows)}) > 1 and not is_walled and not any(x.endswith(" ") for x in rows)


def _filled(block: Lines, notes: list[str]) -> Lines:
    texts = [text for _, text in block]
    if (
        len(block) < 2
        or any(count_of(".01", text) for text in texts)
        or not any(EMPTY in text.strip() for text in texts)
        or not any(count_of(_WALLS, text) for text in texts)
    ):
        return block
    is_walled = not texts[0].strip(_WALLS + " \tSDEGAB") and "  " not in texts[0].strip()
    is_trimmed = _is_trimmed(texts)
    if is_walled or len({*map(len, texts)}) > 1:
        width = max(len(text.rstrip()) for text in texts)
        indent = min(len(text) - len(text.lstrip()) for text in texts if text.strip())
        texts = [text[indent:width] for text in texts]
    if is_trimmed and max(width, len(texts)) <= MAX_SIDE:
        texts = [text.ljust(width - indent) for text in texts]
        notes.append(
            "Each space in the drawing was read as an open square, and short or empty lines were "
            "filled up with open squares to the length of the longest."
        )
    elif not is_walled:
        notes.append("Each space in the drawing was read as an open square.")
    rows = [Row(number, text) for (number, _), text in zip(block, texts, strict=True)]
    return [(row.line, row.cells.translate(_TO_CELLS)) for row in drawn_rows(rows, notes)]
