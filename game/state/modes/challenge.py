"""A mode that is won or lost."""

from collections.abc import Callable

from game.board import Board
from game.state.answer import Answer
from game.state.modes.mode import Mode
from game.state.playback import Playback
from game.state.scene import LAYERS, Numbers, Scene

ANSWERED = "This board is answered. Press Try again or Another board."


def layers_of(answer: Answer) -> Scene:
    """BFS's numbers up to the flag's layer, which say why its answer is the least."""
    far = answer.search.distances
    return Scene(answer.board, Numbers(far, far, answer.distance, new=0), legend=LAYERS)


class Challenge(Mode):
    """It starts with the search out of sight. `on_result` hears of every verdict."""

    def __init__(
        self, playback: Playback, on_result: Callable[[bool], None] = lambda won: None
    ) -> None:
        super().__init__(playback)
        self.won: bool | None = None
        self._on_result = on_result
        playback.jump(0)

    @property
    def board(self) -> Board:
        return self.playback.run.board

    @property
    def answer(self) -> Answer:
        return self.playback.run.answer

    @property
    def is_asking(self) -> bool:
        return self.won is None

    def _finish(self, won: bool) -> None:
        self.won = won
        self._on_result(won)

    def _animate(self) -> None:
        self.playback.age = 0.0

    def step_forward(self) -> None:
        if not self.why_not_step:
            super().step_forward()

    def step_back(self) -> bool:
        return not self.why_not_step and super().step_back()
