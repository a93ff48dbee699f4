"""Things of known widths, set out in rows."""

from collections.abc import Sequence


def rows_of(widths: Sequence[int], room: int, gap: int) -> list[list[int]]:
    """Fill rows from the left, as words fill lines. Each row is a list of indices."""
    rows: list[list[int]] = []
    used = 0
    for index, width in enumerate(widths):
        if not rows or used + gap + width > room:
            rows.append([])
            used = -gap
        rows[-1].append(index)
        used += gap + width
    return rows
