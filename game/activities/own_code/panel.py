"""Draws a user's source and its values. Text keeps its size: lines wrap, and a file scrolls."""

import math
from dataclasses import replace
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

LIT_LINE = "lit line"  # In `Controls.revealed`, it keeps the lit line in view.
CODE_SIZE = 14
CODE_PITCH = 18
SMALLEST = 12  # Code is never drawn in fewer pixels.
FEWEST_ROWS = 5
MOST_CHARACTERS_COLOURED = 30_000  # Pygments would hold up a frame with more.

VALUE_ROWS = 3
VALUE_PITCH = 21
VALUE_WIDTHS = (60, 36, 22, 12)  # In columns. Long values are cut to each in turn, until all fit.
VALUE_TAB = 4  # A variable starts at a multiple of this, so that few move when one grows.
PRINTED_SHARE = 0.4  # Of the width.
WIDE_CARD = 560  # From this width on, a card has its button beside its words.


class CodeType(NamedTuple):
    """The font of code, with the pixels that a row and a column take."""

    font: Font
    pitch: int
    column: float

    @classmethod
    def on(cls, canvas: Canvas) -> "CodeType":
        font = canvas.font(max(CODE_SIZE, SMALLEST / canvas.scale), Face.CODE)
        return cls(font, round(font.size * CODE_PITCH / CODE_SIZE), font.size * CODE_WIDTH)


def toolbar(widgets: Widgets, block: Toolbar, width: int) -> BlockLayout:
    """Keep as much of the caption as fits beside the buttons."""
    font = widgets.canvas.font(16, Face.SEMIBOLD)
    height_without_caption = buttons(widgets, replace(block, caption=""), width).least
    while " · " in block.caption:
        is_beside = buttons(widgets, block, width).least == height_without_caption
        if is_beside and width_of(block.caption, font) <= width:
            break
        block = replace(block, caption=block.caption.rpartition(" · ")[0])
    return buttons(widgets, block, width)


def finding(widgets: Widgets, block: Finding, width: int) -> BlockLayout:
    """Lay out the card on a bug, with its button beside the words or under them."""
    canvas = widgets.canvas
    action = widgets.window.actions[block.action]
    has_button = not action.why_not(widgets.window)
    button_height = canvas.px(BUTTON_HEIGHT) if has_button else 0
    is_beside = has_button and width > canvas.px(WIDE_CARD)
    room = width - canvas.px(26)
    if is_beside:
        room -= widgets.width(action) + canvas.px(8)

    font = canvas.font(17, Face.MEDIUM)
    lines = wrapped(block.text, font, room)
    words_height = len(lines) * font.line_height
    height = max(words_height, button_height) if is_beside else words_height + button_height

    def draw(rect: Rect) -> None:
        outline = canvas.theme.mistake if block.is_here else None
        canvas.box(rect, canvas.theme.mistake_wash, 10, outline)
        left = rect.x + canvas.px(14)
        top = rect.centery - (words_height if is_beside else height) // 2
        canvas.lines(lines, (left, top), font, canvas.theme.mistake)
        if has_button:
            middle = rect.centery if is_beside else top + words_height + button_height // 2
            left = rect.right - canvas.px(8) - widgets.width(action)
            widgets.row(left, middle, {block.action: action}, action.is_primary)

    return BlockLayout(height + canvas.px(14), draw)


def code_view(widgets: Widgets, block: CodeView, width: int) -> BlockLayout:
    code = _source(widgets, block.source, width)
    gap = widgets.canvas.px(8)
    below = 0
    if block.variables is not None or block.printed is not None:
        below = gap + VALUE_ROWS * widgets.canvas.px(VALUE_PITCH)

    def draw(rect: Rect) -> None:
        code.draw(Rect(rect.x, rect.y, rect.w, rect.h - below))
        strip = Rect(rect.x, rect.bottom - below + gap, rect.w, below - gap)
        if block.printed is not None:
            printed = strip.copy()
            if block.variables is not None:
                printed.w = int(strip.w * PRINTED_SHARE)
                printed.right = strip.right
                strip.w -= printed.w + gap
            _draw_printed(widgets, block.printed, printed)
        if block.variables is not None:
            _draw_variables(widgets, block.variables, strip)

    return BlockLayout(code.least + below, draw, code.stretch)


