"""Shapes, text and sprites, drawn onto any pygame surface."""
