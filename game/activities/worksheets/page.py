"""Lays out a student's sheet and the pages of the answer key, in black lines alone.

A variant is one student's board, with its answers. Sizes are in points. `BODY` is the part of the
page inside the margins, and `page.y` is where the next line of text will go.
"""

from collections.abc import Sequence

from game.activities.worksheets.boards import DEQUEUES, Variant
from game.activities.worksheets.grids import (
    AXIS_HEIGHT,
    AXIS_WIDTH,
    BLACK,
    DIAGRAM_SIDE,
    PaperGrid,
    blank_board,
    move_diagram,
    written_distances,
)
from game.activities.worksheets.request import WorksheetRequest
from game.board import Board, Square, counted, name_of
from game.picture.fonts import Face, Font
from game.picture.ruler import ON_PAPER
from game.picture.shapes import LEFT, RIGHT, Area, Lines, Picture, Shape, Text

TITLE = "Breadth-first search"
KEY_TITLE = "Answer key"

WORDS = Font(Face.REGULAR, 10)
ANSWER = Font(Face.SEMIBOLD, 11)
SMALL = Font(Face.REGULAR, 8)

# A page has A4's width and Letter's height, so it fits both.
WIDTH = 595
HEIGHT = 792
BODY = Area(0, 0, WIDTH, HEIGHT).grown(-40)
INDENT = 16
TITLE_WIDTH = int(BODY.w - 90)  # The rest is for the label at the right.
TITLE_HEIGHT = 20
GRID_HEIGHT = 318
MIN_ROW = 20.3  # A board of many rows takes more height, so that its squares can be written in.
MIN_WORKING_WIDTH = 130  # A smaller space is not worth ruling.
MIN_WORKING_HEIGHT = 66
RULED_HEIGHT = 22
PATH_LINES = 3  # Every sheet has as many, or they would hint at the answer.

# The key's summary.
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


class _PageWriter:
    """Collects the shapes of one page, from the top down. `y` is the top of the current line."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self.y = BODY.y

    def write(self, text: str, x: float, font: Font = WORDS, align: float = LEFT) -> float:
        """Write on the current line, and return where the words end."""
        self.shapes.append(Text(text, (x, self.y + 7), font, BLACK, align))
        return x + ON_PAPER.width_of(text, font)

    def rule(self, left: float, right: float, down: float = 15) -> None:
        self.shapes.append(Lines([[(left, self.y + down), (right, self.y + down)]], BLACK, 0.4))

    def paragraph(self, text: str, left: float = BODY.x, right: float = BODY.right) -> None:
        for line in ON_PAPER.wrapped(text, WORDS, int(right - left)):
            self.write(line, left)
            self.y += WORDS.line_height

    def question(self, number: int, text: str) -> None:
        self.y += 6
        self.write(f"{number}.", BODY.x, Font(Face.SEMIBOLD, WORDS.size))
        self.paragraph(text, BODY.x + INDENT)

    def answer(self, text: str, lines: int) -> None:
        """Draw this many ruled lines, and write the text on them."""
        left = BODY.x + INDENT
        written = ON_PAPER.wrapped(text, ANSWER, int(BODY.right - left))
        for number in range(lines):
            self.y += RULED_HEIGHT - 16
            if number < len(written):
                self.write(written[number], left, ANSWER)
            self.rule(left, BODY.right)
            self.y += 16

    def labelled_blank(self, label: str, x: float, width: float, text: str = "") -> None:
        left = self.write(label, x) + 6
        self.rule(left, left + width)
        if text:
            self.write(text, left + 4, ANSWER)


def sheet_page(board: Board, number: int, short_hash: str, title: str) -> Picture:
    """Lay out a sheet from the board alone, so that it has no answer to give away."""
    page = _start_page(title, f"Variant {number}")
    page.labelled_blank("Name", BODY.x, 260)
    page.labelled_blank("Student number", BODY.right - 205, 123)
    page.y += 22
    _write_questions(page, board, answers=None)
    return _finish_page(page, short_hash, "")


def key_page(variant: Variant, number: int, short_hash: str, request: WorksheetRequest) -> Picture:
    """Lay out the same sheet, filled in."""
    page = _start_page(request.title, f"Variant {number}")
    page.write(KEY_TITLE, BODY.x, ANSWER)
    page.y += 22
    _write_questions(page, variant.board, variant)
    return _finish_page(page, short_hash, _made_by(request))


def summary_pages(
    variants: Sequence[Variant], short_hash: str, request: WorksheetRequest
) -> list[Picture]:
    """List every variant's answers, question by question, on as many pages as that takes."""
    pages = [_summary_head(request.title)]
    for number, variant in enumerate(variants, 1):
        cells = _summary_cells(number, variant)
        lines = max(len(cell) for cell in cells)
        if pages[-1].y + lines * LISTED.line_height > LIST_BOTTOM:
            pages.append(_summary_head(request.title))
        _summary_row(pages[-1], cells, LISTED)
    return [_finish_page(page, short_hash, _made_by(request)) for page in pages]


