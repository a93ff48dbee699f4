"""Draws one card of a queue. The card's main part, its face, shows a square's name.

A note, such as "layer 3", goes on a coloured band at the card's bottom or at its right.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.picture.fonts import Face, Font
from game.picture.graphics import cached_graphic
from game.picture.shades import layer_colour, text_colour_on
from game.picture.shapes import CENTRE, Area, Box, Graphic, Point, Shape, Text
from game.picture.style import Colour, Style, mix
from game.runs.queues import Card, Queue

NAME_SIZE = 23.4
NOTE_SIZE = 16
BAND_SHARE_OF_HEIGHT = 0.38  # for a band at the bottom
BAND_SHARE_OF_WIDTH = BAND_SHARE_OF_HEIGHT * 0.7  # for a band at the right
SMALLEST_READABLE_SCALE = 0.7


class _CardColours(NamedTuple):
    face: Colour
    band: Colour
    edge: Colour
    text: Colour


class CardPainter(NamedTuple):
    """Draws the cards of one queue, which all have the same size."""

    style: Style
    queue: Queue
    depth: int  # The layers' colours are spread over this many layers.
    width: int
    height: int
    has_band_at_right: bool  # If not, the band is at the bottom.

    def shapes(
        self,
        card: Card,
        centre: Point,
        scale: float = 1,
        is_outlined: bool = False,
        is_current: bool = False,
    ) -> Iterator[Shape]:
        """Yield a card and its text. `scale` is 1 for full size, and less while the card flies."""
        colours = self._colours(card, is_current)
        edge_width = 3.5 if is_current else 1
        if is_outlined:
            colours = colours._replace(edge=self.style.theme.text)
            edge_width = 3
        if not card.note:  # Hide the band, since there is nothing to write on it.
            colours = colours._replace(band=colours.face)
        width = round(self.width * scale)
        height = round(self.height * scale)
        area = Area.around(centre, width, height)
        # A search from the destination has rounder cards, to match its round squares on the board.
        radius = self.style.px((17 if self.queue.from_destination else 8) * scale)
        stroke = self.style.px(edge_width)
        blank_card = _blank(width, height, radius, colours, stroke, self.has_band_at_right)
        yield blank_card.at(area.centre)
        if scale >= SMALLEST_READABLE_SCALE:
            yield from self._texts(card, area, scale, colours)

    def _colours(self, card: Card, is_current: bool) -> _CardColours:
        """Return a card's colours. The band has the colour of the card's layer, if there is one."""
        theme = self.style.theme
        band = mix(theme.frontier, theme.panel, 0.5)
        if card.layer is not None:
            band = layer_colour(theme, card.layer, self.depth, self.queue.from_destination)
        if is_current:
            return _CardColours(face=band, band=band, edge=theme.accent, text=text_colour_on(band))
        if card.is_repeat:  # The square was enqueued before, which is a mistake.
            red = theme.mistake
            return _CardColours(face=red, band=band, edge=red, text=theme.on_accent)
        if not self.queue.is_search_running:
            # The search ended before dequeuing this card, so it is grey.
            return _CardColours(face=theme.panel, band=band, edge=theme.quiet, text=theme.quiet)
        face = theme.frontier
        return _CardColours(face=face, band=band, edge=theme.frontier_edge, text=theme.on_frontier)

    def _texts(self, card: Card, area: Area, scale: float, colours: _CardColours) -> Iterator[Text]:
        """Yield the card's name and its note. Each is shrunk to fit, with a small margin."""
        name_font = self.style.font(NAME_SIZE * scale, Face.SEMIBOLD)
        note_font = self.style.font(NOTE_SIZE * scale, Face.MEDIUM)
        note_colour = text_colour_on(colours.band)

        def fitted(text: str, at: Point, width: float, font: Font, colour: Colour) -> Text:
            return Text(text, at, self.style.ruler.shrunk_to_fit(text, font, width), colour, CENTRE)

        if not card.note:
            yield fitted(card.name, area.centre, area.w * 0.92, name_font, colours.text)
        elif self.has_band_at_right:
            band_width = area.w * BAND_SHARE_OF_WIDTH
            name_width = area.w * 0.94 - band_width
            name_at = area.at(across=(1 - BAND_SHARE_OF_WIDTH) / 2, down=0.5)
            note_at = area.at(across=1 - BAND_SHARE_OF_WIDTH / 2, down=0.5)
            number = card.note.split()[-1]  # The band is narrow, so "layer 3" becomes "3".
            yield fitted(card.name, name_at, name_width, name_font, colours.text)
            yield fitted(number, note_at, band_width * 0.9, note_font, note_colour)
        else:  # The name is above the note.
            width = area.w * 0.94
            yield fitted(card.name, area.at(across=0.5, down=0.32), width, name_font, colours.text)
            yield fitted(card.note, area.at(across=0.5, down=0.785), width, note_font, note_colour)


@cached_graphic
def _blank(
    width: int, height: int, radius: int, colours: _CardColours, stroke: int, band_at_right: bool
) -> Graphic:
    """Return a card with no text."""
    whole = Area(0, 0, width, height)
    # Fill the card with the band's colour, and paint the face over most of it. The face is two
    # boxes: a rounded one for the card's corners, and a square one for a straight edge at the band.
    if band_at_right:
        rounded_box = whole._replace(w=round(width * (1 - BAND_SHARE_OF_WIDTH)))
        square_box = rounded_box._replace(x=radius, w=rounded_box.w - radius)
    else:
        rounded_box = whole._replace(h=round(height * (1 - BAND_SHARE_OF_HEIGHT)))
        square_box = rounded_box._replace(y=radius, h=rounded_box.h - radius)
    shapes = [
        Box(whole, colours.band, radius),
        Box(rounded_box, colours.face, radius),
        Box(square_box, colours.face),
        Box(whole, radius=radius, edge=colours.edge, stroke=stroke),
    ]
    return Graphic(width, height, shapes)
