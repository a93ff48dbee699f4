"""A solution made ready to run: built once, then asked about any number of boards."""

import os
import re
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Self

import numpy as np

from game.board import Board, Square
from game.judge.boards import Rules, cases, sample
from game.judge.languages import LANGUAGES
from game.judge.languages.language import Build
from game.judge.problems import Problem
from game.judge.results import CannotRunError, Ending, Reply, Submission, printable
from game.judge.running.calls import Call, last_message, reply_to
from game.judge.running.child import Child, has_sandbox
from game.search.work import Work

SECONDS = 2.0  # of CPU time for a board
BRIEF_SECONDS = 0.4  # for the many small boards that only look closer at a known failure
MAX_SQUARES = 1_000_000
_SECONDS_A_SQUARE = 20e-6
_CALLS_AHEAD = 200  # waiting for each reply before the next request would cost more than the calls
_QUICKER_FROM = 100  # squares; on fewer, run-time checks can't be why it is slow
_QUICKER_AFTER = 0.3  # seconds
_PRINTS = re.compile(r"print|cout|puts|stdout")
_PRINTED_LINES = 10
_MAX_DESTINATIONS = 4096
_DESTINATIONS_SECONDS = 15.0

Stop = Callable[[int, Reply], bool]


class Program:
    """Close it, or use `with`. Closing one of its generators kills the child, but keeps the build.

    Nothing here raises for a fault of the solution or a missing compiler: the reply says so.
    """

    def __init__(self, submission: Submission) -> None:
        self.submission = submission  # `prepare` may change its problem to a better guess
        self.sample: list[Reply] = []  # its replies to a few boards, where it had to be tried
        self.gets_paths_right = False  # on more than one of those
        self.remembers = False  # found to keep state between calls, so each must start afresh
        self._language = LANGUAGES[submission.language or "python"]
        self._home: tempfile.TemporaryDirectory[str] | None = None
        self._build: Build | None = None
        self._quick: tuple[Build, int] | None = None  # with no checks, for this many squares
        self._refusal: Reply | None = None
        self._style: str | None = None
        self._children: set[Child] = set()
        self._idle: tuple[Child, Build] | None = None
        self._stray = b""  # what the child printed up to the latest reply
        self._numbers = count(1)
        if refusal := submission.refusal:
            self._refusal = Reply(Ending.UNREADABLE, None, refusal.message, refusal.line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for child in list(self._children):
            self._dismiss(child)
        if self._home:
            self._home.cleanup()
        self._home = self._build = self._quick = self._idle = None

    def prepare(self) -> Work[Reply | None]:
        """Build it and find out how to call it. Return the reason if it can't be run."""
        if self._refusal:
            return self._refusal
        if not self.submission.is_trusted and not (yield from has_sandbox()):
            message = "There is no sandbox here, so it needs your consent to run."
            return Reply(Ending.NOT_RUN, message=message)
        try:
            if self._build is None:
                self._build = yield from self._language.build(self.submission, self._new_folder())
            if self._style is None:
                yield from self._choose_how_to_call()
        except (CannotRunError, OSError) as error:
            return self._reply_for(error)
        return None

    def run(
        self,
        board: Board,
        seconds: float = SECONDS,
        on_event: Callable[[str], None] | None = None,
    ) -> Work[Reply]:
        """Return its reply for one board, as if that were the first that it saw."""
        if refusal := (yield from self.prepare()):
            return refusal
        if objection := Rules.of(self.submission).problem.objection(board):
            return Reply(Ending.NOT_RUN, message=objection)
        if board.barriers.size > MAX_SQUARES:
            return Reply(Ending.NOT_RUN, message=f"Code is run on up to {MAX_SQUARES:,} squares.")
        replies = yield from self.run_each([board], seconds, fresh=True, on_event=on_event)
        return replies[0]

    def printed_on(self, board: Board) -> Work[str]:
        """Return the start of what it prints. Only this run, which is not judged, keeps that."""
        if not any(map(_PRINTS.search, (self.submission.code, *self.submission.helpers.values()))):
            return ""
        if self._idle:
            self._dismiss(self._idle[0])
        self._idle, self._stray = None, b""
        yield from self.run_each([board], BRIEF_SECONDS, fresh=True, may_print=True)
        lines = self._stray.decode(errors="replace").split("\n")[:_PRINTED_LINES]
        return "\n".join(printable(line, 100) for line in lines).strip()

    def run_each(
        self,
        boards: Sequence[Board],
        seconds: float = SECONDS,
        stop: Stop = lambda index, reply: False,
        fresh: bool = False,
        on_event: Callable[[str], None] | None = None,
        may_print: bool = False,
    ) -> Work[list[Reply]]:
        """Return its replies in order, up to the first where `stop` is true or it can't be run."""
        if refusal := (yield from self.prepare()):
            return [refusal]
        problem, calls = Rules.of(self.submission).problem, []
        how = (self._style or "", fresh or self.remembers, on_event, may_print)
        for board in boards:
            limit = seconds + _SECONDS_A_SQUARE * board.barriers.size
            calls.append(Call(next(self._numbers), problem, board, limit, *how))
            if len(calls) % 500 == 0:
                yield 0.0
        try:
            return (yield from self._make(calls, stop))
        except (CannotRunError, OSError) as error:
            return [self._reply_for(error)]

    def _reply_for(self, error: CannotRunError | OSError) -> Reply:
        if isinstance(error, OSError):
            return Reply(Ending.NOT_RUN, message=f"Can't use a temporary folder: {error}.")
        if error.reply.ending is Ending.UNREADABLE:
            self._refusal = error.reply
        return error.reply

    def _choose_how_to_call(self) -> Work[None]:
        """Keep to the first guess at its problem, unless it is plainly better at another."""
        most, best = -1, None
        for problem in self.submission.guesses or [Rules.of(self.submission).problem]:
            right, style, replies = yield from self._best_style(problem)
            if best is None or right > max(most, 1):
                most, best = right, (problem, style, replies)
            if right > 1 or any(each.ending is Ending.WAITING for each in replies):
                break
        assert best
        self.gets_paths_right = most > 1
        problem, self._style, self.sample = best
        self.submission = replace(self.submission, judged_by=problem)

    def _best_style(self, problem: Problem) -> Work[tuple[int, str, list[Reply]]]:
        """Try Points and tuples, booleans and 0 and 1. Return the most paths that it got right."""
        styles = self._language.styles(replace(self.submission, judged_by=problem))
        if len(styles) == 1 and not self.submission.guesses:
            return 0, styles[0], []
        solved, tries, runaways = (yield from cases(sample, Rules(problem))), [], 0
        for style in styles:
            calls = [
                Call(next(self._numbers), problem, case.board, BRIEF_SECONDS, style, True)
                for case in solved
            ]
            replies = yield from self._make(calls, lambda _, reply: reply.ran_away)
            right = [c for r, c in zip(replies, solved, strict=False) if r.answer == c.expected]
            paths, last = sum(case.expected > 0 for case in right), replies[-1]
            is_stuck = last.ending is Ending.WAITING or (last.ran_away and right)
            if len(right) == len(solved) or is_stuck or not last.was_run:
                return paths, style, replies
            crashes = sum(reply.ending is Ending.CRASHED for reply in replies)
            numbers = sum(reply.answer not in (None, -1) for reply in replies)
            tries.append(((len(right), -crashes, numbers), (paths, style, replies)))
            runaways += last.ran_away
            if runaways > 1:  # each costs its whole limit, and the arguments are hardly the cause
                break
        return max(tries, key=lambda each: each[0])[1]

    def _make(self, calls: list[Call], stop: Stop) -> Work[list[Reply]]:
        replies: list[Reply] = []
        child, sent, build = None, deque[Call](), self._build
        assert build
        if self._quick and any(call.board.barriers.size >= self._quick[1] for call in calls):
            build = self._quick[0]
        try:
            while len(replies) < len(calls):
                call = calls[len(replies)]
                alone = call.fresh and not self._language.reloads
                is_new = False
                if child is None:
                    child, is_new = yield from self._take_child(build, alone)
                ahead = 1 if alone else _CALLS_AHEAD
                if len(sent) <= ahead // 2:
                    more = calls[len(replies) + len(sent) : len(replies) + ahead]
                    sent.extend(more)
                    child.send(b"".join(call.request() for call in more))
                child.bytes_read = 0
                message = yield from last_message(child, sent[0], not is_new)
                sent.popleft()
                self._stray = child.stray
                if alone or not message.child_survives:
                    self._dismiss(child)
                    message = yield from self._language.explain(message, child.stray, build)
                    child, sent = None, deque()
                reply = reply_to(call, message)
                if build.quicker and _checks_cost_too_much(call, reply):
                    if child:
                        self._dismiss(child)
                    child, sent = None, deque()
                    known = self._quick and self._quick[0]
                    build = known or (yield from build.quicker(self._new_folder()))
                    self._quick = build, call.board.barriers.size
                    continue
                is_theirs = (reply.line or 0) <= self.submission.text.count("\n") + 1
                replies.append(reply if is_theirs else replace(reply, line=None))
                if stop(len(replies) - 1, reply) or not reply.was_run:
                    break
                if len(replies) % 20 == 0:
                    yield len(replies) / len(calls)
        finally:
            if child and (sent or self._idle or child not in self._children):
                self._dismiss(child)
            elif child:
                self._idle = child, build
        return replies

    def _take_child(self, build: Build, must_be_new: bool) -> Work[tuple[Child, bool]]:
        """Return the idle child if it will do, or else a new one, and whether it is new."""
        sandbox = yield from has_sandbox()
        idle, self._idle = self._idle, None
        if idle and idle[1] is build and not must_be_new and idle[0].exit_code() is None:
            return idle[0], False
        if idle:
            self._dismiss(idle[0])
        child = Child(build.command, self._new_folder(), sandbox)
        self._children.add(child)
        return child, True

    def _dismiss(self, child: Child) -> None:
        child.close()
        self._children.discard(child)

    def _new_folder(self) -> Path:
        if self._home is None:
            parent = tempfile.gettempdir()
            if sys.platform == "win32" and not parent.isascii():  # MinGW can't use such a path
                parent = str(Path(os.environ["SYSTEMROOT"], "Temp"))
            self._home = tempfile.TemporaryDirectory("", "knight-path-", parent, True)
        return Path(tempfile.mkdtemp(dir=self._home.name)).resolve()


def _checks_cost_too_much(call: Call, reply: Reply) -> bool:
    """Code is never called slow for the cost of checks that we compiled into it."""
    is_slow = reply.seconds > _QUICKER_AFTER and reply.ending is not Ending.CRASHED
    return is_slow and call.board.barriers.size > _QUICKER_FROM and not call.may_print


def answer_every_square(program: Program, board: Board) -> Work[dict[Square, Reply]]:
    """Return its reply with each open square as the destination, nearest first, until time is up.

    A square that is missing was not tried. That is all of them where the code takes no
    destination or can't be run, and all but the nearest on a large board.
    """
    if not program.submission.takes_endpoints:
        return {}
    first = yield from program.run(board, BRIEF_SECONDS)
    if not first.was_run:
        return {}
    squares, spent = _nearest_open(board), 0.0

    def stop(_: int, reply: Reply) -> bool:
        nonlocal spent
        spent += reply.seconds
        return spent > _DESTINATIONS_SECONDS

    boards = []
    for square in squares:
        boards.append(replace(board, destination=square))
        if len(boards) % 200 == 0:
            yield 0.0
    replies = yield from program.run_each(boards, BRIEF_SECONDS, stop)
    return {at: reply for at, reply in zip(squares, replies, strict=False) if reply.was_run}


def _nearest_open(board: Board) -> list[Square]:
    reach = _MAX_DESTINATIONS if board.barriers.size <= 16 * _MAX_DESTINATIONS else 64
    top, left = (max(at - reach, 0) for at in board.source)
    near = board.barriers[top : board.source[0] + reach, left : board.source[1] + reach]
    squares = np.argwhere(~near) + np.array((top, left))
    order = np.abs(squares - board.source).max(axis=1).argsort(kind="stable")
    return [(row, col) for row, col in squares[order[1 : _MAX_DESTINATIONS + 1]].tolist()]
