"""The editor takes the panel's place, with a list of lessons or with one lesson's words."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.activities.editor import actions as editing
from game.activities.editor.actions import TITLE, editor_of, place_of, row_actions, row_key
from game.activities.editor.drafts import DraftCourse, DraftLesson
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
from game.window.views.panel import draw_column, draw_message, head_actions
from game.window.views.text_field import FONT_SIZE, draw_text_field, field_height
from game.window.views.widgets import (
    BUTTON_HEIGHT,
    GAP,
    Widgets,
    draw_scroll_bar,
    draw_thumbnail,
    fitted,
)
from game.window.window import Window

ROW_HEIGHT = 54
LABEL_HEIGHT = 23
FIELD_GAP = 7
FOOT_ROW_HEIGHT = BUTTON_HEIGHT + 8
SAVE_BUTTON = "save_course"
INVITATION = (
    "Draw a board, choose its method and view, and press Add this board. "
    "Then give it a title, a question and an explanation.\n\n"
    "For text and code with no board, press Add a slide."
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
        return lesson.document.lesson_keys
    return window.session.opened.document.lesson_keys


def _at_bar_size(widgets: Widgets, share: float = 1) -> Widgets:
    """Return widgets at the toolbar's size, which the setting for larger text doesn't change."""
    return widgets.scaled(widgets.window.layout.bar_scale * share)


def _draw_editor(widgets: Widgets, rect: Rect, diagrams: list[Block]) -> None:
    """Draw the header, the page and the footer's buttons."""
    bars = _at_bar_size(widgets)
    canvas = bars.canvas
    canvas.box(rect, canvas.theme.panel, 14, canvas.theme.line)
    inner = rect.inflate(-2 * canvas.px(22), -2 * canvas.px(16))
    if inner.w < canvas.px(120) or inner.h < canvas.px(BUTTON_HEIGHT):
        return
    with canvas.clipped(rect):
        top = _draw_header(bars, inner) + canvas.px(10)
        # The footer is measured first but drawn last, so that Tab goes down the panel.
        foot = _footer_rows(bars, inner.w)
        footer_top = max(top, inner.bottom - len(foot) * canvas.px(FOOT_ROW_HEIGHT))
        page = Rect(inner.x, top, inner.w, footer_top - canvas.px(10) - top)
        with canvas.clipped(page.inflate(canvas.px(24), canvas.px(8))):
            _draw_page(widgets, page, diagrams)
        canvas.fill(Rect(inner.x, footer_top, inner.w, canvas.px(1)), canvas.theme.line)
        _draw_footer(bars, Rect(inner.x, footer_top + canvas.px(8), inner.w, 0), foot)


def _draw_page(widgets: Widgets, page: Rect, diagrams: list[Block]) -> None:
    """Draw a lesson's words or the list, in the room that a message and a diagram leave."""
    editor = editor_of(widgets.window)
    bars = _at_bar_size(widgets)
    canvas = bars.canvas
    targets = widgets.drawn.targets
    room = page.copy()

    # A message is drawn first, since it takes room, but Tab comes to it last.
    first_of_message = len(targets)
    if message_top := draw_message(bars, page):
        room.h = message_top - canvas.px(8) - page.y
    message_targets = targets[first_of_message:]
    del targets[first_of_message:]

    if diagrams:
        room.w = round(page.w * 0.45)
        left = room.right + canvas.px(26)
        draw_column(widgets, diagrams, Rect(left, room.y, page.right - left, room.h))
    if room.h > canvas.px(20):
        if editor.is_writing and editor.lesson:
            _draw_words(widgets, room, editor.lesson)
        else:
            _draw_list(widgets, room)
    targets += message_targets


# The header.


def _draw_header(widgets: Widgets, area: Rect) -> int:
    """Draw the title, with its buttons beside or else under it, and return their lower edge."""
    canvas = widgets.canvas
    title, detail, actions = _header_contents(widgets.window)
    title_font = canvas.font(24, Face.BOLD)
    detail_font = canvas.font(15)

    buttons_width = widgets.row_width(actions)
    room = area.w - buttons_width - canvas.px(12)
    if room >= min(width_of(title, title_font), canvas.px(200)):
        buttons_left = area.right - buttons_width
        buttons_middle = area.y + canvas.px(23)
    else:
        room = area.w
        buttons_left = area.x
        buttons_middle = area.y + canvas.px(72)

    title = shortened(title, title_font, room)
    detail = shortened(detail, detail_font, room)
    canvas.text(title, (area.x, area.y + canvas.px(13)), title_font, canvas.theme.text)
    canvas.text(detail, (area.x, area.y + canvas.px(38)), detail_font, canvas.theme.quiet)
    widgets.row(buttons_left, buttons_middle, actions)
    return buttons_middle + canvas.px(BUTTON_HEIGHT / 2 + 5)


