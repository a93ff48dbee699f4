"""Draws a user's source and its values. Text keeps its size: lines wrap, and a file scrolls."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from pygame import Rect

from game.activities.own_code.blocks import Finding, Source, Variable, Workbench
from game.picture.fonts import Face, Font
from game.picture.ruler import CODE_WIDTH, columns
from game.picture.shapes import CENTRE, RIGHT
from game.picture.style import rows_of
from game.runs.report import Queue
from game.window.controls import Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import width_of, wrapped
from game.window.views.blocks import CAPTION, BlockLayout, draw_caption
from game.window.views.widgets import HEIGHT, Widgets, draw_scroll_bar

LIT_LINE = "lit line"  # This goes in `Controls.revealed`, to keep the lit line in view.
SIZE, PITCH = 14, 19
SMALLEST = 12  # Code is never drawn in fewer pixels.
FEWEST_ROWS = 5
MOST_ROWS_A_LINE = 4
TAB = 4
PRINTED_ROWS = 2
LONGEST_CALL = 2000  # No more characters of it could be seen.
BUTTON_ROOM = 176
STACK_WIDTH, PLATE = 150, 24


class SourceRow(NamedTuple):
    line: int  # It counts from 1.
    text: str
    is_first: bool


@lru_cache(maxsize=4)
def rows_of_source(text: str, width: int) -> list[SourceRow]:
    """Return the source with half the indent, in rows of up to `width` columns."""
    rows = []
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        line = line.rstrip().expandtabs(TAB)
        rest = line.lstrip()
        indent = min((len(line) - len(rest)) // 2, width // 2)
        for place in range(MOST_ROWS_A_LINE):
            margin = indent + 3 * bool(place)  # No line of code starts at such an odd place.
            cut = _fitting(rest, max(2, width - margin))
            part, rest = rest[:cut], rest[cut:].lstrip()
            if rest and place == MOST_ROWS_A_LINE - 1:
                part = part[:-1] + "…"
            rows.append(SourceRow(number, " " * margin + part, place == 0))
            if not rest:
                break
    return rows


def _fitting(text: str, width: int) -> int:
    """Return how many characters go on this row. It ends at a space or comma, in few brackets."""
    count = min(len(text), width)
    if not text[:count].isascii():
        while sum(map(columns, text[:count])) > width:
            count -= 1
    if count == len(text):
        return count
    depths = [0, *accumulate((char in "([{") - (char in ")]}") for char in text[:count])]
    ends = range(count, max(1, count // 2) - 1, -1)
    breaks = [end for end in ends if text[end] == " " or text[end - 1] == ","]
    return min(breaks, key=depths.__getitem__, default=count)


def _code_font(canvas: Canvas) -> tuple[Font, int]:
    """Return the font of code, and the distance from one row to the next."""
    font = canvas.font(max(SIZE, SMALLEST / canvas.scale), Face.CODE)
    return font, round(font.size * PITCH / SIZE)


def source(widgets: Widgets, block: Source, width: int) -> BlockLayout:
    canvas, px, theme = widgets.canvas, widgets.canvas.px, widgets.canvas.theme
    if not block.text.strip():
        return BlockLayout(0, lambda rect: None)
    font, pitch = _code_font(canvas)
    column = font.size * CODE_WIDTH
    gutter = round(column * len(str(block.text.count("\n") + 1))) + px(11)
    rows = rows_of_source(block.text, max(8, int((width - gutter - px(24)) / column)))
    caption = block.caption
    while " · " in caption and width_of(caption, canvas.font(16, Face.SEMIBOLD)) > width:
        caption = caption.rpartition(" · ")[0]

    def draw(rect: Rect) -> None:
        rect = draw_caption(canvas, caption, rect)
        canvas.box(rect, theme.code, 10)
        room = max(1, (rect.h - px(10)) // pitch)
        first = _scrolled(widgets, rect, _first_row(rows, block, room), len(rows) - room, pitch)
        with canvas.clipped(rect):
            for place, (line, text, is_first) in enumerate(rows[first : first + room]):
                row = Rect(rect.x + px(4), rect.y + px(5) + place * pitch, rect.w - px(17), pitch)
                is_fault = line == block.fault
                if is_fault or line in block.lit:
                    canvas.fill(row, theme.mistake_wash if is_fault else theme.lit)
                    edge = theme.mistake if is_fault else theme.frontier_edge
                    canvas.fill(Rect(row.x, row.y, px(3), row.h), edge)
                at = rect.x + gutter, row.centery
                canvas.text(str(line) if is_first else "…", at, font, theme.quiet, RIGHT)
                ink = theme.mistake if is_fault else theme.text
                canvas.text(text, (rect.x + gutter + px(10), row.centery), font, ink)

    least = pitch * min(len(rows), FEWEST_ROWS)
    return BlockLayout(px(CAPTION) + least + px(10), draw, pitch * len(rows) - least)


def _first_row(rows: list[SourceRow], block: Source, room: int) -> int:
    """Return where the view starts by itself: at the function if that shows what is lit."""
    if block.fault:
        return bisect_left(rows, block.fault, key=lambda row: row.line) - room * 2 // 3
    lit = block.lit
    home = max(0, bisect_left(rows, block.start, key=lambda row: row.line) - 1)
    if not lit:
        return home
    top = bisect_left(rows, min(lit), key=lambda row: row.line)
    end = bisect_right(rows, max(lit), key=lambda row: row.line)
    if end - top > room:  # It called a function far away, so go by where it began.
        return bisect_left(rows, lit[0], key=lambda row: row.line)
    if home <= top and end <= home + room:
        return home
    # It moves by half pages, so that a loop's lines stay still while it goes round.
    half = max(1, room // 2)
    paged = ((top + end) // 2 - room // 4) // half * half
    return min(max(paged, end - room), top)


def _scrolled(widgets: Widgets, rect: Rect, first: int, hidden: int, pitch: int) -> int:
    """Return the first row to show. It takes the panel's scrolling, unless the panel needs it."""
    controls, drawn = widgets.window.controls, widgets.drawn
    if hidden <= 0:
        return 0
    if drawn.most_scroll:
        return min(max(first, 0), hidden)
    if controls.revealed != LIT_LINE:
        first = round(controls.scroll / pitch)
    first = min(max(first, 0), hidden)
    drawn.scroll, drawn.most_scroll = first * pitch, hidden * pitch
    track = rect.inflate(0, -widgets.canvas.px(12)).move(-widgets.canvas.px(20), 0)
    draw_scroll_bar(widgets, track, hidden * pitch, first * pitch)
    return first