# The source.


def _source(widgets: Widgets, source: Source, width: int) -> BlockLayout:
    if not source.text.strip():
        return BlockLayout(0, lambda rect: None)
    canvas = widgets.canvas
    code = CodeType.on(canvas)
    digits = len(str(len(listing.lines_of(source.text))))
    gutter = round(code.column * digits) + canvas.px(12)
    columns = int((width - gutter - canvas.px(24)) / code.column)
    rows = listing.rows_of_source(source.text, max(8, columns))
    padding = canvas.px(5)

    def draw(rect: Rect) -> None:
        canvas.box(rect, canvas.theme.code, 10)
        room = max(1, (rect.h - 2 * padding) // code.pitch)
        wanted = listing.row_to_start_at(rows, source, room)
        first = _scrolled(widgets, rect, wanted, len(rows) - room, code.pitch)
        shown, pinned = listing.rows_on_show(rows, source, first, room)
        band = Rect(rect.x + canvas.px(4), rect.y + padding, rect.w - canvas.px(17), code.pitch)
        language = source.language if len(source.text) <= MOST_CHARACTERS_COLOURED else "text"
        coloured = tokens_of("\n".join(listing.lines_of(source.text)), language)
        with canvas.clipped(rect):
            for place, row in enumerate(shown):
                line = coloured[row.line - 1]
                _draw_row(canvas, source, row, line, band.move(0, place * code.pitch), gutter)
            if pinned:  # Lines are left out here.
                rule = Rect(band.x, band.y + pinned * code.pitch, band.w, canvas.px(1))
                canvas.fill(rule, canvas.theme.quiet)

    least = code.pitch * min(len(rows), FEWEST_ROWS)
    return BlockLayout(least + 2 * padding, draw, code.pitch * len(rows) - least)


def _draw_row(
    canvas: Canvas, source: Source, row: ListingRow, line: CodeLine, band: Rect, gutter: int
) -> None:
    code = CodeType.on(canvas)
    edge = Rect(band.x, band.y, canvas.px(3), band.h)
    if row.line == source.fault:
        canvas.fill(band, canvas.theme.mistake_wash)
        canvas.fill(edge, canvas.theme.mistake)
    elif row.line in source.lit:
        canvas.fill(band, canvas.theme.lit)
        canvas.fill(edge, canvas.theme.frontier_edge)
    if row.is_first:
        number_at = band.x + gutter - canvas.px(4), band.centery
        canvas.text(str(row.line), number_at, code.font, canvas.theme.quiet, RIGHT)

    left = band.x + gutter + canvas.px(6)
    lines = listing.lines_of(source.text)
    step = listing.indent_step(source.text)
    depth = min(row.indent, indent_of(lines[row.line - 1]))
    for column in range(0, depth, step):  # A guide for each block, since many a bug is an indent.
        guide = Rect(left + round(column * code.column), band.y, canvas.px(1), band.h)
        canvas.fill(guide, canvas.theme.line)

    tokens = part_of(line, row.start, row.stop)
    if row.is_cut:
        tokens += (Token("…", TokenKind.COMMENT),)
    at = left + row.indent * code.column, band.centery
    canvas.draw(code_line(canvas.style, tokens, at, code.font))


def _scrolled(widgets: Widgets, rect: Rect, first: int, hidden: int, pitch: int) -> int:
    """Return the first row to show. It takes the panel's scrolling, unless the panel needs it."""
    if hidden <= 0:
        return 0
    controls = widgets.window.controls
    drawn = widgets.drawn
    panel_scrolls = drawn.most_scroll > 0
    if not panel_scrolls and controls.revealed != LIT_LINE:
        first = round(controls.scroll / pitch)
    first = min(max(first, 0), hidden)
    if not panel_scrolls:
        drawn.scroll = first * pitch
        drawn.most_scroll = hidden * pitch
        track = rect.inflate(0, -widgets.canvas.px(12)).move(-widgets.canvas.px(20), 0)
        draw_scroll_bar(widgets, track, hidden * pitch, first * pitch)
    return first


# What it holds and what it printed.


def _cell_columns(variable: Variable) -> int:
    return math.ceil((columns_of(str(variable)) + 2) / VALUE_TAB) * VALUE_TAB


def _rows_of_variables(variables: list[Variable], width: int) -> list[list[Variable]]:
    rows = rows_of(list(map(_cell_columns, variables)), width, 0)
    return [[variables[index] for index in row] for row in rows]


def _fitted(variables: tuple[Variable, ...], width: int) -> tuple[list[Variable], list[Variable]]:
    """Return the variables to show, with long values cut, and those for which there is no room."""
    for longest in VALUE_WIDTHS:
        shown = []
        for each in variables:
            room = max(longest, VALUE_WIDTHS[1]) if each.is_changed else longest
            room = min(room, width - len(each.name) - len(" =   "))
            shown.append(each._replace(value=shortened(each.value, room)))
        if len(_rows_of_variables(shown, width)) <= VALUE_ROWS:
            return shown, []

    def importance(each: Variable) -> tuple[bool, bool, bool, int]:
        is_constant = each.name.isupper()
        return each.is_changed, each.is_named, not is_constant, -len(each.value)

    hidden = []
    count = Variable("+99", "", False, False)  # It takes the room of "+99 more".
    for spare in sorted(shown, key=importance):
        if len(_rows_of_variables([*shown, count], width)) > VALUE_ROWS:
            shown.remove(spare)
            hidden.append(spare)
    return shown, hidden


def _draw_variables(widgets: Widgets, variables: tuple[Variable, ...], area: Rect) -> None:
    canvas = widgets.canvas
    code = CodeType.on(canvas)
    width = max(VALUE_TAB, int(area.w / code.column))
    pitch = area.h // VALUE_ROWS
    shown, hidden = _fitted(variables, width)
    in_full = {each.name: str(each) for each in variables}
    for place, row in enumerate(_rows_of_variables(shown, width)):
        left = float(area.x)
        for each in row:
            cell_width = (columns_of(str(each)) + 1) * code.column
            cell = Rect(left, area.y + place * pitch, cell_width, pitch - canvas.px(1))
            if each.is_changed:
                canvas.box(cell, canvas.theme.lit, 5, canvas.theme.frontier_edge)
            at = cell.x + code.column / 2, cell.centery
            name = canvas.text(f"{each.name} = ", at, code.font, canvas.theme.quiet)
            canvas.text(each.value, name.midright, code.font, canvas.theme.text)
            tip = "" if in_full[each.name] == str(each) else in_full[each.name]
            widgets.add(Target(f"variable {each.name}", cell, tip=tip, focusable=False))
            left += _cell_columns(each) * code.column
    if hidden:
        corner = area.right, area.bottom - pitch / 2
        label = f"+{len(hidden)} more"
        more = canvas.text(label, corner, canvas.font(14), canvas.theme.quiet, RIGHT)
        tip = "; ".join(in_full[each.name] for each in hidden)
        widgets.add(Target("more", more, tip=tip, focusable=False))


def _draw_printed(widgets: Widgets, printed: str, box: Rect) -> None:
    canvas = widgets.canvas
    code = CodeType.on(canvas)
    canvas.box(box, canvas.theme.panel, 10, canvas.theme.line)
    top = box.centery - code.pitch * (VALUE_ROWS - 1) / 2
    label_font = canvas.font(14, Face.SEMIBOLD)
    label = canvas.text("Printed", (box.x + canvas.px(10), top), label_font, canvas.theme.quiet)
    left = label.right + canvas.px(10)
    width = int((box.right - left) / code.column) - 1
    for place, line in enumerate(printed.splitlines()[-VALUE_ROWS:]):
        text = shortened(line, width)
        drawn = canvas.text(text, (left, top + place * code.pitch), code.font, canvas.theme.text)
        if text != line:
            widgets.add(Target(f"printed {place}", drawn, tip=line, focusable=False))
