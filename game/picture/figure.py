"""A figure for a slide or a page: what a session has on show, with its words and queues."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from game.board import name_of
from game.core.activity import Level
from game.core.session import Session
from game.formats import Lesson
from game.picture.board import Diagram, board_shapes
from game.picture.fonts import Face
from game.picture.legend import legend_height, legend_shapes
from game.picture.markers import signposts
from game.picture.placement import Placement, inside_axes
from game.picture.prose import Column
from game.picture.shapes import CENTRE, Area, Box, Picture, Point, Shape, Text
from game.picture.style import Style, ink_of, rows_of
from game.runs.report import Queue, Report, Sentence, Tally, Tone, size_of
from game.runs.run import Run
from game.runs.scene import LegendItem, Mark, Scene

MARGIN, BARE_MARGIN, GAP = 32, 8, 28
TALLEST, WIDEST = 600, 1200  # The boards together stay within these.
NARROWEST = 670  # The words get at least this width.
ROW = 32


@dataclass(frozen=True)
class Panel:
    """A figure has a panel for each board."""

    scene: Scene
    title: str = ""
    tone: Tone = Tone.PLAIN
    queues: Sequence[Queue] = ()
    zoom: float = 1.0
    middle: Point = (0, 0)
    aspect: float | None = None  # It is given when the view is not of the whole board.
    # It fills the panel in place of the board, for another view of the same scene.
    draw: Callable[[Style, Area], Iterable[Shape]] | None = None


@dataclass(frozen=True)
class Figure:
    panels: Sequence[Panel]
    title: str = ""
    question: str = ""
    facts: str = ""
    headline: str = ""  # It says where the search stands.
    tone: Tone = Tone.PLAIN
    captions: Sequence[Sentence] = ()
    code: str = ""
    tallest: int = TALLEST
    widest: int = WIDEST


def picture_of(figure: Figure, style: Style, bare: bool = False, steady: bool = False) -> Picture:
    """`bare` leaves just the boards. `steady` gives each part the same room at every step."""
    theme, px = style.theme, style.px
    panels = [panel for n, panel in enumerate(figure.panels) if not (bare and n and panel.draw)]
    bare = bare and bool(panels)  # A slide has nothing but words.
    sizes = [_panel_size(style, figure, panel, len(panels), bare) for panel in panels]
    boards = sum(w for w, _ in sizes) + px(GAP) * (len(panels) - 1)
    margin = px(BARE_MARGIN if bare else MARGIN)
    page = Column(style, margin, margin, boards if bare else max(boards, px(NARROWEST)))
    if not bare:
        page.write(figure.title, style.font(30, Face.BOLD), theme.text)
        page.write(figure.question, style.font(21), theme.text)
        page.write(figure.facts, style.font(16), theme.quiet)
        page.y += px(12)
    columns, x = [], page.x + (page.w - boards) // 2
    for panel, (w, h) in zip(panels, sizes, strict=True):
        column = Column(style, x, page.y, w, page.shapes)
        column.headline(panel.title, panel.tone, 22)
        page.shapes += _panel_shapes(style, panel, Area(x, column.y, w, h))
        column.y += h
        columns.append(column)
        x += w + px(GAP)
    page.y = max(column.y for column in (page, *columns))
    if not panels:
        page.listing(figure.code, 18)
    if not bare:
        _add_captions(page, figure, steady)
    if panels and not bare:
        _add_queues_and_code(page, figure, columns, steady)
    whole = Area(0, 0, page.w + 2 * margin, page.y + margin)
    return Picture(whole.w, whole.h, [Box(whole, theme.panel), *page.shapes], figure.title)


def _add_captions(page: Column, figure: Figure, steady: bool) -> None:
    style, px = page.style, page.style.px
    legend: dict[LegendItem | Mark, str] = {}
    for panel in figure.panels:
        legend |= {item: label for item, label in panel.scene.legend if item not in legend}
    items = tuple(legend.items())
    page.shapes += legend_shapes(style, items, Area(page.x, page.y, page.w, 0), style.theme.panel)
    page.y += legend_height(style, items, page.w) + px(10)
    page.headline(figure.headline, figure.tone, 26)
    font, top = style.font(19), page.y
    if steady:
        page.write(" ".join(caption.text for caption in figure.captions), font, style.theme.text, 2)
        page.y = top + 2 * font.line_height + px(4)
    else:
        for caption in figure.captions:
            page.write(caption.text, font, ink_of(style.theme, caption.tone))


def _add_queues_and_code(page: Column, figure: Figure, columns: list[Column], steady: bool) -> None:
    """Each of two boards has its queues below it. Those of one board stand beside the code."""
    px, boards = page.style.px, [panel for panel in figure.panels if not panel.draw]
    code = replace(page, y=page.y + px(8) * bool(figure.code))
    if len(boards) == 1:
        columns = [replace(page)]
        if figure.code and boards[0].queues:
            columns[0].w = page.w * 0.4 - px(GAP)
            code.x, code.w = page.x + page.w * 0.4, page.w * 0.6
    for panel, column in zip(boards, columns, strict=True):
        column.y, room = page.y, px(ROW) * (3 if steady or len(panel.queues) > 2 else 20)
        for queue in panel.queues:
            area = Area(column.x, column.y, column.w, room)
            shapes, height = queue_shapes(page.style, queue, area)
            page.shapes += shapes
            column.y += room if steady else height
    if len(boards) > 1:
        code.y += max(column.y for column in columns) - page.y
    code.listing(figure.code, 15)
    page.y = max(column.y for column in (code, *columns))


def _overhang(style: Style) -> int:
    """Return how far a piece on the last row or col may reach past it."""
    return style.px(14)


def _panel_size(
    style: Style, figure: Figure, panel: Panel, count: int, bare: bool
) -> tuple[int, int]:
    """Return the size of one of `count` panels: what its board and axes need, and no more."""
    rows, cols = shape = panel.scene.board.shape
    aspect = panel.aspect or cols / rows
    least = 12 if bare else 420 / count  # The tags beside a thin board need room.
    width = min(figure.tallest * aspect, figure.widest / count)
    view = Area(0, 0, style.px(max(width, least)), style.px(max(width / aspect, 12)))
    if not (panel.draw or panel.aspect):
        whole = Placement.fitted(view, shape, style.scale)
        view = whole.extent if whole.detailed else view
    left, top, _, _ = inside_axes(style, view._replace(x=0, y=0), rows)
    return round(left + view.w) + _overhang(style), round(top + view.h) + _overhang(style)


def _panel_shapes(style: Style, panel: Panel, area: Area) -> list[Shape]:
    if panel.draw:
        return list(panel.draw(style, area))
    board, spare = panel.scene.board, _overhang(style)
    view = inside_axes(style, area._replace(w=area.w - spare, h=area.h - spare), board.rows)
    placement = Placement.fitted(view, board.shape, style.scale, panel.zoom, panel.middle)
    shapes = board_shapes(style, placement, panel.scene)
    return [*shapes, *signposts(style, placement, board)]


def queue_shapes(style: Style, queue: Queue, area: Area) -> tuple[list[Shape], int]:
    """Return the caption and as many rows as the area holds, and the height that they take."""
    theme, px, width_of = style.theme, style.px, style.ruler.width_of
    small, font, gap = style.font(15), style.font(16, Face.SEMIBOLD), px(5)
    chips = [
        (f"{part.label}:" if part.label and place == 0 else "", square, repeated)
        for part in queue.parts
        for place, (square, repeated) in enumerate(part.front)
    ]
    leads = [width_of(label, small) + 2 * gap if label else 0 for label, _, _ in chips]
    widths = [width_of(square, font) + px(16) for _, square, _ in chips]
    size = sum(part.size for part in queue.parts)
    rows = rows_of([a + b for a, b in zip(leads, widths, strict=True)], int(area.w), gap)
    most = int(area.h // px(ROW)) - 1
    rows = rows[: most if len(chips) == size else min(most, 3)]  # Of a long one, show the front.
    shown = sum(map(len, rows))
    count = f"{size:,}" if shown == size else f"the first {shown} of {size:,}"
    caption = f"{queue.caption} ({count if size else 'empty'})"
    heading = style.ruler.shrunk_to_fit(caption, font, area.w)
    shapes: list[Shape] = [Text(caption, (area.x, area.y + px(ROW) / 2), heading, theme.text)]
    for number, row in enumerate(rows, 1):
        x, y = area.x, area.y + px(ROW) * (number + 0.5)
        for index in row:
            label, square, repeated = chips[index]
            if label:
                shapes.append(Text(label, (x + gap * (x > area.x), y), small, theme.quiet))
            fill, edge, ink = theme.frontier, theme.frontier_edge, theme.on_frontier
            if repeated:
                fill, edge, ink = theme.mistake_wash, theme.mistake, theme.mistake
            elif not queue.needed:
                fill, edge, ink = theme.well, theme.quiet, theme.quiet
            chip = Area(x + leads[index], y - px(13), widths[index], px(26))
            radius = px(13 if queue.from_flag else 6)  # It is as round as on the board.
            shapes += (
                Box(chip, fill, radius, edge, px(1)),
                Text(square, chip.centre, font, ink, CENTRE),
            )
            x = chip.right + gap
    return shapes, px(ROW) * (len(rows) + 1)


DIAGRAM_ASPECT = 1.25


def figure_of(session: Session) -> Figure:
    run, position, board = session.run, session.playback.position, session.board
    report = session.report(down_to=Level.VIEW)
    lesson = next(filter(None, (each.words for each in session.activities)), Lesson())
    if not session.activity.has_board:
        said = [Sentence(lesson.explanation)] * (position == run.last)
        return Figure([], lesson.title, lesson.question, captions=said, code=lesson.code)
    panels = [Panel(session.scene(), queues=_queues(report))]
    if len(run.sides) > 1:
        panels = [_side_panel(side, position, session.scene(n)) for n, side in enumerate(run.sides)]
    for block in report.blocks:
        if isinstance(block, Diagram):
            panels.append(Panel(session.scene(), aspect=DIAGRAM_ASPECT, draw=block.shapes))

    methods = " and ".join(side.label for side in run.sides)
    way = f"from {name_of(board.source)} to {name_of(board.destination)}"
    facts = [f"{methods} {way}"] if lesson.title else []
    facts += size_of(board), board.moves.phrase
    headline = report.headline
    if (
        _queues(report)
        and run.by_square
        and 0 < position == run.taken(position)
        and position < run.last
    ):
        headline = f"Dequeue {position:,} · {headline}"

    captions = [b for b in report.blocks if isinstance(b, Sentence) and not b.is_hint]
    for tally in (b for b in report.blocks if isinstance(b, Tally) and not b.caption):
        counts = (f"{bar.label}: {bar.amount:,}{bar.suffix}" for bar in tally.bars)
        captions.append(Sentence(" · ".join(counts), Tone.QUIET))
    if position == run.last and lesson.explanation:
        captions = [Sentence(lesson.explanation), *(replace(c, tone=Tone.QUIET) for c in captions)]
    elif position == 0 and lesson.question:
        captions = []  # A word on the method might be the answer.
    title = lesson.title or f"{methods} {way}"
    about = " · ".join(facts)
    return Figure(
        panels, title, lesson.question, about, headline, report.tone, captions, lesson.code
    )


def _queues(report: Report) -> list[Queue]:
    return [block for block in report.blocks if isinstance(block, Queue)]


def _side_panel(side: Run, position: int, scene: Scene) -> Panel:
    taken, result, tone = side.standing(position)
    title = " · ".join(filter(None, (side.label, f"{taken:,} taken", result)))
    return Panel(scene, title, tone, [] if result else _queues(side.report(position)))
