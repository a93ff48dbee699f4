"""What a figure of a search says: its panels, and its words."""

from collections.abc import Sequence
from dataclasses import replace

from game.board import Board, name_of
from game.formats import Document, Lesson
from game.picture.figure import Figure, Panel
from game.picture.tree import TreePicture
from game.search.work import Work
from game.state.answer import Answer
from game.state.lessons import view_of
from game.state.open_board import OpenBoard
from game.state.race import Race
from game.state.report import Queue, Report, Sentence, Tone
from game.state.runs.run import Run
from game.state.scene import Scene
from game.state.task import Task
from game.state.tree import tree_of
from game.state.view_options import ViewOptions
from game.state.wording import size_of

TREE_ASPECT = 1.25


def prepared_run(board: Board, view: ViewOptions) -> Work[Run]:
    """A run of its own, which nothing that happens in the window can change."""
    answer = Answer(board)
    answer.expanded = view.all_paths
    run = view.new_run(answer)
    try:
        for task in (answer.finding, run.preparing):
            yield from _finishing(task)
        while answer.expanded and (extra := answer.extra_task()):
            yield from _finishing(extra)
        if extra := run.extra_task():
            yield from _finishing(extra)
    finally:
        answer.close()
        run.close()
    return run


def _finishing(task: Task) -> Work[None]:
    while not task.done:
        task.advance(deadline=0)
        yield 0.0


def figure_of(
    run: Run,
    position: int,
    lesson: Lesson | None = None,
    scenes: Sequence[Scene] = (),
    report: Report | None = None,
    tree: bool = False,
) -> Figure:
    """Give `scenes` and `report` where what is on show is not the run's own, as in Predict."""
    board, lesson, report = run.board, lesson or Lesson(), report or run.report(position)
    sides = run.sides if isinstance(run, Race) else (run,)
    places = [min(position, side.last) for side in sides]
    scenes = scenes or [side.scene(place) for side, place in zip(sides, places, strict=True)]
    panels = [Panel(scenes[0], queues=_queues(report))]
    if isinstance(run, Race):
        panels = [_side_panel(run, *parts) for parts in zip(sides, places, scenes, strict=True)]
    elif tree:
        shown = tree_of(run.answer, scenes[0], at_end=position == run.last)
        panels.append(
            Panel(
                scenes[0],
                aspect=TREE_ASPECT,
                draw=lambda style, area: TreePicture(style, area, shown).shapes(),
            )
        )

    methods = " and ".join(side.method.label for side in sides)
    way = f"from {name_of(board.source)} to {name_of(board.destination)}"
    facts = [f"{methods} {way}"] if lesson.title else []
    facts += size_of(board), board.moves.label.lower()
    headline = report.headline
    if _queues(report) and run.by_square and 0 < position < run.last:
        headline = f"Dequeue {position:,} · {headline}"

    captions = [b for b in report.blocks if isinstance(b, Sentence) and not b.is_hint]
    if position == run.last and lesson.explanation and _is_about(lesson, sides):
        captions = [Sentence(lesson.explanation), *(replace(c, tone=Tone.QUIET) for c in captions)]
    elif position == 0 and lesson.question:
        captions = []  # a word on the method might be the answer
    title = lesson.title or f"{methods} {way}"
    return Figure(
        panels, title, lesson.question, " · ".join(facts), headline, report.tone, captions
    )


def _queues(report: Report) -> list[Queue]:
    return [block for block in report.blocks if isinstance(block, Queue)]


def _side_panel(race: Race, side: Run, position: int, scene: Scene) -> Panel:
    taken, result, tone = race.standing(side, position)
    title = " · ".join(filter(None, (side.method.label, f"{taken:,} taken", result)))
    return Panel(scene, title, tone, [] if result else _queues(side.report(position)))


def _is_about(lesson: Lesson, sides: Sequence[Run]) -> bool:
    """Of any other method, its explanation might be false."""
    view, _ = view_of(OpenBoard(Document(sides[0].board, lesson)))
    return view.methods == tuple(side.method for side in sides)
