"""The student moves the knight, and only at the flag learns whether BFS would have done better."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from game.activities.practice.challenge import Challenge, layers_of
from game.board import KNIGHT, Square, name_of
from game.board.board import counted
from game.core.report import Block, Buttons, Report, Sentence, Tone, aside
from game.core.scene import PIECES, Arrow, Ink, Legend, LegendItem, Mark, Scene, Tag, Walk
from game.core.wording import path_text

NOT_YET = "That would give the answer away. Reach the flag, or press There is no path."
OVER = "This try is over. Press Try again, or take the last move back."


LEGEND: Legend = (*PIECES, (LegendItem.CHOICE, "Legal jump, with its key"))


class Try(Challenge):
    """While it lasts, Undo and Redo are about moves, and leave the board alone."""

    can_play = True

    def begin(self) -> None:
        super().begin()
        self.route: tuple[Square, ...] = (self.board.source,)
        self.taken_back: list[Square] = []
        self.claims_no_path = False
        self._came_from: Square | None = None
        self._refused: tuple[Square, str] | None = None
        if self.knight == self.board.destination:
            self._finish(True)

    @property
    def knight(self) -> Square:
        return self.route[-1]

    @property
    def piece(self) -> Square | None:
        return self.knight if self.is_asking else None

    @property
    def moves(self) -> int:
        return len(self.route) - 1

    @property
    def choices(self) -> dict[Square, int]:
        """Each legal jump, with its number in move order."""
        targets = enumerate(self.board.moves.targets(self.knight), 1)
        return {target: number for number, target in targets if self.board.is_open(target)}

    @property
    def why_not_step(self) -> str:
        return NOT_YET if self.is_asking else ""

    @property
    def look(self) -> Hashable:
        return self.route, self.won, self._came_from, self._refused

    def press(self, square: Square) -> str:
        if not self.playback.ready:
            return "Still getting the board ready."
        if not self.is_asking:
            return OVER
        self._refused = None
        if square in self.choices:
            self.taken_back.clear()
            self._jump(square)
        elif square != self.knight:
            tag, sentence = self._why_illegal(square)
            self._refused = square, tag
            return sentence
        return ""

    def _why_illegal(self, square: Square) -> tuple[str, str]:
        """Return a word or two for the square, and a sentence."""
        if self.board.barriers[square]:
            return "barrier", f"{name_of(square)} is a barrier. A knight can't land on one."
        if square in KNIGHT.targets(self.knight):
            return (
                "goes left",
                "That jump goes left, and this board allows only moves to the right.",
            )
        rule = "a knight goes two squares one way and one the other"
        return "not a jump", f"{name_of(square)} is not one jump away: {rule}. Click a ring."

    def make_move(self, number: int) -> str:
        targets = self.board.moves.targets(self.knight)
        if not self.is_asking:
            return OVER
        if number > len(targets):
            return f"There are only {len(targets)} moves to the right."
        if not self.board.contains(targets[number - 1]):
            return f"Move {number} would leave the board."
        return self.press(targets[number - 1])

    def _jump(self, square: Square) -> None:
        self._hop_to((*self.route, square))
        if square == self.board.destination:
            self._finish(self.moves == self.answer.distance)

    def _hop_to(self, route: tuple[Square, ...]) -> None:
        self._came_from, self._refused, self.route = self.knight, None, route
        self._animate()

    def put_down(self) -> None:
        """The knight was carried to where it is, so it needn't hop there."""
        self._came_from = None

    def claim_no_path(self) -> None:
        if self.playback.ready and self.is_asking:
            self.claims_no_path, self._refused = True, None
            self._finish(self.answer.distance < 0)

    @property
    def why_not_undo(self) -> str:
        return "" if self.claims_no_path or self.moves else "No move to take back."

    def undo(self) -> None:
        self.playback.jump(0)
        self.won = None
        if self.claims_no_path:
            self.claims_no_path = False
        else:
            self.taken_back.append(self.knight)
            self._hop_to(self.route[:-1])

    @property
    def why_not_redo(self) -> str:
        return "" if self.taken_back and self.is_asking else "No move to make again."

    def redo(self) -> None:
        self._jump(self.taken_back.pop())

    @property
    def astray(self) -> int | None:
        """The first jump that left every shortest path, from 1."""
        answer = self.answer
        off = (n for n, square in enumerate(self.route) if not answer.is_on_a_path(square, n))
        return next(off, None) if answer.distance >= 0 else None

    def _better(self, jump: int) -> Square:
        """Return where that move could have gone, to stay on a shortest path."""
        answer, targets = self.answer, self.board.moves.targets(self.route[jump - 1])
        return next(target for target in targets if answer.is_on_a_path(target, jump))

    def scene(self, scene: Scene) -> Scene:
        if not self.is_asking:
            return self._last_scene(scene)
        walk = Walk(self.route, self._came_from)
        scene = Scene(self.board, walk=walk, choices=self.choices, legend=LEGEND)
        if self._refused is None:
            return scene
        square, reason = self._refused
        return replace(scene, marks={square: Mark.WRONG}, tags={square: Tag(reason, Tone.MISTAKE)})

    def _last_scene(self, searched: Scene) -> Scene:
        answer, astray = self.answer, self.astray
        walk = Walk(self.route, astray=astray, numbered=True, is_shortest=bool(self.won))
        if self.playback.position > 0:  # BFS is playing over the route
            return replace(searched, walk=walk)
        if answer.distance < 0:  # everything that BFS reaches
            return self.playback.run.scene(self.playback.run.last)
        scene = layers_of(answer)
        if self.claims_no_path:
            return replace(scene, path=answer.path)
        scene = replace(scene, walk=replace(walk, came_from=self._came_from))
        if astray is None:
            return scene
        start, wrong, better = self.route[astray - 1], self.route[astray], self._better(astray)
        return replace(
            scene,
            arrows=lambda region: [Arrow(start, better, Ink.BETTER)],
            marks={wrong: Mark.DAMAGE, better: Mark.RIGHT},
            tags={wrong: Tag("detour", Tone.MISTAKE), better: Tag("shorter", Tone.GOOD)},
        )

    def report(self, report: Report) -> Report:
        if self.is_asking:
            ask = "Reach the flag in as few moves as you can."
            how = "Click a ring, drag the knight, or press the key shown in a ring."
            blocks: tuple[Block, ...] = (
                Sentence(ask if self.choices else "The knight has no legal jump from here."),
                Buttons(f"{counted(self.moves, 'move')} so far", ("take_back", "no_path")),
                Sentence(how, Tone.QUIET, is_hint=True, optional=True),
            )
            if self.moves:
                blocks += (Sentence(path_text(np.array(self.route)), optional=True),)
            return Report("Your move", blocks)
        headline, reason = self._verdict()
        blocks = Sentence(reason), Buttons("", ("watch_bfs", "try_again"))
        if self.playback.position > 0:
            news = next(b for b in report.blocks if isinstance(b, Sentence))
            key = "Large numbers are BFS's distances. The small discs count your own moves."
            blocks += (replace(news, tone=Tone.GOOD), aside(key))
        elif (distance := self.answer.distance) > 0:
            link = (
                "Large numbers are BFS's layers: the fewest moves to each square. "
                f"The flag is in layer {distance:,}, so no route is shorter than that."
            )
            blocks += (aside(link),)
        return Report(headline, blocks, Tone.GOOD if self.won else Tone.MISTAKE)

    def _verdict(self) -> tuple[str, str]:
        answer = self.answer
        if self.claims_no_path and self.won:
            reached = counted(answer.search.reached(answer.search.depth), "square")
            return "No path; BFS agrees", f"BFS reaches {reached}, and the flag is not among them."
        if self.claims_no_path:
            reason = "There is a path. BFS says no only once it has tried every square in reach."
            return f"You said no path; BFS needs {answer.distance:,}", reason
        headline = f"You took {self.moves:,}; BFS needs {answer.distance:,}"
        if (jump := self.astray) is None:
            return headline, "You win: that is a shortest path. Nothing can beat it, not even BFS."
        start, wrong, better = map(name_of, (*self.route[jump - 1 : jump + 1], self._better(jump)))
        return headline, (
            f"Jump {jump:,}, from {start} to {wrong}, left every shortest path. "
            f"A jump to {better} would have stayed on one."
        )
