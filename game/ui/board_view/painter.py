"""Puts the parts of the board's picture in order."""

import math

from game.board import IntArray
from game.picture.motion import STILL, Motion
from game.picture.theme import mix
from game.state.scene import Ink, Scene
from game.ui.board_view.arrows import draw_arrows, draw_dots, draw_path
from game.ui.board_view.axes import draw_axes
from game.ui.board_view.camera import Projection
from game.ui.board_view.colour_field import ColourField
from game.ui.board_view.markers import BADGE, draw_marks, draw_pieces, draw_tags
from game.ui.board_view.tiles import draw_tiles
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.pieces import badge

FEW = 60  # a frontier this small would be lost among tiny squares


class BoardPainter:
    def __init__(self) -> None:
        self._field = ColourField()

    def draw(
        self, canvas: Canvas, projection: Projection, scene: Scene, motion: Motion = STILL
    ) -> None:
        theme = canvas.theme
        self._field.follow(scene)
        draw_axes(canvas, projection)
        canvas.outline(projection.frame, mix(theme.line, theme.quiet, 0.25), canvas.px(1))
        with canvas.clipped(projection.frame):
            if projection.detailed:
                draw_tiles(canvas, projection, scene, motion.growth)
            else:
                self._field.draw(canvas, projection, scene)
        with canvas.clipped(projection.viewport):
            if projection.cell < 4 * canvas.scale:
                size = 6 if len(scene.frontier) <= FEW else 3
                draw_dots(canvas, projection, scene.frontier, theme.wavefront, size)
        overhang = canvas.px(2 * BADGE) if not projection.detailed else 0
        with canvas.clipped(projection.viewport.inflate(overhang, overhang)):
            draw_marks(canvas, projection, scene)
        whole = projection.visible == tuple(slice(0, side) for side in projection.shape)
        margin = canvas.px(20) if whole else 0  # for the crosses on moves that leave the board
        with canvas.clipped(projection.viewport.inflate(margin, margin)):
            if projection.detailed:
                arrows = scene.passing_arrows(projection.visible) if motion.traced == 0 else []
                draw_arrows(
                    canvas, projection, arrows or scene.arrows(projection.visible), motion.growth
                )
            for path, ink in ((scene.path, Ink.PATH), (scene.mistaken_path, Ink.MISTAKE)):
                draw_path(
                    canvas, projection, path, ink, first=math.floor(len(path) * (1 - motion.traced))
                )
        with canvas.clipped(projection.viewport.inflate(overhang, overhang)):
            draw_pieces(canvas, projection, scene)
            draw_tags(canvas, projection, scene)
            if motion.hopped is not None:
                path = scene.path if len(scene.path) else scene.mistaken_path
                _draw_hop(canvas, projection, path, motion.hopped)


def _draw_hop(canvas: Canvas, projection: Projection, path: IntArray, hopped: float) -> None:
    jump = min(int(hopped), len(path) - 2)
    share = hopped - jump
    eased = share * share * (3 - 2 * share)
    x, y = projection.centre((path[jump] + (path[jump + 1] - path[jump]) * eased).tolist())
    side = max(round(projection.cell * 0.8), canvas.px(BADGE))
    canvas.put(
        badge("source", side, canvas.theme),
        (x, y - math.sin(share * math.pi) * projection.cell * 0.4),
    )
