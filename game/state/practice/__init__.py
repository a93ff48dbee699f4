"""Practice: puzzles made from short codes, rounds of them, and what the student has achieved."""
