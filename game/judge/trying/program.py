"""Builds a solution once, and then asks it about any number of boards."""

import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Self

import numpy as np

from game.board import Board, Square
from game.judge.languages import LANGUAGES
from game.judge.languages.language import Build
from game.judge.problems import Problem
from game.judge.results import CannotRunError, Ending, Reply, Submission
from game.judge.running.calls import Call, last_message, reply_to
from game.judge.running.child import Child
from game.judge.running.confine import why_no_sandbox
from game.judge.trying.boards import Rules, cases, sample
from game.search.work import Work

SECONDS = 2.0  # A board may take this much CPU time.
BRIEF_SECONDS = 0.4  # This is for the many boards that only look closer at a known failure.
MAX_SQUARES = 1_000_000
_QUICKER_FROM = 100  # On fewer squares than this, run-time checks can't be why code is slow.
_QUICKER_AFTER = 0.3  # It is built again once a call takes so many seconds.
_DESTINATIONS_SECONDS = 15.0

Stop = Callable[[int, Reply], bool]


class Program:
    """Close it, or use `with`. Closing one of its generators kills the child, but keeps the build.

    Nothing here raises for a fault of the solution or a missing compiler: the reply says so.
    """

    def __init__(self, submission: Submission) -> None:
        self.submission = submission  # `prepare` may change its problem to a better guess.
        self.is_settled = True  # It was surely meant for that problem.
        self.remembers = False  # It keeps state between calls, so each must start afresh.
        self._language = LANGUAGES[submission.language or "python"]
        self._home: tempfile.TemporaryDirectory[str] | None = None
        self._build: Build | None = None
        self._refusal = submission.refusal
        self._style = ""
        self._children: set[Child] = set()
        self._idle: list[Child] = []
        self._numbers = count(1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._dismiss(*self._children)
        if self._home:
            self._home.cleanup()
        self._home = self._build = None

    @property
    def rules(self) -> Rules:
        return Rules.of(self.submission)

    def prepare(self) -> Work[Reply | None]:
        """Build it and find out how to call it. Return the reason if it can't be run."""
        if self._refusal:
            return self._refusal
        if not self.submission.is_trusted and why_no_sandbox():
            return Reply(Ending.NOT_RUN, message="With no sandbox it needs your consent to run.")
        try:
            if self._build is None:
                self._build = yield from self._language.build(self.submission, self._new_folder())
            if not self._style:
                yield from self._choose_problem()
        except CannotRunError as error:
            self._refusal = error.reply if error.reply.ending is Ending.UNREADABLE else None
            return error.reply
        return None

    def run(
        self,
        board: Board,
        seconds: float = SECONDS,
        mode: str = "quiet",
        on_event: Callable[[str], None] | None = None,
    ) -> Work[Reply]:
        """Return its reply for one board, as if that were the first that it saw."""
        if refusal := (yield from self.prepare()):
            return refusal
        if objection := self.rules.problem.objection(board):
            return Reply(Ending.NOT_RUN, message=objection)
        if board.barriers.size > MAX_SQUARES:
            return Reply(Ending.NOT_RUN, message=f"Code is run on up to {MAX_SQUARES:,} squares.")
        call = Call(self.rules.problem, self._style, seconds, True, mode, on_event)
        return (yield from self._make(call, [board], lambda *_: False))[0]

    def run_each(
        self, boards: Sequence[Board], seconds: float, stop: Stop, fresh: bool = False
    ) -> Work[list[Reply]]:
        """Return its replies in order, up to the first where `stop` is true or it can't be run."""
        if refusal := (yield from self.prepare()):
            return [refusal]
        call = Call(self.rules.problem, self._style, seconds, fresh or self.remembers)
        return (yield from self._make(call, boards, stop))

    def _choose_problem(self) -> Work[None]:
        """Keep to the first guess at its problem, unless it is plainly better at another."""
        tries = []
        for problem in self.submission.guesses or [self.rules.problem]:
            paths, style, replies = yield from self._best_style(problem)
            tries.append((paths > 1, problem, style, replies))
            if paths > 1 or any(each.ending is Ending.WAITING for each in replies):
                break
        is_right, problem, self._style, replies = max(tries, key=lambda each: each[0])
        answers = {reply.answer for reply in replies}
        shown = {"anything": True, "right paths": is_right, "no search yet": len(answers) == 1}
        shown["a count"] = any(answer and answer > 0 for answer in answers)
        proofs = map(shown.get, self.submission.settled_by)
        self.is_settled = not self.submission.guesses or any(proofs)
        self.submission = replace(self.submission, judged_by=problem)

    def _best_style(self, problem: Problem) -> Work[tuple[int, str, list[Reply]]]:
        """Try Points and tuples, booleans and 0 and 1. Return the most paths that it got right."""
        styles = self._language.styles(self.submission.code, problem)
        if len(styles) == 1 and not self.submission.guesses:
            return 0, styles[0], []
        solved, tries, runaways = (yield from cases(sample, Rules(problem))), [], 0
        for style in styles:
            call, boards = Call(problem, style, BRIEF_SECONDS, True), [c.board for c in solved]
            replies = yield from self._make(call, boards, lambda _, reply: reply.is_endless)
            right = [c for r, c in zip(replies, solved, strict=False) if r.answer == c.expected]
            paths, last = sum(case.expected > 0 for case in right), replies[-1]
            if last.ending is Ending.NOT_RUN:
                raise CannotRunError(last.ending, last.message, last.line)
            is_stuck = last.ending is Ending.WAITING or (last.is_endless and right)
            if len(right) == len(solved) or is_stuck or not last.was_run:
                return paths, style, replies
            crashes = sum(reply.ending is Ending.CRASHED for reply in replies)
            numbers = sum(reply.answer not in (None, -1) for reply in replies)
            tries.append(((len(right), -crashes, numbers), (paths, style, replies)))
            runaways += last.is_endless
            if runaways > 1:  # Each costs its whole limit, and the arguments are hardly the cause.
                break
        return max(tries, key=lambda each: each[0])[1]

    def _make(self, call: Call, boards: Sequence[Board], stop: Stop) -> Work[list[Reply]]:
        """Make the call on each board. A child serves them in turn for as long as it lives."""
        replies: list[Reply] = []
        is_alone = call.mode == "print" or (call.fresh and not self._language.reloads)
        child, numbers = None, [next(self._numbers) for _ in boards]
        try:
            while (at := len(replies)) < len(boards):
                build = self._build
                assert build
                if child is None:
                    child = self._take_child(build, is_alone)
                    sent = slice(at, at + 1 if is_alone else None)
                    child.send(map(call.request, numbers[sent], boards[sent]))
                message = yield from last_message(child, call, numbers[at], boards[at])
                if is_alone or not message.child_survives:
                    self._dismiss(child)
                    message, child = (yield from self._language.explain(message, build)), None
                reply = reply_to(call, boards[at], message)
                if build.quicker and _checks_cost_too_much(boards[at], reply):
                    self._build = yield from build.quicker(self._new_folder())
                    self._dismiss(*self._idle, *filter(None, [child]))
                    child = None
                    continue
                is_theirs = (reply.line or 0) <= self.submission.text.count("\n") + 1
                replies.append(reply if is_theirs else replace(reply, line=None))
                if stop(at, reply) or not reply.was_run:
                    break
                if at % 20 == 0:
                    yield at / len(boards)
        except CannotRunError as error:
            return [*replies, error.reply]
        finally:
            if child and child in self._children and len(replies) == len(boards):
                self._idle.append(child)
            elif child:
                self._dismiss(child)
        return replies

    def _take_child(self, build: Build, must_be_new: bool) -> Child:
        if self._idle and not must_be_new and self._idle[-1].exit_code() is None:
            return self._idle.pop()
        self._dismiss(*self._idle)
        self._children.add(child := Child(build.command, self._new_folder()))
        return child

    def _dismiss(self, *children: Child) -> None:
        for child in children:
            child.close()
        self._children.difference_update(children)
        self._idle = [child for child in self._idle if child in self._children]

    def _new_folder(self) -> Path:
        try:
            if self._home is None:
                parent = tempfile.gettempdir()
                if sys.platform == "win32" and not parent.isascii():  # MinGW can't use that path.
                    parent = str(Path(os.environ["SYSTEMROOT"], "Temp"))
                self._home = tempfile.TemporaryDirectory("", "knight-path-", parent, True)
            return Path(tempfile.mkdtemp(dir=self._home.name)).resolve()
        except OSError as error:
            raise CannotRunError(Ending.NOT_RUN, f"Can't make a folder: {error}.") from error


def _checks_cost_too_much(board: Board, reply: Reply) -> bool:
    """Code is never called slow for the cost of checks that we compiled into it."""
    is_slow = reply.seconds > _QUICKER_AFTER and reply.ending is not Ending.CRASHED
    return is_slow and board.barriers.size > _QUICKER_FROM


def answer_every_square(program: Program, board: Board) -> Work[dict[Square, Reply]]:
    """Return its reply with each open square as the destination, nearest first, until time is up.

    This is for small boards. It is empty where the code takes no destination or can't be run.
    """
    first = yield from program.run(board, BRIEF_SECONDS)
    if not (first.was_run and program.rules.problem.has_endpoints):
        return {}
    squares, spent = np.argwhere(~board.barriers), 0.0
    nearest = squares[np.abs(squares - board.source).max(axis=1).argsort(kind="stable")[1:]]
    boards = []
    for row, col in nearest.tolist():
        boards.append(replace(board, destination=(row, col)))
        yield 0.0

    def stop(_: int, reply: Reply) -> bool:
        nonlocal spent
        spent += reply.seconds
        return spent > _DESTINATIONS_SECONDS

    replies = yield from program.run_each(boards, BRIEF_SECONDS, stop)
    return {each.destination: r for each, r in zip(boards, replies, strict=False) if r.was_run}
