"""Draws the editor in the panel's place: the list of lessons, or the text fields of one lesson.

`canvas.px` turns a size at the normal zoom into pixels. Drawing a control adds a target to
`widgets.drawn.targets`. A target is an area that takes clicks, and Tab visits the targets in the
order of that list. Each control has a key, which is a string that identifies it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.activities.editor import actions as editing
from game.activities.editor.actions import TITLE, editor_of, row_actions, row_index_of, row_key
from game.activities.editor.drafts import DraftCourse, DraftLesson
from game.activities.editor.menus import COURSES, COURSES_MENU
from game.board.board import counted
from game.core.text_field import TextField
from game.formats import Lesson
from game.picture.board import Diagram
from game.picture.fonts import Face
from game.picture.shapes import CENTRE, RIGHT
from game.picture.style import rows_of
from game.runs.report import Block, Report
from game.runs.scene import Legend
from game.window.action import Action
from game.window.controls import Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shortened, width_of, wrapped
from game.window.views.panel import draw_column, draw_window_message, head_actions
from game.window.views.text_field import FONT_SIZE, draw_text_field, field_height
from game.window.views.widgets import (
    BUTTON_HEIGHT,
    GAP,
    Widgets,
    draw_scroll_bar,
    draw_thumbnail,
    scaled_to_fit,
)
from game.window.window import Window

ROW_HEIGHT = 54
LABEL_HEIGHT = 23
FIELD_GAP = 7
FOOTER_ROW_HEIGHT = BUTTON_HEIGHT + 8
SAVE_BUTTON = "save_course"
INVITATION = (
    "Draw a board, choose its method and view, and press “Add this board”. Then give it a title, "
    "a question and an explanation.\n\nFor text and code with no board, press “Add a slide”."
)


Actions = Mapping[str, Action]


def draw_panel(widgets: Widgets, report: Report, legend: Legend) -> bool:
    """Return whether the editor is open, and so has taken the usual panel's place."""
    window = widgets.window
    if not editor_of(window).is_open:
        return False
    if not window.session.activity.has_board:  # The slide takes the board's place.
        for plugin in window.plugins:
            plugin.draw_slide(widgets.canvas, window.layout.boards, _slide_words(window))
    diagrams: list[Block] = [block for block in report.blocks if isinstance(block, Diagram)]
    _draw_editor(widgets, window.layout.panel, diagrams)
    return True


def _slide_words(window: Window) -> Lesson:
    """Return the slide to draw. The selected slide shows its text as it is typed."""
    lesson = editor_of(window).lesson
    if lesson and lesson.is_slide:
        return lesson.document.lesson_or_empty
    return window.session.opened.document.lesson_or_empty


def _at_toolbar_size(widgets: Widgets, share: float = 1) -> Widgets:
    """Return widgets at the toolbar's size, which the setting for larger text doesn't change."""
    return widgets.scaled(widgets.window.layout.bar_scale * share)


def _draw_editor(widgets: Widgets, rect: Rect, diagrams: list[Block]) -> None:
    """Draw the header, the footer's buttons, and between them the body, with any `diagrams`."""
    bar_widgets = _at_toolbar_size(widgets)
    canvas = bar_widgets.canvas
    canvas.box(rect, canvas.theme.panel, radius=14, edge=canvas.theme.line)
    inner = rect.inflate(-2 * canvas.px(22), -2 * canvas.px(16))
    if inner.w < canvas.px(120) or inner.h < canvas.px(BUTTON_HEIGHT):  # No room for a button.
        return
    with canvas.clipped(rect):
        top = _draw_header(bar_widgets, inner) + canvas.px(10)
        # Tab follows the order of drawing, so the footer is only measured now, and drawn last.
        footer_rows = _footer_rows(bar_widgets, inner.w)
        footer_top = max(top, inner.bottom - len(footer_rows) * canvas.px(FOOTER_ROW_HEIGHT))
        body = Rect(inner.x, top, inner.w, footer_top - canvas.px(10) - top)
        with canvas.clipped(body.inflate(canvas.px(24), canvas.px(8))):
            _draw_body_and_message(widgets, body, diagrams)
        canvas.fill(Rect(inner.x, footer_top, inner.w, canvas.px(1)), canvas.theme.line)
        footer = Rect(inner.x, footer_top + canvas.px(8), inner.w, 0)
        _draw_footer(bar_widgets, footer, footer_rows)


