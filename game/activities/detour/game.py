"""The rules of Detour, and what it shows after each click."""

import math
from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from enum import auto
from itertools import pairwise

import numpy as np

from game.activities.detour.overlays import (
    RETRACE_SECONDS,
    WAVE_SECONDS,
    QuickWave,
    Roadblocks,
    old_path_swatch,
    roadblock_swatch,
)
from game.activities.detour.puzzles import TIERS, puzzle_for
from game.activities.practice.challenge import (
    Card,
    PracticeButton,
    Win,
    layers_of,
    solved,
    two_sides,
)
from game.activities.practice.codes import KINDS, Code, Kind, Series
from game.activities.practice.overlays import Confetti
from game.board import Board, Square, counted, edits, name_of
from game.core.session import Session
from game.picture.overlay import Overlay
from game.runs.report import ActionName, Block, Buttons, Report, Sentence, Tone, aside
from game.runs.scene import Arrow, Ink, Legend, LegendItem, Mark, Scene

STARS = (1, 2, 3)
BARRIERS: Legend = ((roadblock_swatch, "Yours"), (LegendItem.BARRIER, "Fixed"))
START = "Click a square to block it, but leave a way through. Par is the longest path possible."
HINT = (
    "The pink squares are on shortest paths, and each path lands on one of every number. "
    "To gain, block every one of those paths."
)


class DetourButton(ActionName):
    """The actions of `plugin.py` that are offered while the player is at work."""

    HINT = auto()
    HEAD_START = auto()
    START_AGAIN = auto()
    GIVE_UP = auto()
    OTHER_BOARD = auto()


@dataclass(frozen=True)
class Score(Block):
    code: Code
    moves: int
    goals: tuple[int, ...]  # The moves that earn each star.
    stars: int


def stars_key(code: Code, stars: int) -> str:
    return f"{code.level_key} stars {stars}"


def best_stars(code: Code, earned: Collection[str]) -> int:
    return max((stars for stars in STARS if stars_key(code, stars) in earned), default=0)


