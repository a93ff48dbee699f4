"""Finds where a few more barriers make a board's shortest path as long as possible.

To gain anything, some barrier must stand on the present shortest path. So try each square of
that path, and ask the same question again with one barrier fewer.

That takes thousands of searches, so a set of squares is one integer here, with a bit for each
square. Then `a | b` is a union, `a & b` an intersection, and `a ^ b` takes `b` out of `a`.
A shift makes the same move from every square of a set at once.

Which of two equal answers comes first decides which boards the codes give, so keep the order.
"""

from collections.abc import Iterator
from itertools import product

from game.board import MoveSet, Square

Squares = int  # A set of squares.


class BitSearch:
    """Set `source` and `destination` before searching. Each move must have its opposite."""

    def __init__(self, side: int, moves: MoveSet) -> None:
        width = side + moves.reach  # Spare bits after each row catch the moves that leave it.
        squares = product(range(side), repeat=2)
        self.bits = {(row, col): 1 << (row * width + col) for row, col in squares}
        shifts = (down * width + over for down, over in moves.steps)
        self._shifts = [shift for shift in shifts if shift > 0]
        self.source: Squares = 0
        self.destination: Squares = 0

    def squares(self, bits: Squares) -> list[Square]:
        return [square for square, bit in self.bits.items() if bit & bits]

    def around(self, squares: Squares) -> Squares:
        """Return all that is one move from these squares, open or not."""
        reached = 0
        for shift in self._shifts:
            reached |= (squares << shift) | (squares >> shift)
        return reached

    def layers(self, free: Squares) -> list[Squares]:
        """Return BFS's layers before the destination's, or [] if there is no path."""
        layers = []
        layer = self.source
        unseen = free ^ self.source
        while not layer & self.destination:
            layers.append(layer)
            layer = self.around(layer) & unseen
            if not layer:
                return []
            unseen ^= layer
        return layers

    def worth_trying(self, free: Squares, layers: list[Squares], alone: bool) -> Iterator[Squares]:
        """Yield the squares where a barrier could lengthen the path, from the destination back.

        These are the squares of one shortest path. If the barrier is `alone` (no other follows
        it), then only the squares that are on every shortest path can help.
        """
        on_path = self.destination
        was_in_corridor = False
        for layer in reversed(layers[1:]):
            on_path = self.around(on_path) & layer
            if not alone:
                on_path &= -on_path  # Keep only the lowest bit, and so follow one path.
            is_single = on_path.bit_count() == 1
            in_corridor = is_single and (self.around(on_path) & free).bit_count() == 2
            # Any square of a corridor closes it, so its first will do for all.
            is_same_corridor = in_corridor and was_in_corridor
            if is_single and not is_same_corridor:
                yield on_path
            was_in_corridor = in_corridor

    def longest(self, free: Squares, barriers: int, tried: Squares = 0) -> tuple[int, Squares]:
        """Return the greatest distance that so many barriers can force, and their squares."""
        layers = self.layers(free)
        most_moves = len(layers)
        best = 0
        if barriers == 0:
            return most_moves, best
        for square in self.worth_trying(free, layers, alone=barriers == 1):
            if square & tried:  # An earlier branch has covered every answer with that square.
                continue
            moves, others = self.longest(free ^ square, barriers - 1, tried)
            if moves > most_moves:
                most_moves = moves
                best = square | others
            tried |= square
        return most_moves, best
