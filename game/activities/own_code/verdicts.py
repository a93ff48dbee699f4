"""What the panel says of a user's code: on this board, for every square, and in the check.

Every number is in the terms of the code's own problem, which may count squares and not moves.
"""

import re
from dataclasses import replace

import numpy as np

from game.activities.own_code.code import OwnCode
from game.activities.own_code.steps import numbered
from game.board import Board, IntArray, Square, counted
from game.judge import Ending, Problem, Reply, Result, Verdict
from game.runs.answer import Answer
from game.runs.report import Report, Sentence, Tone, path_text, size_of
from game.runs.scene import Mark, Scene, Tag

LONGEST_PATH_SPELT = 5  # A path of more squares is only drawn.
LONGEST_SIDE_TAGGED = 6  # On a larger board, tags would cover each other.

_NO_ANSWER = {
    Ending.RETURNED: "Not an answer",
    Ending.CRASHED: "Your code crashed",
    Ending.TOO_DEEP: "Your code crashed",
    Ending.WAITING: "Your code hangs",
    Ending.OUT_OF_TIME: "Your code is too slow",
    Ending.OUT_OF_MEMORY: "Out of memory",
}


def terms_of(problem: Problem) -> str:
    """Say what sets a problem apart, since its name doesn't."""
    terms = [problem.moves.phrase, f"{problem.cells[0]} is open" if problem.has_grid else "no grid"]
    terms += ["counts squares"] * (problem.returns == "squares") + ["from 1"] * problem.first
    return ", ".join(terms)


def refusal(result: Result) -> Report:
    """Return the report on code that could not be run at all."""
    reason = Sentence(result.notes[0], Tone.MISTAKE)
    if result.choices:
        words = Sentence("We can't tell from the code, so it has no verdict yet.")
        other = (
            "If it is none of ours, ask your teacher for a problem file, or write one with a line "
            f'such as call = "{result.choices[0].call}".'
        )
        return Report("Which problem is it for?", (words, Sentence(other, Tone.QUIET)))
    if result.verdict is Verdict.NOT_RUN:
        blameless = Sentence("This says nothing about your code.", Tone.QUIET)
        return Report("Can't run it here", (reason, blameless), Tone.MISTAKE)
    is_code = result.submission.language or result.line
    reason = replace(reason, text=_without_flags(reason.text))
    return Report("It doesn't compile" if is_code else "Nothing to check", (reason,), Tone.MISTAKE)


def _without_flags(text: str) -> str:
    """Leave out the sentences about --problem, for which the window has a button."""
    return " ".join(each for each in re.split(r"(?<=\.) ", text) if "--problem" not in each)


def verdict(code: OwnCode, result: Result, reply: Reply, answer: Answer) -> Report:
    board = answer.board
    if not reply.was_run:
        blocks = Sentence(reply.sentence), of_the_check(result)
        return Report("Not run on this board", blocks, Tone.QUIET)
    headline = f"Your code {brief(reply, board)}"
    if reply.answer == answer.distance:
        if result.verdict is not Verdict.PASSED:
            return Report(headline, (Sentence("That is right here."), of_the_check(result)))
        caveat = f"That is evidence, not a proof. Here it {brief(reply, board)}, rightly."
        notes = (Sentence(_without_flags(note), Tone.QUIET) for note in result.notes)
        tone = Tone.PLAIN if result.skipped else Tone.GOOD
        return Report(f"Passed {_boards(result)}", (Sentence(caveat), *notes), tone)
    words = [Sentence(_truth(code.problem, answer))]
    if reply.got is None:
        headline = headline if reply.never_ends_on(board) else _NO_ANSWER[reply.ending]
        words.insert(0, Sentence(reply.sentence, Tone.MISTAKE))
    if code.is_disputed(board):
        words.append(Sentence("Accepted solutions differ here, so it is no failure.", Tone.QUIET))
        return Report(headline, (*words, of_the_check(result)))
    if result.verdict is Verdict.PASSED:
        missed = f"The check's {counted(result.boards, 'board')} missed this."
        words.append(Sentence(missed, Tone.MISTAKE))
    return Report(headline, tuple(words), Tone.MISTAKE)


