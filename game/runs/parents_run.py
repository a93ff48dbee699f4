"""Textbook BFS, played back: each square points to its parent, and then the path is walked back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from game.board import IntArray, Square, name_of
from game.methods import Listing
from game.runs.queue_run import QueueRun
from game.runs.report import (
    Bar,
    Block,
    Code,
    News,
    Report,
    Sentence,
    Tally,
    Tone,
    no_path_reason,
    path_text,
)
from game.runs.run import ALREADY_THERE, StepSize
from game.runs.scene import Arrow, Ink, LegendItem, Mark, Region, Scene, arrows_between
from game.search.trace import Moment

PARENT = LegendItem.PARENT, "Parent"
PATH = LegendItem.TINTED, "Path"


def _half_with_lit_line(code: Code) -> Code:
    """Return the search or the walk back alone, since fewer lines can be drawn larger."""
    lines = code.listing.lines
    split = min(code.listing.containing("if destination not in"))
    is_walking = code.lit is not None and code.lit >= split
    half = range(split, len(lines)) if is_walking else range(split)
    return replace(
        code,
        listing=Listing(lines[half.start : half.stop]),
        lit=None if code.lit is None else code.lit - half.start,
        ran=tuple(line - half.start for line in code.ran if line in half),
    )


class ParentsRun(QueueRun):
    """After the search comes a step for each square of the walk back, and one to return it."""

    def _steps_to_rest_on(self) -> Sequence[int]:
        trace = self.trace
        if not trace.walk:
            return super()._steps_to_rest_on()
        # By layer, the flag's layer waits in the queue like any other.
        searching = trace.layer_starts if self.by_layer else range(trace.steps + 1)
        last_step = trace.steps + len(trace.walk)
        return [*searching, *range(trace.steps + 1, last_step + 1), last_step]

    def _walked(self, position: int) -> IntArray:
        """Return the path so far, from the flag."""
        return self._path[::-1][: max(self._step(position) - self.trace.steps, 0)]

    def time(self, position: int) -> float:
        walked = len(self._walked(position))
        if walked == 0:
            return super().time(position)
        if position == self.last:
            walked += 1
        return self.answer.distance + 1 + walked

    def ticks(self, until: int, step: int) -> dict[int, str]:
        """Number the layers, but not the walk back."""
        if self.preparing.done and self.trace.walk:
            until = min(until, self.answer.distance)
        return super().ticks(until, step)

    # What is on the board.

    def scene(self, position: int) -> Scene:
        walked = self._walked(position)
        if len(walked) == 0:
            return super().scene(position)
        now = self._moment(position)
        is_over = position == self.last
        tinted = np.zeros(self.board.shape, dtype=bool)
        tinted[tuple((self.answer.path if is_over else walked).T)] = True
        scene = self._squares(now, new_pushes=0, needed=False)
        scene = replace(scene, tinted=tinted, legend=(PATH, PARENT))
        arrows = partial(self._arrows, scene, now, is_over)
        if is_over:
            return self.answer.added_to(replace(scene, arrows=arrows))
        return replace(scene, arrows=arrows, marks={tuple(walked[-1].tolist()): Mark.CURRENT})

    def _scene_at(self, now: Moment, new_pushes: int) -> Scene:
        return self._with_parents(super()._scene_at(now, new_pushes), now)

    def _last_scene(self, now: Moment, new_pushes: int) -> Scene:
        scene = super()._last_scene(now, new_pushes)
        shows_why_no_path = self.answer.expanded
        return scene if shows_why_no_path else self._with_parents(scene, now)

    def _with_parents(self, scene: Scene, now: Moment) -> Scene:
        arrows = partial(self._arrows, scene, now, False)
        return replace(scene, arrows=arrows, legend=(*scene.legend, PARENT))

    def _arrows(self, scene: Scene, now: Moment, is_over: bool, region: Region) -> list[Arrow]:
        """Point from each square to its parent. This step's arrows and the path's stand out."""
        squares, parents = self.trace.parents(now.pushes)
        inks = np.full(len(squares), Ink.BACK)
        if scene.numbers and scene.numbers.new:
            inks[-scene.numbers.new :] = Ink.MOVE
        shown = region.grown(self.board.moves.reach).holds(squares)
        if scene.tinted is not None:
            on_path = scene.tinted[tuple(squares.T)]
            inks[on_path & scene.tinted[tuple(parents.T)]] = Ink.PATH
            if is_over:  # the finished path has arrows of its own, which go forwards
                shown &= ~on_path

        def with_ink(ink: Ink) -> list[Arrow]:
            chosen = shown & (inks == ink)
            return arrows_between(squares[chosen], parents[chosen], ink)

        # The move in hand shows too, unless it has just been turned into an arrow to the parent.
        tried = [] if now.line is None else scene.arrows(region)
        tried = [move for move in tried if not self._is_parent(move.start, move.end, now)]
        return [*with_ink(Ink.BACK), *tried, *with_ink(Ink.MOVE), *with_ink(Ink.PATH)]

    def _is_parent(self, parent: Square, child: Square, now: Moment) -> bool:
        return self.trace.lineage(self._grids.entry_on(child, now.pushes))[-2:] == [parent, child]

    # What the panel says.

    def report(self, position: int) -> Report:
        if position == self.last:
            return self._last_report()
        walked = self._walked(position)
        if len(walked) == 0:
            report = super().report(position)
            news, *others = report.blocks
            return replace(report, blocks=(news, *self._counts(position), *others))
        if self.step_size is StepSize.LINE:
            news = News(self._narrate(position))
        else:
            news = News(self._walk_news(walked))
        so_far = Sentence(path_text(walked), Tone.QUIET)
        return Report("Walk back", (news, so_far, *self._last_queues(), self._code(position)))

    def _walk_news(self, walked: IntArray) -> str:
        if len(walked) == 1:
            return "The flag has left the queue, so the walk back starts there."
        news = f"The parent of {name_of(walked[-2])} is {name_of(walked[-1])}."
        if len(walked) == len(self._path):
            news += " That is the source."
        return news

    def _facts(self, position: int) -> dict[str, object]:
        facts = super()._facts(position)
        walked = self._walked(position)
        if len(walked) > 0:
            facts["here"] = name_of(walked[-1])
        if len(walked) > 1:
            facts["child"] = name_of(walked[-2])
        return facts

    def _code(self, position: int) -> Code:
        code = super()._code(position)
        step = self._step(position)
        if step > self.trace.steps and self.step_size is not StepSize.LINE:
            code = Code(code.listing, self.trace.log.lines(step)[0])  # it adds one square
        return _half_with_lit_line(code)

    def _counts(self, position: int) -> tuple[Block, ...]:
        """By layer there is room to count the work. Neither bar can overflow: it is O(V + E)."""
        if not self.by_layer:
            return ()
        step = self.taken(position)
        squares = self.board.vertices
        moves = self.board.edges
        taken = Bar("Squares taken", step, squares, f" of {squares:,}")
        examined = Bar("Moves tried", self.trace.examined(step), moves, f" of {moves:,}")
        return (Tally("", (taken, examined)),)

    def _last_report(self) -> Report:
        trace = self.trace
        if not trace.found:
            outcome = f"{no_path_reason(self.board, trace.steps)} The path is an empty list."
        elif self.answer.distance == 0:
            outcome = ALREADY_THERE
        else:
            outcome = "The walk back, reversed, is a shortest path."
        code = Code(trace.listing, trace.log.line(len(trace.log) - 1), optional=True)
        return self._verdict(
            self.answer.distance,
            Sentence(outcome),
            *self._counts(self.last),
            *self.answer.blocks(),
            *self._last_queues(),
            _half_with_lit_line(code),
        )
