"""Games for a student: Try it, Predict, and rounds of puzzles.

Start with `try_it.py`. It, `open_a_path.py` and `be_the_queue.py` each define a `Challenge`, which
is won or lost on one board. `predict.py` is played beside the search. A code (`codes.py`) names a
puzzle (`puzzles.py`), and five puzzles make a round (`round.py`). `plugin.py` has the menu and the
buttons, and `overlays.py` draws the player's path and the confetti.
"""
