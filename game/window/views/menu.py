"""A menu under or over its button. One too tall for the window goes on in a second column."""

from functools import partial
from itertools import product

from pygame import Rect

from game.board import MOVE_SETS, MoveSet
from game.picture.fonts import Face
from game.picture.graphics import cached_graphic, disc, icon, piece
from game.picture.shapes import RIGHT, Area, Box, Graphic, Shape
from game.picture.style import Theme
from game.window.action import Action, key_label
from game.window.controls import Target
from game.window.drawing.text import shortened, width_of
from game.window.popups import SEPARATOR, Menu, entry_key
from game.window.views.widgets import Widgets, draw_popup_card, draw_thumbnail, scaled_to_fit

PAD = 6
INDENT = 34  # Room for a tick.
ENTRY_HEIGHT = 33
RULE_HEIGHT = 11
THUMBNAIL = 36
WIDEST_LABEL = 420
MOVES_SQUARE = 13  # The picture of a move set is five of these a side.

MenuColumn = list[tuple[int, Action | str]]  # Each entry, with its number in the menu.


def draw_menu(widgets: Widgets, menu: Menu) -> None:
    """Draw a menu under its button, or above the button if there is more room there."""
    screen = widgets.canvas.surface.get_rect()
    top_centre = Rect(screen.midtop, (0, 0))  # The menu opens here if its button is hidden.
    button = widgets.drawn.rects_under_popup.get(menu.button_key, top_centre)
    gap = widgets.canvas.px(5)
    room = Rect(gap, button.bottom + gap, screen.w - 2 * gap, screen.h - button.bottom - 2 * gap)
    opens_up = button.top > room.h  # There is more room above the button than below it.
    if opens_up:
        room = Rect(gap, gap, room.w, button.top - 2 * gap)

    def size_with(scaled_widgets: Widgets) -> tuple[int, int]:
        return _size(scaled_widgets, _columns(scaled_widgets, menu, room.h))

    widgets = scaled_to_fit(widgets, room, size_with)
    card = Rect((button.x, room.y), size_with(widgets)).clamp(room)
    if opens_up:
        card.bottom = room.bottom

    draw_popup_card(widgets, card)
    _keep_menu_buttons_working(widgets, menu, card)  # so that one click opens another menu
    _draw_columns(widgets, _columns(widgets, menu, room.h), card)


def _keep_menu_buttons_working(widgets: Widgets, menu: Menu, card: Rect) -> None:
    """Let one click go from this menu to another, although a popup disables all other targets."""
    for key, place in widgets.drawn.rects_under_popup.items():
        action = widgets.window.actions.get(key)
        is_uncovered = key != menu.button_key and not place.colliderect(card)
        if action and action.opens_menu and is_uncovered:
            press = partial(action.perform, widgets.window)
            widgets.add_target(Target(key, place, press, focusable=False))


def _draw_columns(widgets: Widgets, columns: list[MenuColumn], card: Rect) -> None:
    """Draw the menu's headings and entries, column by column."""
    pad = widgets.canvas.px(PAD)
    x = card.x + pad
    for column in columns:
        y = card.y + pad
        width = _width(widgets, column)
        for number, entry in column:
            rect = Rect(x, y, width, _height(widgets, entry))
            if isinstance(entry, str):
                _draw_heading(widgets, rect, entry)
            else:
                _draw_entry(widgets, entry_key(number), rect, entry)
            y = rect.bottom
        x += width


def _columns(widgets: Widgets, menu: Menu, max_height: int) -> list[MenuColumn]:
    """Return one column, or two if one is too tall. They split at the heading nearest halfway."""
    entries: MenuColumn = list(enumerate(menu.entries))
    _, height = _size(widgets, [entries])
    if height <= max_height:
        return [entries]
    headings = [number for number, entry in entries[1:] if entry and isinstance(entry, str)]
    middle = (len(entries) + 1) // 2
    cut = min(headings, key=lambda number: abs(number - middle), default=middle)
    return [entries[:cut], entries[cut:]]


def _size(widgets: Widgets, columns: list[MenuColumn]) -> tuple[int, int]:
    pad = 2 * widgets.canvas.px(PAD)
    height = max(sum(_height(widgets, entry) for _, entry in column) for column in columns)
    return sum(_width(widgets, column) for column in columns) + pad, height + pad


def _picture_side(entry: Action | str) -> int:
    if isinstance(entry, str):
        return 0
    if entry.icon in MOVE_SETS:
        return 5 * MOVES_SQUARE
    if entry.thumbnail:
        return THUMBNAIL
    return 0


