"""From pygame events to actions and edits."""
