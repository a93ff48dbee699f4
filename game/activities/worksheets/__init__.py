"""Worksheets: a different board for each student, on paper with a key, or as a course.

Start with `files.py`, which turns a request (`request.py`) into boards (`boards.py`) and then into
pages (`page.py`, with the drawings of `grids.py`). A variant is one student's board. `form.py`
and `plugin.py` add the form to the window.
"""
