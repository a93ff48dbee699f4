"""The colour of each layer. It follows from the board's size alone, so it gives no depth away.

On a small board each layer is a clear step along a ramp from mint to violet, and a deep search
goes back and forth along it. On a large one the ramp spans a usual search, and every other band
of layers is darker, as contours are on a map. The steps are in lightness as well as in hue, so
they hold in greyscale and for colour-blind eyes.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from game.picture.style import DARK, LIGHT, Colour, Theme

RAMP_STEPS = 30
LAYERS_ALONG_SMALL_RAMP = 6
DEEPEST_WITHOUT_BANDS = 25  # a typical depth
BANDS_ALONG_LARGE_RAMP = 30
SHADES = 2 * (RAMP_STEPS + 1)  # each step of the ramp, plain and darkened
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)


class Oklch(NamedTuple):
    """A colour in OKLCH, where equal steps look about equal."""

    lightness: float
    chroma: float
    hue_degrees: float


# The near end and the far end, for the search from the source and for that from the flag.
_RAMPS = {
    (LIGHT, False): (Oklch(0.975, 0.062, 130), Oklch(0.65, 0.14, 300)),
    (LIGHT, True): (Oklch(0.95, 0.03, 25), Oklch(0.665, 0.16, -10)),
    (DARK, False): (Oklch(0.72, 0.115, 145), Oklch(0.39, 0.13, 300)),
    (DARK, True): (Oklch(0.72, 0.10, 25), Oklch(0.39, 0.13, -10)),
}
_BAND_DARKENING = 0.065


def shade_of(layer: int, typical_depth: int) -> int:
    """Return the number of this layer's shade, from 0 up to SHADES."""
    if typical_depth <= DEEPEST_WITHOUT_BANDS:
        return 2 * _back_and_forth(layer, LAYERS_ALONG_SMALL_RAMP)
    band = layer // _layers_in_band(typical_depth)
    return 2 * _back_and_forth(band, _bands_along_ramp(typical_depth)) + band % 2


def layers_in_cycle(typical_depth: int) -> int:
    """After so many layers the shades start again."""
    if typical_depth <= DEEPEST_WITHOUT_BANDS:
        return 2 * LAYERS_ALONG_SMALL_RAMP
    return 2 * _bands_along_ramp(typical_depth) * _layers_in_band(typical_depth)


def _layers_in_band(typical_depth: int) -> int:
    return max(2, math.ceil(typical_depth / BANDS_ALONG_LARGE_RAMP))


def _bands_along_ramp(typical_depth: int) -> int:
    return typical_depth // _layers_in_band(typical_depth)


def _back_and_forth(count: int, length: int) -> int:
    """Go along the ramp in `length` strides, then back, and so on. Return the step reached."""
    strides_from_far_end = abs(count % (2 * length) - length)
    return round(RAMP_STEPS * (1 - strides_from_far_end / length))


@lru_cache(maxsize=4 * SHADES)
def shade_colour(theme: Theme, shade: int, from_flag: bool = False) -> Colour:
    step, is_darkened = divmod(shade, 2)
    near, far = _RAMPS[theme, from_flag]
    pairs = zip(near, far, strict=True)
    lightness, chroma, hue = (start + (end - start) * step / RAMP_STEPS for start, end in pairs)
    if is_darkened:
        lightness -= _BAND_DARKENING
    return _to_rgb(Oklch(lightness, chroma, hue))


@lru_cache(maxsize=1024)
def layer_colour(theme: Theme, layer: int, typical_depth: int, from_flag: bool = False) -> Colour:
    return shade_colour(theme, shade_of(layer, typical_depth), from_flag)


def _to_rgb(colour: Oklch) -> Colour:
    """The numbers are those of Björn Ottosson's definition of Oklab."""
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
def ink_on(ground: Colour) -> Colour:
    """Return a colour for text on this ground, with a contrast of at least 4.5."""
    red, green, blue = ((value / 255) ** 2.2 for value in ground)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    if luminance > 0.26:
        return LIGHT.text
    return BLACK if luminance > 0.18 else WHITE
