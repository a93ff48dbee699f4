"""The student does BFS's work: which squares a dequeue pushes, and which one leaves next."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.activities.practice.challenge import ANSWERED, Challenge, PracticeButton
from game.activities.practice.puzzles import Dequeue
from game.board import Square, counted, name_of
from game.core.session import Session
from game.runs.queues import Card, Ends, Queue, Waiting
from game.runs.report import Block, Buttons, Reasons, Report, Row, Sentence, Tone, aside
from game.runs.scene import Arrow, Ink, Legend, LegendItem, Mark, Numbers, Scene, Tag

MOVES_HINT = "Dashes show its moves, allowed or not. A numbered square was pushed before."
RULE = "BFS pushes every square one move away that is open and was never pushed before."
TRY_AGAIN = Buttons("", (PracticeButton.TRY_AGAIN,))
LEGEND: Legend = (
    (LegendItem.BARRIER, "Barrier"),
    (LegendItem.VISITED, "Taken"),
    (LegendItem.FRONTIER, "Queued"),
    (Mark.CURRENT, "Just out"),
)


def _queue_of(caption: str, cards: list[Card], needed: bool = True) -> Queue:
    return Queue(caption, Waiting(tuple(cards), len(cards)), Ends.UNNAMED, rows=3, needed=needed)


class Fault(NamedTuple):
    """What is wrong with a square that was chosen or missed."""

    tag: str
    reason: str


class BeTheQueue(Challenge):
    """Two questions for each dequeue. The first wrong answer ends the board."""

    why_not_step = "In Be the queue you take the steps. Click on the board."

    def __init__(self, session: Session, asked: Sequence[Dequeue], guided: bool) -> None:
        super().__init__(session)
        self._asked = asked
        self._guided = guided

    def begin(self) -> None:
        super().begin()
        self.number = 0  # Of the dequeue being asked about, from 0.
        self.chosen: frozenset[Square] = frozenset()
        self.asks_next = False  # The second question, once the pushes are right.
        self.said_next: Square | None = None

    @property
    def step(self) -> Dequeue:
        return self._asked[self.number]

    @property
    def scene_key(self) -> Hashable:
        return self.number, self.chosen, self.asks_next, self.won

    def press(self, square: Square) -> str:
        if not self.is_asking:
            return ANSWERED
        if not self.asks_next:
            self.chosen ^= {square}
            return ""
        if square not in self.step.queue:
            return f"{name_of(square)} is not in the queue. Click an amber square."
        is_front = square == self.step.queue[0]
        is_last_dequeue = self.number + 1 == len(self._asked)
        if is_front and not is_last_dequeue:
            self.number += 1
            self.chosen = frozenset()
            self.asks_next = False
        else:
            self.said_next = square
            self._finish(won=is_front)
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

    def _faults(self) -> dict[Square, Fault]:
        wrong_or_missed = self.chosen ^ set(self.step.pushed)
        return {square: self._fault(square) for square in sorted(wrong_or_missed)}

    def _fault(self, square: Square) -> Fault:
        step = self.step
        if square in step.pushed:
            return Fault("missed", "missed: open, new and one move away")
        if square not in self.board.moves.targets(step.taken):
            return Fault("not a move", f"not one move from {name_of(step.taken)}")
        if self.board.barriers[square]:
            return Fault("barrier", "a barrier")
        if square in step.waiting:
            return Fault("queued", "in the queue already: never push twice")
        return Fault("done", "has been through the queue already")

    def remark_on(self, square: Square) -> str:
        if self.is_asking:
            return ""
        fault = self._faults().get(square)
        return fault.reason if fault else ""

    # The board.

    def _picture(self, searched: Scene) -> Scene:
        if self.asks_next:
            return self._after_pushes()
        if self.is_asking:
            return self._choosing_pushes()
        return self._wrong_pushes()

    def _search_so_far(self, seen: Mapping[Square, int], queue: Sequence[Square]) -> Scene:
        distances = np.full(self.board.shape, -1)
        for square, distance in seen.items():
            distances[square] = distance
        numbers = Numbers(distances, distances, distances.size, new=0)
        frontier = np.array(queue, dtype=np.intp).reshape(-1, 2)
        marks = {self.step.taken: Mark.CURRENT}
        return Scene(self.board, numbers, frontier, marks=marks, legend=LEGEND)

    def _push_arrows(self) -> list[Arrow]:
        return [Arrow(self.step.taken, square) for square in self.step.pushed]

    def _choosing_pushes(self) -> Scene:
        step = self.step
        scene = self._search_so_far(step.seen, step.waiting)
        dashes = []
        if self._guided:
            targets = filter(self.board.contains, self.board.moves.targets(step.taken))
            dashes = [Arrow(step.taken, target, Ink.REFUSED) for target in targets]
        return replace(
            scene,
            marks={**scene.marks, **dict.fromkeys(self.chosen, Mark.GUESS)},
            tags={step.taken: Tag("just out", Tone.GOOD)},
            arrows=lambda region: dashes,
        )

    def _wrong_pushes(self) -> Scene:
        step = self.step
        scene = self._search_so_far(step.seen, step.waiting)
        arrows = self._push_arrows()
        marks = {**scene.marks, **dict.fromkeys(self.chosen, Mark.RIGHT)}
        tags = {}
        for square, fault in self._faults().items():
            if square in step.pushed:
                marks[square] = Mark.MISSED
                tags[square] = Tag(fault.tag, Tone.GOOD)
            else:
                marks[square] = Mark.WRONG
                tags[square] = Tag(fault.tag, Tone.MISTAKE)
                if square in self.board.moves.targets(step.taken):
                    arrows.append(Arrow(step.taken, square, Ink.REFUSED))
        return replace(scene, arrows=lambda region: arrows, marks=marks, tags=tags)

    def _after_pushes(self) -> Scene:
        step = self.step
        arrows = self._push_arrows()
        scene = self._search_so_far(step.seen_after, step.queue)
        scene = replace(scene, arrows=lambda region: arrows)
        if self.said_next is None:
            return scene
        front = step.queue[0]
        # If the student was right, the front's mark and tag replace the other.
        marks = {**scene.marks, self.said_next: Mark.WRONG, front: Mark.RIGHT}
        tags = {self.said_next: Tag("must wait", Tone.MISTAKE), front: Tag("oldest", Tone.GOOD)}
        return replace(scene, marks=marks, tags=tags)

    # The panel.

    def report(self, report: Report) -> Report:
        if self.said_next:
            return self._verdict_on_next()
        if not self.is_asking:
            return self._verdict_on_pushes()
        if self.asks_next:
            pushed = counted(len(self.step.pushed), "square")
            ask = f"Right: it pushes {pushed}. Now click the square that leaves the queue next."
            return Report("Which leaves next?", (Sentence(ask), self._queue_block()))
        return self._question_on_pushes()

    def _question_on_pushes(self) -> Report:
        ask = (
            f"{name_of(self.step.taken)} has just left the queue. "
            "Click each square that it pushes onto the queue, then Check."
        )
        answers: tuple[PracticeButton, ...]
        if self._may_push_none:
            ask = f"Right. {ask} There may be none."
            answers = (PracticeButton.CHECK, PracticeButton.NO_PUSHES)
        else:
            ask = f"{ask} Each is one move away, open and new."
            answers = (PracticeButton.CHECK,)
        caption = f"{counted(len(self.chosen), 'square')} chosen"
        if len(self._asked) > 1:
            caption = f"Dequeue {self.number + 1} of {len(self._asked)} · {caption}"
        blocks: list[Block] = [Sentence(ask), Buttons(caption, answers)]
        if self._guided:
            blocks.append(aside(MOVES_HINT))
        return Report("What is pushed?", (*blocks, self._queue_block()))

    def _verdict_on_pushes(self) -> Report:
        rows = []
        for square, fault in self._faults().items():
            tone = Tone.PLAIN if square in self.step.pushed else Tone.MISTAKE
            rows.append(Row(name_of(square), fault.reason, tone))
        return self._verdict("Not those squares", RULE, TRY_AGAIN, Reasons(tuple(rows)))

    def _verdict_on_next(self) -> Report:
        reason = (
            f"{name_of(self.step.queue[0])} has waited longest, so it leaves next. First in, first "
            "out: that is why BFS finishes each layer before it starts on the next."
        )
        headline = "You were the queue!" if self.won else "Not that one"
        return self._verdict(headline, reason, TRY_AGAIN, self._queue_block())

    def _queue_block(self) -> Queue:
        """The caption doesn't say which end is the front, since that is the question."""
        step = self.step
        if self.is_asking and not self._guided:  # The student works out which of these still wait.
            every_push = step.seen_after if self.asks_next else step.seen
            caption = "Every push so far, in order. Some have left the queue"
            cards = [Card(name_of(square)) for square in every_push]
            return _queue_of(caption, cards, needed=False)
        cards = []
        for square in step.queue if self.asks_next else step.waiting:
            layer = step.seen_after[square]
            cards.append(Card(name_of(square), f"layer {layer}", square, layer))
        return _queue_of("The queue, in the order pushed", cards)
