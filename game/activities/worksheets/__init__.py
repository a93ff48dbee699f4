"""Worksheets: a different board for each student, on paper with a key, or as a course.

Start with `files.py`, which takes a request (`request.py`) to its boards (`boards.py`) and their
pages (`page.py`, with the drawings of `grids.py`). A variant is one student's board. `form.py`
and `plugin.py` are the way in from the window.
"""
