"""Games for a student: Try it, Predict, and rounds of puzzles.

Start with `try_it.py`. It, `open_the_way.py` and `be_the_queue.py` are each a `Challenge`, won or
lost on one board. `predict.py` is played beside the search. A code (`codes.py`) names a puzzle
(`puzzles.py`), and five puzzles make a round (`round.py`). `plugin.py` has the menu and buttons,
and `overlays.py` draws the route and the confetti.
"""
