"""The student does the work of BFS, and says which squares are enqueued and dequeued."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.activities.practice.challenge import ANSWERED, Challenge, PracticeButton
from game.activities.practice.puzzles import Dequeue
from game.board import Square, counted, name_of
from game.core.session import Session
from game.runs.queues import Card, Queue, QueueCards, QueueKind
from game.runs.report import Block, Buttons, Reasons, Report, Row, Sentence, Tone, aside
from game.runs.scene import Arrow, ArrowKind, Legend, LegendItem, Mark, Numbers, Scene, Tag

MOVES_HINT = (
    "The dashed arrows show the knight's moves, even those that land on a barrier. "
    "A square with a number is already visited."
)
RULE = "BFS enqueues every square that is one move away, is open, and is not yet visited."
WHY_FRONT = (
    "has been in the queue longest, so BFS dequeues it next. A queue is first in, first out. "
    "That is why BFS finishes each layer before it starts the next layer."
)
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


def _card_with_layer(square: Square, layer: int) -> Card:
    return Card(name_of(square), f"layer {layer}", square, layer)


class BeTheQueue(Challenge):
    """Asks two questions about each step of BFS: what is enqueued, and then what is dequeued next.

    `chosen` is the student's answer to the first question, and `asks_for_front` is True during the
    second. The first wrong answer ends the game. If `guided`, the moves and the queue are shown.
    """

    why_not_step = "In this game, you do the steps of BFS yourself. Click a square on the board."

    def __init__(self, session: Session, asked: Sequence[Dequeue], guided: bool) -> None:
        super().__init__(session)
        self._steps = asked
        self._guided = guided

    def begin(self) -> None:
        super().begin()
        self.step_index = 0
        self.chosen: frozenset[Square] = frozenset()
        self.asks_for_front = False
        self.chosen_front: Square | None = None  # Set only if that answer ended the game.

    @property
    def step(self) -> Dequeue:
        return self._steps[self.step_index]

    def press(self, square: Square) -> str:
        """Take a click on a square as an answer. Return a message for the student, or ""."""
        if not self.is_asking:
            return ANSWERED
        if not self.asks_for_front:
            self.chosen ^= {square}  # A second click takes the choice back.
            return ""
        if square not in self.step.queue_after:
            return f"{name_of(square)} is not in the queue. Click a yellow square."
        self._check_front(square)
        return ""

    def _check_front(self, square: Square) -> None:
        is_front = square == self.step.queue_after[0]
        has_next_step = self.step_index + 1 < len(self._steps)
        if is_front and has_next_step:
            self.step_index += 1
            self.chosen = frozenset()
            self.asks_for_front = False
        else:
            self.chosen_front = square
            self._finish(won=is_front)

    def step_forward(self) -> None:
        """Check the chosen squares. An empty choice is not checked, in case Enter was a mistake."""
        if not self.is_asking:
            return
        if self.asks_for_front:
            self.session.remarks.append("Click the square that BFS dequeues next.")
        elif self.chosen:
            self._check_chosen()
        elif self.step_index > 0:  # The first dequeue of a board always enqueues something.
            self.session.remarks.append("Choose a square first, or press “Enqueue nothing”.")
        else:
            self.session.remarks.append("Choose a square first.")

    def claim_enqueues_none(self) -> None:
        if self.is_asking and not self.asks_for_front:
            self.chosen = frozenset()
            self._check_chosen()

    def _check_chosen(self) -> None:
        self.playback.animate()
        if self.chosen == set(self.step.enqueued):
            self.asks_for_front = True
        else:
            self._finish(won=False)

    def _errors(self) -> dict[Square, SquareError]:
        """Return the error on each square that was chosen wrongly or was missed."""
        step = self.step
        errors = {}
        for square in sorted(self.chosen.symmetric_difference(step.enqueued)):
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

    def _game_scene(self, bfs_scene: Scene) -> Scene:
        if self.asks_for_front:
            return self._scene_after_enqueuing()
        if self.is_asking:
            return self._scene_while_choosing()
        return self._scene_of_errors()

    def _scene_of_search(self, visited: Mapping[Square, int], queue: Sequence[Square]) -> Scene:
        distances = np.full(self.board.shape, -1)
        for square, distance in visited.items():
            distances[square] = distance
        numbers = Numbers(distances, numbered_at=distances, now=distances.size, step_duration=0)
        frontier = np.array(queue, dtype=np.intp).reshape(-1, 2)
        marks = {self.step.current: Mark.CURRENT}
        return Scene(self.board, numbers, frontier, marks=marks, legend=LEGEND)

    def _scene_while_choosing(self) -> Scene:
        """Show the search so far and the chosen squares. If guided, add dashed arrows for moves."""
        step = self.step
        scene = self._scene_of_search(step.visited, step.queue_before)
        dashes = []
        if self._guided:
            targets = filter(self.board.contains, self.board.moves.targets(step.current))
            dashed = ArrowKind.REFUSED  # No move is refused here. We only want this kind's look.
            dashes = [Arrow(step.current, target, dashed) for target in targets]
        return replace(
            scene,
            marks={**scene.marks, **dict.fromkeys(self.chosen, Mark.GUESS)},
            tags={step.current: Tag("current", Tone.GOOD)},
            arrows_in=lambda region: dashes,
        )

    def _scene_of_errors(self) -> Scene:
        """Show the correct moves, and mark each square that is correct, wrong or missed."""
        step = self.step
        scene = self._scene_of_search(step.visited, step.queue_before)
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
        return replace(scene, arrows_in=lambda region: arrows, marks=marks, tags=tags)

    def _scene_after_enqueuing(self) -> Scene:
        """Show the step's moves. If the second question ended the game, mark the true front."""
        step = self.step
        arrows = [Arrow(step.current, square) for square in step.enqueued]
        scene = self._scene_of_search(step.visited_after, step.queue_after)
        scene = replace(scene, arrows_in=lambda region: arrows)
        if self.chosen_front is None:  # The student has not answered the second question yet.
            return scene
        front = step.queue_after[0]
        marks = dict(scene.marks)
        tags = {}
        if self.chosen_front != front:
            marks[self.chosen_front] = Mark.WRONG
            tags[self.chosen_front] = Tag("not the front", Tone.MISTAKE)
        marks[front] = Mark.RIGHT
        tags[front] = Tag("front", Tone.GOOD)
        return replace(scene, marks=marks, tags=tags)

    def report(self, report: Report) -> Report:
        if self.is_asking:
            return self._front_question() if self.asks_for_front else self._enqueue_question()
        if self.asks_for_front:
            front = name_of(self.step.queue_after[0])
            headline = "Correct!" if self.won else "That is not the front"
            return self._verdict(headline, f"{front} {WHY_FRONT}", TRY_AGAIN, self._queue_block())
        return self._verdict("Not quite right", RULE, TRY_AGAIN, self._table_of_errors())

    def _table_of_errors(self) -> Reasons:
        rows = []
        for square, error in self._errors().items():
            tone = Tone.PLAIN if square in self.step.enqueued else Tone.MISTAKE
            rows.append(Row(name_of(square), error.reason, tone))
        return Reasons(tuple(rows))

    def _front_question(self) -> Report:
        enqueued = counted(len(self.step.enqueued), "square")
        ask = f"Correct: BFS enqueues {enqueued}. Now click the square that it dequeues next."
        return Report("What is dequeued next?", (Sentence(ask), self._queue_block()))

    def _enqueue_question(self) -> Report:
        """Return what the panel says while the student chooses the squares to enqueue."""
        ask = (
            f"BFS has just dequeued {name_of(self.step.current)}. "
            "Click each square that BFS enqueues now. Then press Check."
        )
        answers = [PracticeButton.CHECK]
        if self.step_index > 0:  # The student has just answered an earlier step correctly.
            ask = f"Correct. {ask} If BFS enqueues no square, press “Enqueue nothing”."
            answers.append(PracticeButton.ENQUEUES_NONE)
        else:
            ask = f"{ask} Look for open squares that are one move away and not yet visited."
        caption = f"{counted(len(self.chosen), 'square')} chosen"
        if len(self._steps) > 1:
            caption = f"Dequeue {self.step_index + 1} of {len(self._steps)} · {caption}"
        blocks: list[Block] = [Sentence(ask), Buttons(caption, tuple(answers))]
        if self._guided:
            blocks.append(aside(MOVES_HINT))
        return Report("What is enqueued?", (*blocks, self._queue_block()))

    def _queue_block(self) -> Queue:
        """Return cards for the queue, or for every enqueued square if the queue is a secret."""
        step = self.step
        visited = step.visited_after if self.asks_for_front else step.visited
        if self.is_asking and not self._guided:
            cards = [Card(name_of(square), square=square) for square in visited]
            history = _rows_of_cards("All the squares enqueued so far, in order", cards)
            return replace(history, is_search_running=False)  # This greys the cards.
        queue = step.queue_after if self.asks_for_front else step.queue_before
        cards = [_card_with_layer(square, visited[square]) for square in queue]
        return _rows_of_cards("The queue, in the order of enqueuing", cards)


def _rows_of_cards(caption: str, cards: list[Card]) -> Queue:
    """Leave the two ends without labels, because the student has to find the front."""
    rows = min(2 + len(cards) // 8, 5)  # From 2 to 5 rows, so that every card has room.
    return Queue(caption, QueueCards(tuple(cards), len(cards)), QueueKind.UNLABELLED, rows)
