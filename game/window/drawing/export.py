"""Figures as files. PNG and GIF are drawn by pygame, and SVG and PDF hold the shapes themselves.

A `Figure` says what to show, and a `Picture` is that figure laid out as shapes. With `bare`, it
shows only the boards. With `steady`, its layout is the same at every step. A `Work` is a generator
that yields its progress, from 0 to 1, and returns its result.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Surface

from game.board import UserError
from game.core.session import Session
from game.picture.figure import Figure, figure_of, picture_of
from game.picture.fonts import notes_on_missing_fonts
from game.picture.shapes import Picture, Text, plain_shapes
from game.picture.style import LIGHT, Colour, Style, Theme
from game.search.work import Work, in_background
from game.storage.files import replacing
from game.window.drawing.render import render
from game.window.drawing.text import ON_SCREEN
from game.window.plugin import Plugin

if TYPE_CHECKING:
    from PIL.Image import Image

PNG_SCALE = 2.5
GIF_SCALE = 1.25
TALLEST_FIGURE = 6000  # Before it is scaled
MAX_FRAMES = 150
LAST_FRAME_MS = 3000
GIF_LENGTH_MS = 9000  # As a rule: a frame lasts
SHORTEST_FRAME_MS = 60  # at least this long,
LONGEST_FRAME_MS = 900  # and at most this.
READING_MS_A_LETTER = 50
LONGEST_READING_MS = 10_000
PROGRESS_AFTER_MEASURING = 0.2  # the frames of a GIF


def figure_on_show(session: Session, plugins: Sequence[Plugin]) -> Figure:
    figure = figure_of(session)
    for plugin in plugins:
        figure = plugin.on_figure(session, figure)
    return figure


def image_of(picture: Picture, background: Colour = LIGHT.panel) -> "Image":
    from PIL import Image

    surface = Surface((round(picture.w), round(picture.h)), 0, 32)
    surface.fill(background)
    render(surface, picture.shapes)
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def write_figure(
    figure: Figure, path: Path, theme: Theme = LIGHT, bare: bool = False
) -> Work[list[str]]:
    """Write a PNG, SVG or PDF, by the name's ending. Return notes about any missing fonts."""
    suffix = path.suffix.lower()
    # pygame draws a PNG, so its text is measured as it is on the screen.
    style = Style(theme, PNG_SCALE, ruler=ON_SCREEN) if suffix == ".png" else Style(theme)
    picture = picture_of(figure, style, bare)
    _refuse_if_too_tall(picture, style)
    if suffix == ".png":  # Each encoder is imported only when it is needed.
        encode = partial(_png_of, image_of(picture))
    elif suffix == ".svg":
        from game.picture.svg import svg_of

        encode = partial(svg_of, picture)
    else:
        from game.picture.pdf import pdf_of

        encode = partial(pdf_of, [picture])
    with replacing(path) as stream:
        encoded = yield from in_background(encode)
        stream.write(encoded)
    if suffix == ".svg":
        return []  # Its viewer may have more fonts than we do.
    return _notes_on_fonts([picture])


def _png_of(image: "Image") -> bytes:
    data = BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


def _refuse_if_too_tall(picture: Picture, style: Style) -> None:
    if picture.h > style.px(TALLEST_FIGURE):
        raise UserError(
            "This lesson's text and code are too long for one picture. "
            "Export slides or a handout instead."
        )


def write_pages(
    pages: Sequence[Picture], path: Path, title: str, paper: str | None = None
) -> Work[list[str]]:
    """Write a PDF of several pages. Returns notes for the user."""
    from game.picture.pdf import pdf_of

    with replacing(path) as stream:
        stream.write((yield from in_background(lambda: pdf_of(pages, paper, title))))
    return _notes_on_fonts(pages)


def _notes_on_fonts(pictures: Sequence[Picture]) -> list[str]:
    texts = [
        (shape.text, shape.font.face)
        for picture in pictures
        for shape, _ in plain_shapes(picture.shapes)
        if isinstance(shape, Text)
    ]
    return notes_on_missing_fonts(texts)


def write_gif(
    session: Session,
    plugins: Sequence[Plugin],
    path: Path,
    theme: Theme = LIGHT,
    bare: bool = False,
) -> Work[list[str]]:
    """Write a GIF of the run from its start to the current step. Return notes for the user."""
    from game.window.drawing.gif import GifEncoder

    style = Style(theme, GIF_SCALE, ruler=ON_SCREEN)
    last = session.playback.position
    step_count = last + 1  # The steps are numbered from 0.
    frame_count = min(step_count, MAX_FRAMES)
    positions = [round(place) for place in np.linspace(0, last, frame_count)]  # evenly spread

    def figure_at(position: int) -> Figure:
        session.playback.jump(position)
        return figure_on_show(session, plugins)

    # First measure the frames. Each will be as tall as the tallest, so that no caption is cut.
    tallest = 0.0
    for number, position in enumerate(positions):
        yield PROGRESS_AFTER_MEASURING * number / frame_count
        picture = picture_of(figure_at(position), style, bare, steady=True)
        _refuse_if_too_tall(picture, style)
        tallest = max(tallest, picture.h)

    def frame_of(figure: Figure) -> "Image":
        picture = picture_of(figure, style, bare, steady=True)
        return image_of(replace(picture, h=tallest), theme.panel)

    # A GIF has few colours. Choose them from the middle frame and the last.
    samples = [frame_of(figure_at(position)) for position in (last // 2, last)]
    backgrounds = [theme.dark_square, theme.light_square, theme.panel]
    gif = yield from in_background(lambda: GifEncoder(samples, exact=backgrounds))

    # Then draw and write the frames.
    with replacing(path) as stream:
        for number, position in enumerate(positions):
            yield PROGRESS_AFTER_MEASURING + (1 - PROGRESS_AFTER_MEASURING) * number / frame_count
            figure = figure_at(position)
            usual_ms = LAST_FRAME_MS if position == last else _frame_ms(frame_count)
            shown_ms = _with_time_to_read(usual_ms, session, figure)
            stream.write(gif.encode(frame_of(figure), shown_ms))
        stream.write(gif.ENDING)

    notes = _notes_on_fonts([picture])
    if frame_count < step_count:
        steps = f"{step_count:,} {'layers' if session.run.by_layer else 'steps'}"
        notes.append(
            f"The search has {steps}, which is too many for a GIF. "
            f"The GIF shows only {frame_count} of them, chosen from all parts of the search."
        )
    return notes


def _with_time_to_read(usual_ms: int, session: Session, figure: Figure) -> int:
    """Return how long a frame shows. A run that limits its own speed is meant to be read."""
    if session.run.top_speed == inf:
        return usual_ms
    reading_ms = READING_MS_A_LETTER * sum(len(caption.text) for caption in figure.captions)
    return min(max(usual_ms, reading_ms), LONGEST_READING_MS)


def _frame_ms(frame_count: int) -> int:
    share_ms = GIF_LENGTH_MS // frame_count
    share_ms -= share_ms % 10  # A GIF counts in hundredths of a second.
    return min(LONGEST_FRAME_MS, max(SHORTEST_FRAME_MS, share_ms))
