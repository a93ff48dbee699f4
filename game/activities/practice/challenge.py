"""What the games have in common: each is won or lost on one board."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import auto

from game.activities.practice.overlays import Confetti
from game.board import Board
from game.core.activity import Activity, Level
from game.picture.motion import HOP_SECONDS
from game.runs.answer import Answer
from game.runs.report import ActionName, Block, Report, Sentence, Tone
from game.runs.scene import LAYERS, Legend, LegendItem, Numbers, Scene, Sign

ANSWERED = "You have already answered. Press “Try again” or “Another board”."
NOT_READY = "The board is not ready yet. Please wait a moment."
NOT_WITH_MUD = (
    "In this game, every move must have the same cost. Remove the mud from the board to play."
)


class PracticeButton(ActionName):
    """The names of the actions in `plugin.py` that a report can show as buttons."""

    CHECK = auto()
    NEXT_LAYER = auto()
    SEE_ANSWER = auto()
    TAKE_BACK = auto()
    NO_PATH = auto()
    ENQUEUES_NONE = auto()
    TRY_AGAIN = auto()
    REVEAL = auto()
    PRACTICE = auto()
    ANOTHER_BOARD = auto()
    SKIP_BOARD = auto()
    NEW_ROUND = auto()
    NEXT_LEVEL = auto()


@dataclass(frozen=True)
class Win(Sentence):
    """A sentence that the panel shows on a gold banner."""


@dataclass(frozen=True)
class GameCard(Block):
    """The game's heading, with a row of icons for the progress. None draws an empty circle."""

    title: str
    detail: str
    icons: tuple[Sign | None, ...]


def solve_now(board: Board) -> Answer:
    """Run BFS to its end without yielding to the window. Use this only on a small board."""
    answer = Answer(board)
    answer.search_task.advance(math.inf)
    answer.close()
    return answer


def scene_of_layers(answer: Answer) -> Scene:
    """Return a scene with the distances up to the destination's layer."""
    distances = answer.search.distances
    last_layer = answer.distance
    if last_layer < 0:  # With no path, show all that BFS reaches.
        last_layer = int(distances.max())
    numbers = Numbers(distances, numbered_at=distances, now=last_layer, step_duration=0)
    return Scene(answer.board, numbers, legend=LAYERS)


def scene_of_two_sides(board: Board) -> Scene:
    """Number the squares that the piece can reach, and tint those that lead to the destination."""
    backwards = Board(board.barriers, board.destination, board.source, board.moves.reversed())
    reaches_destination = solve_now(backwards).search.distances >= 0
    legend: Legend = (
        (LegendItem.VISITED, f"The {board.moves.piece} can get here"),
        (LegendItem.TINTED, "Leads to the destination"),
    )
    return replace(scene_of_layers(solve_now(board)), tinted=reaches_destination, legend=legend)


class Challenge(Activity):
    """A question about one board. The search is hidden until the student has answered."""

    level = Level.VIEW
    needs_bfs = True
    edits_board = False
    can_play = False
    shows_moves = False
    # A round sets this. It is called with each result, and returns whether the round is passed.
    on_result: Callable[[bool], bool] | None = None

    def begin(self) -> None:
        self.board = self.session.board
        self.won: bool | None = None  # None until the student has answered.
        self._passed_round = False
        self.playback.jump(0)

    def why_not(self, board: Board) -> str:
        return NOT_WITH_MUD if board.has_mud else ""

    @property
    def is_asking(self) -> bool:
        return self.won is None

    def _finish(self, won: bool) -> None:
        self.won = won
        self.playback.animate()
        if self.on_result:
            self._passed_round = self.on_result(won)

    def _game_scene(self, bfs_scene: Scene) -> Scene:
        """Return what the game shows on the board, instead of what BFS would show."""
        return bfs_scene

    def scene(self, scene: Scene) -> Scene:
        scene = self._game_scene(scene)
        is_bfs_playing = self.playback.position > 0
        if self.won and self._passed_round and not is_bfs_playing:
            confetti = Confetti(after_seconds=HOP_SECONDS if scene.piece else 0)
            return replace(scene, overlays=(*scene.overlays, confetti))
        return scene

    def _verdict(self, headline: str, reason: str, *blocks: Block) -> Report:
        if self.won:
            return Report(headline, (Win(reason), *blocks), Tone.GOOD)
        return Report(headline, (Sentence(reason), *blocks), Tone.MISTAKE)
