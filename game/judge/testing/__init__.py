"""The test boards, and the built program that is asked about them. Start with `program.py`.

`boards.py` says which boards are fair. `stages.py` has those that look for a bug, and `groups.py`
those that give a score. `fitting.py` finds out how the code wants to be called, and `shrinking.py`
cuts a failing board down.
"""