def _summary_head(title: str) -> _PageWriter:
    page = _start_page(title, "All answers")
    page.paragraph(
        "The answer to question 1 is on a separate page for each variant of the worksheet. "
        "In question 3, any shortest path is correct."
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


def _summary_row(page: _PageWriter, cells: Sequence[Sequence[str]], font: Font) -> None:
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


def _made_by(request: WorksheetRequest) -> str:
    """Return the footer of a key, which gives the command that makes these boards again."""
    return f"Made by knight-path worksheet {request.flags}"


def _names(squares: Sequence[Square]) -> str:
    return " ".join(map(name_of, squares))


def _start_page(title: str, label: str) -> _PageWriter:
    """Return a new page, with the title at its top left and the label at its top right."""
    page = _PageWriter()
    for font_size in range(16, 5, -1):  # Use the largest size at which the title fits.
        font = Font(Face.SEMIBOLD, font_size)
        lines = ON_PAPER.wrapped(title or TITLE, font, TITLE_WIDTH)
        if len(lines) * font_size <= TITLE_HEIGHT:
            break
    line_height = font_size * 1.2
    for number, line in enumerate(lines):  # The lines are centred on the label's height.
        lines_from_middle = number - (len(lines) - 1) / 2
        page.y = BODY.y + lines_from_middle * line_height
        page.write(line, BODY.x, font)
    page.y = BODY.y
    page.write(label, BODY.right, Font(Face.SEMIBOLD, 13), RIGHT)
    page.y += 26
    return page


def _write_rules(page: _PageWriter, board: Board) -> None:
    """Write the rules of BFS for this board, with a diagram of the moves at their right."""
    piece = board.moves.piece
    top = page.y
    text_right = BODY.right - DIAGRAM_SIDE - 14
    offsets = " ".join(f"({down:+},{over:+})" for down, over in board.moves.deltas)
    offsets = offsets.replace("+0", "0").replace("-", "−")  # Use a true minus sign, not a hyphen.
    page.paragraph(
        f"The source is {name_of(board.source)} and the destination is "
        f"{name_of(board.destination)}. A square is written as (row,col). "
        f"The striped squares are barriers. The {piece} {board.moves.on_barriers}.",
        right=text_right,
    )
    page.y += 3
    page.paragraph(
        "Write 0 in the source and enqueue it. Then repeat these steps. "
        "Dequeue the front square, and try each move in order. "
        "If a move lands on an open square with no number, enqueue that square. "
        "To get its number, add 1 to the number of the dequeued square.",
        right=text_right,
    )
    page.y += 3
    page.paragraph(f"The diagram shows all the moves of the {piece}, in order.", right=text_right)
    page.paragraph(f"Move order: {offsets}")
    page.shapes += move_diagram(board.moves, (BODY.right - DIAGRAM_SIDE, top + 2))


def _write_questions(page: _PageWriter, board: Board, answers: Variant | None) -> None:
    """Write the rules and the four questions. `answers` is None on a student's sheet."""
    _write_rules(page, board)
    _ask_for_distances(page, board, answers)

    page.question(2, "What is the distance from the source to the destination?")
    page.y -= WORDS.line_height  # The answer goes on the same line.
    distance = counted(answers.distance, "move") if answers else ""
    page.labelled_blank("Answer:", x=BODY.right - 140, width=95, text=distance)
    page.y += WORDS.line_height + 2

    page.question(3, "List the squares of one shortest path, from the source to the destination.")
    if answers:
        page.answer(_names(answers.path), lines=PATH_LINES - 1)  # A note takes the last line.
        page.y += RULED_HEIGHT - WORDS.line_height  # Space the note like a ruled line.
        note = f"Shortest paths: {answers.path_count:,}."
        if answers.path_count > 1:
            note += (
                " A path of legal moves is correct if the distances along it are 0, 1, 2 and so on."
            )
        page.paragraph(note, BODY.x + INDENT)
    else:
        page.answer("", lines=PATH_LINES)

    page.question(
        4,
        f"List the queue, front first, after {DEQUEUES} squares have been dequeued and all their "
        "moves have been tried. The source is the first square to be dequeued.",
    )
    queue = _names(answers.queue) if answers else ""
    has_room_for_two_lines = page.y + 2 * RULED_HEIGHT < BODY.bottom
    page.answer(queue, lines=2 if has_room_for_two_lines else 1)


def _ask_for_distances(page: _PageWriter, board: Board, answers: Variant | None) -> None:
    """Write question 1 and draw its grid. `answers` is None on a student's sheet.

    If there is room, a student's sheet also gets a working area: ruled lines for noting the queue.
    """
    # The question's wording depends on whether a working area fits, so try the layout first.
    _, working_area = _grid_and_working_area(board, top=0)
    where = " in the working space" if working_area else " on the back of this page"
    page.question(
        1,
        "Write each square's distance in the grid. Continue until the queue is empty. "
        "Put a dash in any open square that is never visited. "
        f"As you work, write the queue{where}.",
    )
    grid, working_area = _grid_and_working_area(board, top=page.y + 4)
    if working_area and not answers:
        _draw_working_area(page, working_area)
    page.shapes += blank_board(grid, board)
    if answers:
        page.shapes += written_distances(grid, answers)
    lowest_area = working_area or grid.area  # The next question goes under this.
    page.y = lowest_area.bottom + 8


def _grid_and_working_area(board: Board, top: float) -> tuple[PaperGrid, Area | None]:
    """Return the grid, and the space for working beside or under it, unless it leaves none."""
    room = Area(BODY.x, top, BODY.w, max(GRID_HEIGHT, AXIS_HEIGHT + MIN_ROW * board.rows))
    grid = PaperGrid.inside(room, board.rows, board.cols)
    left = room.x + AXIS_WIDTH + grid.area.w + INDENT
    under = grid.area.bottom + 6
    if room.right - left >= MIN_WORKING_WIDTH:
        beside = Area(left, top, room.right - left, room.h)
        return grid._replace(corner=(room.x + AXIS_WIDTH, grid.corner[1])), beside
    if room.bottom - under >= MIN_WORKING_HEIGHT:
        return grid, Area(room.x + INDENT, under, room.w - INDENT, room.bottom - under)
    return grid, None


def _draw_working_area(page: _PageWriter, area: Area) -> None:
    page.y = area.y
    page.write("Working space for the queue", area.x, SMALL)
    for _ in range(int((area.h - 15) // RULED_HEIGHT)):
        page.y += RULED_HEIGHT
        page.rule(area.x, area.right)


def _finish_page(page: _PageWriter, short_hash: str, remark: str) -> Picture:
    page.y = BODY.bottom - 4
    page.write(f"Set {short_hash}", BODY.right, SMALL, RIGHT)
    if remark:
        page.write(remark, BODY.x, SMALL)
    return Picture(WIDTH, HEIGHT, page.shapes)
