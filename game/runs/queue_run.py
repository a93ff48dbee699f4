"""Plays back a search with a queue, by layer, by square or by code line.

The `trace` records the search: an entry for each enqueue, and a `log` of the lines that ran. Step n
dequeues `trace.current(n)` and tries its moves, and step 0 sets up. A position is one press of the
Step button, from 0 to the end. A tag is a word on a square, and a card shows an entry in the queue.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from game.board import IntArray, Square, counted, name_of
from game.methods import BFS, DIJKSTRA, QueueMethod, Role
from game.runs.answer import Answer
from game.runs.captions import Facts, search_facts
from game.runs.outcomes import Collision, first_collision, why_correct
from game.runs.queues import Queue, QueueKind
from game.runs.report import Block, Code, News, Report, Sentence, Tone, aside, path_text
from game.runs.run import MethodRun, StepSize, TreeNode
from game.runs.scene import (
    Arrow,
    ArrowKind,
    Legend,
    LegendItem,
    Mark,
    Region,
    Scene,
    SceneDuringStep,
    Tag,
)
from game.runs.sweep import line_reached
from game.runs.trace_views import FULL_PROGRESS, SIDE_NAMES, TraceGrids, TraceQueues
from game.runs.tried_moves import TriedMoves, arrow_from, goes_against_moves
from game.search.recorder import MAX_ENQUEUES, record
from game.search.trace import NO_ENTRY, Entry, SearchState
from game.search.work import Work

CHANGED_LINES = "Blue triangles point at the lines that make this method different."
DIJKSTRA_STOPS = (
    "The destination is dequeued. No square in the queue has a smaller distance, so the distance "
    "{distance:,} is final."
)
MAX_TAGS = 2000
LANDING_SHARE = 0.8  # by line, the board changes when the dequeued card has flown this far


def _names_with_is_or_are(squares: list[Square]) -> str:
    """Return words such as "nothing is", "(1,2) and (2,1) are" or "5 squares are"."""
    if len(squares) > 2:
        return f"{counted(len(squares), 'square')} are"
    names = " and ".join(map(name_of, squares)) or "nothing"
    return f"{names} are" if len(squares) == 2 else f"{names} is"


def _count_copies(squares: IntArray, cols: int) -> tuple[IntArray, IntArray]:
    """Return each different (row, col) pair once, and how many times it occurs."""
    # np.unique is much quicker on single numbers, so go by way of row * cols + col.
    indices, copies = np.unique(squares[:, 0] * cols + squares[:, 1], return_counts=True)
    return np.column_stack(np.divmod(indices, cols)), copies


class QueueRun(MethodRun):
    """Each position shows a `SearchState` of the trace: after one line, or after a whole step."""

    method: QueueMethod
    shows_code = True

    def __init__(self, answer: Answer, method: QueueMethod, step_size: StepSize) -> None:
        super().__init__(answer, method, step_size)
        if not self.by_layer:  # by layer, the squares on the board show the queue
            self.queue_kind = QueueKind.STACK if method.has_stack else QueueKind.QUEUE
        if not method.has_layers:
            self.typical_time = self.board.square_count

    def _prepare(self) -> Work[None]:
        """Record the search and count its positions. Yield the progress, from 0 to 1."""
        self.trace = yield from record(self.board, self.method)
        self._trace_grids = TraceGrids(self.trace, self.method)  # gives the numbers on the board
        yield from self._trace_grids.fill()
        self._trace_queues = TraceQueues(self.trace, self.method, self._trace_grids)  # the cards
        yield FULL_PROGRESS
        path = self.trace.path() or []
        self.path = np.array(path, dtype=np.intp).reshape(-1, 2)  # (row, col) pairs, even if empty
        # In a collision, the method gives two squares the same key in its visited set.
        self._collision: Collision | None = first_collision(self.trace, self.method)
        self._step_at_position = self._step_at_each_position()
        if self.step_size is StepSize.LINE:
            self.last_position = len(self.trace.log)
        else:
            self.last_position = len(self._step_at_position) - 1

    def _step_at_each_position(self) -> Sequence[int]:
        """Return the step at each position, by square or by layer."""
        trace = self.trace
        if not self.by_layer:
            return range(trace.steps + 1)
        # A search that ends by dequeuing the destination ends within that layer, not after it.
        ends_within_layer = trace.found and trace.steps > 0 and not trace.moves(trace.steps)
        starts = trace.layer_starts[:-1] if ends_within_layer else trace.layer_starts
        return [*starts, trace.steps]

    @property
    def returned(self) -> int | None:
        return self.trace.result

    # Positions and time.

    def _step(self, position: int) -> int:
        """Return the step of the log that a position is in."""
        if self.step_size is not StepSize.LINE:
            return self._step_at_position[position]
        return self.trace.log.locate(max(position - 1, 0))[0]

    def _state(self, position: int) -> SearchState:
        trace = self.trace
        step = self._step(position)
        if step > trace.steps:  # walking back leaves the queue as it is
            return trace.state_after(trace.steps)
        if self.step_size is not StepSize.LINE:
            return trace.state_after(step)
        if position == 0:
            return SearchState(step=0, enqueued_count=0, distance_count=0, parent_count=0)
        _, place = trace.log.locate(position - 1)
        return trace.states_within(step)[place]

    def dequeued(self, position: int) -> int:
        return min(self._step(position), self.trace.steps)

    def time(self, position: int) -> float:
        if self.by_layer or position == 0:
            return position
        step = self._step(position)
        if self.step_size is StepSize.SQUARE:
            return self._time_of_step(step)
        # A step's lines are spread over the time since the step before.
        lines_run = self.trace.log.locate(position - 1)[1] + 1
        share = lines_run / len(self.trace.log.lines(step))
        start = self._time_of_step(max(step - 1, 0))
        return start + share * (self._time_of_step(step) - start)

    def _time_of_step(self, step: int) -> float:
        """Spread each layer's steps over one unit of time."""
        trace = self.trace
        if step == 0 or not self.method.has_layers:
            return step
        layer = bisect_left(trace.layer_starts, step) - 1
        share = (step - trace.layer_starts[layer] - 0.5) / trace.layer_queue_sizes[layer]
        if self.method.uses_costs:  # it passes over the empty layers
            return trace.current(step).distance + share
        return layer + share

    def path_to(self, position: int, square: Square) -> list[Square]:
        if position == self.last_position and self._shows_own_and_better_path:
            return []
        entry = self._trace_grids.latest_entry(square, self._state(position).parent_count)
        path = self.trace.path_to(entry)
        return path[::-1] if path and goes_against_moves(self.trace, entry) else path

    def tree(self, position: int) -> dict[Square, TreeNode]:
        nodes = {}
        for entry in map(self.trace.entry, range(self._state(position).enqueued_count)):
            parent = None if entry.parent == NO_ENTRY else self.trace.entry(entry.parent).square
            nodes[entry.square] = TreeNode(parent, entry.distance)
        return nodes

    # What is on the board.

    def scene(self, position: int) -> Scene:
        now = self._state(position)
        before = self._state(max(position - 1, 0))
        new_entry_count = now.enqueued_count - before.enqueued_count
        if position == self.last_position:
            scene = self._last_scene(now, new_entry_count)
        else:
            scene = self._scene_at(now, new_entry_count)
        starts_a_step = position > 0 and now.step != before.step
        if self.by_layer or not starts_a_step:  # no single square is dequeued, so none is animated
            return scene
        return replace(scene, during_step=self._animation(before, now, scene))

    def _animation(self, before: SearchState, now: SearchState, final: Scene) -> SceneDuringStep:
        """Return a function from the share of the animation that is done, 0 to 1, to a scene.

        The board stays as it was `before`, while the dequeued card flies from the queue to it.
        """
        before = before.without_moves_tried()  # the last step's arrows go at once

        def during_one_line(share: float) -> Scene:
            return self._scene_at(before) if share < LANDING_SHARE else final

        def during_whole_step(share: float) -> Scene:
            states = self.trace.states_within(now.step)  # one after each line of the step
            index = line_reached(share, len(states))
            is_dequeuing = index == 0  # a step's first line is the dequeue
            return self._scene_at(before if is_dequeuing else states[index])

        return during_one_line if self.step_size is StepSize.LINE else during_whole_step

    def _numbers_and_queue(
        self, now: SearchState, new_entry_count: int = 0, is_found: bool = False
    ) -> Scene:
        """Return a scene of the distances and the queue. A square queued twice is tagged "×2".

        The numbers of the last `new_entry_count` entries are animated. `is_found` says that the
        search has reached the destination, so the squares left in the queue are drawn in grey.
        """
        queue = self.trace.squares(self.trace.queue(now))
        squares, copies = _count_copies(queue, self.board.cols)
        tags = {}
        for index in np.flatnonzero(copies > 1)[:MAX_TAGS]:
            row, col = squares[index].tolist()
            tags[row, col] = Tag(f"×{copies[index]:,}", Tone.MISTAKE)
        return Scene(
            self.board,
            self._trace_grids.numbers(now, new_entry_count),
            frontier=squares,
            is_search_running=not is_found,
            shows_input_grid=self.method.writes_grid,
            tags=tags,
            legend=self._legend(is_found),
        )

    def _scene_at(self, now: SearchState, new_entry_count: int = 0) -> Scene:
        scene = self._numbers_and_queue(now, new_entry_count)
        if self.by_layer:
            scene = replace(scene, arrows_in=partial(self._moves_into, scene.frontier, now.step))
        elif now.step > 0:
            scene = self._with_moves_tried(scene, now)
        return self._with_collision(scene, now.step)

    def _with_moves_tried(self, scene: Scene, now: SearchState) -> Scene:
        """Add an arrow for each move from the current square, and show what became of the move."""
        by_line = self.step_size is StepSize.LINE
        moves = TriedMoves(self.trace, self.method, now, only_latest=by_line)
        arrows = moves.arrows()
        tags = dict(scene.tags)
        for neighbour, tag in moves.tags.items():
            if tag.text and neighbour not in tags:
                tags[neighbour] = tag
        # A move may give a neighbour a smaller distance. Show that only beside the move's arrow.
        improvements = self._trace_grids.distances_improved_in_step(now)
        shown_neighbours = moves.tags.keys()
        return replace(
            scene,
            arrows_in=lambda region: arrows,
            arrows_are_new=moves.has_new_arrow,  # new arrows are animated
            marks={self.trace.current(now.step).square: Mark.CURRENT},
            tags=tags,
            improvements=tuple(each for each in improvements if each.square in shown_neighbours),
        )

    def _with_collision(self, scene: Scene, step: int) -> Scene:
        collision = self._collision
        if collision is None or step < collision.step:
            return scene
        marks = dict(scene.marks)
        tags = dict(scene.tags)
        for square in (collision.skipped, collision.earlier):
            marks[square] = Mark.MISTAKE
            tags[square] = Tag(f"{name_of(square)} key {collision.key}", Tone.MISTAKE)
        return replace(scene, marks=marks, tags=tags)

    def _legend(self, is_found: bool) -> Legend:
        has_stack = self.method.has_stack
        dequeued = LegendItem.VISITED, "Popped" if has_stack else "Dequeued"
        in_queue = LegendItem.FRONTIER, "On the stack" if has_stack else "In the queue"
        if is_found:
            in_queue = LegendItem.UNNEEDED, "Never dequeued"
        legend: Legend = dequeued, in_queue
        if not is_found and not self.by_layer:
            legend += ((Mark.CURRENT, "Current square"),)
        if not self.method.counts_distance:  # Greedy
            legend += ((LegendItem.ESTIMATE, "estimate"),)
        elif self.method.estimate:  # A*
            legend += ((LegendItem.SUM, "distance + estimate"),)
        if self.trace.two_sided:  # bidirectional BFS
            legend += ((LegendItem.DESTINATION_VISITED, "From the destination"),)
            if is_found:
                legend += ((Mark.MEETING, "They meet"),)
            else:
                legend += ((LegendItem.DESTINATION_FRONTIER, "In the destination's queue"),)
        return legend

    def _last_scene(self, now: SearchState, new_entry_count: int) -> Scene:
        trace = self.trace
        scene = self._numbers_and_queue(now, new_entry_count, is_found=trace.found)
        if trace.meeting is not None:
            scene = replace(scene, marks={trace.entry(trace.meeting).square: Mark.MEETING})
        return self._with_collision(self._with_result(scene), now.step)

    def _moves_into(self, frontier: IntArray, step: int, region: Region) -> list[Arrow]:
        """Return an arrow to each square in the queue of the side that has just grown."""
        trace = self.trace
        near = frontier[region.grown(2).contains_each(frontier)]
        entries = map(trace.entry, self._trace_grids.first_entries[tuple(near.T)].tolist())
        return [
            arrow_from(trace, entry.parent, entry.square, ArrowKind.LAYER)
            for entry in entries
            if entry.parent != NO_ENTRY and entry.side is trace.current(step).side
        ]

    # What the panel says.

    def report(self, position: int) -> Report:
        if position == self.last_position:
            return self._last_report()
        reminder = self._warning_blocks()  # none, unless the method can miss the answer
        # A method that writes 1s on the grid is always explained, as they look like distances.
        needs_summary = position == 0 or self.method.writes_grid
        if not reminder and needs_summary and self.method is not BFS:
            reminder = (aside(self.method.summary),)
        if position == 0 and self.trace.listing.changed:
            reminder += (aside(CHANGED_LINES),)
        what_happened = News(self._what_happened(position))
        blocks = what_happened, *reminder, *self._queues(position), self._code(position)
        return Report(self._headline(position), blocks)

    def _headline(self, position: int) -> str:
        """Return the panel's heading, such as "Layer 2 · square (3,4)"."""
        if position == 0:
            return "Layer 0" if self._counts_layers and not self.trace.two_sided else "Start"
        step = self._step(position)
        if step == 0:  # by line, the code before the main loop takes several positions
            return "Setting up"
        current = self.trace.current(step)
        if self.step_size is StepSize.LINE:
            return f"Square {name_of(current.square)}"
        if self.by_layer:  # name the layer that has just been enqueued, which is the next one
            side = f" · {SIDE_NAMES[current.side].lower()}" if self.trace.two_sided else ""
            return f"Layer {current.distance + 1:,}{side}"
        return f"{self._distance_label(current)} · square {name_of(current.square)}"

    @property
    def _counts_layers(self) -> bool:
        return self.method.has_layers and not self.method.uses_costs

    def _distance_label(self, entry: Entry) -> str:
        if not self.method.counts_distance:  # Greedy's priority is the estimate alone
            return f"Estimate {self.trace.priorities[entry.number]:,g}"
        if self.method.has_stack:
            return f"Depth {entry.distance:,}"
        return f"{'Layer' if self._counts_layers else 'Distance'} {entry.distance:,}"

    def _what_happened(self, position: int) -> str:
        if self.step_size is StepSize.LINE:
            return self._caption(position) if position else "No line of code has run yet."
        if position > 0:
            return self._describe_step(self._state(position - 1), self._state(position))
        if self.trace.two_sided:
            return (
                "There are two queues. "
                "The source is in one queue, and the destination is in the other."
            )
        where = "on the stack" if self.method.has_stack else "in the queue"
        return f"Only the source, {name_of(self.board.source)}, is {where}."

    def _describe_step(self, before: SearchState, now: SearchState) -> str:
        """Return sentences on what one step, by square or by layer, dequeued and enqueued."""
        current = self.trace.current(now.step)
        removed, added = ("popped", "pushed") if self.method.has_stack else ("dequeued", "enqueued")
        subject = f"Layer {current.distance:,}" if self.by_layer else name_of(current.square)
        opening = f"{subject} is {removed}"
        # A search that stops on dequeuing the destination tries no moves from it.
        if current.square == self.board.destination and not self.trace.moves(now.step):
            if self.method is DIJKSTRA:
                return DIJKSTRA_STOPS.format(distance=current.distance)
            return f"{opening}, and it is the destination!"

        # A square whose distance improves was in the queue already, so it has its own sentence.
        improved = [each.square for each in self._trace_grids.distances_improved_in_step(now)]
        enqueued = self.trace.squares(slice(before.enqueued_count, now.enqueued_count)).tolist()
        new_squares = [(row, col) for row, col in enqueued if (row, col) not in improved]
        if improved and not new_squares:  # "nothing is enqueued" would mislead
            return f"{opening}. {self._describe_improvements(before, now)}"
        sentence = f"{opening}, and {_names_with_is_or_are(new_squares)} {added}."
        return f"{sentence} {self._describe_improvements(before, now)}" if improved else sentence

    def _describe_improvements(self, before: SearchState, now: SearchState) -> str:
        """Return a sentence on the one or more distances that this step has improved."""
        improvements = self._trace_grids.distances_improved_in_step(now)
        current = self.trace.current(now.step)
        new_distance = current.distance + self.trace.cost_of_leaving(current.number)
        if len(improvements) > 1:
            return f"{len(improvements)} squares get a smaller distance, which is {new_distance:,}."
        square, old_distance, _ = improvements[0]
        change = f"{name_of(square)} improves from {old_distance:,} to {new_distance:,}"
        places_gained = self._place_in_queue(square, before) - self._place_in_queue(square, now)
        if places_gained > 1:  # the dequeue alone moves every square forward by one
            change += ", so it moves forward in the queue"
        return f"The distance of {change}."

    def _place_in_queue(self, square: Square, state: SearchState) -> int:
        """Count the squares that are ahead of this one."""
        queue = self.trace.squares(self.trace.queue(state))
        return int(np.argmax((queue == square).all(axis=1)))

    def _caption(self, position: int) -> str:
        log = self.trace.log
        line = log.line(position - 1)
        enters_body = log.enters_body(position - 1)
        return self.trace.listing.caption(line, enters_body, self._facts(position))

    def _facts(self, position: int) -> Facts:
        return search_facts(self.trace, self.method, self._trace_grids, self._state(position))

    def _code(self, position: int) -> Code:
        """Return the method's code, with the line to highlight and the lines that the step ran."""
        trace = self.trace
        if self.step_size is StepSize.LINE:  # at position n, the log's first n lines have run
            return Code(trace.listing, trace.log.line(position - 1) if position else None)
        step = self._step(position)
        if self.by_layer and step > 0:  # highlight the line that enqueues
            return Code(trace.listing, min(trace.listing.lines_with(Role.ENQUEUE), default=None))
        lines_run = trace.log.lines(step)
        is_after_search = position == self.last_position or step > trace.steps
        highlighted = lines_run[-1] if is_after_search else self._last_line_to_change_queue(step)
        return Code(trace.listing, highlighted, lines_run)

    def _last_line_to_change_queue(self, step: int) -> int | None:
        states = self.trace.states_within(step)  # one after each line
        queues = [(state.enqueued_count, state.has_dequeued) for state in states]
        return states[queues.index(queues[-1])].line  # the first after which it stays the same

    def _queues(self, position: int) -> list[Queue]:
        """Return the queue as cards, or two queues for bidirectional BFS, or none by layer."""
        if self.by_layer:
            return []
        now = self._state(position)
        before = self._state(max(position - 1, 0))
        if self.step_size is StepSize.LINE or now == before:
            return self._trace_queues.between(before, now)
        return self._trace_queues.during_step(before, now)

    def _last_report(self) -> Report:
        """Return the panel at the end: a comparison with BFS, the outcome, path, queue and code.

        A panel that is short of room leaves out the optional blocks.
        """
        trace = self.trace
        is_bfs = self.method is BFS
        blocks: list[Block] = [Sentence(self._outcome(), is_optional=not is_bfs)]
        if not is_bfs:
            # A stack pushes and pops, so it has no counts of squares dequeued and enqueued.
            counts = None if self.method.has_stack else (trace.steps, trace.entry_count)
            blocks.insert(0, self._comparison(counts))
        if self._is_sure_to_match_answer:  # this method's path is the true answer's path
            blocks += self.answer.blocks()  # that path, and buttons to see any others
        elif trace.found and not self.method.mistaken:
            blocks.append(Sentence(path_text(self.path), is_optional=True))
        blocks += self._queues_at_end()
        last_line = trace.log.line(len(trace.log) - 1)
        lines_just_run = self._code(self.last_position).lines_run
        blocks.append(Code(trace.listing, last_line, lines_just_run, is_optional=True))
        return self._with_result_headline(*blocks)

    def _outcome(self) -> str:
        if self.trace.result is None:
            return f"The search was stopped after it had enqueued {MAX_ENQUEUES:,} squares."
        if self._collision:
            return str(self._collision)
        visited = int(np.count_nonzero(self._trace_grids.first_entries != NO_ENTRY))
        return self._worse_result_warning() or why_correct(self.trace, self.method, visited)

    def _queues_at_end(self) -> list[Queue]:
        queues = [replace(queue, is_optional=True) for queue in self._queues(self.last_position)]
        if not self.trace.found:
            return queues
        return [
            replace(queue, caption="Left in the queue", is_search_running=False) for queue in queues
        ]
