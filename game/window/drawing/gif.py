"""A looping GIF, a frame at a time. Pillow's own `save` wants every frame in memory first."""

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.picture.style import Colour

UNCHANGED = 255  # A transparent colour, so the frame before shows through.
KEEP_ON_SHOW = 1  # GIF's code for a frame that stays under the next.
ONE_PIXEL = (0, 0, 1, 1)


class GifEncoder:
    """Encodes frames with one shared palette. That is quick, and the colours don't flicker."""

    ENDING = b";"

    def __init__(self, samples: list[Image.Image], exact: list[Colour]) -> None:
        """Colours are rounded to the palette, except `exact`, which should be the backgrounds."""
        together = Image.fromarray(np.vstack([np.asarray(sample) for sample in samples]))
        self._palette = together.quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE)
        self._colours = np.zeros((256, 3), dtype=np.uint8)
        used = np.reshape(self._palette.getpalette() or [], (-1, 3))
        self._colours[: len(used)] = used
        for colour in exact:
            self._colours[self._indices(Image.new("RGB", (1, 1), colour))] = colour
        self._before: NDArray[np.uint8] | None = None

    def _indices(self, image: Image.Image) -> NDArray[np.uint8]:
        return np.asarray(image.quantize(palette=self._palette, dither=Image.Dither.NONE))

    def encode(self, image: Image.Image, milliseconds: int) -> bytes:
        """Return the bytes of the next frame, which holds only the pixels that have changed."""
        before = self._before
        now = self._indices(image)  # each pixel's index in the palette
        self._before = now
        if before is None:
            return self._first_frame(now, milliseconds)
        changed = now != before
        # Keep only the box around the changes, and make the other pixels in it transparent.
        box = Image.fromarray(changed).getbbox() or ONE_PIXEL  # A frame can't be empty.
        frame = Image.fromarray(np.where(changed, now, UNCHANGED)).crop(box)
        top_left = box[:2]
        parts = GifImagePlugin.getdata(
            frame, top_left, duration=milliseconds, disposal=KEEP_ON_SHOW, transparency=UNCHANGED
        )
        return b"".join(parts)

    def _first_frame(self, indices: NDArray[np.uint8], milliseconds: int) -> bytes:
        frame = Image.fromarray(indices)
        frame.putpalette(self._colours.tobytes())
        header = GifImagePlugin.getheader(frame, info={"loop": 0})[0]
        parts = GifImagePlugin.getdata(frame, duration=milliseconds, disposal=KEEP_ON_SHOW)
        return b"".join(header + parts)
