"""Seeded random input for the real event loop: python -m tests.window.monkey EVENTS [SEED]"""

import os
import random
import re
import sys
import tempfile
import time
from itertools import pairwise
from unittest import mock

import numpy as np
import pygame

from game.activities.compare.proof import Proof
from game.activities.compare.race import Compare
from game.activities.detour.game import Detour
from game.activities.practice.challenge import Challenge
from game.activities.practice.codes import KINDS, PuzzleCode
from game.board import Board
from game.formats import write_lintcode
from game.methods import BFS, Kind
from game.runs.report import Comparison, Tone
from game.window import desktop, dialogs
from game.window.action import Action
from tests.activities.detour.referee import DetourReferee, ways_to_play
from tests.activities.practice.referee import Referee, right_presses
from tests.benchmarks.memory import megabytes
from tests.boards import random_board
from tests.core.helpers import squares
from tests.oracle import least_costs, open_moves, truth_of
from tests.window.driver import ALL_KEYS, Driver, key_events, motion, mouse_down, mouse_up, wheel
from tests.window.steady import steady_time

EXPORTS = ("Ctrl+E", "Ctrl+Shift+E")  # They are slow, so they come only from the menu.
KEYS = [key for key in ALL_KEYS if key not in EXPORTS]
KEYS += [
    "Tab",
    "Shift+Tab",
    "Enter",
    "Esc",
    "Up",
    "Down",
    "Shift+Left",
    "Ctrl+Down",
    "Backspace",
    "7",
]
KEYS += ["Right", "PageDown", "End", "Space", "Esc", "Enter"] * 2
KEYS += ["U", "W", "X"]  # These are in ALL_KEYS too, but they change what many other keys do.
SIZES = [(640, 400), (800, 450), (1024, 600), (420, 700), (640, 400), (90, 60), (1, 1), (700, 90)]
JUNK = ["", "\0\ud800", "[[0,1],[0]]", "[" * 999, "S#\n#S", "[[1,1]] [0,0] [0,1]", "é" * 5000]
JUNK += [
    "knight-path 1\ntitle: \a" + "W" * 400 + "\nquestion: " + "why " * 300 + "\nboard:\n...\n..."
]
LARGEST_CHECKED = 3000  # A board of more squares is replaced after a while.


