"""The window's own state. None of it is undoable, and only the settings are saved."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from pygame import Rect

from game.board import BoardError, Square
from game.picture.motion import STILL, Motion, motion_at
from game.picture.theme import DARK, LIGHT, Theme
from game.search.work import Work
from game.state.autosave import Autosave
from game.state.on_show import Scenes
from game.state.scene import Scene
from game.state.session import Session
from game.state.task import Task
from game.storage.settings import Settings
from game.ui.action import Action
from game.ui.board_view.camera import Camera, Projection
from game.ui.board_view.painter import BoardPainter
from game.ui.controls import Controls, Pixel
from game.ui.layout import Layout
from game.ui.popups import Popup, Prompt

Tool = Literal["barrier", "source", "destination", "pan"]


class Gesture(Protocol):
    """What a held mouse button is doing."""

    def move(self, pixels: list[Pixel]) -> None: ...

    def release(self, pixel: Pixel) -> None: ...


@dataclass
class Notice:
    text: str
    is_error: bool
    seconds_left: float


@dataclass(frozen=True)
class FileJob:
    """A file being chosen, read or written, while the window carries on."""

    label: str
    task: Task


@dataclass
class Window:
    session: Session
    settings: Settings
    autosave: Autosave
    tool: Tool = "barrier"
    camera: Camera = field(default_factory=Camera)
    cursor: Square = (0, 0)  # where the keyboard edits
    cursor_paints: bool = True  # or erases, as its last Enter did
    controls: Controls = field(default_factory=Controls)
    gesture: Gesture | None = None
    popup: Popup | None = None
    notice: Notice | None = None
    file_job: FileJob | None = None
    scroll: int = 0  # of a panel that holds more than fits
    held_span: float | None = None  # the timeline keeps its scale while it is dragged
    density: int = 25  # percent, for scattered barriers
    seed: int = 1  # of the last random board
    folder: Path | None = None  # where the last file was opened or saved
    saved_to: dict[str, Path] = field(default_factory=dict)  # by the board's key
    windowed_size: tuple[int, int] | None = None  # set while in full screen
    running: bool = True
    stale: bool = True  # the picture no longer shows all of this

    # What the last frame was drawn with.
    scenes: Scenes = field(default_factory=Scenes)
    painter: BoardPainter = field(default_factory=BoardPainter)
    layout: Layout | None = None
    viewport: Rect = field(default_factory=lambda: Rect(0, 0, 1, 1))
    scale: float = 1.0
    _framed: tuple[str, tuple[int, int]] | None = None
    _focus_under_popup: str | None = None

    @property
    def projection(self) -> Projection:
        opened = self.session.opened
        if self._framed != (opened.key, opened.board.shape):  # another board starts in full view
            self._framed, self.scroll = (opened.key, opened.board.shape), 0
            self.camera.fit()
            self.cursor = opened.board.nearest(self.cursor)
        return self.camera.projection(self.viewport, opened.board.shape, self.scale)

    @property
    def theme(self) -> Theme:
        return DARK if self.settings.dark else LIGHT

    def motion(self, scene: Scene) -> Motion:
        playback = self.session.playback
        if not self.settings.motion:
            return STILL
        return motion_at(scene, playback.age, playback.speed if playback.playing else 0)

    def perform(self, action: Action) -> None:
        self.end_gesture()
        if (
            isinstance(self.popup, Prompt)
            and action in self.popup.choices
            and not self.popup.is_valid()
        ):
            return
        self.show(None)
        self.notice = None
        if reason := action.why_not(self):
            self.say(reason)
            return
        try:
            action.run(self)
        except BoardError as error:
            self.say(str(error), is_error=True)

    def end_gesture(self) -> None:
        """Keep what a drag has done so far, as one step of undo."""
        self.gesture = self.held_span = self.controls.pressed = None
        self.session.commit()

    def show(self, popup: Popup | None, focus: str | None = None) -> None:
        """Open a popup, or with None close it and give the focus back."""
        if self.popup is None:
            self._focus_under_popup = self.controls.focus
        self.end_gesture()
        self.popup = popup
        self.controls.focus = focus if popup else self._focus_under_popup

    def ask(self, prompt: Prompt) -> None:
        first = prompt.fields[0].label if prompt.fields else prompt.choices[0].label
        self.show(prompt, "Cancel" if prompt.is_risky else first)

    def say(self, text: str, is_error: bool = False) -> None:
        self.notice = Notice(text, is_error, (20 if is_error else 4) + len(text) / 14)
        self.stale = True

    def start_file_job(self, label: str, work: Work[None]) -> None:
        self.cancel_file_job()
        self.file_job = FileJob(label, Task(work))

    def rename_file_job(self, label: str) -> None:
        self.file_job = self.file_job and FileJob(label, self.file_job.task)

    def cancel_file_job(self) -> None:
        if self.file_job:
            self.file_job.task.cancel()
        self.file_job = None
