"""Row and column numbers, thinned out to what fits. The first of each says which it is."""

from collections.abc import Iterator

from game.picture.placement import Placement
from game.picture.shapes import CENTRE, RIGHT, Area, Text
from game.picture.style import Style
from game.state.wording import round_step

NUMBER_SIZE, WORD_SIZE = 16, 13


def inside_axes(style: Style, area: Area, rows: int) -> Area:
    """What is left of `area` for the board itself."""
    digits = style.ruler.width_of("0" * len(str(rows - 1)), style.font(NUMBER_SIZE))
    left, top = digits + style.px(34), style.px(24)
    return Area(area.x + left, area.y + top, max(1, area.w - left), max(1, area.h - top))


def axes(style: Style, placement: Placement) -> Iterator[Text]:
    font, colour, width_of = style.font(NUMBER_SIZE), style.theme.quiet, style.ruler.width_of
    board, visible, close = placement.extent, placement.visible, placement.detailed
    away = style.px(9 if close else 14)  # clear of a piece's badge in the corner

    def labelled(side: slice, room: float) -> range:
        step = round_step(room / placement.cell)
        return range(-(-side.start // step) * step, side.stop, step)

    widest = width_of("0" * len(str(visible.cols.stop - 1)), font)
    last_x = min(board.right, placement.view.right - widest / 2 + style.px(8))
    cols = [
        Text(str(col), (x, board.y - away - style.px(5)), font, colour, CENTRE)
        for col in labelled(visible.cols, widest + font.size * (0.4 if close else 1.5))
        if board.x - 1 <= (x := placement.centre((0, col))[0]) <= last_x
    ]
    rows = [
        Text(str(row), (board.x - away, y), font, colour, RIGHT)
        for row in labelled(visible.rows, font.size * (1.25 if close else 2.5))
        if board.y - 1 <= (y := placement.centre((row, 0))[1]) <= board.bottom
    ]
    for word, numbers in (("col", cols), ("row", rows)):
        for first in numbers[:1]:
            x = first.at[0] - first.align * width_of(first.text, font) - style.px(4)
            yield Text(word, (x, first.at[1] + style.px(1)), style.font(WORD_SIZE), colour, RIGHT)
        yield from numbers
