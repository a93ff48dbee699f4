"""Draws a slide, which takes the place of both the board and the panel.

A slide is a lesson with no board. Each of its pages is WIDTH by HEIGHT pixels, zoomed to fit a card
(a rounded box). A step says which page is on show, and whether the explanation is revealed.
"""

import math

from pygame import Rect

from game.activities.lessons.catalogue import place_in_course
from game.activities.lessons.lesson_text import LESSON_ACTIONS, LessonButton
from game.activities.lessons.slide_layout import (
    HEIGHT,
    SMALLEST_SIZE,
    TITLE_GAP,
    WIDTH,
    SlideLayout,
    SlideStep,
    TitleSlide,
    is_title_slide,
    lay_out_slide,
    lay_out_title_slide,
)
from game.formats import Lesson
from game.picture.fonts import Face
from game.picture.shades import WHITE
from game.picture.shapes import RIGHT, Area, Box, Point, Shape, Text
from game.picture.style import Colour, Style, mix
from game.runs.report import Buttons
from game.window.drawing.canvas import Canvas
from game.window.views.blocks import buttons
from game.window.views.panel import draw_window_message
from game.window.views.widgets import Widgets

UNZOOMED_CARD = Rect(0, 0, WIDTH + 84, HEIGHT + 36)  # A page with its least margins
MAX_PREVIEWS = 6

# A title slide is the same in both themes.
DARK_BLUE = (20, 42, 92)
LIGHT_BLUE = (110, 168, 250)
PALE = (200, 217, 246)
YELLOW = (255, 194, 71)

# Its picture is a search that spreads over a board.
DECORATION_ROWS = 7
DECORATION_COLS = 5
DECORATION_SOURCE = (4, 4)
DECORATION_LAYERS = 6
TILE = 64
TILE_GAP = 8


def draw_whole_slide(widgets: Widgets) -> None:
    """Draw the slide, with its buttons below it or, while presenting, its number above it."""
    canvas = widgets.canvas
    layout = widgets.window.layout
    opened = widgets.window.session.opened
    position = widgets.window.session.playback.position
    lesson = opened.document.lesson_or_empty
    steps = lay_out_slide(lesson).steps
    card = layout.boards.union(layout.panel)
    _draw_page(canvas, card, lesson, steps[position])
    inside_margins = card.inflate(-canvas.px(48), -canvas.px(24))
    draw_window_message(widgets, inside_margins)  # such as "Saved", if there is one

    place = place_in_course(opened) if opened.course else ""  # such as "Lesson 2 of 5"
    if not widgets.hides_buttons:
        block = Buttons(place, (_next_button(steps, position), *LESSON_ACTIONS))
        button_row = buttons(widgets, block, card.w, canvas.theme.accent)
        button_row.draw(layout.playback_bar)
    elif not is_title_slide(lesson):
        font = canvas.font(SMALLEST_SIZE, Face.SEMIBOLD)
        canvas.text(place, layout.toolbar.midleft, font, canvas.theme.accent)


def _next_button(steps: list[SlideStep], position: int) -> LessonButton:
    """Return the button that says what the next press brings."""
    turns_the_page = position + 1 < len(steps) and steps[position + 1].page != steps[position].page
    return LessonButton.NEXT_PAGE if turns_the_page else LessonButton.EXPLAIN_SLIDE


def draw_preview(canvas: Canvas, room: Rect, lesson: Lesson) -> None:
    """Draw a slide's first pages in a grid, with one column or two, whichever makes them larger."""
    count = min(len(lay_out_slide(lesson).pages), MAX_PREVIEWS)
    cols = max((1, 2), key=lambda cols: _largest_cell(room, count, cols).w)
    rows = math.ceil(count / cols)
    cell = _largest_cell(room, count, cols)
    gap = canvas.px(8)
    top = room.centery - cell.h * rows // 2
    left = room.centerx - cell.w * cols // 2
    for page in range(count):
        row, col = divmod(page, cols)
        card = Rect(left + col * cell.w, top + row * cell.h, cell.w, cell.h)
        step = SlideStep(page, shows_explanation=True)
        _draw_page(canvas, card.inflate(-gap, -gap), lesson, step)


