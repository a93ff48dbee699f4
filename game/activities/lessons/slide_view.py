"""Draws a slide, which takes the place of both the board and the panel."""

import math

from pygame import Rect

from game.activities.lessons.catalogue import place_of
from game.activities.lessons.slide_layout import (
    HEIGHT,
    SMALLEST,
    TITLE_GAP,
    WIDTH,
    Press,
    SlideLayout,
    TitleSlide,
    layout_of,
    title_slide,
)
from game.activities.lessons.words import LESSON_ACTIONS, LessonButton
from game.formats import Lesson
from game.picture.fonts import Face
from game.picture.shades import WHITE
from game.picture.shapes import RIGHT, Area, Box, Point, Shape, Text
from game.picture.style import Colour, Style, mix
from game.runs.report import Buttons
from game.window.drawing.canvas import Canvas
from game.window.views.blocks import buttons
from game.window.views.panel import draw_message
from game.window.views.widgets import Widgets

CARD = Rect(0, 0, WIDTH + 84, HEIGHT + 36)  # A page with its least margins
MOST_PREVIEWS = 6

# A title slide is the same in both themes.
NIGHT = (20, 42, 92)
SKY = (110, 168, 250)
PALE = (200, 217, 246)
AMBER = (255, 194, 71)

# Its picture is a search that spreads over a board.
WAVE_ROWS = 7
WAVE_COLS = 5
WAVE_SOURCE = (4, 4)
WAVE_LAYERS = 6
TILE = 64
TILE_GAP = 8


def draw_whole_slide(widgets: Widgets) -> None:
    canvas = widgets.canvas
    layout = widgets.window.layout
    session = widgets.window.session
    lesson = session.opened.document.lesson_keys
    press = layout_of(lesson).presses[session.playback.position]
    card = layout.boards.union(layout.panel)
    _draw_page(canvas, card, lesson, press)
    draw_message(widgets, card.inflate(-canvas.px(48), -canvas.px(24)))

    place = place_of(session.opened) if session.opened.course else ""
    if not widgets.put_away:
        foot = Buttons(place, (_next_button(lesson, session.playback.position), *LESSON_ACTIONS))
        buttons(widgets, foot, card.w, canvas.theme.accent).draw(layout.transport)
    elif not title_slide(lesson):
        font = canvas.font(SMALLEST, Face.SEMIBOLD)
        canvas.text(place, layout.toolbar.midleft, font, canvas.theme.accent)


def _next_button(lesson: Lesson, position: int) -> LessonButton:
    """Return the button that says what the next press brings."""
    presses = layout_of(lesson).presses
    is_last = position == len(presses) - 1
    if is_last or (presses[position + 1].explains and not presses[position].explains):
        return LessonButton.EXPLAIN_SLIDE
    return LessonButton.NEXT_PAGE


def draw_preview(canvas: Canvas, room: Rect, lesson: Lesson) -> None:
    """Draw a slide's first pages together. Their numbers tell if it has more."""
    count = min(len(layout_of(lesson).pages), MOST_PREVIEWS)
    across = max((1, 2), key=lambda across: _preview_cell(room, count, across).w)
    down = math.ceil(count / across)
    cell = _preview_cell(room, count, across)
    gap = canvas.px(8)
    top = room.centery - cell.h * down // 2
    left = room.centerx - cell.w * across // 2
    for page in range(count):
        row, col = divmod(page, across)
        card = Rect(left + col * cell.w, top + row * cell.h, cell.w, cell.h)
        _draw_page(canvas, card.inflate(-gap, -gap), lesson, Press(page, explains=True))


def _preview_cell(room: Rect, count: int, across: int) -> Rect:
    down = math.ceil(count / across)
    return CARD.fit(Rect(0, 0, room.w // across, room.h // down))


def _draw_page(canvas: Canvas, card: Rect, lesson: Lesson, press: Press) -> None:
    zoom = min(card.w / CARD.w, card.h / CARD.h)
    style = canvas.style._replace(scale=zoom)
    left = card.centerx - WIDTH * zoom / 2
    if title := title_slide(lesson):
        canvas.box(card, NIGHT, 14)
        shapes = _title_shapes(style, title, (left, card.centery))
    else:
        canvas.box(card, canvas.theme.panel, 14, canvas.theme.line)
        top = card.top + (CARD.h - HEIGHT) * zoom / 2
        shapes = _page_shapes(style, layout_of(lesson), press, (left, top))
    with canvas.clipped(card):
        canvas.draw(shapes)


def _page_shapes(style: Style, layout: SlideLayout, press: Press, corner: Point) -> list[Shape]:
    left, top = corner
    zoom = style.scale
    shapes = layout.heading.shapes(style, corner, zoom=zoom)
    if len(layout.pages) > 1:
        number = f"{press.page + 1} of {len(layout.pages)}"
        at = (left + WIDTH * zoom, top + layout.heading.pitch * zoom / 2)
        shapes.append(Text(number, at, style.font(SMALLEST), style.theme.quiet, RIGHT))
    if layout.heading.lines:
        rule = Area(left, top + (layout.heading.height + 3) * zoom, style.px(64), style.px(4))
        shapes.append(Box(rule, style.theme.accent, style.px(2)))
    for placed in layout.pages[press.page]:
        if press.explains or not placed.is_explanation:
            at = (left + placed.x * zoom, top + (layout.body_top + placed.y) * zoom)
            shapes += placed.passage.shapes(style, at, zoom=zoom)
    return shapes


def _title_shapes(style: Style, slide: TitleSlide, middle_left: Point) -> list[Shape]:
    left, middle = middle_left
    zoom = style.scale
    shapes = _wave_shapes(style, (left + WIDTH * zoom, middle))
    left += 16 * zoom
    top = middle - slide.height * zoom / 2
    shapes += slide.title.shapes(style, (left, top), WHITE, zoom)
    top += slide.title.height * zoom
    rule = Area(left, top + 18 * zoom, style.px(96), style.px(6))
    shapes.append(Box(rule, AMBER, style.px(3)))
    shapes += slide.subtitle.shapes(style, (left, top + TITLE_GAP * zoom), PALE, zoom)
    return shapes


def _wave_shapes(style: Style, middle_right: Point) -> list[Shape]:
    pitch = style.px(TILE + TILE_GAP)
    side = style.px(TILE)
    left = round(middle_right[0] - pitch * WAVE_COLS + style.px(TILE_GAP))
    top = round(middle_right[1] - (pitch * WAVE_ROWS - style.px(TILE_GAP)) / 2)
    shapes: list[Shape] = []
    for row in range(WAVE_ROWS):
        for col in range(WAVE_COLS):
            layer = abs(row - WAVE_SOURCE[0]) + abs(col - WAVE_SOURCE[1])
            if layer <= WAVE_LAYERS:
                tile = Area(left + col * pitch, top + row * pitch, side, side)
                shapes.append(Box(tile, _wave_colour(layer), style.px(12)))
    return shapes


def _wave_colour(layer: int) -> Colour:
    if layer == 0:
        return AMBER
    strength = (1 - (layer - 1) / WAVE_LAYERS) ** 1.7
    return mix(NIGHT, SKY, strength)
