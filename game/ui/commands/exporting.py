"""What is on show as a picture, and the course as a handout."""

from dataclasses import replace
from pathlib import Path

from game.board import BoardError
from game.picture.figure import Figure, handout_page
from game.picture.run_figure import figure_of, prepared_run
from game.picture.theme import LIGHT
from game.search.work import Work
from game.state.lessons import view_of
from game.state.open_board import OpenBoard
from game.ui.commands.saving import export_to
from game.ui.export import write_figure, write_gif, write_handout
from game.ui.window import Window

SUFFIXES = (".png", ".gif", ".svg", ".pdf")


def figure_on_show(window: Window) -> Figure:
    session, camera, view = window.session, window.panes.camera, window.projection.view
    scenes = [pane.scene(session) for pane in window.panes.each]
    lesson = session.opened.lesson
    if lesson and session.mode.is_asking:
        lesson = replace(lesson, explanation="")
    figure = figure_of(
        session.run,
        session.playback.position,
        lesson,
        scenes,
        session.mode.report(),
        session.view.tree,
    )
    if camera.zoom == 1:
        return figure
    panels = [
        replace(panel, zoom=camera.zoom, middle=camera.middle, aspect=view.w / view.h)
        for panel in figure.panels
    ]
    return replace(figure, panels=panels)


def export(window: Window, suffix: str) -> None:
    """The picture is of this moment, whatever happens while the dialog is open."""
    session, theme, figure = window.session, window.theme, figure_on_show(window)
    opened, view = session.opened, replace(session.view, all_paths=session.answer.expanded)
    why_not_gif = session.mode.why_not_step

    def write(path: Path) -> Work[list[str]]:
        if path.suffix.lower() == ".gif":
            if why_not_gif:
                raise BoardError(why_not_gif)
            run = yield from prepared_run(opened.board, view)
            return (yield from write_gif(run, run.last, path, opened.lesson, theme, tree=view.tree))
        is_for_paper = path.suffix.lower() == ".pdf"
        return (yield from write_figure(figure, path, LIGHT if is_for_paper else theme))

    export_to(window, (suffix, *SUFFIXES), write)


def export_handout(window: Window) -> None:
    course = window.session.course

    def write(path: Path) -> Work[list[str]]:
        pages = []
        for number, document in enumerate(course.lessons, 1):
            view = replace(view_of(OpenBoard(document))[0], by_square=False)
            run = yield from prepared_run(document.board, view)
            pages.append(
                handout_page(figure_of(run, run.last, document.lesson, tree=view.tree), number)
            )
            yield number / len(course)
        return (yield from write_handout(pages, path, course.name))

    export_to(window, (".pdf",), write, "handout" if course.is_ours else f"{course.name}-handout")
