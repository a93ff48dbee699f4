"""Turns results into scores, reports, sheets and feedback. Start with `reports.py`."""
