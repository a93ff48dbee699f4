"""A student's sheet and the pages of the key, in black lines alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.activities.worksheets.boards import DEQUEUES, Variant
from game.activities.worksheets.request import Request
from game.board import Board, MoveSet, Square, counted, name_of
from game.picture.fonts import Face, Font
from game.picture.ruler import ON_PAPER
from game.picture.shapes import (
    CENTRE,
    LEFT,
    RIGHT,
    Area,
    Box,
    Lines,
    Picture,
    Point,
    Polygon,
    Shape,
    Text,
)
from game.picture.stamps import piece
from game.picture.style import LIGHT

INK = (0, 0, 0)
IN_BLACK = replace(LIGHT, text=INK)
WIDTH, HEIGHT = 595, 792  # A page has A4's width and Letter's height, so it fits both.
BODY = Area(0, 0, WIDTH, HEIGHT).grown(-40)
WORDS, AXIS_FONT = Font(Face.REGULAR, 10), Font(Face.REGULAR, 9)
ANSWER, SMALL = Font(Face.SEMIBOLD, 11), Font(Face.REGULAR, 8)
INDENT, DIAGRAM_SIDE, GRID_HEIGHT, LARGEST_CELL = 16, 85, 318, 48
AXIS_WIDTH, AXIS_HEIGHT = 34, 14
LEAST_ROW = 20.3  # A board of many rows takes more height, so that its squares can be written in.
LEAST_WORKING = 130, 66  # A smaller space is not worth ruling.
RULED_HEIGHT = 22
PATH_LINES = 3  # Every sheet has as many, or they would hint at the answer.

TITLE, KEY_TITLE = "Breadth-first search", "Answer key"
UNREACHED = "–"

LISTED = Font(Face.REGULAR, 9)
LIST_HEADING = Font(Face.SEMIBOLD, 9)
PATH_COLUMN = 215
QUEUE_COLUMN = 175
LIST_COLUMNS = {  # Each heading, with its column's width.
    "Variant": 42,
    "2. Fewest moves": 83,
    "3. One shortest path": PATH_COLUMN,
    f"4. Queue after {DEQUEUES} dequeues": QUEUE_COLUMN,
}
COLUMN_GAP = 8
LIST_BOTTOM = BODY.bottom - 14  # The page's foot is below.


class Grid(NamedTuple):
    corner: Point
    cell: float
    rows: int
    cols: int

    @staticmethod
    def inside(room: Area, rows: int, cols: int) -> "Grid":
        """Place a grid at the top of the room, leaving space for the row and col numbers."""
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


def _piece(moves: MoveSet, centre: Point, height: float) -> Shape:
    return piece(moves.piece, round(height / 0.7), IN_BLACK).at(centre)


def _move_diagram(moves: MoveSet, corner: Point) -> Iterator[Shape]:
    side = 2 * moves.reach + 1
    grid = Grid(corner, DIAGRAM_SIDE / side, side, side)
    yield grid.lines(0.3)
    yield _piece(moves, grid.area.centre, grid.cell * 0.75)
    for number, target in enumerate(moves.targets((moves.reach, moves.reach)), 1):
        yield Text(str(number), grid.place(target).centre, Font(Face.SEMIBOLD, 10), INK, CENTRE)


def _blank_board(grid: Grid, board: Board) -> Iterator[Shape]:
    yield from _axes(grid)
    yield grid.lines(0.5)
    for row, col in zip(*board.barriers.nonzero(), strict=True):
        yield _hatching(grid.place((int(row), int(col))))
    # The pieces keep to a corner, since their squares are written in too.
    start, flag = grid.place(board.source), grid.place(board.destination)
    yield from (Box(area.grown(0.6), edge=INK, stroke=1.6) for area in (start, flag))
    yield _piece(board.moves, start.at(0.22, 0.25), grid.cell * 0.34)
    yield Lines([[flag.at(0.12, 0.1), flag.at(0.12, 0.46)]], INK, 0.9)
    yield Polygon([flag.at(0.12, 0.09), flag.at(0.4, 0.19), flag.at(0.12, 0.29)], INK)


def _distances(grid: Grid, variant: Variant) -> Iterator[Shape]:
    """Number the squares row by row, and ring those of the path."""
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
    """Hatching takes far less ink than a fill, and outlasts a photocopier better than grey."""
    count = round(area.w / 7)
    shares = [number / count for number in range(1, count + 1)]
    upper = [[area.at(share, 0), area.at(0, share)] for share in shares]
    lower = [[area.at(1, share), area.at(share, 1)] for share in shares[:-1]]
    return Lines([*upper, *lower], INK, 0.4)


class _Page:
    """A page is written from the top down."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self.y = BODY.y

    def write(self, text: str, x: float, font: Font = WORDS, align: float = LEFT) -> float:
        """Write on the current line, and return where the words end."""
        self.shapes.append(Text(text, (x, self.y + 7), font, INK, align))
        return x + ON_PAPER.width_of(text, font)

    def rule(self, left: float, right: float, down: float = 15) -> None:
        self.shapes.append(Lines([[(left, self.y + down), (right, self.y + down)]], INK, 0.4))

    def paragraph(self, text: str, left: float = BODY.x, right: float = BODY.right) -> None:
        for line in ON_PAPER.wrapped(text, WORDS, int(right - left)):
            self.write(line, left)
            self.y += WORDS.line_height

    def question(self, number: int, text: str) -> None:
        self.y += 6
        self.write(f"{number}.", BODY.x, Font(Face.SEMIBOLD, WORDS.size))
        self.paragraph(text, BODY.x + INDENT)

    def answer(self, text: str, lines: int) -> None:
        left = BODY.x + INDENT
        written = ON_PAPER.wrapped(text, ANSWER, int(BODY.right - left))
        for number in range(lines):
            self.y += RULED_HEIGHT - 16
            for line in written[number : number + 1]:
                self.write(line, left, ANSWER)
            self.rule(left, BODY.right)
            self.y += 16

    def blank(self, label: str, x: float, width: float, text: str = "") -> None:
        left = self.write(label, x) + 6
        self.rule(left, left + width)
        if text:
            self.write(text, left + 4, ANSWER)