class Monkey:
    games = "RWQ"  # It starts these kinds of game itself, and may find the others in the menu.

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.driver = Driver(size=SIZES[0])
        self.events = self.answers_checked = self.costs_checked = 0
        self.referee, self.detour_referee = Referee(), DetourReferee()
        self._clipboard, self._held, self._truth = "", 0, (None, None)

    def run(self, events):
        with (
            steady_time(self.dice.getrandbits(32)),
            mock.patch.object(desktop, "pasted_text", self._paste),
            mock.patch.object(desktop, "copy_text", self._copy),
            mock.patch.object(dialogs, "dialog_command", side_effect=dialogs.NoDialogError),
        ):
            goal = self.events + events
            while self.events < goal:
                for event in self._burst():
                    self._send(event)
                    self.events += 1
                    self._check()
            window = self.driver.window
            assert window.autosave.flush() is None
            if window.is_full_screen:  # The next test gets the same SDL window.
                window.actions["full_screen"].perform(window)

    def _send(self, event):
        """Drawing takes most of the time, so most frames draw only if a press needs them to."""
        loop = self.driver.loop
        if self.dice.random() > 0.1:
            loop.refresh = lambda: None
        self.driver.frame(event, seconds=self.dice.choice([0.001, 0.016, 0.016, 0.3]))
        vars(loop).pop("refresh", None)
        self.driver.wait_for_writes()

    def _copy(self, text):
        self._clipboard = text

    def _paste(self):
        return self.dice.choice([self._clipboard[:20_000], self._some_text()])

    def _some_text(self):
        dice = self.dice
        if dice.random() < 0.3:
            return dice.choice(JUNK)
        rows, cols = (dice.choice([1, 2, 3, 5, 8, 13, 50]) for _ in range(2))
        return write_lintcode(random_board(dice.getrandbits(32), rows, cols, dice.choice([0, 30])))

    def _pixel(self):
        dice, window = self.dice, self.driver.window
        roll = dice.random()
        if roll < 0.5 and (
            targets := [t.rect for t in window.controls.last_frame.targets if t.rect]
        ):
            rect = dice.choice(targets)
            return dice.randrange(rect.left, rect.right), dice.randrange(rect.top, rect.bottom)
        if roll < 0.9:
            return self._pixel_on_board()
        return dice.randint(-300, 1500), dice.randint(-300, 1000)

    def _pixel_on_board(self):
        dice, board = self.dice, self.driver.board
        anywhere = dice.randrange(board.rows), dice.randrange(board.cols)
        return self.driver.pixel(dice.choice([anywhere, anywhere, board.source, board.destination]))

    def _answer(self, mode):
        """Answer rightly as a rule. The rest of the input supplies the mistakes."""
        if isinstance(mode, Detour):
            places = self.dice.choice(ways_to_play(mode))
        elif self.dice.random() < 0.2:
            places = [self.dice.choice(["no_path", "check"])]
        else:
            places = right_presses(mode)[: self.dice.choice([1, 9])]
        self.driver.loop.refresh()
        drawn = self.driver.window.controls.last_frame
        pixels = [self.driver.pixel(p) for p in places if not isinstance(p, str) or drawn.named(p)]
        return [event for pixel in pixels for event in (mouse_down(pixel), mouse_up(pixel))]

    def _start_practice(self):
        """Its menu is two clicks deep, which chance would seldom find."""
        letter = self.dice.choice(self.games)
        code = PuzzleCode(
            letter, self.dice.choice([*KINDS[letter].levels]), self.dice.randrange(999)
        )
        start = Action("", lambda window: code.open(window.session))
        self.driver.window.show(None)
        start.perform(self.driver.window)
        self.driver.window.needs_redraw = True
        self.driver.loop.sync_with_session()
        return [motion(self._pixel())]

    def _paint_mud(self):
        """Pick the Mud tool, draw a stroke, and go to the answer."""
        keys = [] if self.driver.window.tool == "mud" else key_events("U")
        start, end = self._pixel_on_board(), self._pixel_on_board()
        return [*keys, mouse_down(start), motion(end, 1), mouse_up(end), *key_events("End")]

    def _cancel_a_drag(self):
        """The right button goes down while the left one is still held."""
        start, end = self._pixel(), self._pixel_on_board()
        right_click = mouse_down(end, pygame.BUTTON_RIGHT), mouse_up(end, pygame.BUTTON_RIGHT)
        return [mouse_down(start), motion(end, 1), *right_click, mouse_up(end)]

    def _burst(self):
        dice, roll = self.dice, self.dice.random()
        mode, is_small = (
            self.driver.session.activity,
            self.driver.board.barriers.size < LARGEST_CHECKED,
        )
        if dice.random() < 0.012:
            return self._start_practice()
        is_playing = isinstance(mode, Challenge | Detour) and mode.is_asking
        if is_playing and is_small and dice.random() < 0.15:
            return self._answer(mode)
        if mode.edits_board and is_small and dice.random() < 0.02:
            return self._paint_mud()
        if dice.random() < 0.01:
            return self._cancel_a_drag()
        if self.driver.board.barriers.size > LARGEST_CHECKED and dice.random() < 0.1:
            roll = 1
        if roll < 0.42:
            return key_events(dice.choice(KEYS))[: 1 if dice.random() < 0.02 else 2]
        if roll < 0.7:
            pixel = self._pixel()
            return [mouse_down(pixel), mouse_up(pixel)]
        if roll < 0.78:  # Other input may interrupt this drag.
            self._held = dice.choice([1, 1, 1, 2, 3, 4, 7])
            return [mouse_down(self._pixel(), self._held)]
        if roll < 0.9:
            return [motion(self._pixel(), self._held) for _ in range(dice.randint(1, 3))]
        if roll < 0.94:
            held, self._held = self._held, 0
            return [
                dice.choice([mouse_up(self._pixel(), held), pygame.event.Event(pygame.WINDOWLEAVE)])
            ]
        if roll < 0.975:
            return [wheel(dice.choice([-9, -1, 1, 3, 40]))]
        if roll < 0.99:
            pygame.display.set_mode(size := dice.choice(SIZES))
            return [pygame.event.Event(pygame.VIDEORESIZE, size=size)]
        dropped = pygame.event.Event(pygame.DROPTEXT, text=self._some_text())
        return [dropped, pygame.event.Event(pygame.DROPCOMPLETE)]

    def _truth_of(self, board):
        if self._truth[0] is not board:
            truth = truth_of(board)
            if board.has_mud:  # The answer is then the least cost.
                truth = truth._replace(distance=least_costs(board).get(board.destination, -1))
            self._truth = board, truth
        return self._truth[1]

    def _check(self):
        session, board = self.driver.session, self.driver.board
        Board(board.barriers, board.source, board.destination, board.moves)  # raises if invalid
        scene, report = session.scene(0), session.report()
        assert self.driver.window.is_running
        asks = getattr(self.driver.window.popup, "title", None)  # A question may be the title.
        assert self.driver.window.needs_redraw or self.driver.headline in (report.headline, asks)
        self.referee.check_practice(session, report)
        if session.find(Detour):
            self.detour_referee.check(session, scene, report)
            return
        if isinstance(session.activity, Challenge):
            if session.playback.is_ready and board.barriers.size <= LARGEST_CHECKED:
                self.referee.check_mode(session, scene, report, self._truth_of(board))
            return
        assert scene.board == board
        claims = re.fullmatch(r"([\d,]+) moves?|Cost ([\d,]+)|No path \((-1)\)", report.headline)
        assert bool(claims) == (report.tone is Tone.ANSWER) == session.shows_answer
        may_show_a_path = session.find(Compare) or session.find(Proof)
        if (len(scene.path) or len(scene.mistaken_path)) and not may_show_a_path:
            # A method such as DFS shows the path that it found, and doesn't call it the answer.
            found_any_path = session.run.kind is Kind.APPROXIMATE and session.playback.at_end
            assert claims or found_any_path or report.tone is Tone.MISTAKE
        if not session.playback.is_ready or (board.barriers.size > LARGEST_CHECKED and not claims):
            return
        if board.barriers.size > 100_000:  # the plain BFS would take minutes
            return
        truth = self._truth_of(board)
        if session.methods[0] is BFS and scene.numbers:
            numbers = scene.numbers
            shown = np.argwhere((numbers.numbered_at >= 0) & (numbers.numbered_at <= numbers.now))
            assert all(
                numbers.values[square] == truth.distances[square] for square in squares(shown[::7])
            )
        for block in report.blocks:
            if isinstance(block, Comparison):
                correct = dict(zip(block.rows[0], block.rows[-1], strict=True))
                assert correct["Cost" if board.has_mud else "Result"] == str(truth.distance)
        if claims:
            self.answers_checked += 1
            assert int(claims[claims.lastindex].replace(",", "")) == truth.distance
            is_a_cost = claims[2] is not None
            assert is_a_cost == (board.has_mud and truth.path is not None)
            self.costs_checked += is_a_cost
            if not session.find(Compare):
                self._check_path(squares(scene.path), truth)

    def _check_path(self, path, truth):
        session, board = self.driver.session, self.driver.board
        assert board.has_mud or session.answer.path_count in (None, truth.path_count)
        # Other exact methods show the shortest path that they found themselves.
        shows_bfs_path = session.method.same_as_bfs and not session.answer.path_number
        if truth.path is None or (shows_bfs_path and not board.has_mud):
            assert path == (truth.path or [])
            return
        assert (path[0], path[-1]) == (board.source, board.destination)
        assert sum(map(board.cost_of, path[:-1])) == truth.distance
        for start, end in pairwise(path):
            assert end in open_moves(board.barriers, start, board.moves.name)


def main(events, seed=0, kind=Monkey):
    with tempfile.TemporaryDirectory() as os.environ["KNIGHT_PATH_HOME"]:
        monkey, began = kind(seed), time.perf_counter()
        for _ in range(20):
            monkey.run(events // 20)
            print(
                f"{monkey.events:9,} events  {monkey.answers_checked:7,} answers checked  "
                f"{megabytes('VmRSS'):4.0f} MB  {time.perf_counter() - began:5.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