def finding(widgets: Widgets, block: Finding, width: int) -> BlockLayout:
    canvas, px, theme = widgets.canvas, widgets.canvas.px, widgets.canvas.theme
    font, action = canvas.font(17, Face.MEDIUM), widgets.window.actions[block.action]
    is_beside = width > 3 * px(BUTTON_ROOM)  # In a narrow panel the button goes below the words.
    lines = wrapped(block.text, font, width - px(BUTTON_ROOM if is_beside else 0) - px(28))
    small = canvas.font(14)
    note = wrapped(block.note, small, width - px(28)) if is_beside else ()
    words, button = len(lines) * font.line_height, px(HEIGHT + 4)
    head = max(words, button) if is_beside else words + button

    def draw(rect: Rect) -> None:
        wash = theme.mistake_wash if block.is_here else theme.code
        canvas.box(rect, wash, 10, theme.mistake if block.is_here else theme.line)
        left, top = rect.x + px(14), rect.y + px(7)
        canvas.lines(lines, (left, top + (head - words) // 2 * is_beside), font, theme.mistake)
        canvas.lines(note, (left, top + head), small, theme.quiet)
        if not action.why_not(widgets.window):
            middle = top + (head // 2 if is_beside else head - button // 2)
            left = rect.right - px(10) - widgets.width(action)
            widgets.row(left, middle, {block.action: action}, action.is_primary)

    return BlockLayout(head + len(note) * small.line_height + px(14), draw)


def workbench(widgets: Widgets, block: Workbench, width: int) -> BlockLayout:
    canvas, px = widgets.canvas, widgets.canvas.px
    side = int(width * (0.45 if block.call else 0.36)) if block.caption else 0
    side = side or px(STACK_WIDTH) * bool(block.stack)
    main = width - side - px(12) * bool(side)
    code = source(widgets, block.source, main)
    console = 0 if block.printed is None else PRINTED_ROWS * _code_font(canvas)[1] + px(16)

    def draw(rect: Rect) -> None:
        code.draw(Rect(rect.x, rect.y, main, rect.h - console))
        if block.printed is not None:
            box = Rect(rect.x, rect.bottom - console + px(6), main, console - px(6))
            _draw_printed(canvas, block.printed, box)
        area = Rect(rect.right - side, rect.y, side, rect.h)
        if block.stack:
            height = px(CAPTION + 10) + block.stack.rows * px(PLATE)
            height = min(height, rect.h // 2) if block.caption else rect.h
            cup = Rect(area.x, area.bottom - height, side, height)
            _draw_stack(canvas, block.stack, block.taken, cup)
            area.h -= height + px(6)
        if block.caption:
            area = draw_caption(canvas, block.caption, area)
            canvas.box(area, canvas.theme.code, 10)
            area = area.inflate(-px(10), -px(10))
            _draw_variables(widgets, block.variables, area)
            _draw_call(canvas, block.call, area)

    # The variables and the stack can use any height, even beside a short file.
    least = max(code.least + console, px(CAPTION + 6 * PLATE) * bool(block.stack))
    return BlockLayout(least, draw, widgets.window.layout.panel.h if side else code.stretch)


def _cut_to(text: str, font: Font, room: int) -> str:
    if width_of(text, font) <= room:
        return text
    widths = [*accumulate(map(columns, text))]
    return text[: bisect_right(widths, room / (font.size * CODE_WIDTH) - 1)] + "…"


def _draw_printed(canvas: Canvas, printed: str, box: Rect) -> None:
    (font, pitch), px, theme = _code_font(canvas), canvas.px, canvas.theme
    canvas.box(box, theme.panel, 10, theme.line)
    top, label_font = box.y + px(5) + pitch // 2, canvas.font(14, Face.SEMIBOLD)
    left = canvas.text("Printed", (box.x + px(10), top), label_font, theme.quiet).right + px(12)
    for place, line in enumerate(printed.splitlines()[-PRINTED_ROWS:]):
        text = _cut_to(line, font, box.right - left - px(8))
        canvas.text(text, (left, top + place * pitch), font, theme.text)


def _draw_call(canvas: Canvas, call: str, area: Rect) -> None:
    font, pitch = _code_font(canvas)
    width = max(8, int((area.w - canvas.px(10)) / (font.size * CODE_WIDTH)))
    rows, room = [row.text for row in rows_of_source(call[:LONGEST_CALL], width)], area.h // pitch
    for place, text in enumerate(rows if len(rows) <= room else [*rows[: room - 1], "…"]):
        at = area.x + canvas.px(5), area.y + (place + 0.5) * pitch
        canvas.text(text, at, font, canvas.theme.text)


def _draw_variables(widgets: Widgets, variables: tuple[Variable, ...], area: Rect) -> None:
    """Where they don't all fit, those that the line uses stay, and long constants go first."""
    canvas, theme, pad = widgets.canvas, widgets.canvas.theme, widgets.canvas.px(5)
    font, pitch = _code_font(canvas)
    pitch += canvas.px(2)

    def width(each: Variable) -> int:
        return min(area.w, max(area.w // 3, width_of(str(each), font) + 3 * pad))

    def in_rows(shown: list[Variable]) -> Iterator[list[Variable]]:
        for _, born_together in groupby(shown, lambda each: each.born):
            group = list(born_together)
            yield from (
                [group[at] for at in row] for row in rows_of([*map(width, group)], area.w, 0)
            )

    shown = list(variables)
    spare = sorted(
        variables, key=lambda e: (e.is_changed, e.is_named, not e.name.isupper(), -width(e))
    )
    hidden: list[Variable] = []
    while len(rows := list(in_rows(shown))) + bool(hidden) > area.h // pitch and spare:
        hidden.append(spare.pop(0))
        shown.remove(hidden[-1])
    # A long value runs on to a second row, if there is room for each of them to.
    long = sum(width(each) == area.w for each in shown)
    is_roomy = not hidden and len(rows) + long <= area.h // pitch
    top = area.y
    for row in rows:
        left, height = area.x, pitch * (2 if is_roomy and width(row[0]) == area.w else 1)
        for each in row:
            cell = Rect(left, top, width(each) - pad // 2, height - canvas.px(2))
            if each.is_changed:
                canvas.box(cell, theme.lit, 5, theme.frontier_edge)
            text, split = _cut_to(str(each), font, cell.w - 2 * pad), len(each.name) + 3
            if height > pitch and text != str(each):
                text, rest = (
                    text[:-1],
                    _cut_to(f"  {str(each)[len(text) - 1 :]}", font, cell.w - 2 * pad),
                )
                canvas.text(rest, (left + pad, top + pitch * 1.5 - 1), font, theme.text)
            name = canvas.text(text[:split], (left + pad, top + pitch / 2 - 1), font, theme.quiet)
            canvas.text(text[split:] or " ", name.midright, font, theme.text)
            tip = str(each) if text != str(each) else ""
            widgets.add(Target(f"variable {each.name}", cell, tip=tip, focusable=False))
            left += width(each)
        top += height
    if hidden:
        at = area.x + pad, top + pitch / 2
        more = canvas.text(f"+{len(hidden)} more", at, canvas.font(14), theme.quiet)
        widgets.add(Target("more", more, tip="; ".join(map(str, hidden)), focusable=False))


def _draw_stack(canvas: Canvas, stack: Queue, taken: str, area: Rect) -> None:
    """Draw plates in a cup that is open at the top. One that was just taken hovers over them."""
    px, theme, font = canvas.px, canvas.theme, _code_font(canvas)[0]
    cup = draw_caption(canvas, f"{stack.caption}, newest on top", area)
    with canvas.clipped(cup):
        rounded_below = Rect(cup.x, cup.y - px(12), cup.w, cup.h + px(12))
        canvas.box(rounded_below, theme.quiet, 12)
        canvas.box(rounded_below.inflate(-2 * px(2), -2 * px(2)), theme.code, 10)
    entries = [text for part in stack.parts for text, _ in part.front]
    size = sum(part.size for part in stack.parts)
    room = max(2, (cup.h - px(10)) // px(PLATE) - bool(taken))
    entries = entries if size <= min(room, len(entries)) else entries[: room - 1]
    plates = [(f"took {taken}", theme.lit, theme.text)] * bool(taken)
    plates += [(text, theme.frontier, theme.on_frontier) for text in entries]
    if below := size - len(entries):
        plates.append((f"+{below:,} below", theme.well, theme.quiet))
    for height, (text, face, ink) in enumerate(reversed(plates), 1):
        lift = px(4) if taken and height == len(plates) else 0
        top = cup.bottom - px(4) - height * px(PLATE) - lift
        plate = Rect(cup.x + px(7), top, cup.w - px(14), px(PLATE - 3))
        canvas.box(plate, face, 5, theme.frontier_edge if face == theme.frontier else None)
        canvas.text(_cut_to(text, font, plate.w - px(6)), plate.center, font, ink, CENTRE)
