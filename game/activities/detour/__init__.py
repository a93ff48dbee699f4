"""Detour: the player places barriers to make the shortest path as long as it can be."""
