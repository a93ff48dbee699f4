"""Textbook BFS, played back: each square points to its parent, and then the path is walked back."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.board import IntArray, Square, name_of
from game.methods import Listing
from game.runs.queue_run import QueueRun
from game.runs.report import Bar, Code, Report, Sentence, Tally, Tone, aside, path_text
from game.runs.scene import Arrow, Ink, LegendItem, Mark, Region, Scene, arrows_between
from game.search.work import Work

PARENT, PATH = (LegendItem.PARENT, "Parent"), (LegendItem.TINTED, "Path")
TOTALS = aside("V counts the open squares, and E the moves between them, once each way.")


def _half(code: Code, number: int) -> Code:
    """Return the search (0) or the walk back (1) alone. Fewer lines can be drawn larger."""
    lines, split = code.listing.lines, min(code.listing.containing("if destination not in"))
    part = (range(split), range(split, len(lines)))[number]
    lit = frozenset(line - part.start for line in code.lit if line in part)
    return replace(code, listing=Listing(lines[part.start : part.stop]), lit=lit)


class ParentsRun(QueueRun):
    """After the search comes a position for each square of the walk back, and one to return it."""

    _searched = 0  # The search ends at this position.

    def _prepare(self) -> Work[None]:
        yield from super()._prepare()
        trace = self.trace
        if trace.walk and not self.by_square:  # The flag's layer waits in the queue like any other.
            self._steps = trace.layer_starts
        self._searched = len(self._steps) - 1
        if trace.walk:
            self._steps = [*self._steps, *[trace.steps] * (len(trace.walk) + 1)]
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
        scene = self._squares(position, needed=True)
        scene = replace(scene, tinted=tinted, legend=(*scene.legend[2:], PATH, PARENT))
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
        *blocks, code = report.blocks
        assert isinstance(code, Code)
        totals = (TOTALS,) if position == 0 else ()
        return replace(report, blocks=(self._counts(position), *totals, *blocks, _half(code, 0)))

    def _counts(self, position: int) -> Tally:
        step, vertices, edges = self._steps[position], self.board.vertices, self.board.edges
        taken = Bar("Squares taken", step, vertices, f" of V = {vertices:,}")
        examined = Bar("Moves examined", self.trace.examined(step), edges, f" of E = {edges:,}")
        return Tally("", (taken, examined))

    def _walk_report(self, position: int) -> Report:
        listing, path = self.trace.listing, self._walked(position)
        news = "The flag has left the queue, so the path starts there."
        if len(path) > 1:
            news = f"The parent of {name_of(path[-2])} is {name_of(path[-1])}."
        if len(path) == len(self._path):
            news += " That is the source."
        lit = self.trace.walk[len(path) - 1].lines - listing.containing("return")
        so_far = Sentence(path_text(path), Tone.QUIET)
        blocks = self._counts(position), Sentence(news), so_far, _half(Code(listing, lit), 1)
        return Report("Walk back", blocks)

    def _last_report(self) -> Report:
        trace, counts = self.trace, self._counts(self.last)
        lit = trace.walk[-1].lines if trace.walk else trace.lines(trace.steps)
        outcome = self._outcome(trace.pushes(trace.steps))
        if not trace.found:
            outcome += " The path is an empty list."
        elif self.answer.distance:
            outcome = "The walk back, reversed, is a shortest path."
        code = Code(trace.listing, lit & trace.listing.containing("return"), optional=True)
        blocks = counts, Sentence(outcome), *self.answer.blocks(), _half(code, 1), TOTALS
        return self._verdict(self.answer.distance, *blocks)
