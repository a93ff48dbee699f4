"""The things that a user can do with a board, in a folder each."""
