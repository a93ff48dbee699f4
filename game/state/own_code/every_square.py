"""A solution's answer with each square as the destination, beside the truth."""

from dataclasses import replace

import numpy as np

from game.board import Board, IntArray, Square
from game.judge import Reply
from game.state.report import Sentence, Tone
from game.state.scene import PIECES, LegendItem, Mark, Numbers, Scene, Tag
from game.state.wording import counted

LEGEND = (*PIECES, (LegendItem.VISITED, "Its answer"), (Mark.WRONG, "Wrong"))


class EverySquare:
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
