"""What the games have in common: each is won or lost on one board."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from game.board import Board
from game.core.activity import Activity, Level
from game.runs.answer import Answer
from game.runs.report import Block, Report, Sentence, Tone
from game.runs.scene import LAYERS, Legend, LegendItem, Mark, Numbers, Scene

ANSWERED = "This board is answered. Press Try again or Another board."
NOT_READY = "Still getting the board ready."


@dataclass(frozen=True)
class Win(Sentence):
    """A sentence that the panel sets on a gold banner."""


@dataclass(frozen=True)
class Card(Block):
    """It names the game. Each pip is drawn as in a legend, and None is an empty place."""

    title: str
    detail: str
    pips: tuple[LegendItem | Mark | None, ...]


def solved(board: Board) -> Answer:
    """Search at a stroke, which only a small board allows."""
    answer = Answer(board)
    answer.finding.advance(math.inf)
    answer.close()
    return answer


def layers_of(answer: Answer) -> Scene:
    """Return BFS's numbers up to the flag's layer, which say why its answer is the least."""
    far = answer.search.distances
    last = answer.distance if answer.distance >= 0 else int(far.max())
    return Scene(answer.board, Numbers(far, far, last, new=0), legend=LAYERS)


def two_sides(board: Board) -> Scene:
    """Number the squares that the piece can reach, and tint those that can reach the flag."""
    back = Board(board.barriers, board.destination, board.source, board.moves.reversed())
    ours = f"{board.moves.piece.title()}'s side"
    legend: Legend = (LegendItem.VISITED, ours), (LegendItem.TINTED, "Flag's side")
    theirs = solved(back).search.distances >= 0
    return replace(layers_of(solved(board)), tinted=theirs, legend=legend)


class Challenge(Activity):
    """It starts with the search out of sight."""

    level = Level.VIEW
    needs_bfs = True
    edits_board = can_play = shows_moves = False
    # A round sets this to hear each verdict. It answers whether the round has been passed.
    on_result: Callable[[bool], bool] | None = None

    def begin(self) -> None:
        self.board = self.session.board
        self.won: bool | None = None
        self._passed_round = False
        self.playback.jump(0)

    @property
    def is_asking(self) -> bool:
        return self.won is None

    def _finish(self, won: bool) -> None:
        self.won = won
        self.playback.animate()
        if self.on_result:
            self._passed_round = self.on_result(won)

    def _picture(self, searched: Scene) -> Scene:
        return searched

    def scene(self, scene: Scene) -> Scene:
        is_bfs_playing = self.playback.position > 0
        has_confetti = bool(self.won) and self._passed_round and not is_bfs_playing
        return replace(self._picture(scene), is_won=has_confetti)

    def _verdict(self, headline: str, reason: str, *blocks: Block) -> Report:
        if self.won:
            return Report(headline, (Win(reason), *blocks), Tone.GOOD)
        return Report(headline, (Sentence(reason), *blocks), Tone.MISTAKE)
