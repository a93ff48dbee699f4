"""No path exists. The student picks the one barrier whose removal would give one.

The board has two sides: the squares that the knight can reach, and those that can reach the
destination.
"""

from dataclasses import replace

import numpy as np

from game.activities.practice.challenge import (
    ANSWERED,
    Challenge,
    PracticeButton,
    scene_of_layers,
    scene_of_two_sides,
    solve_now,
)
from game.board import Board, Square, counted, edits, name_of
from game.core.session import Session
from game.runs.answer import Answer
from game.runs.report import Buttons, Report, Sentence, Tone, aside
from game.runs.scene import PIECES, Arrow, ArrowKind, LegendItem, Mark, Scene, Tag

ASK = (
    "There is no path on this board. Find the barrier that you must remove to open a path. Click "
    "that barrier."
)
HINTS = (  # By how many sides are shown.
    "First find the squares that the knight can reach. "
    "Then find the squares that have a path to the destination.",
    "The knight can reach the squares that have numbers. Start at the destination, and try moves "
    "until you get close to a numbered square.",
    "Each pink square has a path to the destination. Look for a barrier that is one move from a "
    "numbered square, and also one move from a pink square.",
)
NUMBERS_NOTE = "The numbers are the distances from the source, before any barrier is removed."


class OpenAPath(Challenge):
    """The game Open a path. `cleared` is the barrier that was removed, or None before an answer."""

    why_not_step = "The search is hidden during this game. Click a barrier to answer."

    def __init__(self, session: Session, sides_shown: int) -> None:
        super().__init__(session)
        self._sides_shown = sides_shown

    def begin(self) -> None:
        super().begin()
        self.cleared: Square | None = None

    def _solved_without(self, barrier: Square) -> Answer:
        return solve_now(edits.painted(self.board, [(barrier, barrier)], barrier=False))

    def _opens_a_path(self, barrier: Square) -> bool:
        return self._solved_without(barrier).distance >= 0

    def press(self, square: Square) -> str:
        if not self.is_asking:
            return ANSWERED
        if not self.board.barriers[square]:
            return f"{name_of(square)} is already open. Click a barrier."
        self.cleared = square
        self._finish(won=self._opens_a_path(square))
        return ""

    def reveal(self) -> None:
        """Show the right barrier after a wrong answer, which stays wrong."""
        barriers = ((row, col) for row, col in np.argwhere(self.board.barriers).tolist())
        self.cleared = next(filter(self._opens_a_path, barriers))
        self.playback.animate()

    def _game_scene(self, bfs_scene: Scene) -> Scene:
        if self.cleared is None:
            return self._question_scene()
        answer = self._solved_without(self.cleared)
        if answer.distance < 0:
            return self._scene_of_wrong_barrier(self.cleared, answer.board)
        mark = Mark.RIGHT if self.won else Mark.MISSED
        return replace(scene_of_layers(answer), marks={self.cleared: mark}, path=answer.path)

    def _question_scene(self) -> Scene:
        sides = scene_of_two_sides(self.board)
        if self._sides_shown == 0:
            return replace(sides, numbers=None, tinted=None, legend=PIECES)
        if self._sides_shown == 1:
            source_side_entry, _ = sides.legend
            return replace(sides, tinted=None, legend=(*PIECES, source_side_entry))
        return replace(sides, legend=((LegendItem.BARRIER, "Barrier"), *sides.legend))

    def _scene_of_wrong_barrier(self, cleared: Square, board_after: Board) -> Scene:
        """Show that removing the barrier at `cleared` opens no path.

        Arrows lead to that square from the knight's side, or from it to the destination's side.
        """
        scene = scene_of_two_sides(self.board)  # As the board was before the barrier was removed.
        is_on_destination_side = scene.tinted  # That scene colours this side's squares.
        assert is_on_destination_side is not None
        is_on_knight_side = self.session.answer.search.distances >= 0
        arriving = []
        leaving = []
        for neighbour in filter(self.board.is_open, self.board.moves.targets(cleared)):
            if is_on_knight_side[neighbour]:
                arriving.append(Arrow(neighbour, cleared))
            if is_on_destination_side[neighbour]:
                leaving.append(Arrow(cleared, neighbour, ArrowKind.PATH))
        return replace(
            scene,
            board=board_after,
            arrows_in=lambda region: arriving + leaving,
            marks={cleared: Mark.WRONG},
            tags={cleared: Tag("dead end" if arriving else "unreachable", Tone.MISTAKE)},
        )

    def report(self, report: Report) -> Report:
        """Return what the panel says: the question, or the result of removing the barrier."""
        if self.cleared is None:
            hint = Sentence(HINTS[self._sides_shown], Tone.QUIET)
            return Report("Which barrier?", (Sentence(ASK), hint))
        name = name_of(self.cleared)
        answer = self._solved_without(self.cleared)
        layer = answer.search.distances[self.cleared]
        if answer.distance < 0:  # There is still no path.
            return self._verdict_on_wrong_barrier(name, is_reached=layer >= 0)
        # The correct barrier is also cleared when a student who lost asks to see the answer.
        headline = "You opened a path!" if self.won else f"The answer is {name}"
        moves = counted(answer.distance, "move")
        return self._verdict(
            headline,
            f"To open a path, you must remove the barrier at {name}. No other barrier works. "
            f"Without that barrier, the shortest path has {moves}.",
            Buttons("", (PracticeButton.TRY_AGAIN,)),
            aside(f"The numbers are distances from the source. {name} is in layer {layer}."),
        )

    def _verdict_on_wrong_barrier(self, name: str, is_reached: bool) -> Report:
        if is_reached:
            why = (
                f"The knight can now reach {name}, but it can't get from there to the destination."
            )
        else:
            why = f"The knight can't reach {name}, so removing that barrier does not help."
        buttons = Buttons("", (PracticeButton.TRY_AGAIN, PracticeButton.REVEAL))
        return self._verdict("Still no path", why, buttons, aside(NUMBERS_NOTE))
