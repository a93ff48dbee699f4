"""Pictures as the pages of a PDF. Their words are text, in fonts that the file carries."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from fpdf import FPDF

from game.picture.embedding import characters_by_font, outline_of, png_of, small_font
from game.picture.fonts import BASELINE, FontFile, advance, printable, runs
from game.picture.shapes import (
    Area,
    Bitmap,
    Box,
    Clipped,
    Dots,
    Graphics,
    Lines,
    Picture,
    Point,
    Polygon,
    Shape,
    Symbol,
    Text,
    Tiles,
)
from game.picture.style import Colour

PAPERS = {"A4": (595.28, 841.89), "Letter": (612.0, 792.0)}  # In points, as is all else here.
MARGIN = 36
CORNER_STEPS = 10


def pdf_of(
    pages: Sequence[Picture],
    paper: str | None = None,
    title: str = "",
    after_page: Callable[[], None] = lambda: None,
    subject: str = "",
) -> bytes:
    """Return a PDF with one picture on each page. `after_page` is called as each is finished.

    A page is the size of its picture, unless `paper` names one of the PAPERS. Then the picture goes
    at the top of an upright page, and is shrunk if it doesn't fit the margins.
    """
    pdf = _empty_pdf(title or pages[0].title, subject)
    with TemporaryDirectory() as folder:  # The PDF library reads fonts only from files.
        font_names = _add_fonts(pdf, pages, Path(folder))
        for picture in pages:
            _add_page(pdf, font_names, picture, paper)
            after_page()
        return bytes(pdf.output())


def _empty_pdf(title: str, subject: str) -> FPDF:
    pdf = FPDF(unit="pt")
    pdf.set_auto_page_break(False)
    pdf.alias_nb_pages("")  # Otherwise a {nb} in someone's words would turn into a page count.
    pdf.set_creator("Knight Path")
    pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # The same pages give the same file.
    pdf.set_title(printable(title))
    if subject:
        pdf.set_subject(subject)
    return pdf


def _add_fonts(pdf: FPDF, pages: Sequence[Picture], folder: Path) -> dict[FontFile, str]:
    """Add the letters that the pages use, and return the name by which to ask for each font."""
    font_names = {}
    for number, (file, characters) in enumerate(characters_by_font(pages).items()):
        path = folder / f"font{number}.ttf"
        path.write_bytes(small_font(file, {" ", *characters}))  # fpdf2 needs a space.
        pdf.add_font(path.stem, fname=path)
        font_names[file] = path.stem
    return font_names


def _add_page(
    pdf: FPDF, font_names: Mapping[FontFile, str], picture: Picture, paper: str | None
) -> None:
    """Add a page with the picture at its top, centred. `font_names` has each font's name."""
    if paper:
        width, height = PAPERS[paper]
        margin = MARGIN
    else:
        width = picture.w
        height = picture.h
        margin = 0
    scale = min(1, (width - 2 * margin) / picture.w, (height - 2 * margin) / picture.h)
    left = (width - picture.w * scale) / 2
    pdf.add_page(format=(width, height))
    with pdf.local_context(stroke_cap_style="round", stroke_join_style="round"):
        _PdfPainter(pdf, font_names, origin=(left, margin), scale=scale).draw(picture.shapes)


@dataclass(frozen=True)
class _PdfPainter:
    """Draws shapes on the current page. It scales each point, and then adds `origin` to it."""

    pdf: FPDF
    font_names: Mapping[FontFile, str]
    origin: Point
    scale: float

    def draw(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            self._draw_one(shape)

    def _draw_one(self, shape: Shape) -> None:
        """Draw a shape of any type. One that holds other shapes draws each of them."""
        match shape:
            case Graphics() | Tiles():  # A graphic's shapes are measured from its own corner.
                for graphic, corner in shape.placed:
                    shifted_painter = replace(self, origin=self._on_page(corner))
                    shifted_painter.draw(graphic.shapes)
            case Clipped(area, inside) if inside:
                with self.pdf.local_context(), self.pdf.rect_clip(*self._area_on_page(area)):
                    self.draw(inside)
            case Box():
                self._draw_box(shape)
            case Text():
                self._write(shape)
            case Polygon(points, colour):
                self._fill(points, colour)
            case Symbol():
                self._fill(_as_one_polygon(outline_of(shape)), shape.colour)
            case Lines(strokes, colour, width):
                for points in strokes:
                    self._draw_line(points, colour, width)
            case Dots(centres, diameter, colour):
                for x, y in centres.tolist():  # A dot is a very short line with round ends.
                    self._draw_line([(x, y), (x + 0.05, y)], colour, diameter)
            case Bitmap(area):
                self.pdf.image(BytesIO(png_of(shape)), *self._area_on_page(area))

    def _draw_box(self, box: Box) -> None:
        if box.fill:
            self._fill(_rounded_outline(box.area, box.radius), box.fill)
        if box.edge:
            inset = box.stroke / 2  # The edge lies wholly inside the box.
            outline = _rounded_outline(box.area.grown(-inset), box.radius - inset)
            self._draw_line([*outline, outline[0]], box.edge, box.stroke)

    def _on_page(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def _area_on_page(self, area: Area) -> Area:
        return Area(*self._on_page(area[:2]), area.w * self.scale, area.h * self.scale)

    def _fill(self, points: Sequence[Point], colour: Colour) -> None:
        self.pdf.set_fill_color(*colour)
        self.pdf.polygon([*map(self._on_page, points)], style="F")

    def _draw_line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self.pdf.set_draw_color(*colour)
        self.pdf.set_line_width(width * self.scale)
        self.pdf.polyline([*map(self._on_page, points)])

    def _write(self, text: Text) -> None:
        """Write a line of text, changing the font wherever a character needs another."""
        size = text.font.size
        x, y = text.at
        pieces = [(run, file) for run, file in runs(printable(text.text), text.font.face) if run]
        widths = [size * sum(advance(c, file) for c in run) for run, file in pieces]
        x -= text.align * sum(widths)  # the left end of the text
        self.pdf.set_text_color(*text.colour)
        for (run, file), width in zip(pieces, widths, strict=True):
            self.pdf.set_font(self.font_names[file], size=size * self.scale)
            self.pdf.text(*self._on_page((x, y + BASELINE * size)), run)
            x += width


def _as_one_polygon(contours: list[list[Point]]) -> list[Point]:
    """Join contours into one polygon. Each join is traced out and back, so it has no area."""
    start = contours[0][0]
    polygon: list[Point] = []
    for contour in contours:
        polygon += [*contour, contour[0], start]
    return polygon


def _rounded_outline(area: Area, radius: float) -> list[Point]:
    """Return a rounded box as a polygon. The PDF library draws fully round ends wrongly."""
    radius = max(0, min(radius, area.w / 2, area.h / 2))
    inner = area.grown(-radius)
    lines_per_arc = CORNER_STEPS if radius > 4 else 2  # A tiny arc needs few straight lines.
    points_per_corner = lines_per_arc + 1 if radius else 1
    points = []
    # Go clockwise from the bottom right. Each corner is a quarter of a circle, which is pi / 2.
    arc_centres = inner.at(1, 1), inner.at(0, 1), inner.at(0, 0), inner.at(1, 0)
    for quarter, (x, y) in enumerate(arc_centres):
        for step in range(points_per_corner):
            angle = (quarter + step / lines_per_arc) * math.pi / 2
            points.append((x + radius * math.cos(angle), y + radius * math.sin(angle)))
    return points
