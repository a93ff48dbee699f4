"""BFS or Dijkstra by layer, read straight from the engine's distances. It works at any size."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.board import Square, counted
from game.methods import QueueMethod
from game.runs.answer import Answer
from game.runs.report import Chart, News, Report, Sentence, no_path_reason, round_up_to_1_2_5
from game.runs.run import ALREADY_THERE, MethodRun, StepSize
from game.runs.scene import (
    PIECES,
    Arrow,
    ArrowKind,
    Legend,
    LegendItem,
    Numbers,
    Region,
    Scene,
    arrows_between,
)
from game.search import UNREACHED
from game.search.work import Work

MAX_CHART_BARS = 100
# Dijkstra's queue holds more than this layer, so the yellow squares can't be called the queue.
COST_LEGEND: Legend = (
    *PIECES,
    (LegendItem.FRONTIER, "At this distance"),
    (LegendItem.VISITED, "At a smaller distance"),
)


class LayerRun(MethodRun):
    """Position n shows the layers up to distance n."""

    def __init__(self, answer: Answer, method: QueueMethod) -> None:
        super().__init__(answer, method, StepSize.LAYER)
        self._adds_costs = method.uses_costs and self.board.has_mud
        # This is what the method finds. On mud, BFS finds the answer for the board without it.
        self._found = answer
        if method.ignores_mud_on(self.board):
            self._found = Answer(replace(self.board, costs=None))

    def _prepare(self) -> Work[None]:
        found = self._found
        yield from found.search_task.remaining()
        self.path = found.path
        # With no path, the last step shows the empty layer that ends the search.
        self.last_position = found.search.depth if found.distance == UNREACHED else found.distance

    def close(self) -> None:
        super().close()
        if self._found is not self.answer:
            self._found.close()

    @property
    def returned(self) -> int:
        return self._found.distance

    def dequeued(self, position: int) -> int:
        if position < self.last_position:
            return self._found.search.reached(position - 1)
        return self._found.dequeued

    def can_show_while_preparing(self, position: int) -> bool:
        return self._found.search.is_short_of(self.board.destination, position)

    def path_to(self, position: int, square: Square) -> list[Square]:
        if self._is_last(position) and self._shows_own_and_better_path:
            return []
        search = self._found.search
        return search.path_to(square) if 0 <= search.distances[square] <= position else []

    def _is_last(self, position: int) -> bool:
        return self.preparation.done and position == self.last_position

    def scene(self, position: int) -> Scene:
        search = self._found.search
        # While they still grow they go out as a new view each time, so nobody keeps old samples.
        distances = search.distances if self.preparation.done else search.distances[:]
        numbers = Numbers(distances, distances, position)
        scene = Scene(self.board, numbers, search.squares(search.layer(position)))
        if self._adds_costs:
            scene = replace(scene, legend=COST_LEGEND)
        moves = partial(self._moves, position)
        if self._is_last(position):
            return self._with_result(replace(scene, arrows_before_path=moves))
        return replace(scene, arrows_in=moves)

    def _moves(self, depth: int, region: Region) -> list[Arrow]:
        """Return an arrow to each square of a layer that is near the region, from its parent."""
        if depth == 0:
            return []
        search = self._found.search
        origins = search.origins(depth)
        # Every rival parent of a square within two of the region is within four of it.
        origins = origins[region.grown(4).contains_each(search.squares(origins))]
        parents, children = map(search.squares, search.first_moves(origins, depth))
        near = region.grown(2).contains_each(children)
        return arrows_between(parents[near], children[near], ArrowKind.LAYER)

    def report(self, position: int) -> Report:
        chart = self._chart(position)
        if not self._is_last(position):
            news = News(self._what_happened(position))
            place = "Distance" if self._adds_costs else "Layer"
            return Report(f"{place} {position:,}", (news, *self._warning_blocks(), chart))
        outcome = Sentence(self._worse_result_warning() or self._reason())
        if self._is_sure_to_match_answer:
            return self._with_result_headline(outcome, *self.answer.blocks(), chart)
        return self._with_result_headline(self._comparison(), outcome, chart)

    def _reason(self) -> str:
        distance = self._found.distance
        if distance == UNREACHED:
            return no_path_reason(self.board, self._found.dequeued)
        if distance == 0:
            return ALREADY_THERE
        if self._adds_costs:
            return (
                f"The destination's distance is {distance:,}, so every path to it costs "
                f"{distance:,} or more."
            )
        return f"The destination is in layer {distance:,}, so no shorter path exists."

    def _what_happened(self, depth: int) -> str:
        if depth == 0:
            return f"The {self.board.moves.piece} starts on the source, which has distance 0."
        size = self._found.search.layer(depth).size
        if not self._adds_costs:
            subject = "This square is" if size == 1 else f"These {size:,} squares are"
            return f"{subject} {counted(depth, 'move')} from the source."
        if size == 0:
            return (
                f"No square has distance {depth:,}. A move that starts on mud costs more than 1, "
                "so the distances can go up by more than 1."
            )
        squares = "this square" if size == 1 else f"each of these {size:,} squares"
        return f"The cheapest path to {squares} has a total cost of {depth:,}."

    def _chart(self, depth: int) -> Chart:
        step = round_up_to_1_2_5(depth / MAX_CHART_BARS)
        depths = [*range(0, depth, step), depth]
        sizes = np.maximum.reduceat(self._found.search.layer_sizes(depth), depths)
        return Chart(depths, step, sizes.tolist(), self.typical_time, is_optional=True)
