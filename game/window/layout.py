"""Where things go, which follows from the size of the window.

The axes are the row and col numbers beside a board. `scale` multiplies every fixed length.
"""

from dataclasses import dataclass, field

from pygame import Rect

SMALLEST_SCALE = 0.55
MARGIN = 16
GAP = 14
GAP_BESIDE_BARS = 7
# The least width of the panel. It gets more wherever the board has no use for the room.
NARROWEST_PANEL = 260
PANEL_BESIDE_TWO_BOARDS = 330
PANEL_WITH_DETAILS = 470  # for code, a table or a lesson's words
AXES_LEFT = 44  # room for the row numbers
AXES_TOP = 24  # and for the col numbers
LANDSCAPE_SIZE = 1280, 720  # a window of either size has a scale of 1
PORTRAIT_SIZE = 760, 1120
TOOLBAR_WIDTH = 1240  # of a window that holds the toolbar in one row, at a scale of 1
MIN_WIDE_ASPECT = 1.05  # in a narrower area, the panel goes below the board
PANEL_GAP = GAP * 1.4

# Shares of the area that the boards and the panel have together.
MAX_PANEL_SHARE = 0.66
MAX_PANEL_SHARE_BESIDE_TWO = 0.48
MIN_BOARD_WIDTH_SHARE = 0.46
MIN_BOARD_HEIGHT_SHARE = 0.35  # this and the next two apply when the panel is below
MAX_BOARD_HEIGHT_SHARE = 0.62
TWO_BOARDS_HEIGHT_SHARE = 0.55

SCALE_STEPS = 40  # few, so that dragging a window's edge reuses fonts and sprites


def _one_pixel() -> Rect:
    return Rect(0, 0, 1, 1)


@dataclass(frozen=True)
class PaneLayout:
    area: Rect = field(default_factory=_one_pixel)
    heading: Rect = field(default_factory=_one_pixel)  # has no height unless two boards are on show
    viewport: Rect = field(default_factory=_one_pixel)  # what the board itself may cover


@dataclass(frozen=True)
class Layout:
    panel_scale: float = 1.0  # of the panel's contents
    bar_scale: float = 1.0  # of buttons and boards
    toolbar: Rect = field(default_factory=_one_pixel)
    toolbar_scale: float = 1.0  # of its buttons, which may shrink to fit in one row
    toolbar_places: tuple[tuple[int, int], ...] = ()  # where each group of its buttons starts
    boards: Rect = field(default_factory=_one_pixel)
    panes: tuple[PaneLayout, ...] = (PaneLayout(),)
    panel: Rect = field(default_factory=_one_pixel)
    playback_bar: Rect = field(default_factory=_one_pixel)
    lane: Rect | None = None  # for the queue, when it is not in the panel
    hides_controls: bool = False  # the bars and buttons keep their room, but don't show

    @property
    def text_scale(self) -> float:
        """How much larger the numbers on the board are when the user has chosen larger text."""
        return max(1, self.panel_scale / self.bar_scale)

    def side_at(self, pixel: tuple[int, int]) -> int | None:
        for side, pane in enumerate(self.panes):
            if pane.area.collidepoint(pixel):
                return side
        return None


def _rounded_down(scale: float) -> float:
    return int(scale * SCALE_STEPS + 1e-6) / SCALE_STEPS  # 1e-6 allows for rounding errors


def scale_for(size: tuple[int, int], text_size: int) -> float:
    """Return the scale of the panel in a window of this `size`. `text_size` is a percentage."""
    width, height = size
    landscape_scale = min(width / LANDSCAPE_SIZE[0], height / LANDSCAPE_SIZE[1])
    portrait_scale = min(width / PORTRAIT_SIZE[0], height / PORTRAIT_SIZE[1])
    scale = max(landscape_scale, portrait_scale) * text_size / 100
    return max(SMALLEST_SCALE, _rounded_down(scale))


def bar_scale_for(size: tuple[int, int], text_size: int) -> float:
    """Return the scale of the buttons. They grow with the text while they fit in one row."""
    most_for_one_row = _rounded_down(size[0] / TOOLBAR_WIDTH)
    return max(scale_for(size, 100), min(scale_for(size, text_size), most_for_one_row))


