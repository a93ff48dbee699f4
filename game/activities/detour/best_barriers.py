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
    """BFS on sets of bits. Set `source` and `destination` first. Each move needs its opposite."""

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
        """Return the squares that are one move from any of these, open or not."""
        reached = 0
        for shift in self._shifts:
            reached |= (squares << shift) | (squares >> shift)
        return reached

    def layers(self, open_squares: Squares) -> list[Squares]:
        """Return BFS's layers before the destination's layer, or [] if there is no path."""
        layers = []
        layer = self.source
        unvisited = open_squares ^ self.source
        while not layer & self.destination:
            layers.append(layer)
            layer = self.neighbours(layer) & unvisited
            if not layer:
                return []
            unvisited ^= layer
        return layers

    def on_one_shortest_path(self, layers: list[Squares]) -> Iterator[Squares]:
        """Walk back from the destination, and yield each square until the source."""
        square = self.destination
        for layer in reversed(layers[1:]):
            parents = self.neighbours(square) & layer
            square = parents & -parents  # This keeps only the lowest bit.
            yield square

    def on_all_shortest_paths(self, layers: list[Squares]) -> Iterator[Squares]:
        """Walk back along all the shortest paths at once, and yield each square where they meet."""
        squares = self.destination
        for layer in reversed(layers[1:]):
            squares = self.neighbours(squares) & layer
            if squares.bit_count() == 1:
                yield squares

    def worth_trying(self, path: Iterator[Squares], open_squares: Squares) -> Iterator[Squares]:
        """Yield the squares of `path`, but only the first square of each corridor.

        A corridor is a chain of squares that each have only two open neighbours. A barrier has the
        same effect anywhere in that chain.
        """
        last_corridor_square = 0
        for square in path:
            neighbours = self.neighbours(square) & open_squares
            is_in_corridor = neighbours.bit_count() == 2
            continues_corridor = is_in_corridor and neighbours & last_corridor_square
            if not continues_corridor:
                yield square
            if is_in_corridor:
                last_corridor_square = square

    def best_placement(
        self, open_squares: Squares, count: int, tried: Squares = 0
    ) -> tuple[int, Squares]:
        """Return the greatest distance that `count` more barriers can force, and where they go.

        Put one barrier on each promising square in turn, and place the rest by recursion. The
        distance is 0 if there is no path, so a choice that leaves no path never wins.
        `tried` holds the squares for which every placement that includes them was already tried.
        """
        layers = self.layers(open_squares)
        max_distance = len(layers)  # A destination at distance d has d layers before its own.
        best_barriers: Squares = 0
        if count == 0:
            return max_distance, best_barriers
        # A single barrier helps only if it blocks all the shortest paths at once.
        walk_back = self.on_all_shortest_paths if count == 1 else self.on_one_shortest_path
        for square in self.worth_trying(walk_back(layers), open_squares):
            if square & tried:
                continue
            distance, other_barriers = self.best_placement(open_squares ^ square, count - 1, tried)
            if distance > max_distance:
                max_distance = distance
                best_barriers = square | other_barriers
            tried |= square
        return max_distance, best_barriers