def _draw_body_and_message(widgets: Widgets, area: Rect, diagrams: list[Block]) -> None:
    """Draw the window's message, such as "Saved", at the bottom of `area`, and the body above."""
    bar_widgets = _at_toolbar_size(widgets)
    # The message is drawn first to learn its height, but Tab must reach its buttons last.
    with _collecting_targets(widgets) as message_targets:
        message_top = draw_window_message(bar_widgets, area)
    body = area.copy()
    if message_top:
        body.h = message_top - bar_widgets.canvas.px(8) - area.y
    _draw_body(widgets, body, diagrams)
    widgets.drawn.targets += message_targets


def _draw_body(widgets: Widgets, body: Rect, diagrams: list[Block]) -> None:
    """Draw one lesson's text fields or the list of lessons, with any diagrams at their right."""
    editor = editor_of(widgets.window)
    canvas = _at_toolbar_size(widgets).canvas
    room = body.copy()
    if diagrams:
        room.w = round(body.w * 0.45)
        left = room.right + canvas.px(26)
        draw_column(widgets, diagrams, Rect(left, body.y, body.right - left, body.h))
    if room.h <= canvas.px(20):  # The window is tiny.
        return
    if editor.shows_fields and editor.lesson:
        _draw_text_fields(widgets, room, editor.lesson)
    else:
        _draw_list(widgets, room)


@contextmanager
def _collecting_targets(widgets: Widgets) -> Iterator[list[Target]]:
    """Move the targets that the `with` block adds into a list of their own."""
    count_before = len(widgets.drawn.targets)
    held_back: list[Target] = []
    yield held_back
    held_back += widgets.drawn.targets[count_before:]
    del widgets.drawn.targets[count_before:]


# The header.


def _draw_header(widgets: Widgets, area: Rect) -> int:
    """Draw the title, a line of detail and the buttons. Return the y of the header's bottom."""
    canvas = widgets.canvas
    title, detail, actions = _header_contents(widgets.window)
    title_font = canvas.font(24, Face.BOLD)
    detail_font = canvas.font(15)

    buttons_width = widgets.row_width(actions)
    text_width = area.w - buttons_width - canvas.px(12)
    min_text_width = min(width_of(title, title_font), canvas.px(200))  # A longer title is cut.
    if text_width >= min_text_width:  # The buttons fit beside the title.
        buttons_left = area.right - buttons_width
        buttons_middle = area.y + canvas.px(23)
    else:  # The buttons go under the title and the detail.
        text_width = area.w
        buttons_left = area.x
        buttons_middle = area.y + canvas.px(72)

    title = shortened(title, title_font, text_width)
    detail = shortened(detail, detail_font, text_width)
    canvas.text(title, (area.x, area.y + canvas.px(13)), title_font, canvas.theme.text)
    canvas.text(detail, (area.x, area.y + canvas.px(38)), detail_font, canvas.theme.quiet)
    widgets.row(buttons_left, buttons_middle, actions)
    return buttons_middle + canvas.px(BUTTON_HEIGHT / 2 + 5)


def _header_contents(window: Window) -> tuple[str, str, Actions]:
    """Return the title, the line under it and the buttons."""
    editor = editor_of(window)
    draft = editor.draft
    if editor.shows_fields and editor.lesson:
        title = f"Lesson {draft.number_of(editor.lesson)} of {len(draft.lessons)}"
        navigation = {"list": editing.LIST, "earlier": editing.PREVIOUS, "later": editing.NEXT}
        return title, editor.lesson.summary, {**navigation, "done": editing.DONE}
    actions = {COURSES: COURSES_MENU, "done": editing.DONE}
    return draft.name, _state_of(draft), actions


