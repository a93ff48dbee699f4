"""Other ways to look at a search.

`race.py` runs two methods side by side. `hanging.py` lifts the board by its source, so that it
hangs in layers, and `hanging_picture.py` draws that. `graph.py` shows it as the search goes, and
`proof.py` argues from it that no path is shorter. Start with `hanging.py`.
"""
