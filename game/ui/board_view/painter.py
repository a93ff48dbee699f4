"""Puts the parts of the board's picture in order."""

import math

from game.board import IntArray
from game.state.scene import Ink, Scene
from game.ui.board_view.arrows import draw_arrows, draw_dots, draw_path
from game.ui.board_view.axes import draw_axes
from game.ui.board_view.camera import Lens
from game.ui.board_view.colour_field import ColourField
from game.ui.board_view.markers import BADGE, draw_marks, draw_pieces, draw_tags
from game.ui.board_view.motion import STILL, Motion
from game.ui.board_view.tiles import draw_tiles
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.pieces import badge
from game.ui.drawing.theme import mix

FEW = 60  # a frontier this small would be lost among tiny squares


class BoardPainter:
    def __init__(self) -> None:
        self._field = ColourField()

    def draw(self, canvas: Canvas, lens: Lens, scene: Scene, motion: Motion = STILL) -> None:
        theme = canvas.theme
        self._field.follow(scene)
        draw_axes(canvas, lens)
        canvas.outline(lens.frame, mix(theme.line, theme.quiet, 0.25), canvas.px(1))
        with canvas.clipped(lens.frame):
            if lens.detailed:
                draw_tiles(canvas, lens, scene, motion.growth)
            else:
                self._field.draw(canvas, lens, scene)
        with canvas.clipped(lens.viewport):
            if lens.cell < 4 * canvas.scale:
                size = 6 if len(scene.frontier) <= FEW else 3
                draw_dots(canvas, lens, scene.frontier, theme.wavefront, size)
        overhang = canvas.px(2 * BADGE) if not lens.detailed else 0
        with canvas.clipped(lens.viewport.inflate(overhang, overhang)):
            draw_marks(canvas, lens, scene)
        whole = lens.visible == tuple(slice(0, side) for side in lens.shape)
        margin = canvas.px(20) if whole else 0  # for the crosses on moves that leave the board
        with canvas.clipped(lens.viewport.inflate(margin, margin)):
            if lens.detailed:
                arrows = scene.passing_arrows(lens.visible) if motion.traced == 0 else []
                draw_arrows(canvas, lens, arrows or scene.arrows(lens.visible), motion.growth)
            for path, ink in ((scene.path, Ink.PATH), (scene.mistaken_path, Ink.MISTAKE)):
                draw_path(
                    canvas, lens, path, ink, first=math.floor(len(path) * (1 - motion.traced))
                )
        with canvas.clipped(lens.viewport.inflate(overhang, overhang)):
            draw_pieces(canvas, lens, scene)
            draw_tags(canvas, lens, scene)
            if motion.hopped is not None:
                path = scene.path if len(scene.path) else scene.mistaken_path
                _draw_hop(canvas, lens, path, motion.hopped)


def _draw_hop(canvas: Canvas, lens: Lens, path: IntArray, hopped: float) -> None:
    jump = min(int(hopped), len(path) - 2)
    share = hopped - jump
    eased = share * share * (3 - 2 * share)
    x, y = lens.centre((path[jump] + (path[jump + 1] - path[jump]) * eased).tolist())
    side = max(round(lens.cell * 0.8), canvas.px(BADGE))
    canvas.put(
        badge("source", side, canvas.theme), (x, y - math.sin(share * math.pi) * lens.cell * 0.4)
    )
