"""Finds the solutions in what a user names, and runs none of them. Start with `find.py`.

That reads one file, and `guess.py` picks its function and its problem. For a class, `unpack.py`
lists the files, `owners.py` reads Canvas's and Moodle's names, `entries.py` groups the files by
folder, and `students.py` sorts them by student.
"""