def brief(reply: Reply, board: Board) -> str:
    """Return what the code did, in words that can follow "it"."""
    if reply.number is not None:
        return f"says {reply.number}"
    if reply.answer is not None:
        return f"takes {counted(reply.answer, 'move')}" if reply.answer >= 0 else "finds no path"
    if reply.never_ends_on(board):
        return "never ends"
    return "is too slow" if reply.ran_away else "crashes" if reply.line else "has no answer"


def _truth(problem: Problem, answer: Answer) -> str:
    number, wants_path = problem.answer(answer.distance), problem.returns == "path"
    if answer.distance < 0:
        return "There is no path." if wants_path else f"The answer is {number}: there is no path."
    is_short = len(answer.path) <= LONGEST_PATH_SPELT
    way = f": {path_text(answer.path)}" if is_short else ", by the path shown"
    number = problem.count(answer.distance)
    if wants_path:
        return f"The shortest takes {counted(number, 'move')}{way}."
    amount = counted(number, "square") if problem.returns == "squares" else number
    return f"The answer is {amount}{way}."


def hint(result: Result, board: Board) -> tuple[Sentence, ...]:
    is_here = result.failure is not None and result.failure.board == board
    opening = "Hint: " if is_here else "Hint from the check: "
    return (Sentence(opening + result.hint, Tone.QUIET),) if result.hint else ()


def _boards(result: Result) -> str:
    return counted(result.boards, "board") + f", skipped {result.skipped:,}" * bool(result.skipped)


def of_the_check(result: Result) -> Sentence:
    """Say how the check went, so that a right answer here is not taken for more than that."""
    if result.failure:
        size = size_of(result.failure.board)
        return Sentence(f"It failed the check, on a board of {size}.", Tone.MISTAKE)
    return Sentence(f"It passed {_boards(result)}. That is not a proof.", Tone.QUIET)


class EverySquare:
    """A solution's answer with each square as the destination, beside the truth."""

    def __init__(
        self, board: Board, problem: Problem, replies: dict[Square, Reply], truth: IntArray
    ) -> None:
        self._board, self._problem, self._replies, self._truth = board, problem, replies, truth
        self.wrong = [at for at, reply in replies.items() if reply.answer != truth[at]]

    def scene(self) -> Scene:
        none = "none" if self._problem.returns == "path" else str(self._problem.unreachable)
        texts = dict.fromkeys(self._replies, none)
        for square, reply in self._replies.items():
            if reply.answer != -1:
                said = reply.got
                texts[square] = brief(reply, self._board) if said is None else str(said)
        scene = numbered(self._board, texts, none, "Its answer")
        marks = dict.fromkeys(self.wrong, Mark.WRONG)
        tagged = self.wrong if max(self._board.shape) <= LONGEST_SIDE_TAGGED else []
        tags = {at: Tag(f"true: {self._right(at)}", Tone.MISTAKE) for at in tagged}
        legend = *scene.legend, (Mark.WRONG, "Wrong")
        return replace(scene, marks=marks, tags=tags | dict(scene.tags), legend=legend)

    def _right(self, square: Square) -> int | None:
        return self._problem.answer(int(self._truth[square]))

    def remark_on(self, square: Square) -> str:
        reply, right = self._replies.get(square), self._right(square)
        return f"{brief(reply, self._board)}; the answer is {right}" if reply else ""

    def sentence(self) -> Sentence:
        tried = len(self._replies)
        untried = int(np.count_nonzero(~self._board.barriers)) - 1 - tried
        score = f"Wrong: {len(self.wrong):,} of {tried:,}" if self.wrong else "None is wrong"
        text = f"Each square shows its answer with the flag there. {score}."
        if untried:
            text += f" Time ran out with {counted(untried, 'square')} left blank."
        return Sentence(text, Tone.QUIET)