def panel_width_for(area: Rect, scale: float, wanted: int) -> int:
    """Return the least width of the panel in pixels. `wanted` is for a window 1280 wide."""
    return round(min(wanted * scale, area.w * MAX_PANEL_SHARE))


def _is_wide(area: Rect) -> bool:
    return area.w >= area.h * MIN_WIDE_ASPECT


def split(area: Rect, shape: tuple[int, int], scale: float, panel_size: int) -> tuple[Rect, Rect]:
    """Divide `area` between a board of this (rows, cols) `shape` and the panel.

    Return the board's part and the panel's. The panel asks for `panel_size` pixels of width,
    or of height in a tall area, where it goes below the board. A size of 0 hides the panel.
    """
    if panel_size == 0:
        return area.copy(), Rect(area.topright, (0, 0))
    gap = round(PANEL_GAP * scale)
    axes_width = AXES_LEFT * scale
    axes_height = AXES_TOP * scale
    rows, cols = shape
    aspect = cols / rows
    if _is_wide(area):
        needed_width = (area.h - axes_height) * aspect + axes_width  # to fill the whole height
        max_width = area.w - panel_size - gap
        width = min(max(needed_width, area.w * MIN_BOARD_WIDTH_SHARE), max_width)
        board = Rect(area.x, area.y, width, area.h)
        panel = Rect(board.right + gap, area.y, area.w - board.w - gap, area.h)
    else:
        needed_height = (area.w - axes_width) / aspect + axes_height  # to fill the whole width
        max_height = min(area.h * MAX_BOARD_HEIGHT_SHARE, area.h - panel_size)
        height = max(min(needed_height, max_height), area.h * MIN_BOARD_HEIGHT_SHARE)
        board = Rect(area.x, area.y, area.w, height)
        panel = Rect(area.x, board.bottom + gap // 2, area.w, area.h - board.h - gap // 2)
    return board, panel


def split_for_two(
    area: Rect, shape: tuple[int, int], scale: float, heading_height: int, panel_width: int
) -> tuple[Rect, list[Rect], Rect]:
    """Divide `area` between two boards and the panel, whose width is given for a scale of 1.

    Return the part for both boards, a list of each board's own part, and the panel's part.
    """
    gap = round(GAP * scale)
    if _is_wide(area):
        for_panel = min(panel_width * scale, area.w * MAX_PANEL_SHARE_BESIDE_TWO)
        boards = Rect(area.x, area.y, area.w - for_panel - gap, area.h)
        panel = Rect(boards.right + gap, area.y, area.w - boards.w - gap, area.h)
    else:
        boards = Rect(area.topleft, (area.w, area.h * TWO_BOARDS_HEIGHT_SHARE))
        panel = Rect(area.x, boards.bottom + gap, area.w, area.h - boards.h - gap)
    return boards, _two_panes(boards, shape, scale, heading_height), panel


def _two_panes(
    boards: Rect, shape: tuple[int, int], scale: float, heading_height: int
) -> list[Rect]:
    """Halve `boards`, one above the other or side by side: whichever gives the larger squares."""
    gap = round(GAP * scale)
    rows, cols = shape
    axes_width = AXES_LEFT * scale
    axes_height = AXES_TOP * scale

    def square_size_in(pane: Rect) -> float:
        return min((pane.w - axes_width) / cols, (pane.h - heading_height - axes_height) / rows)

    left = Rect(boards.topleft, ((boards.w - gap) // 2, boards.h))
    upper = Rect(boards.topleft, (boards.w, (boards.h - gap) // 2))
    if square_size_in(upper) > square_size_in(left):
        return [upper, upper.move(0, upper.h + gap)]
    # Side by side, a pane may be taller than its board needs, and its heading would be far above
    # the board. So make the panes shorter, down to half the height, and centre them.
    needed_height = round(square_size_in(left) * rows + heading_height + axes_height)
    left.h = min(boards.h, max(needed_height, boards.h // 2))
    left.y += (boards.h - left.h) // 2
    return [left, left.move(left.w + gap, 0)]