def _height(widgets: Widgets, entry: Action | str) -> int:
    if entry == SEPARATOR:
        return widgets.canvas.px(RULE_HEIGHT)
    return widgets.canvas.px(max(ENTRY_HEIGHT, _picture_side(entry) + 8))


def _indent(entry: Action | str) -> int:
    if side := _picture_side(entry):
        return INDENT + side + 12
    return INDENT


def _width(widgets: Widgets, column: MenuColumn) -> int:
    canvas = widgets.canvas

    def needed(entry: Action | str) -> int:
        width = width_of(_label(widgets, entry), canvas.font(17)) + canvas.px(_indent(entry) + 14)
        if right_text := _right_text(entry):
            width += canvas.px(24) + width_of(right_text, canvas.font(15))
        return width

    return max((needed(entry) for _, entry in column), default=0)


def _label(widgets: Widgets, entry: Action | str) -> str:
    label = entry if isinstance(entry, str) else entry.label
    return shortened(label, widgets.canvas.font(17), widgets.canvas.px(WIDEST_LABEL))


def _right_text(entry: Action | str) -> str:
    if isinstance(entry, str):
        return ""
    if entry.keys:
        return key_label(entry.keys[0])
    return entry.detail


@cached_graphic
def _moves_picture(moves: MoveSet, unit: int, theme: Theme) -> Graphic:
    """Return a small board, about 5 `unit`s wide, with a piece and a dot on each of its moves."""
    count = 2 * moves.reach + 1  # squares along a side
    square_side = 5 * unit // count
    board_side = count * square_side + 1
    shapes: list[Shape] = [Box(Area(0, 0, board_side, board_side), theme.line)]
    for row, col in product(range(count), repeat=2):
        left = col * square_side + 1  # The box behind shows through as grid lines of 1 pixel.
        top = row * square_side + 1
        square = Area(left, top, square_side - 1, square_side - 1)
        shapes.append(Box(square, theme.light_square))
        offset_from_piece = row - moves.reach, col - moves.reach  # The piece is in the middle.
        if offset_from_piece in moves.deltas:
            shapes.append(disc(round(unit * 0.65), theme.accent).at(square.centre))
    board = Graphic(board_side, board_side, shapes)
    piece_side = round(unit * 1.75)
    return board.with_on_top(piece(moves.piece, piece_side, theme))  # The piece is drawn on top.


def _draw_heading(widgets: Widgets, rect: Rect, heading: str) -> None:
    canvas = widgets.canvas
    if heading == SEPARATOR:
        line = Rect(rect.x + canvas.px(8), rect.centery, rect.w - canvas.px(16), canvas.px(1))
        canvas.fill(line, canvas.theme.line)
    else:
        at = rect.x + canvas.px(12), rect.centery
        font = canvas.font(15, Face.SEMIBOLD)
        canvas.text(_label(widgets, heading), at, font, canvas.theme.quiet)


def _draw_entry(widgets: Widgets, name: str, rect: Rect, entry: Action) -> None:
    """Draw an entry's highlight, tick, picture, label and shortcut, and make it clickable."""
    canvas = widgets.canvas
    window = widgets.window
    theme = canvas.theme
    if widgets.is_hovered(name, rect) or window.controls.focus == name:
        canvas.box(rect, widgets.hover_colour(name, rect, theme.accent_wash), radius=7)
    if entry.is_on(window):
        tick = icon("tick", canvas.px(20), theme.accent)
        canvas.put(tick, (rect.x + canvas.px(INDENT / 2), rect.centery))
    picture_centre = rect.x + canvas.px(INDENT + _picture_side(entry) / 2), rect.centery
    if moves := MOVE_SETS.get(entry.icon):  # In the Moves menu, an icon is the name of a move set.
        canvas.put(_moves_picture(moves, canvas.px(MOVES_SQUARE), theme), picture_centre)
    if entry.thumbnail:
        draw_thumbnail(canvas, entry.thumbnail, picture_centre, canvas.px(THUMBNAIL))

    why_disabled = entry.why_not(window)
    colour = theme.faded if why_disabled else theme.text
    left = rect.x + canvas.px(_indent(entry))
    right = rect.right - canvas.px(12)
    canvas.text(_label(widgets, entry), (left, rect.centery), canvas.font(17), colour)
    canvas.text(_right_text(entry), (right, rect.centery), canvas.font(15), theme.quiet, RIGHT)

    # If an action has a shortcut, the Help page lists its tip, so the menu doesn't repeat it.
    has_shortcut = bool(entry.keys)
    tip = why_disabled or ("" if has_shortcut else entry.tip)
    press = partial(entry.perform, window)
    widgets.add_target(Target(name, rect.inflate(-canvas.px(4), 0), press, tip=tip), radius=5)
