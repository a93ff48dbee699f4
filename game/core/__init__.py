"""One user's work, with no screen. Start with `session.py`, and then `activity.py`.

A session holds an `open_board.py` with its `history.py`, and a run with its `playback.py`.
`opening.py` and `autosave.py` bring work in and keep it. A `course.py` is a list of lessons, and
`lesson_views.py` sets up the view that each asks for. `text_field.py` is a text being typed.
"""
