"""The student guesses each next layer, and is told why each wrong square is wrong."""

from dataclasses import dataclass, replace
from functools import cached_property

from game.activities.practice.challenge import NOT_READY, NOT_WITH_MUD, PracticeButton, Win
from game.board import Board, Square, counted, name_of
from game.core.activity import Activity, Level
from game.runs.answer import Answer
from game.runs.report import Block, Buttons, Reasons, Report, Row, Sentence, Tone, aside
from game.runs.scene import Legend, LegendItem, Mark, Scene

MAX_REASONS = 60  # Pointing at any marked square gives its reason too.

CHECKED_LEGEND: Legend = (
    (LegendItem.VISITED, "Dequeued"),
    (LegendItem.FRONTIER, "In the queue"),
    (Mark.RIGHT, "Correct"),
    (Mark.WRONG, "Wrong"),
    (Mark.MISSED, "Missed"),
)
SKIPPED_LEGEND: Legend = (*CHECKED_LEGEND[:2], (Mark.MISSED, "Next layer"))


@dataclass(frozen=True)
class Guess:
    """The `squares` that the student chose for the layer after `depth`, the last layer on show."""

    answer: Answer
    depth: int
    squares: frozenset[Square] = frozenset()
    checked: bool = False

    @cached_property
    def expected(self) -> frozenset[Square]:
        search = self.answer.search
        next_layer = search.squares(search.layer(self.depth + 1))
        return frozenset((row, col) for row, col in next_layer.tolist())

    @property
    def right(self) -> frozenset[Square]:
        return self.squares & self.expected

    @property
    def wrong(self) -> frozenset[Square]:
        return self.squares - self.expected

    @property
    def missed(self) -> frozenset[Square]:
        return self.expected - self.squares

    @property
    def is_exact(self) -> bool:
        return self.squares == self.expected

    @property
    def is_skipped(self) -> bool:
        """Whether nothing was chosen, as when a teacher steps through."""
        return bool(self.expected) and not self.squares

    def reason(self, square: Square) -> str:
        """Return why this square was chosen wrongly or was missed, such as "is a barrier".

        Return "" if the student was correct about it, or if the guess is not yet checked.
        """
        is_correct = (square in self.squares) == (square in self.expected)
        if is_correct or not self.checked:
            return ""
        board = self.answer.board
        search = self.answer.search
        if square in self.expected:
            return f"is one move from {name_of(search.parent(square))}"
        if board.barriers[square]:
            return "is a barrier"
        if 0 <= search.distances[square] <= self.depth:
            return f"is already in layer {search.distances[square]}"
        if self.depth == 0:
            return "is not one move from the source"
        return f"is not one move from layer {self.depth:,}"


def _score(guesses: list[Guess]) -> str:
    right = sum(len(guess.right) for guess in guesses)
    wrong = sum(len(guess.wrong) for guess in guesses)
    missed = sum(len(guess.missed) for guess in guesses)
    return f"{right:,} correct, {wrong:,} wrong, {missed:,} missed"


def _table_of_errors(guess: Guess) -> Reasons:
    errors = [*sorted(guess.wrong), *sorted(guess.missed)]
    rows = []
    for square in errors[:MAX_REASONS]:
        tone = Tone.PLAIN if square in guess.expected else Tone.MISTAKE
        rows.append(Row(name_of(square), guess.reason(square), tone))
    if len(errors) > MAX_REASONS:
        rows.append(Row(f"+{len(errors) - MAX_REASONS:,}", "more: point at a square to see why"))
    return Reasons(tuple(rows))


