"""What a scene's overlays show."""

from game.activities.detour.overlays import Roadblocks
from game.activities.practice.overlays import Confetti, Trail
from game.picture.choices import Choices


def _find(scene, kind):
    return next((overlay for overlay in scene.overlays if isinstance(overlay, kind)), None)


def choices_in(scene):
    choices = _find(scene, Choices)
    return choices.digits if choices else {}


def route_in(scene):
    return _find(scene, Trail).route


def placed_in(scene):
    return sorted(_find(scene, Roadblocks).squares)


def shows_a_win(scene):
    return _find(scene, Confetti) is not None
