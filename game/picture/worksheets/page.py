"""A student's sheet, and the page of the key that is the same sheet filled in."""

from game.board import Board, name_of
from game.picture.fonts import Face, Font
from game.picture.ruler import ON_PAPER
from game.picture.shapes import LEFT, RIGHT, Area, Lines, Picture, Shape, Text
from game.picture.worksheets.grid import (
    AXIS_HEIGHT,
    AXIS_WIDTH,
    INK,
    Grid,
    blank_board,
    distances,
    move_diagram,
)
from game.state.wording import counted
from game.state.worksheets.request import Request
from game.state.worksheets.variant import DEQUEUES, Variant

WIDTH, HEIGHT = 595, 792  # points: A4's width and Letter's height, so neither has to shrink it
BODY = Area(0, 0, WIDTH, HEIGHT).grown(-40)
HEADING, WORDS = Font(Face.SEMIBOLD, 16), Font(Face.REGULAR, 10)
ANSWER, SMALL = Font(Face.SEMIBOLD, 11), Font(Face.REGULAR, 8)
INDENT, DIAGRAM_CELL, GRID_HEIGHT = 16, 17, 336
LEAST_ROW = 21.5  # a board of many rows takes more height, so that its squares can be written in
LEAST_WORKING = 130, 66  # the width and height of a space that is worth ruling
RULED_HEIGHT = 22
PATH_LINES = 3  # whatever the answer, or their number would hint at it

TITLE, KEY_TITLE = "Breadth-first search", "Answer key"


class _Page:
    """Written from the top down."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self.y = BODY.y

    def write(self, text: str, x: float, font: Font = WORDS, align: float = LEFT) -> float:
        """On the current line. Returns where the words end."""
        self.shapes.append(Text(text, (x, self.y + 7), font, INK, align))
        return x + ON_PAPER.width_of(text, font)

    def rule(self, left: float, right: float) -> None:
        self.shapes.append(Lines([[(left, self.y + 15), (right, self.y + 15)]], INK, 0.4))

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


def sheet_page(board: Board, number: int, set_name: str) -> Picture:
    """It is given the board alone, so it has no answer to give away."""
    page = _Page()
    page.blank("Name", BODY.x + 190, 190)
    _heading(page, TITLE, number)
    _questions(page, board, None)
    return _finished(page, set_name, "")


def key_page(variant: Variant, number: int, set_name: str, request: Request) -> Picture:
    page = _Page()
    _heading(page, KEY_TITLE, number)
    _questions(page, variant.board, variant)
    return _finished(page, set_name, f"Made by knight-path worksheet {request.flags}")


def _heading(page: _Page, title: str, number: int) -> None:
    page.write(title, BODY.x, HEADING)
    page.write(f"Variant {number}", BODY.right, Font(Face.SEMIBOLD, 13), RIGHT)
    page.y += 28


def _rules(page: _Page, board: Board) -> None:
    side = 5 * DIAGRAM_CELL
    top, right = page.y, BODY.right - side - 14
    steps = (f"({down:+},{over:+})".replace("-", "−") for down, over in board.moves.steps)
    page.paragraph(
        f"The knight is on {name_of(board.source)} and the flag is on "
        f"{name_of(board.destination)}. Squares are (row,col), with row 0 on top. "
        "The knight may jump over a hatched square, but not land on one.",
        right=right,
    )
    page.y += 3
    page.paragraph(
        "The queue starts with the knight's square, marked 0. Dequeue the square at the front and "
        "try each move in order. If it lands on an open square with no mark, mark that square with "
        "its distance at once and add it to the back.",
        right=right,
    )
    page.y += 3
    page.paragraph("The knight has only these moves, as numbered in the diagram.", right=right)
    page.paragraph(f"Move order: {' '.join(steps)}")
    page.shapes += move_diagram(board.moves, (BODY.right - side, top + 2), DIAGRAM_CELL)


def _questions(page: _Page, board: Board, key: Variant | None) -> None:
    _rules(page, board)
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
    page.shapes += blank_board(grid, board)
    if key:
        page.shapes += distances(grid, key)
    page.y = max(grid.area.bottom, working.bottom if working else 0) + 8
    page.question(2, "What is the fewest number of moves from the knight to the flag?")
    page.y -= WORDS.line_height
    page.blank("Answer:", BODY.right - 140, 95, counted(key.distance, "move") if key else "")
    page.y += WORDS.line_height + 2
    page.question(3, "Give one shortest path, as its squares from the knight's to the flag's.")
    if key:
        page.answer(" ".join(map(name_of, key.path)), PATH_LINES - 1)
        page.y += RULED_HEIGHT - WORDS.line_height
        page.paragraph(_on_marking(key.path_count), BODY.x + INDENT)
    else:
        page.answer("", PATH_LINES)
    page.question(
        4,
        f"List the queue, front first, after {DEQUEUES} squares have been dequeued and all their "
        "moves tried. The knight's own square is the first to be dequeued.",
    )
    lines = 2 if page.y + 2 * RULED_HEIGHT < BODY.bottom else 1
    page.answer(" ".join(map(name_of, key.queue)) if key else "", lines)


def _layout(board: Board, top: float) -> tuple[Grid, Area | None]:
    """The grid, and the space for working beside or under it, unless it leaves none."""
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
