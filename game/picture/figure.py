"""Lays out a figure for a slide or a page: the boards of a session, with captions and queues.

A figure has a row of panels. A panel shows a board, or, if it has a `draw` function, a diagram such
as a graph. A `Column` collects shapes from the top down: its `y` is where the next thing goes, and
`w` is its width. A `bare` figure has only the boards. A `steady` figure has the same layout at
every step, for an animation. `style.px` scales a length to the figure's size, in whole pixels.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from game.board import Board, name_of
from game.core.activity import Level
from game.core.session import Session
from game.picture.board import Diagram, board_shapes
from game.picture.fonts import Face
from game.picture.lane import Lane, lane_height, lane_shapes
from game.picture.legend import legend_height, legend_shapes
from game.picture.markers import signposts
from game.picture.placement import Placement, inside_axes, room_for_axes
from game.picture.prose import Column, lay_out_words
from game.picture.shapes import Area, Box, Graphic, Picture, Point, Shape
from game.picture.style import Style, tone_colour
from game.runs.queues import Queue
from game.runs.report import Report, Sentence, Tally, Tone, size_of
from game.runs.run import Run, StepSize
from game.runs.scene import Scene, joined_legend, typical_depth

MARGIN = 32
BARE_MARGIN = 8
GAP = 28
MAX_HEIGHT = 600  # The boards together stay within this height,
MAX_WIDTH = 1200  # and this width.
MIN_TEXT_WIDTH = 670  # The words get at least this width.
LANE_SCALE = 0.68  # of its size in the window
MAX_LANE_ROWS = 3
STEADY_CAPTION_LINES = 2
MIN_BOARD_SIDE = 12
MIN_WIDTH_FOR_LABELS = 420  # A thin board needs room beside it for its squares' labels.
MARGIN_FOR_PIECES = 14  # A piece on the last row or col may stick out this far.

Size = tuple[int, int]


@dataclass(frozen=True)
class Panel:
    """A figure has a panel for each board."""

    scene: Scene
    title: str = ""
    tone: Tone = Tone.PLAIN
    queues: Sequence[Queue] = ()
    zoom: float = 1.0
    middle: Point = (0, 0)
    aspect: float | None = None  # For a view that is not of the whole board
    # Another view of the same scene, in place of the board
    draw: Callable[[Style, Area], Iterable[Shape]] | None = None

    @property
    def is_board(self) -> bool:
        return self.draw is None

    @property
    def shows_whole_board(self) -> bool:
        return self.is_board and not self.aspect


@dataclass(frozen=True)
class Figure:
    panels: Sequence[Panel]
    title: str = ""
    introduction: str = ""  # Words between the title and the boards
    facts: str = ""
    headline: str = ""  # Where the search stands
    tone: Tone = Tone.PLAIN
    captions: Sequence[Sentence] = ()
    code: str = ""
    max_height: int = MAX_HEIGHT
    max_width: int = MAX_WIDTH
    max_lane_rows: int = MAX_LANE_ROWS


def picture_of(figure: Figure, style: Style, bare: bool = False, steady: bool = False) -> Picture:
    """Return the figure as a picture with a margin. `steady` lines up an animation's frames."""
    if not figure.panels:  # A bare figure of only text would be empty.
        bare = False
    margin = style.px(BARE_MARGIN if bare else MARGIN)
    min_width = 0 if bare else style.px(MIN_TEXT_WIDTH)
    page = Column(style, margin, margin, min_width)
    _add_figure(page, figure, bare, steady)
    whole = Area(0, 0, page.w + 2 * margin, page.y + margin)
    return Picture(whole.w, whole.h, [Box(whole, style.theme.panel), *page.shapes], figure.title)


def graphic_of(figure: Figure, style: Style, min_width: int, bare: bool = False) -> Graphic:
    """Return the figure with no margin, to be placed on a larger page."""
    page = Column(style, 0, 0, min_width)
    _add_figure(page, figure, bare, steady=False)
    return Graphic(round(page.w), round(page.y), page.shapes)


