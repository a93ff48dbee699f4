"""Figures as files. PNG and GIF are drawn by pygame, and SVG and PDF hold the shapes themselves."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Surface

from game.core.session import Session
from game.picture.figure import Figure, figure_of, picture_of
from game.picture.fonts import file_for, printable
from game.picture.shapes import Picture, Text, plain_shapes
from game.picture.style import LIGHT, Colour, Style, Theme
from game.search.work import Work, in_background
from game.storage.files import replacing
from game.window.drawing.render import render
from game.window.drawing.text import ON_SCREEN

if TYPE_CHECKING:
    from PIL.Image import Image

PNG_SCALE, GIF_SCALE = 2.5, 1.25
MOST_FRAMES = 150
LAST_FRAME_MS = 3000


def image_of(picture: Picture, ground: Colour = LIGHT.panel) -> "Image":
    from PIL import Image

    surface = Surface((round(picture.w), round(picture.h)), 0, 32)
    surface.fill(ground)
    render(surface, picture.shapes)
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def write_figure(
    figure: Figure, path: Path, theme: Theme = LIGHT, bare: bool = False
) -> Work[list[str]]:
    """Write a PNG, SVG or PDF, by the name's ending. Returns notes for the user."""
    suffix = path.suffix.lower()
    style = Style(theme, PNG_SCALE, ruler=ON_SCREEN) if suffix == ".png" else Style(theme)
    picture = picture_of(figure, style, bare)
    image = image_of(picture) if suffix == ".png" else None

    def encoded() -> bytes:
        if image:
            image.save(data := BytesIO(), "PNG")
            return data.getvalue()
        if suffix == ".svg":
            from game.picture.svg import svg_of

            return svg_of(picture)
        from game.picture.pdf import pdf_of

        return pdf_of([picture])

    with replacing(path) as stream:
        stream.write((yield from in_background(encoded)))
    return [] if suffix == ".svg" else _notes_on_fonts([picture])  # Its viewer may have more fonts.


def write_pages(
    pages: Sequence[Picture], path: Path, title: str, paper: str | None = None
) -> Work[list[str]]:
    """Write a PDF of several pages. Returns notes for the user."""
    from game.picture.pdf import pdf_of

    with replacing(path) as stream:
        stream.write((yield from in_background(lambda: pdf_of(pages, paper, title))))
    return _notes_on_fonts(pages)


def _notes_on_fonts(pictures: Sequence[Picture]) -> list[str]:
    lacking = {
        character
        for picture in pictures
        for shape, _ in plain_shapes(picture.shapes)
        if isinstance(shape, Text)
        for character in printable(shape.text)
        if not file_for(character, shape.font.face)
    }
    codes = ", ".join(f"U+{ord(c):04X}" for c in sorted(lacking)[:5]) + "…" * (len(lacking) > 5)
    return [f"No font on this computer can draw {codes}, so a box stands in."] if lacking else []


def write_gif(
    session: Session, path: Path, theme: Theme = LIGHT, bare: bool = False
) -> Work[list[str]]:
    """Write the run up to where it stands, a frame at a time. Returns notes for the user."""
    from game.window.drawing.gif import GifEncoder

    style, last = Style(theme, GIF_SCALE, ruler=ON_SCREEN), session.playback.position
    positions = np.linspace(0, last, min(last + 1, MOST_FRAMES)).round().astype(int).tolist()

    def picture(position: int) -> Picture:
        session.playback.jump(position)
        return picture_of(figure_of(session), style, bare, steady=True)

    samples = [picture(position) for position in (0, last // 2, last)]
    height = max(sample.h for sample in samples)

    def frame(picture: Picture) -> "Image":
        return image_of(replace(picture, h=height), theme.panel)

    images = [frame(sample) for sample in samples[1:]]
    grounds = [theme.dark_square, theme.light_square, theme.panel]
    gif = yield from in_background(lambda: GifEncoder(images, exact=grounds))
    pause = min(900, max(60, 10 * (900 // len(positions))))  # It is in milliseconds.
    with replacing(path) as stream:
        for number, position in enumerate(positions):
            yield number / len(positions)
            shown_for = LAST_FRAME_MS if position == last else pause
            stream.write(gif.encode(frame(picture(position)), shown_for))
        stream.write(gif.ENDING)
    notes = _notes_on_fonts(samples)
    if len(positions) <= last:
        steps = f"{last + 1:,} {'steps' if session.run.by_square else 'layers'}"
        notes.append(f"The search has {steps}, so the GIF samples {len(positions)} of them.")
    return notes
