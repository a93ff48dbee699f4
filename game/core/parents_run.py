"""Textbook BFS, played back: each square points to its parent, and then the path is walked back."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.board import IntArray, Square, name_of
from game.core.queue_run import QueueRun
from game.core.report import Bar, Block, Code, Report, Row, Sentence, Tally, Tone
from game.core.scene import PIECES, Arrow, Ink, LegendItem, Mark, Region, Scene, arrows_between
from game.search.work import Work

MOST_ROWS = 6  # The panel lists this many of the path's newest squares.
PARENT = LegendItem.PARENT, "Parent"
WALKING = *PIECES[1:], (LegendItem.TINTED, "Path"), (LegendItem.UNNEEDED, "Not needed"), PARENT


class ParentsRun(QueueRun):
    """After the search comes a position for each square of the walk back, and one to return it."""

    _searched = 0  # The search ends at this position.

    def _prepare(self) -> Work[None]:
        yield from super()._prepare()
        self._searched = self.last
        if walk := self.trace.walk:
            self._steps = [*self._steps, *[self.trace.steps] * (len(walk) + 1)]
            self.last = len(self._steps) - 1

    def _walked(self, position: int) -> IntArray:
        """Return the path so far, from the flag."""
        return self._path[::-1][: position - self._searched]

    def time(self, position: int) -> float:
        if position <= self._searched:
            return super().time(position)
        return self.answer.distance + 1 + position - self._searched

    def ticks(self, until: int, step: int) -> dict[int, str]:
        """Number the layers, but not the walk back."""
        return super().ticks(min(until, int(self.time(self._searched))), step)

    def lineage(self, position: int, square: Square) -> list[Square]:
        return super().lineage(position, square)[::-1]

    def scene(self, position: int) -> Scene:
        if position <= self._searched:
            scene = super().scene(position)
            if position == self.last and self.answer.expanded:  # It shows why there is no path.
                return scene
            legend = *scene.legend[1:], PARENT
            return replace(scene, arrows=partial(self._arrows, scene, position), legend=legend)
        path = self.answer.path if position == self.last else self._walked(position)
        tinted = np.zeros(self.board.shape, dtype=bool)
        tinted[tuple(path.T)] = True
        scene = replace(self._squares(position, needed=False), tinted=tinted, legend=WALKING)
        if position < self.last:
            scene = replace(scene, marks={tuple(path[-1].tolist()): Mark.CURRENT})
        scene = replace(scene, arrows=partial(self._arrows, scene, position))
        return self.answer.added_to(scene) if position == self.last else scene

    def _arrows(self, scene: Scene, position: int, region: Region) -> list[Arrow]:
        """Point from each square to its parent. This step's arrows and the path's stand out."""
        squares, parents = self.trace.parents(self._steps[position])
        inks = np.full(len(squares), Ink.BACK)
        inks[self.trace.pushes(self._steps[max(position - 1, 0)]) - 1 :] = Ink.MOVE
        shown = region.grown(self.board.moves.reach).holds(squares)
        if scene.tinted is not None:
            walked = scene.tinted[tuple(squares.T)] & scene.tinted[tuple(parents.T)]
            inks[walked] = Ink.PATH
            if position == self.last:  # The finished path has arrows of its own, which go forwards.
                shown &= ~scene.tinted[tuple(squares.T)]

        def with_ink(ink: Ink) -> list[Arrow]:
            chosen = shown & (inks == ink)
            return arrows_between(squares[chosen], parents[chosen], ink)

        refused = [arrow for arrow in scene.arrows(region) if arrow.ink is Ink.REFUSED]
        return [*with_ink(Ink.BACK), *refused, *with_ink(Ink.MOVE), *with_ink(Ink.PATH)]

    def report(self, position: int) -> Report:
        if position == self.last:
            return self._last_report()
        if position > self._searched:
            return self._walk_report(position)
        report = super().report(position)
        if position == self._searched and not self.by_square:
            code = Code(self.trace.listing, self.trace.lines(self.trace.steps))
            report = Report(f"Layer {self.answer.distance:,}", (*report.blocks[:-1], code))
        return replace(report, blocks=(self._counts(position), *report.blocks))

    def _counts(self, position: int) -> Tally:
        step, vertices, edges = self._steps[position], self.board.vertices, self.board.edges
        taken = Bar("Squares taken", step, vertices, f" of V = {vertices:,}")
        examined = Bar("Moves examined", self.trace.examined(step), edges, f" of E = {edges:,}")
        return Tally("", (taken, examined))

    def _walk_report(self, position: int) -> Report:
        listing, number = self.trace.listing, position - self._searched - 1
        newest = [name_of(square) for square in self._walked(position)[-MOST_ROWS:].tolist()]
        news = "The flag has left the queue, so the path starts there."
        if number:
            news = f"The parent of {newest[-2]} is {newest[-1]}."
        if (layer := self.answer.distance - number) == 0:
            news += " That is the source."
        rows = [
            Row(name, f"layer {layer + age:,}", Tone.QUIET if age else Tone.GOOD)
            for age, name in enumerate(reversed(newest))
        ]
        lit = self.trace.walk[number].lines - listing.containing("return")
        code = Code(listing, lit, "Path so far", tuple(reversed(rows)))
        return Report("Walk back", (self._counts(position), Sentence(news), code))

    def _last_report(self) -> Report:
        trace = self.trace
        lit = trace.walk[-1].lines if trace.walk else trace.lines(trace.steps)
        outcome = self._outcome(trace.pushes(trace.steps))
        if self.answer.distance > 0:
            outcome = "The walk back, reversed, is a shortest path."
        blocks: tuple[Block, ...] = (
            self._counts(self.last),
            Sentence(outcome),
            *self.answer.blocks(),
        )
        code = Code(trace.listing, lit & trace.listing.containing("return"), optional=True)
        return self._verdict(self.answer.distance, *blocks, code)