def _add_figure(page: Column, figure: Figure, bare: bool, steady: bool) -> None:
    """Add the figure to `page`, from the top down. The page gets wider if the boards need it."""
    style = page.style
    panels = list(figure.panels)
    if bare:  # Leave out the diagrams, but always keep the first panel.
        panels[1:] = [panel for panel in panels[1:] if panel.is_board]
    sizes = [_panel_size(style, figure, panel, len(panels), bare) for panel in panels]
    page.w = max(page.w, _row_width(style, sizes))
    if bare:
        _add_panels(page, panels, sizes)
        return

    page.write(figure.title, style.font(30, Face.BOLD), style.theme.text, has_lists=False)
    page.write(figure.introduction, style.font(21), style.theme.text)
    page.write(figure.facts, style.font(16), style.theme.quiet)
    page.y += style.px(12)
    if panels:
        columns = _add_panels(page, panels, sizes)
        _add_legend(page, panels)
        _add_captions(page, figure, steady)
        _add_queues_and_code(page, figure, columns, steady)
    else:  # With no board, the code is the main thing, so it is larger and comes first.
        page.listing(figure.code, size=18)
        page.y += style.px(12)
        _add_captions(page, figure, steady)


def _row_width(style: Style, sizes: Sequence[Size]) -> int:
    return sum(width for width, _ in sizes) + style.px(GAP) * (len(sizes) - 1)


def _add_panels(page: Column, panels: Sequence[Panel], sizes: Sequence[Size]) -> list[Column]:
    """Add the panels side by side, centred, and return a column under each of them."""
    style = page.style
    columns = []
    x = page.x + (page.w - _row_width(style, sizes)) // 2
    for panel, (width, height) in zip(panels, sizes, strict=True):
        column = Column(style, x, page.y, width, page.shapes)  # It adds to the page's own list.
        column.headline(panel.title, panel.tone, size=22)
        page.shapes += _panel_shapes(style, panel, Area(x, column.y, width, height))
        column.y += height
        columns.append(column)
        x += width + style.px(GAP)
    page.y = max(column.y for column in columns)
    return columns


def _add_legend(page: Column, panels: Sequence[Panel]) -> None:
    style = page.style
    items = joined_legend(panel.scene for panel in panels)
    page.shapes += legend_shapes(style, items, Area(page.x, page.y, page.w, 0), style.theme.panel)
    page.y += legend_height(style, items, page.w) + style.px(10)


def _add_captions(page: Column, figure: Figure, steady: bool) -> None:
    """Add the headline and the captions.

    If `steady`, the captions become one paragraph with room for at least two lines, so that what
    is below them doesn't move from step to step.
    """
    style = page.style
    font = style.font(18)
    page.headline(figure.headline, figure.tone, size=24)
    if steady:
        text = " ".join(caption.text for caption in figure.captions)
        without_line_breaks = " ".join(text.split())
        paragraph = lay_out_words(style.ruler, without_line_breaks, font, page.w)
        page.shapes += paragraph.shapes(style, (page.x, page.y))
        line_count = max(STEADY_CAPTION_LINES, len(paragraph.lines))
        page.y += round(line_count * paragraph.line_spacing) + style.px(6)
    else:
        for caption in figure.captions:
            page.write(caption.text, font, tone_colour(style.theme, caption.tone))


def _add_queues_and_code(page: Column, figure: Figure, columns: list[Column], steady: bool) -> None:
    """Add each board's queues in the column under that board, and then the code below them all."""
    boards = [panel for panel in figure.panels if panel.is_board]
    if len(boards) == 1:  # A single board's queues may use the whole width of the page.
        columns = [Column(page.style, page.x, page.y, page.w, page.shapes)]
    for panel, column in zip(boards, columns, strict=True):
        column.y = page.y
        for queue in panel.queues:
            _add_queue(column, queue, panel.scene.board, figure.max_lane_rows, steady)
    page.y = max(column.y for column in columns)
    if figure.code:
        page.y += page.style.px(8)
        page.listing(figure.code, size=15)


def _panel_size(style: Style, figure: Figure, panel: Panel, panel_count: int, bare: bool) -> Size:
    """Return a panel's size in pixels, with its axes, when `panel_count` panels share the width."""
    board = panel.scene.board
    aspect = panel.aspect or board.cols / board.rows  # width / height
    width = min(figure.max_height * aspect, figure.max_width / panel_count)
    height = max(width / aspect, MIN_BOARD_SIDE)
    min_width = MIN_BOARD_SIDE if bare else MIN_WIDTH_FOR_LABELS / panel_count
    view = Area(0, 0, style.px(max(width, min_width)), style.px(height))
    if panel.shows_whole_board:
        # A large square's width is rounded down to whole pixels, so the board may not fill the
        # view. Then shrink the view to the board.
        placement = Placement.fitted(view, board.shape, style.scale)
        if placement.has_large_squares:
            view = placement.board_area
    left, top = room_for_axes(style, board.rows)
    margin = style.px(MARGIN_FOR_PIECES)
    return round(left + view.w) + margin, round(top + view.h) + margin


