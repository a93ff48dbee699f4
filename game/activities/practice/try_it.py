"""The student moves the piece to the destination, and then learns whether the path was shortest."""

from dataclasses import replace

import numpy as np

from game.activities.practice.challenge import NOT_READY, Challenge, PracticeButton, scene_of_layers
from game.activities.practice.overlays import PlayerPath
from game.board import KNIGHT, RIGHT, Square, counted, name_of
from game.picture.choices import NO_DIGIT, Choices, choice_ring
from game.runs.answer import Answer
from game.runs.report import Block, Buttons, CommonButton, Report, Sentence, Tone, aside, path_text
from game.runs.scene import PIECES, Arrow, ArrowKind, Legend, Mark, MovedPiece, Scene, Tag

NOT_YET = (
    "The search is hidden, because it would show you the answer. "
    "First reach the destination, or press “There is no path”."
)
OVER = "This game is over. Press “Try again”, or undo your last move."
LEGEND: Legend = (*PIECES, (choice_ring, "Legal move"))


class Try(Challenge):
    """The game Try it. While it lasts, Undo and Redo apply to the moves and not to the board.

    `path` is the student's path so far. `answer.distance` is what BFS finds, or -1 for no path.
    The game `is_asking` until the student reaches the destination or claims that there is no path.
    """

    can_play = True
    # A digit on a square looks like a distance, so only a player who uses the keys sees them.
    _shows_move_numbers = False

    def begin(self) -> None:
        super().begin()
        self.path: tuple[Square, ...] = (self.board.source,)
        self.undone: list[Square] = []
        self.claims_no_path = False
        self._came_from: Square | None = None  # The piece hops in from there.
        self._refused: tuple[Square, str] | None = None  # An illegal move's square and its tag.
        if self.here == self.board.destination:
            self._finish(won=True)

    @property
    def answer(self) -> Answer:
        return self.session.answer

    @property
    def here(self) -> Square:
        return self.path[-1]

    @property
    def piece(self) -> Square | None:
        return self.here if self.is_asking else None

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @property
    def legal_moves(self) -> dict[Square, int]:
        """The squares that the piece can move to, each with the number of its move."""
        targets = enumerate(self.board.moves.targets(self.here), 1)
        return {target: number for number, target in targets if self.board.is_open(target)}

    @property
    def why_not_step(self) -> str:
        return NOT_YET if self.is_asking else ""

    def press(self, square: Square) -> str:
        """Move the piece to the clicked square and return "", or return why it can't go there."""
        if not self.playback.is_ready:  # BFS has not solved the board yet.
            return NOT_READY
        if not self.is_asking:
            return OVER
        self._refused = None
        if square in self.legal_moves:
            self.undone.clear()  # After a new move, there is nothing to redo.
            self._move_to(square)
            return ""
        if square == self.here:
            piece = self.board.moves.piece
            return f"The {piece} is already there. Click a square that has a ring."
        tag, sentence = self._why_illegal(square)
        self._refused = square, tag  # The board marks this square until the next click.
        return sentence

    def _why_illegal(self, square: Square) -> tuple[str, str]:
        """Return a short tag to show on the square, and a sentence that explains it."""
        moves = self.board.moves
        name = name_of(square)
        if self.board.barriers[square]:
            return "barrier", f"{name} is a barrier. The {moves.piece} {moves.on_barriers}."
        if moves == RIGHT and square in KNIGHT.targets(self.here):
            sentence = "That move goes left, and this board allows only moves to the right."
            return "goes left", sentence
        return "not a move", f"{name} is not one move away. The {moves.piece} moves {moves.rule}."

    def make_move(self, number: int) -> str:
        """Make the move with this number, counted from 1, or return why that is not possible."""
        self._shows_move_numbers = True  # The student uses the number keys, so label the moves.
        targets = self.board.moves.targets(self.here)
        if not self.is_asking:
            return OVER
        if number > len(targets):
            return (
                f"Each number key makes one move, and there are only {len(targets)} "
                f"{self.board.moves.phrase}. Press a number from 1 to {len(targets)}."
            )
        if not self.board.contains(targets[number - 1]):
            return f"Move {number} would leave the board."
        return self.press(targets[number - 1])

    def _move_to(self, square: Square) -> None:
        self._move_along((*self.path, square))
        if square == self.board.destination:
            self._finish(won=self.moves == self.answer.distance)

    def _move_along(self, path: tuple[Square, ...]) -> None:
        self._came_from = self.here
        self._refused = None
        self.path = path
        self.playback.animate()

    def claim_no_path(self) -> None:
        if self.playback.is_ready and self.is_asking:
            self.claims_no_path = True
            self._refused = None
            self._finish(won=self.answer.distance < 0)

    @property
    def why_not_undo(self) -> str:
        return "" if self.claims_no_path or self.moves else "There is no move to undo."

    def undo(self) -> None:
        self.playback.jump(0)
        self.won = None
        if self.claims_no_path:
            self.claims_no_path = False
        else:
            self.undone.append(self.here)
            self._move_along(self.path[:-1])

    @property
    def why_not_redo(self) -> str:
        return "" if self.undone and self.is_asking else "There is no move to redo."

    def redo(self) -> None:
        self._move_to(self.undone.pop())

    @property
    def wrong_move(self) -> int | None:
        """The number of the first move that is not part of any shortest path, counted from 1."""
        if self.answer.distance < 0:
            return None
        for move, square in enumerate(self.path):
            if not self.answer.is_on_a_path(square, move):
                return move
        return None

    def _wrong_turn(self, move: int) -> tuple[Square, Square, Square]:
        """Return where a move began, where it went, and where it could have gone instead."""
        start = self.path[move - 1]
        targets = self.board.moves.targets(start)
        better = next(target for target in targets if self.answer.is_on_a_path(target, move))
        return start, self.path[move], better

    def _game_scene(self, bfs_scene: Scene) -> Scene:
        if not self.is_asking:
            return self._scene_of_result(bfs_scene)
        piece = MovedPiece(self.here, self._came_from)
        digits = self.legal_moves
        if not self._shows_move_numbers:
            digits = dict.fromkeys(self.legal_moves, NO_DIGIT)
        overlays = PlayerPath(self.path, ringed=self.legal_moves), Choices(digits)
        scene = Scene(self.board, piece=piece, overlays=overlays, legend=LEGEND)
        if self._refused is None:
            return scene
        square, tag = self._refused
        return replace(scene, marks={square: Mark.WRONG}, tags={square: Tag(tag, Tone.MISTAKE)})

    def _scene_of_result(self, bfs_scene: Scene) -> Scene:
        """Return the board after the game: BFS's distances, the student's path and its mistake."""
        player_path = PlayerPath(
            self.path, wrong_move=self.wrong_move, numbered=True, is_shortest=bool(self.won)
        )
        if self.playback.position > 0:  # The student is watching BFS.
            return replace(bfs_scene, piece=MovedPiece(self.here), overlays=(player_path,))
        if self.answer.distance < 0:  # Show everything that BFS reaches.
            return self.playback.run.scene(self.playback.run.last_position)
        if self.claims_no_path:  # The claim was wrong, so show a path.
            return replace(scene_of_layers(self.answer), path=self.answer.path)
        piece = MovedPiece(self.here, self._came_from)
        scene = replace(scene_of_layers(self.answer), piece=piece, overlays=(player_path,))
        return self._with_first_mistake(scene)

    def _with_first_mistake(self, scene: Scene) -> Scene:
        if self.wrong_move is None:
            return scene
        start, wrong, better = self._wrong_turn(self.wrong_move)
        return replace(
            scene,
            arrows_in=lambda region: [Arrow(start, better, ArrowKind.BETTER)],
            marks={wrong: Mark.MISTAKE, better: Mark.RIGHT},
            tags={wrong: Tag("detour", Tone.MISTAKE), better: Tag("shorter", Tone.GOOD)},
        )

    def report(self, report: Report) -> Report:
        """Return what the panel says: the task, or the verdict. `report` is what BFS would say."""
        if self.is_asking:
            return Report("Your move", self._question())
        blocks: list[Block] = [Buttons("", (CommonButton.WATCH_BFS, PracticeButton.TRY_AGAIN))]
        distance = self.answer.distance
        if self.playback.position > 0:  # BFS is playing over the student's path.
            bfs_caption = next(block for block in report.blocks if isinstance(block, Sentence))
            note = "The large numbers are distances. The small circles show your moves in order."
            blocks += [replace(bfs_caption, tone=Tone.GOOD), aside(note)]
        elif distance > 0:
            note = (
                "The large numbers are distances from the source. The destination has distance "
                f"{distance:,}, so every path to it has {distance:,} or more moves."
            )
            blocks.append(aside(note))
        headline, reason = self._judge_claim() if self.claims_no_path else self._judge_path()
        return self._verdict(headline, reason, *blocks)

    def _question(self) -> tuple[Block, ...]:
        """Return what the panel says during the game: the task, the buttons and the path so far."""
        piece = self.board.moves.piece
        ask = "Reach the destination in as few moves as you can."
        if not self.legal_moves:
            ask = f"The {piece} has no legal move from here."
        key_count = len(self.board.moves.deltas)  # One number key for each direction.
        how = (
            f"The {piece} moves {self.board.moves.rule}. Click a ring, or drag the {piece} to it. "
            f"You can also press a number key from 1 to {key_count}, one for each move."
        )
        moves_so_far = f"{counted(self.moves, 'move')} so far"
        blocks: list[Block] = [
            Sentence(ask),
            Buttons(moves_so_far, (PracticeButton.TAKE_BACK, PracticeButton.NO_PATH)),
            Sentence(how, Tone.QUIET, is_hint=True, is_optional=True),
        ]
        if self.moves:
            blocks.append(Sentence(path_text(np.array(self.path)), is_optional=True))
        return tuple(blocks)

    def _judge_claim(self) -> tuple[str, str]:
        """Return a headline and a reason, after the student has said that there is no path."""
        answer = self.answer
        if self.won:
            reached = counted(answer.search.reached(answer.search.depth), "square")
            return "You win: no path!", f"BFS visits {reached}, but never the destination."
        reason = (
            "There is a path. You can only be sure that there is no path after you have "
            "visited every reachable square."
        )
        return f"You said no path; BFS needs {answer.distance:,}", reason

    def _judge_path(self) -> tuple[str, str]:
        """Return a headline and a reason, after the student has reached the destination."""
        move = self.wrong_move
        if move is None:
            reason = "You found a shortest path. No path has fewer moves."
            return f"You win in {counted(self.moves, 'move')}!", reason
        start, wrong, better = map(name_of, self._wrong_turn(move))
        reason = (
            f"Move {move:,}, from {start} to {wrong}, was your first mistake. "
            f"A shortest path goes from {start} to {better} instead."
        )
        return f"You took {self.moves:,}; BFS needs {self.answer.distance:,}", reason
