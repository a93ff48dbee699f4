"""The drawings on a sheet, in black lines alone: the board, its answers and the moves.

`area.at(x, y)` is a point in that area, from (0, 0) at its top left to (1, 1) at its bottom right.
`grid.cell` is the side of one square.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from game.activities.worksheets.boards import Variant
from game.board import Board, MoveSet, Square
from game.picture.fonts import Face, Font
from game.picture.graphics import piece
from game.picture.shapes import CENTRE, RIGHT, Area, Box, Lines, Point, Polygon, Shape, Text
from game.picture.style import LIGHT

BLACK = (0, 0, 0)
IN_BLACK = replace(LIGHT, text=BLACK)
AXIS_FONT = Font(Face.REGULAR, 9)
UNREACHED = "–"

# Sizes are in points.
AXIS_WIDTH = 34
AXIS_HEIGHT = 14
LARGEST_CELL = 48
DIAGRAM_SIDE = 85


class PaperGrid(NamedTuple):
    """Where a board's squares are on the page."""

    corner: Point
    cell: float
    rows: int
    cols: int

    @staticmethod
    def inside(room: Area, rows: int, cols: int) -> "PaperGrid":
        """Place a grid at the top of the room, leaving space for the row and col numbers."""
        cell = min((room.w - AXIS_WIDTH) / cols, (room.h - AXIS_HEIGHT) / rows, LARGEST_CELL)
        left = max(room.x + AXIS_WIDTH, room.centre[0] - cell * cols / 2)
        return PaperGrid((left, room.y + AXIS_HEIGHT), cell, rows, cols)

    @property
    def area(self) -> Area:
        return Area(*self.corner, self.cell * self.cols, self.cell * self.rows)

    def area_of(self, square: Square) -> Area:
        left, top = self.corner
        row, col = square
        return Area(left + col * self.cell, top + row * self.cell, self.cell, self.cell)

    def lines(self, width: float) -> Lines:
        at = self.area.at
        across = [[at(0, row / self.rows), at(1, row / self.rows)] for row in range(self.rows + 1)]
        down = [[at(col / self.cols, 0), at(col / self.cols, 1)] for col in range(self.cols + 1)]
        return Lines([*across, *down], BLACK, width)


def move_diagram(moves: MoveSet, corner: Point) -> Iterator[Shape]:
    """Generate the piece with each of its moves numbered."""
    side = 2 * moves.reach + 1
    grid = PaperGrid(corner, DIAGRAM_SIDE / side, side, side)
    yield grid.lines(0.3)
    yield _piece(moves, grid.area.centre, grid.cell * 0.75)
    for number, target in enumerate(moves.targets((moves.reach, moves.reach)), 1):
        yield Text(str(number), grid.area_of(target).centre, Font(Face.SEMIBOLD, 10), BLACK, CENTRE)


def blank_board(grid: PaperGrid, board: Board) -> Iterator[Shape]:
    """Yield the shapes of a board with no numbers: its grid, barriers, source and destination."""
    yield from _row_and_col_numbers(grid)
    yield grid.lines(width=0.5)
    for square in product(range(grid.rows), range(grid.cols)):
        if board.barriers[square]:
            yield _stripes(grid.area_of(square))
    source = grid.area_of(board.source)
    destination = grid.area_of(board.destination)
    for area in (source, destination):
        yield Box(area.grown(0.6), edge=BLACK, stroke=1.6)
    # The piece and the flag go in the top left corners, to leave room for the student's numbers.
    yield _piece(board.moves, source.at(0.22, 0.25), height=grid.cell * 0.34)
    pole = [destination.at(0.12, 0.1), destination.at(0.12, 0.46)]
    flag = [destination.at(0.12, 0.09), destination.at(0.4, 0.19), destination.at(0.12, 0.29)]
    yield Lines([pole], BLACK, 0.9)
    yield Polygon(flag, BLACK)


def written_distances(grid: PaperGrid, variant: Variant) -> Iterator[Shape]:
    """Yield each open square's distance, with a circle round those on the shortest path."""
    board = variant.board
    path = variant.path
    size = round(grid.cell * 0.36)
    radius = grid.cell * 0.3
    for square in product(range(grid.rows), range(grid.cols)):
        if not board.is_open(square):
            continue
        is_endpoint = square in (board.source, board.destination)
        offset = 0.61 if is_endpoint else 0.5  # Move off centre, away from the piece or the flag.
        at = grid.area_of(square).at(offset, offset)
        text = str(variant.distances.get(square, UNREACHED))
        if square in path:
            yield Text(text, at, Font(Face.SEMIBOLD, size), BLACK, CENTRE)
            circle = Area(*at, 0, 0).grown(radius)
            yield Box(circle, radius=radius, edge=BLACK, stroke=0.9)
        else:
            yield Text(text, at, Font(Face.REGULAR, size), BLACK, CENTRE)


def _piece(moves: MoveSet, centre: Point, height: float) -> Shape:
    return piece(moves.piece, round(height / 0.7), IN_BLACK).at(centre)


def _row_and_col_numbers(grid: PaperGrid) -> Iterator[Text]:
    left, top = grid.corner
    for col in range(grid.cols):
        x, _ = grid.area_of((0, col)).centre
        label = "col 0" if col == 0 else str(col)
        yield Text(label, (x, top - 8), AXIS_FONT, BLACK, CENTRE)
    for row in range(grid.rows):
        _, y = grid.area_of((row, 0)).centre
        label = "row 0" if row == 0 else str(row)
        yield Text(label, (left - 6, y), AXIS_FONT, BLACK, RIGHT)


def _stripes(area: Area) -> Lines:
    """Stripes take far less ink than a fill, and photocopy better than grey."""
    count = round(area.w / 7)
    shares = [number / count for number in range(1, count + 1)]
    upper = [[area.at(share, 0), area.at(0, share)] for share in shares]
    lower = [[area.at(1, share), area.at(share, 1)] for share in shares[:-1]]
    return Lines([*upper, *lower], BLACK, 0.4)
