"""What the user can ask for: the table of actions, the menus and the file commands."""
