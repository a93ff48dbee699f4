"""The layer engine, shortest paths, the DP and the step-by-step methods."""
