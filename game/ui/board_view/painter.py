"""The board's shapes, drawn on a canvas."""

from collections.abc import Iterable

from pygame import Rect, Surface

from game.board import Board, Square
from game.board.edits import Endpoint
from game.picture import axes, legend
from game.picture.board import board_shapes
from game.picture.colour_field import ColourField
from game.picture.jumps import jump_arrows
from game.picture.markers import piece_areas, signposts
from game.picture.motion import Motion
from game.picture.shapes import Area
from game.picture.theme import Colour
from game.state.scene import Arrow, Legend, Scene
from game.ui.board_view.camera import Projection
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.render import rect_of


class BoardPainter:
    """A far-off board is slow to draw, so its colours and its pixels are kept between frames."""

    def __init__(self) -> None:
        self._field = ColourField()
        self._last_look: object = None
        self._pixels: Surface | None = None

    def draw(
        self, canvas: Canvas, area: Rect, projection: Projection, scene: Scene, motion: Motion
    ) -> None:
        """`area` holds the whole picture, and nothing else yet."""
        area = area.clip(canvas.surface.get_rect())
        look = scene, projection, motion, canvas.style, area
        is_same, self._last_look = look == self._last_look, look
        if is_same and self._pixels:
            canvas.surface.blit(self._pixels, area)
            return
        canvas.draw(board_shapes(canvas.style, projection, scene, motion, self._field))
        # Only once it has held still, since the copy would slow a board that keeps changing.
        keep = is_same and area and not projection.detailed
        self._pixels = canvas.surface.subsurface(area).copy() if keep else None


def inside_axes(canvas: Canvas, area: Rect, rows: int) -> Rect:
    return rect_of(axes.inside_axes(canvas.style, Area(*area), rows))


def piece_rects(
    projection: Projection, source: Square, destination: Square
) -> dict[Endpoint, Rect]:
    areas = piece_areas(projection, source, destination)
    return {endpoint: rect_of(area) for endpoint, area in areas.items()}


def draw_arrows(canvas: Canvas, projection: Projection, arrows: Iterable[Arrow]) -> None:
    canvas.draw([jump_arrows(canvas.style, projection, arrows)])


def draw_signposts(canvas: Canvas, projection: Projection, board: Board) -> None:
    canvas.draw(signposts(canvas.style, projection, board))


def legend_height(canvas: Canvas, items: Legend, width: int) -> int:
    return legend.legend_height(canvas.style, items, width)


def draw_legend(canvas: Canvas, items: Legend, rect: Rect, ground: Colour) -> None:
    canvas.draw(legend.legend_shapes(canvas.style, items, Area(*rect), ground))
