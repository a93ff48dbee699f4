"""For the monkey: input that gets somewhere in Try and Practice, and the checks on those modes."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from game.activities.practice.be_the_queue import BeTheQueue
from game.activities.practice.challenge import Challenge, GameCard
from game.activities.practice.round import Round
from game.activities.practice.try_it import Try
from game.runs.report import Tone
from game.runs.scene import Mark
from tests.activities.overlays import choices_in, shows_a_win
from tests.oracle import open_moves, plain_bfs, truth_of


def distance_without(board, barrier):
    grid = board.barriers.tolist()
    grid[barrier[0]][barrier[1]] = False
    return plain_bfs(grid, board.source, board.destination).distance


def true_step(board, taken):
    """What this dequeue pushes, and the square that leaves after it."""
    truth = truth_of(board)
    order = list(truth.distances)
    return {s for s in order if truth.parents[s] == taken}, order[order.index(taken) + 1]


def right_presses(mode):
    """The squares and buttons that would answer the open question, by the plain BFS."""
    board = mode.board
    if isinstance(mode, Try):
        path = truth_of(replace(board, source=mode.here)).path
        return path[1:] if path else ["no_path"]
    if isinstance(mode, BeTheQueue):
        pushed, following = true_step(board, mode.step.current)
        if mode.asks_for_front:
            return [following]
        return [*sorted(pushed ^ mode.chosen), "check"] if pushed else ["enqueues_none"]
    barriers = map(tuple, np.argwhere(board.barriers).tolist())
    return [barrier for barrier in barriers if distance_without(board, barrier) >= 0]


class Referee:
    def __init__(self):
        self.verdicts = set()  # Each is a mode's name, and whether it was won.
        self._own_board = None

    def check_practice(self, session, report):
        if not session.find(Round):
            assert not isinstance(session.activity, BeTheQueue)
            self._own_board = None
            return
        self._own_board = self._own_board or session.own_board
        assert session.own_board is self._own_board
        assert not session.own_board.is_temporary
        assert session.board == session.find(Round).puzzle.board
        assert isinstance(session.activity, Challenge)
        for card in (block for block in report.blocks if isinstance(block, GameCard)):
            assert f"{card.icons.count(Mark.RIGHT)} correct" in card.detail
            assert session.activity.is_asking or Mark.CURRENT not in card.icons

    def check_mode(self, session, scene, report, truth):
        mode, board = session.activity, session.board
        if isinstance(mode, Try):
            assert mode.path[0] == board.source
            for start, end in pairwise(mode.path):
                assert end in open_moves(board.barriers, start, board.moves.name)
        if mode.is_asking:
            self._check_nothing_shows(session, scene, report)
            return
        if isinstance(mode, Try):
            deserved = self._check_try(mode, report, truth)
        elif isinstance(mode, BeTheQueue):
            pushed, following = true_step(board, mode.step.current)
            deserved = mode.chosen == pushed and mode.chosen_front == following
        else:  # Show the answer changes the barrier, but not the verdict
            deserved = (
                distance_without(board, mode.cleared) >= 0
                and "The answer is" not in report.headline
            )
        assert mode.won == deserved == (report.tone is Tone.GOOD)
        assert deserved or not shows_a_win(scene)
        self.verdicts.add((type(mode).__name__, deserved))

    def _check_nothing_shows(self, session, scene, report):
        mode, board, playback = session.activity, session.board, session.playback
        assert scene.board == board
        assert (playback.position, playback.is_playing, session.shows_answer) == (0, False, False)
        assert len(scene.path) == 0
        assert scene.openings is None
        assert not re.search(r"\d", report.headline)
        if isinstance(mode, Try):
            assert (report.headline, scene.numbers) == ("Your move", None)
            legal = open_moves(board.barriers, mode.here, board.moves.name)
            assert list(choices_in(scene)) == list(legal)

    def _check_try(self, mode, report, truth):
        if mode.claims_no_path:
            assert truth.distance < 0 or report.headline.endswith(f"needs {truth.distance:,}")
            return truth.distance < 0
        moves = len(mode.path) - 1
        assert mode.path[-1] == mode.board.destination
        lost = f"You took {moves:,}; BFS needs {truth.distance:,}"
        assert report.headline.startswith(f"You win in {moves:,} move" if mode.won else lost)
        assert (mode.wrong_move is None) == (moves == truth.distance)
        return moves == truth.distance