def sheet_page(board: Board, number: int, set_name: str, title: str) -> Picture:
    """Lay out a sheet from the board alone, so that it has no answer to give away."""
    page = _headed(title, f"Variant {number}")
    page.blank("Name", BODY.x, 260)
    page.blank("Student number", BODY.right - 205, 123)
    page.y += 22
    _questions(page, board, None)
    return _finished(page, set_name, "")


def key_page(variant: Variant, number: int, set_name: str, request: Request) -> Picture:
    """Lay out the same sheet, filled in."""
    page = _headed(request.title, f"Variant {number}")
    page.write(KEY_TITLE, BODY.x, ANSWER)
    page.y += 22
    _questions(page, variant.board, variant)
    return _finished(page, set_name, f"Made by knight-path worksheet {request.flags}")


def summary_pages(variants: Sequence[Variant], set_name: str, request: Request) -> list[Picture]:
    """List every variant's answers, question by question, on as many pages as that takes."""
    pages = [_summary_head(request.title)]
    for number, variant in enumerate(variants, 1):
        cells = _summary_cells(number, variant)
        lines = max(len(cell) for cell in cells)
        if pages[-1].y + lines * LISTED.line_height > LIST_BOTTOM:
            pages.append(_summary_head(request.title))
        _summary_row(pages[-1], cells, LISTED)
    remark = f"Made by knight-path worksheet {request.flags}"
    return [_finished(page, set_name, remark) for page in pages]


def _summary_head(title: str) -> _Page:
    page = _headed(title, "All answers")
    page.paragraph(
        "Question 1's grid is on each variant's own page of this key. "
        "In question 3, any shortest path is right."
    )
    page.y += 8
    _summary_row(page, [[heading] for heading in LIST_COLUMNS], LIST_HEADING)
    return page


def _summary_cells(number: int, variant: Variant) -> list[Sequence[str]]:
    """Return the lines of each cell in a variant's row."""
    path_lines = _wrapped_names(variant.path, PATH_COLUMN)
    if variant.path_count > 1:
        path_lines.append(f"or {counted(variant.path_count - 1, 'other')}")
    queue_lines = _wrapped_names(variant.queue, QUEUE_COLUMN)
    return [[str(number)], [str(variant.distance)], path_lines, queue_lines]


def _wrapped_names(squares: Sequence[Square], column_width: int) -> list[str]:
    return list(ON_PAPER.wrapped(_names(squares), LISTED, column_width - COLUMN_GAP))


def _summary_row(page: _Page, cells: Sequence[Sequence[str]], font: Font) -> None:
    top = page.y
    left = BODY.x
    for lines, width in zip(cells, LIST_COLUMNS.values(), strict=True):
        page.y = top
        for line in lines:
            page.write(line, left, font)
            page.y += font.line_height
        left += width
    page.y = top + max(len(lines) for lines in cells) * font.line_height
    page.rule(BODY.x, BODY.right, down=3)
    page.y += 5


def _names(squares: Sequence[Square]) -> str:
    return " ".join(map(name_of, squares))


def _headed(title: str, label: str) -> _Page:
    """Start a page. A long title takes smaller letters, and then a second line."""
    page = _Page()
    for size in range(16, 5, -1):
        font = Font(Face.SEMIBOLD, size)
        lines = ON_PAPER.wrapped(title or TITLE, font, int(BODY.w - 90))
        if len(lines) * size <= 20:
            break
    for number, line in enumerate(lines):
        page.y = BODY.y + (number - (len(lines) - 1) / 2) * size * 1.2
        page.write(line, BODY.x, font)
    page.y = BODY.y
    page.write(label, BODY.right, Font(Face.SEMIBOLD, 13), RIGHT)
    page.y += 26
    return page


