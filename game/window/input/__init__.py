"""From the mouse and the keyboard to gestures and actions."""
