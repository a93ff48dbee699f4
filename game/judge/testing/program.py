"""Builds a solution once, and then asks it about any number of boards.

The solution runs in a child process, and a `Reply` is what it did on one board. A mode says what
else is wanted: "quiet" for nothing, "print" for its output, "record" for each line that it runs, or
"count" to limit its steps. A `Call` holds the mode, the time limit and the types of the arguments.
With `fresh`, the code is loaded again for each board, so that its globals are reset.
"""

import os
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
from game.judge.languages import LANGUAGES
from game.judge.languages.language import Build
from game.judge.results import CannotRunError, Ending, Failure, Reply, Submission
from game.judge.running.calls import (
    SHORT_LIMIT_SECONDS,
    TIME_LIMIT_SECONDS,
    Call,
    last_message,
    reply_to,
)
from game.judge.running.child import Child
from game.judge.running.confine import why_no_sandbox
from game.judge.testing.boards import Rules
from game.judge.testing.fitting import best_fit
from game.search.work import Work

MAX_SQUARES = 1_000_000
_QUICKER_FROM_SQUARES = 100  # on fewer, run-time checks can't be why code is slow
_QUICKER_AFTER_SECONDS = 0.3
_SECONDS_FOR_ALL_SQUARES = 15.0
_REPLIES_PER_PAUSE = 20

Stop = Callable[[int, Reply], bool]  # is given a board's index and its reply


def never(index: int, reply: Reply) -> bool:
    return False


