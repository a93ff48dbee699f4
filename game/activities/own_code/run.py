"""A user's code on one board: a position for each line or each square, and last the verdict."""

from dataclasses import replace

from game.activities.own_code import verdicts
from game.activities.own_code.blocks import Finding, Source, Workbench
from game.activities.own_code.code import OwnCode
from game.activities.own_code.verdicts import EverySquare, terms_of
from game.board import Square, counted, name_of
from game.judge import Result
from game.methods import Kind
from game.runs.answer import Answer
from game.runs.report import Block, Buttons, Progress, Report, Sentence, Tone
from game.runs.run import Run
from game.runs.scene import PIECES, TRUTH, Mark, Scene, Tag
from game.search.layers import LayerSearch
from game.search.work import Task, Work

READABLE_SPEED = 8  # It plays no more lines a second, unless the user asks.
MOST_SQUARES_ASKED = 40 * 40  # Each is a whole run of the code.
CAUSE = "The cause may be on an earlier line, or in a function that it calls."


class OwnRun(Run):
    """Its larger step is a line, since nothing says that the code has layers."""

    label = "My code"
    kind = Kind.APPROXIMATE  # Even a pass is no proof.
    larger_step = "line"

    def __init__(self, code: OwnCode, answer: Answer, by_square: bool) -> None:
        super().__init__(answer, by_square)
        self.code, self.summary = code, f"{code.file_name}, as it was last saved."
        self.unit = "square" if by_square else "line"
        if not by_square:
            self.top_speed = READABLE_SPEED
        self.typical_time = min(self.board.barriers.size, 2000)
        self._every_square: EverySquare | None = None
        self._asking: Task | None = None

    @property
    def why_no_steps(self) -> str:
        return self.code.why_no_steps

    @property
    def _result(self) -> Result:
        assert self.code.result
        return self.code.result

    def _prepare(self) -> Work[None]:
        self.outcome = yield from self.code.outcome(self.board)
        self._steps, self._reply = self.outcome.steps, self.outcome.reply
        self.is_cut = not self._steps or self._steps.replay.is_cut
        self._starts = self._steps.starts if self._steps else [0]
        self.last = len(self._starts) - 1 if self.by_square else self._starts[-1]
        has_ended = self._reply.was_run and not self._reply.ran_away
        self._may_ask = has_ended and not self.code.rules.corners_only
        if self._may_ask and self.board.barriers.size <= MOST_SQUARES_ASKED:
            self._asking = Task(self._ask_every_square())

    def _ask_every_square(self) -> Work[None]:
        board, outcome = self.board, self.outcome
        if outcome.every_square is None:
            yield from self.code.ask_every_square(outcome)
        search = LayerSearch(board.barriers, board.source, board.moves, False)
        yield from search.spread()
        if replies := outcome.every_square:
            self._every_square = EverySquare(board, self.code.problem, replies, search.distances)

    def extra_task(self) -> Task | None:
        return self._asking if self._asking and not self._asking.done else None

    def close(self) -> None:
        super().close()
        if self._asking:
            self._asking.cancel()

    @property
    def look(self) -> bool:
        return self._every_square is None

    @property
    def says(self) -> int | None:
        return self._reply.answer

    @property
    def lesson(self) -> str | None:
        """The name of the bundled lesson on the code's mistake."""
        return (self.outcome.wrong and self.outcome.wrong.lesson) or self._result.lesson

    # Positions and time.

    def _moments(self, position: int) -> range:
        """Return the moments that a position before the verdict covers."""
        if not self.by_square:
            return range(position, position + 1)
        start, end = self._starts[position : position + 2]
        return range(start, max(end, start + 1))

    def is_at_wrong_step(self, position: int) -> bool:
        wrong = self.outcome.wrong
        return wrong is not None and position < self.last and wrong.step in self._moments(position)

    def taken(self, position: int) -> int:
        return max(0, min(int(self.time(position)), len(self._starts) - 2))

    def time(self, position: int) -> float:
        if self.by_square or not self._steps:
            return position
        number = self._steps.step_of(position)
        if position >= self.last:
            return number
        start, end = self._starts[number : number + 2]
        return number + (position - start) / (end - start)

    # What is on the board.

    def remark_on(self, position: int, square: Square) -> str:
        every = self._every_square
        return every.remark_on(square) if every and position == self.last else ""

    def scene(self, position: int) -> Scene:
        if position == self.last or not self._steps:
            return self._last_scene()
        scene, wrong = self._steps.scene(self._moments(position)), self.outcome.wrong
        square = wrong.square if wrong and self.is_at_wrong_step(position) else None
        if not (square and self.board.contains(square)):
            return scene
        tags = {**scene.tags, square: Tag(name_of(square), Tone.MISTAKE)}
        return replace(scene, marks={**scene.marks, square: Mark.DAMAGE}, tags=tags)

    def _last_scene(self) -> Scene:
        if self._every_square:
            scene = self._every_square.scene()
        elif self._steps:
            scene = self._steps.marked_board(self._starts[-1])
        else:
            scene = Scene(self.board, legend=PIECES)
        if self._reply.was_run and self.says != self.answer.distance:
            tone = Tone.QUIET if self.code.is_disputed(self.board) else Tone.MISTAKE
            tag = Tag(verdicts.brief(self._reply, self.board), tone)
            scene = replace(scene, tags={**scene.tags, self.board.destination: tag})
        if self.is_compared or not (self._reply.was_run and len(self.answer.path)):
            return scene  # Beside another method's path, the true one would pass for this code's.
        return replace(scene, true_path=self.answer.path, legend=(*scene.legend, *TRUTH))

    # What the panel and an exported picture say.

    def report_while_preparing(self, share: float) -> Report:
        if self.code.is_presented:
            return Report("Running your code…", (Progress(share), self._source()), Tone.QUIET)
        words = Sentence("Trying it on small boards, then on larger ones.", Tone.QUIET)
        progress, cancel = Progress(self.code.checking.progress), Buttons("", ("cancel_check",))
        return Report("Checking…", (words, progress, cancel, self._source()), Tone.QUIET)

    def report(self, position: int) -> Report:
        if position == self.last or not self._steps:
            return self._last_report()
        moments = self._moments(position)
        moment, square = moments[-1], self._steps.square_at(moments[0])
        verb = "Took" if self._steps.replay.has_queue else "At"
        elsewhere = "On no square" if self.taken(position) else "Setting up"
        headline = f"{verb} {name_of(square)}" if square else elsewhere
        line = self._steps.moments[moment].line
        if not self._steps.replay.is_followed:
            headline = f"Line {line}"
        elif not self.by_square:
            headline += f" · line {line}"
        is_here = self.is_at_wrong_step(position)
        words = self._finding(is_here) or [verdicts.of_the_check(self._result)]
        blocks = *words, *filter(None, [self._steps.queue(moment)])
        if is_here:
            return Report("First wrong step", blocks, Tone.MISTAKE)
        return Report(headline, blocks)

    def _finding(self, is_here: bool = False) -> list[Block]:
        if not (wrong := self.outcome.wrong):
            return []
        action = "code_lesson" if is_here else "first_wrong"
        text = f"Line {wrong.line}: {wrong.message}"
        hint = verdicts.hint(self._result, self.board) if is_here else ()
        note = hint[0].text if hint else CAUSE
        return [Finding(text, Tone.MISTAKE, action=action, note=note, is_here=is_here)]

    def _last_report(self) -> Report:
        if not self.code.can_run:
            report = verdicts.refusal(self._result)
            return replace(report, blocks=(*report.blocks, self._ways_on()))
        report = verdicts.verdict(self.code, self._result, self._reply, self.answer)
        blocks = [*report.blocks, *self._finding()]
        if report.tone is Tone.MISTAKE:
            blocks += verdicts.hint(self._result, self.board)
            if self._steps and self.says is not None and not self.outcome.wrong:
                advice = "No one step is surely wrong. Replay it, and watch its variables."
                blocks.append(Sentence(advice, Tone.QUIET, is_hint=True))
        blocks += self._on_every_square()
        if self.is_cut and self._steps:
            steps = counted(len(self._starts) - 1, "step")
            blocks.append(Sentence(f"The replay stops after {steps}.", Tone.QUIET))
        return replace(report, blocks=(*blocks, self._ways_on()))

    def _on_every_square(self) -> list[Block]:
        if self._every_square:
            return [self._every_square.sentence()]
        if asking := self.extra_task():
            done = f"Asking it about every square… {asking.progress:.0%}"
            return [Sentence(done, Tone.QUIET, is_hint=True)]
        reason = f"Too large to show its answer for every square: over {MOST_SQUARES_ASKED:,}."
        return [Sentence(reason, Tone.QUIET)] if self._may_ask and not self._asking else []

    def _ways_on(self) -> Buttons:
        failure, is_in_doubt = self._result.failure, bool(self._result.choices)
        is_offered = {
            "which_problem": is_in_doubt,
            "failing_board": failure and failure.board != self.board,
            "replay_code": self._steps,
            "compare_code": self._steps and self._steps.replay.is_followed,
            "copy_call": self.outcome.call,
            "code_lesson": self.lesson,
            "code_on_own_board": True,
            "other_solution": self.code.is_one_of_several,
            "other_problem": not is_in_doubt,
        }
        return Buttons("", tuple(name for name in is_offered if is_offered[name]))

    def caveats(self) -> tuple[Block, ...]:
        reply, words = self._reply, []
        if reply.answer is None:
            words.append(Sentence(reply.sentence_on(self.board), Tone.MISTAKE))
        elif reply.number not in (None, reply.answer):
            converted = f"Here its answer of {reply.number} is counted as {reply.answer}."
            words.append(Sentence(converted, Tone.QUIET))
        return *words, *(self._finding() or [verdicts.of_the_check(self._result)])

    # What only the window shows.

    def workbench(self, position: int) -> tuple[Block, ...]:
        """Return the source and the code's values, and then its queue unless that is a stack."""
        steps, failure, call = self._steps, self._result.failure, self.outcome.call
        if position >= self.last or not steps:
            printed = failure.printed if call and failure and failure.board == self.board else ""
            call = call if self.says != self.answer.distance else ""
            caption = "This board as a call to paste" if call else ""
            return (Workbench(self._last_source(), printed or None, caption, call=call),)
        moments = self._moments(position)
        lines = tuple(steps.moments[at].line for at in moments)
        wrong = self.outcome.wrong if self.is_at_wrong_step(position) else None
        source = self._source(lines, wrong.line if wrong else None)
        bench = Workbench(source, steps.printed(moments[-1]))
        if not self.is_compared:
            when = f"After line {lines[-1]}"
            when += f" · its rows count from {steps.replay.shift}" * bool(steps.replay.shift)
            bench = replace(bench, caption=when, variables=steps.variables(moments))
        words = self._finding(bool(wrong)) if self.is_compared else []
        queue, taken = steps.queue(moments[-1]), steps.moments[moments[-1]].taken
        if not steps.is_stack:
            return *words, bench, *filter(None, [queue])
        popped = taken.text if taken and steps.replay.has_queue else ""
        return *words, replace(bench, stack=queue, taken=popped)

    def _source(self, lit: tuple[int, ...] = (), fault: int | None = None) -> Source:
        code, submission = self.code, self.code.submission
        name = submission.name if code.is_one_of_several else None
        problem = submission.judged_by.name if code.result and submission.judged_by else None
        problem = problem and f"{problem} ({terms_of(code.problem)})"
        parts = code.file_name, name, problem, "checked again when you save"
        caption = " · ".join(filter(None, parts))
        return Source(caption, submission.text, lit, fault, submission.line)

    def _last_source(self) -> Source:
        """Only a line known to have failed is marked so. A wrong answer's `return` seldom is."""
        line = self._reply.line if self.code.can_run else self._result.line
        wrong_line = self.outcome.wrong.line if self.outcome.wrong else None
        if line and self._reply.was_stopped:
            return self._source((line,), wrong_line)
        if not self._steps or self.is_cut or self.says != self.answer.distance:
            return self._source(fault=wrong_line or line)
        return self._source((self._steps.moments[-1].line,))
