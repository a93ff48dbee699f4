"""The grid that every method gets as its first argument."""

from collections.abc import Iterator

from game.board import Board, Square


class Grid(list[bytearray]):
    """`grid[row][col]` is 0 for an open square and 1 for a barrier. It is a copy, to write on."""

    def __init__(self, board: Board) -> None:
        super().__init__(bytearray(row.tobytes()) for row in board.barriers)
        self.rows, self.cols = board.shape
        self.deltas = board.moves.deltas
        self.deltas_back = board.moves.reversed().deltas
        self.estimate = board.moves.estimate
        self.cost = board.cost_of  # of a move that leaves a square

    def is_open(self, square: Square) -> bool:
        row, col = square
        return 0 <= row < self.rows and 0 <= col < self.cols and not self[row][col]

    def open_moves(self, square: Square, backwards: bool = False) -> Iterator[Square]:
        """Yield the open squares that are one move from this one, in move order."""
        row, col = square
        steps = self.deltas_back if backwards else self.deltas
        for down, over in steps:
            r, c = row + down, col + over
            if 0 <= r < self.rows and 0 <= c < self.cols and not self[r][c]:
                yield r, c

    def predecessors(self, row: int, col: int) -> Iterator[Square]:
        """Yield the open squares that have a move to this one."""
        return self.open_moves((row, col), backwards=True)
