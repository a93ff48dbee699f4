"""The course editor, where a teacher writes and orders lessons. It builds on `lessons`.

Start with `drafts.py`: a draft is a course, or a lesson, that is being edited. `editor.py` knows
which of them is selected, `actions.py` and `menus.py` have the buttons, keys and menus, `panel.py`
draws, and `plugin.py` adds all that to the window.
"""
