"""What SVG and PDF files carry with them, so that they look the same on any machine."""

# fontTools has no type annotations.
# mypy: disable-error-code="import-untyped"

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from threading import Lock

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

_FONTS_IN_USE = Lock()  # A cancelled export may still be reading them on its thread.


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
    """Return a TrueType font of just these characters, with no ligatures.

    Inter and Noto Sans CJK have PostScript outlines, which some PDF readers complain of.
    A character that the font lacks gets its box, and can still be searched for and copied.
    """
    with _FONTS_IN_USE:
        font = _opened(file)
        originals, name_of = font.getGlyphSet(), font.getBestCmap()
        names = {ord(c): f"u{ord(c):04X}" for c in sorted(characters)}
        glyphs, metrics = {}, {}
        for code, name in ((None, ".notdef"), *names.items()):
            original = originals[name_of.get(code) or font.getGlyphName(0)]
            outline, pen = DecomposingRecordingPen(originals), TTGlyphPen(None)
            original.draw(outline)
            outline.replay(Cu2QuPen(pen, max_err=1, reverse_direction="glyf" not in font))
            glyphs[name] = glyph = pen.glyph()
            metrics[name] = round(original.width), min((x for x, _ in glyph.coordinates), default=0)
        ascent, descent = font["hhea"].ascent, font["hhea"].descent
        family = "".join(filter(str.isalnum, font["name"].getDebugName(6) or "Font"))
        builder = FontBuilder(font["head"].unitsPerEm)
        builder.updateHead(created=font["head"].created, modified=font["head"].modified)
        builder.font.recalcTimestamp = False  # The same picture gives the same file.
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap(names)
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader(ascent=ascent, descent=descent)
        rights = font["name"].getDebugName(0) or ""
        builder.setupNameTable(
            {"familyName": family, "styleName": "Regular", "fullName": family, "psName": family}
            | {"copyright": rights}
        )
        builder.setupOS2(usWinAscent=ascent, usWinDescent=abs(descent), fsType=0)
        builder.setupPost(keepGlyphNames=False)
    builder.save(data := BytesIO())
    return data.getvalue()


def outline_of(symbol: Symbol) -> list[list[Point]]:
    """Return closed contours. Where one lies inside another, it is a hole."""
    return [
        list(map(tuple, (contour * symbol.height + symbol.centre).tolist()))
        for contour in _contours(symbol.character)
    ]


@lru_cache(maxsize=8)
def _contours(character: str) -> list[np.ndarray]:
    """Return an outline one unit high, around the origin, with y going down."""
    with _FONTS_IN_USE:
        font = _opened(Face.SYMBOLS.file)
        glyphs = font.getGlyphSet()
        glyphs[font.getBestCmap()[ord(character)]].draw(pen := _PolygonPen(glyphs))
    contours = [np.array(points) * (1, -1) for points in pen.contours]
    low, high = np.vstack(contours).min(axis=0), np.vstack(contours).max(axis=0)
    return [(points - (low + high) / 2) / (high - low)[1] for points in contours]


class _PolygonPen(BasePen):  # type: ignore[misc]
    """This pen follows each curve in short straight steps."""

    def __init__(self, glyphs: object) -> None:
        super().__init__(glyphs)
        self.contours: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:
        start = self.contours[-1][-1]
        self.contours[-1] += (cubicPointAtT(start, *controls, step / 5) for step in range(1, 6))


def png_of(bitmap: Bitmap) -> bytes:
    rows, cols = bitmap.pixels.shape
    image = Image.frombytes("RGBA", (cols, rows), bitmap.pixels.tobytes())
    # Viewers blur what they enlarge, so do most of the enlarging here.
    zoom = max(1, round(2 * min(bitmap.area.w / cols, bitmap.area.h / rows)))
    image = image.resize((cols * zoom, rows * zoom), Image.Resampling.NEAREST)
    image.save(data := BytesIO(), "PNG")
    return data.getvalue()
