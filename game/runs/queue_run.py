"""A search with a queue, played back from its trace by square or by layer."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from game.board import IntArray, Square, counted, name_of
from game.methods import BFS, QueueMethod
from game.runs.answer import Answer
from game.runs.report import Block, Code, Report, Row, Sentence, Tone, no_path_reason, path_text
from game.runs.run import ALREADY_THERE, LUCKY, MethodRun
from game.runs.scene import PIECES, TRUTH, Arrow, Ink, Legend, LegendItem, Mark, Region, Scene, Tag
from game.runs.trace_views import SIDE_NAMES, QueueBlocks, TraceGrids
from game.search.recorder import MAX_PUSHES, record
from game.search.trace import NO_ENTRY, Side, Verdict
from game.search.work import Work

MOST_TAGS = 2000
TONES = dict.fromkeys((Verdict.NEW, Verdict.SHORTER, Verdict.MEETS), Tone.GOOD)
TONES |= dict.fromkeys((Verdict.AGAIN, Verdict.SKIPPED), Tone.MISTAKE)
INKS = {Tone.GOOD: Ink.MOVE, Tone.MISTAKE: Ink.MISTAKE, Tone.QUIET: Ink.REFUSED}
SUM = LegendItem.SUM, "moves made + estimate to go"
ESTIMATE = LegendItem.ESTIMATE, "estimate of the moves to go"


class QueueRun(MethodRun):
    method: QueueMethod

    def __init__(self, answer: Answer, method: QueueMethod, by_square: bool) -> None:
        super().__init__(answer, method, by_square)
        self.unit = "square" if by_square else "layer"
        if not method.has_layers:
            self.typical_time = self.board.barriers.size

    def _prepare(self) -> Work[None]:
        self.trace = trace = yield from record(self.board, self.method)
        self._grids = TraceGrids(trace)
        yield from self._grids.fill(self.method)
        self._queue_blocks = QueueBlocks(trace, self.method, self._grids.first_entries)
        yield 1.0
        self._work_of_bfs = self.answer.taken, self.answer.search.pushes(self.board.destination)
        self._path = np.array(trace.path() or [], dtype=np.intp).reshape(-1, 2)
        self._collision = self._first_collision()
        self._steps: Sequence[int] = range(trace.steps + 1)  # This gives each position's step.
        if not self.by_square:
            # A search that ends by dequeuing its goal ends within that layer, not after it.
            within = trace.found and trace.steps > 0 and not trace.looks(trace.steps)
            self._steps = [*trace.layer_starts[: -1 if within else None], trace.steps]
        self.last = len(self._steps) - 1

    def _first_collision(self) -> tuple[int, Square, Square] | None:
        """Return the step at which a key is first shared, the square refused, and the other."""
        trace, key = self.trace, self.method.key
        if key is None or trace.first_skip is None:
            return None
        step, refused = trace.first_skip
        earlier = zip(trace.rows, trace.cols, strict=True)
        return step, refused, next(square for square in earlier if key(square) == key(refused))

    @property
    def says(self) -> int | None:
        return self.trace.answer

    @property
    def _shares_answer(self) -> bool:
        """Tell whether it ends on BFS's path or on its -1, which the user can look into."""
        return self.method.same_as_bfs or (self.method.exact and not self.trace.found)

    def taken(self, position: int) -> int:
        return self._steps[position]

    def time(self, position: int) -> float:
        if position == 0 or not (self.by_square and self.method.has_layers):
            return position
        starts, sizes = self.trace.layer_starts, self.trace.layer_sizes
        layer = bisect_left(starts, position) - 1
        return layer + (position - starts[layer] - 0.5) / sizes[layer]

    def lineage(self, position: int, square: Square) -> list[Square]:
        step = self._steps[position]
        entry = int(self._grids.entries(step)[square])
        return self.trace.lineage(entry) if 0 <= entry < self.trace.pushes(step) else []

    def _looks(self, step: int) -> list[tuple[Square, Tag]]:
        words = {Verdict.SKIPPED: "same key"} if self.method.key else {}
        return [
            (square, Tag(words.get(verdict, verdict.value), TONES.get(verdict, Tone.QUIET)))
            for square, verdict in self.trace.looks(step)
        ]

    def _squares(self, position: int, needed: bool) -> Scene:
        """Return the numbered and the waiting squares alone, with a tag on each duplicate."""
        trace, step = self.trace, self._steps[position]
        waiting, cols = trace.squares(trace.waiting(step)), self.board.cols
        places, copies = np.unique(waiting[:, 0] * cols + waiting[:, 1], return_counts=True)
        tags = {
            divmod(int(places[n]), cols): Tag(f"×{copies[n]:,}", Tone.MISTAKE)
            for n in np.flatnonzero(copies > 1)[:MOST_TAGS]
        }
        return Scene(
            self.board,
            self._grids.numbers(step, since=self._steps[max(position - 1, 0)]),
            np.column_stack(np.divmod(places, cols)),
            frontier_needed=needed,
            shows_grid=self.method.writes_grid,
            tags=tags,
            legend=self._legend(needed),
        )

    def scene(self, position: int) -> Scene:
        trace, step = self.trace, self._steps[position]
        scene = self._squares(position, needed=position < self.last or not trace.found)
        marks: dict[Square, Mark] = {}
        tags = dict(scene.tags)
        scene = replace(scene, marks=marks, tags=tags)
        if position == self.last:
            if trace.meeting is not None:
                marks[trace.entry(trace.meeting).square] = Mark.MEETING
            scene = self._with_result(scene)
        elif not self.by_square:
            scene = replace(scene, arrows=partial(self._moves_into, scene.frontier, step))
        elif step:
            current, looks = trace.taken(step).square, self._looks(step)
            marks[current] = Mark.CURRENT
            for target, tag in looks:
                tags.setdefault(target, tag)
            arrows = [Arrow(current, target, INKS[tag.tone]) for target, tag in looks]
            scene = replace(scene, arrows=lambda region: arrows)
        if self._collision and step >= self._collision[0] and self.method.key:
            for square in self._collision[1:]:
                marks[square] = Mark.DAMAGE
                tags[square] = Tag(f"{name_of(square)} key {self.method.key(square)}", Tone.MISTAKE)
        return scene

    def _legend(self, needed: bool) -> Legend:
        queued = (LegendItem.FRONTIER, "Queued") if needed else (LegendItem.UNNEEDED, "Not needed")
        taken, theirs = (LegendItem.VISITED, "Taken"), (LegendItem.FLAG_VISITED, "From the flag")
        if self.method.estimate:
            return taken, queued, SUM if self.method.counts_distance else ESTIMATE
        if not self.trace.two_sided:
            return *PIECES, taken, queued
        if needed:
            return taken, queued, theirs, (LegendItem.FLAG_FRONTIER, "Its queue")
        return taken, theirs, queued, (Mark.MEETING, "They touch")

    def _with_result(self, scene: Scene) -> Scene:
        if self._shares_answer:
            return self.answer.added_to(scene)
        if not self.trace.found or len(self._path) == len(self.answer.path):
            return replace(scene, path=self._path)
        # The two paths alone, since this method's numbers would contradict the true one.
        return Scene(
            self.board,
            mistaken_path=self._path,
            true_path=self.answer.path,
            legend=(*PIECES, *TRUTH),
        )

    def _moves_into(self, frontier: IntArray, step: int, region: Region) -> list[Arrow]:
        """Return an arrow to each of the waiting squares of the side that has just grown."""
        trace, near = self.trace, frontier[region.grown(2).holds(frontier)]
        entries = map(trace.entry, self._grids.first_entries[tuple(near.T)].tolist())
        return [
            Arrow(trace.entry(entry.parent).square, entry.square)
            for entry in entries
            if entry.parent != NO_ENTRY and entry.side is trace.taken(step).side
        ]

    def report(self, position: int) -> Report:
        trace, step = self.trace, self._steps[position]
        if position == self.last:
            return self._last_report()
        blocks = self._warning()
        if self.method.exact and self.method is not BFS and (step == 0 or self.method.writes_grid):
            blocks = (Sentence(self.method.summary, optional=True),)
        blocks += self._queue_blocks.after(step)
        if step == 0:
            headline = "Layer 0" if self.method.has_layers and not trace.two_sided else "Start"
            return Report(headline, (*blocks, Code(trace.listing, trace.lines(0))))
        taken = trace.taken(step)
        if not self.by_square:
            headline = f"Layer {taken.distance + 1:,}"
            if trace.two_sided:
                headline += f" · {SIDE_NAMES[taken.side].lower()}"
            lines = trace.listing.containing("append(nxt", "append((", "put(", "parent[nxt]")
            return Report(headline, (*blocks, Code(trace.listing, lines)))
        rows = tuple(Row(name_of(target), *tag) for target, tag in self._looks(step))
        code = Code(trace.listing, trace.lines(step), f"Dequeue {step:,}", rows)
        place = f"{'Layer' if self.method.has_layers else 'Distance'} {taken.distance:,}"
        if not self.method.counts_distance:
            place = f"Estimate {trace.priorities[taken.number]:,g}"
        return Report(f"{place} · square {name_of(taken.square)}", (*blocks, code))

    def _last_report(self) -> Report:
        trace, method = self.trace, self.method
        pushes = trace.pushes(trace.steps)
        blocks: list[Block] = [Sentence(self._outcome(pushes), optional=method is not BFS)]
        if method is not BFS:
            says = "none" if trace.answer is None else str(trace.answer)
            blocks.insert(0, self._comparison(says, ((trace.steps, pushes), self._work_of_bfs)))
        if self._shares_answer:
            blocks += self.answer.blocks()
        elif trace.found and not method.mistaken:
            blocks.append(Sentence(path_text(self._path), optional=True))
        if trace.waiting(trace.steps).size:
            queues = self._queue_blocks.after(trace.steps, needed=not trace.found)
            blocks += [replace(queue, optional=True) for queue in queues]
        lit = trace.lines(trace.steps)
        if trace.answer is not None:  # Only the line that gave the answer is lit.
            lit = lit & trace.listing.containing("return") or lit
        blocks.append(Code(trace.listing, lit, optional=True))
        if trace.answer is None:
            return Report(f"{method.label}: stopped", tuple(blocks), Tone.MISTAKE)
        return self._verdict(trace.answer, *blocks)

    def _outcome(self, pushes: int) -> str:
        trace, method, truth = self.trace, self.method, self.answer.distance
        if trace.answer is None:
            return f"Stopped at the cap of {MAX_PUSHES:,} pushes, with the queue still not empty."
        if self._collision and method.key:
            _, refused, earlier = self._collision
            return (
                f"{name_of(refused)} and {name_of(earlier)} share the key "
                f"{method.key(refused)}, so {name_of(refused)} was never queued."
            )
        if trace.answer > truth >= 0:
            extra = counted(trace.answer - truth, "move")
            return f"Its path (dashed) is {extra} longer than the shortest (solid)."
        if trace.answer != truth:
            return f"It says {trace.answer}, but the answer is {truth}."
        squares = int(np.count_nonzero(self._grids.first_entries != NO_ENTRY))
        if method.mistaken:
            if repeats := pushes - squares - len(trace.replacements):
                return f"The right answer, but {repeats:,} of its pushes were duplicates."
            return LUCKY
        if not trace.found:
            if trace.steps == 0:
                return "The destination is a barrier, so no search can start from it."
            if trace.two_sided:
                return "One side's queue ran empty before the two touched."
            return no_path_reason(self.board, squares)
        if not method.exact:
            return "Its path is a shortest one here, but nothing in the method makes sure of that."
        return self._how_it_was_found(pushes)

    def _how_it_was_found(self, pushes: int) -> str:
        trace, truth = self.trace, self.answer.distance
        if trace.steps == 0:
            return ALREADY_THERE
        if trace.meeting is not None:
            touch = trace.entry(trace.meeting)
            ours = truth - touch.distance if touch.side is Side.DESTINATION else touch.distance
            return (
                f"The two sides touch on {name_of(touch.square)}: {counted(ours, 'move')} from the "
                f"source and {truth - ours:,} from the flag."
            )
        if not self.method.has_layers:
            return f"The destination left the queue on dequeue {trace.steps:,}."
        spent = " The grid is used up." if self.method.writes_grid else ""
        after = f"{counted(trace.steps, 'square')} taken and {counted(pushes, 'push')}"
        return f"The destination left the queue in layer {truth:,}, after {after}.{spent}"
