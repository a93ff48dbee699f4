"""What a scene's overlays show."""

from game.activities.detour.overlays import PlayerBarriers
from game.activities.practice.overlays import Confetti, PlayerPath
from game.picture.choices import Choices


def _find(scene, kind):
    return next((overlay for overlay in scene.overlays if isinstance(overlay, kind)), None)


def choices_in(scene):
    choices = _find(scene, Choices)
    return choices.digits if choices else {}


def path_in(scene):
    return _find(scene, PlayerPath).path


def placed_in(scene):
    return sorted(_find(scene, PlayerBarriers).squares)


def shows_a_win(scene):
    return _find(scene, Confetti) is not None
