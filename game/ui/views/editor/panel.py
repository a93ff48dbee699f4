"""The editor's head and foot, around one of its two pages."""

from collections.abc import Mapping
from dataclasses import replace

from pygame import Rect

from game.picture.rows import rows_of
from game.state.editing.draft_course import DraftCourse
from game.state.editing.draft_lesson import opening_on_show
from game.state.wording import counted, size_of
from game.ui.action import Action
from game.ui.commands import course_editing as editing
from game.ui.drawing.text import Face, shortened, shrunk_to_fit, width_of
from game.ui.views.editor.lesson_list import draw_lesson_list
from game.ui.views.editor.lesson_words import draw_lesson_words
from game.ui.views.message import draw_message
from game.ui.views.panel import head_actions
from game.ui.views.widgets import GAP, HEIGHT, Widgets

Actions = Mapping[str, Action]


def draw_editor(widgets: Widgets, rect: Rect, bar_scale: float) -> None:
    """Larger text enlarges the words, and leaves the buttons as they are to make room."""
    bars, editor = widgets.scaled(bar_scale), widgets.window.editor
    canvas, px = bars.canvas, bars.canvas.px
    canvas.box(rect, canvas.theme.panel, 14, canvas.theme.line)
    inner = rect.inflate(-2 * px(22), -2 * px(16))
    if inner.w < px(120) or inner.h < px(HEIGHT):
        return
    with canvas.clipped(rect):
        top = _draw_head(bars, inner) + px(10)
        # The foot is measured first but drawn last, so that Tab goes down the panel.
        foot = _foot_rows(bars, inner.w)
        foot_top = max(top, inner.bottom - len(foot) * px(HEIGHT + 8))
        page = Rect(inner.x, top, inner.w, foot_top - px(10) - top)
        with canvas.clipped(page.inflate(px(24), px(8))):
            first_target = len(widgets.drawn.targets)
            if message_top := draw_message(bars, page):
                page.h = message_top - px(8) - page.y
            message_targets = widgets.drawn.targets[first_target:]
            del widgets.drawn.targets[first_target:]
            if page.h > px(20) and editor.is_writing and editor.lesson:
                draw_lesson_words(widgets, page, editor.lesson)
            elif page.h > px(20):
                draw_lesson_list(widgets, page, bar_scale)
            widgets.drawn.targets += message_targets
        canvas.fill(Rect(inner.x, foot_top, inner.w, px(1)), canvas.theme.line)
        _draw_foot(bars, Rect(inner.x, foot_top + px(8), inner.w, 0), foot)


def _draw_head(widgets: Widgets, area: Rect) -> int:
    """Returns its lower edge."""
    canvas, px, editor = widgets.canvas, widgets.canvas.px, widgets.window.editor
    draft, actions = editor.draft, {editing.COURSES: editing.COURSES_MENU}
    title, detail = draft.name, _standing(draft)
    if editor.is_writing and editor.lesson:
        title = f"Lesson {draft.number_of(editor.lesson)} of {len(draft.lessons)}"
        detail = f"{size_of(editor.lesson.document.board)} · {editor.lesson.opening}"
        actions = {"list": editing.LIST, "earlier": editing.PREVIOUS, "later": editing.NEXT}
    actions["done"] = editing.DONE
    width, font = widgets.row_width(actions), canvas.font(24, Face.BOLD)
    room = area.w - width - px(12)
    is_beside = room >= min(width_of(title, font), px(200))
    room = room if is_beside else area.w
    canvas.text(shortened(title, font, room), (area.x, area.y + px(13)), font, canvas.theme.text)
    font = canvas.font(15)
    canvas.text(shortened(detail, font, room), (area.x, area.y + px(38)), font, canvas.theme.quiet)
    middle = area.y + px(23 if is_beside else 72)
    widgets.row(area.right - width if is_beside else area.x, middle, actions)
    return middle + px(HEIGHT / 2 + 5)


def _standing(draft: DraftCourse) -> str:
    count = counted(len(draft.lessons), "lesson")
    if draft.file is None:
        return f"{count} · autosaved, not yet in a file" if draft.lessons else count
    return f"{count} · {'saved in' if draft.is_saved else 'changes not yet in'} {draft.file.name}"


def _foot_rows(widgets: Widgets, room: int) -> list[Actions]:
    """First how the board is on show, and then what can be done with it."""
    editor, looks = widgets.window.editor, head_actions(widgets.window.session)
    actions = {editing.ADD_BUTTON: editing.ADD}
    if editor.is_writing:
        actions = {"update": editing.UPDATE, editing.ADD_BUTTON: editing.ADD_ANOTHER}
    if editor.draft.take_backs:
        last = editor.draft.take_backs[-1]
        if not editor.is_writing or last.lesson is editor.lesson:
            tip = f"Put “{last.lesson.label}” back as it was"
            actions["take_back"] = replace(editing.TAKE_BACK, label=last.label, tip=tip)
    actions["save_course"] = replace(editing.SAVE, label="Save" if editor.draft.file else "Save…")
    rows: list[Actions] = []
    looks = {key: replace(action, icon="") for key, action in looks.items()}
    if not editor.session.view.rival and editor.session.view.method.same_as_bfs:
        looks["lesson_paths"] = editing.ALL_PATHS
    for group in (looks, actions):
        items, widths = list(group.items()), [widgets.width(action) for action in group.values()]
        rows += [
            dict(items[n] for n in row) for row in rows_of(widths, room, widgets.canvas.px(GAP))
        ]
    return rows


def _draw_foot(widgets: Widgets, area: Rect, rows: list[Actions]) -> None:
    canvas, px, editor = widgets.canvas, widgets.canvas.px, widgets.window.editor
    middle = area.y + px(HEIGHT / 2)
    left = area.right - widgets.row_width(rows[0])
    _draw_caption(widgets, Rect(area.x, area.y, left - px(10) - area.x, px(HEIGHT)))
    widgets.row(left, middle, rows[0])
    primary = ("update" if editor.differs else "") if editor.is_writing else editing.ADD_BUTTON
    for row in rows[1:]:
        left, middle = area.x, middle + px(HEIGHT + 8)
        for key, action in row.items():
            left = area.right - widgets.width(action) if key == "save_course" else left
            widgets.row(left, middle, {key: action}, primary=key == primary)
            left += widgets.width(action) + canvas.px(GAP)


def _draw_caption(widgets: Widgets, rect: Rect) -> None:
    canvas, session, editor = widgets.canvas, widgets.window.session, widgets.window.editor
    text, ink = (
        f"{size_of(session.board)} · {opening_on_show(session)}",
        canvas.theme.quiet,
    )
    if editor.is_writing and editor.lesson and editor.differs:
        same_board = editor.lesson.document.board == session.board
        text = f"Now {opening_on_show(session)}" if same_board else "The board has changed"
        ink = canvas.theme.accent
    elif editor.is_writing and session.mode.edits_board:
        text = "Draw to change the board"
    font = shrunk_to_fit(text, canvas.font(16, Face.MEDIUM), max(1, rect.w))
    if font.size >= canvas.px(12):
        canvas.text(text, rect.midleft, font, ink)
