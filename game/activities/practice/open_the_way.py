"""No path exists. The student picks the one barrier whose removal would give one."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from game.activities.practice.challenge import ANSWERED, Challenge, layers_of
from game.board import Board, Square, edits, name_of
from game.board.board import counted
from game.core.answer import Answer
from game.core.report import Buttons, Report, Sentence, Tone, aside
from game.core.scene import PIECES, Arrow, Ink, Legend, LegendItem, Mark, Numbers, Scene, Tag
from game.core.session import Session
from game.search.layers import LayerSearch
from game.search.work import finish

HINTS = (
    "Work out where the knight can get to, then which squares can get to the flag.",
    "The knight can get to the numbered squares. Work back from the flag to meet them.",
    "Look for a barrier that is one jump from a numbered square and one jump from a pink one.",
)
RAN_OUT = "The numbers are BFS's layers with every barrier in place. They run out before the flag."


SIDES: Legend = ((LegendItem.VISITED, "Knight's side"), (LegendItem.TINTED, "Flag's side"))


class OpenTheWay(Challenge):
    """It searches at a stroke, which only a small practice board allows."""

    def __init__(
        self, session: Session, on_result: Callable[[bool], None], sides_shown: int
    ) -> None:
        super().__init__(session, on_result)
        self.sides_shown = sides_shown

    def begin(self) -> None:
        super().begin()
        self.cleared: Square | None = None
        board = self.board
        ours = LayerSearch(board.barriers, board.source, board.moves)
        theirs = LayerSearch(board.barriers, board.destination, board.moves.reversed())
        for search in (ours, theirs):
            finish(search.spread())
        self._distances = ours.distances
        self._ours, self._theirs = ours.distances >= 0, theirs.distances >= 0

    @property
    def why_not_step(self) -> str:
        return "There is nothing to play in Open the way. Click a barrier."

    @property
    def look(self) -> Hashable:
        return self.cleared

    def _jumps_in(self, square: Square) -> list[Square]:
        starts = self.board.moves.reversed().targets(square)
        return [start for start in starts if self.board.contains(start) and self._ours[start]]

    def _jumps_out(self, square: Square) -> list[Square]:
        ends = self.board.moves.targets(square)
        return [end for end in ends if self.board.contains(end) and self._theirs[end]]

    def _opens(self, square: Square) -> bool:
        return bool(self._jumps_in(square) and self._jumps_out(square))

    def press(self, square: Square) -> str:
        if not self.is_asking:
            return ANSWERED
        if not self.board.barriers[square]:
            return f"{name_of(square)} is open already. Click a barrier."
        self.cleared = square
        self._animate()
        self._finish(self._opens(square))
        return ""

    def reveal(self) -> None:
        """Show the right barrier after a wrong answer, which stays wrong."""
        barriers = ((row, col) for row, col in np.argwhere(self.board.barriers).tolist())
        self.cleared = next(filter(self._opens, barriers))
        self._animate()

    def _without(self, barrier: Square) -> Board:
        return edits.painted(self.board, [(barrier, barrier)], barrier=False)

    def _answer_without(self, barrier: Square) -> Answer:
        answer = Answer(self._without(barrier))
        answer.finding.advance(deadline=np.inf)
        answer.close()
        return answer

    def _sides(self, count: int) -> Scene:
        numbers = Numbers(self._distances, self._distances, self._distances.size, new=0)
        return Scene(
            self.board,
            numbers if count >= 1 else None,
            tinted=self._theirs if count >= 2 else None,
            legend=(*(PIECES if count < 2 else PIECES[2:]), *SIDES[:count]),
        )

    def scene(self, scene: Scene) -> Scene:
        if (square := self.cleared) is None:
            return self._sides(self.sides_shown)
        if self._opens(square):
            answer = self._answer_without(square)
            marks = {square: Mark.RIGHT if self.won else Mark.MISSED}
            return replace(layers_of(answer), marks=marks, path=answer.path)
        arrows = [Arrow(start, square) for start in self._jumps_in(square)]
        arrows += [Arrow(square, end, Ink.PATH) for end in self._jumps_out(square)]
        tag = Tag("no way on" if self._jumps_in(square) else "no way in", Tone.MISTAKE)
        return replace(
            self._sides(2),
            board=self._without(square),
            arrows=lambda region: arrows,
            marks={square: Mark.WRONG},
            tags={square: tag},
        )

    def report(self, report: Report) -> Report:
        if (square := self.cleared) is None:
            ask = Sentence(
                "There is no path. Click the one barrier that would open one if cleared."
            )
            return Report("Which barrier?", (ask, Sentence(HINTS[self.sides_shown], Tone.QUIET)))
        name = name_of(square)
        if self._opens(square):
            answer = self._answer_without(square)
            moves = counted(answer.distance, "move")
            reason = f"Only {name} is one jump from both sides. Through it, BFS needs {moves}."
            link = (
                f"The numbers are BFS's layers: it gets to {name} in layer "
                f"{answer.search.distances[square]}, and spreads on from there to the flag."
            )
            blocks = Sentence(reason), Buttons("", ("try_again",)), aside(link)
            if self.won:
                return Report("The way is open", blocks, Tone.GOOD)
            return Report(f"It was {name}", blocks)
        if self._jumps_in(square):
            reason = (
                f"The knight can get to {name}, but no jump from there lands on the flag's side."
            )
        else:
            reason = (
                f"No square on the knight's side is one jump from {name}, so BFS never meets it."
            )
        blocks = Sentence(reason), Buttons("", ("try_again", "reveal")), aside(RAN_OUT)
        return Report("Still no path", blocks, Tone.MISTAKE)