def _largest_cell(room: Rect, count: int, cols: int) -> Rect:
    rows = math.ceil(count / cols)
    return UNZOOMED_CARD.fit(Rect(0, 0, room.w // cols, room.h // rows))


def _draw_page(canvas: Canvas, card: Rect, lesson: Lesson, step: SlideStep) -> None:
    """Draw the card, and on it the page of this step. A title slide is centred on a dark card."""
    zoom = min(card.w / UNZOOMED_CARD.w, card.h / UNZOOMED_CARD.h)
    style = canvas.style._replace(scale=zoom)
    left = card.centerx - WIDTH * zoom / 2
    if title := lay_out_title_slide(lesson):
        canvas.box(card, DARK_BLUE, radius=14)
        shapes = _title_shapes(style, title, (left, card.centery))
    else:
        canvas.box(card, canvas.theme.panel, radius=14, edge=canvas.theme.line)
        top = card.top + (UNZOOMED_CARD.h - HEIGHT) * zoom / 2
        shapes = _page_shapes(style, lay_out_slide(lesson), step, (left, top))
    with canvas.clipped(card):
        canvas.draw(shapes)


def _page_shapes(style: Style, layout: SlideLayout, step: SlideStep, corner: Point) -> list[Shape]:
    """Return the heading, the page number and the body of a page whose top left is `corner`."""
    left, top = corner
    zoom = style.scale
    shapes = layout.heading.shapes(style, corner, zoom=zoom)
    if len(layout.pages) > 1:
        number = f"{step.page + 1} of {len(layout.pages)}"
        middle_of_first_line = top + layout.heading.line_spacing * zoom / 2
        at = left + WIDTH * zoom, middle_of_first_line
        shapes.append(Text(number, at, style.font(SMALLEST_SIZE), style.theme.quiet, RIGHT))
    if layout.heading.lines:
        underline = Area(left, top + (layout.heading.height + 3) * zoom, style.px(64), style.px(4))
        shapes.append(Box(underline, style.theme.accent, radius=style.px(2)))
    for placed in layout.pages[step.page]:  # each passage of text or code, with its position
        if step.shows_explanation or not placed.is_explanation:
            at = (left + placed.x * zoom, top + (layout.body_top + placed.y) * zoom)
            shapes += placed.passage.shapes(style, at, zoom=zoom)
    return shapes


def _title_shapes(style: Style, slide: TitleSlide, middle_left: Point) -> list[Shape]:
    left, middle = middle_left
    zoom = style.scale
    shapes = _decoration_shapes(style, (left + WIDTH * zoom, middle))
    left += 16 * zoom
    top = middle - slide.height * zoom / 2
    shapes += slide.title.shapes(style, (left, top), WHITE, zoom)
    top += slide.title.height * zoom
    rule = Area(left, top + 18 * zoom, style.px(96), style.px(6))
    shapes.append(Box(rule, YELLOW, style.px(3)))
    shapes += slide.subtitle.shapes(style, (left, top + TITLE_GAP * zoom), PALE, zoom)
    return shapes


def _decoration_shapes(style: Style, middle_right: Point) -> list[Shape]:
    """Return the picture on a title slide: a grid of tiles that fade away from a source tile.

    `middle_right` is the middle of the grid's right edge.
    """
    pitch = style.px(TILE + TILE_GAP)  # from one tile to the next
    side = style.px(TILE)
    width = pitch * DECORATION_COLS - style.px(TILE_GAP)
    height = pitch * DECORATION_ROWS - style.px(TILE_GAP)
    right, middle = middle_right
    left = round(right - width)
    top = round(middle - height / 2)
    shapes: list[Shape] = []
    for row in range(DECORATION_ROWS):
        for col in range(DECORATION_COLS):
            layer = abs(row - DECORATION_SOURCE[0]) + abs(col - DECORATION_SOURCE[1])
            if layer <= DECORATION_LAYERS:
                tile = Area(left + col * pitch, top + row * pitch, side, side)
                shapes.append(Box(tile, _layer_colour(layer), radius=style.px(12)))
    return shapes


def _layer_colour(layer: int) -> Colour:
    if layer == 0:
        return YELLOW
    strength = (1 - (layer - 1) / DECORATION_LAYERS) ** 1.7
    return mix(DARK_BLUE, LIGHT_BLUE, strength)
