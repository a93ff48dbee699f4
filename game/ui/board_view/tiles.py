"""Moved to game/picture/tiles.py."""

from pygame import Surface

from game.picture import tiles
from game.picture.style import Style
from game.picture.theme import DARK, LIGHT, Colour
from game.picture.tiles import Inlay, frontier_inlay, tinted_inlay
from game.ui.drawing.render import sprite_of

__all__ = ["Inlay", "frontier_inlay", "tinted_inlay"]


def open_tile(side: int, ground: Colour, inlay: Inlay | None, label: str, ink: Colour) -> Surface:
    return sprite_of(tiles.open_tile(Style(), side, ground, inlay, label, ink))


def barrier_tile(side: int, colour: Colour, hatch: Colour) -> Surface:
    return sprite_of(tiles.barrier_tile(Style(DARK if colour == DARK.barrier else LIGHT), side))