def _state_of(draft: DraftCourse) -> str:
    count = counted(len(draft.lessons), "lesson")
    if draft.file and draft.is_saved:
        return f"{count} · saved in {draft.file.name}"
    if draft.file:
        return f"{count} · changes not yet saved in {draft.file.name}"
    if draft.lessons:
        return f"{count} · autosaved, not yet in a file"
    return count


# The footer.


def _footer_rows(widgets: Widgets, room: int) -> list[Actions]:
    """Return the rows of buttons: first those for the view, then those for the course."""
    window = widgets.window
    upper = _view_actions(window) | _undo_action(window)  # Undo is here, so the last row stays put.
    rows: list[Actions] = []
    for group in (upper, _course_actions(window)):
        items = list(group.items())
        widths = [widgets.width(action) for action in group.values()]
        for row in rows_of(widths, room, widgets.canvas.px(GAP)):
            rows.append(dict(items[index] for index in row))
    return rows


def _view_actions(window: Window) -> dict[str, Action]:
    session = window.session
    actions = head_actions(window)
    if "predict" in actions:  # A lesson can open in Try it too.
        actions = {"try": window.actions["try"]} | actions
    actions = {key: replace(action, icon="") for key, action in actions.items()}
    shows_bfs_paths = len(session.methods) == 1 and session.method.same_as_bfs
    if session.activity.has_board and shows_bfs_paths:
        actions["lesson_paths"] = editing.ALL_PATHS
    return actions


def _undo_action(window: Window) -> dict[str, Action]:
    editor = editor_of(window)
    if not editor.draft.undo_steps:
        return {}
    last = editor.draft.undo_steps[-1]
    if editor.shows_fields and last.lesson is not editor.lesson:
        return {}
    tip = f"Put “{last.lesson.label}” back as it was"
    return {"take_back": replace(editing.UNDO, label=last.label, tip=tip)}


def _course_actions(window: Window) -> dict[str, Action]:
    """Return the footer's buttons that add, update and save lessons, by their keys."""
    editor = editor_of(window)
    actions = {}
    if not window.session.activity.has_board:  # A slide of text is shown.
        actions[editing.ADD_BUTTON] = editing.ADD_BOARD
    elif editor.shows_fields:
        actions["lesson_plays"] = editing.PLAYS
        actions["update"] = editing.UPDATE
        actions[editing.ADD_BUTTON] = editing.ADD_ANOTHER
    else:
        actions[editing.ADD_BUTTON] = editing.ADD
    actions["add_slide"] = editing.ADD_SLIDE
    actions[SAVE_BUTTON] = replace(editing.SAVE, label="Save" if editor.draft.file else "Save…")
    return actions


def _primary_key(window: Window) -> str | None:
    """Return the key of the button that stands out, if one does."""
    editor = editor_of(window)
    if not editor.shows_fields:
        return editing.ADD_BUTTON
    return "update" if editor.can_update else None


def _draw_footer(widgets: Widgets, area: Rect, rows: list[Actions]) -> None:
    canvas = widgets.canvas
    primary = _primary_key(widgets.window)
    middle = area.y + canvas.px(BUTTON_HEIGHT / 2)
    for row in rows:
        left = area.x
        for key, action in row.items():
            if key == SAVE_BUTTON:
                left = area.right - widgets.width(action)
            widgets.row(left, middle, {key: action}, primary=key == primary)
            left += widgets.width(action) + canvas.px(GAP)
        middle += canvas.px(FOOTER_ROW_HEIGHT)


# The list of lessons.


def _draw_how_to_start(widgets: Widgets, area: Rect) -> None:
    """Say how to add the first lesson, in the largest text that fits."""

    def size_of_text(widgets: Widgets) -> tuple[int, int]:
        font = widgets.canvas.font(20)
        return area.w, len(wrapped(INVITATION, font, area.w)) * font.line_height

    canvas = scaled_to_fit(widgets, area, size_of_text).canvas
    font = canvas.font(20)
    canvas.lines(wrapped(INVITATION, font, area.w), area.topleft, font, canvas.theme.text)


