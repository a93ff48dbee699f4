"""What the user can ask for. Each module is one part of the table of actions."""
