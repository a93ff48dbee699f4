"""Numbers and paths as the panel words them."""

import math
from itertools import count

from game.board import Board, IntArray, counted, name_of

PATH_CHARACTERS = 270  # These fill about four lines of the panel.


def answer_headline(distance: int) -> str:
    return "No path (-1)" if distance < 0 else counted(distance, "move")


def short_number(number: int) -> str:
    if number < 10**12:
        return f"{number:,}"
    # A logarithm reads only the top bits. Writing out 72,000 digits would take several frames.
    exponent, fraction = divmod(math.log10(number), 1)
    digits, carry = f"{10**fraction:.1e}".split("e+")
    return f"{digits} × 10^{int(exponent) + int(carry)}"


def round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20, 50 and so on that is at least this."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def size_of(board: Board) -> str:
    return f"{board.rows} × {board.cols}"


def path_text(path: IntArray) -> str:
    """Name the squares in order, without the middle of a long path."""
    room = PATH_CHARACTERS // (max(len(name_of(path[end])) for end in (0, -1)) + 3)
    if len(path) <= room:
        return " → ".join(map(name_of, path.tolist()))
    head, tail = path[: room // 2], path[-(room // 4) :]
    hidden = len(path) - len(head) - len(tail)
    return f"{path_text(head)} → … {hidden:,} more … → {path_text(tail)}"


def no_path_reason(board: Board, reached: int) -> str:
    barred = "The destination is a barrier. " if board.barriers[board.destination] else ""
    return f"{barred}The queue ran empty after {counted(reached, 'square')}."
