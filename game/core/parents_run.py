"""Textbook BFS, played back: each square points to its parent, and then the path is walked back."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from game.board import Square, name_of
from game.core.queue_run import QueueRun
from game.core.report import Bar, Block, Code, Report, Row, Sentence, Tally, Tone
from game.core.scene import PIECES, Arrow, Ink, LegendItem, Mark, Region, Scene, arrows_between
from game.search.work import Work

MOST_ROWS = 6  # The panel lists this many of the path's newest squares.
PARENT = LegendItem.PARENT, "Parent"


class ParentsRun(QueueRun):
    """After the search comes a position for each square of the walk back, and one to return it."""

    _searched = 0  # The search ends at this position.

    def _prepare(self) -> Work[None]:
        yield from super()._prepare()
        self._searched = self.last
        if walk := self.trace.walk:
            self._steps = [*self._steps, *[self.trace.steps] * (len(walk) + 1)]
            self.last = len(self._steps) - 1

    def _walked(self, position: int) -> list[Square]:
        """Return the path so far, from the flag."""
        return [step.square for step in self.trace.walk[: max(0, position - self._searched)]]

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
            if position < self.last:
                scene = replace(scene, legend=(*scene.legend[1:], PARENT))
            return self._with_parents(scene, position, [])
        ended = position == self.last
        path = self.answer.path[::-1] if ended else np.array(self._walked(position))
        tinted = np.zeros(self.board.shape, dtype=bool)
        tinted[tuple(path.T)] = True
        legend = *PIECES[1:], (LegendItem.TINTED, "Path"), (LegendItem.UNNEEDED, "Not needed")
        scene = replace(
            self._squares(position, needed=False), tinted=tinted, legend=(*legend, PARENT)
        )
        squares = [(row, col) for row, col in path.tolist()]
        if ended:
            return self.answer.added_to(self._with_parents(scene, position, squares))
        arrows = [Arrow(*move, Ink.PATH) for move in pairwise(squares)]
        scene = replace(scene, arrows=lambda region: arrows, marks={squares[-1]: Mark.CURRENT})
        return self._with_parents(scene, position, squares[:-1])

    def _with_parents(self, scene: Scene, position: int, hidden: list[Square]) -> Scene:
        """Add an arrow to the parent of each square, except the hidden. This step's stand out."""
        squares, parents = self.trace.parents(self._steps[position])
        before = self.trace.pushes(self._steps[max(position - 1, 0)]) - 1
        is_new, left_out = np.arange(len(squares)) >= before, set(hidden)

        def arrows(region: Region) -> list[Arrow]:
            near = region.grown(self.board.moves.reach).holds(squares)
            old, new = near & ~is_new, near & is_new
            back = arrows_between(squares[old], parents[old], Ink.BACK)
            # A move that finds a square is drawn backwards, as that square's arrow.
            others = [arrow for arrow in scene.arrows(region) if arrow.ink is not Ink.MOVE]
            kept = [arrow for arrow in back if arrow.start not in left_out]
            return [*kept, *others, *arrows_between(squares[new], parents[new])]

        return scene if scene.only_tinted else replace(scene, arrows=arrows)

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
        listing, path = self.trace.listing, self._walked(position)
        news = "The flag has left the queue, so the path starts there."
        if len(path) > 1:
            news = f"The parent of {name_of(path[-2])} is {name_of(path[-1])}."
        if path[-1] == self.board.source:
            news += " That is the source."
        rows = [
            Row(name_of(square), f"layer {self.answer.search.distances[square]:,}")
            for square in path[-MOST_ROWS:]
        ]
        rows[-1] = rows[-1]._replace(tone=Tone.GOOD)
        lit = self.trace.walk[len(path) - 1].lines - listing.containing("return")
        code = Code(listing, lit, "Path so far", tuple(rows))
        blocks = self._counts(position), Sentence(news), code
        return Report(f"Walk back · square {name_of(path[-1])}", blocks)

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
