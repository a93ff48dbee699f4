"""Reads a picture's plain shapes back, as an eye would: what is on which square."""

from game.picture.board import board_shapes
from game.picture.placement import Placement
from game.picture.shapes import Area, Box, Lines, Polygon, Symbol, Text, plain_shapes
from game.picture.style import Style


class Drawn:
    def __init__(self, scene, cell=60, style=None, **view):
        rows, cols = scene.board.shape
        self.scene = scene
        self.placement = Placement.fitted(
            Area(60, 40, cols * cell, rows * cell), (rows, cols), **view
        )
        self.shapes = board_shapes(style or Style(), self.placement, scene)

    def of(self, kind, point_of):
        """Each shape of this kind, with the square that its telling point is on."""
        return [
            (self.placement.square_at((point[0] + x, point[1] + y)), shape)
            for shape, (x, y) in plain_shapes(self.shapes)
            if isinstance(shape, kind) and (point := point_of(shape))
        ]

    def texts(self):
        return self.of(Text, lambda text: text.at)

    def labels(self):
        """The topmost text on each square."""
        return {at: text.text for at, text in self.texts() if self.scene.board.contains(at)}

    def boxes(self, square):
        return [box for at, box in self.of(Box, lambda box: box.area.centre) if at == square]

    def lines(self, square):
        return [
            line for at, line in self.of(Lines, lambda line: line.strokes[0][0]) if at == square
        ]

    def knights(self):
        return [at for at, _ in self.of(Symbol, lambda symbol: symbol.centre)]

    def flags(self):
        found = self.of(Polygon, lambda polygon: polygon.points[0])
        poles = self.of(
            Lines, lambda line: len({x for x, _ in line.strokes[0]}) == 1 and line.strokes[0][0]
        )
        return [at for at, _ in poles if at in dict(found)]

    def arrows(self, colour):
        """From the square of each tail to the square of its tip."""
        tails = self.of(Lines, lambda line: line.colour == colour and line.strokes[0][0])
        tips = self.of(Polygon, lambda head: head.colour == colour and head.points[0])
        return [(tail, tip) for (tail, _), (tip, _) in zip(tails, tips, strict=True)]
