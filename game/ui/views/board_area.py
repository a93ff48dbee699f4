"""The panes, each with its board, and the buttons that zoom them."""

from dataclasses import replace

from pygame import Rect

from game.board import Board
from game.picture.close_ups import close_ups, without_tags
from game.picture.markers import signposts
from game.picture.motion import STILL
from game.picture.tones import ink_of
from game.state.race import Race
from game.ui.commands.menus import MENUS, SIDE_MENUS
from game.ui.commands.table import GROUPS
from game.ui.controls import BOARD, Target
from game.ui.drawing.canvas import RIGHT
from game.ui.drawing.render import rect_of
from game.ui.drawing.text import Face, shrunk_to_fit
from game.ui.input.gestures import LiftKnight
from game.ui.layout import AXES_TOP, GAP
from game.ui.views.widgets import HEIGHT, Widgets

LONG_SIDE = 32


def has_zoom_buttons(board: Board) -> bool:
    """A small board has them only while it is zoomed, and then on top of it."""
    return max(board.shape) > LONG_SIDE


def draw_board_area(widgets: Widgets) -> None:
    canvas, window = widgets.canvas, widgets.window
    session, area = window.session, window.layout.boards
    widgets.drawn.targets.append(Target(BOARD, area.inflate(canvas.px(24), canvas.px(10))))
    for pane, place in zip(window.panes.each, window.layout.panes, strict=True):
        projection = window.projection_in(pane.side)
        motion = pane.motion(session) if window.settings.motion else STILL
        scene = pane.scene(session)
        near = [] if session.playback.playing else [*close_ups(canvas.style, projection, scene)]
        if near:
            scene = without_tags(scene, [close_up.square for close_up in near])
        if isinstance(window.gesture, LiftKnight):
            motion = replace(motion, carried=window.gesture.at)
        overhang = canvas.px(GAP)  # of a piece on the last row or col
        whole = Rect(place.area.topleft, (place.area.w + overhang, place.area.h + overhang))
        whole.union_ip(place.viewport.move(0, -canvas.px(AXES_TOP + 3)))  # and of the col numbers
        pane.painter.draw(canvas, whole, projection, scene, motion)
        with canvas.clipped(projection.viewport):
            knight = pane.scene(session).knight
            canvas.draw(signposts(canvas.style, projection, replace(session.board, source=knight)))
        for close_up in near:
            canvas.draw(close_up.shapes)
            # So that a click on it doesn't edit the squares that it hides.
            widgets.add(Target("close-up", rect_of(close_up.card), focusable=False))
        if isinstance(session.run, Race):
            _draw_heading(widgets, place.heading, session.run, pane.side)
    if not widgets.put_away and (has_zoom_buttons(session.board) or window.panes.camera.zoom > 1):
        strip = Rect(area.x, 0, area.w, canvas.px(HEIGHT * 0.9))
        strip.bottom = area.bottom
        inset = 0 if has_zoom_buttons(session.board) else canvas.px(8)
        _draw_zoom(widgets.scaled(canvas.scale * 0.9), strip.move(-inset, -inset))


def _draw_heading(widgets: Widgets, rect: Rect, race: Race, side: int) -> None:
    """The method's name, which opens a menu of the others, and how it is doing."""
    canvas, playback, key = widgets.canvas, widgets.window.session.playback, SIDE_MENUS[side]
    menu = {key: replace(MENUS[key], label=race.sides[side].method.label)}
    middle = rect.y + canvas.px(HEIGHT) // 2
    widgets.row(rect.x, middle, menu)
    if widgets.put_away:
        font = shrunk_to_fit(menu[key].label, canvas.font(22, Face.BOLD), widgets.row_width(menu))
        canvas.text(menu[key].label, (rect.x, middle), font, canvas.theme.text)
    if playback.ready:
        taken, result, tone = race.standing(race.sides[side], playback.position)
        text = f"{taken:,} taken · {result}" if result else f"{taken:,} taken"
        room = rect.w - widgets.row_width(menu) - canvas.px(10)
        font = shrunk_to_fit(text, canvas.font(22, Face.BOLD), room)
        canvas.text(text, (rect.right, middle), font, ink_of(canvas.theme, tone), RIGHT)


def _draw_zoom(widgets: Widgets, strip: Rect) -> None:
    canvas, actions, projection = widgets.canvas, GROUPS["zoom"], widgets.window.projection_in(0)
    left = max(strip.x, strip.right - widgets.row_width(actions))
    widgets.row(left, strip.centery, actions)
    room = left - projection.viewport.x - canvas.px(8)
    if projection.brush > 1 and room > canvas.px(120):
        text = f"Brush: {projection.brush} squares"
        font = shrunk_to_fit(text, canvas.font(16), room)
        canvas.text(text, (projection.viewport.x, strip.centery), font, canvas.theme.quiet)
