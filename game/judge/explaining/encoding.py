"""Works out how a student's code writes down a square, by trying each way on a known board.

A *key* is the numbers in a queue entry or a table's index, and an *encoding* says how to read a
square from a key. The *endpoints* are the source and the destination.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from game.board import Board, Square
from game.judge.harness.events import Key

_KEYS_SCORED = 80
_FEWEST_TO_BE_SURE = 4  # Fewer squares might fit an unusual encoding by chance.
_BORDER_WIDTHS = (1, 2)


class Encoding(NamedTuple):
    start: int = 0  # The position in the key of the square's first number.
    first_index: int = 0  # What the code calls row 0 and col 0.
    is_swapped: bool = False
    is_one_number: bool = False  # A square is the one number row * cols + col.

    @property
    def end(self) -> int:
        return self.start + (1 if self.is_one_number else 2)

    def square(self, key: Sequence[int], board: Board) -> Square | None:
        if len(key) < self.end:
            return None
        if self.is_one_number:
            return divmod(key[self.start], board.cols)
        row = key[self.start] - self.first_index
        col = key[self.start + 1] - self.first_index
        return (col, row) if self.is_swapped else (row, col)


class EncodingChooser:
    def __init__(self, board: Board, problem_first_index: int) -> None:
        self.endpoints = {board.source, board.destination}
        self.default = Encoding(first_index=problem_first_index)
        self._board = board
        self._backwards = board.moves.reversed()
        self._usual_first_indices = (problem_first_index, 0)
        # Code that puts a border around its grid numbers the real rows from the border's width.
        self._first_indices = list(dict.fromkeys(self._usual_first_indices + _BORDER_WIDTHS))

    def for_queue(self, keys: list[Key]) -> tuple[float, Encoding]:
        """Return the best score, and its encoding. The first key must be an endpoint."""
        pairs = [Encoding(*each) for each in product(range(6), self._first_indices, (False, True))]
        packed = [Encoding(start, is_one_number=True) for start in range(4)]
        scored: list[tuple[float, Encoding]] = []
        for encoding in pairs + packed:
            if encoding.square(keys[0], self._board) in self.endpoints:
                scored.append((self._score(encoding, keys, starts=set()), encoding))
        return max(scored, key=lambda each: each[0], default=(0, Encoding()))

    def for_writes(self, keys: list[Key]) -> Encoding | None:
        if len(keys[0]) == 1:  # Any list has such keys, so these must look like a search.
            packed = Encoding(is_one_number=True)
            return packed if self._score(packed, keys, starts=self.endpoints) > 0 else None
        pairs = [Encoding(0, *each) for each in product(self._first_indices, (False, True))]
        return max(pairs, key=lambda encoding: self._score(encoding, keys, starts=self.endpoints))

    def for_reads(self, reads: list[tuple[Key, Square]], likeliest_index: int) -> Encoding | None:
        """Return the encoding that puts most keys near the square that was current at the time."""
        reads = reads[:_KEYS_SCORED]
        candidates = [
            Encoding(first_index=first_index, is_swapped=is_swapped)
            for is_swapped in (False, True)
            for first_index in (likeliest_index, *self._first_indices)
        ]
        best = max(candidates, key=lambda encoding: self._count_near(encoding, reads))
        return best if self._count_near(best, reads) > len(reads) / 2 else None

    def _count_near(self, encoding: Encoding, reads: list[tuple[Key, Square]]) -> int:
        return sum(
            encoding.square(key, self._board) in (current, *self.neighbours(current))
            for key, current in reads
        )

    def _score(self, encoding: Encoding, keys: list[Key], starts: set[Square]) -> float:
        """Rate how well an encoding reads the keys as a search from `starts`. Higher is better."""
        squares = self.first_squares(encoding, keys)
        if encoding.is_one_number and in_one_row(squares):
            return 0  # Any small numbers, such as distances, would be read as squares of row 0.
        reached = self._reached_in_order(squares, starts)
        is_row_then_col = not (encoding.is_swapped or encoding.is_one_number)
        if is_row_then_col and encoding.first_index in self._usual_first_indices:
            return len(reached)
        if reached.issuperset(squares) and len(reached) >= _FEWEST_TO_BE_SURE:
            return len(reached) - 0.5  # An unusual encoding fits every key, but it loses a tie.
        return 0

    def _reached_in_order(self, squares: list[Square | None], starts: set[Square]) -> set[Square]:
        """Return `starts`, and each open square that is an endpoint or follows a reached one."""
        reached = set(starts)
        for square in filter(None, squares):
            follows_on = any(neighbour in reached for neighbour in self.neighbours(square))
            if (square in self.endpoints or follows_on) and self._board.is_open(square):
                reached.add(square)
        return reached

    def first_squares(self, encoding: Encoding, keys: list[Key]) -> list[Square | None]:
        squares = (encoding.square(key, self._board) for key in keys[:_KEYS_SCORED])
        return list(dict.fromkeys(squares))  # Each square once, in order.

    def neighbours(self, square: Square) -> list[Square]:
        """Return the squares that are one move away, forwards or backwards."""
        return self._board.moves.targets(square) + self._backwards.targets(square)


def in_one_row(squares: list[Square | None]) -> bool:
    return len({square[0] for square in squares if square}) == 1
