"""Where a paragraph breaks into lines, whether it is being shown or being typed."""

import unicodedata
from collections.abc import Callable, Iterator

from game.core.text_field import is_boundary, next_character, snapped

LONGEST_LINE = 300  # No window is wider than so many characters.
SAMPLE_LENGTH = 50
OPENING_SIGNS = "（「『《【"  # Never at the end of a line
CLOSING_SIGNS = "，。、；：？！）」』》】"  # Never at its start
LATIN_CLOSING_SIGNS = ",.;:?!)"  # At its start only after a space, as in ".knight"

Measure = Callable[[str], int]  # Gives a text's width


def line_spans(paragraph: str, measure: Measure, width: int) -> Iterator[tuple[int, int]]:
    """Yield each line's start and end. Every character is in one, so spaces may overhang."""
    start = 0
    while True:
        end = _line_end(paragraph, start, measure, width)
        yield start, end
        if end == len(paragraph):
            return
        start = end


def _line_end(paragraph: str, start: int, measure: Measure, width: int) -> int:
    """Return where the line that begins at `start` ends: at the last break that fits."""
    end = fitting_end(paragraph, start, measure, width)
    while paragraph[end : end + 1] == " ":
        end += 1
    if end == len(paragraph):
        return end
    for place in range(end, start, -1):
        if _may_break(paragraph, place):
            return place
    return end  # One word is wider than the line.


def fitting_end(text: str, start: int, measure: Measure, width: int) -> int:
    """Return the end of the longest text from `start` that fits. It has at least one character."""
    furthest = min(len(text), start + LONGEST_LINE)
    # Measuring is slow, so guess from a sample, and then walk to the exact end.
    sample = text[start : start + SAMPLE_LENGTH]
    guess = len(sample) * max(width, 0) // max(measure(sample), 1)
    end = min(start + guess, furthest)
    while end < furthest and measure(text[start : end + 1]) <= width:
        end += 1
    while end > start and measure(text[start:end]) > width:
        end -= 1
    return max(snapped(text, end), next_character(text, start, 1))


def _may_break(text: str, place: int) -> bool:
    """A line may break after a space, or anywhere in a script that has none, such as Chinese."""
    before = text[place - 1]
    after = text[place]
    if not is_boundary(text, place) or before in OPENING_SIGNS or after in CLOSING_SIGNS:
        return False
    if before == " ":
        is_within_size = after == "×" or text.endswith(" × ", 0, place)  # Such as 8 × 8
        return not is_within_size
    return (is_wide(before) or is_wide(after)) and after not in LATIN_CLOSING_SIGNS


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")
