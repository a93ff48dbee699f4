"""A search with a queue, played back from its trace by layer, by square or by line."""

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
from game.runs.queues import Ends, Queue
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
from game.runs.sweep import FLIGHT_SHARE, line_reached, share_at_line
from game.runs.trace_views import SIDE_NAMES, TraceGrids, TraceQueues
from game.search.recorder import MAX_ENQUEUES, record
from game.search.trace import NO_ENTRY, MoveResult, SearchState, Side
from game.search.work import Work

CHANGED_LINES = "Blue triangles mark where the code differs from the method that it is based on."
MOST_TAGS = 2000
LANDING_SHARE = 0.8  # by line, the board changes when the dequeued card has flown this far
TAGS = {
    MoveResult.ENQUEUED: Tag("", Tone.GOOD),  # its arrow and its colour say enough
    MoveResult.IMPROVED: Tag("", Tone.GOOD),  # its old distance is struck out
    MoveResult.MEETS: Tag("they meet", Tone.GOOD),
    MoveResult.DUPLICATE: Tag("again", Tone.MISTAKE),
    MoveResult.SKIPPED: Tag("skipped", Tone.MISTAKE),
    MoveResult.NOT_BETTER: Tag("not better"),
    MoveResult.VISITED: Tag("visited"),
}
INKS = {Tone.GOOD: ArrowKind.MOVE, Tone.MISTAKE: ArrowKind.MISTAKE, Tone.QUIET: ArrowKind.REFUSED}


