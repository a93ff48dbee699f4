"""The lit lines, and what is said of each, against Python's own tracer."""

import inspect
import re
import runpy
import sys
from dataclasses import replace
from itertools import groupby
from math import inf

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.board import KING, RIGHT, Board, name_of, presets
from game.methods import METHODS, Grid, Role
from game.methods.listing import definition_of
from game.runs.new_run import new_run
from game.runs.queues import Queue
from game.runs.report import Code, News
from game.runs.run import StepSize
from tests.boards import boards
from tests.core.helpers import session_on
from tests.methods.test_costs import muddy_board
from tests.oracle import truth_of
from tests.runs.test_parents_run import block
from tests.runs.test_runs import run_of, whole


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
    return (
        list(value)
        if type(value).__name__ == "deque"
        else value.copy()
        if type(value) is dict
        else value
    )


def lit_line(run, position):
    code = block(run.report(position), Code)
    return code.listing.lines[code.current_line].strip()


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
    lit = [lit_line(run, position) for position in range(1, run.last_position + 1)]
    assert lit == [line for line, _ in traced(METHODS[name], board)]


@pytest.mark.parametrize("name", ["bfs", "a-star", "stack", "late-marking", "dfs"])
def test_by_square_the_presses_sweep_through_those_same_lines(name):
    board = Board.empty(4, 5)
    run = run_of(name, board)
    codes = [block(run.report(position), Code) for position in range(run.last_position + 1)]
    swept = [code.listing.lines[line].strip() for code in codes for line in code.lines_run]
    assert swept == [line for line, _ in traced(METHODS[name], board)]
    assert all(code.current_line in code.lines_run for code in codes)


@pytest.mark.parametrize("name", METHODS)
def test_every_statement_has_its_caption_and_every_test_has_two(name):
    listing = METHODS[name].listing
    for line, captions in zip(listing.lines, listing.captions, strict=True):
        has_two = line.split()[0] in ("if", "for", "while")
        assert len(captions) == 1 + has_two, line
        assert all(caption[-1] in ".!}" for caption in captions if line.strip() != "else:"), line


def what_the_window_shows(method, board, step_size):
    run = new_run(method, session_on(board).answer, step_size)
    run.preparation.advance(inf)
    for position in range(run.last_position + 1):
        scene, report = run.scene(position), run.report(position)
        yield scene.arrows_in(whole(board)), scene.tags, scene.marks, scene.improvements
        yield report.headline, scene.frontier.tolist()
        for each in report.blocks:
            yield (
                (each.current_line, each.lines_run, each.listing.roles)
                if isinstance(each, Code)
                else each
            )


@pytest.mark.parametrize("name", METHODS)
def test_renaming_every_variable_changes_nothing_in_the_window(name, tmp_path):
    method = METHODS[name]
    code = method.function.__code__
    variables = re.compile(rf"(?<!def )\b({'|'.join(code.co_varnames)})\b")
    lines = inspect.getsource(inspect.getmodule(method.function)).splitlines()
    first = code.co_firstlineno - 1
    for number in range(first, first + 1 + len(method.listing.lines)):
        statement, sign, comment = lines[number].partition("#")
        statement = variables.sub(lambda match: f"v{code.co_varnames.index(match[0])}", statement)
        lines[number] = statement + sign + comment
    (tmp_path / "renamed.py").write_text("\n".join(lines), encoding="utf-8")
    renamed = runpy.run_path(str(tmp_path / "renamed.py"))["METHOD"]
    assert "source" not in "".join(renamed.listing.lines)

    board = Board.empty(3, 4, RIGHT)
    if method.uses_costs:
        board = muddy_board(3, 3, 4, 0, KING)
    original = replace(renamed, function=method.function)
    for step_size in StepSize:
        shown = [
            list(what_the_window_shows(each, board, step_size)) for each in (original, renamed)
        ]
        assert shown[0] == shown[1]


VARIABLES = {  # for each fact in a caption, the variables that hold it in some method
    "current": ["square"],
    "neighbour": ["nxt", "p"],
    "distance": ["best", "layer", "moves"],
    "old_distance": ["old"],
    "new_distance": ["new"],
    "estimate": ["h"],
    "source_estimate": ["h"],
}


@pytest.mark.parametrize("name", METHODS)
@settings(max_examples=12)
@given(board=boards(4), seed=st.integers(0, 99))
def test_each_sentence_names_the_values_that_the_code_has(name, board, seed):
    board = suited(name, board)
    if seed % 2:
        board = replace(board, costs=muddy_board(seed, *board.shape, 0).costs)
    run, listing = run_of(name, board, StepSize.LINE), METHODS[name].listing
    for position, (line, values) in enumerate(traced(METHODS[name], board)[:-1], 1):
        text = block(run.report(position), News).text
        numbers = [n for n, each in enumerate(listing.lines) if each.strip() == line]
        templates = [template for number in numbers for template in listing.captions[number]]
        said = next(filter(None, (re.fullmatch(pattern_of(each), text) for each in templates)))
        if "best" in values and Role.DISTANCE in listing.roles[numbers[0]]:
            values["best"] = values["table"][values["r"], values["c"]]  # it has just been written
        for fact, words in said.groupdict().items():
            for variable in set(VARIABLES.get(fact, ())) & set(values):
                assert words == as_said(values[variable]), (line, text)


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
        cards = block(run.report(position), Queue).contents.cards
        assert [card.square for card in cards] == values["queue"]


def test_a_test_is_told_by_its_outcome():
    run = run_of("bfs", presets.starter(), StepSize.LINE)
    sentences = [block(run.report(position), News).text for position in range(6, 14)]
    assert sentences == [
        "(7,0) is dequeued. It is now the current square.",
        "(7,0) is not the destination.",
        "The next neighbour is (5,1).",
        "(5,1) is not visited yet.",
        "(5,1) is marked as visited.",
        "(5,1) is enqueued at the back of the queue.",
        "(7,0) has no more neighbours.",
        "All of layer 0 has been dequeued.",
    ]


def test_a_shorter_way_takes_its_old_cards_place_only_on_the_line_that_puts_it():
    boards_ = (presets.scattered(Board.empty(20, 20), seed, 30) for seed in range(40))
    run = next(run for board in boards_ if (run := run_of("a-star", board)).trace.improved)
    trace, number = run.trace, run.trace.improved[0]
    step = next(step for step in range(trace.steps) if trace.enqueued(step) > number)
    for pushes in (number, number + 1):
        entries = map(
            trace.entry,
            trace.queue(trace.state_after(step)._replace(enqueued_count=pushes)).tolist(),
        )
        (entry,) = [each for each in entries if each.square == trace.entry(number).square]
        assert (entry.number == number) == (pushes > number)
