"""Take away what is drawn round the cells of a table: boxes, and row and column numbers."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from string import ascii_lowercase

from game.formats.cells import count_known, count_of, split_cells
from game.formats.text import Lines

_RULE = re.compile(r"(?=.{0,12}?(?:[-=_]{2}|-[+|:]|[─━═]))[-=_+|: \u2500-\u257f]+")
_BAR = re.compile("[|│┃║]")
_BOLD = re.compile(r"\A(?:\*\*|`)([^*`]+)(?:\*\*|`)\Z")
_GAP_IN_RULE = re.compile(r"\+ +\+")  # a maze whose walls stand between the squares
_ROW_NUMBER = re.compile(
    r' {0,80}"?(?:row ?|r)?(\d{1,4})(?:\.0(?=[,;\t]))?"?(?: {0,9}[:|] *|[,;\t]| +)', re.IGNORECASE
)
_NAMED_ROW = re.compile(r"\s*(?:r|\d+ ?:)", re.IGNORECASE)
_MAY_BE_HEADER = re.compile(r"\D*+(?:0\D*+)?1\D*+2|\W*+(?:\w+\W+)?a\W*+b\W*+c", re.IGNORECASE)


def without_boxes(lines: Lines, notes: list[str]) -> Lines:
    """Boxed and Markdown tables become lines of comma-separated cells."""
    kept: Lines = []
    for in_box, group in groupby(lines, lambda line: _is_rule(line[1]) or _is_boxed(line[1])):
        block = list(group)
        kept += (in_box and _unboxed(block, notes)) or block
    return kept


def without_numbers(lines: Lines, notes: list[str]) -> tuple[Lines, int | None]:
    """The lines, and the number that the first numbered grid gives its top row or left column."""
    blank = [line for line in lines if not line[1].strip(" \t,;")]
    lines = [line for line in lines if line[1].strip(" \t,;")]
    numbers = [int(found[1]) if (found := _ROW_NUMBER.match(x)) else None for _, x in lines]
    dropped: set[int] = set()
    first_numbers = []
    spans = []  # of numbered rows, among which a line with no number is no row
    index = 0
    while index < len(lines):
        count = _count_numbered(numbers, index)
        rows = [(n, _ROW_NUMBER.sub("", text, 1)) for n, text in lines[index : index + count]]
        width = _width(rows[0][1]) if count > 1 else 0
        header = _header_beside(lines, index, -1, width) if width else []
        footer = _header_beside(lines, index + count - 1, 1, width) if width else []
        # A short column of 0, 1 and 2 may be cells, with a slip in them or not.
        goes_on = any(number is not None for number in numbers[index + count : index + count + 1])
        is_headed = (header or footer) if count > 2 else header and width > 2 and not goes_on
        if width and (is_headed or count > 3 or _NAMED_ROW.match(lines[index][1])):
            lines[index : index + count] = rows
            dropped.update(header, footer)
            spans.append(range(lines[min([*header, index])][0], rows[-1][0]))
            first_numbers.append(numbers[index])
            index += count
            continue
        if _heads_a_grid(lines, index):
            dropped.add(index)
            notes.append(f"Line {lines[index][0]} was read as the names of the columns.")
            first_numbers += _labels(lines[index][1])[:1]
        index += 1
    kept = [line for index, line in enumerate(lines) if index not in dropped]
    inside = {number for span in spans for number in span}
    kept += [line for line in blank if line[0] not in inside]
    return sorted(kept), next(iter(first_numbers), None)


def _is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def _is_boxed(text: str) -> bool:
    return len(_BAR.findall(text, 0, 200)) > 1 or (
        bool(_BAR.match(text)) and bool(_BAR.search(text, 1))
    )


def _between_bars(text: str) -> str:
    left, *cells, right = _BAR.split(text)
    if (
        len(cells) == 1
        and (len(cells[0]) > 3 or not left.strip())
        and right.strip() in ("", left.strip())
    ):
        return f"{left.strip()} {cells[0]}" if left.strip() else cells[0]  # one frame round all
    cells = [left] * bool(left.strip()) + cells + [right] * bool(right.strip())
    return ",".join(
        _BOLD.sub(r"\1", cell.strip()) if len(cell) > 4 else cell.strip() for cell in cells
    )


def _unboxed(block: Lines, notes: list[str]) -> Lines:
    """Empty if the block is not a table of cells."""
    rows: Lines = []
    for number, text in block:
        if _GAP_IN_RULE.search(text):
            return []
        if not _is_rule(text):
            rows.append((number, _between_bars(text)))
    if len(rows) < 2 or not _width(rows[-1][1]):
        return []
    is_markdown = [_is_rule(text) for _, text in block[:4]] in ([0, 1, 0, 0], [0, 1, 0])
    if is_markdown and not rows[0][1].strip(","):
        if not any(count_of("0.", text) for _, text in rows):
            notes.append(f"The empty header on line {rows[0][0]} was not counted as a row.")
        return rows[1:]
    return rows


def _width(text: str) -> int:
    """How many cells the text has, or 0 if it is not mostly cells."""
    cells = split_cells(0, text)[1].cells
    if " " in text.strip() and not text.strip("#*SDEG ") and "# #" not in text[:3]:
        return len(text)  # a drawing
    return len(cells) if 2 * count_known(cells) >= len(cells) else 0


def _count_numbered(numbers: Sequence[int | None], start: int) -> int:
    """How many lines from `start` count up from 0 or 1, or down to it as on a chessboard."""
    first = numbers[start]
    if first is None or (start and first > 1 and numbers[start - 1] == first + 1):
        return 0
    step, end = 1 if first < 2 else -1, start + 1
    while end < len(numbers) and numbers[end] == first + step * (end - start):
        end += 1
    return end - start if step == 1 or numbers[end - 1] in (0, 1) else 0


def _labels(text: str) -> list[int]:
    """The column numbers of a header, with A as 1. Empty if the text is no header."""
    if not _MAY_BE_HEADER.match(text[:80]) or any(mark in text for mark in "=[({"):
        return []
    numbers = re.findall(r"[0-9]+", text)
    if len(numbers) == 1:  # packed, so that 10 is written 0
        labels = [int(numbers[0][0]) + at for at in range(len(numbers[0]))]
        return labels if "".join(str(label % 10) for label in labels) == numbers[0] else []
    if numbers:
        labels = [int(number[:9]) for number in numbers]
    else:
        letters = re.findall(r"\b[a-z]\b", text.lower()) or list(text.strip().lower())
        labels = [ascii_lowercase.find(letter) + 1 for letter in letters]
    return labels if all(a + 1 == b for a, b in pairwise(labels)) else []


def _header_beside(lines: Lines, row: int, step: int, width: int) -> list[int]:
    """The indices of the header above or below a row, and of any rule in between."""
    indices = []
    for index in (row + step, row + 2 * step):
        if 0 <= index < len(lines):
            indices.append(index)
            text = lines[index][1]
            padding = len(text) - len(text.rstrip(",;\t"))
            if (labels := _labels(text)) and len(labels) + padding == width:
                return indices
            if not _is_rule(text):
                break
    return []


def _heads_a_grid(lines: Lines, index: int) -> bool:
    """With no row numbers, "0 1 2" may be a row with a slip, and "1 2 3 4" a judge's endpoints."""
    text = lines[index][1]
    count = len(_labels(text))
    if count < 3 or index + 1 == len(lines):
        return False
    had_a_rule = lines[index + 1][0] == lines[index][0] + 2
    if count == 3 and not had_a_rule and not re.search("[A-Za-z]", text):
        return False
    above = lines[index - 1][1].strip(" \t,;") if index else ""
    return count == _width(lines[index + 1][1]) and not (
        above[-1:].isdigit() and above[0].isdigit()
    )