class Detour(Series):
    """The session's board is the puzzle's with the player's barriers, so Undo and Copy work."""

    why_not_step = "In Detour the search runs by itself after each click."
    is_asking = True

    def __init__(self, session: Session, code: Code) -> None:
        self.puzzle = puzzle_for(code.level, code.dice())
        super().__init__(session, code, self.puzzle.board)
        self.piece_name = self.puzzle.board.moves.piece
        self.gave_up = False
        self._given: Square | None = None  # The barrier that Head start gave.
        self.path: list[Square] = []
        self.placed: set[Square] = set()

    def begin(self) -> None:
        """Take in the board as it now stands, and remember how it stood."""
        session = self.session
        session.work(math.inf)
        while counting := session.answer.extra_task():
            counting.advance(math.inf)
        self.old_path = self.path
        self.path = [(row, col) for row, col in session.answer.path.tolist()]
        self._old_placed = self.placed
        added = np.argwhere(session.board.barriers & ~self.puzzle.board.barriers)
        self.placed = {(row, col) for row, col in added.tolist()}
        self.refused: Square | None = None  # A barrier there would have cut the last path.
        self.playback.animate()

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @property
    def left(self) -> int:
        return self.puzzle.barriers - len(self.placed)

    @property
    def stars(self) -> int:
        if self.gave_up:
            return 0
        return len([goal for goal in self.puzzle.goals if self.moves >= goal])

    @property
    def is_won(self) -> bool:
        return self.stars == STARS[-1]

    @property
    def achievement(self) -> str:
        return stars_key(self.code, self.stars) if self.stars else ""

    def _with(self, barriers: Collection[Square]) -> Board:
        dots = [(square, square) for square in barriers]
        return edits.painted(self.puzzle.board, dots, barrier=True)

    def place(self, barriers: Collection[Square]) -> None:
        if set(barriers) != self.placed:
            self.session.play_on(self._with(barriers))
        self.refused = None

    def toggle_hint(self) -> None:
        answer = self.session.answer
        answer.expanded = not answer.expanded
        self.refused = None

    def head_start(self) -> str:
        """Give a barrier that the player doesn't have. A board gives away only the one."""
        if self._given is None:
            self._given = next(square for square in self.puzzle.best if square not in self.placed)
        name = name_of(self._given)
        if self._given in self.placed:
            return f"You have this board's head start: {name} is in a best answer."
        self.place([self._given])
        self._old_placed = self.placed  # Not the player's move, so it gets no verdict.
        return f"You start again with {name}, which is in a best answer. It may gain nothing yet."

    def start_again(self) -> str:
        had_barriers = bool(self.placed)
        self.place([])
        return "" if had_barriers else "You have placed no barrier yet."

    def give_up(self) -> None:
        self.gave_up = True
        self.place(self.puzzle.best)

    def press(self, square: Square) -> str:
        board = self.puzzle.board
        self.refused = None
        if board.barriers[square]:
            return "That barrier is fixed. You can move only the orange ones."
        if square in (board.source, board.destination):
            return f"A barrier can't go on the {self.piece_name} or the flag."
        if self.left == 0 and square not in self.placed:
            return "You have no barrier left. Click an orange one to take it back."
        wanted = self.placed ^ {square}  # A second click takes a barrier back.
        if solved(self._with(wanted)).distance < 0:
            self.refused = square
            self.playback.animate()
        else:
            self.place(wanted)
        return ""

    def remark_on(self, square: Square) -> str:
        return "fixed" if self.puzzle.board.barriers[square] else ""

    @property
    def scene_key(self) -> Hashable:
        return self.refused, self.gave_up

    def scene(self, scene: Scene) -> Scene:
        scene = self._cut_at(self.refused) if self.refused else self._rerouted()
        overlays: list[Overlay] = [Roadblocks(frozenset(self.placed)), QuickWave()]
        if self.is_won and not self.refused:
            overlays.append(Confetti(after_seconds=WAVE_SECONDS + RETRACE_SECONDS))
        return replace(scene, overlays=tuple(overlays), legend=BARRIERS + scene.legend)

    def _cut_at(self, square: Square) -> Scene:
        """Show the two sides that only this square joins."""
        arrows = [Arrow(*move, Ink.PATH) for move in pairwise(self.path) if square in move]
        return replace(
            two_sides(self._with({*self.placed, square})),
            board=self.session.board,
            arrows=lambda region: arrows,
            marks={square: Mark.WRONG},
        )

    def _rerouted(self) -> Scene:
        """Show the new path, with dashes on the moves that it has given up."""
        answer = self.session.answer
        scene = answer.added_to(layers_of(answer))
        legend = [scene.legend[-1]]  # What colours the squares.
        given_up = self._moves_given_up()
        if given_up:
            legend.append((old_path_swatch, "Path before"))
        # The hint's own arrows, one for each move of every path, would tangle, so they are dropped.
        return replace(scene, arrows=lambda region: given_up, legend=tuple(legend))

    def _moves_given_up(self) -> list[Arrow]:
        """Return the old path's moves that the new one lacks. Par and the hint show without."""
        if self.moves == self.puzzle.par or self.session.answer.expanded:
            return []
        kept = set(pairwise(self.path))
        return [Arrow(*move, Ink.REFUSED) for move in pairwise(self.old_path) if move not in kept]

    def report(self, report: Report) -> Report:
        puzzle = self.puzzle
        barriers_left = f"{counted(self.left, 'barrier')} left"
        headline = f"{counted(self.moves, 'move')}, par {puzzle.par}, {barriers_left}"
        state = "Given up, so no stars" if self.gave_up else barriers_left
        card = Card(
            f"Detour {self.code.level} · {TIERS[self.code.level].summary}",
            f"{state} · code {self.code}",
            pips=(roadblock_swatch,) * self.left + (None,) * len(self.placed),
        )
        score = Score(self.code, self.moves, puzzle.goals, self.stars)
        task, blocks = self._words()
        return Report(headline, (card, score, *blocks), question=task)

    def _words(self) -> tuple[str, list[Block]]:
        """Return the panel's heading, and what goes under the score."""
        if self.is_won:
            onward = [PracticeButton.ANOTHER_BOARD]
            if not self.is_top_level:
                onward.insert(0, PracticeButton.NEXT_LEVEL)
            win = Win("Three stars! No detour here is longer than yours.")
            moral = Sentence(self._moral(), Tone.QUIET)
            return "You made par!", [win, Buttons("", tuple(onward)), moral]
        if self.gave_up and self.moves == self.puzzle.par:
            another = Buttons("", (PracticeButton.ANOTHER_BOARD,))
            return "A best answer", [another, Sentence(self._moral())]
        blocks = [Buttons("", tuple(DetourButton)), Sentence(self._news())]
        if not self.left:
            blocks.append(
                Sentence("That is short of par. Click an orange barrier to take it back.")
            )
        if self.session.answer.expanded and not self.refused:
            blocks.append(aside(HINT))
        return f"Make the {self.piece_name}'s path as long as you can", blocks

    def _news(self) -> str:
        """Say what the last click did."""
        piece = self.piece_name
        gain = len(self.path) - len(self.old_path)
        if self.refused:
            return f"A path must remain, and every path goes through {name_of(self.refused)}."
        if not self.placed:
            return START
        was_one_added = self.placed > self._old_placed
        if not was_one_added:
            return f"The shortest path has {counted(self.moves, 'move')} now."
        if gain:
            return f"The {piece} has to go round: {counted(gain, 'move')} more."
        paths = counted(self.session.answer.path_count or 0, "shortest path")
        if self.path == self.old_path:
            return f"No gain: this path doesn't land there. That leaves {paths}."
        return f"No gain yet: the {piece} took another path, just as short. That leaves {paths}."

    def _moral(self) -> str:
        puzzle = self.puzzle
        if puzzle.if_tempted == puzzle.par:
            return "BFS finds any way that is left, so a gain means blocking every shortest one."
        return (
            f"The best single barrier, {name_of(puzzle.tempting)}, is a trap: with it the most is "
            f"{puzzle.if_tempted} moves. A greedy choice can spoil the longest way round."
        )


KINDS["D"] = Kind("Detour", "detour", 3, TIERS, Detour)
