"""The editor takes the panel's place, with a list of lessons or with one lesson's words."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.activities.editor import actions as editing
from game.activities.editor.actions import TITLE, editor_of, place_of, row_actions, row_key
from game.activities.editor.drafts import DraftCourse, DraftLesson
from game.activities.lessons.plugin import shelf_of
from game.activities.lessons.slide_view import draw_preview
from game.board.board import counted
from game.formats import Lesson
from game.picture.board import Diagram
from game.picture.fonts import Face
from game.picture.shapes import CENTRE, RIGHT
from game.picture.style import rows_of
from game.runs.report import Report
from game.runs.scene import Legend
from game.window.action import Action
from game.window.controls import Target
from game.window.drawing.text import shortened, width_of, wrapped
from game.window.plugin import Plugin
from game.window.views.panel import draw_message, head_actions
from game.window.views.text_field import FONT_SIZE, draw_text_field, field_height
from game.window.views.widgets import GAP, HEIGHT, Widgets, draw_scroll_bar, draw_thumbnail, fitted
from game.window.window import Window

ROW = 54
INVITATION = (
    "Draw a board, choose its method and view, and press Add this board. "
    "Then give it a title, a question and an explanation.\n\n"
    "For words and code with no board, press Add a slide."
)
LABEL, FIELD_GAP = 23, 7


Actions = Mapping[str, Action]


def draw_editor(widgets: Widgets, rect: Rect, bar_scale: float, has_diagram: bool) -> None:
    """Larger text enlarges the words, and leaves the buttons as they are to make room."""
    bars, editor = widgets.scaled(bar_scale), editor_of(widgets.window)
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
            if has_diagram:  # The diagram's own plugin draws it, beside the words or the list.
                page.w = round(page.w * 0.45)
                left = page.right + px(26)
                widgets.drawn.diagram_area = Rect(left, page.y, inner.right - left, page.h)
            if page.h > px(20) and editor.is_writing and editor.lesson:
                draw_lesson_words(widgets, page, editor.lesson)
            elif page.h > px(20):
                draw_lesson_list(widgets, page, bar_scale)
            widgets.drawn.targets += message_targets
        canvas.fill(Rect(inner.x, foot_top, inner.w, px(1)), canvas.theme.line)
        _draw_foot(bars, Rect(inner.x, foot_top + px(8), inner.w, 0), foot)


def _draw_head(widgets: Widgets, area: Rect) -> int:
    """Draw the title and its buttons, and return their lower edge."""
    canvas, px, editor = widgets.canvas, widgets.canvas.px, editor_of(widgets.window)
    draft, actions = editor.draft, {editing.COURSES: editing.COURSES_MENU}
    title, detail = draft.name, _standing(draft)
    if editor.is_writing and editor.lesson:
        title = f"Lesson {draft.number_of(editor.lesson)} of {len(draft.lessons)}"
        detail = editor.lesson.summary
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
    """Return the rows of buttons: how the board is on show, and then what to do with it."""
    editor, looks = editor_of(widgets.window), head_actions(widgets.window)
    actions = {editing.ADD_BUTTON: editing.ADD}
    has_board = editor.session.activity.has_board
    if not has_board:
        actions = {editing.ADD_BUTTON: editing.ADD_BOARD}
    elif editor.is_writing:
        actions = {"lesson_plays": editing.PLAYS, "update": editing.UPDATE}
        actions[editing.ADD_BUTTON] = editing.ADD_ANOTHER
    actions["add_slide"] = editing.ADD_SLIDE
    actions["save_course"] = replace(editing.SAVE, label="Save" if editor.draft.file else "Save…")
    rows: list[Actions] = []
    if "predict" in looks:  # A lesson can open in Try it too.
        looks = {"try": widgets.window.actions["try"]} | looks
    looks = {key: replace(action, icon="") for key, action in looks.items()}
    if has_board and len(editor.session.methods) == 1 and editor.session.method.same_as_bfs:
        looks["lesson_paths"] = editing.ALL_PATHS
    for last in editor.draft.take_backs[-1:]:  # It goes above, so the last row never moves.
        if not editor.is_writing or last.lesson is editor.lesson:
            tip = f"Put “{last.lesson.label}” back as it was"
            looks["take_back"] = replace(editing.TAKE_BACK, label=last.label, tip=tip)
    for group in (looks, actions):
        items, widths = list(group.items()), [widgets.width(action) for action in group.values()]
        rows += [
            dict(items[n] for n in row) for row in rows_of(widths, room, widgets.canvas.px(GAP))
        ]
    return rows


def _draw_foot(widgets: Widgets, area: Rect, rows: list[Actions]) -> None:
    canvas, px, editor = widgets.canvas, widgets.canvas.px, editor_of(widgets.window)
    primary = ("update" if editor.differs else "") if editor.is_writing else editing.ADD_BUTTON
    for number, row in enumerate(rows):
        left, middle = area.x, area.y + px(HEIGHT / 2) + number * px(HEIGHT + 8)
        for key, action in row.items():
            left = area.right - widgets.width(action) if key == "save_course" else left
            widgets.row(left, middle, {key: action}, primary=key == primary)
            left += widgets.width(action) + canvas.px(GAP)


def draw_lesson_list(widgets: Widgets, area: Rect, bar_scale: float) -> None:
    canvas, window, drawn = widgets.canvas, widgets.window, widgets.drawn
    lessons, height = editor_of(window).draft.lessons, canvas.px(ROW)
    if not lessons:
        font = canvas.font(20)
        lines = wrapped(INVITATION, font, area.w)
        canvas.lines(lines, (area.x, area.y + canvas.px(10)), font, canvas.theme.text)
        return
    hidden = drawn.most_scroll = max(0, len(lessons) * height - area.h)
    scroll = min(window.controls.scroll, hidden)
    if (place := place_of(window.controls.revealed, len(lessons))) is not None:
        scroll = min(max(scroll, (place + 1) * height - area.h), place * height)
    drawn.scroll = scroll
    # Tab stops at one row only, and the arrows lead to the others.
    stop = place_of(window.controls.focus, len(lessons))
    if stop is None:
        stop = lessons.index(current) if (current := editor_of(window).lesson) else 0
    with canvas.clipped(area.inflate(canvas.px(24), 0)):
        for place, lesson in enumerate(lessons):
            row = Rect(area.x, area.y + place * height - scroll, area.w, height)
            if row.colliderect(area) or place == stop:
                first = len(drawn.targets)
                _draw_row(widgets, row, place + 1, lesson, bar_scale)
                drawn.targets[first:] = [
                    target._replace(focusable=place == stop) for target in drawn.targets[first:]
                ]
    if hidden:
        draw_scroll_bar(widgets.scaled(bar_scale), area, hidden, scroll)


def _draw_row(
    widgets: Widgets, row: Rect, number: int, lesson: DraftLesson, bar_scale: float
) -> None:
    canvas, window, buttons = widgets.canvas, widgets.window, widgets.scaled(bar_scale * 0.86)
    theme, px, key, actions = canvas.theme, canvas.px, row_key(number), row_actions(lesson)
    face, edit = row.inflate(0, -px(6)), actions.pop("")
    colour = theme.accent_wash if lesson is editor_of(window).lesson else theme.panel
    canvas.box(face, widgets.shade(key, face, colour), 9)
    canvas.text(str(number), (row.x + px(25), row.centery), canvas.font(16), theme.quiet, RIGHT)
    centre = row.x + px(53), row.centery
    if lesson.is_slide:
        canvas.text("Aa", centre, canvas.font(20, Face.BOLD), theme.accent, CENTRE)
    else:
        draw_thumbnail(canvas, lesson.thumbnail, centre, px(36))
    left, buttons_left = row.x + px(82), row.right - px(8) - buttons.row_width(actions)
    words = Rect(face.x, face.y + px(1), buttons_left - px(6) - face.x, face.h - px(2))
    widgets.add(Target(key, words, partial(edit.perform, window)))
    detail = lesson.summary + " · no question" * (not (lesson.is_slide or lesson.question.text))
    for text, font, ink, rise in (
        (lesson.label, canvas.font(17, Face.SEMIBOLD), theme.text, 10),
        (detail, canvas.font(14), theme.quiet, -11),
    ):
        text = shortened(text, font, buttons_left - px(8) - left)
        canvas.text(text, (left, row.centery - px(rise)), font, ink)
    buttons.row(buttons_left, row.centery, {f"{key} {n}": action for n, action in actions.items()})


def draw_lesson_words(widgets: Widgets, area: Rect, lesson: DraftLesson) -> None:
    asked, ending = ("Question", "Asked before the search"), "Shown once the search ends"
    if lesson.is_slide:
        asked, ending = ("Words", "Enter starts a new line"), "Shown at the next press, if any"
    # Each field has a key, a label, a placeholder and a share of the spare rows.
    fields = [
        (lesson.title, TITLE, "Title", "Listed in the Lessons menu", 0),
        (lesson.question, "question", *asked, 1),
        (lesson.code, "code", "Code", "Shown as typed, and never run", 2),
        (lesson.explanation, "explanation", "Explanation", ending, 0 if lesson.is_slide else 1),
    ]
    if not (lesson.is_slide or lesson.code.text or widgets.window.controls.focus == "code"):
        del fields[2]

    def least_height(widgets: Widgets) -> int:
        return len(fields) * (widgets.canvas.px(LABEL + FIELD_GAP) + field_height(widgets))

    widgets = fitted(widgets, area, lambda smaller: (0, least_height(smaller)))
    canvas, px, y = widgets.canvas, widgets.canvas.px, area.y
    spare = max(0, area.h - least_height(widgets)) // canvas.font(FONT_SIZE).line_height
    shares = sum(share for *_, share in fields)
    for field, key, label, placeholder, share in fields:
        more = spare * share // (shares or 1)
        spare, shares = spare - more, shares - share
        canvas.text(label, (area.x, y + px(10)), canvas.font(15, Face.SEMIBOLD), canvas.theme.quiet)
        rect = Rect(area.x, y + px(LABEL), area.w, field_height(widgets, 1 + more))
        draw_text_field(widgets, key, rect, field, placeholder)
        y = rect.bottom + px(FIELD_GAP)


def _draw_panel(widgets: Widgets, report: Report, legend: Legend) -> bool:
    layout, session, editor = (
        widgets.window.layout,
        widgets.window.session,
        editor_of(widgets.window),
    )
    if not editor.is_open:
        return False
    if not session.activity.has_board:  # The slide takes the board's place, as a smaller screen.
        slide = editor.lesson if editor.lesson and editor.lesson.is_slide else session.opened
        draw_preview(widgets.canvas, layout.boards, slide.document.lesson or Lesson())
    has_diagram = any(isinstance(block, Diagram) for block in report.blocks)
    draw_editor(widgets, layout.panel, layout.bar_scale, has_diagram)
    return True


def _start(window: Window, flags: Namespace) -> None:
    if reminder := editor_of(window).reminder():
        window.say(reminder)


def _follow(window: Window) -> None:
    """The menus list and export the course that is being edited."""
    editor, shelf = editor_of(window), shelf_of(window)
    if editor.is_open and editor.draft.lessons and editor.draft_of(shelf.last) is not editor.draft:
        shelf.last = shelf.users = editor.course_of(editor.draft)
    shelf.last, shelf.users = (editor.up_to_date(each) for each in (shelf.last, shelf.users))


def _tick(window: Window, seconds: float) -> bool:
    if window.stale:  # Otherwise nothing has changed.
        editor_of(window).keep()
    return False


PLUGIN = Plugin(
    menus={"teach_menu": editing.teach_menu},
    start=_start,
    follow=_follow,
    tick=_tick,
    close=lambda window: editor_of(window).keep(),
    press_key=editing.press_in_editor,
    draw_panel=_draw_panel,
)