class QueueRun(MethodRun):
    """Each position shows a `SearchState` of the trace: after one line, or after a whole step."""

    method: QueueMethod
    shows_code = True

    def __init__(self, answer: Answer, method: QueueMethod, step_size: StepSize) -> None:
        super().__init__(answer, method, step_size)
        if not self.by_layer:  # by layer, the squares on the board show the queue
            self.queue_ends = Ends.STACK if method.has_stack else Ends.QUEUE
        if not method.has_layers:
            self.typical_time = self.board.barriers.size

    def _prepare(self) -> Work[None]:
        self.trace = yield from record(self.board, self.method)
        self._grids = TraceGrids(self.trace, self.method)
        yield from self._grids.fill()
        self._trace_queues = TraceQueues(self.trace, self.method, self._grids.first_entries)
        yield 1.0
        self.path = np.array(self.trace.path() or [], dtype=np.intp).reshape(-1, 2)
        self._collision: Collision | None = first_collision(self.trace, self.method)
        self._resting_steps = self._steps_to_rest_on()
        if self.step_size is StepSize.LINE:
            self.last = len(self.trace.log)
        else:
            self.last = len(self._resting_steps) - 1

    def _steps_to_rest_on(self) -> Sequence[int]:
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
            return self._resting_steps[position]
        return self.trace.log.locate(max(position - 1, 0))[0]

    def _state(self, position: int) -> SearchState:
        trace = self.trace
        step = self._step(position)
        if step > trace.steps:  # walking back leaves the queue as it is
            return trace.state_after(trace.steps)
        if self.step_size is not StepSize.LINE:
            return trace.state_after(step)
        if position == 0:
            return SearchState(step=0, enqueued=0, distances_set=0, parents_set=0)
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
        if position == self.last and self._shows_both_paths:
            return []
        entry = self._grids.entry_on(square, self._state(position).parents_set)
        path = self.trace.path_to(entry)
        return path[::-1] if path and self._goes_against_moves(entry) else path

    def _goes_against_moves(self, entry: int) -> bool:
        """Tell whether this entry's search makes one-way moves backwards.

        Its arrows are then turned round, so that each is still a legal move.
        """
        return self.trace.sides[entry] == Side.DESTINATION and self.board.moves.is_one_way

    def _arrow_from(self, entry: int, neighbour: Square, kind: ArrowKind) -> Arrow:
        square = self.trace.entry(entry).square
        if self._goes_against_moves(entry):
            return Arrow(neighbour, square, kind)
        return Arrow(square, neighbour, kind)

    def tree(self, position: int) -> dict[Square, TreeNode]:
        nodes = {}
        for entry in map(self.trace.entry, range(self._state(position).enqueued)):
            parent = None if entry.parent == NO_ENTRY else self.trace.entry(entry.parent).square
            nodes[entry.square] = TreeNode(parent, entry.distance)
        return nodes

    # What is on the board.

    def scene(self, position: int) -> Scene:
        now = self._state(position)
        before = self._state(max(position - 1, 0))
        if position == self.last:
            scene = self._last_scene(now, now.enqueued - before.enqueued)
        else:
            scene = self._scene_at(now, now.enqueued - before.enqueued)
        if position == 0 or self.by_layer or now.step == before.step:
            return scene
        return replace(scene, during_step=self._scenes_on_the_way(before, now, scene))

    def _scenes_on_the_way(
        self, before: SearchState, now: SearchState, scene: Scene
    ) -> SceneDuringStep:
        """The board waits for the dequeued card to land. By square it then follows each line."""
        scene_at = partial(self._scene_at, new_entries=0)
        before = before._replace(line=0, neighbour=None, tried=())  # its arrows go at once

        def by_line(share: float) -> Scene:
            return scene_at(before) if share < LANDING_SHARE else scene

        def by_square(share: float) -> Scene:
            states = self.trace.states_within(now.step)
            place = line_reached(share, len(states))
            return scene_at(states[place] if place else before)

        return by_line if self.step_size is StepSize.LINE else by_square

    def _squares(self, now: SearchState, new_entries: int, is_over: bool = False) -> Scene:
        """Return the numbers and the queue alone, with a tag on each duplicate.

        `is_over` means that the search has found the destination, and needs its queue no more.
        """
        cols = self.board.cols
        queue = self.trace.squares(self.trace.queue(now))
        places, copies = np.unique(queue[:, 0] * cols + queue[:, 1], return_counts=True)
        tags = {}
        for index in np.flatnonzero(copies > 1)[:MOST_TAGS]:
            tags[divmod(int(places[index]), cols)] = Tag(f"×{copies[index]:,}", Tone.MISTAKE)
        return Scene(
            self.board,
            self._grids.numbers(now, new_entries),
            np.column_stack(np.divmod(places, cols)),
            frontier_needed=not is_over,
            shows_grid=self.method.writes_grid,
            tags=tags,
            legend=self._legend(is_over),
        )

    def _scene_at(self, now: SearchState, new_entries: int) -> Scene:
        scene = self._squares(now, new_entries)
        if self.by_layer:
            scene = replace(scene, arrows=partial(self._moves_into, scene.frontier, now.step))
        elif now.step > 0:
            scene = self._with_moves_tried(scene, now)
        return self._with_collision(scene, now.step)

    def _with_moves_tried(self, scene: Scene, now: SearchState) -> Scene:
        """Add the current square's moves: by line only the one that the code is at."""
        current = self.trace.current(now.step)
        moves = {to: result for to, result in self.trace.moves(now.step) if result in TAGS}
        roles: frozenset[Role] = frozenset()
        if now.line is not None:
            roles = self.trace.listing.roles[now.line]
            shown = (now.neighbour,) if self.step_size is StepSize.LINE else now.tried
            moves = {to: result for to, result in moves.items() if to in shown}

        tags = dict(scene.tags)
        arrows = []
        for neighbour, result in moves.items():
            if neighbour == now.neighbour and Role.NEIGHBOUR in roles:  # it is not tested yet
                arrows.append(self._arrow_from(current.number, neighbour, ArrowKind.MOVE))
                continue
            tag = self._tag_for(result)
            arrows.append(self._arrow_from(current.number, neighbour, INKS[tag.tone]))
            if neighbour == now.neighbour and Role.MARK in roles:
                tags.setdefault(neighbour, Tag("marked", tag.tone))
            elif tag.text and not self._is_still_to_be_enqueued(neighbour, now):
                tags.setdefault(neighbour, tag)
        improvements = [each for each in self._grids.improvements(now) if each.square in moves]
        return replace(
            scene,
            arrows=lambda region: arrows,
            arrows_are_new=now.neighbour is not None
            and bool(roles & {Role.NEIGHBOUR, Role.PARENT}),
            marks={current.square: Mark.CURRENT},
            tags=tags,
            improvements=tuple(improvements),
        )

    def _is_still_to_be_enqueued(self, square: Square, now: SearchState) -> bool:
        """Tell whether a later line of this step enqueues the square."""
        still_to_come = range(now.enqueued, self.trace.enqueued(now.step))
        return any(self.trace.entry(number).square == square for number in still_to_come)

    def _tag_for(self, result: MoveResult) -> Tag:
        if result is MoveResult.SKIPPED and self.method.key:
            return Tag("same key", Tone.MISTAKE)
        if result is MoveResult.VISITED and self.method.uses_costs:
            return Tag("")  # its code has no visited set
        return TAGS[result]

    def _with_collision(self, scene: Scene, step: int) -> Scene:
        collision = self._collision
        if collision is None or step < collision.step:
            return scene
        marks = dict(scene.marks)
        tags = dict(scene.tags)
        for square in (collision.skipped, collision.earlier):
            marks[square] = Mark.DAMAGE
            tags[square] = Tag(f"{name_of(square)} key {collision.key}", Tone.MISTAKE)
        return replace(scene, marks=marks, tags=tags)

    def _legend(self, is_over: bool) -> Legend:
        has_stack = self.method.has_stack
        dequeued = LegendItem.VISITED, "Popped" if has_stack else "Dequeued"
        in_queue = LegendItem.FRONTIER, "On the stack" if has_stack else "In the queue"
        if is_over:
            in_queue = LegendItem.UNNEEDED, "Never dequeued"
        legend: Legend = dequeued, in_queue
        if not is_over and not self.by_layer:
            legend += ((Mark.CURRENT, "Current square"),)
        if not self.method.counts_distance:
            legend += ((LegendItem.ESTIMATE, "estimate"),)
        elif self.method.estimate:
            legend += ((LegendItem.SUM, "distance + estimate"),)
        if self.trace.two_sided:
            legend += ((LegendItem.DESTINATION_VISITED, "From the destination"),)
            if is_over:
                legend += ((Mark.MEETING, "They meet"),)
            else:
                legend += ((LegendItem.DESTINATION_FRONTIER, "In the destination's queue"),)
        return legend

    def _last_scene(self, now: SearchState, new_entries: int) -> Scene:
        trace = self.trace
        scene = self._squares(now, new_entries, is_over=trace.found)
        if trace.meeting is not None:
            scene = replace(scene, marks={trace.entry(trace.meeting).square: Mark.MEETING})
        return self._with_collision(self._with_result(scene), now.step)

    def _moves_into(self, frontier: IntArray, step: int, region: Region) -> list[Arrow]:
        """Return an arrow to each square in the queue of the side that has just grown."""
        trace = self.trace
        near = frontier[region.grown(2).holds(frontier)]
        entries = map(trace.entry, self._grids.first_entries[tuple(near.T)].tolist())
        return [
            self._arrow_from(entry.parent, entry.square, ArrowKind.LAYER)
            for entry in entries
            if entry.parent != NO_ENTRY and entry.side is trace.current(step).side
        ]

    # What the panel says.

    def report(self, position: int) -> Report:
        if position == self.last:
            return self._last_report()
        reminder = self._warning()
        is_worth_saying = position == 0 or self.method.writes_grid  # its 1s could mislead
        if not reminder and is_worth_saying and self.method is not BFS:
            reminder = (aside(self.method.summary),)
        if position == 0 and self.trace.listing.changed:
            reminder += (aside(CHANGED_LINES),)
        news = News(self._news(position))
        blocks = news, *reminder, *self._queues(position), self._code(position)
        return Report(self._headline(position), blocks)

    def _headline(self, position: int) -> str:
        trace = self.trace
        step = self._step(position)
        if self.step_size is StepSize.LINE and position > 0:
            return f"Square {name_of(trace.current(step).square)}" if step else "Setting up"
        names_layers = self.method.has_layers and not self.method.uses_costs
        if step == 0:
            return "Layer 0" if names_layers and not trace.two_sided else "Start"
        current = trace.current(step)
        if self.by_layer:
            side = f" · {SIDE_NAMES[current.side].lower()}" if trace.two_sided else ""
            return f"Layer {current.distance + 1:,}{side}"
        if not self.method.counts_distance:
            place = f"Estimate {trace.priorities[current.number]:,g}"
        elif self.method.has_stack:
            place = f"Depth {current.distance:,}"
        elif names_layers:
            place = f"Layer {current.distance:,}"
        else:
            place = f"Distance {current.distance:,}"
        return f"{place} · square {name_of(current.square)}"

    def _news(self, position: int) -> str:
        if self.step_size is StepSize.LINE:
            return self._caption(position) if position else "No line of code has run yet."
        if position > 0:
            return self._step_news(self._state(position - 1), self._state(position))
        if self.trace.two_sided:
            return "The source is in one queue, and the destination is in the other."
        where = "on the stack" if self.method.has_stack else "in the queue"
        return f"Only the source, {name_of(self.board.source)}, is {where}."

    def _step_news(self, before: SearchState, now: SearchState) -> str:
        """Say what one step by square or by layer has done."""
        trace = self.trace
        current = trace.current(now.step)
        removed, added = ("popped", "pushed") if self.method.has_stack else ("dequeued", "enqueued")
        subject = f"Layer {current.distance:,}" if self.by_layer else name_of(current.square)
        if current.square == self.board.destination and not trace.moves(now.step):
            if self.method is DIJKSTRA:
                return (
                    "The destination is dequeued. No distance in the queue is smaller, "
                    f"so {current.distance:,} is final."
                )
            return f"{subject} is {removed}, and it is the destination!"

        improvements = self._grids.improvements(now)
        improved = [each.square for each in improvements]
        entries = trace.squares(slice(before.enqueued, now.enqueued)).tolist()
        names = [name_of((row, col)) for row, col in entries if (row, col) not in improved]
        if len(names) == 0 and improved:
            news = f"{subject} is {removed}."
        elif len(names) == 0:
            news = f"{subject} is {removed}, and nothing is {added}."
        elif len(names) == 1:
            news = f"{subject} is {removed}, and {names[0]} is {added}."
        else:
            squares = " and ".join(names) if len(names) == 2 else counted(len(names), "square")
            news = f"{subject} is {removed}, and {squares} are {added}."

        new_distance = current.distance + trace.cost_of_leaving(current.number)
        if len(improvements) == 1:
            square, old_distance, _ = improvements[0]
            change = f"{name_of(square)} improves from {old_distance:,} to {new_distance:,}"
            if self._place_in_queue(square, now) < self._place_in_queue(square, before) - 1:
                change += ", so it moves forward in the queue"  # by more than a dequeue moves it
            news += f" The distance of {change}."
        elif improvements:
            news += f" The distances of {len(improvements)} squares improve to {new_distance:,}."
        return news

    def _place_in_queue(self, square: Square, state: SearchState) -> int:
        """Count the squares that are ahead of this one."""
        queue = self.trace.squares(self.trace.queue(state))
        return int(np.argmax((queue == square).all(axis=1)))

    def _caption(self, position: int) -> str:
        log = self.trace.log
        line = log.line(position - 1)
        return self.trace.listing.caption(
            line, log.enters_body(position - 1), self._facts(position)
        )

    def _facts(self, position: int) -> Facts:
        return search_facts(self.trace, self.method, self._grids, self._state(position))

    def _code(self, position: int) -> Code:
        trace = self.trace
        if self.step_size is StepSize.LINE:
            return Code(trace.listing, trace.log.line(position - 1) if position else None)
        step = self._step(position)
        if self.by_layer and step > 0:
            return Code(trace.listing, min(trace.listing.lines_with(Role.ENQUEUE), default=None))
        lines = trace.log.lines(step)
        if position == self.last or step > trace.steps:
            return Code(trace.listing, lines[-1], lines)
        # Light the line that last changed the queue, which is the first to leave it as it ends.
        states = trace.states_within(step)
        queues = [(state.enqueued, state.has_dequeued) for state in states]
        return Code(trace.listing, states[queues.index(queues[-1])].line, lines)

    def _queues(self, position: int) -> list[Queue]:
        """Return the cards of each side's queue. By layer there are none."""
        if self.by_layer:
            return []
        now = self._state(position)
        before = self._state(max(position - 1, 0))
        if self.step_size is StepSize.LINE or now == before:
            return self._trace_queues.between(before, now, {})
        # Each card sets off when the sweep through the step's lines comes to its own line.
        states = self.trace.states_within(now.step)
        sets_off: dict[int, float] = {}
        for place, state in enumerate(states):
            sets_off.setdefault(state.enqueued - 1, share_at_line(place, len(states)))
        queues = self._trace_queues.between(before, now, sets_off)
        return [replace(queue, flight=FLIGHT_SHARE) for queue in queues]

    def _last_report(self) -> Report:
        trace = self.trace
        is_plain_bfs = self.method is BFS
        blocks: list[Block] = [Sentence(self._outcome(), optional=not is_plain_bfs)]
        if not is_plain_bfs:
            # Pops can't be compared with dequeues under one heading.
            counts = None if self.method.has_stack else (trace.steps, len(trace.rows))
            blocks.insert(0, self._comparison(counts))
        if self._shares_answer:
            blocks += self.answer.blocks()
        elif trace.found and not self.method.mistaken:
            blocks.append(Sentence(path_text(self.path), optional=True))
        blocks += self._last_queues()
        lit = trace.log.line(len(trace.log) - 1)
        blocks.append(Code(trace.listing, lit, self._code(self.last).ran, optional=True))
        return self._verdict(*blocks)

    def _outcome(self) -> str:
        if self.trace.result is None:
            return f"The search was stopped after it had enqueued {MAX_ENQUEUES:,} squares."
        if self._collision:
            return str(self._collision)
        visited = int(np.count_nonzero(self._grids.first_entries != NO_ENTRY))
        return self._shortfall() or why_correct(self.trace, self.method, visited)

    def _last_queues(self) -> list[Queue]:
        queues = [replace(queue, optional=True) for queue in self._queues(self.last)]
        if not self.trace.found:
            return queues
        return [replace(queue, caption="Left in the queue", needed=False) for queue in queues]
