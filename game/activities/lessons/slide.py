"""A lesson with words and code, and no board."""

from game.activities.lessons.slide_layout import lay_out_slide
from game.core.activity import Activity, Level
from game.formats import Lesson
from game.methods import Kind
from game.runs.answer import Answer
from game.runs.report import Report
from game.runs.run import Run, RunMaker, StepSize
from game.runs.scene import Scene
from game.search.work import Work

NO_BOARD = "A slide has no board."


class SlideRun(Run):
    """It searches nothing. Each step turns a page, or brings in the explanation."""

    label = "Slide"
    why_no_steps = NO_BOARD
    returned = None
    kind = Kind.APPROXIMATE  # So that its end does not pass for an answer

    def __init__(self, answer: Answer, lesson: Lesson) -> None:
        super().__init__(answer, StepSize.LAYER)
        self._title = " ".join(lesson.title.split())
        self.last_position = len(lay_out_slide(lesson).steps) - 1

    def _prepare(self) -> Work[None]:
        yield from ()

    def scene(self, position: int) -> Scene:
        return Scene(self.board)

    def report(self, position: int) -> Report:
        return Report(self._title or self.label)

    def dequeued(self, position: int) -> int:
        return 0


class Slide(Activity):
    level = Level.VIEW
    survives_board_change = False
    has_board = False
    changes_run = True
    why_locked = NO_BOARD

    def runs(self, below: RunMaker) -> RunMaker:
        lesson = self.session.opened.document.lesson_or_empty
        return lambda answer, step_size: SlideRun(answer, lesson)
