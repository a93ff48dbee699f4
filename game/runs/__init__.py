"""A run is one method on one board: what each step shows, and its words. Start with `run.py`.

For each position a run gives a `scene.py` for the board and a `report.py` for the panel. The kinds
of run are the `*_run.py` files, of which `layer_run.py` is the simplest. `new_run.py` chooses among
them, and all of them share `answer.py`.
"""
