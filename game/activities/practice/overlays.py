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
from game.picture.tiles import SMALLEST_NUMBER, label_of
from game.runs.scene import Arrow, ArrowKind, Mark, Scene

CONFETTI_SECONDS = 2.0
CONFETTI_PIECES = 70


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
        if len(self.path) < 2:
            return
        if not placement.detailed:
            yield from path_shapes(style, placement, scene, np.array(self.path), ArrowKind.WALKED)
            return
        moves = list(pairwise(self.path))
        if motion.hop is not None and scene.piece and scene.piece.came_from == self.path[-2]:
            moves.pop()  # the piece is still making it
        if self.is_shortest:
            kind, colour = ArrowKind.BETTER, style.theme.right
        elif scene.numbers:  # The accent colour then belongs to BFS.
            kind, colour = ArrowKind.WALKED, style.theme.text
        else:
            kind, colour = ArrowKind.MOVE, style.theme.accent
        arrows = []
        mistakes = []  # Drawn last, so that a move back to the same square can't hide them.
        for number, (start, end) in enumerate(moves, 1):
            if number == self.wrong_move:
                mistakes.append(Arrow(start, end, ArrowKind.MISTAKE))
            else:
                arrows.append(Arrow(start, end, kind))
        yield move_arrows(style, placement, scene, arrows + mistakes)
        yield from self._dots(style, placement, scene, colour)

    def _dots(
        self, style: Style, placement: Placement, scene: Scene, usual: Colour
    ) -> Iterator[Shape]:
        """Draw a dot on each square of the path that has no ring, sign or piece on it."""
        theme = style.theme
        cell = placement.cell
        first_visits: dict[Square, int] = {}
        for step, square in enumerate(self.path):
            first_visits.setdefault(square, step)
        for square, step in first_visits.items():
            if not placement.shows(square) or self._has_something_on(scene, square):
                continue
            colour = theme.mistake if step == self.wrong_move else usual
            if label_of(scene, square):  # The distance keeps the middle of the square.
                side = round(cell * 0.32)
                at = placement.area(square).at(0.2, 0.2)
            else:
                side = round(cell * 0.46)
                at = placement.centre(square)
            font = Font(Face.BOLD, round(side * (0.6 if step < 10 else 0.48)))
            if self.numbered and font.size >= SMALLEST_NUMBER:
                yield labelled_disc(side, colour, str(step), font, theme.panel).at(at)
            else:
                yield disc(round(cell * 0.22), colour).at(at)

    def _has_something_on(self, scene: Scene, square: Square) -> bool:
        has_sign = scene.marks.get(square) in (Mark.RIGHT, Mark.WRONG)
        return has_sign or square in self.ringed or square == scene.knight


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
        if motion.overlay_seconds is None:
            return
        progress = self._progress_at(motion.overlay_seconds)
        theme = style.theme
        colours = theme.frontier, theme.path, theme.frontier, theme.right, theme.placed
        dice = random.Random(0)  # every frame gets the same throws
        for number in range(CONFETTI_PIECES):
            side = style.px(dice.choice((22, 32, 44)))
            drift = dice.uniform(-0.7, 0.7)
            height = dice.uniform(0.45, 1.1)
            delay = dice.random() / 4
            flown = (progress - delay) / 0.75  # From 0 to 1 during this piece's flight.
            if 0 < flown < 1:
                colour = colours[number % len(colours)]
                piece = icon("star", side, colour) if number % 3 else disc(side // 3, colour)
                rise = 4 * height * flown * (1 - flown)  # A parabola that peaks at `height`.
                yield piece.at(placement.view.at(0.5 + drift * flown**0.7, 1.05 - rise))
