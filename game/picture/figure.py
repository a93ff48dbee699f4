"""A figure for a slide or a page: one or more boards, with their words, legend and queues."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from game.core.report import Queue, Sentence, Tone
from game.core.scene import LegendItem, Mark, Scene
from game.picture.board import board_shapes
from game.picture.colour_field import ColourField
from game.picture.fonts import Face, Font
from game.picture.legend import legend_height, legend_shapes
from game.picture.markers import signposts
from game.picture.placement import Placement, inside_axes
from game.picture.shapes import CENTRE, Area, Box, Picture, Point, Shape, Text
from game.picture.style import Style, rows_of
from game.picture.theme import Colour, ink_of

MARGIN, BARE_MARGIN, GAP = 32, 8, 28
TALLEST, WIDEST, NARROWEST = 600, 1200, 670  # of the boards together, and of the words
PAIR_ON_PAPER = 840  # the width of two boards on a handout
MOST_LINES = 40  # of one paragraph
ROW = 32


@dataclass(frozen=True)
class Panel:
    """One board of a figure."""

    scene: Scene
    title: str = ""
    tone: Tone = Tone.PLAIN
    queues: Sequence[Queue] = ()
    zoom: float = 1.0
    middle: Point = (0, 0)
    aspect: float | None = None  # of the view, when it is not the whole board's
    # Fills the panel in place of the board, for another view of the same scene.
    draw: Callable[[Style, Area], Iterable[Shape]] | None = None
    colours: ColourField = field(default_factory=ColourField)


@dataclass(frozen=True)
class Figure:
    panels: Sequence[Panel]
    title: str = ""
    question: str = ""
    facts: str = ""
    headline: str = ""  # where the search stands
    tone: Tone = Tone.PLAIN
    captions: Sequence[Sentence] = ()


def handout_page(figure: Figure, number: int, bare: bool = False) -> Picture:
    """Its width keeps the words about one size on every page. Two boards get a page on its side."""
    panels = [replace(p, queues=[q for q in p.queues if q.needed]) for p in figure.panels]
    figure = replace(figure, title=f"{number}. {figure.title}", panels=panels)
    return picture_of(figure, Style(), bare, widest=TALLEST if len(panels) == 1 else PAIR_ON_PAPER)


def picture_of(
    figure: Figure, style: Style, bare: bool = False, steady: bool = False, widest: int = WIDEST
) -> Picture:
    """`bare` leaves just the boards. `steady` gives each part the same room at every step."""
    theme, px = style.theme, style.px
    panels = [panel for n, panel in enumerate(figure.panels) if not (bare and n and panel.draw)]
    least = 12 if bare else 420 / len(panels)  # room for the tags beside a thin board
    sizes = [_panel_size(style, panel, least, widest / len(panels)) for panel in panels]
    boards = sum(w for w, _ in sizes) + px(GAP) * (len(panels) - 1)
    margin = px(BARE_MARGIN if bare else MARGIN)
    page = _Column(style, margin, margin, boards if bare else max(boards, px(NARROWEST)))
    if not bare:
        page.write(figure.title, style.font(30, Face.BOLD), theme.text)
        page.write(figure.question, style.font(21), theme.text)
        page.write(figure.facts, style.font(16), theme.quiet)
        page.y += px(12)
    columns, x = [], page.x + (page.w - boards) // 2
    for panel, (w, h) in zip(panels, sizes, strict=True):
        column = _Column(style, x, page.y, w, page.shapes)
        column.headline(panel.title, panel.tone, 22)
        page.shapes += _panel_shapes(style, panel, Area(x, column.y, w, h))
        column.y += h
        columns.append(column)
        x += w + px(GAP)
    page.y = max(column.y for column in columns)
    if not bare:
        _add_foot(page, figure, columns if len(panels) > 1 else [page], steady)
    whole = Area(0, 0, page.w + 2 * margin, page.y + margin)
    return Picture(whole.w, whole.h, [Box(whole, theme.panel), *page.shapes], figure.title)


@dataclass
class _Column:
    """Shapes set one below another."""

    style: Style
    x: float
    y: float
    w: float
    shapes: list[Shape] = field(default_factory=list)

    def write(self, text: str, font: Font, colour: Colour, most: int = MOST_LINES) -> None:
        lines = self.style.ruler.wrapped(text[: 300 * most], font, int(self.w))
        for number, line in enumerate(lines[:most], 1):
            line += "…" * (number == most < len(lines))
            self.shapes.append(Text(line, (self.x, self.y + font.line_height / 2), font, colour))
            self.y += font.line_height
        self.y += self.style.px(4) * bool(lines)

    def headline(self, text: str, tone: Tone, size: int) -> None:
        """Always one line, of the same height."""
        if text:
            font, ink = self.style.font(size, Face.BOLD), ink_of(self.style.theme, tone)
            fitting = self.style.ruler.shrunk_to_fit(text, font, self.w)
            self.shapes.append(Text(text, (self.x, self.y + font.line_height / 2), fitting, ink))
            self.y += font.line_height + self.style.px(4)


def _add_foot(page: _Column, figure: Figure, columns: list[_Column], steady: bool) -> None:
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
        top += 2 * font.line_height + px(4)
    else:
        for caption in figure.captions:
            page.write(caption.text, font, ink_of(style.theme, caption.tone))
        top = page.y
    for panel, column in zip(figure.panels, columns, strict=True):
        column.y, room = top, px(ROW) * (3 if steady else 20)
        for queue in panel.queues:
            shapes, height = queue_shapes(style, queue, Area(column.x, column.y, column.w, room))
            page.shapes += shapes
            column.y += room if steady else height
    page.y = max(column.y for column in columns)


def _overhang(style: Style) -> int:
    """What stands on the last row or column may reach this far past it."""
    return style.px(14)


def _panel_size(style: Style, panel: Panel, least: float, widest: float) -> tuple[int, int]:
    """With its axes, and no larger than its board needs."""
    rows, cols = shape = panel.scene.board.shape
    aspect = panel.aspect or cols / rows
    width = min(TALLEST * aspect, widest)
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
    shapes = board_shapes(style, placement, panel.scene, field=panel.colours)
    return [*shapes, *signposts(style, placement, board)]


def queue_shapes(style: Style, queue: Queue, area: Area) -> tuple[list[Shape], int]:
    """As many rows as the area holds, under the caption. Also returns the height used."""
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
    rows = rows[: most if len(chips) == size else min(most, 3)]  # all of it, or just its front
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
            radius = px(13 if queue.from_flag else 6)  # as round as its squares on the board
            shapes += (
                Box(chip, fill, radius, edge, px(1)),
                Text(square, chip.centre, font, ink, CENTRE),
            )
            x = chip.right + gap
    return shapes, px(ROW) * (len(rows) + 1)
