"""A solution made ready to run: built once, then asked about any number of boards."""

import tempfile
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Self

from game.board import Board
from game.judge.boards import sample_cases
from game.judge.languages import LANGUAGES
from game.judge.languages.language import Build
from game.judge.results import CannotRunError, Ending, Reply, Submission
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

Stop = Callable[[int, Reply], bool]


class Program:
    """Close it, or use `with`. Closing one of its generators kills the child, but keeps the build.

    Nothing here raises for a fault of the solution or a missing compiler: the reply says so.
    """

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.remembers = False  # found to keep state between calls, so each must start afresh
        self._language = LANGUAGES[submission.language or "python"]
        self._home: tempfile.TemporaryDirectory[str] | None = None
        self._build: Build | None = None
        self._refusal: Reply | None = None
        self._style: str | None = None
        self._children: set[Child] = set()
        self._idle: Child | None = None
        self._numbers = count(1)
        if problem := submission.problem:
            self._refusal = Reply(Ending.UNREADABLE, None, problem.message, problem.line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for child in list(self._children):
            self._dismiss(child)
        if self._home:
            self._home.cleanup()
        self._home = self._build = self._idle = None

    def run(
        self,
        board: Board,
        seconds: float = SECONDS,
        on_event: Callable[[str], None] | None = None,
    ) -> Work[Reply]:
        """Its reply for one board, as if that were the first that it saw."""
        corners = (0, 0), (board.rows - 1, board.cols - 1)
        if self._refusal:
            return self._refusal
        if not self.submission.takes_endpoints and (board.source, board.destination) != corners:
            message = "It takes only a grid, so it can go only from top left to bottom right."
            return Reply(Ending.NOT_RUN, message=message)
        if board.barriers.size > MAX_SQUARES:
            return Reply(Ending.NOT_RUN, message=f"Code is run on up to {MAX_SQUARES:,} squares.")
        replies = yield from self.run_each([board], seconds, fresh=True, on_event=on_event)
        return replies[0]

    def run_each(
        self,
        boards: Sequence[Board],
        seconds: float = SECONDS,
        stop: Stop = lambda index, reply: False,
        fresh: bool = False,
        on_event: Callable[[str], None] | None = None,
    ) -> Work[list[Reply]]:
        """Its replies in order, up to the first for which `stop` is true or it can't be run."""
        if self._refusal:
            return [self._refusal]
        if not self.submission.is_trusted and not (yield from has_sandbox()):
            message = "There is no sandbox here, so it needs your consent to run."
            return [Reply(Ending.NOT_RUN, message=message)]
        try:
            if self._build is None:
                self._build = yield from self._language.build(self.submission, self._new_folder())
            if self._style is None:
                self._style = yield from self._best_style()
            calls = []
            for board in boards:
                limit = seconds + _SECONDS_A_SQUARE * board.barriers.size
                anew = fresh or self.remembers
                calls.append(Call(next(self._numbers), board, limit, self._style, anew, on_event))
                if len(calls) % 500 == 0:
                    yield 0.0
            return (yield from self._make(calls, stop))
        except CannotRunError as error:
            if error.reply.ending is Ending.UNREADABLE:
                self._refusal = error.reply
            return [error.reply]
        except OSError as error:
            return [Reply(Ending.NOT_RUN, message=f"Can't use a temporary folder: {error}.")]

    def _best_style(self) -> Work[str]:
        """Points or tuples, booleans or 0 and 1: whichever the code does best with."""
        styles = self._language.styles(self.submission)
        if len(styles) == 1:
            return styles[0]
        cases, scores, runaways = sample_cases(self.submission), {}, 0
        for style in styles:
            calls = [Call(next(self._numbers), c.board, BRIEF_SECONDS, style, True) for c in cases]
            replies = yield from self._make(calls, lambda _, reply: reply.ran_away)
            right = sum(r.answer == case.expected for r, case in zip(replies, cases, strict=False))
            last = replies[-1]
            is_stuck = last.ending is Ending.WAITING or (last.ran_away and right)
            if right == len(cases) or is_stuck or not last.was_run:
                return style
            scores[style] = right, -sum(reply.ending is Ending.CRASHED for reply in replies)
            runaways += last.ran_away
            if runaways > 1:  # each costs its whole limit, and the arguments are hardly the cause
                break
        return max(scores, key=scores.__getitem__)

    def _make(self, calls: list[Call], stop: Stop) -> Work[list[Reply]]:
        replies: list[Reply] = []
        child, sent = None, deque[Call]()
        try:
            while len(replies) < len(calls):
                call, build = calls[len(replies)], self._build
                assert build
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
                if alone or not message.child_survives:
                    self._dismiss(child)
                    message = yield from self._language.explain(message, child.stray, build)
                    child, sent = None, deque()
                reply = reply_to(call, message)
                if build.quicker and _checks_cost_too_much(call, reply):
                    self._build = yield from build.quicker(self._new_folder())
                    if child:
                        self._dismiss(child)
                    child, sent = None, deque()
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
                self._idle = child
        return replies

    def _take_child(self, build: Build, must_be_new: bool) -> Work[tuple[Child, bool]]:
        """The idle one if it will do, and whether it is new."""
        sandbox = yield from has_sandbox()
        child, self._idle = self._idle, None
        if child and not must_be_new and child.exit_code() is None:
            return child, False
        if child:
            self._dismiss(child)
        child = Child(build.command, self._new_folder(), sandbox)
        self._children.add(child)
        return child, True

    def _dismiss(self, child: Child) -> None:
        child.close()
        self._children.discard(child)

    def _new_folder(self) -> Path:
        if self._home is None:
            self._home = tempfile.TemporaryDirectory("", "knight-path-", ignore_cleanup_errors=True)
        return Path(tempfile.mkdtemp(dir=self._home.name)).resolve()


def _checks_cost_too_much(call: Call, reply: Reply) -> bool:
    """Code is never called slow for the cost of checks that we compiled into it."""
    is_slow = reply.seconds > _QUICKER_AFTER and reply.ending is not Ending.CRASHED
    return is_slow and call.board.barriers.size > _QUICKER_FROM
