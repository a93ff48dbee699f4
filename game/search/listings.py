"""Listings are in `game.methods`."""

from game.methods import Listing

__all__ = ["Listing"]
