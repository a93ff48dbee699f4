"""A run is one method on one board: what each step shows, and its words. Start with `run.py`."""
