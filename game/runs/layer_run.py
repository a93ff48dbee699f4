"""BFS by layer, read straight from the engine's distances. It works at any size."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.board import Square, counted
from game.methods import QueueMethod
from game.runs.answer import Answer
from game.runs.report import Block, Chart, News, Report, Sentence, no_path_reason, round_step
from game.runs.run import ALREADY_THERE, MethodRun, StepSize
from game.runs.scene import Arrow, Ink, Numbers, Region, Scene, arrows_between
from game.search import UNREACHED
from game.search.work import Work

MOST_CHART_BARS = 100
HINT = "Click squares to add barriers, drag the {piece} or the flag to move it, then press Play."


class LayerRun(MethodRun):
    def __init__(self, answer: Answer, method: QueueMethod) -> None:
        super().__init__(answer, method, StepSize.LAYER)

    def _prepare(self) -> Work[None]:
        # With no path, the last step shows the empty layer that ends the search.
        found = self.answer.distance != UNREACHED
        self.last = self.answer.distance if found else self.answer.search.depth
        yield from ()

    @property
    def says(self) -> int:
        return self.answer.distance

    def taken(self, position: int) -> int:
        if position < self.last:
            return self.answer.search.reached(position - 1)
        return self.answer.taken

    def shows_early(self, position: int) -> bool:
        return self.answer.search.is_short_of(self.board.destination, position)

    def lineage(self, position: int, square: Square) -> list[Square]:
        search = self.answer.search
        return search.path_to(square) if 0 <= search.distances[square] <= position else []

    def _is_last(self, position: int) -> bool:
        return self.preparing.done and position == self.last

    def scene(self, position: int) -> Scene:
        search = self.answer.search
        # While they still grow they go out as a new view each time, so nobody keeps old samples.
        distances = search.distances if self.preparing.done else search.distances[:]
        numbers = Numbers(distances, distances, position)
        scene = Scene(self.board, numbers, search.squares(search.layer(position)))
        moves = partial(self._moves, position)
        if self._is_last(position):
            return self.answer.added_to(replace(scene, passing_arrows=moves))
        return replace(scene, arrows=moves)

    def _moves(self, depth: int, region: Region) -> list[Arrow]:
        if depth == 0:
            return []
        search = self.answer.search
        origins = search.layer(depth - 1)
        # Every rival parent of a square within two of the region is within four of it.
        origins = origins[region.grown(4).holds(search.squares(origins))]
        parents, children = map(search.squares, search.first_moves(origins, depth))
        near = region.grown(2).holds(children)
        return arrows_between(parents[near], children[near], Ink.WAVE)

    def report(self, position: int) -> Report:
        chart = self._chart(position)
        if self._is_last(position):
            reason = Sentence(self._reason())
            return self._verdict(self.answer.distance, reason, *self.answer.blocks(), chart)
        blocks: tuple[Block, ...] = (News(self._news(position)),)
        if position == 0:
            blocks += (Sentence(HINT.format(piece=self.board.moves.piece), is_hint=True),)
        return Report(f"Layer {position:,}", (*blocks, chart))

    def _reason(self) -> str:
        distance = self.answer.distance
        if distance == UNREACHED:
            return no_path_reason(self.board, self.answer.search.reached(self.last))
        if distance == 0:
            return ALREADY_THERE
        return f"The destination is in layer {distance:,}, so no shorter path exists."

    def _news(self, depth: int) -> str:
        if depth == 0:
            return f"The {self.board.moves.piece} starts on the source, 0 moves away."
        size = self.answer.search.layer(depth).size
        verb = "is" if size == 1 else "are"
        return f"{counted(size, 'square')} {verb} first reached in {counted(depth, 'move')}."

    def _chart(self, depth: int) -> Chart:
        step = round_step(depth / MOST_CHART_BARS)
        depths = [*range(0, depth, step), depth]
        sizes = np.maximum.reduceat(self.answer.search.layer_sizes(depth), depths)
        return Chart(depths, step, sizes.tolist(), self.typical_time, optional=True)
