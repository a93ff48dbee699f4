"""Lessons and courses. Start with `lesson.py`, a lesson on show and the clicker that steps it.

`catalogue.py` lists the bundled course, and `plugin.py` has the menus. `lesson_text.py` puts a
lesson's text in the report, and `panel.py` draws it. In full screen, `presenter.py` and `pen.py`
handle the input, and `presentation.py` draws. A lesson with no board is a `slide.py`.
`slide_export.py`, `handout.py` and `figures.py` make files.
"""
