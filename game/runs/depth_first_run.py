"""Depth-first search, played back. Each step pushes one square, or else backtracks from one."""

from dataclasses import replace

from game.board import name_of
from game.runs.queue_run import QueueRun
from game.runs.queues import Queue
from game.runs.scene import Arrow, ArrowKind, Legend, LegendItem, Region, Scene
from game.search.trace import NO_ENTRY, SearchState


class DepthFirstRun(QueueRun):
    """The stack is the path to the current square, and is drawn on the board as a line."""

    def dequeued(self, position: int) -> int:
        """Count each square once, although DFS makes it current again after every backtrack."""
        return self.trace.enqueued_before(self._step(position))

    @property
    def _shows_own_and_better_path(self) -> bool:
        return False  # a long path is no mistake here, and the depths explain it

    def _scene_at(self, now: SearchState, new_entry_count: int = 0) -> Scene:
        """Return the usual scene, with the stack as a line and an arrow back after a pop."""
        top_to_bottom = self.trace.squares(self.trace.queue(now))  # DFS's queue is a stack
        scene = replace(super()._scene_at(now, new_entry_count), current_path=top_to_bottom[::-1])
        is_popping_step = now.step > 0 and self._backtracks(now.step)
        has_popped = is_popping_step and now.has_dequeued  # by line, the pop may be still to come
        if has_popped and len(top_to_bottom) > 0:  # the source has no parent to go back to
            return self._with_backtrack_arrow(scene, now)
        return scene

    def _with_backtrack_arrow(self, scene: Scene, now: SearchState) -> Scene:
        popped = self.trace.current(now.step)
        parent = self.trace.entry(popped.parent).square

        # The backtrack arrow replaces the arrow and the "visited" tag of the move to the parent.
        def arrows(region: Region) -> list[Arrow]:
            tried = [arrow for arrow in scene.arrows_in(region) if arrow.end != parent]
            return [*tried, Arrow(popped.square, parent, ArrowKind.BACKTRACK)]

        tags = {square: tag for square, tag in scene.tags.items() if square != parent}
        return replace(scene, arrows_in=arrows, arrows_are_new=True, tags=tags)

    def _last_scene(self, now: SearchState, new_entry_count: int) -> Scene:
        """The squares on the stack keep their colour, as their cards do."""
        return replace(super()._last_scene(now, new_entry_count), is_search_running=True)

    def _backtracks(self, step: int) -> bool:
        """Tell whether this step pushes nothing. Only the last step does so without popping."""
        return self.trace.enqueued(step) == self.trace.enqueued_before(step)

    def _legend(self, is_over: bool) -> Legend:
        if is_over:
            return (LegendItem.VISITED, "Popped"), (LegendItem.FRONTIER, "On the stack")
        arrows = (LegendItem.CURRENT_PATH, "Current path"), (LegendItem.BACKTRACK, "Backtrack")
        return *super()._legend(is_over), *arrows

    def _describe_step(self, before: SearchState, now: SearchState) -> str:
        trace = self.trace
        current = trace.current(now.step)
        name = name_of(current.square)
        if not self._backtracks(now.step):
            pushed = name_of(trace.entry(now.enqueued_count - 1).square)
            return (
                f"{pushed} is the first unvisited neighbour of {name} that DFS finds. "
                "DFS pushes it onto the stack."
            )
        news = f"{name} has no unvisited neighbour, so DFS pops it"
        if current.parent == NO_ENTRY:
            return f"{news}."
        return f"{news} and backtracks to {name_of(trace.entry(current.parent).square)}."

    def _queues_at_end(self) -> list[Queue]:
        """Return the stack as it is: its cards are not left over, since they are the path."""
        return [replace(queue, is_optional=True) for queue in self._queues(self.last_position)]
