"""Colours, text and smooth shapes, drawn onto any surface."""