class Program:
    """A solution that is built on first use and can then be run. Close it, or use `with`.

    Closing one of its generators kills the child process, but keeps the build. Nothing here
    raises for a fault of the solution or a missing compiler: the reply says so.
    """

    def __init__(self, submission: Submission) -> None:
        self.submission = submission  # `prepare` may change its problem to a better guess
        self.is_problem_certain = True  # False if that problem is only an unconfirmed guess
        self.known_hang: Failure | None = None  # a board on which it hung, never to be run again
        self.keeps_data_between_calls = False  # True if data from one call spoils a later call
        self._language = LANGUAGES[submission.language or "python"]
        self._work_folder: tempfile.TemporaryDirectory[str] | None = None
        self._build: Build | None = None  # None until it is first run
        self._refusal = submission.refusal  # why it can never be run, such as a syntax error
        self._calling_style = ""  # the types of its arguments, which `prepare` finds out
        self._children: set[Child] = set()  # every process that is alive
        self._idle: list[Child] = []  # those that are ready for another call
        self._request_numbers = count(1)  # they match each reply to its request

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._close_children(*self._children)
        if self._work_folder:
            self._work_folder.cleanup()
        self._work_folder = None
        self._build = None

    @property
    def rules(self) -> Rules:
        return Rules.of(self.submission)

    def prepare(self) -> Work[Reply | None]:
        """Build the solution and find out how to call it, unless that has been done.

        Return None if it is ready to run, or else a reply that says why it can't be.
        """
        if self._refusal:  # it is already known that the code can't be run
            return self._refusal
        if not self.submission.is_trusted and why_no_sandbox():
            message = (
                "On this computer, Knight Path can't stop code from reading or changing your "
                "files. So it needs your permission to run this code."
            )
            return Reply(Ending.NOT_RUN, message=message)
        try:
            if self._build is None:
                self._build = yield from self._language.build(self.submission, self._new_folder())
            if not self._calling_style:
                yield from self._find_calling_style()
        except CannotRunError as error:
            if error.reply.ending is Ending.UNREADABLE:  # it doesn't compile, so don't retry
                self._refusal = error.reply
            return error.reply
        return None

    def run(
        self,
        board: Board,
        seconds: float = TIME_LIMIT_SECONDS,
        mode: str = "quiet",
        on_event: Callable[[str], None] | None = None,
    ) -> Work[Reply]:
        """Run freshly loaded code on one board, for up to `seconds`, and return its reply.

        In the mode "record", `on_event` is called with each event that is recorded.
        """
        if refusal := (yield from self.prepare()):
            return refusal
        problem = self.rules.problem
        if why_unsuitable := problem.why_not(board):
            return Reply(Ending.NOT_RUN, message=why_unsuitable)
        if board.barriers.size > MAX_SQUARES:
            message = f"Code can only be run on a board of up to {MAX_SQUARES:,} squares."
            return Reply(Ending.NOT_RUN, message=message)
        if mode == "quiet" and self.known_hang and self.known_hang.given_board == board:
            return self.known_hang.reply  # don't wait for the same hang twice
        call = Call(problem, self._calling_style, seconds, fresh=True, mode=mode, on_event=on_event)
        (reply,) = yield from self._call_on_each(call, [board], stop=never)
        return reply

    def run_each(
        self,
        boards: Sequence[Board],
        seconds: float,
        stop: Stop = never,
        fresh: bool = False,
        mode: str = "quiet",
    ) -> Work[list[Reply]]:
        """Run the code on each board in turn, for up to `seconds` each, and return its replies.

        It ends early if `stop(index, reply)` is true, or if the code can't be run.
        """
        if refusal := (yield from self.prepare()):
            return [refusal]
        call = Call(self.rules.problem, self._calling_style, seconds, fresh, mode)
        return (yield from self._call_on_each(call, boards, stop))

    def run_zeroed(self, boards: Sequence[Board]) -> Work[list[Reply] | None]:
        """Return the replies of a C++ build in which every uninitialised variable starts as 0.

        That build replaces the usual one for these boards only. Return None for another language,
        or if the compiler can't make it.
        """
        usual_build = self._build
        if usual_build is None or usual_build.zeroed is None:
            return None
        self.restart()  # close the processes of the usual build
        try:
            self._build = yield from usual_build.zeroed(self._new_folder())  # compiles it again
            return (yield from self.run_each(boards, TIME_LIMIT_SECONDS))
        except CannotRunError:
            return None
        finally:
            self.restart()
            is_closed = self._work_folder is None  # `close` may run while this generator is paused
            if not is_closed:
                self._build = usual_build

    def restart(self) -> None:
        """Have the next call start in a new process."""
        self._close_children(*self._idle)

    def _find_calling_style(self) -> Work[None]:
        def run_until_hang(call: Call, boards: Sequence[Board]) -> Work[list[Reply]]:
            return self._call_on_each(call, boards, lambda _, reply: reply.is_endless)

        fit = yield from best_fit(self.submission, run_until_hang)
        self._calling_style = fit.style
        self.is_problem_certain = fit.confirms_problem(self.submission)
        self.submission = replace(self.submission, problem=fit.problem)

    def _call_on_each(self, call: Call, boards: Sequence[Board], stop: Stop) -> Work[list[Reply]]:
        """Make the call on each board, with as many children as that takes."""
        replies: list[Reply] = []
        is_over = False
        try:
            while len(replies) < len(boards) and not is_over:
                is_over = yield from self._use_one_child(call, boards, stop, replies)
        except CannotRunError as error:
            replies.append(error.reply)
        return replies

    def _use_one_child(
        self, call: Call, boards: Sequence[Board], stop: Stop, replies: list[Reply]
    ) -> Work[bool]:
        """Run the boards that have no reply yet in one process, and append to `replies`.

        Return True if the whole run is over, because `stop(index, reply)` says so or the code can't
        be run. After False, the caller gives any boards that are left to a new process.
        """
        remaining = boards[len(replies) :]
        if self._needs_own_child(call):  # then each board gets a new process
            remaining = remaining[:1]
            self.restart()
        requests = [(next(self._request_numbers), board) for board in remaining]
        child = self._idle_or_new_child()
        child.send(call.request(number, board) for number, board in requests)
        unanswered = deque(requests)
        try:
            while unanswered and child in self._children:  # a child that crashes is removed
                number, board = unanswered[0]
                reply = yield from self._next_reply(child, call, number, board)
                if (yield from self._rebuild_if_too_slow(board, reply)):
                    return False  # drop this reply, so that the faster build gets the same board
                unanswered.popleft()
                replies.append(reply)
                if stop(len(replies) - 1, reply) or not reply.was_run:
                    return True
                if len(replies) % _REPLIES_PER_PAUSE == 0:
                    yield len(replies) / len(boards)  # the progress so far
            return False
        finally:
            if unanswered:  # the child is still busy with those, so it can't be used again
                self._close_children(child)
            elif child in self._children:
                self._idle.append(child)

    def _needs_own_child(self, call: Call) -> bool:
        """Tell whether the call needs a new process: to print, or to start C++ afresh."""
        return call.mode == "print" or (call.fresh and not self._language.reloads)

    def _next_reply(self, child: Child, call: Call, number: int, board: Board) -> Work[Reply]:
        """Return the reply to request `number`, and close the child if it can't be used again."""
        assert self._build
        message = yield from last_message(child, call, number, board)
        if not message.child_survives or self._needs_own_child(call):
            self._close_children(child)
            message = yield from self._language.explain(message, self._build)
        reply = reply_to(call, board, message)
        if reply.line and reply.line > self.submission.text.count("\n") + 1:
            return replace(reply, line=None)  # a line past the end is one that we added
        return reply

    def _rebuild_if_too_slow(self, board: Board, reply: Reply) -> Work[bool]:
        """Rebuild without our run-time checks if they may be why it is slow. Tell if we did."""
        assert self._build
        is_slow = reply.seconds > _QUICKER_AFTER_SECONDS and reply.ending is not Ending.CRASHED
        if not (self._build.quicker and is_slow and board.barriers.size > _QUICKER_FROM_SQUARES):
            return False
        self._build = yield from self._build.quicker(self._new_folder())
        self.restart()
        return True

    def _idle_or_new_child(self) -> Child:
        assert self._build
        if self._idle and self._idle[-1].exit_code() is None:
            return self._idle.pop()
        self.restart()
        child = Child(self._build.command, self._new_folder())
        self._children.add(child)
        return child

    def _close_children(self, *children: Child) -> None:
        for child in children:
            child.close()
        self._children.difference_update(children)
        self._idle = [child for child in self._idle if child in self._children]

    def _new_folder(self) -> Path:
        try:
            if self._work_folder is None:
                self._work_folder = tempfile.TemporaryDirectory(
                    prefix="knight-path-", dir=_temporary_folder(), ignore_cleanup_errors=True
                )
            return Path(tempfile.mkdtemp(dir=self._work_folder.name)).resolve()
        except OSError as error:
            raise CannotRunError(Ending.NOT_RUN, f"Can't make a folder: {error}.") from error


