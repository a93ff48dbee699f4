"""What the panel says of a user's code: on this board, for every square, and in the check."""

from dataclasses import replace

import numpy as np

from game.activities.own_code.code import MOST_SQUARES_ASKED, OwnCode
from game.board import KNIGHT, Board, IntArray, Square
from game.board.board import counted
from game.core.answer import Answer
from game.core.report import Report, Sentence, Tone
from game.core.scene import PIECES, LegendItem, Mark, Numbers, Scene, Tag
from game.core.wording import path_text, size_of
from game.judge import Ending, Reply, Result, Verdict

LONGEST_PATH_SPELT = 5  # squares

_NO_ANSWER = {
    Ending.RETURNED: "Not a number",
    Ending.CRASHED: "Your code crashed",
    Ending.TOO_DEEP: "Your code crashed",
    Ending.WAITING: "Your code hangs",
    Ending.OUT_OF_TIME: "Your code is too slow",
    Ending.OUT_OF_MEMORY: "Out of memory",
}


def is_disputed(board: Board) -> bool:
    """Accepted solutions differ on such a board, so no answer to it is called wrong."""
    is_barred = board.moves == KNIGHT and bool(board.barriers[board.destination])
    return is_barred or board.source == board.destination


def refusal(result: Result) -> Report:
    """Return the report on code that could not be run at all."""
    reason = Sentence(result.notes[0], Tone.MISTAKE)
    if result.verdict is Verdict.NOT_RUN:
        blameless = Sentence("This says nothing about your code.", Tone.QUIET)
        return Report("Can't run it here", (reason, blameless), Tone.MISTAKE)
    is_code = result.submission.language or result.line
    return Report("It doesn't compile" if is_code else "Nothing to check", (reason,), Tone.MISTAKE)


def verdict(result: Result, reply: Reply, answer: Answer) -> Report:
    if not reply.was_run:
        why = Sentence(reply.sentence)
        return Report("Not run on this board", (why, *of_the_check(result)), Tone.QUIET)
    says = f"Your code says {reply.answer}"
    if reply.answer == answer.distance:
        if result.verdict is not Verdict.PASSED:
            return Report(says, (Sentence("That is right here."), *of_the_check(result)))
        caveat = Sentence(f"That is evidence, not a proof. Here it says {reply.answer}, rightly.")
        headline = f"Passed {counted(result.boards, 'board')}"
        return Report(headline, (caveat, *_notes(result)), Tone.GOOD)
    headline, blocks = says, [Sentence(_truth(answer))]
    if reply.answer is None:
        is_endless = reply.never_ends_on(answer.board)
        headline = "Your code never ends" if is_endless else _NO_ANSWER[reply.ending]
        blocks.insert(0, Sentence(reply.sentence, Tone.MISTAKE))
    if is_disputed(answer.board):
        blocks.append(Sentence("Accepted solutions differ here, so it is no failure.", Tone.QUIET))
        return Report(headline, (*blocks, *of_the_check(result)))
    if result.verdict is Verdict.PASSED:
        missed = f"The check's {counted(result.boards, 'board')} missed this."
        blocks.append(Sentence(missed, Tone.MISTAKE))
    return Report(headline, (*blocks, *hint(result, answer.board)), Tone.MISTAKE)


def _truth(answer: Answer) -> str:
    if answer.distance < 0:
        return "The answer is -1: there is no path."
    way = (
        f": {path_text(answer.path)}"
        if len(answer.path) <= LONGEST_PATH_SPELT
        else ", by the path shown"
    )
    return f"The answer is {answer.distance}{way}."


def hint(result: Result, board: Board) -> tuple[Sentence, ...]:
    if not result.hint:
        return ()
    is_here = result.failure is not None and result.failure.board == board
    return (Sentence(("" if is_here else "From the check: ") + result.hint, Tone.MISTAKE),)


def of_the_check(result: Result) -> tuple[Sentence, ...]:
    """Say how the check went, so that a right answer here is not taken for more than that."""
    if result.failure:
        size = size_of(result.failure.board)
        return (Sentence(f"It failed the check, on a board of {size}.", Tone.MISTAKE),)
    passed = f"It passed {counted(result.boards, 'board')}, which is not a proof."
    return (Sentence(passed, Tone.QUIET),)


def _notes(result: Result) -> list[Sentence]:
    return [Sentence(note, Tone.QUIET) for note in result.notes]


def why_not_every_square(board: Board) -> str:
    if board.barriers.size <= MOST_SQUARES_ASKED:
        return ""
    return f"Too large to show its answer for every square: over {MOST_SQUARES_ASKED:,} squares."


def caption_of(code: OwnCode) -> str:
    name = code.submission.name
    return f"{code.file_name}, {name}" if code.is_one_of_several and name else code.file_name


LEGEND = (*PIECES, (LegendItem.VISITED, "Its answer"), (Mark.WRONG, "Wrong"))


class EverySquare:
    """A solution's answer with each square as the destination, beside the truth."""

    def __init__(self, board: Board, replies: dict[Square, Reply], truth: IntArray) -> None:
        self._board, self._replies, self._truth = board, replies, truth
        self.wrong = [at for at, reply in replies.items() if reply.answer != truth[at]]

    def added_to(self, scene: Scene) -> Scene:
        values = np.zeros(self._board.shape, dtype=np.int32)
        order = np.full(self._board.shape, -1, dtype=np.int32)
        tags = dict(scene.tags)
        for square, reply in self._replies.items():
            if reply.answer is not None and -1 <= reply.answer <= values.size:
                values[square], order[square] = reply.answer, 0
            else:
                tags[square] = Tag(brief(reply, self._board), Tone.MISTAKE)
        marks = dict.fromkeys(self.wrong, Mark.WRONG)
        numbers = Numbers(values, order, now=0, new=0, none="-1")
        return replace(scene, numbers=numbers, marks=marks, tags=tags, legend=LEGEND)

    def remark_on(self, square: Square) -> str:
        reply = self._replies.get(square)
        return f"{brief(reply, self._board)}; the answer is {self._truth[square]}" if reply else ""

    def sentence(self) -> Sentence:
        tried = len(self._replies)
        untried = int(np.count_nonzero(~self._board.barriers)) - 1 - tried
        score = f"wrong for {len(self.wrong):,} of" if self.wrong else "right for all"
        text = f"With the flag on each square in turn, it is {score} {tried:,}."
        if untried:
            text += f" Time ran out with {counted(untried, 'square')} left blank."
        return Sentence(text, Tone.QUIET)


def brief(reply: Reply, board: Board) -> str:
    if reply.answer is not None:
        return f"says {reply.answer}"
    if reply.never_ends_on(board):
        return "never ends"
    return "too slow" if reply.ran_away else "crashes" if reply.line else "no answer"
