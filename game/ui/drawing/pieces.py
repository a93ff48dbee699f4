"""The knight, the flag and the program's icon."""

import pygame
from pygame import Surface

from game.picture.theme import LIGHT, Colour, Theme
from game.ui.drawing.cache import cached
from game.ui.drawing.sprites import Point, blank, disc, drawn_large, rounded
from game.ui.drawing.text import Face, Font, rendered


def put_centred(surface: Surface, sprite: Surface, centre: Point | None = None) -> None:
    x, y = centre or (surface.get_width() / 2, surface.get_height() / 2)
    surface.blit(sprite, (round(x - sprite.get_width() / 2), round(y - sprite.get_height() / 2)))


@cached
def knight(side: int, colour: Colour) -> Surface:
    glyph = rendered("♞", Font(Face.SYMBOLS, 256 if side > 60 else 96), colour)
    glyph = glyph.subsurface(glyph.get_bounding_rect())
    height = max(1, round(side * 0.7))
    size = max(1, round(glyph.get_width() * height / glyph.get_height())), height
    sprite = blank((side, side))
    put_centred(sprite, pygame.transform.smoothscale(glyph, size))
    return sprite


@cached
def flag(side: int, pole: Colour, cloth: Colour) -> Surface:
    def scaled(*points: Point) -> list[list[Point]]:
        return [[(x * side, y * side) for x, y in points]]

    sprite = drawn_large((side, side), cloth, scaled((0.33, 0.19), (0.8, 0.36), (0.33, 0.53)))
    stick = scaled((0.32, 0.2), (0.32, 0.8))
    sprite.blit(drawn_large((side, side), pole, (), stick, max(1.6, side * 0.055)), (0, 0))
    return sprite


def piece(endpoint: str, side: int, theme: Theme) -> Surface:
    return knight(side, theme.text) if endpoint == "source" else flag(side, theme.text, theme.path)


@cached
def badge(endpoint: str, side: int, theme: Theme) -> Surface:
    """A piece on a disc, for when its square is too small or out of sight."""
    sprite = disc(side, theme.panel).copy()
    sprite.blit(disc(side, theme.text, max(1.2, side / 18)), (0, 0))
    put_centred(sprite, piece(endpoint, round(side * 0.86), theme))
    return sprite


def program_icon() -> Surface:
    sprite = rounded((64, 64), 14, LIGHT.frontier).copy()
    put_centred(sprite, knight(68, LIGHT.text))
    return sprite
