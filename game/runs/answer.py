"""The true answer for one board, and what can be shown of it: every path, or why none."""

from dataclasses import replace

import numpy as np

from game.board import Board, Square, counted
from game.methods.method import why_not_recorded
from game.runs.report import Block, Buttons, CommonButton, Sentence, Tone, path_text, short_number
from game.runs.scene import NO_SQUARES, PIECES, Arrow, Ink, LegendItem, Mark, Region, Scene
from game.search import UNREACHED, Reach, reach_of
from game.search.layers import LayerSearch
from game.search.paths import ShortestPaths
from game.search.work import Task, Work


class Answer:
    def __init__(self, board: Board, search: LayerSearch | None = None) -> None:
        """Pass the last board's `search` if only the destination has moved since."""
        self.board = board
        self.distance = UNREACHED
        self.path = NO_SQUARES
        self.path_number = 0
        self.path_count: int | None = None
        self.expanded = False  # Every shortest path is on show, or the reason for -1.
        # Whether there was a path is noted with that choice.
        self._expanded_for: bool | None = None
        self._search = search
        self._reach: Reach | None = None
        self._turns = 0  # Next adds one and Previous takes one away, until they are served.
        self.finding = Task(self._find())
        self._turning: Task | None = None
        self._explaining: Task | None = None
        self._extras: list[Task] = []

    @property
    def search(self) -> LayerSearch:
        if self._search is None:
            # The order within a layer costs time, and only a step by square could show it.
            board, keep_order = self.board, not why_not_recorded(self.board)
            self._search = LayerSearch(board.barriers, board.source, board.moves, keep_order)
        return self._search

    def successor(self, board: Board) -> "Answer":
        old = self.board
        same = old.barriers is board.barriers and old.source == board.source
        answer = Answer(board, self._search if same and old.moves == board.moves else None)
        answer.expanded = self.expanded
        answer._expanded_for = self._expanded_for
        return answer

    def _find(self) -> Work[None]:
        board = self.board
        yield 0.0
        for share in self.search.spread(until=board.destination):
            yield 0.8 * share
        self.distance = int(self.search.distances[board.destination])
        found = self.distance != UNREACHED
        self.expanded &= self._expanded_for in (None, found)
        self._expanded_for = found
        if found:
            self._paths = ShortestPaths(self.search, board.source, board.destination)
            for share in self._paths.find_first():
                yield 0.8 + 0.2 * share
            self.path = self.search.squares(np.array(self._paths.current))
            self._counting = Task(self._count())
            self._extras.append(self._counting)

    def _count(self) -> Work[None]:
        self.path_count = yield from self._paths.count()

    def _turn(self) -> Work[None]:
        while self._turns:
            direction = 1 if self._turns > 0 else -1
            yield from self._paths.turn(direction)
            self.path = self.search.squares(np.array(self._paths.current))
            self.path_number += direction
            self._turns -= direction

    def _explain(self) -> Work[None]:
        reach = yield from reach_of(self.board, self.search.distances)
        self._reach_sizes = [int(np.count_nonzero(grid)) for grid in reach]
        self._reach = reach

    def extra_task(self) -> Task | None:
        """Return the newest work that matters only while the answer is on show."""
        if self.expanded and self.distance == UNREACHED and self._explaining is None:
            self._explaining = Task(self._explain())
            self._extras.append(self._explaining)
        self._extras = [task for task in self._extras if not task.done]
        return self._extras[-1] if self._extras else None

    def turn(self, direction: int) -> None:
        self._turns += direction
        if self._turning is None or self._turning.done:
            self._turning = Task(self._turn())
            self._extras.append(self._turning)

    def close(self) -> None:
        """Unfinished work refers back to this object, which would keep its arrays in memory."""
        for task in (self.finding, *self._extras):
            task.cancel()

    @property
    def scene_key(self) -> object:
        """Return a value that changes whenever `added_to` would give another scene."""
        return self.path_number, self.expanded, self._reach is None

    def added_to(self, scene: Scene) -> Scene:
        if not self.expanded:
            return replace(scene, path=self.path)
        if self.distance != UNREACHED:
            legend = (*PIECES, (LegendItem.TINTED, "On a shortest path"))
            return replace(
                scene,
                path=self.path,
                frontier=NO_SQUARES,
                tinted=self._paths.on_a_path,
                only_tinted=not scene.shows_grid,
                arrows=self._every_move,
                legend=legend,
            )
        if self._reach is None:
            return scene
        legend = (
            (LegendItem.VISITED, f"{self.board.moves.piece.title()}'s side"),
            (LegendItem.TINTED, "Flag's side"),
            (LegendItem.BARRIER_HIT, "Ran into"),
            (Mark.OPENING, "Would open a path"),
        )
        flag_side, barriers_hit, openings = self._reach
        return replace(
            scene,
            tinted=flag_side,
            barriers_hit=barriers_hit,
            openings=openings,
            legend=legend[: 3 + bool(self._reach_sizes[-1])],
        )

    @property
    def taken(self) -> int:
        """Count the squares that BFS dequeues, the destination among them."""
        search = self.search
        if self.distance == UNREACHED:
            return search.reached(search.depth - 1)
        place = np.argmax(search.layer(self.distance) == search.index(self.board.destination))
        return search.reached(self.distance - 1) + int(place) + 1

    def is_on_a_path(self, square: Square, moves: int) -> bool:
        """Tell whether some shortest path stands on this square after so many moves."""
        if self.distance == UNREACHED or not self.board.contains(square):
            return False
        return bool(self._paths.on_a_path[square] and self.search.distances[square] == moves)

    def _every_move(self, region: Region) -> list[Arrow]:
        far, marked = self.search.distances, self._paths.on_a_path
        return [
            Arrow(square, target, Ink.OTHER_PATH)
            for square in region.grown(2).where(marked)
            for target in self.board.moves.targets(square)
            if self.board.contains(target) and marked[target] and far[target] == far[square] + 1
        ]

    def blocks(self) -> tuple[Block, ...]:
        if self.distance == UNREACHED:
            return Buttons("", (CommonButton.EXPLAIN,)), *self._explanation()
        if self.path_count is None:
            caption = f"Counting paths… {self._counting.progress:.0%}"
        elif self.path_count == 1:
            return Buttons(f"The only path of {counted(self.distance, 'move')}", ()), Sentence(
                path_text(self.path)
            )
        else:
            number = self.path_number % self.path_count + 1
            caption = f"Shortest path {short_number(number)} of {short_number(self.path_count)}"
        buttons = Buttons(
            caption, (CommonButton.PREVIOUS_PATH, CommonButton.NEXT_PATH, CommonButton.ALL_PATHS)
        )
        return buttons, Sentence(path_text(self.path))

    def _explanation(self) -> tuple[Block, ...]:
        if not self.expanded:
            return ()
        if self._reach is None:
            return (Sentence("Searching back from the flag…", Tone.QUIET),)
        ours = counted(self.search.reached(self.search.depth), "square")
        theirs, barriers, openings = self._reach_sizes
        text = (
            f"The {self.board.moves.piece}'s side has {ours} and the flag's side has {theirs:,}. "
            f"No move joins them. The search ran into {counted(barriers, 'barrier')}."
        )
        if openings == 1:
            text += " Clearing the ringed one would open a path."
        elif openings:
            text += f" Clearing any one of the {openings:,} that are ringed would open a path."
        return (Sentence(text),)