def _draw_list(widgets: Widgets, area: Rect) -> None:
    """Draw the list of lessons, with a scroll bar if it is too long for `area`."""
    canvas = widgets.canvas
    lessons = editor_of(widgets.window).draft.lessons
    if not lessons:
        _draw_how_to_start(widgets, area)
        return
    row_height = canvas.px(ROW_HEIGHT)
    scroll = _scroll_list(widgets, len(lessons), row_height, area.h)
    tab_stop = _row_that_tab_visits(widgets.window)  # The arrow keys reach the other rows.
    with canvas.clipped(area.inflate(canvas.px(24), 0)):
        for index, lesson in enumerate(lessons):
            row = Rect(area.x, area.y + index * row_height - scroll, area.w, row_height)
            is_tab_stop = index == tab_stop
            if row.colliderect(area) or is_tab_stop:  # Tab must find that row even out of view.
                # Take the row's targets aside, and add them back with `focusable` set as we need.
                with _collecting_targets(widgets) as targets:
                    _draw_row(widgets, row, index + 1, lesson)
                widgets.drawn.targets += [each._replace(focusable=is_tab_stop) for each in targets]
    if widgets.drawn.max_scroll:
        draw_scroll_bar(_at_toolbar_size(widgets), area, widgets.drawn.max_scroll, scroll)


def _scroll_list(widgets: Widgets, row_count: int, row_height: int, view_height: int) -> int:
    """Return how far the list is scrolled, in pixels. A row that was asked for stays in view."""
    controls = widgets.window.controls
    widgets.drawn.max_scroll = max(0, row_count * row_height - view_height)
    scroll = min(controls.scroll, widgets.drawn.max_scroll)
    kept_row = row_index_of(controls.row_kept_in_view, row_count)
    if kept_row is not None:  # Scroll as little as it takes to show that row.
        row_top = kept_row * row_height
        scroll = min(max(scroll, row_top + row_height - view_height), row_top)
    widgets.drawn.scroll_to_kept_row = scroll  # The mouse wheel will go on from here.
    return scroll


def _row_that_tab_visits(window: Window) -> int:
    """Return the index of the one row that Tab stops at. The arrows lead to the others."""
    editor = editor_of(window)
    focused = row_index_of(window.controls.focus, len(editor.draft.lessons))
    if focused is not None:
        return focused
    if editor.lesson:
        return editor.draft.lessons.index(editor.lesson)
    return 0


def _draw_row(widgets: Widgets, row: Rect, number: int, lesson: DraftLesson) -> None:
    """Draw one lesson in the list. From left to right: its number, picture, title and buttons."""
    canvas = widgets.canvas
    window = widgets.window
    theme = canvas.theme
    key = row_key(number)
    actions = row_actions(lesson)
    edit = actions.pop("edit")  # This has no button. A click on the row itself does it.

    box = row.inflate(0, -canvas.px(6))
    is_selected = lesson is editor_of(window).lesson
    colour = theme.accent_wash if is_selected else theme.panel
    canvas.box(box, widgets.hover_colour(key, box, colour), radius=9)
    number_at = row.x + canvas.px(25), row.centery
    canvas.text(str(number), number_at, canvas.font(16), theme.quiet, RIGHT)
    picture_at = row.x + canvas.px(53), row.centery
    if lesson.is_slide:
        canvas.text("Aa", picture_at, canvas.font(20, Face.BOLD), theme.accent, CENTRE)
    else:
        draw_thumbnail(canvas, lesson.thumbnail, picture_at, canvas.px(36))

    small_widgets = _at_toolbar_size(widgets, share=0.86)
    buttons_left = row.right - canvas.px(8) - small_widgets.row_width(actions)
    clickable_width = buttons_left - canvas.px(6) - box.x
    clickable = Rect(box.x, box.y + canvas.px(1), clickable_width, box.h - canvas.px(2))
    widgets.add_target(Target(key, clickable, on_press=partial(edit.perform, window)))
    text_left = row.x + canvas.px(82)
    text_width = buttons_left - canvas.px(8) - text_left
    _draw_row_text(canvas, Rect(text_left, row.y, text_width, row.h), lesson)
    buttons = {f"{key} {name}": action for name, action in actions.items()}
    small_widgets.row(buttons_left, row.centery, buttons)


