"""A search with a queue, played back from its trace by layer, by square or by line."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from game.board import IntArray, Square, counted, name_of
from game.methods import BFS, QueueMethod
from game.runs.answer import Answer
from game.runs.narration import narrate
from game.runs.outcomes import Collision, first_collision, outcome_of
from game.runs.queues import Ends, Queue
from game.runs.report import Block, Code, News, Report, Sentence, Tone, path_text
from game.runs.run import MethodRun, StepSize
from game.runs.scene import (
    JUST_TAKEN,
    PIECES,
    QUEUED,
    TAKEN,
    TRUTH,
    Arrow,
    Ink,
    Legend,
    LegendItem,
    Mark,
    OnTheWay,
    Region,
    Scene,
    Tag,
)
from game.runs.sweep import FLIGHT_SHARE, line_reached, share_at_line
from game.runs.trace_views import SIDE_NAMES, TraceGrids, TraceQueues
from game.search.recorder import record
from game.search.trace import ILLEGAL, NO_ENTRY, Moment, Verdict
from game.search.work import Work

MOST_TAGS = 2000
LANDING_SHARE = 0.8  # by line, the board changes when the taken card has flown this far
TONES = {
    Verdict.NEW: Tone.GOOD,
    Verdict.SHORTER: Tone.GOOD,
    Verdict.MEETS: Tone.GOOD,
    Verdict.AGAIN: Tone.MISTAKE,
    Verdict.SKIPPED: Tone.MISTAKE,
}
INKS = {Tone.GOOD: Ink.MOVE, Tone.MISTAKE: Ink.MISTAKE, Tone.QUIET: Ink.REFUSED}
SUM = LegendItem.SUM, "made + to go"
ESTIMATE = LegendItem.ESTIMATE, "estimate to go"
MARKING = ("visited.add(", "visited[nxt] =", "ours[nxt] =", "[c] = 1")
PUSHING = ("append(nxt", "append((", "put(nxt")  # a line that holds one of these queues a move


class QueueRun(MethodRun):
    """Each position shows a `Moment` of the trace: after one line, or after a whole step."""

    method: QueueMethod
    shows_code = True

    def __init__(self, answer: Answer, method: QueueMethod, step_size: StepSize) -> None:
        super().__init__(answer, method, step_size)
        self.lane_ends = Ends.STACK if method.takes_newest else Ends.QUEUE
        if not method.has_layers:
            self.typical_time = self.board.barriers.size
        self._known_queues: dict[int, tuple[Queue, ...]] = {}  # each frame of a step asks again

    def _prepare(self) -> Work[None]:
        self.trace = trace = yield from record(self.board, self.method)
        self._grids = TraceGrids(trace, self.method)
        yield from self._grids.fill()
        self._trace_queues = TraceQueues(trace, self.method, self._grids.first_entries)
        yield 1.0
        self._work_of_bfs = self.answer.taken, self.answer.search.pushes(self.board.destination)
        self._path = np.array(trace.path() or [], dtype=np.intp).reshape(-1, 2)
        self._collision: Collision | None = first_collision(trace, self.method)
        self._resting_steps = self._steps_to_rest_on()
        if self.step_size is StepSize.LINE:
            self.last = len(trace.log)
        else:
            self.last = len(self._resting_steps) - 1

    def _steps_to_rest_on(self) -> Sequence[int]:
        """Return the step at each position, by square or by layer."""
        trace = self.trace
        if not self.by_layer:
            return range(trace.steps + 1)
        # A search that ends by dequeuing its goal ends within that layer, not after it.
        ends_within_layer = trace.found and trace.steps > 0 and not trace.looks(trace.steps)
        starts = trace.layer_starts[:-1] if ends_within_layer else trace.layer_starts
        return [*starts, trace.steps]

    @property
    def says(self) -> int | None:
        return self.trace.answer

    @property
    def _shares_answer(self) -> bool:
        """Whether it ends on BFS's path or on its -1, which the user can look into."""
        return self.method.same_as_bfs or (self.method.exact and not self.trace.found)

    # Positions and time.

    def _step(self, position: int) -> int:
        """Return the step of the log that a position is in."""
        if self.step_size is not StepSize.LINE:
            return self._resting_steps[position]
        return self.trace.log.locate(max(position - 1, 0))[0]

    def _moment(self, position: int) -> Moment:
        trace = self.trace
        step = self._step(position)
        if step > trace.steps:  # walking back leaves the queue as it is
            return Moment(trace.steps, trace.pushes(trace.steps))
        if self.step_size is not StepSize.LINE:
            return Moment(step, trace.pushes(step))
        if position == 0:
            return Moment(step=0, pushes=0)
        _, place = trace.log.locate(position - 1)
        return trace.moments(step)[place]

    def taken(self, position: int) -> int:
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
        if step == 0 or not self.method.has_layers:
            return step
        starts = self.trace.layer_starts
        layer = bisect_left(starts, step) - 1
        return layer + (step - starts[layer] - 0.5) / self.trace.layer_sizes[layer]

    def lineage(self, position: int, square: Square) -> list[Square]:
        return self.trace.lineage(self._grids.entry_on(square, self._moment(position).pushes))

    # What is on the board.

    def scene(self, position: int) -> Scene:
        now = self._moment(position)
        before = self._moment(max(position - 1, 0))
        if position == self.last:
            scene = self._last_scene(now, now.pushes - before.pushes)
        else:
            scene = self._scene_at(now, now.pushes - before.pushes)
        if position == 0 or self.by_layer or now.step == before.step:
            return scene
        return replace(scene, on_the_way=self._scenes_on_the_way(before, now, scene))

    def _scenes_on_the_way(self, before: Moment, now: Moment, scene: Scene) -> OnTheWay:
        """The board waits for the taken card to land. By square it then follows each line."""
        scene_at = lru_cache(maxsize=2)(partial(self._scene_at, new_pushes=0))
        moments = self.trace.moments(now.step)
        before = before._replace(line=0, move=None, tried=())  # the last step's arrows go at once

        def by_line(share: float) -> Scene:
            return scene_at(before) if share < LANDING_SHARE else scene

        def by_square(share: float) -> Scene:
            place = line_reached(share, len(moments))
            return scene_at(moments[place] if place else before)

        return by_line if self.step_size is StepSize.LINE else by_square

    def _squares(self, now: Moment, new_pushes: int, needed: bool = True) -> Scene:
        """Return the numbered and the waiting squares alone, with a tag on each duplicate."""
        cols = self.board.cols
        waiting = self.trace.squares(self.trace.waiting(now.step, pushes=now.pushes))
        places, copies = np.unique(waiting[:, 0] * cols + waiting[:, 1], return_counts=True)
        tags = {}
        for index in np.flatnonzero(copies > 1)[:MOST_TAGS]:
            tags[divmod(int(places[index]), cols)] = Tag(f"×{copies[index]:,}", Tone.MISTAKE)
        return Scene(
            self.board,
            self._grids.numbers(now.pushes, new_pushes),
            np.column_stack(np.divmod(places, cols)),
            frontier_needed=needed,
            shows_grid=self.method.writes_grid,
            tags=tags,
            legend=self._legend(needed),
        )

    def _scene_at(self, now: Moment, new_pushes: int) -> Scene:
        scene = self._squares(now, new_pushes)
        if self.by_layer:
            scene = replace(scene, arrows=partial(self._moves_into, scene.frontier, now.step))
        elif now.step > 0:
            scene = self._with_moves_tried(scene, now)
        return self._with_collision(scene, now.step)

    def _with_moves_tried(self, scene: Scene, now: Moment) -> Scene:
        current = self.trace.taken(now.step).square
        tags = dict(scene.tags)
        arrows = []
        for target, verdict in self._looks_on_show(now):
            tag = self._tag_for(verdict)
            if self._has_only_just_come_up(now, target):
                arrows.append(Arrow(current, target, Ink.MOVE))
                continue
            if target == now.move and self._has_just_marked(now):
                tag = tag._replace(text="marked")
            arrows.append(Arrow(current, target, INKS[tag.tone]))
            tags.setdefault(target, tag)
        return replace(
            scene,
            arrows=lambda region: arrows,
            arrows_are_new=self._has_only_just_come_up(now, now.move),
            marks={current: Mark.CURRENT},
            tags=tags,
        )

    def _looks_on_show(self, now: Moment) -> list[tuple[Square, Verdict]]:
        """By line, that is the one move in hand. By square, each legal move as it is tried."""
        looks = self.trace.looks(now.step)
        if now.line is None:
            return [(target, verdict) for target, verdict in looks if verdict not in ILLEGAL]
        shown = (now.move,) if self.step_size is StepSize.LINE else now.tried
        return [(target, verdict) for target, verdict in looks if target in shown]

    def _has_only_just_come_up(self, now: Moment, target: Square | None) -> bool:
        """Whether the loop over moves has just picked this one, so nothing is known of it yet."""
        if now.line is None or target is None or target != now.move:
            return False
        return "open_moves(" in self.trace.listing.lines[now.line]

    def _has_just_marked(self, now: Moment) -> bool:
        return now.line in self.trace.listing.containing(*MARKING)

    def _tag_for(self, verdict: Verdict) -> Tag:
        is_a_collision = verdict is Verdict.SKIPPED and self.method.key
        return Tag("same key" if is_a_collision else verdict.value, TONES.get(verdict, Tone.QUIET))

    def _with_collision(self, scene: Scene, step: int) -> Scene:
        collision = self._collision
        if collision is None or step < collision.step:
            return scene
        marks = dict(scene.marks)
        tags = dict(scene.tags)
        for square in (collision.refused, collision.earlier):
            marks[square] = Mark.DAMAGE
            tags[square] = Tag(f"{name_of(square)} key {collision.key}", Tone.MISTAKE)
        return replace(scene, marks=marks, tags=tags)

    def _legend(self, needed: bool) -> Legend:
        queued = QUEUED if needed else (LegendItem.UNNEEDED, "Not needed")
        ring = (JUST_TAKEN,) if needed and not self.by_layer else ()
        if self.method.estimate:
            return TAKEN, queued, *ring, SUM if self.method.counts_distance else ESTIMATE
        if not self.trace.two_sided:
            return TAKEN, queued, *ring
        theirs = LegendItem.FLAG_VISITED, "From the flag"
        if needed:
            return TAKEN, queued, *ring, theirs, (LegendItem.FLAG_FRONTIER, "Its queue")
        return TAKEN, theirs, queued, (Mark.MEETING, "They touch")

    def _last_scene(self, now: Moment, new_pushes: int) -> Scene:
        trace = self.trace
        scene = self._squares(now, new_pushes, needed=not trace.found)
        if trace.meeting is not None:
            scene = replace(scene, marks={trace.entry(trace.meeting).square: Mark.MEETING})
        scene = self._with_collision(scene, now.step)
        if self._shares_answer:
            return self.answer.added_to(scene)
        if not trace.found or len(self._path) == len(self.answer.path):
            return replace(scene, path=self._path)
        # The two paths alone, since this method's numbers would contradict the true one.
        both_paths = Scene(
            self.board,
            mistaken_path=self._path,
            true_path=self.answer.path,
            legend=(*PIECES, *TRUTH),
        )
        return self._with_collision(both_paths, now.step)

    def _moves_into(self, frontier: IntArray, step: int, region: Region) -> list[Arrow]:
        """Return an arrow to each of the waiting squares of the side that has just grown."""
        trace = self.trace
        near = frontier[region.grown(2).holds(frontier)]
        entries = map(trace.entry, self._grids.first_entries[tuple(near.T)].tolist())
        return [
            Arrow(trace.entry(entry.parent).square, entry.square, Ink.WAVE)
            for entry in entries
            if entry.parent != NO_ENTRY and entry.side is trace.taken(step).side
        ]

    # What the panel says.

    def report(self, position: int) -> Report:
        if position == self.last:
            return self._last_report()
        news = News(self._news(position))
        blocks = news, *self._reminder(position), *self._queues_at(position), self._code(position)
        return Report(self._headline(position), blocks)

    def _reminder(self, position: int) -> tuple[Block, ...]:
        """Say what sets the method apart: at the start, and all along if that could mislead."""
        if not self.method.exact:
            return self._warning()
        if self.method is not BFS and (position == 0 or self.method.writes_grid):
            return (Sentence(self.method.summary, Tone.QUIET, optional=True),)
        return ()

    def _headline(self, position: int) -> str:
        trace = self.trace
        step = self._step(position)
        if self.step_size is StepSize.LINE and position > 0:
            return f"Square {name_of(trace.taken(step).square)}" if step else "Setting up"
        if step == 0:
            return "Layer 0" if self.method.has_layers and not trace.two_sided else "Start"
        taken = trace.taken(step)
        if self.by_layer:
            side = f" · {SIDE_NAMES[taken.side].lower()}" if trace.two_sided else ""
            return f"Layer {taken.distance + 1:,}{side}"
        if not self.method.counts_distance:
            place = f"Estimate {trace.priorities[taken.number]:,g}"
        elif self.method.has_layers:
            place = f"Layer {taken.distance:,}"
        else:
            place = f"Distance {taken.distance:,}"
        return f"{place} · square {name_of(taken.square)}"

    def _news(self, position: int) -> str:
        holder = "stack" if self.method.takes_newest else "queue"
        if self.step_size is StepSize.LINE:
            return self._narrate(position) if position else "No line has run yet."
        if position == 0:
            if self.trace.two_sided:
                return "Each end waits in a queue of its own."
            return f"Only the source, {name_of(self.board.source)}, is in the {holder}."
        now = self._moment(position)
        taken = self.trace.taken(now.step)
        if taken.square == self.board.destination and not self.trace.looks(now.step):
            return f"{name_of(taken.square)} leaves the {holder}, and it is the flag!"
        leaver = f"Layer {taken.distance:,}" if self.by_layer else name_of(taken.square)
        joiners = self._joiners(range(self._moment(position - 1).pushes, now.pushes))
        return f"{leaver} leaves the {holder}, and {joiners}."

    def _joiners(self, numbers: range) -> str:
        if len(numbers) == 0:
            return "nothing joins it"
        if len(numbers) > 2:
            return f"{counted(len(numbers), 'square')} join it"
        names = " and ".join(name_of(self.trace.entry(number).square) for number in numbers)
        return f"{names} joins it" if len(numbers) == 1 else f"{names} join it"

    def _narrate(self, position: int) -> str:
        log = self.trace.log
        line = self.trace.listing.lines[log.line(position - 1)]
        return narrate(line, log.enters_body(position - 1), self._facts(position))

    def _facts(self, position: int) -> dict[str, object]:
        """Return the values that the sentence on a line may name."""
        trace = self.trace
        now = self._moment(position)
        estimate = self.method.estimate or self.board.moves.estimate
        facts: dict[str, object] = {
            "source": name_of(self.board.source),
            "first_estimate": estimate(self.board.source, self.board.destination),
        }
        if trace.steps > 0:
            next_taken = trace.taken(min(now.step + 1, trace.steps))
            facts["next_layer"] = next_taken.distance
            facts["layer_state"] = self._layer_state(now.step)
            facts["next_side"] = ("The source's side", "The flag's side")[next_taken.side]
        if now.step > 0:
            taken = trace.taken(now.step)
            facts["square"] = name_of(taken.square)
            facts["layer"] = taken.distance
            facts["far"] = taken.distance + 1
        if now.move is not None:
            known = self._grids.entry_on(now.move, now.pushes)
            facts["nxt"] = name_of(now.move)
            facts["estimate"] = estimate(now.move, self.board.destination)
            facts["best"] = "∞" if known == NO_ENTRY else trace.distances[known]
        return facts

    def _layer_state(self, step: int) -> str:
        """The loop over a layer reads the queue's length once, before the layer's first step."""
        starts = self.trace.layer_starts
        layer = bisect_left(starts, step)
        if layer < len(starts) and starts[layer] == step:
            size = counted(self.trace.layer_sizes[layer], "square")
            return f"is the {size} waiting: len is read once"
        return "still has a square at the front"

    def _code(self, position: int) -> Code:
        trace = self.trace
        if self.step_size is StepSize.LINE:
            return Code(trace.listing, trace.log.line(position - 1) if position else None)
        step = self._step(position)
        if self.by_layer and step > 0:
            return Code(trace.listing, min(trace.listing.containing(*PUSHING), default=None))
        lines = trace.log.lines(step)
        if position == self.last or step > trace.steps:
            return Code(trace.listing, lines[-1], lines)
        return Code(trace.listing, self._last_change(step), lines)

    def _last_change(self, step: int) -> int | None:
        """Return the line that last changed the queue in this step: a push, or else the dequeue."""
        moments = self.trace.moments(step)
        return next(each.line for each in moments if each.pushes == moments[-1].pushes)

    def _queues_at(self, position: int) -> tuple[Queue, ...]:
        if position not in self._known_queues:
            self._known_queues = {position: self._queues(position)}
        return self._known_queues[position]

    def _queues(self, position: int) -> tuple[Queue, ...]:
        now = self._moment(position)
        before = self._moment(max(position - 1, 0))
        if self.step_size is not StepSize.SQUARE or now == before:
            return self._trace_queues.between(before, now, not self.by_layer, {})
        # Each card sets off when the sweep through the step's lines comes to its push.
        moments = self.trace.moments(now.step)
        sets_off: dict[int, float] = {}
        for place, moment in enumerate(moments):
            sets_off.setdefault(moment.pushes - 1, share_at_line(place, len(moments)))
        queues = self._trace_queues.between(before, now, True, sets_off)
        return tuple(replace(queue, flight=FLIGHT_SHARE) for queue in queues)

    def _last_report(self) -> Report:
        trace = self.trace
        method = self.method
        squares_found = int(np.count_nonzero(self._grids.first_entries != NO_ENTRY))
        outcome = outcome_of(trace, method, self.answer.distance, squares_found, self._collision)
        blocks: list[Block] = [Sentence(outcome, optional=method is not BFS)]
        if method is not BFS:
            says = "none" if trace.answer is None else str(trace.answer)
            work = trace.steps, trace.pushes(trace.steps)
            blocks.insert(0, self._comparison(says, (work, self._work_of_bfs)))
        if self._shares_answer:
            blocks += self.answer.blocks()
        elif trace.found and not method.mistaken:
            blocks.append(Sentence(path_text(self._path), optional=True))
        blocks += self._last_queues()
        lit = trace.log.line(len(trace.log) - 1)
        ran = self._code(self.last).ran
        blocks.append(Code(trace.listing, lit, ran, optional=True))
        if trace.answer is None:
            return Report(f"{method.label}: stopped", tuple(blocks), Tone.MISTAKE)
        return self._verdict(trace.answer, *blocks)

    def _last_queues(self) -> list[Queue]:
        queues = self._queues_at(self.last)
        if not self.trace.found:
            return [replace(queue, optional=True) for queue in queues]
        return [
            replace(queue, caption="Never needed", needed=False, optional=True) for queue in queues
        ]
