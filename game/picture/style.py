"""A picture's colours and sizes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from game.picture.fonts import Face, Font
from game.picture.ruler import ON_PAPER, Ruler
from game.runs.report import Tone

Colour = tuple[int, int, int]


@dataclass(frozen=True, eq=False)  # hashed by identity, so it is a cheap key for caches
class Theme:
    window: Colour
    panel: Colour
    sunken: Colour  # sunken areas, such as the track of a switch
    raised: Colour  # the chosen part of a switch
    line: Colour
    code: Colour
    text: Colour
    quiet: Colour
    faded: Colour  # the label of what is turned off
    accent: Colour
    accent_wash: Colour
    on_accent: Colour
    arrow: Colour  # of a layer's moves
    on_arrow: Colour
    path: Colour
    mistake: Colour
    mistake_wash: Colour
    correct: Colour
    highlight: Colour
    light_square: Colour
    dark_square: Colour
    barrier: Colour
    mud: Colour
    on_mud: Colour
    placed: Colour  # a player's own barriers
    tint: Colour
    frontier: Colour
    frontier_edge: Colour
    on_frontier: Colour


LIGHT = Theme(
    window=(243, 242, 237),
    panel=(255, 255, 255),
    sunken=(230, 228, 218),
    raised=(255, 255, 255),
    line=(211, 208, 196),
    code=(246, 246, 242),
    text=(24, 31, 45),
    quiet=(78, 89, 108),
    faded=(98, 101, 108),
    accent=(29, 93, 193),
    accent_wash=(234, 242, 253),
    on_accent=(255, 255, 255),
    arrow=(20, 56, 140),
    on_arrow=(255, 255, 255),
    path=(178, 23, 90),
    mistake=(172, 52, 8),
    mistake_wash=(253, 234, 224),
    correct=(14, 112, 66),
    highlight=(255, 236, 190),
    light_square=(251, 250, 246),
    dark_square=(235, 232, 222),
    barrier=(43, 50, 64),
    mud=(190, 152, 112),
    on_mud=(66, 40, 16),
    placed=(226, 88, 16),
    tint=(247, 196, 217),
    frontier=(255, 186, 46),
    frontier_edge=(164, 100, 0),
    on_frontier=(24, 31, 45),
)


DARK = Theme(
    window=(17, 21, 29),
    panel=(29, 35, 47),
    sunken=(42, 50, 66),
    raised=(70, 82, 106),
    line=(68, 78, 98),
    code=(21, 26, 36),
    text=(240, 243, 248),
    quiet=(172, 182, 199),
    faded=(148, 155, 168),
    accent=(134, 183, 255),
    accent_wash=(34, 49, 76),
    on_accent=(14, 20, 32),
    arrow=(240, 243, 248),
    on_arrow=(17, 21, 29),
    path=(255, 138, 184),
    mistake=(255, 160, 120),
    mistake_wash=(70, 40, 32),
    correct=(108, 220, 156),
    highlight=(78, 63, 24),
    light_square=(33, 39, 52),
    dark_square=(25, 30, 41),
    barrier=(140, 149, 166),
    mud=(112, 78, 48),
    on_mud=(250, 228, 200),
    placed=(240, 112, 40),
    tint=(112, 44, 78),
    frontier=(255, 194, 71),
    frontier_edge=(255, 228, 160),
    on_frontier=(24, 31, 45),
)


@lru_cache(maxsize=1024)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    """Return the colour that is this `share` of the distance from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def tone_colour(theme: Theme, tone: Tone) -> Colour:
    return {
        Tone.PLAIN: theme.text,
        Tone.QUIET: theme.quiet,
        Tone.GOOD: theme.accent,
        Tone.ANSWER: theme.path,
        Tone.MISTAKE: theme.mistake,
    }[tone]


def tone_background(theme: Theme, tone: Tone) -> Colour | None:
    return {Tone.GOOD: theme.accent_wash, Tone.MISTAKE: theme.mistake_wash}.get(tone)


class Style(NamedTuple):
    """Sizes are given as for a window of 1280 by 720, and multiplied by `scale`."""

    theme: Theme = LIGHT
    scale: float = 1.0
    text_scale: float = 1.0  # enlarges the numbers and tags on the board, but not the board
    ruler: Ruler = ON_PAPER

    def px(self, length: float) -> int:
        """Return a length in whole pixels at this scale. It is never 0."""
        return round(length * self.scale) or 1

    def font(self, size: float, face: Face = Face.REGULAR) -> Font:
        return Font(face, self.px(size))


def rows_of(widths: Sequence[int], room: int, gap: int) -> list[list[int]]:
    """Fill rows from the left, as words fill lines. Each row is a list of indices."""
    rows: list[list[int]] = []
    used = 0
    for index, width in enumerate(widths):
        if rows and used + gap + width <= room:
            rows[-1].append(index)
            used += gap + width
        else:
            rows.append([index])
            used = width
    return rows
