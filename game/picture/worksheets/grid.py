"""The grids of a worksheet, in black lines alone: the board, and the diagram of the moves."""

from collections.abc import Iterator
from typing import NamedTuple

from game.board import Board, MoveSet, Square
from game.picture.fonts import Face, Font
from game.picture.shapes import CENTRE, RIGHT, Area, Box, Lines, Point, Polygon, Shape, Symbol, Text
from game.state.worksheets.variant import Variant

INK = (0, 0, 0)
LARGEST_CELL = 48  # points
AXIS_FONT = Font(Face.REGULAR, 9)
AXIS_WIDTH, AXIS_HEIGHT = 34, 14
UNREACHED = "–"


class Grid(NamedTuple):
    corner: Point
    cell: float
    rows: int
    cols: int

    @staticmethod
    def inside(room: Area, rows: int, cols: int) -> "Grid":
        """At the top of the room, leaving space for the row and col numbers."""
        cell = min((room.w - AXIS_WIDTH) / cols, (room.h - AXIS_HEIGHT) / rows, LARGEST_CELL)
        left = max(room.x + AXIS_WIDTH, room.centre[0] - cell * cols / 2)
        return Grid((left, room.y + AXIS_HEIGHT), cell, rows, cols)

    @property
    def area(self) -> Area:
        return Area(*self.corner, self.cell * self.cols, self.cell * self.rows)

    def place(self, square: Square) -> Area:
        (x, y), cell = self.corner, self.cell
        return Area(x + square[1] * cell, y + square[0] * cell, cell, cell)

    def lines(self, width: float) -> Lines:
        at, rows, cols = self.area.at, self.rows, self.cols
        across = [[at(0, row / rows), at(1, row / rows)] for row in range(rows + 1)]
        down = [[at(col / cols, 0), at(col / cols, 1)] for col in range(cols + 1)]
        return Lines([*across, *down], INK, width)


def move_diagram(moves: MoveSet, corner: Point, cell: float) -> Iterator[Shape]:
    grid = Grid(corner, cell, 5, 5)
    yield grid.lines(0.3)
    yield Symbol("♞", grid.area.centre, cell * 0.75, INK)
    for number, target in enumerate(moves.targets((2, 2)), 1):
        yield Text(str(number), grid.place(target).centre, Font(Face.SEMIBOLD, 10), INK, CENTRE)


def blank_board(grid: Grid, board: Board) -> Iterator[Shape]:
    yield from _axes(grid)
    yield grid.lines(0.5)
    for row, col in zip(*board.barriers.nonzero(), strict=True):
        yield _hatching(grid.place((int(row), int(col))))
    # The pieces keep to a corner, since their squares are written in too.
    knight, flag = grid.place(board.source), grid.place(board.destination)
    yield from (Box(area.grown(0.6), edge=INK, stroke=1.6) for area in (knight, flag))
    yield Symbol("♞", knight.at(0.22, 0.25), grid.cell * 0.34, INK)
    yield Lines([[flag.at(0.12, 0.1), flag.at(0.12, 0.46)]], INK, 0.9)
    yield Polygon([flag.at(0.12, 0.09), flag.at(0.4, 0.19), flag.at(0.12, 0.29)], INK)


def distances(grid: Grid, variant: Variant) -> Iterator[Shape]:
    """Row by row, with a ring on each square of the path."""
    board, path, size = variant.board, variant.path, round(grid.cell * 0.36)
    for square in ((row, col) for row in range(grid.rows) for col in range(grid.cols)):
        if board.is_open(square):
            is_endpoint = square in (board.source, board.destination)
            x, y = grid.place(square).at(*[0.61 if is_endpoint else 0.5] * 2)
            font = Font(Face.SEMIBOLD if square in path else Face.REGULAR, size)
            yield Text(str(variant.distances.get(square, UNREACHED)), (x, y), font, INK, CENTRE)
            if square in path:
                radius = grid.cell * 0.3
                yield Box(Area(x, y, 0, 0).grown(radius), radius=radius, edge=INK, stroke=0.9)


def _axes(grid: Grid) -> Iterator[Text]:
    left, top = grid.corner
    for col in range(grid.cols):
        x = grid.place((0, col)).centre[0]
        yield Text(str(col or "col 0"), (x, top - 8), AXIS_FONT, INK, CENTRE)
    for row in range(grid.rows):
        y = grid.place((row, 0)).centre[1]
        yield Text(str(row or "row 0"), (left - 6, y), AXIS_FONT, INK, RIGHT)


def _hatching(area: Area) -> Lines:
    """It takes far less ink than a fill, and outlasts a photocopier better than grey."""
    count = round(area.w / 7)
    shares = [number / count for number in range(1, count + 1)]
    upper = [[area.at(share, 0), area.at(0, share)] for share in shares]
    lower = [[area.at(1, share), area.at(share, 1)] for share in shares[:-1]]
    return Lines([*upper, *lower], INK, 0.4)
