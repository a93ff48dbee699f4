"""What the panel says about a user's code: on this board, for every square, and in the check.

The check runs the code on many test cases, and gives a `Result`. A `Reply` is what the code did on
one board, and an `Answer` is the correct answer there, with a distance of -1 if there is no path.
A problem is an exercise. Some ask for the number of moves, some for squares, and some for the path.
"""

import re
from dataclasses import replace

import numpy as np

from game.activities.own_code.code import OwnCode
from game.activities.own_code.steps import scene_with_numbers
from game.board import Board, IntArray, Square, counted
from game.judge import Ending, Problem, Reply, Result, Verdict
from game.judge.results import Failure
from game.judge.starters.recognising import EMPTY
from game.runs.answer import Answer
from game.runs.report import Report, Sentence, Tone, cut_short, path_text, size_of
from game.runs.scene import Mark, Scene, Tag

LONGEST_PATH_IN_WORDS = 5  # A path of more squares is only drawn.
LONGEST_SIDE_TAGGED = 6  # On a larger board, tags would cover each other.
DISPUTED = (
    "Well-known solutions give different answers on this board, so Knight Path does not count "
    "your answer as a mistake."
)
_HEADLINE_WITH_NO_ANSWER = {
    Ending.RETURNED: "That is not a valid answer",
    Ending.CRASHED: "Your code crashed",
    Ending.TOO_DEEP: "Your code crashed",
    Ending.WAITING: "Your code is stuck",
    Ending.OUT_OF_TIME: "Your code is too slow",
    Ending.OUT_OF_MEMORY: "Out of memory",
}


def problem_summary(problem: Problem) -> str:
    """Say what sets a problem apart, since its name doesn't."""
    terms = [problem.moves.phrase]
    if problem.is_given_grid:
        terms.append(f"open squares are {problem.cell_values[0]}")
    else:
        terms.append("an empty board")
    if problem.returns == "squares":
        terms.append("the answer counts squares")
    if problem.first_index:
        terms.append("rows and columns start at 1")
    return ", ".join(terms)


# Code that was not run.


def cannot_run_report(result: Result) -> Report:
    """Return the report on code that could not be run at all. `result.notes[0]` is the reason."""
    if result.is_unstarted:  # The file is starter code that has not been filled in.
        words = Sentence(f"Write your code at line {result.line}, and save the file.")
        path = cut_short(str(result.submission.path.absolute()), 200)
        return Report("Ready for your code", (words, Sentence(f"Your file is {path}", Tone.QUIET)))
    if result.problem_choices:  # The code could be for any of several problems.
        return _which_problem(result)
    if result.verdict is Verdict.NOT_RUN:  # For example, this computer has no compiler for it.
        blameless = Sentence("This is not the fault of your code.", Tone.QUIET)
        blocks = Sentence(result.notes[0], Tone.MISTAKE), blameless
        return Report("Your code can't be run here", blocks, Tone.MISTAKE)
    if is_empty(result):
        return Report("Nothing to check", (Sentence("The file is empty."),))
    # The file holds code if its language was recognised, or if an error names one of its lines.
    is_code = bool(result.submission.language or result.line)
    headline = "Your code doesn't compile" if is_code else "Nothing to check"
    reason = Sentence(_without_command_line_advice(result.notes[0]), Tone.MISTAKE)
    return Report(headline, (reason, *_hint(result)), Tone.MISTAKE)


def is_empty(result: Result) -> bool:
    return result.notes[:1] == (EMPTY,)


def _which_problem(result: Result) -> Report:
    words = Sentence(
        "Knight Path can't tell which programming problem your code is meant to solve, so it has "
        "not checked the code yet."
    )
    other = Sentence(
        "If your problem is not in the list, ask your teacher for a problem file, which "
        "describes the function to test. You can also make a problem file yourself. Create a "
        "file called problem.toml that contains this line: call = "
        f'"{result.problem_choices[0].call}"',
        Tone.QUIET,
    )
    return Report("Which problem is it for?", (words, *(_hint(result) or [other])))


def _hint(result: Result) -> list[Sentence]:
    return [Sentence(f"Hint: {result.hint}", Tone.QUIET)] if result.hint else []


