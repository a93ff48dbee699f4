"""The student does BFS's work: which squares a dequeue pushes, and which one leaves next."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from game.activities.practice.challenge import ANSWERED, Challenge
from game.activities.practice.puzzles import Dequeue
from game.board import Square, counted, name_of
from game.core.session import Session
from game.runs.report import Buttons, Queue, QueuePart, Reasons, Report, Row, Sentence, Tone, aside
from game.runs.scene import Arrow, Ink, Legend, LegendItem, Mark, Numbers, Scene, Tag

MOVES_HINT = "Dashes show its moves, allowed or not. A numbered square was pushed before."
RULE = "BFS pushes every square one move away that is open and was never pushed before."
LEGEND: Legend = (
    (LegendItem.BARRIER, "Barrier"),
    (LegendItem.VISITED, "Taken"),
    (LegendItem.FRONTIER, "Queued"),
    (Mark.CURRENT, "Just out"),
)


def _part(label: str, squares: Iterable[Square]) -> QueuePart:
    chips = [(f"{row},{col}", False) for row, col in squares]
    return QueuePart(label, chips, len(chips))


class BeTheQueue(Challenge):
    """Two questions for each dequeue. The first wrong answer ends the board."""

    why_not_step = "In Be the queue you take the steps. Click on the board."

    def __init__(self, session: Session, asked: Sequence[Dequeue], guided: bool) -> None:
        super().__init__(session)
        self._asked, self._guided = asked, guided

    def begin(self) -> None:
        super().begin()
        self.number = 0  # This counts the dequeues that were asked about.
        self.chosen: frozenset[Square] = frozenset()
        self.asks_next = False  # It does once the pushes are right.
        self.said_next: Square | None = None

    @property
    def step(self) -> Dequeue:
        return self._asked[self.number]

    @property
    def look(self) -> Hashable:
        return self.number, self.chosen, self.asks_next, self.won

    def press(self, square: Square) -> str:
        if not self.is_asking:
            return ANSWERED
        if not self.asks_next:
            self.chosen ^= {square}
        elif square not in self.step.queue:
            return f"{name_of(square)} is not in the queue. Click an amber square."
        elif square == self.step.queue[0] and self.number + 1 < len(self._asked):
            self.number, self.chosen, self.asks_next = self.number + 1, frozenset(), False
        else:
            self.said_next = square
            self._finish(square == self.step.queue[0])
        return ""

    def step_forward(self) -> None:
        """Check the pushes. With none chosen it only says so: a spare Enter is no answer."""
        if not self.is_asking:
            return
        if self.asks_next:
            self.session.remarks.append("Click the square that leaves the queue next.")
        elif self.chosen:
            self._check_pushes()
        elif self._may_push_none:
            self.session.remarks.append("Choose a square first, or press It pushes none.")
        else:
            self.session.remarks.append("Choose a square first.")

    @property
    def _may_push_none(self) -> bool:
        """A board's first question always has pushes."""
        return self.number > 0

    def claim_no_pushes(self) -> None:
        if self.is_asking and not self.asks_next:
            self.chosen = frozenset()
            self._check_pushes()

    def _check_pushes(self) -> None:
        self.playback.animate()
        self.asks_next = self.chosen == set(self.step.pushed)
        if not self.asks_next:
            self._finish(False)

    def _faults(self) -> dict[Square, tuple[str, str]]:
        """Return a word or two, and the full reason, for each square wrongly chosen or missed."""
        return {s: self._fault(s) for s in sorted(self.chosen ^ set(self.step.pushed))}

    def _fault(self, square: Square) -> tuple[str, str]:
        step = self.step
        if square in step.pushed:
            return "missed", "missed: open, new and one move away"
        if square not in self.board.moves.targets(step.taken):
            return "not a move", f"not one move from {name_of(step.taken)}"
        if self.board.barriers[square]:
            return "barrier", "a barrier"
        if square in step.waiting:
            return "queued", "in the queue already: never push twice"
        return "done", "has been through the queue already"

    def remark_on(self, square: Square) -> str:
        faults = self._faults() if self.won is False else {}
        return faults[square][1] if square in faults else ""

    def _state(self, seen: Mapping[Square, int], queue: Sequence[Square]) -> Scene:
        values = np.full(self.board.shape, -1)
        values[tuple(np.array(list(seen)).T)] = list(seen.values())
        numbers = Numbers(values, values, values.size, new=0)
        frontier = np.array(queue, dtype=np.intp).reshape(-1, 2)
        marks = {self.step.taken: Mark.CURRENT}
        return Scene(self.board, numbers, frontier, marks=marks, legend=LEGEND)

    def _picture(self, searched: Scene) -> Scene:
        step = self.step
        arrows = [Arrow(step.taken, square) for square in step.pushed]
        if self.asks_next:
            scene = replace(self._state(step.seen_after, step.queue), arrows=lambda region: arrows)
            if self.said_next is None:
                return scene
            said, front = self.said_next, step.queue[0]
            behind = Tag("must wait", Tone.MISTAKE)
            return replace(
                scene,
                marks={**scene.marks, said: Mark.WRONG, front: Mark.RIGHT},
                tags={said: behind, front: Tag("oldest", Tone.GOOD)},
            )
        scene = self._state(step.seen, step.waiting)
        if self.is_asking:
            targets = self.board.moves.targets(step.taken) if self._guided else []
            moves = [Arrow(step.taken, t, Ink.REFUSED) for t in targets if self.board.contains(t)]
            return replace(
                scene,
                marks={**scene.marks, **dict.fromkeys(self.chosen, Mark.GUESS)},
                tags={step.taken: Tag("just out", Tone.GOOD)},
                arrows=lambda region: moves,
            )
        marks, tags = {**scene.marks, **dict.fromkeys(self.chosen, Mark.RIGHT)}, {}
        for square, (word, _) in self._faults().items():
            missed = square in step.pushed
            marks[square] = Mark.MISSED if missed else Mark.WRONG
            tags[square] = Tag(word, Tone.GOOD if missed else Tone.MISTAKE)
            if not missed and square in self.board.moves.targets(step.taken):
                arrows.append(Arrow(step.taken, square, Ink.REFUSED))
        return replace(scene, arrows=lambda region: arrows, marks=marks, tags=tags)

    def _queue_block(self) -> Queue:
        """The caption doesn't say which end is the front, since that is the question."""
        step = self.step
        if self.is_asking and not self._guided:  # The student works out which of these still wait.
            log = step.seen_after if self.asks_next else step.seen
            caption = "Every push so far, in order. Some have left the queue"
            return Queue(caption, [_part("", log)], needed=False)
        layers = groupby(step.queue if self.asks_next else step.waiting, step.seen_after.get)
        parts = [_part(f"layer {layer}", squares) for layer, squares in layers]
        return Queue("The queue as row,col, in the order pushed", parts, rows=2)

    def report(self, report: Report) -> Report:
        step, again = self.step, Buttons("", ("try_again",))
        if self.said_next:
            reason = (
                f"{name_of(step.queue[0])} has waited longest, so it leaves next. First in, first "
                "out: that is why BFS finishes each layer before it starts on the next."
            )
            headline = "You were the queue!" if self.won else "Not that one"
            return self._verdict(headline, reason, again, self._queue_block())
        if not self.is_asking:
            rows = (
                Row(name_of(square), reason, Tone.PLAIN if square in step.pushed else Tone.MISTAKE)
                for square, (_, reason) in self._faults().items()
            )
            return self._verdict("Not those squares", RULE, again, Reasons(tuple(rows)))
        if self.asks_next:
            pushed = counted(len(step.pushed), "square")
            ask = f"Right: it pushes {pushed}. Now click the square that leaves the queue next."
            return Report("Which leaves next?", (Sentence(ask), self._queue_block()))
        ask = (
            f"{'Right. ' * bool(self.number)}{name_of(step.taken)} has just left the queue. "
            "Click each square that it pushes onto the queue, then Check."
        )
        ask += " There may be none." if self.number else " Each is one move away, open and new."
        chosen = f"{counted(len(self.chosen), 'square')} chosen"
        if len(self._asked) > 1:
            chosen = f"Dequeue {self.number + 1} of {len(self._asked)} · {chosen}"
        hints = [aside(MOVES_HINT)] if self._guided else []
        answers = ("check", "no_pushes") if self._may_push_none else ("check",)
        blocks = Sentence(ask), Buttons(chosen, answers), *hints, self._queue_block()
        return Report("What is pushed?", blocks)
