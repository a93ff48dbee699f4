"""What all modes have in common, and the plainest of them."""

from collections.abc import Hashable

from game.board import Square
from game.state.playback import Playback
from game.state.report import Report
from game.state.scene import Scene


class Mode:
    """Unless a mode says otherwise, it shows the run as it is and steps through it.

    A mode lasts for one board. `scene` and `report` are asked only once playback is ready.
    """

    edits_board = False  # if so, presses go to the tool in hand and not to `press`
    can_play = False  # or else Play leaves this mode first

    def __init__(self, playback: Playback) -> None:
        self.playback = playback

    @property
    def is_asking(self) -> bool:
        """Whether a question is open, so that nothing may hint at its answer."""
        return False

    @property
    def why_not_step(self) -> str:
        """A reason keeps the search out of sight: no playing, stepping, or picture of its steps."""
        return ""

    @property
    def look(self) -> Hashable:
        """Changes whenever `scene` would, at the same position of playback."""
        return None

    def scene(self) -> Scene:
        return self.playback.run.scene(self.playback.position)

    def report(self) -> Report:
        return self.playback.run.report(self.playback.position)

    def press(self, square: Square) -> str:
        """Returns what to tell the user, if anything."""
        return ""

    def remark_on(self, square: Square) -> str:
        """What to add to the name of a square that is pointed at."""
        return ""

    def step_forward(self) -> None:
        self.playback.step(1)

    def step_back(self) -> bool:
        """Undo `step_forward`. Returns False at the start, where there is nothing to undo."""
        at_start = self.playback.position == 0
        self.playback.step(-1)
        return not at_start

    def leave(self) -> None:
        """Called when the user turns to another mode on the same board."""


class Edit(Mode):
    edits_board = can_play = True

    def remark_on(self, square: Square) -> str:
        playback = self.playback
        return playback.run.remark_on(playback.position, square) if playback.ready else ""
