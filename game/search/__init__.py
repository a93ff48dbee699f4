"""The layer engine, shortest paths, the DP table, and the recorder that traces a method."""
