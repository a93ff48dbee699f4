"""Where things go, worked out from the size of the surface alone."""

from dataclasses import dataclass

from pygame import Rect

SMALLEST_SCALE = 0.55
MARGIN = 24
GAP = 14
PANEL_WIDTH = 580  # the least that holds the legend in one row


@dataclass(frozen=True)
class Layout:
    toolbar: Rect
    board: Rect
    panel: Rect
    transport: Rect


def scale_for(size: tuple[int, int], text_size: int) -> float:
    width, height = size
    wide, tall = min(width / 1280, height / 720), min(width / 760, height / 1120)
    # In steps of a fortieth, so that dragging a window's edge reuses fonts and sprites.
    return max(SMALLEST_SCALE, int(max(wide, tall) * text_size * 0.4 + 1e-6) / 40)


def bar_scale_for(size: tuple[int, int], text_size: int) -> float:
    """Buttons grow with the text, but not so far that a second row takes the board's room."""
    return max(scale_for(size, 100), min(scale_for(size, text_size), size[0] // 31 / 40))


def split(area: Rect, shape: tuple[int, int], scale: float) -> tuple[Rect, Rect]:
    """The board's part and the panel's: side by side, or stacked in a tall window."""
    gap, axes = round(2 * GAP * scale), 26 * scale
    aspect = shape[1] / shape[0]
    if area.w >= area.h * 1.05:
        panel = min(PANEL_WIDTH * scale, area.w * 0.52)
        width = min(max((area.h - axes) * aspect + axes, area.w * 0.46), area.w - panel - gap)
        board = Rect(area.x, area.y, width, area.h)
        return board, Rect(board.right + gap, area.y, area.w - board.w - gap, area.h)
    height = min(max((area.w - axes) / aspect + axes, area.h * 0.35), area.h * 0.5)
    board = Rect(area.x, area.y, area.w, height)
    return board, Rect(area.x, board.bottom + gap // 2, area.w, area.h - board.h - gap // 2)
