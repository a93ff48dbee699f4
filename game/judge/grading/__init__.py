"""Turns a check into a score, and into the files that a teacher hands back or imports.

Start with `scoring.py`. Then `reports.py` describes one result, `feedback.py` one student's, and
`sheets.py` a whole class's. `saving.py` writes them out, and `pasting.py` writes a failing call.
"""