def _panel_shapes(style: Style, panel: Panel, area: Area) -> list[Shape]:
    if panel.draw:
        return list(panel.draw(style, area))
    board = panel.scene.board
    margin = style.px(MARGIN_FOR_PIECES)
    view = inside_axes(style, area._replace(w=area.w - margin, h=area.h - margin), board.rows)
    placement = Placement.fitted(view, board.shape, style.scale, panel.zoom, panel.middle)
    shapes = board_shapes(style, placement, panel.scene)
    return [*shapes, *signposts(style, placement, panel.scene)]


def _add_queue(column: Column, queue: Queue, board: Board, max_rows: int, steady: bool) -> None:
    """Add a queue in as few rows as show it all, up to `max_rows`. A `steady` one has two."""
    style = column.style._replace(scale=column.style.scale * LANE_SCALE)
    for rows in range(1, max_rows + 1):
        area = Area(column.x, column.y, column.w, lane_height(style, 2 if steady else rows))
        lane = Lane(style, area, queue, board.shape, typical_depth(board))
        if steady or not lane.places.hidden_count:
            break
    column.shapes += lane_shapes(lane)
    column.y += area.h + style.px(8)


DIAGRAM_ASPECT = 1.25


def figure_of(session: Session) -> Figure:
    """Return a figure of the session's current step. A plugin's `on_figure` may add text to it."""
    board = session.board
    report = session.report(down_to=Level.VIEW)  # This leaves out any lesson's text.
    # A run has one side for each method on show: usually one, but two in a comparison.
    methods = " and ".join(side.label for side in session.run.sides)
    return Figure(
        _panels(session, report),
        title=f"{methods} from {name_of(board.source)} to {name_of(board.destination)}",
        facts=f"{size_of(board)} · {board.moves.phrase}",
        headline=_headline(session.run, session.playback.position, report),
        tone=report.tone,
        captions=_captions(report),
    )


def _panels(session: Session, report: Report) -> list[Panel]:
    """Return a panel for each board on show, and one for each diagram in the report."""
    sides = session.run.sides
    position = session.playback.position
    if len(sides) == 1:
        panels = [Panel(session.scene(), queues=_queues(report))]
    else:
        panels = [_side_panel(side, position, session.scene(n)) for n, side in enumerate(sides)]
    for block in report.blocks:
        if isinstance(block, Diagram):
            panels.append(Panel(session.scene(), aspect=DIAGRAM_ASPECT, draw=block.shapes))
    return panels


def _headline(run: Run, position: int, report: Report) -> str:
    is_under_way = 0 < position < run.last_position
    steps_are_dequeues = run.step_size is StepSize.SQUARE and position == run.dequeued(position)
    if _queues(report) and is_under_way and steps_are_dequeues:
        return f"Dequeue {position:,} · {report.headline}"
    return report.headline


def _captions(report: Report) -> list[Sentence]:
    if report.on_paper:
        return [Sentence(text) for text in report.on_paper]
    captions = [
        block for block in report.blocks if isinstance(block, Sentence) and not block.is_hint
    ]
    for block in report.blocks:
        if isinstance(block, Tally) and not block.caption:
            counts = (f"{bar.label}: {bar.amount:,}{bar.suffix}" for bar in block.bars)
            captions.append(Sentence(" · ".join(counts), Tone.QUIET))
    return captions


def _queues(report: Report) -> list[Queue]:
    return [block for block in report.blocks if isinstance(block, Queue)]


def _side_panel(side: Run, position: int, scene: Scene) -> Panel:
    dequeued, result, tone = side.status(position)
    title = f"{side.label} · {dequeued:,} explored"
    if result:
        return Panel(scene, f"{title} · {result}", tone)
    return Panel(scene, title, tone, _queues(side.report(position)))