def _without_command_line_advice(text: str) -> str:
    """Leave out the sentences about --problem, for which the window has a button."""
    sentences = re.split(r"(?<=\.) ", text)
    return " ".join(each for each in sentences if "--problem" not in each)


# Its answer on this board.


def board_report(code: OwnCode, result: Result, reply: Reply, correct: Answer) -> Report:
    """Return the report on what the code did on the board that is shown."""
    if not reply.was_run:
        blocks = Sentence(reply.sentence), check_summary(result)
        return Report("Not run on this board", blocks, Tone.QUIET)
    if reply.moves != correct.distance:
        return _wrong_answer_report(code, result, reply, correct)
    # The answer is correct here. But the check may have failed on this same board, for a reason
    # that one run can't show, such as a value left over from an earlier call.
    failure = result.failure
    if failure and failure.board == correct.board and (cause := _cause_not_on_board(failure)):
        explanation = Sentence(cause, Tone.MISTAKE)
        return Report("Your code failed a test case", (explanation,), Tone.MISTAKE)
    return _correct_answer_report(result, reply, correct.board)


def _cause_not_on_board(failure: Failure) -> str:
    """Describe a failure that needs an earlier call or a barrier on the source, if any."""
    if failure.earlier_boards:
        return failure.message
    if failure.board is not failure.given_board:
        return (
            "In this test case, there is a barrier on the source, so there is no path. "
            f"The window does not show that barrier. {failure.message}"
        )
    return ""


def _correct_answer_report(result: Result, reply: Reply, board: Board) -> Report:
    if result.verdict is not Verdict.PASSED:
        blocks = Sentence("That answer is correct for this board."), check_summary(result)
        return Report(f"Your code {what_it_did(reply, board)}", blocks)
    caveat = Sentence(
        f"Your code {what_it_did(reply, board)} here, which is correct. "
        "Passing tests does not prove that your code is always correct."
    )
    notes = (Sentence(_without_command_line_advice(note), Tone.QUIET) for note in result.notes)
    tone = Tone.PLAIN if result.skipped_count else Tone.GOOD
    return Report(f"Passed {_test_case_count(result)}", (caveat, *notes), tone)


def _wrong_answer_report(code: OwnCode, result: Result, reply: Reply, correct: Answer) -> Report:
    """Return the report on code that gave a wrong answer on this board, or no answer at all."""
    board = correct.board
    headline = f"Your code {what_it_did(reply, board)}"
    words = []
    has_answer = reply.returned_number is not None or reply.moves is not None
    if not has_answer:  # For example, the code crashed.
        words.append(Sentence(reply.sentence, Tone.MISTAKE))
        is_endless = reply.timed_out_on_tiny_board(board)
        headline = "Your code never ends" if is_endless else _HEADLINE_WITH_NO_ANSWER[reply.ending]
    if reply.ending is Ending.RETURNED:  # It ran to its end, so say what it should have returned.
        words.append(Sentence(_correct_answer_text(code.problem, correct)))
    if code.is_disputed(board):  # Accepted solutions differ on such a board, so it is no mistake.
        return Report(headline, (*words, Sentence(DISPUTED, Tone.QUIET), check_summary(result)))
    if result.verdict is Verdict.PASSED:
        missed = (
            f"Your code passed {counted(result.board_count, 'test case')}, but it fails on this "
            "board. None of those test cases showed this bug."
        )
        words.append(Sentence(missed, Tone.MISTAKE))
    return Report(headline, tuple(words), Tone.MISTAKE)


def what_it_did(reply: Reply, board: Board) -> str:
    """Return words that can follow "Your code", such as "returns 3" or "crashes"."""
    if reply.returned_number is not None:
        return f"returns {reply.returned_number}"
    if reply.moves is not None:
        return f"takes {counted(reply.moves, 'move')}" if reply.moves >= 0 else "finds no path"
    if reply.timed_out_on_tiny_board(board):
        return "never ends"
    if reply.exceeded_a_limit:
        return "is too slow"
    return "crashes" if reply.line else "has no answer"


