"""Pictures for slides: the window's own drawing of the board, with a caption."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Rect, Surface

from game.board import Board, BoardError, name_of
from game.methods import BFS
from game.picture.shapes import Picture
from game.picture.theme import LIGHT, Theme
from game.picture.tones import ink_of
from game.search.work import Work, finish
from game.state.answer import Answer
from game.state.report import Report, Sentence
from game.state.runs.layer_run import LayerRun
from game.state.scene import Scene
from game.state.task import in_background
from game.state.wording import size_of
from game.storage.files import replacing
from game.ui.board_view.camera import Camera
from game.ui.board_view.painter import BoardPainter, draw_legend, inside_axes
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.render import render
from game.ui.drawing.text import Face, shrunk_to_fit

if TYPE_CHECKING:
    from PIL.Image import Image

PNG_SCALE, GIF_SCALE = 2.5, 1.25
MOST_FRAMES = 150
LAST_FRAME_MS = 3000


@dataclass
class Slide:
    scale: float
    theme: Theme = LIGHT
    camera: Camera = field(default_factory=Camera)
    aspect: float | None = None  # of the view, when it is not the whole board's
    painter: BoardPainter = field(default_factory=BoardPainter)

    def draw(self, scene: Scene, report: Report) -> "Image":
        from PIL import Image

        board, theme = scene.board, self.theme
        aspect = self.aspect or board.cols / board.rows
        width = min(max(600 * aspect, 600), 1200)
        height = min(max(width / aspect, 120), 600)
        size = round((width + 110) * self.scale), round((height + 222) * self.scale)
        canvas = Canvas(Surface(size, 0, 32), theme, self.scale)
        canvas.surface.fill(theme.panel)
        px, room = canvas.px, size[0] - canvas.px(64)
        facts = (
            f"{size_of(board)} · from {name_of(board.source)} to {name_of(board.destination)} · "
            f"{board.moves.label.lower()}"
        )
        lines = (
            (report.headline, 44, canvas.font(36, Face.BOLD), ink_of(theme, report.tone)),
            (_caption(report), 84, canvas.font(20), theme.text),
            (facts, 112, canvas.font(16), theme.quiet),
        )
        for text, y, font, colour in lines:
            canvas.text(text, (px(32), px(y)), shrunk_to_fit(text, font, room), colour)
        viewport = inside_axes(canvas, Rect(px(32), px(134), room, px(height + 24)), board.rows)
        self.painter.draw(canvas, self.camera.projection(viewport, board.shape, self.scale), scene)
        draw_legend(canvas, scene.legend, Rect(px(32), size[1] - px(48), room, 0), theme.panel)
        return Image.frombytes("RGB", size, pygame.image.tobytes(canvas.surface, "RGB"))


def _caption(report: Report) -> str:
    sentences = (b for b in report.blocks if isinstance(b, Sentence) and not b.is_hint)
    return next((sentence.text for sentence in sentences), "")


def write_png(slide: Slide, scene: Scene, report: Report, path: Path) -> Work[None]:
    image = slide.draw(scene, report)
    with replacing(path) as stream:
        stream.write((yield from in_background(lambda: _as_png(image))))


def _as_png(image: "Image") -> bytes:
    from io import BytesIO

    buffer = BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def searched(board: Board) -> Work[LayerRun]:
    run = LayerRun(Answer(board), BFS, by_square=False)
    for task in (run.answer.finding, run.preparing):
        while not task.done:
            task.advance(deadline=0)
            yield 0.0
    run.answer.close()  # a picture needs no count of the paths
    return run


def write_gif(run: LayerRun, last: int, path: Path, theme: Theme = LIGHT) -> Work[list[str]]:
    """Frames go to the file one by one, so memory stays flat. Returns notes for the user."""
    from game.ui.gif import GifEncoder

    slide = Slide(GIF_SCALE, theme)
    layers = (
        np.unique(np.linspace(0, last, min(last + 1, MOST_FRAMES)).round()).astype(int).tolist()
    )

    def frame(layer: int) -> "Image":
        return slide.draw(run.scene(layer), run.report(layer))

    samples = [frame(last // 2), frame(last)]
    gif = yield from in_background(lambda: GifEncoder(samples, exact=theme.panel))
    pause = min(900, max(60, 10 * (900 // len(layers))))  # milliseconds
    with replacing(path) as stream:
        for number, layer in enumerate(layers):
            yield number / len(layers)
            stream.write(gif.encode(frame(layer), LAST_FRAME_MS if layer == last else pause))
        stream.write(gif.ENDING)
    if len(layers) <= last:
        return [f"The search has {last + 1:,} layers, so the GIF samples {len(layers)} of them."]
    return []


def export_board(board: Board, path: Path, layer: int | None) -> list[str]:
    """The `export` command. Returns notes for the user."""
    run = finish(searched(board))
    last = run.last if layer is None else layer
    if not 0 <= last <= run.last:
        raise BoardError(f"There is no layer {last}: this search has layers 0 to {run.last}.")
    if path.suffix.lower() == ".gif":
        return finish(write_gif(run, last, path))
    finish(write_png(Slide(PNG_SCALE), run.scene(last), run.report(last), path))
    return []


def image_of(picture: Picture) -> "Image":
    from PIL import Image

    surface = Surface((round(picture.w), round(picture.h)), 0, 32)
    render(surface, picture.shapes)
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
