"""The student moves the piece, and only at the flag learns whether BFS would have done better."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from game.activities.practice.challenge import NOT_READY, Challenge, PracticeButton, layers_of
from game.activities.practice.overlays import Trail
from game.board import KNIGHT, RIGHT, Square, counted, name_of
from game.picture.choices import Choices, choice_ring
from game.runs.answer import Answer
from game.runs.report import Block, Buttons, CommonButton, Report, Sentence, Tone, aside, path_text
from game.runs.scene import PIECES, Arrow, Ink, Legend, Mark, MovedPiece, Scene, Tag

NOT_YET = "That would give the answer away. Reach the flag, or press There is no path."
OVER = "This try is over. Press Try again, or take the last move back."
LEGEND: Legend = (*PIECES, (choice_ring, "Legal move, with its key"))


class Try(Challenge):
    """While it lasts, Undo and Redo are about moves, and leave the board alone."""

    can_play = True

    def begin(self) -> None:
        super().begin()
        self.route: tuple[Square, ...] = (self.board.source,)
        self.taken_back: list[Square] = []
        self.claims_no_path = False
        self._came_from: Square | None = None  # The piece hops in from there.
        self._refused: tuple[Square, str] | None = None  # An illegal move's square and its tag.
        if self.here == self.board.destination:
            self._finish(True)

    @property
    def answer(self) -> Answer:
        return self.session.answer

    @property
    def here(self) -> Square:
        return self.route[-1]

    @property
    def piece(self) -> Square | None:
        return self.here if self.is_asking else None

    @property
    def moves(self) -> int:
        return len(self.route) - 1

    @property
    def choices(self) -> dict[Square, int]:
        """Each legal move has its number in move order."""
        targets = enumerate(self.board.moves.targets(self.here), 1)
        return {target: number for number, target in targets if self.board.is_open(target)}

    @property
    def why_not_step(self) -> str:
        return NOT_YET if self.is_asking else ""

    @property
    def scene_key(self) -> Hashable:
        return self.route, self.won, self._came_from, self._refused

    def press(self, square: Square) -> str:
        if not self.playback.ready:
            return NOT_READY
        if not self.is_asking:
            return OVER
        self._refused = None
        if square in self.choices:
            self.taken_back.clear()
            self._move_to(square)
            return ""
        if square == self.here:
            piece = self.board.moves.piece
            return f"The {piece} is there already. Click a ring, or drag the {piece} to one."
        tag, sentence = self._why_illegal(square)
        self._refused = square, tag
        return sentence

    def _why_illegal(self, square: Square) -> tuple[str, str]:
        """Return a word or two for the square, and a sentence."""
        moves = self.board.moves
        name = name_of(square)
        if self.board.barriers[square]:
            return "barrier", f"{name} is a barrier. The {moves.piece} {moves.on_barriers}."
        if moves == RIGHT and square in KNIGHT.targets(self.here):
            return (
                "goes left",
                "That move goes left, and this board allows only moves to the right.",
            )
        rule = f"the {moves.piece} goes {moves.rule}"
        return "not a move", f"{name} is not one move away: {rule}. Click a ring."

    def make_move(self, number: int) -> str:
        targets = self.board.moves.targets(self.here)
        if not self.is_asking:
            return OVER
        if number > len(targets):
            return f"There are only {len(targets)} {self.board.moves.phrase}."
        if not self.board.contains(targets[number - 1]):
            return f"Move {number} would leave the board."
        return self.press(targets[number - 1])

    def _move_to(self, square: Square) -> None:
        self._hop_to((*self.route, square))
        if square == self.board.destination:
            self._finish(self.moves == self.answer.distance)

    def _hop_to(self, route: tuple[Square, ...]) -> None:
        self._came_from = self.here
        self._refused = None
        self.route = route
        self.playback.animate()

    def claim_no_path(self) -> None:
        if self.playback.ready and self.is_asking:
            self.claims_no_path = True
            self._refused = None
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
            self.taken_back.append(self.here)
            self._hop_to(self.route[:-1])

    @property
    def why_not_redo(self) -> str:
        return "" if self.taken_back and self.is_asking else "No move to make again."

    def redo(self) -> None:
        self._move_to(self.taken_back.pop())

    @property
    def astray(self) -> int | None:
        """The first move, counted from 1, that left every shortest path."""
        if self.answer.distance < 0:
            return None
        for move, square in enumerate(self.route):
            if not self.answer.is_on_a_path(square, move):
                return move
        return None

    def _wrong_turn(self, move: int) -> tuple[Square, Square, Square]:
        """Return where a move began, where it went, and where it could have gone instead."""
        start = self.route[move - 1]
        targets = self.board.moves.targets(start)
        better = next(target for target in targets if self.answer.is_on_a_path(target, move))
        return start, self.route[move], better

    def _picture(self, searched: Scene) -> Scene:
        if not self.is_asking:
            return self._last_scene(searched)
        piece = MovedPiece(self.here, self._came_from)
        overlays = Trail(self.route, ringed=self.choices), Choices(self.choices)
        scene = Scene(self.board, piece=piece, overlays=overlays, legend=LEGEND)
        if self._refused is None:
            return scene
        square, reason = self._refused
        return replace(scene, marks={square: Mark.WRONG}, tags={square: Tag(reason, Tone.MISTAKE)})

    def _last_scene(self, searched: Scene) -> Scene:
        answer = self.answer
        astray = self.astray
        trail = Trail(self.route, astray=astray, numbered=True, is_shortest=bool(self.won))
        if self.playback.position > 0:  # BFS is playing over the route.
            return replace(searched, piece=MovedPiece(self.here), overlays=(trail,))
        if answer.distance < 0:  # Show everything that BFS reaches.
            return self.playback.run.scene(self.playback.run.last)
        scene = layers_of(answer)
        if self.claims_no_path:
            return replace(scene, path=answer.path)
        scene = replace(scene, piece=MovedPiece(self.here, self._came_from), overlays=(trail,))
        if astray is None:
            return scene
        start, wrong, better = self._wrong_turn(astray)
        return replace(
            scene,
            arrows=lambda region: [Arrow(start, better, Ink.BETTER)],
            marks={wrong: Mark.DAMAGE, better: Mark.RIGHT},
            tags={wrong: Tag("detour", Tone.MISTAKE), better: Tag("shorter", Tone.GOOD)},
        )

    def report(self, report: Report) -> Report:
        if self.is_asking:
            return Report("Your move", self._question())
        blocks: list[Block] = [Buttons("", (CommonButton.WATCH_BFS, PracticeButton.TRY_AGAIN))]
        distance = self.answer.distance
        if self.playback.position > 0:  # BFS is playing over the route.
            news = next(block for block in report.blocks if isinstance(block, Sentence))
            key = "Large numbers are BFS's distances. The small discs count your own moves."
            blocks += [replace(news, tone=Tone.GOOD), aside(key)]
        elif distance > 0:
            link = (
                "Large numbers are BFS's layers: the fewest moves to each square. "
                f"The flag is in layer {distance:,}, so no route is shorter than that."
            )
            blocks.append(aside(link))
        headline, reason = self._outcome()
        return self._verdict(headline, reason, *blocks)

    def _question(self) -> tuple[Block, ...]:
        piece = self.board.moves.piece
        rule = self.board.moves.rule
        ask = "Reach the flag in as few moves as you can."
        if not self.choices:
            ask = f"The {piece} has no legal move from here."
        how = f"The {piece} goes {rule}. Click a ring, press its key, or drag the {piece}."
        blocks: list[Block] = [
            Sentence(ask),
            Buttons(
                f"{counted(self.moves, 'move')} so far",
                (PracticeButton.TAKE_BACK, PracticeButton.NO_PATH),
            ),
            Sentence(how, Tone.QUIET, is_hint=True, optional=True),
        ]
        if self.moves:
            blocks.append(Sentence(path_text(np.array(self.route)), optional=True))
        return tuple(blocks)

    def _outcome(self) -> tuple[str, str]:
        """Return the headline and the reason."""
        answer = self.answer
        if self.claims_no_path and self.won:
            reached = counted(answer.search.reached(answer.search.depth), "square")
            return "You win: no path!", f"BFS reaches {reached}, and the flag is not among them."
        if self.claims_no_path:
            reason = "There is a path. BFS says no only once it has tried every square in reach."
            return f"You said no path; BFS needs {answer.distance:,}", reason
        move = self.astray
        if move is None:
            reason = "That is a shortest path. Nothing can beat it, not even BFS."
            return f"You win in {counted(self.moves, 'move')}!", reason
        start, wrong, better = map(name_of, self._wrong_turn(move))
        reason = (
            f"Move {move:,}, from {start} to {wrong}, left every shortest path. "
            f"A move to {better} would have stayed on one."
        )
        return f"You took {self.moves:,}; BFS needs {answer.distance:,}", reason
