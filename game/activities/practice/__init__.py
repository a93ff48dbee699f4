"""Games for a student: Try it, Predict, and rounds of puzzles."""
