"""What the user is doing: history, playback, lessons and predictions."""
