"""Actions that bring a board in or send one out.

What exports is imported on use, so that the window starts without it.
"""

from dataclasses import replace

from game.ui.action import Action, Groups, file_action, why_busy
from game.ui.commands import opening, saving
from game.ui.popups import Menu
from game.ui.window import Window


def _why_not_picture(window: Window) -> str:
    waiting = "Your code is still running." if window.session.view.own_code else "Still searching."
    return why_busy(window) or ("" if window.session.playback.ready else waiting)


def _picture(label: str, suffix: str, *keys: str) -> Action:
    def run(window: Window) -> None:
        from game.ui.commands.exporting import export

        export(window, suffix)

    return Action(label, run, keys, why_not=_why_not_picture, in_help=f"Export a {label}")


def _export_handout(window: Window) -> None:
    from game.ui.commands.exporting import export_handout

    export_handout(window)


def _ask_for_worksheets(window: Window) -> None:
    from game.ui.commands.worksheets import ask_for_worksheets

    ask_for_worksheets(window)


def _export_menu(window: Window) -> None:
    pictures, papers = GROUPS["export menu"].values(), GROUPS["paper menu"].values()
    window.show(Menu(["What is on show", *pictures, "For a class", *papers], "board_menu"))


def _cancel(window: Window) -> None:
    window.cancel_file_job()
    window.say("Cancelled.")


GROUPS: Groups = {
    "while busy": {"cancel": Action("Cancel", _cancel)},
    "courses menu": {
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
            "Export…",
            _export_menu,
            tip="Pictures, a GIF, a handout or worksheets",
            why_not=why_busy,
        ),
    },
    "export menu": {
        "export_png": _picture("PNG picture", ".png", "Ctrl+E"),
        "export_svg": _picture("SVG figure", ".svg"),
        "export_pdf": _picture("PDF figure", ".pdf"),
        "export_gif": replace(
            _picture("GIF of the search", ".gif", "Ctrl+Shift+E"),
            why_not=lambda window: window.session.mode.why_not_step or _why_not_picture(window),
        ),
    },
    "paper menu": {
        "handout": Action(
            "Handout of the course",
            _export_handout,
            tip="A PDF with a page for each lesson, answers included",
            why_not=lambda window: "" if window.session.opened.course else "Open a lesson first.",
        ),
        "worksheets": Action(
            "Worksheets…",
            _ask_for_worksheets,
            tip="A different board for each student, on paper, with an answer key",
        ),
    },
}
