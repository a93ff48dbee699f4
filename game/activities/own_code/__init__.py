"""A user's own solution in the window: started, checked at each save, and replayed.

Start at `checker`, which keeps the file checked. `code` is one saved version of it, and `run` is
that version on one board, with `steps` for its replay and `verdicts` for its words. `actions` and
`plugin` have the buttons, and `panel` draws the `blocks`. The judging itself is in `game.judge`.
Beside BFS builds on `compare`.
"""