def _correct_answer_text(problem: Problem, correct: Answer) -> str:
    """State the correct answer in the form that the problem asks for, and give a shortest path."""
    if correct.distance < 0:
        if problem.returns == "path" or problem.no_path_value is None:
            return "There is no path."
        return f"There is no path, so the correct answer is {problem.no_path_value}."
    path = "A correct shortest path is drawn on the board."
    if len(correct.path) <= LONGEST_PATH_IN_WORDS:
        path = f"One shortest path is {path_text(correct.path)}."
    number = problem.count(correct.distance)  # In moves or in squares, as the problem asks.
    if problem.returns == "path":
        return f"The shortest path has {counted(number, 'move')}. {path}"
    if problem.returns == "squares":
        return f"The correct answer is {counted(number, 'square')}. {path}"
    return f"The correct answer is {number}. {path}"


# The check as a whole.


def _test_case_count(result: Result) -> str:
    boards = counted(result.board_count, "test case")
    return f"{boards} ({result.skipped_count:,} skipped)" if result.skipped_count else boards


def check_summary(result: Result) -> Sentence:
    """Say how the check went, so that a right answer here is not taken for more than that."""
    if result.failure and (cause := _cause_not_on_board(result.failure)):
        return Sentence(f"Your code failed a test case. {cause}", Tone.MISTAKE)
    if result.failure:
        size = size_of(result.failure.board)
        return Sentence(f"Your code failed a test case on a board of size {size}.", Tone.MISTAKE)
    return Sentence(
        f"Your code passed {_test_case_count(result)}. "
        "Passing tests does not prove that your code is always correct.",
        Tone.QUIET,
    )


class AnswerGrid:
    """The code's answer with each square as the destination. `wrong` lists where it is wrong."""

    def __init__(
        self, board: Board, problem: Problem, replies: dict[Square, Reply], truth: IntArray
    ) -> None:
        self._board = board
        self._problem = problem
        self._replies = replies
        self._true_distances = truth
        self.wrong = [square for square, reply in replies.items() if reply.moves != truth[square]]

    def scene(self) -> Scene:
        """Write the code's answer on each square, and mark the answers that are wrong."""
        no_path_text = self._answer_text(moves=-1)
        texts = {square: self._returned_text(reply) for square, reply in self._replies.items()}
        scene = scene_with_numbers(self._board, texts, no_path_text, legend_label="Your answer")
        if not self.wrong:
            return scene
        scene = replace(scene, marks=dict.fromkeys(self.wrong, Mark.WRONG))
        has_room_for_tags = max(self._board.shape) <= LONGEST_SIDE_TAGGED
        if not has_room_for_tags:
            return replace(scene, legend=(*scene.legend, (Mark.WRONG, "Wrong")))
        corrections = {
            square: Tag(f"correct: {self._correct_text(square)}", Tone.MISTAKE)
            for square in self.wrong
        }
        # Mark.WRONG is a ring with a cross. A tag covers the cross, so the legend omits it.
        plain_ring = Mark.MISTAKE
        legend = *scene.legend, (plain_ring, "Wrong")
        return replace(scene, tags=corrections | dict(scene.tags), legend=legend)

    def _returned_text(self, reply: Reply) -> str:
        if reply.moves == -1:
            return self._answer_text(moves=-1)
        return what_it_did(reply, self._board) if reply.answer is None else str(reply.answer)

    def _correct_text(self, square: Square) -> str:
        return self._answer_text(int(self._true_distances[square]))

    def _answer_text(self, moves: int) -> str:
        """Write a number of moves, or -1 for no path, in the way that the problem asks for."""
        answer = self._problem.answer(moves)
        if answer is None or (moves < 0 and self._problem.returns == "path"):
            return "none"
        return str(answer)

    def remark_on(self, square: Square) -> str:
        if square not in self._replies:
            return ""
        reply = self._replies[square]
        return (
            f"your code {what_it_did(reply, self._board)}, and the correct answer is "
            f"{self._correct_text(square)}"
        )

    @property
    def untried_count(self) -> int:
        """The open squares for which there was no time."""
        destinations = int(np.count_nonzero(~self._board.barriers)) - 1
        return destinations - len(self._replies)
