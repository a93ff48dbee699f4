"""The methods are in `game.methods`."""

from game.methods.hashed_key import key as key_of

__all__ = ["key_of"]
