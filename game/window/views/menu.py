"""A menu under or over its button. One too tall for the window goes on in a second column."""

from functools import partial
from itertools import product

from pygame import Rect

from game.board import MOVE_SETS, MoveSet
from game.picture.fonts import Face
from game.picture.shapes import RIGHT, Area, Box, Shape, Stamp
from game.picture.stamps import disc, piece, shared
from game.picture.style import Theme
from game.window.action import Action, key_label
from game.window.controls import Target
from game.window.drawing.sprites import icon
from game.window.drawing.text import shortened, width_of
from game.window.popups import Menu, entry_key
from game.window.views.widgets import Widgets, draw_card, draw_thumbnail, fitted

PAD, INDENT, THUMBNAIL, WIDEST_LABEL = 6, 34, 36, 420
MOVES_CELL = 13  # The picture of a move set is five of these a side.

Column = list[tuple[int, Action | str]]


def draw_menu(widgets: Widgets, menu: Menu) -> None:
    window, screen = widgets.window, widgets.canvas.surface.get_rect()
    button = widgets.drawn.places.get(menu.under, Rect(screen.midtop, (0, 0)))
    gap = widgets.canvas.px(5)
    room = Rect(gap, button.bottom + gap, screen.w - 2 * gap, screen.h - button.bottom - 2 * gap)
    opens_up = button.top > room.h
    if opens_up:
        room = Rect(gap, gap, room.w, button.top - 2 * gap)
    widgets = fitted(widgets, room, lambda smaller: _size(smaller, _columns(smaller, menu, room.h)))
    columns, px = _columns(widgets, menu, room.h), widgets.canvas.px
    card = Rect((button.x, room.y), _size(widgets, columns)).clamp(room)
    if opens_up:
        card.bottom = room.bottom
    draw_card(widgets, card, dim=False)
    for key, place in widgets.drawn.places.items():  # One click goes from this menu to another.
        action = window.actions.get(key)
        if action and action.opens_menu and key != menu.under and not place.colliderect(card):
            widgets.add(Target(key, place, partial(action.perform, window), focusable=False))
    x = card.x + px(PAD)
    for column in columns:
        y, width = card.y + px(PAD), _width(widgets, column)
        for number, entry in column:
            rect = Rect(x, y, width, _height(widgets, entry))
            _draw_entry(widgets, entry_key(number), rect, entry)
            y = rect.bottom
        x += width


def _columns(widgets: Widgets, menu: Menu, room: int) -> list[Column]:
    """A heading starts the other column, where there is one. There is never a third."""
    entries: Column = list(enumerate(menu.entries))
    if _size(widgets, [entries])[1] <= room:
        return [entries]
    headings = [number for number, entry in entries[1:] if entry and isinstance(entry, str)]
    middle = (len(entries) + 1) // 2
    cut = min(headings, key=lambda number: abs(number - middle), default=middle)
    return [entries[:cut], entries[cut:]]


def _size(widgets: Widgets, columns: list[Column]) -> tuple[int, int]:
    pad = 2 * widgets.canvas.px(PAD)
    height = max(sum(_height(widgets, entry) for _, entry in column) for column in columns)
    return sum(_width(widgets, column) for column in columns) + pad, height + pad


def _picture_side(entry: Action | str) -> int:
    if isinstance(entry, str):
        return 0
    return 5 * MOVES_CELL if entry.icon in MOVE_SETS else THUMBNAIL if entry.thumbnail else 0


def _height(widgets: Widgets, entry: Action | str) -> int:
    return widgets.canvas.px(max(33 if entry else 11, _picture_side(entry) + 8))


def _indent(entry: Action | str) -> int:
    return INDENT + (side + 12 if (side := _picture_side(entry)) else 0)


def _width(widgets: Widgets, column: Column) -> int:
    canvas = widgets.canvas

    def needed(entry: Action | str) -> int:
        label, aside = _words(widgets, entry)
        extra = width_of(aside, canvas.font(15)) + canvas.px(24) * bool(aside)
        return width_of(label, canvas.font(17)) + extra + canvas.px(_indent(entry) + 14)

    return max((needed(entry) for _, entry in column), default=0)


def _words(widgets: Widgets, entry: Action | str) -> tuple[str, str]:
    """Return the label, and what stands at its right."""
    label, aside = (entry, "") if isinstance(entry, str) else (entry.label, entry.detail)
    if isinstance(entry, Action) and entry.keys:
        aside = key_label(entry.keys[0])
    return shortened(label, widgets.canvas.font(17), widgets.canvas.px(WIDEST_LABEL)), aside


@shared
def _moves_picture(moves: MoveSet, unit: int, theme: Theme) -> Stamp:
    """Draw the piece on a little board, with a dot on each square that it can move to."""
    side = 2 * moves.reach + 1
    cell = 5 * unit // side
    shapes: list[Shape] = [Box(Area(0, 0, side * cell + 1, side * cell + 1), theme.line)]
    for row, col in product(range(side), repeat=2):
        square = Area(col * cell + 1, row * cell + 1, cell - 1, cell - 1)
        shapes.append(Box(square, theme.light_square))
        if (row - moves.reach, col - moves.reach) in moves.steps:
            shapes.append(disc(round(unit * 0.65), theme.accent).at(square.centre))
    board = Stamp(side * cell + 1, side * cell + 1, shapes)
    return board.under(piece(moves.piece, round(unit * 1.75), theme))


def _draw_entry(widgets: Widgets, key: str, rect: Rect, entry: Action | str) -> None:
    canvas, window = widgets.canvas, widgets.window
    theme, px, (label, aside) = canvas.theme, canvas.px, _words(widgets, entry)
    if not entry:
        canvas.fill(Rect(rect.x + px(8), rect.centery, rect.w - px(16), px(1)), theme.line)
    elif isinstance(entry, str):
        canvas.text(
            label, (rect.x + px(12), rect.centery), canvas.font(15, Face.SEMIBOLD), theme.quiet
        )
    else:
        reason = entry.why_not(window)
        if widgets.is_hovered(key, rect) or window.controls.focus == key:
            canvas.box(rect, widgets.shade(key, rect, theme.accent_wash), 7)
        if entry.is_on(window):
            canvas.put(icon("tick", px(20), theme.accent), (rect.x + px(INDENT / 2), rect.centery))
        centre = rect.x + px(INDENT + _picture_side(entry) / 2), rect.centery
        if moves := MOVE_SETS.get(entry.icon):
            canvas.draw([_moves_picture(moves, px(MOVES_CELL), theme).at(centre)])
        if entry.thumbnail:
            draw_thumbnail(canvas, entry.thumbnail, centre, px(THUMBNAIL))
        canvas.text(
            label,
            (rect.x + px(_indent(entry)), rect.centery),
            canvas.font(17),
            theme.faded if reason else theme.text,
        )
        canvas.text(aside, (rect.right - px(12), rect.centery), canvas.font(15), theme.quiet, RIGHT)
        tip = reason or ("" if entry.keys else entry.tip)
        widgets.add(
            Target(key, rect.inflate(-px(4), 0), partial(entry.perform, window), tip=tip), 5
        )
