"""The colour of each layer. It follows from the board's size alone, so it gives no answer away.

The layers go along a ramp from light green to dark violet, and never turn back. The ramp changes
in lightness as well as in hue, so it also works in greyscale and for colour-blind eyes.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.board import IntArray
from game.picture.style import DARK, LIGHT, Colour, Theme

SHADES = 120  # steps along the ramp
BANDS = 16  # on a large board, several layers share a shade, so that their shape shows
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)


class Oklch(NamedTuple):
    """A colour in OKLCH, where equal steps look about equal."""

    lightness: float
    chroma: float
    hue_degrees: float


# The two ends of each ramp, by theme and by whether the search starts at the destination.
_RAMPS = {
    (LIGHT, False): (Oklch(0.85, 0.12, 142), Oklch(0.56, 0.145, 335)),
    (LIGHT, True): (Oklch(0.86, 0.07, 20), Oklch(0.55, 0.19, -10)),
    (DARK, False): (Oklch(0.76, 0.10, 142), Oklch(0.42, 0.125, 335)),
    (DARK, True): (Oklch(0.76, 0.10, 25), Oklch(0.39, 0.13, -10)),
}


@lru_cache(maxsize=8)
def first_layers_of_shades(typical_depth: int) -> IntArray:
    """Return the first layer that gets each shade of the ramp, or a later shade.

    A shade lasts for more layers the further along it is, so even a deep maze never runs out.
    Half of the ramp is used by 0.4 of the typical depth, and three quarters by all of it.
    """
    share_left = 1 - np.arange(SHADES) / SHADES
    first_layers = typical_depth * (1 / np.sqrt(share_left) - 1)
    layers_in_band = max(1, typical_depth // BANDS)
    first_bands: IntArray = np.ceil(first_layers / layers_in_band).astype(np.intp)
    return first_bands * layers_in_band


@lru_cache(maxsize=4 * SHADES)
def shade_colour(theme: Theme, shade: int, from_destination: bool = False) -> Colour:
    near, far = _RAMPS[theme, from_destination]
    share = shade / SHADES
    between = (start + (end - start) * share for start, end in zip(near, far, strict=True))
    return _to_rgb(Oklch(*between))


@lru_cache(maxsize=1024)
def layer_colour(
    theme: Theme, layer: int, typical_depth: int, from_destination: bool = False
) -> Colour:
    first_layers = first_layers_of_shades(typical_depth)
    shade = first_layers.searchsorted(layer, side="right") - 1  # the last that starts by `layer`
    return shade_colour(theme, int(shade), from_destination)


def _to_rgb(colour: Oklch) -> Colour:
    """Convert a colour to sRGB. The numbers are from Björn Ottosson's definition of Oklab."""
    a = colour.chroma * math.cos(math.radians(colour.hue_degrees))
    b = colour.chroma * math.sin(math.radians(colour.hue_degrees))
    long = (colour.lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
    medium = (colour.lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
    short = (colour.lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
    return (
        _to_byte(4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short),
        _to_byte(-1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short),
        _to_byte(-0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short),
    )


def _to_byte(light: float) -> int:
    """Turn an amount of light, from 0 to 1, into an sRGB value."""
    light = min(max(light, 0.0), 1.0)
    if light <= 0.0031308:
        return round(255 * 12.92 * light)
    return round(255 * (1.055 * math.pow(light, 1 / 2.4) - 0.055))


@lru_cache(maxsize=4 * SHADES)
def text_colour_on(ground: Colour) -> Colour:
    """Return a colour for text on this ground, with a contrast of at least 4.5."""
    red, green, blue = ((value / 255) ** 2.2 for value in ground)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    if luminance > 0.26:
        return LIGHT.text
    return BLACK if luminance > 0.18 else WHITE
