"""Draws the queue as chips that wrap like words, with a label for each layer or priority."""

import math
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from game.picture.fonts import Face, Font
from game.picture.shapes import CENTRE
from game.runs.report import Queue
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import width_of
from game.window.views.blocks import CAPTION, BlockLayout, draw_caption
from game.window.views.widgets import Widgets

ROW = 30
SHRINKINGS = (1, 0.86, 0.75, 0.66)  # These are tried in turn, until the whole queue fits.


class Cell(NamedTuple):
    text: str
    rect: Rect
    font: Font
    is_chip: bool = False
    duplicate: bool = False


def queue(widgets: Widgets, block: Queue, width: int) -> BlockLayout:
    canvas, px = widgets.canvas, widgets.canvas.px
    larger = widgets.window.settings.text_size / 100

    def draw(rect: Rect) -> None:
        for cell in cells_of(canvas, block, draw_caption(canvas, block.caption, rect), larger):
            _draw_cell(canvas, cell, block)

    # It is always as high, or the code below it would shift about as the queue grows.
    rows = _rows_needed(canvas, block, width, most=math.ceil(block.rows / larger))
    return BlockLayout(px(CAPTION) + rows * px(ROW), draw)


def _rows_needed(canvas: Canvas, block: Queue, width: int, most: int) -> int:
    """Return the rows for the queue at its longest, which may be drawn one size down."""
    if not block.fullest:
        return most
    area = Rect(0, 0, width, most * canvas.px(ROW))
    cells = _flow(canvas, replace(block, parts=[*block.fullest]), area, SHRINKINGS[1])
    if sum(cell.is_chip for cell in cells) < sum(part.size for part in block.fullest):
        return most
    return math.ceil(cells[-1].rect.bottom / canvas.px(ROW))


def cells_of(canvas: Canvas, block: Queue, area: Rect, larger: float = 1) -> list[Cell]:
    """Lay out the whole queue if it can be made to fit, or else its front and a count."""
    size = sum(part.size for part in block.parts)
    if size == 0:
        return [Cell("empty", Rect(area.topleft, (0, canvas.px(ROW))), canvas.font(18))]
    shares = [share for share in SHRINKINGS if share >= SHRINKINGS[-1] * larger]
    for share in shares if size == sum(len(part.front) for part in block.parts) else ():
        cells = _flow(canvas, block, area, share)
        if sum(cell.is_chip for cell in cells) == size:
            return cells
    cells = _flow(canvas, block, area, 1)
    # The count takes the place of as many chips as it needs, and never follows a bare label.
    while cells:
        last = cells.pop()
        rest = f"+{size - sum(cell.is_chip for cell in cells):,}"
        fits = last.rect.x + width_of(rest, last.font) <= area.right
        if fits and (not cells or cells[-1].is_chip):
            return [*cells, Cell(rest, last.rect, last.font)]
    return []


def _flow(canvas: Canvas, block: Queue, area: Rect, share: float) -> list[Cell]:
    """Lay out as many cells as there is room for."""
    font, label_font = canvas.font(17 * share, Face.SEMIBOLD), canvas.font(max(16 * share, 12))
    gap, pitch = canvas.px(4 * share), canvas.px(ROW * share)
    widest = max((text for part in block.parts for text, _ in part.front), key=len)
    chip = width_of("".join("0" if c.isdigit() else c for c in widest), font)
    chip += canvas.px(12 * share)
    cells: list[Cell] = []
    x, y = area.topleft
    for part in block.parts:
        label = width_of(part.label, label_font) + gap
        for number, (text, duplicate) in enumerate(part.front):
            # A label stays on the row of its first chip.
            indent = 0 if number else label + gap + (2 * gap if x > area.x else 0)
            if x + indent + chip > area.right and x > area.x:
                x, y, indent = area.x, y + pitch, min(indent, label + gap)
            if y + pitch - gap > area.bottom:
                return cells
            x += indent
            if number == 0:
                place = Rect(x - gap - label, y, label, pitch - gap)
                cells.append(Cell(part.label, place, label_font))
            cells.append(Cell(text, Rect(x, y, chip, pitch - gap), font, True, duplicate))
            x += chip + gap
    return cells


def _draw_cell(canvas: Canvas, cell: Cell, block: Queue) -> None:
    theme = canvas.theme
    if not cell.is_chip:
        canvas.text(cell.text, cell.rect.midleft, cell.font, theme.quiet)
        return
    face, edge, ink = theme.frontier, theme.frontier_edge, theme.on_frontier
    if cell.duplicate:
        face, edge, ink = theme.mistake, theme.mistake, theme.on_accent
    elif not block.needed:
        face, edge, ink = theme.well, theme.quiet, theme.quiet
    # A chip is round from the flag and square from the source, as on the board.
    canvas.box(cell.rect, face, cell.rect.h / canvas.scale / 2 if block.from_flag else 5, edge)
    canvas.text(cell.text, cell.rect.center, cell.font, ink, CENTRE)
