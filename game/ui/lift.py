"""How far the squares have been lifted off the board into the tree, or let down again."""

import math
from dataclasses import dataclass

from pygame import Rect

from game.state.playback import Playback

FLIGHT = 0.7  # seconds, for the whole tree
NEW_FLIGHT = 0.45  # for the squares that one step adds


@dataclass
class Lift:
    is_up: bool = False
    age: float = math.inf  # seconds since that changed
    left_from: Rect | None = None  # where the tree stood, for its way down

    def turn(self, is_up: bool, tree_area: Rect | None) -> None:
        if is_up != self.is_up:
            self.is_up, self.age, self.left_from = is_up, 0.0, tree_area

    def shares(self, playback: Playback, moves: bool) -> tuple[float, float]:
        """From 0 on the board to 1 in the tree: for all the nodes, and for the newest."""
        done = min(self.age / FLIGHT, 1) if moves else 1
        if not self.is_up:
            return 1 - done, 1
        flight = min(NEW_FLIGHT, 0.9 / playback.speed) if playback.playing else NEW_FLIGHT
        return done, min(playback.age / flight, 1) if moves and flight > 0.1 else 1

    def is_moving(self, playback: Playback) -> bool:
        return self.shares(playback, moves=True) != (self.is_up, 1)
