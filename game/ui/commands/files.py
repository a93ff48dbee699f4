"""Actions that bring a board in or send one out."""

from collections.abc import Callable

from game.ui.action import Action, Groups
from game.ui.commands import exporting, opening, saving, worksheets
from game.ui.window import Window


def why_busy(window: Window) -> str:
    return "Let what is under way finish first, or cancel it." if window.file_job else ""


def file_action(label: str, run: Callable[[Window], object], *keys: str) -> Action:
    return Action(label, run, keys, why_not=why_busy)


def _why_not_picture(window: Window) -> str:
    waiting = "Your code is still running." if window.session.view.own_code else "Still searching."
    return why_busy(window) or ("" if window.session.playback.ready else waiting)


def _cancel(window: Window) -> None:
    window.cancel_file_job()
    window.say("Cancelled.")


GROUPS: Groups = {
    "while busy": {"cancel": Action("Cancel", _cancel)},
    "lessons menu": {
        "open_course": file_action("Open a course…", opening.choose_and_open),
        "open_folder": file_action("Open a folder of lessons…", opening.choose_and_open_folder),
    },
    "files menu": {
        "open": file_action("Open…", opening.choose_and_open, "Ctrl+O"),
        "save": file_action("Save", saving.save, "Ctrl+S"),
        "save_as": file_action("Save as…", saving.save_as, "Ctrl+Shift+S"),
        "copy": file_action("Copy as LintCode text", saving.copy, "Ctrl+C"),
        "paste": file_action("Paste a board", opening.paste, "Ctrl+V"),
        "export": Action(
            "Export a picture…",
            lambda window: exporting.export(window, ".png"),
            ("Ctrl+E",),
            why_not=_why_not_picture,
        ),
        "export_vector": Action(
            "Export as SVG or PDF…", exporting.offer_vector_formats, why_not=_why_not_picture
        ),
        "export_gif": Action(
            "Export a GIF…",
            lambda window: exporting.export(window, ".gif"),
            ("Ctrl+Shift+E",),
            why_not=lambda window: window.session.mode.why_not_step or _why_not_picture(window),
        ),
        "worksheets": Action(
            "Worksheets…",
            worksheets.ask_for_worksheets,
            tip="A different board for each student, on paper, with an answer key",
            why_not=why_busy,
        ),
    },
}
