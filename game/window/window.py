"""All that the window knows besides the session: its tool, its popup, its messages.

None of it is undoable, and only the settings are saved.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from game.board.edits import Endpoint
from game.core.activity import Level
from game.core.autosave import Autosave, StudentProgress
from game.core.open_board import OpenBoard, OwnFile
from game.core.session import Session
from game.picture.style import DARK, LIGHT, Theme
from game.runs.report import ActionName, CommonButton, Report
from game.search.work import Task, Work
from game.storage.settings import Settings
from game.window.controls import Controls, Pixel
from game.window.layout import Layout
from game.window.panes import Panes, Projection

if TYPE_CHECKING:
    from game.window.action import Action, Groups
    from game.window.plugin import Plugin

Tool = Literal["barrier", "mud", "source", "destination", "pan"]

UNREADABLE_STEPS_A_SECOND = 15
NOTICE_SECONDS = 4
ERROR_SECONDS = 20
LETTERS_READ_A_SECOND = 14


class Gesture(Protocol):
    """What a held mouse button is doing."""

    def move(self, pixels: list[Pixel]) -> None: ...

    def release(self, pixel: Pixel) -> None: ...


class Popup:
    """What is open on top of the window. The kinds are in `popups.py`."""

    @property
    def first_focus(self) -> str | None:
        return None

    def allows(self, action: object) -> bool:
        """Tell whether an action may close this popup and run."""
        return True


@dataclass
class Notice:
    """A message that goes after a few seconds."""

    text: str
    is_error: bool
    seconds_left: float


class Note(NamedTuple):
    """What was assumed about a board. It stays until it is dismissed or the board changes."""

    text: str
    about: OpenBoard


class FileJob(NamedTuple):
    """A file being chosen, read or written, while the window carries on."""

    label: str
    task: Task
    is_save: bool = False  # quitting waits for a save


@dataclass
class Window:
    """The window's state. A `notice` is a message that soon goes, and a `note` stays."""

    session: Session
    settings: Settings
    autosave: Autosave
    plugins: Sequence["Plugin"]
    sections: Mapping[str, "Groups"]  # the table of actions, as the help lists it
    progress: StudentProgress = field(init=False)
    layout: Layout = field(default_factory=Layout)
    panes: Panes = field(default_factory=Panes)
    controls: Controls = field(default_factory=Controls)
    tool: Tool = "barrier"
    selected_endpoint: Endpoint | None = None  # it was clicked, and the next click moves it
    mud_cost: int = 5
    offers_mud: bool = False  # the Mud tool stays out of the toolbar until it is wanted
    shows_panel: bool = True
    is_first_visit: bool = True  # until there is a search to look at, few controls show
    why_not_edit: str = ""  # if a plugin sets this, clicks pan the board and don't edit it
    gesture: Gesture | None = None
    popup: Popup | None = None
    notice: Notice | None = None
    note: Note | None = None
    file_job: FileJob | None = None
    held_report: Report | None = None  # stays on show while steps come too fast to read
    density: int = 25  # the percentage of the squares that get scattered barriers
    seed: int = 1  # of the last random board
    generator: str = "Scattered"  # what made that board
    folder: Path | None = None  # where the last file was opened or saved
    saved_to: dict[str, OwnFile] = field(default_factory=dict)  # by the board's key
    windowed_size: tuple[int, int] | None = None  # set while in full screen
    plugin_state: dict[object, Any] = field(default_factory=dict)  # see `plugin.per_window`
    has_quit_request: bool = False  # the user asked to quit during this frame
    is_running: bool = True
    needs_redraw: bool = True

    def __post_init__(self) -> None:
        self.progress = StudentProgress(self.autosave)

    @cached_property
    def groups(self) -> "Groups":
        """The actions by group. Groups of the same name are joined, so a plugin can add to one."""
        groups: Groups = defaultdict(dict)
        for section in self.sections.values():
            for name, group in section.items():
                groups[name] |= group
        return groups

    @cached_property
    def actions(self) -> dict[str, "Action"]:
        return {name: action for group in self.groups.values() for name, action in group.items()}

    @cached_property
    def action_by_key(self) -> dict[str, "Action"]:
        return {key: action for action in self.actions.values() for key in action.keys}

    def check_action_names(self) -> None:
        """Check at start-up that every button that a report can name has an action."""
        plugins_names = [plugin.action_names for plugin in self.plugins]
        every_list: list[type[ActionName]] = [CommonButton, *plugins_names]
        for names in every_list:
            for name in names:
                if name not in self.actions:
                    raise LookupError(
                        f"{names.__name__} lists '{name}', but no action has that name."
                    )

    def exit_buttons(self) -> dict[str, "Action"]:
        """Return {name: action} that ends the topmost activity, or {} if none can be ended."""
        for activity in reversed(self.session.activities):
            if name := activity.exit_action:
                return {name: self.actions[name]}
        return {}

    @property
    def needs_panel(self) -> bool:
        """Whether an activity can't be used without the panel, so that it can't be hidden."""
        session = self.session
        is_asked_for = any(activity.panel_width for activity in session.activities)
        return is_asked_for or not session.activity.edits_board

    @property
    def is_full_screen(self) -> bool:
        return self.windowed_size is not None

    @property
    def is_too_fast_to_read(self) -> bool:
        playback = self.session.playback
        return playback.is_playing and playback.speed >= UNREADABLE_STEPS_A_SECOND

    @property
    def theme(self) -> Theme:
        return DARK if self.settings.dark else LIGHT

    @property
    def step_progress(self) -> float:
        """How far the last step's motion has got, from 0 to 1."""
        return self.session.playback.step_progress if self.settings.motion else 1.0

    @property
    def projection(self) -> Projection:
        return self.projection_in(self.panes.side_in_use)

    def projection_in(self, side: int) -> Projection:
        """Return the place of the board on this `side`, which is 1 for a second board."""
        layout = self.layout
        viewport = layout.panes[min(side, len(layout.panes) - 1)].viewport
        return self.panes.camera.projection(viewport, self.session.board.shape, layout.bar_scale)

    def end_gesture(self) -> None:
        """Keep what a drag has done so far, as one step of undo."""
        self.gesture = None
        self.controls.timeline_end_during_drag = None
        self.controls.pressed_control = None
        self.session.commit()

    def cancel_gesture(self) -> None:
        """Undo what a drag has done so far, and end it."""
        if self.session.activity.edits_board:
            self.session.draft(self.session.history.present.board)
        self.end_gesture()

    def show(self, popup: Popup | None) -> None:
        """Open a popup, or with None close it and give the focus back."""
        controls = self.controls
        if self.popup is None:
            controls.focus_under_popup = controls.focus
        self.end_gesture()
        self.popup = popup
        controls.focus = popup.first_focus if popup else controls.focus_under_popup

    def close_popup(self) -> None:
        self.show(None)

    def say(self, text: str, is_error: bool = False) -> None:
        min_seconds = ERROR_SECONDS if is_error else NOTICE_SECONDS
        self.notice = Notice(text, is_error, min_seconds + len(text) / LETTERS_READ_A_SECOND)
        self.needs_redraw = True

    def say_what_was_read(self, summary: str, notes: list[str]) -> None:
        """Tell the user what was just read (`summary`), and what was assumed (`notes`).

        A summary alone shows for a moment. With notes, the message stays until the board changes.
        """
        opened = self.session.opened
        for plugin in self.plugins:
            notes = notes + plugin.notes_on(opened)
        is_lesson_running = any(each.level is Level.LESSON for each in self.session.activities)
        if opened.is_lesson and not is_lesson_running:  # The lessons plugin has been removed.
            notes.append(
                "Lessons are missing from your installation of Knight Path, so you see only the "
                "board."
            )
        if notes:
            self.note = Note(" ".join([summary, *notes]).strip(), about=opened)
            self.needs_redraw = True
        elif summary:
            self.say(summary)

    def start_file_job(self, label: str, work: Work[None], is_save: bool = False) -> None:
        self.cancel_file_job()
        self.file_job = FileJob(label, Task(work), is_save)

    def rename_file_job(self, label: str, is_save: bool = False) -> None:
        if self.file_job:
            self.file_job = FileJob(label, self.file_job.task, is_save)

    def cancel_file_job(self) -> None:
        if self.file_job:
            self.file_job.task.cancel()
        self.file_job = None
