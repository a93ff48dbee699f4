"""Draws a lesson that is presented: in full screen, and large enough for the back of a room.

The band is a strip above the board, which holds the largest text. The lane is the row of cards that
shows the queue. The card is the report's block with the lesson's title and text. The bars are the
toolbar at the top and the playback bar at the bottom. While the mouse is still, their controls are
hidden, and the title and the legend use their places.
"""

from dataclasses import replace
from typing import TypeVar

from pygame import Rect

from game.activities.lessons import pen
from game.activities.lessons.lesson_text import (
    LessonButton,
    LessonCard,
    LessonCode,
    LessonExplanation,
)
from game.activities.lessons.presenter import (
    hides_controls,
    is_editor_open,
    is_presenting,
    presenter_of,
)
from game.activities.lessons.slide_view import draw_whole_slide
from game.methods import QueueMethod
from game.picture.fonts import Face
from game.picture.legend import legend_height, legend_shapes
from game.picture.prose import Passage, lay_out_words
from game.picture.shapes import RIGHT, Area
from game.picture.style import Colour, tone_colour
from game.runs.queues import Queue, QueueKind
from game.runs.report import Block, Buttons, Code, CommonButton, Comparison, News, Report, Tone
from game.runs.run import StepSize
from game.runs.scene import Legend
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shortened, shrunk_to_fit, width_of
from game.window.layout import Layout
from game.window.views.board import draw_square_hints
from game.window.views.frame import kind_of_queue_shown, with_boards_and_panel
from game.window.views.panel import draw_column, draw_window_message, head_actions
from game.window.views.queue import draw_lanes
from game.window.views.widgets import BUTTON_HEIGHT, Widgets
from game.window.window import Window

# Sizes are pixels at 720p, where 24 is 18 points on a slide.
ENLARGEMENT = 1.5  # of the panel, the lane and the writing on the board
NARROW_PANEL_ENLARGEMENT = 1.4
LEGEND_ENLARGEMENTS = (1.6, 1.5, 1.4, 1.3, 1.2, 1.1)
QUEUE_ROWS_IN_PANEL = 4
LARGE_TEXT_SIZE = 38
WORDS_SIZE = 36
SMALL_PRINT = 24
SMALLEST_WORDS = 14
ONE_LINE_BAND = 50
TALL_BAND = 128
CODE_PANEL = 730  # holds a listing with its real indents
PANEL_BESIDE_A_STACK = 600
PANEL_WITHOUT_CODE = 440
PLAIN_PANEL = 520
WIDEST_PANEL_SHARE = 0.68  # of the screen's width
LESSON_BUTTONS = (LessonButton.PREVIOUS_LESSON, LessonButton.NEXT_LESSON)

ButtonNames = tuple[LessonButton, ...]
BlockKind = TypeVar("BlockKind", bound=Block)


def arrange(window: Window, layout: Layout) -> Layout:
    """Return the layout to use. While presenting, it has room for the band and a larger panel."""
    if not is_presenting(window):
        return layout
    layout = replace(layout, hides_controls=hides_controls(window))
    if not window.session.activity.has_board:
        return layout
    text_scale = _text_scale(window, layout)
    band_height = round(_band_height(window) * text_scale)
    top = layout.toolbar.bottom + band_height
    # The board, the lane and the panel share the middle of the screen.
    middle = Rect(layout.toolbar.x, top, layout.toolbar.w, layout.playback_bar.top - top)
    if middle.h < band_height:  # far too small a screen
        return layout
    layout = replace(layout, panel_scale=text_scale * ENLARGEMENT)
    wanted_width = round(_panel_width(window) * text_scale)
    panel_width = min(wanted_width, round(middle.w * WIDEST_PANEL_SHARE))
    has_lane = not _hides_code(window)  # without the code, the queue goes in the panel
    return with_boards_and_panel(layout, window, middle, panel_width, has_lane)


