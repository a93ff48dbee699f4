"""What the games have in common: each is won or lost on one board."""

from collections.abc import Callable

from game.core.activity import Activity, Level
from game.core.answer import Answer
from game.core.scene import LAYERS, Numbers, Scene
from game.core.session import Session

ANSWERED = "This board is answered. Press Try again or Another board."


def layers_of(answer: Answer) -> Scene:
    """Return BFS's numbers up to the flag's layer, which say why its answer is the least."""
    far = answer.search.distances
    return Scene(answer.board, Numbers(far, far, answer.distance, new=0), legend=LAYERS)


class Challenge(Activity):
    """It starts with the search out of sight. `on_result` hears of every verdict."""

    level = Level.VIEW
    needs_bfs = True
    edits_board = can_play = shows_moves = False

    def __init__(
        self, session: Session, on_result: Callable[[bool], None] = lambda won: None
    ) -> None:
        super().__init__(session)
        self._on_result = on_result

    def begin(self) -> None:
        self.board = self.session.board
        self.won: bool | None = None
        self.playback.jump(0)

    @property
    def answer(self) -> Answer:
        return self.session.answer

    @property
    def is_asking(self) -> bool:
        return self.won is None

    def _finish(self, won: bool) -> None:
        self.won = won
        self._on_result(won)

    def _animate(self) -> None:
        self.playback.age = 0.0
