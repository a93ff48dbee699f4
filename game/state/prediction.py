"""The student's guess at the next layer, and why each wrong square is wrong."""

from dataclasses import replace

from game.board import Square, name_of
from game.state.answer import Answer
from game.state.report import Buttons, Reasons, Report, Row, Sentence, Tone
from game.state.scene import Legend, LegendItem, Mark, Scene
from game.state.wording import counted

MOST_REASONS = 60  # pointing at any marked square gives its reason too
CHECKED_LEGEND: Legend = (
    (LegendItem.VISITED, "Visited"),
    (LegendItem.FRONTIER, "Frontier"),
    (Mark.RIGHT, "Right"),
    (Mark.WRONG, "Wrong"),
    (Mark.MISSED, "Missed"),
)


class Prediction:
    def __init__(self, answer: Answer, depth: int) -> None:
        """`depth` is the frontier's layer, so the guess is about the one after it."""
        self.answer, self.depth = answer, depth
        self.guesses: frozenset[Square] = frozenset()
        self.checked = False
        search = answer.search
        self._expected = frozenset(map(tuple, search.squares(search.layer(depth + 1)).tolist()))

    def toggle(self, square: Square) -> None:
        if not self.checked:
            self.guesses ^= {square}

    def reason(self, square: Square) -> str:
        """Why a checked square is wrong or was missed; empty for any other."""
        if not self.checked or (square in self.guesses) == (square in self._expected):
            return ""
        board, search = self.answer.board, self.answer.search
        if square in self._expected:
            parent = search.parent(square)
            return f"missed, reachable from {name_of(parent)}"
        if board.barriers[square]:
            return "a barrier"
        if 0 <= search.distances[square] <= self.depth:
            return f"already reached in layer {search.distances[square]}"
        kind = "knight's" if len(board.moves.steps) == 8 else "rightward"
        return f"no {kind} move from the frontier"

    def added_to(self, scene: Scene) -> Scene:
        marks = dict.fromkeys(self.guesses, Mark.WRONG if self.checked else Mark.GUESS)
        if self.checked:
            marks |= {s: Mark.RIGHT if s in self.guesses else Mark.MISSED for s in self._expected}
        legend = CHECKED_LEGEND if self.checked else scene.legend
        return replace(scene, marks=marks, arrows=lambda region: [], legend=legend)

    def report(self) -> Report:
        headline = f"Predict layer {self.depth + 1:,}"
        if not self.checked:
            ask = Sentence("Click each new square that is one move from the frontier.")
            chosen = f"{counted(len(self.guesses), 'square')} chosen"
            return Report(headline, (Buttons(chosen, ("check",)), ask))
        wrong, missed = self.guesses - self._expected, self._expected - self.guesses
        right = len(self.guesses) - len(wrong)
        score = f"{right:,} right, {len(wrong):,} wrong, {len(missed):,} missed"
        faults = [*sorted(wrong), *sorted(missed)]
        rows = [
            Row(
                name_of(square),
                self.reason(square),
                Tone.MISTAKE if square in wrong else Tone.PLAIN,
            )
            for square in faults[:MOST_REASONS]
        ]
        if len(faults) > MOST_REASONS:
            rows.append(Row(f"+{len(faults) - MOST_REASONS:,}", "point at a square for its reason"))
        detail = Reasons(tuple(rows)) if rows else Sentence("Exactly right.", Tone.GOOD)
        return Report(headline, (Buttons(score, ("next_layer",)), detail))
