"""The full screen as shapes for a PDF. The window's own views draw it, so the two can't differ."""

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


class Page(Recording):
    def __init__(self) -> None:
        super().__init__(SIZE)
        self.shapes: list[Clipped] = []


@dataclass(frozen=True)
class Recorder(Canvas):
    """A canvas that keeps shapes in place of pixels."""

    surface: Page

    def _keep(self, *shapes: Shape) -> None:
        clip = Area(*self.surface.get_clip())
        groups = self.surface.shapes
        if groups and groups[-1].area == clip:  # Neighbours with one clip share a group.
            shapes = (*groups.pop().shapes, *shapes)
        groups.append(Clipped(clip, list(shapes)))

    def draw(self, shapes: Iterable[Shape]) -> None:
        self._keep(*shapes)

    def text(self, text: str, at: Point, font: Font, colour: Colour, align: float = LEFT) -> Rect:
        self._keep(Text(text, at, font, colour, align))
        return super().text(text, at, font, colour, align)

    def fill(self, rect: Rect, colour: Colour) -> None:
        self._keep(Box(Area(*rect), colour))


def screenshot(
    session: Session, plugins: Sequence[Plugin], settings: Settings, remark: str = ""
) -> Picture:
    """Return what a window that presents this session would show, with a remark in a corner."""
    settings = replace(settings, motion=False)
    page = Page()
    with TemporaryDirectory() as folder:  # This window has no use for the user's data.
        autosave = Autosave(BoardStore(Path(folder)), settings)
        window = Window(session, settings, autosave, plugins, sections_with(plugins))
        window.windowed_size = SIZE
        window.is_first_visit = False
        window.panes.follow(session)
        for plugin in plugins:
            plugin.tick(window, 0)
        window.layout = arrange(SIZE, window)
        draw_frame(page, window, Recorder)
    canvas = Recorder(page, window.theme, window.layout.bar_scale)
    corner = window.layout.transport.right, SIZE[1] - canvas.px(14)
    canvas.text(remark, corner, canvas.font(16, Face.SEMIBOLD), window.theme.quiet, RIGHT)
    return Picture(*SIZE, page.shapes)