def _header_contents(window: Window) -> tuple[str, str, Actions]:
    """Return the title, the line under it and the buttons."""
    editor = editor_of(window)
    draft = editor.draft
    if editor.is_writing and editor.lesson:
        title = f"Lesson {draft.number_of(editor.lesson)} of {len(draft.lessons)}"
        navigation = {"list": editing.LIST, "earlier": editing.PREVIOUS, "later": editing.NEXT}
        return title, editor.lesson.summary, {**navigation, "done": editing.DONE}
    actions = {editing.COURSES: editing.COURSES_MENU, "done": editing.DONE}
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
    if editor.is_writing and last.lesson is not editor.lesson:
        return {}
    tip = f"Put “{last.lesson.label}” back as it was"
    return {"take_back": replace(editing.UNDO, label=last.label, tip=tip)}


def _course_actions(window: Window) -> dict[str, Action]:
    editor = editor_of(window)
    actions = {}
    if not window.session.activity.has_board:
        actions[editing.ADD_BUTTON] = editing.ADD_BOARD
    elif editor.is_writing:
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
    if not editor.is_writing:
        return editing.ADD_BUTTON
    return "update" if editor.differs else None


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
        middle += canvas.px(FOOT_ROW_HEIGHT)


# The list of lessons.


def _draw_invitation(widgets: Widgets, area: Rect) -> None:
    """Say how to add the first lesson, in the largest text that fits."""

    def size_of_text(widgets: Widgets) -> tuple[int, int]:
        font = widgets.canvas.font(20)
        return area.w, len(wrapped(INVITATION, font, area.w)) * font.line_height

    canvas = fitted(widgets, area, size_of_text).canvas
    font = canvas.font(20)
    canvas.lines(wrapped(INVITATION, font, area.w), area.topleft, font, canvas.theme.text)


def _draw_list(widgets: Widgets, area: Rect) -> None:
    """Draw the rows that are in view. Only one row at a time can be reached with Tab."""
    canvas = widgets.canvas
    lessons = editor_of(widgets.window).draft.lessons
    if not lessons:
        _draw_invitation(widgets, area)
        return
    height = canvas.px(ROW_HEIGHT)
    hidden = max(0, len(lessons) * height - area.h)
    scroll = _scroll_of_list(widgets.window, area, height, hidden)
    widgets.drawn.most_scroll = hidden
    widgets.drawn.scroll = scroll
    tab_stop = _tab_stop(widgets.window)
    targets = widgets.drawn.targets
    with canvas.clipped(area.inflate(canvas.px(24), 0)):
        for place, lesson in enumerate(lessons):
            row = Rect(area.x, area.y + place * height - scroll, area.w, height)
            is_stop = place == tab_stop
            if row.colliderect(area) or is_stop:
                first = len(targets)
                _draw_row(widgets, row, place + 1, lesson)
                targets[first:] = [target._replace(focusable=is_stop) for target in targets[first:]]
    if hidden:
        draw_scroll_bar(_at_bar_size(widgets), area, hidden, scroll)


def _scroll_of_list(window: Window, area: Rect, row_height: int, most: int) -> int:
    """Return the user's own scroll, changed as little as it takes to show the revealed row."""
    scroll = min(window.controls.scroll, most)
    place = place_of(window.controls.revealed, len(editor_of(window).draft.lessons))
    if place is None:
        return scroll
    row_top = place * row_height
    row_bottom = row_top + row_height
    return min(max(scroll, row_bottom - area.h), row_top)


def _tab_stop(window: Window) -> int:
    """Return the place of the one row that Tab stops at. The arrows lead to the others."""
    editor = editor_of(window)
    focused = place_of(window.controls.focus, len(editor.draft.lessons))
    if focused is not None:
        return focused
    if editor.lesson:
        return editor.draft.lessons.index(editor.lesson)
    return 0


