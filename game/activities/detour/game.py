"""The rules of Detour, and what it shows after each click."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import auto
from itertools import pairwise

import numpy as np

from game.activities.detour.overlays import (
    RETRACE_SECONDS,
    WAVE_SECONDS,
    PlayerBarriers,
    QuickWave,
    old_path_swatch,
    player_barrier_swatch,
)
from game.activities.detour.puzzles import LEVELS, puzzle_for
from game.activities.practice.challenge import (
    GameCard,
    PracticeButton,
    Win,
    scene_of_layers,
    scene_of_two_sides,
    solve_now,
)
from game.activities.practice.codes import KINDS, GameKind, PuzzleCode, Series
from game.activities.practice.overlays import Confetti
from game.board import Board, Square, counted, edits, name_of
from game.core.session import Session
from game.picture.overlay import Overlay
from game.runs.report import ActionName, Block, Buttons, Report, Sentence, Tone, aside
from game.runs.scene import Arrow, ArrowKind, Legend, LegendItem, Mark, Scene

STARS = (1, 2, 3)
BARRIERS: Legend = ((player_barrier_swatch, "Your barrier"), (LegendItem.BARRIER, "Fixed barrier"))
START = (
    "Click a square to put a barrier on it. You must leave at least one path to the destination."
)
HINT = (
    "Each pink square is on a shortest path. "
    "The path gets longer only when you have blocked all the shortest paths."
)


class DetourButton(ActionName):
    """The actions of `plugin.py` that are offered until the game is won."""

    HINT = auto()
    HEAD_START = auto()
    START_AGAIN = auto()
    GIVE_UP = auto()
    OTHER_BOARD = auto()


@dataclass(frozen=True)
class Score(Block):
    code: PuzzleCode
    moves: int
    goals: tuple[int, ...]  # The moves that earn each star.
    stars: int


def stars_key(code: PuzzleCode, stars: int) -> str:
    return f"{code.level_key} stars {stars}"


def best_stars(code: PuzzleCode, earned: Collection[str]) -> int:
    return max((stars for stars in STARS if stars_key(code, stars) in earned), default=0)


class Detour(Series):
    """The game Detour: the player places barriers to make the shortest path as long as possible.

    `placed` holds the player's barriers, `path` is a shortest path around them, and `distance` is
    its length. `refused_square` was just clicked, but a barrier there would leave no path.
    The barriers are edits to the board, so Undo and Copy work.
    """

    why_not_step = "In this game, the search runs automatically after each click."
    is_asking = True

    def __init__(self, session: Session, code: PuzzleCode) -> None:
        self.puzzle = puzzle_for(code.level, code.dice())
        super().__init__(session, code, self.puzzle.board)
        self.gave_up = False
        self._head_start: Square | None = None  # The barrier that Head start gave.
        self.path: list[Square] = []
        self.placed: set[Square] = set()

    def begin(self) -> None:
        """Solve the board after a change, and keep the old path and barriers for comparison."""
        self.session.work(deadline=math.inf)
        while path_counting := self.session.answer.extra_task():
            path_counting.advance(deadline=math.inf)
        self.old_path = self.path
        self.path = [(row, col) for row, col in self.session.answer.path.tolist()]
        self._old_placed = self.placed
        added = np.argwhere(self.session.board.barriers & ~self.puzzle.board.barriers)
        self.placed = {(row, col) for row, col in added.tolist()}
        self.refused_square: Square | None = None
        self.playback.animate()

    @property
    def distance(self) -> int:
        return len(self.path) - 1

    @property
    def barriers_left(self) -> int:
        return self.puzzle.barrier_count - len(self.placed)

    @property
    def stars(self) -> int:
        if self.gave_up:
            return 0
        return len([goal for goal in self.puzzle.goals if self.distance >= goal])

    @property
    def is_won(self) -> bool:
        return self.stars == STARS[-1]

    @property
    def achievement(self) -> str:
        return stars_key(self.puzzle_code, self.stars) if self.stars else ""

    def _board_with(self, barriers: Collection[Square]) -> Board:
        strokes = [(square, square) for square in barriers]  # Each starts and ends on one square.
        return edits.painted(self.puzzle.board, strokes, barrier=True)

    def set_barriers(self, barriers: Collection[Square]) -> None:
        if set(barriers) != self.placed:
            self.session.play_on(self._board_with(barriers))
        self.refused_square = None

    @property
    def _shows_hint(self) -> bool:
        return self.session.answer.shows_details

    def toggle_hint(self) -> None:
        answer = self.session.answer
        answer.shows_details = not answer.shows_details
        self.refused_square = None

    def head_start(self) -> str:
        """Replace the player's barriers with one barrier of the best answer. Return a message.

        It is the same barrier each time, so that asking again reveals no more of the answer.
        """
        if self._head_start is None:
            best = self.puzzle.best_barriers
            self._head_start = next(square for square in best if square not in self.placed)
        name = name_of(self._head_start)
        if self._head_start in self.placed:
            return (
                "The button “Head start” places only one barrier for you, and that barrier is "
                f"already at {name}."
            )
        self.set_barriers([self._head_start])
        # The panel comments on any barrier that is not in `_old_placed`. It must skip this one.
        self._old_placed = self.placed
        return (
            f"The board has been reset, and one barrier of the best answer is now at {name}. "
            "You may have to place your other barriers before the path gets longer."
        )

    def start_again(self) -> str:
        had_barriers = bool(self.placed)
        self.set_barriers([])
        return "" if had_barriers else "You have not placed any barriers yet."

    def give_up(self) -> None:
        self.gave_up = True
        self.set_barriers(self.puzzle.best_barriers)

    def press(self, square: Square) -> str:
        """Place or take back a barrier on the clicked square. Return a message, or ""."""
        board = self.puzzle.board
        self.refused_square = None
        if board.barriers[square]:
            return "That barrier is part of the puzzle. You can move only the orange barriers."
        if square in (board.source, board.destination):
            return "A barrier can't go on the source or the destination."
        if self.barriers_left == 0 and square not in self.placed:
            return "You have no barriers left. Click an orange barrier to remove it."
        wanted = self.placed ^ {square}  # A second click takes a barrier back.
        if solve_now(self._board_with(wanted)).distance < 0:  # No path would be left.
            self.refused_square = square
            self.playback.animate()  # Start the animation that shows the refusal.
        else:
            self.set_barriers(wanted)
        return ""

    def remark_on(self, square: Square) -> str:
        return "a fixed barrier" if self.puzzle.board.barriers[square] else ""

    def scene(self, scene: Scene) -> Scene:
        refused = self.refused_square
        scene = self._scene_of_refusal(refused) if refused else self._scene_of_new_path()
        overlays: list[Overlay] = [PlayerBarriers(frozenset(self.placed)), QuickWave()]
        if self.is_won and not refused:
            overlays.append(Confetti(after_seconds=WAVE_SECONDS + RETRACE_SECONDS))
        return replace(scene, overlays=tuple(overlays), legend=BARRIERS + scene.legend)

    def _scene_of_refusal(self, square: Square) -> Scene:
        """Show that a barrier on this square would cut the board into two sides."""
        arrows = [Arrow(*move, ArrowKind.PATH) for move in pairwise(self.path) if square in move]
        return replace(
            scene_of_two_sides(self._board_with({*self.placed, square})),
            board=self.session.board,
            arrows_in=lambda region: arrows,
            marks={square: Mark.WRONG},
        )

    def _scene_of_new_path(self) -> Scene:
        """Show the new path, with dashes on the old path's moves that it no longer uses."""
        answer = self.session.answer
        scene = answer.added_to(scene_of_layers(answer))
        legend = [scene.legend[-1]]  # Keep only the entry that explains the squares' colour.
        dashes = self._dashes_on_old_path()
        if dashes:
            legend.append((old_path_swatch, "Previous path"))
        # This also removes the hint's arrows, which are too many to read on these boards.
        return replace(scene, arrows_in=lambda region: dashes, legend=tuple(legend))

    def _dashes_on_old_path(self) -> list[Arrow]:
        if self.distance == self.puzzle.max_distance or self._shows_hint:
            return []
        new_moves = set(pairwise(self.path))
        lost_moves = [move for move in pairwise(self.old_path) if move not in new_moves]
        return [Arrow(start, end, ArrowKind.REFUSED) for start, end in lost_moves]

    def report(self, report: Report) -> Report:
        """Return what the panel says: the level's heading, the score, and what to do next."""
        puzzle = self.puzzle
        barriers_left = f"{counted(self.barriers_left, 'barrier')} left"
        moves = counted(self.distance, "move")
        headline = f"{moves}, best possible {puzzle.max_distance}, {barriers_left}"
        state = "You gave up, so no stars" if self.gave_up else barriers_left
        # There is an icon for each barrier that is left, and an empty circle for each one placed.
        icons = (player_barrier_swatch,) * self.barriers_left + (None,) * len(self.placed)
        level = self.puzzle_code.level
        title = f"Detour {level} · {LEVELS[level].summary}"
        card = GameCard(title, f"{state} · code {self.puzzle_code}", icons)
        score = Score(self.puzzle_code, self.distance, puzzle.goals, self.stars)
        heading, blocks = self._heading_and_blocks()
        return Report(headline, (card, score, *blocks), question=heading)

    def _heading_and_blocks(self) -> tuple[str, list[Block]]:
        """Return the panel's heading, and what goes under the score."""
        if self.is_won:
            buttons = [PracticeButton.ANOTHER_BOARD]
            if not self.is_top_level:
                buttons.insert(0, PracticeButton.NEXT_LEVEL)
            win = Win("Three stars! You made the shortest path as long as possible.")
            lesson = Sentence(self._explanation(), Tone.QUIET)
            return "You found the best answer!", [win, Buttons("", tuple(buttons)), lesson]
        is_best_on_board = self.distance == self.puzzle.max_distance
        if self.gave_up and is_best_on_board:  # Giving up places the best barriers.
            another = Buttons("", (PracticeButton.ANOTHER_BOARD,))
            return "Here is a best answer", [another, Sentence(self._explanation())]
        blocks = [Buttons("", tuple(DetourButton)), Sentence(self._effect_of_last_click())]
        if self.barriers_left == 0:
            advice = (
                "Your barriers can make the shortest path even longer. "
                "Click an orange barrier to remove it."
            )
            blocks.append(Sentence(advice))
        if self._shows_hint and not self.refused_square:
            blocks.append(aside(HINT))
        return "Make the shortest path as long as you can", blocks

    def _effect_of_last_click(self) -> str:
        if self.refused_square:
            name = name_of(self.refused_square)
            return f"You can't block {name}, because then there would be no path."
        if not self.placed:
            return START
        if self.placed > self._old_placed:  # For sets, > means "has all, and more".
            return self._effect_of_new_barrier()
        return f"The shortest path now has {counted(self.distance, 'move')}."

    def _effect_of_new_barrier(self) -> str:
        piece = self.puzzle.board.moves.piece
        extra_moves = len(self.path) - len(self.old_path)
        if extra_moves != 0:
            return f"Good! The {piece} now needs {counted(extra_moves, 'more move')}."
        paths = counted(self.session.answer.path_count or 0, "path")
        paths_left = f"The board still has {paths} with the same number of moves."
        if self.path == self.old_path:
            return f"That barrier does not block the path that you see. {paths_left}"
        return f"The {piece} found another path that is just as short. {paths_left}"

    def _explanation(self) -> str:
        """Say what this puzzle teaches. The greedy choice is the best place for one barrier."""
        puzzle = self.puzzle
        if puzzle.max_distance_if_greedy == puzzle.max_distance:
            return (
                "If even one shortest path is still open, BFS finds it. To make the path longer, "
                "you must block all the shortest paths."
            )
        return (
            f"If you had only one barrier, {name_of(puzzle.greedy_choice)} would be the best "
            "place for it. But you have several barriers. If you put one of them on that square, "
            f"the path can have at most {puzzle.max_distance_if_greedy} moves. If you choose "
            f"other squares, the path can have {puzzle.max_distance} moves."
        )


KINDS["D"] = GameKind("Detour", "detour", digit=3, levels=LEVELS, series=Detour)
