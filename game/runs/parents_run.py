"""Plays back BFS with parents, or Dijkstra. Arrows on the board point from squares to parents.

After the search comes the walk back, which follows the parents from the destination to the source.
The `trace` records the search, with an entry for each enqueue. `grid[tuple(squares.T)]` picks a
grid's items at an array of squares. A tinted square is one that is drawn in the path's colour.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from game.board import BoolGrid, IntArray, Square, name_of
from game.runs.captions import Facts, walk_facts
from game.runs.queue_run import QueueRun
from game.runs.queues import Queue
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
from game.runs.scene import Arrow, ArrowKind, LegendItem, Mark, Region, Scene, arrows_between
from game.search.trace import SearchState

PATH = LegendItem.TINTED, "Path"


def _half_with_highlight(code: Code) -> Code:
    """Return the search or the walk back alone, since fewer lines can be drawn larger."""
    split = code.listing.main_loop_end
    is_walking = code.current_line is not None and code.current_line >= split
    half = range(split, len(code.listing.lines)) if is_walking else range(split)
    return replace(
        code,
        listing=code.listing.part(half),
        current_line=None if code.current_line is None else code.current_line - half.start,
        lines_run=tuple(line - half.start for line in code.lines_run if line in half),
    )


class ParentsRun(QueueRun):
    """After the search comes a step for each square of the walk back, and one to return it."""

    def _step_at_each_position(self) -> Sequence[int]:
        trace = self.trace
        if not trace.walk:
            return super()._step_at_each_position()
        # By layer, the destination's layer is in the queue like any other.
        searching = trace.layer_starts if self.by_layer else range(trace.steps + 1)
        last_step = trace.steps + len(trace.walk)
        return [*searching, *range(trace.steps + 1, last_step + 1), last_step]

    def _walked_back(self, position: int) -> IntArray:
        """Return the path so far, from the destination."""
        return self.path[::-1][: max(self._step(position) - self.trace.steps, 0)]

    @property
    def _destination_distance(self) -> int:
        return self.trace.current(self.trace.steps).distance

    def time(self, position: int) -> float:
        walked = len(self._walked_back(position))
        if walked == 0:
            return super().time(position)
        if position == self.last_position:
            walked += 1
        return self._destination_distance + 1 + walked

    def ticks(self, until: int, step: int) -> dict[int, str]:
        """Number the layers, but not the walk back."""
        if self.preparation.done and self.trace.walk:
            until = min(until, self._destination_distance)
        return super().ticks(until, step)

    # What is on the board.

    def scene(self, position: int) -> Scene:
        """Return what is on the board. During the walk back, the path so far is tinted."""
        walked = self._walked_back(position)
        if len(walked) == 0:  # the search is still going on
            return super().scene(position)
        now = self._state(position)
        if position == self.last_position:
            return self._with_result(self._scene_after_walk(now))
        scene = self._scene_with_tinted_path(now, walked)
        return replace(
            scene,
            arrows_in=partial(self._walk_arrows, scene, now),  # called with the region on screen
            marks={tuple(walked[-1].tolist()): Mark.CURRENT},  # a ring where the walk has got to
            legend=(PATH, self._parent_legend_item),
        )

    def _scene_after_walk(self, now: SearchState) -> Scene:
        # The user may page through the answer's other shortest paths.
        path = self.answer.path if self._is_sure_to_match_answer else self.path
        scene = self._scene_with_tinted_path(now, path)
        if self._arrows_would_tangle:
            return scene
        arrows_in = partial(self._arrows_off_path, scene, now)
        return replace(scene, arrows_in=arrows_in, legend=(PATH, self._parent_legend_item))

    def _scene_with_tinted_path(self, now: SearchState, path: IntArray) -> Scene:
        tinted = np.zeros(self.board.shape, dtype=bool)
        tinted[tuple(path.T)] = True
        return replace(self._numbers_and_queue(now, is_found=True), tinted=tinted, legend=(PATH,))

    def _scene_at(self, now: SearchState, new_entry_count: int = 0) -> Scene:
        return self._with_parents(super()._scene_at(now, new_entry_count), now)

    def _last_scene(self, now: SearchState, new_entry_count: int) -> Scene:
        scene = super()._last_scene(now, new_entry_count)
        shows_why_no_path = self._is_sure_to_match_answer and self.answer.shows_details
        if shows_why_no_path or self._arrows_would_tangle:
            return scene
        return self._with_parents(scene, now)

    def _with_parents(self, scene: Scene, now: SearchState) -> Scene:
        arrows_in = partial(self._search_arrows, scene, now)
        return replace(scene, arrows_in=arrows_in, legend=(*scene.legend, self._parent_legend_item))

    @property
    def _parent_legend_item(self) -> tuple[LegendItem, str]:
        label = "Parent (not all are drawn)" if self._arrows_would_tangle else "Parent"
        return LegendItem.PARENT, label

    @property
    def _arrows_would_tangle(self) -> bool:
        """A knight's moves are long, so an arrow to every parent would be too many to follow."""
        return self.board.moves.reach > 1

    def _search_arrows(self, scene: Scene, now: SearchState, region: Region) -> list[Arrow]:
        """Return, from bottom to top, the arrows to old parents, moves tried and new parents."""
        old, new = self._old_and_new_arrows(scene, now, self._entries_near(region, now))
        is_within_step = now.line is not None
        tried = scene.arrows_in(region) if is_within_step else []
        # A move that has given a square its parent is already drawn, the other way round.
        tried = [move for move in tried if not self._is_parent(move.start, move.end, now)]
        return [*old, *tried, *new]

    def _walk_arrows(self, scene: Scene, now: SearchState, region: Region) -> list[Arrow]:
        """Return the arrows to parents, with those that the walk back has followed on top."""
        entries = self._entries_near(region, now)
        parents = np.asarray(self.trace.parents)[entries]
        is_walked = self._is_tinted(scene, entries) & self._is_tinted(scene, parents)
        old, new = self._old_and_new_arrows(scene, now, entries[~is_walked])
        return [*old, *new, *self._arrows_to_parents(entries[is_walked], ArrowKind.PATH)]

    def _arrows_off_path(self, scene: Scene, now: SearchState, region: Region) -> list[Arrow]:
        """Leave out the finished path. It has arrows of its own, which go forwards."""
        entries = self._entries_near(region, now)
        old, new = self._old_and_new_arrows(scene, now, entries[~self._is_tinted(scene, entries)])
        return [*old, *new]

    def _entries_near(self, region: Region, now: SearchState) -> IntArray:
        """Return the entries whose arrow to their parent may pass through the region."""
        entries = self._trace_grids.entries_with_parents(now)
        return entries[
            region.grown(self.board.moves.reach).contains_each(self.trace.squares(entries))
        ]

    def _is_tinted(self, scene: Scene, entries: IntArray) -> BoolGrid:
        assert scene.tinted is not None
        is_tinted: BoolGrid = scene.tinted[tuple(self.trace.squares(entries).T)]
        return is_tinted

    def _old_and_new_arrows(
        self, scene: Scene, now: SearchState, entries: IntArray
    ) -> tuple[list[Arrow], list[Arrow]]:
        """Return these entries' arrows to their parents: from earlier steps, and from this one."""
        is_new = entries >= self._first_new_entry(scene, now)
        old = entries[~is_new]
        if self._arrows_would_tangle:
            old = old[self._squares_in_focus(now)[tuple(self.trace.squares(old).T)]]
        old_arrows = self._arrows_to_parents(old, ArrowKind.TO_PARENT)
        return old_arrows, self._arrows_to_parents(entries[is_new], ArrowKind.MOVE)

    def _arrows_to_parents(self, entries: IntArray, kind: ArrowKind) -> list[Arrow]:
        parents = np.asarray(self.trace.parents)[entries]
        return arrows_between(self.trace.squares(entries), self.trace.squares(parents), kind)

    def _first_new_entry(self, scene: Scene, now: SearchState) -> int:
        if self.by_layer and scene.numbers:  # the whole layer is new
            return now.enqueued_count - scene.numbers.step_duration
        return self.trace.enqueued_before(now.step)

    def _squares_in_focus(self, now: SearchState) -> BoolGrid:
        """Mark the current square's own path, and the squares that this step gives a parent."""
        in_focus = np.zeros(self.board.shape, dtype=bool)
        if now.step > 0 and not self.by_layer:
            path = np.array(self.trace.path_to(self.trace.current(now.step).number))
            in_focus[tuple(path.T)] = True
            in_focus[tuple(self.trace.squares(self.trace.enqueued_in(now.step)).T)] = True
        return in_focus

    def _is_parent(self, parent: Square, child: Square, now: SearchState) -> bool:
        entry = self._trace_grids.latest_entry(child, now.parent_count)
        return self.trace.path_to(entry)[-2:] == [parent, child]

    # What the panel says.

    def report(self, position: int) -> Report:
        if position == self.last_position:
            return self._last_report()
        if len(self._walked_back(position)) > 0:
            return self._walk_report(position)
        # The search is still going on. Add the counts of work to its usual report.
        report = super().report(position)
        what_happened, *others = report.blocks
        return replace(report, blocks=(what_happened, *self._work_counts(position), *others))

    def _walk_report(self, position: int) -> Report:
        walked = self._walked_back(position)
        by_line = self.step_size is StepSize.LINE
        news = News(self._caption(position) if by_line else self._describe_walk(walked))
        path_so_far = Sentence(path_text(walked), Tone.QUIET)
        blocks = news, path_so_far, *self._queues_at_end(), self._code(position)
        return Report("Following the parents", blocks)

    def _describe_walk(self, walked: IntArray) -> str:
        if len(walked) == 1:
            return "The destination has been dequeued. Now we follow the parents back from it."
        news = f"The parent of {name_of(walked[-2])} is {name_of(walked[-1])}."
        if len(walked) == len(self.path):
            news += " That is the source."
        return news

    def _queues_at_end(self) -> list[Queue]:
        """Once the walk back has begun, the square that was dequeued last is current no more."""
        queues = super()._queues_at_end()
        if not self.trace.walk:
            return queues
        return [replace(queue, shows_current=False, current=None) for queue in queues]

    def _facts(self, position: int) -> Facts:
        return super()._facts(position) | walk_facts(self._walked_back(position))

    def _code(self, position: int) -> Code:
        code = super()._code(position)
        step = self._step(position)
        if step > self.trace.steps and self.step_size is not StepSize.LINE:
            code = Code(code.listing, self.trace.log.lines(step)[0])  # it adds one square
        return _half_with_highlight(code)

    def _work_counts(self, position: int) -> tuple[Block, ...]:
        """By layer there is room to count the work. Neither bar can overflow: it is O(V + E)."""
        if not self.by_layer:
            return ()
        step = self.dequeued(position)
        squares = self.board.vertices
        moves = self.board.edges
        dequeued = Bar("Squares dequeued", step, squares, f" of {squares:,}")
        tried = Bar("Moves tried", self.trace.legal_moves_tried(step), moves, f" of {moves:,}")
        return (Tally("", (dequeued, tried)),)

    def _last_report(self) -> Report:
        """Return the panel at the end: the outcome, the work done, the path, queue and code."""
        trace = self.trace
        if not trace.found:
            outcome = f"{no_path_reason(self.board, trace.steps)} The path is an empty list."
        elif self.answer.distance == 0:
            outcome = ALREADY_THERE
        elif warning := self._worse_result_warning():
            outcome = warning
        else:
            outcome = (
                "The parents lead back to the source. Reverse the order of these squares, and "
                f"you have a {self.answer.path_adjective} path."
            )
        # Show the true answer's path if it is this method's too. Otherwise, compare the two.
        result = self.answer.blocks() if self._is_sure_to_match_answer else (self._comparison(),)
        last_line_run = trace.log.line(len(trace.log) - 1)
        code = Code(trace.listing, last_line_run, is_optional=True)
        return self._with_result_headline(
            Sentence(outcome),
            *self._work_counts(self.last_position),
            *result,
            *self._queues_at_end(),
            _half_with_highlight(code),  # the search's lines or the walk back's, not both
        )
