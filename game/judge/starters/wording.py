"""A problem in words, with one worked example. Nothing here hints at how to solve it."""

from game.board import Board, Square, name_of
from game.judge.problems import CHESSBOARD, Problem
from game.judge.testing.boards import Rules, barriers_at
from game.search.solution import Solution, search_board


def example_board(problem: Problem) -> Board:
    """Return a small board that every set of moves can cross."""
    if not problem.is_given_size:
        return Board(barriers_at(*CHESSBOARD), (0, 0), (2, 3), problem.moves)
    rows = 4 if problem.is_square else 3
    cols = 4
    barriers = [(1, 1), (1, 2)] if problem.is_given_grid else []
    corner = rows - 1, cols - 1
    return Board(barriers_at(rows, cols, *barriers), (0, 0), corner, problem.moves)


def example_path(problem: Problem) -> list[Square]:
    """Return a shortest path on the example board, counted as the problem counts."""
    board = example_board(problem)
    path = Solution(search_board(board), board).path
    assert path
    return [(row + problem.first_index, col + problem.first_index) for row, col in path]


def heading(problem: Problem) -> str:
    return problem.title or f"The shortest path of a {problem.moves.piece}"


def task(problem: Problem) -> str:
    if problem.is_given_endpoints:
        journey = "from the source to the destination"
    else:
        journey = "from the top left square to the bottom right"
    sentences = [
        f"A {problem.moves.piece} must travel {journey}, without leaving the board.",
        f"It moves {problem.moves.rule}.",
    ]
    if problem.is_given_grid:
        sentences.append(f"It {problem.moves.on_barriers}.")
    return " ".join(sentences)


def what_is_given(problem: Problem, open_cell: str, barrier: str, square: str) -> list[str]:
    """Return sentences that describe the function's arguments.

    `open_cell`, `barrier` and `square` say how the language writes each of those.
    """
    sentences = []
    if problem.is_given_grid:
        sentences.append(
            f"grid[row][col] is {open_cell} for an open square, and {barrier} for a barrier."
        )
    if "size" in problem.arguments:
        sentences.append(
            "The argument called size is the number of rows, and also the number of cols."
        )
    elif not problem.is_given_size:  # not by a grid either, nor by arguments for rows and cols
        sentences.append("The board has {} rows and {} cols.".format(*CHESSBOARD))
    elif problem.is_square:
        sentences.append("The number of rows equals the number of cols.")
    if "source" in problem.arguments or "destination" in problem.arguments:
        sentences.append(f"A square is {square}.")
    sentences.append(
        f"Rows and cols are numbered from {problem.first_index}, and row {problem.first_index} is "
        "at the top."
    )
    if problem.first_index == 1 and problem.is_given_grid:  # its indexes still start at 0
        sentences.append(
            "The indices of the grid still start at 0, so the square (1,1) is grid[0][0]."
        )
    return sentences + _edge_cases(problem)


def _edge_cases(problem: Problem) -> list[str]:
    """Return a sentence for each unusual kind of board on which a solution is tested."""
    rules = Rules(problem)
    sentences = []
    if rules.is_leetcode_1091:  # this problem and the next kind always go from corner to corner
        sentences.append(
            "The top left or the bottom right square may be a barrier, and then there is no path."
        )
    elif rules.may_block_destination:
        sentences.append("The bottom right square may be a barrier, and then there is no path.")
    if rules.allows_source_as_destination:
        sentences.append("The source and the destination may be the same square.")
    return sentences


def what_to_return(problem: Problem, no_path: str) -> str:
    wanted = {
        "moves": "the number of moves in a shortest path",
        "squares": "the number of squares on a shortest path, including the first and the last",
        "path": "the squares of any shortest path in order, including the first and the last",
    }
    return f"Return {wanted[problem.returns]}. If there is no path, return {no_path}."


def example_answer(problem: Problem) -> str:
    path = example_path(problem)
    way = f"One shortest path is {' '.join(map(name_of, path))}"
    if problem.returns == "path":
        return f"{way}."
    return f"{way}, so the answer is {problem.count(len(path) - 1)}."
