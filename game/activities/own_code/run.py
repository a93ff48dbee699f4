"""A user's code on one board: a position for each line or each square, and last the verdict."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

import numpy as np

from game.activities.own_code import verdicts
from game.activities.own_code.code import OwnCode
from game.activities.own_code.verdicts import EverySquare, brief
from game.board import KNIGHT, Square, name_of
from game.board.board import counted
from game.core.answer import Answer
from game.core.report import (
    Block,
    Buttons,
    Progress,
    Queue,
    QueuePart,
    Report,
    Sentence,
    Source,
    Tone,
    aside,
)
from game.core.run import Run
from game.core.scene import PIECES, TRUTH, Arrow, Ink, LegendItem, Mark, Scene, Tag
from game.core.task import Task
from game.core.trace_views import MOST_CHIPS
from game.judge import Step
from game.methods import Kind
from game.search.layers import LayerSearch
from game.search.work import Work

NEVER = 2**31 - 1
MOST_TAGS = 40
READABLE_SPEED = 8  # lines a second

TOUCHED = (*PIECES, (LegendItem.TINTED, "Touched"))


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

    def _prepare(self) -> Work[None]:
        self._outcome = yield from self.code.outcome(self.board)
        replay = self._outcome.replay
        self._steps, self._reply, self.is_cut = replay.steps, replay.reply, replay.is_cut
        self.is_cut |= not self._steps
        lengths = (1 if self.by_square else max(1, len(step.lines)) for step in self._steps)
        self._starts = [0, *accumulate(lengths)]  # the first position of each step
        # The position at which each square is first touched.
        self._touched_at = np.full(self.board.shape if self._steps else (1, 1), NEVER, np.int32)
        for number, step in enumerate(self._steps):
            for square, line, _ in step.touches:
                position = self._starts[number] + (0 if self.by_square else line)
                self._touched_at[square] = min(self._touched_at[square], position)
            if number % 50 == 0:
                yield 1.0
        self.last = self._starts[-1]
        may_ask = self.code.takes_any_destination and self._reply.was_run
        if may_ask and not verdicts.why_not_every_square(self.board):
            self._asking = Task(self._ask_every_square())

    def _ask_every_square(self) -> Work[None]:
        board, outcome = self.board, self._outcome
        if outcome.every_square is None:
            yield from self.code.ask_every_square(outcome)
        search = LayerSearch(board.barriers, board.source, board.moves, False)
        yield from search.spread()
        if outcome.every_square:
            self._every_square = EverySquare(board, outcome.every_square, search.distances)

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

    def _step_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def taken(self, position: int) -> int:
        return max(0, min(self._step_at(position), len(self._steps) - 1))

    def time(self, position: int) -> float:
        number = self._step_at(position)
        if position >= self.last:
            return number
        start, end = self._starts[number : number + 2]
        return number + (position - start) / (end - start)

    def remark_on(self, position: int, square: Square) -> str:
        every = self._every_square
        return every.remark_on(square) if every and position == self.last else ""

    def scene(self, position: int) -> Scene:
        touched = self._touched_at <= position if self._steps else None
        if position == self.last:
            return self._last_scene(Scene(self.board, tinted=touched, legend=TOUCHED))
        number = self._step_at(position)
        step, line = self._steps[number], position - self._starts[number]
        tags = {
            square: Tag("written", Tone.GOOD) if is_written else Tag("read")
            for square, at, is_written in step.touches[-MOST_TAGS:]
            if self.by_square or at <= line
        }
        origin, legend = step.taken, TOUCHED
        jumps = [square for square in KNIGHT.targets(origin) if square in tags] if origin else []
        arrows = [
            Arrow(origin, square, Ink.JUMP if tags[square].tone is Tone.GOOD else Ink.REFUSED)
            for square in jumps
            if origin and self._outcome.replay.has_queue
        ]
        waiting = np.array(self._waiting(position)[0], dtype=np.intp).reshape(-1, 2)
        queued = ((LegendItem.FRONTIER, "Queued"),) * self._outcome.replay.has_queue
        return Scene(
            self.board,
            frontier=waiting,
            tinted=touched,
            marks={origin: Mark.CURRENT} if origin else {},
            tags=tags,
            arrows=lambda region: arrows,
            legend=(*legend, *queued),
        )

    def _last_scene(self, scene: Scene) -> Scene:
        if scene.tinted is None:
            scene = replace(scene, legend=PIECES)
        if not self._reply.was_run:
            return scene
        if self._every_square:
            scene = self._every_square.added_to(replace(scene, tinted=None))
        tags = dict(scene.tags)
        if self.says != self.answer.distance:
            tone = Tone.QUIET if verdicts.is_disputed(self.board) else Tone.MISTAKE
            tags[self.board.destination] = Tag(brief(self._reply, self.board), tone)
        if self.is_compared or not len(self.answer.path):
            # Beside another method's path, the true one would pass for this code's own.
            return replace(scene, tags=tags)
        return replace(scene, true_path=self.answer.path, tags=tags, legend=(*scene.legend, *TRUTH))

    def _is_step_done(self, position: int) -> bool:
        return position + 1 == self._starts[self._step_at(position) + 1]

    def _waiting(self, position: int) -> tuple[list[Square], int]:
        """The queue is recorded once a step, so until a step's last line it is as that began."""
        number = self._step_at(position)
        step = self._steps[number]
        if number == 0:  # it is first seen when something is taken from it
            first = self._steps[1].taken if self._outcome.replay.has_queue else None
            return ([first], 1) if first and self._is_step_done(position) else ([], 0)
        if self._is_step_done(position) and step.queue is not None:
            return list(step.queue), step.waiting
        before = self._steps[number - 1]
        waiting = list(before.queue or ())
        if step.taken in waiting:
            waiting.remove(step.taken)
        return waiting, max(len(waiting), before.waiting - 1)

    def report_while_preparing(self, share: float) -> Report:
        if self.code.is_presented:
            blocks = Progress(share), self._source()
            return Report("Running your code…", blocks, Tone.QUIET)
        words = Sentence("Trying it on small boards, then on larger ones.", Tone.QUIET)
        progress, cancel = Progress(self.code.checking.progress), Buttons("", ("cancel_check",))
        return Report("Checking…", (words, progress, cancel, self._source()), Tone.QUIET)

    def report(self, position: int) -> Report:
        result = self.code.result
        assert result
        if not self.code.can_run:
            report, source = verdicts.refusal(result), self._source(fault=result.line)
            return replace(report, blocks=(*report.blocks, *self._ways_on(), source))
        if position == self.last:
            report = verdicts.verdict(result, self._reply, self.answer)
            blocks = *report.blocks, *self._on_every_square(), *self._on_the_cut()
            return replace(report, blocks=(*blocks, *self._ways_on(), self._last_source()))
        number = self._step_at(position)
        step = self._steps[number]
        lines = step.lines if self.by_square else step.lines[position - self._starts[number] :][:1]
        headline = self._doing(number, step)
        if lines and not self.by_square:
            headline += f" · line {lines[0]}"
        words = verdicts.hint(result, self.board) or verdicts.of_the_check(result)
        return Report(headline, (*words, *self._queue(position), self._source(lines)))

    def _doing(self, number: int, step: Step) -> str:
        if number == 0:
            return "Setting up"
        verb = "Took" if self._outcome.replay.has_queue else "At"
        return f"{verb} {name_of(step.taken)}" if step.taken else "Off the board"

    def _queue(self, position: int) -> tuple[Block, ...]:
        if not self._outcome.replay.has_queue:
            return ()
        waiting, size = self._waiting(position)
        chips = [
            (f"{row},{col}", (row, col) in waiting[:place])
            for place, (row, col) in enumerate(waiting[:MOST_CHIPS])
        ]
        is_stale = self._step_at(position) and not self._is_step_done(position)
        caption = "Its queue, " + ("when it took this square" if is_stale else "next out first")
        return (Queue(caption, [QueuePart("", chips, size)] if chips else [], rows=1),)

    def _source(self, lit: tuple[int, ...] = (), fault: int | None = None) -> Source:
        submission = self.code.submission
        caption = f"{verdicts.caption_of(self.code)} · checked again when you save it"
        return Source(caption, submission.text, lit, fault, submission.line)

    def _last_source(self) -> Source:
        """Only a line known to have failed is marked so. A wrong answer's `return` seldom is."""
        line = self._reply.line
        if line and self._reply.was_stopped:
            return self._source((line,))
        if line or self.is_cut or self.says != self.answer.distance:
            return self._source(fault=line)
        return self._source(self._steps[-1].lines[-1:])

    def _on_every_square(self) -> tuple[Block, ...]:
        if self._every_square:
            return (self._every_square.sentence(),)
        if asking := self.extra_task():
            done = f"Asking it about every square… {asking.progress:.0%}"
            return (Sentence(done, Tone.QUIET, is_hint=True),)
        if self.code.takes_any_destination and self._reply.was_run:
            reason = verdicts.why_not_every_square(self.board)
            return (Sentence(reason, Tone.QUIET),) if reason else ()
        return ()

    def _on_the_cut(self) -> tuple[Block, ...]:
        if not (self.is_cut and self._steps):
            return ()
        words = f"The replay stops after {counted(len(self._steps), 'step')}."
        return (aside(words),)

    def _ways_on(self) -> tuple[Block, ...]:
        failure = self.code.result and self.code.result.failure
        actions = [
            *["replay_code", "compare_code"] * bool(self._steps),
            *["failing_board"] * bool(failure and failure.board != self.board),
            *["code_on_own_board"] * self.code.is_off_own_board,
            *["other_solution"] * self.code.is_one_of_several,
        ]
        return (Buttons("", tuple(actions)),) if actions else ()

    def caveats(self) -> tuple[Block, ...]:
        result = self.code.result
        assert result
        reply = self._reply
        why = (
            (Sentence(reply.sentence_on(self.board), Tone.MISTAKE),) if reply.answer is None else ()
        )
        is_right = reply.answer == self.answer.distance
        rest = () if is_right else verdicts.hint(result, self.board)
        return *why, *(rest or verdicts.of_the_check(result))