def _band_height(window: Window) -> int:
    """A lane below the board leaves room for only one line above. A stack is beside the board."""
    if _hides_code(window) or kind_of_queue_shown(window) in (None, QueueKind.STACK):
        return TALL_BAND
    return ONE_LINE_BAND


def _hides_code(window: Window) -> bool:
    """The sums on the squares of A* matter more than its code, unless its lines are stepped."""
    run = window.session.run
    has_estimates = isinstance(run.method, QueueMethod) and run.method.estimate is not None
    return not window.shows_panel or (has_estimates and run.step_size is not StepSize.LINE)


def _text_scale(window: Window, layout: Layout) -> float:
    """Return the scale of the band. Its text is large, so a larger setting adds only a part."""
    extra = max(0, window.settings.text_size / 100 - 1)
    return layout.bar_scale * (1 + extra * 0.55)


def _panel_width(window: Window) -> int:
    """Return the least width that the panel needs, in the pixels of a 720p screen."""
    session = window.session
    lesson = session.opened.lesson
    has_queue = kind_of_queue_shown(window) is not None
    # The user may hide the panel, but a game or a queue still needs its room.
    if not (window.shows_panel or window.needs_panel or has_queue):
        return 0
    if _hides_code(window):
        usual = PANEL_WITHOUT_CODE
    elif kind_of_queue_shown(window) is QueueKind.STACK:
        usual = PANEL_BESIDE_A_STACK
    elif session.run.shows_code or (lesson and lesson.code):
        usual = CODE_PANEL
    else:
        usual = PLAIN_PANEL
    return max(usual, *(activity.panel_width for activity in session.activities))


def draw_presentation(widgets: Widgets, report: Report, legend: Legend) -> bool:
    """Draw a slide or a presented lesson. Return False, and draw nothing, if there is neither."""
    window = widgets.window
    is_slide = not window.session.activity.has_board  # a slide is a lesson that has only text
    if is_slide and not is_editor_open(window):  # the course editor draws its own preview
        draw_whole_slide(widgets.scaled(window.layout.bar_scale))
        return True
    if not is_presenting(window):
        return False
    rest_of_report = _draw_band(widgets, report)  # without the text that the band has shown
    if window.layout.hides_controls:  # the title and the legend take the controls' places
        bar_canvas = widgets.scaled(window.layout.bar_scale).canvas
        _draw_top_line(bar_canvas, window.layout.toolbar, rest_of_report)
        _draw_legend(bar_canvas, window.layout.playback_bar, legend)
    _draw_queue_and_panel(widgets, rest_of_report)
    return True


def draw_blank(widgets: Widgets) -> None:
    if presenter_of(widgets.window).is_blank:
        widgets.canvas.fill(widgets.canvas.surface.get_rect(), (0, 0, 0))
        widgets.drawn.cover()


def draw_pen_and_hints(widgets: Widgets) -> None:
    """The hints on a square that is pointed at stay while the controls are hidden."""
    window = widgets.window
    if window.layout.hides_controls and window.session.activity.has_board:
        draw_square_hints(widgets.scaled(window.layout.bar_scale))
    pen.draw_strokes(widgets)


def _band_canvas(widgets: Widgets) -> Canvas:
    """Return a canvas at the band's scale, which is not enlarged as the panel's is."""
    return widgets.scaled(widgets.window.layout.panel_scale / ENLARGEMENT).canvas


