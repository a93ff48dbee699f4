"""Where things go, which follows from the size of the window."""

from dataclasses import dataclass, field

from pygame import Rect

SMALLEST_SCALE = 0.55
MARGIN = 16
GAP = 14
GAP_BY_BARS = 7
# The least width of the panel. It gets more wherever the board has no use for the room.
NARROWEST_PANEL = 260
PANEL_BESIDE_TWO_BOARDS = 330
PANEL_WITH_DETAILS = 470  # for code, a table or a lesson's words
AXES_LEFT = 44  # room for the row numbers
AXES_TOP = 24  # and for the col numbers
SCALE_STEPS = 40  # few, so that dragging a window's edge reuses fonts and sprites


def _speck() -> Rect:
    return Rect(0, 0, 1, 1)


@dataclass(frozen=True)
class PaneLayout:
    area: Rect = field(default_factory=_speck)
    heading: Rect = field(default_factory=_speck)  # has height only beside another board
    viewport: Rect = field(default_factory=_speck)  # what the board itself may cover


@dataclass(frozen=True)
class Layout:
    scale: float = 1.0  # of the panel's contents
    bar_scale: float = 1.0  # of buttons and boards
    toolbar: Rect = field(default_factory=_speck)
    boards: Rect = field(default_factory=_speck)
    panes: tuple[PaneLayout, ...] = (PaneLayout(),)
    panel: Rect = field(default_factory=_speck)
    transport: Rect = field(default_factory=_speck)
    lane: Rect | None = None  # for the queue, when it is not in the panel
    hides_controls: bool = False  # the bars and buttons keep their room, but don't show

    @property
    def text_scale(self) -> float:
        """Larger text leaves the board as it is, but not what is written on it."""
        return max(1, self.scale / self.bar_scale)

    def side_at(self, pixel: tuple[int, int]) -> int | None:
        hits = (side for side, pane in enumerate(self.panes) if pane.area.collidepoint(pixel))
        return next(hits, None)


def scale_for(size: tuple[int, int], text_size: int) -> float:
    """`text_size` is a percentage."""
    width, height = size
    if_wide = min(width / 1280, height / 720)
    if_tall = min(width / 760, height / 1120)
    scale = max(if_wide, if_tall) * text_size / 100
    return max(SMALLEST_SCALE, int(scale * SCALE_STEPS + 1e-6) / SCALE_STEPS)


def bar_scale_for(size: tuple[int, int], text_size: int) -> float:
    """Buttons grow with the text, but not so far that a second row takes the board's room."""
    most_for_one_row = size[0] // 31 / SCALE_STEPS
    return max(scale_for(size, 100), min(scale_for(size, text_size), most_for_one_row))


def panel_width_for(area: Rect, scale: float, wanted: int) -> int:
    """Return the least width of the panel in pixels. `wanted` is for a window 1280 wide."""
    return round(min(wanted * scale, area.w * 0.66))


def _is_wide(area: Rect) -> bool:
    return area.w >= area.h * 1.05


def split(area: Rect, shape: tuple[int, int], scale: float, panel_width: int) -> tuple[Rect, Rect]:
    """Return the board's part and the panel's: side by side, or stacked in a tall window."""
    if panel_width == 0:
        return area.copy(), Rect(area.topright, (0, 0))
    gap = round(GAP * 1.4 * scale)
    left = AXES_LEFT * scale
    top = AXES_TOP * scale
    aspect = shape[1] / shape[0]
    if _is_wide(area):
        needed = (area.h - top) * aspect + left
        width = min(max(needed, area.w * 0.46), area.w - panel_width - gap)
        board = Rect(area.x, area.y, width, area.h)
        return board, Rect(board.right + gap, area.y, area.w - board.w - gap, area.h)
    needed = (area.w - left) / aspect + top
    height = min(max(needed, area.h * 0.35), area.h * 0.62)
    board = Rect(area.x, area.y, area.w, height)
    return board, Rect(area.x, board.bottom + gap // 2, area.w, area.h - board.h - gap // 2)


def split_for_two(
    area: Rect, shape: tuple[int, int], scale: float, heading: int, panel_width: int
) -> tuple[Rect, list[Rect], Rect]:
    """Return the part for both boards, each one's own, and the panel's."""
    gap = round(GAP * scale)
    left = AXES_LEFT * scale
    top = AXES_TOP * scale
    if _is_wide(area):
        for_panel = min(panel_width * scale, area.w * 0.48)
        boards = Rect(area.x, area.y, area.w - for_panel - gap, area.h)
        panel = Rect(boards.right + gap, area.y, area.w - boards.w - gap, area.h)
    else:
        boards = Rect(area.topleft, (area.w, area.h * 0.55))
        panel = Rect(area.x, boards.bottom + gap, area.w, area.h - boards.h - gap)
    width = boards.w
    height = boards.h

    def cell(pane: Rect) -> float:
        return min((pane.w - left) / shape[1], (pane.h - heading - top) / shape[0])

    beside = Rect(boards.topleft, ((width - gap) // 2, height))
    above = Rect(boards.topleft, (width, (height - gap) // 2))
    if cell(above) > cell(beside):
        return boards, [above, above.move(0, above.h + gap)], panel
    # A pane is no taller than its board needs, so that each heading stays with its board.
    needed = round(cell(beside) * shape[0] + heading + top)
    beside.h = min(height, max(needed, height // 2))
    beside.y += (height - beside.h) // 2
    return boards, [beside, beside.move(beside.w + gap, 0)], panel
