"""Row and column numbers, thinned out to what fits."""

from pygame import Rect

from game.state.wording import round_step
from game.ui.board_view.camera import Projection
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.text import width_of

FONT_SIZE = 16


def inside_axes(canvas: Canvas, area: Rect, rows: int) -> Rect:
    """What is left of `area` for the board itself."""
    left = width_of("0" * len(str(rows - 1)), canvas.font(FONT_SIZE)) + canvas.px(16)
    top = canvas.px(24)
    return Rect(area.x + left, area.y + top, max(1, area.w - left), max(1, area.h - top))


def draw_axes(canvas: Canvas, projection: Projection) -> None:
    font, colour = canvas.font(FONT_SIZE), canvas.theme.quiet
    frame, visible = projection.frame, projection.visible
    away = canvas.px(9 if projection.detailed else 14)  # clear of a piece's badge in the corner

    def labelled(side: slice, room: float) -> range:
        step = round_step(room / projection.cell)
        return range(-(-side.start // step) * step, side.stop, step)

    widest = width_of("0" * len(str(visible.cols.stop - 1)), font)
    for col in labelled(visible.cols, widest + font.size * (0.4 if projection.detailed else 1.5)):
        x = projection.centre((0, col))[0]
        if (
            frame.left - 1
            <= x
            <= min(frame.right, projection.viewport.right - widest / 2 + canvas.px(8))
        ):
            canvas.text(str(col), (x, frame.top - away - canvas.px(5)), font, colour, CENTRE)
    for row in labelled(visible.rows, font.size * (1.25 if projection.detailed else 2.5)):
        y = projection.centre((row, 0))[1]
        if frame.top - 1 <= y <= frame.bottom:
            canvas.text(str(row), (frame.left - away, y), font, colour, RIGHT)
