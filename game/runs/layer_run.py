"""BFS by layer, read straight from the engine's distances. It works at any size."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.board import counted
from game.methods.method import why_not_recorded
from game.runs.report import (
    Block,
    Chart,
    Queue,
    QueuePart,
    Report,
    Sentence,
    aside,
    no_path_reason,
    round_step,
)
from game.runs.run import ALREADY_THERE, MethodRun
from game.runs.scene import Arrow, Numbers, Region, Scene, arrows_between
from game.runs.trace_views import MOST_CHIPS
from game.search import UNREACHED
from game.search.work import Work

CHART_BARS = 100


class LayerRun(MethodRun):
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
        return arrows_between(parents[near], children[near])

    def report(self, position: int) -> Report:
        search, distance = self.answer.search, self.answer.distance
        step = round_step(position / CHART_BARS)
        depths = [*range(0, position, step), position]
        chart = Chart(
            depths,
            step,
            np.maximum.reduceat(search.layer_sizes(position), depths).tolist(),
            self.typical_time,
            optional=True,
        )
        if position == 0 and not self._is_last(position):
            hint = Sentence("Click squares to add barriers, then press Play.", is_hint=True)
            return Report("Layer 0", (hint, aside(self._news(0)), *self._queue(0), chart))
        if not self._is_last(position):
            news = Sentence(self._news(position))
            return Report(f"Layer {position:,}", (news, *self._queue(position), chart))
        if distance == UNREACHED:
            reason = no_path_reason(self.board, search.reached(position))
        elif distance == 0:
            reason = ALREADY_THERE
        else:
            reason = f"The destination is in layer {distance:,}, so no shorter path exists."
        return self._verdict(distance, Sentence(reason), *self.answer.blocks(), chart)

    def _queue(self, depth: int) -> tuple[Block, ...]:
        """Between two layers the queue holds just the next. A huge board doesn't keep its order."""
        if why_not_recorded(self.board):
            return ()
        layer = self.answer.search.layer(depth)
        front = self.answer.search.squares(layer[:MOST_CHIPS]).tolist()
        chips = [(f"{row},{col}", False) for row, col in front]
        part = QueuePart(f"layer {depth:,}", chips, layer.size)
        return (Queue("Queue, front first", [part], rows=2, optional=True),)

    def _news(self, depth: int) -> str:
        if depth == 0:
            return f"The {self.board.moves.piece} starts on the source, 0 moves away."
        size = self.answer.search.layer(depth).size
        squares, verb = counted(size, "new square"), "is" if size == 1 else "are"
        return f"{squares} {verb} exactly {counted(depth, 'move')} from the source."
