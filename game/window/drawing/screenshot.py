"""The whole screen as shapes, for a PDF. The window's own views draw it, so the two match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pygame import Rect

from game.core.autosave import Autosave
from game.core.session import Session
from game.picture.fonts import Face, Font
from game.picture.shapes import LEFT, RIGHT, Area, Box, Clipped, Picture, Point, Shape, Text
from game.picture.style import Colour
from game.storage.board_store import BoardStore
from game.storage.settings import Settings
from game.window.actions.menus import sections_with
from game.window.drawing.canvas import Canvas
from game.window.drawing.recording import Recording
from game.window.plugin import Plugin
from game.window.views.frame import arrange, draw_frame
from game.window.window import Window

SIZE = 1920, 1080


class ShapeRecording(Recording):
    def __init__(self) -> None:
        super().__init__(SIZE)
        self.shapes: list[Clipped] = []


@dataclass(frozen=True)
class ShapeCanvas(Canvas):
    """A canvas that collects the shapes drawn on it, instead of turning them into pixels."""

    surface: ShapeRecording

    def _add(self, *shapes: Shape) -> None:
        clip = Area(*self.surface.get_clip())
        groups = self.surface.shapes
        if groups and groups[-1].area == clip:  # Join a group that has the same clip.
            shapes = (*groups.pop().shapes, *shapes)
        groups.append(Clipped(clip, list(shapes)))

    def draw(self, shapes: Iterable[Shape]) -> None:
        self._add(*shapes)

    def text(self, text: str, at: Point, font: Font, colour: Colour, align: float = LEFT) -> Rect:
        self._add(Text(text, at, font, colour, align))
        return super().text(text, at, font, colour, align)

    def fill(self, rect: Rect, colour: Colour) -> None:
        self._add(Box(Area(*rect), colour))


def screenshot(
    session: Session, plugins: Sequence[Plugin], settings: Settings, remark: str = ""
) -> Picture:
    """Return a picture of a full screen, drawn by a hidden window, with `remark` in its corner."""
    settings = replace(settings, motion=False)
    page = ShapeRecording()  # It collects shapes instead of pixels.
    with TemporaryDirectory() as folder:  # This window must not touch the user's data.
        autosave = Autosave(BoardStore(Path(folder)), settings)
        window = Window(session, settings, autosave, plugins, sections_with(plugins))
        _prepare_full_screen_frame(window)
        draw_frame(page, window, ShapeCanvas)
    canvas = ShapeCanvas(page, window.theme, window.layout.bar_scale)
    bottom_right = window.layout.playback_bar.right, SIZE[1] - canvas.px(14)
    canvas.text(remark, bottom_right, canvas.font(16, Face.SEMIBOLD), window.theme.quiet, RIGHT)
    return Picture(*SIZE, page.shapes)


def _prepare_full_screen_frame(window: Window) -> None:
    """Do the updates that the event loop does before it draws a frame."""
    window.windowed_size = SIZE  # Only a window in full screen has a size to go back to.
    window.is_first_visit = False  # Show all the controls.
    window.panes.update(window.session)
    for plugin in window.plugins:
        plugin.tick(window, 0)
    window.layout = arrange(SIZE, window)
