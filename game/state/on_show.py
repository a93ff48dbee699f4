"""The scene and the report for a session as it stands."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache, partial

from game.methods import BFS
from game.state.first_screen import first_screen, is_first_screen
from game.state.lesson_words import with_lesson
from game.state.race import Race
from game.state.report import (
    Buttons,
    Report,
)
from game.state.runs.run import Run
from game.state.scene import Scene
from game.state.session import Session
from game.state.tree import Tree, tree_of, why_no_tree, with_tree


def _has_picture(session: Session) -> bool:
    """A mode that asks questions needs the whole answer first."""
    return session.playback.has_picture if session.mode.edits_board else session.playback.ready


class SceneCache:
    """Hands out the same scene until something in it changes, so that views can cache by it."""

    def __init__(self) -> None:
        self._cached: tuple[object, Scene] | None = None

    def scene(self, session: Session, side: int = 0) -> Scene:
        """Of the first side or, in Compare, of the second."""
        run, mode, playback = session.run, session.mode, session.playback
        position, draw = playback.position, mode.scene
        if isinstance(run, Race):
            run = run.sides[side]
            position = min(position, run.last)
            draw = partial(run.scene, position)
        shown = _has_picture(session)
        key = run, run.look, playback.ready, shown, position, session.answer.look, mode, mode.look
        if self._cached is None or self._cached[0] != key:
            self._cached = key, draw() if shown else Scene(session.board)
        return self._cached[1]


def tree_on_show(session: Session) -> Tree | None:
    """BFS's tree as it stands, if that is what is running and the board is small enough."""
    playback = session.playback
    is_bfs = session.view.methods == (BFS,) and session.mode.edits_board
    if not (playback.ready and is_bfs) or why_no_tree(session.board):
        return None
    return _tree_at(session.run, playback.position, session.answer.look)


@lru_cache(maxsize=1)
def _tree_at(run: Run, position: int, look: Hashable) -> Tree:
    """The same object until `look` changes, so that views can cache by it."""
    return tree_of(run.answer, run.scene(position), at_end=position == run.last)


def report_of(session: Session) -> Report:
    if not _has_picture(session):
        task = session.task()
        report = session.run.report_while_preparing(task.progress if task else 0)
    else:
        report = session.mode.report()
        if session.practice:
            report = session.practice.around(report, session.mode.is_asking)
        elif is_first_screen(session):
            report = first_screen(report)
        if session.view.tree and (tree := tree_on_show(session)):
            report = with_tree(report, tree)
    if session.opened.from_check and not session.view.own_code:
        way_back = Buttons("A board from the check", ("own_board",))
        report = replace(report, blocks=(way_back, *report.blocks))
    return replace(report, blocks=with_lesson(session, report.blocks))