def _draw_row_text(canvas: Canvas, area: Rect, lesson: DraftLesson) -> None:
    font = canvas.font(17, Face.SEMIBOLD)
    label = shortened(lesson.label, font, area.w)
    canvas.text(label, (area.x, area.centery - canvas.px(10)), font, canvas.theme.text)
    detail = lesson.summary
    if not lesson.is_slide and not lesson.question.text:
        detail += " · no question"
    font = canvas.font(14)
    detail = shortened(detail, font, area.w)
    canvas.text(detail, (area.x, area.centery + canvas.px(11)), font, canvas.theme.quiet)


# One lesson's text fields.


class _Input(NamedTuple):
    field: TextField
    key: str
    label: str
    placeholder: str
    stretch: int = 0


def _inputs(window: Window, lesson: DraftLesson) -> list[_Input]:
    """Return the lesson's text fields, from the top down. `stretch` is a share of spare height."""
    title = _Input(lesson.title, TITLE, "Title", "Listed in the Lessons menu")
    question = _Input(lesson.question, "question", "Question", "Asked before the search", stretch=1)
    code = _Input(lesson.code, "code", "Code", "Shown as typed, and never run", stretch=2)
    explanation = _Input(
        lesson.explanation, "explanation", "Explanation", "Shown when the search ends", stretch=1
    )
    if lesson.is_slide:
        text = question._replace(label="Text", placeholder="Enter starts a new line")
        ending = explanation._replace(
            placeholder="Shown when you press PageDown (optional)", stretch=0
        )
        return [title, text, code, ending]
    # A lesson with a board seldom has code. The field stays while the user is deleting its text.
    if lesson.code.text or window.controls.focus == code.key:
        return [title, question, code, explanation]
    return [title, question, explanation]


def _draw_text_fields(widgets: Widgets, area: Rect, lesson: DraftLesson) -> None:
    """Draw the lesson's labelled text fields. Each has one row, or more if there is room."""
    inputs = _inputs(widgets.window, lesson)

    def min_height(widgets: Widgets) -> int:
        return len(inputs) * (widgets.canvas.px(LABEL_HEIGHT + FIELD_GAP) + field_height(widgets))

    # Shrink everything until the (width, height) fits. The fields can have any width, so give 0.
    widgets = scaled_to_fit(widgets, area, lambda smaller: (0, min_height(smaller)))
    canvas = widgets.canvas
    label_font = canvas.font(15, Face.SEMIBOLD)
    spare_rows = max(0, area.h - min_height(widgets)) // canvas.font(FONT_SIZE).line_height
    extra_rows = _split_in_proportion(spare_rows, [each.stretch for each in inputs])
    y = area.y
    for each, extra in zip(inputs, extra_rows, strict=True):
        canvas.text(each.label, (area.x, y + canvas.px(10)), label_font, canvas.theme.quiet)
        rect = Rect(area.x, y + canvas.px(LABEL_HEIGHT), area.w, field_height(widgets, 1 + extra))
        draw_text_field(widgets, each.key, rect, each.field, each.placeholder)
        y = rect.bottom + canvas.px(FIELD_GAP)


def _split_in_proportion(total: int, shares: list[int]) -> list[int]:
    """Split a whole number with nothing left over: 7 with shares [0, 1, 2] gives [0, 2, 5]."""
    parts: list[int] = []
    for index, share in enumerate(shares):
        left = total - sum(parts)
        shares_left = sum(shares[index:])
        parts.append(left * share // max(shares_left, 1))
    return parts
