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
    """BFS on sets of squares that are stored as bits. `free` is always the set of open squares.

    Set `source` and `destination` before searching. Each move must have its opposite.
    """

    def __init__(self, side: int, moves: MoveSet) -> None:
        width = side + moves.reach  # Spare bits after each row catch the moves that leave it.
        squares = product(range(side), repeat=2)
        self.bits = {(row, col): 1 << (row * width + col) for row, col in squares}
        shifts = (down * width + over for down, over in moves.deltas)
        self._shifts = [shift for shift in shifts if shift > 0]
        self.source: Squares = 0
        self.destination: Squares = 0

    def squares(self, bits: Squares) -> list[Square]:
        return [square for square, bit in self.bits.items() if bit & bits]

    def neighbours(self, squares: Squares) -> Squares:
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
            layer = self.neighbours(layer) & unseen
            if not layer:
                return []
            unseen ^= layer
        return layers

    def worth_trying(
        self, free: Squares, layers: list[Squares], is_last_barrier: bool
    ) -> Iterator[Squares]:
        """Yield each square where a barrier could lengthen the path, from the destination back.

        These are the squares of one shortest path. But the last barrier can only help on a square
        that all the shortest paths share. A corridor is a run of squares that have only two open
        neighbours. A barrier anywhere in it has the same effect, so only its first is yielded.
        """
        on_path = self.destination  # The squares of a layer that lie on a shortest path.
        was_in_corridor = False
        for layer in reversed(layers[1:]):  # Layer 0 is the source, which can't be blocked.
            on_path = self.neighbours(on_path) & layer
            if not is_last_barrier:
                on_path &= -on_path  # Keep only one square (the lowest bit), to follow one path.
            if on_path.bit_count() > 1:  # The last barrier can't block all of these.
                was_in_corridor = False
                continue
            in_corridor = (self.neighbours(on_path) & free).bit_count() == 2
            if not (in_corridor and was_in_corridor):
                yield on_path
            was_in_corridor = in_corridor

    def longest(self, free: Squares, barriers: int, tried: Squares = 0) -> tuple[int, Squares]:
        """Return the greatest distance that this many `barriers` can force, and where they go.

        Put one barrier on each promising square in turn, and place the rest by recursion. The
        distance is 0 if there is no path, so a choice that leaves no path never wins. Squares in
        `tried` are skipped, as every set of barriers that includes one has been tried already.
        """
        layers = self.layers(free)
        max_moves = len(layers)  # The distance if no barrier is added.
        best_barriers: Squares = 0
        if barriers == 0:
            return max_moves, best_barriers
        for square in self.worth_trying(free, layers, is_last_barrier=barriers == 1):
            if square & tried:
                continue
            still_free = free ^ square  # Put a barrier on this square.
            moves, other_barriers = self.longest(still_free, barriers - 1, tried)
            if moves > max_moves:
                max_moves = moves
                best_barriers = square | other_barriers
            tried |= square
        return max_moves, best_barriers
