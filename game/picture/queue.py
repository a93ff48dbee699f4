"""A queue in a figure: a chip for each square that waits, in the order in which they leave."""

from game.picture.fonts import Face
from game.picture.rows import rows_of
from game.picture.shapes import CENTRE, Area, Box, Shape, Text
from game.picture.style import Style
from game.state.report import Queue

ROW = 32


def queue_shapes(style: Style, queue: Queue, area: Area) -> tuple[list[Shape], int]:
    """As many rows as the area holds, under the caption. Also returns the height used."""
    theme, px, width_of = style.theme, style.px, style.ruler.width_of
    small, font, gap = style.font(15), style.font(16, Face.SEMIBOLD), px(5)
    chips = [
        (f"{part.label}:" if part.label and place == 0 else "", square, repeated)
        for part in queue.parts
        for place, (square, repeated) in enumerate(part.front)
    ]
    leads = [width_of(label, small) + 2 * gap if label else 0 for label, _, _ in chips]
    widths = [width_of(square, font) + px(16) for _, square, _ in chips]
    size = sum(part.size for part in queue.parts)
    rows = rows_of([a + b for a, b in zip(leads, widths, strict=True)], int(area.w), gap)
    most = int(area.h // px(ROW)) - 1
    rows = rows[: most if len(chips) == size else min(most, 3)]  # all of it, or just its front
    shown = sum(map(len, rows))
    count = f"{size:,}" if shown == size else f"the first {shown} of {size:,}"
    caption = f"{queue.caption} ({count if size else 'empty'})"
    heading = style.ruler.shrunk_to_fit(caption, font, area.w)
    shapes: list[Shape] = [Text(caption, (area.x, area.y + px(ROW) / 2), heading, theme.text)]
    for number, row in enumerate(rows, 1):
        x, y = area.x, area.y + px(ROW) * (number + 0.5)
        for index in row:
            label, square, repeated = chips[index]
            if label:
                shapes.append(Text(label, (x + gap * (x > area.x), y), small, theme.quiet))
            fill, edge, ink = theme.frontier, theme.frontier_edge, theme.on_frontier
            if repeated:
                fill, edge, ink = theme.mistake_wash, theme.mistake, theme.mistake
            elif not queue.needed:
                fill, edge, ink = theme.well, theme.quiet, theme.quiet
            chip = Area(x + leads[index], y - px(13), widths[index], px(26))
            radius = px(13 if queue.from_flag else 6)  # as round as its squares on the board
            shapes += (
                Box(chip, fill, radius, edge, px(1)),
                Text(square, chip.centre, font, ink, CENTRE),
            )
            x = chip.right + gap
    return shapes, px(ROW) * (len(rows) + 1)
