"""The student does the work of BFS, and says which squares are enqueued and dequeued."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.activities.practice.challenge import ANSWERED, Challenge, PracticeButton
from game.activities.practice.puzzles import Dequeue
from game.board import Square, counted, name_of
from game.core.session import Session
from game.runs.queues import Card, Ends, Queue, QueueCards
from game.runs.report import Block, Buttons, Reasons, Report, Row, Sentence, Tone, aside
from game.runs.scene import Arrow, ArrowKind, Legend, LegendItem, Mark, Numbers, Scene, Tag

MOVES_HINT = (
    "The dashed arrows show the knight's moves, even those that land on a barrier. "
    "A square with a number is already visited."
)
RULE = "BFS enqueues every square that is one move away, is open, and is not yet visited."
TRY_AGAIN = Buttons("", (PracticeButton.TRY_AGAIN,))
LEGEND: Legend = (
    (LegendItem.BARRIER, "Barrier"),
    (LegendItem.VISITED, "Dequeued"),
    (LegendItem.FRONTIER, "In the queue"),
    (Mark.CURRENT, "Current square"),
)


class SquareError(NamedTuple):
    """What is wrong with a square that the student chose or missed."""

    tag: str  # Shown on the square.
    reason: str  # Shown in the panel.


class BeTheQueue(Challenge):
    """Asks two questions for each dequeue: what is enqueued, and what is dequeued next.

    The first wrong answer ends the board. If `guided`, the moves and the queue are shown.
    """

    why_not_step = "In Be the queue, you do the steps of BFS yourself. Click a square on the board."

    def __init__(self, session: Session, asked: Sequence[Dequeue], guided: bool) -> None:
        super().__init__(session)
        self._asked = asked
        self._guided = guided

    def begin(self) -> None:
        super().begin()
        self.number = 0  # Of the dequeue being asked about, from 0.
        self.chosen: frozenset[Square] = frozenset()
        self.asks_next = False  # True during the second question.
        self.said_next: Square | None = None  # The final answer to the second question.

    @property
    def step(self) -> Dequeue:
        return self._asked[self.number]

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
        """Check the chosen squares. An empty choice is not checked, in case Enter was a mistake."""
        if not self.is_asking:
            return
        if self.asks_next:
            self.session.remarks.append("Click the square that BFS dequeues next.")
        elif self.chosen:
            self._check_chosen()
        elif self.number > 0:  # The first dequeue of a board always enqueues something.
            self.session.remarks.append("Choose a square first, or press Enqueue nothing.")
        else:
            self.session.remarks.append("Choose a square first.")

    def claim_enqueues_none(self) -> None:
        if self.is_asking and not self.asks_next:
            self.chosen = frozenset()
            self._check_chosen()

    def _check_chosen(self) -> None:
        self.playback.animate()
        if self.chosen == set(self.step.enqueued):
            self.asks_next = True
        else:
            self._finish(won=False)

    def _errors(self) -> dict[Square, SquareError]:
        """Return the error on each square that was chosen wrongly or was missed."""
        step = self.step
        errors = {}
        for square in sorted(self.chosen ^ set(step.enqueued)):
            if square in step.enqueued:
                error = SquareError("missed", "is an unvisited neighbour")
            elif square not in self.board.moves.targets(step.current):
                error = SquareError("not a move", f"is not one move from {name_of(step.current)}")
            elif self.board.barriers[square]:
                error = SquareError("barrier", "is a barrier")
            elif square in step.queue_before:
                error = SquareError("in the queue", "is already in the queue")
            else:
                error = SquareError("visited", "was visited earlier")
            errors[square] = error
        return errors

    def remark_on(self, square: Square) -> str:
        if self.is_asking:
            return ""
        error = self._errors().get(square)
        return f"this square {error.reason}" if error else ""

    # The board.

    def _picture(self, searched: Scene) -> Scene:
        if self.asks_next:
            return self._scene_after_enqueuing()
        if self.is_asking:
            return self._scene_while_choosing()
        return self._scene_of_errors()

    def _search_so_far(self, visited: Mapping[Square, int], queue: Sequence[Square]) -> Scene:
        distances = np.full(self.board.shape, -1)
        for square, distance in visited.items():
            distances[square] = distance
        numbers = Numbers(distances, distances, distances.size, new=0)
        frontier = np.array(queue, dtype=np.intp).reshape(-1, 2)
        marks = {self.step.current: Mark.CURRENT}
        return Scene(self.board, numbers, frontier, marks=marks, legend=LEGEND)

    def _scene_while_choosing(self) -> Scene:
        step = self.step
        scene = self._search_so_far(step.visited, step.queue_before)
        dashes = []
        if self._guided:
            targets = filter(self.board.contains, self.board.moves.targets(step.current))
            dashes = [Arrow(step.current, target, ArrowKind.REFUSED) for target in targets]
        return replace(
            scene,
            marks={**scene.marks, **dict.fromkeys(self.chosen, Mark.GUESS)},
            tags={step.current: Tag("current", Tone.GOOD)},
            arrows=lambda region: dashes,
        )

    def _scene_of_errors(self) -> Scene:
        step = self.step
        scene = self._search_so_far(step.visited, step.queue_before)
        arrows = [Arrow(step.current, square) for square in step.enqueued]
        marks = {**scene.marks, **dict.fromkeys(self.chosen, Mark.RIGHT)}
        tags = {}
        for square, error in self._errors().items():
            if square in step.enqueued:
                marks[square] = Mark.MISSED
                tags[square] = Tag(error.tag, Tone.GOOD)
            else:
                marks[square] = Mark.WRONG
                tags[square] = Tag(error.tag, Tone.MISTAKE)
                if square in self.board.moves.targets(step.current):
                    arrows.append(Arrow(step.current, square, ArrowKind.REFUSED))
        return replace(scene, arrows=lambda region: arrows, marks=marks, tags=tags)

    def _scene_after_enqueuing(self) -> Scene:
        step = self.step
        arrows = [Arrow(step.current, square) for square in step.enqueued]
        scene = self._search_so_far(step.visited_after, step.queue)
        scene = replace(scene, arrows=lambda region: arrows)
        if self.said_next is None:
            return scene
        front = step.queue[0]
        # If the student chose the front, its mark and its tag replace the wrong ones.
        marks = {**scene.marks, self.said_next: Mark.WRONG, front: Mark.RIGHT}
        tags = {self.said_next: Tag("not the front", Tone.MISTAKE), front: Tag("front", Tone.GOOD)}
        return replace(scene, marks=marks, tags=tags)

    # The panel.

    def report(self, report: Report) -> Report:
        if self.said_next:
            reason = (
                f"{name_of(self.step.queue[0])} has been in the queue longest, so BFS dequeues it "
                "next. A queue is first in, first out. That is why BFS finishes each layer before "
                "it starts the next layer."
            )
            headline = "Correct!" if self.won else "That is not the front"
            return self._verdict(headline, reason, TRY_AGAIN, self._queue_block())
        if not self.is_asking:
            rows = []
            for square, error in self._errors().items():
                tone = Tone.PLAIN if square in self.step.enqueued else Tone.MISTAKE
                rows.append(Row(name_of(square), error.reason, tone))
            return self._verdict("Not quite right", RULE, TRY_AGAIN, Reasons(tuple(rows)))
        if self.asks_next:
            enqueued = counted(len(self.step.enqueued), "square")
            ask = f"Correct: BFS enqueues {enqueued}. Now click the square that it dequeues next."
            return Report("What is dequeued next?", (Sentence(ask), self._queue_block()))
        return self._first_question()

    def _first_question(self) -> Report:
        ask = (
            f"BFS has just dequeued {name_of(self.step.current)}. "
            "Click each square that BFS enqueues now. Then press Check."
        )
        answers = [PracticeButton.CHECK]
        if self.number > 0:
            ask = f"Correct. {ask} If there are none, press Enqueue nothing."
            answers.append(PracticeButton.ENQUEUES_NONE)
        else:
            ask = f"{ask} Look for open squares that are one move away and not yet visited."
        caption = f"{counted(len(self.chosen), 'square')} chosen"
        if len(self._asked) > 1:
            caption = f"Dequeue {self.number + 1} of {len(self._asked)} · {caption}"
        blocks: list[Block] = [Sentence(ask), Buttons(caption, tuple(answers))]
        if self._guided:
            blocks.append(aside(MOVES_HINT))
        return Report("What is enqueued?", (*blocks, self._queue_block()))

    def _queue_block(self) -> Queue:
        """Return the queue as cards. Its ends have no labels, since the question is which is front.

        Without guidance, the cards also include the squares that were dequeued earlier.
        """
        step = self.step
        shows_queue = self._guided or not self.is_asking
        cards = []
        if shows_queue:
            caption = "The queue, in the order of enqueuing"
            for square in step.queue if self.asks_next else step.queue_before:
                layer = step.visited_after[square]
                cards.append(Card(name_of(square), f"layer {layer}", square, layer))
        else:
            caption = "All the squares enqueued so far, in order"
            for square in step.visited_after if self.asks_next else step.visited:
                cards.append(Card(name_of(square), square=square))
        waiting = QueueCards(tuple(cards), len(cards))
        rows = min(2 + len(cards) // 8, 5)  # The front may be anywhere, so show all the cards.
        return Queue(caption, waiting, Ends.UNNAMED, rows=rows, needed=shows_queue)
