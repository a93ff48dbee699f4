"""Runs a user's code on one board, and says what to show at each position of its replay.

The trace lists every line that ran. Only Python has one, so `_steps`, which holds it, may be None.
A position is one traced line or, if `by_square`, all the lines spent on one square. The last
position shows the verdict. There, the answer grid writes on each square what the code returns with
that square as the destination. The wrong step is the first step that a correct search wouldn't do.

`_reply` is what the code did on this board, and `answer` is the correct answer. `_check_result` is
from the check, which ran the code on many test cases. `is_compared` means that BFS is shown too.
"""

from dataclasses import replace

from game.activities.own_code import verdicts
from game.activities.own_code.blocks import CodeButton, CodeView, Finding, Source, Toolbar
from game.activities.own_code.code import OwnCode
from game.activities.own_code.steps import Steps, legend_of_pieces
from game.activities.own_code.verdicts import AnswerGrid, problem_summary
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
MAX_SQUARES_ASKED = 40 * 40  # Each is a whole run of the code.


class OwnRun(Run):
    label = "My code"
    kind = Kind.APPROXIMATE  # Even a pass is no proof.

    def __init__(self, code: OwnCode, answer: Answer, step_size: StepSize) -> None:
        self.by_square = step_size is StepSize.SQUARE
        super().__init__(answer, StepSize.SQUARE if self.by_square else StepSize.LINE)
        self.code = code
        self.summary = f"This is the code that you last saved in {code.file_name}."
        if not self.by_square:
            self.top_speed = READABLE_LINES_A_SECOND
        self.typical_time = min(self.board.barriers.size, LONGEST_TYPICAL_TIME)
        self._answer_grid: AnswerGrid | None = None  # Its answer for every destination.
        self._answer_grid_task: Task | None = None

    def why_not_step_by(self, size: StepSize) -> str:
        if size is StepSize.LAYER:
            return "In a replay of your code, each step shows one square or one line of code."
        return super().why_not_step_by(size)

    def _prepare(self) -> Work[None]:
        self.outcome = yield from self.code.outcome(self.board)
        self._steps = self.outcome.steps
        self._reply = self.outcome.reply
        self._count_positions()
        if self._wants_answer_grid and not self._is_too_large_for_answer_grid:
            self._answer_grid_task = Task(self._fill_answer_grid())

    @property
    def _wants_answer_grid(self) -> bool:
        has_ended = self._reply.was_run and not self._reply.exceeded_a_limit
        # Some problems always go from one corner to another, and so allow no other destination.
        return has_ended and not self.code.rules.corners_only

    @property
    def _is_too_large_for_answer_grid(self) -> bool:
        return self.board.barriers.size > MAX_SQUARES_ASKED

    def _count_positions(self) -> None:
        self.is_truncated = self._steps is None or self._steps.replay.is_truncated
        # The trace index at which each square's lines start, and then the length of the trace.
        self._step_starts = self._steps.starts if self._steps else [0]
        self.last_position = len(self._step_starts) - 1 if self.by_square else self._step_starts[-1]
        if self._steps and not self._knows_current_square:  # The timeline then counts lines.
            self.typical_time = max(self.typical_time, self.last_position)

    def _fill_answer_grid(self) -> Work[None]:
        if self.outcome.every_square is None:
            yield from self.code.ask_every_square(self.outcome)
        board = self.board
        search = LayerSearch(board.barriers, board.source, board.moves, keep_order=False)
        yield from search.spread()
        if replies := self.outcome.every_square:
            problem = self.code.problem
            self._answer_grid = AnswerGrid(board, problem, replies, search.distances)

    def extra_task(self) -> Task | None:
        task = self._answer_grid_task
        return task if task and not task.done else None

    def close(self) -> None:
        super().close()
        if self._answer_grid_task:
            self._answer_grid_task.cancel()

    @property
    def why_no_steps(self) -> str:
        return self.code.why_no_steps

    @property
    def _check_result(self) -> Result:
        assert self.code.result
        return self.code.result

    @property
    def _check_failed_on_this_board(self) -> bool:
        failure = self._check_result.failure
        return failure is not None and failure.board == self.board

    @property
    def _knows_current_square(self) -> bool:
        """Whether the trace shows which square the code is working on at each line."""
        return self._steps is not None and self._steps.replay.knows_current_square

    @property
    def cannot_step_by_square(self) -> bool:
        """Whether it is asked to go a square at a time, and can't tell which squares those are."""
        return self.by_square and self._steps is not None and not self._knows_current_square

    @property
    def returned(self) -> int | None:
        return self._reply.moves

    @property
    def lesson(self) -> str | None:
        """The name of the bundled lesson on the code's mistake."""
        wrong = self.outcome.wrong_step
        return wrong.lesson if wrong and wrong.lesson else self._check_result.lesson

    # Positions and time.

    def _trace_indices(self, position: int) -> range:
        """Return the traced lines that a position before the verdict covers."""
        if not self.by_square:
            return range(position, position + 1)
        start, end = self._step_starts[position : position + 2]
        return range(start, max(end, start + 1))

    def is_at_wrong_step(self, position: int) -> bool:
        wrong = self.outcome.wrong_step
        if wrong is None or position >= self.last_position:
            return False
        return wrong.trace_index in self._trace_indices(position)

    def dequeued(self, position: int) -> int:
        squares = len(self._step_starts) - 2  # One start is the setting up, and one the verdict.
        return max(0, min(int(self.time(position)), squares))

    def time(self, position: int) -> float:
        """Return the steps so far, with a fraction for the lines of the one under way."""
        if self.by_square or not (self._steps and self._knows_current_square):
            return position
        number = self._steps.step_of(position)
        if position >= self.last_position:
            return number
        start, end = self._step_starts[number : number + 2]
        return number + (position - start) / (end - start)

    # What is on the board.

    def remark_on(self, position: int, square: Square) -> str:
        if self._answer_grid and position == self.last_position:
            return self._answer_grid.remark_on(square)
        return ""

    def scene(self, position: int) -> Scene:
        if position == self.last_position or not self._steps:
            return self._verdict_scene()
        scene = self._steps.scene(self._trace_indices(position))
        wrong = self.outcome.wrong_step
        if wrong and wrong.square and self.is_at_wrong_step(position):
            scene = _with_wrong_square(scene, wrong.square)
        return scene

    def _verdict_scene(self) -> Scene:
        """Return the board at the end: the code's numbers, any wrong answer and a correct path."""
        scene = self._board_with_final_numbers()
        if self._reply.was_run and self._reply.moves != self.answer.distance:
            # On a disputed board, correct solutions disagree, so this is not shown as a mistake.
            tone = Tone.QUIET if self.code.is_disputed(self.board) else Tone.MISTAKE
            tag = Tag(verdicts.what_it_did(self._reply, self.board), tone)
            scene = replace(scene, tags={**scene.tags, self.board.destination: tag})
        # For starter code that is still empty, the path serves as an example. Beside BFS it is
        # left out, because it would look as if the user's code had found it.
        is_path_useful = self._reply.was_run or self._check_result.is_unstarted
        if is_path_useful and not self.is_compared and self.answer.distance > 0:
            scene = replace(scene, true_path=self.answer.path, legend=(*scene.legend, *TRUTH))
        return scene

    def _board_with_final_numbers(self) -> Scene:
        if self._answer_grid:
            return self._answer_grid.scene()
        if self._steps:
            return self._steps.numbered_board(index=len(self._steps.trace))
        return Scene(self.board, legend=legend_of_pieces(self.board))

    # What the panel and an exported picture say.

    def report_while_preparing(self, share: float) -> Report:
        view = CodeView(self._source())
        if self.code.is_result_shown:
            running = Progress(share), self._toolbar(), view
            return Report("Running your code…", running, Tone.QUIET)
        words = Sentence(
            "Your code is tested on small boards first, and then on larger boards.", Tone.QUIET
        )
        progress = Progress(self.code.checking.progress)
        checking = words, progress, self._toolbar(CodeButton.CANCEL_CHECK), view
        return Report("Checking…", checking, Tone.QUIET)

    def report(self, position: int) -> Report:
        if position == self.last_position or not self._steps:
            return self._verdict_report()
        indices = self._trace_indices(position)
        queues = self._steps.queues(indices)
        if self.is_at_wrong_step(position):
            return Report("First wrong step", (self._card_at_wrong_step(), *queues), Tone.MISTAKE)
        words = [] if self.outcome.wrong_step else [verdicts.check_summary(self._check_result)]
        return Report(self._headline(self._steps, position), (*words, *queues))

    def _headline(self, steps: Steps, position: int) -> str:
        """Say where the code is at this position, such as "Dequeued (2,1) · line 9"."""
        indices = self._trace_indices(position)
        line = steps.trace[indices[-1]].line
        if not self._knows_current_square:
            return f"Line {line}"
        if square := steps.square_at(indices[0]):
            verb = "Dequeued" if steps.replay.has_queue else "At"
            place = f"{verb} {name_of(square)}"
        elif self.dequeued(position) > 0:  # Some squares were dequeued before this position.
            place = "No current square"
        else:
            place = "Setting up"
        return place if self.by_square else f"{place} · line {line}"

    def _card_at_wrong_step(self) -> Finding:
        wrong = self.outcome.wrong_step
        assert wrong
        text = f"Line {wrong.line}: {wrong.message}"
        return Finding(text, Tone.MISTAKE, action=CodeButton.CODE_LESSON, is_replay_at_bug=True)

    def _link_to_wrong_step(self) -> list[Block]:
        """Return a card that describes the wrong step and has a button to go there, or else []."""
        wrong = self.outcome.wrong_step
        if not wrong:
            return []
        hint = self._check_result.hint
        if hint and self._check_failed_on_this_board:
            text = hint
        elif wrong.line == self._reply.line_at_fault:  # The crash's report already gives the line.
            text = wrong.message
        else:
            text = f"Line {wrong.line}: {wrong.message}"
        return [Finding(text, Tone.MISTAKE, action=CodeButton.FIRST_WRONG)]

    def _verdict_report(self) -> Report:
        if not self.code.can_run:
            return verdicts.cannot_run_report(self._check_result)
        report = verdicts.board_report(self.code, self._check_result, self._reply, self.answer)
        reasons = self._link_to_wrong_step()
        if not reasons and report.tone is Tone.MISTAKE:
            reasons = self._hint_without_wrong_step()
        return replace(report, blocks=(*report.blocks, *reasons, *self._notes_on_what_is_missing()))

    def _hint_without_wrong_step(self) -> list[Block]:
        if self._check_result.hint:
            label = "Hint" if self._check_failed_on_this_board else "Hint from another test case"
            return [Sentence(f"{label}: {self._check_result.hint}", Tone.QUIET)]
        if self._steps and self.returned is not None:
            advice = (
                "Knight Path can't tell which step is wrong. "
                "Press Replay, and watch your variables."
            )
            return [Sentence(advice, Tone.QUIET, is_hint=True)]
        return []

    def _notes_on_what_is_missing(self) -> list[Block]:
        """Return a note on anything that was too slow or too large to show, or else []."""
        texts = []
        if self._answer_grid and self._answer_grid.untried_count:
            blank = counted(self._answer_grid.untried_count, "square")
            texts.append(
                "Knight Path runs your code with each square as the destination. "
                f"There was not enough time to try them all, so no answer is shown on {blank}."
            )
        if self._wants_answer_grid and self._is_too_large_for_answer_grid:
            texts.append(
                "This board is too large to run your code with every square as the destination."
            )
        if self.is_truncated and self._steps:  # The trace reached its limit before the code ended.
            texts.append(
                "The replay stops early, because it can show only the first "
                f"{counted(len(self._steps.trace), 'line')} that your code runs."
            )
        return [Sentence(" ".join(texts), Tone.QUIET)] if texts else []

    def caveats(self) -> tuple[Block, ...]:
        """Return the warnings to show with the code's number of moves, when BFS is beside it."""
        reply = self._reply
        # Point to the wrong step if one is known. Otherwise say whether the code passed the check.
        diagnosis = self._link_to_wrong_step() or [verdicts.check_summary(self._check_result)]
        if reply.moves is None:  # For example, the code crashed.
            return Sentence(reply.sentence_on(self.board), Tone.MISTAKE), *diagnosis
        # Some exercises ask for the path's squares, so the number returned is not its moves.
        if reply.returned_number not in (None, reply.moves):
            converted = (
                f"Your code returned {reply.returned_number}. "
                "The window always counts moves, not squares, and writes -1 for no path. "
                f"So it shows your answer as {reply.moves}."
            )
            return Sentence(converted, Tone.QUIET), *diagnosis
        return tuple(diagnosis)

    # What only the window shows.

    def code_view(self, position: int) -> tuple[Block, ...]:
        """Return the panel's blocks for this position: buttons, source code and queues."""
        steps = self._steps
        if position >= self.last_position or not steps:
            return self._code_view_at_verdict()
        indices = self._trace_indices(position)
        lines_run = tuple(steps.trace[index].line for index in indices)
        wrong = self.outcome.wrong_step
        wrong_line = wrong.line if wrong and self.is_at_wrong_step(position) else None
        view = CodeView(
            self._source(lines_run=lines_run, failed_line=wrong_line),
            variables=None if self.is_compared else steps.variables(indices),
            printed=steps.printed(indices[-1]),
        )
        return *self._blocks_above_code(position), view, *self._queues(steps, indices)

    def _blocks_above_code(self, position: int) -> list[Block]:
        if self.is_at_wrong_step(position):  # `report` shows the card, except in a comparison.
            return [self._card_at_wrong_step()] if self.is_compared else []
        buttons = [CodeButton.FIRST_WRONG] if self.outcome.wrong_step else []
        return [self._toolbar(*buttons)]

    def _code_view_at_verdict(self) -> tuple[Block, ...]:
        printed = None
        queues = []
        if self._steps:
            end = len(self._steps.trace)
            queues = self._queues(self._steps, range(end, end))
        elif self._check_result.failure and self._check_failed_on_this_board:  # Java or C++.
            printed = self._check_result.failure.printed or None
        view = CodeView(self._verdict_source(), printed=printed)
        return self._toolbar(*self._verdict_buttons()), view, *queues

    def _queues(self, steps: Steps, indices: range) -> list[Queue]:
        queues = steps.queues(indices)
        if self.is_compared:  # The lane runs under both boards.
            return [replace(each, caption=f"{self.label}'s {each.caption}") for each in queues]
        return queues

    def _verdict_buttons(self) -> list[CodeButton]:
        """Return the buttons to offer with the verdict, in the order that they are shown."""
        result = self._check_result
        if self.is_compared:
            return []
        if result.is_unstarted:  # The file is starter code that has not been filled in.
            return [CodeButton.START_EDITING]
        is_known_suffix = result.submission.path.suffix.lower() in TEMPLATES  # ".py", ".java", ...
        if verdicts.is_empty(result):
            return [CodeButton.FILL_EMPTY_FILE if is_known_suffix else CodeButton.NEW_SOLUTION]
        is_problem_unknown = bool(result.problem_choices)  # The code could be for several problems.
        failed_elsewhere = result.failure is not None and not self._check_failed_on_this_board
        is_offered = {
            CodeButton.WHICH_PROBLEM: is_problem_unknown,
            CodeButton.FAILING_BOARD: failed_elsewhere,
            CodeButton.REPLAY_CODE: self._steps is not None,
            CodeButton.COMPARE_CODE: self._knows_current_square,
            CodeButton.COPY_CALL: self.outcome.call != "",
            CodeButton.CODE_LESSON: bool(self.lesson),
            CodeButton.CODE_ON_OWN_BOARD: self.code.can_run,
            CodeButton.OTHER_SOLUTION: self.code.is_one_of_several,
            CodeButton.OTHER_PROBLEM: not is_problem_unknown,
            CodeButton.NEW_SOLUTION: not result.submission.has_solution,
            CodeButton.EDIT_CODE: is_known_suffix,
        }
        return [button for button in is_offered if is_offered[button]]

    def _toolbar(self, *actions: CodeButton) -> Toolbar:
        submission = self.code.submission
        parts = [self.code.file_name]
        if self.code.is_one_of_several and submission.name:
            parts.append(submission.name)
        if self.code.result and submission.problem:
            parts += [submission.problem.display_name, problem_summary(submission.problem)]
        return Toolbar(" · ".join([*parts, "checked each time you save"]), actions)

    def _source(self, lines_run: tuple[int, ...] = (), failed_line: int | None = None) -> Source:
        submission = self.code.submission
        language = submission.language or "text"
        return Source(submission.text, language, submission.line, lines_run, failed_line)

    def _verdict_source(self) -> Source:
        """Return the source for the verdict, with a line marked only if it surely failed."""
        if self._check_result.is_unstarted:
            return self._source()._replace(default_top_line=1)  # The problem is stated at the top.
        if not self.code.can_run:
            return self._source(failed_line=self._check_result.line)
        if self.outcome.wrong_step:
            return self._source(failed_line=self.outcome.wrong_step.line)
        if self._steps and not self.is_truncated and self.returned == self.answer.distance:
            return self._source(lines_run=(self._steps.trace[-1].line,))
        return self._source(failed_line=self._reply.line_at_fault)


def _with_wrong_square(scene: Scene, square: Square) -> Scene:
    """Return the scene with a mark, a tag and a legend entry for the square of the wrong step."""
    if not scene.board.contains(square):
        return scene
    marks = {**scene.marks, square: Mark.MISTAKE}
    legend = dict(scene.legend)  # Maps each symbol to its label.
    if Mark.CURRENT not in marks.values():  # The new mark replaced the current square's mark.
        legend.pop(Mark.CURRENT, None)
    return replace(
        scene,
        marks=marks,
        tags={**scene.tags, square: Tag(name_of(square), Tone.MISTAKE)},
        legend=(*legend.items(), (Mark.MISTAKE, "First wrong step")),
    )
