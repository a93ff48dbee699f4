"""An activity draws over a board by putting an `Overlay` in the scene."""

from collections.abc import Iterable
from enum import Enum, auto

from game.picture.motion import AnimatedDecoration, Motion
from game.picture.placement import Placement
from game.picture.shapes import Shape
from game.picture.style import Style
from game.runs.scene import Scene


class Depth(Enum):
    UNDER_ARROWS = auto()
    OVER_ARROWS = auto()
    OVER_PIECES = auto()


class Overlay(AnimatedDecoration):
    """Something drawn over the board. Override `shapes`; `choices.py` has a small example."""

    depth = Depth.UNDER_ARROWS

    def shapes(
        self, style: Style, placement: Placement, scene: Scene, motion: Motion
    ) -> Iterable[Shape]:
        return ()

    def partway(self, scene: Scene, motion: Motion) -> Scene:
        """Return the scene to draw under it at this point of its motion."""
        return scene


def overlays_of(scene: Scene) -> list[Overlay]:
    return [overlay for overlay in scene.overlays if isinstance(overlay, Overlay)]
