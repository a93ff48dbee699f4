"""The true answer for one board, and what can be shown of it: every path, or why there is none."""

from dataclasses import replace

import numpy as np

from game.board import Board, Square, counted
from game.methods.method import why_not_recorded
from game.runs.report import (
    Block,
    Buttons,
    CommonButton,
    Sentence,
    Tone,
    answer_headline,
    path_text,
    short_number,
)
from game.runs.scene import (
    NO_SQUARES,
    PIECES,
    Arrow,
    ArrowKind,
    Legend,
    LegendItem,
    Mark,
    Region,
    Scene,
)
from game.search import UNREACHED, Reach, reach_of
from game.search.costs import search_on
from game.search.layers import LayerSearch
from game.search.paths import ShortestPaths
from game.search.solution import NO_COUNT_ON_MUD
from game.search.work import Task, Work

SEARCH_SHARE_OF_PROGRESS = 0.8  # the rest is for finding a path
PATH_BUTTONS = CommonButton.PREVIOUS_PATH, CommonButton.NEXT_PATH, CommonButton.ALL_PATHS


class Answer:
    """The destination's distance and a path to it: on mud, the least cost and a cheapest path.

    Until `search_task` is done, there is no distance or path to ask for. The user may ask for the
    details: all the shortest paths, or why there is none. That choice outlasts edits of the board.
    """

    def __init__(self, board: Board, search: LayerSearch | None = None) -> None:
        """Set up the task that finds the answer. Pass an earlier `search` to carry on with it."""
        self.board = board
        self.distance = UNREACHED
        self.path = NO_SQUARES
        self.path_number = 0  # which of the shortest paths is on show
        self.path_count: int | None = None  # None until they have been counted
        self.shows_details = False  # every shortest path, or why there is none
        self._last_search_found_path: bool | None = None  # None until a search has ended
        self._search = search
        self._no_path_details: Reach | None = None  # found by a search from the destination
        self._paths_to_skip = 0  # to the next path that is shown; negative to go back
        self.search_task = Task(self._find())
        self._switching_path: Task | None = None
        self._explaining: Task | None = None  # works out why there is no path
        self._extra_tasks: list[Task] = []  # all the unfinished tasks except `search_task`

    @property
    def search(self) -> LayerSearch:
        if self._search is None:
            # The order within a layer costs time, and only a step by square could show it.
            keep_order = not why_not_recorded(self.board)
            self._search = search_on(self.board, keep_order)
        return self._search

    @property
    def headline(self) -> str:
        if self.board.has_mud and self.distance != UNREACHED:
            return f"Cost {self.distance:,}"
        return answer_headline(self.distance)

    @property
    def path_adjective(self) -> str:
        """The word for the kind of path that is the answer."""
        return "cheapest" if self.board.has_mud else "shortest"

    @property
    def why_not_count_paths(self) -> str:
        """Why the shortest paths can't be counted or shown in turn, or "" if they can."""
        return NO_COUNT_ON_MUD if self.board.has_mud else ""

    def after_edit(self, board: Board) -> "Answer":
        """Return a new answer for the edited `board`. It reuses the search if it can."""
        old = self.board
        is_same_search = (
            old.barriers is board.barriers  # an edit that keeps the barriers shares their array
            and old.moves == board.moves
            and old.source == board.source
            and old.has_costs_of(board)
        )
        answer = Answer(board, self._search if is_same_search else None)
        answer.shows_details = self.shows_details
        answer._last_search_found_path = self._last_search_found_path
        return answer

    def _find(self) -> Work[None]:
        """Search the board, and set `distance` and `path`. Yield the progress."""
        board = self.board
        yield 0.0  # let the window draw before the search starts
        for progress in self.search.spread(until=board.destination):
            yield SEARCH_SHARE_OF_PROGRESS * progress
        self.distance = int(self.search.distances[board.destination])
        has_path = self.distance != UNREACHED
        had_path_before_edit = self._last_search_found_path  # None for a newly opened board
        if had_path_before_edit is not None and had_path_before_edit != has_path:
            self.shows_details = False  # the user asked for the other kind of details
        self._last_search_found_path = has_path
        if has_path and board.has_mud:  # cheapest paths are not counted, so one is enough
            self.path = np.array(self.search.path_to(board.destination))
        elif has_path:
            yield from self._find_first_shortest_path()

    def _find_first_shortest_path(self) -> Work[None]:
        self._paths = ShortestPaths(self.search, self.board.source, self.board.destination)
        for progress in self._paths.find_first():
            yield SEARCH_SHARE_OF_PROGRESS + (1 - SEARCH_SHARE_OF_PROGRESS) * progress
        self.path = self._paths.current_squares()
        self._counting = Task(self._count())
        self._extra_tasks.append(self._counting)

    def _count(self) -> Work[None]:
        self.path_count = yield from self._paths.count()

    def _turn(self) -> Work[None]:
        while self._paths_to_skip:
            direction = 1 if self._paths_to_skip > 0 else -1
            yield from self._paths.turn(direction)
            self.path = self._paths.current_squares()
            self.path_number += direction
            self._paths_to_skip -= direction

    def _explain(self) -> Work[None]:
        reach = yield from reach_of(self.board, self.search.distances)
        self._destination_side_count = int(np.count_nonzero(reach.destination_side))
        self._barrier_count = int(np.count_nonzero(reach.barriers_hit))
        self._opening_count = int(np.count_nonzero(reach.openings))
        self._no_path_details = reach

    def extra_task(self) -> Task | None:
        """Return the newest work that matters only while the answer is on show."""
        if self.shows_details and self.distance == UNREACHED and self._explaining is None:
            self._explaining = Task(self._explain())
            self._extra_tasks.append(self._explaining)
        self._extra_tasks = [task for task in self._extra_tasks if not task.done]
        return self._extra_tasks[-1] if self._extra_tasks else None

    def turn(self, direction: int) -> None:
        """Go to the next shortest path, or with -1 to the one before."""
        if self.why_not_count_paths:
            return
        self._paths_to_skip += direction
        if self._switching_path is None or self._switching_path.done:
            self._switching_path = Task(self._turn())
            self._extra_tasks.append(self._switching_path)

    def close(self) -> None:
        """Unfinished work refers back to this object, which would keep its arrays in memory."""
        for task in (self.search_task, *self._extra_tasks):
            task.cancel()

    def added_to(self, scene: Scene) -> Scene:
        """Put the answer on a run's last scene."""
        has_path = self.distance != UNREACHED
        if not self.shows_details or (has_path and self.why_not_count_paths):
            return replace(scene, path=self.path)
        if has_path:
            return self._with_every_path(scene)
        if self._no_path_details is None:  # not yet worked out
            return scene
        return self._with_why_no_path(scene, self._no_path_details)

    def _with_every_path(self, scene: Scene) -> Scene:
        return replace(
            scene,
            path=self.path,
            frontier=NO_SQUARES,
            tinted=self._paths.on_a_path,
            shows_only_tinted=not scene.shows_input_grid,
            arrows_in=self._every_move,
            legend=(*PIECES, (LegendItem.TINTED, "On a shortest path")),
        )

    def _with_why_no_path(self, scene: Scene, reach: Reach) -> Scene:
        """Colour the squares that lead to the destination, and mark the barriers in the way."""
        legend: Legend = (
            (LegendItem.VISITED, "Reached from the source"),
            (LegendItem.TINTED, "Leads to the destination"),
            (LegendItem.BARRIER_HIT, "Blocked a move"),
        )
        if self._opening_count:
            legend = *legend, (Mark.OPENING, "Remove to open a path")
        return replace(
            scene,
            tinted=reach.destination_side,
            barriers_hit=reach.barriers_hit,
            openings=reach.openings,
            legend=legend,
        )

    @property
    def dequeued(self) -> int:
        """The number of squares that BFS or Dijkstra dequeues, including the destination."""
        search = self.search
        if self.distance == UNREACHED:
            return search.reached(search.depth - 1)
        last_layer = search.layer(self.distance)
        ahead = int(np.argmax(last_layer == search.index(self.board.destination)))
        return search.reached(self.distance - 1) + ahead + 1

    def is_on_a_path(self, square: Square, moves: int) -> bool:
        """Tell whether some shortest path stands on this square after so many moves."""
        if self.distance == UNREACHED or not self.board.contains(square):
            return False
        return bool(self._paths.on_a_path[square] and self.search.distances[square] == moves)

    def _every_move(self, region: Region) -> list[Arrow]:
        """Return an arrow for each move of each shortest path in or near the region."""
        distances = self.search.distances
        arrows = []
        for square in region.grown(2).where(self._paths.on_a_path):
            for target in self.board.moves.targets(square):
                if self.is_on_a_path(target, distances[square] + 1):
                    arrows.append(Arrow(square, target, ArrowKind.OTHER_PATH))
        return arrows

    def blocks(self) -> tuple[Block, ...]:
        """Return what the panel adds to a run's last report."""
        if self.distance == UNREACHED:
            return Buttons("", (CommonButton.EXPLAIN,)), *self._explanation()
        squares = Sentence(path_text(self.path), is_optional=True)
        if self.why_not_count_paths:
            moves = counted(len(self.path) - 1, "move")
            return Sentence(f"This cheapest path has {moves}."), squares
        return self._path_buttons(), squares

    def _path_buttons(self) -> Buttons:
        if self.path_count is None:
            return Buttons(f"Counting paths… {self._counting.progress:.0%}", PATH_BUTTONS)
        if self.path_count == 1:
            return Buttons(f"This is the only path of {counted(self.distance, 'move')}.", ())
        number = self.path_number % self.path_count + 1
        caption = f"Shortest path {short_number(number)} of {short_number(self.path_count)}"
        return Buttons(caption, PATH_BUTTONS)

    def _explanation(self) -> tuple[Block, ...]:
        """Return the panel's text on why there is no path, or nothing unless the user has asked."""
        if not self.shows_details:
            return ()
        if self._no_path_details is None:  # not yet worked out
            return (Sentence("Searching back from the destination…", Tone.QUIET),)
        reachable = counted(self.search.reached(self.search.depth), "square")
        leading_there = counted(self._destination_side_count, "square")
        openings = self._opening_count  # barriers whose removal would open a path
        text = (
            "There are two separate groups of squares. "
            f"From the source, you can reach only {reachable}. "
            f"The other group has {leading_there}, from which you could reach the destination. "
            "No legal move goes from the first group to the second. "
            f"Moves from the first group are blocked by {counted(self._barrier_count, 'barrier')}."
        )
        if openings == 1:
            text += " A ring marks one barrier. If you remove it, there will be a path."
        elif openings:
            text += (
                f" If you remove any one of the {openings:,} barriers that have a ring, there "
                "will be a path."
            )
        return (Sentence(text),)