def _draw_band(widgets: Widgets, report: Report) -> Report:
    """Draw the most important text in the band, and return the report for the panel to draw.

    That is the lesson's question or explanation if the card asks for priority, or else the step.
    Above a lane the band is only one line high, so the lesson's text must go somewhere else.
    """
    layout = widgets.window.layout
    canvas = _band_canvas(widgets)
    top = layout.toolbar.bottom
    band = Rect(layout.toolbar.x, top, layout.toolbar.w, layout.boards.top - top)
    card = _find_block(report, LessonCard)  # it has the question, or at the end the explanation
    if not (card and card.text and card.has_priority):
        return _draw_step(canvas, band, report, card)
    lane = _lane_below_board(layout)
    if lane is None:  # then the band is several lines high
        return _draw_text_in_tall_band(canvas, band, report, card)
    if widgets.window.session.playback.at_end:
        # The band gets the headline, and the explanation replaces the code in the panel.
        _draw_large_text(canvas, band, report.headline, tone_colour(canvas.theme, report.tone))
        blocks = LessonExplanation(card.text), *_without(report, Code).blocks
        return replace(report, headline="", blocks=blocks)
    return _draw_question_in_lane(canvas, band, lane, report, card)


def _draw_text_in_tall_band(canvas: Canvas, band: Rect, report: Report, card: LessonCard) -> Report:
    _draw_fitted_text(canvas, band.inflate(0, -canvas.px(8)), card.text)
    if _find_block(report, Comparison):  # this table leaves the panel too little room for code
        return _without(report, Code)
    return report


def _draw_question_in_lane(
    canvas: Canvas, band: Rect, lane: Rect, report: Report, card: LessonCard
) -> Report:
    """Draw the title in the band, and the question in the queue's place."""
    _draw_large_text(canvas, band, card.title, canvas.theme.text)
    _draw_text_in_box(canvas, lane, card.text)
    # The toolbar still needs the card for "Lesson 2 of 5", but it must not repeat the title.
    others = _without(report, LessonCard, Queue).blocks
    return replace(report, headline="", blocks=(replace(card, title=""), *others))


def _draw_step(canvas: Canvas, band: Rect, report: Report, card: LessonCard | None) -> Report:
    """Write the step's sentence, or else the headline. Return what is left of the report."""
    question = (card.spare_text or card.text) if card else ""
    colour = tone_colour(canvas.theme, report.tone)
    if news := _find_block(report, News):
        _draw_large_text(canvas, band, news.text, colour, question)
        return report
    _draw_large_text(canvas, band, report.headline, colour, question)
    return replace(report, headline="")


def _draw_queue_and_panel(widgets: Widgets, report: Report) -> None:
    """Draw the report's blocks, except the card and the step's news, which the band shows."""
    window = widgets.window
    lesson_buttons = LESSON_BUTTONS if _find_block(report, LessonCard) else ()
    report = _without(report, LessonCard, News)
    if not _keeps_room_for_buttons(window) and not window.session.answer.shows_details:
        report = _without_path_buttons(report)
    if _hides_code(window):
        report = _with_queue_instead_of_code(report)
        widgets = _smaller_if_panel_is_narrow(widgets)
    report_without_queues = draw_lanes(widgets, report)
    _draw_panel(widgets, report_without_queues, lesson_buttons)


def _smaller_if_panel_is_narrow(widgets: Widgets) -> Widgets:
    unenlarged = _band_canvas(widgets)
    if widgets.window.layout.panel.w < unenlarged.px(PLAIN_PANEL):
        return widgets.scaled(unenlarged.scale * NARROW_PANEL_ENLARGEMENT)
    return widgets


def _with_queue_instead_of_code(report: Report) -> Report:
    blocks = []
    for block in _without(report, Code, LessonCode).blocks:
        if isinstance(block, Queue):
            block = replace(block, rows=QUEUE_ROWS_IN_PANEL)
        blocks.append(block)
    return replace(report, blocks=tuple(blocks))


def _keeps_room_for_buttons(window: Window) -> bool:
    """Under a pen drawing the buttons keep their room, so that nothing moves away from it."""
    return not window.layout.hides_controls or bool(pen.drawing_of(window).strokes)


def _lane_below_board(layout: Layout) -> Rect | None:
    """Return the queue's place if it runs below the board. A stack's is beside it."""
    if layout.lane and layout.lane.top >= layout.boards.bottom:
        return layout.lane
    return None