class Predict(Activity):
    """The game Predict. The student guesses each layer of BFS before it is shown."""

    level = Level.VIEW
    needs_bfs = True
    edits_board = False
    can_play = False

    def begin(self) -> None:
        self._guesses: dict[int, Guess] = {}

    def why_not(self, board: Board) -> str:
        return NOT_WITH_MUD if board.has_mud else ""

    @property
    def guess(self) -> Guess | None:
        """The guess at the layer after the one on show, if there is such a layer."""
        if not self.is_asking:
            return None
        depth = self.playback.position
        return self._guesses.get(depth) or Guess(self.playback.run.answer, depth)

    @property
    def is_asking(self) -> bool:
        return self.playback.is_ready and not self.playback.at_end

    def press(self, square: Square) -> str:
        guess = self.guess
        if guess is None:
            return "There are no more layers to predict." if self.playback.at_end else NOT_READY
        if guess.checked:
            return "This layer has been checked. Press Enter to continue."
        self._guesses[guess.depth] = replace(guess, squares=guess.squares ^ {square})
        return ""

    def remark_on(self, square: Square) -> str:
        reason = self.guess.reason(square) if self.guess else ""
        return f"this square {reason}" if reason else ""

    def step_forward(self) -> None:
        """Check the guess. If it has been checked already, go on to the next layer."""
        if self.guess and not self.guess.checked:
            self._update_guess(checked=True)
        else:
            super().step_forward()
            self._update_guess(checked=False)

    def step_back(self) -> bool:
        if self.guess and self.guess.checked:
            self._update_guess(checked=False)
            return True
        moved = super().step_back()
        if moved:
            self._update_guess(checked=True)
        return moved

    def _update_guess(self, checked: bool) -> None:
        if guess := self.guess:
            self._guesses[guess.depth] = replace(guess, checked=checked)

    def close(self) -> None:
        if self.guess and self.guess.checked:  # That layer has been seen by now.
            self.playback.step(1)

    def scene(self, scene: Scene) -> Scene:
        """Mark the guessed squares. Once they are checked, mark them correct, wrong or missed."""
        guess = self.guess
        if guess is None:
            return scene
        scene = replace(scene, arrows_in=lambda region: [])  # Hide the search's own arrows.
        if not guess.checked:
            return replace(scene, marks=dict.fromkeys(guess.squares, Mark.GUESS))
        marks = (
            dict.fromkeys(guess.right, Mark.RIGHT)
            | dict.fromkeys(guess.wrong, Mark.WRONG)
            | dict.fromkeys(guess.missed, Mark.MISSED)
        )
        legend = SKIPPED_LEGEND if guess.is_skipped else CHECKED_LEGEND
        return replace(scene, marks=marks, legend=legend)

    def report(self, report: Report) -> Report:
        guess = self.guess
        if guess is None:
            return replace(report, blocks=(*self._summary(), *report.blocks))
        blocks = self._feedback(guess) if guess.checked else self._question(guess)
        return Report(f"Predict layer {guess.depth + 1:,}", blocks)

    def _question(self, guess: Guess) -> tuple[Block, ...]:
        moves = self.session.board.moves
        start = "a yellow square" if guess.depth else f"the {moves.piece}"
        return (
            Buttons(f"{counted(len(guess.squares), 'square')} chosen", (PracticeButton.CHECK,)),
            Sentence(f"Click each unvisited square that is one move from {start}."),
            aside(f"The {moves.piece} moves {moves.rule}."),
        )

    def _feedback(self, guess: Guess) -> tuple[Block, ...]:
        is_last = guess.depth + 1 == self.playback.run.last_position
        next_button = PracticeButton.SEE_ANSWER if is_last else PracticeButton.NEXT_LAYER
        if guess.is_skipped:
            caption = f"{counted(len(guess.expected), 'square')} in this layer"
            how = (
                "You chose no squares. The squares of the next layer now have rings. "
                "Point at one to see how BFS reaches it."
            )
            return Buttons(caption, (next_button,)), Sentence(how, is_hint=True)
        buttons = Buttons(_score([guess]), (next_button,))
        if guess.is_exact:
            return buttons, Win("Exactly right!")
        return buttons, _table_of_errors(guess)

    def _summary(self) -> list[Block]:
        """Return the score of all the guesses, or [] if the student made none."""
        tried = [
            guess for guess in self._guesses.values() if guess.checked and not guess.is_skipped
        ]
        if not any(guess.squares for guess in tried):
            return []
        exact = [guess for guess in tried if guess.is_exact]
        layers = f"{len(exact):,} of {counted(len(tried), 'layer')} fully correct"
        rows = Row("Total", layers, Tone.GOOD), Row("Squares", _score(tried), Tone.PLAIN)
        blocks: list[Block] = [
            Reasons(rows),
            Buttons("", (PracticeButton.TRY_AGAIN, PracticeButton.PRACTICE)),
        ]
        layers_to_guess = self.playback.run.last_position  # The number of BFS's last layer.
        if len(exact) == layers_to_guess:
            blocks.insert(0, Win("You win! You predicted every layer correctly."))
        return blocks
