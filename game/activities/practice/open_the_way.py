"""No path exists. The student picks the one barrier whose removal would give one.

The knight's side is the squares that it can reach, and the flag's side those that reach the flag.
"""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from game.activities.practice.challenge import (
    ANSWERED,
    Challenge,
    PracticeButton,
    layers_of,
    solved,
    two_sides,
)
from game.board import Board, Square, counted, edits, name_of
from game.core.session import Session
from game.runs.answer import Answer
from game.runs.report import Buttons, Report, Sentence, Tone, aside
from game.runs.scene import PIECES, Arrow, Ink, LegendItem, Mark, Scene, Tag

ASK = "There is no path. Clearing just one barrier would make one. Click that barrier."
HINTS = (  # By how many sides are shown.
    "Work out where the knight can get to, then which squares can get to the flag.",
    "The knight can get to the numbered squares. Work back from the flag to meet them.",
    "Look for a barrier that is one move from a numbered square and one move from a pink one.",
)
RAN_OUT = "The numbers are BFS's layers with every barrier in place. They run out before the flag."


class OpenTheWay(Challenge):
    why_not_step = "There is nothing to play in Open the way. Click a barrier."

    def __init__(self, session: Session, sides_shown: int) -> None:
        super().__init__(session)
        self._sides_shown = sides_shown

    def begin(self) -> None:
        super().begin()
        self.cleared: Square | None = None

    @property
    def scene_key(self) -> Hashable:
        return self.cleared

    def _without(self, barrier: Square) -> Answer:
        return solved(edits.painted(self.board, [(barrier, barrier)], barrier=False))

    def _opens_the_way(self, barrier: Square) -> bool:
        return self._without(barrier).distance >= 0

    def press(self, square: Square) -> str:
        if not self.is_asking:
            return ANSWERED
        if not self.board.barriers[square]:
            return f"{name_of(square)} is open already. Click a barrier."
        self.cleared = square
        self._finish(won=self._opens_the_way(square))
        return ""

    def reveal(self) -> None:
        """Show the right barrier after a wrong answer, which stays wrong."""
        barriers = ((row, col) for row, col in np.argwhere(self.board.barriers).tolist())
        self.cleared = next(filter(self._opens_the_way, barriers))
        self.playback.animate()

    def _picture(self, searched: Scene) -> Scene:
        if self.cleared is None:
            return self._question_scene()
        answer = self._without(self.cleared)
        if answer.distance < 0:
            return self._still_shut(self.cleared, answer.board)
        mark = Mark.RIGHT if self.won else Mark.MISSED
        return replace(layers_of(answer), marks={self.cleared: mark}, path=answer.path)

    def _question_scene(self) -> Scene:
        sides = two_sides(self.board)
        knights_side, flags_side = sides.legend
        if self._sides_shown == 0:
            return replace(sides, numbers=None, tinted=None, legend=PIECES)
        if self._sides_shown == 1:
            return replace(sides, tinted=None, legend=(*PIECES, knights_side))
        return replace(sides, legend=((LegendItem.BARRIER, "Barrier"), knights_side, flags_side))

    def _still_shut(self, cleared: Square, board: Board) -> Scene:
        """Show the moves that join the cleared square to one side. It has none to the other."""
        sides = two_sides(self.board)
        assert sides.tinted is not None
        distances = self.session.answer.search.distances
        near = list(filter(self.board.is_open, self.board.moves.targets(cleared)))
        ways_in = [Arrow(square, cleared) for square in near if distances[square] >= 0]
        ways_on = [Arrow(cleared, square, Ink.PATH) for square in near if sides.tinted[square]]
        return replace(
            sides,
            board=board,
            arrows=lambda region: ways_in + ways_on,
            marks={cleared: Mark.WRONG},
            tags={cleared: Tag("no way on" if ways_in else "no way in", Tone.MISTAKE)},
        )

    def report(self, report: Report) -> Report:
        if self.cleared is None:
            hint = Sentence(HINTS[self._sides_shown], Tone.QUIET)
            return Report("Which barrier?", (Sentence(ASK), hint))
        name = name_of(self.cleared)
        answer = self._without(self.cleared)
        layer = answer.search.distances[self.cleared]
        if answer.distance < 0:
            return self._verdict_on_wrong_barrier(name, is_reached=layer >= 0)
        headline = "You opened the way!" if self.won else f"It was {name}"
        moves = counted(answer.distance, "move")
        return self._verdict(
            headline,
            f"Only {name} is one move from both sides. Through it, BFS needs {moves}.",
            Buttons("", (PracticeButton.TRY_AGAIN,)),
            aside(f"The numbers are BFS's layers. It gets to {name} in layer {layer}."),
        )

    def _verdict_on_wrong_barrier(self, name: str, is_reached: bool) -> Report:
        if is_reached:
            why = f"The knight can get to {name}, but no move from there lands on the flag's side."
        else:
            why = f"No square on the knight's side is one move from {name}, so BFS misses it."
        buttons = Buttons("", (PracticeButton.TRY_AGAIN, PracticeButton.REVEAL))
        return self._verdict("Still no path", why, buttons, aside(RAN_OUT))
