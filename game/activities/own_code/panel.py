"""Draws a user's source code, its variables and what it printed, in the panel.

Each block's function returns a `BlockLayout`: the least height that the block needs, a function
that draws it, and how much more height it could use. A long line of code wraps into several rows.
A column is the width of one character.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.activities.own_code import listing
from game.activities.own_code.blocks import CodeView, Finding, Source, Toolbar, Variable
from game.activities.own_code.listing import ListingRow, shortened
from game.picture.fonts import Face, Font
from game.picture.listing import CodeLine, Token, TokenKind, code_line, part_of, tokens_of
from game.picture.ruler import CODE_WIDTH, columns_of, indent_of
from game.picture.shapes import RIGHT
from game.picture.style import rows_of
from game.window.controls import Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import width_of, wrapped
from game.window.views.blocks import BlockLayout, buttons
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_scroll_bar

CURRENT_LINE = "current line"  # `Controls.row_kept_in_view` is this until the user scrolls.
CODE_SIZE = 14
CODE_ROW_HEIGHT = 18
SMALLEST = 12  # Code is never drawn in fewer pixels.
FEWEST_ROWS = 5
FEWEST_COLUMNS = 8
PADDING = 5  # Above and below the source.
GUTTER_PADDING = 12
ROW_MARGINS = 17  # Left and right together, with room for the scroll bar.
TEXT_MARGINS = 24
MAX_CHARACTERS_COLOURED = 30_000  # Pygments would hold up a frame with more.

STRIP_ROWS = 3
STRIP_ROW_HEIGHT = 21
VALUE_WIDTHS = (60, 36, 22, 12)  # In columns. Long values are cut to each in turn, until all fit.
CHANGED_VALUE_WIDTH = 36  # A value that has just changed keeps at least this many columns.
TAB_COLUMNS = 4  # A variable starts at a multiple of this, so that few move when one grows.
PRINTED_SHARE = 0.4  # Of the width.
WIDE_CARD = 560  # From this width on, a card has its button beside its words.


class CodeMetrics(NamedTuple):
    """The font of code, with the pixels that a row and a column take."""

    font: Font
    row_height: int
    column_width: float

    @classmethod
    def on(cls, canvas: Canvas) -> "CodeMetrics":
        font = canvas.font(max(CODE_SIZE, SMALLEST / canvas.scale), Face.CODE)
        return cls(font, round(font.size * CODE_ROW_HEIGHT / CODE_SIZE), font.size * CODE_WIDTH)


def toolbar(widgets: Widgets, block: Toolbar, width: int) -> BlockLayout:
    """Keep as much of the caption as fits beside the buttons."""
    font = widgets.canvas.font(16, Face.SEMIBOLD)
    height_without_caption = buttons(widgets, replace(block, caption=""), width).min_height
    while " · " in block.caption:
        is_beside = buttons(widgets, block, width).min_height == height_without_caption
        if is_beside and width_of(block.caption, font) <= width:
            break
        block = replace(block, caption=block.caption.rpartition(" · ")[0])
    return buttons(widgets, block, width)


def finding(widgets: Widgets, block: Finding, width: int) -> BlockLayout:
    """Lay out the card that describes a bug. If its button can be used, that is shown too.

    The button goes beside the text on a wide card, and under the text on a narrow one.
    """
    canvas = widgets.canvas
    action = widgets.window.actions[block.action]
    has_button = action.why_not(widgets.window) == ""
    button_height = canvas.px(BUTTON_HEIGHT) if has_button else 0
    is_button_beside = has_button and width > canvas.px(WIDE_CARD)
    text_width = width - canvas.px(26)
    if is_button_beside:
        text_width -= widgets.width(action) + canvas.px(8)

    font = canvas.font(17, Face.MEDIUM)
    lines = wrapped(block.text, font, text_width)
    text_height = len(lines) * font.line_height
    height = max(text_height, button_height) if is_button_beside else text_height + button_height

    def draw(rect: Rect) -> None:
        outline = canvas.theme.mistake if block.is_replay_at_bug else None
        canvas.box(rect, canvas.theme.mistake_wash, radius=10, edge=outline)
        text_left = rect.x + canvas.px(14)
        text_top = rect.centery - (text_height if is_button_beside else height) // 2
        canvas.lines(lines, (text_left, text_top), font, canvas.theme.mistake)
        if has_button:
            middle_if_under = text_top + text_height + button_height // 2
            button_middle = rect.centery if is_button_beside else middle_if_under
            button_left = rect.right - canvas.px(8) - widgets.width(action)
            widgets.row(button_left, button_middle, {block.action: action}, action.is_primary)

    return BlockLayout(height + canvas.px(14), draw)


def code_view(widgets: Widgets, block: CodeView, width: int) -> BlockLayout:
    """Lay out the source, and under it a strip with its variables, its printed output or both."""
    source = _source_layout(widgets, block.source, width)
    gap = widgets.canvas.px(8)
    strip_height = STRIP_ROWS * widgets.canvas.px(STRIP_ROW_HEIGHT)
    has_strip = block.variables is not None or block.printed is not None
    height_below = gap + strip_height if has_strip else 0

    def draw(rect: Rect) -> None:
        source.draw(Rect(rect.x, rect.y, rect.w, rect.h - height_below))
        variables_area = Rect(rect.x, rect.bottom - strip_height, rect.w, strip_height)
        printed_area = variables_area.copy()
        if block.variables is not None and block.printed is not None:  # They share the strip.
            printed_area.w = int(rect.w * PRINTED_SHARE)
            printed_area.right = rect.right
            variables_area.w -= printed_area.w + gap
        if block.printed is not None:
            _draw_printed(widgets, block.printed, printed_area)
        if block.variables is not None:
            _draw_variables(widgets, block.variables, variables_area)

    min_height = source.min_height + height_below
    return BlockLayout(min_height, draw, source.extra_height)


# The source.


def _source_layout(widgets: Widgets, source: Source, width: int) -> BlockLayout:
    """Lay out the source code, with line numbers in a gutter at its left. A long file scrolls."""
    if not source.text.strip():
        return BlockLayout(0, lambda rect: None)
    canvas = widgets.canvas
    metrics = CodeMetrics.on(canvas)
    digits = len(str(len(listing.lines_of(source.text))))  # In the last line's number.
    gutter_width = round(metrics.column_width * digits) + canvas.px(GUTTER_PADDING)
    text_width = width - gutter_width - canvas.px(TEXT_MARGINS)
    columns = max(FEWEST_COLUMNS, int(text_width / metrics.column_width))
    rows = listing.rows_of_source(source.text, columns)
    min_height = metrics.row_height * min(len(rows), FEWEST_ROWS)
    full_height = metrics.row_height * len(rows)
    draw = partial(_draw_source, widgets, source, rows, gutter_width)
    padding = canvas.px(PADDING)
    return BlockLayout(min_height + 2 * padding, draw, extra_height=full_height - min_height)


def _draw_source(
    widgets: Widgets, source: Source, rows: list[ListingRow], gutter_width: int, rect: Rect
) -> None:
    """Draw as many of the source's `rows` as fit in `rect`, from where the view is scrolled to."""
    canvas = widgets.canvas
    row_height = CodeMetrics.on(canvas).row_height
    padding = canvas.px(PADDING)
    canvas.box(rect, canvas.theme.code, radius=10)
    rows_that_fit = max(1, (rect.h - 2 * padding) // row_height)
    first = _top_row_after_scrolling(widgets, source, rows, rows_that_fit, rect)
    shown, pinned_count = listing.rows_on_show(rows, source, first, rows_that_fit)
    coloured_lines = _coloured_lines(source)
    row_width = rect.w - canvas.px(ROW_MARGINS)
    top_area = Rect(rect.x + canvas.px(4), rect.y + padding, row_width, row_height)
    with canvas.clipped(rect):
        for index, row in enumerate(shown):
            area = top_area.move(0, index * row_height)
            _draw_row(canvas, source, row, coloured_lines[row.line - 1], area, gutter_width)
        # The first line of a loop stays pinned at the top after it has scrolled out of view. A
        # divider under the pinned rows shows that some rows are skipped there.
        if pinned_count:
            divider_y = top_area.y + pinned_count * row_height
            canvas.fill(Rect(top_area.x, divider_y, row_width, canvas.px(1)), canvas.theme.quiet)


def _coloured_lines(source: Source) -> Sequence[CodeLine]:
    language = source.language if len(source.text) <= MAX_CHARACTERS_COLOURED else "text"
    return tokens_of("\n".join(listing.lines_of(source.text)), language)


def _draw_row(
    canvas: Canvas, source: Source, row: ListingRow, line: CodeLine, area: Rect, gutter_width: int
) -> None:
    """Draw one row of the source in `area`: its highlight, line number, indent guides and code.

    `line` holds the coloured tokens of the whole line, of which `row` may be only a part.
    """
    metrics = CodeMetrics.on(canvas)
    left_stripe = Rect(area.x, area.y, canvas.px(3), area.h)
    if row.line == source.failed_line:
        canvas.fill(area, canvas.theme.mistake_wash)
        canvas.fill(left_stripe, canvas.theme.mistake)
    elif row.line in source.lines_run:
        canvas.fill(area, canvas.theme.highlight)
        canvas.fill(left_stripe, canvas.theme.frontier_edge)
    if row.is_first:  # The later rows of a wrapped line get no number.
        number_at = area.x + gutter_width - canvas.px(4), area.centery
        canvas.text(str(row.line), number_at, metrics.font, canvas.theme.quiet, RIGHT)

    left = area.x + gutter_width + canvas.px(6)
    lines = listing.lines_of(source.text)
    indent_step = listing.indent_step(source.text)
    indent = min(row.indent, indent_of(lines[row.line - 1]))  # A wrapped row is indented further.
    for column in range(0, indent, indent_step):  # A vertical line for each level of indent.
        guide = Rect(left + round(column * metrics.column_width), area.y, canvas.px(1), area.h)
        canvas.fill(guide, canvas.theme.line)

    tokens = part_of(line, row.start, row.stop)
    if row.is_cut:
        tokens += (Token("…", TokenKind.COMMENT),)
    at = left + row.indent * metrics.column_width, area.centery
    canvas.draw(code_line(canvas.style, tokens, at, metrics.font))


def _top_row_after_scrolling(
    widgets: Widgets, source: Source, rows: list[ListingRow], rows_that_fit: int, rect: Rect
) -> int:
    """Return the index of the first row to show, and draw a scroll bar in `rect` if one is needed.

    The view follows the line that is running, until the user scrolls by hand.
    """
    max_top = len(rows) - rows_that_fit
    if max_top <= 0:  # The whole source fits.
        return 0
    top = listing.automatic_top_row(rows, source, rows_that_fit)
    panel_has_scroll_bar = widgets.drawn.max_scroll > 0
    if panel_has_scroll_bar:  # The window allows only one bar, so the source can't have one too.
        return min(max(top, 0), max_top)
    controls = widgets.window.controls
    row_height = CodeMetrics.on(widgets.canvas).row_height
    has_user_scrolled = controls.row_kept_in_view != CURRENT_LINE
    if has_user_scrolled:
        top = round(controls.scroll / row_height)
    top = min(max(top, 0), max_top)
    _add_scroll_bar(widgets, rect, scroll=top * row_height, max_scroll=max_top * row_height)
    return top


def _add_scroll_bar(widgets: Widgets, rect: Rect, scroll: int, max_scroll: int) -> None:
    """Draw the bar, and tell the window where the mouse wheel starts and how far it can go."""
    widgets.drawn.scroll_to_kept_row = scroll
    widgets.drawn.max_scroll = max_scroll
    track = rect.inflate(0, -widgets.canvas.px(12)).move(-widgets.canvas.px(20), 0)
    draw_scroll_bar(widgets, track, max_scroll, scroll)


# The variables and the printed output.


def _columns_taken_by(variable: Variable) -> int:
    return math.ceil((columns_of(str(variable)) + 2) / TAB_COLUMNS) * TAB_COLUMNS


def _rows_of_variables(variables: list[Variable], width: int) -> list[list[Variable]]:
    rows = rows_of(list(map(_columns_taken_by, variables)), width, 0)
    return [[variables[index] for index in row] for row in rows]


def _fit_variables(
    variables: tuple[Variable, ...], columns: int
) -> tuple[list[Variable], list[Variable]]:
    """Fit the variables into `STRIP_ROWS` rows of `columns`. Return those shown and those hidden.

    First cut their values shorter and shorter. If that is not enough, hide the least important.
    """
    for value_width in VALUE_WIDTHS:
        shown = [_with_value_shortened(each, value_width, columns) for each in variables]
        if len(_rows_of_variables(shown, columns)) <= STRIP_ROWS:
            return shown, []
    hidden = []
    more_label = Variable("+99", "", is_changed=False, is_used=False)  # Keeps room for "+99 more".
    for variable in sorted(shown, key=_importance):  # The least important comes first.
        if len(_rows_of_variables([*shown, more_label], columns)) > STRIP_ROWS:
            shown.remove(variable)
            hidden.append(variable)
    return shown, hidden


def _with_value_shortened(variable: Variable, width: int, columns: int) -> Variable:
    if variable.is_changed:
        width = max(width, CHANGED_VALUE_WIDTH)
    width = min(width, columns - len(variable.name) - len(" =   "))  # It must fit in one row.
    return variable._replace(value=shortened(variable.value, width))


def _importance(variable: Variable) -> tuple[bool, bool, bool, int]:
    is_constant = variable.name.isupper()
    return variable.is_changed, variable.is_used, not is_constant, -len(variable.value)


def _draw_variables(widgets: Widgets, variables: tuple[Variable, ...], area: Rect) -> None:
    """Draw rows of "name = value", and highlight the values that have just changed.

    Pointing at a value that was cut short, or at the label "+3 more", shows what is left out.
    """
    canvas = widgets.canvas
    metrics = CodeMetrics.on(canvas)
    columns = max(TAB_COLUMNS, int(area.w / metrics.column_width))
    row_height = area.h // STRIP_ROWS
    full_texts = {variable.name: str(variable) for variable in variables}
    shown, hidden = _fit_variables(variables, columns)  # Copies, some with shortened values.
    for row_index, row in enumerate(_rows_of_variables(shown, columns)):
        left = float(area.x)
        for variable in row:
            box_width = (columns_of(str(variable)) + 1) * metrics.column_width
            box = Rect(left, area.y + row_index * row_height, box_width, row_height - canvas.px(1))
            if variable.is_changed:
                canvas.box(box, canvas.theme.highlight, radius=5, edge=canvas.theme.frontier_edge)
            name_at = box.x + metrics.column_width / 2, box.centery
            name_text = f"{variable.name} = "
            name_rect = canvas.text(name_text, name_at, metrics.font, canvas.theme.quiet)
            canvas.text(variable.value, name_rect.midright, metrics.font, canvas.theme.text)
            was_shortened = str(variable) != full_texts[variable.name]
            tip = full_texts[variable.name] if was_shortened else ""
            widgets.add_target(Target(f"variable {variable.name}", box, tip=tip, focusable=False))
            left += _columns_taken_by(variable) * metrics.column_width
    if hidden:
        corner = area.right, area.bottom - row_height / 2
        label = f"+{len(hidden)} more"
        label_rect = canvas.text(label, corner, canvas.font(14), canvas.theme.quiet, RIGHT)
        tip = "; ".join(full_texts[variable.name] for variable in hidden)
        widgets.add_target(Target("more", label_rect, tip=tip, focusable=False))


def _draw_printed(widgets: Widgets, printed: str, box: Rect) -> None:
    """Draw the last few lines that the code printed. Pointing at a cut line shows all of it."""
    canvas = widgets.canvas
    metrics = CodeMetrics.on(canvas)
    canvas.box(box, canvas.theme.panel, radius=10, edge=canvas.theme.line)
    first_row_y = box.centery - metrics.row_height * (STRIP_ROWS - 1) / 2
    label_font = canvas.font(14, Face.SEMIBOLD)
    label_at = box.x + canvas.px(10), first_row_y
    label = canvas.text("Printed", label_at, label_font, canvas.theme.quiet)
    left = label.right + canvas.px(10)
    columns = int((box.right - left) / metrics.column_width) - 1
    for index, line in enumerate(printed.splitlines()[-STRIP_ROWS:]):
        text = shortened(line, columns)
        y = first_row_y + index * metrics.row_height
        text_rect = canvas.text(text, (left, y), metrics.font, canvas.theme.text)
        if text != line:
            widgets.add_target(Target(f"printed {index}", text_rect, tip=line, focusable=False))
