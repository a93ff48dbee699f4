"""When the controls of a full-screen lesson are put away, and what brings them back."""

import math
from dataclasses import dataclass

from game.ui.controls import BOARD, Controls

PATIENCE = 2.5  # seconds that the controls stay after the pointer stops


@dataclass
class Presenter:
    _still_for: float = math.inf

    @property
    def is_idle(self) -> bool:
        return self._still_for >= PATIENCE

    def wake(self) -> None:
        self._still_for = 0

    def tick(self, controls: Controls, seconds: float) -> bool:
        """Returns whether the controls have just gone. They stay while one is pointed at."""
        target = controls.drawn.at(controls.pointer)
        if self.is_idle or (target and target.key != BOARD):
            return False
        self._still_for += seconds
        return self.is_idle

    def rest(self) -> None:
        """A press of the clicker says that the pointer has been put down."""
        self._still_for = math.inf