def _temporary_folder() -> str:
    usual = tempfile.gettempdir()
    if sys.platform == "win32" and not usual.isascii():  # MinGW can't use such a path
        return str(Path(os.environ["SYSTEMROOT"], "Temp"))
    return usual


def answer_every_square(program: Program, board: Board) -> Work[dict[Square, Reply]]:
    """Run the code with each open square as the destination, and return each square's reply.

    Squares near the source come first, since the time may run out. The result is empty if the code
    takes no destination or can't be run.
    """
    first_reply = yield from program.run(board, SHORT_LIMIT_SECONDS)
    if not first_reply.was_run or not program.rules.problem.is_given_endpoints:
        return {}
    open_squares = np.argwhere(~board.barriers)
    rows_or_cols_away = np.abs(open_squares - board.source).max(axis=1)
    nearest_first = open_squares[rows_or_cols_away.argsort(kind="stable")]
    boards = []
    for row, col in nearest_first[1:].tolist():  # the first is the source itself
        boards.append(replace(board, destination=(row, col)))
        yield 0.0  # let the window draw a frame
    seconds_spent = 0.0

    def is_time_up(_: int, reply: Reply) -> bool:
        nonlocal seconds_spent
        seconds_spent += reply.seconds
        return seconds_spent > _SECONDS_FOR_ALL_SQUARES

    replies = yield from program.run_each(
        boards, SHORT_LIMIT_SECONDS, stop=is_time_up, fresh=program.keeps_data_between_calls
    )
    answered = zip(boards, replies, strict=False)
    return {each.destination: reply for each, reply in answered if reply.was_run}
