"""Worksheets: a different board for each student, all with one answer and about the same work."""