def _find_block(report: Report, kind: type[BlockKind]) -> BlockKind | None:
    return next((block for block in report.blocks if isinstance(block, kind)), None)


def _without(report: Report, *kinds: type[Block]) -> Report:
    return replace(report, blocks=tuple(b for b in report.blocks if not isinstance(b, kinds)))


def _without_path_buttons(report: Report) -> Report:
    """Drop the row with "Shortest path 1 of 2", which is of no use while buttons are hidden."""
    rows = [block for block in report.blocks if isinstance(block, Buttons)]
    path_rows = [row for row in rows if CommonButton.NEXT_PATH in row.actions]
    return replace(report, blocks=tuple(b for b in report.blocks if b not in path_rows))


def _lay_out_to_fit(canvas: Canvas, text: str, room: Rect, largest: int, face: Face) -> Passage:
    """Set the words as large as fits. If even the smallest don't, they end in an ellipsis."""
    for size in range(largest, SMALLEST_WORDS - 1, -2):
        passage = lay_out_words(canvas.style.ruler, text, canvas.font(size, face), room.w)
        passage = replace(passage, line_spacing=passage.font.size * 1.22)
        if passage.height <= room.h:
            return passage
    return passage.cut_short(max(1, int(room.h // passage.line_spacing)))


def _draw_fitted_text(canvas: Canvas, room: Rect, text: str) -> None:
    passage = _lay_out_to_fit(canvas, text, room, WORDS_SIZE, Face.SEMIBOLD)
    top = room.centery - passage.height / 2
    canvas.draw(passage.shapes(canvas.style, (room.x, top), canvas.theme.text))


def _draw_text_in_box(canvas: Canvas, lane: Rect, text: str) -> None:
    card = Rect(lane.x, lane.y + canvas.px(6), lane.w, lane.h - canvas.px(6))
    canvas.box(card, canvas.theme.accent_wash, radius=14, edge=canvas.theme.accent)
    _draw_fitted_text(canvas, card.inflate(-canvas.px(40), -canvas.px(8)), text)


def _draw_large_text(
    canvas: Canvas, band: Rect, text: str, colour: Colour, question: str = ""
) -> None:
    """Write `text` large in the band, with the question in small print below it if both fit."""
    large = _lay_out_to_fit(canvas, text, band, LARGE_TEXT_SIZE, Face.BOLD)
    small_print = lay_out_words(canvas.style.ruler, question, canvas.font(SMALL_PRINT), band.w)
    gap = canvas.px(4)
    both_height = large.height + gap + small_print.height
    are_one_line_each = len(large.lines) == 1 and len(small_print.lines) == 1
    shows_question = question != "" and are_one_line_each and both_height <= band.h
    top = band.centery - (both_height if shows_question else large.height) / 2
    canvas.draw(large.shapes(canvas.style, (band.x, top), colour))
    if shows_question:
        below_large = band.x, top + large.height + gap
        canvas.draw(small_print.shapes(canvas.style, below_large, canvas.theme.quiet))


def _draw_top_line(canvas: Canvas, bar: Rect, report: Report) -> None:
    """Write "Lesson 2 of 5" and the lesson's title at the left, and the headline at the right.

    The headline is large unless its tone is plain, so that a result stands out.
    """
    headline = report.headline
    colour = tone_colour(canvas.theme, report.tone)
    font = canvas.font(SMALL_PRINT, Face.SEMIBOLD)
    headline_font = font if report.tone is Tone.PLAIN else canvas.font(WORDS_SIZE, Face.BOLD)
    headline_font = shrunk_to_fit(headline, headline_font, bar.w / 2)
    canvas.text(headline, bar.midright, headline_font, colour, RIGHT)
    if card := _find_block(report, LessonCard):
        gap = canvas.px(18)
        place_rect = canvas.text(card.place, bar.midleft, font, canvas.theme.accent)
        left = place_rect.right + gap
        room = bar.right - left - width_of(headline, headline_font) - gap
        one_line_title = " ".join(card.title.split())
        title = shortened(one_line_title, font, room)
        canvas.text(title, (left, bar.centery), font, canvas.theme.quiet)


def _draw_legend(canvas: Canvas, bar: Rect, legend: Legend) -> None:
    """Draw the legend at the largest size that keeps it within the bar."""
    for enlargement in LEGEND_ENLARGEMENTS:
        style = canvas.style._replace(scale=canvas.scale * enlargement)
        height = legend_height(style, legend, bar.w)
        if height <= bar.h:
            break
    place = Area(bar.x, bar.centery - height // 2 + canvas.px(4), bar.w, height)
    canvas.draw(legend_shapes(style, legend, place, canvas.theme.window))


def _draw_panel(widgets: Widgets, report: Report, lesson_buttons: ButtonNames) -> None:
    """Draw the report's blocks in the panel, with any message of the window's, such as "Saved"."""
    layout = widgets.window.layout
    if layout.panel.w == 0:  # there is no panel, so the message goes over the middle of the board
        middle = layout.boards.inflate(-layout.boards.w // 2, 0)
        draw_window_message(widgets.scaled(layout.bar_scale), middle)
        return
    needed = [block for block in report.blocks if not block.is_optional]
    # Code and an explanation draw their own box. If one is alone, the panel needs no second box.
    is_one_boxed_block = len(needed) == 1 and isinstance(needed[0], Code | LessonExplanation)
    if is_one_boxed_block and not _keeps_room_for_buttons(widgets.window):
        draw_column(widgets, needed, layout.panel)
    elif report.blocks or not layout.hides_controls:  # there are blocks or buttons to draw
        _draw_boxed_panel(widgets, report, lesson_buttons)


def _draw_boxed_panel(widgets: Widgets, report: Report, lesson_buttons: ButtonNames) -> None:
    """Draw a box with a row of buttons, the report's blocks and any message, from the top down."""
    layout = widgets.window.layout
    bar_widgets = widgets.scaled(layout.bar_scale)  # buttons and messages are not enlarged
    canvas = bar_widgets.canvas
    canvas.box(layout.panel, canvas.theme.panel, radius=14, edge=canvas.theme.line)
    room = layout.panel.inflate(-canvas.px(32), -canvas.px(24))  # inside the margins
    if room.w < canvas.px(60) or room.h < canvas.px(2 * BUTTON_HEIGHT):  # too small to use
        return
    if not layout.hides_controls:
        button_row = Rect(room.x, room.y, room.w, canvas.px(BUTTON_HEIGHT))
        _draw_buttons(bar_widgets, button_row, lesson_buttons)
    if _keeps_room_for_buttons(widgets.window):
        row_height = canvas.px(BUTTON_HEIGHT + 6)
        room.y += row_height
        room.h -= row_height
    with canvas.clipped(layout.panel):
        # A message, such as "Saved", goes at the bottom. The blocks get the room above it.
        message_top_y = draw_window_message(bar_widgets, room)  # None if there is no message
        if message_top_y:
            room.h = message_top_y - room.y
        if room.h > 0:
            draw_column(widgets, report.blocks, room)


def _draw_buttons(widgets: Widgets, row: Rect, lesson_buttons: ButtonNames) -> None:
    """Draw the panel's usual buttons and those that turn lessons, made smaller if need be."""
    window = widgets.window
    actions = head_actions(window)
    for name in lesson_buttons:
        if not window.actions[name].why_not(window):
            actions[name] = window.actions[name]
    width = widgets.row_width(actions)
    if width > row.w:
        widgets = widgets.scaled(widgets.canvas.scale * row.w / width * 0.96)
    widgets.row(row.right - widgets.row_width(actions), row.centery, actions)