def _draw_row(widgets: Widgets, row: Rect, number: int, lesson: DraftLesson) -> None:
    canvas = widgets.canvas
    window = widgets.window
    theme = canvas.theme
    key = row_key(number)
    actions = row_actions(lesson)
    edit = actions.pop("")

    face = row.inflate(0, -canvas.px(6))
    colour = theme.accent_wash if lesson is editor_of(window).lesson else theme.panel
    canvas.box(face, widgets.shade(key, face, colour), 9)
    canvas.text(
        str(number), (row.x + canvas.px(25), row.centery), canvas.font(16), theme.quiet, RIGHT
    )
    centre = row.x + canvas.px(53), row.centery
    if lesson.is_slide:
        canvas.text("Aa", centre, canvas.font(20, Face.BOLD), theme.accent, CENTRE)
    else:
        draw_thumbnail(canvas, lesson.thumbnail, centre, canvas.px(36))

    buttons = _at_bar_size(widgets, share=0.86)
    buttons_left = row.right - canvas.px(8) - buttons.row_width(actions)
    clickable = Rect(
        face.x, face.y + canvas.px(1), buttons_left - canvas.px(6) - face.x, face.h - canvas.px(2)
    )
    widgets.add(Target(key, clickable, partial(edit.perform, window)))
    left = row.x + canvas.px(82)
    _draw_row_words(canvas, Rect(left, row.y, buttons_left - canvas.px(8) - left, row.h), lesson)
    by_key = {f"{key} {name}": action for name, action in actions.items()}
    buttons.row(buttons_left, row.centery, by_key)


def _draw_row_words(canvas: Canvas, area: Rect, lesson: DraftLesson) -> None:
    font = canvas.font(17, Face.SEMIBOLD)
    label = shortened(lesson.label, font, area.w)
    canvas.text(label, (area.x, area.centery - canvas.px(10)), font, canvas.theme.text)
    detail = lesson.summary
    if not lesson.is_slide and not lesson.question.text:
        detail += " · no question"
    font = canvas.font(14)
    detail = shortened(detail, font, area.w)
    canvas.text(detail, (area.x, area.centery + canvas.px(11)), font, canvas.theme.quiet)


# One lesson's words.


class _Input(NamedTuple):
    field: TextField
    key: str
    label: str
    placeholder: str
    share: int  # Its share of the rows that are left when each field has one.


def _inputs(window: Window, lesson: DraftLesson) -> list[_Input]:
    title = _Input(lesson.title, TITLE, "Title", "Listed in the Lessons menu", 0)
    question = _Input(lesson.question, "question", "Question", "Asked before the search", 1)
    code = _Input(lesson.code, "code", "Code", "Shown as typed, and never run", 2)
    ending = _Input(
        lesson.explanation, "explanation", "Explanation", "Shown when the search ends", 1
    )
    if lesson.is_slide:
        question = question._replace(label="Text", placeholder="Enter starts a new line")
        ending = ending._replace(placeholder="Shown after the next press (optional)", share=0)
    if lesson.is_slide or lesson.code.text or window.controls.focus == code.key:
        return [title, question, code, ending]
    return [title, question, ending]


def _draw_words(widgets: Widgets, area: Rect, lesson: DraftLesson) -> None:
    inputs = _inputs(widgets.window, lesson)

    def least_height(widgets: Widgets) -> int:
        return len(inputs) * (widgets.canvas.px(LABEL_HEIGHT + FIELD_GAP) + field_height(widgets))

    widgets = fitted(widgets, area, lambda smaller: (0, least_height(smaller)))
    canvas = widgets.canvas
    label_font = canvas.font(15, Face.SEMIBOLD)
    spare_rows = max(0, area.h - least_height(widgets)) // canvas.font(FONT_SIZE).line_height
    extra_rows = _shared_out(spare_rows, [each.share for each in inputs])
    y = area.y
    for each, extra in zip(inputs, extra_rows, strict=True):
        canvas.text(each.label, (area.x, y + canvas.px(10)), label_font, canvas.theme.quiet)
        rect = Rect(area.x, y + canvas.px(LABEL_HEIGHT), area.w, field_height(widgets, 1 + extra))
        draw_text_field(widgets, each.key, rect, each.field, each.placeholder)
        y = rect.bottom + canvas.px(FIELD_GAP)


def _shared_out(total: int, shares: list[int]) -> list[int]:
    """Divide a whole number in proportion to the shares, with nothing left over."""
    parts: list[int] = []
    for place, share in enumerate(shares):
        left = total - sum(parts)
        shares_left = sum(shares[place:])
        parts.append(left * share // max(shares_left, 1))
    return parts
