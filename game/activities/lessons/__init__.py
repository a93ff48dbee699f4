"""Lessons and courses: their words, the clicker, presenting and handouts."""
