"""A picture as SVG. Its words are text, and it carries the letters of our fonts that it uses."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from game.picture.embedding import characters_by_font, outline_of, png_of, small_font
from game.picture.fonts import BASELINE, Face, file_for, printable
from game.picture.shapes import (
    CENTRE,
    RIGHT,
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

WEIGHTS = {Face.MEDIUM: 500, Face.SEMIBOLD: 600, Face.BOLD: 700}
ANCHORS = {CENTRE: "middle", RIGHT: "end"}
# A viewer that ignores the fonts in the file goes on to these, which are no wider than ours.
SANS = "Inter, Helvetica, Arial, 'Liberation Sans', sans-serif"
MONO = "'JetBrains Mono', Menlo, 'DejaVu Sans Mono', Consolas, monospace"


def svg_of(picture: Picture) -> bytes:
    root = Element("svg", xmlns="http://www.w3.org/2000/svg")
    root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    size = f"0 0 {_number(picture.w)} {_number(picture.h)}"
    _set(root, width=picture.w, height=picture.h, viewBox=size, font_family=SANS)
    _set(root, stroke_linecap="round", stroke_linejoin="round")
    if picture.title:
        SubElement(root, "title").text = printable(picture.title)
    SubElement(root, "style").text = _font_faces(picture)
    _add_shapes(root, picture.shapes, count(1))
    indent(root, " ")
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _font_faces(picture: Picture) -> str:
    """Return CSS rules that embed the characters that the picture uses from each bundled font."""
    used = characters_by_font([picture])
    rules = []
    for face in Face:
        # Leave out any character that no font can draw, for which `file_for` gives None.
        characters = [c for c in used.get(face.file, ()) if file_for(c, face)]
        if characters:
            family = "JetBrains Mono" if face is Face.CODE else "Inter"
            data = b64encode(small_font(face.file, characters)).decode()
            rules.append(
                f"@font-face {{ font-family: '{family}'; font-weight: {WEIGHTS.get(face, 400)}; "
                f"src: url(data:font/ttf;base64,{data}) }}"
            )
    return "\n".join(rules)


def _add_shapes(parent: Element, shapes: Iterable[Shape], clip_numbers: Iterator[int]) -> None:
    """Add an SVG element to `parent` for each shape. `clip_numbers` counts 1, 2, 3... for ids."""
    for shape in shapes:
        match shape:
            case Graphics() | Tiles():
                for graphic, corner in shape.placed:
                    group = _add(parent, "g", transform=f"translate({_x_and_y(corner)})")
                    _add_shapes(group, graphic.shapes, clip_numbers)
            case Clipped(area, inside) if inside:  # Only what is in the area will show.
                name = f"clip{next(clip_numbers)}"
                clip_path = _add(parent, "clipPath", id=name)
                _add(clip_path, "rect", **_rect_attributes(area))
                group = _add(parent, "g", clip_path=f"url(#{name})")
                _add_shapes(group, inside, clip_numbers)
            case Box():
                _add_box(parent, shape)
            case Text():
                _add_text(parent, shape)
            case Polygon(points, colour):
                _add(parent, "path", d=_path_data([points]), fill=colour)
            case Symbol():
                _add(parent, "path", d=_path_data(outline_of(shape)), fill=shape.colour)
            case Lines(strokes, colour, width) if strokes:
                lines = _path_data(strokes)
                _add(parent, "path", d=lines, fill="none", stroke=colour, stroke_width=width)
            case Dots(centres, diameter, colour) if len(centres):
                # A dot is a very short line with round ends: "M x y" moves, and "h.01" draws.
                dots = "".join(f"M{_x_and_y(centre)}h.01" for centre in centres.tolist())
                _add(parent, "path", d=dots, stroke=colour, stroke_width=diameter)
            case Bitmap(area):
                image = _add(parent, "image", **_rect_attributes(area), preserveAspectRatio="none")
                data = b64encode(png_of(shape)).decode()
                image.set("xlink:href", f"data:image/png;base64,{data}")


def _add_box(parent: Element, box: Box) -> None:
    if box.fill:
        inside = _add(parent, "rect", **_rect_attributes(box.area, box.radius), fill=box.fill)
        if not box.radius:  # Or a hairline would show between neighbouring squares.
            _set(inside, shape_rendering="crispEdges")
    if box.edge:
        inset = box.stroke / 2  # The edge lies wholly inside the box.
        attributes = _rect_attributes(box.area.grown(-inset), box.radius - inset)
        _add(parent, "rect", **attributes, fill="none", stroke=box.edge, stroke_width=box.stroke)


def _add_text(parent: Element, text: Text) -> None:
    """Add a <text> element. Our y is the middle of the line, but SVG's y is its baseline."""
    x, y = text.at
    font = text.font
    line = _add(parent, "text", x=x, y=y + BASELINE * font.size, font_size=font.size)
    _set(line, font_weight=WEIGHTS.get(font.face), text_anchor=ANCHORS.get(text.align))
    if font.face is Face.CODE:
        _set(line, font_family=MONO)
    _set(line, fill=text.colour)
    line.text = printable(text.text)
    has_spaces_to_keep = "  " in line.text or line.text != line.text.strip()
    if has_spaces_to_keep:  # SVG would collapse them.
        line.set("xml:space", "preserve")


Value = str | float | Colour | None


def _add(parent: Element, tag: str, **attributes: Value) -> Element:
    element = SubElement(parent, tag)
    _set(element, **attributes)
    return element


def _set(element: Element, **attributes: Value) -> None:
    """Set each attribute that is not None, with a hyphen for each underscore in its name."""
    for name, value in attributes.items():
        if value is not None:
            element.set(name.replace("_", "-"), _as_text(value))


def _as_text(value: str | float | Colour) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return f"#{bytes(value).hex()}"
    return _number(value)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _x_and_y(point: Point) -> str:
    return f"{_number(point[0])} {_number(point[1])}"


def _rect_attributes(area: Area, radius: float = 0) -> dict[str, Value]:
    corner = min(radius, area.w / 2, area.h / 2) if radius > 0 else None
    return {"x": area.x, "y": area.y, "width": area.w, "height": area.h, "rx": corner}


def _path_data(strokes: Iterable[Sequence[Point]]) -> str:
    return "".join("M" + "L".join(map(_x_and_y, points)) for points in strokes)
