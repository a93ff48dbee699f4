"""Actions that change the view, and nothing about the board."""

from dataclasses import replace

from game.picture.shapes import Point
from game.storage.settings import TEXT_SIZES
from game.window import desktop
from game.window.action import Action, Groups
from game.window.controls import BOARD
from game.window.popups import Help
from game.window.window import Window

ZOOM_STEP = 1.6
FITS = "You can already see the whole board."


def _zoom(window: Window, factor: float) -> None:
    """Zoom by `factor`, around the keyboard's cursor if it is in use, or else the middle."""
    projection = window.projection
    camera = window.panes.camera
    fixed_point: Point = projection.viewport.center
    if window.controls.focus == BOARD:
        fixed_point = projection.centre(window.panes.cursor)
    before = camera.zoom
    camera.zoom_at(projection, fixed_point, factor)
    if camera.zoom == before:
        window.say("The squares can't be any larger." if factor > 1 else FITS)


def _fit(window: Window) -> None:
    if window.panes.camera.zoom == 1:
        window.say(FITS)
    window.panes.camera.fit()


def _toggle_pan(window: Window) -> None:
    window.tool = "barrier" if window.tool == "pan" else "pan"


def _toggle_panel(window: Window) -> None:
    window.shows_panel = not window.shows_panel
    if not window.shows_panel:
        window.say("The panel is hidden. Press W to show the panel again.")


def _toggle_dark(window: Window) -> None:
    window.settings = replace(window.settings, dark=not window.settings.dark)


def _toggle_motion(window: Window) -> None:
    window.settings = replace(window.settings, motion=not window.settings.motion)


def _toggle_full_screen(window: Window) -> None:
    size = desktop.screen().get_size()
    desktop.set_full_screen(not window.is_full_screen)
    window.windowed_size = None if window.is_full_screen else size


def _text_size_action(label: str, direction: int, *keys: str) -> Action:
    """Return the action that makes the text one size larger (`direction` 1) or smaller (-1)."""

    def new_index(window: Window) -> int:
        return TEXT_SIZES.index(window.settings.text_size) + direction

    def change(window: Window) -> None:
        window.settings = replace(window.settings, text_size=TEXT_SIZES[new_index(window)])

    def why_not(window: Window) -> str:
        return "" if 0 <= new_index(window) < len(TEXT_SIZES) else f"There is no {label.lower()}."

    return Action(label, change, keys, why_not=why_not)


GROUPS: Groups = {
    "zoom": {
        "zoom_in": Action("Zoom in", lambda window: _zoom(window, ZOOM_STEP), ("Z",), repeats=True),
        "zoom_out": Action(
            "Zoom out", lambda window: _zoom(window, 1 / ZOOM_STEP), ("Shift+Z",), repeats=True
        ),
        "fit": Action("Fit", _fit, ("0",), "Fit the whole board"),
        "pan": Action(
            "Pan",
            _toggle_pan,
            ("H",),
            "Drag to move the board",
            is_on=lambda window: window.tool == "pan",
        ),
    },
    "view menu": {
        "panel": Action(
            "Side panel",
            _toggle_panel,
            ("W",),
            "Show or hide the panel and the code",
            why_not=lambda window: (
                "The side panel is needed for what you are doing now, so it can't be hidden."
                if window.needs_panel
                else ""
            ),
            is_on=lambda window: window.shows_panel or window.needs_panel,
        ),
        "larger": _text_size_action("Larger text", 1, "Ctrl++", "Ctrl+="),
        "smaller": _text_size_action("Smaller text", -1, "Ctrl+-"),
        "dark": Action("Dark theme", _toggle_dark, is_on=lambda window: window.settings.dark),
        "motion": Action("Motion", _toggle_motion, is_on=lambda window: window.settings.motion),
        "full_screen": Action(
            "Full screen", _toggle_full_screen, ("F11",), is_on=lambda window: window.is_full_screen
        ),
    },
    "menu bar": {"help": Action("Help", lambda window: window.show(Help()), ("F1", "?"))},
}
