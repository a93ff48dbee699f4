"""The lit lines, and what is said of each, against Python's own tracer."""

import re
import sys
from itertools import groupby
from math import inf

import pytest
from hypothesis import assume, given, settings

from game.board import RIGHT, Board, name_of, presets
from game.methods import METHODS, Grid
from game.methods.method import definition_of
from game.runs.narration import SENTENCES
from game.runs.queues import Queue
from game.runs.report import Code, News
from game.runs.run import StepSize
from tests.boards import boards
from tests.oracle import truth_of
from tests.runs.test_parents_run import block
from tests.runs.test_runs import run_of


def traced(method, board):
    """Each line that the plain function runs, with its local variables just after it."""
    code = method.function.__code__
    first = code.co_firstlineno + definition_of(method.function).body[0].lineno - 1
    lines, after = [], []

    def tracer(frame, event, _):
        if frame.f_code is not code:
            return None
        if event in ("line", "return") and lines:
            after.append({name: plain(value) for name, value in frame.f_locals.items()})
        if event == "line":
            lines.append(method.listing.lines[frame.f_lineno - first].strip())
        return tracer

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        method.function(Grid(board), board.source, board.destination)
    finally:
        sys.settrace(before)
    # From Python 3.12, a comprehension reports its line once for each item.
    runs = groupby(zip(lines, after, strict=True), key=lambda pair: pair[0])
    return [list(repeats)[-1] for _, repeats in runs]


def plain(value):
    return list(value) if type(value).__name__ == "deque" else value


def lit_line(run, position):
    code = block(run.report(position), Code)
    return code.listing.lines[code.lit].strip()


def suited(name, board):
    if METHODS[name].why_not(board):
        board = Board(board.barriers, board.source, board.destination, RIGHT)
    assume(name != "no-visited" or 0 <= truth_of(board).distance <= 3)
    return board


@pytest.mark.parametrize("name", METHODS)
@settings(max_examples=12)
@given(board=boards(4))
def test_by_line_the_lit_lines_are_those_that_python_runs(name, board):
    board = suited(name, board)
    run = run_of(name, board, StepSize.LINE)
    lit = [lit_line(run, position) for position in range(1, run.last + 1)]
    assert lit == [line for line, _ in traced(METHODS[name], board)]


@pytest.mark.parametrize("name", ["bfs", "a-star", "stack", "late-marking"])
def test_by_square_the_presses_sweep_through_those_same_lines(name):
    board = Board.empty(4, 5)
    run = run_of(name, board)
    codes = [block(run.report(position), Code) for position in range(run.last + 1)]
    swept = [code.listing.lines[line].strip() for code in codes for line in code.ran]
    assert swept == [line for line, _ in traced(METHODS[name], board)]
    assert all(code.lit in code.ran for code in codes)


def test_every_line_of_every_method_has_its_sentence():
    lines = {line.strip() for method in METHODS.values() for line in method.listing.lines}
    assert lines == set(SENTENCES)


VARIABLES = {"square": "square", "nxt": "nxt", "best": "best", "before": "p", "far": "far"}


@pytest.mark.parametrize("name", METHODS)
@settings(max_examples=12)
@given(board=boards(4))
def test_each_sentence_names_the_values_that_the_code_has(name, board):
    board = suited(name, board)
    run = run_of(name, board, StepSize.LINE)
    for position, (line, values) in enumerate(traced(METHODS[name], board)[:-1], 1):
        text = block(run.report(position), News).text
        templates = SENTENCES[line] if isinstance(SENTENCES[line], tuple) else [SENTENCES[line]]
        said = next(filter(None, (re.fullmatch(pattern_of(each), text) for each in templates)))
        for field, words in said.groupdict().items():
            if VARIABLES.get(field) in values and is_settled(line, field):
                assert words == as_said(values[VARIABLES[field]]), (line, text)
        if "estimate" in said.groupdict():
            assert said["estimate"] == str(values["left"])


def is_settled(line, field):
    """After a write to the table, the sentence tells of the cell, and not of the old `best`."""
    return not (field == "best" and line.startswith("table[r, c] ="))


def pattern_of(template):
    seen = set()

    def group(match):
        is_repeat = match[1] in seen
        seen.add(match[1])
        return f"(?P={match[1]})" if is_repeat else f"(?P<{match[1]}>.+?)"

    return re.sub(r"\\\{(\w+)\\\}", group, re.escape(template))


def as_said(value):
    if isinstance(value, tuple):
        return name_of(value)
    return "∞" if value == inf else str(value)


@pytest.mark.parametrize("name", ["bfs", "parents", "late-marking", "in-place"])
def test_after_each_line_the_cards_are_the_codes_own_queue(name):
    board = Board.empty(4, 4)
    run = run_of(name, board, StepSize.LINE)
    for position, (_, values) in enumerate(traced(METHODS[name], board), 1):
        cards = block(run.report(position), Queue).waiting.cards
        assert [card.square for card in cards] == values["queue"]


def test_a_test_is_told_by_its_outcome():
    run = run_of("bfs", presets.starter(), StepSize.LINE)
    sentences = [block(run.report(position), News).text for position in range(6, 14)]
    assert sentences == [
        "(7,0) leaves the front of the queue.",
        "(7,0) is not the flag.",
        "Try the move from (7,0) to (5,1).",
        "(5,1) is not marked as visited.",
        "(5,1) is now marked as visited.",
        "(5,1) joins the back of the queue.",
        "(7,0) has no more moves to try.",
        "All of layer 0 has left the queue.",
    ]


def test_a_shorter_way_takes_its_old_cards_place_only_on_the_line_that_puts_it():
    boards_ = (presets.scattered(Board.empty(20, 20), seed, 30) for seed in range(40))
    run = next(run for board in boards_ if (run := run_of("a-star", board)).trace.replacements)
    trace, number = run.trace, run.trace.replacements[0]
    step = next(step for step in range(trace.steps) if trace.pushes(step) > number)
    for pushes in (number, number + 1):
        entries = map(trace.entry, trace.waiting(step, pushes=pushes).tolist())
        (entry,) = [each for each in entries if each.square == trace.entry(number).square]
        assert (entry.number == number) == (pushes > number)