def _rules(page: _Page, board: Board) -> None:
    piece = board.moves.piece
    top, right = page.y, BODY.right - DIAGRAM_SIDE - 14
    steps = " ".join(f"({down:+},{over:+})" for down, over in board.moves.steps)
    page.paragraph(
        f"The {piece} is on {name_of(board.source)} and the flag is on "
        f"{name_of(board.destination)}. Squares are (row,col), with row 0 on top. "
        f"Barriers are hatched. The {piece} {board.moves.on_barriers}.",
        right=right,
    )
    page.y += 3
    page.paragraph(
        f"The queue starts with the {piece}'s square, marked 0. Dequeue the square at the front "
        "and try each move in order. If it lands on an open square with no mark, mark that square "
        "with its distance at once and add it to the back.",
        right=right,
    )
    page.y += 3
    page.paragraph(f"The {piece} has only these moves, as numbered in the diagram.", right=right)
    page.paragraph(f"Move order: {steps.replace('+0', '0').replace('-', '−')}")
    page.shapes += _move_diagram(board.moves, (BODY.right - DIAGRAM_SIDE, top + 2))


def _questions(page: _Page, board: Board, key: Variant | None) -> None:
    _rules(page, board)
    piece = board.moves.piece
    has_room = _layout(board, 0)[1] is not None
    page.question(
        1,
        "Write each square's distance in the grid. Don't stop at the flag: go on until the queue "
        "is empty. Put a dash in any open square that is never reached. "
        f"Keep track of the queue{'' if has_room else ' overleaf'}: question 4 asks for it.",
    )
    grid, working = _layout(board, page.y + 4)
    if working and not key:
        _working_space(page, working)
    page.shapes += _blank_board(grid, board)
    if key:
        page.shapes += _distances(grid, key)
    page.y = max(grid.area.bottom, working.bottom if working else 0) + 8
    page.question(2, f"What is the fewest number of moves from the {piece} to the flag?")
    page.y -= WORDS.line_height
    page.blank("Answer:", BODY.right - 140, 95, counted(key.distance, "move") if key else "")
    page.y += WORDS.line_height + 2
    page.question(3, f"Give one shortest path, as its squares from the {piece}'s to the flag's.")
    if key:
        page.answer(_names(key.path), PATH_LINES - 1)
        page.y += RULED_HEIGHT - WORDS.line_height
        page.paragraph(_on_marking(key.path_count), BODY.x + INDENT)
    else:
        page.answer("", PATH_LINES)
    page.question(
        4,
        f"List the queue, front first, after {DEQUEUES} squares have been dequeued and all their "
        f"moves tried. The {piece}'s own square is the first to be dequeued.",
    )
    lines = 2 if page.y + 2 * RULED_HEIGHT < BODY.bottom else 1
    page.answer(_names(key.queue) if key else "", lines)


def _layout(board: Board, top: float) -> tuple[Grid, Area | None]:
    """Return the grid, and the space for working beside or under it, unless it leaves none."""
    room = Area(BODY.x, top, BODY.w, max(GRID_HEIGHT, AXIS_HEIGHT + LEAST_ROW * board.rows))
    grid = Grid.inside(room, board.rows, board.cols)
    left, under = room.x + AXIS_WIDTH + grid.area.w + INDENT, grid.area.bottom + 6
    if room.right - left >= LEAST_WORKING[0]:
        beside = Area(left, top, room.right - left, room.h)
        return grid._replace(corner=(room.x + AXIS_WIDTH, grid.corner[1])), beside
    if room.bottom - under >= LEAST_WORKING[1]:
        return grid, Area(room.x + INDENT, under, room.w - INDENT, room.bottom - under)
    return grid, None


def _working_space(page: _Page, area: Area) -> None:
    page.y = area.y
    page.write("Working space for the queue", area.x, SMALL)
    for _ in range(int((area.h - 15) // RULED_HEIGHT)):
        page.y += RULED_HEIGHT
        page.rule(area.x, area.right)


def _on_marking(paths: int) -> str:
    others = " Another is right if each step is a move and its squares read 0, 1, 2 and so on."
    return f"Shortest paths: {paths:,}.{others if paths > 1 else ''}"


def _finished(page: _Page, set_name: str, remark: str) -> Picture:
    page.y = BODY.bottom - 4
    page.write(f"Set {set_name}", BODY.right, SMALL, RIGHT)
    if remark:
        page.write(remark, BODY.x, SMALL)
    return Picture(WIDTH, HEIGHT, page.shapes)
