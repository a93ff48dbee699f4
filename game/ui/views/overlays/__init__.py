"""What is drawn on top of the window: menus, forms and the help."""
