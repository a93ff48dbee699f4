"""A mode is what the user is doing with the board. Each has its own press, scene and report."""
