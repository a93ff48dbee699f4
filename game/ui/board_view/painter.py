"""The board's shapes, drawn on a canvas."""

from pygame import Rect

from game.picture.board import board_shapes
from game.picture.colour_field import ColourField
from game.picture.motion import Motion
from game.state.scene import Scene
from game.ui.board_view.camera import Projection
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.kept import KeptPixels


class BoardPainter:
    """A far-off board is slow to draw, so its colours and its pixels are kept between frames."""

    def __init__(self) -> None:
        self._field = ColourField()
        self._pixels = KeptPixels()

    def draw(
        self, canvas: Canvas, area: Rect, projection: Projection, scene: Scene, motion: Motion
    ) -> None:
        """`area` holds the whole picture, and nothing else yet."""

        def paint() -> None:
            canvas.draw(board_shapes(canvas.style, projection, scene, motion, self._field))

        if projection.detailed:
            self._pixels = KeptPixels()  # which lets go of the last scene
            paint()
        else:
            look = scene, projection, motion, canvas.style
            self._pixels.draw(canvas.surface, area, look, paint)
