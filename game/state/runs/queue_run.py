"""A queue method, played back from its trace by square or by layer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.board import IntArray, Square, name_of
from game.search.distance_grid import UNREACHED
from game.search.methods import BFS, QueueMethod
from game.search.steps import PUSHED, Verdict
from game.search.trace import MAX_PUSHES, Trace
from game.search.work import Work
from game.state.answer import Answer
from game.state.report import Block, Code, Report, Row, Sentence, Tone
from game.state.runs.queue_block import queue_block
from game.state.runs.run import LUCKY, Run
from game.state.scene import PIECES, Arrow, Ink, LegendItem, Mark, Numbers, Region, Scene, Tag
from game.state.wording import counted, no_path_reason

INKS = {Verdict.NEW: Ink.JUMP, Verdict.AGAIN: Ink.MISTAKE, Verdict.COLLIDES: Ink.MISTAKE}
TONES = {Verdict.NEW: Tone.GOOD, Verdict.AGAIN: Tone.MISTAKE, Verdict.COLLIDES: Tone.MISTAKE}
MOST_TAGS = 2000


class QueueRun(Run):
    method: QueueMethod

    def __init__(self, answer: Answer, method: QueueMethod, by_square: bool) -> None:
        super().__init__(answer, method, by_square)
        self.trace = Trace(self.board, method)
        self.unit = "square" if by_square else "layer"
        if not method.has_layers:
            self.typical_time = self.board.barriers.size

    def _prepare(self) -> Work[None]:
        trace = self.trace
        yield from trace.record()
        self._first_entries, self._distances = trace.first_pushes()
        self._true_pushes = self.answer.search.pushes(self.board.destination)
        self._steps: Sequence[int] = range(trace.steps + 1)  # for each position, its step
        if not self.by_square:
            layers = trace.taken(trace.steps).distance + (trace.answer == UNREACHED)
            self._steps = [*(trace.steps_through(n - 1) for n in range(layers)), trace.steps]
        self.last = len(self._steps) - 1

    @property
    def says(self) -> int | None:
        return None if self.trace.capped else self.trace.answer

    def taken(self, position: int) -> int:
        return self._steps[position]

    def time(self, position: int) -> float:
        if position == 0 or not (self.by_square and self.method.has_layers):
            return position
        layer = self.trace.taken(position).distance
        before = self.trace.steps_through(layer - 1)
        return layer + (position - before - 0.5) / (self.trace.pushes(before) - before)

    def lineage(self, position: int, square: Square) -> list[Square]:
        entry = int(self._first_entries[square])
        reached = 0 <= entry < self.trace.pushes(self._steps[position])
        return self.trace.lineage(entry) if reached else []

    def _looks(self, step: int) -> list[tuple[Square, Verdict]]:
        targets = self.board.moves.targets(self.trace.taken(step).square)
        return list(zip(targets, self.trace.verdicts(step), strict=False))

    def _collision(self, step: int) -> tuple[Square, Square] | None:
        """The first two squares found to share a key: the one refused, and the one before it."""
        trace, key = self.trace, self.method.key
        if key is None or trace.first_collision is None or step < trace.first_collision[0]:
            return None
        refused = trace.first_collision[1]
        earlier = (trace.entry(number).square for number in range(trace.pushes(step)))
        return refused, next(square for square in earlier if key(square) == key(refused))

    def scene(self, position: int) -> Scene:
        trace, step = self.trace, self._steps[position]
        waiting, cols = trace.squares(trace.queued(step)), self.board.cols
        copies = np.bincount(waiting[:, 0] * cols + waiting[:, 1])
        frontier = np.column_stack(np.divmod(np.flatnonzero(copies), cols))
        repeated = np.flatnonzero(copies > 1)[:MOST_TAGS].tolist()
        tags = {divmod(index, cols): Tag(f"×{copies[index]:,}", Tone.MISTAKE) for index in repeated}
        new = trace.pushes(step) - trace.pushes(self._steps[max(position - 1, 0)])
        marks: dict[Square, Mark] = {}
        needed = position < self.last or trace.answer == UNREACHED
        visited = "Set to 1" if self.method.writes_grid else "Visited"
        queued = (LegendItem.FRONTIER, "Queued") if needed else (LegendItem.UNNEEDED, "Not needed")
        scene = Scene(
            self.board,
            Numbers(self._distances, self._first_entries, trace.pushes(step) - 1, new),
            frontier,
            frontier_needed=needed,
            shows_grid=self.method.writes_grid,
            marks=marks,
            tags=tags,
            legend=(*PIECES, (LegendItem.VISITED, visited), queued),
        )
        if position == self.last:
            scene = self._with_result(scene)
        elif not self.by_square:
            scene = replace(scene, arrows=lambda region: self._jumps(frontier, region))
        elif step:
            current, looks = trace.taken(step).square, self._looks(step)
            marks[current] = Mark.CURRENT
            for target, verdict in looks:
                tags.setdefault(target, Tag(verdict.value, TONES.get(verdict, Tone.QUIET)))
            arrows = [Arrow(current, to, INKS.get(verdict, Ink.REFUSED)) for to, verdict in looks]
            scene = replace(scene, arrows=lambda region: arrows)
        if (pair := self._collision(step)) and self.method.key:
            for square in pair:
                marks[square] = Mark.DAMAGE
                tags[square] = Tag(f"{name_of(square)} key {self.method.key(square)}", Tone.MISTAKE)
        return scene

    def _with_result(self, scene: Scene) -> Scene:
        if not self.method.mistaken:
            return self.answer.added_to(scene)
        if (path := self.trace.path()) is None:
            return scene
        if len(path) == len(self.answer.path):
            return replace(scene, path=np.array(path))
        # The two paths alone, since this method's numbers would contradict the true one.
        arrows = self.answer.true_path
        return Scene(self.board, mistaken_path=np.array(path), arrows=arrows, legend=PIECES)

    def _jumps(self, frontier: IntArray, region: Region) -> list[Arrow]:
        near = frontier[region.grown(2).holds(frontier)]
        entries = map(self.trace.entry, self._first_entries[tuple(near.T)].tolist())
        return [Arrow(self.trace.entry(e.parent).square, e.square) for e in entries if e.number]

    def report(self, position: int) -> Report:
        trace, step, listing = self.trace, self._steps[position], self.method.listing
        if position == self.last:
            return self._last_report()
        blocks = self._warning()
        if self.method.writes_grid:
            blocks = (Sentence(self.method.summary, optional=True),)
        blocks += (queue_block(trace, step, self._first_entries),)
        if step == 0 or not self.by_square:
            code = Code(listing, listing.tagged("p" if step else "i"))
            headline = f"Layer {position:,}" if self.method.has_layers else "Start"
            return Report(headline, (*blocks, code))
        taken, looks = trace.taken(step), self._looks(step)
        rows = tuple(
            Row(name_of(target), verdict.value, TONES.get(verdict, Tone.QUIET))
            for target, verdict in looks
        )
        lit = listing.tagged("tmp" if any(verdict in PUSHED for _, verdict in looks) else "tm")
        place = "Layer" if self.method.has_layers else "Distance"
        code = Code(listing, lit, f"Its {len(rows)} moves", rows)
        return Report(
            f"{place} {taken.distance:,} · square {name_of(taken.square)}", (*blocks, code)
        )

    def _last_report(self) -> Report:
        trace, listing = self.trace, self.method.listing
        found, pushes = trace.answer != UNREACHED, trace.pushes(trace.steps)
        blocks: list[Block] = [Sentence(self._outcome(pushes), optional=self.method is not BFS)]
        if self.method is not BFS:
            says = "none" if trace.capped else str(trace.answer)
            blocks.insert(0, self._comparison(says, (pushes, self._true_pushes)))
        if not self.method.mistaken:
            blocks += self.answer.blocks()
        if pushes > trace.steps:
            queue = queue_block(trace, trace.steps, self._first_entries, needed=not found)
            blocks.append(replace(queue, optional=True))
        lit = listing.tagged("p" if trace.capped else "f" if found else "e")
        blocks.append(Code(listing, lit, optional=True))
        if trace.capped:
            return Report(f"{self.method.label}: stopped", tuple(blocks), Tone.MISTAKE)
        return self._verdict(trace.answer, *blocks)

    def _outcome(self, pushes: int) -> str:
        trace, truth = self.trace, self.answer.distance
        if trace.capped:
            return f"Stopped at the cap of {MAX_PUSHES:,} pushes, with the queue still not empty."
        if (pair := self._collision(trace.steps)) and self.method.key:
            refused, earlier = pair
            return (
                f"{name_of(refused)} and {name_of(earlier)} share the key "
                f"{self.method.key(refused)}, so {name_of(refused)} was never queued."
            )
        if trace.answer != truth:
            extra = counted(trace.answer - truth, "move")
            return f"Its path (dashed) is {extra} longer than the shortest (solid)."
        if self.method.mistaken:
            repeats = pushes - int(np.count_nonzero(self._first_entries >= 0))
            if repeats:
                return f"The right answer, but {repeats:,} of its pushes were duplicates."
            return LUCKY
        if truth == UNREACHED:
            return no_path_reason(self.board, pushes)
        spent = " The grid is used up." if self.method.writes_grid else ""
        after = counted(pushes, "push")
        if not self.method.has_layers:
            return f"It found the answer after {after}."
        return f"The destination left the queue in layer {truth:,}, after {after}.{spent}"
