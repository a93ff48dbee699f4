"""What the games draw over the board: the student's path, and confetti."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from game.board import Square
from game.picture.arrows import move_arrows, path_shapes
from game.picture.fonts import Face, Font
from game.picture.graphics import disc, icon, labelled_disc
from game.picture.motion import Motion
from game.picture.overlay import Depth, Overlay
from game.picture.placement import Placement
from game.picture.shapes import Shape
from game.picture.style import Colour, Style
from game.picture.tiles import MIN_FONT_SIZE, label_of
from game.runs.scene import Arrow, ArrowKind, Mark, Scene

CONFETTI_SECONDS = 2.0
CONFETTI_PARTICLES = 70
FLIGHT_SHARE = 0.75  # Each particle is in the air for this share of the animation.


@dataclass(frozen=True)
class PlayerPath(Overlay):
    """Draws the student's own path, with an arrow for each move and a dot on each square."""

    path: tuple[Square, ...]
    ringed: Collection[Square] = ()  # Squares that already have a ring, and so get no dot.
    wrong_move: int | None = None  # The move to draw as a mistake, counted from 1.
    numbered: bool = False  # Whether each dot shows the number of its move.
    is_shortest: bool = False

    def shapes(
        self, style: Style, placement: Placement, scene: Scene, motion: Motion
    ) -> Iterator[Shape]:
        """Yield the arrows and then the dots. If the squares are tiny, yield only a line."""
        if len(self.path) < 2:
            return
        if not placement.has_large_squares:
            yield from path_shapes(style, placement, scene, np.array(self.path), ArrowKind.WALKED)
            return
        moves = list(pairwise(self.path))
        is_piece_moving = motion.move_share is not None
        if is_piece_moving and scene.piece and scene.piece.came_from == self.path[-2]:
            moves.pop()  # The piece is still making the last move, so that has no arrow yet.
        if self.is_shortest:
            kind, colour = ArrowKind.BETTER, style.theme.correct
        elif scene.numbers:  # BFS's distances are shown in the accent colour, so use another.
            kind, colour = ArrowKind.WALKED, style.theme.text
        else:
            kind, colour = ArrowKind.MOVE, style.theme.accent
        yield move_arrows(style, placement, scene, self._arrows(moves, kind))
        yield from self._dots(style, placement, scene, colour)

    def _arrows(self, moves: list[tuple[Square, Square]], usual_kind: ArrowKind) -> list[Arrow]:
        arrows = []
        mistakes = []  # Drawn last, so that no other arrow hides them.
        for number, (start, end) in enumerate(moves, 1):
            if number == self.wrong_move:
                mistakes.append(Arrow(start, end, ArrowKind.MISTAKE))
            else:
                arrows.append(Arrow(start, end, usual_kind))
        return arrows + mistakes

    def _dots(
        self, style: Style, placement: Placement, scene: Scene, usual_colour: Colour
    ) -> Iterator[Shape]:
        """Yield a dot for each square of the path that has no ring, tick, cross or piece on it.

        If the path is `numbered` and there is room, a dot shows the move that first reached it.
        """
        square_pixels = placement.square_px
        first_move_to: dict[Square, int] = {}
        for move, square in enumerate(self.path):
            first_move_to.setdefault(square, move)
        for square, move in first_move_to.items():
            if not placement.shows(square) or self._is_square_occupied(scene, square):
                continue
            colour = style.theme.mistake if move == self.wrong_move else usual_colour
            if label_of(scene, square):  # A distance is in the middle, so use the top left corner.
                diameter = round(square_pixels * 0.32)
                centre = placement.area(square).at(0.2, 0.2)
            else:
                diameter = round(square_pixels * 0.46)
                centre = placement.centre(square)
            text_share = 0.6 if move < 10 else 0.48  # Two digits need smaller text.
            font = Font(Face.BOLD, round(diameter * text_share))
            if self.numbered and font.size >= MIN_FONT_SIZE:
                yield labelled_disc(diameter, colour, str(move), font, style.theme.panel).at(centre)
            else:
                yield disc(round(square_pixels * 0.22), colour).at(centre)

    def _is_square_occupied(self, scene: Scene, square: Square) -> bool:
        has_sign = scene.marks.get(square) in (Mark.RIGHT, Mark.WRONG)
        return has_sign or square in self.ringed or square == scene.piece_square


@dataclass(frozen=True)
class Confetti(Overlay):
    """Draws stars and dots that are thrown up from the bottom of the view and fall back."""

    after_seconds: float  # A delay, so that the step's own animation can finish first.

    depth = Depth.OVER_PIECES

    def _progress_at(self, age_seconds: float) -> float:
        return (age_seconds - self.after_seconds) / CONFETTI_SECONDS

    def motion(self, usual: Motion, age_seconds: float) -> Motion:
        if 0 <= self._progress_at(age_seconds) < 1:
            return replace(usual, overlay_seconds=age_seconds)
        return usual

    def shapes(
        self, style: Style, placement: Placement, scene: Scene, motion: Motion
    ) -> Iterator[Shape]:
        """Yield each particle that is in the air now. Positions are shares of the view's size."""
        if motion.overlay_seconds is None:  # The animation is not running.
            return
        progress = self._progress_at(motion.overlay_seconds)
        theme = style.theme
        colours = theme.frontier, theme.path, theme.frontier, theme.correct, theme.placed
        dice = random.Random(0)  # A fixed seed gives the same flights in every frame.
        for number in range(CONFETTI_PARTICLES):
            size = style.px(dice.choice((22, 32, 44)))
            sideways = dice.uniform(-0.7, 0.7)
            height = dice.uniform(0.45, 1.1)
            delay = dice.random() * (1 - FLIGHT_SHARE)
            flown = (progress - delay) / FLIGHT_SHARE  # From 0 to 1 during its flight.
            if 0 < flown < 1:
                colour = colours[number % len(colours)]
                is_dot = number % 3 == 0
                particle = disc(size // 3, colour) if is_dot else icon("star", size, colour)
                rise = 4 * height * flown * (1 - flown)  # A parabola that peaks at `height`.
                x = 0.5 + sideways * flown**0.7  # It starts in the middle, and slows down.
                y = 1.05 - rise  # It starts just below the view.
                yield particle.at(placement.view.at(x, y))
