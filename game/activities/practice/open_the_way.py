"""No path exists. The student picks the one barrier whose removal would give one."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from game.activities.practice.challenge import ANSWERED, Challenge, layers_of, solved, two_sides
from game.board import Square, counted, edits, name_of
from game.core.session import Session
from game.runs.answer import Answer
from game.runs.report import Buttons, Report, Sentence, Tone, aside
from game.runs.scene import PIECES, Arrow, Ink, Mark, Scene, Tag

ASK = "There is no path. Clearing just one barrier would make one. Click that barrier."
HINTS = (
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
    def look(self) -> Hashable:
        return self.cleared

    def _without(self, barrier: Square) -> Answer:
        return solved(edits.painted(self.board, [(barrier, barrier)], barrier=False))

    def press(self, square: Square) -> str:
        if not self.is_asking:
            return ANSWERED
        if not self.board.barriers[square]:
            return f"{name_of(square)} is open already. Click a barrier."
        self.cleared = square
        self._finish(self._without(square).distance >= 0)
        return ""

    def reveal(self) -> None:
        """Show the right barrier after a wrong answer, which stays wrong."""
        barriers = ((row, col) for row, col in np.argwhere(self.board.barriers).tolist())
        self.cleared = next(square for square in barriers if self._without(square).distance >= 0)
        self.playback.animate()

    def _picture(self, searched: Scene) -> Scene:
        sides, shown = two_sides(self.board), self._sides_shown
        if (square := self.cleared) is None:
            return replace(
                sides,
                numbers=sides.numbers if shown else None,
                tinted=sides.tinted if shown == 2 else None,
                legend=(*PIECES[2 * (shown == 2) :], *sides.legend[:shown]),
            )
        answer = self._without(square)
        if answer.distance >= 0:
            marks = {square: Mark.RIGHT if self.won else Mark.MISSED}
            return replace(layers_of(answer), marks=marks, path=answer.path)
        assert sides.tinted is not None
        near = [*filter(self.board.is_open, self.board.moves.targets(square))]
        ways_in = [Arrow(s, square) for s in near if self.session.answer.search.distances[s] >= 0]
        ways_on = [Arrow(square, s, Ink.PATH) for s in near if sides.tinted[s]]
        return replace(
            sides,
            board=answer.board,
            arrows=lambda region: ways_in + ways_on,
            marks={square: Mark.WRONG},
            tags={square: Tag("no way on" if ways_in else "no way in", Tone.MISTAKE)},
        )

    def report(self, report: Report) -> Report:
        if (square := self.cleared) is None:
            hint = Sentence(HINTS[self._sides_shown], Tone.QUIET)
            return Report("Which barrier?", (Sentence(ASK), hint))
        name, answer = name_of(square), self._without(square)
        layer = answer.search.distances[square]
        if answer.distance < 0:
            reason = (
                f"The knight can get to {name}, but no move from there lands on the flag's side."
                if layer >= 0
                else f"No square on the knight's side is one move from {name}, so BFS misses it."
            )
            buttons = Buttons("", ("try_again", "reveal"))
            return self._verdict("Still no path", reason, buttons, aside(RAN_OUT))
        moves = counted(answer.distance, "move")
        return self._verdict(
            "You opened the way!" if self.won else f"It was {name}",
            f"Only {name} is one move from both sides. Through it, BFS needs {moves}.",
            Buttons("", ("try_again",)),
            aside(f"The numbers are BFS's layers. It gets to {name} in layer {layer}."),
        )
