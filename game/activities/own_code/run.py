"""A user's code on one board: a position for each line or each square, and last the verdict."""

from dataclasses import replace

from game.activities.own_code import verdicts
from game.activities.own_code.blocks import CodeButton, CodeView, Finding, Source, Toolbar
from game.activities.own_code.code import OwnCode
from game.activities.own_code.steps import Steps, pieces_on
from game.activities.own_code.verdicts import EverySquare, terms_of
from game.board import Square, counted, name_of
from game.judge import Result
from game.judge.starters.writing import TEMPLATES
from game.methods import Kind
from game.runs.answer import Answer
from game.runs.queues import Queue
from game.runs.report import Block, Progress, Report, Sentence, Tone
from game.runs.run import Run, StepSize
from game.runs.scene import TRUTH, Mark, Scene, Tag
from game.search.layers import LayerSearch
from game.search.work import Task, Work

READABLE_LINES_A_SECOND = 8
LONGEST_TYPICAL_TIME = 2000
MOST_SQUARES_ASKED = 40 * 40  # Each is a whole run of the code.


class OwnRun(Run):
    label = "My code"
    kind = Kind.APPROXIMATE  # Even a pass is no proof.

    def __init__(self, code: OwnCode, answer: Answer, step_size: StepSize) -> None:
        self.by_square = step_size is StepSize.SQUARE
        super().__init__(answer, StepSize.SQUARE if self.by_square else StepSize.LINE)
        self.code = code
        self.summary = f"{code.file_name}, as it was last saved."
        if not self.by_square:
            self.top_speed = READABLE_LINES_A_SECOND
        self.typical_time = min(self.board.barriers.size, LONGEST_TYPICAL_TIME)
        self._every_square: EverySquare | None = None
        self._asking: Task | None = None

    def why_not_step_by(self, size: StepSize) -> str:
        if size is StepSize.LAYER:
            return "Your code can be stepped only by square or by code line."
        return super().why_not_step_by(size)

    def _prepare(self) -> Work[None]:
        self.outcome = yield from self.code.outcome(self.board)
        self._steps = self.outcome.steps
        self._reply = self.outcome.reply
        self.is_cut = not self._steps or self._steps.replay.is_cut
        self._starts = self._steps.starts if self._steps else [0]
        self.last = len(self._starts) - 1 if self.by_square else self._starts[-1]
        if self._steps and not self._is_followed:  # Then the timeline counts lines.
            self.typical_time = max(self.typical_time, self.last)
        has_ended = self._reply.was_run and not self._reply.ran_away
        self._may_ask = has_ended and not self.code.rules.corners_only
        if self._may_ask and self.board.barriers.size <= MOST_SQUARES_ASKED:
            self._asking = Task(self._ask_every_square())

    def _ask_every_square(self) -> Work[None]:
        if self.outcome.every_square is None:
            yield from self.code.ask_every_square(self.outcome)
        search = LayerSearch(self.board.barriers, self.board.source, self.board.moves, False)
        yield from search.spread()
        if replies := self.outcome.every_square:
            self._every_square = EverySquare(
                self.board, self.code.problem, replies, search.distances
            )

    def extra_task(self) -> Task | None:
        return self._asking if self._asking and not self._asking.done else None

    def close(self) -> None:
        super().close()
        if self._asking:
            self._asking.cancel()

    @property
    def why_no_steps(self) -> str:
        return self.code.why_no_steps

    @property
    def _result(self) -> Result:
        assert self.code.result
        return self.code.result

    @property
    def _is_failing_board(self) -> bool:
        failure = self._result.failure
        return failure is not None and failure.board == self.board

    @property
    def _is_followed(self) -> bool:
        return self._steps is not None and self._steps.replay.is_followed

    @property
    def would_guess_squares(self) -> bool:
        """Whether it is asked to go a square at a time, and can't tell which squares those are."""
        return self.by_square and self._steps is not None and not self._is_followed

    @property
    def returned(self) -> int | None:
        return self._reply.answer

    @property
    def lesson(self) -> str | None:
        """The name of the bundled lesson on the code's mistake."""
        wrong = self.outcome.wrong
        return wrong.lesson if wrong and wrong.lesson else self._result.lesson

    # Positions and time.

    def _trace_indices(self, position: int) -> range:
        """Return the traced lines that a position before the verdict covers."""
        if not self.by_square:
            return range(position, position + 1)
        start, end = self._starts[position : position + 2]
        return range(start, max(end, start + 1))

    def is_at_wrong_step(self, position: int) -> bool:
        wrong = self.outcome.wrong
        if wrong is None or position >= self.last:
            return False
        return wrong.step in self._trace_indices(position)

    def dequeued(self, position: int) -> int:
        squares = len(self._starts) - 2  # One start is the setting up, and one the verdict.
        return max(0, min(int(self.time(position)), squares))

    def time(self, position: int) -> float:
        """Return the steps so far, with a fraction for the lines of the one under way."""
        if self.by_square or not (self._steps and self._is_followed):
            return position
        number = self._steps.step_of(position)
        if position >= self.last:
            return number
        start, end = self._starts[number : number + 2]
        return number + (position - start) / (end - start)

    # What is on the board.

    def remark_on(self, position: int, square: Square) -> str:
        if self._every_square and position == self.last:
            return self._every_square.remark_on(square)
        return ""

    def scene(self, position: int) -> Scene:
        if position == self.last or not self._steps:
            return self._last_scene()
        scene = self._steps.scene(self._trace_indices(position))
        wrong = self.outcome.wrong
        if wrong and wrong.square and self.is_at_wrong_step(position):
            scene = _with_wrong_square(scene, wrong.square)
        return scene

    def _last_scene(self) -> Scene:
        if self._every_square:
            scene = self._every_square.scene()
        elif self._steps:
            scene = self._steps.marked_board(self._starts[-1])
        else:
            scene = Scene(self.board, legend=pieces_on(self.board))
        if self._reply.was_run and self.returned != self.answer.distance:
            tone = Tone.QUIET if self.code.is_disputed(self.board) else Tone.MISTAKE
            tag = Tag(verdicts.brief(self._reply, self.board), tone)
            scene = replace(scene, tags={**scene.tags, self.board.destination: tag})
        wants_path = self._reply.was_run or self._result.is_unstarted
        # Beside another method's path, the true one would pass for this code's.
        if wants_path and self.answer.distance > 0 and not self.is_compared:
            scene = replace(scene, true_path=self.answer.path, legend=(*scene.legend, *TRUTH))
        return scene

    # What the panel and an exported picture say.

    def report_while_preparing(self, share: float) -> Report:
        view = CodeView(self._source())
        if self.code.is_presented:
            running = Progress(share), self._toolbar(), view
            return Report("Running your code…", running, Tone.QUIET)
        words = Sentence(
            "It is tested on small boards first, and then on larger boards.", Tone.QUIET
        )
        progress = Progress(self.code.checking.progress)
        checking = words, progress, self._toolbar(CodeButton.CANCEL_CHECK), view
        return Report("Checking…", checking, Tone.QUIET)

    def report(self, position: int) -> Report:
        if position == self.last or not self._steps:
            return self._last_report()
        indices = self._trace_indices(position)
        queues = self._steps.queues(indices)
        if self.is_at_wrong_step(position):
            return Report("First wrong step", (*self._finding(is_here=True), *queues), Tone.MISTAKE)
        words = [] if self.outcome.wrong else [verdicts.of_the_check(self._result)]
        return Report(self._where_it_is(self._steps, position), (*words, *queues))

    def _where_it_is(self, steps: Steps, position: int) -> str:
        indices = self._trace_indices(position)
        line = steps.trace[indices[-1]].line
        if not self._is_followed:
            return f"Line {line}"
        if square := steps.square_at(indices[0]):
            verb = "Dequeued" if steps.replay.has_queue else "At"
            place = f"{verb} {name_of(square)}"
        elif self.dequeued(position):
            place = "No current square"
        else:
            place = "Setting up"
        return place if self.by_square else f"{place} · line {line}"

    def _finding(self, is_here: bool = False) -> list[Block]:
        """Return the card on the bug: its hint or its wrong step, which often say the same."""
        wrong = self.outcome.wrong
        if not wrong:
            return []
        text = f"Line {wrong.line}: {wrong.message}"
        if is_here:
            return [Finding(text, Tone.MISTAKE, action=CodeButton.CODE_LESSON, is_here=True)]
        if self._result.hint and self._is_failing_board:
            text = self._result.hint
        elif wrong.line == self._reply.line and not self._reply.was_stopped:
            text = wrong.message  # The crash has named the line.
        return [Finding(text, Tone.MISTAKE, action=CodeButton.FIRST_WRONG)]

    def _last_report(self) -> Report:
        if not self.code.can_run:
            return verdicts.refusal(self._result)
        report = verdicts.verdict(self.code, self._result, self._reply, self.answer)
        reasons = self._finding()
        if not reasons and report.tone is Tone.MISTAKE:
            reasons = self._help_with_no_sure_step()
        return replace(report, blocks=(*report.blocks, *reasons, *self._left_out()))

    def _help_with_no_sure_step(self) -> list[Block]:
        if self._result.hint:
            label = "Hint" if self._is_failing_board else "Hint from another test case"
            return [Sentence(f"{label}: {self._result.hint}", Tone.QUIET)]
        if self._steps and self.returned is not None:
            advice = (
                "Knight Path can't point to one wrong step. Press Replay, and watch your variables."
            )
            return [Sentence(advice, Tone.QUIET, is_hint=True)]
        return []

    def _left_out(self) -> list[Block]:
        texts = []
        if self._every_square and self._every_square.untried:
            blank = counted(self._every_square.untried, "square")
            texts.append(
                "There was not enough time to run your code for every destination, which leaves "
                f"{blank} blank."
            )
        if self._may_ask and not self._asking:
            texts.append("This board is too large to show your code's answer on every square.")
        if self.is_cut and self._steps:
            texts.append(f"The replay stops after {counted(len(self._steps.trace), 'line')}.")
        return [Sentence(" ".join(texts), Tone.QUIET)] if texts else []

    def caveats(self) -> tuple[Block, ...]:
        reply = self._reply
        words = []
        if reply.answer is None:
            words.append(Sentence(reply.sentence_on(self.board), Tone.MISTAKE))
        elif reply.number not in (None, reply.answer):
            converted = (
                f"Your code returned {reply.number}. "
                f"For this comparison, that counts as {reply.answer}."
            )
            words.append(Sentence(converted, Tone.QUIET))
        return *words, *(self._finding() or [verdicts.of_the_check(self._result)])

    # What only the window shows.

    def code_view(self, position: int) -> tuple[Block, ...]:
        """Return the buttons, the source with the code's values, and its queues."""
        steps = self._steps
        if position >= self.last or not steps:
            return self._code_view_at_verdict()
        indices = self._trace_indices(position)
        lines = tuple(steps.trace[at].line for at in indices)
        wrong = self.outcome.wrong
        is_here = self.is_at_wrong_step(position)
        view = CodeView(
            self._source(lines, wrong.line if wrong and is_here else None),
            None if self.is_compared else steps.variables(indices),
            steps.printed(indices[-1]),
        )
        above: list[Block] = []
        if not is_here:
            above = [self._toolbar(CodeButton.FIRST_WRONG) if wrong else self._toolbar()]
        elif self.is_compared:  # The race's own report has no room for it.
            above = self._finding(is_here=True)
        return *above, view, *self._queues(steps, indices)

    def _code_view_at_verdict(self) -> tuple[Block, ...]:
        printed = None
        queues = []
        if self._steps:
            end = len(self._steps.trace)
            queues = self._queues(self._steps, range(end, end))
        elif self._result.failure and self._is_failing_board:  # Java and C++ have no replay.
            printed = self._result.failure.printed or None
        view = CodeView(self._last_source(), printed=printed)
        return self._toolbar(*self._verdict_buttons()), view, *queues

    def _queues(self, steps: Steps, indices: range) -> list[Queue]:
        queues = steps.queues(indices)
        if self.is_compared:  # The lane runs under both boards.
            return [replace(each, caption=f"{self.label}'s {each.caption}") for each in queues]
        return queues

    def _verdict_buttons(self) -> list[CodeButton]:
        result = self._result
        if self.is_compared:
            return []
        if result.is_unstarted:
            return [CodeButton.START_EDITING]
        has_starters = result.submission.path.suffix.lower() in TEMPLATES
        if verdicts.is_empty(result):
            return [CodeButton.FILL_EMPTY_FILE if has_starters else CodeButton.NEW_SOLUTION]
        is_offered = {
            CodeButton.WHICH_PROBLEM: result.choices,
            CodeButton.FAILING_BOARD: result.failure and not self._is_failing_board,
            CodeButton.REPLAY_CODE: self._steps,
            CodeButton.COMPARE_CODE: self._is_followed,
            CodeButton.COPY_CALL: self.outcome.call,
            CodeButton.CODE_LESSON: self.lesson,
            CodeButton.CODE_ON_OWN_BOARD: self.code.can_run,
            CodeButton.OTHER_SOLUTION: self.code.is_one_of_several,
            CodeButton.OTHER_PROBLEM: not result.choices,
            CodeButton.NEW_SOLUTION: not result.submission.language,
            CodeButton.EDIT_CODE: has_starters,
        }
        return [name for name in is_offered if is_offered[name]]

    def _toolbar(self, *actions: CodeButton) -> Toolbar:
        submission = self.code.submission
        parts = [self.code.file_name]
        if self.code.is_one_of_several and submission.name:
            parts.append(submission.name)
        if self.code.result and submission.judged_by:
            parts += [submission.judged_by.display_name, terms_of(submission.judged_by)]
        return Toolbar(" · ".join([*parts, "checked each time you save"]), actions)

    def _source(self, lit: tuple[int, ...] = (), fault: int | None = None) -> Source:
        submission = self.code.submission
        return Source(submission.text, submission.language or "text", submission.line, lit, fault)

    def _last_source(self) -> Source:
        """Return the source for the verdict, with a line marked only if it surely failed."""
        if self._result.is_unstarted:
            return self._source()._replace(start=1)  # The problem is stated at the top.
        if not self.code.can_run:
            return self._source(fault=self._result.line)
        if self.outcome.wrong:
            return self._source(fault=self.outcome.wrong.line)
        if self._steps and not self.is_cut and self.returned == self.answer.distance:
            return self._source(lit=(self._steps.trace[-1].line,))
        return self._source(fault=None if self._reply.was_stopped else self._reply.line)


def _with_wrong_square(scene: Scene, square: Square) -> Scene:
    if not scene.board.contains(square):
        return scene
    marks = {**scene.marks, square: Mark.DAMAGE}
    legend = dict(scene.legend)
    if Mark.CURRENT not in marks.values():  # It went wrong on the very square that it dequeued.
        legend.pop(Mark.CURRENT, None)
    return replace(
        scene,
        marks=marks,
        tags={**scene.tags, square: Tag(name_of(square), Tone.MISTAKE)},
        legend=(*legend.items(), (Mark.DAMAGE, "First wrong step")),
    )
