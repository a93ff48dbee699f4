"""What the clicker remembers of one stay on a lesson, so that it can go back exactly."""

from dataclasses import dataclass
from typing import NamedTuple

from game.board import Board
from game.state.history import History
from game.state.modes.mode import Mode
from game.state.view_options import ViewOptions


@dataclass
class Visit:
    skipped_from: int | None = None  # where the run was playing when a press went to its end
    given_up: tuple[Board, Mode] | None = None  # a challenge that a press went past
    came_from: "Bookmark | None" = None


class Bookmark(NamedTuple):
    """A lesson as it was left, at its end."""

    history: History
    view: ViewOptions
    mode: Mode
    expanded: bool
    by_hand: bool
    visit: Visit
