"""The fonts, outlines and images that SVG and PDF files embed, to look the same anywhere.

A glyph is the drawing of one character, and its outline is made of closed curves called contours.
The library fontTools reads a font as tables with short names, such as "head", and copies a glyph by
drawing it with a pen object.
"""

# fontTools has no type annotations.
# mypy: disable-error-code="import-untyped"

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from threading import Lock
from typing import Any

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.bezierTools import cubicPointAtT
from fontTools.pens.basePen import BasePen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from PIL import Image

from game.picture.fonts import Face, FontFile, printable, runs
from game.picture.shapes import Bitmap, Picture, Point, Symbol, Text, plain_shapes

_FONT_LOCK = Lock()  # A cancelled export may still be reading a font on its thread.
_COPYRIGHT_ID = 0  # In a font's table of names.
_POSTSCRIPT_NAME_ID = 6
_MAY_BE_EMBEDDED = 0
_STEPS_PER_CURVE = 5


def characters_by_font(pictures: Iterable[Picture]) -> dict[FontFile, set[str]]:
    used: defaultdict[FontFile, set[str]] = defaultdict(set)
    for picture in pictures:
        for shape, _ in plain_shapes(picture.shapes):
            if isinstance(shape, Text) and shape.text:
                for run, file in runs(printable(shape.text), shape.font.face):
                    used[file].update(run)
    return used


@lru_cache(maxsize=6)
def _opened(file: FontFile) -> TTFont:
    return TTFont(file.path, fontNumber=file.number)


def small_font(file: FontFile, characters: Iterable[str]) -> bytes:
    """Return the file of a TrueType font that has only these characters from `file`.

    A character that the font lacks is drawn as a box, but a reader can still copy it as text.
    """
    glyph_names = {ord(character): f"u{ord(character):04X}" for character in sorted(characters)}
    with _FONT_LOCK:
        font = _opened(file)
        header = font["head"]
        builder = FontBuilder(header.unitsPerEm)  # the units in which outlines are measured
        # Keep the font's own dates, so that the same picture always gives the same file.
        builder.updateHead(created=header.created, modified=header.modified)
        builder.font.recalcTimestamp = False
        _copy_glyphs(font, builder, glyph_names)
        _copy_description(font, builder)
    data = BytesIO()
    builder.save(data)
    return data.getvalue()


def _copy_glyphs(font: TTFont, builder: FontBuilder, new_names: dict[int, str]) -> None:
    """Copy glyphs from `font` to `builder`. `new_names` has each character code's glyph name."""
    originals = font.getGlyphSet()
    old_names = font.getBestCmap()  # a dict from character codes to glyph names
    # Every font's first glyph, called ".notdef", is the box that stands for a missing character.
    old_box_name = font.getGlyphName(0)
    glyphs = {}
    metrics = {}  # each glyph's width and left edge
    for code, name in ((None, ".notdef"), *new_names.items()):
        old_name = old_names.get(code) or old_box_name
        glyphs[name] = _as_truetype(font, originals, old_name)
        left_edge = min((x for x, _ in glyphs[name].coordinates), default=0)
        metrics[name] = round(originals[old_name].width), left_edge
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(new_names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)


def _as_truetype(font: TTFont, glyphs: Any, name: str) -> Any:
    """Convert a glyph to TrueType's quadratic curves. PDF viewers may warn about cubic ones."""
    recording = DecomposingRecordingPen(glyphs)  # It joins parts, as in a letter and its accent.
    glyphs[name].draw(recording)
    truetype_pen = TTGlyphPen(glyphSet=None)
    is_postscript = "glyf" not in font  # Its outlines go anticlockwise, and TrueType's clockwise.
    recording.replay(Cu2QuPen(truetype_pen, max_err=1, reverse_direction=is_postscript))
    return truetype_pen.glyph()


def _copy_description(font: TTFont, builder: FontBuilder) -> None:
    """Copy the font's height, name and copyright."""
    line_metrics = font["hhea"]  # how far letters reach above and below the baseline
    ascent = line_metrics.ascent
    descent = line_metrics.descent
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)

    full_name = font["name"].getDebugName(_POSTSCRIPT_NAME_ID) or "Font"
    notice = font["name"].getDebugName(_COPYRIGHT_ID) or ""
    family = "".join(filter(str.isalnum, full_name))  # "Inter-Bold" becomes "InterBold".
    names = {"familyName": family, "styleName": "Regular", "fullName": family, "psName": family}
    builder.setupNameTable({**names, "copyright": notice})

    # Every font must also have a table for Windows (OS2), and one for PostScript printers (Post).
    builder.setupOS2(usWinAscent=ascent, usWinDescent=abs(descent), fsType=_MAY_BE_EMBEDDED)
    builder.setupPost(keepGlyphNames=False)


def outline_of(symbol: Symbol) -> list[list[Point]]:
    """Return closed contours. Where one lies inside another, it is a hole."""
    outline = []
    for contour in _contours(symbol.character):
        placed = contour * symbol.height + symbol.centre
        outline.append([(x, y) for x, y in placed.tolist()])
    return outline


@lru_cache(maxsize=8)
def _contours(character: str) -> list[np.ndarray]:
    """Return a symbol's contours, scaled to a height of 1 and centred on (0, 0), with y down."""
    with _FONT_LOCK:
        font = _opened(Face.SYMBOLS.file)
        glyphs = font.getGlyphSet()
        pen = _PolygonPen(glyphs)
        name_by_code = font.getBestCmap()
        glyphs[name_by_code[ord(character)]].draw(pen)  # This fills `pen.contours` with points.
    contours = [np.array(points) * (1, -1) for points in pen.contours]  # In a font, y goes up.
    all_points = np.vstack(contours)
    top_left = all_points.min(axis=0)
    bottom_right = all_points.max(axis=0)
    centre = (top_left + bottom_right) / 2
    height = bottom_right[1] - top_left[1]
    return [(points - centre) / height for points in contours]


class _PolygonPen(BasePen):  # type: ignore[misc]
    """A fontTools pen that collects an outline as polygons, with short lines for each curve."""

    def __init__(self, glyphs: object) -> None:
        super().__init__(glyphs)
        self.contours: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:
        start = self.contours[-1][-1]
        for step in range(1, _STEPS_PER_CURVE + 1):
            self.contours[-1].append(cubicPointAtT(start, *controls, step / _STEPS_PER_CURVE))


def png_of(bitmap: Bitmap) -> bytes:
    rows, cols = bitmap.pixels.shape
    image = Image.frombytes("RGBA", (cols, rows), bitmap.pixels.tobytes())
    # Viewers blur what they enlarge, so do most of the enlarging here.
    zoom = max(1, round(2 * min(bitmap.area.w / cols, bitmap.area.h / rows)))
    image = image.resize((cols * zoom, rows * zoom), Image.Resampling.NEAREST)
    data = BytesIO()
    image.save(data, "PNG")
    return data.getvalue()
