"""The exact search for the barriers that make a shortest path longest."""

from collections.abc import Iterator
from itertools import product

from game.board import MoveSet, Square


class BitSearch:
    """A set of squares is one integer here, with a bit for each, so a whole layer moves at once.

    Each move must have its opposite. Spare bits after each row catch the moves that leave it.
    """

    def __init__(self, side: int, moves: MoveSet) -> None:
        width = side + moves.reach
        squares = product(range(side), repeat=2)
        self.bits = {(row, col): 1 << row * width + col for row, col in squares}
        shifts = (down * width + over for down, over in moves.steps)
        self._shifts = [shift for shift in shifts if shift > 0]
        self.source = self.flag = 0

    def squares(self, bits: int) -> list[Square]:
        return [square for square, bit in self.bits.items() if bit & bits]

    def around(self, squares: int) -> int:
        reached = 0
        for shift in self._shifts:
            reached |= squares << shift | squares >> shift
        return reached

    def layers(self, free: int) -> list[int]:
        """Return BFS's layers over the free squares, one for each move, or none with no path."""
        layers, layer, unseen = [], self.source, free ^ self.source
        while not layer & self.flag:
            layers.append(layer)
            if not (layer := self.around(layer) & unseen):
                return []
            unseen ^= layer
        return layers

    def worth_trying(self, free: int, layers: list[int], alone: bool) -> Iterator[int]:
        """Yield the squares of one shortest path, since some barrier must stand on it to gain.

        A barrier that is `alone` must stand on every shortest path, which leaves fewer.
        """
        on_path, after_corridor = self.flag, False
        for layer in layers[:0:-1]:
            on_path = self.around(on_path) & layer
            if not alone:
                on_path &= -on_path  # This keeps the lowest bit.
            is_single = on_path.bit_count() == 1
            in_corridor = is_single and (self.around(on_path) & free).bit_count() == 2
            if is_single and not (in_corridor and after_corridor):  # Its first square closes it.
                yield on_path
            after_corridor = in_corridor

    def longest(self, free: int, barriers: int, tried: int = 0) -> tuple[int, int]:
        """Return the most moves that so many barriers can force, and the squares that they take."""
        layers = self.layers(free)
        best = len(layers), 0
        for square in self.worth_trying(free, layers, barriers == 1) if barriers else ():
            if not square & tried:  # An earlier branch has met every answer with that square.
                moves, others = self.longest(free ^ square, barriers - 1, tried)
                if moves > best[0]:
                    best = moves, square | others
                tried |= square
        return best
