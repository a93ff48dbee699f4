"""A scene as shapes: the parts of the board's picture, in order."""

from collections.abc import Iterator

from game.board import IntArray
from game.picture.axes import axes
from game.picture.colour_field import ColourField, two_frontiers
from game.picture.jumps import dots_on, jump_arrows, path_shapes
from game.picture.markers import BADGE, marks, pieces, tags
from game.picture.motion import STILL, Motion
from game.picture.placement import Placement
from game.picture.shapes import Box, Clipped, Shape
from game.picture.stamps import badge
from game.picture.style import Style
from game.picture.theme import mix
from game.picture.tiles import tiles
from game.picture.walk import arc, choice_rings, knight_in_the_air, trail
from game.state.scene import Ink, Scene

FEW = 60  # a frontier this small would be lost among tiny squares


def board_shapes(
    style: Style,
    placement: Placement,
    scene: Scene,
    motion: Motion = STILL,
    field: ColourField | None = None,
) -> list[Shape]:
    """Give the same `field` frame after frame, and it keeps what it has worked out."""
    theme, view, field = style.theme, placement.view, field or ColourField()
    field.follow(scene)
    if placement.detailed:
        squares: Shape = tiles(style, placement, scene, motion.growth, motion.traced)
    else:
        squares = field.bitmap(theme, placement, scene)
    line, edge = style.px(1), mix(theme.line, theme.quiet, 0.25)
    for_badges = view if placement.detailed else view.grown(style.px(BADGE))
    whole = placement.visible == tuple(slice(0, side) for side in placement.shape)
    for_crosses = view.grown(style.px(10)) if whole else view  # on moves that leave the board
    lifted = motion.hop is not None or motion.carried is not None
    on_top = (*pieces(style, placement, scene, lifted), *tags(style, placement, scene))
    return [
        *axes(style, placement),
        Box(placement.extent.grown(line), edge=edge, stroke=line),
        Clipped(placement.extent, [squares]),
        Clipped(view, [*_frontier_dots(style, placement, scene)]),
        Clipped(for_badges, [*marks(style, placement, scene)]),
        Clipped(for_crosses, [*_ways(style, placement, scene, motion)]),
        Clipped(for_badges, [*on_top, *_hop(style, placement, scene, motion)]),
    ]


def _frontier_dots(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    if placement.cell < 4 * style.scale and scene.frontier_needed:
        size = style.px(6 if len(scene.frontier) <= FEW else 3)
        colours = style.theme.wavefront, style.theme.flag_wavefront
        for squares, colour in zip(two_frontiers(scene), colours, strict=True):
            yield dots_on(placement, squares, size, colour)


def _ways(style: Style, placement: Placement, scene: Scene, motion: Motion) -> Iterator[Shape]:
    yield from trail(style, placement, scene, motion)
    if placement.detailed:
        passing = scene.passing_arrows(placement.visible) if motion.traced == 0 else []
        arrows = passing or scene.arrows(placement.visible)
        yield jump_arrows(style, placement, arrows, motion.growth)
    yield from choice_rings(style, placement, scene, motion)
    truth = scene.true_path
    numbered = scene.numbers is None  # or it would hide numbers that differ from its own
    yield from path_shapes(style, placement, truth, Ink.TRUE_PATH, motion.traced, numbered=numbered)
    for path, ink in ((scene.path, Ink.PATH), (scene.mistaken_path, Ink.MISTAKE)):
        yield from path_shapes(style, placement, path, ink, motion.traced, beside=truth)


def _hop(style: Style, placement: Placement, scene: Scene, motion: Motion) -> Iterator[Shape]:
    yield from knight_in_the_air(style, placement, scene, motion, style.px(BADGE))
    if (hopped := motion.hopped) is None:
        return
    path: IntArray = scene.path if len(scene.path) else scene.mistaken_path
    jump = min(int(hopped), len(path) - 2)
    knight = badge("source", max(round(placement.cell * 0.8), style.px(BADGE)), style.theme)
    yield knight.at(arc(placement, path[jump].tolist(), path[jump + 1].tolist(), hopped - jump))
