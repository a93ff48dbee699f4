"""What the games draw over the board: the student's route, and confetti."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from game.board import Square
from game.picture.arrows import move_arrows, path_shapes
from game.picture.fonts import Face, Font
from game.picture.motion import Motion
from game.picture.overlay import Depth, Overlay
from game.picture.placement import Placement
from game.picture.shapes import Shape
from game.picture.stamps import disc, icon, labelled_disc
from game.picture.style import Colour, Style, Theme
from game.picture.tiles import SMALLEST_NUMBER, label_of
from game.runs.scene import Arrow, Ink, Mark, Scene

CONFETTI_SECONDS = 2.0
SCRAPS = 70


@dataclass(frozen=True)
class Trail(Overlay):
    """The student's own route: an arrow for each move, and a dot for each stop."""

    route: tuple[Square, ...]
    ringed: Collection[Square] = ()  # these get no dot
    astray: int | None = None  # the move to draw as a mistake, counted from 1
    numbered: bool = False
    is_shortest: bool = False

    def shapes(
        self, style: Style, placement: Placement, scene: Scene, motion: Motion
    ) -> Iterator[Shape]:
        if len(self.route) < 2:
            return
        if not placement.detailed:
            yield from path_shapes(style, placement, np.array(self.route), Ink.WALKED)
            return
        moves = list(pairwise(self.route))
        if motion.hop is not None and scene.piece and scene.piece.came_from == self.route[-2]:
            moves.pop()  # the piece is still making it
        ink, colour = self._pen(style.theme, scene)
        arrows = []
        mistakes = []  # on top, or the move back from one would hide it
        for number, (start, end) in enumerate(moves, 1):
            if number == self.astray:
                mistakes.append(Arrow(start, end, Ink.MISTAKE))
            else:
                arrows.append(Arrow(start, end, ink))
        yield move_arrows(style, placement, arrows + mistakes)
        yield from self._stops(style, placement, scene, colour)

    def _pen(self, theme: Theme, scene: Scene) -> tuple[Ink, Colour]:
        if self.is_shortest:
            return Ink.BETTER, theme.right
        if scene.numbers:  # blue is then BFS's colour
            return Ink.WALKED, theme.text
        return Ink.MOVE, theme.accent

    def _stops(
        self, style: Style, placement: Placement, scene: Scene, usual: Colour
    ) -> Iterator[Shape]:
        """Draw plain dots until the end, so that the board's only numbers are keys to press."""
        theme = style.theme
        cell = placement.cell
        first_visits: dict[Square, int] = {}
        for step, square in enumerate(self.route):
            first_visits.setdefault(square, step)
        for square, step in first_visits.items():
            if not placement.shows(square) or self._has_something_on(scene, square):
                continue
            colour = theme.mistake if step == self.astray else usual
            if label_of(scene, square):  # BFS's number keeps its place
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
    """Stars and dots, thrown up from the foot of the view. They fall back out of it."""

    after_seconds: float  # it waits for the step's own motion

    depth = Depth.OVER_PIECES

    def _share_at(self, age_seconds: float) -> float:
        return (age_seconds - self.after_seconds) / CONFETTI_SECONDS

    def motion(self, usual: Motion, age_seconds: float) -> Motion:
        if 0 <= self._share_at(age_seconds) < 1:
            return replace(usual, overlay_seconds=age_seconds)
        return usual

    def shapes(
        self, style: Style, placement: Placement, scene: Scene, motion: Motion
    ) -> Iterator[Shape]:
        if motion.overlay_seconds is None:
            return
        share = self._share_at(motion.overlay_seconds)
        theme = style.theme
        colours = theme.frontier, theme.path, theme.frontier, theme.right, theme.placed
        dice = random.Random(0)  # every frame gets the same throws
        for number in range(SCRAPS):
            side = style.px(dice.choice((22, 32, 44)))
            drift = dice.uniform(-0.7, 0.7)
            height = dice.uniform(0.45, 1.1)
            delay = dice.random() / 4
            flown = (share - delay) / 0.75
            if 0 < flown < 1:
                colour = colours[number % len(colours)]
                scrap = icon("star", side, colour) if number % 3 else disc(side // 3, colour)
                rise = 4 * height * flown * (1 - flown)
                yield scrap.at(placement.view.at(0.5 + drift * flown**0.7, 1.05 - rise))
